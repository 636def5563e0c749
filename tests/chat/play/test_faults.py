"""These tests check what tables do when Discord refuses requests, and when time passes."""

import msgspec
import pytest

from bot.chat.league.messages.board import TurnBoard
from bot.chat.play.messages.table import compact
from bot.chat.play.messages.table.buttons import TableTap
from bot.store.league import closing
from tests.chat.club import GAME_OVER, MINUTE, SIXTEEN, WEEK, WIN, answer, buttons, nodes, open_club, text
from tests.chat.shortcuts import wait_hours

TWO_SEATS = "Ts Th 9c Ks Kh 8c"


@pytest.mark.parametrize("status", [403, 500])
@pytest.mark.parametrize("command", ["hit", "table show"])
async def test_a_hand_whose_deal_was_not_answered_can_still_be_played(club, status, command):
    club.stack("2s Kh 3d 9c 4h")
    club.env.inject_error("POST", "*/callback", status=status, times=2)
    club.env.inject_error("POST", "*/messages", status=403, code=50001)
    await club.ann.slash(club.channel, "deal")
    assert club.public() == []
    club.clear_errors()
    await club.slash(club.ann, command)
    assert "`2♠` `3♦`" in club.text


async def test_a_failed_answer_is_made_good_in_the_channel(club):
    club.stack(SIXTEEN)
    club.env.inject_error("POST", "*/callback", status=500)
    assert "That counted" in await club.says(club.ann, "deal")
    assert "`10♠` `6♦` 16" in club.text


async def test_a_timer_sixteen_minutes_after_the_last_tap_still_updates_the_message(club):
    await club.play_alone(club.ann, WIN)
    message = club.table.id
    await club.wait(31 * MINUTE)
    assert club.table.id == message
    assert club.buttons == GAME_OVER
    assert club.requests("PATCH", "@original") == []


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_dead_token_is_tried_once(club, status, code):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, nudge=False)
    club.env.inject_error("PATCH", "*@original", status=status, code=code, times=None)
    await club.wait(91)
    assert "20 beats 17" in club.text
    assert len(club.requests("PATCH", "@original")) == 1


@pytest.mark.parametrize(
    ("status", "code"), [(429, 30046), (400, 50083), (404, 10008)], ids=["old", "archived", "deleted"]
)
async def test_a_message_that_cannot_be_edited_is_posted_afresh(club, status, code):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, nudge=False)
    old = club.table.id
    club.env.inject_error("PATCH", "*", status=status, code=code, times=None)
    await club.wait(46)
    assert "**Bo** to play" in club.text
    (message,) = club.public()
    assert message.id != old


@pytest.mark.parametrize("code", [50001, 50013, 160005], ids=["no access", "no permission", "locked thread"])
async def test_a_refused_paint_is_not_repeated_until_someone_interacts(club, code):
    await club.gather(club.ann, club.bo, club.cy, cards="Ts Th Td 9c Ks Kh Kd 8c", nudge=False)
    for method in ("PATCH", "POST"):
        club.env.inject_error(method, "*", status=403, code=code, times=None)
    before = len(club.env.http_requests)
    await club.wait(100)
    assert len(club.env.http_requests) - before == 3  # The bot tried its token, its own edit and a new post.
    club.clear_errors()
    assert "moved on" in text(answer(await club.tap(club.ann, "Hit")))
    assert "**Bo** to play" in club.text  # He was never shown his turn, so he has not lost it.
    await club.wait(46)
    assert "**Cy** to play" in club.text


async def test_a_deleted_channels_table_is_settled_and_closed(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, nudge=False)
    with club.env._bot_scope():
        club.env.backend.delete_channel(club.channel.id)
    before = len(club.env.http_requests)
    await wait_hours(club, 7)
    assert club.nets() == [[1, 1]]
    assert await club.db.read("SELECT * FROM tables") == []
    assert len(club.env.http_requests) == before


async def test_a_channel_deleted_unheard_is_asked_once(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, nudge=False)
    club.env.inject_error("PATCH", "*", status=404, code=10003, times=None)
    await club.restart()
    await wait_hours(club, 1)
    assert club.nets() == [[1, 1]]
    assert len(club.requests("PATCH", "")) == 1


async def test_an_unreadable_table_gets_a_notice(club):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.db.write("UPDATE tables SET snapshot = '{'")
    await club.restart()
    assert "was damaged" in text(club.public()[-1])


async def test_nobody_is_timed_out_while_the_gateway_is_down(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, nudge=False)
    with club.env._bot_scope():
        await club.bot.outages.shard_is_down(0)
    await club.wait(5 * MINUTE)
    with club.env._bot_scope():
        await club.bot.outages.shard_is_up(0)
    await club.wait(44)
    assert "**Ann** to play" in club.text
    await club.wait(46)
    assert "**Bo** to play" in club.text


@pytest.mark.usefixtures("small_stakes")
async def test_a_fault_at_one_table_is_answered_and_never_reaches_another(club, monkeypatch, caplog):
    draw = compact.hands

    def draw_only_for_bo(view, write):
        if not view.seat(club.bo.id):
            raise ZeroDivisionError
        return draw(view, write)

    monkeypatch.setattr(compact, "hands", draw_only_for_bo)
    other = club.guild.create_text_channel("other")
    club.stack(SIXTEEN, SIXTEEN)
    broken = answer(await club.slash(club.ann, "deal"))
    assert broken.ephemeral
    assert "went wrong" in text(broken)
    await club.slash(club.bo, "deal", other)
    await club.wait(11 * MINUTE)
    assert "Stake 1" in buttons(club.public(other)[-1])
    assert club.nets() == [[-1]]  # Ann has never been shown her hand, so it waits.
    caplog.clear()


async def test_a_background_job_outlives_its_own_errors(club, monkeypatch, caplog):
    await club.play_alone(club.ann, WIN)
    with monkeypatch.context() as patch:
        patch.setattr(closing, "close_due", None)
        await club.jump(WEEK)
    assert "Could not tend the league" in caplog.text
    caplog.clear()
    await club.wait(15 * MINUTE)
    assert "The week is over" in text(club.public()[-1])


@pytest.mark.usefixtures("small_stakes")
async def test_servers_on_every_shard_are_dealt_to_and_timed(db, db_path, stack):
    async with open_club(db, db_path, stack, shards=2) as club:
        for shard in (0, 1):
            guild = club.env.create_guild(f"Shard {shard}", shard_id=shard)
            stack(SIXTEEN)
            await club.slash(guild.add_member(club.ann.user), "deal", guild.create_text_channel("cards"))
        await club.wait(11 * MINUTE)
        assert club.nets() == [[-1], [-1]]


async def test_nobody_is_timed_out_during_their_servers_outage(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, nudge=False)
    await club.gateway_says("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(5 * MINUTE)
    assert "**Ann** to play" in club.text


async def test_a_command_replayed_too_late_to_answer_is_not_carried_out(club):
    club.stack("2s Kh 3d 9c 4h")
    await club.slash(club.ann, "deal")
    with club.env._bot_scope():
        await club.bot.outages.shard_is_down(0)
    club.env.inject_error("POST", "*/callback", status=404, code=10062)
    await club.ann.slash(club.channel, "hit")
    await club.slash(club.ann, "hit")
    assert "`2♠` `3♦` `4♥` 9" in club.text


async def test_a_message_whose_edits_keep_being_rate_limited_is_posted_afresh(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, nudge=False)
    club.env.inject_error("PATCH", "*", status=429, times=None)
    await club.wait(55)
    (message,) = club.public()
    assert "**Bo** to play" in text(message)


@pytest.mark.parametrize(("seats", "cards"), [(1, WIN), (2, TWO_SEATS)], ids=["the game ends", "a turn ends"])
async def test_a_tables_timers_do_not_hurry_the_retries_while_discord_is_down(club, seats, cards):
    await club.gather(*club.people[:seats], cards=cards, minutes=1, turn_seconds=10, nudge=False)
    for method in ("PATCH", "POST"):
        club.env.inject_error(method, "*", status=503, times=None)
    await club.ann.click(club.table, label="Stand")
    await club.wait(3 * MINUTE)
    before = len(club.env.http_requests)
    await club.wait(2 * MINUTE)
    assert len(club.env.http_requests) - before == 2
    assert len(club.nets()) == (1 if seats == 1 else 0)


@pytest.mark.parametrize(
    ("kind", "custom_id"), [(TableTap, "table:abc:1:fold"), (TableTap, "table:abc:x:hit"), (TurnBoard, "board")]
)
def test_an_id_that_does_not_fit_its_kind_of_tap_does_not_parse(kind, custom_id):
    with pytest.raises(msgspec.ValidationError):
        kind.read(custom_id)


@pytest.mark.parametrize("custom_id", ["hint:abc:1", "table:abc:1:fold"], ids=["unknown kind", "ill-fitting id"])
async def test_a_button_that_no_longer_parses_is_answered_as_out_of_date(club, custom_id):
    await club.slash(club.ann, "table open")
    assert "no longer does anything" in await club.refusal(club.tap_by_id(club.ann, custom_id, club.table))


@pytest.mark.parametrize(("seconds", "edits"), [(1, 0), (5, 1)])
async def test_a_stale_tap_puts_the_message_right_unless_it_only_crossed_an_update(club, seconds, edits):
    club.stack("2s Kh 3d 9c 4h")
    await club.slash(club.ann, "deal")
    stale = next(node["custom_id"] for node in nodes(club.table) if node.get("label") == "Hit")
    await club.tap(club.ann, "Hit")
    await club.wait(seconds)
    before = len(club.requests("PATCH", ""))
    assert "had moved on" in await club.refusal(club.tap_by_id(club.ann, stale, club.table))
    assert len(club.requests("PATCH", "")) - before == edits
