import csv
import io
import re

import openpyxl

from tests.chat.club import BLACKJACK, DAY, LOSE, PUSH, WEEK, WIN, answer, buttons, text
from tests.chat.shortcuts import skip
from tests.store.games import plays

TABS = ["Today", "Week", "Month", "All time"]
AWKWARD_NAMES = [
    "**b**_i_ ~~s~~ ||x|| `c` ```",
    "@everyone <@1> <t:1:R> :smile:",
    "\u202eשלם 12",
    "=1+1;=2",
    "# [a](http://b)",
]


async def sheet(club, **options):
    """Export the leaderboards, and return the rows of the CSV file."""
    attachment, _ = answer(await club.slash(club.admin, "settings export", **options)).attachments
    content = club.download(attachment)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


async def test_a_boards_next_page_shows_your_row_and_outlives_a_restart(club):
    for number in range(11):
        await plays(club, club.member(f"{number:03}"), [BLACKJACK])
    await plays(club, club.ann, [LOSE])
    page = answer(await club.slash(club.ann, "leaderboard"))
    assert "**010**" not in text(page)
    await club.restart()
    await club.tap(club.ann, "Next", page)
    assert re.findall(r"\*\*(\d{3})", text(page)) == ["010"]
    assert "`12` **Ann** −1 · 1 round (9 to go) 👈" in text(page)
    assert "Next" not in buttons(page)


async def test_a_past_week_is_suggested_and_leads_to_its_board(club):
    await plays(club, club.ann, [WIN])
    await skip(club, 2 * WEEK + DAY)
    (choice,) = await club.ann.autocomplete(club.channel, "leaderboard", "period", "12-29")
    assert "Week of 29 Dec 2025" in await club.says(club.ann, "leaderboard", period=choice["value"])


async def test_a_bad_period_is_refused_with_the_choices(club):
    refusal = await club.refusal(club.slash(club.ann, "leaderboard", period="`**x**`"))
    assert "or a past date such as 2026-01-01" in refusal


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


async def test_stats_show_a_record_with_a_chart(club):
    assert "no record yet" in await club.refusal(club.slash(club.ann, "stats"))
    await plays(club, club.ann, [WIN, BLACKJACK, LOSE, PUSH], stake=2)
    stats = answer(await club.slash(club.bo, "stats", member=club.ann))
    for words in ("## Ann", "**+3** in 4 rounds", "2 won · 1 lost · 1 even", "1 blackjack · best round +3"):
        assert words in text(stats)
    assert club.download(stats.attachments[0])[1:4] == b"PNG"


async def test_history_shows_recent_rounds_card_by_card(club):
    await plays(club, club.ann, [LOSE, *[WIN] * 4], stake=2)
    history = answer(await club.slash(club.ann, "history"))
    assert text(history).count("`10♠` `K♦` · 20 beats 17") == 4
    await club.tap(club.ann, "Older", history)
    assert "**−2** · Home rules · stake 2\n`K♥` `Q♣` · Dealer: 20\n`10♠` `7♦` · 17 loses to 20" in text(history)
    assert buttons(history) == ["Newer"]
    assert "none here yet" in await club.says(club.bo, "history")


async def test_no_server_sees_anothers_data(club):
    await plays(club, club.ann, [WIN] * 10)
    await skip(club, WEEK)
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


async def test_the_workbook_has_numbers_as_numbers_and_names_as_text(club):
    names = ("007", "=1+1", "{=1}", "http://b")
    people = list(map(club.member, names))
    for person in people:
        await plays(club, person, [BLACKJACK])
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
