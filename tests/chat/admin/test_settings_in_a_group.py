"""In a group everyone is an admin, so each change is posted, and none can decide the week that is under way."""

import pytest

from bot.league.calendar import Span
from bot.store.league import periods
from tests.chat.club import BLACKJACK, DAY, GAME_OVER, HOUR, SIXTEEN, WEEK, answer, buttons, text
from tests.chat.conversations import elsewhere
from tests.chat.shortcuts import plays_at, skip
from tests.rig.venues import WITH_THE_BOT
from tests.store.league.season import conversation

HELD = "This week is under way"


@pytest.fixture(autouse=True)
def everyone_has_the_settings(club):
    for command in club.env.backend.visible_commands(user_id=club.admin.id, channel_id=club.channel.id):
        club.guild.set_command_permissions(int(command["id"]), {club.guild.default_role: True})


@pytest.fixture
async def group(club):
    """Move the club to a group conversation, in which Ann and Bo have each played a ranked round."""
    club.channel = elsewhere(club)
    for person in (club.ann, club.bo):
        await plays_at(club, conversation(club.channel.id), person, [BLACKJACK])
    return club


async def plays_a_ranked_round(club, who, **options):
    """Play a round at someone's own table, and return whether it was ranked."""
    await club.play_alone(who, BLACKJACK, alone=True, **options)
    return club.rounds()[-1]["ranked"] == [True]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("table", {"turn_seconds": 30}),
        ("ranked", {"rounds_a_day": 30}),
        ("week", {"timezone": "Berlin"}),
        ("language", {"language": "en"}),
    ],
)
async def test_each_change_is_posted_with_who_made_it(club, command, options):
    club.channel = elsewhere(club)
    await club.slash(club.ann, f"settings {command}", **options)
    (post,) = club.public()
    assert "**Ann** changed the settings" in text(post)
    assert HELD not in text(post)
    assert answer(await club.slash(club.ann, f"settings {command}", **options)).ephemeral


async def test_a_change_of_the_ranked_rules_is_posted_too(group):
    await group.ann.select(answer(await group.slash(group.ann, "settings ranked")), ["fun21"])
    assert HELD in text(group.public()[-1])
    assert not await plays_a_ranked_round(group, group.ann, rules="fun21")
    assert await plays_a_ranked_round(group, group.bo, rules="home")


async def test_with_the_bot_alone_a_change_is_private_and_counts_at_once(club):
    club.channel = elsewhere(club, WITH_THE_BOT)
    await club.play_alone(club.ann, BLACKJACK, stake=3)
    assert answer(await club.slash(club.ann, "settings table", max_stake=1)).ephemeral
    assert HELD not in await club.says(club.ann, "settings show")


async def test_a_table_opened_with_new_house_rules_is_unranked_and_a_plain_deal_is_still_ranked(group):
    await group.slash(group.ann, "settings table", charlie=True)
    await group.gather(group.ann, cards=BLACKJACK)
    assert group.rounds()[-1]["ranked"] == [False]
    assert await plays_a_ranked_round(group, group.bo)


async def test_a_new_calendar_waits_for_the_weeks_end(group):
    def weeks_end():
        return periods.current(group.db, -group.channel.id, Span.WEEK, group.now).ends

    before = weeks_end()
    assert HELD in await group.says(group.ann, "settings week", day="Saturday")
    assert weeks_end() == before
    await skip(group, 4 * DAY + HOUR)
    assert (weeks_end() - before) % WEEK != 0
    assert HELD not in await group.says(group.ann, "settings show")


async def test_a_lone_leader_is_told_that_the_week_is_held_only_by_a_change_that_takes_something_away(club):
    club.channel = elsewhere(club)
    await plays_at(club, conversation(club.channel.id), club.ann, [BLACKJACK] * 10)
    assert HELD not in await club.says(club.ann, "settings table", max_stake=5)
    assert HELD in await club.says(club.ann, "settings ranked", rounds_a_day=5)


async def test_someone_who_can_only_tap_still_has_the_ranked_stake(group):
    assert HELD in await group.says(group.ann, "settings table", pile=1000, min_stake=500, max_stake=1000)
    group.stack(BLACKJACK)
    await group.slash(group.cy, "deal")
    assert group.rounds()[-1]["stakes"] == [3]
    assert group.buttons[:3] == ["Stake 1", "Stake 3", "Stake 1,000"]


async def test_closing_means_ones_own_table_and_not_the_friends_game(group):
    await group.gather(group.bo, group.cy, cards="Ts Td 9h Ks Kd 8c")
    group.stack(SIXTEEN)
    await group.slash(group.ann, "deal", alone=True)
    assert buttons(answer(await group.slash(group.ann, "table close"))) == GAME_OVER
    for person in (group.bo, group.cy):
        await group.tap(person, "Stand")
    assert "Stake 1" in group.buttons
