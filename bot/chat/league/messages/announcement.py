"""This message announces the result of a week or a month."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial

from bot.chat.kit.layout import GOLD, Attachment, Button, Message, Part, divider, note, panel, picture, row, text
from bot.chat.kit.markdown import bold, dotted, heading, names, small, strong
from bot.chat.league.messages import period_names
from bot.chat.league.messages.board import board_title, entry_line, finished_line, medal, what_it_takes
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
    """Show a period's champions, chart, podium and highlights. Champions who are not `mentioned` are just named."""
    period = result.period
    chart = Attachment("race.png", partial(draw_race, result), picture_bytes=12_000)
    finish = listed(joined(" ", entry.name, signed(entry.net)) for entry, _ in result.race)
    champions = [f"<@{user}>" if user in mentioned else bold(name) for user, name in greeted_champions(result).items()]
    needs_explaining = not result.title or bool(result.short)
    days = _most_days_won(result.days) if period.span is Span.MONTH else _days_winners(result.days)
    return panel(
        text(
            heading(_headline(result.title)),
            small(dotted(dated(period), result.board != MAIN and board_title(result.board))),
            bool(champions) and phrase("Well played, {champions}!", champions=listed(champions, "standard")),
        ),
        picture(chart, phrase("The leaders' totals from day to day, ending on {results}.", results=finish)),
        text(*_podium(result), needs_explaining and small(what_it_takes(period.span, period.least_rounds or 0))),
        *_section(list(days)),
        *_section(list(_highlights(result.highlights))),
        row([PLAY, Button(phrase("Full leaderboard"), OpenBoard(period_names.reference(period), result.board))]),
        colour=GOLD,
        files=[chart],
    )


def greeted_champions(result: Result) -> dict[int, str]:
    """Return the names of the champions whom the announcement greets, by user id. Forgotten people are left out."""
    if not result.title:
        return {}
    known = [(user, name) for user, name in result.title.champions.items() if user > 0]
    return dict(known[:MOST_GREETED])


def button_prefix(period: Period) -> str:
    """Return how the id of an announcement's button begins, by which the announcement can be found again."""
    return OpenBoard(period_names.reference(period), "").custom_id


def winners(title: Title) -> Phrase:
    """Name a title's champions and their net gain."""
    return joined(" ", names(list(title.champions.values())), signed(title.net))


def titles_message(won: list[Title]) -> Message:
    """Name each title's champions briefly, for a place where the bot cannot post an announcement."""
    entries = []
    for title in won:
        details = dotted(dated(title.period), signed(title.net))
        entries.append(joined("\n", _headline(title), small(details)))
    return note(*entries)


def most_often(titles: Iterable[Title | CupTitle]) -> tuple[Phrase, int]:
    """Return the names of whoever holds the most of these titles, and how many each of them holds."""
    won = Counter(champion for title in titles for champion in title.champions.items())
    most = max(won.values(), default=0)
    return names([name for (_, name), times in won.items() if times == most]), most


def _section(lines: list[Phrase]) -> list[Part]:
    """Put lines under a divider, or return nothing if there are no lines."""
    return [divider(), text(*lines)] if lines else []


def _headline(title: Title | None) -> Phrase:
    if title is None:
        return phrase("The week is over")
    who = names(list(title.champions.values()))
    is_shared = len(title.champions) != 1
    if title.period.span is Span.MONTH:
        if is_shared:
            return phrase("🏅 {names} share the month", names=who)
        return phrase("🏅 {name} wins the month", name=who)
    if is_shared:
        return phrase("👑 {names} share the week", names=who)
    return phrase("👑 {name} wins the week", name=who)


def _podium(result: Result) -> Iterator[Phrase]:
    """Yield a line for each of the best three, and then for anyone who scored as well in too few rounds.

    Medals go only to those who could have won, so that nobody seems to stand above the champion.
    """
    least = result.period.least_rounds or 0
    for entry in result.podium:
        if result.board != MAIN:
            yield entry_line(entry, medal(entry))
        else:
            marker = medal(entry) if result.title else number(entry.rank)
            yield finished_line(entry, marker, least)
    for entry in result.short:
        yield small(finished_line(entry, None, least))


def _days_winners(titles: list[Title]) -> Iterator[Phrase]:
    if titles:
        yield strong(phrase("⭐ The days' winners"))
    for title in titles:
        yield joined(" ", weekday(title.period.first_day.weekday(), "abbreviated"), winners(title))


def _most_days_won(titles: list[Title]) -> Iterator[Phrase]:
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
