"""These tests cover the morning's post of yesterday's result. The club's clock starts on a Thursday at midnight."""

import pytest

from tests.chat.club import DAY, HOUR, LOSE, MINUTE, WIN, buttons, text
from tests.chat.shortcuts import skip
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
    await skip(club, DAY)
    (second,) = posts(club)
    assert "Leading the week: **Ann** +20" in text(second)


@pytest.mark.parametrize(("daily", "posted"), [(False, 0), (True, 1)])
async def test_if_it_is_asked_for_it_is_made_up_after_downtime(club, daily, posted):
    await club.slash(club.admin, "settings announce", channel=club.channel, daily=daily)
    await a_days_play(club)
    await club.restart(downtime=DAY + 20 * HOUR + MINUTE)
    await club.tend()
    assert len(posts(club)) == posted
