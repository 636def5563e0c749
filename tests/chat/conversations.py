"""simcord has no groups or user installs, so a channel's interactions are described as if they came from one."""

from tests.rig.venues import AMONG_PEOPLE, IN_A_SERVER, Venue


def elsewhere(club, context=AMONG_PEOPLE, channel=None):
    """Return a channel that the bot takes for a conversation, or for part of a server that it is not in."""
    channel = channel or club.guild.create_text_channel("elsewhere")
    guild = club.env.backend.snowflake() if context == IN_A_SERVER else None
    redescribe(club, channel, Venue(context, (club.ann.id,), guild).describe)
    return channel


async def remove_the_bot(club):
    """Remove the bot from the club's server, where Ann still has the app."""
    await club.gateway_says("GUILD_DELETE", {"id": str(club.guild.id)})
    redescribe(club, club.channel, Venue(IN_A_SERVER, (club.ann.id,), club.guild.id).describe)


def redescribe(club, channel, describe):
    """Pass each interaction in a channel through `describe` before the bot hears of it."""
    backend = club.env.backend
    emit = club.env.backend.emit

    def described(event, payload):
        there = event == "INTERACTION_CREATE" and payload["channel_id"] == str(channel.id)
        emit(event, describe(payload) if there else payload)

    backend.emit = described


def by_the_bots_token(club, channel):
    """Return the method and path of each request that the bot made to a channel with its own token."""
    return [(sent.method, sent.path) for sent in club.env.http_requests if f"channels/{channel.id}" in sent.path]
