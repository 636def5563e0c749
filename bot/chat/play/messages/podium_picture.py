"""This module puts the picture of a podium into a message."""

from collections.abc import Sequence
from functools import partial

from bot.chat.kit.layout import Attachment, Part, picture
from bot.chat.pictures.felt.podium import draw_podium
from bot.engine.rules import Rules
from bot.engine.table.view import Standing
from bot.language.phrases import listed, phrase

_BYTES = 12_000
"""A podium's picture is about this large."""


def podium_picture(standings: Sequence[Standing], rules: Rules, entrants: int = 0) -> tuple[Part, Attachment]:
    """Return the part that shows the best three, and its file. `entrants` is given for a cup."""
    top = [standing for standing in standings[:3] if not standing.absent]
    file = Attachment("podium.png", partial(draw_podium, top, rules, entrants), _BYTES)
    names = listed(standing.name or phrase("Someone") for standing in top)
    return picture(file, phrase("The podium: {names}", names=names)), file
