"""This module quickly makes databases that have a long past."""

import sqlite3
import time
from contextlib import closing

from bot.store.db import files
from bot.store.db.earlier_copies import APPLICATION_ID
from bot.store.db.migrating import migrations

WEEK = 7 * 86_400


def fill(path, guild, players, weeks, now, stored_rounds_each_week, say=print):
    """Write a database of whole weeks up to `now`, and return the seconds that its upgrade took.

    The players take turns to play single rounds, and the last week is still open. The database is written in format 2
    and then upgraded. The rounds have the size of real ones, but their cards do not come from their seeds.
    """
    with closing(sqlite3.connect(path)) as connection, connection:
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 2;"
        connection.executescript("".join([*migrations()[:2], stamp]))
        key = {"guild": guild, "players": players, "weeks": weeks, "each": stored_rounds_each_week}
        key["first"] = int(now) - weeks * WEEK
        counting = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < {})"
        for sql in (
            "INSERT INTO servers (guild) VALUES (:guild)",
            """INSERT INTO rule_sets VALUES (1, 'home', '{"decks":1}')""",
            f"""{counting.format(":players")}
            INSERT INTO players (id, guild, user, name, hidden)
            SELECT i + 1, :guild, i + 1, 'Player ' || i, i % 1000 = 999 FROM n""",
            f"""{counting.format(":weeks")}
            INSERT INTO weeks (id, guild, starts, ends, state)
            SELECT i + 1, :guild, :first + i * {WEEK}, :first + (i + 1) * {WEEK} + 3600 * (i + 1 = :weeks),
                iif(i + 1 = :weeks, 'open', 'done') FROM n""",
            f"""{counting.format(":weeks * :each")}
            INSERT INTO rounds SELECT i + 1, :guild, printf('%012x', i * 2654435761 % 281474976710656), 1, 1,
                i / :each + 1, :first + i * {WEEK} / :each, 1, 0, NULL, 'Ts 9h Kd 8c', 'stand', 'c', randomblob(32),
                '1456074443980800020', 1 FROM n""",
            """INSERT INTO seats
            (round, spot, player, stake, pile, net, blackjack, counted, decisions, expected, ranked)
            SELECT id, 0, id % :players + 1, 2, 40, id * 2654435761 % 4001 - 2000, 0, 1, 1, 0, 1 FROM rounds""",
            """INSERT INTO standings SELECT player, week * weekly, board, guild, sum(net), count(*)
            FROM seats JOIN rounds ON id = round, (SELECT 0 AS weekly UNION SELECT 1),
                (SELECT 'main' AS board UNION SELECT 'home') GROUP BY 1, 2, 3""",
        ):
            connection.execute(sql, key)
    started = time.perf_counter()
    files.prepare(path, say)
    return time.perf_counter() - started
