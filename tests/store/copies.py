"""These helpers back a database up and put a backup in its place, as a host would."""

import shutil
import time

from bot.store import restoring
from bot.store.db import backups, files


def back_up(path):
    """Make a new backup beside a database, and return the backup's path."""
    earlier = list(path.parent.glob("copy-*"))
    copy = path.with_name(f"copy-{len(earlier)}.db")
    backups.make(path, copy)
    return copy


def put_back(backup, path, *, by_hand, ruined):
    """Put a backup in the place of a closed database, which may be `ruined` first, and prepare it for a start."""
    if ruined:
        path.write_text("ruined")
    if by_hand:
        shutil.copyfile(backup, path)
    else:
        restoring.put_in_place(backup, path, time.time())
    files.prepare(path)
