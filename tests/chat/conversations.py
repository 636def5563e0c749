"""simcord has no groups or user installs, so a channel's interactions are described as if they came from one."""

from tests.rig.venues import AMONG_PEOPLE, IN_A_SERVER, Venue


def elsewhere(club, context=AMONG_PEOPLE, channel=None):
    """A channel of the club's, which the bot takes for a conversation or for that of a server which it is not in."""
    backend, channel = club.env.backend, channel or club.guild.create_text_channel("elsewhere")
    venue, emit = Venue(context, (club.ann.id,), backend.snowflake() if context == IN_A_SERVER else None), backend.emit

    def described(event, payload):
        there = event == "INTERACTION_CREATE" and payload["channel_id"] == str(channel.id)
        emit(event, venue.describe(payload) if there else payload)

    backend.emit = described
    return channel


def by_the_bots_token(club, channel):
    return [(sent.method, sent.path) for sent in club.env.http_requests if f"channels/{channel.id}" in sent.path]
