"""Every released format opens whole, and its tables play on. A sample is never changed or made again."""

import json
import math
import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.engine.table.state import Stage
from bot.league.calendar import Calendar, Span
from bot.sessions.advisor import Advisor
from bot.sessions.cups.cups import Cups
from bot.sessions.practice import Practice
from bot.store import audit
from bot.store.cups import backers
from bot.store.cups import titles as cup_titles
from bot.store.db import files, migrating
from bot.store.db.database import Database
from bot.store.league import boards, daily_posts, periods, sharpest, titles
from bot.store.league import closing as closing_periods
from bot.store.league.boards import Board
from bot.store.people import exclusions, nights, preferences, tips
from bot.store.rounds import records
from bot.store.servers import departures, direct_messages, servers
from tests.samples.make import (
    CUPS,
    DIRECT_MESSAGE,
    FRIENDS,
    GROUP,
    GUILD,
    OWN,
    PREFERRED,
    PUPIL,
    START,
    TABLES,
    WEEK,
    play_until,
)
from tests.store.games import tables_on


@pytest.fixture(autouse=True)
def upgraded_at(monkeypatch):
    def set_to(now):
        monkeypatch.setattr(migrating, "time", SimpleNamespace(time=lambda: now, monotonic=time.monotonic))

    set_to(START + 2 * WEEK)
    return set_to


def upgraded(sample, folder):
    path = shutil.copyfile(Path(__file__).with_name(sample), folder / "holecard.db")
    files.prepare(path)
    return path


@pytest.mark.parametrize("sample", sorted(Path(__file__).parent.glob("format-*.db")), ids=lambda path: path.stem)
async def test_a_released_database_opens_and_plays_on(sample, tmp_path):
    path = upgraded(sample.name, tmp_path)
    db = await Database.open(path)
    try:
        ((stored,),) = await db.read("SELECT count(*) FROM rounds")
        tables = tables_on(db, lambda: START + 2 * WEEK)
        saved = await tables.load()
        assert all(tables.registry.view(place).asked for place in saved)
        shared = [place for place in saved if place.guild == GUILD and not place.owner]
        assert {place.channel: tables.registry.view(place).terms for place in shared} == TABLES
        for place in saved:
            await play_until(tables, place, random.Random(1), lambda view: view.stage is Stage.BETWEEN)
        await tables.stop()
        await Advisor(db, tables).grade_waiting()
        assert await titles.won(db, GUILD, Span.WEEK)
        assert servers.settings(db, GUILD).calendar == Calendar("Europe/London", 4, 18)
    finally:
        await db.close()
    with files.reading(path) as connection:
        assert list(audit.faults(connection)) == []
        rounds = [record.exported() for record in records.every_round(connection)]
    assert len(rounds) == stored + len(saved)
    for now, line in zip(rounds[:stored:10], sample.with_suffix(".jsonl").read_text().splitlines(), strict=True):
        assert json.loads(line).items() <= now.items()


async def test_a_migration_keeps_every_total_title_and_message_and_breaks_no_reference(tmp_path):
    def contents(path):
        kept = (
            "SELECT * FROM standings",
            "SELECT * FROM champions",
            "SELECT * FROM ledger",
            "SELECT guild, channel, message, nudge, snapshot FROM tables",
        )
        with closing(sqlite3.connect(path)) as connection:
            return [sorted(connection.execute(sql), key=str) for sql in (*kept, "PRAGMA foreign_key_check")]

    path = shutil.copyfile(Path(__file__).with_name("format-1.db"), tmp_path / "holecard.db")
    before = contents(path)
    files.prepare(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM standings WHERE period IN (SELECT id FROM periods WHERE span != 'week')")
    assert contents(path) == before
    standings, champions, ledger, tables, broken_references = before
    assert standings
    assert champions
    assert ledger
    assert tables
    assert broken_references == []


async def test_format_2_keeps_own_tables_preferences_drills_and_bars(tmp_path):
    db = await Database.open(upgraded("format-2.db", tmp_path))
    try:
        tables = tables_on(db, lambda: START + 2 * WEEK)
        assert OWN in await tables.load()
        await tables.stop()
        assert preferences.of(db, GUILD, 101) == PREFERRED
        assert (await Practice(db, lambda: START).begin(PUPIL, TABLES[1].rules)).answers == ("stand",)
        assert [exclusions.until(db, GUILD, user) for user in (105, 106)] == [START + 3 * WEEK, math.inf]
    finally:
        await db.close()


async def test_format_3_keeps_cups_and_conversations(tmp_path):
    db = await Database.open(upgraded("format-3.db", tmp_path))
    try:
        tables = tables_on(db, lambda: START + 2 * WEEK)
        assert GROUP in await tables.load()
        cups = Cups(db, tables, lambda: START + 2 * WEEK)
        await cups.load()
        await cups.stop()
        await tables.stop()
        running = tables.registry.cups[CUPS]
        assert running.heat == 1
        assert len(running.still_in) == 8
        assert [cup.entrants for cup in await cup_titles.won(db, GUILD)] == [2]
    finally:
        await db.close()


async def test_format_4_keeps_game_nights_backers_reminders_tips_and_held_weeks(tmp_path):
    db = await Database.open(upgraded("format-4.db", tmp_path))
    guild = FRIENDS.guild
    try:
        tables = tables_on(db, lambda: START + 2 * WEEK)
        await tables.load()
        cups = Cups(db, tables, lambda: START + 2 * WEEK)
        await cups.load()
        await cups.stop()
        await tables.stop()
        assert backers.choice_of(db, tables.registry.cups[FRIENDS].id, 103) == 1
        assert [cup.entrants for cup in await cup_titles.won(db, guild)] == [4]
        assert [night.people for night in await nights.latest(db, guild, 10)] == [3]
        assert await db.read("SELECT guild, user FROM reminders") == [(guild, 101)]
        assert tips.times_given(db, guild, 101, tips.Tip.COACH) == 1
        assert await sharpest.count(db, guild, 101) == 1
        assert daily_posts.last(db, guild).message == 3
        assert direct_messages.person_in(db, DIRECT_MESSAGE) == 101
        assert servers.settings(db, GROUP.guild).ranking.rounds_a_day == 20
        assert servers.settings(db, GROUP.guild).rounds_a_day == 5
    finally:
        await db.close()


def test_the_present_format_has_a_sample():
    assert Path(__file__).with_name(f"format-{len(migrating.migrations())}.db").exists()


@pytest.mark.parametrize("sample", ["format-1.db", "format-2.db"])
async def test_old_rounds_are_on_their_days_and_months_boards_and_nothing_past_is_crowned(
    sample, tmp_path, upgraded_at
):
    upgraded_at(START + 100 * WEEK)
    db = await Database.open(upgraded(sample, tmp_path))
    try:
        await closing_periods.close_due(db, START + 100 * WEEK)
        day, week = (periods.around(db, GUILD, span, START) for span in (Span.DAY, Span.WEEK))
        assert await boards.every_board(db, day) == await boards.every_board(db, week)
        assert await boards.rows(db, Board(periods.around(db, GUILD, Span.MONTH, START)))
        weekdays = [period.first_day.weekday() for period in await periods.played(db, GUILD, Span.WEEK)]
        assert weekdays == [4, 4, 0]  # The first began before the server chose Fridays.
        assert await db.read("SELECT DISTINCT state, least_rounds FROM periods WHERE span != 'week'") == [
            ("done", None)
        ]
        assert [await titles.won(db, GUILD, span) for span in (Span.DAY, Span.MONTH)] == [[], []]
    finally:
        await db.close()


@pytest.mark.parametrize(("played_since", "due"), [(True, []), (False, [GUILD])])
async def test_a_server_that_format_3_had_found_gone_is_kept_if_a_round_started_the_count(tmp_path, played_since, due):
    path = shutil.copyfile(Path(__file__).with_name("format-3.db"), tmp_path / "holecard.db")
    count_began = START + 2 * WEEK + (600 if played_since else 30 * 86_400)
    with closing(sqlite3.connect(path)) as connection, connection:
        sql = "UPDATE servers SET member_as = 1, days_gone = 29, removed_at = ? WHERE guild = ?"
        connection.execute(sql, (count_began + 29 * 86_400, GUILD))
    files.prepare(path)
    db = await Database.open(path)
    try:
        await departures.note_absences(db, 1, [], count_began, count_began + 30 * 86_400)
        assert await departures.due(db) == due
    finally:
        await db.close()


@pytest.mark.parametrize(("people", "whose"), [((101, 102), None), ((101,), 101)])
def test_a_conversation_of_format_3_that_stored_one_person_is_taken_for_their_direct_message(tmp_path, people, whose):
    path = shutil.copyfile(Path(__file__).with_name("format-3.db"), tmp_path / "holecard.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO servers (guild) VALUES (-9)")
        connection.executemany("INSERT INTO players (guild, user, name) VALUES (-9, ?, 'Someone')", zip(people))
    files.prepare(path)
    with files.reading(path) as connection:
        assert connection.execute("SELECT direct_with FROM servers WHERE guild = -9").fetchone() == (whose,)
