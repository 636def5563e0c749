import pytest

from tests.chat.club import BLACKJACK, DAY, answer, text

# Both of two seats have a blackjack, so the round is settled at the deal.
BOTH_WIN = "As Ah 9c Ks Kh 8d"
# If both of two seats stand, the first loses and the second wins.
SECOND_WINS = "Ts Th 9c 7s Kh 9d"


async def blackjack_alone(club, who, **options):
    """Deal someone a blackjack at their own table, and return what the table then says."""
    club.stack(BLACKJACK)
    return text((await club.slash(who, "deal", alone=True, **options)).response)


async def both_stand(club):
    for person in (club.ann, club.bo):
        await club.tap(person, "Stand")


async def test_a_lone_result_shows_the_place_and_counts_the_ranked_rounds_down(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=2)
    midnight = int(club.now // DAY + 1) * DAY
    await blackjack_alone(club, club.bo, stake=3)
    first, last, past = [await blackjack_alone(club, club.ann, stake=2) for _ in range(3)]
    assert "Week's score +3, rank 2 · 1 round left today" in first
    assert f"-# Ranked rounds return <t:{midnight}:R>" in last
    assert "round 3 · unranked" in past
    assert "return" not in past

    assert "**Ann** +6 · 2 rounds" in await club.says(club.ann, "leaderboard")
    assert "**Ann** +9 · 3 rounds" in await club.says(club.ann, "leaderboard", rules="home")
    assert "**+9** in 3 rounds" in await club.says(club.ann, "stats")
    assert "used up" in await club.says(club.ann, "balance")


@pytest.mark.usefixtures("small_stakes")
async def test_with_no_limit_nothing_is_counted_down_and_the_settings_suggest_one(club):
    usual = await club.says(club.admin, "settings show")
    assert "20 rounds a day for each player." in usual
    assert "fairer" not in usual
    await club.slash(club.admin, "settings ranked", rounds_a_day=0)
    assert "`/settings ranked rounds_a_day:20` is fairer" in await club.says(club.admin, "settings show")
    assert "Week's score +1½, rank 1\n-# Next shuffle" in await blackjack_alone(club, club.ann)


async def test_an_admin_is_warned_of_a_limit_too_low_for_anyone_to_be_champion(club):
    assert "⚠️" not in await club.says(club.admin, "settings ranked", rounds_a_day=2)
    assert "⚠️ Nobody can win a week" in await club.says(club.admin, "settings ranked", rounds_a_day=1)


async def test_a_shared_table_says_whose_round_is_unranked_from_the_deal_on(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=1)
    await blackjack_alone(club, club.ann)
    await club.gather(club.ann, club.bo, cards=SECOND_WINS)
    assert "Unranked for Ann, with no ranked rounds left today" in club.text
    await both_stand(club)
    assert "Unranked for Ann, with no ranked rounds left today" in club.text
    assert "this week" not in club.text
    assert club.rounds()[-1]["ranked"] == [False, True]


async def test_a_shared_table_says_when_the_lead_changes_and_only_then(club):
    await club.gather(club.ann, club.bo, cards=BOTH_WIN)
    assert "won 1½" in club.text
    assert "leads" not in club.text
    for changes in (True, False):
        club.stack(SECOND_WINS)
        for person in (club.ann, club.bo):
            await club.tap(person, "Stake 1")
        assert "leads" not in club.text
        await both_stand(club)
        assert ("👑 **Bo** now leads the week." in club.text) is changes


async def test_a_table_stops_naming_a_new_leader_who_is_forgotten(club):
    await club.gather(club.ann, club.bo, cards=SECOND_WINS)
    await both_stand(club)
    assert "**Bo** now leads" in club.text
    await club.tap(club.bo, "Here", answer(await club.slash(club.bo, "forgetme")))
    assert "Bo" not in club.text
