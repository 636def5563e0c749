import shutil
from io import BytesIO
from pathlib import Path

import discord
import pytest
from PIL import Image
from simcord.backend.serializers import guild_create_payload

from bot.store.db import files
from bot.store.db.database import Database
from bot.store.servers import servers
from tests.chat.club import BLACKJACK, WEEK, WIN, answer, buttons, text
from tests.chat.shortcuts import plays_in, skip
from tests.rig.messages import walk
from tests.samples import make
from tests.store.games import plays

A_GOOD_WEEK = [BLACKJACK] * 10


def last_post(club):
    return club.requests("POST", "/messages")[-1].json


def pictures(post):
    return [item for node in walk(post["components"]) if node["type"] == 12 for item in node["items"]]


async def add_the_bot(club, system_channel):
    """Remove the bot and add it again, since the simulated Discord adds it before a server has any channels."""
    backend = club.env.backend
    guild = club.guild
    backend.guilds[guild.id].system_channel_id = system_channel and system_channel.id
    await club.gateway_says("GUILD_DELETE", {"id": str(guild.id)})
    payload = guild_create_payload(backend, backend.guilds[guild.id])
    del payload["unavailable"]  # With this key, discord.py takes the event for the end of an outage.
    await club.gateway_says("GUILD_CREATE", payload)


async def test_the_announcement_pings_the_champions_alone_and_has_a_chart_and_play(club):
    for person in (club.ann, club.bo):
        await plays(club, person, A_GOOD_WEEK)
    await plays(club, club.cy, [WIN])
    await skip(club, WEEK)
    announcement = club.public()[-1]
    post = last_post(club)
    assert f"Well played, <@{club.ann.id}> and <@{club.bo.id}>!" in text(announcement)
    assert post["allowed_mentions"] == {"parse": [], "users": [club.ann.id, club.bo.id]}
    (chart,) = announcement.attachments
    (picture,) = pictures(post)
    assert Image.open(BytesIO(club.download(chart))).format == "PNG"
    assert picture["media"]["url"] == f"attachment://{chart.filename}"
    assert picture["description"] == "The leaders' totals from day to day, ending on Ann +15, Bo +15, Cy +1."
    club.stack(WIN)
    table = answer(await club.tap(club.dee, "Play", announcement))
    assert table.ephemeral
    assert "Stand" in buttons(table)
    assert text(club.public()[-1]) == text(announcement)


async def test_a_week_without_a_champion_pings_nobody_and_without_attach_files_has_no_chart(club):
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    plain = club.guild.create_text_channel("plain", overwrites=no_files)
    await plays_in(club, plain, club.ann, [WIN])
    await skip(club, WEEK)
    announcement = club.public(plain)[-1]
    post = last_post(club)
    assert "The week is over" in text(announcement)
    assert "<@" not in text(announcement)
    assert post["allowed_mentions"] == {"parse": [], "users": []}
    assert announcement.attachments == []
    assert pictures(post) == []


async def test_the_bot_says_hello_once_in_the_system_channel_with_play(club):
    await add_the_bot(club, club.channel)
    await club.restart()
    await add_the_bot(club, club.channel)
    (hello,) = club.public()
    assert "Holecard" in text(hello)
    club.stack(WIN)
    table = answer(await club.tap(club.ann, "Play", hello))
    assert table.ephemeral
    assert "Stand" in buttons(table)


@pytest.mark.parametrize("denied", [None, "send_messages"])
async def test_no_hello_is_tried_without_a_system_channel_that_the_bot_may_post_in(club, denied):
    system_channel = None
    if denied:
        muted = {club.guild.default_role: discord.PermissionOverwrite(**{denied: False})}
        system_channel = club.guild.create_text_channel("welcome", overwrites=muted)
    await add_the_bot(club, system_channel)
    assert club.requests("POST", "/messages") == []


async def test_a_server_stored_before_there_was_a_hello_counts_as_greeted(tmp_path):
    path = Path(shutil.copy(Path(make.__file__).with_name("format-1.db"), tmp_path))
    files.prepare(path)
    db = await Database.open(path)
    try:
        assert not await servers.note_greeting(db, make.GUILD)
        assert await servers.note_greeting(db, make.GUILD + 1)
    finally:
        await db.close()


async def test_a_server_that_was_deleted_comes_back_without_its_bars(club):
    await club.slash(club.admin, "settings remove", member=club.ann, tables=True)
    await club.gateway_says("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.run_daily(30)
    await add_the_bot(club, None)
    club.stack(WIN)
    assert "Stand" in buttons(answer(await club.slash(club.ann, "deal")))
