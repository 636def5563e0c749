"""A practice drill: which hands to ask, and how far someone has come."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from msgspec import Struct

from bot.advisor import positions
from bot.advisor.advice import Position, advise
from bot.advisor.hints import CLOSE, Hint, hint, rule_of_thumb
from bot.advisor.strategy import deals, strategy
from bot.engine.cards import SUITS, Card, Cards, is_ace_and_ten
from bot.engine.round.grades import Attempt, Situation
from bot.engine.round.state import Move
from bot.engine.rules import Rules

HANDS, MOST_WEAK, DAYS_TO_LEARN = 10, 7, 3
_TEMPTATION = 0.1
"""A move that gives away this much more of a stake is taken to be e times less tempting."""


class Question(Struct, frozen=True):
    cards: Cards
    up: Card


class Drill(Struct, frozen=True):
    """Its fields' names are stored."""

    id: str
    rules: Rules
    questions: tuple[Question, ...]
    answers: tuple[Move, ...] = ()

    @property
    def finished(self) -> bool:
        return len(self.answers) == len(self.questions)

    def position(self, number: int) -> Position:
        return positions.of_cards(self.rules, self.questions[number].cards, self.questions[number].up)

    def hint(self, number: int) -> Hint:
        return hint(self.position(number))

    def misses(self) -> list[Hint]:
        hints = map(self.hint, range(len(self.answers)))
        return [given for given, answer in zip(hints, self.answers, strict=True) if answer is not given.advice.best]


@dataclass(slots=True)
class Topic:
    """A cell of the chart."""

    best: Move
    examples: list[Question] = field(default_factory=list)
    weight: float = 0.0
    """How common it is, times what an unsure player loses on it."""


@lru_cache(maxsize=32)
def syllabus(rules: Rules) -> Mapping[Situation, Topic]:
    """Without the hands whose very cards depart from the chart, which would teach the wrong rule."""
    topics: dict[Situation, Topic] = {}
    for up, cards, chance in deals(rules.decks_for(1)):
        if is_ace_and_ten(cards):
            continue
        position = positions.of_cards(rules, cards, up)
        advice = advise(position)
        if advice.best is rule_of_thumb(strategy(rules).chart, position).move:
            losses = [advice.values[advice.best] - worth for worth in advice.values.values()]
            pulls = [math.exp(-loss / _TEMPTATION) for loss in losses]
            topic = topics.setdefault(position.situation, Topic(advice.best))
            topic.examples.append(Question(cards, up))
            costly = sum(pull * loss for pull, loss in zip(pulls, losses, strict=True) if loss >= CLOSE)
            topic.weight += chance * costly / sum(pulls)
    return topics


def weak_hands(attempts: Iterable[Attempt], today: int) -> list[Situation]:
    """Those missed and not since got right on enough separate days, nor yet today. The latest miss comes first."""
    right_on: dict[Situation, set[int]] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.at):
        if attempt.right_on is None:
            right_on.pop(attempt.situation, None)
            right_on[attempt.situation] = set()
        elif attempt.situation in right_on:
            right_on[attempt.situation].add(attempt.right_on)
    return [hand for hand, days in reversed(right_on.items()) if len(days) < DAYS_TO_LEARN and today not in days]


def new_drill(rules: Rules, attempts: Iterable[Attempt], today: int, rng: Random) -> Drill:
    topics = syllabus(rules)
    # A mistake made under other rules, or with more cards, may have had another answer than this drill's.
    relevant = [one for one in attempts if one.situation in topics and one.best is topics[one.situation].best]
    chosen = weak_hands(relevant, today)[:MOST_WEAK]
    done = {attempt.situation for attempt in relevant if attempt.right_on == today}
    while len(chosen) < HANDS:
        fresh = [hand for hand in topics if hand not in chosen]
        chosen += rng.choices(fresh, [topics[hand].weight / (20 if hand in done else 1) for hand in fresh])
    rng.shuffle(chosen)
    questions = tuple(_suited(rng.choice(topics[hand].examples), rng) for hand in chosen)
    return Drill(rng.randbytes(4).hex(), rules, questions)


def _suited(question: Question, rng: Random) -> Question:
    up, *cards = (
        card[0] + suit for card, suit in zip((question.up, *question.cards), rng.sample(list(SUITS), 3), strict=True)
    )
    return Question(tuple(cards), up)
