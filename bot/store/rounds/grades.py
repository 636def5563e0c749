"""This module stores how well rounds were played. A round is first stored ungraded, so a restart loses no grade."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.engine.round.grades import Grade, Mistake, Situation
from bot.engine.round.state import Move
from bot.store.db.database import Database, Transaction, atomic
from bot.store.people.stats import MINE

_GRADE = "UPDATE seats SET decisions = :decisions, expected = :expected WHERE round = :round AND spot = :spot"
_MISTAKE = """REPLACE INTO mistakes (round, spot, move_number, kind, points, up, made, best, cost, exception)
    SELECT round, spot, :move_number, :kind, :points, :up, :made, :best, :cost, :exception FROM seats
    WHERE round = :round AND spot = :spot"""
_STEPS_OF_PROGRESS = 5
_HABITS_SHOWN = 3
_GRADED = "UPDATE rounds SET graded = 1 WHERE id = ?"
_MISTAKE_COUNT = "(SELECT count(*) FROM mistakes WHERE mistakes.round = seats.round AND mistakes.spot = seats.spot)"


class Habit(NamedTuple):
    """A habit is a mistake that someone has made this many times in one situation."""

    situation: Situation
    made: Move
    best: Move
    times: int


@dataclass(frozen=True, slots=True)
class Skill:
    decisions: int
    mistakes: int
    cost: float
    """The mistakes cost this many halves in all, on average."""
    luck: float
    """Luck is how many halves the results came to above what the play would net on average."""
    habits: list[Habit]


class Progress(NamedTuple):
    """Progress gives someone's share of best moves in each recent week of play and day of practice, oldest first."""

    weeks_of_play: list[float]
    days_of_practice: list[float]


class Sharpest(NamedTuple):
    users: tuple[int, ...]
    accuracy: float


@atomic
def save(transaction: Transaction, graded: Mapping[int, Sequence[Grade]]) -> None:
    """Store the grade of each spot in these rounds, which are keyed by id, and mark the rounds as graded."""
    seat_rows = []
    mistake_rows: list[dict[str, Any]] = []
    for round_id, grades in graded.items():
        for spot, grade in enumerate(grades):
            seat = {"round": round_id, "spot": spot}
            seat_rows.append(seat | {"decisions": grade.decisions, "expected": grade.expected})
            mistake_rows.extend(seat | _columns_of(mistake) for mistake in grade.mistakes)
    transaction.executemany(_GRADE, seat_rows)
    transaction.executemany(_MISTAKE, mistake_rows)
    transaction.executemany(_GRADED, [(round_id,) for round_id in graded])


async def skill(db: Database, guild: int, user: int) -> Skill | None:
    """Sum up someone's graded play, with their commonest mistakes. Return None if no round of theirs is graded."""
    key = {"guild": guild, "user": user}
    ((decisions, luck),) = await db.read(f"SELECT sum(decisions), sum(net - expected) FROM seats WHERE {MINE}", key)
    if luck is None:
        return None
    habits = await db.read(
        f"""SELECT count(*) AS times, sum(cost) AS cost, made, best, kind, points, up, exception
        FROM seats JOIN mistakes USING (round, spot) WHERE {MINE}
        GROUP BY kind, points, up, made, best, exception ORDER BY count(*) DESC, sum(cost) DESC""",
        key,
    )
    # An exception is a hand whose very cards call for another move than the chart's, so missing it is no habit.
    against_the_chart = [habit for habit in habits if not habit.exception]
    commonest = against_the_chart[:_HABITS_SHOWN]
    return Skill(
        decisions,
        mistakes=sum(habit.times for habit in habits),
        cost=sum(habit.cost for habit in habits),
        luck=luck,
        habits=[Habit(_situation(row), Move(row.made), Move(row.best), row.times) for row in commonest],
    )


async def progress(db: Database, guild: int, user: int) -> Progress:
    play = f"""SELECT 1 - total({_MISTAKE_COUNT}) / sum(decisions) FROM seats JOIN rounds ON id = round
        WHERE {MINE} AND decisions GROUP BY week ORDER BY max(round) DESC LIMIT :most"""
    practice = """SELECT avg(correct) FROM practice WHERE guild = :guild AND user = :user
        GROUP BY day ORDER BY max(rowid) DESC LIMIT :most"""
    key = {"guild": guild, "user": user, "most": _STEPS_OF_PROGRESS}
    weeks = [share for (share,) in await db.read(play, key)]
    days = [share for (share,) in await db.read(practice, key)]
    return Progress(weeks[::-1], days[::-1])


async def mistakes(db: Database, rounds: Collection[int]) -> dict[tuple[int, int], Mistake]:
    """Return the mistakes that were made in these rounds, keyed by the round's id and the move's number."""
    sql = """SELECT round, move_number, made, best, cost, kind, points, up, exception FROM mistakes
        WHERE round IN (SELECT value FROM json_each(?))"""
    rows = await db.read(sql, (json.dumps(list(rounds)),))
    return {(row.round, row.move_number): _mistake(row) for row in rows}


async def sharpest(db: Database, guild: int, table_id: str) -> Sharpest | None:
    """Return a game's most accurate players, or None if nobody made a right decision.

    Only those who made at least half as many decisions as anyone else are compared, so that one good tap cannot win.
    """
    players = await db.read(
        f"""SELECT user, sum(decisions), sum({_MISTAKE_COUNT}) FROM rounds JOIN seats ON round = rounds.id
        JOIN players ON players.id = player WHERE rounds.guild = ? AND table_id = ? AND user > 0
        GROUP BY user HAVING sum(decisions) ORDER BY min(round), min(spot)""",
        (guild, table_id),
    )
    if not any(wrong < decisions for _, decisions, wrong in players):
        return None
    enough = max(decisions for _, decisions, _ in players) / 2
    accuracies = {user: 1 - wrong / decisions for user, decisions, wrong in players if decisions >= enough}
    top = max(accuracies.values())
    return Sharpest(tuple(user for user, accuracy in accuracies.items() if accuracy == top), top)


def _situation(row: Any) -> Situation:
    return Situation(row.kind, row.points, row.up)


def _mistake(row: Any) -> Mistake:
    exception = tuple(row.exception.split())
    return Mistake(row.move_number, _situation(row), Move(row.made), Move(row.best), row.cost, exception)


def _columns_of(mistake: Mistake) -> dict[str, Any]:
    """Return a mistake's values by the names of their columns."""
    return mistake._asdict() | mistake.situation._asdict() | {"exception": " ".join(mistake.exception)}
