"""This module gives tests a table with a clock of its own.

Stacked cards go to each seat and then the dealer, twice, and then as they are drawn.
"""

from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table import flow, opening, timing
from bot.engine.table.terms import Limits, Terms
from bot.engine.table.view import holdings, view
from bot.presets import preset

ANN, BO, CY = 1, 2, 3
NAMES = {ANN: "Ann", BO: "Bo", CY: "Cy"}
ONE_WINS = "Ts Th 9s 7h"
TWO_WIN = "Ts Td Th 9s 9d 7h"


class Evening:
    """An evening plays at a table that the first of `people` opens.

    Stakes are in counters. Piles, scores and nets are in halves.
    """

    def __init__(self, *people, rules="home", options=None, limits=(), lobby=False, **terms):
        self.now = 1000
        self.steps = 0
        self.settled = []
        terms = Terms(preset(rules).with_options(options or {}), Limits(*limits), **terms)
        actors = list(map(self._actor, people))
        at = self._moment()
        if lobby:
            self.table = opening.open_table(terms, *actors, at, lobby=True)
        else:
            self.table = opening.gather(terms, actors, actors[0], at)

    def ask(self, who, request, *arguments, **actor):
        """Make the request whose class is named, such as "Leave", as someone."""
        self._apply(getattr(c, request)(self._actor(who, **actor), *arguments))

    def apply_event(self, event, *arguments):
        self._apply(getattr(c, event)(*arguments))

    def play(self, who, move, amount=None, **actor):
        self.ask(who, "Play", Move(move), amount, **actor)

    def stake(self, *people, amount=None):
        for who in people:
            self.ask(who, "Stake", amount)

    def enter(self, who, rules="home", insist=False):
        """Type "deal" on a server whose own game is `rules`. Return whether that began a new game."""
        before = self.table
        command = c.Enter(self._actor(who))
        steps = opening.enter(before, Terms(preset(rules)), command, self._moment(), insist=insist)
        self.table = steps[-1].table
        self.settled += [dealt for step in steps for dealt in step.settled]
        return self.table.id != before.id

    def play_again(self, who, limits=()):
        self.table = opening.play_again(self.table, Limits(*limits), self._actor(who), self._moment())

    def stand(self):
        """Stand for each player in turn, until nobody is asked."""
        while self.asked:
            self.play(self.asked[0], "stand")

    def wait(self):
        """Move the clock on to the next thing that falls due, and let it happen."""
        self.now += self.due_in
        self.apply_event("Tick")

    def view(self, viewer=None):
        return view(self.table, viewer)

    def seat(self, who, viewer=None):
        return self.view(viewer).seat(who)

    def holdings(self, who):
        return holdings(self.table, who)

    @property
    def due_in(self):
        return timing.due(self.table) - self.now

    @property
    def asked(self):
        return [seat.id for seat in self.view().asked]

    @property
    def seated(self):
        return sorted(seat.id for seat in self.view().seated)

    @property
    def manners(self):
        return [decision.manner for dealt in self.settled for decision in dealt.round.decisions]

    def _apply(self, command):
        self.table, settled = flow.apply(self.table, command, self._moment())
        self.settled += settled

    def _actor(self, who, **actor):
        return c.Actor(who, NAMES.get(who, "Guest"), f"request {self.steps}", **actor)

    def _moment(self):
        self.steps += 1
        return c.Moment(self.now, str(self.steps))
