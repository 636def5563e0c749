import re

import discord
import pytest
from discord import app_commands

from bot.store.servers import servers
from tests.chat.club import answer, buttons, nodes, raw_text, text
from tests.chat.conversations import remove_the_bot


async def set_up(club):
    """Tap `Set up here` as the admin, and return the message that offers the next steps."""
    settings = answer(await club.slash(club.admin, "settings show"))
    return answer(await club.tap(club.admin, "Set up here", settings))


def menu(message, step):
    """Return the id of a message's menu or button for a step."""
    return next(node["custom_id"] for node in nodes(message) if node.get("custom_id", "").endswith(step))


async def test_one_tap_makes_the_league_visible_and_each_next_choice_is_one_more(club):
    steps = await set_up(club)
    (board,) = [message for message in club.public() if "This week" in text(message)]
    assert board.pinned
    await club.admin.select(steps, ["Europe/Berlin"], custom_id=menu(steps, "zone"))
    await club.admin.select(steps, ["5"], custom_id=menu(steps, "cup"))
    await club.admin.select(steps, [str(20 * 60 + 30)], custom_id=menu(steps, "cup_time"))
    assert "Saturday 20:30" in text(steps)
    await club.tap(club.admin, "Post each day's result", steps)
    make_a_role = menu(steps, "role")
    for _ in range(2):
        await club.tap_by_id(club.admin, make_a_role, steps)
    roles = club.env.backend.get_guild(club.guild.id).roles.values()
    (role,) = [role for role in roles if "champion" in role.name]
    chosen = servers.settings(club.db, club.guild.id)
    assert chosen.announce == club.channel.id
    assert chosen.calendar.timezone == "Europe/Berlin"
    assert chosen.champion_role == role.id
    assert int(role.permissions) == 0
    assert chosen.weekly_cup.day == 5
    assert text(steps).count("✅") == 5
    assert buttons(steps) == []
    assert "Set up here" not in buttons(answer(await club.slash(club.admin, "settings show")))


async def test_setting_up_is_for_admins_and_goes_on_without_a_pin(club):
    shown = answer(await club.slash(club.admin, "settings show"))
    hello = answer(await club.slash(club.ann, "leaderboard"))
    assert "Manage Server" in text(answer(await club.tap_by_id(club.ann, menu(shown, "set-up"), hello)))
    club.env.inject_error("PUT", "*/pins/*", status=403, code=50013)
    assert "The leaderboard is up" in text(await set_up(club))


@pytest.mark.parametrize("setting", ["board", "announce", "champion", "language", "cup"])
async def test_a_setting_is_saved_in_one_line_shown_with_no_option_and_cleared_only_by_off(club, setting):
    role = club.guild.create_role("Champion", permissions=discord.Permissions.none())
    club.env.backend.get_guild(club.guild.id).roles[role.id].position = 0
    choice = {"champion": {"role": role}, "language": {"language": "fr"}}.get(setting, {"channel": club.channel})
    command = f"settings {setting}"
    before = await club.says(club.admin, command)
    saved = await club.says(club.admin, command, **choice)
    assert saved[:2] == "✅ "
    assert saved.count("\n") == (1 if setting == "cup" else 0)  # A weekly cup adds a line for the next cup.
    assert saved[2:] != before
    assert "not both" in await club.says(club.admin, command, **choice, off=True)
    assert await club.says(club.admin, command) == saved[2:]
    assert await club.says(club.admin, command, off=True) == f"✅ {before}"


async def test_a_tables_save_names_just_what_changed(club):
    saved = await club.says(club.admin, "settings table", nudge=False, turn_seconds=45)
    assert saved == "✅ **New tables**: nudges off"
    assert "Casino · **Ranked**: Casino" in await club.says(club.admin, "settings table", rules="casino")


async def test_each_line_of_the_settings_leads_to_its_command(club):
    shown = answer(await club.slash(club.admin, "settings show"))
    lines = [node["content"] for node in nodes(shown) if node["type"] == 10][1:]
    assert len(lines) == 9
    for line in lines:
        assert re.search(r"</settings \w+:\d+>$", line)


async def test_help_says_how_to_play_and_its_buttons_lead_everywhere(club):
    page = answer(await club.slash(club.ann, "help"))
    for words in ("21", "ace 1 or 11", "**soft**"):
        assert words in text(page)
    leads_to = {"Rules": "Home rules", "Practice": "1 of 10", "Leaderboard": "This week", "My stats": "no record yet"}
    for label, words in leads_to.items():
        opened = answer(await club.tap(club.ann, label, page))
        assert opened.ephemeral, label
        assert words in text(opened)
    all_commands = answer(await club.tap(club.ann, "All commands", page))
    listed = re.findall(r"</([a-z ]+):\d+>", raw_text(all_commands))
    commands = club.bot.tree.walk_commands()
    every = {command.qualified_name for command in commands if isinstance(command, app_commands.Command)}
    assert {name for name in every - set(listed) if not name.startswith("settings")} == {"help"}
    assert "New here?" in text((await club.tap(club.ann, "Play", page)).followups[-1])


async def test_a_name_never_becomes_a_command(club):
    await club.slash(club.member("`/forgetme`"), "deal")
    assert "</forgetme" not in raw_text(club.table)


async def test_a_new_role_is_set_though_discords_event_for_it_has_not_come(club, monkeypatch):
    steps = await set_up(club)
    emit = club.env.backend.emit

    def emit_all_but_new_roles(event, data):
        if event != "GUILD_ROLE_CREATE":
            emit(event, data)

    monkeypatch.setattr(club.env.backend, "emit", emit_all_but_new_roles)
    await club.tap(club.admin, "Make a champion's role", steps)
    assert club.bot.get_guild(club.guild.id).get_role(servers.settings(club.db, club.guild.id).champion_role) is None
    assert "no longer exists" not in text(steps)


@pytest.mark.parametrize("command", ["settings board", "settings announce", "settings cup"])
async def test_choosing_a_channel_where_the_bot_is_no_member_says_that_it_needs_the_bot(club, command):
    await remove_the_bot(club)
    said = await club.says(club.admin, command, channel=club.channel)
    assert "needs Holecard's bot" in said
    assert "oauth2/authorize" in said
