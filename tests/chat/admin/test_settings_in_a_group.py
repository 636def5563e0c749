"""Where everyone is an admin, nobody changes alone and unseen what a ranking rests on."""

import pytest

from tests.chat.club import BLACKJACK, DAY, SIXTEEN, WEEK, answer, buttons, text
from tests.chat.conversations import elsewhere
from tests.rig.venues import WITH_THE_BOT

HELD = "This week is under way"


@pytest.fixture
async def group(club):
    """Ann and Bo have each played a ranked round."""
    club.channel = elsewhere(club)
    for person in (club.ann, club.bo):
        await club.play_alone(person, BLACKJACK, alone=True)
    return club


async def is_ranked(club, who, **options):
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
    assert not await is_ranked(group, group.ann, rules="fun21")
    assert await is_ranked(group, group.bo, rules="home")


async def test_with_the_bot_alone_a_change_is_private_and_counts_at_once(club):
    club.channel = elsewhere(club, WITH_THE_BOT)
    await club.play_alone(club.ann, BLACKJACK, stake=3)
    assert answer(await club.slash(club.ann, "settings table", max_stake=1)).ephemeral
    assert HELD not in await club.says(club.ann, "settings show")


async def test_higher_stakes_are_unranked_until_next_week(group):
    assert HELD in await group.says(group.ann, "settings table", pile=1000, max_stake=1000)
    assert not await is_ranked(group, group.ann, stake=1000)
    assert await is_ranked(group, group.ann, stake=3)
    await group.jump(WEEK)
    assert await is_ranked(group, group.ann, stake=1000)
    assert HELD not in await group.says(group.ann, "settings show")


async def test_a_leader_cannot_lower_the_stakes_or_the_limit_on_the_others(group):
    await group.slash(group.ann, "settings table", max_stake=1)
    await group.slash(group.ann, "settings ranked", rounds_a_day=1)
    assert await is_ranked(group, group.bo, stake=3)


async def test_rounds_past_the_old_limit_and_under_new_house_rules_are_unranked(club):
    club.channel = elsewhere(club)
    await club.slash(club.ann, "settings ranked", rounds_a_day=1)
    for person in (club.ann, club.bo):
        assert await is_ranked(club, person)
    await club.slash(club.ann, "settings ranked", rounds_a_day=0)
    assert not await is_ranked(club, club.ann)
    await club.jump(DAY)
    await club.slash(club.ann, "settings table", charlie=True)
    assert not await is_ranked(club, club.ann)


async def test_whoever_plays_first_cannot_keep_high_stakes_to_themselves(club):
    club.channel = elsewhere(club)
    await club.slash(club.ann, "settings table", pile=1000, max_stake=1000)
    assert await is_ranked(club, club.ann, stake=1000)
    assert HELD in await club.says(club.ann, "settings table", pile=20, max_stake=3)
    assert await is_ranked(club, club.bo, stake=1000)


async def test_the_week_does_not_end_sooner(group):
    await group.slash(group.ann, "settings week", day="Saturday")
    await group.jump(4 * DAY)
    assert "**Ann** +1½" in await group.says(group.ann, "leaderboard")


async def test_closing_means_ones_own_table_and_not_the_friends_game(group):
    await group.gather(group.bo, group.cy, cards="Ts Td 9h Ks Kd 8c")
    group.stack(SIXTEEN)
    await group.slash(group.ann, "deal", alone=True)
    assert buttons(answer(await group.slash(group.ann, "table close"))) == ["Play again"]
    for person in (group.bo, group.cy):
        await group.tap(person, "Stand")
    assert "Stake 1" in group.buttons
