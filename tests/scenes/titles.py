from tests.chat.club import BLACKJACK, WEEK, WIN, answer
from tests.chat.conversations import elsewhere
from tests.chat.cup.evening import REST, CupEvening, all_beat_the_dealer
from tests.rig.venues import AMONG_PEOPLE
from tests.store.games import plays


def make_ann_an_admin(club):
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)


async def an_absentee(club):
    cup = await CupEvening(club).call(3)
    await cup.start()
    club.env.hurry()
    for _ in range(21):
        club.stack(all_beat_the_dealer(3))
        for person, stake in ((club.bo, 2), (club.cy, 1)):
            await club.tap(person, f"Stake {stake}")
        if "Stand" not in club.buttons:
            await club.wait(91 if not club.rounds() else 21)
        for person in (club.bo, club.cy):
            await club.tap(person, "Stand")
        if club.bot.registry.cups and "Stand" in club.buttons:
            await club.wait(21)
    await club.wait(REST)
    yield "absentee-podium", cup.podium
    yield "absentee-place", await cup.tap(club.ann, "My place")


async def a_title(club):
    make_ann_an_admin(club)
    await club.slash(club.ann, "settings remove", member=club.bo)
    cup = await CupEvening(club).call(4)
    await cup.start()
    stakes = dict(zip(cup.people, (2, 3, 1, 1), strict=True))
    for _ in range(5):
        await cup.final_hand(stakes, all_beat_the_dealer(4))
    for person in cup.people[2:]:
        await club.tap(person, "Leave the cup", answer(await club.slash(person, "leave")))
    for _ in range(16):
        await cup.final_hand({club.ann: 2, club.bo: 3}, all_beat_the_dealer(2))
    await club.wait(2 * REST)
    yield "title-passed-on", cup.podium
    yield "title-stats", answer(await club.slash(club.ann, "stats"))
    await club.slash(club.ann, "settings ranked", rounds_a_day=0)
    for rounds in (50, 10):
        await plays(club, club.ann, [WIN] * rounds)
        await club.jump(WEEK)
    yield "title-hall", answer(await club.slash(club.ann, "champions"))
    yield "title-void-question", (asked := answer(await club.slash(club.ann, "settings void", cup=club.ann.name)))
    await club.tap(club.ann, "Void", asked)
    yield "title-void", asked


async def a_held_week(club):
    make_ann_an_admin(club)
    elsewhere(club, AMONG_PEOPLE, club.channel)
    yield "group-change", answer(await club.slash(club.ann, "settings ranked", rounds_a_day=2))
    await club.play_alone(club.bo, BLACKJACK)
    await club.play_alone(club.ann, BLACKJACK, BLACKJACK)
    yield "day-small-stakes", club.private(club.ann)[-1]
    yield "group-held-stakes", answer(await club.slash(club.ann, "settings table", pile=1000, max_stake=1000))
    yield "group-held-week", answer(await club.slash(club.ann, "settings week", day="Friday"))
