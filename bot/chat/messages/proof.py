"""The proof of a round's shuffle."""

from bot.chat.kit.faces import Faces
from bot.chat.kit.layout import GREEN, RED, Layout, panel, small, text
from bot.chat.kit.markdown import dotted, when
from bot.engine.refusal import Refused
from bot.store.records import RoundRecord


def proof_message(record: RoundRecord, faces: Faces) -> Layout:
    proof, cards = record.proof, tuple(record.cards.split())
    try:
        proof.check(cards)
        title, verdict, colour = "✅ The cards check", "The seed gives just these cards, in this order:", GREEN
    except Refused as mismatch:
        title, verdict, colour = "❌ The cards do not check", f"{mismatch} The record was changed. It lists:", RED

    def draw(faces: Faces) -> Layout:
        return panel(
            text(f"## {title}", small(dotted(record.code, when(record.ended_at)))),
            text(verdict, faces(cards)),
            text(
                "**Fingerprint**",
                f"`{proof.fingerprint}`",
                small("It should match the table's last line during that round."),
            ),
            text(
                "**To check it yourself**",
                f"Seed `{proof.seed}`\nSalt `{proof.salt}`\nDecks `{proof.decks}`",
                small("The salt is the ids of the taps that began the round. The script is in docs/fairness.md."),
            ),
            colour=colour,
        )

    return faces.fit(draw)
