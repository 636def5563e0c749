"""This module builds the offer to back a finalist, and what someone who has done so is told."""

from rich.cells import cell_len, set_cell_size

from bot.chat.kit.layout import Button, Part, row, text
from bot.chat.kit.markdown import bold
from bot.chat.play.messages.cup_buttons import Back
from bot.engine.cup.state import Cup, Entrant
from bot.engine.names import visible
from bot.language.phrases import Text, phrase, term

UNDO = term("button", "Undo")
_LONGEST_LABEL = 14


def offer(cup: Cup) -> list[Part]:
    """Invite onlookers to back a finalist, with a button for each finalist who has not withdrawn."""
    buttons = [
        Button(_label(cup, finalist), Back(cup.id, place))
        for place, finalist in enumerate(cup.finalists)
        if not finalist.withdrawn
    ]
    return [text(phrase("📣 Watching? Back a player:")), row(buttons)]


def choice(cup: Cup, finalist: int, *, can_undo: bool) -> list[Part]:
    """Tell someone whom they back, given that finalist's place among the finalists."""
    backed = bold(cup.name_of(cup.finalists[finalist]))
    return [text(phrase("📣 You back {name}.", name=backed)), row([Button(UNDO, Back(cup.id))] if can_undo else [])]


def _label(cup: Cup, finalist: Entrant) -> Text:
    """Return a name that fits on a button. A long name keeps its end, by which namesakes are told apart."""
    name = visible(cup.name_of(finalist))
    if cell_len(name) > _LONGEST_LABEL:
        return f"{set_cell_size(name, _LONGEST_LABEL - 5).rstrip()}…{name[-4:]}"
    return name or phrase("Someone")
