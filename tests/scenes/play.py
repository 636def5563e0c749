"""These scenes take place at the table."""

from unittest.mock import patch

from bot.engine.table import dealing
from tests.chat.club import BLACKJACK, LOSE, PUSH, SIXTEEN, WEEK, WIN, answer


async def alone(club):
    club.stack("5s Kh 6d 9c 2h 7c", "8s Ah 8d 6c 3s Ts 9h")
    await club.slash(club.ann, "deal", stake=2)
    yield "alone-turn", club.table
    await club.tap(club.ann, "Hit")
    await club.tap(club.ann, "Hit")
    await club.tap(club.ann, "Stand")
    yield "alone-result", club.table
    await club.slash(club.ann, "table open", rules="casino", insurance=True, surrender=True)
    yield "alone-lobby", club.table
    await club.slash(club.ann, "deal", stake=2)
    yield "alone-insurance", club.table
    await club.tap(club.ann, "Insure")
    yield "alone-every-move", club.table
    await club.tap(club.ann, "Split")
    yield "alone-split", club.table
    await club.tap(club.ann, "Double")
    await club.tap(club.ann, "Stand")
    yield "alone-split-result", club.table
    yield "refusal", answer(await club.slash(club.ann, "deal", stake=9))
    await club.slash(club.ann, "table close")
    yield "alone-podium", club.table


async def seven(club):
    people = club.people[:7]
    await club.slash(club.ann, "table open", rounds=2)
    for number, person in enumerate(people[1:]):
        await club.tap(person, f"Stake {number % 3 + 1}")
    yield "seven-lobby", club.table
    club.stack(
        "As 8c Ah 9d Tc 5h Jd Kh Qd 8h 6d 7s 9s 6c 4s 9c 3h 9h Ts Kc 9c",
        "Ts Th Td Tc Ks Kh Kd 7c 9s 8h 7d As 6s Qh 9d Qc",
    )
    await club.tap(club.ann, "Start")
    for move in ("Split", "Hit", "Stand"):
        await club.tap(club.bo, move)
    yield "seven-turn", club.table
    for person, move in zip(people[2:], ("Stand", "Hit", "Stand", "Double", "Stand"), strict=True):
        await club.tap(person, move)
    for person in people[:3]:
        await club.tap(person, "Stake 2")
    yield "seven-result", club.table
    for person in people[3:]:
        await club.tap(person, "Stake 1")
    yield "seven-second-round", club.table
    yield "standings", answer(await club.slash(club.ann, "table standings"))
    for person in people[:3] + people[4:]:
        await club.tap(person, "Stand")
    yield "seven-podium", club.table
    await club.gather(*people, cards="Ts 9h 8d 7c 6s 5h 4d Ah 9s 8h 7d 6c 5s 4h 3d 8c", insurance=True, stake=2)
    await club.tap(club.bo, "Insure")
    await club.tap(club.cy, "No insurance")
    yield "seven-insurance", club.table


async def own(club):
    club.stack(WIN, "5s Kh 6d 9c 9h", SIXTEEN)
    await club.slash(club.bo, "deal")
    yield "own-offer", (table := answer(await club.slash(club.ann, "deal", stake=2)))
    await club.tap(club.ann, "Play alone", table)
    yield "own-turn", table
    await club.tap(club.ann, "Double", table)
    yield "own-result", table
    await club.tap(club.ann, "Leave", table)
    yield "own-end", table
    await club.wait(11 * 60)
    yield "timed-out", club.table
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    yield "settings-channels", (menu := answer(await club.slash(club.ann, "settings channels")))
    await club.ann.select(menu, [club.guild.create_text_channel("games")])
    yield "not-here", answer(await club.slash(club.ann, "table open"))


async def a_round(club):
    """Yield the frames of the README's animation."""
    club.stack("8s 6h 8d Tc 3h Ks Ts 9d")
    await club.slash(club.ann, "deal", stake=2)
    yield "frame-0", club.table
    for number, label in enumerate(("Split", "Double", "Stand"), 1):
        await club.tap(club.ann, label)
        yield f"frame-{number}", club.table


async def feats(club):
    club.stack(BLACKJACK, "2s 9h 3d 8c 2h 4c 5d", "Ts 9h 6d 8c Kh", PUSH)
    await club.slash(club.admin, "settings table", charlie=True)
    await club.slash(club.ann, "deal", stake=2)
    yield "feat-blackjack", club.table
    for label in ("Stake 3", "Hit", "Hit", "Hit"):
        await club.tap(club.ann, label)
    yield "feat-charlie", club.table
    for label in ("Stake 3", "Hit"):
        await club.tap(club.ann, label)
    yield "bust", club.table
    for label in ("Stake 1", "Stand"):
        await club.tap(club.ann, label)
    yield "push", club.table
    yield "preferences", answer(await club.slash(club.ann, "preferences"))


async def extremes(club):
    await club.slash(club.admin, "settings table", pile=1_000_000, max_stake=1_000_000, rules="fun21")
    club.stack("8s 6h 8d Tc 8h 3c 8c 2d 8s Ks 9d 7s 2c 9s 9c", LOSE, "2s Kh 2d 9c 2h 2c As Ah 3d Ad 3c 3h")
    await club.slash(club.ann, "deal", stake=125_000)
    for label in ("Split", "Split", "Split", "Split", "Stand"):
        await club.tap(club.ann, label)
    yield "five-hands", club.table
    while "Stand" in club.buttons:
        await club.tap(club.ann, "Stand")
    yield "five-hands-result", club.table
    await club.slash(club.ann, "table close")
    await club.slash(club.admin, "settings table", pile=3, max_stake=3, rules="home")
    await club.slash(club.ann, "deal", stake=3)
    await club.tap(club.ann, "Stand")
    yield "refill", club.table
    await club.slash(club.ann, "deal", stake=1)
    for _ in range(7):
        await club.tap(club.ann, "Hit")
    yield "long-hand", club.table
    await club.slash(club.ann, "table close")
    await club.slash(club.admin, "settings table", pile=500, max_stake=100, rules="fun21")
    people = [
        club.ann,
        *map(club.member, ("さくら", "Bartholomew the Magnificent III", "Ольга", "Jo 🎉")),
        club.bo,
        club.cy,
    ]
    await club.gather(
        *people, cards="8s 9h 9d 7c 6s 5h 4d 6h 8d Kh Td 7d Ts 5c 9d Tc 8h 3c 8c 2d 8s Ks 9d 7s", stake=10
    )
    for _ in range(4):
        await club.tap(club.ann, "Split")
    yield "crowded", club.table


async def text_cards(club):
    await club.gather(club.ann, club.bo, cards="Ts Ah 9c 6c 7d 8c")
    yield "text-cards", club.table


async def game_night(club):
    await club.gather(
        *club.people[:4], cards="Ts Ah 9c Kd 6c 7d 2d 8c", dealer="rotate", pace="together", minutes=30, nudge=True
    )
    await club.wait(23)
    yield "rotating-together", club.table
    yield "nudge", club.public()[-1]
    await club.wait(23)
    yield "rotating-result", club.table


async def time_up(club):
    await club.gather(club.ann, cards=SIXTEEN, minutes=1)
    await club.wait(61)
    yield "time-up", club.table


async def points(club):
    await club.gather(*club.people[:3], cards="Ts Ah 9c Kd 6c 9d 9h 8c Kh", rules="points", rounds=2)
    yield "points-turn", club.table
    for person, move in zip(club.people, ("Hit", "Stand", "Stand"), strict=False):
        await club.tap(person, move)
    yield "points-result", club.table
    await club.slash(club.ann, "table close")
    yield "points-podium", club.table


async def learning(club):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal", stake=2)
    yield "hint", answer(await club.tap(club.ann, "Hint"))
    await club.tap(club.ann, "Stand")
    for command in ("strategy", "verify"):
        yield command, answer(await club.slash(club.ann, command))


async def teaching(club):
    club.stack(SIXTEEN, "Ts 4h 2d 9c")
    await club.slash(club.ann, "preferences", coach=True)
    yield "welcome", (await club.slash(club.ann, "deal")).followups[-1]
    yield "coach", answer(await club.tap(club.ann, "Stand"))
    await club.tap(club.ann, "Stake 1")
    yield "hint-exception", answer(await club.tap(club.ann, "Hint"))
    yield "practice-question", (drill := answer(await club.slash(club.ann, "practice")))
    for number in range(10):
        await club.tap(club.ann, "Stand" if number % 2 else "Hit", drill)
        if number < 2:
            yield f"practice-mark-{number}", drill
        await club.tap(club.ann, "Next", drill)
    yield "practice-end", drill
    await club.jump(WEEK)
    await club.play_alone(club.ann, WIN, SIXTEEN)
    stats = await club.slash(club.ann, "stats")
    yield "stats-progress", stats.response
    yield "stats-practice", answer(stats)


async def pontoon(club):
    with patch.object(dealing, "_draw_lots", lambda table, at: club.cy.id):
        await club.gather(*club.people[:3], cards="4s Ah 9c 3d Kh 7c 2h 5c 6s 4h", rules="pontoon", dealer="rotate")
    yield "pontoon-stakes", club.table
    for person in (club.ann, club.bo):
        await club.tap(person, "Stake 2")
    await club.tap(club.ann, "Buy")
    yield "pontoon-my-cards", answer(await club.tap(club.ann, "Twist"))
    yield "pontoon-turn", club.table
    await club.tap(club.ann, "Twist")
    yield "pontoon-bank", club.table
    await club.tap(club.cy, "Twist")
    await club.tap(club.cy, "Stick")
    yield "pontoon-result", club.table
    yield "pontoon-rules", answer(await club.slash(club.ann, "rules"))


async def even_deals(club):
    await club.slash(club.ann, "table open", rules="points", dealer="rotate", rounds=16, minutes=1)
    for person in (club.bo, club.cy):
        await club.tap(person, "Play")
    yield "uneven-deals", club.table
    club.stack("Ts Th 9c 6s 6h 8c")
    await club.tap(club.ann, "Start")
    yield "timed-rotation", club.table
    await club.wait(100)
    yield "past-time", club.table


async def ten_alone(club):
    """Yield a lone player's table after each of ten taps, to show what moves between them."""
    club.stack("5s Kh 6d 9c 2h 7c", "8s 6h 8d Tc 3h Ks Ts 9d", BLACKJACK, "Ts Ah 6d 8c Kh", SIXTEEN)
    await club.slash(club.ann, "deal", stake=2)
    taps = ("Hit", "Hit", "Stand", "Stake 2", "Split", "Double", "Stand", "Stake 3", "Stake 3", "Hit")
    for number, label in enumerate(taps):
        await club.tap(club.ann, label)
        yield f"ten-alone-{number}", club.table


async def ten_of_seven(club):
    people = [
        club.ann,
        *map(club.member, ("さくら", "민준", "王小明", "\U0001d40c\U0001d41a\U0001d431")),
        club.bo,
        club.cy,
    ]
    club.stack("Ts Th Td Tc Ks Kh Kd 7c 9s 8h 2d As 6s Qh 9d Qc 5c Jd")
    await club.slash(club.ann, "table open", pace="together")
    for person in people:
        await club.tap(person, "Stake 2")
    await club.tap(club.ann, "Start")
    taps = [(0, "Stand"), (2, "Hit"), (1, "Stand"), (4, "Hit"), (2, "Stand"), (5, "Stand"), (6, "Stand")]
    for number, (who, label) in enumerate([*taps, (0, "Stake 3"), (1, "Stake 1"), (6, "Leave")]):
        await club.tap(people[who], label)
        yield f"ten-of-seven-{number}", club.table


async def away(club):
    club.stack(SIXTEEN, *["Ts Th 9c 9s 9h 8c"] * 2)
    await club.slash(club.bo, "deal", rules="points")
    yield "join-offer", answer(await club.tap(club.ann, "Hit"))
    await club.slash(club.cy, "deal")
    await club.tap(club.bo, "Stand")
    for _ in range(2):
        await club.slash(club.bo, "deal")
        await club.tap(club.bo, "Stand")
        await club.wait(46)
    yield "lost-seat", club.table
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal", alone=True)
    yield "still-waiting", answer(await club.slash(club.ann, "deal"))
