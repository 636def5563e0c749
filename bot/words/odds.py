"""Situations, mistakes, the edge and the chart, in words."""

from itertools import groupby

from bot.advisor.strategy import LETTERS, Chart, merged_rows, up_labels
from bot.engine.cards import Cards, rank_label
from bot.engine.round.grades import Situation
from bot.engine.round.move_names import IN_A_SENTENCE
from bot.engine.round.state import Move
from bot.language.phrases import Phrase, capitalised, joined, listed, percent, phrase, plural, term, wrapped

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
    """Such as "Soft 18 against a 9: hit, not stand"."""
    if made is Move.INSURE:
        return phrase("Insurance does not pay: decline it")
    better = phrase("double for more") if made is best else rather(best, made)
    return joined(": ", capitalised(situation_name(situation, exception)), better)


def rather(better: Move, worse: Move) -> Phrase:
    return phrase("{better}, not {worse}", better=IN_A_SENTENCE[better], worse=IN_A_SENTENCE[worse])


def edge(fraction: float, decks: int) -> Phrase:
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
    """A code of the chart, in the language's own letters."""
    first, *second = (_INITIALS[letter.upper()] for letter in code)
    return Phrase(lambda language: language.say(first) + "".join(map(language.say, second)).lower())


def legend(chart: Chart) -> list[tuple[str, Phrase]]:
    """The codes that this chart uses, with their meanings."""

    def meaning(code: str) -> Phrase:
        first, *second = (_MOVES[letter.upper()] for letter in code)
        return phrase("{move}, else {other}", move=first, other=second[0]) if second else first

    used = {code for rows in chart.values() for codes in rows.values() for code in codes}
    return [
        (code, meaning(code)) for code in sorted(used, key=lambda code: (len(code), list(_MOVES).index(code[0]), code))
    ]


def chart_in_words(chart: Chart) -> Phrase:
    """Short enough for a picture's alt text, since it leaves the hits unsaid."""

    def moves(codes: list[str]) -> list[Phrase]:
        said = []
        for letter, run in groupby(zip(up_labels(), codes, strict=True), lambda cell: cell[1][0]):
            ups = [up for up, _ in run]
            span = None if len(ups) == len(codes) else "-".join(dict.fromkeys((ups[0], ups[-1])))
            said += [] if letter == "H" else [joined(" ", _MOVES[letter], span)]
        return said

    def block(kind: str) -> Phrase | None:
        rows = [joined(" ", label, listed(said)) for label, codes in merged_rows(chart, kind) if (said := moves(codes))]
        return wrapped("", joined(": ", HEADINGS[kind], joined("; ", *rows)), ".") if rows else None

    return joined(" ", phrase("Best moves by the dealer's card; otherwise hit."), *map(block, chart))


def situation_name(situation: Situation, exception: Cards = ()) -> Phrase:
    """An exception goes by its cards, as "7+5+4", lest it seem to be the rule. English says "an ace" and "an 8"."""
    kind, points, up = situation
    if kind == "pair" and points == 1:
        ace, eight = phrase("two aces against an ace"), phrase("two aces against an 8")
        other = phrase("two aces against a {up}", up=up)
    elif kind == "pair":
        ace, eight = phrase("two {card}s against an ace", card=points), phrase("two {card}s against an 8", card=points)
        other = phrase("two {card}s against a {up}", card=points, up=up)
    elif kind == "soft" and not exception:
        ace, eight = phrase("soft {hand} against an ace", hand=points), phrase("soft {hand} against an 8", hand=points)
        other = phrase("soft {hand} against a {up}", hand=points, up=up)
    else:
        hand = "+".join(map(rank_label, exception)) or points
        ace, eight = phrase("{hand} against an ace", hand=hand), phrase("{hand} against an 8", hand=hand)
        other = phrase("{hand} against a {up}", hand=hand, up=up)
    return {1: ace, 8: eight}.get(up, other)
