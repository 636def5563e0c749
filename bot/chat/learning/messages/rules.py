"""This message explains the rules of a table."""

from collections.abc import Iterator

from bot.chat.kit.layout import Message, panel, text
from bot.chat.kit.markdown import dotted, heading, small, strong
from bot.engine.table.terms import Terms
from bot.language.phrases import Phrase, joined, phrase, plural, term
from bot.words import odds, rulebook
from bot.words import table as wording


def rules_message(terms: Terms, decks: int, edge: float | None) -> Message:
    """Explain a table's game and its terms, and give the odds if the `edge` is known."""
    rules = terms.rules
    shoe = wording.decks(rules.decks) if isinstance(rules.decks, int) else phrase("1 deck, or 2 from five people")
    sections = [*rulebook.describe(rules), (term("heading", "This table"), joined(" ", *_table_terms(terms)))]
    if edge is not None:
        sections.append((term("heading", "The odds"), odds.edge(edge, decks)))
    return panel(
        text(heading(rules.called), small(dotted(shoe, phrase("shuffled every round")))),
        *(text(strong(title), words) for title, words in sections),
    )


def _table_terms(terms: Terms) -> Iterator[Phrase]:
    """Yield a sentence for each of a table's own terms: its pace, its stakes, and what is ranked."""
    limits = terms.limits
    if not terms.solo:
        yield plural(
            "A move takes up to {count} second while others wait.",
            "A move takes up to {count} seconds while others wait.",
            terms.turn_seconds,
        )
    if not terms.rules.points:
        yield phrase(
            "Stake {least} to {most} from a pile of {pile}.",
            least=limits.min_stake,
            most=limits.max_stake,
            pile=limits.pile,
        )
        yield phrase("Run out and you get a fresh pile, which does not count as winnings.")
        if terms.ranked:
            yield phrase("Rounds against the bot are ranked, up to the day's limit.")
        else:
            yield phrase("These rules are not ranked here.")
    if terms.rotate:
        yield phrase("Rounds against a player count for this game only.")
