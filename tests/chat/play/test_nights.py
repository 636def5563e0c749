"""These tests cover game nights, as friends see them."""

import pytest

from bot.chat.league.messages.champions import TurnChampions
from bot.chat.play.messages.standings import OpenBoard
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.league.counting import MAIN
from bot.store import audit
from bot.store.db import files
from tests.chat.club import MINUTE, WIN, answer, buttons, text
from tests.chat.conversations import elsewhere
from tests.chat.cup.evening import REST, CupEvening, all_beat_the_dealer
from tests.chat.cup.test_cup import go
from tests.chat.play.handler_room import handler_room
from tests.chat.shortcuts import actor, carry_out, put_off_drawing
from tests.store.games import ANN, BO, HERE
from tests.store.league.season import CY

FIRST_WINS = "Ts Td 9h Ks 7d 9c"
"""Of two seats, the first has 20 and the second 17, against the dealer's 18."""


room = pytest.fixture(handler_room)


def plain(words):
    """Turn no-break spaces into ordinary spaces."""
    return words.replace("\xa0", " ")


async def a_night(club, winner, loser, rounds=5, **options):
    """Play a whole game for two, in which the winner wins every round."""
    await club.gather(winner, loser, cards=FIRST_WINS, rounds=rounds, **options)
    for number in range(rounds):
        if number:
            club.stack(FIRST_WINS)
            for person in (winner, loser):
                await club.tap(person, "Stake 1")
        for person in (winner, loser):
            await club.tap(person, "Stand")


async def each_stakes(room, *people):
    for person in people:
        await room.tables.request(HERE, c.Stake(person, 1))


async def each_stands(room, *people):
    for person in people:
        await room.tables.request(HERE, c.Play(person, Move.STAND))


async def a_game(room, winner, loser, rounds=5):
    """Play the game of `a_night` in a room."""
    await room.gather(winner, loser, cards=FIRST_WINS, rounds=rounds)
    await each_stands(room, winner, loser)
    for _ in range(rounds - 1):
        room.stack(FIRST_WINS)
        await each_stakes(room, winner, loser)
        await each_stands(room, winner, loser)


async def test_each_podium_has_the_tally_and_it_outlives_a_restart(room):
    for winner, loser in ((ANN, BO), (BO, ANN), (BO, CY)):
        await a_game(room, winner, loser)
    await room.restart()
    assert "Nights won**\n**Bo** 2 · **Cy** 0" in plain(room.text)
    hall_of_fame = plain((await room.ask(ANN, room.league.turn_champions_page, TurnChampions(0))).text)
    assert hall_of_fame.count("2 players") == 3
    assert "Nights won**\n**Bo** 2 · **Ann** 1 · **Cy** 0" in hall_of_fame
    assert "2 game nights, 1 won" in await room.stats(ANN)
    leaderboard = await room.ask(ANN, room.league.open_board, OpenBoard("this week", MAIN))
    assert "Nights won" not in leaderboard.text


async def test_four_rounds_make_no_night(room):
    await a_game(room, ANN, BO, rounds=4)
    assert "**Ann** wins" in room.text
    assert "Nights won" not in room.text


async def test_a_latecomer_can_win_the_game_and_not_the_night(room):
    await room.gather(ANN, BO, cards=all_beat_the_dealer(2))
    await each_stands(room, ANN, BO)
    for _ in range(4):
        room.stack(FIRST_WINS)
        await each_stakes(room, ANN, BO)
        await each_stands(room, ANN, BO)
    room.stack("Ts Td As 9h 7s 7d Kd 9c")
    await room.submit(c.Stake(CY, 3))
    await each_stakes(room, ANN, BO)
    await each_stands(room, ANN, BO)
    await room.submit(c.Close(ANN))
    assert "**Cy** wins" in room.text
    assert "The night goes to **Ann**" in room.text


async def test_friends_in_a_group_get_a_home_game_by_one_tap_and_can_say_who_leads(club, ann_deals_first, monkeypatch):
    put_off_drawing(monkeypatch)
    elsewhere(club, channel=club.channel)
    help_message = answer(await club.slash(club.ann, "help"))
    await club.tap(club.ann, "Home game", help_message)
    assert "How to play" in text(help_message)
    assert "15 minutes · a player is dealer" in club.text
    await club.tap(club.bo, "Stake 1")
    club.stack(WIN)
    await club.tap(club.ann, "Start")
    for player, dealer in [(club.bo, club.ann), (club.ann, club.bo)] * 3:
        await club.tap(player, "Stand")
        if "Stand" in club.buttons:
            await club.tap(dealer, "Stand")
        assert "That button is the dealer's" in await club.refusal(club.tap(dealer, "Ready to deal"))
        assert "you stake nothing" in text(answer(await club.tap(player, "Stake 2")))
        if len(club.rounds()) == 5:
            club.set_clock(15 * MINUTE)
        if len(club.rounds()) < 6:
            club.stack(WIN)
            await club.tap(dealer, "Stake 3" if dealer is club.ann else "Stake 1")
    await club.slash(club.ann, "table close")
    assert "**Ann** 1 · **Bo** 0" in plain(club.text)
    board = answer(await club.tap(club.bo, "Leaderboard"))
    assert text(board) == "## 🌙 Nights won\n🥇 **Ann** 1\n` 2` **Bo** 0"
    assert "6 rounds against friends" in await club.says(club.ann, "stats")
    await club.tap(club.bo, "Play again")
    club.stack(WIN)
    await club.tap(club.bo, "Stake 1")
    await club.wait(3 * MINUTE)
    assert "Nights won" in text(answer(await club.tap(club.bo, "Scores")))


async def test_a_cup_that_is_too_small_for_a_title_is_a_night(club):
    cup = await CupEvening(club).call(2)
    await cup.start()
    for _ in range(5):
        await cup.final_hand({club.ann: 1, club.bo: 2}, all_beat_the_dealer(2))
    await go(club, club.ann, "leave")
    await club.wait(REST)
    assert "**Bo** 1 · **Ann** 0" in plain(text(cup.podium))
    assert club.rounds()
    await club.db.write("UPDATE night_players SET won = NOT won")
    with files.reading(club.path) as connection:
        (fault,) = audit.faults(connection)
    assert "night that was stored" in fault


async def test_the_audit_derives_a_night_and_a_forgotten_winner_leaves_the_tally(club):
    ann, bo = actor(club.ann), actor(club.bo)
    stakes = [c.Stake(ann, 1), c.Stake(bo, 1)]
    stands = [c.Play(ann, Move.STAND), c.Play(bo, Move.STAND)]
    club.stack(*[FIRST_WINS] * 5)
    await club.slash(club.ann, "table open", rounds=5, rules="casino")
    await carry_out(club, *stakes, c.Start(ann), *stands, *(stakes + stands) * 4)
    assert "**Ann** 1" in plain(club.text)
    assert club.rounds()
    await club.db.write("UPDATE night_players SET won = 1")
    with files.reading(club.path) as connection:
        (fault,) = audit.faults(connection)
    assert "night that was stored" in fault
    await club.db.write("UPDATE night_players SET won = score > 0")
    await go(club, club.ann, "forgetme")
    board = answer(await club.slash(club.bo, "leaderboard"))
    assert "Nights won**\n**Bo** 0" in plain(text(board))
    assert "Play" in buttons(board)
    assert "Ann" not in club.text
    assert "Ann" not in await club.says(club.bo, "champions")


async def test_play_again_opens_a_home_game_after_one_has_been_cleared_away(club):
    elsewhere(club, channel=club.channel)
    await club.slash(club.ann, "table open", dealer="rotate")
    await club.slash(club.ann, "table close")
    podium = club.table
    await club.wait(20 * MINUTE)
    with club.env._bot_scope():
        await club.bot.tables.clear_away(*club.bot.registry.locations_in(-club.channel.id))
    assert club.bot.registry.by_key == {}
    await club.tap(club.bo, "Play again", podium)
    assert "15 minutes · a player is dealer" in club.text
    assert "Start" in club.buttons
