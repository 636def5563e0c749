from itertools import combinations
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from bot.chat.pictures.felt.cards import ASPECT
from bot.chat.pictures.felt.plan import Box, fan, hand_boxes

SEATS = st.sampled_from(
    [Box(320, 310, 628, 272), Box(320, 346, 628, 296), Box(160, 346, 209, 296), Box(140, 270, 279, 239)]
)


class Edges(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


@given(SEATS, st.lists(st.integers(1, 11), min_size=1, max_size=5))
def test_a_seats_hands_stay_within_it_and_clear_of_each_other(seat, lengths):
    hands = []
    for box, count in zip(hand_boxes(seat, lengths), lengths, strict=True):
        middles = fan(box, count)
        half_a_card = box.height * ASPECT / 2
        hand = Edges(middles[0] - half_a_card, middles[-1] + half_a_card, box.top, box.bottom)
        assert middles == sorted(set(middles))
        assert seat.x - seat.width / 2 <= hand.left < hand.right <= seat.x + seat.width / 2
        assert seat.top <= hand.top < hand.bottom <= seat.bottom
        hands.append(hand)
    for earlier, later in combinations(hands, 2):
        assert earlier.right <= later.left or earlier.bottom <= later.top
