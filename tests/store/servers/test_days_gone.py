"""These tests check how the days are counted after a server has removed the bot."""

from bot.store.servers import departures, servers

DAY = 24 * 3600
BOT = 7
GUILD = 1
REMOVED_AT = 1_800_000_000


async def find_it_gone(db, days):
    """Find the bot missing from the server when the clock says each of these numbers of days since its removal."""
    for day in days:
        await departures.note_absences(db, BOT, [], REMOVED_AT, REMOVED_AT + day * DAY)


async def test_a_clock_that_is_set_back_brings_a_servers_deletion_no_nearer(db):
    await db.transact(lambda transaction: servers.enrol(transaction, GUILD))
    await departures.note_removal(db, BOT, GUILD, REMOVED_AT)
    await find_it_gone(db, range(1, 30))
    await find_it_gone(db, [20, -5])
    assert await departures.due(db) == []
    await find_it_gone(db, [-4])
    assert await departures.due(db) == [GUILD]
