"""These tests cover the table that one person has to themselves, which only they can see."""

from dataclasses import replace

import pytest

from bot.chat.play.messages.play_alone import PlayAlone
from bot.engine.table import commands as c
from bot.store.location import Location
from tests.chat.club import BLACKJACK, GAME_OVER, HOUR, LOSE, MINUTE, SIXTEEN, WIN, answer, buttons, text
from tests.chat.play.handler_room import handler_room
from tests.chat.reading import nodes_of
from tests.chat.shortcuts import actor, carry_out, wait_hours
from tests.rig.messages import live_buttons
from tests.store.games import ANN, BO, HERE, HOME

LOW = "2s Kh 3d 9c 4h"
TWO_SEATS = "Ts Th 9c Ks Kh 8c"


room = pytest.fixture(handler_room)


async def alone(club, who, cards=None, where=None, **options):
    """Deal someone in at their own table, and return its private message."""
    if cards:
        club.stack(cards)
    table = answer(await club.slash(who, "deal", where, alone=True, **options))
    assert table.ephemeral
    return table


async def fill_the_shared_table(club):
    """Deal seven people in at the channel's table."""
    seven = [actor(person) for person in club.people[:7]]
    club.stack("2s 2h 2d 2c 3s 3h 3d 9c")
    await club.slash(club.ann, "table open")
    await carry_out(club, *(c.Stake(by, 1) for by in seven), c.Start(seven[0]))


async def test_an_own_table_is_private_costs_one_request_a_tap_and_counts_like_any_other(club):
    table = await alone(club, club.ann, WIN, stake=2)
    assert buttons(table) == ["Hit", "Stand", "Double", "Hint"]
    before = len(club.env.http_requests)
    await club.tap(club.ann, "Stand", table)
    assert len(club.env.http_requests) - before == 1
    assert "won 2 · pile 22" in text(table)
    assert club.public() == []
    assert club.private(club.bo) == []
    assert "The cards check" in await club.says(club.ann, "verify")
    assert "**Ann** +2" in await club.says(club.bo, "leaderboard")
    assert [(round_["net"], round_["channel"]) for round_ in club.rounds()] == [([2], str(club.channel.id))]


@pytest.mark.parametrize("gap", ["dismissed", "restart", "dead token", "another channel"])
@pytest.mark.usefixtures("small_stakes")
async def test_an_own_table_comes_back_with_the_same_cards(club, gap):
    first = await alone(club, club.ann, LOW)
    where = club.channel
    if gap == "dismissed":
        club.env.backend.delete_message(club.channel.id, first.id)
    elif gap == "restart":
        await club.restart(downtime=HOUR)
    elif gap == "dead token":
        await club.wait(20 * MINUTE)
    else:
        where = club.guild.create_text_channel("other")
    again = await alone(club, club.ann, where=where)
    assert "`2♠` `3♦` 5" in text(again)
    await club.tap(club.ann, "Stand", again)
    await club.wait(MINUTE)
    assert club.nets() == [[-1]]
    assert buttons(again)[0] == "Stake 1"
    assert club.public() == []


async def test_a_typed_move_brings_an_own_table_down_and_deletes_the_old_one(club):
    await alone(club, club.ann, LOW)
    await club.slash(club.ann, "hit")
    (message,) = club.private(club.ann)
    assert "`2♠` `3♦` `4♥` 9" in text(message)


async def test_a_tap_on_an_outdated_own_table_only_brings_it_up_to_date(club):
    old = await alone(club, club.ann, LOW)
    await club.restart()
    await club.slash(club.ann, "hit")
    await club.tap(club.ann, "Hit", old)
    assert "had moved on" in text(old)
    assert "`2♠` `3♦` `4♥` 9" in text(old)


async def test_walking_away_escapes_no_loss_and_the_table_ends_without_a_word(club):
    table = await alone(club, club.ann, SIXTEEN, stake=3)
    before = len(club.env.http_requests)
    await wait_hours(club, 8)
    assert club.nets() == [[-3]]
    assert len(club.env.http_requests) == before
    assert await club.db.read("SELECT * FROM tables") == []
    await club.tap(club.ann, "Hit", table)
    assert "has closed" in text(table)
    assert buttons(table) == GAME_OVER


async def test_a_stake_on_a_table_that_has_ended_deals_at_a_new_one(club):
    table = await alone(club, club.ann, BLACKJACK)
    await wait_hours(club, 8)
    club.stack(SIXTEEN)
    await club.tap(club.ann, "Stake 3", table)
    assert "stake 3 · pile 17" in text(table)


@pytest.mark.parametrize("command", ["leave", "table close"])
@pytest.mark.usefixtures("small_stakes")
async def test_leaving_an_own_table_plays_the_hand_out_and_ends_it_quietly(club, command):
    await alone(club, club.ann, SIXTEEN, rules="casino")
    ended = answer(await club.slash(club.ann, command))
    assert "-# Game over · Ann −1 · 1 round" in text(ended).splitlines()
    club.stack(SIXTEEN)
    await club.tap(club.ann, "Play again", ended)
    assert "Casino · round 1" in text(ended)
    assert club.nets() == [[-1]]
    assert club.public() == []


async def test_other_rules_wait_for_the_hand_at_an_own_table(club):
    await alone(club, club.ann, LOW)
    assert "Finish your hand first.\n-# Home rules" in text(await alone(club, club.ann, rules="casino"))


async def test_an_own_pontoon_table_comes_back_without_staking(club):
    await alone(club, club.ann, "5s Th 6s 7h", rules="pontoon")
    assert "What will you stake" in text(await alone(club, club.ann))
    assert "`5♠` `6♠`" in text(await alone(club, club.ann, stake=2))


async def test_a_person_has_one_table_in_each_server(room):
    await room.deal(ANN, LOW, alone=True)
    there = await room.deal(ANN, SIXTEEN, alone=True, here=Location(guild=2, channel=20))
    assert "`10♠` `6♦`" in there.text


async def test_the_eighth_person_gets_their_own_table_at_once(club):
    await fill_the_shared_table(club)
    club.stack(SIXTEEN)
    own = answer(await club.slash(club.people[7], "deal", stake=2))
    assert own.ephemeral
    assert "is full" in text(own)
    assert "stake 2" in text(own)
    assert len(club.public()) == 1


async def test_play_alone_is_offered_to_whoever_must_wait_and_frees_their_seat(club):
    club.stack(WIN, SIXTEEN)
    assert not answer(await club.slash(club.ann, "deal")).ephemeral
    offer = answer(await club.slash(club.bo, "deal", stake=3))
    assert offer.ephemeral
    assert "In the next round: Bo" in club.text
    await club.tap(club.bo, "Play alone", offer)
    assert "stake 3" in text(offer)
    assert "Bo" not in club.text


async def test_play_alone_leaves_cards_that_came_meanwhile_where_they_are(club):
    club.stack(BLACKJACK, TWO_SEATS, LOW)
    await club.slash(club.ann, "deal")
    offer = answer(await club.slash(club.bo, "deal"))
    await club.tap(club.ann, "Stake 1")
    await club.tap(club.bo, "Play alone", offer)
    assert buttons(offer) == []
    assert club.bot.tables.registry.view(club.location.owned_by(club.bo.id)) is None
    await club.tap(club.ann, "Stand")
    assert "**Bo** to play" in club.text


@pytest.mark.parametrize("why", ["a lobby", "the last round", "other rules"])
async def test_play_alone_is_offered_whatever_kept_the_cards_back(room, why):
    await room.tables.open(HERE, replace(HOME, rounds=1 if why == "the last round" else 9), ANN)
    if why != "a lobby":
        await room.deal(ANN, WIN)
    rules = "casino" if why == "other rules" else "home"
    offer = (await room.deal(BO, rules=rules)).message
    tap = PlayAlone.read(live_buttons(nodes_of(offer))["Play alone"])
    own = await room.ask(BO, room.requests.play_alone, tap)
    assert f"-# {rules.capitalize()}" in own.text
    assert "round 1" in own.text


async def test_an_offer_that_comes_with_a_refusal_is_private_and_becomes_the_own_table(club):
    club.stack(WIN)
    await club.slash(club.ann, "deal")
    offer = answer(await club.slash(club.bo, "deal", rules="casino"))
    await club.tap(club.bo, "Play alone", offer)
    assert offer.ephemeral
    assert "Casino · round 1" in text(offer)


async def test_commands_find_the_table_that_is_waiting_and_the_shared_one_first(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS)
    await alone(club, club.bo, LOW, rules="casino", stake=3)
    for command, words in (("hint", "5 against"), ("rules", "## Casino"), ("balance", "Pile **17**")):
        assert words in await club.says(club.bo, command)
    assert "`4♥` 9" in await club.says(club.bo, "hit")
    await club.tap(club.ann, "Stand")
    assert "20 against a 9" in await club.says(club.bo, "hint")
    await club.slash(club.bo, "stand")
    assert club.nets() == [[1, 1]]
    await club.slash(club.bo, "leave")
    assert len(club.nets()) == 2
    assert "no longer seated" not in club.text


async def test_the_hint_button_of_an_own_table_is_about_that_table(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS)
    table = await alone(club, club.ann, SIXTEEN)
    assert "16 against a 10" in text(answer(await club.tap(club.ann, "Hint", table)))


async def test_a_move_whose_answer_fails_still_reaches_the_own_table(club):
    table = await alone(club, club.ann, LOSE)
    club.env.inject_error("POST", "*/callback", status=500)
    await club.tap(club.ann, "Stand", table)
    assert [message.id for message in club.private(club.ann)] == [table.id]
    assert "17 loses to 20" in text(table)


async def test_being_forgotten_settles_and_deletes_an_own_table(room):
    await room.deal(ANN, SIXTEEN, stake=1, alone=True)
    await room.forget(ANN)
    assert room.nets() == [[-1]]
    assert await room.db.read("SELECT * FROM tables") == []


async def test_other_rules_at_a_full_table_are_dealt_at_an_own_table(club):
    await fill_the_shared_table(club)
    club.stack(SIXTEEN)
    own = answer(await club.slash(club.people[7], "deal", rules="casino"))
    assert own.ephemeral
    assert "Casino · round 1" in text(own)


async def test_table_commands_of_a_stranger_who_plays_alone_mean_their_own_table(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS)
    await alone(club, club.cy, SIXTEEN)
    assert "Game over" in await club.says(club.cy, "table close")
    assert "**Ann** to play" in club.text


async def test_play_again_at_an_own_table_keeps_its_rules_after_the_table_is_cleared_away(club):
    await alone(club, club.ann, SIXTEEN, rules="casino")
    ended = answer(await club.slash(club.ann, "leave"))
    await wait_hours(club, 2)
    club.stack(SIXTEEN)
    await club.tap(club.ann, "Play again", ended)
    assert "Casino · round 1" in text(ended)


async def test_a_hint_tapped_on_an_own_table_that_has_gone_offers_another(club):
    table = await alone(club, club.ann, SIXTEEN)
    await wait_hours(club, 8)
    await club.tap(club.ann, "Hint", table)
    assert buttons(table) == GAME_OVER
