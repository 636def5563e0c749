"""This module checks each cup's winner and title against the ledger, independently of the code that runs a cup."""

import sqlite3
from collections.abc import Iterator

from bot.engine.cup.state import HANDS, TITLE_ENTRANTS, TITLE_HANDS, code_of
from bot.engine.rules import MOST_SEATS

# This query says of each cup that was won whether its stored winners are wrong, and whether its stored titles are.
#   scores:  has each entrant as stored, with the number of places in the final and the least stake in halves.
#   hands:   has what the ledger paid for each hand of a cup. The final is heat 0.
#   totals:  has each entrant's scores. A hand of a heat that was not played costs the least stake.
#   earned:  has the cups in which enough entrants played enough hands for the win to be a title.
#   seeded:  has the entrants in the order in which the heats left them.
#   derived: has the finalists who could win, and says who should have won and who should have the title.
_FAULTS = f"""
    WITH scores AS (
        SELECT cups.id AS cup, cups.heat AS heats, entrants.player, lot, finalist, withdrawn, removed, won, titled,
            min({MOST_SEATS}, (count(*) OVER (PARTITION BY cups.id) + 1) / 2) AS places,
            2 * json_extract(terms, '$.limits.min_stake') AS least
        FROM cups JOIN entrants ON cup = cups.id WHERE stage = 'won'
    ), hands AS (
        SELECT cup, heat, player, missed, coalesce(iif(payee = player, amount, -amount), 0) AS net
        FROM rounds JOIN seats ON seats.round = rounds.id LEFT JOIN ledger USING (round, spot) WHERE cup NOT NULL
    ), totals AS (
        SELECT scores.*, total(net) FILTER (WHERE NOT heat) AS final, count(*) FILTER (WHERE heat) AS played,
            total(net + least) FILTER (WHERE heat) - 2 * {HANDS} * least AS both_heats,
            total(net + least) FILTER (WHERE heat = 2) - {HANDS} * least AS second_heat,
            total(NOT missed) AS own_hands, 2 * total(missed) > count(*) FILTER (WHERE NOT heat) AS absent
        FROM scores LEFT JOIN hands USING (cup, player) GROUP BY cup, player
    ), earned AS (
        SELECT cup FROM totals WHERE own_hands >= {TITLE_HANDS} GROUP BY cup HAVING count(*) >= {TITLE_ENTRANTS}
    ), seeded AS (
        SELECT *, (heats > 0) * row_number() OVER (PARTITION BY cup ORDER BY both_heats DESC, second_heat DESC, lot)
            AS seed
        FROM totals WHERE (played OR NOT heats) AND (finalist OR NOT withdrawn)
    ), derived AS (
        SELECT cup, player, rank() OVER (PARTITION BY cup ORDER BY final DESC, seed) = 1 AS won,
            rank() OVER (PARTITION BY cup ORDER BY removed, final DESC, seed) = 1 AND NOT removed AND cup IN earned
            AS titled
        FROM seeded WHERE seed <= places AND NOT withdrawn AND NOT absent
    )
    SELECT guild, cup, max(scores.won != coalesce(derived.won, 0)),
        max(scores.titled != iif(any_win_is_a_title, scores.won, coalesce(derived.titled, 0)))
    FROM scores JOIN cups ON id = cup LEFT JOIN derived USING (cup, player) GROUP BY cup"""
_UNFOUNDED = """SELECT guild, id FROM cups
    WHERE iif(stage = 'won', void, 1) AND void != EXISTS (SELECT 1 FROM entrants WHERE cup = id AND titled)"""


def faults(connection: sqlite3.Connection) -> Iterator[tuple[int, str]]:
    """Yield the server of each mismatch, and a sentence about it."""
    for guild, cup, wrong_winner, wrong_title in connection.execute(_FAULTS):
        if wrong_winner:
            yield guild, f"the rounds of cup {code_of(cup)} give another winner than the one that was stored."
        elif wrong_title:
            yield guild, f"the rounds of cup {code_of(cup)} do not give the title that was stored."
    for guild, cup in connection.execute(_UNFOUNDED):
        yield guild, f"cup {code_of(cup)} is void without a title, or has a title without a winner."
