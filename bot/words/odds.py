"""This module puts situations, mistakes, the edge and the chart into words."""

from itertools import groupby

from bot.advisor.strategy import LETTERS, Chart, merged_rows, up_labels
from bot.engine.cards import Cards, rank_label
from bot.engine.round.grades import Situation
from bot.engine.round.move_names import IN_A_SENTENCE
from bot.engine.round.state import Move
from bot.language.phrases import Language, Phrase, capitalised, joined, listed, percent, phrase, plural, term, wrapped

HEADINGS = {"hard": term("chart", "Hard"), "soft": term("chart", "Soft"), "pair": term("chart", "Pairs")}
_INITIALS = {
    "H": term("a letter in the chart, for hit", "H"),
    "S": term("a letter in the chart, for stand", "S"),
    "D": term("a letter in the chart, for double", "D"),
    "P": term("a letter in the chart, for split", "P"),
    "R": term("a letter in the chart, for surrender", "R"),
}
_MOVES = {letter: IN_A_SENTENCE[move] for move, letter in LETTERS.items()}


def correction(situation: Situation, made: Move, best: Move, exception: Cards) -> Phrase:
    """Say what should have been done instead of a mistake, such as "Soft 18 against a 9: hit, not stand"."""
    if made is Move.INSURE:
        return phrase("Insurance does not pay: decline it")
    better = phrase("double for more") if made is best else rather(best, made)
    return joined(": ", capitalised(situation_name(situation, exception)), better)


def rather(better: Move, worse: Move) -> Phrase:
    """Contrast two moves, as in "hit, not stand"."""
    return phrase("{better}, not {worse}", better=IN_A_SENTENCE[better], worse=IN_A_SENTENCE[worse])


def edge(fraction: float, decks: int) -> Phrase:
    """Say who wins how much on average with best play. A negative fraction is in the dealer's favour."""
    if fraction >= 0:
        return plural(
            "With best play and {count} deck, you win {edge} of your stake on average.",
            "With best play and {count} decks, you win {edge} of your stake on average.",
            decks,
            edge=percent(fraction, 3),
        )
    return plural(
        "With best play and {count} deck, the dealer wins {edge} of your stake on average.",
        "With best play and {count} decks, the dealer wins {edge} of your stake on average.",
        decks,
        edge=percent(-fraction, 3),
    )


def initials(code: str) -> Phrase:
    """Write a code of the chart, such as "Ds", in the reader's own letters for those moves."""
    first, *second = (_INITIALS[letter.upper()] for letter in code)

    def say(language: Language) -> str:
        small_letters = "".join(map(language.say, second)).lower()
        return language.say(first) + small_letters

    return Phrase(say)


def legend(chart: Chart) -> list[tuple[str, Phrase]]:
    """List the codes that a chart uses with their meanings, the single letters first."""

    def meaning(code: str) -> Phrase:
        first, *second = (_MOVES[letter.upper()] for letter in code)
        return phrase("{move}, else {other}", move=first, other=second[0]) if second else first

    def order(code: str) -> tuple[int, int, str]:
        return len(code), list(_MOVES).index(code[0]), code

    used: set[str] = set()
    for rows in chart.values():
        for codes in rows.values():
            used.update(codes)
    return [(code, meaning(code)) for code in sorted(used, key=order)]


def chart_in_words(chart: Chart) -> Phrase:
    """Describe a whole chart. The hits are left unsaid, which makes it short enough for a picture's alt text."""
    blocks = [_block_in_words(chart, kind) for kind in chart]
    return joined(" ", phrase("Best moves by the dealer's card; otherwise hit."), *blocks)


def _block_in_words(chart: Chart, kind: str) -> Phrase | None:
    """Describe the chart's hard totals, soft totals or pairs, or return None if they are all hits."""
    rows = []
    for label, codes in merged_rows(chart, kind):
        if moves := _moves_in_words(codes):
            rows.append(joined(" ", label, listed(moves)))
    if not rows:
        return None
    return wrapped("", joined(": ", HEADINGS[kind], joined("; ", *rows)), ".")


def _moves_in_words(codes: list[str]) -> list[Phrase]:
    """Describe a row's moves other than hits, each with its up cards, such as "double 3-6"."""
    best_letters = {up: code[0] for up, code in zip(up_labels(), codes, strict=True)}
    moves = []
    for letter, run in groupby(best_letters, key=best_letters.__getitem__):
        if letter == "H":
            continue
        ups = list(run)
        if len(ups) == len(codes):
            span = None
        elif len(ups) == 1:
            span = ups[0]
        else:
            span = f"{ups[0]}-{ups[-1]}"
        moves.append(joined(" ", _MOVES[letter], span))
    return moves


def situation_name(situation: Situation, exception: Cards = ()) -> Phrase:
    """Name a hand and an up card, such as "soft 18 against a 9".

    A hand that is an exception to the chart is named by its cards, as "7+5+4", so that it does not seem to be the rule.
    """
    kind, points, up = situation
    if kind == "pair" and points == 1:
        ace = phrase("two aces against an ace")
        eight = phrase("two aces against an 8")
        other = phrase("two aces against a {up}", up=up)
    elif kind == "pair":
        ace = phrase("two {card}s against an ace", card=points)
        eight = phrase("two {card}s against an 8", card=points)
        other = phrase("two {card}s against a {up}", card=points, up=up)
    elif kind == "soft" and not exception:
        ace = phrase("soft {hand} against an ace", hand=points)
        eight = phrase("soft {hand} against an 8", hand=points)
        other = phrase("soft {hand} against a {up}", hand=points, up=up)
    else:
        hand = "+".join(map(rank_label, exception)) or points
        ace = phrase("{hand} against an ace", hand=hand)
        eight = phrase("{hand} against an 8", hand=hand)
        other = phrase("{hand} against a {up}", hand=hand, up=up)
    # Each case has three messages because English says "an ace" and "an 8", but "a 9".
    return {1: ace, 8: eight}.get(up, other)
