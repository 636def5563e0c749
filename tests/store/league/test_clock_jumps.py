"""In these tests the host's clock is set wrong, and then mended."""

import pytest

from bot.store.league import role_holders
from tests.chat.club import BLACKJACK, DAY, MINUTE, WEEK, WIN
from tests.store.games import ANN, BO
from tests.store.league.season import CY, DEE

YEAR = 365 * DAY


async def test_a_week_that_closed_on_time_stays_closed_when_the_clock_goes_back(season):
    await season.play(ANN, [BLACKJACK] * 10)
    await season.jump(4 * DAY + MINUTE)
    season.now -= 2 * DAY
    await season.play(BO, [WIN])
    assert await season.nets(season.current()) == {"Bo": 1}
    assert await season.champions() == ["Ann"]


async def test_an_allowance_is_neither_lost_nor_doubled_by_a_jump_and_back(season):
    await season.choose(rounds_a_day=2)
    await season.play(ANN, [WIN])
    await season.jump(YEAR)
    await season.play(ANN, [WIN, WIN])
    season.now -= YEAR
    await season.play(ANN, [WIN, WIN])
    assert [round_["ranked"] for round_ in season.rounds()] == [[True]] * 4 + [[False]]


@pytest.mark.parametrize(("before", "after"), [(2 * WEEK, 0), (0, -YEAR)])
async def test_the_latest_weeks_champion_reigns_in_whatever_order_the_weeks_were_made(season, before, after):
    async def stray_round(by):
        """Play one round while the host's clock is wrong by so many seconds."""
        season.now += by
        await season.play(CY, [WIN])
        season.now -= by

    await stray_round(before)
    await season.play(BO, [WIN])
    await season.jump(2 * WEEK)
    await season.play(ANN, [BLACKJACK] * 10)
    await season.jump(WEEK)
    await stray_round(after)
    await season.jump(1)
    assert await role_holders.reigning(season.db, season.guild, season.now) == [ANN.id]


async def test_after_a_round_with_the_clock_a_year_ahead_weeks_are_normal(season, caplog):
    await season.play(ANN, [BLACKJACK] * 10, stake=2)
    await season.jump(YEAR)
    await season.play(CY, [WIN])
    await season.jump(1)
    season.now -= YEAR
    await season.play(BO, [BLACKJACK] * 11, stake=2)
    assert season.current().is_open_at(season.now)
    assert await season.nets(season.current()) == {"Bo": 33, "Ann": 30}
    assert "while this machine's clock was ahead" in caplog.text
    await season.jump(WEEK)
    assert await season.champions() == ["Bo"]
    await season.play(DEE, [WIN])
    assert await season.nets(season.current()) == {"Dee": 1}
    assert len(season.rounds()) == 23
