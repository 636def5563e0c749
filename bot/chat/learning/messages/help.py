"""Help."""

from bot.chat.kit.layout import Message, divider, panel, text
from bot.chat.kit.markdown import small, strong
from bot.engine.table.terms import Terms
from bot.language.phrases import phrase, term

_OTHERS = ("table show", "table standings", "table close", "strategy", "verify", "champions", "settings")


def help_message(terms: Terms) -> Message:
    if terms.rules.points:
        return panel(
            text("## Holecard", phrase("Get closer to 21 than the dealer, and score a point.")),
            text(
                phrase("`/deal` or **Play** gets you cards."),
                phrase("**Hit** takes another card."),
                phrase("**Stand** keeps what you have."),
                phrase("`/hint` suggests a move."),
                phrase("`/rules` explains the game."),
                phrase("`/table standings` shows the score."),
                phrase("`/leave` gives up your seat."),
            ),
        )
    return panel(
        text("## Holecard", phrase("Type `/deal`, then tap the buttons. Friends join with one tap.")),
        text(
            strong(term("heading", "Play")),
            phrase("`/deal alone:True` your own table"),
            phrase("`/table open` set up a game night"),
            phrase("`/leave` give up your seat"),
            phrase("`/preferences` look and language"),
        ),
        text(
            strong(term("heading", "Learn")),
            phrase("`/rules` this table's rules"),
            phrase("`/hint` your best move now"),
            phrase("`/practice` ten hands, marked"),
            phrase("`/preferences coach:True` tips"),
        ),
        text(
            strong(term("heading", "Compete")),
            phrase("`/leaderboard` this week's ranks"),
            phrase("`/cup` everyone at once, one winner"),
            phrase("`/balance` your pile and rank"),
            phrase("`/stats` `/history` your record"),
        ),
        divider(),
        text(
            small(phrase("Also: {commands}", commands=" ".join(f"`/{name}`" for name in _OTHERS))),
            small(
                phrase(
                    "Counters are never money. `/break` shuts you out for a while, and `/forgetme` deletes your data."
                )
            ),
        ),
    )
