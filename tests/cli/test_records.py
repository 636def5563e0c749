import json
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.store.db import files
from bot.store.people import lasting_lists
from tests.chat.club import BLACKJACK, LOSE, PUSH, WIN
from tests.store.games import ANN, BO, HERE, HOME, stand_alone, tables_on


@pytest.fixture
async def played(db, stack):
    """Store five rounds: four that one person plays alone, and then one that two people share."""
    stack(WIN, LOSE, PUSH, BLACKJACK, "Ts Th 9c Ks 6h 8c 9d")
    tables = tables_on(db)
    for _ in range(4):
        await stand_alone(tables, stake=3)
    for person in (BO, ANN):
        await tables.enter(HERE, HOME, c.Enter(person, 2), insist=False)
    await tables.request(HERE, c.Play(ANN, Move.STAND))
    await tables.request(HERE, c.Play(BO, Move.HIT))
    await tables.stop()


def test_an_export_says_who_played_what_and_replays_to_itself(played, holecard):
    exported = holecard("export")
    last = exported.lines[-1]
    assert [line["net"] for line in exported.lines] == [[3], [-3], [0], [4.5], [2, -2]]
    assert last["players"] == ["101", "102"]
    assert last["dealer"] is None
    assert last["guild"] == "1"
    assert last["channel"] == "10"
    assert last["moves"] == "1:stand 2:hit"
    assert last["ended_at"] == "2027-01-15T08:00:00+00:00"
    assert len(last["set"]) == 15
    assert last["set"]["decks"] == 1
    replayed = holecard("replay", typed=exported.out).lines
    for again, original in zip(replayed, exported.lines, strict=True):
        assert again["net"] == original["net"]
        assert again["dealer_net"] == original["dealer_net"]


def test_a_sound_database_passes_its_audit(played, holecard):
    assert holecard("audit") == (0, "All is well: 5 rounds checked against the ledger and totals.\n", "")


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE ledger SET amount = amount + 2 WHERE round = 1", "not what the ledger paid"),
        ("UPDATE ledger SET payer = payee, payee = payer WHERE round = 2", "not what the ledger paid"),
        ("DELETE FROM ledger WHERE round = 4", "not what the ledger paid"),
        ("UPDATE seats SET net = 0 WHERE round = 1", "not the result that was stored"),
        ("UPDATE rounds SET cards = 'As 9h Kd 8c' WHERE id = 1", "Card 1 is A♠"),
        ("UPDATE rounds SET moves = 'split' WHERE id = 1", "Move 1"),
        ("UPDATE standings SET net = net + 1 WHERE period = 0", "by +½ counters"),
        ("DELETE FROM standings WHERE board = 'main'", "main board"),
        ("DELETE FROM rounds WHERE id = 3", "lacks 1 of its rounds"),
        ("UPDATE rounds SET manners = 'z'", "cannot be read"),
        ("UPDATE rounds SET manners = manners || 'c'", "how each move was made"),
        ("UPDATE rule_sets SET options = '[1]'", "cannot be read"),
        ("UPDATE tables SET snapshot = '[]'", "cannot be read"),
    ],
)
async def test_an_audit_finds_tampering(played, db, holecard, tampering, fault):
    await db.write(tampering)
    ran = holecard("audit")
    assert ran.status == 1
    assert fault in ran.out


async def test_a_corrupt_page_fails_the_audit(played, db, holecard):
    await db.checkpoint()
    ((page,),) = await db.read("SELECT rootpage FROM sqlite_schema WHERE name = 'seats'")
    with db.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    ran = holecard("audit")
    assert ran.status == 1
    assert "holecard restore" in ran.out


@pytest.mark.parametrize("command", ["export", "audit"])
def test_a_missing_database_is_reported_and_not_created(holecard, tmp_path, command):
    assert "There is no database" in holecard(command).refusal
    assert list(tmp_path.iterdir()) == []


def test_an_export_is_one_object_a_line(played, holecard):
    lines = holecard("export").out.splitlines()
    codes = [json.loads(line)["round"] for line in lines]
    assert [code[-2:] for code in codes] == ["-1", "-2", "-3", "-4", "-5"]


def test_exported_rounds_verify(played, holecard):
    ran = holecard("verify", typed=holecard("export").out)
    assert ran.status == 0
    assert [line["verified"] for line in ran.lines] == [True] * 5


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda line: line.update(cards="Ts 9h Kd 8h"), "Card 4 is 8♥, but the seed gives 8♣"),
        (lambda line: line.update(cards="Ts 9h Kd"), "cards run out"),
        (lambda line: line["proof"].update(seed="0" * 64), "not the one that the fingerprint"),
        (lambda line: line["proof"].pop("fingerprint"), 'no "proof"'),
    ],
)
def test_a_changed_round_does_not_verify(played, holecard, change, why):
    line = holecard("export").lines[0]
    change(line)
    ran = holecard("verify", typed=json.dumps(line))
    assert ran.status == 1
    assert why in ran.lines[0]["refused"]


@pytest.mark.parametrize("command", [["audit"], ["backup", "copy.db"], ["restore", "copy.db"]])
def test_a_path_that_the_system_refuses_ends_with_one_sentence(holecard, monkeypatch, command):
    monkeypatch.setenv("HOLECARD_DATABASE", "./" + "x" * 300)
    assert re.search("name too long|no database", holecard(*command).refusal)


@pytest.mark.parametrize("folder", ["newdir/", "."])
def test_a_backup_to_a_folder_is_a_copy_in_it(db_path, holecard, folder):
    assert holecard("backup", folder).status == 0
    (copy,) = Path(folder).glob("holecard-*.db")
    assert "is a folder: name a backup in it" in holecard("restore", folder).refusal
    assert holecard("restore", copy).status == 0


def test_a_zipped_backup_is_to_be_unzipped(db_path, holecard):
    holecard("backup", "newdir/")
    archive = shutil.make_archive("packed", "zip", "newdir")
    assert "unzip it" in holecard("restore", archive).refusal


@pytest.mark.parametrize("typed", ["Ann", "0", "9" * 19, "-5", "²"])
def test_forgetting_needs_an_id(db_path, holecard, typed):
    assert "Copy User ID" in holecard("forget", typed).refusal


def test_a_break_taken_before_the_upgrade_outlives_a_restore_of_an_older_format(holecard):
    samples = Path(__file__).parents[1] / "samples"
    shutil.copyfile(samples / "format-2.db", "holecard.db")
    with closing(sqlite3.connect("holecard.db")) as connection, connection:
        connection.execute("UPDATE breaks SET ends = ?", (time.time() + 86_400,))
    shutil.copyfile(samples / "format-1.db", "old.db")
    assert holecard("restore", "old.db").status == 0
    assert holecard("audit").status == 0
    with files.reading(Path("holecard.db")) as restored:
        assert restored.execute("SELECT count(*) FROM lasting WHERE kind = 'break'").fetchone() == (1,)
        assert restored.execute("SELECT sum(barred) FROM removals").fetchone() == (1,)
        assert restored.execute("SELECT count(dealt_at) FROM tables").fetchone() == (0,)


def test_a_list_of_erasures_that_cannot_be_read_stops_a_restore_before_anything_changes(db_path, holecard):
    holecard("backup", "synced/copy.db")
    lasting_lists.among_backups(Path("synced"), db_path).mkdir()
    assert "nothing was restored" in holecard("restore", "synced/copy.db").refusal
    assert not list(Path().glob("*.replaced-*"))


def test_a_restore_never_says_that_erasures_hold_on_the_word_of_a_list_that_it_began_itself(db_path, holecard):
    holecard("backup", "copy.db")
    for _ in range(2):
        assert "No list was found" in holecard("restore", "copy.db").out
