"""These helpers set a league's scene in the club without going through Discord, which is quicker."""

from bot.engine.table.commands import Actor
from bot.store.location import Location
from tests.store.league.season import Season


async def skip(club, seconds):
    """Move the calendar on, and have the league tended once. Unlike `club.jump`, this rings no timer."""
    club._pass(seconds)
    await club.tend()


async def plays_at(club, location, person, rounds):
    """Stand on each of these deals at the table in a location."""
    season = Season(club.db, club.path, club.stack, location, club.now)
    await season.play(Actor(person.id, person.name), rounds)


async def plays_in(club, channel, person, rounds):
    """Stand on each of these deals at the shared table of one of the club's channels."""
    await plays_at(club, Location(club.guild.id, channel.id), person, rounds)
