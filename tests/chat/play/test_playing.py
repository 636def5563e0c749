"""These tests play ordinary rounds at a shared table, by taps and by commands."""

import pytest

from bot.engine.amounts import halves
from bot.league.calendar import Span
from bot.store.league import boards, periods
from tests.chat.club import BLACKJACK, GAME_OVER, LOSE, MINUTE, SIXTEEN, WIN, answer, buttons, text
from tests.chat.play.table_room import table_room
from tests.store.games import HERE

room = pytest.fixture(table_room)

STAKES = ["Stake 1", "Stake 2", "Stake 3", "Leave"]
# Ann and Bo each have 20, against the dealer's 17.
TWO_TWENTIES = "Ts Th 9c Ks Kh 8c"


async def test_alone_your_cards_come_at_once_with_only_the_usable_buttons(club):
    club.stack("5s Kh 6d 9c 2h")
    await club.slash(club.ann, "deal", stake=2)
    assert "`5♠` `6♦` 11" in club.text
    assert "`K♥` `??` 10" in club.text
    assert club.buttons == ["Hit", "Stand", "Double", "Hint"]
    await club.tap(club.ann, "Hit")
    assert club.buttons == ["Hit", "Stand", "Hint"]


async def test_a_result_gives_its_reason_and_one_tap_stakes_again(room):
    room.stack(WIN, SIXTEEN)
    await room.deal(room.ann, stake=2)
    await room.tap(room.ann, "Stand")
    assert "**Ann** won 2 · pile 22" in room.text
    assert "20 beats 17" in room.text
    assert room.buttons == STAKES
    await room.tap(room.ann, "Stake 3")
    assert "stake 3 · pile 19" in room.text


async def test_a_click_costs_one_request(club):
    club.stack(WIN)
    await club.slash(club.ann, "deal")
    before = len(club.env.http_requests)
    await club.tap(club.ann, "Stand")
    assert [request.path.rpartition("/")[2] for request in club.env.http_requests[before:]] == ["callback"]


async def test_a_tap_that_deals_the_next_round_posts_no_second_table(club):
    club.stack(BLACKJACK, SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.tap(club.ann, "Stake 3")
    (message,) = club.public()
    assert "round 2" in text(message)


async def test_a_typed_move_brings_the_table_down_and_deletes_the_old_one(club):
    club.stack("2s Kh 3d 9c 4h")
    await club.slash(club.ann, "deal")
    first = club.table.id
    await club.slash(club.ann, "hit")
    (message,) = club.public()
    assert message.id != first
    assert "`2♠` `3♦` `4♥` 9" in club.text


async def test_every_move_has_a_command(club):
    await club.gather(club.ann, cards="8s Ah 8d 6c 3s Ts 9h", stake=2, rules="casino", insurance=True, surrender=True)
    assert club.buttons[:2] == ["Insure", "No insurance"]
    await club.slash(club.ann, "insurance")
    await club.slash(club.ann, "split")
    await club.slash(club.ann, "double", amount=1)
    await club.slash(club.ann, "stand")
    club.stack("Ts Ah 6d 6c")
    await club.slash(club.ann, "deal")
    await club.slash(club.ann, "insurance", take=False)
    await club.slash(club.ann, "surrender")
    played = [(round_["moves"], round_["net"]) for round_ in club.rounds()]
    assert played == [("insure split double=1 stand", [4]), ("decline surrender", [-1])]


@pytest.mark.parametrize("stake", [0, -1, 4, 21, 2**53 - 1])
async def test_a_bad_stake_is_refused_with_the_range(room, stake):
    assert "1 to 3 counters" in await room.refusal(room.deal(room.ann, stake=stake))
    assert room.view() is None


async def test_a_typed_stake_of_nothing_is_refused_in_private_and_posts_no_table(club):
    assert "1 to 3 counters" in await club.refusal(club.slash(club.ann, "deal", stake=0))
    assert club.public() == []


async def test_a_stake_above_the_pile_is_refused(room):
    await room.play_alone(room.ann, *[LOSE] * 6, stake=3)
    refusal = await room.refusal(room.deal(room.ann, stake=3))
    assert "1 to 2 counters. That is all that your pile allows" in refusal
    room.stack("Ts Kh 9d 9c")
    await room.deal(room.ann)
    assert "stake 2 · pile 0" in room.text
    await room.tap(room.ann, "Stand")
    assert "1 to 2 counters" in await room.refusal(room.tap(room.ann, "Stake 3"))


async def test_an_empty_pile_cannot_double_or_split_and_is_then_refilled(room):
    await room.play_alone(room.ann, *[LOSE] * 6, stake=3)
    room.stack("8s Kh 8d 9c")
    await room.deal(room.ann, stake=2)
    assert room.buttons == ["Hit", "Stand", "Hint"]
    assert "cannot pay for a double" in await room.refusal(room.play(room.ann, "double"))
    assert "cannot pay for a split" in await room.refusal(room.play(room.ann, "split"))
    await room.tap(room.ann, "Stand")
    assert "fresh pile 20" in room.text
    week = periods.current(room.db, HERE.guild, Span.WEEK, room.now)
    (entry,) = await boards.rows(room.db, boards.Board(week))
    assert (entry.name, entry.net, entry.rounds) == ("Ann", halves(-20), 7)


@pytest.mark.parametrize("escape", ["leave", "close", "wait"])
async def test_a_bad_hand_cannot_be_escaped(room, escape):
    room.stack(SIXTEEN)
    await room.deal(room.ann, stake=3)
    if escape == "wait":
        await room.wait(10 * MINUTE + 1)
    elif escape == "leave":
        await room.leave(room.ann)
    else:
        await room.close(room.ann)
    assert room.nets() == [[-3]]
    assert "16 loses to 19" in room.text


async def test_coming_back_resets_no_pile(club):
    await club.play_alone(club.ann, LOSE, stake=3)
    assert "Pile **17**" in await club.says(club.ann, "balance")
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    assert "stake 3 · pile 14" in club.text


async def test_wrong_hands_are_refused(club):
    await club.gather(club.ann, club.bo, cards=TWO_TWENTIES)
    assert "not your turn" in await club.refusal(club.tap(club.bo, "Hit"))
    assert "not in this round" in await club.refusal(club.tap(club.cy, "Hit"))
    assert "in this round already" in await club.refusal(club.tap(club.bo, "Join"))


@pytest.mark.parametrize("command", ["hit", "leave", "table show", "table standings", "table close"])
async def test_with_no_table_a_command_points_to_deal(club, command):
    assert "`/deal` opens one" in await club.refusal(club.slash(club.ann, command))


async def test_a_deleted_table_comes_back_with_the_same_cards(club):
    club.stack("2s Kh 3d 9c 4h")
    await club.slash(club.ann, "deal")
    await club.admin.delete(club.table)
    await club.slash(club.ann, "hit")
    assert "`2♠` `3♦` `4♥` 9" in club.text


async def test_a_late_friend_plays_the_next_round_and_the_first_sees_their_result(room):
    room.stack(WIN, TWO_TWENTIES)
    await room.deal(room.ann)
    await room.wait(10)
    await room.deal(room.bo, stake=2)
    assert "to play · 45 seconds" in room.text
    await room.wait(30)
    await room.tap(room.ann, "Stand")
    assert "20 beats 17" in room.text
    assert f"Dealing <t:{round(room.now + 15)}:R>" in room.text
    await room.tap(room.ann, "Stake 1")
    assert "**Ann** · stake 1" in room.text
    assert "**Bo** · stake 2" in room.text


async def test_an_absent_player_is_stood_and_can_still_win(room):
    await room.gather(room.ann, room.bo, room.cy, cards="Ts Th Td 9c 6s Kh 9d 8c")
    await room.tap(room.ann, "Stand")
    await room.wait(44)
    assert "**Bo** to play" in room.text
    await room.wait(2)
    await room.tap(room.cy, "Stand")
    (played,) = room.rounds()
    assert played["net"] == [-1, 1, 1]
    assert played["timeouts"] == [2]


async def test_those_who_do_not_stake_sit_out_and_lose_their_seat_the_second_time(room):
    await room.gather(room.ann, room.bo, cards="As Ah 9c Ks Kh 8c")
    for _ in range(2):
        room.stack(BLACKJACK)
        await room.tap(room.ann, "Stake 1")
        assert f"Dealing <t:{round(room.now + 15)}:R>" in room.text
        await room.wait(16)
    room.stack(BLACKJACK)
    await room.tap(room.ann, "Stake 1")
    assert room.nets() == [[1.5, 1.5], [1.5], [1.5], [1.5]]


@pytest.mark.parametrize("how", ["leaves", "is silent"])
async def test_a_lobby_is_not_stuck_without_its_opener(room, how):
    await room.open(room.ann)
    await room.tap(room.bo, "Stake 2")
    assert "Whoever has sat longest" in await room.refusal(room.tap(room.bo, "Start"))
    assert "Only whoever began" in await room.refusal(room.close(room.bo))
    if how == "leaves":
        await room.tap(room.ann, "Leave")
    else:
        await room.wait(61)
    assert "Whoever has sat longest" in await room.refusal(room.tap(room.cy, "Start"))
    room.stack(WIN)
    await room.tap(room.bo, "Start")
    assert "**Bo** · stake 2" in room.text


async def test_those_left_in_a_lobby_can_close_it(club):
    await club.slash(club.ann, "table open")
    await club.tap(club.bo, "Stake 2")
    await club.tap(club.ann, "Leave")
    await club.slash(club.bo, "table close")
    assert "Game over" in club.text


async def test_a_moderator_closes_a_table_after_the_round_in_play(club):
    await club.gather(club.ann, club.bo, cards=TWO_TWENTIES)
    await club.slash(club.admin, "table close")
    assert "last round" in club.text
    assert "last round" in await club.refusal(club.slash(club.cy, "deal"))
    await club.tap(club.ann, "Stand")
    await club.tap(club.bo, "Stand")
    assert "A shared win" in club.text
    assert club.nets() == [[1, 1]]


async def test_an_opener_who_closes_and_leaves_does_not_stand_a_friends_hand(club):
    await club.gather(club.ann, club.bo, cards="Ts 5h 9c 6s 6h 8c Kd")
    for command in ("table close", "leave"):
        await club.slash(club.ann, command)
    await club.tap(club.bo, "Hit")
    assert club.nets() == [[-1, 1]]
    assert club.buttons == GAME_OVER


@pytest.mark.parametrize(("cards", "reason"), [(BLACKJACK, "won 1½"), ("Ts Ah 9d Kc", "Lost to blackjack")])
@pytest.mark.usefixtures("small_stakes")
async def test_an_instant_finish_is_shown_and_deal_works_at_once(room, cards, reason):
    room.stack(cards, SIXTEEN)
    await room.deal(room.ann)
    assert reason in room.text
    await room.deal(room.ann)
    assert "round 2" in room.text


async def test_other_rules_start_a_new_game_only_for_someone_alone_between_rounds(club):
    club.stack(WIN, WIN)
    await club.slash(club.ann, "deal")
    assert "Finish your hand" in await club.refusal(club.slash(club.ann, "deal", rules="casino"))
    await club.tap(club.ann, "Stand")
    assert "others seated" in await club.refusal(club.slash(club.bo, "deal", rules="casino"))
    assert "others seated" in await club.refusal(club.slash(club.bo, "table open"))
    await club.slash(club.ann, "deal", rules="casino")
    assert "Casino · round 1 · unranked" in club.text
    assert len(club.public()) == 1


async def test_an_idle_table_closes_and_someone_without_a_rival_gets_one_quiet_line(room):
    await room.play_alone(room.ann, WIN, stake=2)
    await room.wait(30 * MINUTE + 1)
    assert room.text == "-# Game over · Ann +2 · 1 round"
    assert room.buttons == GAME_OVER


async def test_a_repeated_show_is_answered_privately_and_its_buttons_work(club):
    club.stack("2s Kh 3d 9c 4h")
    await club.slash(club.ann, "deal")
    assert not (await club.slash(club.bo, "table show")).ephemeral
    copy = answer(await club.slash(club.ann, "table show"))
    assert copy.ephemeral
    assert buttons(copy) == ["Hit", "Stand", "Double", "Hint", "Refresh"]
    await club.tap(club.ann, "Hit", copy)
    (message,) = club.public()
    assert "`4♥`" in text(message)


async def test_a_tap_on_a_leftover_copy_is_answered_privately(club):
    club.stack("2s Kh 3d 9c 4h")
    await club.slash(club.ann, "deal")
    leftover = club.table
    club.env.inject_error("DELETE", "*", status=403, code=50013, times=2)
    await club.slash(club.ann, "table show")
    assert len(club.public()) == 2
    reply = answer(await club.tap(club.ann, "Hit", leftover))
    assert reply.ephemeral
    assert "old copy" in text(reply)
    await club.wait(10)
    (message,) = club.public()
    assert "`4♥`" in text(message)


async def test_a_restart_gives_a_full_new_turn(club):
    await club.gather(club.ann, club.bo, cards=TWO_TWENTIES)
    await club.restart(downtime=60 * MINUTE)
    await club.wait(40)
    assert "**Ann** to play" in club.text
    await club.wait(6)
    assert "**Bo** to play" in club.text


async def test_rules_are_written_from_the_tables_own_options(club):
    assert "Surrender" not in await club.says(club.ann, "rules")
    await club.slash(club.ann, "table open", surrender=True, soft_17=True, charlie=True)
    rules = await club.says(club.ann, "rules")
    assert "Surrender" in rules
    assert "hits a soft 17" in rules
    assert "Charlie, which pays 1:1" in rules


@pytest.mark.parametrize("command", ["help", "rules", "balance"])
async def test_reading_is_private(club, command):
    assert (await club.slash(club.ann, command)).ephemeral
    assert club.public() == []
