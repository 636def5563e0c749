"""This module works out what a player can stake and usually stakes, and when their pile is refilled."""

from math import ceil

from bot.engine.amounts import Counters, Halves, halves, whole
from bot.engine.table.state import Player, Table


def largest(table: Table, player: Player) -> Counters:
    """Return the largest stake that the table's limits and a player's pile allow. A cup has no piles."""
    limit = table.terms.limits.max_stake
    return limit if table.terms.cup else min(limit, whole(table.pile(player)))


def usual(table: Table, player: Player) -> Counters:
    """Return what a player stakes if they name no amount: the stake that they repeat, as far as their pile allows."""
    affordable = min(_wanted(table, player), largest(table, player))
    return max(affordable, table.terms.limits.min_stake)


def remember(table: Table, someone: int, amount: Counters) -> Table:
    """Remember a stake that someone has named, so that they repeat it.

    The next dealer's stake is not remembered. Nor is a usual stake that a low pile has cut down.
    """
    player = table.player(someone)
    is_cut_down = amount == usual(table, player) and amount < _wanted(table, player)
    if is_cut_down or someone == table.next_dealer:
        return table
    return table.with_player(someone, last_stake=amount)


def refills_due(table: Table, player: Player, net: Halves) -> int:
    """Return how many fresh piles a player needs to afford the smallest stake, once `net` is added to their pile."""
    if table.terms.cup:  # A cup has no piles.
        return 0
    limits = table.terms.limits
    shortfall = halves(limits.min_stake) - (table.pile(player) + net)
    return max(0, ceil(shortfall / halves(limits.pile)))


def _wanted(table: Table, player: Player) -> Counters:
    """Return the stake that a player would repeat if their pile allowed, within the table's limits."""
    limits = table.terms.limits
    repeated = player.last_stake or table.terms.first_stake
    return max(min(repeated, limits.max_stake), limits.min_stake)
