"""These tests cover the coach, practice, and the note that a newcomer gets."""

import re
import threading

import pytest

from bot.advisor.drill import weak_hands
from bot.chat.learning.messages.practice import Answer, NextHand
from bot.chat.play.messages.onward import OpenTopic, Topic
from bot.engine.refusal import Refused
from bot.sessions import advisor
from bot.store.people import practice
from tests.chat.club import DAY, SIXTEEN, WEEK, WIN, answer, buttons, text
from tests.chat.play.handler_room import handler_room
from tests.chat.reading import labels, nodes_of, words
from tests.chat.shortcuts import has_played
from tests.rig.messages import live_buttons
from tests.store.games import ANN, HERE

room = pytest.fixture(handler_room)


async def drill_through(club, drill):
    """Hit on the rest of a drill's hands, and return each verdict by its hand's name."""
    marks = {}
    while "Practise again" not in buttons(drill):
        hand = re.search(r"^(.* against .*)$", text(drill), re.M)[1]
        await club.tap(club.ann, "Hit", drill)
        marks[hand] = text(drill)
        await club.tap(club.ann, "Next", drill)
    return marks


async def practise(room):
    """Begin or resume Ann's drill in a room, and return its question."""
    return (await room.ask(ANN, room.learning.open_topic, OpenTopic(Topic.PRACTICE))).message


async def answer_with(room, label, question):
    """Answer a question as its button with this label would, and return the verdict."""
    tap = Answer.read(live_buttons(nodes_of(question))[label])
    return (await room.ask(ANN, room.learning.mark_answer, tap)).message


async def go_on_from(room, verdict):
    """Return the question or the summary that follows a verdict."""
    tap = NextHand.read(live_buttons(nodes_of(verdict))["Next"])
    return (await room.ask(ANN, room.learning.next_hand, tap)).message


async def test_only_a_first_deal_in_a_server_adds_a_private_note(club):
    club.stack(SIXTEEN, SIXTEEN)
    (note,) = (await club.slash(club.ann, "deal")).followups
    assert note.ephemeral
    assert "closer to 21" in text(note)
    assert "**Hit**" in text(note)
    assert buttons(note) == ["Practice", "Help"]
    await club.restart()
    again = [await club.slash(club.ann, "deal", alone=True)]
    await club.jump(DAY)
    again.append(await club.slash(club.ann, "deal", alone=True))
    assert [result.followups for result in again] == [[], []]


async def test_the_coach_speaks_privately_after_a_mistake_and_only_then(club):
    club.stack(SIXTEEN, SIXTEEN, WIN, SIXTEEN, SIXTEEN)
    await club.slash(club.ann, "deal")
    assert (await club.tap(club.ann, "Stand")).followups == []
    assert "On: after a mistake" in await club.says(club.ann, "preferences", coach=True)
    await club.tap(club.ann, "Stake 1")
    (word,) = (await club.tap(club.ann, "Stand")).followups
    assert word.ephemeral
    assert "16 against a 10: hit, not stand**\nStanding wins only" in text(word)
    await club.tap(club.ann, "Stake 1")
    assert (await club.tap(club.ann, "Stand")).followups == []
    await club.slash(club.ann, "deal", alone=True)
    assert "hit, not stand" in await club.says(club.ann, "stand")
    await club.gather(club.ann, hints=False)
    assert (await club.tap(club.ann, "Stand")).followups == []


async def test_the_table_is_answered_before_the_coach_thinks(club, monkeypatch):
    await club.slash(club.ann, "preferences", coach=True)
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    hint = advisor.hint
    calls = []

    def watched(position):
        calls.append((threading.current_thread(), len(club.requests("POST", "/callback"))))
        return hint(position)

    monkeypatch.setattr(advisor, "hint", watched)
    await club.tap(club.ann, "Stand")
    ((thread, answers_sent),) = calls
    assert thread is not threading.main_thread()
    assert answers_sent == 3


async def test_a_drill_is_ten_private_marked_hands_that_outlive_a_restart_and_count_on_no_board(club):
    drill = answer(await club.slash(club.ann, "practice"))
    await club.tap(club.ann, "Hit", drill)
    missed = "❌" in text(drill)
    await club.restart()
    assert "hand 2 of 10" in await club.says(club.ann, "practice")
    await club.tap(club.ann, "Next", drill)
    marks = await drill_through(club, drill)
    right = sum("✅" in mark for mark in marks.values()) + (not missed)
    assert drill.ephemeral
    assert len(marks) == 9
    for mark in marks.values():
        assert "Rule of thumb" in mark
    assert f"{right} of 10 right" in text(drill)
    assert len(re.findall(r"against .*: \w+", text(drill))) == 10 - right
    assert club.rounds() == []
    assert club.public() == []
    assert f"Best moves in practice, day by day**\n{right * 10}%" in await club.says(club.ann, "stats")


@pytest.mark.parametrize("has_a_record", [False, True])
async def test_accuracy_in_practice_is_shown_to_nobody_else(club, has_a_record):
    await club.tap(club.cy, "Stand", answer(await club.slash(club.cy, "practice")))
    if has_a_record:
        await has_played(club, club.cy, WIN)
    seen_by_another = await club.says(club.ann, "stats", member=club.cy)
    assert "practice" not in seen_by_another.lower()
    assert "Best moves in practice, day by day" in await club.says(club.cy, "stats")
    for message in club.public():
        assert "practice" not in text(message).lower()


async def test_only_the_first_answer_to_a_hand_counts(room):
    question = await practise(room)
    first = words(await answer_with(room, "Hit", question))
    second = words(await answer_with(room, "Stand", question))
    remark = "You had answered this hand already.\n"
    assert remark in second
    assert second.replace(remark, "") == first
    assert len(await room.db.read("SELECT * FROM practice")) == 1


async def hit_through(room, question):
    """Hit on every hand of a drill, and return the text of all its questions."""
    asked = ""
    while "Practise again" not in labels(question):
        asked += words(question)
        question = await go_on_from(room, await answer_with(room, "Hit", question))
    return asked


async def test_a_mistake_in_play_comes_back_until_it_is_right_on_three_days(room):
    await room.play_alone(ANN, "As 9h 7d 9c")
    for _ in range(3):
        assert "Soft 18 against a 9" in await hit_through(room, await practise(room))
        await room.db.write("DELETE FROM practice WHERE (kind, points, up) != ('soft', 18, 9)")
        room.now += DAY
    await practise(room)
    attempts = await practice.attempts(room.db, HERE.guild, ANN.id, room.now + DAY)
    assert len(attempts) == 4
    assert weak_hands(attempts, today=0) == []


async def test_practice_follows_the_servers_rules_and_is_shut_to_someone_on_a_break(club):
    await club.slash(club.admin, "settings table", rules="points")
    assert buttons(answer(await club.slash(club.ann, "practice"))) == ["Hit", "Stand"]
    await club.slash(club.admin, "settings table", rules="pontoon")
    assert "Home rules" in await club.says(club.ann, "practice")
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "break", days=1)))
    assert "on a break" in await club.says(club.ann, "practice")


async def test_being_forgotten_covers_practice(room):
    verdict = await answer_with(room, "Hit", await practise(room))
    await room.forget(ANN)
    assert await room.db.read("SELECT user FROM practice UNION SELECT user FROM drills") == []
    with pytest.raises(Refused, match="earlier drill"):
        await go_on_from(room, verdict)


async def test_stats_show_accuracy_week_by_week(room):
    await room.play_alone(ANN, SIXTEEN, WIN)
    room.now += WEEK
    await room.play_alone(ANN, WIN)
    assert "week by week**\n50% → 100%" in await room.stats(ANN)


async def test_a_drill_that_a_restore_has_set_back_goes_on_from_where_it_is_stored(room):
    first = await practise(room)
    ((backed_up,),) = await room.db.read("SELECT drill FROM drills")
    second = await go_on_from(room, await answer_with(room, "Hit", first))
    await room.db.write("UPDATE drills SET drill = ?", (backed_up,))
    assert "hand 1 of 10" in words(await answer_with(room, "Hit", second))
