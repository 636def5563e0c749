"""This module decides where the answer goes when a request has changed a shared table or a final.

A private table needs no such decision, since its answer is always private.
"""

from enum import Enum, auto
from typing import NamedTuple

from bot.chat.kit.origin import Origin


class Via(Enum):
    """A request reaches a table in one of these ways."""

    COMMAND = auto()
    """Someone typed a command."""
    THE_MESSAGE = auto()
    """Someone tapped the table's public message."""
    OLD_COPY = auto()
    """Someone tapped a public message that the table has since moved from."""
    PRIVATE_COPY = auto()
    """Someone tapped a message that only they can see."""


class Place(Enum):
    """An answer goes to one of these places."""

    IN_PLACE = auto()
    """The table's message, which was tapped, changes."""
    AT_THE_BOTTOM = auto()
    """The answer is a new public message, which becomes the table's."""
    IN_PRIVATE = auto()
    """The answer is private, and any public message is brought up to date apart from it."""
    IN_PRIVATE_AND_AT_THE_BOTTOM = auto()
    """The answer is private, and a new public message follows it and becomes the table's."""


class Situation(NamedTuple):
    """A situation holds every fact that decides where an answer goes."""

    via: Via
    may_post: bool
    """This is True if the answer may be a new public message."""
    has_bot: bool
    """This is True where the bot is a member, and so can edit the table's message without a token."""
    may_repost: bool = False
    """This is True for a request that may bring the table to the bottom of the channel."""
    out_of_reach: bool = False
    """This is True if nothing but this request's token can show the others the table."""
    due_to_move: bool = False
    """This is True between rounds, for a message so old that Discord will soon limit its edits."""


def via(origin: Origin, message_id: int) -> Via:
    """Work out how a request came, given the id of the table's public message. Older messages have lower ids."""
    if not origin.tapped:
        return Via.COMMAND
    if origin.tapped_in_private:
        return Via.PRIVATE_COPY
    return Via.OLD_COPY if origin.tapped < message_id else Via.THE_MESSAGE


def place(situation: Situation) -> Place:
    """Choose where an answer goes."""
    if not situation.may_post:
        return Place.IN_PLACE if situation.via is Via.THE_MESSAGE else Place.IN_PRIVATE
    match situation.via:
        case Via.COMMAND:
            return Place.AT_THE_BOTTOM if situation.may_repost or situation.out_of_reach else Place.IN_PRIVATE
        case Via.THE_MESSAGE:
            return Place.AT_THE_BOTTOM if situation.may_repost or situation.due_to_move else Place.IN_PLACE
        case Via.OLD_COPY:
            return Place.IN_PRIVATE if situation.has_bot else Place.AT_THE_BOTTOM
        case Via.PRIVATE_COPY:
            return Place.IN_PRIVATE_AND_AT_THE_BOTTOM if situation.out_of_reach else Place.IN_PRIVATE
