"""These tests cover what goes when a person is forgotten, or when a server has removed the bot."""

from dataclasses import replace

import pytest

from bot.engine.refusal import OnABreak
from bot.league.calendar import Calendar, Span
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.league import periods, role_holders, settings, titles
from bot.store.league.role_holders import RoleHolder
from bot.store.location import Location
from bot.store.people import erasure, lasting_lists
from bot.store.people.lasting import Kind, Record
from bot.store.servers import departures, direct_messages
from tests.chat.club import BLACKJACK, DAY, LOSE, SIXTEEN, WEEK, WIN
from tests.sessions.safekeeping.keeper import ANN, APPLICATION, files_holding, tables_holding
from tests.store.games import HERE

DIRECT = Location(guild=-7_200_000_001, channel=7_200_000_001)


async def test_being_forgotten_escapes_no_hand(keeper):
    await keeper.deal(ANN, SIXTEEN, stake=3)
    await keeper.forget(ANN)
    assert keeper.nets() == [[-3]]


async def test_a_losing_week_cannot_be_wiped_for_a_fresh_try(keeper):
    await keeper.play_alone(ANN, LOSE)
    await keeper.forget(ANN)
    await keeper.play_alone(ANN, *[BLACKJACK] * 10)
    assert await keeper.board() == {}
    await keeper.jump(WEEK)
    await keeper.play_alone(ANN, WIN)
    assert await keeper.board(periods.before(keeper.db, keeper.week)) == {}
    for span in (Span.DAY, Span.WEEK, Span.MONTH):
        assert await titles.won(keeper.db, HERE.guild, span) == []
    assert await keeper.board(periods.all_time(HERE.guild)) == {"Ann": (1, 1)}
    assert len(keeper.rounds()) == 12


@pytest.mark.parametrize("asked", ["there", "elsewhere"])
@pytest.mark.parametrize("restored", [False, True])
async def test_a_direct_message_is_deleted_whole(keeper, asked, restored):
    await direct_messages.enrol(keeper.db, DIRECT.guild, ANN.id)
    calendar = Calendar("Asia/Kathmandu")
    await settings.change(keeper.db, DIRECT.guild, keeper.now, lambda old: replace(old, calendar=calendar))
    await keeper.play_alone(ANN, WIN, location=DIRECT)
    await keeper.deal(ANN, SIXTEEN, DIRECT)
    assert tables_holding(keeper, "Kathmandu")
    backup = keeper.back_up()
    if asked == "there":
        await keeper.forget(ANN, DIRECT.guild)
    else:
        await keeper.forget(ANN, HERE.guild, *await erasure.servers_of(keeper.db, ANN.id), EVERY_SERVER)
    if restored:
        await keeper.restore(backup)
    assert keeper.rounds() == []
    assert tables_holding(keeper, DIRECT.channel, ANN.id, "Kathmandu") == set()
    assert files_holding(keeper, DIRECT.channel) == []
    await keeper.play_alone(ANN, WIN, location=DIRECT)
    assert len(keeper.rounds()) == 1


@pytest.mark.parametrize("removed_first", [True, False])
async def test_the_host_forgets_a_champion_whose_role_the_bot_can_no_longer_take(keeper, removed_first):
    await keeper.play_alone(ANN, *[BLACKJACK] * 10)
    await keeper.jump(WEEK)
    await departures.note_absences(keeper.db, APPLICATION, [HERE.guild], keeper.now, keeper.now)
    await role_holders.add(keeper.db, RoleHolder(HERE.guild, ANN.id, role=5))
    await keeper.safekeeping.save()
    assert files_holding(keeper, ANN.id)
    if removed_first:
        await keeper.be_removed()
    lasting_lists.append(keeper.path, Record(Kind.FORGOTTEN, EVERY_SERVER, id_hash(EVERY_SERVER, ANN.id), keeper.now))
    await keeper.safekeeping.carry_out_records()
    if not removed_first:
        await keeper.be_removed()
    assert tables_holding(keeper, ANN.id) == set()
    assert files_holding(keeper, ANN.id) == []


@pytest.mark.parametrize("days_before", [0, 29])
async def test_a_round_dealt_after_the_bots_removal_keeps_the_league_for_good(keeper, days_before):
    await keeper.play_alone(ANN, WIN)
    await keeper.be_removed()
    await keeper.stay_away(days_before)
    keeper.now += 1
    await keeper.play_alone(ANN, WIN)
    await keeper.stay_away(99)
    assert keeper.nets() == [[1], [1]]


async def test_a_clock_that_was_ahead_at_the_removal_hides_no_later_round(keeper):
    await keeper.play_alone(ANN, WIN)
    keeper.now += 300 * DAY
    await keeper.be_removed()
    keeper.now -= 300 * DAY
    await keeper.stay_away(1)
    keeper.now += 1
    await keeper.play_alone(ANN, WIN)
    await keeper.stay_away(31)
    assert keeper.nets() == [[1], [1]]


async def test_a_break_outlasts_the_deletion_of_its_server(keeper):
    await keeper.play_alone(ANN, WIN)
    await keeper.take_a_break(ANN, 365)
    await keeper.be_removed()
    await keeper.stay_away(31)
    assert keeper.nets() == []
    with pytest.raises(OnABreak):
        await keeper.deal(ANN)
