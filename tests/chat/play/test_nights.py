"""These tests cover game nights, as friends see them."""

from bot.store import audit
from bot.store.db import files
from tests.chat.club import MINUTE, WIN, answer, buttons, text
from tests.chat.conversations import elsewhere
from tests.chat.cup.evening import REST, CupEvening, all_beat_the_dealer
from tests.chat.cup.test_cup import go

FIRST_WINS = "Ts Td 9h Ks 7d 9c"
"""Of two seats, the first has 20 and the second 17, against the dealer's 18."""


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


async def test_each_podium_has_the_tally_and_it_outlives_a_restart(club):
    for winner, loser in ((club.ann, club.bo), (club.bo, club.ann), (club.bo, club.cy)):
        await a_night(club, winner, loser)
    await club.restart()
    assert "Nights won**\n**Bo** 2 · **Cy** 0" in plain(club.text)
    hall_of_fame = plain(await club.says(club.ann, "champions"))
    assert hall_of_fame.count("2 players") == 3
    assert "Nights won**\n**Bo** 2 · **Ann** 1 · **Cy** 0" in hall_of_fame
    assert "2 game nights, 1 won" in await club.says(club.ann, "stats")
    assert "Nights won" not in await club.says(club.ann, "leaderboard")


async def test_four_rounds_make_no_night(club):
    await a_night(club, club.ann, club.bo, rounds=4)
    assert "Nights won" not in club.text


async def test_a_latecomer_can_win_the_game_and_not_the_night(club):
    await club.gather(club.ann, club.bo, cards=all_beat_the_dealer(2))
    for number in range(5):
        for person in (club.ann, club.bo):
            await club.tap(person, "Stand")
        club.stack(FIRST_WINS if number < 4 else "Ts Td As 9h 7s 7d Kd 9c")
        if number == 4:
            await club.tap(club.cy, "Stake 3")
        for person in (club.ann, club.bo):
            await club.tap(person, "Stake 1")
    for person in (club.ann, club.bo):
        await club.tap(person, "Stand")
    await club.slash(club.ann, "table close")
    assert "**Cy** wins" in club.text
    assert "The night goes to **Ann**" in club.text


async def test_friends_in_a_group_get_a_home_game_by_one_tap_and_can_say_who_leads(club, ann_deals_first):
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
    await a_night(club, club.ann, club.bo, rules="casino")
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
