"""These tests put cups through refusals, outages, restarts and restores."""

import pytest

from tests.chat.club import DAY, HOUR, MINUTE, WIN, answer, buttons, text
from tests.chat.cup.evening import REST, all_beat_the_dealer
from tests.chat.cup.shortcuts import StagedCup, in_the_final, in_the_first_heat
from tests.chat.cup.test_cup import go


def delete(club, message):
    with club.env._bot_scope():
        club.env.backend.delete_message(club.channel.id, message.id)


async def test_a_second_cup_shows_the_first_and_posts_it_again_if_it_was_deleted(club):
    cup = await StagedCup(club).call(2)
    await club.wait(2 * REST)
    delete(club, cup.message)
    second = answer(await club.slash(club.cy, "cup"))
    assert second.ephemeral
    assert "has a cup already" in text(second)
    assert "Join" in buttons(second)
    (message,) = club.public()
    assert "2 entrants" in text(message)


async def test_it_is_refused_where_the_bot_may_not_be_seen_and_called_off_if_that_comes_later(club):
    cup = await StagedCup(club).call(2)
    other = club.guild.create_text_channel("other")
    await club.admin.select(answer(await club.slash(club.admin, "settings channels")), [other])
    await club.wait(REST)
    assert "called off" in text(cup.message)
    assert "other channels" in await club.refusal(club.slash(club.ann, "cup"))


async def test_a_final_that_the_bot_may_not_post_comes_with_a_tap(club):
    cup = await StagedCup(club).call(2)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await cup.start()
    await club.wait(5 * MINUTE)
    assert len(club.public()) == 1
    assert club.rounds() == []
    await cup.tap(club.bo, "Play")
    assert "The top score wins" in club.text
    assert "Playing: **Ann** and **Bo**" in text(cup.message)
    assert "the cup's table" in text(await cup.tap(club.ann, "Play"))


async def test_a_final_that_nobody_ever_sees_crowns_nobody(club):
    cup = await StagedCup(club).call(2)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await cup.start()
    await club.wait(12 * MINUTE)
    assert "Nobody played it" in text(cup.message)
    assert club.rounds() == []


async def test_after_a_restart_every_wait_starts_afresh_and_nobody_is_mentioned_twice(club):
    cup = await in_the_first_heat(club, tapping=[club.bo])
    await cup.stage_heat_hands(club.ann, WIN)
    await club.restart(downtime=HOUR)
    await club.wait(55)
    await cup.hands(club.bo, WIN)
    await cup.skip_the_heats()
    await club.restart(downtime=HOUR)
    await club.wait(40)
    assert "The final" in club.text
    assert len(club.public()) == 3
    assert len(club.rounds()) == 2


async def outage(club, seconds):
    """Take the bot's connection to Discord down for so many seconds."""
    with club.env._bot_scope(), club.env.time_context():
        await club.bot.outages.shard_is_down(0)
    await club.wait(seconds)
    with club.env._bot_scope(), club.env.time_context():
        await club.bot.outages.shard_is_up(0)
    await club.env.settle()


async def test_after_an_outage_the_wait_for_entrants_starts_afresh(club):
    cup = await StagedCup(club).call(1)
    await outage(club, 130)
    await club.wait(175)
    assert "Join" in buttons(cup.message)
    await club.wait(2 * REST)
    assert "called off" in text(cup.message)


async def test_after_an_outage_a_heats_silent_minute_starts_afresh(club):
    cup = await in_the_first_heat(club)
    await cup.stage_heat_hands(club.ann, WIN)
    await outage(club, 10)
    await club.wait(58)
    assert "Heat 1 of 2" in text(cup.message)
    await club.wait(2 * REST)
    assert "Heat 2 of 2" in text(cup.message)


@pytest.mark.parametrize("how", ["leave", "break", "bar", "forgetme"])
async def test_a_cup_that_is_left_to_one_before_its_first_hand_is_called_off_everywhere(club, how):
    cup = await in_the_first_heat(club, entrants=2)
    await go(club, club.bo, how)
    await club.wait(2 * REST)
    said = [text(message) for message in club.public()]
    assert "called off" in said[0]
    assert "called off" in text(cup.podium)
    assert "wins the cup" not in str(said)
    assert "Ann" not in await club.says(club.ann, "champions")
    assert buttons(cup.podium) == []


async def test_an_onlooker_who_taps_a_move_in_the_final_is_not_told_to_join(club):
    await in_the_first_heat(club, entrants=2)
    club.stack(all_beat_the_dealer(2))
    for person in (club.ann, club.bo):
        await club.tap(person, "Stake 1")
    refusal = await club.refusal(club.tap(club.cy, "Hit"))
    assert "`/deal` gets you a game" in refusal
    assert "Join" not in refusal


async def test_a_clock_that_jumps_ends_no_heat(club):
    cup = await in_the_first_heat(club)
    club.set_clock(HOUR)
    await cup.stage_heat_hands(club.ann, *[WIN] * 7)
    await club.wait(30)
    assert "Heat 1 of 2" in text(cup.message)


async def test_a_cup_that_ended_just_before_a_crash_is_shown_as_ended_after_it(club):
    cup = await in_the_first_heat(club)
    await club.bot.cups.stop()
    await club.db.write("UPDATE cups SET stage = 'cancelled'")
    await club.restart()
    await club.wait(2 * REST)
    assert "called off" in text(cup.message)


async def test_a_restore_calls_a_cup_off_since_it_may_have_been_won_since(club):
    cup = await in_the_final(club)
    await club.restore(club.back_up())
    await club.wait(REST)
    assert "could not go on" in text(club.public()[0])
    assert "called off" in text(cup.podium)
    assert club.rounds()


async def test_a_weekly_cup_goes_up_ten_minutes_ahead_in_the_servers_zone_and_mentions_its_role_alone(club):
    role = club.guild.create_role("Cards", mentionable=True)
    await club.slash(club.admin, "settings week", timezone="Berlin")
    assert "Friday 20:00 Europe/Berlin" in await club.says(club.admin, "settings cup", hour=20, role=role)
    await club.jump(DAY + 18 * HOUR + 49 * MINUTE)
    assert club.public() == []
    await club.wait(2 * MINUTE)
    await club.restart()
    (post,) = club.requests("POST", f"{club.channel.id}/messages")
    assert post.json["allowed_mentions"] == {"parse": [], "roles": [role.id], "users": []}
    (call,) = club.public()
    assert "<t:1767380400:R>" in text(call)


async def test_a_weekly_cup_that_the_bot_was_down_for_is_skipped_and_the_board_names_the_next(club):
    await club.slash(club.admin, "settings cup", day="Friday")
    await club.slash(club.admin, "settings board", channel=club.channel)
    await club.restart(downtime=DAY + 20 * HOUR + MINUTE)
    await club.wait(20 * MINUTE)
    (board,) = club.public()
    assert f"Next cup: <t:{1767384000 + 7 * DAY}:f>" in text(board)
    assert "**Weekly cup**: none" in await club.says(club.admin, "settings cup", off=True)


async def test_a_weekly_cup_takes_no_role_that_its_admin_could_not_mention(club):
    for role in (club.guild.create_role("Staff"), club.guild.default_role):
        assert "Weekly cup" not in await club.says(club.admin, "settings cup", role=role)
    assert "**Weekly cup**: none" in await club.says(club.admin, "settings cup")
