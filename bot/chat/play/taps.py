"""This module works out what a tap on a table's button does, even if the table is gone."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat.kit.replies import IN_PLACE, Reply
from bot.chat.play.messages import play_alone
from bot.chat.play.messages.nights import HomeGame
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
        """Find the table whose button was tapped and act there, or lead the person onward if that table is gone."""
        origin = reply.origin
        location = self.registry.with_id(origin.guild, tap.table)
        has_game = location is not None and self.registry.has_game(location)
        if tap.kind == "own" and not has_game:
            await self._at_a_closed_own_table(reply, tap)
        elif location and location.kind.is_private:
            # A private table follows its owner from channel to channel.
            in_this_channel = location._replace(channel=origin.here.channel, owner=origin.user)
            await self._act(reply, tap, in_this_channel)
        elif location:
            await self._at_a_public_table(reply, tap, location)
        elif tap.action == Action.AGAIN_WITH_FRIENDS and self.registry.stage(origin.here) is None:
            await self.requests.home_game(reply, HomeGame())
        elif origin.venue.has_bot or origin.tapped_in_private:
            await self._act(reply, tap, origin.here)  # The tap is refused there, with word of how to get a game.
        else:
            await self._at_a_lost_table_among_guests(reply, tap)

    async def _at_a_public_table(self, reply: Reply, tap: TableTap, location: Location) -> None:
        """Act on a tap at a shared table or a final, and close the table if it is where the bot may not be seen."""
        await self.requests.shared.take_up_tap(reply, location)
        if not (reply.origin.venue.has_bot or reply.origin.welcome):
            # Where the bot is no member, only a tap tells it which channel a thread is in.
            await self.requests.tables.apply_event(location, c.CloseQuietly())
        await self._act(reply, tap, location)

    async def _act(self, reply: Reply, tap: TableTap, location: Location) -> None:
        """Do what the tapped button asks, as someone who saw the version of the table that the button was on."""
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
            case Action.AGAIN | Action.AGAIN_WITH_FRIENDS:
                await self.requests.play_again(reply, location, by)
            case _:
                await self.requests.submit(reply, tap.request(by), location)

    async def _show_the_scores(self, reply: Reply, location: Location) -> None:
        """Answer with the game's standings, and with the tally of game nights if the week's leaderboard is empty."""
        view = self.registry.view_with_standings(location)
        db = self.requests.db
        week = periods.current(db, location.guild, Span.WEEK, self.clock())
        tally = await nights.tally_in_place_of(db, Board(week))
        await reply.answer(standings_message(view, with_the_week=True, tally=tally))

    async def _at_a_closed_own_table(self, reply: Reply, tap: TableTap) -> None:
        """Answer a tap on an own table that has closed, with the person's present table, a new deal or a notice.

        The answer replaces the tapped message, since a tap may be the only way left to change that message.
        """
        own = reply.origin.own_table
        if self.registry.has_game(own):
            await self.requests.private.show(reply, own, play_alone.EARLIER)
        elif tap.action == Action.READY:
            last_game = self.registry.view(own)
            rules = last_game.terms.rules.name if last_game else None
            await self.requests.deal(reply, rules, tap.amount, alone=True)
        else:
            await reply.answer(closed_table_message(), IN_PLACE)

    async def _at_a_lost_table_among_guests(self, reply: Reply, tap: TableTap) -> None:
        """Lead on to a game from a shared table that is gone, since whoever tapped may have no way to type `/deal`."""
        here = reply.origin.here
        stage = self.registry.stage(here)
        if stage is Stage.OVER and tap.action in (Action.AGAIN, Action.AGAIN_WITH_FRIENDS):
            await self.requests.play_again(reply, here, reply.origin.person)
        elif stage:
            await self.requests.shared.answer(reply, here, may_repost=True)
        elif tap.action in (Action.READY, Action.JOIN, Action.AGAIN):
            await self.requests.deal(reply, None, tap.amount, alone=False)
        else:
            await reply.answer(game_over_message(tap), IN_PLACE)
