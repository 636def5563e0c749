"""These tests cover days' winners and months' champions. The club opens on Thursday 1 January."""

import discord
import pytest

from tests.chat.club import BLACKJACK, DAY, HOUR, MINUTE, WEEK, WIN, answer, text
from tests.chat.shortcuts import skip
from tests.store.games import plays


def posts(club, words, channel=None):
    """Return the text of each public message that holds these words."""
    return [text(message) for message in club.public(channel) if words in text(message)]


async def test_each_period_has_a_button_on_the_board(club):
    await plays(club, club.ann, [WIN], stake=3)
    await skip(club, 31 * DAY)
    for wait, stake in ((HOUR, 2), (DAY, 1)):
        await skip(club, wait)
        await plays(club, club.ann, [WIN], stake=stake)
    board = answer(await club.slash(club.ann, "leaderboard", period="2026-02-01"))
    assert text(board).startswith("## Week of 26 Jan 2026")
    for tab, title, total in (
        ("Today", "Today", 1),
        ("Month", "This month", 3),
        ("Week", "This week", 1),
        ("All time", "All time", 6),
    ):
        await club.tap(club.ann, tab, board)
        assert text(board).startswith(f"## {title}")
        assert f"**Ann** +{total} " in text(board)


async def test_a_days_winner_is_on_the_standing_board_and_gets_no_post(club):
    await club.slash(club.admin, "settings board", channel=club.channel)
    await plays(club, club.ann, [BLACKJACK] * 10)
    await club.jump(DAY + 20 * MINUTE)
    (board,) = club.public()
    assert "⭐ Yesterday: **Ann**" in text(board)


@pytest.mark.usefixtures("small_stakes")
async def test_a_day_waits_for_a_round_that_was_dealt_in_it(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=1)
    await club.jump(DAY - 20 * MINUTE)
    club.stack(WIN)
    table = answer(await club.slash(club.ann, "deal", alone=True))
    await club.wait(25 * MINUTE)
    await club.tap(club.ann, "Stand", table)
    assert "⭐ **Ann** +1" in await club.says(club.ann, "leaderboard", period="yesterday")
    assert "Nobody" in await club.says(club.ann, "leaderboard", period="today")


async def test_a_months_champion_is_announced_once_and_the_role_stays_the_weeks(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=0)
    role = club.guild.create_role("Champion", position=1)
    await club.slash(club.admin, "settings champion", role=role)
    await plays(club, club.ann, [BLACKJACK] * 40)
    await skip(club, 3 * WEEK)
    await plays(club, club.bo, [BLACKJACK] * 39, stake=3)
    await skip(club, 10 * DAY + HOUR)
    await club.restart()
    (month,) = posts(club, "the month")
    assert month.startswith(f"## 🏅 **Ann** wins the month\n-# January 2026\nWell played, <@{club.ann.id}>!")
    assert "**Bo** +175½ · 39 rounds (1 short)" in month
    assert role.id not in club.role_ids(club.ann)
    assert role.id in club.role_ids(club.bo)
    assert "**Months**\n🏅 **Ann** +60\n-# January 2026\n**Weeks**\n👑 **Bo**" in await club.says(club.cy, "champions")
    assert "🏅 1 month · 👑 1 week · ⭐ 1 day" in await club.says(club.ann, "stats")


async def test_a_champion_on_a_break_is_named_and_not_pinged(club):
    await plays(club, club.ann, [BLACKJACK] * 10)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "break", days=30)))
    await skip(club, WEEK)
    assert "Well played, **Ann**!" in posts(club, "Week of")[0]
    assert club.public()[-1].mentions == []


@pytest.mark.parametrize("how", ["plays", "is chosen again"])
async def test_a_champion_who_rejoins_gets_the_role_back(club, how):
    role = club.guild.create_role("Champion", position=1)
    await club.slash(club.admin, "settings champion", role=role)
    await plays(club, club.ann, [BLACKJACK] * 10)
    await skip(club, WEEK)
    club.role_ids(club.ann).remove(role.id)
    if how == "plays":
        await club.play_alone(club.ann, WIN)
    else:
        await club.slash(club.admin, "settings champion", role=role)
    await club.wait(1)
    assert role.id in club.role_ids(club.ann)


async def test_someone_who_asks_to_be_forgotten_is_told_that_it_costs_them_the_month(club):
    await plays(club, club.ann, [BLACKJACK])
    assert "cannot win this month" in await club.says(club.ann, "forgetme")


@pytest.mark.parametrize("kind", ["voice", "stage"])
async def test_a_voice_or_stage_chat_is_announced_in_and_can_be_chosen(club, kind):
    chat = getattr(club.guild, f"create_{kind}_channel")("talk")
    assert club.bot.get_channel(chat.id).type in (discord.ChannelType.voice, discord.ChannelType.stage_voice)
    await club.play_alone(club.ann, WIN, where=chat)
    await skip(club, WEEK)
    assert len(posts(club, "Week of", chat)) == 1
    for command in ("announce", "board"):
        assert "⚠️" not in await club.says(club.admin, f"settings {command}", channel=chat)
    assert len(posts(club, "This week", chat)) == 1


async def void(club, **options):
    """Void some rounds as the admin, and return the message that offers to undo that."""
    message = answer(await club.slash(club.admin, "settings void", **options))
    await club.tap(club.admin, "Void", message)
    await club.wait(1)
    return message


@pytest.fixture
async def ann_beat_bo(club):
    for person, stake in ((club.ann, 3), (club.bo, 2), (club.cy, 1)):
        await plays(club, person, [BLACKJACK] * 10, stake)
    await skip(club, WEEK)


async def test_an_announcement_that_an_undo_brings_back_pings_nobody(club, ann_beat_bo):
    await club.tap(club.admin, "Undo", await void(club))
    await club.wait(1)
    pinged = [post.json["allowed_mentions"]["users"] for post in club.requests("POST", "/messages")]
    assert len(posts(club, "**Ann** wins")) == 1
    assert list(map(len, pinged)) == [1, 0]


async def test_a_restore_to_before_a_void_mends_the_announcement(club, ann_beat_bo):
    backup = club.back_up()
    await void(club, member=club.ann)
    await club.restore(backup)
    await club.wait(1)
    assert [post.splitlines()[0] for post in posts(club, "Week of")] == ["## 👑 **Ann** wins the week"]
