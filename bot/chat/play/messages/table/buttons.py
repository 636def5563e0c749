"""This module chooses a table's buttons, and says what a tap on each of them means."""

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
    """An action is what a button does, when that is not a move in a hand."""

    READY = auto()
    """This gets the person into the next round, with a stake if the button has an amount."""
    JOIN = auto()
    DEAL = auto()
    """This starts the game from its lobby."""
    LEAVE = auto()
    CARDS = auto()
    """This shows the person a private copy of the table, with their own cards face up."""
    AGAIN = auto()
    AGAIN_WITH_FRIENDS = auto()
    """This is `AGAIN` for a game with a rotating dealer. Once its table is gone, it opens a home game."""
    HINT = auto()
    SCORES = auto()
    DEALER_READY = auto()


class TableTap(Tap):
    """This tap is on a table's button. It carries the table's id, and the version of the table that was shown."""

    kind: _Kind
    """The kind is "table" for a public table. The id finds a table, and the kind says what to do once it is gone."""
    table: str
    version: int
    action: str
    """This is the value of an `Action` or a `Move`."""
    amount: Counters | None = None

    def __post_init__(self) -> None:
        if self.action not in (*Action, *Move):
            raise ValueError(self.action)

    @classmethod
    def first_words(cls) -> tuple[str, ...]:
        return "table", "own"

    def request(self, by: c.Actor) -> c.Request:
        """Turn a tap that is a move, a stake, a join, a start or a leave into a request to its table."""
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
    """This tap is on a heat's table. It goes to the cup first, which answers it if the heat has ended."""

    @classmethod
    def first_words(cls) -> tuple[str, ...]:
        return ("heat",)


def button_rows(view: TableView, viewer: int | None, look: Look, *, guests: bool) -> Part:
    """Lay out a table's buttons, with the main ones above the lesser ones. The public message has no `viewer`.

    `guests` cannot type the commands, and so get more buttons.
    """
    if view.stage is Stage.OVER:
        return _rows_after_the_game(view)
    lesser = list(_lesser(view, viewer, guests=guests))
    if view.stage is Stage.ROUND and Move.STAKE not in view.moves:
        return row(_moves(view, row_below=bool(lesser)), lesser)
    main = _ways_into_a_round(view, viewer, look)
    if view.stage is Stage.BETWEEN and look is not Look.TEXT:  # Short labels leave room for one more in the row.
        return row([*main, *lesser[:1]], lesser[1:], unbroken=True)
    return row(main, lesser)


def game_over_message(tap: TableTap) -> Message:
    """Build what replaces a table that is gone, when someone taps a button that could not be taken off in time."""
    again = TableTap(tap.kind, tap.table, tap.version, Action.AGAIN)
    return Message([text(GAME_OVER), row([Button(phrase("Play again"), again)], ONWARD)])


def move_style(move: Move) -> Style:
    return _STYLES.get(move, Style.secondary)


def join_button(view: TableView) -> Button:
    return _button(view, term("button", "Join"), Action.JOIN)


def _rows_after_the_game(view: TableView) -> Part:
    """Offer another game. A finished heat offers the way on through its cup instead, and a final offers nothing."""
    cup_part = view.terms.cup
    if cup_part:
        leads_on = cup_part.heat and view.standings
        return row([cup_button(cup_part.cup, CupAction.PLAY)] if leads_on else [])
    if view.own:  # This button names no table, so it still works once the table has been cleared away.
        return row([Button(phrase("Play again"), PlayAlone(view.terms.rules.name))], ONWARD)
    style = Style.primary if len(view.standings) > 1 else Style.secondary
    again = Action.AGAIN_WITH_FRIENDS if view.terms.rotate else Action.AGAIN
    return row([_button(view, phrase("Play again"), again, style)], ONWARD)


def _ways_into_a_round(view: TableView, viewer: int | None, look: Look) -> list[Button]:
    """Return the stakes, or a single button for someone who has no stake to choose."""
    if _awaits_a_human_dealers_round(view) and viewer == view.next_dealer:
        return [_button(view, _DEALER_READY, Action.DEALER_READY, Style.primary)]
    if view.stage is Stage.ROUND or view.stakes_open:
        return list(_stakes(view, viewer, spelt_out=look is Look.TEXT))
    return [_button(view, term("button", "Play"), Action.READY, Style.primary)]


def _moves(view: TableView, *, row_below: bool) -> list[Button]:
    """Return a button for each move on offer, and a greyed button for some that are not, so that none shifts.

    The first two moves always keep their places. So do the rest, if no lesser button holds a second row open.
    """
    if not view.moves:
        return []
    always_shown = view.all_moves[:2] if row_below else view.all_moves
    buttons = []
    for move in view.all_moves:
        is_on_offer = move in view.moves
        if is_on_offer or move in always_shown:
            button = _button(view, LABELS[move], move, move_style(move))
            buttons.append(button._replace(disabled=not is_on_offer))
    return buttons


def _stakes(view: TableView, viewer: int | None, *, spelt_out: bool) -> Iterator[Button]:
    """Yield a button for each stake on offer, with the usual stake highlighted.

    Unless they are `spelt_out`, the buttons read as one label, "Stake 1, 2, 3", which leaves room in the row.
    """
    action = Move.STAKE if view.stage is Stage.ROUND else Action.READY
    usual = _usual_stake(view, viewer)
    for position, amount in enumerate(_amounts(view, usual)):
        label = term("button", "Stake {amount}", amount=amount) if spelt_out or position == 0 else amount
        style = Style.primary if amount == usual else Style.secondary
        yield _button(view, label, action, style, Counters(amount))


def _lesser(view: TableView, viewer: int | None, *, guests: bool) -> Iterator[Button]:
    """Yield the buttons that are neither moves nor stakes, such as `Hint`, `Join` and `Leave`."""
    if view.stage is Stage.ROUND:
        if view.hides_cards and viewer is None:
            yield _button(view, term("button", "My cards"), Action.CARDS)
        has_a_choice = view.moves or any(seat.offers for seat in view.seats)
        if view.terms.hints and view.traits.advised and has_a_choice:
            yield _button(view, term("button", "Hint"), Action.HINT)
        # To someone who is playing alone, `Join` would look like a move.
        if view.joinable and viewer is None and (guests or len(view.seated) > 1):
            yield join_button(view)
    elif view.seated and not view.terms.cup:  # In a cup, a stray tap on `Leave` could not be undone.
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
    tap = TableTap(_kind(view), view.version.table, view.version.number, action, amount)
    return Button(label, tap, style)


def _kind(view: TableView) -> _Kind:
    if not view.own:
        return "table"
    return "heat" if view.terms.cup else "own"


def _usual_stake(view: TableView, viewer: int | None) -> int:
    """Return a seated viewer's last stake, or else the commonest last stake of those who are asked or seated."""
    viewers_seat = [seat for seat in view.seated if seat.id == viewer]
    seats = viewers_seat or view.asked or view.seated
    if not seats:
        return view.terms.first_stake
    return mode(seat.usual_stake for seat in seats)


def _amounts(view: TableView, usual: int) -> list[int]:
    """List the stakes to offer: the least, the most that anyone can pay, and a stake between them if there is room.

    The middle stake is the ranked stake or the usual stake if either fits, and otherwise a round number.
    """
    least = view.terms.limits.min_stake
    most = _most_payable(view)
    for preferred in (view.terms.ranked_stake or 0, usual):
        if least < preferred < most:
            return [least, preferred, most]
    middle = round((least * most) ** 0.5)
    if most - least > 20:
        middle = round(middle, 1 - len(str(middle)))  # This keeps one significant figure.
    middle = max(middle, least + 1)
    middle = min(middle, most)
    return sorted({least, middle, most})


def _most_payable(view: TableView) -> int:
    """Return the largest allowed stake that anyone who might tap could pay. In a cup, no pile limits a stake."""
    limits = view.terms.limits
    if view.terms.cup:
        return limits.max_stake
    piles: list[int] = [whole(seat.pile) for seat in view.asked or view.seated]
    if view.joinable and not view.asked:  # A newcomer would bring a fresh pile.
        piles.append(limits.pile)
    richest = max(piles, default=limits.pile)
    return min(limits.max_stake, richest)
