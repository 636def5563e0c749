"""This module reads stored rounds."""

import json
import re
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from bot import presets
from bot.engine.amounts import Halves, as_number, whole
from bot.engine.cup.state import code_of
from bot.engine.proof import Proof
from bot.engine.refusal import Refused
from bot.engine.round import notation
from bot.engine.round.state import Manner
from bot.engine.rules import Rules
from bot.engine.table.terms import FINAL
from bot.store.db.database import Database, named_row

_SELECT = """SELECT rounds.id, rounds.guild, table_id, number, channel, dealt_at, ended_at, options,
        rule_sets.name AS rules_name, dealer.user AS dealer, dealer.name AS dealer_name, cards, moves, manners,
        seed, salt, shown_first, cup, heat,
        (SELECT json_group_array(
            json_object('spot', spot, 'user', user, 'name', name, 'stake', stake, 'pile', pile, 'net', net,
                'ranked', ranked, 'void', void)
        ) FROM seats JOIN named_players ON named_players.id = player WHERE round = rounds.id) AS seats
    FROM rounds JOIN rule_sets ON rule_sets.id = rule_set
    LEFT JOIN named_players AS dealer ON dealer.id = rounds.dealer"""

_CUP_STAGES = {1: "heat 1", 2: "heat 2", FINAL: "final"}

NO_PILE = Halves(0)
"""This amount is stored as the pile of a seat in a cup, where players have no pile."""
UNREADABLE = (Refused, ValueError, LookupError, AttributeError)
"""Reading a damaged record raises one of these errors."""


class SeatRecord(NamedTuple):
    spot: int
    user: int
    name: str
    stake: Halves
    pile: Halves
    net: Halves
    ranked: int
    void: int


@dataclass(frozen=True, slots=True)
class RoundRecord:
    """A round record is all that is stored of one settled round."""

    id: int
    guild: int
    table_id: str
    number: int
    channel: int
    dealt_at: float
    ended_at: float
    rules_name: str
    options: str
    dealer: int | None
    """The dealer is a user, or None if the bot dealt."""
    dealer_name: str | None
    cards: str
    moves: str
    manners: str
    """Each move has a letter that says whether it was chosen, hinted, timed out or forced."""
    seed: bytes
    salt: str
    shown_first: int | None
    """This says whether the table showed its fingerprint before the deal. It is None for older rounds."""
    cup: int | None
    heat: int | None
    seats: tuple[SeatRecord, ...]

    @property
    def code(self) -> str:
        """Return the code by which people refer to this round."""
        return f"{self.table_id}-{self.number}"

    @property
    def rules(self) -> Rules:
        return _rules(self.rules_name, self.options)

    @property
    def written(self) -> notation.WrittenRound:
        """Return the round in notation, from which it can be replayed."""
        return notation.WrittenRound(
            self.rules,
            tuple(whole(seat.stake) for seat in self.seats),
            tuple(self.cards.split()),
            notation.read_moves(self.moves),
            human_dealer=self.dealer is not None,
            piles=None if self.seats[0].pile == NO_PILE else tuple(seat.pile for seat in self.seats),
        )

    @property
    def proof(self) -> Proof:
        return Proof(self.seed.hex(), self.salt, self.rules.decks_for(len(self.seats)))

    def exported(self) -> dict[str, Any]:
        """Return the round as an export has it: in notation, with all that is known of it."""
        round_ = notation.replay(self.written)
        manners = notation.read_manners(self.manners)
        conversation = {"conversation": True} if self.guild < 0 else {}
        cup = {"cup": code_of(self.cup), "cup_stage": _CUP_STAGES[self.heat or FINAL]} if self.cup else {}
        return {
            "round": self.code,
            "rules": self.rules_name,
            "set": json.loads(self.options),
            "stakes": notation.stakes_of(round_),
            "cards": self.cards,
            "moves": self.moves,
            "net": [as_number(seat.net) for seat in self.seats],
            "dealer_net": as_number(round_.dealer_net),
            "ranked": [bool(seat.ranked) for seat in self.seats],
            "void": [bool(seat.void) for seat in self.seats],
            "players": [_public_id(seat.user) for seat in self.seats],
            "dealer": None if self.dealer is None else _public_id(self.dealer),
            "guild": str(abs(self.guild)),
            **conversation,
            "channel": str(self.channel),
            "dealt_at": _in_utc(self.dealt_at),
            "ended_at": _in_utc(self.ended_at),
            "timeouts": [move_number for move_number, manner in enumerate(manners, 1) if manner is Manner.TIMEOUT],
            "hinted": [move_number for move_number, manner in enumerate(manners, 1) if manner is Manner.HINTED],
            "proof": self.proof.exported(),
            **cup,
        }


def every_round(connection: sqlite3.Connection) -> Iterator[RoundRecord]:
    """Yield every stored round, the oldest first.

    Rounds are read in batches, so that outside a transaction a slow caller keeps no hold on the database.
    """
    cursor = connection.cursor()
    cursor.row_factory = named_row
    (newest,) = connection.execute("SELECT max(id) FROM rounds").fetchone()
    sql = f"{_SELECT} WHERE rounds.id > ? AND rounds.id <= ? ORDER BY rounds.id LIMIT 500"
    last = 0
    while rows := cursor.execute(sql, (last, newest)).fetchall():
        yield from map(_record, rows)
        last = rows[-1].id


async def recent(db: Database, guild: int, user: int, most: int, skip: int = 0) -> list[RoundRecord]:
    """List the rounds that someone played or dealt, the latest first."""
    sql = f"""WITH me AS (SELECT id FROM players WHERE guild = :guild AND user = :user)
        {_SELECT} WHERE rounds.id IN (
            SELECT round FROM seats WHERE player = (SELECT id FROM me)
            UNION ALL SELECT id FROM rounds WHERE dealer = (SELECT id FROM me)
            ORDER BY 1 DESC LIMIT :most OFFSET :skip
        ) ORDER BY rounds.id DESC"""
    return list(map(_record, await db.read(sql, {"guild": guild, "user": user, "most": most, "skip": skip})))


async def find(db: Database, guild: int, user: int, table_id: str, typed: str | None) -> RoundRecord | None:
    """Find the round that someone has named by its code, or by its number in this game.

    If they typed nothing, find this game's last round, or else the last round that they played or dealt.
    """
    if typed is None:
        if last_of_the_game := await _at_table(db, guild, table_id):
            return last_of_the_game
        their_last = await recent(db, guild, user, 1)
        return their_last[0] if their_last else None
    code = re.fullmatch(r"(?:(?P<table_id>\w+)-)?(?P<number>[0-9]{1,9})", typed.strip().lower())
    if not code:
        return None
    return await _at_table(db, guild, code["table_id"] or table_id, int(code["number"]))


async def _at_table(db: Database, guild: int, table_id: str, number: int | None = None) -> RoundRecord | None:
    """Find a game's settled round of this number, or its latest if no number is given."""
    sql = f"""{_SELECT} WHERE rounds.guild = ?1 AND table_id = ?2 AND number = coalesce(?3, number)
        ORDER BY number DESC LIMIT 1"""
    rows = await db.read(sql, (guild, table_id, number))
    return _record(rows[0]) if rows else None


async def ungraded(db: Database, most: int) -> list[RoundRecord]:
    """List the oldest rounds that have yet to be graded."""
    rows = await db.read(f"{_SELECT} WHERE NOT graded ORDER BY rounds.id LIMIT ?", (most,))
    return [_record(row) for row in rows]


def _record(row: Any) -> RoundRecord:
    seats = tuple(sorted(SeatRecord(**seat) for seat in json.loads(row.seats)))
    fields = row._asdict() | {"seats": seats}
    return RoundRecord(**fields)


@lru_cache(maxsize=256)
def _rules(name: str, options: str) -> Rules:
    """Rebuild the rules that a round was played under, from their name and their stored options.

    An option that is newer than the round takes its default, which is how the round was played, and not the preset's
    value.
    """
    preset = presets.preset(name)
    return Rules(name, preset.title, preset.game, preset.points).with_options(json.loads(options))


def _in_utc(instant: float) -> str:
    return datetime.fromtimestamp(instant, UTC).isoformat(timespec="seconds")


def _public_id(user: int) -> str:
    return str(user) if user > 0 else "forgotten"
