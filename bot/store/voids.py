"""Taking a week's rounds off the boards, and putting them back. The rounds themselves stay."""

from bot.store import ledger
from bot.store.database import Database
from bot.store.weeks import Week

# Undoing everyone's void leaves one member's, which was made for its own reason.
_SEATS = """counted AND iif(:void, NOT void, iif(:user, void, void = 2))
    AND round IN (SELECT id FROM rounds WHERE week = :week)
    AND (:user = 0 OR player = (SELECT id FROM players WHERE guild = :guild AND user = :user))"""
_RESULTS = f"""SELECT user, rule_sets.name, ranked, sum(net), count(*)
    FROM (SELECT * FROM seats WHERE {_SEATS}) JOIN rounds ON rounds.id = round
    JOIN rule_sets ON rule_sets.id = rule_set JOIN players ON players.id = player GROUP BY 1, 2, 3"""
EVERYONE = 0


async def count(db: Database, week: Week, user: int, *, void: bool) -> int:
    """How many results `set_void` would change."""
    key = {"guild": week.guild, "week": week.id, "user": user, "void": void}
    return int((await db.read(f"SELECT count(*) FROM seats WHERE {_SEATS}", key))[0][0])


async def set_void(db: Database, week: Week, user: int, *, void: bool) -> int:
    """Returns how many results it changed, which is none in a week that has been closed."""
    key, sign = {"guild": week.guild, "week": week.id, "user": user, "void": void}, -1 if void else 1
    async with db.transaction() as transaction:
        if not await transaction.read("SELECT 1 FROM weeks WHERE id = :week AND state = 'open'", key):
            return 0
        results = [
            key
            | {
                "user": who,
                "rules": rules,
                "counted": True,
                "ranked": ranked,
                "net": sign * net,
                "rounds": sign * rounds,
            }
            for who, rules, ranked, net, rounds in await transaction.read(_RESULTS, key)
        ]
        await transaction.execute_all({ledger.ADD_TO_TOTAL: [row for one in results for row in ledger.totals(one)]})
        await transaction.execute(
            "DELETE FROM standings WHERE guild = :guild AND week IN (0, :week) AND NOT rounds", key
        )
        return await transaction.execute(f"UPDATE seats SET void = :void * iif(:user, 1, 2) WHERE {_SEATS}", key)
