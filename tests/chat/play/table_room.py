"""This module plays at real tables on a real database, and reads their messages, with no bot and no Discord.

A table room is used much as the club is, in a small part of the time. It knows nothing of slash commands, of where a
message is placed, or of who may see it, so a test of those belongs in the club.
"""

import dataclasses

import pytest
from msgspec.structs import replace

from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.personal.messages.history import history_message
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.messages.standings import standings_message
from bot.chat.play.messages.table.buttons import TableTap
from bot.chat.play.messages.table.message import table_message
from bot.engine.refusal import Refused
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table import timing
from bot.engine.table.state import Stage
from bot.preferences import Look
from bot.store.league import settings
from bot.store.rounds import history
from bot.store.servers import servers
from tests.chat.club import NAMES
from tests.chat.reading import labels, nodes_of, words
from tests.rig.messages import live_buttons
from tests.sessions.tables.host import Host
from tests.store.games import HERE, audited_rounds


async def table_room(db, db_path, stack):
    """A test module makes this its fixture with `room = pytest.fixture(table_room)`."""
    room = TableRoom(db, db_path, stack)
    yield room
    await room.tables.stop()


class TableRoom(Host):
    """A table room is one channel of a new server. Its table has the compact look until a test sets `look`."""

    def __init__(self, db, path, stack):
        super().__init__(db)
        self.path = path
        self.stack = stack
        self.look = Look.COMPACT
        self.emojis = CardEmojis()
        self.people = []
        self.ann, self.bo, self.cy, self.dee, *_ = map(self.member, NAMES)

    def member(self, name):
        person = c.Actor(101 + len(self.people), name)
        self.people.append(person)
        return person

    @property
    def settings(self):
        return servers.settings(self.db, HERE.guild)

    async def change_settings(self, **changes):
        await settings.change(self.db, HERE.guild, self.now, lambda old: dataclasses.replace(old, **changes))

    async def deal(self, who, stake=None, rules=None, alone=False):
        """Get someone into the next round, at the shared table or `alone` at their own, and return what was done."""
        location = HERE.owned_by(who.id) if alone else HERE
        return await self.tables.enter(location, self.settings.terms(rules), c.Enter(who, stake), insist=bool(rules))

    async def open(self, who, rules=None, variants=None, together=False, **terms):
        """Open a lobby on the server's terms, but for those that are given."""
        usual = self.settings.terms(rules, variants)
        await self.tables.open(HERE, dataclasses.replace(usual, together=together, **terms), who)

    async def gather(self, *people, cards, stake=1, **terms):
        """Open a table, seat these people in this order, and deal."""
        self.stack(cards)
        await self.open(people[0], **terms)
        for person in people:
            await self.tap(person, "Play" if "Play" in self.buttons else f"Stake {stake}")
        await self.tap(people[0], "Start")

    async def play_alone(self, who, *rounds, stake=1, rules=None):
        """Stand on each of these deals, then leave."""
        for cards in rounds:
            self.stack(cards)
            await self.deal(who, stake, rules)
            if self.view().asked:
                await self.play(who, "stand")
        await self.leave(who)

    async def tap(self, who, label):
        """Make the request of a button on the shared table. The button must be there, and not be greyed."""
        tap = TableTap.read(live_buttons(nodes_of(self.table))[label])
        by = replace(who, saw=c.Version(tap.table, tap.version))
        if label == "Play again":
            await self.tables.play_again(HERE, self.settings.table_limits, by)
        else:
            await self.tables.request(HERE, tap.request(by))

    async def play(self, who, move):
        """Make a move, whether or not the table has a button for it."""
        await self.tables.request(HERE, c.Play(who, Move(move)))

    async def leave(self, who):
        await self.tables.request(HERE, c.Leave(who))

    async def close(self, who):
        await self.tables.request(HERE, c.Close(who))

    async def wait(self, seconds):
        """Move the clock on, stopping for each thing that falls due at the shared table."""
        until = self.now + seconds
        while (table := self.tables.registry.table(HERE)) and timing.due(table) <= until:
            self.now = max(self.now, timing.due(table))
            if table.stage is Stage.OVER:
                await self.tables.clear_away(HERE)
            else:
                await self.tables.apply_event(HERE, c.Tick())
        self.now = until

    async def refusal(self, action):
        """Return the words that refuse an action, which must leave the stored tables as they were."""
        before = await self.db.read("SELECT * FROM tables")
        with pytest.raises(Refused) as refused:
            await action
        assert await self.db.read("SELECT * FROM tables") == before
        return words(refusal_message(refused.value))

    @property
    def table(self):
        """This is the shared table's public message."""
        return table_message(self.tables.view_to_show(HERE), self.look, self.emojis)

    def own_table(self, who):
        return table_message(self.tables.view_to_show(HERE.owned_by(who.id), who.id), self.look, self.emojis, who.id)

    @property
    def text(self):
        return words(self.table)

    @property
    def buttons(self):
        return labels(self.table)

    @property
    def standings(self):
        return words(standings_message(self.tables.registry.view_with_standings(HERE)))

    async def history(self, who):
        """Return the message that has the first page of someone's history."""
        page = await history.page(self.db, HERE.guild, who.id, 0)
        return history_message(page, self.emojis.writer(self.look))

    def rounds(self):
        return audited_rounds(self.path)

    def nets(self):
        return [round_["net"] for round_ in self.rounds()]
