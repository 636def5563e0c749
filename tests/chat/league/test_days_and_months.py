"""These tests cover days' winners and months' champions. The club opens on Thursday 1 January."""

import discord
import pytest

from tests.chat.club import BLACKJACK, DAY, HOUR, LOSE, MINUTE, SIXTEEN, WEEK, WIN, answer, text
from tests.store.games import plays


def posts(club, words, channel=None):
    """Return the text of each public message that holds these words."""
    return [text(message) for message in club.public(channel) if words in text(message)]


async def test_each_period_has_a_board_and_a_button(club):
    await club.play_alone(club.ann, WIN, stake=3)
    await club.jump(31 * DAY)
    for wait, stake in ((HOUR, 2), (DAY, 1)):
        await club.jump(wait)
        await club.play_alone(club.ann, WIN, stake=stake)
    typed = {"today": "+1", "yesterday": "+2", "this month": "+3 · 2", "last month": "+3 · 1", "january": "+3 · 1"}
    for period, total in typed.items():
        assert f"**Ann** {total}" in await club.says(club.ann, "leaderboard", period=period)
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


@pytest.mark.parametrize(("allowance", "needed"), [(20, 10), (5, 3), (0, 10)])
async def test_a_days_winner_has_a_gain_and_half_the_allowance_and_no_post(club, allowance, needed):
    await club.slash(club.admin, "settings ranked", rounds_a_day=allowance)
    await club.slash(club.admin, "settings board", channel=club.channel)
    await plays(club, club.bo, [BLACKJACK] * (needed - 1), stake=3)
    await plays(club, club.ann, [BLACKJACK] * needed)
    await club.jump(DAY + 20 * MINUTE)
    (board,) = club.public()
    assert "⭐ Yesterday: **Ann**" in text(board)
    assert "⭐ **Ann**" in await club.says(club.cy, "leaderboard", period="yesterday")
    await plays(club, club.ann, [LOSE] * needed)
    await club.jump(DAY)
    assert "Yesterday" not in text(club.public()[0])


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
    await club.jump(3 * WEEK)
    await plays(club, club.bo, [BLACKJACK] * 39, stake=3)
    await club.jump(10 * DAY + HOUR)
    await club.restart()
    (month,) = posts(club, "the month")
    assert month.startswith(f"## 🏅 **Ann** wins the month\n-# January 2026\nWell played, <@{club.ann.id}>!")
    assert "**Bo** +175½ · 39 rounds (1 short)" in month
    assert role.id not in club.role_ids(club.ann)
    assert role.id in club.role_ids(club.bo)
    assert "**Months**\n🏅 **Ann** +60\n-# January 2026\n**Weeks**\n👑 **Bo**" in await club.says(club.cy, "champions")
    assert "🏅 1 month · 👑 1 week · ⭐ 1 day" in await club.says(club.ann, "stats")


async def test_someone_forgotten_in_a_month_cannot_win_it_and_a_month_with_no_champion_is_not_announced(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=0)
    await club.play_alone(club.ann, LOSE)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    await club.jump(WEEK)
    for champions in ([], ["## 🏅 **Ann** wins the month"]):
        await plays(club, club.ann, [BLACKJACK] * 40)
        await club.jump(4 * WEEK)
        assert [post.splitlines()[0] for post in posts(club, "month")] == champions


async def test_the_weeks_sharpest_needs_fifty_graded_decisions(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=0)
    await plays(club, club.bo, [WIN] * 49)
    await plays(club, club.ann, [WIN] * 45)
    await plays(club, club.ann, [SIXTEEN] * 5)
    await club.jump(WEEK)
    assert "🎯 Sharpest: **Ann**, 90% right" in posts(club, "Week of")[0]


async def test_a_champion_on_a_break_is_named_and_not_pinged(club):
    await plays(club, club.ann, [BLACKJACK] * 10)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "break", days=30)))
    await club.jump(WEEK)
    assert "Well played, **Ann**!" in posts(club, "Week of")[0]
    assert club.public()[-1].mentions == []


@pytest.mark.parametrize("how", ["plays", "is chosen again"])
async def test_a_champion_who_rejoins_gets_the_role_back(club, how):
    role = club.guild.create_role("Champion", position=1)
    await club.slash(club.admin, "settings champion", role=role)
    await plays(club, club.ann, [BLACKJACK] * 10)
    await club.jump(WEEK)
    club.role_ids(club.ann).remove(role.id)
    if how == "plays":
        await club.play_alone(club.ann, WIN)
    else:
        await club.slash(club.admin, "settings champion", role=role)
    await club.wait(1)
    assert role.id in club.role_ids(club.ann)


async def test_a_week_keeps_the_date_on_which_it_began_through_a_change_of_zone(club):
    await plays(club, club.ann, [BLACKJACK] * 10)
    await club.slash(club.admin, "settings week", timezone="America/New_York")
    await club.jump(WEEK)
    assert len(posts(club, "Week of 29 Dec 2025")) == 1
    assert "Week of 29 Dec 2025" in await club.says(club.ann, "champions")


@pytest.mark.parametrize(
    ("period", "title"),
    [("yesterday", "31 Dec 2025"), ("last week", "Week of 22 Dec 2025"), ("last month", "December 2025")],
)
async def test_the_last_period_is_the_last_after_a_move_east(club, period, title):
    await plays(club, club.ann, [BLACKJACK])
    await club.slash(club.admin, "settings week", timezone="Berlin")
    assert (await club.says(club.ann, "leaderboard", period=period)).startswith(f"## {title}\n")


async def test_yesterday_keeps_its_winner_after_a_move_west(club):
    await club.jump(DAY / 2)
    await plays(club, club.ann, [BLACKJACK] * 10)
    await club.slash(club.admin, "settings week", timezone="America/New_York")
    await club.jump(DAY)
    assert "**Ann** +15" in await club.says(club.bo, "leaderboard", period="yesterday")


@pytest.mark.usefixtures("small_stakes")
async def test_someone_who_is_forgotten_is_told_that_it_costs_them_the_month_and_no_more(club):
    await plays(club, club.ann, [BLACKJACK])
    question = answer(await club.slash(club.ann, "forgetme"))
    assert "cannot win this month" in text(question)
    await club.tap(club.ann, "Here", question)

    async def balance_after(wait):
        await club.jump(wait)
        await plays(club, club.ann, [BLACKJACK] * 10)
        return await club.whole_balance(club.ann)

    same_month = await balance_after(WEEK)
    assert "cannot win this month" in same_month
    assert "30 more ranked rounds" not in same_month
    next_month = await balance_after(4 * WEEK)
    assert "cannot win this month" not in next_month
    assert "30 more ranked rounds" in next_month


@pytest.mark.parametrize("kind", ["voice", "stage"])
async def test_a_voice_or_stage_chat_is_announced_in_and_can_be_chosen(club, kind):
    chat = getattr(club.guild, f"create_{kind}_channel")("talk")
    assert club.bot.get_channel(chat.id).type in (discord.ChannelType.voice, discord.ChannelType.stage_voice)
    await club.play_alone(club.ann, WIN, where=chat)
    await club.jump(WEEK)
    assert len(posts(club, "Week of", chat)) == 1
    for command in ("announce", "board"):
        assert "⚠️" not in await club.says(club.admin, f"settings {command}", channel=chat)
    assert len(posts(club, "This week", chat)) == 1


async def test_an_allowance_that_is_raised_takes_no_day_away(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=4)
    await plays(club, club.ann, [BLACKJACK] * 4)
    await club.slash(club.admin, "settings ranked", rounds_a_day=20)
    await club.jump(DAY + HOUR)
    assert "⭐ **Ann**" in await club.says(club.ann, "leaderboard", period="yesterday")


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
    await club.jump(WEEK)


@pytest.mark.parametrize("voided", ["ann", "cy"])
async def test_a_removed_champion_keeps_the_title_through_a_void_and_its_undoing(club, ann_beat_bo, voided):
    await club.slash(club.admin, "settings remove", member=club.ann)
    await club.tap(club.admin, "Undo", await void(club, member=getattr(club, voided)))
    await club.wait(1)
    (post,) = posts(club, "Week of")
    assert "**Ann** wins" in post
    assert "🥈 **Bo**" in post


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
