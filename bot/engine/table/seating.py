"""This module lets people sit down, stake and get up, and frees the seats of people who are away."""

from msgspec.structs import replace

from bot.engine.amounts import Counters
from bot.engine.refusal import Refused, WayOut
from bot.engine.round.referee import game_of, stake_range
from bot.engine.rules import MOST_SEATS
from bot.engine.table import stakes
from bot.engine.table.commands import Actor
from bot.engine.table.state import Player, Stage, Table
from bot.language.phrases import joined, phrase

MISSES_TO_LOSE_A_SEAT = 2


def sit(table: Table, who: Actor) -> Table:
    """Seat someone who has no seat, or refuse if the table is full. The first to sit at an empty table leads it."""
    player = who.id
    if player in table.seats:
        return table
    if len(table.seats) == MOST_SEATS:
        raise Refused(phrase("All seven seats are taken."), WayOut.ANOTHER_TABLE)
    players = table.players if table.find(player) else (*table.players, Player(player, who.name, who.username))
    opener = table.leader if table.seats else player
    table = replace(table, players=players, seats=(*table.seats, player), opener=opener)
    last_stake = who.last_stake or table.player(player).last_stake
    return table.with_player(player, silences=0, silent_since=None, lost_seat=False, last_stake=last_stake)


def stake(table: Table, by: Actor, amount: Counters | None) -> Table:
    """Seat someone if need be, and put down their stake for the next round. With no amount, they stake as usual."""
    table = sit(table, by)
    if table.in_play and table.in_last_round:
        raise Refused(phrase("This is the game's last round."), WayOut.NEW_GAME_LATER)
    player = table.player(by.id)
    rules = table.terms.rules
    least = table.terms.limits.min_stake
    most = stakes.largest(table, player)
    if rules.points:
        amount = Counters(0)
    elif amount is None:
        amount = stakes.usual(table, player) if game_of(rules).TRAITS.stakes_first else Counters(0)
    elif not least <= amount <= most:
        pile_is_short = most < table.terms.limits.max_stake
        raise Refused(
            joined(" ", stake_range(least, most), pile_is_short and phrase("That is all that your pile allows."))
        )
    else:
        table = stakes.remember(table, by.id, amount)
    return table.with_player(by.id, stake=amount, nonce=by.nonce, silences=0)


def join(table: Table, by: Actor) -> Table:
    """Put down the usual stake for someone who is not in the round in play."""
    if by.id in table.seats and table.in_play and table.in_play.includes(by.id):
        raise Refused(phrase("You are in this round already. Joining is for friends who want to play the next."))
    return stake(table, by, None)


def leave(table: Table, by: Actor) -> Table:
    """Unseat someone at their own request, or refuse if they have no seat.

    A timed game that has begun ends when its last player leaves, so that they see its podium.
    """
    if by.id not in table.seats:
        raise Refused(phrase("You have no seat here to leave."), WayOut.SIT_DOWN)
    table = unseat(table, by.id)
    if table.terms.minutes and table.rounds and not table.seats:
        return replace(table, closing=True)
    return table


def unseat(table: Table, player: int) -> Table:
    """Take a player's seat away, keeping their pile.

    If they had the deal, it passes to their left. An own table closes when its player leaves, and so does a final that
    is left with fewer than two.
    """
    if player not in table.seats:
        return table
    if table.dealer == player:
        others = table.left_of(player)
        table = replace(table, dealer=others[0] if others else None, dealer_rounds=0)
    seats = tuple(seat for seat in table.seats if seat != player)
    closing = table.closing or table.terms.solo or (table.terms.is_final and len(seats) < 2)
    withdrawn = table.terms.cup is not None and table.stage is not Stage.OVER
    return replace(table, seats=seats, closing=closing).with_player(player, stake=None, nonce="", withdrawn=withdrawn)


def clear(table: Table) -> Table:
    """Unseat everyone, so that the game ends once their hands are played out."""
    for seat in table.seats:
        table = unseat(table, seat)
    return replace(table, closing=True)


def free_seat(table: Table, player: int) -> Table:
    """Unseat a player who is away, and note that they lost their seat for it."""
    return unseat(table, player).with_player(player, lost_seat=player in table.seats)


def miss_round(table: Table, player: int) -> Table:
    """Count a missed round against a player, which may cost them their seat."""
    table = table.with_player(player, silences=table.player(player).silences + 1)
    return _free_if_absent(table, player)


def miss_turn(table: Table, player: int) -> Table:
    """Count a missed turn against a player, which may cost them their seat.

    A cup does not count missed turns. Only one miss counts in a round, though insurance or Pontoon's stake gives a
    player a second turn to miss.
    """
    before = table.player(player)
    if before.timed_out_in == table.rounds or table.terms.cup:
        return table
    table = table.with_player(
        player, silences=before.silences + 1, timeouts=before.timeouts + 1, timed_out_in=table.rounds
    )
    return _free_if_absent(table, player)


def _free_if_absent(table: Table, player: int) -> Table:
    """Free the seat of a player who has missed too many turns or rounds running, except in a cup."""
    known = table.player(player)
    absent = max(known.silences, known.timeouts) >= MISSES_TO_LOSE_A_SEAT
    return free_seat(table, player) if absent and not table.terms.cup else table


def forget(table: Table, player: int, alias: int) -> Table:
    """Unseat someone, and put a meaningless id wherever theirs stood. A hand of theirs is still played out."""

    def renamed(someone: int) -> int:
        return alias if someone == player else someone

    table = unseat(table, player).with_player(player, id=alias, name="", username="")
    if dealt := table.dealt:
        dealer = None if dealt.dealer is None else renamed(dealt.dealer)
        dealt = replace(dealt, players=tuple(map(renamed, dealt.players)), dealer=dealer)
    return replace(
        table,
        dealt=dealt,
        opener=renamed(table.opener),
        have_dealt=tuple(map(renamed, table.have_dealt)),
        sharpest=tuple(map(renamed, table.sharpest)),
    )
