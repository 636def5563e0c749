"""The announcement of a week's result."""

from collections.abc import Iterator

from bot.chat.kit.layout import GOLD, Button, Message, divider, panel, row, text
from bot.chat.kit.markdown import dotted, heading, names, small
from bot.chat.messages import weeks
from bot.chat.messages.board import WHAT_IT_TAKES, OpenBoard, board_title, line
from bot.engine.amounts import signed
from bot.league.counting import MAIN
from bot.phrases import Phrase, phrase
from bot.store.results import Highlights, Title, WeekResult
from bot.store.weeks import Week


def announcement_message(result: WeekResult) -> Message:
    title, podium, highlights = result.title, result.podium, list(_highlights(result.highlights))
    return panel(
        text(
            heading(_headline(title)),
            small(
                dotted(weeks.dated(result.week, result.calendar), result.board != MAIN and board_title(result.board))
            ),
        ),
        text(*map(line, podium), None if title and podium[0].net == title.net else small(WHAT_IT_TAKES)),
        divider() if highlights else None,
        text(*highlights),
        row([Button(phrase("Full leaderboard"), OpenBoard(weeks.reference(result.week), result.board))]),
        colour=GOLD,
    )


def mark(week: Week) -> str:
    """How the id of an announcement's button begins, by which the announcement can be found again."""
    return OpenBoard(weeks.reference(week), "").custom_id


def _headline(title: Title | None) -> Phrase:
    if title is None:
        return phrase("The week is over")
    if len(title.names) == 1:
        return phrase("👑 {name} wins the week", name=names(title.names))
    return phrase("👑 {names} share the week", names=names(title.names))


def _highlights(feats: Highlights) -> Iterator[Phrase]:
    if best := feats.best_round:
        yield phrase("💰 Best round: {names} {net}", names=names(best.names), net=signed(best.amount))
    if run := feats.longest_run:
        yield phrase("🔥 Most wins in a row: {names}, {wins}", names=names(run.names), wins=run.amount)
    if most := feats.most_blackjacks:
        yield phrase("🃏 Most blackjacks: {names}, {blackjacks}", names=names(most.names), blackjacks=most.amount)
