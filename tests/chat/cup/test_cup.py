"""These tests play cups from their call to their end."""

from bot.store import audit
from bot.store.db import files
from tests.chat.club import LOSE, MINUTE, SIXTEEN, WIN, answer, buttons, nodes, text
from tests.chat.cup.evening import REST, CupEvening, all_beat_the_dealer
from tests.chat.cup.shortcuts import StagedCup, in_the_first_heat


async def test_a_cup_of_eight_goes_from_its_calling_to_the_hall_of_fame_and_counts_on_no_board(club):
    cup = await StagedCup(club).call(0)
    for person in club.people:
        await cup.join(person)
    await club.tap(club.ann, "Start now", cup.controls)
    await club.wait(REST)
    for stake, person in zip((3, 2, 1), club.people, strict=False):
        await cup.hands(person, WIN, stake=stake)
    await cup.hands(club.dee, LOSE)
    await cup.end_heat()
    await cup.end_heat()
    assert "You played no hand" in cup.sees(club.people[4])
    finalists = {club.ann: 1, club.bo: 3, club.cy: 3, club.dee: 2}
    await cup.stage_final_hands(finalists, *[all_beat_the_dealer(4)] * 6)
    await cup.final_hand(finalists, all_beat_the_dealer(4))
    await club.wait(REST)
    assert "**Bo** wins the cup" in text(cup.podium)
    assert "A tie goes to whoever qualified higher" in text(cup.podium)
    assert "🥈 **Cy** +21" in text(cup.podium)
    assert "**Bo** wins the cup" in text(cup.message)
    assert "Your place: 4 of 8" in text(await cup.tap(club.ann, "My place"))
    assert len(club.public()) == 4
    posts = [sent.json["allowed_mentions"] for sent in club.requests("POST", f"{club.channel.id}/messages")]
    mentioned = [sorted(map(int, post.get("users", []))) for post in posts]
    assert mentioned == [[], sorted(finalist.id for finalist in finalists), [club.bo.id]]
    rounds = club.rounds()
    assert [round_["cup_stage"] for round_ in rounds] == ["heat 1"] * 4 + ["final"] * 7
    assert len({round_["cup"] for round_ in rounds}) == 1
    for round_ in rounds:
        assert not any(round_["ranked"])
    fame = await club.says(club.ann, "champions")
    assert "**Cups**\n🏆 **Bo**" in fame
    assert "8 entrants" in fame
    assert "20 ranked rounds left" in await club.says(club.bo, "balance")
    assert await club.db.read("SELECT * FROM standings") == []
    assert await club.db.read("SELECT * FROM seats WHERE decisions") == []
    await club.db.write("UPDATE entrants SET won = finalist AND final = 42")
    with files.reading(club.path) as connection:
        (fault,) = audit.faults(connection)
    assert "another winner" in fault


async def test_it_works_when_no_unasked_edit_of_a_private_message_arrives(club):
    club.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015, times=None)
    cup = await in_the_first_heat(club, tapping=[club.ann])
    mine = cup.mine[club.ann.id]
    assert "You are in the cup" in text(mine)
    await club.tap(club.ann, "Play", mine)
    await cup.hands(club.ann, *[WIN] * 7)
    await club.tap(club.ann, "Play", mine)
    assert "Finished: 1 of 8" in text(mine)
    mine = answer(await club.slash(club.ann, "deal"))
    assert "over for you" in text(mine)
    assert len(club.rounds()) == 7
    await cup.end_heat()
    await club.tap(club.ann, "Play", mine)
    assert "Heat 2 of 2" in text(mine)
    assert "Your score is **+7**, level with the last place in the final." in text(mine)
    await cup.end_heat()
    await club.tap(club.ann, "Stake 1", mine)
    assert "Your place: 1 of 8" in text(mine)


async def test_typed_moves_go_to_the_heat_beside_an_ordinary_table_and_scores_stay_hidden(club):
    cup = await in_the_first_heat(club)
    club.stack(SIXTEEN + " 5s")
    assert "Heat 1 · hand 1 of 7" in await club.says(club.ann, "deal", stake=3)
    assert "no hints" in await club.refusal(club.slash(club.ann, "hint"))
    assert "ends by itself" in text(answer(await club.slash(club.ann, "table close")))
    assert "Score **+3**" in await club.says(club.ann, "hit")
    await club.play_alone(club.member("Onlooker"), WIN)
    await club.wait(REST)
    assert "+3" not in text(cup.message)
    assert [round_.get("cup_stage") for round_ in club.rounds()] == ["heat 1", None]


async def test_someone_can_join_in_the_first_heat_but_not_later_and_a_hand_in_play_is_played_out(club):
    cup = await in_the_first_heat(club)
    late = club.member("Late")
    assert "Heat 1 of 2" in text(await cup.join(late))
    join = next(node["custom_id"] for node in cup.nodes if node.get("label") == "Join")
    club.stack(WIN)
    await club.tap(late, "Stake 3", cup.mine[late.id])
    await cup.end_heat()
    assert "**Late** −3" in text(cup.message)
    assert "of 9" in text(cup.message)
    assert "too late" in text(answer(await club.tap_by_id(club.member("Later"), join, cup.message)))


async def test_only_its_caller_or_a_moderator_is_shown_how_to_start_or_cancel_it_and_only_they_can(club):
    cup = await StagedCup(club).call(1)
    assert buttons(cup.message) == ["Join"]
    assert "two entrants" in text(answer(await club.tap(club.ann, "Start now", cup.controls)))
    await cup.join(club.bo)
    await cup.stage_entries(club.people[2:])
    assert buttons(answer(await club.slash(club.bo, "cup"))) == ["Join"]
    start, cancel = (node["custom_id"] for node in nodes(cup.controls) if "custom_id" in node)
    assert "Only whoever called" in text(answer(await club.tap_by_id(club.bo, start, cup.message)))
    assert "Only a moderator" in text(answer(await club.tap_by_id(club.bo, cancel, cup.message)))
    await club.tap(club.ann, "Start now", cup.controls)
    await club.wait(REST)
    assert buttons(cup.message) == ["Play", "Join"]
    assert "Only a moderator" in text(answer(await club.tap_by_id(club.ann, cancel, cup.message)))
    club.stack(WIN)
    await club.tap(club.bo, "Stake 1", cup.mine[club.bo.id])
    moderators_copy = answer(await club.slash(club.admin, "cup"))
    await club.tap(club.admin, "Cancel", moderators_copy)
    await club.tap(club.admin, "Cancel the cup", moderators_copy)
    await club.wait(REST)
    assert "called off" in text(cup.message)
    assert "called off" in cup.sees(club.bo)
    assert club.nets() == [[1]]
    assert buttons(cup.message) == []
    assert club.bot.registry.cups == {}


async def test_with_fewer_than_two_it_is_called_off_and_leaving_before_the_start_leaves_no_trace(club):
    cup = await CupEvening(club).call(2, minutes=1)
    await cup.join(club.bo)
    await club.tap(club.bo, "Leave", cup.mine[club.bo.id])
    await club.wait(REST)
    assert "1 entrant: **Ann**" in text(cup.message)
    await club.wait(MINUTE)
    assert "Too few" in text(cup.message)
    assert "Too few" in cup.sees(club.ann)


async def test_a_typed_stake_in_the_final_is_private_and_an_onlooker_can_bring_the_table_down(club):
    await in_the_first_heat(club, 2)
    assert answer(await club.slash(club.ann, "deal", stake=3)).ephemeral
    assert "The top score wins" in await club.says(club.cy, "table show")


async def test_a_finalist_who_was_away_gets_back_in_with_any_stake_button(club):
    await in_the_first_heat(club, 2)
    stake = next(node["custom_id"] for node in nodes(club.table) if node.get("label") == "3")
    club.stack(*[all_beat_the_dealer(2)] * 6)
    await club.wait(160)
    await club.tap_by_id(club.ann, stake, club.table)
    assert "stake 3" in club.text


async def test_a_newcomer_is_told_how_to_play_once_as_they_join(club):
    cup = await CupEvening(club).call(0)
    first = await club.tap(club.bo, "Join", cup.message)
    assert len(first.followups) == 1
    second = await club.tap(club.bo, "Join", cup.message)
    assert len(second.followups) == 0


async def test_whoever_leaves_a_heat_cannot_join_again_and_the_next_in_line_moves_up(club):
    cup = await in_the_first_heat(club)
    for stake, person in zip((3, 3, 2, 2, 1), club.people, strict=False):
        await cup.stage_heat_hands(person, WIN, stake=stake)
    await go(club, club.ann, "leave")
    assert "cannot come back" in text(await cup.join(club.ann))
    await cup.skip_the_heats()
    assert "**Eli**" in club.text
    assert "Ann" not in club.text


async def go(club, who, how):
    """Make someone go, in one of four ways: "leave" the cup, be barred ("bar"), take a "break", or "forgetme"."""
    if how == "leave":
        await club.tap(who, "Leave the cup", answer(await club.slash(who, "leave")))
    elif how == "bar":
        await club.slash(club.admin, "settings remove", member=who, tables=True)
    elif how == "break":
        await club.tap(who, "Here", answer(await club.slash(who, "break", days=1)))
    else:
        await club.tap(who, "Here", answer(await club.slash(who, "forgetme")))


async def test_the_cups_message_is_edited_once_in_five_seconds_however_many_join(club):
    cup = await CupEvening(club).call(8)
    assert len(club.requests("PATCH", "@original")) == 1
    await club.wait(5.5)
    assert len(club.requests("PATCH", "@original")) == 2
    assert "8 entrants" in text(cup.message)
