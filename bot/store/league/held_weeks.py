"""Keeping a conversation's week from being decided by a change of settings, which anyone there can make."""

from dataclasses import replace

from bot.engine.amounts import halves
from bot.league.calendar import Span
from bot.league.counting import MAIN
from bot.league.settings import HeldWeek, ServerSettings
from bot.store.db.database import Transaction
from bot.store.league import periods
from bot.store.league.periods import Period
from bot.store.servers import servers

# Someone with a hand in play has only spent a round, and someone who has been forgotten has only a total.
_PLAYERS = f"""SELECT max(
        (SELECT count(DISTINCT user) FROM days WHERE guild = :guild AND ends > :starts AND spent),
        (SELECT count(*) FROM standings WHERE guild = :guild AND period = :week AND board = '{MAIN}')
    )"""
_USED_MORE = """SELECT 1 FROM days WHERE guild = :guild AND ends > :starts AND spent > :rounds AND :rounds
    UNION ALL SELECT 1 FROM rounds JOIN seats ON round = id WHERE week = :week AND ranked AND stake > :stake
    UNION ALL SELECT 1 FROM tables WHERE guild = :guild AND dealt_at NOT NULL AND :lowers_stakes"""


def to_hold(
    transaction: Transaction, guild: int, now: float, before: ServerSettings, after: ServerSettings
) -> HeldWeek | None:
    """Return this week as it is to be held through a change, if it is.

    It is once two people have ranked rounds. It also is if the change would deny the others what one has had.
    """
    if before.held or (after.chosen_ranking, after.calendar) == (before.chosen_ranking, before.calendar):
        return before.held
    if not transaction.execute("SELECT 1 FROM days WHERE guild = ?", (guild,)).fetchone():
        return None
    week = periods.current(transaction, guild, Span.WEEK, now)
    key = {
        "guild": guild,
        "week": week.id,
        "starts": week.starts,
        "rounds": after.rounds_a_day,
        "stake": halves(after.limits.max_stake),
        "lowers_stakes": after.limits.max_stake < before.limits.max_stake,
    }
    (players,) = transaction.execute(_PLAYERS, key).fetchone()
    if players > 1 or (players and transaction.execute(_USED_MORE, key).fetchone()):
        return HeldWeek(week.starts, week.ends, before.chosen_ranking)
    return None


def release(transaction: Transaction, ended: Period) -> None:
    """Let the chosen settings come into force, if this is the week that was held."""
    settings = servers.settings_within(transaction, ended.guild)
    if settings.held and ended.span is Span.WEEK and settings.held.starts == ended.starts:
        servers.save(transaction, ended.guild, replace(settings, held=None))
