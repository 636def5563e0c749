from dataclasses import replace

import pytest
from msgspec import structs

from bot.engine.amounts import WHOLE
from bot.engine.refusal import Refused
from bot.engine.round.state import Manner, Move
from bot.engine.table import commands as c
from bot.engine.table import flow, opening
from bot.engine.table.terms import Limits, Terms
from bot.engine.table.view import view
from bot.presets import preset
from tests.chat.club import LOSE, SIXTEEN, WIN
from tests.store.games import ANN, BO, HOME

CY = c.Actor(103, "Cy", "3")


def opened(terms=HOME, people=(ANN,), entropy="opening"):
    return opening.gather(terms, people, people[0], c.Moment(0, entropy))


def after(table, *commands, now=0):
    for command in commands:
        table = flow.apply(table, command, c.Moment(now, f"{table.id}:{table.version}")).table
    return table


def test_the_next_seed_comes_from_a_fresh_secret_and_not_from_the_seed_that_is_revealed(stack):
    stack(SIXTEEN)
    table = opened()
    first = flow.apply(table, c.Enter(ANN), c.Moment(0, "one")).table
    second = flow.apply(table, c.Enter(ANN), c.Moment(0, "other")).table
    assert first.dealt.round.shoe.seed == second.dealt.round.shoe.seed == table.seed
    assert first.seed != second.seed


@pytest.mark.parametrize(
    ("cards", "dealer"),
    [
        ("Ts Kh 9d 7c 4h", "Kh 7c"),
        ("Ts Kh 9d 6c Ah 4h", "Kh 6c Ah"),
        ("Ts 6h 9d Ac 4h", "6h Ac 4h"),
        ("Ts 6h 9d Ac Kh 4h", "6h Ac Kh"),
    ],
)
def test_a_dealer_who_hits_soft_17_stands_on_hard_17(stack, cards, dealer):
    stack(cards)
    terms = Terms(preset("home").with_options({"dealer_hits_soft_17": True}))
    table = after(opened(terms), c.Enter(ANN), c.Play(ANN, Move.STAND))
    assert " ".join(table.dealt.round.dealer) == dealer


def test_a_finished_games_button_does_nothing_to_the_next_game(stack):
    stack(WIN, SIXTEEN)
    first = after(opened(replace(HOME, rounds=1)), c.Enter(ANN))
    finished = after(first, c.Play(ANN, Move.STAND))
    second = after(opening.play_again(finished, HOME.limits, ANN, c.Moment(0, "again")), c.Enter(ANN))
    assert first.version == second.version
    with pytest.raises(Refused, match="That game is over"):
        after(second, c.Play(structs.replace(ANN, saw=view(first).version), Move.STAND))
    assert after(second, c.Play(structs.replace(ANN, saw=view(second).version), Move.STAND)).dealt.round.over


def test_a_stake_made_ahead_is_cut_to_what_the_round_left_in_the_pile(stack):
    stack("6s Kh 5d Qc 2h", LOSE)
    table = opened(replace(HOME, limits=Limits(pile=7, min_stake=1, max_stake=3)))
    table = after(table, c.Enter(ANN, 3), c.Enter(ANN, 3), c.Play(ANN, Move.DOUBLE))
    assert table.player(ANN.id).stake == 3
    assert table.pile(table.player(ANN.id)) == 1 * WHOLE
    assert after(table, c.Tick(), now=10).in_play.round.spots[0].hands[0].stake == 1 * WHOLE


def test_a_hint_marks_only_the_move_that_follows_it(stack):
    stack("Ts Kh 2d 9c 5h")
    table = after(opened(), c.Enter(ANN), c.TakeHint(ANN), c.Play(ANN, Move.HIT), c.Play(ANN, Move.STAND))
    assert [decision.manner for decision in table.dealt.round.decisions] == [Manner.HINTED, Manner.CHOSEN]


@pytest.mark.parametrize("together", [False, True])
def test_others_cannot_tell_from_its_offers_what_a_private_hand_holds(stack, ann_deals_first, together):
    def bo_holds(first, second):
        stack(f"{first} Kh 9c {second} 9h 7c")
        table = opened(Terms(preset("pontoon"), rotate=True, together=together), (ANN, BO, CY), first + second)
        table = after(table, *map(c.Stake, (ANN, BO, CY)), c.Play(BO, Move.STAKE, 1), c.Play(CY, Move.STAKE, 1))
        return {viewer: view(table, viewer) for viewer in (None, ANN.id, BO.id, CY.id)}

    low = bo_holds("4s", "3d")
    pair = bo_holds("8s", "8d")
    assert set(pair[BO.id].seat(BO.id).offers) - set(low[BO.id].seat(BO.id).offers) == {Move.STICK, Move.SPLIT}
    for viewer in (None, ANN.id, CY.id):
        assert low[viewer].people == pair[viewer].people
        assert low[viewer].moves == pair[viewer].moves
