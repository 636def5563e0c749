"""Where the answer goes, when a request has changed a shared table or a final. A private table's is always private."""

from enum import Enum, auto
from typing import NamedTuple

from bot.chat.kit.origin import Origin


class Via(Enum):
    """How a request came."""

    COMMAND = auto()
    THE_MESSAGE = auto()
    OLD_COPY = auto()
    """A tap on a public message that the table has since moved from."""
    PRIVATE_COPY = auto()


class Place(Enum):
    IN_PLACE = auto()
    """The table's message, which was tapped, changes."""
    AT_THE_BOTTOM = auto()
    """The answer is a new public message, which becomes the table's."""
    IN_PRIVATE = auto()
    """The answer is private, and any public message is brought up to date apart from it."""
    IN_PRIVATE_AND_AT_THE_BOTTOM = auto()


class Situation(NamedTuple):
    via: Via
    may_post: bool
    has_bot: bool
    may_come_down: bool = False
    """This is True for a request that may bring the table to the bottom of the channel."""
    out_of_reach: bool = False
    """This is True if nothing but this request's token can show the others the table."""
    due_to_move: bool = False
    """This is True between rounds, for a message so old that Discord will soon limit its edits."""


def via(origin: Origin, message_id: int) -> Via:
    if not origin.tapped:
        return Via.COMMAND
    if origin.tapped_in_private:
        return Via.PRIVATE_COPY
    return Via.OLD_COPY if origin.tapped < message_id else Via.THE_MESSAGE


def place(situation: Situation) -> Place:
    if not situation.may_post:
        return Place.IN_PLACE if situation.via is Via.THE_MESSAGE else Place.IN_PRIVATE
    match situation.via:
        case Via.COMMAND:
            return Place.AT_THE_BOTTOM if situation.may_come_down or situation.out_of_reach else Place.IN_PRIVATE
        case Via.THE_MESSAGE:
            return Place.AT_THE_BOTTOM if situation.may_come_down or situation.due_to_move else Place.IN_PLACE
        case Via.OLD_COPY:
            return Place.IN_PRIVATE if situation.has_bot else Place.AT_THE_BOTTOM
        case Via.PRIVATE_COPY:
            return Place.IN_PRIVATE_AND_AT_THE_BOTTOM if situation.out_of_reach else Place.IN_PRIVATE
