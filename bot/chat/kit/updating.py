"""This module decides when a kept message is updated, and tracks since when its people have been able to see it.

An unasked update is an update that the bot makes in the background, and not as the answer to an interaction.
"""

import asyncio
from abc import ABC, abstractmethod

from bot.chat.kit import states
from bot.chat.kit.deliveries import LONGEST_PAUSE_AFTER_A_REFUSAL_SECONDS, LONGEST_PAUSE_SECONDS
from bot.chat.kit.states import Event, State
from bot.sessions.sight import ALWAYS, loop_now
from bot.tasks import Tasks

LATE_SECONDS = 3
"""An update that takes longer than this has kept its people waiting."""
_FIRST_PAUSE_SECONDS = 0.5
_FIRST_PAUSE_AFTER_A_REFUSAL_SECONDS = 10
_MOST_DOUBLINGS = 10


class SelfUpdating(ABC):
    """This base class calls `update` whenever a message is behind and not pausing. It sends nothing itself."""

    def __init__(self, tasks: Tasks) -> None:
        self.state = State.CURRENT
        self.gap_seconds = 0.0
        """No two unasked updates are closer than this."""
        self.misses = 0
        """This counts the unasked updates that have failed in a row."""
        self._update_tasks = tasks
        self._next_update: asyncio.TimerHandle | asyncio.Task[None] | None = None
        """This is a timer while the next update waits, and a task while it runs."""
        self._resting_until = ALWAYS
        self._behind_since = ALWAYS
        self._in_view_since = ALWAYS

    @abstractmethod
    async def update(self) -> None:
        """Try one unasked update now, if the message is behind."""

    @property
    def is_stuck(self) -> bool:
        """Tell whether Discord has refused every way of updating the message, or there is no way."""
        return self.state in (State.REFUSED, State.OUT_OF_REACH)

    @property
    def is_resting(self) -> bool:
        """Tell whether unasked updates are being held back by `rest`."""
        return loop_now() < self._resting_until

    @property
    def in_view_since(self) -> float | None:
        """Return since when every change has been shown in good time, or None if a change is overdue now."""
        if self.state is not State.CURRENT and (self.misses or self.is_stuck or self._is_late()):
            return None
        return self._in_view_since

    @property
    def was_lately_out_of_view(self) -> bool:
        """Tell whether the last update was late, or followed a failure."""
        return self._in_view_since > self._behind_since

    def refresh(self) -> None:
        """Note a change and show it in the background, though no sooner than a failed update is to be tried again."""
        self.fall_behind()
        self._plan_an_update()

    def fall_behind(self) -> None:
        """Note that there is a change to show, and leave it to the caller to have it shown."""
        if self.state is State.CURRENT:
            self._behind_since = loop_now()
        self._apply(Event.CHANGED)

    def prompt(self) -> None:
        """Update the message in the background if it is behind, without waiting out the pause after a failure."""
        self._end_any_pause()
        self._plan_an_update()

    def rest(self, seconds: float) -> None:
        """Hold back unasked updates for a number of seconds."""
        if seconds > 0:
            self._resting_until = loop_now() + seconds
            self._update_in(seconds)

    def _apply(self, event: Event) -> None:
        """Move to the state that follows an event."""
        self.state = states.next_state(self.state, event)

    def _is_late(self) -> bool:
        """Tell whether the latest change has waited too long to be shown. Time spent resting does not count."""
        return loop_now() > max(self._behind_since, self._resting_until) + LATE_SECONDS

    def _record_landing(self) -> None:
        """Record that an update has landed. If it was late or followed a failure, the message is in view afresh."""
        if self.misses or self._is_late():
            self._in_view_since = loop_now()
        self.misses = 0
        self._apply(Event.LANDED)
        if self.state is State.BEHIND:  # There was another change while the update was in flight.
            self._behind_since = loop_now()

    def _record_being_stuck(self, event: Event) -> None:
        """Record that the message cannot be updated, and so has not been in view up to now."""
        self._in_view_since = loop_now()
        self._apply(event)

    def _end_any_pause(self) -> None:
        """Stop waiting after a failed update, so that the message is simply behind again."""
        if self.state in (State.RETRYING, State.REFUSED, State.OUT_OF_REACH):
            self._apply(Event.PROMPTED)
            if isinstance(self._next_update, asyncio.TimerHandle):
                self._next_update.cancel()
                self._next_update = None

    def _plan_an_update(self) -> None:
        """Start an update if the message is behind, unless an update is running or waiting already."""
        if self.state is State.BEHIND and not self._next_update:
            self._update_in(0)

    def _update_in(self, seconds: float) -> None:
        """Start an update in the background after a number of seconds, in place of any update that is waiting."""
        if isinstance(self._next_update, asyncio.TimerHandle):
            self._next_update.cancel()
        if seconds > 0:
            self._next_update = asyncio.get_running_loop().call_later(seconds, self._update_in, 0)
        else:
            self._apply(Event.PROMPTED)
            self._next_update = self._update_tasks.start(self._update_as_planned())

    async def _update_as_planned(self) -> None:
        """Run an update, and then plan another if the message is still behind."""
        try:
            await self.update()
        finally:
            if self._next_update is asyncio.current_task():
                self._next_update = None
        self._plan_an_update()


def pause_before_retry(earlier_misses: int, *, refused: bool) -> float:
    """Return how many seconds to wait after a failed update. The pause doubles with each miss, up to a limit."""
    factor: int = 2 ** min(earlier_misses, _MOST_DOUBLINGS)
    if refused:
        return min(_FIRST_PAUSE_AFTER_A_REFUSAL_SECONDS * factor, LONGEST_PAUSE_AFTER_A_REFUSAL_SECONDS)
    return min(_FIRST_PAUSE_SECONDS * factor, LONGEST_PAUSE_SECONDS)
