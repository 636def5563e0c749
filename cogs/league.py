"""These commands show leaderboards, champions and balances."""

from collections.abc import Callable
from dataclasses import dataclass

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, command, describe
from discord.ext.commands import Cog

from bot.chat import options
from bot.chat.client import Holecard
from bot.chat.kit.layout import Message
from bot.chat.kit.replies import IN_PLACE, PUBLIC, REPEATS_PRIVATELY, Reply, reply_to
from bot.chat.league import typed_periods
from bot.chat.league.messages.board import TurnBoard, board_message, tally_message
from bot.chat.league.messages.champions import MOST_NIGHTS, TurnChampions, champions_message
from bot.chat.league.messages.standing_board import MyRank
from bot.chat.personal.messages.balance import MoreTotals, Progress, balance_message
from bot.chat.play.days import Days
from bot.chat.play.messages.day_card import ShareDay
from bot.chat.play.messages.standings import OpenBoard
from bot.engine.table.view import Holdings
from bot.language.phrases import marked
from bot.league.calendar import Span
from bot.league.counting import MAIN
from bot.sessions.advisor import Advisor
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.choosing import meant
from bot.sessions.tables.registry import Registry
from bot.store.cups import titles as cup_titles
from bot.store.db.database import Database
from bot.store.league import boards, periods, sharpest, titles
from bot.store.people import nights, players


@dataclass(eq=False)
class League(Cog):
    db: Database
    registry: Registry
    allowances: Allowances
    days: Days
    advisor: Advisor
    clock: Callable[[], float]

    @command(description=marked("See who has won the most counters"), extras=REPEATS_PRIVATELY)
    @describe(period=typed_periods.DESCRIPTION, rules=marked("Count all rounds of one rule set, ranked or not"))
    @app_commands.choices(rules=options.RULES_WITH_BOARDS)
    async def leaderboard(
        self, interaction: Interaction, period: Range[str, 1, 100] | None = None, rules: str = MAIN
    ) -> None:
        reply = reply_to(interaction)
        with reply.preparing(PUBLIC):
            await reply.answer(await self._board(reply, period, rules, page=0), PUBLIC)

    @leaderboard.autocomplete("period")
    async def suggest_periods(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await typed_periods.suggest(self.db, interaction, typed, self.clock())

    @command(description=marked("The hall of fame: who has won each month, week and cup"), extras=REPEATS_PRIVATELY)
    async def champions(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        with reply.preparing(PUBLIC):
            await reply.answer(await self._champions(reply, page=0), PUBLIC)

    @command(description=marked("Your day, your week and your pile"))
    async def balance(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        await reply.answer(balance_message(await self._progress(reply), self._holdings(reply), reply.origin))

    async def show_whole_balance(self, reply: Reply, _: MoreTotals) -> None:
        whole = balance_message(await self._progress(reply), self._holdings(reply), reply.origin, in_full=True)
        await reply.answer(whole, IN_PLACE)

    async def show_rank(self, reply: Reply, _: MyRank) -> None:
        """Answer a tap on the standing board with the person's balance, leaving out any game that they are in."""
        await reply.answer(balance_message(await self._progress(reply), None, reply.origin))

    async def turn_board_page(self, reply: Reply, tap: TurnBoard) -> None:
        await reply.answer(await self._board(reply, tap.period, tap.board, tap.page), IN_PLACE)

    async def open_board(self, reply: Reply, tap: OpenBoard) -> None:
        await reply.answer(await self._board(reply, tap.period, tap.board, page=0))

    async def turn_champions_page(self, reply: Reply, tap: TurnChampions) -> None:
        await reply.answer(await self._champions(reply, tap.page), IN_PLACE)

    def _holdings(self, reply: Reply) -> Holdings | None:
        """Return the person's pile and score at their table here, or None if they have neither."""
        origin = reply.origin
        return self.registry.holdings(meant(self.registry, origin.here, origin.person), origin.user)

    async def _progress(self, reply: Reply) -> Progress:
        """Gather the person's totals, their allowance and their day so far."""
        origin = reply.origin
        now = self.clock()
        balance = await boards.balance(self.db, origin.guild, origin.user, now)
        allowance = self.allowances.remaining(origin.guild, origin.user, now)
        today, day_is_done = await self.days.so_far(origin)
        return Progress(balance, allowance, today, day_is_done)

    async def _board(self, reply: Reply, typed_period: str | None, board_name: str, page: int) -> Message:
        """Store the reader's current name, and build a page of a leaderboard.

        A server that has never had a round on a board gets its tally of game nights instead, if it has one.
        """
        origin = reply.origin
        now = self.clock()
        await players.note_name(self.db, origin.guild, origin.person)
        period = await typed_periods.resolve(self.db, origin.guild, typed_period, now, origin.reader)
        board = boards.Board(period, board_name)
        tally = await nights.tally_in_place_of(self.db, board)
        if tally and not await boards.with_play(self.db, boards.Board(periods.all_time(origin.guild))):
            return tally_message(tally)
        return board_message(await boards.page(self.db, board, page, origin.user), now, tally)

    async def _champions(self, reply: Reply, page: int) -> Message:
        """Store the reader's current name, grade any rounds that wait, and build a page of the hall of fame."""
        guild = reply.origin.guild
        await players.note_name(self.db, guild, reply.origin.person)
        await self.advisor.grade_waiting()
        months = await titles.won(self.db, guild, Span.MONTH)
        weeks = await titles.won(self.db, guild, Span.WEEK)
        cups = await cup_titles.won(self.db, guild)
        latest_nights = await nights.latest(self.db, guild, MOST_NIGHTS)
        tally = await nights.tally(self.db, guild)
        sharpest_by_week = await sharpest.by_week(self.db, guild)
        return champions_message(months, weeks, cups, latest_nights, tally, sharpest_by_week, page)


async def setup(bot: Holecard) -> None:
    cog = League(bot.db, bot.registry, bot.allowances, bot.days, bot.advisor, bot.clock)
    bot.router.on(TurnBoard, cog.turn_board_page)
    bot.router.on(OpenBoard, cog.open_board)
    bot.router.on(TurnChampions, cog.turn_champions_page)
    bot.router.on(MoreTotals, cog.show_whole_balance)
    bot.router.on(MyRank, cog.show_rank)
    bot.router.on(ShareDay, bot.days.share)
    await bot.add_cog(cog)
