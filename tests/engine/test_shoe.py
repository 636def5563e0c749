from collections import Counter
from itertools import islice

from bot.engine.cards import DECK
from bot.engine.shoe import Shoe, fingerprint, shuffled


def test_the_shuffle_never_changes():
    assert " ".join(islice(shuffled("seed", "1,2", 6), 8)) == "4d 5h 4c 2c 2s 6d Jc 9s"
    assert fingerprint("seed") == "19b25856e1c150ca834cffc8"


def test_an_empty_shoe_is_followed_by_another_shuffled_one():
    cards, _ = Shoe("seed", "", 1).draw(104)
    assert sorted(cards[:52]) == sorted(cards[52:]) == sorted(DECK)
    assert cards[:52] != cards[52:]


def test_seed_and_salt_each_change_the_cards():
    assert len({Shoe(seed, salt).draw(10)[0] for seed in "ab" for salt in "12"}) == 4


def test_every_card_is_as_likely_in_every_place():
    shuffles = 10_400
    cells = 52 * 52
    seen = Counter(cell for seed in range(shuffles) for cell in enumerate(islice(shuffled(str(seed), "", 1), 52)))
    chi_squared = sum((count - shuffles / 52) ** 2 / (shuffles / 52) for count in seen.values())
    assert len(seen) == cells
    mean = 2652  # This is the mean of chi-squared for random permutations.
    standard_deviation = 74
    assert mean - 4 * standard_deviation < chi_squared < mean + 4 * standard_deviation
