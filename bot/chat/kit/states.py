"""This module lists the states that a kept message can be in, and the events that move it between them."""

from enum import Enum, auto


class State(Enum):
    CURRENT = auto()
    """The message shows the latest change."""
    BEHIND = auto()
    """There is something new to show, and an update will follow."""
    SENDING = auto()
    """An update with the latest change is on its way."""
    RETRYING = auto()
    """The last update failed in a way that may pass, and the next update waits for a timer."""
    REFUSED = auto()
    """Discord refused every way of changing the message."""
    OUT_OF_REACH = auto()
    """There is no way of changing the message until an interaction brings a token."""


class Event(Enum):
    CHANGED = auto()
    """The thing that the message shows has changed."""
    PROMPTED = auto()
    """Someone has interacted, or the time for another try has come."""
    BEGAN = auto()
    LANDED = auto()
    FAILED = auto()
    WAS_REFUSED = auto()
    HAD_NO_ROUTE = auto()


_FAILURES = {Event.FAILED: State.RETRYING, Event.WAS_REFUSED: State.REFUSED, Event.HAD_NO_ROUTE: State.OUT_OF_REACH}
_WAITING = {Event.PROMPTED: State.BEHIND}
TRANSITIONS: dict[State, dict[Event, State]] = {
    State.CURRENT: {Event.CHANGED: State.BEHIND},
    State.BEHIND: {Event.BEGAN: State.SENDING, **_FAILURES},
    State.SENDING: {Event.CHANGED: State.BEHIND, Event.LANDED: State.CURRENT, **_FAILURES},
    State.RETRYING: _WAITING,
    State.REFUSED: _WAITING,
    State.OUT_OF_REACH: _WAITING,
}
"""An event that is not listed leaves the state as it is. So a change never hurries a retry."""


def next_state(state: State, event: Event) -> State:
    """Return a kept message's state after an event. An event that its state does not list changes nothing."""
    return TRANSITIONS[state].get(event, state)
