from itertools import product

import pytest

from bot.chat.kit.states import Event, State, next_state

WALK = """
                CHANGED       PROMPTED  BEGAN         LANDED        FAILED        WAS_REFUSED   HAD_NO_ROUTE
CURRENT         BEHIND        .         .             .             .             .             .
BEHIND          .             .         SENDING       .             RETRYING      REFUSED       OUT_OF_REACH
SENDING         BEHIND        .         .             CURRENT       RETRYING      REFUSED       OUT_OF_REACH
RETRYING        .             BEHIND    .             .             .             .             .
REFUSED         .             BEHIND    .             .             .             .             .
OUT_OF_REACH    .             BEHIND    .             .             .             .             .
"""
"""Each cell has the state that follows its row's state and its column's event. A dot means no change."""
EVENTS, *ROWS = map(str.split, WALK.strip().splitlines())
NEXT = {(state, event): cell for state, *cells in ROWS for event, cell in zip(EVENTS, cells, strict=True)}


@pytest.mark.parametrize("state", State)
def test_each_event_leads_where_the_table_says(state):
    for event in Event:
        cell = NEXT[state.name, event.name]
        expected = state if cell == "." else State[cell]
        assert next_state(state, event) is expected, event


def test_a_message_is_current_only_after_an_update_that_no_change_overtook():
    ways_in = [(state, event) for state, event in product(State, Event) if next_state(state, event) is State.CURRENT]
    from_other_states = [(state, event) for state, event in ways_in if state is not State.CURRENT]
    assert from_other_states == [(State.SENDING, Event.LANDED)]


@pytest.mark.parametrize("state", State)
def test_no_state_is_a_dead_end(state):
    for event in (Event.PROMPTED, Event.BEGAN, Event.LANDED):
        state = next_state(state, event)
    assert state is State.CURRENT
