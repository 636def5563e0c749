"""Help."""

from bot.chat.kit.layout import Message, divider, panel, text
from bot.chat.kit.markdown import heading, small
from bot.engine.table.state import Terms
from bot.phrases import phrase, term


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
            heading(term("heading", "Play"), 3),
            phrase("`/deal` sit down and stake"),
            phrase("`/deal alone:True` your own table"),
            phrase("`/table open` set up a game night"),
            phrase("`/table show` bring the table down"),
            phrase("`/table standings` who is ahead"),
            phrase("`/table close` end the game"),
            phrase("`/leave` give up your seat"),
            phrase("`/preferences` your look and coach"),
            small(phrase("Moves are commands too: `/hit`")),
        ),
        text(
            heading(term("heading", "Learn"), 3),
            phrase("`/rules` this table's rules"),
            phrase("`/hint` your best move now"),
            phrase("`/practice` ten hands, marked"),
            phrase("`/strategy` every best move"),
            phrase("`/verify` check a shuffle"),
        ),
        text(
            heading(term("heading", "Compete"), 3),
            phrase("`/leaderboard` this week's ranks"),
            phrase("`/champions` past winners"),
            phrase("`/balance` your pile and rank"),
            phrase("`/stats` `/history` your record"),
            small(phrase("Ranked rounds decide the week's champion. `/balance` shows how many you have left today.")),
        ),
        divider(),
        text(
            small(phrase("Counters are never money: they cannot be bought, given or redeemed.")),
            small(
                phrase(
                    "`/break` shuts you out for a while, and `/forgetme` deletes your data. Admins have `/settings`."
                )
            ),
        ),
    )
