"""A table's buttons, and what a tap on one means. Ids are `table:<id>:<version>:<action>[:<amount>]`."""

from enum import StrEnum, auto

from bot.chat.kit.layout import Part, Style, button, row
from bot.engine.amounts import WHOLE
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.words.table import move_label

HANDLER, HINT_HANDLER = "table", "hint"
_BUTTONS_ACROSS, _LETTERS_ACROSS = 4, 20
"""What fits in one row on a phone."""
_STYLES = {Move.HIT: Style.primary, Move.TWIST: Style.primary, Move.STAND: Style.success, Move.STICK: Style.success}


class Action(StrEnum):
    """What a button does, if it is not a move."""

    READY = auto()
    JOIN = auto()
    DEAL = auto()
    LEAVE = auto()
    CARDS = auto()
    AGAIN = auto()


def rows(view: TableView, viewer: int | None = None) -> list[Part | None]:
    def tap(label: str, *action: object, style: Style = Style.secondary) -> Part:
        return button(label, HANDLER, *view.version, *action, style=style)

    def stakes(action: str) -> list[Part]:
        return [tap(f"Stake {amount:,}", action, amount, style=Style.primary) for amount in _amounts(view)]

    if view.stage is Stage.OVER:
        return [row([tap("Play again", Action.AGAIN, style=Style.primary)])]
    others = []
    if view.stage is Stage.ROUND:
        main = [tap(move_label(move), move, style=_STYLES.get(move, Style.secondary)) for move in view.moves]
        if Move.STAKE in view.moves:
            main = stakes(Move.STAKE)
        if view.private and viewer is None:
            others.append(tap("My cards", Action.CARDS))
        if view.terms.hints and view.traits.advised and main:
            others.append(button("Hint", HINT_HANDLER, *view.version))
        if view.joinable and viewer is None:
            others.append(tap("Join", Action.JOIN))
    else:
        main = stakes(Action.READY) if view.stakes_open else [tap("Play", Action.READY, style=Style.primary)]
        if view.stage is Stage.LOBBY and view.seated:
            others.append(tap("Deal", Action.DEAL, style=Style.success))
        if view.seated:
            others.append(tap("Leave", Action.LEAVE))
    if viewer is not None:  # A private copy is not repainted when others move.
        others.append(tap("Refresh", Action.CARDS))
    both = main + others
    if len(both) <= _BUTTONS_ACROSS and sum(len(part["label"]) for part in both) <= _LETTERS_ACROSS:
        return [row(both)]
    return [row(main[:_BUTTONS_ACROSS]), row(main[_BUTTONS_ACROSS:] + others)]


def picture(words: list[str]) -> c.Version:
    return c.Version(words[0], int(words[1]))


def command(by: c.Actor, action: str, amount: int | None) -> c.Request:
    match action:
        case Action.READY:
            return c.Stake(by, amount)
        case Action.JOIN:
            return c.Join(by)
        case Action.DEAL:
            return c.Start(by)
        case Action.LEAVE:
            return c.Leave(by)
    return c.Play(by, Move(action), amount)


def _amounts(view: TableView) -> list[int]:
    """Every stake of a narrow range, or three across a wide one, as far as some pile here can pay."""
    limits = view.terms.limits
    richest = max((seat.pile // WHOLE for seat in view.asked or view.seated), default=limits.pile)
    least, most = limits.min_stake, min(limits.max_stake, richest)
    middle = round((least * most) ** 0.5)
    middle = round(middle, 1 - len(str(middle))) if most - least > 20 else middle
    return sorted({least, min(max(middle, least + 1), most), most})
