"""These scenes show cups."""

from tests.chat.club import BLACKJACK, DAY, HOUR, LOSE, MINUTE, SIXTEEN, WIN, answer
from tests.chat.cup.evening import REST, CupEvening, all_beat_the_dealer


async def cup_of_two(club):
    cup = await CupEvening(club).call(0)
    yield "cup-empty", cup.message
    yield "cup-controls", cup.controls
    yield "cup-joined", await cup.join(club.ann)
    await cup.join(club.bo)
    yield "cup-second", answer(await club.slash(club.ann, "cup"))
    await cup.start()
    yield "cup-two-call", cup.finalists_call
    yield "cup-two-begun", cup.mine[club.ann.id]
    yield "cup-two-opening", club.table
    yield "cup-two-way", await cup.tap(club.ann, "Play")
    await cup.final_hand({club.ann: 3, club.bo: 1}, all_beat_the_dealer(2))
    yield "cup-two-result", club.table
    await club.tap(club.bo, "Leave the cup", answer(await club.slash(club.bo, "leave")))
    await club.wait(REST)
    yield "cup-two-podium", cup.podium
    await club.slash(club.ann, "cup", minutes=1)
    await club.wait(MINUTE + REST)
    yield "cup-too-few", club.public()[-1]


async def cup_of_thirty(club):
    await club.slash(club.admin, "settings cup", day="Friday")
    cup = await CupEvening(club).call(30)
    ann = club.ann
    await club.wait(REST)
    yield "cup-entry", cup.message
    await cup.start()
    yield "cup-heat-opening", (mine := cup.mine[ann.id])
    club.stack(SIXTEEN)
    await club.tap(ann, "Stake 2", mine)
    yield "cup-heat-hand", mine
    await club.tap(ann, "Stand", mine)
    await cup.hands(ann, WIN, WIN, LOSE, WIN, WIN, BLACKJACK, stake=2)
    yield "cup-heat-done", mine
    rivals = cup.people[1:9]
    for number, rival in enumerate(rivals):
        await cup.hands(rival, *[WIN] * (2 + number // 3), stake=3)
    await club.wait(REST)
    yield "cup-heat-one", cup.message
    await cup.end_heat()
    yield "cup-heat-two", cup.message
    yield "cup-second-opening", mine
    await cup.hands(ann, WIN, stake=3)
    yield "cup-second-result", mine
    await cup.hands(ann, WIN, stake=3)
    await cup.end_heat()
    yield "cup-finalist", mine
    yield "cup-final-on", cup.message
    yield "cup-final-call", cup.finalists_call
    for number, onlooker in enumerate(cup.people[10:16]):
        await club.tap(onlooker, ("Ann", "Hal", "Ann")[number % 3], cup.finalists_call)
    await club.wait(REST)
    yield "cup-final-opening", club.table
    finalists = [person for person in cup.people if club.bot.registry.cups[club.location].has_a_chance(person.id)]
    for hand in range(7):
        club.stack(all_beat_the_dealer(7) if hand % 3 else "Ts 9d 8h Tc 7s Jd 9h 9c Ks Kd Kh 7c Qs 6d Qh Tc")
        for number, who in enumerate(finalists):
            staked = await club.tap(who, f"Stake {3 - number * (hand + 1) % 3}")
            if (hand, number) == (3, 0):
                yield "cup-final-stake-note", answer(staked)
            if (hand, number) == (6, 2):
                yield "cup-final-last-stakes", club.table
            if (hand, number) == (3, 2):
                yield "cup-final-staking", club.table
        if hand == 3:
            yield "cup-final-hand", club.table
        for who in finalists:
            await club.tap(who, "Stand")
    await club.wait(REST)
    yield "cup-final-over", club.public()[-3]
    yield "cup-podium", cup.podium
    yield "cup-reminded", answer(await club.tap(ann, "Remind me", cup.podium))
    yield "cup-won", cup.message
    yield "cup-place", await cup.tap(ann, "My place")
    yield "cup-champions", answer(await club.slash(ann, "champions"))


async def weekly_cup(club):
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    role = club.guild.create_role("Cards", mentionable=True)
    yield "cup-settings", answer(await club.slash(club.ann, "settings cup", day="Friday", hour=20, role=role))
    await club.slash(club.ann, "settings board", channel=club.channel)
    yield "cup-board", club.public()[-1]
    await club.jump(DAY + 19 * HOUR + 51 * MINUTE)
    yield "cup-weekly", club.public()[-1]
    yield "cup-moved", answer(await club.slash(club.ann, "settings cup", hour=21, minute=30))
    cup = CupEvening(club)
    for person in club.people:
        await cup.join(person)
    await club.wait(9 * MINUTE + REST)
    yield "cup-start-call", club.public()[-1]
    yield "cup-cancelling", answer(await club.tap(club.ann, "Cancel", answer(await club.slash(club.ann, "cup"))))
    await club.wait(30)
    await cup.end_heat()
    for person in club.people[1:5]:
        await cup.hands(person, WIN, WIN, stake=3)
    await cup.hands(club.ann, WIN)
    await cup.end_heat()
    yield "cup-missed", cup.mine[club.ann.id]
    await club.tap(club.ann, "Bo", cup.mine[club.ann.id])
    yield "cup-backing", cup.mine[club.ann.id]
