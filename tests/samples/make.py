"""Make the sample database of the current format, once, when that format is new: `python -m tests.samples.make`.

It has two finished weeks, a table of each game open in mid-round, and a row of each other kind.
All its shuffles are real.
"""

import asyncio
import json
import random
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from bot.engine.round.state import Move, Phase
from bot.engine.table import commands as c
from bot.engine.table.state import Stage
from bot.engine.table.terms import Terms
from bot.league.calendar import Calendar, Span
from bot.league.settings import WeeklyCup
from bot.preferences import Look, Preferences
from bot.presets import preset
from bot.sessions.advisor import Advisor
from bot.sessions.cups.cups import Cups
from bot.sessions.practice import Practice, Pupil
from bot.sessions.safekeeping import Safekeeping
from bot.sessions.tables.allowances import Allowances
from bot.store.cups import reminders
from bot.store.db import files
from bot.store.db.database import Database
from bot.store.db.migrating import migrations
from bot.store.league import closing, daily_posts, day_cards, periods, settings, sharpest, standing_boards, titles
from bot.store.location import Location
from bot.store.people import exclusions, players, preferences, tips
from bot.store.rounds import records, voids
from bot.store.servers import direct_messages
from tests.store.games import tables_on

GUILD = 1 << 40
START = 1_765_000_000.0
WEEK = 604_800
PEOPLE = [c.Actor(101 + number, name, str(number)) for number, name in enumerate(("Ann", "Bo", "Cy", "Zoë"))]
OWN = Location(GUILD, 1, 101)
PUPIL = Pupil(GUILD, 101, 739_600)
PREFERRED = Preferences(Look.TEXT, True, "de")
CUPS = Location(GUILD, 7)
GROUP = Location(-8, 8)
DIRECT_MESSAGE = -9
FRIENDS = Location(GUILD + 1, 10)
TABLES = {
    1: Terms(preset("home"), ranked=True),
    2: Terms(preset("casino").with_options({"surrender": True, "insurance": True}), together=True),
    3: Terms(preset("fun21"), rotate=True, rounds=500),
    4: Terms(preset("points")),
    5: Terms(preset("pontoon")),
    6: Terms(preset("pontoon"), rotate=True),
}
TABLES = {channel: replace(terms, nudge=terms.together) for channel, terms in TABLES.items()}


async def play_until(tables, location, rng, done):
    """Have everyone who is seated play at random, until `done` is true of the table's view."""
    while not done(view := tables.registry.view(location)):
        waiting = [seat for seat in view.seated if seat.next_stake is None and seat.id != view.next_dealer]
        seat = (view.asked or waiting)[0]
        by = c.Actor(seat.id, seat.name, str(rng.getrandbits(60)))
        offers = tables.registry.view(location, seat.id).seat(seat.id).offers
        await tables.request(location, c.Play(by, rng.choice(list(offers))) if offers else c.Stake(by))


async def add_one_of_each(db, tables, rng, now):
    await tables.gather(OWN, replace(TABLES[1], solo=True), PEOPLE[:1])
    await play_until(tables, OWN, rng, lambda view: view.rounds > 2 and view.phase is Phase.PLAY)
    await preferences.change(db, GUILD, 101, lambda _: PREFERRED)
    drill = await (practice := Practice(db, lambda: now, rng)).begin(PUPIL, preset("home"))
    await practice.answer(PUPIL, drill.id, 0, Move.STAND)
    await exclusions.begin_break(db, GUILD, 105, now + WEEK)
    await players.remove(db, GUILD, c.Actor(106, "Eli"), now, barred=True)
    await voids.set_void(db, periods.current(db, GUILD, Span.WEEK, now), 103, lambda: now, void=True)
    await day_cards.note_shared(db, periods.current(db, GUILD, Span.DAY, now), 101, shared=True)
    await standing_boards.save(db, GUILD, standing_boards.Posting(1, 2, "", now))


async def add_cups_and_a_conversation(db, tables, rng, now):
    """Add a cup that was won, a cup in its first heat, and a group's table."""
    cups = Cups(db, tables, lambda: now)
    field = [c.Actor(200 + number, f"P{number}") for number in range(8)]
    for people in (field[:2], field):
        cup, _ = await cups.call(CUPS, Terms(preset("home")), people[0], now + 180)
        for person in people:
            await cups.join(CUPS, cup.id, person)
        cup = await cups.start(CUPS, cup.id, people[0])
        for person in people if cup.heat else ():
            await play_until(tables, CUPS.heat(cup.id, person.id), rng, lambda view: view.asked)
        if not cup.heat:
            await play_until(tables, CUPS.final(cup.id), rng, lambda view: view.stage is Stage.OVER)
            await cups.start(CUPS, cup.id, people[0])  # This only moves the cup on, now that its final is over.
            await tables.clear_away(CUPS.final(cup.id))
    await cups.stop()
    await settings.change(db, GUILD, now, lambda old: replace(old, weekly_cup=WeeklyCup(CUPS.channel, role=9)))
    await tables.gather(GROUP, TABLES[1], PEOPLE[:2])
    await play_until(tables, GROUP, rng, lambda view: view.rounds > 2 and view.phase is Phase.PLAY)


async def add_a_server_of_friends(db, tables, rng, now):
    """Add a game night, a cup that gave a title, a final that someone backs, and the small records around them."""
    friends = PEOPLE[:3]
    await tables.gather(FRIENDS, Terms(preset("home"), rotate=True, rounds=6), friends)
    await play_until(tables, FRIENDS, rng, lambda view: view.stage is Stage.OVER)
    await tables.clear_away(FRIENDS)
    cups = Cups(db, tables, lambda: now)
    won = await start_a_cup(cups, [*friends, c.Actor(107, "Fay")], now)
    await play_until(tables, FRIENDS.final(won.id), rng, lambda view: view.stage is Stage.OVER)
    await cups.start(FRIENDS, won.id, friends[0])  # This only moves the cup on, now that its final is over.
    await tables.clear_away(FRIENDS.final(won.id))
    running = await start_a_cup(cups, friends[:2], now)
    await cups.back(FRIENDS, running.id, friends[2], 1)
    await play_until(tables, FRIENDS.final(running.id), rng, lambda view: view.asked)
    await cups.stop()
    await settings.change(db, FRIENDS.guild, now, lambda old: replace(old, daily_post=True))
    await daily_posts.note_posted(db, FRIENDS.guild, daily_posts.Posted(int(START), FRIENDS.channel, 3))
    await reminders.ask(db, FRIENDS.guild, 101)
    await tips.count_if_allowed(db, FRIENDS.guild, 101, tips.Tip.COACH, 3)
    await direct_messages.enrol(db, DIRECT_MESSAGE, 101)


async def add_a_sharp_player(db, tables, rng, now):
    """Have one person play enough ranked rounds to be the week's sharpest."""
    await settings.change(db, FRIENDS.guild, now, lambda old: replace(old, rounds_a_day=0))
    await tables.gather(FRIENDS, TABLES[1], PEOPLE[:1])
    await play_until(tables, FRIENDS, rng, lambda view: view.rounds > 70)
    await tables.apply_event(FRIENDS, c.Abandon())
    await tables.clear_away(FRIENDS)


async def forget_someone(db, tables, now):
    cups = Cups(db, tables, lambda: now)
    await Safekeeping(db, tables, cups, Allowances(db), None, lambda: now).forget(GUILD, 104, now)
    await cups.stop()


async def start_a_cup(cups, people, now):
    cup, _ = await cups.call(FRIENDS, Terms(preset("home")), people[0], now + 180)
    for person in people:
        await cups.join(FRIENDS, cup.id, person)
    return await cups.start(FRIENDS, cup.id, people[0])


async def fill(db):
    now = [START]
    rng = random.Random(1)
    tables = tables_on(db, lambda: now[0])
    await settings.change(db, GUILD, START, lambda old: replace(old, calendar=Calendar("Europe/London", 4, 18)))
    await add_a_sharp_player(db, tables, rng, START)
    for channel, terms in TABLES.items():
        await tables.gather(Location(GUILD, channel), terms, PEOPLE)
    for week in (1, 2, 3):
        for channel in TABLES:
            await play_until(
                tables,
                Location(GUILD, channel),
                rng,
                lambda view, week=week: view.rounds > 10 * week and view.phase is Phase.PLAY,
            )
        if week == 2:
            await forget_someone(db, tables, now[0])
        if week < 3:
            await Advisor(db, tables).grade_waiting()
            now[0] += WEEK
            await closing.close_due(db, now[0])
            for period in await closing.unannounced(db, GUILD):
                await closing.note_announcement(db, period, await closing.announcement(db, period), done=True)
    await add_one_of_each(db, tables, rng, now[0])
    await add_cups_and_a_conversation(db, tables, rng, now[0])
    await add_a_server_of_friends(db, tables, rng, now[0])
    await settings.change(db, GROUP.guild, now[0], lambda old: replace(old, rounds_a_day=5), among_friends=True)
    await Advisor(db, tables).grade_waiting()
    await sharpest.name_due(db)
    await tables.stop()
    return bool(await titles.won(db, GUILD, Span.WEEK))


async def main(target):
    while not target.exists():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "holecard.db")
            files.prepare(path)
            db = await Database.open(path)
            if await fill(db):  # It is made again until the cards give it a champion.
                await db.checkpoint()
                shutil.copyfile(path, target)  # A backup's rounds in play would be called off.
            await db.close()
    with files.reading(target) as connection:
        lines = [json.dumps(record.exported()) for record in records.every_round(connection)]
    target.with_suffix(".jsonl").write_text("\n".join(lines[::10]) + "\n")


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).with_name(f"format-{len(migrations())}.db")))
