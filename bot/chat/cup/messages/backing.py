"""The offer to back a finalist, and what someone who has done so is told."""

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
    """Return the question, and a button for each finalist."""
    buttons = [
        Button(_label(cup, one), Back(cup.id, place)) for place, one in enumerate(cup.finalists) if not one.withdrawn
    ]
    return [text(phrase("📣 Watching? Back a player:")), row(buttons)]


def choice(cup: Cup, finalist: int, *, can_undo: bool) -> list[Part]:
    backed = bold(cup.name_of(cup.finalists[finalist]))
    return [text(phrase("📣 You back {name}.", name=backed)), row([Button(UNDO, Back(cup.id))] if can_undo else [])]


def _label(cup: Cup, finalist: Entrant) -> Text:
    """Return a name that fits on a button. A long one keeps its end, by which namesakes are told apart."""
    name = visible(cup.name_of(finalist))
    if cell_len(name) > _LONGEST_LABEL:
        return f"{set_cell_size(name, _LONGEST_LABEL - 5).rstrip()}…{name[-4:]}"
    return name or phrase("Someone")
