"""A table's buttons, and what a tap on one means."""

from collections.abc import Iterator
from enum import StrEnum, auto
from statistics import mode
from typing import Literal

from bot.chat.kit.layout import Button, Message, Part, Style, row, text
from bot.chat.kit.taps import Tap
from bot.chat.play.messages.cup_buttons import CupAction, cup_button
from bot.chat.play.messages.onward import ONWARD
from bot.chat.play.messages.play_alone import PlayAlone
from bot.engine.amounts import Counters, whole
from bot.engine.round.move_names import LABELS
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table.flow import GAME_OVER
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.language.phrases import Text, phrase, term
from bot.preferences import Look

_Kind = Literal["table", "own", "heat"]
_DEALER_READY = phrase("Ready to deal")
_STYLES = {Move.HIT: Style.primary, Move.TWIST: Style.primary, Move.STAND: Style.success, Move.STICK: Style.success}


class Action(StrEnum):
    """What a button does, if it is not a move."""

    READY = auto()
    JOIN = auto()
    DEAL = auto()
    LEAVE = auto()
    CARDS = auto()
    AGAIN = auto()
    HINT = auto()
    SCORES = auto()
    DEALER_READY = auto()


class TableTap(Tap):
    kind: _Kind
    """Shared, someone's own or a cup's heat. The id finds the table, and this says what to do once that is gone."""
    table: str
    version: int
    action: str
    """An `Action` or a `Move`."""
    amount: Counters | None = None

    def __post_init__(self) -> None:
        if self.action not in (*Action, *Move):
            raise ValueError(self.action)

    @classmethod
    def first_words(cls) -> tuple[str, ...]:
        return "table", "own"

    def request(self, by: c.Actor) -> c.Request:
        match self.action:
            case Action.READY:
                return c.Stake(by, self.amount)
            case Action.JOIN:
                return c.Join(by)
            case Action.DEAL:
                return c.Start(by)
            case Action.LEAVE:
                return c.Leave(by)
        return c.Play(by, Move(self.action), self.amount)


class HeatTap(TableTap):
    @classmethod
    def first_words(cls) -> tuple[str, ...]:
        return ("heat",)


def button_rows(view: TableView, viewer: int | None, look: Look, *, guests: bool) -> Part:
    if view.stage is Stage.OVER and (part := view.terms.cup):
        return row([cup_button(part.cup, CupAction.PLAY)] if part.heat and view.standings else [])
    if view.stage is Stage.OVER and view.own:  # This one outlives its table.
        return row([Button(phrase("Play again"), PlayAlone(view.terms.rules.name))], ONWARD)
    if view.stage is Stage.OVER:
        style = Style.primary if len(view.standings) > 1 else Style.secondary
        return row([_button(view, phrase("Play again"), Action.AGAIN, style)], ONWARD)
    lesser = list(_lesser(view, viewer, guests=guests))
    if view.stage is Stage.ROUND and Move.STAKE not in view.moves:
        return row(_moves(view, row_below=bool(lesser)), lesser)
    if _awaits_a_human_dealers_round(view) and viewer == view.next_dealer:
        main = [_button(view, _DEALER_READY, Action.DEALER_READY, Style.primary)]
    elif view.stage is Stage.ROUND or view.stakes_open:
        main = list(_stakes(view, viewer, spelt_out=look is Look.TEXT))
    else:
        main = [_button(view, term("button", "Play"), Action.READY, Style.primary)]
    if view.stage is Stage.BETWEEN and look is not Look.TEXT:
        return row([*main, *lesser[:1]], lesser[1:], unbroken=True)
    return row(main, lesser)


def game_over_message(tap: TableTap) -> Message:
    """In place of a table that is gone, where its buttons could not be taken off in time."""
    again = TableTap(tap.kind, tap.table, tap.version, Action.AGAIN)
    return Message([text(GAME_OVER), row([Button(phrase("Play again"), again)], ONWARD)])


def move_style(move: Move) -> Style:
    return _STYLES.get(move, Style.secondary)


def join_button(view: TableView) -> Button:
    return _button(view, term("button", "Join"), Action.JOIN)


def _moves(view: TableView, *, row_below: bool) -> list[Button]:
    """The first two keep their places, greyed if need be. So do the rest, if no lesser button holds a row open."""
    steady = view.all_moves[: 2 if row_below else None] if view.moves else ()
    return [
        _button(view, LABELS[move], move, move_style(move))._replace(disabled=move not in view.moves)
        for move in view.all_moves
        if move in view.moves or move in steady
    ]


def _stakes(view: TableView, viewer: int | None, *, spelt_out: bool) -> Iterator[Button]:
    """They read as one label, "Stake 1, 2, 3", which leaves room in the row."""
    action = Move.STAKE if view.stage is Stage.ROUND else Action.READY
    usual = _usual_stake(view, viewer)
    for position, amount in enumerate(map(Counters, _amounts(view, usual))):
        label = term("button", "Stake {amount}", amount=amount) if spelt_out or not position else amount
        yield _button(view, label, action, Style.primary if amount == usual else Style.secondary, amount)


def _lesser(view: TableView, viewer: int | None, *, guests: bool) -> Iterator[Button]:
    if view.stage is Stage.ROUND:
        if view.hides_cards and viewer is None:
            yield _button(view, term("button", "My cards"), Action.CARDS)
        if view.terms.hints and view.traits.advised and (view.moves or any(seat.offers for seat in view.seats)):
            yield _button(view, term("button", "Hint"), Action.HINT)
        if view.joinable and viewer is None and (guests or len(view.seated) > 1):  # Alone, it looks like a move.
            yield join_button(view)
    elif view.seated and not view.terms.cup:  # There, a slip of the thumb could not be undone.
        if view.stage is Stage.LOBBY:
            yield _button(view, term("a game", "Start"), Action.DEAL, Style.success)
        yield _button(view, term("button", "Leave"), Action.LEAVE)
    if _awaits_a_human_dealers_round(view) and viewer is None:
        yield _button(view, _DEALER_READY, Action.DEALER_READY)
    if guests and view.stage is Stage.BETWEEN and view.rounds:
        yield _button(view, term("button", "Scores"), Action.SCORES)
    if viewer is not None and not view.own:  # A private copy is not updated when others move.
        yield _button(view, term("button", "Refresh"), Action.CARDS)


def _awaits_a_human_dealers_round(view: TableView) -> bool:
    """Tell whether stakes are being made for a round whose dealer is a person, who has none to make."""
    return view.stage is Stage.BETWEEN and view.stakes_open and view.next_dealer is not None


def _button(
    view: TableView, label: Text, action: str, style: Style = Style.secondary, amount: Counters | None = None
) -> Button:
    kind: _Kind = "table" if not view.own else "heat" if view.terms.cup else "own"
    return Button(label, TableTap(kind, *view.version, action, amount), style)


def _usual_stake(view: TableView, viewer: int | None) -> int:
    """The viewer's last, or on a message that everyone shares the commonest."""
    seats = [seat for seat in view.seated if seat.id == viewer] or view.asked or view.seated
    return mode([seat.usual_stake for seat in seats] or [view.terms.first_stake])


def _amounts(view: TableView, usual: int) -> list[int]:
    """List the least stake, the most that anyone can pay, and between them a ranked, usual or round one."""
    limits = view.terms.limits
    newcomers = [limits.pile] if view.joinable and not view.asked else []
    richest = max([*newcomers, *(whole(seat.pile) for seat in view.asked or view.seated)], default=limits.pile)
    least = limits.min_stake
    most = limits.max_stake if view.terms.cup else min(limits.max_stake, richest)
    middle = round((least * most) ** 0.5)
    middle = round(middle, 1 - len(str(middle))) if most - least > 20 else middle
    middle = next((amount for amount in (view.terms.ranked_stake or 0, usual) if least < amount < most), middle)
    return sorted({least, min(max(middle, least + 1), most), most})
