"""Taking a week's rounds off the boards, and putting them back. The rounds themselves stay."""

from collections.abc import Callable
from typing import Any

from bot.league.calendar import Span
from bot.league.counting import Count
from bot.store.db.database import Database, Transaction, atomic
from bot.store.league import closing, periods
from bot.store.league.periods import ALL_TIME, Period
from bot.store.rounds import ledger

# Undoing everyone's void leaves one member's, which was made for its own reason.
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


def last_chance(db: Database, week: Period) -> int:
    """A week can be voided until the next one ends."""
    return periods.around(db, week.guild, Span.WEEK, week.ends).ends


async def count(db: Database, week: Period, user: int, *, void: bool) -> int:
    """How many results `set_void` would change."""
    sql = f"SELECT count(*) FROM seats WHERE {_SEATS}"
    return sum([(await db.read(sql, step))[0][0] for step in await _steps(db, week, user, void)])


async def set_void(db: Database, week: Period, user: int, clock: Callable[[], float], *, void: bool) -> int:
    """Returns how many results it changed. It stops when the week's last chance has passed."""
    steps = await _steps(db, week, user, void)
    return sum([await _take(db, step) for step in steps if clock() < last_chance(db, week)])


async def _steps(db: Database, week: Period, user: int, void: bool) -> list[dict[str, Any]]:
    """Each leaves the books whole, and others write between them."""
    key = {"guild": week.guild, "week": week.id, "user": user, "void": void}
    sql = f"SELECT json_group_array(id) FROM rounds WHERE week = :week GROUP BY id / {_ROUNDS_A_STEP}"
    return [key | {"rounds": rounds} for (rounds,) in await db.read(sql, key)]


@atomic
def _take(transaction: Transaction, step: dict[str, Any]) -> int:
    guild, sign, changed = step["guild"], -1 if step["void"] else 1, set()
    for user, rules, ranked, *period_ids, net, rounds in transaction.execute(_RESULTS, step).fetchall():
        boards = Count(True, ranked).boards(rules)
        ledger.add_to_totals(transaction, guild, period_ids, user, boards, sign * net, sign * rounds)
        transaction.execute(_DROP_IF_EMPTY, (guild, user, *period_ids, ALL_TIME))
        changed.update(period_ids)
    for period_id in changed:
        closing.revise(transaction, period_id)
    return transaction.execute(f"UPDATE seats SET void = :void * iif(:user, 1, 2) WHERE {_SEATS}", step).rowcount
