"""These tests check when the weekly cup is held, and whom it reminds.

The club's clock starts on a Thursday at midnight.
"""

import pytest

from bot.store.cups import reminders
from tests.chat.club import DAY, HOUR, MINUTE, WEEK, WIN, answer, buttons, text
from tests.chat.cup.evening import REST
from tests.chat.cup.shortcuts import StagedCup, in_the_first_heat
from tests.chat.cup.test_cup import go
from tests.chat.cup.test_the_night import ids, pings

FRIDAY_AT_EIGHT = 1767384000


async def until(club, instant):
    await club.jump(instant - club.now)


async def a_won_cup(club):
    """Have Ann win a cup at once, by being the only one to play."""
    cup = await in_the_first_heat(club)
    await cup.stage_heat_hands(club.ann, WIN)
    await cup.skip_the_heats()
    return cup


def calls(club):
    """List the public messages of the cups that can be joined."""
    return [message for message in club.public() if "Join" in buttons(message)]


async def test_a_cup_goes_up_ten_minutes_before_any_minute_and_can_do_without_its_role(club):
    role = club.guild.create_role("Cards", mentionable=True)
    await club.slash(club.admin, "settings cup", hour=20, minute=37, role=role)
    saved = await club.says(club.admin, "settings cup", mention=False)
    assert "Friday 20:37" in saved
    assert f"Next cup: <t:{FRIDAY_AT_EIGHT + 37 * MINUTE}:f>" in saved
    await until(club, FRIDAY_AT_EIGHT + 26 * MINUTE)
    assert calls(club) == []
    await club.wait(MINUTE + REST)
    (call,) = calls(club)
    assert buttons(call) == ["Join"]
    assert "<@" not in text(call)


@pytest.mark.parametrize("change", [{"hour": 21}, {"off": True}])
async def test_an_evening_has_one_cup_however_its_time_is_changed_and_the_admin_is_told_when(club, change):
    await club.slash(club.admin, "settings cup", day="Friday")
    await until(club, FRIDAY_AT_EIGHT - 8 * MINUTE)
    saved = await club.says(club.admin, "settings cup", **change)
    assert f"still starts at <t:{FRIDAY_AT_EIGHT}:t>" in saved
    next_week = f"Next cup: <t:{FRIDAY_AT_EIGHT + HOUR + WEEK}:f>"
    if "hour" in change:
        assert next_week in saved
    else:
        assert next_week not in saved
    await club.wait(9 * MINUTE)
    await until(club, FRIDAY_AT_EIGHT + HOUR - MINUTE)
    assert len(club.public()) == 1


async def test_a_cup_that_is_cancelled_can_be_held_later_that_evening(club):
    await club.slash(club.admin, "settings cup", day="Friday")
    await until(club, FRIDAY_AT_EIGHT - 8 * MINUTE)
    await club.slash(club.admin, "settings cup", hour=21)
    await club.tap(club.admin, "Cancel", answer(await club.slash(club.admin, "cup")))
    await club.wait(REST)
    assert f"Next cup: <t:{FRIDAY_AT_EIGHT + HOUR}:f>" in text(club.public()[-1])
    await until(club, FRIDAY_AT_EIGHT + HOUR - 8 * MINUTE)
    assert len(calls(club)) == 1


async def test_a_members_cup_that_is_waiting_gives_its_entrants_to_the_weekly_one(club):
    await club.slash(club.admin, "settings cup", day="Friday")
    await until(club, FRIDAY_AT_EIGHT - 15 * MINUTE)
    cup = await StagedCup(club).call(2, tapping=[club.bo], minutes=60)
    await club.wait(6 * MINUTE)
    members, weekly = club.public()
    assert "taken this one's place" in text(members)
    assert "taken this one's place" in cup.sees(club.bo)
    assert "2 entrants" in text(weekly)
    await club.wait(9 * MINUTE + REST)
    assert pings(club)[-1] == ids(club.ann, club.bo)


async def test_the_weekly_cup_follows_a_members_that_is_being_played(club):
    await club.slash(club.admin, "settings cup", day="Friday")
    await until(club, FRIDAY_AT_EIGHT - 11 * MINUTE)
    await in_the_first_heat(club, 2)
    await club.wait(MINUTE)
    await club.restart(downtime=25 * MINUTE)
    await club.tend()
    await go(club, club.bo, "leave")
    await club.wait(2 * REST)
    assert len(calls(club)) == 1


async def test_remind_me_gives_one_mention_unless_it_is_undone_or_its_person_is_on_a_break(club):
    await club.slash(club.admin, "settings cup", day="Friday")
    cup = await a_won_cup(club)
    assert f"Next cup: <t:{FRIDAY_AT_EIGHT}:f>" in text(cup.podium)
    promises = [answer(await club.tap(person, "Remind me", cup.podium)) for person in (*club.people[:4], club.ann)]
    await club.tap(club.bo, "Undo", promises[1])
    await club.tap(club.cy, "Here", answer(await club.slash(club.cy, "break", days=3)))
    await until(club, FRIDAY_AT_EIGHT - MINUTE)
    assert pings(club)[-1] == ids(club.ann, club.dee)
    await club.wait(2 * MINUTE)
    await club.jump(WEEK - 2 * MINUTE)
    assert len(calls(club)) == 1
    assert pings(club)[-1] == []


async def test_the_limit_on_reminders_is_told_and_none_is_kept_without_a_weekly_cup(club, monkeypatch):
    monkeypatch.setattr(reminders, "MOST", 1)
    await club.slash(club.admin, "settings cup", day="Friday")
    cup = await a_won_cup(club)
    await club.tap(club.ann, "Remind me", cup.podium)
    assert "only 1" in await club.refusal(club.tap(club.bo, "Remind me", cup.podium))
    await club.slash(club.admin, "settings cup", off=True)
    assert "no weekly cup" in await club.refusal(club.tap(club.bo, "Remind me", cup.podium))
    assert await club.db.read("SELECT * FROM reminders") == []
    await club.jump(DAY)
    assert buttons((await a_won_cup(club)).podium) == ["My place"]
