"""This test holds the code to docs/privacy.md.

Someone uses everything and is forgotten, and then only what the page says may be left.
"""

import asyncio
import logging
from pathlib import Path

import pytest

from bot.cli.main import main
from bot.league.champion import SHARPEST_DECISIONS
from bot.store.db.hashes import DIRECT_MESSAGE, EVERY_SERVER, id_hash
from tests.chat.club import DAY, HOUR, SIXTEEN, WEEK, WIN, answer, buttons
from tests.chat.conversations import elsewhere
from tests.chat.cup.evening import REST, all_beat_the_dealer
from tests.chat.cup.shortcuts import StagedCup, in_the_first_heat, inside_the_bot, play_rounds
from tests.chat.play.test_nights import FIRST_WINS
from tests.rig.venues import AMONG_PEOPLE, IN_A_SERVER, WITH_THE_BOT

POLICY = " ".join((Path(__file__).parents[3] / "docs/privacy.md").read_text("utf-8").split())
NAME = "Zedekiah"
ZONE = "Asia/Kathmandu"

STAYS_WITH_NO_NAME = {
    "seats": "Your rounds",
    "rounds": "Your rounds",
    "entrants": "cups",
    "cups": "cups",
    "night_players": "game nights",
    "standings": "totals",
    "champions": "titles",
    "past_champions": "titles",
    "sharpest": "titles",
}
"""These tables may still refer to a forgotten person's blank row. Each has the policy's word for it."""
STAYS_UNDER_A_HASH = {"lasting": "A hash of your id", "sitting_out": "until the week ends", "removals": "removal"}
NOT_IN_THE_STORY = {"unreadable_tables", "past_champions", "start_calls"}
"""Any other table must get a row in the story, so that a new one cannot go unexamined."""


async def use_everything(club, zed):
    """Play in every kind of place, and do all that stores something. Return the direct message."""
    club.role_ids(zed).append(club.guild.roles["Admin"].id)
    await club.slash(club.admin, "settings champion", role=club.guild.create_role("Champion"))
    await club.slash(club.admin, "settings board", channel=club.channel)
    await club.slash(club.admin, "settings ranked", rounds_a_day=SHARPEST_DECISIONS)
    await become_the_sharpest(club, zed)
    await club.slash(club.admin, "settings announce", daily=True)
    for friend in (club.ann, club.bo):
        await club.play_alone(friend, WIN)
    await club.jump(DAY + 10 * HOUR)
    await club.jump(WEEK)
    await win_a_night(club, zed)
    await club.slash(club.admin, "settings cup", day="Wednesday")
    await win_a_cup(club, zed)
    await club.slash(zed, "preferences", coach=True)
    question = answer(await club.slash(zed, "practice"))
    await club.tap(zed, buttons(question)[0], question)
    direct = elsewhere(club, WITH_THE_BOT)
    await club.slash(zed, "settings week", direct, timezone=ZONE)
    for place in (direct, elsewhere(club, AMONG_PEOPLE), elsewhere(club, IN_A_SERVER)):
        await club.play_alone(zed, WIN, where=place)
        club.stack(SIXTEEN)
        await club.slash(zed, "deal", place, alone=True)
    await back_a_finalist(club, zed)
    await club.gather(club.bo, zed, cards="Ts Th 9c Ks 6h 8c")
    await club.tap(zed, "Everywhere", answer(await club.slash(zed, "break", days=365)))
    other = club.env.create_guild("Other")
    admin = club.member("Other admin", other, manage_guild=True)
    await club.slash(admin, "settings remove", other.create_text_channel("cards"), member=other.add_member(zed.user))
    return direct


async def become_the_sharpest(club, zed):
    club.stack("As 9h 6d 8c")
    await club.tap(zed, "Stand", answer(await club.slash(zed, "deal", stake=1, alone=True)))
    await play_rounds(club, club.location.owned_by(zed.id), {zed: 1}, *[WIN] * (SHARPEST_DECISIONS - 2))
    await club.play_alone(zed, WIN, alone=True)


async def win_a_night(club, zed):
    await club.gather(zed, club.bo, cards=FIRST_WINS, rounds=5)
    for person in (zed, club.bo):
        await club.tap(person, "Stand")
    await play_rounds(club, club.location, {zed: 1, club.bo: 1}, *[FIRST_WINS] * 4)


async def win_a_cup(club, zed):
    cup = StagedCup(club)
    controls = answer(await club.slash(zed, "cup"))
    stakes = {zed: 3, club.ann: 1, club.bo: 1, club.cy: 1}
    await cup.join(zed)
    await cup.stage_entries([club.ann, club.bo, club.cy])
    await club.tap(zed, "Start now", controls)
    await club.wait(REST)
    await club.tap(zed, "Stake 3")
    await cup.stage_final_hands(stakes, *[all_beat_the_dealer(4)] * 5)
    async with inside_the_bot(club) as bot:
        for rival in (club.ann, club.bo, club.cy):
            await bot.cups.leave(club.location, cup.id, rival.id)
    await club.wait(REST)
    assert query(club, "SELECT 1 FROM entrants WHERE titled")
    await club.tap(zed, "Remind me", cup.podium)


async def back_a_finalist(club, zed):
    home = club.channel
    club.channel = club.guild.create_text_channel("another cup")
    cup = await in_the_first_heat(club, 2)
    await club.tap(zed, "Ann", cup.finalists_call)
    club.channel = home


async def call_off_the_cups(club):
    async with inside_the_bot(club) as bot:
        for channel in bot.cups.in_server(club.guild.id):
            await bot.cups.interrupt(channel)


async def next_day(club):
    """Move the calendar on by a day, and have the bot do all its quarter-hourly jobs, as it does on waking."""
    club._pass(DAY)
    async with inside_the_bot(club) as bot:
        bot._run_quarter_hourly_jobs()


async def by_forgetme(club, zed):
    await club.tap(zed, "Everywhere", answer(await club.slash(zed, "forgetme")))


async def by_the_host(club, zed):
    await club.wind_down()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(club.path.parent)
        patch.setenv("HOLECARD_DATABASE", str(club.path))
        assert await asyncio.to_thread(main, ["forget", str(zed.id)]) == 0
    await club.restart()


def query(club, sql, *parameters):
    return club.db.read_by_key(sql, parameters)


def tables(club):
    return {name for (name,) in query(club, "SELECT name FROM sqlite_schema WHERE type = 'table'")}


def filled_tables(club):
    return {table for table in tables(club) if query(club, f"SELECT 1 FROM {table}")}


def tables_that_refer_to(club, players):
    """Name the tables that refer to any of these players, each of whom is given as a row that holds just an id."""
    sql = """SELECT "from" FROM pragma_foreign_key_list(?) WHERE "table" = 'players'"""
    found = set()
    for table in tables(club):
        for (column,) in query(club, sql, table):
            if players.intersection(query(club, f"SELECT {column} FROM {table}")):
                found.add(table)
    return found


def files_holding(club, *traces):
    """Name the bot's files that hold any of these traces, as text or as SQLite stores a number."""
    spellings = [str(trace).encode() for trace in traces]
    spellings += [trace.to_bytes(8, signed=True) for trace in traces if isinstance(trace, int)]
    written = {path: path.read_bytes() for path in club.path.parent.rglob("*") if path.is_file()}
    return sorted(path.name for path, content in written.items() if any(spelling in content for spelling in spellings))


@pytest.mark.parametrize("forget", [by_forgetme, by_the_host])
async def test_eight_days_after_someone_is_forgotten_only_what_the_policy_says_is_left(club, caplog, forget):
    caplog.set_level(logging.INFO, "bot")
    zed = club.member(NAME)
    direct = await use_everything(club, zed)
    filled = filled_tables(club)
    await call_off_the_cups(club)
    await club.jump(DAY)
    await club.restore(club.back_up())
    (club.path.parent / "copy-0.db").unlink()  # A copy that the host made is the host's to delete.
    traces = NAME, zed.id, direct.id, -direct.id, ZONE
    for trace in traces:
        assert files_holding(club, trace), trace
    players = {*query(club, "SELECT id FROM players WHERE user = ?", zed.id)}

    await forget(club, zed)
    assert tables(club) - filled - filled_tables(club) <= NOT_IN_THE_STORY
    await club.jump(DAY)
    for _ in range(7):
        await next_day(club)
    await club.db.checkpoint()

    assert files_holding(club, *traces) == []
    assert NAME not in caplog.text
    assert str(zed.id) not in caplog.text
    what_stays = POLICY.partition("These stay")[2]
    for table in tables_that_refer_to(club, players):
        assert STAYS_WITH_NO_NAME[table] in what_stays
    scopes = [EVERY_SERVER, DIRECT_MESSAGE, *(guild for (guild,) in query(club, "SELECT guild FROM servers"))]
    hashes = [id_hash(scope, zed.id) for scope in scopes]
    for table in tables(club):
        rows = str(query(club, f"SELECT * FROM {table}"))
        if any(hashed in rows for hashed in hashes):
            assert STAYS_UNDER_A_HASH[table] in what_stays
    for row in await club.db.read("SELECT * FROM players WHERE user < 0"):
        assert {column for column, value in row._asdict().items() if value} == {"id", "guild", "user", "hidden"}
