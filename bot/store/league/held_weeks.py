"""Keeping a conversation's week from being decided by a change of settings, which anyone there can make."""

from dataclasses import replace
from math import inf

from bot.league.calendar import Span
from bot.league.champion import WEEKS_ROUNDS
from bot.league.counting import MAIN
from bot.league.settings import HeldWeek, Ranking, ServerSettings
from bot.store.db.database import Transaction
from bot.store.league import periods
from bot.store.league.periods import Period
from bot.store.league.rescheduling import has_had_play, reschedule
from bot.store.servers import servers

# Someone with a hand in play has only spent a round, and someone who has been forgotten has only a total.
_PLAY = f"""SELECT max(players), max(rounds) FROM (
        SELECT count(DISTINCT user) AS players, total(spent) AS rounds FROM days
        WHERE guild = :guild AND ends > :starts AND spent
        UNION ALL SELECT count(*), total(rounds) FROM standings
        WHERE guild = :guild AND period = :week AND board = '{MAIN}'
    )"""


def holding(
    transaction: Transaction, guild: int, now: float, before: ServerSettings, wanted: ServerSettings
) -> ServerSettings:
    """Return the settings to store in place of those that are wanted, with this week held if it must be."""
    held = before.held or _to_hold(transaction, guild, now, before, wanted)
    if not held:
        return wanted
    return replace(wanted, calendar=before.calendar, held=replace(held, next_calendar=wanted.calendar))


def release(transaction: Transaction, ended: Period, now: float) -> None:
    """Let the chosen settings come into force, if this is the week that was held."""
    settings = servers.settings_within(transaction, ended.guild)
    if settings.held and ended.span is Span.WEEK and settings.held.starts == ended.starts:
        if settings.chosen_calendar != settings.calendar:
            reschedule(transaction, ended.guild, settings.chosen_calendar, now)
        servers.save(transaction, ended.guild, replace(settings, calendar=settings.chosen_calendar, held=None))


def _to_hold(
    transaction: Transaction, guild: int, now: float, before: ServerSettings, wanted: ServerSettings
) -> HeldWeek | None:
    """Hold a week that two have played in, or whose one player could keep an advantage by this change."""
    moves_the_end = wanted.calendar != before.calendar
    if (wanted.chosen_ranking == before.chosen_ranking and not moves_the_end) or not has_had_play(transaction, guild):
        return None
    week = periods.ensure_current(transaction, guild, Span.WEEK, now)
    players, rounds = transaction.execute(_PLAY, {"guild": guild, "week": week.id, "starts": week.starts}).fetchone()
    favours_the_first = _takes_away(before.chosen_ranking, wanted.chosen_ranking)
    favours_the_first |= moves_the_end and rounds >= WEEKS_ROUNDS
    if players > 1 or (players and favours_the_first):
        return HeldWeek(week.starts, before.chosen_ranking, before.rules, before.calendar)
    return None


def _takes_away(old: Ranking, new: Ranking) -> bool:
    """Tell whether later players would lack something that earlier ones had."""
    has_other_rules = new.variants != old.variants or not set(old.rules) <= set(new.rules)
    has_less = new.limits.pile < old.limits.pile or new.limits.max_stake < old.limits.max_stake
    return has_other_rules or has_less or (new.rounds_a_day or inf) < (old.rounds_a_day or inf)
