"""Writing settled rounds. A trigger in the schema turns each seat into its transfer."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import msgspec

from bot.engine.cards import is_ace_and_ten
from bot.engine.round import notation
from bot.engine.round.referee import game_of
from bot.engine.round.state import Spot
from bot.engine.table.state import SeatedRound, Table
from bot.league import counting
from bot.league.news import LeagueNews
from bot.store.db.database import Transaction
from bot.store.db.hashes import id_hash
from bot.store.league import ranks, weeks
from bot.store.location import Location

_PLAYER = """INSERT INTO players (guild, user, name, username, hidden) VALUES (
        :guild, :user, :name, :username,
        :user < 0 OR EXISTS (SELECT 1 FROM removals WHERE guild = :guild AND id_hash = :id_hash)
    ) ON CONFLICT DO UPDATE SET name = :name, username = :username WHERE (name, username) != (:name, :username)"""
_RULE_SET = "INSERT OR IGNORE INTO rule_sets (name, options) VALUES (?, ?)"
_ROUND = """INSERT INTO rounds (
        guild, table_id, number, channel, in_public, week, dealt_at, ended_at, points, cards, moves, manners,
        seed, salt, shown_first, graded, rule_set, dealer
    ) VALUES (
        :guild, :table_id, :number, :channel, :in_public, :week, :dealt_at, :ended_at, :points, :cards, :moves,
        :manners, :seed, :salt, :shown_first, :graded,
        (SELECT id FROM rule_sets WHERE name = :rules AND options = :options),
        (SELECT id FROM players WHERE guild = :guild AND user = :dealer)
    )"""
_SEAT = """INSERT INTO seats (round, spot, player, stake, pile, net, blackjack, counted, ranked, day, allowance)
    SELECT id, :spot, (SELECT id FROM players WHERE guild = :guild AND user = :user), :stake, :pile, :net, :blackjack,
        :counted, :ranked, :day, :allowance
    FROM rounds WHERE guild = :guild AND table_id = :table_id AND number = :number"""
ADD_TO_TOTAL = """INSERT INTO standings (player, week, board, guild, net, rounds)
    SELECT id, :week, :board, guild, :net, :rounds FROM players WHERE guild = :guild AND user = :user
    ON CONFLICT DO UPDATE SET net = net + excluded.net, rounds = rounds + excluded.rounds"""
_LATEST_WEEKS = f"""SELECT {weeks.COLUMNS}, (SELECT json_group_array(id_hash) FROM sitting_out WHERE week = weeks.id)
    FROM json_each(?) AS wanted
    JOIN weeks ON weeks.id = (
        SELECT id FROM weeks WHERE guild = wanted.value AND starts <= ? ORDER BY starts DESC LIMIT 1
    )"""


@dataclass(frozen=True, slots=True)
class Settlement:
    location: Location
    table: Table
    dealt: SeatedRound
    at: float

    @property
    def dealt_at(self) -> float:
        """The clock may have been set back since."""
        return min(self.dealt.dealt_at or self.at, self.at)


class _OpenWeek(NamedTuple):
    week: weeks.Week
    sitting_out: list[str]

    def sits_out(self, user: int) -> bool:
        return id_hash(self.week.guild, user) in self.sitting_out


def record(transaction: Transaction, settlements: Sequence[Settlement]) -> list[LeagueNews]:
    """Put these rounds on record, opening any week that they need. Returns each one's news."""
    placed = list(zip(settlements, _open_weeks(transaction, settlements), strict=True))
    rounds = [_round(settlement, week.id) for settlement, (week, _) in placed]
    seats = [list(_seats(settlement, week)) for settlement, week in placed]
    every_seat = list(chain.from_iterable(seats))
    transaction.executemany(_PLAYER, [player for settlement in settlements for player in _players(settlement)])
    transaction.executemany(_RULE_SET, {(round_["rules"], round_["options"]) for round_ in rounds})
    transaction.executemany(_ROUND, rounds)
    transaction.executemany(_SEAT, every_seat)
    transaction.executemany(ADD_TO_TOTAL, [total for seat in every_seat for total in totals(seat | {"rounds": 1})])
    results = [
        ranks.Result(
            week.guild,
            week.id,
            {one["user"]: one["net"] * one["ranked"] for one in its_seats},
            any(one["sitting_out"] for one in its_seats),
        )
        for (_, (week, _)), its_seats in zip(placed, seats, strict=True)
    ]
    return [
        LeagueNews(last_week=True) if settlement.at >= week.ends else news
        for (settlement, (week, _)), news in zip(placed, ranks.news(transaction, results), strict=True)
    ]


def totals(result: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The rows for `ADD_TO_TOTAL` that a result makes."""
    for board in counting.Count(result["counted"], result["ranked"]).boards(result["rules"]):
        for week in (result["week"], weeks.ALL_TIME):
            yield result | {"week": week, "board": board}


def _open_weeks(transaction: Transaction, settlements: Sequence[Settlement]) -> list[_OpenWeek]:
    guilds = json.dumps(list({settlement.location.guild for settlement in settlements}))
    stored = transaction.execute(_LATEST_WEEKS, (guilds, settlements[0].at))
    latest = {
        (week := weeks.Week(*row)).guild: _OpenWeek(week, json.loads(sitting_out)) for *row, sitting_out in stored
    }
    found = []
    for settlement in settlements:
        guild = settlement.location.guild
        if not (guild in latest and latest[guild].week.takes(settlement.dealt_at)):
            week = weeks.current(transaction, guild, settlement.at, holding=settlement.dealt_at)
            sitting_out = transaction.execute("SELECT id_hash FROM sitting_out WHERE week = ?", (week.id,))
            latest[guild] = _OpenWeek(week, [id_hash for (id_hash,) in sitting_out])
        found.append(latest[guild])
    return found


def _round(settlement: Settlement, week: int | None) -> dict[str, Any]:
    dealt = settlement.dealt
    round_, rules = dealt.round, dealt.round.rules
    return {
        **_key(settlement),
        "channel": settlement.location.channel,
        "in_public": not settlement.location.owner,
        "week": week,
        "dealt_at": settlement.dealt_at,
        "ended_at": settlement.at,
        "rules": rules.name,
        "options": msgspec.json.encode(notation.options_of(round_)).decode(),
        "points": rules.points,
        "dealer": dealt.dealer,
        "cards": " ".join(round_.shoe.drawn),
        "moves": notation.write_moves(round_),
        "manners": notation.write_manners(round_),
        "seed": bytes.fromhex(round_.shoe.seed),
        "salt": round_.shoe.salt,
        "shown_first": dealt.shown_first,
        "graded": rules.points or not game_of(rules).TRAITS.advised,
    }


def _players(settlement: Settlement) -> Iterator[dict[str, Any]]:
    guild = settlement.location.guild
    for user, _ in settlement.dealt.results:
        player = settlement.table.player(user)
        yield {
            "guild": guild,
            "user": user,
            "name": player.name,
            "username": player.username,
            "id_hash": id_hash(guild, user),
        }


def _seats(settlement: Settlement, open_week: _OpenWeek) -> Iterator[dict[str, Any]]:
    dealt, round_ = settlement.dealt, settlement.dealt.round
    for number, (user, spot, net) in enumerate(zip(dealt.players, round_.spots, round_.nets, strict=True)):
        seat_ranking = dealt.ranking(number, settlement.table.terms)
        count = counting.count(dealt, seat_ranking, sitting_out=open_week.sits_out(user))
        yield {
            **_key(settlement),
            **count._asdict(),
            "sitting_out": open_week.sits_out(user),
            "week": open_week.week.id,
            "rules": round_.rules.name,
            "day": seat_ranking.day,
            "allowance": seat_ranking.allowance,
            "spot": number,
            "user": user,
            "stake": spot.hands[0].stake,
            "pile": spot.pile,
            "net": net,
            "blackjack": _dealt_blackjack(spot),
        }


def _key(settlement: Settlement) -> dict[str, Any]:
    return {"guild": settlement.location.guild, "table_id": settlement.table.id, "number": settlement.dealt.number}


def _dealt_blackjack(spot: Spot) -> bool:
    return len(spot.hands) == 1 and is_ace_and_ten(spot.hands[0].cards)
