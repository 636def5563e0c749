"""These tests read what a cup's messages say of cups that are played with no Discord."""

import asyncio

from bot.chat.cup.messages.entrant import entrant_message
from bot.chat.cup.messages.public import cup_message
from bot.chat.play.messages.table.final import stake_message
from bot.engine.cup import flow
from bot.engine.cup.tables import HAND_SECONDS
from bot.engine.table.commands import Moment, Stake
from bot.league.settings import ServerSettings
from tests.chat.club import MINUTE, WIN
from tests.chat.cup.evening import all_beat_the_dealer
from tests.chat.reading import words
from tests.sessions.cups.night import open_night
from tests.sessions.cups.stories import (
    ANN,
    ANN_LOSES,
    BO,
    CY,
    DEE,
    ONLY_ANN_WINS,
    final_says,
    podium_says,
    reach_the_final,
    sit_out_the_heats,
    start,
)
from tests.sessions.cups.test_titles import faults
from tests.virtual_time import in_virtual_time


async def stake(night, finalist, amount):
    """Have a finalist stake, and return the note that confirms it."""
    done = await night.tables.request(night.final, Stake(finalist, amount))
    return words(stake_message(done.earlier(finalist.id), finalist.id, amount))


@in_virtual_time
async def test_a_stake_is_confirmed_with_the_gap_and_the_table_marks_a_new_leader(db_path, stack):
    async with open_night(db_path) as night:
        await reach_the_final(night, stack)
        stack(ANN_LOSES)
        await night.play_final_hand({ANN: 3, BO: 1, CY: 1, DEE: 1})
        assert "🏆 **Bo** +1 · **Cy** +1 · **Dee** +1 · **Ann** −3" in final_says(night)
        assert "takes the lead" not in final_says(night)
        assert await stake(night, ANN, 2) == "🔒 You staked **2** on hand 2. You are 4 behind **Bo**."
        assert (await stake(night, CY, 2)).endswith("You are level with **Bo**.")
        assert "In: Ann, Cy" in final_says(night)
        stack(ONLY_ANN_WINS)
        await night.play_final_hand({ANN: 3, BO: 2, CY: 2, DEE: 2})
        assert "**Ann** takes the lead" in final_says(night)
        assert "You lead **Bo** by 1." in await stake(night, ANN, 1)


@in_virtual_time
async def test_nobody_is_told_to_chase_a_finalist_who_can_no_longer_win(db_path, stack):
    async with open_night(db_path) as night:
        await reach_the_final(night, stack)
        for _ in range(4):
            stack(ONLY_ANN_WINS)
            await night.play_final_hand({BO: 1, CY: 1, DEE: 1})
            if night.tables.registry.view(night.final).asked:
                await asyncio.sleep(HAND_SECONDS + 1)
        assert "**Dee** −4 · 💤 **Ann** +4" in final_says(night)
        assert "You are level with **Cy**" in await stake(night, BO, 1)


@in_virtual_time
async def test_a_tie_in_a_small_cup_is_shared(db_path, stack):
    async with open_night(db_path) as night:
        await start(night, 2)
        stack(*[all_beat_the_dealer(2)] * 21)
        for _ in range(11):
            await night.play_final_hand({ANN: 1, BO: 1})
        await asyncio.sleep(10 * MINUTE)
        assert "**Ann** and **Bo** share the cup" in podium_says(night)
        assert await night.db.read("SELECT count(*) FROM rounds") == [(21,)]
        assert faults(night.db) == []


@in_virtual_time
async def test_someone_who_alone_qualifies_is_shown_the_score_that_won(db_path, stack):
    async with open_night(db_path) as night:
        await start(night)
        stack(*[WIN] * 7)
        await night.play_heat_hands(ANN, 7, stake=3)
        await sit_out_the_heats()
        assert "1 of 8\nScore **+14**" in words(entrant_message(night.cup, ANN.id))


def test_a_server_that_plays_pontoon_has_its_cups_under_home_rules():
    terms = ServerSettings(rules="pontoon").cup_terms()
    cup = flow.call(terms, ANN.id, 3 * MINUTE, Moment(0, "secret"))
    assert "Home rules" in words(cup_message(cup, finished=0))
