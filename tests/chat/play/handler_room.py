"""This module answers people's requests with the bot's own handlers, but with no client and nothing sent.

It suits rules about what someone is told. Where a message is placed, and how a tap finds its handler, need the club.
"""

from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

from bot.chat.kit.audience import Audience
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.origin import Origin, Venue
from bot.chat.kit.replies import PRIVATE
from bot.chat.learning.messages.help import MyStats
from bot.chat.personal.messages.history import TurnHistory
from bot.chat.play.days import Days
from bot.chat.play.messages.table.message import table_message
from bot.chat.play.requests import TableRequests
from bot.chat.play.tips import Tips
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.preferences import Look
from bot.sessions.advisor import Advisor
from bot.sessions.cups.cups import Cups
from bot.sessions.practice import Practice
from bot.sessions.safekeeping import Safekeeping
from bot.sessions.tables.allowances import Allowances
from bot.store.league import settings
from bot.store.servers import servers
from cogs.league import League
from cogs.learning import Learning
from cogs.records import Records
from tests.chat.reading import words
from tests.store.games import HERE, InView, audited_rounds, tables_on
from tests.store.league.season import NEW_YEAR


class Answers:
    """This stands in for a `Reply`. It keeps the last answer, and the private notes that were added."""

    def __init__(self, origin):
        self.origin = origin
        self.message = None
        self.notes = []

    @property
    def text(self):
        return words(self.message)

    def preparing(self, _visibility):
        return nullcontext()

    async def answer(self, message, _visibility=PRIVATE):
        self.message = message

    async def add(self, message, visibility=PRIVATE):
        assert visibility is PRIVATE
        self.notes.append(message)


class _Display:
    """This stands in for both displays. It answers with the table as it is, and raises every refusal."""

    def __init__(self, tables):
        self._tables = tables
        self.messages = SimpleNamespace(refresh=lambda _location: None)

    def draw(self, location, viewer=None, remark=""):
        view = self._tables.view_to_show(location, viewer)
        return table_message(view, Look.COMPACT, CardEmojis(), viewer, remark=remark)

    async def show(self, reply, location, remark=""):
        await reply.answer(self.draw(location, reply.origin.user, remark))

    async def answer(self, reply, location, **_):
        await reply.answer(self.draw(location))

    async def refuse(self, _reply, _location, refusal):
        raise refusal


async def handler_room(db, stack):
    """A test module makes this its fixture with `room = pytest.fixture(handler_room)`."""
    room = HandlerRoom(db, stack)
    yield room
    await room.tables.stop()


class HandlerRoom:
    """A handler room is the channel `HERE`. Its clock stands at the start of 2026, until a test moves `now`."""

    def __init__(self, db, stack):
        self.db = db
        self.stack = stack
        self.now = NEW_YEAR
        self._wire()

    def _wire(self):
        def clock():
            return self.now

        db = self.db
        allowances = Allowances(db)
        self.tables = tables = tables_on(db, clock, allowances)
        tables.sight = InView()
        self.registry = registry = tables.registry
        self.advisor = advisor = Advisor(db, tables)
        self.days = Days(db, registry, allowances, advisor, clock)
        self._display = display = _Display(tables)
        tips = Tips(db, registry, advisor)
        self.requests = TableRequests(db, tables, registry, display, display, advisor, tips, self.days)
        self.safekeeping = Safekeeping(db, tables, Cups(db, tables, clock), allowances, None, clock)
        self.league = League(db, registry, allowances, self.days, advisor, clock)
        self.learning = Learning(db, registry, advisor, Practice(db, clock), CardEmojis(), clock)
        self.records = Records(db, registry, advisor, CardEmojis())

    async def restart(self):
        await self.tables.stop()
        self._wire()
        await self.tables.load()

    async def choose(self, **changes):
        """Change the server's settings, and return them."""
        return await settings.change(self.db, HERE.guild, self.now, lambda old: replace(old, **changes))

    async def ask(self, who, handler, *arguments, here=HERE, **options):
        """Call a handler for someone who has typed a command, and return its `Answers`."""
        channel = Audience(here.guild, Look.COMPACT)
        origin = Origin(
            here,
            Venue.SERVER,
            who,
            self.now,
            channel,
            reader=channel._replace(person=who.id),
            welcome=True,
            kept_private=False,
            tapped=None,
            tapped_in_private=False,
            can_type=True,
        )
        reply = Answers(origin)
        await handler(reply, *arguments, **options)
        return reply

    async def deal(self, who, cards=None, *, rules=None, stake=None, alone=False, here=HERE):
        if cards is not None:
            self.stack(cards)
        return await self.ask(who, self.requests.deal, rules, stake, alone=alone, here=here)

    async def submit(self, request):
        return await self.ask(request.by, self.requests.submit, request)

    async def move(self, who, move):
        return await self.submit(c.Play(who, move))

    async def play_alone(self, who, *deals, stake=1, **options):
        """Stand on each of these deals, and then leave."""
        for cards in deals:
            await self.deal(who, cards, stake=stake, **options)
            if any(entry.table.asked == (who.id,) for entry in self.registry.in_server(HERE.guild)):
                await self.move(who, Move.STAND)
        await self.submit(c.Leave(who))

    async def gather(self, *people, cards, **terms):
        """Open the shared table, have these people stake 1 in this order, and deal."""
        self.stack(cards)
        usual = servers.settings(self.db, HERE.guild).terms()
        await self.tables.open(HERE, replace(usual, **terms), people[0])
        for person in people:
            await self.tables.request(HERE, c.Stake(person, 1))
        await self.tables.request(HERE, c.Start(people[0]))

    async def forget(self, who):
        await self.safekeeping.forget(HERE.guild, who.id, self.now)

    async def hint(self, who, here=HERE):
        return (await self.ask(who, self.requests.hint, who, here=here)).text

    async def stats(self, who):
        return (await self.ask(who, self.records.my_stats, MyStats())).text

    async def history(self, who):
        return (await self.ask(who, self.records.turn_page, TurnHistory(0))).text

    @property
    def text(self):
        """Return what the shared table says now."""
        return words(self._display.draw(HERE))

    def rounds(self):
        return audited_rounds(self.db.path)

    def nets(self):
        return [round_["net"] for round_ in self.rounds()]
