"""What a tap on a table's button does, even if the table is gone."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat.kit.replies import IN_PLACE, Reply
from bot.chat.play.messages import play_alone
from bot.chat.play.messages.onward import closed_table_message
from bot.chat.play.messages.standings import standings_message
from bot.chat.play.messages.table.buttons import Action, TableTap, game_over_message
from bot.chat.play.requests import TableRequests
from bot.engine.table import commands as c
from bot.engine.table.state import Stage
from bot.league.calendar import Span
from bot.sessions.tables.registry import Registry
from bot.store.league import periods
from bot.store.league.boards import Board
from bot.store.location import Location
from bot.store.people import nights


@dataclass(frozen=True)
class TableTaps:
    registry: Registry
    requests: TableRequests
    clock: Callable[[], float]

    async def tap(self, reply: Reply, tap: TableTap) -> None:
        origin = reply.origin
        found = self.registry.with_id(origin.guild, tap.table)
        if tap.kind == "own" and not (found and self.registry.has_game(found)):
            await self._at_a_closed_own_table(reply, tap)
        elif found and found.kind.is_private:  # It follows its owner from channel to channel.
            await self._act(reply, tap, found._replace(channel=origin.here.channel, owner=origin.user))
        elif found:
            await self._at_a_public_table(reply, tap, found)
        elif origin.venue.has_bot or origin.tapped_in_private:
            await self._act(reply, tap, origin.here)  # Which refuses, and says how to get a game.
        else:
            await self._at_a_lost_table_among_guests(reply, tap)

    async def _at_a_public_table(self, reply: Reply, tap: TableTap, location: Location) -> None:
        await self.requests.shared.take_up_tap(reply, location)
        if not (reply.origin.venue.has_bot or reply.origin.welcome):
            # Where the bot is no member, only a tap tells it which channel a thread is in.
            await self.requests.tables.apply_event(location, c.CloseQuietly())
        await self._act(reply, tap, location)

    async def _act(self, reply: Reply, tap: TableTap, location: Location) -> None:
        by = replace(reply.origin.person, saw=c.Version(tap.table, tap.version))
        match tap.action:
            case Action.SCORES:
                await self._show_the_scores(reply, location)
            case Action.DEALER_READY:
                await self.requests.ready_to_deal(reply, by, location)
            case Action.CARDS:
                await self.requests.private.show(reply, location)
            case Action.HINT:
                await self.requests.hint(reply, by, location)
            case Action.AGAIN:
                await self.requests.play_again(reply, location, by)
            case _:
                await self.requests.submit(reply, tap.request(by), location)

    async def _show_the_scores(self, reply: Reply, location: Location) -> None:
        view = self.registry.view_with_standings(location)
        db = self.requests.db
        week = periods.current(db, location.guild, Span.WEEK, self.clock())
        tally = await nights.tally_in_place_of(db, Board(week))
        await reply.answer(standings_message(view, with_the_week=True, tally=tally))

    async def _at_a_closed_own_table(self, reply: Reply, tap: TableTap) -> None:
        """Bring the tapped message up to date, since nothing but a tap may be able to."""
        own = reply.origin.own_table
        if self.registry.has_game(own):
            await self.requests.private.show(reply, own, play_alone.EARLIER)
        elif tap.action == Action.READY:
            last = self.registry.view(own)
            await self.requests.deal(reply, last.terms.rules.name if last else None, tap.amount, alone=True)
        else:
            await reply.answer(closed_table_message(), IN_PLACE)

    async def _at_a_lost_table_among_guests(self, reply: Reply, tap: TableTap) -> None:
        """Lead on to a game, since whoever tapped may have no way to type `/deal`."""
        here = reply.origin.here
        stage = self.registry.stage(here)
        if stage is Stage.OVER and tap.action == Action.AGAIN:
            await self.requests.play_again(reply, here, reply.origin.person)
        elif stage:
            await self.requests.shared.answer(reply, here, may_come_down=True)
        elif tap.action in (Action.READY, Action.JOIN, Action.AGAIN):
            await self.requests.deal(reply, None, tap.amount, alone=False)
        else:
            await reply.answer(game_over_message(tap), IN_PLACE)
