"""These tests check whom a cup's call names as the last to have won."""

from functools import partial

from bot.engine.cup import flow
from bot.engine.cup.flow import Result
from bot.engine.table.commands import Actor, Moment
from bot.store.cups import cups, titles
from tests.store.games import HERE, HOME

PEOPLE = [Actor(number, f"P{number}") for number in range(1, 5)]


async def win_a_title(db, winner, now):
    """Store a cup that four people played to its end."""
    cup = flow.call(HOME, winner.id, now + 180, Moment(now, str(now)))
    await cups.add(db, HERE, cup, winner)
    results = {person.id: Result(21, 2 if person == winner else 0) for person in PEOPLE}
    steps = [
        *(partial(flow.join, who=person, at=Moment(now, person.name)) for person in PEOPLE),
        partial(flow.begin, now=now),
        partial(flow.end_final, results=results, withdrawn=()),
    ]
    for step in steps:
        await cups.change(db, HERE.guild, cup.id, now, step)


async def test_a_title_that_is_void_gives_way_to_the_one_before_until_it_is_given_back(db):
    await win_a_title(db, PEOPLE[0], now=1000)
    await win_a_title(db, PEOPLE[1], now=2000)
    latest, _ = await titles.won(db, HERE.guild)
    await titles.set_void(db, latest, void=True)
    assert titles.last_holders(db, HERE.guild) == ["P1"]
    await titles.set_void(db, latest, void=False)
    assert titles.last_holders(db, HERE.guild) == ["P2"]
