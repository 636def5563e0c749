import errno
import shutil
import sqlite3
import threading
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.cli import consent
from bot.config import Settings
from bot.engine.refusal import Refused
from bot.store.db import backups, expiry, files

DAY = 86_400
BOT = 1_111_111_111_111_111_111
OTHER_BOT = 1_222_222_222_222_222_222


@pytest.fixture(params=["usual folder", "chosen folder"])
def chosen(request, tmp_path):
    return tmp_path / "synced" if request.param == "chosen folder" else None


def dates_in(folder):
    return sorted(path.name[:10] for path in folder.glob("*.db"))


def kept(db_path):
    """List the dates of the backups in the usual folder."""
    return dates_in(backups.folder(db_path))


def existing(paths):
    return [path for path in paths if path.exists()]


def back_up(db_path, days, chosen=None, bot=BOT):
    """Back up on each of these days, and return the new files."""
    folder = backups.folder(db_path, chosen)
    before = set(folder.glob("*.db"))
    for day in days:
        backups.make_daily(db_path, day * DAY, chosen, bot)
    return sorted(set(folder.glob("*.db")) - before)


def new_league(path):
    """Put a fresh database at a path, in place of any that is there."""
    path.unlink(missing_ok=True)
    files.prepare(path)
    return path


def as_format_3_left_them(db_path, folder, names, bot=BOT):
    """Write backups that are named only by date, with their league's two lists."""
    with closing(sqlite3.connect(db_path)) as connection, connection:
        connection.execute("INSERT INTO synced_commands VALUES (?, '')", (bot,))
    for name in names:
        files.copy(db_path, folder / name)
    league = files.league_of(db_path)
    (folder / f"holecard-order-{league}.txt").write_text("\n".join(names) + "\n")
    (folder / f"holecard-lasting-{league}.jsonl").touch()
    return sorted(folder.iterdir())


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_lost_database_names_the_last_backup_made_and_pushes_none_out(db_path, lose):
    last_made, _ = back_up(db_path, (400, 1))
    lose(db_path)
    assert f'{last_made}"`, or to start afresh' in consent.lost_league_advice(Settings("", db_path, "INFO"))
    with pytest.raises(Refused):
        back_up(db_path, [2])
    assert kept(db_path) == ["1970-01-02", "1971-02-05"]


def test_what_upgrades_and_restores_leave_expires_as_a_daily_backup_does(db_path):
    left = [db_path.with_name(f"holecard.db.{kind}") for kind in ("format-2", "replaced-1", "replaced-1-wal")]
    for day in range(20):
        if day == 10:
            for path in left:
                path.touch()
        back_up(db_path, (day, day))
        expected = left if 10 <= day < 16 else []
        assert existing(left) == expected


def test_a_chosen_folder_takes_over_and_keeps_other_peoples_files(db_path, tmp_path):
    back_up(db_path, [0])
    synced = tmp_path / "synced"
    synced.mkdir()
    theirs = [synced / name for name in ("1969-01-01.db", "1969-01-02.db.partial", "film.partial", "order.txt")]
    for path in theirs:
        path.write_text("mine")
    (synced / "holecard-order-0badf00d.txt").mkdir()
    assert len(back_up(db_path, range(1, 9), synced)) == 7
    assert kept(db_path) == []
    assert [path.read_text() for path in theirs] == ["mine"] * 4


def test_while_a_chosen_folder_is_out_of_reach_backups_are_made_beside_the_database(db_path, tmp_path):
    chosen = tmp_path / "drive" / "holecard"
    with pytest.raises(Refused, match="connect its drive"):
        back_up(db_path, [0], chosen)
    assert kept(db_path) == ["1970-01-01"]
    assert not chosen.parent.exists()
    chosen.parent.mkdir()
    assert back_up(db_path, [0], chosen) == [backups.latest(db_path, chosen)]


def test_a_backup_made_while_the_chosen_folder_failed_expires_though_it_fails_every_few_days(db_path, tmp_path):
    for day in range(9):
        if day % 3:
            back_up(db_path, [day], tmp_path / "synced")
        else:
            with pytest.raises(Refused):
                back_up(db_path, [day], tmp_path / "unplugged" / "synced")
    assert kept(db_path) == ["1970-01-04", "1970-01-07"]


def test_backups_on_a_drive_that_is_seldom_plugged_in_expire_when_it_is(db_path, tmp_path):
    drive = tmp_path / "drive"
    drive.mkdir()
    back_up(db_path, range(3), drive / "backups")
    drive.rename(tmp_path / "unplugged")
    for day in range(3, 8):
        with pytest.raises(Refused):
            back_up(db_path, [day], drive / "backups")
    (tmp_path / "unplugged").rename(drive)
    back_up(db_path, [8], drive / "backups")
    assert dates_in(drive / "backups") == ["1970-01-03", "1970-01-09"]
    assert len(kept(db_path)) == 5


def test_the_last_seven_made_are_kept_whatever_their_dates(db_path):
    back_up(db_path, (*range(400, 407), 0, 1, 406))
    assert kept(db_path) == ["1970-01-01", "1970-01-02", *(f"1971-02-{day:02}" for day in (8, 9, 10, 11, 11))]


def test_a_hosts_own_file_among_the_backups_is_never_rotated(db_path):
    with pytest.raises(Refused, match="would expire"):
        backups.make(db_path, backups.folder(db_path) / "1969-01-01.db")
    own = backups.folder(db_path) / "1969-01-01-before-upgrade.db"
    backups.make(db_path, own)
    assert len(back_up(db_path, range(9))) == 7
    assert own.exists()


def test_no_backup_is_begun_that_would_leave_no_room_to_play(db_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=backups.SPARE_BYTES + 1000))
    with pytest.raises(Refused, match="needs 50 MB free"):
        back_up(db_path, [0])
    assert list(backups.folder(db_path).glob("*.db*")) == []


def test_what_a_kill_left_half_made_is_cleared_away(db_path, chosen):
    (backup,) = back_up(db_path, [1], chosen)
    for ending in (".partial", ".partial-journal"):
        backup.with_name(backup.name.replace("-1-", "-2-", 1) + ending).touch()
    back_up(db_path, [1], chosen)
    assert list(backup.parent.glob("*partial*")) == []


def test_of_backups_at_once_to_one_file_one_succeeds(db_path, tmp_path):
    with ThreadPoolExecutor(4) as threads:
        tries = [threads.submit(backups.make, db_path, tmp_path / "copy.db") for _ in range(4)]
    errors = [attempt.exception() for attempt in tries if attempt.exception()]
    assert len(errors) == 3
    for error in errors:
        assert "exists already" in str(error)
    assert files.check(tmp_path / "copy.db")


def test_a_machine_that_boots_with_a_wrong_date_pushes_no_backups_out(db_path):
    assert len(back_up(db_path, (100, 101, *(0, 102) * 5))) == 4


def test_an_earlier_leagues_backups_all_stay_until_the_new_league_has_seven(db_path, chosen):
    earlier = back_up(db_path, range(3), chosen)
    back_up(new_league(db_path), range(2, 8), chosen)
    assert existing(earlier) == earlier
    back_up(db_path, [8], chosen)
    assert existing(earlier) == []
    assert len(dates_in(backups.folder(db_path, chosen))) == 7


def test_backups_made_under_an_earlier_application_expire(db_path, chosen):
    back_up(db_path, range(3), chosen, OTHER_BOT)
    assert back_up(db_path, range(3, 10), chosen) == sorted(backups.folder(db_path, chosen).iterdir())


@pytest.mark.parametrize("second_bot", [OTHER_BOT, BOT])
def test_two_bots_that_share_a_folder_each_keep_seven_of_their_own(db_path, tmp_path, second_bot):
    synced = tmp_path / "synced"
    second = new_league(tmp_path / "second.db")
    for day in range(20):
        (ours,) = back_up(db_path, [day], synced)
        half_made = files.beside(ours, ".partial")
        half_made.touch()
        (theirs,) = back_up(second, [day], synced, second_bot)
        assert half_made.exists()
    assert dates_in(synced) == sorted([f"1970-01-{day}" for day in range(14, 21)] * 2)
    assert backups.latest(db_path, synced) == ours
    assert backups.latest(second, synced) == theirs


def test_another_bots_backups_in_the_usual_folder_are_left_alone(db_path, tmp_path):
    theirs = back_up(new_league(tmp_path / "second.db"), range(3), backups.folder(db_path), OTHER_BOT)
    back_up(db_path, range(9))
    assert existing(theirs) == theirs


def test_a_bot_that_has_stopped_loses_no_backup_to_another(db_path, tmp_path):
    synced = tmp_path / "synced"
    second = new_league(tmp_path / "second.db")
    as_format_3_left_them(second, synced, ["1969-12-31.db"], OTHER_BOT)
    back_up(second, range(3), synced, OTHER_BOT)
    theirs = list(synced.iterdir())
    back_up(db_path, range(20), synced)
    assert existing(theirs) == theirs


def test_a_new_bot_takes_no_backup_in_a_shared_folder_for_its_own(db_path, tmp_path):
    (backup,) = back_up(db_path, [0], tmp_path / "synced")
    for bot, found in ((BOT, backup), (OTHER_BOT, None)):
        token = b64encode(str(bot).encode()).decode().rstrip("=") + ".rest.of-the-token"
        settings = Settings(token, tmp_path / "none.db", "INFO")
        assert backups.latest(settings.database, backup.parent, settings.application) == found


def test_backups_named_only_by_date_expire_in_their_listed_order_and_then_their_list(db_path, chosen):
    folder = backups.folder(db_path, chosen)
    as_format_3_left_them(db_path, folder, ["2030-01-01.db", "1969-01-01.db", "1969-01-01.2.db"])
    assert backups.latest(db_path, chosen).name == "1969-01-01.2.db"
    back_up(db_path, range(5), chosen)
    assert dates_in(folder)[:2] == ["1969-01-01"] * 2
    assert len(dates_in(folder)) == 7
    back_up(db_path, range(5, 7), chosen)
    assert dates_in(folder) == [f"1970-01-0{day}" for day in range(1, 8)]
    assert not list(folder.glob("*.txt"))


def test_an_earlier_leagues_backups_that_are_named_only_by_date_expire_with_their_lists(db_path, chosen):
    earlier = as_format_3_left_them(db_path, backups.folder(db_path, chosen), ["1969-01-01.db", "1969-01-02.db"])
    back_up(new_league(db_path), range(6), chosen)
    assert existing(earlier) == earlier
    back_up(db_path, [6], chosen)
    assert existing(earlier) == []


def test_backups_still_expire_in_a_folder_that_was_moved_and_then_chosen(db_path, tmp_path):
    back_up(db_path, range(7))
    moved = backups.folder(db_path).rename(tmp_path / "moved")
    back_up(db_path, [7], moved)
    assert dates_in(moved) == [f"1970-01-0{day}" for day in range(2, 9)]


@pytest.fixture
def hang(monkeypatch):
    """Return a function that waits until the test is over, and make the bot's patience short."""
    monkeypatch.setattr(backups, "WAKING_SECONDS", 0.3)
    for module in (backups, expiry):
        monkeypatch.setattr(module, "USUAL_SECONDS", 0.3)
    over = threading.Event()
    yield over.wait
    over.set()


@pytest.mark.parametrize("trouble", ["refuses", "hangs"])
def test_a_backup_that_cannot_be_deleted_is_named_and_stops_no_other(
    db_path, chosen, monkeypatch, caplog, hang, trouble
):
    (stuck,) = back_up(db_path, [0], chosen)
    unlink = Path.unlink

    def unlink_all_but_one(path, **options):
        if path == stuck and trouble == "hangs":
            hang()
        if path == stuck:
            raise PermissionError(errno.EACCES, "In use")
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", unlink_all_but_one)
    back_up(db_path, range(1, 12), chosen)
    assert dates_in(stuck.parent) == ["1970-01-01", *(f"1970-01-{day:02}" for day in range(6, 13))]
    assert f"{stuck} cannot be deleted" in caplog.text


def test_a_folder_that_hangs_in_mid_copy_counts_as_out_of_reach(db_path, tmp_path, monkeypatch, hang):
    monkeypatch.setattr(backups, "_LEAST_MOVING_SECONDS", 0)
    monkeypatch.setattr(backups, "_SLOWEST_BYTES_A_SECOND", 10**7)
    monkeypatch.setattr(shutil, "move", lambda *_: hang())
    for day in range(2):
        with pytest.raises(Refused, match="does not answer"):
            back_up(db_path, [day], tmp_path / "synced")
    assert kept(db_path) == ["1970-01-01", "1970-01-02"]
    assert not files.beside(db_path, ".outgoing").exists()
