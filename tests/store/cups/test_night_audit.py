"""These tests check that the audit notices a cup's night whose scores are not the cup's."""

from bot.engine.table import commands as c
from tests.sessions.cups.night import open_night
from tests.sessions.cups.test_titles import faults
from tests.store.games import HERE
from tests.virtual_time import in_virtual_time


@in_virtual_time
async def test_the_audit_finds_a_wrong_score_in_a_cups_night(db_path):
    async with open_night(db_path) as night:
        await night.start(2)
        ann, bo = night.people
        for _ in range(5):
            await night.play_final_hand({ann: 1, bo: 2})
        await night.tables.request(night.final, c.Leave(ann))
        await night.cups.leave(HERE, night.cup.id, ann.id)
        assert faults(night.db) == []
        await night.db.write("UPDATE night_players SET score = score + 2")
        (fault,) = faults(night.db)
        assert "night that was stored" in fault
