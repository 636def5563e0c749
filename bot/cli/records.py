"""This module carries out `holecard export` and `holecard audit`, which read the database even while a bot runs."""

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
    """Print every stored round as a line of JSON. Return 1 if a damaged round was left out, and otherwise 0."""
    status = 0
    with reading_the_database() as connection:
        connection.rollback()  # The output may wait in a pager, and must not hold a transaction open meanwhile.
        for record in records.every_round(connection):
            try:
                print(json.dumps(record.exported()))
            except records.UNREADABLE:
                print(f"Round {record.code} is damaged and was left out: `holecard audit` says how.", file=sys.stderr)
                status = 1
    return status


def audit(_: Namespace) -> int:
    """Check every stored round and total, and print what is wrong. Return 1 if anything is, and otherwise 0."""
    with reading_the_database() as live, closing(sqlite3.connect("")) as scratch:
        connection = live
        if files.in_use_since(config.load().database):
            # While the database is being read, no move gets from its log to the file itself, so a copy is audited.
            live.backup(scratch)
            live.rollback()
            connection = scratch
        faults = list(auditing.faults(connection))
        if not faults:
            checked = rounds(auditing.count_rounds(connection))
            print(f"All is well: {checked} checked against the ledger and totals.")
            return 0
    found = plural("The audit found {count} fault.", "The audit found {count} faults.", len(faults))
    print(*faults, f"{found} `holecard restore FILE` puts a backup in place.", sep="\n")
    return 1


@contextmanager
def reading_the_database() -> Iterator[sqlite3.Connection]:
    """Open the host's database for reading, and refuse a database that is empty or in an older format."""
    path = files.prepare_for_reading(config.load().database)
    with files.reading(path) as connection:
        if files.format_of(connection) < len(migrations()):
            raise Refused(f"{path} is empty or in an older format: `holecard run` brings it up to date.")
        yield connection
