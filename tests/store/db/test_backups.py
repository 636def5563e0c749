import errno
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli import consent
from bot.config import Settings
from bot.engine.refusal import Refused
from bot.store.db import backups, files

DAY = 86_400


def kept(db_path):
    return [path.stem for path in backups.daily_ones(db_path)]


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_lost_database_names_the_last_backup_made_and_pushes_none_out(db_path, lose):
    for day in (400, 1):
        backups.make_daily(db_path, day * DAY)
    lose(db_path)
    assert '1970-01-02.db"`, or to start afresh' in consent.why_lost(Settings("", db_path, "INFO"))
    with pytest.raises(Refused):
        backups.make_daily(db_path, 2 * DAY)
    assert kept(db_path) == ["1971-02-05", "1970-01-02"]


def test_what_upgrades_and_restores_leave_expires_as_a_daily_backup_does(db_path):
    left = [db_path.with_name(f"holecard.db.{kind}") for kind in ("format-2", "replaced-1", "replaced-1-wal")]
    for day in range(20):
        if day == 10:
            for path in left:
                path.touch()
        backups.make_daily(db_path, day * DAY)
        backups.make_daily(db_path, day * DAY)
        assert [path.exists() for path in left] == [10 <= day < 16] * 3


def test_a_chosen_folder_takes_over_and_keeps_other_peoples_files(db_path, tmp_path):
    backups.make_daily(db_path, 0)
    (synced := tmp_path / "synced").mkdir()
    theirs = [synced / name for name in ("1969-01-01.db", "film.partial", "order.txt")]
    for path in theirs:
        path.write_text("mine")
    for day in range(1, 9):
        backups.make_daily(db_path, day * DAY, synced)
    assert (kept(db_path), len(backups.daily_ones(db_path, synced))) == ([], 7)
    assert [path.read_text() for path in theirs] == ["mine"] * 3


def test_while_a_chosen_folder_is_out_of_reach_backups_are_made_beside_the_database(db_path, tmp_path):
    with pytest.raises(Refused, match="connect its drive"):
        backups.make_daily(db_path, 0, chosen := tmp_path / "drive" / "holecard")
    assert (kept(db_path), chosen.parent.exists()) == (["1970-01-01"], False)
    chosen.parent.mkdir()
    backups.make_daily(db_path, 0, chosen)
    assert backups.latest(db_path, chosen) == chosen / "1970-01-01.db"


def test_the_last_seven_made_are_kept_whatever_their_dates(db_path):
    for day in (*range(400, 407), 0, 1, 406):
        backups.make_daily(db_path, day * DAY)
    assert kept(db_path) == [*(f"1971-02-{day:02}" for day in range(8, 12)), "1970-01-01", "1970-01-02", "1971-02-11.2"]


def test_a_hosts_own_file_among_the_backups_is_never_rotated(db_path):
    backups.make(db_path, own := backups.folder(db_path) / "1969-01-01-before-upgrade.db")
    for day in range(9):
        backups.make_daily(db_path, day * DAY)
    assert (own.exists(), len(kept(db_path))) == (True, 7)


def test_no_backup_is_begun_that_would_leave_no_room_to_play(db_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=backups.SPARE_BYTES + 1000))
    with pytest.raises(Refused, match="needs 50 MB free"):
        backups.make_daily(db_path, 0)
    assert list(backups.folder(db_path).glob("*.db*")) == []


def test_what_a_kill_left_half_made_is_cleared_away(db_path):
    backups.make_daily(db_path, DAY)
    for name in ("1970-01-01.db.partial", "1970-01-01.db.partial-journal"):
        (backups.folder(db_path) / name).touch()
    backups.make_daily(db_path, DAY)
    assert list(backups.folder(db_path).glob("*partial*")) == []


def test_of_backups_at_once_to_one_file_one_succeeds(db_path, tmp_path):
    with ThreadPoolExecutor(4) as threads:
        tries = [threads.submit(backups.make, db_path, tmp_path / "copy.db") for _ in range(4)]
    assert sorted("exists already" in str(one.exception()) for one in tries if one.exception()) == [True] * 3


def test_a_full_disk_does_not_lose_the_order_of_the_backups(db_path, monkeypatch):
    def no_room(path, mode="r", *rest, real=Path.open, **named):
        stream = real(path, mode, *rest, **named)
        if "w" not in mode:
            return stream
        stream.close()
        raise OSError(errno.ENOSPC, "No space left on device")

    for day in (400, 1):
        backups.make_daily(db_path, day * DAY)
    monkeypatch.setattr(Path, "open", no_room)
    with pytest.raises(OSError, match="No space"):
        backups.make_daily(db_path, 2 * DAY)
    assert kept(db_path) == ["1971-02-05", "1970-01-02"]


def test_a_machine_that_boots_with_a_wrong_date_pushes_no_backups_out(db_path):
    for day in (100, 101, *(0, 102) * 5):
        backups.make_daily(db_path, day * DAY)
    assert len(kept(db_path)) == 4


@pytest.mark.parametrize("chosen", [False, True])
def test_a_new_league_pushes_out_no_backup_of_the_one_before(db_path, tmp_path, chosen):
    chosen = tmp_path / "synced" if chosen else None
    for day in range(3):
        backups.make_daily(db_path, day * DAY, chosen)
    earlier = backups.daily_ones(db_path, chosen)
    db_path.unlink()
    files.prepare(db_path)
    backups.make_daily(db_path, 2 * DAY, chosen)
    assert [path.name for path in backups.daily_ones(db_path, chosen)] == ["1970-01-03.2.db"]
    for day in range(3, 20):
        backups.make_daily(db_path, day * DAY, chosen)
    assert ([path.exists() for path in earlier], len(backups.daily_ones(db_path, chosen))) == ([True] * 3, 7)


def test_backups_still_expire_in_a_folder_that_was_moved_and_then_chosen(db_path, tmp_path):
    for day in range(7):
        backups.make_daily(db_path, day * DAY)
    moved = backups.folder(db_path).rename(tmp_path / "moved")
    backups.make_daily(db_path, 7 * DAY, moved)
    assert sorted(path.stem for path in moved.glob("*.db")) == [f"1970-01-0{day}" for day in range(2, 9)]
