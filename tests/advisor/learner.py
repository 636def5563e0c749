"""A learner who forgets, drilled once a day: `python -m tests.advisor.learner`.

They are weak on some hands, picked at random. Seeing one's answer teaches it, and each night that fades, the more
slowly the more often they have seen it. Chance is the share that those hands would have if nothing were remembered.
"""

from dataclasses import replace
from random import Random
from statistics import fmean

from bot.advisor.drill import new_drill, syllabus
from bot.engine.round.grades import Attempt
from bot.presets import preset

RULES = replace(preset("home"), decks=1)
WEAK, DAYS = 20, 14


def a_fortnight(seed, *, remembered):
    """The share of the questions that were on the learner's weak hands."""
    rng, topics, attempts, met = Random(seed), syllabus(RULES), [], []
    common = sorted(topics, key=lambda hand: -topics[hand].weight)[:150]
    recall, seen = dict.fromkeys(rng.sample(common, WEAK), 0.2), dict.fromkeys(topics, 0)
    for day in range(DAYS):
        in_play = [(hand, False) for hand in rng.choices(common, k=20)]
        drill = new_drill(RULES, attempts if remembered else [], day, rng)
        for hand, practised in [*((drill.position(number).situation, True) for number in range(10)), *in_play]:
            right = rng.random() < recall.get(hand, 0.98)
            if practised or not right:
                attempts.append(Attempt(hand, topics[hand].best, len(attempts), day if right else None))
            met += [hand in recall] * practised
            if practised and hand in recall:
                recall[hand], seen[hand] = 1.0, seen[hand] + 1
        recall = {hand: max(0.2, chance * (1 - 0.5 / max(seen[hand], 1))) for hand, chance in recall.items()}
    return fmean(met)


def shares(learners):
    return [fmean(a_fortnight(seed, remembered=kept) for seed in range(learners)) for kept in (True, False)]


if __name__ == "__main__":
    drilled, chance = shares(200)
    print(
        f"Weak hands are {drilled:.0%} of the questions, against {chance:.0%} by chance: {drilled / chance:.1f} times"
    )
