"""This module makes practice drills, choosing the hands that a pupil most needs to be asked."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from msgspec import Struct

from bot.advisor import positions
from bot.advisor.advice import Advice, Position, advise
from bot.advisor.hints import CLOSE, Hint, hint, rule_of_thumb
from bot.advisor.strategy import deals, strategy
from bot.engine.cards import SUITS, Card, Cards, is_ace_and_ten
from bot.engine.round.grades import Attempt, Situation
from bot.engine.round.state import Move
from bot.engine.rules import Rules

HANDS = 10
MOST_WEAK = 7
"""At most this many of a drill's hands are chosen because the pupil has missed them."""
DAYS_TO_LEARN = 3
"""A missed hand comes back until it has been got right on this many separate days."""
_TIMES_RARER_ONCE_RIGHT = 20
"""A hand that was got right today is this many times less likely to be asked."""
_TEMPTATION = 0.1
"""A move that gives away this much more of a stake is taken to be e times less tempting."""


class Question(Struct, frozen=True):
    cards: Cards
    up: Card


class Drill(Struct, frozen=True):
    """A drill is a list of hands to ask, with the answers given so far. Its fields' names are stored as JSON."""

    id: str
    rules: Rules
    questions: tuple[Question, ...]
    answers: tuple[Move, ...] = ()

    @property
    def finished(self) -> bool:
        return len(self.answers) == len(self.questions)

    def position(self, number: int) -> Position:
        question = self.questions[number]
        return positions.of_cards(self.rules, question.cards, question.up)

    def hint(self, number: int) -> Hint:
        return hint(self.position(number))

    def misses(self) -> list[Hint]:
        """Return the hint for each hand that was answered wrongly."""
        hints = map(self.hint, range(len(self.answers)))
        return [given for given, answer in zip(hints, self.answers, strict=True) if answer is not given.advice.best]


@dataclass(slots=True)
class Topic:
    """A topic is a cell of the chart, with the two-card hands that can be asked for it."""

    best: Move
    examples: list[Question] = field(default_factory=list)
    weight: float = 0.0
    """The weight is how common the cell is, times what an unsure player loses on it."""


@lru_cache(maxsize=32)
def syllabus(rules: Rules) -> Mapping[Situation, Topic]:
    """Return a topic for each cell of the chart that can be practised under these rules.

    A hand whose particular cards call for another move than the chart's is left out, as it would teach the wrong rule.
    """
    topics: dict[Situation, Topic] = {}
    for up, cards, chance in deals(rules.decks_for(1)):
        if is_ace_and_ten(cards):
            continue
        position = positions.of_cards(rules, cards, up)
        advice = advise(position)
        if advice.best is rule_of_thumb(strategy(rules).chart, position).move:
            topic = topics.setdefault(position.situation, Topic(advice.best))
            topic.examples.append(Question(cards, up))
            topic.weight += chance * _loss_when_unsure(advice)
    return topics


def _loss_when_unsure(advice: Advice) -> float:
    """Return the average loss of a player who picks each move as often as it is tempting. Close calls cost nothing."""
    best = advice.values[advice.best]
    losses = [best - worth for worth in advice.values.values()]
    temptations = [math.exp(-loss / _TEMPTATION) for loss in losses]
    lost = sum(temptation * loss for temptation, loss in zip(temptations, losses, strict=True) if loss >= CLOSE)
    return lost / sum(temptations)


def weak_hands(attempts: Iterable[Attempt], today: int) -> list[Situation]:
    """List the hands to ask again, with the latest miss first.

    A missed hand is listed until it has been got right on enough separate days, but not if it was got right today.
    """
    right_on: dict[Situation, set[int]] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.at):
        if attempt.right_on is None:
            right_on.pop(attempt.situation, None)  # This moves the hand to the end of the order.
            right_on[attempt.situation] = set()
        elif attempt.situation in right_on:
            right_on[attempt.situation].add(attempt.right_on)
    return [hand for hand, days in reversed(right_on.items()) if len(days) < DAYS_TO_LEARN and today not in days]


def new_drill(rules: Rules, attempts: Iterable[Attempt], today: int, rng: Random) -> Drill:
    """Make a drill from the pupil's weak hands, filled up with random hands that favour the common and costly."""
    topics = syllabus(rules)
    best_moves = {hand: topic.best for hand, topic in topics.items()}
    # A mistake made under other rules, or with more cards, may have had another answer than this drill's.
    relevant = [attempt for attempt in attempts if attempt.best is best_moves.get(attempt.situation)]
    chosen = weak_hands(relevant, today)[:MOST_WEAK]
    right_today = {attempt.situation for attempt in relevant if attempt.right_on == today}
    weights = {hand: topic.weight for hand, topic in topics.items()}
    for hand in right_today:
        weights[hand] /= _TIMES_RARER_ONCE_RIGHT
    while len(chosen) < HANDS:
        fresh = [hand for hand in topics if hand not in chosen]
        chosen += rng.choices(fresh, [weights[hand] for hand in fresh])
    rng.shuffle(chosen)
    questions = tuple(_with_random_suits(rng.choice(topics[hand].examples), rng) for hand in chosen)
    return Drill(rng.randbytes(4).hex(), rules, questions)


def _with_random_suits(question: Question, rng: Random) -> Question:
    """Return a question with three different suits for its three cards."""
    ranks = [card[0] for card in (question.up, *question.cards)]
    suits = rng.sample(list(SUITS), 3)
    up, *cards = (rank + suit for rank, suit in zip(ranks, suits, strict=True))
    return Question(tuple(cards), up)
