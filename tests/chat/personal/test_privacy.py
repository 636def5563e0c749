import os

import pytest

from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.people import lasting_lists
from bot.store.servers import departures
from tests.chat.club import BLACKJACK, DAY, LOSE, SIXTEEN, WEEK, WIN, answer, buttons, text
from tests.chat.conversations import elsewhere, remove_the_bot
from tests.rig.venues import WITH_THE_BOT
from tests.sessions.safekeeping.keeper import files_holding, tables_holding
from tests.store.games import plays


async def forget(club, who, choice="Here"):
    """Have someone use `/forgetme` and tap a choice, and return what the message then says."""
    question = answer(await club.slash(who, "forgetme"))
    assert "Only a hash of your id is kept" in text(question)
    await club.tap(who, choice, question)
    return text(question)


async def pass_days(club, days):
    """Count so many days against the servers that lack the bot. Only on the last does the bot do all its upkeep."""
    present = [guild.id for guild in club.bot.guilds]
    for _ in range(days - 1):
        last_checked_at = club.now
        club.set_clock(DAY + 1)
        await departures.note_absences(club.db, club.bot.application_id, present, last_checked_at, club.now)
    await club.run_daily(1)


async def counted_as_gone(club):
    return await club.db.read("SELECT guild FROM servers WHERE gone_since NOT NULL")


async def test_nothing_is_deleted_without_a_confirmation(club):
    await club.play_alone(club.ann, WIN)
    assert await forget(club, club.ann, "Cancel") == "Nothing was deleted."
    assert "Ann" in await club.says(club.bo, "leaderboard")


async def test_a_forgotten_person_leaves_neither_name_nor_id(club):
    zed = club.member("Zedekiah")
    role = club.guild.create_role("Champion")
    await club.slash(club.admin, "settings champion", role=role)
    await plays(club, zed, [BLACKJACK] * 10)
    await club.jump(WEEK)
    assert role.id in club.role_ids(zed)
    await club.gather(club.bo, zed, cards="Ts Th 9c Ks 6h 8c")
    await forget(club, zed)
    await club.tap(club.bo, "Stand")
    assert club.nets()[-1] == [1, -1]
    assert club.rounds()[-1]["players"] == [str(club.bo.id), "forgotten"]
    assert role.id not in club.role_ids(zed)
    assert "Zedekiah" not in club.text + await club.says(club.bo, "champions")
    assert "🥇 **Bo** +1 · 1 round" in await club.says(club.bo, "leaderboard", period="all time")
    assert tables_holding(club, zed.id, "Zedekiah") == set()
    database_files = [file for file in club.path.parent.glob("holecard.db*") if file.is_file()]
    assert [file.name for file in database_files if b"Zedekiah" in file.read_bytes()] == []


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    other = club.env.create_guild("Other")
    await club.play_alone(other.add_member(club.bo.user), WIN, where=other.create_text_channel("cards"))
    await plays(club, club.ann, [BLACKJACK] * 10)
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.gateway_says("GUILD_DELETE", {"id": str(club.guild.id)})
    await pass_days(club, 29)
    assert len(club.rounds()) == 12
    await club.run_daily(1)
    assert [round_["guild"] for round_ in club.rounds()] == [str(other.id)]
    assert tables_holding(club, club.guild.id, club.ann.id, "Ann") == set()


async def test_a_command_that_deals_no_round_does_not_put_that_off(club):
    await club.play_alone(club.ann, WIN)
    await remove_the_bot(club)
    await pass_days(club, 20)
    await club.slash(club.ann, "help")
    await pass_days(club, 9)
    assert club.nets() == [[1]]
    await club.run_daily(1)
    assert club.nets() == []


async def test_a_round_dealt_just_after_the_bots_removal_keeps_the_league_for_good(club):
    await club.play_alone(club.ann, WIN)
    await remove_the_bot(club)
    await club.wait(1)
    await club.play_alone(club.ann, WIN)
    await club.wind_down()  # The host stops the bot before it has looked for departures again.
    for day in range(1, 100):
        await departures.note_absences(club.db, club.bot.application_id, [], club.now, club.now + day * DAY)
    assert await departures.due(club.db) == []


async def test_a_break_that_has_ended_anywhere_leaves_no_record(club):
    home = club.channel
    club.channel = elsewhere(club)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "break", days=1)))
    hashed = id_hash(-club.channel.id, club.ann.id)
    assert files_holding(club, hashed)
    await club.jump(2 * DAY)
    club.channel = home
    await forget(club, club.ann, "Everywhere")
    await club.restart()
    assert files_holding(club, hashed) == []


@pytest.mark.parametrize("asked", ["there", "elsewhere"])
async def test_a_direct_message_is_deleted_whole(club, asked):
    home = club.channel
    direct = elsewhere(club, WITH_THE_BOT)
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    await club.slash(club.ann, "settings week", direct, timezone="Asia/Kathmandu")
    await club.play_alone(club.ann, WIN, where=direct)
    club.stack(SIXTEEN, WIN)
    await club.slash(club.ann, "deal", direct)
    if asked == "there":
        club.channel = direct
        assert "deleted whole" in await forget(club, club.ann, "Here")
    else:
        club.channel = home
        assert "deleted whole" not in await forget(club, club.ann, "Everywhere")
    assert club.rounds() == []
    assert tables_holding(club, direct.id, club.ann.id, "Kathmandu") == set()
    assert files_holding(club, direct.id) == []
    await club.play_alone(club.ann, WIN, where=direct)
    assert len(club.rounds()) == 1


async def test_a_group_in_which_one_person_has_played_is_no_direct_message(club):
    club.channel = elsewhere(club)
    await club.play_alone(club.ann, LOSE)
    await forget(club, club.ann)
    assert [round_["players"] for round_ in club.rounds()] == [["forgotten"]]


@pytest.mark.parametrize(("command", "options"), [("forgetme", {}), ("break", {"days": 2})])
async def test_a_backups_folder_that_hangs_keeps_nobody_waiting(club, tmp_path, caplog, command, options):
    await club.play_alone(club.ann, WIN)
    club.bot.safekeeping.chosen_folder = tmp_path / "synced"
    hanging = lasting_lists.among_backups(tmp_path / "synced", club.path)
    hanging.parent.mkdir()
    os.mkfifo(hanging)  # Reading a named pipe waits for a writer.
    question = answer(await club.slash(club.ann, command, **options))
    await club.tap(club.ann, "Everywhere", question)
    assert "Everywhere" not in buttons(question)
    assert "does not answer" in caplog.text
    assert id_hash(EVERY_SERVER, club.ann.id) in lasting_lists.beside(club.path).read_text()


async def test_an_outage_is_no_removal(club):
    await club.play_alone(club.ann, WIN)
    await club.tend()  # Only a server that the bot has seen itself in can be counted as gone.
    await club.gateway_says("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.run_daily(1)
    assert await counted_as_gone(club) == []
    await pass_days(club, 30)
    assert club.nets() == [[1]]


async def test_coming_back_in_time_keeps_the_data(club):
    await club.play_alone(club.ann, WIN)
    await club.gateway_says("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.restart(downtime=29 * DAY)  # The simulated Discord still lists the server.
    assert await counted_as_gone(club) == []
    await pass_days(club, 31)
    assert club.nets() == [[1]]


async def test_being_forgotten_does_not_undo_an_admins_removal(club):
    await club.slash(club.admin, "settings remove", member=club.ann)
    assert "until they readmit you" in await club.says(club.ann, "forgetme")
    await forget(club, club.ann)
    await club.jump(WEEK)
    assert tables_holding(club, club.ann.id, "Ann") == set()
    await club.play_alone(club.ann, WIN)
    assert "Ann" not in await club.says(club.bo, "leaderboard")
    await club.slash(club.admin, "settings readmit", member=club.ann)
    assert "Ann" in await club.says(club.bo, "leaderboard")


async def test_a_champion_is_not_forgotten_while_discord_fails_to_take_the_role_back(club):
    role = club.guild.create_role("Champion")
    await club.slash(club.admin, "settings champion", role=role)
    await plays(club, club.ann, [BLACKJACK] * 10)
    await club.jump(WEEK)
    club.env.inject_error("DELETE", "*/roles/*", status=503)
    await forget(club, club.ann)
    assert "role_holders" in tables_holding(club, club.ann.id)
    await forget(club, club.ann)
    assert role.id not in club.role_ids(club.ann)
    assert tables_holding(club, club.ann.id) == set()


async def test_someone_unknown_is_not_noted_for_asking_to_be_forgotten(club):
    assert "no note is kept" in await forget(club, club.ann)
    assert tables_holding(club, club.ann.id) == set()


async def test_a_first_hand_is_enough_to_be_kept_off_the_boards(club):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    await forget(club, club.ann)
    assert tables_holding(club, id_hash(club.guild.id, club.ann.id)) == {"sitting_out", "lasting"}


async def test_removing_a_forgotten_person_again_stores_nothing_and_they_are_still_listed(club):
    await club.slash(club.admin, "settings remove", member=club.ann)
    await forget(club, club.ann)
    await club.jump(WEEK)
    assert "already" in await club.says(club.admin, "settings remove", member=club.ann)
    assert tables_holding(club, club.ann.id, "Ann") == set()
    assert "**Off the leaderboard**: **Someone**" in await club.says(club.admin, "settings show")


async def test_a_table_promises_no_rank_to_someone_who_sits_the_week_out(club):
    await club.play_alone(club.ann, LOSE)
    await forget(club, club.ann)
    club.stack(BLACKJACK)
    result = await club.says(club.ann, "deal", alone=True)
    assert "unranked" in result
    assert "count again from next week" in result
    assert "left today" not in result
