"""These helpers set a scene in the club below Discord, which is quicker than tapping through it."""

from dataclasses import replace
from functools import partial
from unittest.mock import patch

from bot.chat.kit import jobs, rendering
from bot.engine.table import commands as c
from bot.store.league import settings
from bot.store.location import Location
from bot.store.servers import servers
from tests.chat.club import HOUR
from tests.store.games import stand_alone
from tests.store.league.season import Season


def actor(person):
    return c.Actor(person.id, person.name, str(person.id))


async def choose(club, **changes):
    """Change the settings of the club's server."""
    await settings.change(club.db, club.guild.id, club.now, lambda old: replace(old, **changes))


async def has_played(club, person, *deals, stake=1, here=None):
    """Have someone stand on each of these deals at their own table, which is then cleared away."""
    own = (here or club.location).owned_by(person.id)
    terms = servers.settings(club.db, own.guild).terms()
    tables = club.bot.tables
    club.stack(*deals)
    with club.env._bot_scope():
        for _ in deals:
            await stand_alone(tables, actor(person), own, stake, terms)
        await tables.apply_event(own, c.Abandon())
        await tables.clear_away(own)


async def carry_out(club, *requests, here=None):
    """Carry out requests at the shared table, and then bring its message up to date."""
    here = here or club.location
    with club.env._bot_scope():
        for request in requests:
            await club.bot.tables.request(here, request)
        club.bot.requests.shared.messages.refresh(here)
    await club.env.settle()


async def wait_hours(club, hours):
    """Live through some hours with every table's timer, but with the quarter-hourly jobs run only every four hours."""
    with patch.object(jobs, "QUARTER_HOUR", 4 * HOUR):
        await club.wait(hours * HOUR)


async def skip(club, seconds):
    """Move the calendar on, and have the league tended once. Unlike `club.jump`, this rings no timer."""
    club._pass(seconds)
    await club.tend()


async def plays_at(club, location, person, rounds):
    """Stand on each of these deals at the table in a location."""
    season = Season(club.db, club.path, club.stack, location, club.now)
    await season.play(c.Actor(person.id, person.name), rounds)


async def plays_in(club, channel, person, rounds):
    """Stand on each of these deals at the shared table of one of the club's channels."""
    await plays_at(club, Location(club.guild.id, channel.id), person, rounds)


def put_off_drawing(monkeypatch):
    """Have the bot send a few bytes in place of each picture. Return a map from those to a function that draws it."""
    put_off = {}

    async def stand_in(file, language):
        content = f"picture {len(put_off)}".encode()
        put_off[content] = partial(file.make, language)
        return content

    monkeypatch.setattr(rendering, "_drawn", stand_in)
    return put_off
