"""Help, and the rules of a table."""

from bot.chat.kit.layout import Layout, divider, panel, small, text
from bot.chat.kit.markdown import dotted
from bot.engine.amounts import counted
from bot.engine.table.state import Terms
from bot.words import rulebook


def help_message(terms: Terms) -> Layout:
    if terms.rules.points:
        return panel(
            text("## Holecard", "Get closer to 21 than the dealer, and score a point."),
            text(
                "`/deal` or **Play** gets you cards.",
                "**Hit** takes another card.",
                "**Stand** keeps what you have.",
                "`/hint` suggests a move.",
                "`/rules` explains the game.",
                "`/table standings` shows the score.",
                "`/leave` gives up your seat.",
            ),
        )
    return panel(
        text("## Holecard", "Type `/deal`, then tap the buttons. Friends join with one tap."),
        text(
            "### Play",
            "`/deal` sit down and stake",
            "`/table open` set up a game night",
            "`/table show` bring the table down",
            "`/table standings` who is ahead",
            "`/table close` end the game",
            "`/leave` give up your seat",
            small("Moves are commands too: `/hit`"),
        ),
        text(
            "### Learn",
            "`/rules` this table's rules",
            "`/hint` your best move now",
            "`/strategy` every best move",
            "`/verify` check a shuffle",
        ),
        text(
            "### Compete",
            "`/leaderboard` this week's ranks",
            "`/champions` past winners",
            "`/balance` your pile and rank",
            "`/stats` `/history` your record",
        ),
        divider(),
        text(
            small("Counters are never money: they cannot be bought, given or redeemed."),
            small("`/forgetme` deletes your data. Admins have `/settings`."),
        ),
    )


def rules_message(terms: Terms, odds: str) -> Layout:
    rules = terms.rules
    decks = counted(rules.decks, "deck") if isinstance(rules.decks, int) else "1 deck, or 2 from five people"
    sections = [*rulebook.describe(rules), ("This table", _table(terms)), ("The odds", odds)]
    return panel(
        text(f"## {rules.title}", small(dotted(decks, "shuffled every round"))),
        *(text(f"**{heading}**", words) for heading, words in sections if words),
    )


def _table(terms: Terms) -> str:
    limits, sentences = terms.limits, [f"A move takes up to {terms.turn_seconds} seconds while others wait."]
    if not terms.rules.points:
        sentences.append(
            f"Stake {limits.min_stake:,} to {limits.max_stake:,} from a pile of {limits.pile:,}. "
            "Run out and you get a fresh pile, which does not count as winnings."
        )
        sentences.append(f"Rounds against the bot count on {'the main' if terms.ranked else 'their own'} leaderboard.")
    if terms.rotate:
        sentences.append("Rounds against a player count for this game only.")
    return " ".join(sentences)
