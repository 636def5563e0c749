"""Commands that read the database, also beside a running bot."""

import json
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from bot import config
from bot.engine.refusal import Refused
from bot.language.phrases import plural
from bot.store import audit as auditing
from bot.store.db import files
from bot.store.db.migrating import migrations
from bot.store.rounds import records
from bot.words.table import rounds


def export(_: Namespace) -> int:
    status = 0
    with reading_the_database() as connection:
        connection.rollback()  # The output may go to a pager, and wait there.
        for record in records.every_round(connection):
            try:
                print(json.dumps(record.exported()))
            except records.UNREADABLE:
                print(f"Round {record.code} is damaged and was left out: `holecard audit` says how.", file=sys.stderr)
                status = 1
    return status


def audit(_: Namespace) -> int:
    with reading_the_database() as live, closing(sqlite3.connect("")) as scratch:
        connection = live
        if files.in_use_since(config.load().database):  # While it is being read, no move reaches the file itself.
            live.backup(connection := scratch)
            live.rollback()
        if not (faults := list(auditing.faults(connection))):
            print(f"All is well: {rounds(auditing.count_rounds(connection))} checked against the ledger and totals.")
            return 0
    found = plural("The audit found {count} fault.", "The audit found {count} faults.", len(faults))
    print(*faults, f"{found} `holecard restore FILE` puts a backup in place.", sep="\n")
    return 1


@contextmanager
def reading_the_database() -> Iterator[sqlite3.Connection]:
    path = files.at_rest(config.load().database)
    with files.reading(path) as connection:
        if files.format_of(connection) < len(migrations()):
            raise Refused(f"{path} is empty or in an older format: `holecard run` brings it up to date.")
        yield connection
