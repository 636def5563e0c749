"""Backing the database up, and putting a backup back."""

import time
from argparse import Namespace

from bot import config
from bot.store import backups


def backup(arguments: Namespace) -> int:
    backups.make(config.load().database, arguments.file)
    print(f"The database is backed up in {arguments.file}.")
    return 0


def restore(arguments: Namespace) -> int:
    database = config.load().database
    kept = backups.restore(arguments.file, database, time.time())
    print(f"{database} is restored." + (f" What it held before is kept in {kept}." if kept else ""))
    print("The file is sound. `holecard audit` checks its rounds and totals too.")
    return 0
