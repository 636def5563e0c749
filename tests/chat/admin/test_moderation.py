import pytest

from tests.chat.club import BLACKJACK, DAY, LOSE, MINUTE, SIXTEEN, WEEK, WIN, answer, buttons, text
from tests.chat.shortcuts import skip
from tests.store.games import plays

BARRED = "An admin has stopped you from playing"


@pytest.fixture
async def played(club):
    await plays(club, club.ann, [BLACKJACK, BLACKJACK])
    await plays(club, club.bo, [WIN])


async def propose(club, **options):
    question = answer(await club.slash(club.admin, "settings void", **options))
    assert question.ephemeral
    return question


async def void(club, **options):
    """Ask for a void, confirm it, and return the message that says it is done."""
    return answer(await club.tap(club.admin, "Void", await propose(club, **options)))


async def ranking(club, **options):
    """Audit the database, and return each name on the leaderboard with its net."""
    club.rounds()
    lines = (await club.says(club.cy, "leaderboard", **options)).splitlines()
    return [line.split(" ", 1)[1].split(" · ")[0] for line in lines if "**" in line]


async def bar(club, person):
    return await club.says(club.admin, "settings remove", member=person, tables=True)


async def test_everyones_void_empties_the_week_and_undo_adds_it_to_what_came_since(club, played):
    done = await void(club)
    assert await ranking(club) == []
    assert "No such rounds" in text(await propose(club))
    await plays(club, club.ann, [LOSE])
    await club.restart()
    assert "3 results are back" in text(answer(await club.tap(club.admin, "Undo", done)))
    assert await ranking(club) == ["**Ann** +2", "**Bo** +1"]


async def test_one_member_can_be_put_back_by_command(club, played):
    refusal = text(await propose(club, undo=True))
    assert "No such rounds" in refusal
    assert "Give `member`" in refusal
    await void(club)
    assert "1 result is back" in text(await propose(club, member=club.bo, undo=True))
    assert await ranking(club) == ["**Bo** +1"]


async def test_nothing_is_voided_until_it_is_confirmed(club, played):
    question = await propose(club)
    assert "3 results come off" in text(question)
    cancelled = answer(await club.tap(club.admin, "Cancel", question))
    assert text(cancelled) == "Nothing was changed."
    assert buttons(cancelled) == []
    assert await ranking(club) == ["**Ann** +3", "**Bo** +1"]


async def test_someone_who_is_no_longer_an_admin_can_neither_void_nor_undo(club, played):
    done = await void(club, member=club.ann)
    question = await propose(club)
    club.role_ids(club.admin).clear()
    assert "Manage Server" in await club.refusal(club.tap(club.admin, "Void", question))
    assert "Manage Server" in await club.refusal(club.tap(club.admin, "Undo", done))
    assert await ranking(club) == ["**Bo** +1"]


async def test_the_next_weeks_end_makes_a_void_final_and_voided_rounds_win_nothing(club):
    await plays(club, club.ann, [BLACKJACK] * 10)
    await plays(club, club.bo, [WIN])
    done = await void(club, member=club.ann)
    question = await propose(club)
    await skip(club, 4 * DAY + MINUTE)
    assert "The week is over" in text(club.public()[-1])
    assert "Ann" not in text(club.public()[-1])
    await skip(club, WEEK)
    await plays(club, club.bo, [WIN])
    assert "final" in await club.refusal(club.tap(club.admin, "Undo", done))
    assert "final" in await club.refusal(club.tap(club.admin, "Void", question))
    assert "cannot be put back" in text(await propose(club, undo=True))
    assert await ranking(club, period="all") == ["**Bo** +2"]


async def test_the_standing_board_follows_a_void(club, played):
    wall = club.guild.create_text_channel("league")
    await club.slash(club.admin, "settings board", channel=wall)
    assert "2 results are off the leaderboard" in text(await void(club, member=club.ann))
    await club.wait(MINUTE + 1)
    assert "Ann" not in text(club.public(wall)[0])
    assert "Best today: **Bo**" in text(club.public(wall)[0])


@pytest.mark.usefixtures("small_stakes")
async def test_a_bar_from_the_tables_shuts_every_way_in_until_readmit(club):
    await club.slash(club.bo, "table open")
    await club.slash(club.admin, "settings remove", member=club.ann)
    await bar(club, club.ann)
    assert "**Off the leaderboard and the tables**: **Ann**" in await club.says(club.admin, "settings show")
    assert BARRED in await club.refusal(club.tap(club.ann, "Stake 1"))
    await club.restart()
    for command, options in (("deal", {}), ("deal", {"alone": True}), ("table open", {})):
        assert BARRED in await club.refusal(club.slash(club.ann, command, **options))
    await club.slash(club.admin, "settings readmit", member=club.ann)
    club.stack(BLACKJACK)
    await club.slash(club.ann, "deal", alone=True)
    assert await ranking(club) == ["**Ann** +1½"]


@pytest.mark.usefixtures("small_stakes")
async def test_a_barred_players_hands_are_settled_and_their_friend_plays_on(club):
    await club.gather(club.ann, club.bo, cards="Ts Th 9c Ks Kh 8c")
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal", alone=True)
    await bar(club, club.ann)
    assert club.nets() == [[-1]]
    await club.tap(club.bo, "Stand")
    assert club.nets() == [[-1], [1, 1]]


async def test_neither_forgetme_nor_a_plain_removal_lifts_a_bar(club):
    await bar(club, club.ann)
    await club.slash(club.admin, "settings remove", member=club.ann)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    await club.restart(downtime=2 * WEEK)
    assert BARRED in await club.refusal(club.slash(club.ann, "deal"))
    await club.slash(club.admin, "settings readmit", member=club.ann)
    await club.play_alone(club.ann, WIN)
    assert club.nets() == [[1]]


@pytest.mark.parametrize("its_id_is_known", [True, False])
async def test_voiding_last_weeks_cheat_moves_the_titles_the_role_and_the_announcement(club, its_id_is_known):
    async def state():
        """Return who has the role, and who is named in the hall of fame and in the announcement."""
        (announcement,) = [message for message in club.public() if "Well played" in text(message)]
        wearers = [person.name for person in (club.ann, club.bo) if role.id in club.role_ids(person)]
        hall_of_fame = await club.says(club.cy, "champions")
        return wearers, [named_in(hall_of_fame), named_in(text(announcement))]

    def named_in(words):
        return [name for name in ("Ann", "Bo") if f"**{name}**" in words]

    role = club.guild.create_role("Champion", position=1)
    await club.slash(club.admin, "settings champion", role=role)
    await plays(club, club.ann, [BLACKJACK] * 10, stake=3)
    await plays(club, club.bo, [BLACKJACK] * 10)
    await skip(club, WEEK)
    assert await state() == (["Ann"], [["Ann"], ["Ann", "Bo"]])
    if not its_id_is_known:  # A week that was announced in format 2 has no stored message id.
        await club.db.write("UPDATE periods SET posted_as = NULL")
    question = await propose(club, member=club.ann)
    assert "Void last week?" in text(question)
    await club.tap(club.admin, "Void", question)
    await club.wait(1)
    assert await state() == (["Bo"], [["Bo"], ["Bo"]])
    assert "⭐ 1 day" in await club.says(club.bo, "stats")
    await club.tap(club.admin, "Undo", question)
    await club.wait(1)
    assert await state() == (["Ann"], [["Ann"], ["Ann", "Bo"]])
    assert len(club.rounds()) == 20


async def test_last_week_can_be_named_and_its_announcement_goes_with_all_its_rounds(club, played):
    await skip(club, WEEK)
    await plays(club, club.ann, [WIN])
    await void(club, week="last")
    await club.wait(1)
    assert await ranking(club, period="all") == ["**Ann** +1"]
    assert "Week of" not in str(list(map(text, club.public())))
