"""In a group everyone is an admin, so each change is posted, and none can decide the week that is under way."""

import pytest

from bot.league.calendar import Span
from bot.store.league import periods
from tests.chat.club import BLACKJACK, DAY, GAME_OVER, HOUR, SIXTEEN, WEEK, answer, buttons, text
from tests.chat.conversations import elsewhere
from tests.rig.venues import WITH_THE_BOT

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
        await club.play_alone(person, BLACKJACK, alone=True)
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


async def test_higher_stakes_are_unranked_until_next_week(group):
    assert HELD in await group.says(group.ann, "settings table", pile=1000, max_stake=1000)
    assert not await plays_a_ranked_round(group, group.ann, stake=1000)
    assert await plays_a_ranked_round(group, group.ann, stake=3)
    await group.jump(WEEK)
    assert await plays_a_ranked_round(group, group.ann, stake=1000)
    assert HELD not in await group.says(group.ann, "settings show")


async def test_a_leader_cannot_lower_the_stakes_or_the_limit_on_the_others(group):
    await group.slash(group.ann, "settings table", max_stake=1)
    await group.slash(group.ann, "settings ranked", rounds_a_day=1)
    assert await plays_a_ranked_round(group, group.bo, stake=3)


async def test_rounds_past_the_old_limit_and_under_new_house_rules_are_unranked(club):
    club.channel = elsewhere(club)
    await club.slash(club.ann, "settings ranked", rounds_a_day=1)
    for person in (club.ann, club.bo):
        assert await plays_a_ranked_round(club, person)
    await club.slash(club.ann, "settings ranked", rounds_a_day=0)
    assert not await plays_a_ranked_round(club, club.ann)
    await club.jump(DAY)
    await club.slash(club.ann, "settings table", charlie=True)
    await club.gather(club.ann, cards=BLACKJACK)
    assert club.rounds()[-1]["ranked"] == [False]
    assert await plays_a_ranked_round(club, club.bo)


async def test_whoever_plays_first_cannot_keep_high_stakes_to_themselves(club):
    club.channel = elsewhere(club)
    await club.slash(club.ann, "settings table", pile=1000, max_stake=1000)
    assert await plays_a_ranked_round(club, club.ann, stake=1000)
    assert HELD in await club.says(club.ann, "settings table", pile=20, max_stake=3)
    assert await plays_a_ranked_round(club, club.bo, stake=1000)


@pytest.mark.parametrize("change", [{"day": "Saturday"}, {"day": "Wednesday"}, {"timezone": "UTC+11"}, {"hour": 23}])
async def test_a_new_calendar_waits_for_the_weeks_end(group, change):
    def ends():
        return [periods.current(group.db, -group.channel.id, span, group.now).ends for span in (Span.DAY, Span.WEEK)]

    before = ends()
    assert HELD in await group.says(group.ann, "settings week", **change)
    assert ends() == before
    await group.jump(4 * DAY + HOUR)
    assert (ends()[1] - before[1]) % WEEK != 0
    assert group.rounds()


@pytest.mark.parametrize(
    ("command", "options", "is_held"),
    [
        ("table", {"pile": 3}, True),
        ("table", {"charlie": True}, True),
        ("ranked", {"rounds_a_day": 5}, True),
        ("week", {"day": "Friday"}, True),
        ("table", {"max_stake": 5}, False),
        ("ranked", {"rounds_a_day": 0}, False),
    ],
)
async def test_a_lone_leader_can_give_later_players_more_but_not_less(club, command, options, is_held):
    club.channel = elsewhere(club)
    await club.play_alone(club.ann, *[BLACKJACK] * 10)
    assert (HELD in await club.says(club.ann, f"settings {command}", **options)) is is_held


async def test_someone_who_can_only_tap_still_has_the_ranked_stake(group):
    await group.slash(group.ann, "settings table", pile=1000, min_stake=500, max_stake=1000)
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
