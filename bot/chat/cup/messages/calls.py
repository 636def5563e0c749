"""The posts that mention a cup's players when it is time to play."""

from collections.abc import Iterable

from bot.chat.cup.messages import backing
from bot.chat.kit.layout import Message, text
from bot.chat.kit.markdown import small, strong
from bot.chat.play.messages.cup_buttons import CupAction, cup_buttons
from bot.engine.cup.state import Cup
from bot.language.phrases import phrase


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def start_call(cup: Cup, users: list[int]) -> Message:
    begun = strong(phrase("🏆 The cup has begun."))
    return Message([text(small(mentions(users)), begun), cup_buttons(cup.id, CupAction.PLAY)])


def finalists_call(cup: Cup, *, takes_backers: bool) -> Message:
    players = mentions(one.id for one in cup.finalists_left if one.id > 0)
    if cup.has_heats:
        call = phrase("{players}, you are in the final!", players=players)
    else:
        call = phrase("{players}, the cup has begun!", players=players)
    return Message([text(call), *(backing.offer(cup) if takes_backers else ())])
