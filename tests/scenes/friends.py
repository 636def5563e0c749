"""These scenes show game nights, a newcomer who only taps, and the morning's post."""

from bot.store.location import Location
from tests.chat.club import BLACKJACK, DAY, HOUR, LOSE, MINUTE, WIN, answer
from tests.chat.conversations import elsewhere
from tests.store.games import plays

ANN_WINS_AS_DEALER = "Ts Td 9h 7s 6d Kc"


async def home_games(club):
    elsewhere(club, channel=club.channel)
    group = Location(-club.channel.id, club.channel.id)
    help_message = answer(await club.slash(club.ann, "help"))
    yield "home-help", help_message
    await club.tap(club.ann, "Home game", help_message)
    friends = {person.id: person for person in club.people[:3]}
    for person in (club.bo, club.cy):
        await club.tap(person, "Stake 2")
    yield "home-lobby", club.table
    club.stack(ANN_WINS_AS_DEALER)
    await club.tap(club.ann, "Start")
    for number in range(6):
        while asked := club.bot.registry.view(group).asked:
            await club.tap(friends[asked[0].id], "Stand")
        if number == 0:
            yield "home-result", club.table
        if number < 5:
            club.stack(ANN_WINS_AS_DEALER)
            dealer = club.bot.registry.view(group).next_dealer
            for person in friends.values():
                if person.id != dealer:
                    await club.tap(person, "Stake 2")
    await club.slash(club.ann, "table close")
    yield "home-podium", club.table
    for command in ("leaderboard", "champions", "stats"):
        yield f"home-{command}", answer(await club.slash(club.ann, command))


async def by_taps(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=2)
    club.stack("As 9h 6d 8c", "Ts 9h Kd 8c 5s", WIN)
    dealt = await club.slash(club.ann, "deal", alone=True)
    table = dealt.response
    yield "taps-welcome", dealt.followups[0]
    await club.tap(club.ann, "Stand", table)
    yield "taps-result", table
    await club.tap(club.ann, "Stake 1", table)
    coach, card = (await club.tap(club.ann, "Hit", table)).followups
    yield "taps-coach", coach
    yield "taps-card", card
    await club.tap(club.ann, "Stake 1", table)
    yield "taps-unranked", table
    await club.tap(club.ann, "Stand", table)
    await club.tap(club.ann, "Leave", table)
    yield "taps-closed", table


async def a_morning(club):
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    yield "daily-settings", answer(await club.slash(club.ann, "settings announce", channel=club.channel, daily=True))
    for person, rounds in ((club.ann, [WIN, BLACKJACK] * 6), (club.bo, [WIN] * 10), (club.cy, [WIN, WIN, LOSE])):
        await plays(club, person, rounds)
    await club.jump(DAY + 9 * HOUR + MINUTE)
    yield "daily-post", club.public()[-1]
