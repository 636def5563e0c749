"""These tests cover the coach, practice, and the note that a newcomer gets."""

import re
import threading

import pytest

from bot.advisor.drill import weak_hands
from bot.sessions import advisor
from bot.store.people import practice
from tests.chat.club import DAY, SIXTEEN, WEEK, WIN, answer, buttons, nodes, text


async def drill_through(club, drill, choose):
    """Answer the rest of a drill with the moves that `choose` gives, and return each verdict by its hand's name."""
    marks = {}
    while "Practise again" not in buttons(drill):
        hand = re.search(r"^(.* against .*)$", text(drill), re.M)[1]
        await club.tap(club.ann, choose(hand), drill)
        marks[hand] = text(drill)
        await club.tap(club.ann, "Next", drill)
    return marks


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
    marks = await drill_through(club, drill, lambda _: "Hit")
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


@pytest.mark.parametrize("has_played", [False, True])
async def test_accuracy_in_practice_is_shown_to_nobody_else(club, has_played):
    await club.tap(club.cy, "Stand", answer(await club.slash(club.cy, "practice")))
    if has_played:
        await club.play_alone(club.cy, WIN)
    seen_by_another = await club.says(club.ann, "stats", member=club.cy)
    assert "practice" not in seen_by_another.lower()
    assert "Best moves in practice, day by day" in await club.says(club.cy, "stats")
    for message in club.public():
        assert "practice" not in text(message).lower()


async def test_only_the_first_answer_to_a_hand_counts(club):
    drill = answer(await club.slash(club.ann, "practice"))
    first, second = [node["custom_id"] for node in nodes(drill) if node["type"] == 2][:2]
    marks = [text(answer(await club.tap_by_id(club.ann, custom_id, drill.message))) for custom_id in (first, second)]
    remark = "You had answered this hand already.\n"
    assert remark in marks[1]
    assert marks[1].replace(remark, "") == marks[0]
    assert len(await club.db.read("SELECT * FROM practice")) == 1


async def test_a_mistake_in_play_comes_back_until_it_is_right_on_three_days(club):
    await club.play_alone(club.ann, "As 9h 7d 9c")
    for day in range(4):
        drill = answer(await club.slash(club.ann, "practice"))
        if day < 3:
            assert "Soft 18 against a 9" in await drill_through(club, drill, lambda _: "Hit")
        await club.db.write("DELETE FROM practice WHERE (kind, points, up) != ('soft', 18, 9)")
        await club.jump(DAY)
    attempts = await practice.attempts(club.db, club.guild.id, club.ann.id, club.now)
    assert len(attempts) == 4
    assert weak_hands(attempts, today=0) == []


async def test_practice_follows_the_servers_rules_and_is_shut_to_someone_on_a_break(club):
    await club.slash(club.admin, "settings table", rules="points")
    assert buttons(answer(await club.slash(club.ann, "practice"))) == ["Hit", "Stand"]
    await club.slash(club.admin, "settings table", rules="pontoon")
    assert "Home rules" in await club.says(club.ann, "practice")
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "break", days=1)))
    assert "on a break" in await club.says(club.ann, "practice")


async def test_forgetme_covers_practice(club):
    drill = answer(await club.slash(club.ann, "practice"))
    await club.tap(club.ann, "Hit", drill)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    assert await club.db.read("SELECT user FROM practice UNION SELECT user FROM drills") == []
    assert "earlier drill" in text(answer(await club.tap(club.ann, "Next", drill)))


async def test_stats_show_accuracy_week_by_week(club):
    await club.play_alone(club.ann, SIXTEEN, WIN)
    await club.jump(WEEK)
    await club.play_alone(club.ann, WIN)
    assert "week by week**\n50% → 100%" in await club.says(club.ann, "stats")


async def test_a_drill_that_a_restore_has_set_back_goes_on_from_where_it_is_stored(club):
    drill = answer(await club.slash(club.ann, "practice"))
    ((backed_up,),) = await club.db.read("SELECT drill FROM drills")
    await club.tap(club.ann, "Hit", drill)
    await club.tap(club.ann, "Next", drill)
    await club.db.write("UPDATE drills SET drill = ?", (backed_up,))
    await club.tap(club.ann, "Hit", drill)
    assert "hand 1 of 10" in text(drill)
