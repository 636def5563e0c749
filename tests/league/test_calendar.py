from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.league.calendar import Calendar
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
    assert calendar.week_around(at(now)) == (at(starts), at(ends))


@given(
    st.sampled_from(suggest_zones("")), st.integers(0, 6), st.integers(0, 23), st.integers(1_760_000_000, 2_000_000_000)
)
def test_weeks_leave_no_gap_and_do_not_overlap(zone, day, hour, now):
    calendar = Calendar(zone, day, hour)
    starts, ends = calendar.week_around(now)
    assert starts <= now < ends
    assert calendar.week_around(ends - 1) == (starts, ends)
    assert calendar.week_around(ends)[0] == ends
