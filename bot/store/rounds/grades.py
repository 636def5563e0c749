"""How well rounds were played. A round is stored ungraded, so a restart loses no grade."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.engine.cards import Cards
from bot.engine.round.grades import Grade, Mistake, Situation
from bot.engine.round.state import Move
from bot.store.db.database import Database, Transaction, atomic
from bot.store.people.stats import MINE

_GRADE = "UPDATE seats SET decisions = :decisions, expected = :expected WHERE round = :round AND spot = :spot"
_MISTAKE = """REPLACE INTO mistakes (round, spot, move_number, kind, points, up, made, best, cost, exception)
    SELECT round, spot, :move_number, :kind, :points, :up, :made, :best, :cost, :exception FROM seats
    WHERE round = :round AND spot = :spot"""
_STEPS_OF_PROGRESS = 5
_GRADED = "UPDATE rounds SET graded = 1 WHERE id = ?"
_MISTAKE_COUNT = "(SELECT count(*) FROM mistakes WHERE mistakes.round = seats.round AND mistakes.spot = seats.spot)"


class Habit(NamedTuple):
    situation: Situation
    made: Move
    best: Move
    times: int


@dataclass(frozen=True, slots=True)
class Skill:
    decisions: int
    mistakes: int
    cost: float
    luck: float
    habits: list[Habit]


class Progress(NamedTuple):
    """The share of best moves, oldest first."""

    weeks_of_play: list[float]
    days_of_practice: list[float]


class Sharpest(NamedTuple):
    users: tuple[int, ...]
    accuracy: float


@atomic
def save(transaction: Transaction, graded: Mapping[int, Sequence[Grade]]) -> None:
    seats = [
        ({"round": round_, "spot": spot}, grade)
        for round_, grades in graded.items()
        for spot, grade in enumerate(grades)
    ]
    skills = (seat | {"decisions": grade.decisions, "expected": grade.expected} for seat, grade in seats)
    slips = (
        seat | slip._asdict() | slip.situation._asdict() | {"exception": " ".join(slip.exception)}
        for seat, grade in seats
        for slip in grade.mistakes
    )
    transaction.executemany(_GRADE, skills)
    transaction.executemany(_MISTAKE, slips)
    transaction.executemany(_GRADED, [(round_,) for round_ in graded])


async def skill(db: Database, guild: int, user: int) -> Skill | None:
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
    against_the_chart = [habit for habit in habits if not habit.exception]
    return Skill(
        decisions,
        mistakes=sum(habit.times for habit in habits),
        cost=sum(habit.cost for habit in habits),
        luck=luck,
        habits=[Habit(_situation(row), Move(row.made), Move(row.best), row.times) for row in against_the_chart[:3]],
    )


async def progress(db: Database, guild: int, user: int) -> Progress:
    play = f"""SELECT 1 - total({_MISTAKE_COUNT}) / sum(decisions) FROM seats JOIN rounds ON id = round
        WHERE {MINE} AND decisions GROUP BY week ORDER BY max(round) DESC LIMIT :most"""
    practice = """SELECT avg(correct) FROM practice WHERE guild = :guild AND user = :user
        GROUP BY day ORDER BY max(rowid) DESC LIMIT :most"""
    key = {"guild": guild, "user": user, "most": _STEPS_OF_PROGRESS}
    return Progress(*[[share for (share,) in reversed(await db.read(sql, key))] for sql in (play, practice)])


async def mistakes(db: Database, rounds: Collection[int]) -> dict[tuple[int, int], Mistake]:
    """By round and move number."""
    sql = """SELECT round, move_number, made, best, cost, kind, points, up, exception FROM mistakes
        WHERE round IN (SELECT value FROM json_each(?))"""
    return {
        (row.round, row.move_number): Mistake(
            row.move_number, _situation(row), Move(row.made), Move(row.best), row.cost, _exception(row)
        )
        for row in await db.read(sql, (json.dumps(list(rounds)),))
    }


async def sharpest(db: Database, guild: int, table_id: str) -> Sharpest | None:
    """The most accurate of those who made at least half as many decisions as anyone: one good tap cannot win."""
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


def _exception(row: Any) -> Cards:
    return tuple(row.exception.split())
