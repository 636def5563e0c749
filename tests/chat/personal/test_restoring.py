"""These tests cover what a restore must not undo, and what it must not bring back."""

import shutil

import msgspec
import pytest

from bot.engine.table.state import Stage
from bot.preferences import Look
from bot.store import restoring
from bot.store.db import backups
from bot.store.db.backup_names import bot_tag, lasting_list
from bot.store.db.hashes import id_hash
from bot.store.league.role_holders import RoleHolder
from bot.store.people.lasting import Kind, Record
from tests.chat.club import BLACKJACK, DAY, SIXTEEN, WEEK, WIN, answer, text

EVERY_WAY = pytest.mark.parametrize("how", [{}, {"ruined": True}, {"by_hand": True}], ids=str)


async def confirm(club, who, command, label, **options):
    """Use a command, tap a button on its question, and return what the answer says."""
    question = answer(await club.slash(who, command, **options))
    return text(answer(await club.tap(who, label, question)))


@EVERY_WAY
async def test_erasures_breaks_and_rulings_outlive_a_restore(club, how):
    for person in club.people[:5]:
        await club.play_alone(person, WIN)
    eli = club.people[4]
    await club.slash(club.admin, "settings remove", member=eli, tables=True)
    await club.slash(club.bo, "table open")
    backup = club.back_up()
    await confirm(club, club.ann, "forgetme", "Here")
    await confirm(club, club.bo, "break", "Here", days=365)
    await club.slash(club.admin, "settings remove", member=club.cy, tables=True)
    await club.slash(club.admin, "settings remove", member=club.dee)
    await club.slash(club.admin, "settings readmit", member=eli)
    await club.restore(backup, **how)
    assert club.bot.tables.registry.view(club.location).seated == []
    assert "on a break" in await club.refusal(club.slash(club.bo, "deal"))
    assert "An admin has stopped you" in await club.refusal(club.slash(club.cy, "deal"))
    for person in (club.ann, club.dee, eli):
        await club.play_alone(person, WIN)
    board = await club.says(club.admin, "leaderboard")
    assert [name for name in ("Ann", "Bo", "Cy", "Dee", "Eli") if name in board] == ["Bo", "Eli"]
    assert club.rounds()[0]["players"] == ["forgotten"]


async def test_someone_who_came_back_after_being_forgotten_is_not_forgotten_again(club):
    await club.play_alone(club.ann, WIN)
    await confirm(club, club.ann, "forgetme", "Here")
    await club.jump(WEEK)
    await club.play_alone(club.ann, WIN)
    await club.restore(club.back_up())
    assert "**Ann** +1" in await club.says(club.bo, "leaderboard")


async def test_someone_whom_only_a_later_backup_holds_is_forgotten_there_too(club):
    earlier = club.back_up()
    await club.play_alone(club.ann, WIN)
    later = club.back_up()
    await club.restore(earlier)
    await confirm(club, club.ann, "forgetme", "Here")
    await club.restore(later)
    assert [round_["players"] for round_ in club.rounds()] == [["forgotten"]]


async def test_a_break_holds_in_a_server_that_the_backup_never_knew(club):
    backup = club.back_up()
    other = club.env.create_guild("Other")
    club.channel = other.create_text_channel("cards")
    ann = other.add_member(club.ann.user)
    await confirm(club, ann, "break", "Here", days=2)
    await club.restore(backup)
    assert "on a break" in await club.refusal(club.slash(ann, "deal"))
    await club.jump(2 * DAY)
    await club.play_alone(ann, WIN)
    assert club.nets() == [[1]]


@EVERY_WAY
@pytest.mark.parametrize("in_play", [True, False])
async def test_no_seed_from_a_backup_is_played_and_a_round_called_off_spends_nothing(club, how, in_play):
    await club.play_alone(club.ann, WIN)
    if in_play:
        club.stack(SIXTEEN)
        await club.slash(club.ann, "deal")
    backup = club.back_up()
    if in_play:
        await club.tap(club.ann, "Stand")
    await club.play_alone(club.ann, WIN)
    revealed = {round_["proof"]["seed"] for round_ in club.rounds()[1:]}
    await club.restore(backup, **how)
    assert ("called off" in club.text) == in_play
    assert "Stand" not in club.buttons
    assert "19 ranked rounds left" in await club.says(club.ann, "balance")
    await club.play_alone(club.ann, WIN, WIN)
    assert "called off" not in club.text
    assert len(club.rounds()) == 3
    assert revealed.isdisjoint(round_["proof"]["seed"] for round_ in club.rounds())


@EVERY_WAY
async def test_after_a_restore_only_the_champion_has_the_role(club, how):
    role = club.guild.create_role("Champion")
    await club.slash(club.admin, "settings champion", role=role)
    await club.play_alone(club.ann, *[BLACKJACK] * 10)
    await club.jump(WEEK)
    backup = club.back_up()
    await club.play_alone(club.bo, *[BLACKJACK] * 10)
    await club.jump(WEEK)
    assert role.id not in club.role_ids(club.ann)
    assert role.id in club.role_ids(club.bo)
    await club.restore(backup, **how)
    await club.tend()
    assert role.id in club.role_ids(club.ann)
    assert role.id not in club.role_ids(club.bo)


async def test_a_restore_brings_the_standing_board_up_to_date(club):
    await club.slash(club.admin, "settings board", channel=club.channel)
    board = club.public()[-1]
    backup = club.back_up()
    await club.play_alone(club.ann, WIN, alone=True)
    await club.wait(61)
    assert "Ann" in text(club.public()[-1])
    await club.restore(backup)
    await club.wait(61)
    assert club.public()[-1].id == board.id
    assert "Ann" not in text(club.public()[-1])


async def test_messages_of_another_application_are_posted_afresh_with_their_pictures(club):
    await club.choose_look(Look.FELT)
    await club.slash(club.admin, "settings board", channel=club.channel)
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    old = {message.id for message in club.public()}
    for message in old:
        club.env.inject_error("PATCH", f"*/messages/{message}", status=403, code=50005, times=None)
    await club.restart()
    assert club.table.id not in old
    assert len(club.table.attachments) == 1
    await club.tap(club.ann, "Stand")
    await club.wait(61)
    (new_board,) = [message for message in club.public() if "This week" in text(message) and message.id not in old]
    assert "Ann" in text(new_board)


async def test_a_copy_from_before_a_restore_is_known_when_it_is_put_back_by_hand(club):
    backup = club.back_up()
    for _ in range(3):
        await club.play_alone(club.ann, WIN)
        await club.db.checkpoint()
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.db.checkpoint()
    by_hand = club.path.with_name("by hand.db")
    shutil.copyfile(club.path, by_hand)
    await club.restore(backup)
    await club.restore(by_hand, by_hand=True)
    assert club.bot.registry.stage(club.location) is Stage.BETWEEN


async def test_a_restore_while_the_clock_is_ahead_ends_no_break(club):
    backup = club.back_up()
    await confirm(club, club.ann, "break", "Here", days=30)
    club.set_clock(365 * DAY)
    await club.restore(backup)
    club.set_clock(-365 * DAY)
    assert "on a break" in await club.refusal(club.slash(club.ann, "deal"))


async def test_a_restore_gives_a_server_that_removed_the_bot_its_thirty_days_again(club):
    await club.play_alone(club.ann, WIN)
    await club.db.write("UPDATE servers SET days_gone = 29")
    await club.db.write("UPDATE this_file SET is_copy = 1")
    await restoring.take_up_a_copy(club.db, club.now)
    assert await club.db.read("SELECT days_gone FROM servers") == [(0,)]


async def test_an_earlier_leagues_list_brings_its_erasures_but_not_its_champions(club):
    folder = backups.folder(club.path)
    (folder / f"2025-01-01-1-0ddba11s-{bot_tag(club.bot.application_id)}.db").touch()
    record = Record(Kind.BREAK, club.guild.id, id_hash(club.guild.id, club.ann.id), club.now + DAY)
    lines = map(msgspec.json.encode, [record, RoleHolder(club.guild.id, club.bo.id, 5)])
    lasting_list(folder, "0ddba11s").write_bytes(b"\n".join(lines))
    assert await club.bot.safekeeping.due() == {record}
