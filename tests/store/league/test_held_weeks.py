"""In a conversation anyone can change the settings, so no change may decide the week that is under way."""

import pytest

from bot.engine.rules import Variants
from bot.engine.table.terms import Limits
from bot.league.calendar import DAYS, Calendar, Span
from bot.league.zones import find_zone
from tests.chat.club import BLACKJACK, DAY, HOUR, WEEK
from tests.store.games import ANN, BO
from tests.store.league.season import Season, conversation


@pytest.fixture
def season(db, db_path, stack):
    return Season(db, db_path, stack, conversation(10))


@pytest.fixture
async def both_have_played(season):
    for person in (ANN, BO):
        await season.play(person, [BLACKJACK])


async def plays_a_ranked_round(season, who, stake=1):
    """Play a round, and return whether it was ranked."""
    await season.play(who, [BLACKJACK], stake)
    return season.rounds()[-1]["ranked"] == [True]


@pytest.mark.usefixtures("both_have_played")
async def test_a_leader_cannot_lower_the_stakes_or_the_limit_on_the_others(season):
    await season.choose(limits=Limits(max_stake=1))
    await season.choose(rounds_a_day=1)
    assert await plays_a_ranked_round(season, BO, stake=3)


async def test_whoever_plays_first_cannot_keep_high_stakes_to_themselves(season):
    await season.choose(limits=Limits(pile=1000, max_stake=1000))
    assert await plays_a_ranked_round(season, ANN, stake=1000)
    await season.choose(limits=Limits(pile=20, max_stake=3))
    assert season.settings.held
    assert await plays_a_ranked_round(season, BO, stake=1000)


@pytest.mark.parametrize(
    "calendar",
    [
        Calendar(day=DAYS.index("Saturday")),
        Calendar(day=DAYS.index("Wednesday")),
        Calendar(timezone=find_zone("UTC+11")),
        Calendar(hour=23),
    ],
)
@pytest.mark.usefixtures("both_have_played")
async def test_a_new_calendar_waits_for_the_weeks_end(season, calendar):
    day_ends = season.current(Span.DAY).ends
    week_ends = season.current().ends
    await season.choose(calendar=calendar)
    assert season.settings.held
    assert season.current(Span.DAY).ends == day_ends
    assert season.current().ends == week_ends
    await season.jump(4 * DAY + HOUR)
    assert (season.current().ends - week_ends) % WEEK != 0
    assert season.rounds()


@pytest.mark.parametrize(
    ("change", "is_held"),
    [
        ({"limits": Limits(pile=3)}, True),
        ({"variants": Variants(charlie=True)}, True),
        ({"rounds_a_day": 5}, True),
        ({"calendar": Calendar(day=DAYS.index("Friday"))}, True),
        ({"limits": Limits(max_stake=5)}, False),
        ({"rounds_a_day": 0}, False),
    ],
)
async def test_a_lone_leader_can_give_later_players_more_but_not_less(season, change, is_held):
    await season.play(ANN, [BLACKJACK] * 10)
    await season.choose(**change)
    assert bool(season.settings.held) is is_held


@pytest.mark.usefixtures("both_have_played")
async def test_higher_stakes_are_unranked_until_next_week(season):
    await season.choose(limits=Limits(pile=1000, max_stake=1000))
    assert season.settings.held
    assert not await plays_a_ranked_round(season, ANN, stake=1000)
    assert await plays_a_ranked_round(season, ANN, stake=3)
    await season.jump(WEEK)
    assert await plays_a_ranked_round(season, ANN, stake=1000)
    assert not season.settings.held


async def test_rounds_past_the_old_limit_are_unranked(season):
    await season.choose(rounds_a_day=1)
    for person in (ANN, BO):
        assert await plays_a_ranked_round(season, person)
    await season.choose(rounds_a_day=0)
    assert not await plays_a_ranked_round(season, ANN)
    await season.jump(DAY)
    assert await plays_a_ranked_round(season, BO)
