"""In these tests the host's clock is set wrong, and then mended."""

import pytest

from tests.chat.club import BLACKJACK, DAY, HOUR, MINUTE, WEEK, WIN, answer, buttons
from tests.chat.shortcuts import skip
from tests.store.games import plays

YEAR = 365 * DAY
TWO_SEATS = "Ts Th 9c Ks Kh 8c"


async def test_after_a_start_with_the_clock_a_year_ahead_weeks_are_normal(club, caplog):
    await plays(club, club.ann, [BLACKJACK] * 10, stake=2)
    await club.restart(YEAR)
    await club.play_alone(club.cy, WIN)
    await club.tend()
    club.set_clock(-YEAR)
    await club.play_alone(club.bo, BLACKJACK, stake=2)
    await plays(club, club.bo, [BLACKJACK] * 10, stake=2)
    board = await club.says(club.ann, "leaderboard")
    assert "This week" in board
    assert "**Bo** +33" in board
    assert "**Ann** +30" in board
    assert "Cy" not in board
    assert "while this machine's clock was ahead" in caplog.text
    await club.jump(WEEK)
    champions = await club.says(club.ann, "champions")
    assert "**Bo**" in champions
    assert "Ann" not in champions
    await club.play_alone(club.dee, WIN)
    assert "**Dee** +1" in await club.says(club.dee, "leaderboard")
    assert len(club.rounds()) == 23


async def test_a_clock_that_was_years_behind_leaves_this_week_as_it_was(club):
    await club.play_alone(club.ann, WIN)
    await club.restart(-20 * YEAR)
    await club.play_alone(club.bo, WIN)
    club.set_clock(20 * YEAR)
    await club.play_alone(club.ann, WIN)
    assert "**Ann** +2" in await club.says(club.ann, "leaderboard")
    assert len(club.rounds()) == 3


@pytest.mark.parametrize("by", [-HOUR, HOUR, YEAR])
async def test_a_turn_lasts_its_time_whatever_the_clock_is_set_to(club, by):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, minutes=30)
    await club.wait(10)
    club.set_clock(by)
    await club.wait(34)
    assert "**Ann** to play" in club.text
    await club.wait(2)
    assert "**Bo** to play" in club.text
    assert "last round" not in club.text


async def test_a_game_stored_while_the_clock_was_ahead_ends_in_its_time(club):
    club.set_clock(YEAR)
    await club.gather(club.ann, cards=BLACKJACK, minutes=5)
    await club.restart(-YEAR)
    await club.wait(6 * MINUTE)
    assert "Game over" in club.text


async def test_a_clock_that_was_ahead_ends_no_break_and_deletes_no_server(club):
    await club.play_alone(club.bo, WIN)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "break", days=7)))
    club.set_clock(YEAR)
    await club.tend()
    await club.restart(-YEAR)
    assert "Stand" not in buttons(answer(await club.slash(club.ann, "deal")))
    await club.gateway_says("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.jump(YEAR)
    await club.tend()
    assert club.nets() == [[1]]


async def test_the_role_stays_with_the_latest_weeks_champion_when_an_earlier_week_is_made_later(club):
    role = club.guild.create_role("Champion")
    await club.slash(club.admin, "settings champion", role=role)
    await plays(club, club.ann, [BLACKJACK] * 10)
    await skip(club, WEEK)
    club.set_clock(-YEAR)
    await plays(club, club.cy, [WIN])
    club.set_clock(YEAR)
    await club.tend()
    assert role.id in club.role_ids(club.ann)
