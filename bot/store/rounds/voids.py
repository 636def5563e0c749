"""This module takes a week's results off the boards, and puts them back. The rounds themselves stay on record.

A seat's `void` column is 0 if its result stands, 1 if it was voided for that player alone, and 2 if it was voided
along with everyone's.
"""

from collections.abc import Callable
from typing import Any

from bot.league.calendar import Span
from bot.league.counting import Count
from bot.store.db.database import Database, Transaction, atomic
from bot.store.league import closing, periods
from bot.store.league.periods import ALL_TIME, Period
from bot.store.rounds import ledger

# This condition picks the seats that a step changes. Undoing everyone's void leaves any void of a single member in
# place, since that was made for its own reason.
_SEATS = """counted AND iif(:void, NOT void, iif(:user, void, void = 2))
    AND round IN (SELECT value FROM json_each(:rounds))
    AND (:user = 0 OR player = (SELECT id FROM players WHERE guild = :guild AND user = :user))"""
_RESULTS = f"""SELECT user, rule_sets.name, ranked, rounds.day, week, month, sum(net), count(*)
    FROM (SELECT * FROM seats WHERE {_SEATS}) JOIN rounds ON rounds.id = round
    JOIN rule_sets ON rule_sets.id = rule_set JOIN players ON players.id = player GROUP BY 1, 2, 3, 4, 5, 6"""
_DROP_IF_EMPTY = """DELETE FROM standings WHERE player = (SELECT id FROM players WHERE guild = ? AND user = ?)
    AND period IN (?, ?, ?, ?) AND NOT rounds"""
_ROUNDS_A_STEP = 250
EVERYONE = 0
"""This number takes the place of a user to mean all of a week's players."""


def last_chance(db: Database, week: Period) -> int:
    """Return the instant until which a week can be voided, which is the end of the following week."""
    return periods.around(db, week.guild, Span.WEEK, week.ends).ends


async def count(db: Database, week: Period, user: int, *, void: bool) -> int:
    """Count the results that `set_void` would change."""
    total = 0
    for step in await _steps(db, week, user, void):
        ((results,),) = await db.read(f"SELECT count(*) FROM seats WHERE {_SEATS}", step)
        total += results
    return total


async def set_void(db: Database, week: Period, user: int, clock: Callable[[], float], *, void: bool) -> int:
    """Void someone's results in a week, or put them back, and return how many changed.

    The work is done in steps, and no step is taken once the week's last chance has passed.
    """
    changed = 0
    for step in await _steps(db, week, user, void):
        if clock() < last_chance(db, week):
            changed += await _take_step(db, step)
    return changed


async def _steps(db: Database, week: Period, user: int, void: bool) -> list[dict[str, Any]]:
    """Divide a week's rounds into batches, and return the SQL parameters for each.

    Each step leaves the totals in agreement with the seats, so that others can write between steps.
    """
    key = {"guild": week.guild, "week": week.id, "user": user, "void": void}
    sql = f"SELECT json_group_array(id) FROM rounds WHERE week = :week GROUP BY id / {_ROUNDS_A_STEP}"
    return [key | {"rounds": rounds} for (rounds,) in await db.read(sql, key)]


@atomic
def _take_step(transaction: Transaction, step: dict[str, Any]) -> int:
    """Void or put back one batch of results, make the totals and titles follow, and return how many results changed."""
    guild = step["guild"]
    sign = -1 if step["void"] else 1
    changed_periods = set()
    for user, rules, ranked, *period_ids, net, rounds in transaction.execute(_RESULTS, step).fetchall():
        boards = Count(counted=True, ranked=ranked).boards(rules)
        ledger.add_to_totals(transaction, guild, period_ids, user, boards, sign * net, sign * rounds)
        transaction.execute(_DROP_IF_EMPTY, (guild, user, *period_ids, ALL_TIME))
        changed_periods.update(period_ids)
    for period_id in changed_periods:
        closing.revise(transaction, period_id)
    return transaction.execute(f"UPDATE seats SET void = :void * iif(:user, 1, 2) WHERE {_SEATS}", step).rowcount
