"""A shared table waits for nobody who has gone."""

import pytest

from bot.engine.rules import Variants
from bot.presets import preset, presets
from tests.chat.club import BLACKJACK, LOSE, MINUTE, SIXTEEN, WIN, answer, buttons, text

TWO_SEATS = "Ts Th 9c Ks Kh 8c"
TWO_BLACKJACKS = "As Ah 9c Ks Kh 8c"


@pytest.mark.parametrize("cards", [BLACKJACK, WIN], ids=["between rounds", "in mid-hand"])
async def test_nobody_waits_for_someone_who_has_been_silent_for_a_minute(club, cards):
    club.stack(cards, SIXTEEN, SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.wait(61)
    assert not answer(await club.slash(club.bo, "deal")).ephemeral
    await club.tap(club.bo, "Stand")
    await club.tap(club.bo, "Stake 1")
    assert "round 3" in club.text
    assert "Hit" in club.buttons
    assert len(club.nets()) == 2


@pytest.mark.parametrize("cards", [BLACKJACK, WIN], ids=["between rounds", "in mid-hand"])
async def test_a_wait_ends_when_the_minute_of_silence_is_up(club, cards):
    club.stack(cards, SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.wait(48)
    await club.slash(club.bo, "deal")
    await club.wait(7)
    assert "round 1" in club.text
    await club.wait(6)
    assert "▶️ **Bo**" in club.text


async def test_waiting_for_others_is_not_silence(club):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, turn_seconds=300)
    await club.tap(club.ann, "Stand")
    await club.wait(2 * MINUTE)
    await club.tap(club.bo, "Stand")
    await club.tap(club.bo, "Stake 1")
    assert f"Dealing <t:{round(club.now + 15)}:R>" in club.text


async def test_downtime_is_not_silence(club):
    await club.gather(club.ann, club.bo, cards=TWO_BLACKJACKS)
    await club.restart(downtime=10 * MINUTE)
    await club.tap(club.bo, "Stake 1")
    assert f"Dealing <t:{round(club.now + 15)}:R>" in club.text


@pytest.mark.parametrize(("leaves", "minutes"), [(True, 10), (False, 6), (False, 11)])
async def test_a_stranger_at_a_deserted_table_gets_the_servers_game(club, leaves, minutes):
    club.stack("Ts Th 9s 7h", SIXTEEN)
    await club.slash(club.ann, "deal", rules="pontoon", stake=2)
    if leaves:
        await club.slash(club.ann, "leave")
    await club.wait(minutes * MINUTE)
    await club.slash(club.bo, "deal")
    assert "Home rules · round 1 · ranked" in club.text
    assert "Ann" not in club.text
    assert club.nets() == [[2]]
    assert len(club.public()) == 1


async def test_a_game_whose_players_take_a_break_is_not_replaced(club):
    await club.gather(club.ann, club.bo, cards=TWO_BLACKJACKS, rules="casino")
    await club.wait(10 * MINUTE)
    await club.slash(club.cy, "deal")
    assert "round 2 · unranked" in club.text


async def test_an_emptied_table_keeps_its_piles_and_shows_nobody_elses_result(club):
    await club.play_alone(club.ann, LOSE, stake=3)
    club.stack(SIXTEEN)
    await club.slash(club.bo, "deal")
    assert "Ann" not in club.text
    assert "Pile **17**" in await club.says(club.ann, "balance")


@pytest.mark.parametrize(("how", "mark"), [("leave", "played out"), ("wait", "out of time")])
async def test_a_hand_left_behind_draws_while_it_cannot_bust_and_is_marked(club, how, mark):
    club.stack("2s 9h 3d 8c 6h 9d")
    await club.slash(club.ann, "deal")
    if how == "wait":
        await club.wait(10 * MINUTE + 1)
    else:
        await club.slash(club.ann, how)
    assert "`2♠` `3♦` `6♥` `9♦` 20 beats 17" in club.text
    assert mark in club.text
    assert f"Hit ({mark}), Hit ({mark}), Stand ({mark})" in await club.says(club.ann, "history")


async def test_a_soft_hand_left_behind_stands(club):
    club.stack("As 9h 2d 8c")
    await club.slash(club.ann, "deal")
    await club.slash(club.ann, "leave")
    assert club.rounds()[0]["moves"] == "stand"


async def test_a_lone_loser_gets_no_medal_and_no_verdict(club):
    await club.play_alone(club.ann, LOSE, SIXTEEN)
    assert "🥇" not in await club.says(club.ann, "table standings")
    await club.wait(31 * MINUTE)
    assert club.text == "-# Game over · Ann −2 · 2 rounds"


async def test_the_opener_is_told_how_to_change_their_table(club):
    await club.gather(club.ann, club.bo, cards=TWO_BLACKJACKS)
    assert "`/table close`, then" in await club.refusal(club.slash(club.ann, "table open", pace="together"))
    assert "Join them" in await club.refusal(club.slash(club.bo, "table open"))


async def test_an_outsider_who_taps_play_again_after_a_full_game_is_in_the_next(club):
    await club.gather(*club.people[:7], cards="As " * 7 + "9c " + "Ks " * 7 + "8c", rounds=1)
    await club.tap(club.people[7], "Play again")
    assert "**Hal** · seated" in club.text


async def test_a_newcomer_beside_a_poor_player_is_offered_every_stake(club):
    await club.slash(club.admin, "settings table", pile=4)
    club.stack("Ts Ah 9d Kc")
    await club.slash(club.ann, "deal", stake=3)
    assert club.buttons == ["Stake 1", "Stake 2", "Stake 3", "Leave"]
    club.stack("Ts Ah 9d Kc")
    assert buttons(answer(await club.slash(club.bo, "deal", stake=3, alone=True))) == ["Stake 1", "Leave"]


@pytest.mark.parametrize("option", ["soft_17", "surrender", "insurance", "charlie"])
async def test_a_refused_option_is_named_as_it_was_typed(club, option):
    refusal = await club.refusal(club.slash(club.ann, "table open", rules="pontoon", **{option: True}))
    assert f"Pontoon has no choice of `{option}`" in refusal


async def test_what_a_table_turns_off_is_listed_as_off(club, monkeypatch):
    generous = preset("home").with_variants(Variants(True, True, True, True))
    monkeypatch.setitem(presets(), "home", generous)
    await club.slash(club.ann, "table open", soft_17=False, surrender=False, insurance=False, charlie=False)
    assert "-# dealer stands on soft 17, no surrender, no insurance, no Charlie" in club.text


async def test_a_message_that_is_nearly_an_hour_old_is_posted_afresh_between_rounds(club):
    club.stack(BLACKJACK, BLACKJACK, WIN)
    await club.slash(club.ann, "deal")
    first = club.table.id
    for _ in range(2):
        await club.wait(26 * MINUTE)
        await club.tap(club.ann, "Stake 1")
        assert club.table.id == first
    await club.tap(club.ann, "Stand")
    (message,) = club.public()
    assert message.id != first
    assert "20 beats 17" in text(message)
