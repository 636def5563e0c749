"""These commands let a person choose their preferences, take a break, or be forgotten."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe
from discord.ext.commands import Cog

from bot.chat import audiences, options
from bot.chat.client import Holecard
from bot.chat.kit.origin import Origin, Venue
from bot.chat.kit.replies import IN_PLACE, Reply, reply_to
from bot.chat.league.standing_board import StandingBoards
from bot.chat.personal.erasure import erase
from bot.chat.personal.messages import breaks, forgetting
from bot.chat.personal.messages.breaks import ConfirmBreak
from bot.chat.personal.messages.forgetting import ConfirmForgetting
from bot.chat.personal.messages.preferences import preferences_message
from bot.language.phrases import marked
from bot.league.calendar import Span
from bot.preferences import Look, Preferences
from bot.sessions.safekeeping import Safekeeping
from bot.sessions.tables.tables import Tables
from bot.store.db.database import Database
from bot.store.db.hashes import EVERY_SERVER
from bot.store.league import periods
from bot.store.league.periods import Period
from bot.store.people import erasure, exclusions, players, preferences
from bot.store.servers import direct_messages, servers

_DAY_SECONDS = 24 * 60 * 60


@dataclass(eq=False)
class Personal(Cog):
    db: Database
    tables: Tables
    safekeeping: Safekeeping
    boards: StandingBoards
    clock: Callable[[], float]

    @command(description=marked("Choose how the bot shows things to you"), name="preferences")
    @describe(
        look=marked("How your own table looks, and all else that only you see"),
        coach=marked("Tell you privately, after a mistake, the better move and why"),
        language=marked("The language of all that only you see"),
    )
    @app_commands.choices(
        look=[*options.LOOKS, options.AS_THE_SERVER], language=[*options.LANGUAGES, options.AS_THE_APP]
    )
    async def choose(
        self, interaction: Interaction, look: str | None = None, coach: bool | None = None, language: str | None = None
    ) -> None:
        reply = reply_to(interaction)

        def edit(old: Preferences) -> Preferences:
            new = options.given(old, coach=coach)
            if language:
                new = replace(new, language=None if language == options.AS_THE_APP.value else language)
            if look:
                new = replace(new, look=None if look == options.AS_THE_SERVER.value else Look(look))
            return new

        chosen = await preferences.change(self.db, reply.origin.guild, reply.origin.user, edit)
        # The reader is worked out afresh, so that the answer is in the language that was just chosen.
        reader = audiences.origin_of(self.db, interaction).reader
        server = servers.settings(self.db, reply.origin.guild)
        await reply.answer(preferences_message(chosen, server, may_attach=reader.may_attach), reader=reader)

    @command(description=marked("Delete what is stored about you, here or everywhere"))
    async def forgetme(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        origin = reply.origin
        question = forgetting.question_message(
            self._week_to_sit_out(origin),
            removed=await players.is_removed(self.db, origin.guild, origin.user),
            on_a_break=exclusions.on_a_break(self.db, origin.guild, origin.user, origin.at),
        )
        await reply.answer(question)

    async def confirm_forgetting(self, reply: Reply, tap: ConfirmForgetting) -> None:
        """Forget the person here, everywhere or nowhere, as they answered, and say what was done."""
        if tap.answer == "no":
            await reply.answer(forgetting.KEPT, IN_PLACE)
            return
        origin = reply.origin
        client = reply.interaction.client
        everywhere = tap.answer == "everywhere"
        await exclusions.drop_ended_breaks(self.db, origin.at)
        guilds = await self._where_to_forget(origin, everywhere=everywhere)
        if not guilds:
            await self.safekeeping.save()
            await reply.answer(forgetting.UNKNOWN, IN_PLACE)
            return
        if origin.venue is Venue.DIRECT:
            await direct_messages.enrol(self.db, origin.guild, origin.user)
        week = self._week_to_sit_out(origin)
        role_stuck = await erase(self.db, self.safekeeping, client, guilds, origin.user, origin.at)
        for guild in guilds:
            if client.get_guild(guild):
                self.boards.refresh(guild)
        await reply.answer(forgetting.forgotten_message(week, everywhere=everywhere, role_stuck=role_stuck), IN_PLACE)

    def _week_to_sit_out(self, origin: Origin) -> Period | None:
        """Return this week, or None in a direct message, whose boards are deleted with the rest."""
        if origin.venue is Venue.DIRECT:
            return None
        return periods.current(self.db, origin.guild, Span.WEEK, self.clock())

    async def _where_to_forget(self, origin: Origin, *, everywhere: bool) -> list[int]:
        """List the servers to forget the person in. The list is empty if they ask only here, and are unknown here."""
        here = origin.guild
        if everywhere:
            others = await erasure.servers_of(self.db, origin.user) - {here}
            return [here, *others, EVERY_SERVER]
        is_seated = self.tables.registry.has_sat_in_server(here, origin.user)
        if is_seated or await erasure.is_known(self.db, here, origin.user):
            return [here]
        return []

    @command(name="break", description=marked("Shut yourself out of the tables for a while, here or everywhere"))
    @describe(days=marked("From 1 to 365. Nobody can end it early"))
    async def take_a_break(self, interaction: Interaction, days: Range[int, 1, 365]) -> None:
        await reply_to(interaction).answer(breaks.question_message(days))

    async def confirm_break(self, reply: Reply, tap: ConfirmBreak) -> None:
        """Begin the break that was asked about and take the person off the tables, unless they cancelled."""
        if not tap.days:
            await reply.answer(breaks.NOT_TAKEN, IN_PLACE)
            return
        origin = reply.origin
        where = EVERY_SERVER if tap.everywhere else origin.guild
        ends = await exclusions.begin_break(self.db, where, origin.user, origin.at + tap.days * _DAY_SECONDS)
        await self.tables.shut_out(where, origin.at)
        await self.safekeeping.save()
        await reply.answer(breaks.begun_message(ends, everywhere=bool(tap.everywhere)), IN_PLACE)


async def setup(bot: Holecard) -> None:
    cog = Personal(bot.db, bot.tables, bot.safekeeping, bot.boards, bot.clock)
    bot.router.on(ConfirmForgetting, cog.confirm_forgetting)
    bot.router.on(ConfirmBreak, cog.confirm_break)
    await bot.add_cog(cog)
