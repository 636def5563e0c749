"""These tests cover a restore as it is seen in Discord. `tests/sessions/safekeeping` has the rules of restoring."""

from bot.preferences import Look
from tests.chat.club import BLACKJACK, SIXTEEN, WEEK, WIN, answer, text
from tests.store.games import plays


async def confirm(club, who, command, label, **options):
    """Use a command, tap a button on its question, and return what the answer says."""
    question = answer(await club.slash(who, command, **options))
    return text(answer(await club.tap(who, label, question)))


async def test_erasures_breaks_and_rulings_outlive_a_restore(club):
    for person in club.people[:5]:
        await plays(club, person, [WIN])
    eli = club.people[4]
    await club.slash(club.admin, "settings remove", member=eli, tables=True)
    await club.slash(club.bo, "table open")
    backup = club.back_up()
    await confirm(club, club.ann, "forgetme", "Here")
    await confirm(club, club.bo, "break", "Here", days=365)
    await club.slash(club.admin, "settings remove", member=club.cy, tables=True)
    await club.slash(club.admin, "settings remove", member=club.dee)
    await club.slash(club.admin, "settings readmit", member=eli)
    await club.restore(backup, ruined=True)
    assert club.bot.tables.registry.view(club.location).seated == []
    assert "on a break" in await club.refusal(club.slash(club.bo, "deal"))
    assert "An admin has stopped you" in await club.refusal(club.slash(club.cy, "deal"))
    for person in (club.ann, club.dee, eli):
        await plays(club, person, [WIN])
    board = await club.says(club.admin, "leaderboard")
    assert [name for name in ("Ann", "Bo", "Cy", "Dee", "Eli") if name in board] == ["Bo", "Eli"]
    assert club.rounds()[0]["players"] == ["forgotten"]


async def test_a_table_whose_round_a_restore_called_off_says_so(club):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.restore(club.back_up())
    assert "called off" in club.text
    assert "Stand" not in club.buttons


async def test_after_a_restore_only_the_champion_has_the_role(club):
    role = club.guild.create_role("Champion")
    await club.slash(club.admin, "settings champion", role=role)
    await plays(club, club.ann, [BLACKJACK] * 10)
    await club.jump(WEEK)
    backup = club.back_up()
    await plays(club, club.bo, [BLACKJACK] * 10)
    await club.jump(WEEK)
    assert role.id not in club.role_ids(club.ann)
    assert role.id in club.role_ids(club.bo)
    await club.restore(backup, ruined=True)
    await club.tend()
    assert role.id in club.role_ids(club.ann)
    assert role.id not in club.role_ids(club.bo)


async def test_a_restore_brings_the_standing_board_up_to_date(club):
    await club.slash(club.admin, "settings board", channel=club.channel)
    board = club.public()[-1]
    backup = club.back_up()
    await club.play_alone(club.ann, WIN, alone=True)
    await club.wait(61)
    assert "Ann" in text(club.public()[-1])
    await club.restore(backup)
    await club.wait(61)
    assert club.public()[-1].id == board.id
    assert "Ann" not in text(club.public()[-1])


async def test_messages_of_another_application_are_posted_afresh_with_their_pictures(club):
    await club.choose_look(Look.FELT)
    await club.slash(club.admin, "settings board", channel=club.channel)
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    old = {message.id for message in club.public()}
    for message in old:
        club.env.inject_error("PATCH", f"*/messages/{message}", status=403, code=50005, times=None)
    await club.restart()
    assert club.table.id not in old
    assert len(club.table.attachments) == 1
    await club.tap(club.ann, "Stand")
    await club.wait(61)
    (new_board,) = [message for message in club.public() if "This week" in text(message) and message.id not in old]
    assert "Ann" in text(new_board)
