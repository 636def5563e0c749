"""Simulate a learner who forgets and is drilled once a day. Run this with `python -m tests.advisor.learner`.

The learner is weak on some hands, picked at random. Seeing a hand's answer teaches it, and each night that fades, the
more slowly the more often they have seen it. Chance is the share of the questions that the weak hands would have if
the drills remembered nothing.
"""

from dataclasses import replace
from random import Random
from statistics import fmean

from bot.advisor.drill import new_drill, syllabus
from bot.engine.round.grades import Attempt
from bot.presets import preset

RULES = replace(preset("home"), decks=1)
WEAK_HANDS = 20
DAYS = 14


def share_on_weak_hands(seed, *, remembered):
    """Drill one learner for a fortnight, and return the share of the questions that were on their weak hands."""
    rng = Random(seed)
    topics = syllabus(RULES)
    common = sorted(topics, key=lambda hand: -topics[hand].weight)[:150]
    recall = dict.fromkeys(rng.sample(common, WEAK_HANDS), 0.2)  # This is the chance of getting each weak hand right.
    times_seen = dict.fromkeys(topics, 0)
    attempts = []
    asked = []

    def attempt(hand, day, *, in_a_drill):
        right = rng.random() < recall.get(hand, 0.98)
        if in_a_drill or not right:  # In play, only a mistake is recorded.
            attempts.append(Attempt(hand, topics[hand].best, len(attempts), day if right else None))

    for day in range(DAYS):
        in_play = rng.choices(common, k=20)
        drill = new_drill(RULES, attempts if remembered else [], day, rng)
        for number in range(len(drill.questions)):
            hand = drill.position(number).situation
            attempt(hand, day, in_a_drill=True)
            asked.append(hand)
            if hand in recall:
                recall[hand] = 1.0
                times_seen[hand] += 1
        for hand in in_play:
            attempt(hand, day, in_a_drill=False)
        for hand, chance in recall.items():
            fading = 0.5 / max(times_seen[hand], 1)
            recall[hand] = max(0.2, chance * (1 - fading))
    return fmean(hand in recall for hand in asked)


def shares(learners):
    """Return the weak hands' average share over so many learners: with drills that remember, and then by chance."""
    drilled = fmean(share_on_weak_hands(seed, remembered=True) for seed in range(learners))
    by_chance = fmean(share_on_weak_hands(seed, remembered=False) for seed in range(learners))
    return drilled, by_chance


if __name__ == "__main__":
    drilled, chance = shares(200)
    print(
        f"Weak hands are {drilled:.0%} of the questions, against {chance:.0%} by chance: {drilled / chance:.1f} times"
    )
