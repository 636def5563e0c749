"""The table's one door: a command goes in, and the next table comes out with the rounds that it settled."""

import dataclasses
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.amounts import Counters
from bot.engine.refusal import Refused, WayOut
from bot.engine.round.state import Manner, Move, Phase
from bot.engine.shoe import digest
from bot.engine.table import commands as c
from bot.engine.table import dealing, patience, seating, timing
from bot.engine.table.state import SeatedRound, Stage, Table
from bot.language.phrases import phrase

GAME_OVER = phrase("That game is over.")


class Step(NamedTuple):
    table: Table
    settled: tuple[SeatedRound, ...] = ()


def apply(before: Table, command: c.Command, at: c.Moment) -> Step:
    """Carry out a command, and go on until someone must decide. Raises `Refused`."""
    if _dealt_in_meanwhile(before, command):
        return Step(before)
    if isinstance(command, c.Request):
        table = _request(_admit(before, _sender(before, command), at.now), command, at)
    else:
        table = _happen(before, command, at)
    if table is before:
        return Step(before)
    if isinstance(command, c.TakeHint | c.Renew | c.Pause):
        # Nobody's question has changed, so no request becomes stale.
        return Step(patience.note_silence(table, at.now))
    table, settled = _go_on(timing.receive_company(before, table, at.now), at)
    table = replace(table, version=before.version + 1, seed_shown=table.stage is not Stage.ROUND)
    table = timing.keep_time(before, table, at.now)
    questions, earlier = _questions(table), _questions(before)
    for player in questions.keys() | earlier.keys() | {player for done in settled for player, _ in done.results}:
        if table.find(player) and (player not in questions or questions[player] != earlier.get(player)):
            table = table.with_player(player, asked_in=table.version)
    return Step(table, settled)


def _dealt_in_meanwhile(table: Table, command: c.Command) -> bool:
    """Where one call deals everyone, the calls that crossed it have got what they asked for."""
    if not (isinstance(command, c.Stake) and table.terms.rules.points and (saw := command.by.saw)):
        return False
    return saw.table == table.id and table.in_play is not None and table.in_play.includes(command.by.id)


def _sender(table: Table, request: c.Request) -> c.Actor:
    """A final goes on without the absent, so the stake with which one comes back is never stale."""
    by, player = request.by, table.find(request.by.id)
    back = table.terms.is_final and isinstance(request, c.Stake) and player and player.silences
    return replace(by, saw=c.Version(by.saw.table, table.version)) if back and by.saw else by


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
    return replace(table, active_at=now, opener_active_at=now if by.id == table.leader else table.opener_active_at)


def _request(table: Table, request: c.Request, at: c.Moment) -> Table:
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


def _happen(table: Table, command: c.Event, at: c.Moment) -> Table:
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
            return seating.forget(table, player, alias=-int(digest(f"alias:{at.entropy}")[:15], 16))
        case c.NameSharpest(table.id, players, accuracy) if not table.sharpest:
            return replace(table, sharpest=tuple(filter(table.find, players)), sharpest_accuracy=accuracy)
    return table


def _enter(table: Table, by: c.Actor, amount: Counters | None, at: c.Moment) -> Table:
    staking = table.in_play is not None and table.in_play.round.phase is Phase.STAKES
    if table.terms.solo and table.in_play and not (staking and amount is not None):
        return table  # They have come back for their cards.
    if staking and by.id in table.asked:
        usual = table.usual_stake(table.player(by.id))
        return dealing.play(table, by.id, Move.STAKE, usual if amount is None else amount)
    starts = table.stage is Stage.LOBBY and (not table.seats or _may_start(table, by.id, at.now))
    table = seating.stake(table, by, amount)
    return dealing.deal(table, at) if starts else table


def _start(table: Table, by: c.Actor, at: c.Moment) -> Table:
    if table.stage is not Stage.LOBBY:
        raise Refused(phrase("The game has begun already."), WayOut.NEXT_ROUND)
    if not _may_start(table, by.id, at.now):
        why = phrase("Whoever has sat longest starts the game. A minute after two have staked, anyone with a seat can.")
        raise Refused(why)
    player = table.find(by.id)
    return dealing.deal(seating.stake(table, by, (player and player.stake) or None), at)


def _close(table: Table, by: c.Actor) -> Table:
    """Someone alone has their hand played out, if they or a moderator ask. Any other round is played to its end."""
    if table.alone and (by.moderator or by.id in table.seats):
        while table.asked:
            table = dealing.play_for(table, table.asked[0], Manner.ABSENT)
    return replace(table, closing=True)


def may_lead(table: Table, player: int, now: float) -> bool:
    """Whether this person may deal the first round, or close the table."""
    silent = table.stage is Stage.LOBBY and now >= table.opener_active_at + timing.OPENER_SECONDS
    return player == table.leader or (player in table.seats and silent)


def _may_start(table: Table, player: int, now: float) -> bool:
    kept_waiting = table.two_staked_at is not None and now >= table.two_staked_at + timing.OPENER_SECONDS
    return may_lead(table, player, now) or (player in table.seats and kept_waiting)


def _go_on(table: Table, at: c.Moment) -> Step:
    settled: list[SeatedRound] = []
    while table.stage is not Stage.OVER:
        table = patience.play_for_absent_finalists(dealing.play_what_is_forced(table))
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
        elif (relieved := patience.relieve_dealer(table, at.now)) is not table:
            table = relieved
        elif patience.can_deal(table, at.now) and not _result_to_show(table, settled):
            table = dealing.deal(table, at)
        else:
            break
    return Step(table, tuple(settled))


def _result_to_show(table: Table, settled: Sequence[SeatedRound]) -> bool:
    """Whether the next round would sweep a result away from someone who has only just had it."""
    return any(dealt.includes(player) for dealt in settled for player in (*dealing.staked(table), table.next_dealer))


def _questions(table: Table) -> dict[int, Hashable]:
    """For each person in the round: what changes when they move, or when their turn comes or goes."""
    if not (dealt := table.in_play):
        return {}
    asked, made = table.asked, [dealt.player_at(decision.spot) for decision in dealt.round.decisions]
    people = dealt.players if dealt.dealer is None else (*dealt.players, dealt.dealer)
    return {player: (dealt.number, made.count(player), player in asked) for player in people}
