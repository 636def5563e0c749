"""This module draws a table from its view."""

from dataclasses import dataclass

from PIL.Image import Image

from bot.chat.pictures.felt import tokens
from bot.chat.pictures.felt.cards import ASPECT, card_outline, lay_cards
from bot.chat.pictures.felt.cloth import Cloth
from bot.chat.pictures.felt.colours import BLUE
from bot.chat.pictures.felt.plan import NAME_SIZE, Box, Plan, beside_the_dealer, fan, fitted, hand_boxes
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
"""If a result's word and amount would need a font smaller than this, only one of them is shown."""


def draw_table(view: TableView, plan: Plan, language: Language) -> bytes:
    """Draw a table as a PNG, with everything where the plan puts it.

    A feat, which is a hand worth a cheer such as a blackjack, gets a sunburst, and confetti once the round is over.
    """
    boxes_with_feats = [box for seat, box in plan.seats if wording.feat(seat.hands)]
    festive = view.phase is Phase.OVER and bool(boxes_with_feats)
    cloth = Cloth(plan.height, line_at=plan.line_at, festive=festive)
    sunburst_size = 520 if len(plan.seats) == 1 else 300
    for box in boxes_with_feats:
        cloth.lay(tokens.sunburst(sunburst_size), box.x, box.y - 36)
    drawing = _Drawing(cloth, view, plan, language, festive)
    drawing.lay_dealer(plan.dealer)
    for seat, box in plan.seats:
        drawing.lay_seat(seat, box)
    return cloth.png()


@dataclass(frozen=True, slots=True)
class _Drawing:
    """A drawing lays the parts of one table on its cloth. What is laid later covers what was laid before."""

    cloth: Cloth
    view: TableView
    plan: Plan
    language: Language
    festive: bool

    def lay_dealer(self, box: Box) -> None:
        """Lay the dealer's hand, and to its left the person who deals or, in a game for points, the bot's score."""
        self._lay_dealers_hand(box)
        side = beside_the_dealer(box)
        if person := self.view.dealer:
            self._highlight_if_asked(person, side)
            self._lay_name_and_holding(person, side._replace(y=side.y - 4))
            self._lay_result(person, side._replace(y=side.y - 6))
        elif self.view.terms.rules.points:
            self.cloth.lay_in_a_row(self._holding_sprites(self.view.bot_score), side.x, side.y)

    def lay_seat(self, seat: SeatView, box: Box) -> None:
        """Lay all that belongs to one player: their hands, insurance, name, holding and result."""
        lengths = [len(hand.cards) for hand in seat.hands]
        boxes = hand_boxes(box, lengths or [2])  # An empty seat keeps room for the two cards to come.
        self._highlight_if_asked(seat, box)
        has_split = len(seat.hands) > 1
        for hand, hand_box in zip(seat.hands, boxes, strict=False):
            self._lay_hand(hand, hand_box, waiting=has_split and seat.asked and not hand.in_play)
        if not seat.hands:
            self._lay_empty_seat(seat, boxes[0])
        if seat.insurance:
            self._lay_insurance(seat, box, boxes[-1])
        self._lay_name_and_holding(seat, box)
        self._lay_result(seat, box)

    def _lay_dealers_hand(self, box: Box) -> None:
        """Lay the dealer's cards, with the total of those that are face up. Before a deal, one back is shown."""
        cards = self.view.dealer_shows.cards
        face_up = tuple(card for card in cards if card != FACE_DOWN)
        bust = total(face_up).points > 21
        _, right = self._lay_cards(cards or (FACE_DOWN,), fitted(box, len(cards)), dim=bust)
        if not face_up:
            return
        if len(face_up) == 1:
            label = _up_card_label(face_up[0])
        else:
            label = _total_label(face_up, settled=self.view.phase is Phase.OVER)
        self.cloth.lay(pill(label, 36, _dealers_inks(face_up, bust=bust)), right + 56, box.y)

    def _lay_hand(self, hand: HandView, box: Box, *, waiting: bool) -> None:
        """Lay a hand with its total at the bottom right and, if there is room, its stake at the bottom left.

        The cards are dimmed if the hand has lost, or is `waiting` while the player plays another.
        """
        lost = hand.outcome is not None and hand.net < 0
        left, right = self._lay_cards(hand.cards, box, dim=waiting or lost)
        font_size = int(min(max(box.height // 4.6, 18), 36))
        y = box.bottom - font_size * 0.1
        whole_width = box.width + 8

        def offset_of(token: Image) -> float:
            """Return how far from the middle a token lies: on the cards' corner, unless it would leave the box."""
            return min((right - left) / 2, (whole_width - token.width) / 2)

        room = whole_width
        if hand.total and len(hand.cards) > 1:
            label = _total_label(hand.cards, settled=not hand.in_play)
            total_pill = pill(label, font_size, _hand_inks(hand), room)
            self.cloth.lay(total_pill, box.x + offset_of(total_pill), y)
            room -= total_pill.width
        if hand.stake:
            stake = counter(self._figure(plain(hand.at_stake)), font_size)
            if stake.width <= room:
                self.cloth.lay(stake, box.x - offset_of(stake), y)

    def _lay_cards(self, cards: Cards, box: Box, *, dim: bool) -> tuple[float, float]:
        """Lay the cards, and return the hand's left and right edges."""
        middles = fan(box, len(cards))
        lay_cards(self.cloth, cards, middles, box.y, int(box.height), dim=dim)
        half_a_card = box.height * ASPECT / 2
        return middles[0] - half_a_card, middles[-1] + half_a_card

    def _lay_empty_seat(self, seat: SeatView, box: Box) -> None:
        """Lay the outline of a card, with a counter on it if the player is ready. A stake of 0 is a blank counter."""
        self.cloth.lay(card_outline(int(box.height)), box.x, box.y)
        if seat.next_stake is not None:
            amount = self._figure(seat.next_stake or "")
            self.cloth.lay(counter(amount, int(box.height // 4)), box.x, box.y)

    def _lay_insurance(self, seat: SeatView, seat_box: Box, last_hand_box: Box) -> None:
        """Lay a blue counter on the top right corner of the player's last hand, but within their seat."""
        middles = fan(last_hand_box, len(seat.hands[-1].cards))
        right_of_cards = middles[-1] + last_hand_box.height * ASPECT / 2
        right_of_seat = seat_box.x + seat_box.width / 2
        x = min(right_of_cards, right_of_seat - 24)
        amount = self._figure(plain(seat.insurance))
        self.cloth.lay(counter(amount, 22, BLUE), x, last_hand_box.top + 8)

    def _highlight_if_asked(self, seat: SeatView, box: Box) -> None:
        """Light up a seat whose answer the table is waiting for, unless nobody else is at the table."""
        if seat.asked and len(self.view.people) > 1:
            self.cloth.lay(tokens.highlight(int(box.width) - 2, int(box.height) - 12), box.x, box.y + 6)

    def _lay_name_and_holding(self, seat: SeatView, box: Box) -> None:
        """Lay a person's name and their pile or score at the foot of their box, on one line or on two."""
        name = pill(self.plan.labels[seat.id], NAME_SIZE, tokens.BARE)
        shows_score = self.view.terms.rules.points or seat.in_cup
        holding = self._holding_sprites(seat.score if shows_score else seat.pile)
        if self.festive or wording.feat(seat.hands):  # Confetti and rays would blur the figures.
            self._lay_backing(box, name.width, sum(token.width for token in holding))
        if box.spans_the_cloth:
            self.cloth.lay_in_a_row([name, *holding], box.x, box.bottom - 18)
        else:
            self.cloth.lay(name, box.x, box.bottom - 44)
            self.cloth.lay_in_a_row(holding, box.x, box.bottom - 18)

    def _lay_backing(self, box: Box, name_width: int, holding_width: int) -> None:
        """Lay a dark patch where a name and a holding will go."""
        if box.spans_the_cloth:
            width = name_width + holding_width
            height = 32
        else:
            width = max(name_width, holding_width)
            height = 58
        backing = tokens.slab(min(width + 12, int(box.width) - 4), height, tokens.DARK.ground)
        self.cloth.lay(backing, box.x, box.bottom - 2 - height / 2)

    def _holding_sprites(self, amount: Halves) -> list[Image]:
        """Return an emblem and a figure, which show a score in a cup, a number of points or a pile of counters."""
        if self.view.terms.cup:
            emblem = tokens.emblem(TROPHY, 24)
            written = signed(amount)
        elif self.view.terms.rules.points:
            emblem = tokens.emblem(STAR, 24)
            written = plain(amount)
        else:
            emblem = counter("", 11)
            written = plain(amount)
        return [emblem, pill(self._figure(written), 23, tokens.FAINT)]

    def _lay_result(self, seat: SeatView, box: Box) -> None:
        """Lay a banner with a word such as "Blackjack" or "Bust", and with the amount won once the round is over.

        Where both will not fit, a feat keeps its word and anything else keeps its amount.
        """
        feat = wording.feat(seat.hands)
        word = feat or wording.mishap(seat.hands)
        scored_no_points = self.view.terms.rules.points and not seat.net
        shows_amount = self.view.phase is Phase.OVER and not scored_no_points
        parts = []
        if word:
            parts.append(self.language.say(word))
        if shows_amount:
            parts.append(self._figure(signed(seat.net)))
        if not parts:
            return

        if feat:
            inks = tokens.FEAT
        elif shows_amount:
            inks = _net_inks(seat.net)
        else:
            inks = tokens.LOST
        room = box.width - 6
        label = "  ".join(parts)
        if pill(label, _SMALLEST_RESULT, inks).width > room:
            label = parts[0] if feat else parts[-1]
        font_size = 40 if box.spans_the_cloth else 27
        self.cloth.lay(pill(label, font_size, inks, room), box.x, box.top + 42 - font_size * 0.8)

    def _figure(self, amount: Text) -> str:
        return figure(self.language, amount)


def _total_label(cards: Cards, *, settled: bool) -> str:
    """Write a hand's total. A soft hand that may yet draw shows both of its totals, as in "7/17"."""
    points, soft = total(cards)
    if soft and points < 21 and not settled:
        return f"{points - 10}/{points}"
    return str(points)


def _up_card_label(card: Card) -> str:
    """Write what a lone card is worth, or "A" for an ace."""
    return rank_label(card) if value(card) == 1 else str(value(card))


def _dealers_inks(face_up: Cards, *, bust: bool) -> tokens.Inks:
    if bust:
        return tokens.LOST
    if is_ace_and_ten(face_up):
        return tokens.GOLDEN
    return tokens.DARK


def _hand_inks(hand: HandView) -> tokens.Inks:
    if hand.outcome is None:
        return tokens.GOLDEN if hand.in_play else tokens.DARK
    return _net_inks(hand.net)


def _net_inks(net: int) -> tokens.Inks:
    if net > 0:
        return tokens.WON
    if net < 0:
        return tokens.LOST
    return tokens.LIGHT
