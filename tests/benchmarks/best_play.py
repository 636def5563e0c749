"""Play the best moves through the real engine and shuffle, and compare the result with the advisor's edge.

python -m tests.benchmarks.best_play [ROUNDS]
"""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from bot.advisor import positions
from bot.advisor.advice import advise
from bot.advisor.strategy import strategy
from bot.engine.amounts import WHOLE
from bot.engine.round import referee
from bot.engine.shoe import Shoe
from bot.presets import preset


def measure(name, count):
    """Play `count` rounds of a preset, and return whether the mean is within three standard errors of the edge."""
    decks = preset(name).decks_for(1)
    rules = replace(preset(name), decks=decks)
    results = []
    for number in range(count):
        round_ = referee.deal(rules, Shoe(f"{name} {number}", "", decks), [0 if rules.points else 1])
        while not round_.over:
            round_ = referee.decide(round_, 0, advise(positions.in_round(round_, 0)).best)
        results.append(round_.spots[0].net / WHOLE)
    mean = statistics.fmean(results)
    error = statistics.stdev(results) / count**0.5
    edge = strategy(rules).edge
    print(f"{name}: advisor {edge:+.3%}, dealt {mean:+.3%} ± {error:.3%}, {(mean - edge) / error:+.2f} standard errors")
    return abs(mean - edge) <= 3 * error


if __name__ == "__main__":
    names = ("home", "casino", "fun21", "points")
    count = int(sys.argv[1]) if sys.argv[1:] else 2_000_000
    with ProcessPoolExecutor() as pool:
        sys.exit(0 if all(list(pool.map(measure, names, [count] * len(names)))) else 1)
