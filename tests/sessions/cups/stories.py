"""These helpers take a `Night`'s cup to where a test begins, and read what its messages would say."""

import asyncio
import time

from bot.chat.cup.messages.ending import Ending, ending_message
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.play.messages.table.message import table_message
from bot.engine.cup.flow import SILENT_SECONDS
from bot.engine.table.commands import Actor
from bot.preferences import Look
from bot.sessions.safekeeping import Safekeeping
from bot.sessions.tables.allowances import Allowances
from tests.chat.club import LOSE, NAMES, WIN
from tests.chat.reading import words
from tests.store.games import HERE, HOME

PEOPLE = [Actor(101 + number, name) for number, name in enumerate(NAMES)]
ANN, BO, CY, DEE, ELI = PEOPLE[:5]
ANN_LOSES = "Ts Td Th Tc 9h 6s Kd Kh Kc 8c"
"""Of four seats, the first has 16 and the others 20, against the dealer's 17."""
ONLY_ANN_WINS = "Ts Td Th Tc 9h Ks 6d 6h 6c 8c"
"""Of four seats, the first has 20 and the others 16, against the dealer's 17."""


async def start(night, entrants=8):
    """Have Ann call a cup that so many people join, and start it."""
    night.cup, _ = await night.cups.call(HERE, HOME, ANN, time.time() + 180)
    for person in PEOPLE[:entrants]:
        await night.cups.join(HERE, night.cup.id, person)
    await night.cups.start(HERE, night.cup.id, ANN)


async def sit_out_the_heats():
    """Wait until both heats have ended for lack of play."""
    await asyncio.sleep(2 * SILENT_SECONDS + 2)


async def reach_the_final(night, stack):
    """Play a cup of eight up to its final, for which Ann, Bo, Cy and Dee qualify in that order."""
    await start(night)
    for person, stake, cards in ((ANN, 3, WIN), (BO, 2, WIN), (CY, 1, WIN), (DEE, 1, LOSE)):
        stack(cards)
        await night.play_heat_hands(person, 1, stake)
    await sit_out_the_heats()


async def forget(night, person):
    safekeeping = Safekeeping(night.db, night.tables, night.cups, Allowances(night.db), None, time.time)
    await safekeeping.forget(HERE.guild, person.id, time.time())


def final_says(night):
    """Return the text of the final's table, with ordinary spaces."""
    message = table_message(night.tables.view_to_show(night.final), Look.COMPACT, CardEmojis())
    return words(message).replace("\xa0", " ")


def podium_says(night):
    return words(ending_message(Ending(night.cup, None, [], None, None), Look.COMPACT))
