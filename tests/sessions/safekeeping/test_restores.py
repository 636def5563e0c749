"""These tests cover what a restore must not undo, and what it must not bring back."""

import shutil

import msgspec
import pytest

from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.play.messages.table.message import table_message
from bot.engine.refusal import OnABreak, Refused
from bot.engine.round.state import Move
from bot.engine.table.commands import Play
from bot.engine.table.state import Stage
from bot.preferences import Look
from bot.store import restoring
from bot.store.db import backups
from bot.store.db.backup_names import bot_tag, lasting_list
from bot.store.db.hashes import id_hash
from bot.store.league import role_holders
from bot.store.league.role_holders import RoleHolder
from bot.store.location import Location
from bot.store.people import erasure
from bot.store.people.lasting import Kind, Record
from bot.store.servers import synced
from tests.chat.club import BLACKJACK, DAY, SIXTEEN, WEEK, WIN
from tests.chat.reading import labels, words
from tests.sessions.safekeeping.keeper import ANN, APPLICATION, BO, CY, DEE, ELI
from tests.store.games import HERE, HOME

EVERY_WAY = pytest.mark.parametrize("how", [{}, {"ruined": True}, {"by_hand": True}], ids=str)
ROLE = 5


def shown(keeper):
    return table_message(keeper.tables.view_to_show(HERE), Look.COMPACT, CardEmojis())


async def win_the_week(keeper, who):
    """Have someone win this week, and be noted as the one who has been given the champion's role."""
    await keeper.play_alone(who, *[BLACKJACK] * 10)
    await keeper.jump(WEEK)
    for holder in await role_holders.of(keeper.db):
        await role_holders.remove(keeper.db, holder)
    await role_holders.add(keeper.db, RoleHolder(HERE.guild, who.id, ROLE))
    changes = await role_holders.changes_due(keeper.db, HERE.guild)
    await role_holders.note_role_moved(keeper.db, HERE.guild, changes, refused=False)
    await keeper.safekeeping.save()


@EVERY_WAY
async def test_erasures_breaks_and_rulings_outlive_a_restore(keeper, how):
    for person in (ANN, BO, CY, DEE, ELI):
        await keeper.play_alone(person, WIN)
    await keeper.remove(ELI, barred=True)
    await keeper.tables.open(HERE, HOME, BO)
    assert keeper.tables.registry.is_seated(HERE, BO.id)
    backup = keeper.back_up()
    await keeper.forget(ANN)
    await keeper.take_a_break(BO, 365)
    await keeper.remove(CY, barred=True)
    await keeper.remove(DEE, barred=False)
    await keeper.readmit(ELI)
    await keeper.restore(backup, **how)
    assert keeper.tables.registry.view(HERE).seated == []
    with pytest.raises(OnABreak):
        await keeper.deal(BO)
    with pytest.raises(Refused, match="An admin has stopped you"):
        await keeper.deal(CY)
    for person in (ANN, DEE, ELI):
        await keeper.play_alone(person, WIN)
    assert set(await keeper.board()) == {"Bo", "Eli"}
    assert keeper.rounds()[0]["players"] == ["forgotten"]


async def test_someone_who_came_back_after_being_forgotten_is_not_forgotten_again(keeper):
    await keeper.play_alone(ANN, WIN)
    await keeper.forget(ANN)
    await keeper.jump(WEEK)
    await keeper.play_alone(ANN, WIN)
    await keeper.restore(keeper.back_up())
    assert await keeper.board() == {"Ann": (1, 1)}


async def test_someone_whom_only_a_later_backup_holds_is_forgotten_there_too(keeper):
    earlier = keeper.back_up()
    await keeper.play_alone(ANN, WIN)
    later = keeper.back_up()
    await keeper.restore(earlier)
    assert await erasure.is_known(keeper.db, HERE.guild, ANN.id)
    await keeper.forget(ANN)
    await keeper.restore(later)
    assert [round_["players"] for round_ in keeper.rounds()] == [["forgotten"]]


async def test_a_break_holds_in_a_server_that_the_backup_never_knew(keeper):
    other = Location(guild=2, channel=20)
    backup = keeper.back_up()
    await keeper.take_a_break(ANN, 2, other.guild)
    await keeper.restore(backup)
    with pytest.raises(OnABreak):
        await keeper.deal(ANN, location=other)
    await keeper.jump(2 * DAY)
    await keeper.play_alone(ANN, WIN, location=other)
    assert keeper.nets() == [[1]]


@EVERY_WAY
@pytest.mark.parametrize("in_play", [True, False])
async def test_no_seed_from_a_backup_is_played_and_a_round_called_off_spends_nothing(keeper, how, in_play):
    await keeper.play_alone(ANN, WIN)
    if in_play:
        await keeper.deal(ANN, SIXTEEN)
    backup = keeper.back_up()
    if in_play:
        await keeper.tables.request(HERE, Play(ANN, Move.STAND))
    await keeper.play_alone(ANN, WIN)
    revealed = {round_["proof"]["seed"] for round_ in keeper.rounds()[1:]}
    await keeper.restore(backup, **how)
    assert ("called off" in words(shown(keeper))) == in_play
    assert "Stand" not in labels(shown(keeper))
    assert keeper.allowances.remaining(HERE.guild, ANN.id, keeper.now).left == 19
    await keeper.play_alone(ANN, WIN, WIN)
    assert "called off" not in words(shown(keeper))
    assert len(keeper.rounds()) == 3
    assert revealed.isdisjoint(round_["proof"]["seed"] for round_ in keeper.rounds())


@EVERY_WAY
async def test_after_a_restore_the_role_is_due_to_go_from_a_later_champion_to_the_backups(keeper, how):
    await win_the_week(keeper, ANN)
    backup = keeper.back_up()
    await win_the_week(keeper, BO)
    await keeper.restore(backup, **how)
    assert await role_holders.with_changes(keeper.db) == {HERE.guild}
    assert await role_holders.reigning(keeper.db, HERE.guild, keeper.now) == [ANN.id]
    assert RoleHolder(HERE.guild, BO.id, ROLE) in await role_holders.of(keeper.db)


async def test_a_copy_from_before_a_restore_is_known_when_it_is_put_back_by_hand(keeper):
    backup = keeper.back_up()
    for _ in range(3):
        await keeper.play_alone(ANN, WIN)
        await keeper.db.checkpoint()
    await keeper.deal(ANN, SIXTEEN)
    await keeper.db.checkpoint()
    by_hand = keeper.path.with_name("by hand.db")
    shutil.copyfile(keeper.path, by_hand)
    await keeper.restore(backup)
    await keeper.restore(by_hand, by_hand=True)
    assert keeper.tables.registry.stage(HERE) is Stage.BETWEEN


async def test_a_restore_while_the_clock_is_ahead_ends_no_break(keeper):
    backup = keeper.back_up()
    await keeper.take_a_break(ANN, 30)
    keeper.now += 365 * DAY
    await keeper.restore(backup)
    keeper.now -= 365 * DAY
    with pytest.raises(OnABreak):
        await keeper.deal(ANN)


async def test_a_restore_gives_a_server_that_removed_the_bot_its_thirty_days_again(keeper):
    await keeper.play_alone(ANN, WIN)
    await keeper.db.write("UPDATE servers SET days_gone = 29")
    await keeper.db.write("UPDATE this_file SET is_copy = 1")
    await restoring.take_up_a_copy(keeper.db, keeper.now)
    assert await keeper.db.read("SELECT days_gone FROM servers") == [(0,)]


async def test_an_earlier_leagues_list_brings_its_erasures_but_not_its_champions(keeper):
    await synced.remember(keeper.db, APPLICATION, "digest")
    folder = backups.folder(keeper.path)
    (folder / f"2025-01-01-1-0ddba11s-{bot_tag(APPLICATION)}.db").touch()
    record = Record(Kind.BREAK, HERE.guild, id_hash(HERE.guild, ANN.id), keeper.now + DAY)
    lines = map(msgspec.json.encode, [record, RoleHolder(HERE.guild, BO.id, ROLE)])
    lasting_list(folder, "0ddba11s").write_bytes(b"\n".join(lines))
    assert await keeper.safekeeping.due() == {record}
