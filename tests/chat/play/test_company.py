"""These tests put strangers, idlers and children at one table, and someone at a table alone."""

import pytest

from bot.chat.play.reposts import MOVES_A_MINUTE
from bot.preferences import Look
from tests.chat.club import BLACKJACK, MINUTE, SIXTEEN, WIN, answer, buttons, nodes, text
from tests.chat.play.table_room import table_room
from tests.chat.reading import words
from tests.rig.messages import live_buttons
from tests.store.games import HERE

room = pytest.fixture(table_room)

FOUR_SEVENTEENS = "Ts Th Td Tc 9c 7s 7h 7d 7c 9d"
TWO_SEVENTEENS = "Ts Th 9c 7s 7h 9d"


@pytest.mark.parametrize(("count", "together", "at_once"), [(4, None, True), (3, None, False), (4, False, False)])
async def test_four_play_at_once_where_nobody_chose_a_pace(room, count, together, at_once):
    await room.change_settings(together=together)
    room.stack(SIXTEEN, FOUR_SEVENTEENS)
    for person in room.people[:count]:
        await room.deal(person)
    await room.tap(room.ann, "Stand")
    await room.tap(room.ann, "Stake 1")
    assert room.text.count("▶️") == (count if at_once else 1)


@pytest.mark.parametrize(
    ("paces", "command", "together"),
    [([], "deal", None), ([], "table open", False), (["turns"], "deal", False), (["turns", "auto"], "deal", None)],
)
async def test_opening_a_lobby_or_setting_the_servers_pace_chooses_a_pace(club, paces, command, together):
    for pace in paces:
        await club.slash(club.admin, "settings table", pace=pace)
    await club.slash(club.ann, command)
    assert club.bot.registry.view(club.location).terms.together is together


async def test_anyone_seated_can_deal_a_minute_after_two_have_staked(room):
    await room.open(room.ann)
    await room.wait(30)
    for person in (room.ann, room.bo):
        await room.tap(person, "Stake 1")
    await room.wait(50)
    await room.tap(room.ann, "Stake 2")
    assert "A minute after two" in await room.refusal(room.tap(room.bo, "Start"))
    await room.wait(11)
    assert "Only whoever" in await room.refusal(room.close(room.bo))
    room.stack(TWO_SEVENTEENS)
    await room.tap(room.bo, "Start")
    assert "Stand" in room.buttons


async def test_timeouts_outlast_sitting_down_again_until_a_move_is_made(room):
    await room.gather(room.ann, room.bo, cards=TWO_SEVENTEENS, nudge=False)
    waits = []
    for moves in (False, False, False, False, True, False):
        await room.tap(room.ann, "Stand")
        waits.append(room.view().wait_seconds)
        if moves:
            await room.tap(room.bo, "Stand")
        else:
            await room.wait(waits[-1] + 1)
        if room.tables.registry.is_seated(HERE, room.bo.id):
            await room.leave(room.bo)
        room.stack(TWO_SEVENTEENS)
        for person in (room.bo, room.ann):
            await room.tap(person, "Stake 1")
    assert waits == [45, 45, 45, 10, 10, 45]


@pytest.mark.usefixtures("ann_deals_first")
@pytest.mark.parametrize(("calls", "dealer"), [(False, "cy"), (True, "ann")])
async def test_a_dealer_who_has_long_been_silent_passes_the_deal(room, calls, dealer):
    await room.gather(room.ann, room.bo, room.cy, cards=TWO_SEVENTEENS, rotate=True, deal_every=50)
    await room.tap(room.bo, "Stand")
    await room.tap(room.cy, "Stand")
    await room.wait(5 * MINUTE)
    if calls:
        await room.tap(room.ann, "Stake 1")
    room.stack(WIN)
    await room.tap(room.cy, "Stake 1")
    assert room.view().next_dealer == room.ann.id  # So far, all have merely paused.
    await room.tap(room.cy, "Stand")
    assert room.view().next_dealer == getattr(room, dealer).id


async def test_the_lead_passes_to_whoever_has_sat_longest_and_stays_there(room):
    await room.gather(room.ann, room.bo, room.cy, cards="Ts Th Td 9c 7s 7h 7d 9d")
    await room.leave(room.ann)
    for person in (room.dee, room.ann):
        await room.deal(person)
    for person in (room.dee, room.ann, room.cy):
        assert "sat longest" in await room.refusal(room.close(person))
    await room.close(room.bo)
    assert "last round" in room.text


async def test_at_points_one_tap_deals_everyone_and_a_tap_that_crossed_it_is_not_refused(club):
    await club.gather(club.ann, club.bo, cards="As Ah 9c Ks Kh 8c", rules="points")
    play = live_buttons(nodes(club.table))["Play"]
    club.stack(TWO_SEVENTEENS)
    await club.tap(club.ann, "Play")
    first, second = club.bot.registry.view(club.location).seats
    assert first.hands
    assert second.hands
    assert not (await club.tap_by_id(club.bo, play, club.table)).ephemeral
    assert "In the next round" not in club.text


@pytest.mark.parametrize("look", Look)
@pytest.mark.parametrize(("misses", "lost_after_round"), [("turns", 2), ("rounds", 3)])
async def test_a_lost_seat_is_said_in_the_text_once(room, look, misses, lost_after_round):
    room.look = look
    await room.gather(room.ann, room.bo, cards=TWO_SEVENTEENS, nudge=False)
    for number in range(1, 5):
        await room.tap(room.ann, "Stand")
        if "Stand" in room.buttons:
            if misses == "turns":
                await room.wait(46)
            else:
                await room.tap(room.bo, "Stand")
        if number == lost_after_round:
            assert "no longer seated: **Bo**" in room.text
        else:
            assert "no longer seated: **Bo**" not in room.text
        room.stack(TWO_SEVENTEENS)
        if misses == "turns" and number < lost_after_round:
            await room.tap(room.bo, "Stake 1")
        await room.tap(room.ann, "Stake 1")
        if "Stand" not in room.buttons:
            await room.wait(16)


async def test_a_plain_deal_brings_back_the_hand_that_waits_at_an_own_table(club):
    club.stack(SIXTEEN, WIN)
    await club.slash(club.ann, "deal", alone=True)
    back = answer(await club.slash(club.ann, "deal"))
    assert "still waiting" in text(back)
    assert "`10♠` `6♦`" in text(back)
    assert club.public() == []
    await club.tap(club.ann, "Stand", back)
    assert not (await club.slash(club.ann, "deal")).ephemeral


@pytest.mark.parametrize("alone", [True, False])
@pytest.mark.usefixtures("small_stakes")
async def test_the_last_stake_in_a_server_outlasts_its_table_and_a_game_of_points(room, alone):
    await room.play_alone(room.ann, WIN, stake=3)
    await room.play_alone(room.ann, WIN, rules="points")
    await room.wait(31 * MINUTE)
    room.stack(SIXTEEN, SIXTEEN)
    await room.deal(room.ann, alone=alone)
    assert "stake 3" in words(room.own_table(room.ann) if alone else room.table)
    await room.deal(room.bo, alone=True)
    assert "stake 1" in words(room.own_table(room.bo))


async def test_past_a_few_typed_moves_a_minute_the_table_changes_in_place(club):
    tables = []
    for _ in range(10):
        club.stack(WIN)
        for command in ("deal", "stand"):
            await club.slash(club.ann, command)
            tables.append(club.table.id)
    assert len(set(tables)) == 1 + MOVES_A_MINUTE
    assert len(club.nets()) == 10
    assert "round 10" in club.text
    await club.wait(MINUTE + 1)
    club.stack(BLACKJACK)
    assert not (await club.slash(club.ann, "deal")).ephemeral


@pytest.mark.parametrize(
    ("rules", "move"),
    [("home", "twist"), ("home", "buy"), ("home", "insure"), ("points", "double"), ("pontoon", "surrender")],
)
async def test_a_move_that_the_rules_lack_is_refused_as_such(room, rules, move):
    room.stack(SIXTEEN)
    await room.deal(room.ann, rules=rules, stake=1)
    assert "These rules have no such move" in await room.refusal(room.play(room.ann, move))


async def test_a_typed_move_that_the_rules_lack_is_refused_in_private(club):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    assert "These rules have no such move" in await club.refusal(club.slash(club.ann, "twist"))


async def test_someone_alone_has_no_join_and_a_stranger_who_taps_is_offered_it(club):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    assert "Join" not in club.buttons
    offer = answer(await club.tap(club.bo, "Hit"))
    assert offer.ephemeral
    assert buttons(offer) == ["Join"]
    await club.tap(club.bo, "Join", offer)
    assert "In the next round: Bo" in club.text
    assert "Join" in club.buttons
