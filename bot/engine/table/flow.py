"""This module applies a command to a table, and returns the next table with the rounds that were settled."""

import dataclasses
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.amounts import Counters
from bot.engine.refusal import Refused, WayOut
from bot.engine.round.state import Manner, Move, Phase
from bot.engine.shoe import digest
from bot.engine.table import commands as c
from bot.engine.table import dealing, patience, seating, stakes, timing
from bot.engine.table.state import SeatedRound, Stage, Table
from bot.language.phrases import phrase

GAME_OVER = phrase("That game is over.")


class Step(NamedTuple):
    """A step is the table after a command, with the rounds that were settled on the way."""

    table: Table
    settled: tuple[SeatedRound, ...] = ()


def apply(before: Table, command: c.Command, at: c.Moment) -> Step:
    """Carry out a command, and go on until someone must decide. Raise `Refused` if the command is not allowed."""
    if _dealt_in_meanwhile(before, command):
        return Step(before)
    if isinstance(command, c.Request):
        admitted = _admit(before, _sender(before, command), at.now)
        table = _apply_request(admitted, command, at)
    else:
        table = _apply_event(before, command, at)
    if table is before:
        return Step(before)
    if isinstance(command, c.TakeHint | c.Renew | c.Pause):
        # Nobody's question has changed, so no request becomes stale.
        return Step(patience.note_silence(table, at.now))
    table = timing.receive_company(before, table, at.now)
    table, settled = _go_on(table, at)
    table = replace(table, version=before.version + 1, seed_shown=table.stage is not Stage.ROUND)
    table = timing.keep_time(before, table, at.now)
    table = _note_changed_questions(before, table, settled)
    return Step(table, settled)


def _dealt_in_meanwhile(table: Table, command: c.Command) -> bool:
    """Tell whether a tap asks for a round that someone else's call has already dealt this person into.

    That happens in a game for points, where one call deals everyone.
    """
    if not (isinstance(command, c.Stake) and table.terms.rules.points):
        return False
    saw = command.by.saw
    if not saw or saw.table != table.id:
        return False
    return table.in_play is not None and table.in_play.includes(command.by.id)


def _sender(table: Table, request: c.Request) -> c.Actor:
    """Return who made a request. A finalist who comes back with a stake is taken to have seen the latest table.

    A final goes on without the absent, so their stake would otherwise be stale.
    """
    by = request.by
    player = table.find(by.id)
    is_coming_back = table.terms.is_final and isinstance(request, c.Stake) and player and player.silences
    if is_coming_back and by.saw:
        return replace(by, saw=c.Version(by.saw.table, table.version))
    return by


def _admit(table: Table, by: c.Actor, now: float) -> Table:
    """Turn away a stale request, and note that this person is here."""
    if table.stage is Stage.OVER or (by.saw and by.saw.table != table.id):
        raise Refused(GAME_OVER, WayOut.NEW_GAME)
    if table.terms.cup and by.id not in table.seats:
        raise Refused(phrase("This table is for those who are still in the cup."), WayOut.ORDINARY_GAME)
    if by.saw and not table.rounds:  # A heat's table opens unseen.
        table = replace(table, seed_shown=True)
    player = table.find(by.id)
    if by.saw and player and by.saw.number < player.asked_in:
        raise Refused(phrase("The table had moved on before that arrived, so it did nothing."), WayOut.TAP_AGAIN)
    if table.paused:
        table = timing.renew(table, now)
    if player:
        table = table.with_player(by.id, name=by.name, username=by.username, silent_since=None, heard_at=None)
    if by.id == table.leader:
        table = replace(table, opener_active_at=now)
    return replace(table, active_at=now)


def _apply_request(table: Table, request: c.Request, at: c.Moment) -> Table:
    by = request.by
    match request:
        case c.Play(_, move, amount):
            return dealing.play(table, by.id, move, amount)
        case c.Stake(_, amount):
            return seating.stake(patience.make_room(table, by.id, at.now), by, amount)
        case c.Enter(_, amount):
            return _enter(patience.make_room(table, by.id, at.now), by, amount, at)
        case c.Join():
            return seating.join(table, by)
        case c.Start():
            return _start(table, by, at)
        case c.TakeHint():
            return dealing.take_hint(table, by.id)
        case c.Leave():
            return seating.leave(table, by)
        case c.Close() if table.terms.cup:
            raise Refused(phrase("A cup ends by itself."), WayOut.CANCEL_THE_CUP)
        case c.Close() if by.moderator or may_lead(table, by.id, at.now):
            return _close(table, by)
    raise Refused(
        phrase(
            "Only whoever began this game, or a moderator, can close it. If they leave, whoever has sat longest can."
        ),
        WayOut.LEAVE,
    )


def _apply_event(table: Table, command: c.Event, at: c.Moment) -> Table:
    """Carry out an event. Return the very same table if the event does not apply to it."""
    match command:
        case c.Tick():
            return timing.tick(table, at)
        case c.Renew():
            return timing.renew(table, at.now)
        case c.Pause():
            return replace(table, paused=True)
        case c.Abandon() if table.stage is not Stage.OVER:
            return seating.clear(table)
        case c.CloseQuietly() if table.stage is not Stage.OVER:
            return replace(table, closing=True, terms=dataclasses.replace(table.terms, nudge=False))
        case c.Reshuffle() if table.stage is not Stage.OVER:
            return dealing.reshuffle(table, at)
        case c.Amend(terms) if terms != table.terms:
            return replace(table, terms=terms)
        case c.Unseat(player):
            return seating.unseat(table, player)
        case c.Forget(player) if table.find(player):
            alias = -int(digest(f"alias:{at.entropy}")[:15], 16)
            return seating.forget(table, player, alias)
        case c.NameSharpest(table.id, players, accuracy) if not table.sharpest:
            return replace(table, sharpest=tuple(filter(table.find, players)), sharpest_accuracy=accuracy)
    return table


def _enter(table: Table, by: c.Actor, amount: Counters | None, at: c.Moment) -> Table:
    """Stake on the round in play if it is asking for that, or else on the next. Start a lobby if this person may."""
    staking = table.in_play is not None and table.in_play.round.phase is Phase.STAKES
    if table.terms.solo and table.in_play and not (staking and amount is not None):
        return table  # The player has come back for their cards.
    if staking and by.id in table.asked:
        usual = stakes.usual(table, table.player(by.id))
        return dealing.play(table, by.id, Move.STAKE, usual if amount is None else amount)
    starts = table.stage is Stage.LOBBY and (not table.seats or _may_start(table, by.id, at.now))
    table = seating.stake(table, by, amount)
    return dealing.deal(table, at) if starts else table


def _start(table: Table, by: c.Actor, at: c.Moment) -> Table:
    """Deal a lobby's first round, with a stake for whoever starts it. Refuse someone who may not start it."""
    if table.stage is not Stage.LOBBY:
        raise Refused(phrase("The game has begun already."), WayOut.NEXT_ROUND)
    if not _may_start(table, by.id, at.now):
        why = phrase("Whoever has sat longest starts the game. A minute after two have staked, anyone with a seat can.")
        raise Refused(why)
    player = table.find(by.id)
    amount = player.stake if player and player.stake else None
    table = seating.stake(table, by, amount)
    return dealing.deal(table, at)


def _close(table: Table, by: c.Actor) -> Table:
    """Close the table once the round in play has ended.

    Someone alone has their hand played out at once, if they or a moderator ask.
    """
    if table.alone and (by.moderator or by.id in table.seats):
        while table.asked:
            table = dealing.play_for(table, table.asked[0], Manner.ABSENT)
    return replace(table, closing=True)


def may_lead(table: Table, player: int, now: float) -> bool:
    """Tell whether someone may start or close the game.

    The leader may, and so may anyone seated in a lobby whose leader has fallen silent.
    """
    silent = table.stage is Stage.LOBBY and now >= table.opener_active_at + timing.OPENER_SECONDS
    return player == table.leader or (player in table.seats and silent)


def _may_start(table: Table, player: int, now: float) -> bool:
    """Tell whether someone may start the game. Anyone seated may, once two stakes have been kept waiting."""
    kept_waiting = table.two_staked_at is not None and now >= table.two_staked_at + timing.OPENER_SECONDS
    return may_lead(table, player, now) or (player in table.seats and kept_waiting)


def _go_on(table: Table, at: c.Moment) -> Step:
    """Make forced moves, settle rounds and deal new rounds, until the table must wait or the game is over."""
    settled: list[SeatedRound] = []
    while table.stage is not Stage.OVER:
        table = dealing.play_what_is_forced(table)
        table = patience.play_for_absent_finalists(table)
        if dealt := table.in_play:
            if not dealt.round.over:
                break
            settled.append(dealt)
            table = dealing.settle(table, dealt)
        elif timing.out_of_time(table, at.now):
            table = replace(table, time_is_up=True)
        elif table.in_last_round:
            # The podium keeps the cards only of a round that nobody has seen the end of.
            table = replace(table, stage=Stage.OVER, paused=False, dealt=table.dealt if settled else None)
        else:
            relieved = patience.relieve_dealer(table, at.now)
            if relieved is not table:
                table = relieved
            elif patience.can_deal(table, at.now) and not _result_to_show(table, settled):
                table = dealing.deal(table, at)
            else:
                break
    return Step(table, tuple(settled))


def _result_to_show(table: Table, settled: Sequence[SeatedRound]) -> bool:
    """Tell whether the next round would take a result away from someone who has only just had it."""
    return any(dealt.includes(player) for dealt in settled for player in (*dealing.staked(table), table.next_dealer))


def _note_changed_questions(before: Table, table: Table, settled: Sequence[SeatedRound]) -> Table:
    """Mark each player whose question has changed or whose round has ended, so that their older taps are stale."""
    questions = _questions(table)
    earlier = _questions(before)
    finished = {player for dealt in settled for player, _ in dealt.results}
    for player in questions.keys() | earlier.keys() | finished:
        has_changed = player not in questions or questions[player] != earlier.get(player)
        if has_changed and table.find(player):
            table = table.with_player(player, asked_in=table.version)
    return table


def _questions(table: Table) -> dict[int, Hashable]:
    """Map each person in the round to a value that changes when they move, or when their turn comes or goes."""
    dealt = table.in_play
    if not dealt:
        return {}
    asked = table.asked
    movers = [dealt.player_at(decision.spot) for decision in dealt.round.decisions]
    people = dealt.players if dealt.dealer is None else (*dealt.players, dealt.dealer)
    return {player: (dealt.number, movers.count(player), player in asked) for player in people}
