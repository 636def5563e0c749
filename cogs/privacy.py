"""Being forgotten, and taking a break."""

from collections.abc import Callable
from dataclasses import dataclass

from discord import Interaction
from discord.app_commands import Range, command, describe
from discord.ext.commands import Cog

from bot.chat.client import Holecard
from bot.chat.kit.replies import Reply, reply_to
from bot.chat.league.standing_board import StandingBoards
from bot.chat.personal.erasure import erase
from bot.chat.personal.messages import breaks, forgetting
from bot.chat.personal.messages.breaks import ConfirmBreak
from bot.chat.personal.messages.forgetting import ConfirmForgetting
from bot.language.phrases import marked
from bot.sessions.safekeeping import Safekeeping
from bot.sessions.tables import Tables
from bot.store.db.database import Database
from bot.store.league import weeks
from bot.store.people import erasure, exclusions, players


@dataclass(eq=False)
class Privacy(Cog):
    db: Database
    tables: Tables
    safekeeping: Safekeeping
    boards: StandingBoards
    clock: Callable[[], float]

    @command(description=marked("Delete what this server stores about you"))
    async def forgetme(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        week = await weeks.present(self.db, reply.location.guild, self.clock())
        removed = await players.is_removed(self.db, reply.location.guild, reply.user)
        on_a_break = await exclusions.on_a_break(self.db, reply.location.guild, reply.user, reply.asked_at)
        await reply.send(forgetting.question_message(week, removed=removed, on_a_break=on_a_break))

    async def confirm(self, reply: Reply, tap: ConfirmForgetting) -> None:
        guild, user = reply.location.guild, reply.user
        if tap.answer != "yes":
            await reply.update(forgetting.KEPT)
        elif self.tables.has_seated(guild, user) or await erasure.is_known(self.db, guild, user, reply.asked_at):
            erased = await erase(self.db, self.safekeeping, reply.interaction.client, guild, user, reply.asked_at)
            self.boards.refresh(reply.location.guild)
            await reply.update(forgetting.forgotten_message(erased.week_sat_out, role_stuck=erased.role_stuck))
        else:
            await reply.update(forgetting.UNKNOWN)

    @command(name="break", description=marked("Shut yourself out of this server's tables for a while"))
    @describe(days=marked("From 1 to 365. Nobody can end it early"))
    async def take_a_break(self, interaction: Interaction, days: Range[int, 1, 365]) -> None:
        await reply_to(interaction).send(breaks.question_message(days))

    async def confirm_break(self, reply: Reply, tap: ConfirmBreak) -> None:
        if not tap.days:
            await reply.update(breaks.NOT_TAKEN)
            return
        ends = await exclusions.begin_break(
            self.db, reply.location.guild, reply.user, reply.asked_at + tap.days * 86_400
        )
        await self.tables.shut_out(reply.location.guild, reply.asked_at)
        await self.safekeeping.save()
        await reply.update(breaks.begun_message(ends))


async def setup(bot: Holecard) -> None:
    cog = Privacy(bot.db, bot.tables, bot.safekeeping, bot.boards, bot.clock)
    bot.router.on(ConfirmForgetting, cog.confirm)
    bot.router.on(ConfirmBreak, cog.confirm_break)
    await bot.add_cog(cog)
