"""The announcement of a week's or a month's result."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial

from bot.chat.kit.layout import GOLD, Attachment, Button, Message, divider, note, panel, picture, row, text
from bot.chat.kit.markdown import bold, dotted, heading, names, small, strong
from bot.chat.league.messages import period_names
from bot.chat.league.messages.board import board_title, finished_line, line, medal, what_it_takes
from bot.chat.league.messages.period_names import dated
from bot.chat.pictures.race import draw_race
from bot.chat.play.messages.play_alone import PLAY
from bot.chat.play.messages.standings import OpenBoard, number, sharpest_line
from bot.engine.amounts import Halves, signed
from bot.language.phrases import Phrase, joined, listed, phrase, weekday
from bot.league.calendar import Span
from bot.league.counting import MAIN
from bot.store.cups.titles import CupTitle
from bot.store.league.periods import Period
from bot.store.league.results import Highlights, Result
from bot.store.league.titles import Title

MOST_GREETED = 25


def announcement_message(result: Result, mentioned: Collection[int]) -> Message:
    period, title = result.period, result.title
    chart = Attachment("race.png", partial(draw_race, result), picture_bytes=12_000)
    finish = listed(joined(" ", entry.name, signed(entry.net)) for entry, _ in result.race)
    champions = [f"<@{user}>" if user in mentioned else bold(name) for user, name in greeted(result).items()]
    needed = what_it_takes(period.span, period.least_rounds or 0)
    days = _most_days(result.days) if period.span is Span.MONTH else _days(result.days)
    more = [
        part
        for lines in (list(days), list(_highlights(result.highlights)))
        if lines
        for part in (divider(), text(*lines))
    ]
    return panel(
        text(
            heading(_headline(title)),
            small(dotted(period_names.dated(period), result.board != MAIN and board_title(result.board))),
            bool(champions) and phrase("Well played, {champions}!", champions=listed(champions, "standard")),
        ),
        picture(chart, phrase("The leaders' totals from day to day, ending on {results}.", results=finish)),
        text(*_podium(result), (not title or bool(result.short)) and small(needed)),
        *more,
        row([PLAY, Button(phrase("Full leaderboard"), OpenBoard(period_names.reference(period), result.board))]),
        colour=GOLD,
        files=[chart],
    )


def greeted(result: Result) -> dict[int, str]:
    champions = result.title.champions.items() if result.title else ()
    return dict([(user, name) for user, name in champions if user > 0][:MOST_GREETED])


def button_prefix(period: Period) -> str:
    """How the id of an announcement's button begins, by which the announcement can be found again."""
    return OpenBoard(period_names.reference(period), "").custom_id


def winners(title: Title) -> Phrase:
    return joined(" ", names(list(title.champions.values())), signed(title.net))


def titles_message(won: list[Title]) -> Message:
    """All that is said of them where the bot cannot announce them."""
    lines = (joined("\n", _headline(title), small(dotted(dated(title.period), signed(title.net)))) for title in won)
    return note(*lines)


def most_often(titles: Iterable[Title | CupTitle]) -> tuple[Phrase, int]:
    """Who has most of these, and how many."""
    won = Counter(champion for title in titles for champion in title.champions.items())
    most = max(won.values(), default=0)
    return names([name for (_, name), times in won.items() if times == most]), most


def _headline(title: Title | None) -> Phrase:
    if title is None:
        return phrase("The week is over")
    who, alone = names(list(title.champions.values())), len(title.champions) == 1
    if title.period.span is Span.MONTH:
        return (
            phrase("🏅 {name} wins the month", name=who) if alone else phrase("🏅 {names} share the month", names=who)
        )
    return phrase("👑 {name} wins the week", name=who) if alone else phrase("👑 {names} share the week", names=who)


def _podium(result: Result) -> Iterator[Phrase]:
    """Medals go only to those who could have won, so that nobody seems to stand above the champion."""
    least = result.period.least_rounds or 0
    for entry in result.podium:
        if result.board != MAIN:
            yield line(entry, medal(entry))
        else:
            yield finished_line(entry, medal(entry) if result.title else number(entry.rank), least)
    yield from (small(finished_line(entry, None, least)) for entry in result.short)


def _days(titles: list[Title]) -> Iterator[Phrase]:
    if titles:
        yield strong(phrase("⭐ The days' winners"))
    for title in titles:
        yield joined(" ", weekday(title.period.first_day.weekday(), "abbreviated"), winners(title))


def _most_days(titles: list[Title]) -> Iterator[Phrase]:
    if titles:
        who, days = most_often(titles)
        yield phrase("⭐ Most days won: {names}, {days}", names=who, days=days)


def _highlights(feats: Highlights) -> Iterator[Phrase]:
    if feats.sharpest:
        yield sharpest_line(*feats.sharpest)
    if best := feats.best_round:
        yield phrase("💰 Best round: {names} {net}", names=names(best.names), net=signed(Halves(int(best.amount))))
    if run := feats.longest_run:
        yield phrase("🔥 Most wins in a row: {names}, {wins}", names=names(run.names), wins=int(run.amount))
    if most := feats.most_blackjacks:
        yield phrase("🃏 Most blackjacks: {names}, {blackjacks}", names=names(most.names), blackjacks=int(most.amount))
