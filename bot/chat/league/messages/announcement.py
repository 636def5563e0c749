"""The announcement of a week's result."""

from collections.abc import Iterator
from functools import partial

from bot.chat.kit.layout import GOLD, Attachment, Button, Message, divider, panel, picture, row, text
from bot.chat.kit.markdown import dotted, heading, names, small
from bot.chat.league.messages import weeks
from bot.chat.league.messages.board import WHAT_IT_TAKES, OpenBoard, board_title, finished_line, line
from bot.chat.pictures.race import draw_race
from bot.chat.play.messages.play_alone import PLAY
from bot.chat.play.messages.standings import medal_or_number, number
from bot.engine.amounts import signed
from bot.language.phrases import Phrase, joined, listed, phrase
from bot.league.counting import MAIN
from bot.store.league.results import Highlights, Title, WeekResult
from bot.store.league.weeks import Week

_MOST_MENTIONED = 25


def announcement_message(result: WeekResult) -> Message:
    title, highlights = result.title, list(_highlights(result.highlights))
    chart = Attachment("race.webp", partial(draw_race, result), picture_bytes=15_000)
    finish = listed(joined(" ", entry.name, signed(entry.net)) for entry, _ in result.race)
    champions = listed((f"<@{user}>" for user in mentioned(result)), "standard")
    return panel(
        text(
            heading(_headline(title)),
            small(
                dotted(weeks.dated(result.week, result.calendar), result.board != MAIN and board_title(result.board))
            ),
            bool(mentioned(result)) and phrase("Well played, {champions}!", champions=champions),
        ),
        picture(chart, phrase("The leaders' totals through the week, ending on {results}.", results=finish)),
        text(*_podium(result), (not title or bool(result.short)) and small(WHAT_IT_TAKES)),
        divider() if highlights else None,
        text(*highlights),
        row([PLAY, Button(phrase("Full leaderboard"), OpenBoard(weeks.reference(result.week), result.board))]),
        colour=GOLD,
        files=[chart],
    )


def mentioned(result: WeekResult) -> list[int]:
    return [user for user in (result.title.champions if result.title else ()) if user > 0][:_MOST_MENTIONED]


def button_prefix(week: Week) -> str:
    """How the id of an announcement's button begins, by which the announcement can be found again."""
    return OpenBoard(weeks.reference(week), "").custom_id


def _headline(title: Title | None) -> Phrase:
    if title is None:
        return phrase("The week is over")
    if len(title.champions) == 1:
        return phrase("👑 {name} wins the week", name=names(list(title.champions.values())))
    return phrase("👑 {names} share the week", names=names(list(title.champions.values())))


def _podium(result: WeekResult) -> Iterator[Phrase]:
    """Medals go only to those who could have won, so that nobody seems to stand above the champion."""
    for entry in result.podium:
        if result.board != MAIN:
            yield line(entry, medal_or_number(entry.rank))
        else:
            yield finished_line(entry, medal_or_number(entry.rank) if result.title else number(entry.rank))
    yield from (small(finished_line(entry, None)) for entry in result.short)


def _highlights(feats: Highlights) -> Iterator[Phrase]:
    if best := feats.best_round:
        yield phrase("💰 Best round: {names} {net}", names=names(best.names), net=signed(best.amount))
    if run := feats.longest_run:
        yield phrase("🔥 Most wins in a row: {names}, {wins}", names=names(run.names), wins=run.amount)
    if most := feats.most_blackjacks:
        yield phrase("🃏 Most blackjacks: {names}, {blackjacks}", names=names(most.names), blackjacks=most.amount)
