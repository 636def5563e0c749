"""This message is the morning's post of yesterday's result."""

from bot.chat.kit.layout import GOLD, Message, panel, row, text
from bot.chat.kit.markdown import heading, names, small
from bot.chat.league.messages.announcement import winners
from bot.chat.league.messages.board import finished_line
from bot.chat.league.messages.period_names import EMBLEMS, dated
from bot.chat.play.messages.play_alone import PLAY
from bot.chat.play.messages.standings import number
from bot.engine.amounts import signed
from bot.language.phrases import Phrase, phrase, plural
from bot.league.calendar import Span
from bot.store.league.daily_posts import Yesterday


def yesterdays_message(yesterday: Yesterday) -> Message:
    champions = yesterday.days_title.champions if yesterday.days_title else {}
    least_rounds = yesterday.day.least_rounds or 0
    best = []
    for entry in yesterday.best:
        marker = EMBLEMS[Span.DAY] if entry.user in champions else number(entry.rank)
        best.append(finished_line(entry, marker, least_rounds))
    if yesterday.also_tied:
        best.append(small(plural("and {count} more", "and {count} more", yesterday.also_tied)))
    return panel(
        text(heading(phrase("Yesterday")), small(dated(yesterday.day))),
        text(*best),
        text(_the_week(yesterday)),
        row([PLAY]),
        colour=GOLD,
    )


def _the_week(yesterday: Yesterday) -> Phrase | None:
    """Say who leads the week that yesterday was in, or who won that week if it is over."""
    if leaders := yesterday.leaders:
        who = names([entry.name for entry in leaders])
        return phrase("👑 Leading the week: {names} {net}", names=who, net=signed(leaders[0].net))
    if yesterday.weeks_title:
        return phrase("👑 Last week: {winners}", winners=winners(yesterday.weeks_title))
    return None
