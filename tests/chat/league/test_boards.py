import csv
import io
import re
from dataclasses import replace

import openpyxl
import pytest

from bot.engine.table.commands import Actor
from bot.engine.table.terms import Limits
from bot.store.location import Location
from tests.chat.club import BLACKJACK, DAY, HOUR, LOSE, PUSH, WEEK, WIN, answer, buttons, text
from tests.store.games import HOME, stand_alone, tables_on

TABS = ["Today", "Week", "Month", "All time"]
AWKWARD_NAMES = [
    "**b**_i_ ~~s~~ ||x|| `c` ```",
    "@everyone <@1> <t:1:R> :smile:",
    "\u202eשלם 12",
    "=1+1;=2",
    "# [a](http://b)",
]


async def crowd(club, size):
    """Add so many players, who have each won one round, with ever smaller stakes."""
    tables = tables_on(club.db, lambda: club.now)
    terms = replace(HOME, limits=Limits(1000, 1, 1000))
    for number in range(size):
        club.stack(BLACKJACK)
        player = Actor(1000 + number, f"{number:03}".ljust(32, "_"))
        await stand_alone(tables, player, Location(club.guild.id, 1 + number), 1000 - number, terms)
    await tables.stop()


async def sheet(club, **options):
    """Export the leaderboards, and return the rows of the CSV file."""
    attachment, _ = answer(await club.slash(club.admin, "settings export", **options)).attachments
    content = club.download(attachment)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


async def test_tied_scores_share_a_rank(club):
    for person, stakes in ((club.ann, (3, 2)), (club.bo, (2, 3)), (club.cy, (3,))):
        for stake in stakes:
            await club.play_alone(person, WIN, stake=stake)
    board = await club.says(club.cy, "leaderboard")
    assert board.splitlines()[2:] == [
        "🥇 **Ann** +5 · 2 rounds (8 to go)",
        "🥇 **Bo** +5 · 2 rounds (8 to go)",
        "🥉 **Cy** +3 · 1 round (9 to go) 👈",
        "-# A champion needs 10 ranked rounds and a net gain.",
    ]
    assert "ends <t:1767571200:R>" in board
    assert "+3 · rank 3 · 1 round" in await club.says(club.cy, "balance")


async def test_a_board_of_200_misses_nobody_shows_your_row_and_outlives_a_restart(club):
    await crowd(club, 199)
    await club.play_alone(club.ann, LOSE)
    await club.slash(club.ann, "leaderboard")
    await club.db.write("DELETE FROM tables")
    await club.restart()
    ranks = []
    while True:
        page = club.public()[-1]
        assert "`200` **Ann** −1 · 1 round (9 to go) 👈" in text(page)
        ranks += re.findall(r"\*\*(\d{3})", text(page))
        if "Next" not in buttons(page):
            break
        await club.tap(club.ann, "Next", page)
    assert ranks == [f"{number:03}" for number in range(199)]


async def test_a_tie_across_two_pages_keeps_its_rank(club):
    for person in [*club.people, *map(club.member, "WXYZ")]:
        await club.play_alone(person, PUSH)
    page = answer(await club.slash(club.ann, "leaderboard"))
    await club.tap(club.ann, "Next", page)
    assert text(page).count("` 1`") == 3


async def test_each_period_has_its_own_board(club):
    for stake in (1, 2, 3):
        await club.play_alone(club.ann, WIN, stake=stake)
        await club.jump(WEEK if stake < 3 else DAY)
    for period, net in (
        ("this week", 3),
        (" Last  WEEK", 2),
        ("2025-12-29", 1),
        ("Week of 2026-01-04", 1),
        ("all time", 6),
    ):
        assert f"**Ann** +{net} " in await club.says(club.ann, "leaderboard", period=period)
    (choice,) = await club.ann.autocomplete(club.channel, "leaderboard", "period", "12-29")
    assert "Week of 29 Dec 2025" in await club.says(club.ann, "leaderboard", period=choice["value"])
    assert "Nobody is on this leaderboard" in await club.says(club.ann, "leaderboard", period="2020-01-01")


@pytest.mark.parametrize("period", ["soon", "2027-01-01", "0001-01-01", "@" + "9" * 90, "01/02/2026", "`**x**`"])
async def test_a_bad_period_is_refused_with_the_choices(club, period):
    assert "or a past date such as 2026-01-01" in await club.refusal(club.slash(club.ann, "leaderboard", period=period))


async def test_unranked_play_has_its_own_board_and_the_main_one_points_to_it(club):
    await club.play_alone(club.ann, WIN, rules="fun21")
    main = answer(await club.slash(club.ann, "leaderboard"))
    assert "Ann" not in text(main)
    assert buttons(main) == ["Play", "Fun 21", *TABS]
    await club.tap(club.ann, "Fun 21", main)
    assert "**Ann** +1" in text(main)


async def test_a_name_is_text_everywhere_and_pings_nobody(club):
    people = [club.member(name) for name in AWKWARD_NAMES]
    await club.gather(*people, cards="As Ah Ad Ac As 9c Ks Kh Kd Kc Ks 8c")
    for shown in (club.text, await club.says(club.ann, "leaderboard"), await club.says(club.ann, "table standings")):
        assert r"**\*\*b\*\*\_i\_ \~\~s\~\~ \|\|x\|\| \`c\` \`\`\`**" in shown
        assert "**@\u200beveryone \\<@\u200b1\\> \\<t\\:1\\:R\\> \\:smile\\:**" in shown
        assert "**\u2068שלם 12\u2069**" in shown
        assert "**\\# \\[a\\](http\\:\u200b//b)**" in shown
    for message in club.public():
        assert message.mentions == []
        assert not message.mention_everyone
    names = [row[2] for row in await sheet(club) if row[0] == "main"]
    assert names == [AWKWARD_NAMES[0], f"'{AWKWARD_NAMES[1]}", "שלם 12", "'=1+1;'=2", AWKWARD_NAMES[4]]


async def test_an_export_opens_in_a_spreadsheet(club):
    zoe = club.member('Zoë, "Z"')
    await club.play_alone(zoe, BLACKJACK)
    await club.play_alone(club.bo, LOSE, rules="casino")
    assert await sheet(club, period="all time") == [
        ["board", "rank", "name", "net", "rounds", "user"],
        ["main", "1", 'Zoë, "Z"', "1.5", "1", f"<@{zoe.id}>"],
        ["home", "1", 'Zoë, "Z"', "1.5", "1", f"<@{zoe.id}>"],
        ["casino", "1", "Bo", "-1", "1", f"<@{club.bo.id}>"],
    ]


async def test_stats_show_a_record_with_a_chart(club):
    assert "no record yet" in await club.refusal(club.slash(club.ann, "stats"))
    await club.play_alone(club.ann, WIN, BLACKJACK, LOSE, PUSH, stake=2)
    stats = answer(await club.slash(club.bo, "stats", member=club.ann))
    for words in ("## Ann", "**+3** in 4 rounds", "2 won · 1 lost · 1 even", "1 blackjack · best round +3"):
        assert words in text(stats)
    assert club.download(stats.attachments[0])[1:4] == b"PNG"


async def test_history_shows_recent_rounds_card_by_card(club):
    await club.play_alone(club.ann, LOSE, *[WIN] * 4, stake=2)
    history = answer(await club.slash(club.ann, "history"))
    assert text(history).count("`10♠` `K♦` · 20 beats 17") == 4
    await club.tap(club.ann, "Older", history)
    assert "**−2** · Home rules · stake 2\n`K♥` `Q♣` · Dealer: 20\n`10♠` `7♦` · 17 loses to 20" in text(history)
    assert buttons(history) == ["Newer"]
    assert "none here yet" in await club.says(club.bo, "history")


async def test_no_server_sees_anothers_data(club):
    await club.play_alone(club.ann, *[WIN] * 10)
    await club.jump(WEEK)
    other = club.env.create_guild("Other")
    channel = other.create_text_channel("cards")
    ann = other.add_member(club.ann.user)
    for command, words in (
        ("champions", "No week has had"),
        ("history", "none here yet"),
        ("stats", "no record yet"),
        ("balance", "No ranked rounds yet"),
    ):
        assert words in await club.says(ann, command, where=channel)
    for period in ("last week", "all time"):
        assert "Nobody" in await club.says(ann, "leaderboard", where=channel, period=period)
    assert len(await ann.autocomplete(channel, "leaderboard", "period", "")) == 7


async def test_after_a_change_of_ranked_rules_the_pointers_follow_what_was_counted(club):
    await club.play_alone(club.ann, WIN)
    await club.play_alone(club.bo, WIN, stake=2, rules="casino")
    await club.slash(club.admin, "settings table", rules="casino")
    assert buttons(answer(await club.slash(club.bo, "leaderboard"))) == ["Casino", *TABS]
    assert "Casino: +2" in await club.whole_balance(club.bo)
    assert "Home rules" not in await club.whole_balance(club.ann)


async def test_only_the_running_weeks_main_board_says_what_a_champion_needs(club):
    await club.play_alone(club.ann, WIN)
    assert "needs 10 ranked rounds" in await club.says(club.ann, "leaderboard")
    assert "needs 10 ranked rounds" not in await club.says(club.ann, "leaderboard", period="all time")


async def test_a_period_is_understood_as_people_type_it(club):
    await club.play_alone(club.ann, WIN)
    await club.jump(4 * DAY + HOUR)
    for period in ("Week of 29 Dec 2025", "2026-1-1", "2026 01 01", " January 2 ", "30/12/2025", "LastWeek"):
        board = await club.says(club.ann, "leaderboard", period=period)
        assert "Week of 29 Dec 2025" in board, period
        assert "**Ann** +1" in board, period
    assert "All time" in await club.says(club.ann, "leaderboard", period="alltime")
    assert "is not a period" in await club.says(club.ann, "leaderboard", period="03/04/2025")


async def test_the_workbook_has_numbers_as_numbers_and_names_as_text(club):
    names = ("007", "=1+1", "{=1}", "http://b")
    people = list(map(club.member, names))
    for person in people:
        await club.play_alone(person, BLACKJACK)
    table, workbook = answer(await club.slash(club.admin, "settings export", period="this month")).attachments
    assert table.filename == "holecard-2026-01.csv"
    assert workbook.filename == "holecard-2026-01.xlsx"
    _, *rows = openpyxl.load_workbook(io.BytesIO(club.download(workbook))).active
    assert [[cell.value for cell in row] for row in rows[:4]] == [
        ["main", 1, name, 1.5, 1, f"<@{person.id}>"] for name, person in zip(names, people, strict=True)
    ]
    assert {"".join(cell.data_type for cell in row) for row in rows} == {"snsnns"}


async def test_a_loss_gets_no_medal(club):
    await club.play_alone(club.ann, LOSE)
    assert "Week's score −1, rank 1" in club.text
    assert "` 1` **Ann** −1" in await club.says(club.ann, "leaderboard")
