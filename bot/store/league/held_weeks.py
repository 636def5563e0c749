"""This module keeps a conversation's week from being decided by a change of settings, which anyone there can make.

A week that is held keeps its ranking and its calendar until it ends.
"""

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

# This query counts a week's players and their ranked rounds. It looks both at allowances and at totals, since someone
# with a hand in play has only spent a round, and someone who has been forgotten has only a total.
_PLAY = f"""SELECT max(players), max(rounds) FROM (
        SELECT count(DISTINCT user) AS players, total(spent) AS rounds FROM days
        WHERE guild = :guild AND ends > :starts AND spent
        UNION ALL SELECT count(*), total(rounds) FROM standings
        WHERE guild = :guild AND period = :week AND board = '{MAIN}'
    )"""


def hold_if_needed(
    transaction: Transaction, guild: int, now: float, before: ServerSettings, wanted: ServerSettings
) -> ServerSettings:
    """Return the settings to store in place of those that are wanted, with this week held if it must be."""
    held = before.held or _to_hold(transaction, guild, now, before, wanted)
    if not held:
        return wanted
    return replace(wanted, calendar=before.calendar, held=replace(held, next_calendar=wanted.calendar))


def release(transaction: Transaction, ended: Period, now: float) -> None:
    """Let the chosen settings come into force, if the period that has ended is the week that was held."""
    settings = servers.enrol_and_read_settings(transaction, ended.guild)
    if settings.held and ended.span is Span.WEEK and settings.held.starts == ended.starts:
        if settings.chosen_calendar != settings.calendar:
            reschedule(transaction, ended.guild, settings.chosen_calendar, now)
        servers.save(transaction, ended.guild, replace(settings, calendar=settings.chosen_calendar, held=None))


def _to_hold(
    transaction: Transaction, guild: int, now: float, before: ServerSettings, wanted: ServerSettings
) -> HeldWeek | None:
    """Return what this week must keep through a change of settings, or None if it need not be held.

    A week is held if two people have played in it, or if its only player could keep an advantage by the change.
    """
    moves_the_end = wanted.calendar != before.calendar
    changes_the_ranking = wanted.chosen_ranking != before.chosen_ranking
    if not (moves_the_end or changes_the_ranking) or not has_had_play(transaction, guild):
        return None
    week = periods.ensure_current(transaction, guild, Span.WEEK, now)
    players, rounds = transaction.execute(_PLAY, {"guild": guild, "week": week.id, "starts": week.starts}).fetchone()
    could_end_it_as_winner = moves_the_end and rounds >= WEEKS_ROUNDS
    favours_the_first = could_end_it_as_winner or _takes_away(before.chosen_ranking, wanted.chosen_ranking)
    if players > 1 or (players and favours_the_first):
        return HeldWeek(week.starts, before.chosen_ranking, before.rules, before.calendar)
    return None


def _takes_away(old: Ranking, new: Ranking) -> bool:
    """Tell whether a new ranking would deny later players something that earlier players had."""
    has_other_rules = new.variants != old.variants or not set(old.rules) <= set(new.rules)
    has_lower_limits = new.limits.pile < old.limits.pile or new.limits.max_stake < old.limits.max_stake
    has_fewer_rounds = (new.rounds_a_day or inf) < (old.rounds_a_day or inf)  # An allowance of 0 has no limit.
    return has_other_rules or has_lower_limits or has_fewer_rounds
