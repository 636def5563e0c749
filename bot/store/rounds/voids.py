"""Taking a week's rounds off the boards, and putting them back. The rounds themselves stay."""

from typing import Any

from bot.league.counting import Count
from bot.store.db.database import Database, Transaction, atomic
from bot.store.league.weeks import ALL_TIME, Week
from bot.store.rounds import ledger

# Undoing everyone's void leaves one member's, which was made for its own reason.
_SEATS = """counted AND iif(:void, NOT void, iif(:user, void, void = 2))
    AND round IN (SELECT value FROM json_each(:rounds))
    AND (:user = 0 OR player = (SELECT id FROM players WHERE guild = :guild AND user = :user))"""
_RESULTS = f"""SELECT user, rule_sets.name, ranked, sum(net), count(*)
    FROM (SELECT * FROM seats WHERE {_SEATS}) JOIN rounds ON rounds.id = round
    JOIN rule_sets ON rule_sets.id = rule_set JOIN players ON players.id = player GROUP BY 1, 2, 3"""
_DROP_IF_EMPTY = """DELETE FROM standings WHERE player = (SELECT id FROM players WHERE guild = ? AND user = ?)
    AND week IN (?, ?) AND NOT rounds"""
_ROUNDS_A_STEP = 500
EVERYONE = 0


async def count(db: Database, week: Week, user: int, *, void: bool) -> int:
    """How many results `set_void` would change."""
    sql = f"SELECT count(*) FROM seats WHERE {_SEATS}"
    return sum([(await db.read(sql, step))[0][0] for step in await _steps(db, week, user, void)])


async def set_void(db: Database, week: Week, user: int, *, void: bool) -> int:
    """Returns how many results it changed, which is none in a week that has been closed."""
    return sum([await _take(db, week, step) for step in await _steps(db, week, user, void)])


async def _steps(db: Database, week: Week, user: int, void: bool) -> list[dict[str, Any]]:
    """Each leaves the books whole, and others write between them."""
    key = {"guild": week.guild, "week": week.id, "user": user, "void": void}
    sql = f"SELECT json_group_array(id) FROM rounds WHERE week = :week GROUP BY id / {_ROUNDS_A_STEP}"
    return [key | {"rounds": rounds} for (rounds,) in await db.read(sql, key)]


@atomic
def _take(transaction: Transaction, week: Week, step: dict[str, Any]) -> int:
    sign = -1 if step["void"] else 1
    if not transaction.execute("SELECT 1 FROM weeks WHERE id = :week AND state = 'open'", step).fetchone():
        return 0
    for user, rules, ranked, net, rounds in transaction.execute(_RESULTS, step).fetchall():
        ledger.add_to_totals(transaction, week, user, Count(True, ranked).boards(rules), sign * net, sign * rounds)
        transaction.execute(_DROP_IF_EMPTY, (week.guild, user, week.id, ALL_TIME))
    return transaction.execute(f"UPDATE seats SET void = :void * iif(:user, 1, 2) WHERE {_SEATS}", step).rowcount
