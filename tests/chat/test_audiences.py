"""These tests check who counts as a moderator, in a server and in a conversation."""

import pytest

from bot.chat.audiences import origin_of
from tests.chat.conversations import elsewhere
from tests.rig.venues import AMONG_PEOPLE, WITH_THE_BOT

TWO_TWENTIES = "Ts Td 9h Ks Kd 8c"


async def origin_of_a_command(club, person):
    """Have someone type a command in the club's channel, and return the origin that is worked out for it."""
    interactions = []

    async def on_interaction(interaction):
        interactions.append(interaction)

    club.bot.add_listener(on_interaction)
    await club.slash(person, "help")
    (interaction,) = interactions
    return origin_of(club.db, interaction)


@pytest.mark.parametrize("context", [AMONG_PEOPLE, WITH_THE_BOT], ids=["group", "direct"])
async def test_anyone_in_a_conversation_is_a_moderator(club, context):
    club.channel = elsewhere(club, context)
    origin = await origin_of_a_command(club, club.ann)
    assert origin.person.moderator


@pytest.mark.parametrize(
    ("permission", "moderates"), [("manage_messages", True), ("administrator", True), ("manage_guild", False)]
)
async def test_a_servers_moderators_are_those_who_can_manage_messages(club, permission, moderates):
    origin = await origin_of_a_command(club, club.member("Zoe", **{permission: True}))
    assert origin.person.moderator is moderates


async def test_anyone_in_a_group_can_close_a_game_that_someone_else_began(club):
    club.channel = elsewhere(club)
    await club.gather(club.ann, club.bo, cards=TWO_TWENTIES)
    await club.slash(club.cy, "table close")
    assert "last round" in club.text
