"""This Friday has a shared table, an own table, a group, a weekly cup with heats, and the end of a week at 20:00."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import replace

from bot.engine.cup.state import ALL_HANDS, HANDS, HEATS
from bot.engine.round import notation
from bot.engine.round.state import Manner
from bot.engine.table.commands import Abandon, Actor
from bot.league.calendar import Calendar
from bot.league.settings import WeeklyCup
from bot.preferences import Look
from bot.store.db.database import Database
from bot.store.league import settings, standing_boards
from bot.store.location import Location
from tests.chat.club import MINUTE, WIN
from tests.evening.people import Person
from tests.rig.venues import AMONG_PEOPLE
from tests.store.games import stand_alone, tables_on

ROUNDS = 4
ENTRANTS = ("Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Max")
LONGEST_MINUTES = 75


class Evening:
    """The evening begins at 19:45. Its tables are on the felt, and the cup and the league share another server."""

    def __init__(self, wire, seed):
        self.wire = wire
        shared, own, cup, league = wire.channels
        self.club = wire.servers[cup] = wire.servers[league] = next(wire.rest.ids)
        self.role = next(wire.rest.ids)
        wire.roles.append(self.role)
        rng = random.Random(seed)
        self.ann, self.bo = (Person(wire, name, shared, rng) for name in ("Ann", "Bo"))
        self.bo.dawdles = 25  # This earns him a nudge.
        self.cy = Person(wire, "Cy", own, rng)
        self.dee, self.eli = (Person(wire, name, None, rng) for name in ("Dee", "Eli"))
        self.dee.channel = self.eli.channel = group = wire.elsewhere(AMONG_PEOPLE, self.dee.id)
        self.entrants = [Person(wire, name, cup, rng) for name in ENTRANTS]
        self.champion = wire.user("Zoe")
        self.channels = {"shared table": shared, "own table": own, "group": group, "cup": cup, "league": league}

    async def prepare(self, stack):
        """Set the club up, and give its week a leader."""
        db = await Database.open(self.wire.database)
        league = self.channels["league"]
        chosen = {
            "look": Look.COMPACT,
            "calendar": Calendar(day=4, hour=20),
            "announce": league,
            "champion_role": self.role,
            "weekly_cup": WeeklyCup(self.channels["cup"]),
        }
        await settings.change(db, self.club, time.time(), lambda old: replace(old, **chosen))
        self.board = self.wire.rest.post(league, "The leaderboard")
        await standing_boards.save(db, self.club, standing_boards.Posting(league, self.board.id, "", 0))
        tables = tables_on(db, time.time)
        here = Location(self.club, league)
        for _ in range(10):
            stack(WIN)
            await stand_alone(tables, Actor(self.champion, "Zoe"), here)
        await tables.apply_event(here, Abandon())
        await tables.clear_away(here)
        await tables.stop()
        await db.close()

    async def play(self):
        """Play until everything is over, or plainly never will be."""
        self._ends = time.time() + LONGEST_MINUTES * MINUTE
        await asyncio.gather(
            self._game(self.ann, self.bo),
            self._game(self.dee, self.eli),
            self.cy.sit(self._or_too_late(self._own_game_is_over), "deal", alone=True),
            self._cup(),
            self._chatter(),
        )

    def faults(self):
        """Say what is not as it should be at the end of the evening."""
        rounds = self.wire.rounds()
        played = Counter(seat.name for round_ in rounds for seat in round_.seats)
        manners = {manner for round_ in rounds for manner in notation.read_manners(round_.manners)}
        finalists = {seat.name for round_ in rounds if round_.cup and not round_.heat for seat in round_.seats}
        mentions = [post for post in self._posts("cup") if "you are in the final" in post.text]
        results = [post for post in self._posts("league") if "wins the week" in post.text]
        has_the_role = self.wire.rest.members[self.champion]["roles"] == [str(self.role)]
        reported = self.wire.output().__contains__
        holds = {
            "the shared game ended": self._is_over(self.ann.channel),
            "the group's game ended": self._is_over(self.dee.channel),
            "the own game ended": self._own_game_is_over(),
            "the cup was won": self._cup_is_won(),
            "nobody was timed out": not manners & {Manner.TIMEOUT, Manner.ABSENT},
            "nobody missed a round": all(played[name] >= ROUNDS for name in ("Ann", "Bo", "Cy", "Dee", "Eli")),
            "nobody missed a hand of the cup": all(
                played[name] == (ALL_HANDS if name in finalists else HANDS * HEATS) for name in ENTRANTS
            ),
            "the finalists were mentioned": len(mentions) == 1 or (reported("mention a cup's") and not mentions),
            "no mention of the start is left": not any("has begun" in post.text for post in self._posts("cup")),
            "the cup left four messages at most": len(self._posts("cup")) <= 4,
            "a reminder could be asked for": self.entrants[0].is_told("You will be mentioned"),
            "the week was announced once": len(results) == 1,
            "the champion has the role": has_the_role or reported("tells the admins"),
            "the board shows the new week": "Last week: **Zoe**" in self.board.text,
            "no nudge is left": not any("your move" in post.text for post in self._posts("shared table")),
            "no request was hopeless": not (self.wire.rest.mistakes or self.wire.rest.unknown),
            "no error was logged": "ERROR" not in self.wire.output(),
        }
        return [f"not so: {claim}" for claim, is_so in holds.items() if not is_so]

    async def _game(self, opener, friend):
        is_done = self._or_too_late(lambda: self._is_over(opener.channel))
        await asyncio.gather(opener.sit(is_done, "table open", rounds=ROUNDS), friend.sit(is_done))

    async def _chatter(self):
        """Have someone cheer in the cup's channel every half minute."""
        while not self._or_too_late(self._cup_is_won)():
            await asyncio.sleep(30)
            self.wire.rest.chat(self.channels["cup"], "Go on!")

    async def _cup(self):
        await asyncio.sleep(5 * MINUTE)
        is_done = self._or_too_late(self._cup_is_won)
        await asyncio.gather(*(entrant.enter_the_cup(is_done) for entrant in self.entrants))
        await self.entrants[0].ask_to_be_reminded()

    def _or_too_late(self, is_over):
        return lambda: is_over() or time.time() > self._ends

    def _is_over(self, channel):
        return any("Play again" in message.buttons for message in self.wire.rest.channels[channel].values())

    def _own_game_is_over(self):
        seen = self.wire.rest.seen_by(self.cy.id, self.cy.channel)
        return any(f"{20 - ROUNDS - 1} rounds left today" in message.text for message in seen)

    def _cup_is_won(self):
        return sum("wins the cup" in message.text for message in self._posts("cup")) == 2

    def _posts(self, place):
        return [message for message in self.wire.messages(self.channels[place]) if message.data["author"]["bot"]]
