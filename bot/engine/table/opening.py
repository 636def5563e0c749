"""This module opens a table, perhaps in the place of another."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.refusal import Refused, WayOut
from bot.engine.rules import MOST_SEATS
from bot.engine.shoe import digest
from bot.engine.table import commands as c
from bot.engine.table import patience, seating, timing
from bot.engine.table.flow import Step, apply, may_lead
from bot.engine.table.state import Player, Stage, Table
from bot.engine.table.terms import Limits, Terms
from bot.language.phrases import phrase


def open_table(terms: Terms, by: c.Actor, at: c.Moment, *, lobby: bool) -> Table:
    """Open a table with its opener seated. In a lobby, the first round waits for `Start`."""
    table = Table(
        id=digest(f"table:{at.entropy}")[:12],
        terms=terms,
        stage=Stage.LOBBY if lobby else Stage.BETWEEN,
        seed=digest(f"first seed:{at.entropy}"),
        opener=by.id,
        opener_active_at=at.now,
        active_at=at.now,
    )
    return seating.sit(table, by)


def gather(terms: Terms, people: Sequence[c.Actor], by: c.Actor, at: c.Moment) -> Table:
    """Open a table for people who are together already, and seat them in the order given."""
    table = open_table(terms, by, at, lobby=False)
    table = replace(table, seats=(), players=())
    for person in (*people, by):
        table = seating.sit(table, person)
    return patience.note_silence(replace(table, opener=by.id), at.now)


def seat_for_a_cup(terms: Terms, players: Sequence[Player], at: c.Moment) -> Table:
    """Open a table for a heat or a final, with its players seated and its clock running."""
    table = open_table(terms, c.Actor(players[0].id, players[0].name), at, lobby=False)
    seats = tuple(player.id for player in players)
    table = replace(table, players=tuple(players), seats=seats, seed_shown=terms.is_final)
    return timing.renew(table, at.now)


def play_again(finished: Table, limits: Limits, by: c.Actor, at: c.Moment) -> Table:
    """Open a new game for the people who were seated at the end, on the same terms but with the given limits.

    Long after a game with a rotating dealer, a lobby opens instead, so that nobody who is absent has to deal.
    """
    terms = dataclasses.replace(finished.terms, limits=limits)
    if terms.rotate and finished.active_at + patience.IDLE_SECONDS <= at.now:
        return open_table(terms, by, at, lobby=True)
    people = [
        c.Actor(player.id, player.name, username=player.username, last_stake=player.last_stake)
        for player in finished.seated
    ]
    if len(people) == MOST_SEATS and by.id not in finished.seats:  # Nobody is picked to make room: all sit afresh.
        people = []
    return gather(terms, people, by, at)


def enter(table: Table | None, terms: Terms, command: c.Enter, at: c.Moment, *, insist: bool) -> list[Step]:
    """Put someone into the next round, at this table or at a new table on `terms`.

    Return the steps taken. A new table replaces a game that is over, or a deserted game on other terms that the person
    never played in. With `insist`, it also replaces a game of other rules, unless `make_way` refuses.
    """
    if table and table.stage is not Stage.OVER:
        other_rules = insist and table.terms.rules.name != terms.rules.name
        left_behind = table.terms != terms and not table.find(command.by.id) and patience.deserted(table, at.now)
        if not (other_rules or left_behind):
            return [apply(table, command, at)]
    opened = open_table(terms, command.by, at, lobby=False)
    unseen = replace(opened, seed_shown=False)
    return [*make_way(table, command.by, at), apply(unseen, command, at)]


def make_way(table: Table | None, by: c.Actor, at: c.Moment) -> list[Step]:
    """End a game so that another can take its place, unless that would cost somebody something."""
    if table is None or table.stage is Stage.OVER:
        return []
    rules = table.terms.rules.called
    if any(seat != by.id for seat in table.seats):
        if not patience.deserted(table, at.now):
            way_out = _way_out_of_company(table, by, at.now)
            raise Refused(phrase("This table is playing {rules}, with others seated.", rules=rules), way_out)
    elif table.in_play:
        why = phrase("This table is playing {rules}. Finish your hand first.", rules=rules)
        raise Refused(why, WayOut.SHOW_THE_TABLE)
    return [apply(table, c.Abandon(), at)]


def _way_out_of_company(table: Table, by: c.Actor, now: float) -> WayOut:
    """Return what someone can do who wants a new game where others are seated."""
    if len(table.seats) == MOST_SEATS and by.id not in table.seats:
        return WayOut.ANOTHER_TABLE
    if by.moderator or may_lead(table, by.id, now):
        return WayOut.CLOSE_FIRST
    return WayOut.JOIN_THEM
