"""Drawing a table from its view."""

from dataclasses import dataclass

from PIL.Image import Image

from bot.chat.pictures.felt import tokens
from bot.chat.pictures.felt.cards import ASPECT, card_outline, lay_cards
from bot.chat.pictures.felt.cloth import Cloth
from bot.chat.pictures.felt.colours import BLUE
from bot.chat.pictures.felt.plan import NAME_SIZE, Box, Plan, beside, fan, fitted, hand_boxes
from bot.chat.pictures.felt.tokens import counter, pill
from bot.chat.pictures.ink import figure
from bot.chat.pictures.shapes import STAR, TROPHY
from bot.engine.amounts import Halves, plain, signed
from bot.engine.cards import FACE_DOWN, Card, Cards, is_ace_and_ten, rank_label, total, value
from bot.engine.round.state import Phase
from bot.engine.table.view import HandView, SeatView, TableView
from bot.language.phrases import Language, Text
from bot.words import table as wording

_SMALLEST_RESULT = 20
"""If a word and an amount would need smaller letters, a feat keeps its name, and anything else its amount."""


def draw_table(view: TableView, plan: Plan, language: Language) -> bytes:
    festive = view.phase is Phase.OVER and any(wording.feat(seat.hands) for seat in view.seats)
    drawing = _Drawing(Cloth(plan.height, line_at=plan.line_at, festive=festive), view, plan, language, festive)
    for seat, box in plan.seats:
        if wording.feat(seat.hands):
            drawing.cloth.lay(tokens.sunburst(520 if len(plan.seats) == 1 else 300), box.x, box.y - 36)
    drawing.dealer(plan.dealer)
    for seat, box in plan.seats:
        drawing.seat(seat, box)
    return drawing.cloth.png()


@dataclass(frozen=True, slots=True)
class _Drawing:
    cloth: Cloth
    view: TableView
    plan: Plan
    language: Language
    festive: bool

    def dealer(self, box: Box) -> None:
        cards = self.view.dealer_shows.cards
        up = tuple(card for card in cards if card != FACE_DOWN)
        bust = total(up).points > 21
        right = self._cards(cards or (FACE_DOWN,), fitted(box, len(cards)), dim=bust)[1]
        if up:
            shown = _total(up, settled=self.view.phase is Phase.OVER) if len(up) > 1 else _worth(*up)
            inks = tokens.LOST if bust else tokens.GOLDEN if is_ace_and_ten(up) else tokens.DARK
            self.cloth.lay(pill(shown, 36, inks), right + 56, box.y)
        side = beside(box)
        if person := self.view.dealer:
            self._frame(person, side)
            self._plate(person, side._replace(y=side.y - 4))
            self._result(person, side._replace(y=side.y - 6))
        elif self.view.terms.rules.points:
            self.cloth.lay_in_a_row(self._holding(self.view.bot_score), side.x, side.y)

    def seat(self, seat: SeatView, box: Box) -> None:
        boxes = hand_boxes(box, [len(hand.cards) for hand in seat.hands] or [2])
        self._frame(seat, box)
        for hand, its_box in zip(seat.hands, boxes, strict=False):
            self._hand(hand, its_box, waiting=seat.asked and not hand.in_play and len(boxes) > 1)
        if not seat.hands:
            self._empty_seat(seat, boxes[0])
        if seat.insurance:
            amount = counter(self._figure(plain(seat.insurance)), 22, BLUE)
            right = min(
                fan(boxes[-1], len(seat.hands[-1].cards))[-1] + boxes[-1].height * ASPECT / 2,
                box.x + box.width / 2 - 24,
            )
            self.cloth.lay(amount, right, boxes[-1].top + 8)
        self._plate(seat, box)
        self._result(seat, box)

    def _hand(self, hand: HandView, box: Box, *, waiting: bool) -> None:
        lost = hand.outcome is not None and hand.net < 0
        left, right = self._cards(hand.cards, box, dim=waiting or lost)
        size = int(min(max(box.height // 4.6, 18), 36))
        room = box.width + 8

        def in_a_corner(token: Image, side: int) -> None:
            reach = min((right - left) / 2, (box.width + 8 - token.width) / 2)
            self.cloth.lay(token, box.x + side * reach, box.bottom - size * 0.1)

        if hand.total and len(hand.cards) > 1:
            in_a_corner(worth := pill(_total(hand.cards, settled=not hand.in_play), size, _inks(hand), room), 1)
            room -= worth.width
        if hand.stake and (stake := counter(self._figure(plain(hand.at_stake)), size)).width <= room:
            in_a_corner(stake, -1)

    def _cards(self, cards: Cards, box: Box, *, dim: bool) -> tuple[float, float]:
        """Lay the cards, and return the hand's left and right edges."""
        middles = fan(box, len(cards))
        lay_cards(self.cloth, cards, middles, box.y, int(box.height), dim=dim)
        half = box.height * ASPECT / 2
        return middles[0] - half, middles[-1] + half

    def _empty_seat(self, seat: SeatView, box: Box) -> None:
        self.cloth.lay(card_outline(int(box.height)), box.x, box.y)
        if seat.next_stake is not None:
            self.cloth.lay(counter(self._figure(seat.next_stake or ""), int(box.height // 4)), box.x, box.y)

    def _frame(self, seat: SeatView, box: Box) -> None:
        if seat.asked and len(self.view.people) > 1:
            self.cloth.lay(tokens.frame(int(box.width) - 2, int(box.height) - 12), box.x, box.y + 6)

    def _plate(self, seat: SeatView, box: Box) -> None:
        name = pill(self.plan.labels[seat.id], NAME_SIZE, tokens.BARE)
        holding = self._holding(seat.score if self.view.terms.rules.points or seat.in_cup else seat.pile)
        if self.festive or wording.feat(seat.hands):  # Confetti and rays would blur the figures.
            widths = name.width, sum(token.width for token in holding)
            wide, high = (sum(widths), 32) if box.wide else (max(widths), 58)
            ground = tokens.slab(min(wide + 12, int(box.width) - 4), high, tokens.DARK.ground)
            self.cloth.lay(ground, box.x, box.bottom - 2 - high / 2)
        if box.wide:
            self.cloth.lay_in_a_row([name, *holding], box.x, box.bottom - 18)
        else:
            self.cloth.lay(name, box.x, box.bottom - 44)
            self.cloth.lay_in_a_row(holding, box.x, box.bottom - 18)

    def _holding(self, amount: Halves) -> list[Image]:
        """A pile of counters or of points, or a score in a cup."""
        if self.view.terms.cup:
            return [tokens.emblem(TROPHY, 24), pill(self._figure(signed(amount)), 23, tokens.FAINT)]
        sign = tokens.emblem(STAR, 24) if self.view.terms.rules.points else counter("", 11)
        return [sign, pill(self._figure(plain(amount)), 23, tokens.FAINT)]

    def _result(self, seat: SeatView, box: Box) -> None:
        feat = wording.feat(seat.hands)
        word = feat or wording.mishap(seat.hands)
        over = self.view.phase is Phase.OVER and (seat.net or not self.view.terms.rules.points)
        words = [self.language.say(word)] if word else []
        if over:
            words.append(self._figure(signed(seat.net)))
        if words:
            inks = tokens.FEAT if feat else _by_sign(seat.net) if over else tokens.LOST
            size = 40 if box.wide else 27
            shown = "  ".join(words)
            if pill(shown, _SMALLEST_RESULT, inks).width > box.width - 6:
                shown = words[0] if feat else words[-1]
            self.cloth.lay(pill(shown, size, inks, box.width - 6), box.x, box.top + 42 - size * 0.8)

    def _figure(self, amount: Text) -> str:
        return figure(self.language, amount)


def _total(cards: Cards, *, settled: bool) -> str:
    """A soft hand that may yet draw shows both of its totals."""
    points, soft = total(cards)
    return f"{points - 10}/{points}" if soft and points < 21 and not settled else str(points)


def _worth(card: Card) -> str:
    return rank_label(card) if value(card) == 1 else str(value(card))


def _inks(hand: HandView) -> tokens.Inks:
    if hand.outcome is None:
        return tokens.GOLDEN if hand.in_play else tokens.DARK
    return _by_sign(hand.net)


def _by_sign(net: int) -> tokens.Inks:
    return tokens.WON if net > 0 else tokens.LOST if net < 0 else tokens.LIGHT
