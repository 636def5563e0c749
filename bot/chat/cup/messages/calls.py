"""This module builds the posts that mention a cup's players when it is time to play."""

from collections.abc import Iterable

from bot.chat.cup.messages import backing
from bot.chat.kit.layout import Message, text
from bot.chat.kit.markdown import small, strong
from bot.chat.play.messages.cup_buttons import CupAction, cup_buttons
from bot.engine.cup.state import Cup, Entrant
from bot.language.phrases import phrase


def mentionable(entrants: Iterable[Entrant]) -> list[int]:
    """List the ids of the entrants who can be mentioned. Someone who has been forgotten has a negative id."""
    return [entrant.id for entrant in entrants if entrant.id > 0]


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def start_call(cup: Cup, users: list[int]) -> Message:
    """Tell these entrants that the cup has begun, above a button that takes each to their heat."""
    begun = strong(phrase("🏆 The cup has begun."))
    return Message([text(small(mentions(users)), begun), cup_buttons(cup.id, CupAction.PLAY)])


def finalists_call(cup: Cup, *, takes_backers: bool) -> Message:
    """Tell the finalists that it is time to play and, while backing is open, offer everyone else a player to back."""
    players = mentions(mentionable(cup.finalists_left))
    if cup.has_heats:
        call = phrase("{players}, you are in the final!", players=players)
    else:
        call = phrase("{players}, the cup has begun!", players=players)
    offer = backing.offer(cup) if takes_backers else []
    return Message([text(call), *offer])
