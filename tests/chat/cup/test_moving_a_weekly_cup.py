"""These tests cover a weekly cup that is moved while the bot is still trying to call it."""

import pytest

from tests.chat.club import MINUTE, answer
from tests.chat.cup.test_weekly import FRIDAY_AT_EIGHT, calls, until


async def allow_only(club, channel):
    await club.admin.select(answer(await club.slash(club.admin, "settings channels")), [channel])


@pytest.mark.parametrize(("day", "cups_called"), [("Friday", 1), ("Sunday", 0)])
async def test_a_cup_that_could_not_be_called_is_tried_again_unless_it_has_been_moved(club, day, cups_called):
    await club.slash(club.admin, "settings cup", day="Friday")
    await allow_only(club, club.guild.create_text_channel("other"))
    await until(club, FRIDAY_AT_EIGHT - 8 * MINUTE)
    assert calls(club) == []
    await allow_only(club, club.channel)
    assert f"{day} 20:00" in await club.says(club.admin, "settings cup", day=day)
    await club.wait(6 * MINUTE)
    assert len(calls(club)) == cups_called
