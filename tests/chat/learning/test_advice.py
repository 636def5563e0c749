import re
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from bot.advisor.strategy import strategy
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.play.messages.onward import OpenTopic, Topic
from bot.chat.play.messages.proof import proof_message
from bot.engine.round.state import Move
from bot.engine.rules import Variants
from bot.engine.table import commands as c
from bot.engine.table.terms import Limits
from bot.preferences import Look
from bot.presets import preset
from bot.sessions import advisor
from bot.store.people import preferences
from bot.store.rounds import grades, records
from bot.words import odds as wording
from tests.chat.club import BLACKJACK, LOSE, MINUTE, SIXTEEN, WIN, answer, text
from tests.chat.play.handler_room import handler_room
from tests.chat.reading import words
from tests.store.games import ANN, BO, HERE
from tests.store.league.season import CY

ELEVEN = "5s 6h 6d Tc 9s 9h 2c"


room = pytest.fixture(handler_room)


async def rules_of(room):
    return (await room.ask(ANN, room.learning.open_topic, OpenTopic(Topic.RULES))).text


async def last_proof(room):
    """Return what the proof of Ann's last round says."""
    (record,) = await records.recent(room.db, HERE.guild, ANN.id, 1)
    return words(proof_message(record, CardEmojis().writer(Look.COMPACT)))


async def test_a_hint_is_private_and_gives_the_reason_the_rule_of_thumb_and_the_values(club):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal", stake=2)
    hint = answer(await club.tap(club.ann, "Hint"))
    assert hint.ephemeral
    assert text(hint).splitlines() == [
        "-# 16 against a 10",
        "## Hit",
        "Standing wins only if this dealer busts, 23% of the time, so take the 59% risk of busting.",
        "Rule of thumb: with 12 to 16 against 7 to ace, hit.",
        "-# On average, the other moves cost you:",
        "-# Stand: 4% of your stake",  # At a stake of 2, a hit loses 1.014, standing 1.086 and a double 2.028.
        "-# Double: 51% of your stake",
    ]
    assert not (await club.tap(club.ann, "Stand")).ephemeral


async def test_a_hint_names_only_moves_that_this_player_can_pay_for(room):
    await room.choose(limits=Limits(pile=4))
    await room.deal(ANN, ELEVEN, stake=3)
    assert "Double" not in await room.hint(ANN)
    other = HERE._replace(channel=11)
    await room.deal(ANN, ELEVEN, stake=3, rules="casino", here=other)
    assert "## Double for 1" in await room.hint(ANN, other)


async def test_hints_cover_insurance_and_split_hands(club):
    await club.gather(club.ann, cards="8s Ah 8d 6c 8h 3d", rules="casino", insurance=True)
    assert "## No insurance" in await club.says(club.ann, "hint")
    await club.tap(club.ann, "No insurance")
    await club.tap(club.ann, "Split")
    assert "Two 8s against an ace\n## Split" in await club.says(club.ann, "hint")


async def test_hints_can_be_turned_off_and_can_be_asked_for_while_waiting(club):
    await club.gather(club.ann, club.bo, cards="Ts Th 9c Ks Kh 8c")
    assert "20 against a 9\n## Stand" in text(answer(await club.tap(club.bo, "Hint")))
    assert "not in this round" in await club.refusal(club.tap(club.cy, "Hint"))
    await club.tap(club.ann, "Stand")
    assert "not your turn" in await club.refusal(club.tap(club.ann, "Hint"))
    await club.tap(club.bo, "Stand")
    assert club.rounds()[0]["hinted"] == [2]
    await club.slash(club.ann, "table close")
    await club.wait(2 * MINUTE)
    await club.gather(club.ann, cards=SIXTEEN, hints=False)
    assert "Hint" not in club.buttons
    assert "hints off" in await club.refusal(club.slash(club.ann, "hint"))


async def test_rules_state_the_edge_for_the_decks_in_use(room):
    assert "1 deck, you win 0.154% of your stake" in await rules_of(room)
    await room.gather(ANN, BO, CY, c.Actor(104, "Dee"), c.Actor(105, "Eli"), cards="2s 2h 2d 2c 3s 9c")
    assert "2 decks, the dealer wins 0.223% of your stake" in await rules_of(room)


async def test_the_strategy_is_a_private_picture_with_alt_text(club):
    chart = answer(await club.slash(club.ann, "strategy"))
    assert chart.ephemeral
    assert club.download(chart.attachments[0])[1:4] == b"PNG"
    assert "12 stand 4-6; 13-16 stand 2-6; 17-19 stand." in str([part.to_dict() for part in chart.message.components])


@pytest.mark.parametrize("name", ["home", "fun21"])
def test_alt_text_fits_discords_limit(name):
    rules = preset(name).with_variants(Variants(True, True, True, True))
    assert len(str(wording.chart_in_words(strategy(rules).chart))) <= 1024


async def test_decisions_are_graded_but_not_hinted_ones_or_timeouts_and_a_restart_loses_none(room):
    await room.play_alone(ANN, SIXTEEN, SIXTEEN, WIN, stake=2)
    await room.deal(ANN, SIXTEEN)
    await room.hint(ANN)
    await room.restart()
    await room.move(ANN, Move.STAND)
    await room.deal(ANN, SIXTEEN, stake=2)
    room.now += 11 * MINUTE
    await room.tables.apply_event(HERE, c.Tick())
    assert [(round_["hinted"], round_["timeouts"]) for round_ in room.rounds()[-2:]] == [([1], []), ([], [1])]
    stats = await room.stats(ANN)
    # Standing costs 0.0360 of a stake each time. Luck is the -6 less the edge of 0.00154 and all four such costs.
    for line in ("**33%** best moves (1 of 3)", "Unlucky: **6 counters** less", "16 against a 10: hit, not stand (2×)"):
        assert line in stats
    skill = await grades.skill(room.db, HERE.guild, ANN.id)
    assert round(skill.cost / 2, 2) == 0.14
    assert round(skill.luck / 2, 2) == -5.73
    history = await room.history(ANN)
    assert history.count("❌ 16 against a 10: hit, not stand") == 1
    assert "Stand (hinted)" in history
    assert "Stand (out of time)" in history


async def test_a_podium_names_its_sharpest_player_who_need_not_have_won(club):
    await club.gather(club.ann, club.bo, cards="Ts 5h 6c 3s 6h Tc Kd", rounds=1)
    for person in (club.ann, club.bo):
        await club.tap(person, "Stand")
    assert "🎯 Sharpest: **Ann**, 100% right" in club.text


async def test_the_advisor_runs_off_the_event_loop(room, monkeypatch):
    threads = []

    def noting_its_thread(function):
        def noted(*arguments):
            threads.append(threading.current_thread())
            return function(*arguments)

        return noted

    for name in ("hint", "grade", "strategy"):
        monkeypatch.setattr(advisor, name, noting_its_thread(getattr(advisor, name)))
    await room.deal(ANN, SIXTEEN)
    await room.hint(ANN)
    await room.move(ANN, Move.STAND)
    await rules_of(room)
    await room.stats(ANN)
    assert len(threads) == 3
    assert threading.current_thread() not in threads


async def test_the_fingerprint_is_shown_before_the_stake_and_the_seed_only_after_the_round(club):
    await club.slash(club.ann, "table open")
    promised = re.search(r"Next shuffle (\w+)", club.text)[1]
    club.stack(SIXTEEN)
    await club.tap(club.ann, "Start")
    assert f"Shuffle {promised}" in club.text
    assert "secret until" in await club.refusal(club.slash(club.ann, "verify", round="1"))
    await club.tap(club.ann, "Stand")
    assert promised not in club.text
    assert f"`{promised}`" in await club.says(club.bo, "verify")
    answer_to_start = club.requests("POST", "/callback")[1]
    (started,) = re.findall(r"interactions/(\d+)", answer_to_start.path)
    assert club.rounds()[0]["proof"]["salt"] == started


async def test_verify_finds_a_round_by_number_or_code_in_this_server_only(club):
    await club.play_alone(club.ann, BLACKJACK, LOSE)
    first = (await club.ann.autocomplete(club.channel, "verify", "round", "round 1"))[0]["value"]
    for which in ("1", f" {first.upper()} "):
        assert "`A♠` `9♥` `K♦` `8♣`" in await club.says(club.ann, "verify", round=which)
    other = club.env.create_guild("Other")
    ann = other.add_member(club.ann.user)
    elsewhere = await club.says(ann, "verify", where=other.create_text_channel("x"), round=first)
    assert "no such finished round" in elsewhere


@pytest.mark.parametrize("change", ["cards = 'As 9h Kd 7c'", "seed = zeroblob(32)"])
async def test_verify_catches_a_changed_card_or_seed(room, change):
    await room.play_alone(ANN, BLACKJACK)
    await room.db.write(f"UPDATE rounds SET {change}")
    assert "do not check" in await last_proof(room)


async def test_the_script_in_the_docs_deals_the_cards_of_real_rounds(room):
    page = (Path(__file__).parents[3] / "docs/fairness.md").read_text("utf-8")
    script = re.search(r"```python\n(.*?)```", page, re.S)[1]
    for rules in ("home", "casino"):
        await room.play_alone(ANN, "", rules=rules)
        proof = await last_proof(room)
        given = re.search(r"Seed `(\w+)`\nSalt `(\S+)`\nDecks `(\d)`", proof).groups()
        played = room.rounds()[-1]
        cards = played["cards"].split()
        printed = subprocess.check_output([sys.executable, "-c", script, *given, str(len(cards))], text=True)  # noqa: ASYNC221
        assert printed.split() == ["fingerprint", played["proof"]["fingerprint"], *cards]


async def test_a_proof_claims_only_what_the_table_showed(club):
    shown = "last line before the deal"
    not_shown = "did not show it"

    async def claims():
        proof = await club.says(club.ann, "verify")
        return [claim for claim in (shown, not_shown) if claim in proof]

    club.stack(BLACKJACK, BLACKJACK, BLACKJACK)
    await club.slash(club.ann, "deal")
    assert await claims() == [not_shown]
    await club.tap(club.ann, "Stake 1")
    assert await claims() == [shown]
    await club.gather(club.ann)
    assert await claims() == [shown]
    await club.db.write("UPDATE rounds SET shown_first = NULL")
    assert await claims() == []


async def test_the_coach_names_the_cards_of_an_exception_which_is_no_mistake(room):
    await preferences.change(room.db, HERE.guild, ANN.id, lambda old: replace(old, coach=True))
    await room.deal(ANN, "7s Kh 5d 9c 4h 9s")
    await room.move(ANN, Move.HIT)
    (coaching,) = (await room.move(ANN, Move.HIT)).notes
    assert "7+5+4 against a 10: stand, not hit" in words(coaching)
    await room.deal(ANN, SIXTEEN)
    await room.move(ANN, Move.STAND)
    for said in (await room.stats(ANN), await room.history(ANN)):
        assert "7+5+4" not in said
        assert "16 against a 10: hit, not stand" in said
