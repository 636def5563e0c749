"""This module builds the proof of a round's shuffle."""

from bot.chat.kit.card_emojis import WriteCards
from bot.chat.kit.layout import GREEN, RED, Message, panel, text
from bot.chat.kit.markdown import dotted, heading, small, strong, when
from bot.engine.refusal import Refused
from bot.language.phrases import Phrase, joined, phrase
from bot.store.rounds.records import RoundRecord

_WHEN_SHOWN: dict[int | None, Phrase] = {
    True: phrase("It should match the table's last line before the deal."),
    False: phrase("This round was dealt at once, so the table did not show it before the stakes."),
}
"""The key says whether the table showed the fingerprint before the deal. A round with None gets neither remark."""


def proof_message(record: RoundRecord, write: WriteCards) -> Message:
    """Check a round's cards against its seed, and show the verdict with all that is needed to check it again."""
    proof = record.proof
    cards = tuple(record.cards.split())
    try:
        proof.check(cards)
        title = phrase("✅ The cards check")
        colour = GREEN
        verdict = phrase("The seed gives just these cards, in this order:")
    except Refused as mismatch:
        title = phrase("❌ The cards do not check")
        colour = RED
        verdict = joined(" ", mismatch.why, phrase("The record was changed. It lists:"))
    return panel(
        text(heading(title), small(dotted(record.code, when(record.ended_at)))),
        text(verdict, write(cards)),
        text(strong(phrase("Fingerprint")), f"`{proof.fingerprint}`", small(_WHEN_SHOWN.get(record.shown_first, ""))),
        text(
            strong(phrase("To check it yourself")),
            phrase("Seed `{seed}`", seed=proof.seed),
            phrase("Salt `{salt}`", salt=proof.salt),
            phrase("Decks `{decks}`", decks=proof.decks),
            small(phrase("The salt is the ids of the taps that began the round. The script is in docs/fairness.md.")),
        ),
        colour=colour,
    )
