"""These tests cover what makes a cup an evening: its start, a final that stays in view, backing and its end."""

import pytest

from bot.chat.cup import posts
from tests.chat.club import MINUTE, WIN, answer, buttons, text
from tests.chat.cup.evening import REST, all_beat_the_dealer
from tests.chat.cup.shortcuts import StagedCup, in_the_final, in_the_first_heat
from tests.chat.cup.test_cup import go
from tests.sessions.cups.stories import ANN_LOSES, ONLY_ANN_WINS


def pings(club):
    """List whom each of the bot's own posts has mentioned."""
    posted = club.requests("POST", f"{club.channel.id}/messages")
    return [sorted(map(int, sent.json["allowed_mentions"].get("users", []))) for sent in posted]


def ids(*people):
    return sorted(person.id for person in people)


def stakes(club, ann=1, others=1):
    """Map each of the four finalists to their stake."""
    return {club.ann: ann, club.bo: others, club.cy: others, club.dee: others}


async def test_those_who_joined_early_are_mentioned_above_play_until_the_first_heat_ends(club, monkeypatch):
    monkeypatch.setattr(posts, "MENTIONS_A_MESSAGE", 4)
    cup = await StagedCup(club).call(7, minutes=2)
    await club.wait(MINUTE + 10)
    await cup.join(club.people[7])
    await club.wait(MINUTE)
    await club.restart()
    assert pings(club) == [ids(*club.people[:4]), ids(*club.people[4:7])]
    await club.wait(85)
    assert "Heat 1 of 2" in text(answer(await club.tap(club.bo, "Play", club.public()[-1])))
    await cup.end_heat()
    (message,) = club.public()
    assert "Heat 2 of 2" in text(message)


@pytest.mark.parametrize(("status", "seconds", "heat"), [(503, 5 * MINUTE, 1), (403, 100, 2)])
async def test_a_first_heat_waits_for_its_mentions_unless_discord_refuses_them(club, status, seconds, heat):
    cup = await StagedCup(club).call(8, minutes=2)
    club.env.inject_error("POST", "/channels/*/messages", status=status, times=None)
    club.env.hurry()
    await club.wait(2 * MINUTE + seconds)
    assert f"Heat {heat} of 2" in text(cup.message)


async def test_a_cup_with_no_heats_never_speaks_of_a_final_and_waits_ninety_seconds_for_its_first_stakes(club):
    cup = await in_the_first_heat(club, 5, tapping=[club.bo])
    said = [*club.public(), *club.private(club.bo), await cup.tap(club.people[6], "Play")]
    assert "the cup has begun" in text(cup.finalists_call)
    await club.tap(club.ann, "Stake 1")
    await club.wait(80)
    assert "Stand" not in club.buttons
    club.stack(all_beat_the_dealer(5))
    await club.wait(2 * REST)
    assert "Cup · hand 1 of 21" in club.text
    assert [text(message) for message in said if "final" in text(message).lower()] == []


async def test_the_next_hand_goes_below_the_chatter_and_no_hand_moves_while_it_is_played(club):
    cup = await in_the_final(club)
    first = club.table.id
    await cup.final_hand(stakes(club), all_beat_the_dealer(4))
    assert club.table.id == first

    await club.people[5].send(club.channel, "Go on!")
    club.stack(all_beat_the_dealer(4))
    for person in stakes(club):
        assert club.table.id == first
        await club.tap(person, "Stake 1")
    dealt = club.public()[-1]
    assert "hand 2 of 7" in text(dealt)
    assert first not in [message.id for message in club.public()]

    await club.people[5].send(club.channel, "Hit it!")
    for person in stakes(club):
        assert club.table.id == dealt.id
        await club.tap(person, "Stand")
    assert "Stake for hand 3 of 7" in text(club.public()[-1])


async def test_a_hand_that_a_timer_deals_goes_below_the_chatter_too(club):
    await in_the_final(club)
    await club.people[5].send(club.channel, "Go on!")
    club.stack(all_beat_the_dealer(4))
    await club.wait(45 + REST)
    assert "hand 1 of 7" in text(club.public()[-1])


async def test_a_final_goes_on_where_the_bot_may_not_read_the_channel(club):
    cup = await in_the_final(club)
    club.env.inject_error("GET", "/channels/*/messages", status=403, code=50001, times=None)
    await club.people[5].send(club.channel, "Go on!")
    await cup.final_hand(stakes(club), all_beat_the_dealer(4))
    assert "Stake for hand 2 of 7" in club.text


async def test_a_stake_is_confirmed_in_private_in_place_of_the_last_confirmation(club):
    cup = await in_the_final(club)
    await cup.final_hand(stakes(club, ann=3), ANN_LOSES)
    note = answer(await club.tap(club.ann, "Stake 2"))
    assert text(note) == "🔒 You staked **2** on hand 2. You are 4 behind **Bo**."
    assert [message.id for message in club.private(club.ann) if "You staked" in text(message)] == [note.id]


async def test_the_end_is_a_new_message_that_tells_how_it_was_won_and_who_backed_the_winner(club):
    cup = await in_the_final(club, tapping=[club.people[4]])
    eli, fay, gus = club.people[4:7]
    await club.tap(eli, "Ann", cup.mine[eli.id])
    await club.tap(fay, "Bo", cup.finalists_call)
    await club.tap(fay, "Ann", cup.finalists_call)
    await club.tap(gus, "Undo", answer(await club.tap(gus, "Ann", cup.finalists_call)))
    await club.tap(club.admin, "Bo", cup.finalists_call)
    await club.restart()
    await club.wait(REST)
    assert "Backers: Ann 2 · Bo 1" in club.text.replace("\xa0", " ")
    await cup.stage_final_hands(stakes(club, ann=3), *[ANN_LOSES] * 2, *[ONLY_ANN_WINS] * 4)
    assert "Stake for the last hand" in club.text
    await cup.final_hand(stakes(club), ONLY_ANN_WINS)
    await club.wait(REST)
    end = text(club.public()[-1])
    assert f"<@{club.ann.id}> came back from 8 behind after hand 2." in end
    assert "Backed by **Eli** and **Fay**" in end
    assert pings(club)[-1] == [club.ann.id]
    assert len(club.public()) == 4
    assert await club.db.read("SELECT * FROM backers") == []
    assert "Last won by **Ann**" in text((await club.slash(club.bo, "cup")).response)


async def test_backing_is_for_those_who_are_not_playing_until_the_second_hand_is_dealt(club):
    eli, fay = club.people[4:6]
    cup = await in_the_final(club, tapping=[fay])
    assert "You are playing" in await club.refusal(club.tap(club.bo, "Ann", cup.finalists_call))
    await cup.stage_final_hands(stakes(club), all_beat_the_dealer(4))
    assert "You back **Cy**" in text(answer(await club.tap(eli, "Cy", cup.finalists_call)))
    await go(club, club.dee, "leave")
    assert "left the cup" in await club.refusal(club.tap(fay, "Dee", cup.finalists_call))
    club.stack(all_beat_the_dealer(3))
    for person in club.people[:3]:
        await club.tap(person, "Stake 1")
    assert "too late to back" in await club.refusal(club.tap(fay, "Ann", cup.mine[fay.id]))
    assert buttons(cup.mine[fay.id]) == []
    for person in club.people[:3]:
        await club.tap(person, "Stand")
    assert buttons(cup.finalists_call) == []


async def test_a_podium_that_could_not_be_posted_comes_once_after_a_restart(club):
    cup = await in_the_first_heat(club)
    await cup.stage_heat_hands(club.ann, *[WIN] * 7)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await cup.skip_the_heats()
    club.clear_errors()
    for _ in range(2):
        await club.restart()
        await club.wait(REST)
    cups_message, podium = club.public()
    assert "No title this time" not in text(cups_message)
    assert "No title this time" in text(podium)


async def test_no_typed_command_moves_a_final_in_mid_hand(club):
    await in_the_final(club)
    club.stack(all_beat_the_dealer(4))
    for person in stakes(club):
        await club.tap(person, "Stake 1")
    table = club.table.id
    assert answer(await club.slash(club.ann, "stand")).ephemeral
    assert answer(await club.slash(club.admin, "table show")).ephemeral
    assert club.table.id == table


async def test_a_win_over_a_leader_who_left_is_not_told_as_a_lead(club):
    cup = await in_the_final(club)
    await cup.stage_final_hands(stakes(club), ONLY_ANN_WINS)
    await go(club, club.ann, "leave")
    await cup.stage_final_hands({club.bo: 2, club.cy: 1, club.dee: 1}, *[all_beat_the_dealer(3)] * 6)
    await club.wait(REST)
    assert text(cup.podium).splitlines()[:2] == ["## 🏆 **Bo** wins the cup", f"<@{club.bo.id}>"]
