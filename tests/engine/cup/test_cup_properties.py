"""These tests play whole cups with people who dawdle, wander off and withdraw, and work the results out again."""

import random
from collections import Counter
from functools import partial
from math import ceil

import pytest

from bot.engine.cup import flow
from bot.engine.cup.flow import Result
from bot.engine.cup.state import CupStage
from bot.engine.cup.tables import final_table, heat_table
from bot.engine.refusal import Refused
from bot.engine.table import commands as c
from bot.engine.table import flow as table_flow
from bot.engine.table import stakes, timing
from bot.engine.table.state import Stage
from bot.engine.table.terms import Limits, Terms
from bot.engine.table.view import view
from bot.presets import played_in_cups


class Evening:
    """An evening plays one random cup, and keeps its own record of who played, scored and left."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.now = 1000.0
        self.limits = self.rng.choice([Limits(), Limits(3, 2, 3), Limits(1, 1, 1)])
        terms = Terms(self.rng.choice(played_in_cups()), self.limits)
        self.cup = flow.call(terms, 1, self.now + 180, self.moment())
        entrants = self.rng.choice([2, 5, 7, 8, 9, 20])
        self.keenness = {who: self.rng.choice([0, 0.6, 1, 1]) for who in range(1, entrants + 1)}
        for who in self.keenness:
            self.cup = flow.join(self.cup, c.Actor(who, f"P{who}"), self.moment())
        self.cup = flow.begin(self.cup, self.now)
        self.heat_scores = []
        self.played = set()
        self.left = set()
        self.took_part = set()

    def moment(self):
        return c.Moment(self.now, self.rng.randbytes(8).hex())

    def apply(self, table, command, settled):
        """Return the table after a command, and add the rounds that the command settled to `settled`."""
        table, done = table_flow.apply(table, command, self.moment())
        settled += done
        return table

    def move(self, table, who, settled):
        """Make a random stake or move for someone. Return the same table if they have nothing to do."""
        seen = view(table, who)
        by = c.Actor(who, f"P{who}")
        if seen.stage is Stage.BETWEEN:
            most = stakes.largest(table, table.player(who))
            return self.apply(table, c.Stake(by, self.rng.randint(self.limits.min_stake, most)), settled)
        return self.apply(table, c.Play(by, self.rng.choice(seen.moves)), settled) if seen.moves else table

    def play_a_heat(self):
        settled = []
        for entrant in self.cup.still_in:
            table = heat_table(self.cup, entrant, self.moment())
            while table.stage is not Stage.OVER and self.rng.random() < self.keenness[entrant.id] ** 0.2:
                table = self.move(table, entrant.id, settled)
            self.apply(table, c.Abandon(), settled)
            if self.rng.random() < 0.05:
                self.cup = flow.withdraw(self.cup, [entrant.id])
                self.left.add(entrant.id)
        results = results_of(settled)
        assert all(hands <= 7 for hands, *_ in results.values())
        unplayed = {who: (7 - results.get(who, Result()).hands) * 2 * self.limits.min_stake for who in self.keenness}
        self.heat_scores.append({who: results.get(who, Result()).net - lost for who, lost in unplayed.items()})
        self.played |= set(results)
        self.cup = flow.end_heat(self.cup, results, self.now)

    def play_the_final(self):
        """Play the final to its end, and return each finalist's result and the table's standings."""
        table = final_table(self.cup, self.moment())
        settled = []
        began = self.now
        while table.stage is not Stage.OVER:
            assert {seat.next_stake for seat in view(table).seats} <= {None, 0}, "a stake shows before the deal"
            with pytest.raises(Refused, match="still in the cup"):
                self.apply(table, c.Stake(c.Actor(99, "Onlooker")), settled)
            who = self.rng.choice(table.seats)
            if self.rng.random() < 0.003:
                table = self.apply(table, c.Unseat(who), settled)
                self.left.add(who)
            elif self.rng.random() < self.keenness[who]:
                before = table
                table = self.move(table, who, settled)
                if table is not before:
                    hand = before.rounds + 1 if before.stage is Stage.BETWEEN else before.rounds
                    self.took_part.add((who, hand))
            elif self.rng.random() < 0.3:
                self.now = timing.due(table)
                table = self.apply(table, c.Tick(), settled)
        assert self.now - began <= 45 + 3 * 20 * table.terms.rounds
        assert set(table.seats) == {entrant.id for entrant in self.cup.finalists} - self.left, "silence has cost a seat"
        if len(table.seats) > 1:
            hands = Counter(who for dealt in settled for who in dealt.players)
            assert {hands[who] for who in table.seats} == {7 if self.heat_scores else 21}
        results = results_of(settled)
        self.cup = flow.end_final(self.cup, results, self.left)
        return results, view(table).standings


def results_of(settled):
    results = {}
    for dealt in settled:
        for who, net in dealt.results:
            hands, so_far, missed = results.get(who, Result())
            results[who] = Result(hands + 1, so_far + net, missed + dealt.was_missed(dealt.spot_of(who)))
    return results


def qualifying_order(evening, who):
    first, second = (scores[who] for scores in evening.heat_scores)
    return -first - second, -second, evening.cup.find(who).lot


@pytest.mark.parametrize("seed", range(60))
def test_a_cup_ends_with_the_finalists_and_the_winner_that_its_hands_give(seed):
    evening = Evening(seed)
    finalists = list(evening.keenness)
    while evening.cup.stage is CupStage.HEATS:
        evening.play_a_heat()
    assert len(evening.heat_scores) == (2 if len(finalists) > 7 else 0)
    if evening.heat_scores:
        eligible = sorted(evening.played - evening.left, key=partial(qualifying_order, evening))
        finalists = eligible[: min(7, ceil(len(finalists) / 2))]
    assert [entrant.id for entrant in evening.cup.finalists] == finalists
    results, podium = evening.play_the_final() if len(finalists) > 1 else ({}, None)
    nets = {who: results.get(who, Result()).net for who in finalists if who not in evening.left}
    hands = max((result.hands for result in results.values()), default=0)
    own = Counter(who for who, hand in evening.took_part if hand <= hands) if hands else Counter()
    present = {who: net for who, net in nets.items() if 2 * own[who] >= hands}
    best = [who for who, net in present.items() if net == max(present.values()) and (results or evening.heat_scores)]
    assert [entrant.id for entrant in evening.cup.winners] == (best[:1] if evening.heat_scores else best)
    assert evening.cup.stage is (CupStage.WON if best else CupStage.TOO_FEW)
    placings = [(rank, entrant.id) for rank, entrant in evening.cup.placings]
    assert {who for _, who in placings} == set(evening.keenness) - evening.left
    if podium is not None:
        assert [(standing.rank, standing.id) for standing in podium] == placings[: len(nets)]
