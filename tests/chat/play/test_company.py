"""These tests put strangers, idlers and children at one table, and someone at a table alone."""

import pytest

from bot.chat.play.coming_down import MOVES_A_MINUTE
from tests.chat.club import BLACKJACK, MINUTE, SIXTEEN, WIN, answer, buttons, nodes, text
from tests.rig.messages import live_buttons

FOUR_SEVENTEENS = "Ts Th Td Tc 9c 7s 7h 7d 7c 9d"
TWO_SEVENTEENS = "Ts Th 9c 7s 7h 9d"


@pytest.mark.parametrize(
    ("count", "opened", "paces", "at_once"),
    [
        (4, False, [], True),
        (3, False, [], False),
        (4, True, [], False),
        (4, False, ["turns"], False),
        (4, False, ["turns", "auto"], True),
    ],
)
async def test_four_play_at_once_where_nobody_chose_a_pace(club, count, opened, paces, at_once):
    for pace in paces:
        await club.slash(club.admin, "settings table", pace=pace)
    if opened:
        await club.slash(club.ann, "table open")
    club.stack(SIXTEEN, FOUR_SEVENTEENS)
    for person in club.people[:count]:
        await club.slash(person, "deal")
    await club.tap(club.ann, "Stand")
    await club.tap(club.ann, "Stake 1")
    assert club.text.count("▶️") == (count if at_once else 1)


async def test_anyone_seated_can_deal_a_minute_after_two_have_staked(club):
    await club.slash(club.ann, "table open")
    await club.wait(30)
    for person in (club.ann, club.bo):
        await club.tap(person, "Stake 1")
    await club.wait(50)
    await club.tap(club.ann, "Stake 2")
    assert "A minute after two" in await club.refusal(club.tap(club.bo, "Start"))
    await club.wait(11)
    assert "Only whoever" in await club.refusal(club.slash(club.bo, "table close"))
    club.stack(TWO_SEVENTEENS)
    await club.tap(club.bo, "Start")
    assert "Stand" in club.buttons


async def test_timeouts_outlast_sitting_down_again_until_a_move_is_made(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEVENTEENS, nudge=False)
    waits = []
    for moves in (False, False, False, False, True, False):
        await club.tap(club.ann, "Stand")
        waits.append(club.bot.registry.view(club.location).wait_seconds)
        if moves:
            await club.tap(club.bo, "Stand")
        else:
            await club.wait(waits[-1] + 1)
        await club.slash(club.bo, "leave")
        club.stack(TWO_SEVENTEENS)
        for person in (club.bo, club.ann):
            await club.tap(person, "Stake 1")
    assert waits == [45, 45, 45, 10, 10, 45]


@pytest.mark.usefixtures("ann_deals_first")
@pytest.mark.parametrize(("calls", "dealer"), [(False, "cy"), (True, "ann")])
async def test_a_dealer_who_has_long_been_silent_passes_the_deal(club, calls, dealer):
    await club.gather(club.ann, club.bo, club.cy, cards=TWO_SEVENTEENS, deal_every=50)
    await club.tap(club.bo, "Stand")
    await club.tap(club.cy, "Stand")
    await club.wait(5 * MINUTE)
    if calls:
        await club.tap(club.ann, "Stake 1")
    club.stack(WIN)
    await club.tap(club.cy, "Stake 1")
    assert club.bot.registry.view(club.location).next_dealer == club.ann.id  # So far, all have merely paused.
    await club.tap(club.cy, "Stand")
    assert club.bot.registry.view(club.location).next_dealer == getattr(club, dealer).id


async def test_the_lead_passes_to_whoever_has_sat_longest_and_stays_there(club):
    await club.gather(club.ann, club.bo, club.cy, cards="Ts Th Td 9c 7s 7h 7d 9d")
    await club.slash(club.ann, "leave")
    for person in (club.dee, club.ann):
        await club.slash(person, "deal")
    for person in (club.dee, club.ann, club.cy):
        assert "sat longest" in await club.refusal(club.slash(person, "table close"))
    await club.slash(club.bo, "table close")
    assert "last round" in club.text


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


@pytest.mark.parametrize("look", ["felt", "compact", "text"])
@pytest.mark.parametrize(("misses", "lost_after_round"), [("turns", 2), ("rounds", 3)])
async def test_a_lost_seat_is_said_in_the_text_once(club, look, misses, lost_after_round):
    await club.slash(club.admin, "settings table", look=look)
    await club.gather(club.ann, club.bo, cards=TWO_SEVENTEENS, nudge=False)
    for number in range(1, 5):
        await club.tap(club.ann, "Stand")
        if "Stand" in club.buttons:
            if misses == "turns":
                await club.wait(46)
            else:
                await club.tap(club.bo, "Stand")
        if number == lost_after_round:
            assert "no longer seated: **Bo**" in club.text
        else:
            assert "no longer seated: **Bo**" not in club.text
        club.stack(TWO_SEVENTEENS)
        if misses == "turns" and number < lost_after_round:
            await club.tap(club.bo, "Stake 1")
        await club.tap(club.ann, "Stake 1")
        if "Stand" not in club.buttons:
            await club.wait(16)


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
async def test_the_last_stake_in_a_server_outlasts_its_table_and_a_game_of_points(club, alone):
    await club.play_alone(club.ann, WIN, stake=3)
    await club.play_alone(club.ann, WIN, rules="points")
    await club.wait(31 * MINUTE)
    club.stack(SIXTEEN, SIXTEEN)
    assert "stake 3" in await club.says(club.ann, "deal", alone=alone)
    assert "stake 1" in await club.says(club.bo, "deal", alone=True)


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
    ("rules", "command"),
    [("home", "twist"), ("home", "buy"), ("home", "insurance"), ("points", "double"), ("pontoon", "surrender")],
)
async def test_a_move_that_the_rules_lack_is_refused_as_such(club, rules, command):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal", rules=rules, stake=1)
    assert "These rules have no such move" in await club.refusal(club.slash(club.ann, command))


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
