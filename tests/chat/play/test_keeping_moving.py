"""A shared table waits for nobody who has gone."""

import pytest

from bot.engine.amounts import halves
from bot.engine.rules import Variants
from bot.engine.table.terms import Limits
from bot.presets import preset, presets
from tests.chat.club import BLACKJACK, LOSE, MINUTE, SIXTEEN, WIN, answer, text
from tests.chat.play.table_room import table_room
from tests.chat.reading import labels, words
from tests.store.games import HERE

room = pytest.fixture(table_room)

TWO_SEATS = "Ts Th 9c Ks Kh 8c"
TWO_BLACKJACKS = "As Ah 9c Ks Kh 8c"


@pytest.mark.parametrize("cards", [BLACKJACK, WIN], ids=["between rounds", "in mid-hand"])
async def test_nobody_waits_for_someone_who_has_been_silent_for_a_minute(room, cards):
    room.stack(cards, SIXTEEN, SIXTEEN)
    await room.deal(room.ann)
    await room.wait(61)
    done = await room.deal(room.bo)
    assert done.has_cards
    await room.tap(room.bo, "Stand")
    await room.tap(room.bo, "Stake 1")
    assert "round 3" in room.text
    assert "Hit" in room.buttons
    assert len(room.nets()) == 2


async def test_a_newcomer_who_need_not_wait_is_not_offered_a_table_of_their_own(club):
    club.stack(WIN, SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.wait(61)
    assert not answer(await club.slash(club.bo, "deal")).ephemeral


@pytest.mark.parametrize("cards", [BLACKJACK, WIN], ids=["between rounds", "in mid-hand"])
async def test_a_wait_ends_when_the_minute_of_silence_is_up(room, cards):
    room.stack(cards, SIXTEEN)
    await room.deal(room.ann)
    await room.wait(48)
    await room.deal(room.bo)
    await room.wait(7)
    assert "round 1" in room.text
    await room.wait(6)
    assert "▶️ **Bo**" in room.text


async def test_waiting_for_others_is_not_silence(room):
    await room.gather(room.ann, room.bo, cards=TWO_SEATS, turn_seconds=300)
    await room.tap(room.ann, "Stand")
    await room.wait(2 * MINUTE)
    await room.tap(room.bo, "Stand")
    await room.tap(room.bo, "Stake 1")
    assert f"Dealing <t:{round(room.now + 15)}:R>" in room.text


async def test_downtime_is_not_silence(room):
    await room.gather(room.ann, room.bo, cards=TWO_BLACKJACKS)
    room.now += 10 * MINUTE
    await room.restart()
    await room.tap(room.bo, "Stake 1")
    assert f"Dealing <t:{round(room.now + 15)}:R>" in room.text


@pytest.mark.parametrize(("leaves", "minutes"), [(True, 10), (False, 6), (False, 11)])
async def test_a_stranger_at_a_deserted_table_gets_the_servers_game(room, leaves, minutes):
    room.stack("Ts Th 9s 7h", SIXTEEN)
    await room.deal(room.ann, rules="pontoon", stake=2)
    if leaves:
        await room.leave(room.ann)
    await room.wait(minutes * MINUTE)
    await room.deal(room.bo)
    assert "Home rules · round 1 · ranked" in room.text
    assert "Ann" not in room.text
    assert room.nets() == [[2]]


async def test_the_game_that_replaces_a_deserted_one_leaves_one_message_in_the_channel(club):
    club.stack("Ts Th 9s 7h", SIXTEEN)
    await club.slash(club.ann, "deal", rules="pontoon", stake=2)
    await club.wait(6 * MINUTE)
    await club.slash(club.bo, "deal")
    (message,) = club.public()
    assert "Home rules · round 1 · ranked" in text(message)


async def test_a_game_whose_players_take_a_break_is_not_replaced(room):
    await room.gather(room.ann, room.bo, cards=TWO_BLACKJACKS, rules="casino")
    await room.wait(10 * MINUTE)
    await room.deal(room.cy)
    assert "round 2 · unranked" in room.text


async def test_an_emptied_table_keeps_its_piles_and_shows_nobody_elses_result(room):
    await room.play_alone(room.ann, LOSE, stake=3)
    room.stack(SIXTEEN)
    await room.deal(room.bo)
    assert "Ann" not in room.text
    assert room.tables.registry.holdings(HERE, room.ann.id).pile == halves(17)


@pytest.mark.parametrize(("how", "mark"), [("leave", "played out"), ("wait", "out of time")])
async def test_a_hand_left_behind_draws_while_it_cannot_bust_and_is_marked(room, how, mark):
    room.stack("2s 9h 3d 8c 6h 9d")
    await room.deal(room.ann)
    if how == "wait":
        await room.wait(10 * MINUTE + 1)
    else:
        await room.leave(room.ann)
    assert "`2♠` `3♦` `6♥` `9♦` 20 beats 17" in room.text
    assert mark in room.text
    assert f"Hit ({mark}), Hit ({mark}), Stand ({mark})" in words(await room.history(room.ann))


async def test_a_soft_hand_left_behind_stands(room):
    room.stack("As 9h 2d 8c")
    await room.deal(room.ann)
    await room.leave(room.ann)
    assert room.rounds()[0]["moves"] == "stand"


async def test_a_lone_loser_gets_no_medal_and_no_verdict(room):
    await room.play_alone(room.ann, LOSE, SIXTEEN)
    assert "🥇" not in room.standings
    await room.wait(31 * MINUTE)
    assert room.text == "-# Game over · Ann −2 · 2 rounds"


async def test_the_opener_is_told_how_to_change_their_table(room):
    await room.gather(room.ann, room.bo, cards=TWO_BLACKJACKS)
    assert "`/table close`, then" in await room.refusal(room.open(room.ann, together=True))
    assert "Join them" in await room.refusal(room.open(room.bo))


async def test_an_outsider_who_taps_play_again_after_a_full_game_is_in_the_next(room):
    await room.gather(*room.people[:7], cards="As " * 7 + "9c " + "Ks " * 7 + "8c", rounds=1)
    await room.tap(room.people[7], "Play again")
    assert "**Hal** · seated" in room.text


async def test_a_newcomer_beside_a_poor_player_is_offered_every_stake(room):
    await room.change_settings(limits=Limits(pile=4))
    room.stack("Ts Ah 9d Kc")
    await room.deal(room.ann, stake=3)
    assert room.buttons == ["Stake 1", "Stake 2", "Stake 3", "Leave"]
    room.stack("Ts Ah 9d Kc")
    await room.deal(room.bo, stake=3, alone=True)
    assert labels(room.own_table(room.bo)) == ["Stake 1", "Leave"]


@pytest.mark.parametrize("option", ["soft_17", "surrender", "insurance", "charlie"])
async def test_a_refused_option_is_named_as_it_was_typed(room, option):
    refusal = await room.refusal(room.open(room.ann, rules="pontoon", variants=Variants(**{option: True})))
    assert f"Pontoon has no choice of `{option}`" in refusal


async def test_an_option_that_the_rules_lack_is_refused_in_private(club):
    refusal = await club.refusal(club.slash(club.ann, "table open", rules="pontoon", soft_17=True))
    assert "Pontoon has no choice of `soft_17`" in refusal


async def test_what_a_table_turns_off_is_listed_as_off(club, monkeypatch):
    generous = preset("home").with_variants(Variants(True, True, True, True))
    monkeypatch.setitem(presets(), "home", generous)
    await club.slash(club.ann, "table open", soft_17=False, surrender=False, insurance=False, charlie=False)
    assert "-# dealer stands on soft 17, no surrender, no insurance, no Charlie" in club.text


async def test_a_message_that_is_nearly_an_hour_old_is_posted_afresh_between_rounds(club):
    club.stack(BLACKJACK, BLACKJACK, WIN)
    await club.slash(club.ann, "deal")
    first = club.table.id
    for _ in range(2):
        await club.wait(26 * MINUTE)
        await club.tap(club.ann, "Stake 1")
        assert club.table.id == first
    await club.tap(club.ann, "Stand")
    (message,) = club.public()
    assert message.id != first
    assert "20 beats 17" in text(message)
