"""Writing settled rounds. The schema's triggers turn each seat into its transfer and its totals."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from bot.engine.cards import is_ace_and_ten
from bot.engine.round import notation
from bot.engine.round.referee import game_of
from bot.engine.round.state import Spot
from bot.engine.table.state import SeatedRound, Table
from bot.store import people, weeks
from bot.store.database import Statements, Transaction

_PLAYER = """INSERT INTO players (guild, user, name, hidden)
    VALUES (?1, ?2, ?3, ?2 < 0 OR EXISTS (SELECT 1 FROM removals WHERE guild = ?1 AND mark = ?4))
    ON CONFLICT DO UPDATE SET name = excluded.name WHERE name != excluded.name"""
_RULE_SET = "INSERT OR IGNORE INTO rule_sets (name, options) VALUES (?, ?)"
_ROUND = """INSERT INTO rounds (
        guild, table_id, number, channel, week, ended_at, points, ranked, cards, moves, manners, seed, salt,
        graded, rule_set, dealer
    ) VALUES (
        :guild, :table_id, :number, :channel, :week, :ended_at, :points, :ranked, :cards, :moves, :manners, :seed,
        :salt, :graded,
        (SELECT id FROM rule_sets WHERE name = :rules AND options = :options),
        (SELECT id FROM players WHERE guild = :guild AND user = :dealer)
    )"""
_SEAT = """INSERT INTO seats (round, spot, player, stake, pile, net, blackjack, counted)
    SELECT id, :spot, (SELECT id FROM players WHERE guild = :guild AND user = :user), :stake, :pile, :net, :blackjack,
        dealer IS NULL AND NOT points AND NOT EXISTS (SELECT 1 FROM benched WHERE week = rounds.week AND user = :user)
    FROM rounds WHERE guild = :guild AND table_id = :table_id AND number = :number"""


@dataclass(frozen=True, slots=True)
class Settlement:
    guild: int
    channel: int
    table: Table
    dealt: SeatedRound
    at: float


async def entries(transaction: Transaction, settlements: Sequence[Settlement]) -> Statements:
    """What puts these rounds on record. A week is opened for any that needs one."""
    week_ids = await _week_ids(transaction, settlements)
    rounds = [_round(settlement, week) for settlement, week in zip(settlements, week_ids, strict=True)]
    players = [
        (s.guild, user, s.table.player(user).name, people.mark(s.guild, user))
        for s in settlements
        for user, _ in s.dealt.results
    ]
    return {
        _PLAYER: players,
        _RULE_SET: {(round_["rules"], round_["options"]) for round_ in rounds},
        _ROUND: rounds,
        _SEAT: [seat for settlement in settlements for seat in _seats(settlement)],
    }


async def _week_ids(transaction: Transaction, settlements: Sequence[Settlement]) -> list[int | None]:
    sql = f"""SELECT {weeks.COLUMNS} FROM json_each(?) AS wanted
        JOIN weeks ON weeks.id = (SELECT id FROM weeks WHERE guild = wanted.value ORDER BY starts DESC LIMIT 1)"""
    guilds = json.dumps(list({settlement.guild for settlement in settlements}))
    latest = {week.guild: week for week in map(weeks.Week._make, await transaction.read(sql, (guilds,)))}
    ids = []
    for settlement in settlements:
        week = latest.get(settlement.guild)
        if not (week and week.takes(settlement.at)):
            week = latest[settlement.guild] = await weeks.current(transaction, settlement.guild, settlement.at)
        ids.append(week.id)
    return ids


def _round(settlement: Settlement, week: int | None) -> dict[str, Any]:
    dealt = settlement.dealt
    round_, rules = dealt.round, dealt.round.rules
    return {
        **_key(settlement),
        "channel": settlement.channel,
        "week": week,
        "ended_at": settlement.at,
        "rules": rules.name,
        "options": msgspec.json.encode(notation.options_of(round_)).decode(),
        "points": rules.points,
        "ranked": settlement.table.terms.ranked and dealt.dealer is None,
        "dealer": dealt.dealer,
        "cards": " ".join(round_.shoe.drawn),
        "moves": notation.write_moves(round_),
        "manners": notation.write_manners(round_),
        "seed": bytes.fromhex(round_.shoe.seed),
        "salt": round_.shoe.salt,
        "graded": rules.points or not game_of(rules).TRAITS.advised,
    }


def _seats(settlement: Settlement) -> list[dict[str, Any]]:
    round_ = settlement.dealt.round
    return [
        {
            **_key(settlement),
            "spot": number,
            "user": user,
            "stake": spot.hands[0].stake,
            "pile": spot.pile,
            "net": net,
            "blackjack": _dealt_blackjack(spot),
        }
        for number, (user, spot, net) in enumerate(
            zip(settlement.dealt.players, round_.spots, round_.nets, strict=True)
        )
    ]


def _key(settlement: Settlement) -> dict[str, Any]:
    return {"guild": settlement.guild, "table_id": settlement.table.id, "number": settlement.dealt.number}


def _dealt_blackjack(spot: Spot) -> bool:
    return len(spot.hands) == 1 and is_ace_and_ten(spot.hands[0].cards)
