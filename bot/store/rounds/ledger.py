"""Writing settled rounds. A trigger in the schema turns each seat into its transfer."""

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
    SELECT id, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13 FROM players WHERE guild = ?1 AND user = ?2"""
_ADD_TO_TOTAL = """INSERT INTO standings (player, period, board, guild, net, rounds)
    SELECT id, ?3, ?4, guild, ?5, ?6 FROM players WHERE guild = ?1 AND user = ?2
    ON CONFLICT DO UPDATE SET net = net + excluded.net, rounds = rounds + excluded.rounds"""


class Settlement(NamedTuple):
    location: Location
    table: Table
    dealt: SeatedRound
    at: float


def record(transaction: Transaction, settlement: Settlement) -> LeagueNews:
    """Put a round on record, in the day, week and month of its deal."""
    (guild, *_), table, dealt, now = settlement
    dealt_at = min(dealt.dealt_at or now, now)  # The clock may have been set back since.
    day, week, _ = within = periods.of_a_round(transaction, guild, now, dealt_at)
    round_, scored = dealt.round, {}
    for player in (table.player(user) for user, _ in dealt.results):
        players.enrol(transaction, guild, player.id, player.name, player.username)
        if player.last_stake and not table.terms.cup:
            players.note_stake(transaction, guild, player.id, player.last_stake)
    round_id, sitting_out = _add_round(transaction, settlement, within, dealt_at), False
    for number, (user, spot, net) in enumerate(zip(dealt.players, round_.spots, round_.nets, strict=True)):
        sitting_out = bool(transaction.execute(periods.SITS_OUT, (week.id, id_hash(guild, user))).fetchone())
        ranking, first = dealt.ranking(number, table.terms), spot.hands[0]
        count = counting.count(dealt, table.terms, ranking, sitting_out=sitting_out)
        blackjack = len(spot.hands) == 1 and is_ace_and_ten(first.cards)
        seat = round_id, number, first.stake, spot.pile or NO_PILE, net, blackjack
        transaction.execute(
            _SEAT, (guild, user, *seat, *count, ranking.day, ranking.allowance, dealt.was_missed(number))
        )
        add_to_totals(transaction, guild, [one.id for one in within], user, count.boards(round_.rules.name), net, 1)
        scored[user] = net if count.ranked else 0
    if now >= week.ends:
        return LeagueNews(last_week=True)
    if len(scored) > 1:
        return LeagueNews(new_leader=ranks.new_leader_after(transaction, week, scored), yesterday=now >= day.ends)
    return LeagueNews(ranks.place_of(transaction, week, *scored), sitting_out=sitting_out, yesterday=now >= day.ends)


def add_to_totals(
    transaction: Transaction,
    guild: int,
    period_ids: list[int | None],
    user: int,
    boards: list[str],
    net: Halves,
    rounds: int,
) -> None:
    totals = [(guild, user, period, board, net, rounds) for board in boards for period in (*period_ids, ALL_TIME)]
    transaction.executemany(_ADD_TO_TOTAL, totals)


def _add_round(transaction: Transaction, settlement: Settlement, within: list[Period], dealt_at: float) -> int | None:
    location, table, dealt, now = settlement
    round_, rules, cup = dealt.round, dealt.round.rules, table.terms.cup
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
        "graded": rules.points or cup is not None or not game_of(rules).TRAITS.advised,
        "cup": cup and cup.cup,
        "heat": cup and cup.heat,
    }
    transaction.execute("INSERT OR IGNORE INTO rule_sets (name, options) VALUES (:rules, :options)", row)
    return transaction.execute(_ROUND, row).lastrowid
