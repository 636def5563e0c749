"""What the two ways of showing a table have in common."""

from typing import Protocol

from bot.chat.kit.replies import Reply, Visibility
from bot.engine.refusal import Refused
from bot.language.phrases import Phrase, Text
from bot.store.location import Location


class Display(Protocol):
    COUNTED: Phrase
    """What to say of a request that changed the table, if its answer fails. Or it would be made again."""

    async def answer(self, reply: Reply, location: Location, visibility: Visibility, remark: Text) -> None:
        """A request that changed the table."""

    async def refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        """Answer a request that did not, or raise the refusal."""
