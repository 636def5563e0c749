from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.league.calendar import TURNING, Calendar, Span
from bot.league.zones import suggest_zones


def at(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize(
    ("calendar", "now", "starts", "ends"),
    [
        (Calendar(), "2026-01-05T00:00Z", "2026-01-05T00:00Z", "2026-01-12T00:00Z"),
        (Calendar(), "2026-01-04T23:59:59Z", "2025-12-29T00:00Z", "2026-01-05T00:00Z"),
        (Calendar("Europe/London"), "2026-03-25T12:00Z", "2026-03-23T00:00Z", "2026-03-29T23:00Z"),
        (Calendar("America/New_York", 6, 2), "2026-03-05T12:00Z", "2026-03-01T07:00Z", "2026-03-08T07:00Z"),
        (Calendar("America/New_York", 6, 1), "2026-11-01T06:30Z", "2026-11-01T05:00Z", "2026-11-08T06:00Z"),
        (Calendar("Asia/Kathmandu", 4, 18), "2026-01-02T12:00Z", "2025-12-26T12:15Z", "2026-01-02T12:15Z"),
    ],
    ids=["on the turn", "just before", "a short week", "a skipped hour", "a repeated hour", "a quarter-hour zone"],
)
def test_a_week_turns_by_the_local_clock(calendar, now, starts, ends):
    assert calendar.around(Span.WEEK, at(now))[:2] == (at(starts), at(ends))


@given(
    st.sampled_from(suggest_zones("")), st.integers(0, 6), st.integers(0, 23), st.integers(1_760_000_000, 2_000_000_000)
)
def test_periods_leave_no_gap_and_hold_whole_days(zone, day, hour, now):
    calendar = Calendar(zone, day, hour)
    for span in TURNING:
        turns = calendar.around(span, now)
        starts, ends, _ = turns
        assert starts <= now < ends
        assert calendar.around(span, ends - 1) == turns
        assert calendar.around(span, ends).starts == calendar.around(Span.DAY, ends).starts == ends


@pytest.mark.parametrize(
    ("now", "first_day"), [("2026-03-01T16:59Z", "2026-02-01"), ("2026-03-01T17:00Z", "2026-03-01")]
)
def test_a_month_is_the_days_that_begin_in_it(now, first_day):
    assert str(Calendar("Europe/Berlin", hour=18).around(Span.MONTH, at(now)).first_day) == first_day
