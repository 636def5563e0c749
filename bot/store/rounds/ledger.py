"""This module writes settled rounds. A trigger in the schema turns each seat into its transfer in the ledger."""

from typing import NamedTuple

import msgspec

from bot.engine.amounts import Halves
from bot.engine.cards import is_ace_and_ten
from bot.engine.round import notation
from bot.engine.round.referee import game_of
from bot.engine.table.state import SeatedRound, Table
from bot.league import counting
from bot.league.news import LeagueNews
from bot.store.db.database import Transaction
from bot.store.db.hashes import id_hash
from bot.store.league import periods, ranks
from bot.store.league.periods import ALL_TIME, Period
from bot.store.location import Location
from bot.store.people import players
from bot.store.rounds.records import NO_PILE

_ROUND = """INSERT INTO rounds (
        guild, table_id, number, channel, in_public, day, week, month, dealt_at, ended_at, points, cards, moves,
        manners, seed, salt, shown_first, graded, cup, heat, rule_set, dealer
    ) VALUES (
        :guild, :table_id, :number, :channel, :in_public, :day, :week, :month, :dealt_at, :ended_at, :points, :cards,
        :moves, :manners, :seed, :salt, :shown_first, :graded, :cup, :heat,
        (SELECT id FROM rule_sets WHERE name = :rules AND options = :options),
        (SELECT id FROM players WHERE guild = :guild AND user = :dealer)
    )"""
_SEAT = """INSERT INTO seats (player, round, spot, stake, pile, net, blackjack, counted, ranked, day, allowance, missed)
    SELECT id, :round, :spot, :stake, :pile, :net, :blackjack, :counted, :ranked, :day, :allowance, :missed
    FROM players WHERE guild = :guild AND user = :user"""
_ADD_TO_TOTAL = """INSERT INTO standings (player, period, board, guild, net, rounds)
    SELECT id, ?3, ?4, guild, ?5, ?6 FROM players WHERE guild = ?1 AND user = ?2
    ON CONFLICT DO UPDATE SET net = net + excluded.net, rounds = rounds + excluded.rounds"""


class Settlement(NamedTuple):
    """A settlement is a round that has just ended, with its table and the time of its end."""

    location: Location
    table: Table
    dealt: SeatedRound
    at: float


def record(transaction: Transaction, settlement: Settlement) -> LeagueNews:
    """Put a round on record in the day, week and month of its deal, and return what the league has to say of it."""
    location, _table, dealt, now = settlement
    guild = location.guild
    dealt_at = min(dealt.dealt_at or now, now)  # The clock may have been set back since the deal.
    within = periods.ensure_for_round(transaction, guild, dealt_at, now)
    day, week, _month = within
    period_ids = [period.id for period in within]

    _enrol_players(transaction, settlement)
    round_id = _add_round(transaction, settlement, within, dealt_at)
    scored: dict[int, int] = {}
    sitting_out = False
    for spot, (user, net) in enumerate(zip(dealt.players, dealt.round.nets, strict=True)):
        sitting_out = bool(transaction.execute(periods.SITS_OUT, (week.id, id_hash(guild, user))).fetchone())
        count = _add_seat(transaction, settlement, round_id, spot, net, sitting_out=sitting_out)
        add_to_totals(transaction, guild, period_ids, user, count.boards(dealt.round.rules.name), net, rounds=1)
        scored[user] = net if count.ranked else 0

    if now >= week.ends:
        return LeagueNews(last_week=True)
    yesterday = now >= day.ends
    if len(scored) > 1:
        return LeagueNews(new_leader=ranks.new_leader_after(transaction, week, scored), yesterday=yesterday)
    (only_player,) = scored
    return LeagueNews(ranks.place_of(transaction, week, only_player), sitting_out=sitting_out, yesterday=yesterday)


def add_to_totals(
    transaction: Transaction,
    guild: int,
    period_ids: list[int | None],
    user: int,
    boards: list[str],
    net: Halves,
    rounds: int,
) -> None:
    """Add a net and a number of rounds to someone's totals on these boards, in these periods and for all time."""
    totals = [(guild, user, period, board, net, rounds) for board in boards for period in (*period_ids, ALL_TIME)]
    transaction.executemany(_ADD_TO_TOTAL, totals)


def _enrol_players(transaction: Transaction, settlement: Settlement) -> None:
    """Store the name of everyone in a round and, outside a cup, the stake that they last chose."""
    guild = settlement.location.guild
    table = settlement.table
    for user, _ in settlement.dealt.results:
        player = table.player(user)
        players.enrol(transaction, guild, player.id, player.name, player.username)
        if player.last_stake and not table.terms.cup:
            players.note_stake(transaction, guild, player.id, player.last_stake)


def _add_seat(
    transaction: Transaction, settlement: Settlement, round_id: int | None, spot: int, net: Halves, *, sitting_out: bool
) -> counting.Count:
    """Insert the row of the seat at one spot of a round, and return how its result counts."""
    location, table, dealt, _ = settlement
    played = dealt.round.spots[spot]
    first_hand = played.hands[0]
    ranking = dealt.ranking(spot, table.terms)
    count = counting.count(dealt, table.terms, ranking, sitting_out=sitting_out)
    row = {
        "guild": location.guild,
        "user": dealt.players[spot],
        "round": round_id,
        "spot": spot,
        "stake": first_hand.stake,
        "pile": played.pile or NO_PILE,
        "net": net,
        "blackjack": len(played.hands) == 1 and is_ace_and_ten(first_hand.cards),
        "counted": count.counted,
        "ranked": count.ranked,
        "day": ranking.day,
        "allowance": ranking.allowance,
        "missed": dealt.was_missed(spot),
    }
    transaction.execute(_SEAT, row)
    return count


def _add_round(transaction: Transaction, settlement: Settlement, within: list[Period], dealt_at: float) -> int | None:
    """Insert a round's row, in these periods, and return its id."""
    location, table, dealt, now = settlement
    round_ = dealt.round
    rules = round_.rules
    cup = table.terms.cup
    needs_no_grade = rules.points or cup is not None or not game_of(rules).TRAITS.advised
    row = {
        "guild": location.guild,
        "table_id": table.id,
        "number": dealt.number,
        "channel": location.channel,
        "in_public": not location.kind.is_private,
        **{period.span.value: period.id for period in within},
        "dealt_at": dealt_at,
        "ended_at": now,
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
        "graded": needs_no_grade,
        "cup": cup.cup if cup else None,
        "heat": cup.heat if cup else None,
    }
    transaction.execute("INSERT OR IGNORE INTO rule_sets (name, options) VALUES (:rules, :options)", row)
    return transaction.execute(_ROUND, row).lastrowid
