"""Measure the advisor's speed with every cache empty: `python -m tests.benchmarks.advisor`."""

import statistics
import time

from bot.advisor import dealer, hands, positions, splits, values
from bot.advisor.advice import advise
from bot.advisor.strategy import UP_CARDS, strategy
from bot.presets import preset

CACHES = (dealer._bags, hands.hands, splits._weights, values.unsplit, values.after_split, strategy)
HARDEST = {"max_hands": 5, "hit_split_aces": True, "dealer_hits_soft_17": True}


def uncached(work, repeats):
    """Return the median seconds that `work` takes when every cache is empty."""
    times = []
    for _ in range(repeats):
        for cache in CACHES:
            cache.cache_clear()
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def main():
    casino = preset("casino")
    rule_sets = {name: preset(name) for name in ("home", "casino", "fun21")}
    for name, rules in {**rule_sets, f"casino with {HARDEST}": casino.with_options(HARDEST)}.items():
        pairs = [positions.of_cards(rules, (card, card), up) for card in UP_CARDS for up in UP_CARDS]
        times = [uncached(lambda asked=asked: advise(asked), 5) for asked in pairs]
        worst = pairs[times.index(max(times))]
        whole = uncached(lambda rules=rules: strategy(rules), 7)
        print(
            f"{name}: worst hand {max(times) * 1000:.0f} ms ({worst.cards} v {worst.up}), edge and chart {whole:.2f} s"
        )


if __name__ == "__main__":
    main()
