from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from bot.chat.pictures.felt.cards import ASPECT
from bot.chat.pictures.felt.plan import Box, fan, hand_boxes

SEATS = st.sampled_from(
    [Box(320, 310, 628, 272), Box(320, 346, 628, 296), Box(160, 346, 209, 296), Box(140, 270, 279, 239)]
)


@given(SEATS, st.lists(st.integers(1, 11), min_size=1, max_size=5))
def test_a_seats_hands_stay_within_it_and_clear_of_each_other(seat, lengths):
    spans = []
    for box, count in zip(hand_boxes(seat, lengths), lengths, strict=True):
        places, half = fan(box, count), box.height * ASPECT / 2
        assert places == sorted(set(places))
        assert seat.x - seat.width / 2 <= places[0] - half < places[-1] + half <= seat.x + seat.width / 2
        assert seat.top <= box.top < box.bottom <= seat.bottom
        spans.append((places[0] - half, places[-1] + half, box.top, box.bottom))
    for one, other in combinations(spans, 2):
        assert one[1] <= other[0] or one[3] <= other[2]
