"""These scenes take place in a group, in a direct message, and in a server without the bot."""

from tests.chat.club import WEEK, WIN, answer
from tests.chat.conversations import elsewhere
from tests.rig.venues import AMONG_PEOPLE, IN_A_SERVER, WITH_THE_BOT


async def in_a_group(club):
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    elsewhere(club, AMONG_PEOPLE, club.channel)
    await club.play_alone(club.ann, *[WIN] * 10)
    await club.jump(WEEK)
    club.stack(WIN, "Ts Td 9h Ks 7d 8c")
    yield "group-champion", answer(await club.slash(club.ann, "deal"))
    yield "group-alone", club.table
    yield "group-no-nudge", answer(await club.slash(club.ann, "table open", nudge=True))
    await club.tap(club.bo, "Join")
    for person, label in ((club.ann, "Stand"), (club.ann, "Stake 2"), (club.ann, "Stand"), (club.bo, "Stand")):
        await club.tap(person, label)
    yield "group-result", club.table
    yield "group-scores", answer(await club.tap(club.ann, "Scores"))
    for command in ("settings show", "settings board", "forgetme"):
        yield f"group-{command.split()[-1]}", answer(await club.slash(club.ann, command))
    yield "group-break", (question := answer(await club.slash(club.ann, "break", days=7)))
    await club.tap(club.ann, "Everywhere", question)
    yield "group-break-begun", question


async def without_the_bot(club):
    club.role_ids(club.ann).append(club.guild.roles["Admin"].id)
    elsewhere(club, IN_A_SERVER, club.channel)
    for command in ("show", "board"):
        yield f"no-bot-{command}", answer(await club.slash(club.ann, f"settings {command}"))


async def with_the_bot(club):
    elsewhere(club, WITH_THE_BOT, club.channel)
    await club.play_alone(club.ann, WIN)
    question = answer(await club.slash(club.ann, "forgetme"))
    yield "direct-forgetme", question
    await club.tap(club.ann, "Here", question)
    yield "direct-forgotten", question
