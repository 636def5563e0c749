"""These tests cover the morning's post of yesterday's result. The club's clock starts on a Thursday at midnight."""

import pytest

from tests.chat.club import DAY, HOUR, LOSE, MINUTE, WIN, buttons, text
from tests.store.games import plays


def posts(club):
    return [message for message in club.public() if text(message).startswith("## Yesterday")]


async def a_days_play(club, people=3):
    for person, rounds in zip(club.people[:people], ([WIN] * 10, [WIN] * 2, [LOSE], [LOSE] * 2), strict=False):
        await plays(club, person, rounds)


async def turn_on(club):
    saved = await club.says(club.admin, "settings announce", channel=club.channel, daily=True)
    assert "yesterday's best at 09:00" in saved


async def test_it_comes_once_at_nine_in_the_servers_zone_mentions_nobody_and_replaces_the_last(club):
    await turn_on(club)
    await club.slash(club.admin, "settings week", timezone="Reykjavik")
    await a_days_play(club, people=4)
    await club.jump(DAY + 8 * HOUR + 58 * MINUTE)
    assert posts(club) == []
    await club.wait(3 * MINUTE)
    await club.restart()
    (first,) = posts(club)
    assert "⭐ **Ann** +10 · 10 rounds\n` 2` **Bo** +2 · 2 rounds (8 short)\n` 3` **Cy**" in text(first)
    assert "Dee" not in text(first)
    assert "Leading the week: **Ann** +10" in text(first)
    assert buttons(first) == ["Play"]
    assert not club.requests("POST", f"{club.channel.id}/messages")[-1].json["allowed_mentions"].get("users")
    await a_days_play(club)
    await club.jump(DAY)
    (second,) = posts(club)
    assert "Leading the week: **Ann** +20" in text(second)


@pytest.mark.parametrize(("on", "people", "late", "posted"), [(0, 3, 0, 0), (1, 2, 0, 0), (1, 3, 13, 0), (1, 3, 11, 1)])
async def test_it_needs_to_be_asked_for_and_three_players_and_is_skipped_when_very_late(club, on, people, late, posted):
    await club.slash(club.admin, "settings announce", channel=club.channel, daily=bool(on))
    await a_days_play(club, people)
    await club.restart(downtime=DAY + (9 + late) * HOUR + MINUTE)
    await club.tend()
    assert len(posts(club)) == posted


async def test_a_day_that_ends_in_the_evening_is_told_of_next_morning_and_a_quiet_day_brings_no_old_news(club):
    await turn_on(club)
    await club.slash(club.admin, "settings week", hour=20)
    await a_days_play(club)
    await club.jump(21 * HOUR)
    assert posts(club) == []
    await club.jump(12 * HOUR + MINUTE)
    (post,) = posts(club)
    await club.jump(DAY)
    assert [message.id for message in posts(club)] == [post.id]


async def test_people_who_tie_with_the_third_are_counted_and_a_loss_leads_no_week(club):
    await turn_on(club)
    for person in club.people[:5]:
        await plays(club, person, [LOSE])
    await club.jump(DAY + 9 * HOUR + MINUTE)
    (post,) = posts(club)
    assert "and 2 more" in text(post)
    assert "Leading" not in text(post)
