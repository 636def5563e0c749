"""Trouble at one table, in one server or for one person spreads no further."""

import asyncio

import discord
import pytest

from bot.chat.league import announcing
from bot.chat.routing import COSTLY_A_MINUTE
from bot.engine.round.state import Move
from bot.engine.table.terms import Limits
from bot.store.servers import departures
from tests.chat.club import BLACKJACK, MINUTE, SIXTEEN, WEEK, WIN, answer, buttons, text
from tests.chat.conversations import redescribe
from tests.chat.play.handler_room import handler_room
from tests.chat.shortcuts import has_played
from tests.store.games import ANN, HERE

room = pytest.fixture(handler_room)


async def another_server(club, *rounds):
    """Make a second server in which Zoe has played these rounds, and return its channel."""
    guild = club.env.create_guild("Other")
    channel = guild.create_text_channel("cards")
    await club.play_alone(club.member("Zoe", guild), *rounds, where=channel)
    return channel


def without_the_bots_user(club):
    """Make discord.py see the club as a server that added only the commands."""
    club.bot._connection._remove_guild(club.bot.get_guild(club.guild.id))
    owners = {"authorizing_integration_owners": {"0": str(club.guild.id)}}
    redescribe(club, club.channel, lambda event: event | owners)


async def test_an_announcement_that_hangs_holds_up_no_other(club, monkeypatch):
    announce = announcing.announce

    async def hanging(db, uploads, guild, *rest):
        await asyncio.sleep(WEEK if guild.id == club.guild.id else 0)
        await announce(db, uploads, guild, *rest)

    monkeypatch.setattr(announcing, "announce", hanging)
    await club.play_alone(club.ann, WIN)
    other = await another_server(club, WIN)
    await club.jump(WEEK)
    assert "week is over" not in text(club.public()[-1])
    assert "week is over" in text(club.public(other)[-1])


async def test_a_deletion_that_fails_stops_no_announcement_and_is_taken_up_again(club, monkeypatch, caplog):
    other = await another_server(club, WIN)
    await has_played(club, club.ann, *[BLACKJACK] * 5)
    await club.gateway_says("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.db.write("UPDATE servers SET days_gone = 30 WHERE guild = ?", (club.guild.id,))
    with monkeypatch.context() as broken:
        broken.setattr(departures, "_ROWS_A_STEP", 2)
        broken.setattr(
            departures, "_DELETING_STEPS", (departures._DELETING_STEPS[0], "servers WHERE json(?1 || '}' || ?2)")
        )
        await club.jump(WEEK)
    assert "week is over" in text(club.public(other)[-1])
    assert len(club.rounds()) == 1
    caplog.clear()
    await club.tend()
    assert len(await club.db.read("SELECT * FROM servers")) == 1


async def test_a_server_without_the_bots_user_plays_is_kept_and_can_forget(club):
    await club.tend()
    without_the_bots_user(club)
    await club.wait(1)
    await club.play_alone(club.ann, WIN)
    await club.run_daily(31)
    assert club.nets() == [[1]]
    assert "[Add the bot](https://discord.com/oauth2/authorize?" in await club.says(club.admin, "settings show")
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    assert club.rounds()[0]["players"] == ["forgotten"]


async def test_another_applications_token_deletes_no_server(room):
    await room.play_alone(ANN, WIN)
    await departures.note_absences(room.db, 1, [HERE.guild], room.now, room.now)
    for day in range(40):
        await departures.note_absences(room.db, 12345, [], room.now, room.now + day * 86_400)
    assert await departures.due(room.db) == []


async def test_costly_commands_are_limited_for_each_person_and_play_is_not(club):
    for _ in range(COSTLY_A_MINUTE):
        assert "no record" in await club.says(club.ann, "stats")
    assert "limited to 10 a minute" in await club.refusal(club.slash(club.ann, "strategy"))
    assert "no record" in await club.says(club.bo, "stats")
    club.stack(SIXTEEN)
    assert "Stand" in buttons(answer(await club.slash(club.ann, "deal")))
    await club.wait(MINUTE)
    assert "no record" in await club.says(club.ann, "stats")


async def test_a_table_that_cannot_settle_is_set_aside_with_a_notice(club):
    club.stack(WIN, SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.tap(club.ann, "Stand")
    await club.tap(club.ann, "Stake 1")
    table = club.table
    await club.db.write("UPDATE rounds SET number = 2")
    assert "was damaged" in text(answer(await club.tap(club.ann, "Stand")))
    (notice,) = club.public()
    assert notice.id == table.id
    assert "was damaged" in text(notice)
    assert len(await club.db.read("SELECT * FROM unreadable_tables")) == 1
    club.stack(SIXTEEN)
    assert "Stand" in buttons(answer(await club.slash(club.ann, "deal")))


@pytest.mark.parametrize("damage", ['{"rules": "snap"}', '{"calendar": {"timezone": "Mars"}}', "{"])
async def test_damaged_settings_give_way_to_the_usual_ones(room, damage):
    await room.deal(ANN, SIXTEEN, stake=1)
    await room.db.write("UPDATE servers SET settings = ?", (damage,))
    await room.restart()
    await room.move(ANN, Move.STAND)
    assert room.nets() == [[-1]]


async def test_the_bot_starts_and_plays_on_with_damaged_settings(club):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal", stake=1)
    await club.db.write("UPDATE servers SET settings = '{'")
    await club.restart()
    await club.tap(club.ann, "Stand")
    assert club.nets() == [[-1]]


async def test_an_admin_is_told_of_channels_in_which_the_champion_role_could_not_be_checked(club):
    role = club.guild.create_role("Champion")
    assert "could not check" not in await club.says(club.admin, "settings champion", role=role)
    club.guild.create_text_channel(
        "staff", overwrites={club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    )
    assert "cannot see 1 channel, so it could not check" in await club.says(club.admin, "settings champion", role=role)


async def test_a_table_that_is_set_aside_stops_nobody_being_forgotten(room):
    await room.deal(ANN, WIN)
    await room.move(ANN, Move.STAND)
    await room.deal(ANN, SIXTEEN, stake=1)
    await room.db.write("UPDATE rounds SET number = 2")
    await room.forget(ANN)
    assert await room.db.read("SELECT name FROM players") == [("",)]
    assert await room.db.read("SELECT * FROM unreadable_tables") == []


async def test_a_table_that_is_set_aside_stops_no_change_of_settings(room):
    await room.deal(ANN, SIXTEEN)
    await room.db.write("CREATE TRIGGER damage BEFORE UPDATE ON tables BEGIN SELECT RAISE(ABORT, ''); END")
    changed = await room.choose(limits=Limits(max_stake=2))
    await room.tables.amend(HERE.guild, changed)
    assert len(await room.db.read("SELECT * FROM unreadable_tables")) == 1
