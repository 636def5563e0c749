"""These scenes show the league, and what is read away from the table."""

from tests.chat.club import BLACKJACK, DAY, LOSE, PUSH, SIXTEEN, WEEK, WIN, answer
from tests.store.games import plays


async def reading(club):
    for number, person in enumerate(
        [*club.people, *map(club.member, ("Ida", "Jo", "Bartholomew the Magnificent III"))]
    ):
        await club.play_alone(
            person, *[LOSE] * (not number), *[WIN, BLACKJACK, WIN][: number % 4], stake=number % 3 + 1
        )
    await club.play_alone(club.bo, WIN, rules="casino")
    for command in ("leaderboard", "balance", "help", "rules"):
        yield command, answer(await club.slash(club.ann, command))


async def front_door(club):
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    page = answer(await club.slash(club.ann, "help"))
    yield "help-commands", answer(await club.tap(club.ann, "All commands", page))
    yield "settings-new", (shown := answer(await club.slash(club.ann, "settings show")))
    await club.tap(club.ann, "Set up here", shown)
    yield "set-up", shown
    await club.ann.select(shown, ["Europe/London"], custom_id="set-up-step:zone")
    await club.tap(club.ann, "Make a champion's role", shown)
    yield "set-up-further", shown
    yield "settings-saved", answer(await club.slash(club.ann, "settings table", pile=50, look="compact"))


async def league(club):
    await club.play_alone(club.ann, *[WIN, LOSE, LOSE, BLACKJACK, WIN, WIN] * 3, stake=2)
    await club.play_alone(club.bo, *[BLACKJACK] * 4, stake=1)
    await club.play_alone(club.cy, WIN, stake=3)
    await club.jump(WEEK)
    yield "announcement", club.public()[-1]
    await club.play_alone(club.ann, WIN, SIXTEEN, BLACKJACK)
    await club.play_alone(club.ann, SIXTEEN)
    for command in ("champions", "stats", "history", "forgetme"):
        yield command, answer(await club.slash(club.ann, command))
    ann = club.ann
    club.env.backend.get_member(club.guild.id, ann.id).role_ids.append(club.guild.roles["Admin"].id)
    await club.slash(ann, "settings remove", member=club.cy)
    await club.slash(ann, "settings champion", role=club.guild.create_role("Champion"))
    yield "settings", answer(await club.slash(ann, "settings week", timezone="london", hour=18))
    await club.db.write("UPDATE servers SET role_refused = 1")
    yield "settings-warning", answer(await club.slash(ann, "settings show"))
    for command in ("ranked", "export"):
        yield f"settings-{command}", answer(await club.slash(ann, f"settings {command}"))


async def allowance(club):
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    yield "allowance-settings", answer(await club.slash(club.ann, "settings ranked", rounds_a_day=2))
    await club.play_alone(club.bo, BLACKJACK, stake=2)
    club.stack(WIN, LOSE, WIN)
    table = answer(await club.slash(club.ann, "deal", alone=True, stake=2))
    for name in ("allowance-left", "allowance-used-up", "allowance-past"):
        if name != "allowance-left":
            await club.tap(club.ann, "Stake 1", table)
        await club.tap(club.ann, "Stand", table)
        yield name, table
    await club.gather(club.ann, club.cy, cards="Ts As 9c Ks Kh 8c", stake=3)
    await club.tap(club.ann, "Stand")
    yield "allowance-shared", club.table


async def community(club):
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    club.env.backend.guilds[club.guild.id].system_channel_id = club.channel.id
    await club.restart()
    with club.env._bot_scope():
        club.bot.dispatch("guild_join", club.bot.get_guild(club.guild.id))
    await club.env.settle()
    yield "hello", club.public()[-1]
    await club.play_alone(club.bo, *[BLACKJACK] * 10)
    await club.jump(WEEK)
    for number, person in enumerate(club.people[:4]):
        await club.play_alone(person, *[BLACKJACK] * (number + 1), stake=2)
    await club.slash(club.ann, "settings board", channel=club.channel)
    yield "standing-board", (board := club.public()[-1])
    yield "my-rank", answer(await club.tap(club.ann, "My rank", board))
    yield "void-question", (asked := answer(await club.slash(club.ann, "settings void", member=club.bo)))
    await club.tap(club.ann, "Void", asked)
    yield "void-done", asked
    await club.tap(club.ann, "Undo", asked)
    yield "void-undone", asked
    yield "break-question", (asked := answer(await club.slash(club.ann, "break", days=7)))
    await club.tap(club.ann, "Here", asked)
    yield "break-begun", asked
    yield "break-refusal", answer(await club.slash(club.ann, "deal"))


async def safekeeping(club):
    await club.jump(4 * DAY - 60)
    club.stack("7s Kh 5d 9c 4h 9s", SIXTEEN, SIXTEEN)
    await club.slash(club.ann, "deal")
    await club.wait(120)
    for _ in range(2):
        await club.tap(club.ann, "Hit")
    yield "dealt-last-week", club.table
    yield "verify-dealt-at-once", answer(await club.slash(club.ann, "verify"))
    for label in ("Stake 1", "Stand"):
        await club.tap(club.ann, label)
    yield "verify-shown-first", answer(await club.slash(club.ann, "verify"))
    yield "stats-exception", answer(await club.slash(club.ann, "stats"))
    await club.tap(club.ann, "Stake 1")
    await club.restore(club.back_up())
    yield "called-off", club.table
    await club.tap(club.ann, "Here", asked := answer(await club.slash(club.ann, "forgetme")))
    yield "forgotten", asked
    yield "forgotten-balance", answer(await club.slash(club.ann, "balance"))


async def a_month(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=0)
    await club.slash(club.admin, "settings board", channel=club.channel)
    await club.jump(27 * DAY)
    await plays(club, club.bo, [WIN, BLACKJACK, LOSE] * 4, stake=3)
    await club.jump(3 * DAY)
    await plays(club, club.ann, [WIN, WIN, LOSE, BLACKJACK, SIXTEEN, WIN] * 9, stake=2)
    await club.jump(DAY + 20 * 60)
    yield "month-announcement", club.public()[-1]
    yield "standing-board-yesterday", club.public()[0]
    for period in ("yesterday", "last month"):
        yield f"board-{period.replace(' ', '-')}", answer(await club.slash(club.ann, "leaderboard", period=period))
    await club.jump(DAY)
    yield "week-with-days", club.public()[-1]
    yield "hall-of-fame", answer(await club.slash(club.ann, "champions"))
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    yield "void-last-week", answer(await club.slash(club.ann, "settings void", member=club.bo))


async def a_day(club):
    await plays(club, club.bo, [WIN, BLACKJACK, LOSE] * 4, stake=3)
    await plays(club, club.cy, [LOSE, WIN, LOSE])
    await plays(club, club.ann, ([WIN, LOSE, WIN, BLACKJACK, SIXTEEN, PUSH, WIN] * 3)[:19], stake=2)
    yield "day-so-far", answer(await club.slash(club.ann, "balance"))
    club.stack(WIN)
    table = answer(await club.slash(club.ann, "deal", alone=True))
    yield "day-card", (card := answer(await club.tap(club.ann, "Stand", table)))
    yield "day-last-round", table
    yield "day-shared", answer(await club.tap(club.ann, "Share", card))
    yield "day-balance", answer(await club.slash(club.ann, "balance"))
    yield "board-today", answer(await club.slash(club.ann, "leaderboard", period="today"))
