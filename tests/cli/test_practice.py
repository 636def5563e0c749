import re


def missed(output):
    """Return the hands that the end of a drill lists as missed."""
    _, _, to_work_on = output.partition("separate days:")
    return set(re.findall(r"^(.* against .*): \w+$", to_work_on, re.M))


def test_a_drill_marks_ten_hands_and_brings_the_missed_ones_back(holecard):
    first = holecard("practice", "--seed", 1, typed="h\n" * 10).out
    assert first.count("✅") + first.count("❌") == 10
    assert first.count("Rule of thumb") == 10
    assert f"{first.count('✅')} of 10 right" in first
    second = holecard("practice", "--seed", 2, typed=" HIT \r\n" * 10).out
    assert missed(first)
    missed_again = missed(first) & missed(second)
    assert len(missed_again) == min(len(missed(first)), 7)


def test_a_drill_that_is_left_goes_on_and_a_slip_is_no_answer(holecard):
    out = holecard("practice", typed="what\n\ns\nq\n").out
    assert out.count("Type the letter") == 2
    assert "goes on from here" in out
    assert "hand 2 of 10" in holecard("practice").out


def test_pontoon_has_no_drill(holecard):
    assert "for blackjack" in holecard("practice", "--rules", "pontoon").refusal
