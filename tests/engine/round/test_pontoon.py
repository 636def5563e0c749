"""These tests play Pontoon. The cards go to the seat and then the banker, twice, and then as they are drawn."""

import pytest

from bot.engine.refusal import Refused
from bot.engine.round import pontoon, referee
from bot.engine.round.state import Move, Offer
from bot.engine.shoe import Shoe
from bot.presets import preset
from tests.engine.round.test_blackjack import nets, offers, play

RULINGS = {
    "a higher total wins 1:1": ("Ts Th 9s 8h", "stick", 2),
    "a lower total loses": ("Ts Th 7s 8h", "stick", -2),
    "the banker wins a tie": ("Ts Th 8s 8h", "stick", -2),
    "a pontoon ends the hand and wins 2:1": ("As Th Ks 5h", "", 4),
    "a banker's pontoon is shown at once and takes double": ("5s Ah 6s Kh", "", -4),
    "a banker's pontoon beats a pontoon": ("As Ah Ks Kh", "", -4),
    "a fifth card ends the hand and a trick wins 2:1": ("2s Th 3s 9h 2d 3d 2c", "twist twist twist", 4),
    "a trick beats 21": ("2s Th 3s 6h 2d 3d 2c 5h", "twist twist twist", 4),
    "five cards over 21 are bust": ("2s Th 3s 6h 4d 5d Kc", "twist twist twist", -2),
    "a banker's trick takes double from a total": ("Ts 2h Ks 3h 2c 3c 4c", "stick", -4),
    "all tricks are equal, so the banker's wins": ("2s 2h 3s 3h 5d 5c 6d 2c 3c 2d", "twist twist twist", -4),
    "a hard 21 ends the hand": ("5s Th 6s Kh Td", "twist", 2),
    "a soft 21 may go on": ("As Th 4s Kh 6d 2d 3d", "twist twist twist", 4),
    "21 in three cards is no pontoon, and loses a tie": ("5s Th 6s 6h Td 5h", "twist", -2),
    "a bust loses at once and the banker draws nothing": ("Ts 2h 6s 3h Kd", "twist", -2),
    "a busted banker pays 1:1": ("Ts Th 5s 6h Kd", "stick", 2),
    "a busted banker pays a trick 2:1": ("2s Th 3s 6h 2d 3d 2c Kd", "twist twist twist", 4),
    "a banker's fifth card can bust": ("Ts 2h 5s 3h 4c 5c Kd", "stick", 2),
    "the bot sticks on a soft 17": ("Ts Ah 8s 6h 4d", "stick", 2),
    "a buy is the least allowed unless it says": ("5s Th 6s 7h 9d", "buy stick", 4),
    "a first buy may be twice the stake": ("5s Th 6s 7h 9d", "buy=4 stick", 6),
    "a bought trick wins 2:1 on the whole stake": ("2s Th 3s 9h 2d 3d 2c", "buy=4 buy=3 buy=2", 22),
    "a banker's trick takes double the whole stake": ("5s 2h 6s 3h 9d 2c 3c 4c", "buy=3 stick", -10),
    "a twist may follow a buy": ("2s Th 3s 7h 5d Td", "buy twist stick", 4),
    "a split hand can make a pontoon": ("As Th Ad 8h Ks 6s", "split stick", 2),
    "split hands go up to four": ("8s Th 8h 7h 8d 8c Ts Td Tc Ks", "split split stick stick split stick stick", 8),
    "hit and stand mean twist and stick": ("Ts Th 2s 7h 7d", "hit stand", 2),
    "a human banker may stick low": ("Ts 2h 5s 3h", "stick B:stick", 2),
    "a human banker may twist high": ("Ts Th 9s 8h 2d", "stick b:twist B:stick", -2),
    "a human banker takes three cards at most": ("Ts 2h 9s 2d 2c 3c 3d", "stick B:twist B:twist B:twist", -4),
}
REFUSALS = {
    "sticking needs 15": ("Ts Th 4s 8h", "stick", "15 or more"),
    "a first buy is at most twice the stake": ("5s Th 6s 7h 9d", "buy=5", "2 to 4"),
    "a buy is at least the stake": ("5s Th 6s 7h 9d", "buy=1", "2 to 4"),
    "a later buy is at most the one before": ("2s Th 3s 7h 2d 2c", "buy=3 buy=4", "2 to 3"),
    "no buy after a twist": ("2s Th 3s 7h 2d 2c", "twist buy", "no buying after"),
    "a king and a queen are no pair": ("Ks Th Qs 7h 2d 2c", "split", "one rank"),
    "no split after a twist": ("2s Th 2h 7h 2d 2c", "twist split", "before any"),
    "no fifth hand": ("8s Th 8h 7h 8d 2s 8c 2h 8s 2d", "split split split split", "Four hands"),
    "no double": ("5s Th 6s 7h 9d", "double", "twist or buy"),
    "the banker waits for the players": ("Ts Th 9s 8h", "B:stick", "belongs to seat 1"),
}


@pytest.mark.parametrize("ruling", RULINGS)
def test_a_ruling(ruling):
    cards, moves, net = RULINGS[ruling]
    assert nets(cards, moves, rules="pontoon") == [net]


@pytest.mark.parametrize("ruling", REFUSALS)
def test_a_refusal(ruling):
    cards, moves, why = REFUSALS[ruling]
    with pytest.raises(Refused, match=why):
        play(cards, moves, rules="pontoon")


def test_a_bankers_trick_pays_pontoons_takes_double_from_the_rest_and_single_from_a_bust():
    assert nets("As Ts Td 2h Ks 9s 6d 3h Kd 2c 3c 4c", "stick twist", rules="pontoon", stakes=(1, 1, 1)) == [2, -2, -1]


def test_stakes_come_between_the_first_card_and_the_second():
    shoe = Shoe(written=("As", "Th", "5s", "7h"))
    round_ = referee.deal(preset("pontoon"), shoe, [0], [5], stake_limits=(1, 3))
    assert round_.shoe.drawn == ("As", "Th")
    assert referee.offers(round_, 0) == {Move.STAKE: Offer(1, 2, 1)}
    assert referee.decide(round_, 0, Move.STAKE, 2).spots[0].hands[0].cards == ("As", "5s")


def test_a_buy_or_split_that_the_pile_cannot_pay_for_is_not_offered():
    assert offers("8s Th 8h 7c", pile=5, rules="pontoon") == {Move.TWIST: Offer(), Move.STICK: Offer()}
    assert offers("8s Th 8h 7c", pile=7, rules="pontoon")[Move.BUY] == Offer(3, 4, 3)


@pytest.mark.parametrize(
    ("cards", "moves", "claims"),
    [
        ("Ts As Ah 9c 9s Ks Kh 9d", "stick", [1, 2]),
        ("Ts As Ah Ac 9s Ks Kh Kd", "", []),
        ("As Ts Th 9c Ad 9s 9h 9d Ks Kd", "split stick stick", []),
    ],
    ids=["the nearest the banker's left", "not if the banker has one too", "not after a split"],
)
def test_a_pontoon_takes_the_bank(cards, moves, claims):
    assert pontoon.claim_the_deal(play(cards, moves, rules="pontoon", stakes=(1, 1, 1))) == claims


def test_pontoon_has_no_options():
    with pytest.raises(Refused, match="no choice of `decks`"):
        preset("pontoon").with_options({"decks": 2})
