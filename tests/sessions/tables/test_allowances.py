import asyncio
import shutil
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.league.calendar import Calendar
from bot.presets import preset
from bot.store import audit
from bot.store.db import files
from bot.store.db.database import Database, Unsaved
from bot.store.league import settings
from bot.store.location import Location
from bot.store.rounds import records
from bot.store.servers import servers
from tests.chat.club import BLACKJACK, DAY, LOSE, WIN
from tests.samples import make
from tests.store.games import ANN, BO, HERE, HOME, stand_alone, tables_on

THERE = Location(HERE.guild, 11)


def instant(text):
    return datetime.fromisoformat(text).timestamp()


class Server:
    """This class plays at one server's tables, on a clock that starts at noon on a Wednesday."""

    def __init__(self, db, path, stack):
        self.db = db
        self.path = path
        self.stack = stack
        self.now = instant("2026-01-07T12:00Z")
        self.tables = tables_on(db, lambda: self.now)

    async def choose(self, **chosen):
        """Change some of the server's settings."""
        await settings.change(self.db, HERE.guild, self.now, lambda old: replace(old, **chosen))

    async def play(self, rounds=1, cards=BLACKJACK, **how):
        """Play whole rounds alone, as Ann unless `how` names someone else."""
        for _ in range(rounds):
            self.stack(cards)
            await stand_alone(self.tables, **how)

    async def deal(self, location=HERE):
        """Deal Ann a hand, and leave it in play."""
        self.stack(WIN)
        await self.tables.enter(location, HOME, c.Enter(ANN), insist=True)

    async def stand(self, location=HERE):
        await self.tables.request(location, c.Play(ANN, Move.STAND))

    async def restart(self):
        await self.tables.stop()
        self.tables = tables_on(self.db, lambda: self.now)
        await self.tables.load()

    @property
    def allowance(self):
        """Return the allowance that the table's news shows after its last round."""
        return self.tables.registry.view(HERE).news.allowance

    def faults(self):
        """List what the audit finds wrong with the database."""
        with files.reading(self.path) as connection:
            return list(audit.faults(connection))

    def ranked(self):
        """Check that the database passes its audit, and list whether each seat on record was ranked."""
        assert self.faults() == []
        with files.reading(self.path) as connection:
            return [seat for record in records.every_round(connection) for seat in record.exported()["ranked"]]


@pytest.fixture
async def server(db, db_path, stack):
    opened = Server(db, db_path, stack)
    yield opened
    await opened.tables.stop()


async def test_a_new_server_ranks_twenty_rounds_a_day(server):
    await server.play(21)
    assert server.ranked() == [True] * 20 + [False]


async def test_someone_alone_at_a_table_with_a_rotating_dealer_is_unranked_as_its_lobby_said(server):
    await server.play(terms=replace(HOME, rotate=True))
    assert server.ranked() == [False]


async def test_zero_is_no_limit(server):
    await server.choose(rounds_a_day=0)
    await server.play(21)
    assert server.ranked() == [True] * 21
    assert server.allowance.left is None


async def test_an_allowance_is_one_players_over_all_of_one_servers_tables(server):
    await server.choose(rounds_a_day=1)
    await server.play()
    await server.play(location=HERE.owned_by(ANN.id), terms=replace(HOME, solo=True))
    await server.play(location=THERE, by=BO)
    await server.play(location=Location(2, 20))
    assert server.ranked() == [True, False, True, True]
    assert server.tables.registry.view(Location(2, 20)).news.allowance.left == 19


async def test_a_round_that_cannot_be_ranked_spends_nothing(server):
    await server.choose(rounds_a_day=1)
    await server.play(terms=replace(HOME, rules=preset("casino")))
    await server.play()
    assert server.ranked() == [False, True]


async def test_the_allowance_is_spent_at_the_deal_whichever_round_ends_first(server):
    await server.choose(rounds_a_day=1)
    await server.deal(HERE)
    await server.play(location=THERE)
    await server.stand(HERE)
    assert server.ranked() == [False, True]


async def test_a_round_belongs_to_the_day_of_its_deal(server):
    await server.choose(rounds_a_day=1)
    server.now = instant("2026-01-07T23:59:59Z")
    await server.deal(HERE)
    await server.deal(THERE)
    server.now += 2
    await server.stand(HERE)
    await server.stand(THERE)
    assert server.ranked() == [True, False]
    assert server.allowance.left == 1


async def test_two_tables_at_once_cannot_both_have_the_last_ranked_round(server):
    await server.choose(rounds_a_day=1)
    await asyncio.gather(server.play(location=HERE), server.play(location=THERE))
    assert sorted(server.ranked()) == [False, True]


async def test_unused_rounds_lapse(server):
    await server.choose(rounds_a_day=2)
    await server.play()
    server.now += DAY
    await server.play(3)
    assert server.ranked() == [True, True, True, False]


@pytest.mark.parametrize(
    ("hour", "begins", "ends"),
    [
        pytest.param(18, "2026-03-28T18:00Z", "2026-03-29T17:00Z", id="23 hours"),
        pytest.param(18, "2026-10-24T17:00Z", "2026-10-25T18:00Z", id="25 hours"),
        pytest.param(1, "2026-03-29T01:00Z", "2026-03-30T00:00Z", id="from a skipped hour"),
        pytest.param(1, "2026-10-25T00:00Z", "2026-10-26T01:00Z", id="from a repeated hour"),
    ],
)
async def test_the_day_turns_at_the_weeks_hour_across_a_clock_change(server, hour, begins, ends):
    await server.choose(rounds_a_day=1, calendar=Calendar("Europe/London", hour=hour))
    for moment in (instant(begins) - 1, instant(begins), instant(ends) - 1, instant(ends)):
        server.now = moment
        await server.play()
    assert server.ranked() == [True, True, False, True]


async def test_moving_the_weeks_hour_does_not_hand_out_the_day_again(server):
    await server.choose(rounds_a_day=1)
    await server.play()
    await server.choose(calendar=Calendar(hour=13))
    server.now = instant("2026-01-07T13:30Z")
    await server.play()
    assert server.ranked() == [True, False]


async def test_a_restart_keeps_what_was_spent_today_and_the_rank_of_a_round_in_play(server):
    await server.choose(rounds_a_day=2)
    await server.play()
    server.now += DAY
    await server.deal()
    await server.restart()
    await server.stand()
    await server.play(2)
    assert server.ranked() == [True, True, True, False]


async def test_a_changed_limit_counts_what_was_spent_today_and_changes_no_round_already_dealt(server):
    await server.choose(rounds_a_day=0)
    await server.play(2)
    await server.choose(rounds_a_day=3)
    await server.deal()
    await server.choose(rounds_a_day=1)
    await server.stand()
    assert server.allowance.left == 0
    await server.play()
    await server.choose(rounds_a_day=4)
    await server.play(2)
    assert server.ranked() == [True, True, True, False, True, False]


async def test_a_deal_that_cannot_be_saved_spends_nothing(server, caplog):
    await server.choose(rounds_a_day=1)
    await server.db.write("PRAGMA query_only = ON")
    with pytest.raises(Unsaved):
        await server.play()
    caplog.clear()
    await server.db.write("PRAGMA query_only = OFF")
    await server.play(2)
    assert server.ranked() == [True, False]


async def test_the_audit_finds_more_ranked_rounds_than_were_allowed(server):
    await server.choose(rounds_a_day=1)
    await server.play(2)
    await server.db.write("UPDATE seats SET ranked = 1")
    await server.db.write("UPDATE standings SET net = net * 2, rounds = 2 WHERE board = 'main'")
    assert server.faults() == [
        "Server 1: user 101 has 2 ranked rounds of 1 allowed in the day to 2026-01-08 00:00:00 UTC."
    ]


async def test_the_audit_finds_ranks_that_differ_from_the_totals(server):
    await server.play()
    await server.db.write("UPDATE ladder SET net = net + 1")
    assert server.faults() == [
        f"Server 1: the ranks of the {period} differ from its totals."
        for period in ("day of 2026-01-07", "week of 2026-01-05", "month of 2026-01-01")
    ]


async def test_a_place_follows_the_score_and_a_tie_shares_it(server):
    await server.play(cards=WIN, by=BO, location=THERE)
    ranks = []
    for cards in (LOSE, WIN, WIN, WIN):
        await server.play(cards=cards)
        ranks.append(server.tables.registry.view(HERE).news.week.rank)
    await server.play(cards=LOSE, by=BO, location=THERE)
    assert ranks == [2, 2, 1, 1]
    assert server.tables.registry.view(THERE).news.week.rank == 2


async def test_a_server_from_before_allowances_keeps_no_limit_and_a_new_one_beside_it_has_the_usual(tmp_path):
    sample = Path(make.__file__).with_name("format-1.db")
    path = shutil.copyfile(sample, tmp_path / "old.db")
    files.prepare(path)
    db = await Database.open(path)
    try:
        await settings.change(db, HERE.guild, make.START, lambda old: old)
        assert servers.settings(db, make.GUILD).rounds_a_day == 0
        assert servers.settings(db, HERE.guild).rounds_a_day == 20
    finally:
        await db.close()
