import pytest

from tests.chat.club import DAY, MINUTE, WIN, answer, buttons, text

TWO_SEATS = "Ts Th 9c Ks Kh 8c"


async def take_a_break(club, who, days):
    question = answer(await club.slash(who, "break", days=days))
    return text(answer(await club.tap(who, "Here", question)))


async def turned_away(club, who):
    """Have someone try to deal, and return the refusal that they get."""
    return await club.refusal(club.slash(who, "deal"))


async def test_a_break_is_asked_about_in_private_and_can_be_called_off(club):
    question = answer(await club.slash(club.ann, "break", days=3))
    assert question.ephemeral
    assert "Take a break for 3 days?" in text(question)
    assert "Nobody can end it early" in text(question)
    assert buttons(answer(await club.tap(club.ann, "Cancel", question))) == []
    await club.play_alone(club.ann, WIN)
    assert club.nets() == [[1]]


async def test_a_break_says_when_it_ends_and_ends_then_leaving_no_trace_after_forgetme(club):
    await club.wait(5 * MINUTE)
    ends = f"<t:{round(club.now + 2 * DAY)}:f>"
    assert ends in await take_a_break(club, club.ann, 2)
    await club.jump(2 * DAY - 10)
    assert ends in await turned_away(club, club.ann)
    assert ends in await club.refusal(club.slash(club.ann, "deal", alone=True))
    await club.wait(11)
    await club.play_alone(club.ann, WIN)
    assert club.nets() == [[1]]
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    assert await club.db.read("SELECT * FROM lasting WHERE kind = 'break'") == []


async def test_neither_an_admin_nor_forgetme_nor_a_shorter_break_nor_a_restart_ends_it_early(club):
    await club.play_alone(club.ann, WIN)
    ends = f"<t:{round(club.now + 30 * DAY)}:f>"
    await take_a_break(club, club.ann, 30)
    await club.slash(club.admin, "settings remove", member=club.ann, tables=True)
    await club.slash(club.admin, "settings readmit", member=club.ann)
    assert ends in await turned_away(club, club.ann)
    question = answer(await club.slash(club.ann, "forgetme"))
    assert "Your break goes on" in text(question)
    await club.tap(club.ann, "Here", question)
    assert ends in await take_a_break(club, club.ann, 1)
    await club.restart(downtime=29 * DAY)
    assert ends in await turned_away(club, club.ann)


@pytest.mark.parametrize("when", ["in the game", "after the game"])
async def test_a_friends_play_again_does_not_seat_someone_on_a_break(club, when):
    await club.gather(club.ann, club.bo, cards=TWO_SEATS, rounds=1)
    await club.tap(club.ann, "Stand")
    if when == "in the game":
        await take_a_break(club, club.ann, 1)
    await club.tap(club.bo, "Stand")
    if when == "after the game":
        await take_a_break(club, club.ann, 1)
    assert "You can play here again" in await club.refusal(club.tap(club.ann, "Play again"))
    await club.tap(club.bo, "Play again")
    assert "Bo" in club.text
    assert "Ann" not in club.text


async def test_a_break_that_is_taken_here_holds_in_no_other_server(club):
    await take_a_break(club, club.ann, 1)
    other = club.env.create_guild("Other")
    await club.play_alone(other.add_member(club.ann.user), WIN, where=other.create_text_channel("cards"))
    assert club.nets() == [[1]]


async def test_a_break_lasts_its_days_by_discords_clock(club):
    club.set_clock(365 * DAY)
    await club.slash(club.ann, "table open")
    await take_a_break(club, club.ann, 7)
    assert club.bot.tables.registry.view(club.location).seated == []
    club.set_clock(400 * DAY)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    await club.jump(7 * DAY - 10)
    assert "on a break" in await turned_away(club, club.ann)
    await club.wait(11)
    await club.play_alone(club.ann, WIN)
    assert club.nets() == [[1]]
