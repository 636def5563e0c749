import discord
import pytest

from bot.store.league import closing
from tests.chat.club import BLACKJACK, DAY, HOUR, LOSE, MINUTE, PUSH, WEEK, WIN, answer, text
from tests.chat.shortcuts import plays_in, skip
from tests.store.games import plays

A_GOOD_WEEK = [BLACKJACK] * 10


def announcements(club, channel=None):
    return [text(message) for message in club.public(channel) if "-# Week of" in text(message)]


def wearers(club, role):
    return [person.name for person in club.people if role.id in club.role_ids(person)]


@pytest.fixture
async def role(club):
    champion = club.guild.create_role("Champion")
    await club.slash(club.admin, "settings champion", role=champion)
    return champion


async def test_a_week_closes_on_time_with_its_podium_and_highlights(club):
    await plays(club, club.ann, [*[BLACKJACK] * 7, LOSE, WIN, WIN])
    await plays(club, club.bo, [WIN, PUSH, WIN], stake=3)
    await club.jump(4 * DAY - 20 * MINUTE)
    await club.wait(20 * MINUTE - 1)
    assert announcements(club) == []
    await club.wait(5)
    assert announcements(club) == [
        "## 👑 **Ann** wins the week\n-# Week of 29 Dec 2025\n"
        f"Well played, <@{club.ann.id}>!\n🥇 **Ann** +11½ · 10 rounds\n-# **Bo** +6 · 3 rounds (7 short)\n"
        "-# A champion needs 10 ranked rounds and a net gain.\n"
        "**⭐ The days' winners**\nThu **Ann** +11½\n"
        "💰 Best round: **Bo** +3\n🔥 Most wins in a row: **Ann**, 7\n🃏 Most blackjacks: **Ann**, 7"
    ]
    full = answer(await club.tap(club.bo, "Full leaderboard", club.public()[-1]))
    assert full.ephemeral
    assert "**Bo** +6 · 3 rounds (7 short) 👈" in text(full)
    assert "👑 **Ann** +11½\n-# Week of 29 Dec 2025" in await club.says(club.bo, "champions")


async def test_the_role_moves_to_the_winners_and_an_empty_week_changes_nothing(club, role):
    await plays(club, club.ann, A_GOOD_WEEK)
    await skip(club, WEEK)
    await club.slash(club.admin, "settings week", hour=1)
    await skip(club, WEEK)
    assert wearers(club, role) == ["Ann"]
    assert len(announcements(club)) == 1
    for person in (club.bo, club.cy):
        await plays(club, person, A_GOOD_WEEK)
    await skip(club, WEEK)
    assert wearers(club, role) == ["Bo", "Cy"]
    assert "**Bo** and **Cy** share the week" in announcements(club)[1]


async def test_a_departed_leader_is_named_and_the_role_step_skips_them(club, role):
    gone = club.member("Gone")
    for person in (gone, club.bo):
        await plays(club, person, A_GOOD_WEEK)
    club.guild.remove_member(gone)
    await skip(club, WEEK)
    assert "**Gone** and **Bo** share" in announcements(club)[0]
    assert wearers(club, role) == ["Bo"]


@pytest.mark.usefixtures("small_stakes")
async def test_after_three_weeks_of_downtime_the_last_week_with_play_is_announced_once(club):
    await plays(club, club.ann, [WIN])
    club.env.inject_error("POST", "*/messages", status=503, times=None)
    await skip(club, WEEK)
    await plays(club, club.bo, [WIN])
    club.clear_errors()
    for _ in range(2):
        await club.restart(downtime=3 * WEEK)
    assert [words.splitlines()[1] for words in announcements(club)] == ["-# Week of 5 Jan 2026"]


async def test_a_crash_between_the_post_and_its_record_announces_once(club, monkeypatch, caplog):
    async def crash(*arguments, done, note=closing.note_announcement):
        if done:
            raise RuntimeError
        await note(*arguments, done=done)

    await plays(club, club.ann, [WIN])
    with monkeypatch.context() as patch:
        patch.setattr(closing, "note_announcement", crash)
        await skip(club, WEEK)
    caplog.clear()
    posts = len(club.requests("POST", "/messages"))
    await club.restart(downtime=DAY)
    assert len(announcements(club)) == 1
    assert len(club.requests("POST", "/messages")) == posts
    assert await club.db.read("SELECT state FROM periods WHERE span = 'week'") == [("done",)]


async def test_the_default_channel_is_the_public_one_with_the_most_play(club):
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden |= {who: discord.PermissionOverwrite(view_channel=True) for who in (club.ann, club.bot.user)}
    private = club.guild.create_text_channel("mods", overwrites=hidden)
    busy = club.guild.create_text_channel("busy")
    for channel, rounds in ((club.channel, 1), (private, 3), (busy, 2)):
        await plays_in(club, channel, club.ann, [WIN] * rounds)
    await skip(club, WEEK)
    assert announcements(club, club.channel) == []
    assert announcements(club, private) == []
    assert len(announcements(club, busy)) == 1


async def test_a_week_can_be_announced_in_a_thread(club):
    thread = club.thread(club.channel)
    assert f"**Announcements**: <#{thread.id}>" in await club.says(club.admin, "settings announce", channel=thread)
    await plays(club, club.ann, [PUSH])
    await skip(club, WEEK)
    (announcement,) = club.public(thread)
    assert "The week is over" in text(announcement)


async def test_a_channel_that_the_bot_cannot_use_is_reported_and_blocks_nothing(club, role):
    muted = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=muted)
    assert "cannot post in" in await club.says(club.admin, "settings announce", channel=news)
    assert "cannot post in" in await club.says(club.admin, "settings show")
    await plays(club, club.ann, A_GOOD_WEEK)
    await skip(club, WEEK)
    assert len(announcements(club)) == 1
    assert wearers(club, role) == ["Ann"]


async def test_a_refused_announcement_is_reported_and_made_up_and_the_role_still_moves(club, role):
    await plays(club, club.ann, A_GOOD_WEEK)
    club.env.inject_error("POST", "*/messages", status=403, code=50013, times=None)
    await skip(club, WEEK)
    assert wearers(club, role) == ["Ann"]
    assert "was not announced: Discord refused the post" in await club.says(club.admin, "settings show")
    club.clear_errors()
    await club.wait(5 * MINUTE)
    (posted,) = announcements(club)
    assert "**Ann** wins the week" in posted
    settings = await club.says(club.admin, "settings show")
    assert "was not announced" not in settings
    assert "refused" not in settings


async def test_an_announcement_that_is_refused_for_a_day_is_given_up(club):
    await plays(club, club.ann, A_GOOD_WEEK)
    club.env.inject_error("POST", "*/messages", status=403, code=50013, times=None)
    await skip(club, WEEK)
    await club.jump(25 * HOUR)
    club.clear_errors()
    await club.wait(HOUR)
    assert announcements(club) == []
    assert "was not announced" in await club.says(club.admin, "settings show")


async def test_a_role_that_gains_power_or_is_deleted_is_not_given_and_is_reported(club, role):
    await plays(club, club.ann, A_GOOD_WEEK)
    club.env.backend.edit_role(club.guild.id, role.id, {"permissions": discord.Permissions(kick_members=True).value})
    await skip(club, WEEK)
    assert wearers(club, role) == []
    assert len(announcements(club)) == 1
    assert "Kick Members" in await club.says(club.admin, "settings show")
    club.env.backend.edit_role(club.guild.id, role.id, {"permissions": 0})
    await club.wait(16 * MINUTE)
    assert wearers(club, role) == ["Ann"]
    club.env.backend.delete_role(club.guild.id, role.id)
    assert "no longer exists" in await club.says(club.admin, "settings show")


async def test_a_change_of_zone_in_midweek_says_when_the_week_will_end(club):
    await plays(club, club.ann, [WIN])
    await skip(club, 4 * DAY - 6 * HOUR)  # It is Sunday evening in UTC, and already Monday in Tokyo.
    await plays(club, club.ann, [WIN])
    reply = await club.says(club.admin, "settings week", timezone="asia/TOKYO")
    assert "This one ends <t:1768143600:R>" in reply  # That is 11 January, 15:00 UTC.


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.usefixtures("small_stakes")
async def test_a_round_counts_in_the_week_of_its_deal_which_closes_once_it_has_settled(club, restarted):
    await club.jump(4 * DAY - MINUTE)
    club.stack(WIN)
    await club.slash(club.ann, "deal")
    await plays_in(club, club.guild.create_text_channel("other"), club.bo, [LOSE])
    await club.wait(2 * MINUTE)
    if restarted:
        await club.restart()
    assert announcements(club) == []
    await club.tap(club.ann, "Stand")
    assert "dealt last week" in club.text
    assert "Rank" not in club.text
    assert "Ann" not in await club.says(club.ann, "leaderboard")
    assert "**Ann** +1" in await club.says(club.bo, "leaderboard", period="last week")
    assert len(club.requests("POST", "/messages")) == 1


async def test_private_play_never_chooses_where_the_week_is_announced(club):
    support = club.guild.create_text_channel("support")
    await club.play_alone(club.ann, LOSE, where=support, alone=True)
    await skip(club, WEEK)
    assert club.public(support) == []
    assert club.public() == []
    assert "Choose one with `/settings announce`" in await club.says(club.admin, "settings show")
    await club.play_alone(club.ann, LOSE, LOSE, where=support, alone=True)
    await plays(club, club.bo, [WIN])
    await skip(club, WEEK)
    assert club.public(support) == []
    assert len(announcements(club)) == 1


async def test_a_week_of_private_play_is_announced_beside_the_standing_board(club):
    await club.slash(club.admin, "settings board", channel=club.channel)
    await club.play_alone(club.ann, LOSE, where=club.guild.create_text_channel("support"), alone=True)
    await skip(club, WEEK)
    assert len(announcements(club)) == 1


async def test_a_role_that_discord_refuses_is_reported_and_tried_again_only_on_request(club, role):
    await plays(club, club.ann, A_GOOD_WEEK)
    club.env.inject_error("PUT", "*/roles/*", status=403, code=60003)
    await skip(club, WEEK)
    await club.wait(HOUR)
    assert wearers(club, role) == []
    assert "Discord refused" in await club.says(club.admin, "settings show")
    await club.slash(club.admin, "settings champion", role=role)
    assert wearers(club, role) == ["Ann"]
    assert "⚠️" not in await club.says(club.admin, "settings show")
