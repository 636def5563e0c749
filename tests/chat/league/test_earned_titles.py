"""These tests cover what people are told of stakes, grades and cups' titles, and that a week is announced once."""

from tests.chat.club import BLACKJACK, DAY, HOUR, LOSE, MINUTE, WEEK, WIN, answer, text
from tests.chat.cup.evening import REST, CupEvening
from tests.chat.shortcuts import skip
from tests.store.games import plays

TIP = "You staked less than 3 all day"
ANN_ALONE_WINS = "Ts 8d 8h 8c 9h Ks 9s 9c 9d Tc"


async def test_a_newcomer_stakes_the_largest_and_a_chosen_stake_follows_them_to_another_table(club):
    club.stack(BLACKJACK, BLACKJACK, BLACKJACK)
    await club.slash(club.ann, "deal")
    await club.tap(club.ann, "Stake 2")
    await club.slash(club.ann, "deal", alone=True)
    assert [round_["stakes"] for round_ in club.rounds()] == [[3], [2], [2]]


async def test_a_day_of_small_stakes_is_remarked_on_once(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=2)
    for stakes, times_told in (((1, 3), 0), ((1, 2), 1), ((1, 1), 1)):
        for stake in stakes:
            await club.play_alone(club.ann, BLACKJACK, stake=stake)
        assert sum(TIP in text(message) for message in club.private(club.ann)) == times_told
        await skip(club, DAY)


async def test_the_weeks_sharpest_is_remembered_and_a_tie_goes_to_more_decisions(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=0)
    await plays(club, club.ann, [WIN] * 50)
    await plays(club, club.bo, [LOSE] * 51)
    await skip(club, WEEK)
    assert "Sharpest: **Bo**, 100%" in text(club.public()[-1])
    hall = await club.says(club.ann, "champions")
    assert "**Ann** +50" in hall
    assert "Sharpest: **Bo**" in hall
    assert "Sharpest in 1 week" in await club.says(club.bo, "stats")
    await club.tap(club.admin, "Void", answer(await club.slash(club.admin, "settings void", member=club.bo)))
    assert "Sharpest in 1 week" in await club.says(club.ann, "stats")


async def ann_wins_a_cup_of_four(club):
    """Play a cup of four, which Ann wins when the others leave after five hands."""
    cup = await CupEvening(club).call(4)
    await cup.start()
    for _ in range(5):
        await cup.final_hand(dict.fromkeys(cup.people, 1), ANN_ALONE_WINS)
    for person in cup.people[1:]:
        await club.tap(person, "Leave the cup", answer(await club.slash(person, "leave")))
    await club.wait(2 * REST)
    return cup


async def test_a_cups_title_is_on_record_until_an_admin_voids_it(club):
    await ann_wins_a_cup_of_four(club)
    assert "🏆 1 cup" in await club.says(club.ann, "stats")
    (offered,) = await club.admin.autocomplete(club.channel, "settings void", "cup", "ann")
    question = answer(await club.slash(club.admin, "settings void", cup=offered["value"]))
    await club.tap(club.admin, "Void", question)
    assert "Ann" not in await club.says(club.bo, "champions")
    assert "no record yet" in await club.says(club.ann, "stats")
    assert "Pick `cup` from the list" in await club.says(club.admin, "settings void", cup="Ann")
    assert club.rounds()
    assert "back in the hall" in await club.says(club.admin, "settings void", cup=" ANN ", undo=True)
    assert "Ann" in await club.says(club.cy, "champions")


async def test_only_an_admin_voids_a_title_and_not_with_a_member(club):
    assert "without `member`" in await club.says(club.admin, "settings void", cup="Ann", member=club.ann)
    await club.slash(club.ann, "table open")
    assert "Manage Server" in await club.refusal(club.tap_by_id(club.bo, "void-cup:1:0", club.table))


async def test_a_restored_week_has_one_post_which_is_mended(club):
    await club.slash(club.admin, "settings week", day="Thursday", hour=1)
    await plays(club, club.ann, [BLACKJACK] * 10)
    backup = club.back_up()
    await plays(club, club.bo, [BLACKJACK] * 11)
    await club.wait(HOUR + MINUTE)
    await club.restore(backup)
    await club.tend()
    (post,) = club.public()
    assert "**Ann** wins the week" in text(post)


async def test_of_weeks_that_were_never_announced_only_the_last_is(club):
    await club.gateway_says("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    for person in (club.ann, club.bo, club.cy):
        await plays(club, person, [BLACKJACK] * 10)
        await skip(club, WEEK)
    assert club.public() == []
    await club.restart()
    (post,) = club.public()
    assert "**Cy** wins the week" in text(post)
