"""A post that is due goes up when it can, and the admins are told what stands in its way."""

import discord
import pytest

from tests.chat.club import BLACKJACK, DAY, HOUR, MINUTE, WEEK, buttons, text
from tests.chat.shortcuts import plays_in, skip


def time_the_bot_out(club):
    """Have Discord refuse all the bot's posts, as it does while a moderator has timed the bot out."""
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)


def in_the_backend(club, change, *arguments, **options):
    """Call a method of the simulated Discord, so that the bot gets the event for it."""
    with club.env._bot_scope():
        return getattr(club.env.backend, change)(*arguments, **options)


@pytest.mark.parametrize(("minutes", "is_held"), [(5, True), (40, False)])
async def test_a_weekly_cup_is_posted_after_the_bots_timeout_while_it_is_of_use(club, minutes, is_held):
    await club.slash(club.admin, "settings cup", day="Friday")
    await club.jump(DAY + 19 * HOUR + 49 * MINUTE)
    time_the_bot_out(club)
    await club.wait((minutes + 1) * MINUTE)
    club.clear_errors()
    await club.wait(4 * MINUTE)
    posts = club.public()
    settings = await club.says(club.admin, "settings show")
    if is_held:
        (post,) = posts
        assert "Join" in buttons(post)
        assert "The last cup was not held" not in settings
    else:
        assert posts == []
        assert "The last cup was not held" in settings


async def test_a_weekly_cups_locked_thread_is_named_to_the_admins(club):
    no_moderating = {club.guild.default_role: discord.PermissionOverwrite(manage_threads=False)}
    thread = club.thread(club.guild.create_text_channel("cups", overwrites=no_moderating))
    await club.slash(club.admin, "settings cup", thread, day="Friday")
    club.env.backend.get_channel(thread.id).thread_metadata.locked = True
    await club.restart()
    assert "is locked" in await club.says(club.admin, "settings show")
    assert "is locked" in await club.says(club.admin, "settings cup", hour=21)


async def test_a_weekly_cups_deleted_role_is_not_mentioned(club):
    role = club.guild.create_role("Cards", mentionable=True)
    await club.slash(club.admin, "settings cup", day="Friday", role=role)
    in_the_backend(club, "delete_role", club.guild.id, role.id)
    await club.jump(DAY + 19 * HOUR + 52 * MINUTE)
    (post,) = club.public()
    assert "<@&" not in text(post)
    assert "only a role that exists" in await club.says(club.admin, "settings show")


async def test_a_board_that_could_not_be_pinned_says_so(club):
    club.env.inject_error("PUT", "*/pins/*", status=400, code=30003, times=None)
    assert "not pinned" in await club.says(club.admin, "settings board", channel=club.channel)
    assert "not pinned" in await club.says(club.admin, "settings show")


@pytest.mark.parametrize("was_pinned", [True, False])
async def test_a_board_that_is_posted_afresh_is_pinned_if_the_old_one_was(club, was_pinned):
    await club.slash(club.admin, "settings board", channel=club.channel)
    (old,) = club.public()
    club.env.backend.get_message(club.channel.id, old.id).pinned = was_pinned
    club.env.inject_error("PATCH", f"*/messages/{old.id}", status=403, code=50005, times=None)
    await club.play_alone(club.ann, BLACKJACK, alone=True)
    await club.wait(2 * MINUTE)
    new = club.public()[-1]
    assert new.id != old.id
    assert new.pinned is was_pinned


async def test_a_week_that_was_played_in_a_room_that_is_gone_is_announced_in_the_system_channel(club):
    room = club.guild.create_text_channel("room")
    club.env.backend.guilds[club.guild.id].system_channel_id = club.channel.id
    await club.restart()
    await plays_in(club, room, club.ann, [BLACKJACK] * 10)
    in_the_backend(club, "delete_channel", room.id)
    await skip(club, WEEK)
    assert "**Ann** wins the week" in text(club.public()[-1])
