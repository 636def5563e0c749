"""These tests play longer games among friends: with a set length, a human dealer, points, or all playing at once."""

import re

import pytest

from bot.engine.rules import Variants
from bot.engine.table import timing
from bot.engine.table.terms import Limits
from tests.chat.club import BLACKJACK, GAME_OVER, HOUR, LOSE, MINUTE, buttons, text
from tests.chat.play.table_room import table_room

room = pytest.fixture(table_room)

ALL_BLACKJACKS = {2: "As Ah 9c Ks Kh 8c", 3: "As Ah Ad 9c Ks Kh Kd 8c"}
MONEY_TALK = re.compile(r"stake|counter|pile|\bpays?\b|ranked", re.IGNORECASE)


def dealers(room):
    """List each round's people by name, with the dealer first. The bot is None."""
    names = {str(person.id): person.name for person in room.people}
    return [(names.get(round_["dealer"]), *map(names.get, round_["players"])) for round_ in room.rounds()]


async def stake(place, *people, cards, amount=1):
    """Stack the next round's cards, and have each of these people stake on it, in the club or the table room."""
    place.stack(cards)
    for person in people:
        await place.tap(person, f"Stake {amount}")


async def test_a_table_opens_on_the_terms_that_were_typed(club):
    typed = {"rounds": 16, "minutes": 20, "deal_every": 2, "turn_seconds": 30, "nudge": False, "hints": False}
    await club.slash(club.ann, "table open", pace="together", **typed)
    terms = club.bot.registry.view(club.location).terms
    assert {name: getattr(terms, name) for name in typed} == typed
    assert terms.rotate
    assert terms.together


async def test_a_game_of_rounds_shows_its_progress_and_ends_on_a_podium(room):
    await room.gather(room.ann, room.bo, cards=ALL_BLACKJACKS[2], rounds=2, rules="casino")
    assert "round 1 of 2" in room.text
    await stake(room, room.ann, room.bo, cards="As Th 9c Ks 6h 8c")
    assert "Join" not in room.buttons
    await room.tap(room.bo, "Stand")
    assert "16 loses to 17" in room.text
    assert "## **Ann** wins\n-# Casino · 2 rounds\n🥇 **Ann** +4 counters\n🥈 **Bo** +1" in room.text


async def test_play_again_seats_the_same_people_and_leaves_the_podium_standing(club):
    await club.gather(club.ann, club.bo, cards=ALL_BLACKJACKS[2], rounds=1, rules="casino", surrender=True)
    await club.restart()
    await club.tap(club.bo, "Play again")
    podium, fresh = club.public()
    assert "A shared win" in text(podium)
    assert buttons(podium) == []
    for words in ("## Casino", "1 round", "**Ann** · seated\n**Bo** · seated", "surrender"):
        assert words in text(fresh)
    await stake(club, club.ann, club.bo, cards=ALL_BLACKJACKS[2])
    assert "pile 22" in club.text


async def test_a_finished_game_is_cleared_away_after_six_hours(room):
    await room.gather(room.ann, cards=BLACKJACK, rounds=1)
    await room.wait(6 * HOUR - 1)
    assert room.buttons == GAME_OVER
    await room.wait(2)
    assert await room.db.read("SELECT * FROM tables") == []


async def test_play_again_is_taken_away_when_its_game_is_cleared_away(club, monkeypatch):
    monkeypatch.setattr(timing, "PODIUM_SECONDS", MINUTE)
    await club.gather(club.ann, cards=BLACKJACK, rounds=1)
    await club.wait(MINUTE + 1)
    assert [buttons(message) for message in club.public()] == [[]]
    assert await club.db.read("SELECT * FROM tables") == []


async def test_a_game_of_minutes_finishes_the_round_in_play(room):
    await room.gather(room.ann, cards=LOSE, minutes=1)
    assert f"· ends <t:{round(room.now + MINUTE)}:R>" in room.text
    await room.wait(2 * MINUTE)
    assert "last round" in room.text
    assert "· ends" not in room.text
    assert "Join" not in room.buttons
    assert "last round" in await room.refusal(room.deal(room.bo))
    await room.tap(room.ann, "Stand")
    assert room.buttons == GAME_OVER
    assert room.nets() == [[-1]]


async def test_a_game_of_minutes_ends_by_itself_between_rounds(club):
    await club.gather(club.ann, cards=BLACKJACK, minutes=1)
    await club.wait(MINUTE + 1)
    assert club.buttons == GAME_OVER


async def test_the_deal_passes_left_and_the_dealer_pays_and_collects(room, ann_deals_first):
    await room.gather(room.ann, room.bo, room.cy, cards="As Th 9c Ks 6h 8c", rotate=True, deal_every=2, stake=2)
    await room.tap(room.cy, "Stand")
    assert "**Ann** lost 1 · dealer · pile 19" in room.text
    await stake(room, room.bo, room.cy, cards=ALL_BLACKJACKS[2])
    assert "**Bo** is dealer next" in room.text
    await stake(room, room.ann, room.cy, cards=ALL_BLACKJACKS[2])
    assert dealers(room) == [("Ann", "Bo", "Cy"), ("Ann", "Bo", "Cy"), ("Bo", "Cy", "Ann")]
    assert "unranked" in room.text
    assert await room.db.read("SELECT * FROM standings") == []


async def test_the_first_dealer_is_drawn_by_lot(room):
    for _ in range(24):
        await room.gather(room.ann, room.bo, cards=BLACKJACK, rotate=True, rounds=1)
    assert set(dealers(room)) == {("Ann", "Bo"), ("Bo", "Ann")}


async def test_a_human_dealer_counts_towards_the_second_deck(room):
    await room.gather(*room.people[:5], cards="As Ah Ad Ac 9c Ks Kh Kd Kc 8c", rotate=True)
    assert room.rounds()[0]["set"]["decks"] == 2


async def test_a_dealer_who_runs_short_is_refilled_as_often_as_it_takes(room, ann_deals_first):
    await room.change_settings(limits=Limits(pile=3))
    await room.gather(room.ann, room.bo, room.cy, cards=ALL_BLACKJACKS[2], rotate=True, stake=3)
    assert "**Ann** lost 9 · dealer · fresh pile 3" in room.text
    assert "**Ann** −9" in room.standings


async def test_a_dealer_who_leaves_in_mid_round_still_pays_and_the_deal_passes(room, ann_deals_first):
    await room.gather(room.ann, room.bo, room.cy, cards="Ts Th 9c Ks Kh 8c", rotate=True, deal_every=5)
    await room.leave(room.ann)
    for person in (room.bo, room.cy):
        await room.tap(person, "Stand")
    assert "**Ann** lost 2" in room.text
    assert "**Bo** is dealer next" in room.text


async def test_a_dealer_who_ends_up_alone_plays_the_bot_until_someone_comes(room, ann_deals_first):
    await room.gather(room.ann, room.bo, cards=BLACKJACK, rotate=True)
    await room.tap(room.ann, "Leave")
    await stake(room, room.bo, cards=BLACKJACK)
    await stake(room, room.cy, cards=BLACKJACK)
    assert dealers(room) == [("Ann", "Bo"), (None, "Bo"), ("Bo", "Cy")]


async def test_a_dealer_whose_only_player_is_silent_plays_the_bot_only_once_that_seat_is_freed(room, ann_deals_first):
    await room.gather(room.ann, room.bo, cards=BLACKJACK, rotate=True)
    room.stack(BLACKJACK)
    for played in ([("Ann", "Bo")], [("Ann", "Bo"), (None, "Bo")]):
        await room.tap(room.bo, "Stake 1")
        await room.wait(16)
        assert dealers(room) == played


async def test_play_again_takes_the_servers_present_limits(club):
    await club.gather(club.ann, cards=BLACKJACK, rounds=1)
    await club.slash(club.admin, "settings table", max_stake=2)
    await club.tap(club.ann, "Play again")
    assert club.buttons == ["Stake 1", "Stake 2", "Leave"]


async def test_two_timeouts_in_one_round_are_one_miss(room):
    await room.gather(room.ann, room.bo, cards="As Th Ad Ks Kh 8c", variants=Variants(insurance=True))
    await room.tap(room.ann, "No insurance")
    await room.wait(2 * 46)
    assert room.rounds()[0]["timeouts"] == [2, 3]
    assert "no longer seated" not in room.text


async def test_points_never_speaks_of_stakes_and_stays_off_the_ledger(club):
    await club.slash(club.ann, "table open", rules="points")
    said = [club.text, *club.buttons]
    await club.tap(club.bo, "Play")
    await club.slash(club.cy, "deal", stake=99)
    club.stack("As Th 9d Kc Ks 6h 9s 8c")
    await club.tap(club.ann, "Start")
    assert club.buttons == ["Hit", "Stand", "Hint", "Join"]
    said.append(club.text)
    for command in ("double", "split", "surrender", "hint"):
        said.append(await club.says(club.bo, command))
    for person in (club.bo, club.cy):
        await club.tap(person, "Stand")
    assert "**Dealer** · 1 point" in club.text
    assert "✨ **Ann** +1 · 1 point" in club.text
    for command in ("rules", "help", "balance", "history", "strategy", "verify", "table standings", "table close"):
        said.append(await club.says(club.ann, command))
    assert [words for words in said if MONEY_TALK.search(words)] == []
    assert club.nets() == [[1, 0, 0]]
    assert await club.db.read("SELECT round FROM ledger UNION SELECT period FROM standings") == []


async def test_together_everyone_plays_at_once_against_one_deadline(room):
    await room.gather(room.ann, room.bo, room.cy, cards="Ts 2h Td 9c Ks 3h 9d 8c 4h 9h", together=True, turn_seconds=30)
    deadline = f"<t:{round(room.now + 30)}:R>"
    assert room.buttons == ["Hit", "Stand", "Double", "Split", "Hint", "Join"]
    await room.wait(20)
    await room.tap(room.cy, "Stand")
    await room.tap(room.bo, "Hit")
    assert "Only a pair" in await room.refusal(room.tap(room.bo, "Split"))
    assert "played your hand" in await room.refusal(room.tap(room.cy, "Hit"))
    assert f"**Ann**, **Bo** to play · time's up {deadline}" in room.text
    await room.wait(11)
    (played,) = room.rounds()
    assert played["moves"] == "3:stand 2:hit 1:stand 2:hit 2:stand"
    assert played["timeouts"] == [3, 4, 5]


def nudges(club):
    return [message for message in club.public() if "your move" in message.content]


async def test_a_silent_player_is_mentioned_once_and_the_mention_is_removed(club):
    await club.gather(club.ann, club.bo, cards="Ts Th 9c Ks Kh 8c")
    await club.wait(22)
    assert nudges(club) == []
    await club.wait(10)
    await club.slash(club.cy, "deal")
    (posted,) = club.requests("POST", "/messages")
    assert posted.json["allowed_mentions"] == {"users": [club.ann.id], "parse": []}
    assert len(nudges(club)) == 1
    await club.tap(club.ann, "Stand")
    assert nudges(club) == []


async def test_together_one_nudge_names_those_still_silent_and_a_restart_removes_it(club):
    await club.gather(club.ann, club.bo, cards="Ts Th 9c Ks Kh 8c", nudge=True, pace="together")
    await club.wait(23)
    await club.tap(club.ann, "Stand")
    assert [message.content.split()[0] for message in nudges(club)] == [f"<@{club.bo.id}>"]
    await club.restart()
    assert nudges(club) == []


async def test_nobody_is_nudged_where_that_is_turned_off(club):
    await club.gather(club.ann, club.bo, cards="Ts Th 9c Ks Kh 8c", nudge=False)
    await club.wait(100)
    assert club.requests("POST", "/messages") == []


async def test_two_missed_turns_free_a_seat_even_for_someone_who_stakes(room):
    await room.gather(room.ann, room.bo, cards="As Th 9c Ks Kh 8c")
    await room.wait(46)
    await stake(room, room.ann, room.bo, cards="As Th 9c Ks Kh 8c")
    await room.wait(46)
    assert "no seat" in await room.refusal(room.leave(room.bo))


@pytest.mark.parametrize(("rounds", "advice"), [(16, "15 or 18."), (2, "rounds: 3."), (15, None)])
async def test_rounds_that_cannot_be_dealt_equally_are_pointed_out_at_the_start(room, rounds, advice):
    await room.open(room.ann, rules="points", rotate=True, rounds=rounds)
    for person in (room.bo, room.cy):
        await room.tap(person, "Play")
    if advice:
        assert advice in room.text
    else:
        assert "more often" not in room.text
