"""These tests cover conversations, servers without the bot, and the application's own set-up."""

from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from bot.chat.kit.invite import PERMISSIONS
from tests.process import group as evening
from tests.rig.players import exported, round_number
from tests.rig.venues import AMONG_PEOPLE, IN_A_SERVER, USE_EXTERNAL_APPS, WITH_THE_BOT
from tests.rig.wire import ADMIN, EVERYONE

COMMANDS_ONLY = {"scopes": ["applications.commands"], "permissions": "64"}


async def test_a_game_in_a_group_goes_on_across_a_kill_and_dead_tokens_without_the_bots_own(wire):
    await wire.start()
    people, group = await evening.begin(wire, minutes=10)
    await wire.restart()
    for ends in (2, 4):
        last = round_number(wire.table(group)) + ends
        await evening.play_until(wire, people, group, lambda table, last=last: round_number(table) >= last)
        for reply in wire.rest.replies.values():
            reply.expired = True
    assert "pile 50" in (await wire.slash(people["Ann"], group, "settings table", pile=50)).message.text
    assert len(await exported(wire)) > 5
    assert wire.rest.mistakes == []


async def test_a_conversation_speaks_the_language_of_whoever_first_played_there(wire):
    await wire.start()
    ann, bo = wire.user("Ann"), wire.user("Bo")
    group = wire.elsewhere(AMONG_PEOPLE, ann, bo)
    wire.locales[ann] = "de"
    await wire.slash(ann, group, "table open")
    await wire.settle()
    assert "Diese Woche" in (await wire.slash(bo, group, "leaderboard")).message.text
    assert "This week" in (await wire.slash(bo, wire.elsewhere(WITH_THE_BOT, bo), "leaderboard")).message.text


async def test_someone_whose_answers_discord_makes_private_plays_alone_and_takes_nobodys_table_away(wire):
    await wire.start()
    ann, bo = wire.user("Ann"), wire.user("Bo", EVERYONE & ~USE_EXTERNAL_APPS)
    channel = wire.elsewhere(IN_A_SERVER, ann, bo)
    assert "Use External Apps" in (await wire.slash(bo, channel, "table open")).private.text
    assert "own:" in str((await wire.slash(bo, channel, "deal")).private.buttons)
    await wire.slash(ann, channel, "table open")
    await wire.slash(ann, channel, "table close")
    await wire.settle()
    podium = wire.table(channel)
    await wire.click(bo, podium, "Play again")
    await wire.settle()
    (table,) = wire.messages(channel)
    assert "Stake 1" in table.buttons
    assert wire.rest.mistakes == []


async def test_adding_the_bot_later_keeps_a_servers_rounds_and_settings(wire):
    await wire.start()
    ann = wire.user("Ann", ADMIN)
    channel = wire.elsewhere(IN_A_SERVER, ann)
    await wire.slash(ann, channel, "settings table", pile=77)
    await wire.slash(ann, channel, "deal")
    await wire.slash(ann, channel, "leave")
    wire.servers[channel] = wire.venues.pop(channel).guild
    wire.rest.without_the_bot.clear()
    await wire.restart()
    assert "77" in (await wire.slash(ann, channel, "settings show")).message.text
    assert "**Ann**" in (await wire.slash(ann, channel, "leaderboard")).message.text


@pytest.mark.parametrize(("kinds", "deal"), [("01", ([0, 1], [0, 1, 2])), ("0", ([0], [0, 1]))])
async def test_a_command_is_offered_only_where_it_can_work(wire, kinds, deal):
    wire.rest.application["integration_types_config"] = {kind: {} for kind in kinds}
    await wire.start()
    offered = {command["name"]: (command["integration_types"], command["contexts"]) for command in wire.rest.commands}
    assert offered["deal"] == deal
    assert offered["cup"] == ([0], [0])
    await wire.until(lambda: "Add it to a server" in wire.output())
    assert ("Add it to your account" in wire.output()) == ("1" in kinds)
    assert "WARNING" not in wire.output()


async def test_a_new_application_gets_the_bot_in_its_link_a_description_and_an_icon_and_keeps_all_else(wire):
    installs = {kind: {"oauth2_install_params": dict(COMMANDS_ONLY)} for kind in "01"}
    wire.rest.application |= {"description": "", "icon": None, "integration_types_config": installs}
    await wire.start()
    await wire.until(lambda: "Its database" in wire.output())
    now = wire.rest.application
    link = {"scopes": ["applications.commands", "bot"], "permissions": str(PERMISSIONS.value | 64)}
    assert now["integration_types_config"] == installs | {"0": {"oauth2_install_params": link}}
    assert Image.open(BytesIO(b64decode(now["icon"].partition(",")[2]))).size == (256, 256)
    assert "/deal" in now["description"]
    assert "adds the bot, a description and an icon." in wire.output()
    await wire.restart()
    await wire.until(lambda: wire.output().count("Its database") == 2)
    assert sum(call.method == "PATCH" for call in wire.rest.calls) == 3


async def test_the_bot_goes_on_and_says_what_to_do_if_discord_refuses_that(wire):
    wire.rest.application["integration_types_config"] = {"0": {"oauth2_install_params": COMMANDS_ONLY}}
    wire.faults.add("PATCH applications/@me", status=403, times=None)
    await wire.start()
    await wire.until(lambda: "add `bot` to the scopes" in wire.output())
    assert (await wire.slash(wire.user("Ann"), wire.channels[0], "deal")).message.buttons
