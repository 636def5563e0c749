"""Being forgotten."""

from collections.abc import Callable
from dataclasses import dataclass

from discord import Interaction
from discord.app_commands import command
from discord.ext.commands import Cog

from bot.chat.client import Holecard
from bot.chat.kit.replies import Reply, reply_to
from bot.chat.league.erasure import erase
from bot.chat.messages import forgetting
from bot.chat.messages.forgetting import ConfirmForgetting
from bot.phrases import marked
from bot.sessions.tables import Tables
from bot.store import people, weeks
from bot.store.database import Database


@dataclass(eq=False)
class Privacy(Cog):
    db: Database
    tables: Tables
    clock: Callable[[], float]

    @command(description=marked("Delete what this server stores about you"))
    async def forgetme(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        week = await weeks.around(self.db, reply.place.guild, self.clock())
        removed = await people.is_removed(self.db, reply.place.guild, reply.user)
        await reply.send(forgetting.question_message(week, removed=removed))

    async def confirm(self, reply: Reply, tap: ConfirmForgetting) -> None:
        if tap.answer != "yes":
            await reply.update(forgetting.KEPT)
        elif erased := await erase(self.db, self.tables, reply.guild, reply.user, self.clock()):
            await reply.update(forgetting.forgotten_message(erased.benched_for, role_stuck=erased.role_stuck))
        else:
            await reply.update(forgetting.UNKNOWN)


async def setup(bot: Holecard) -> None:
    cog = Privacy(bot.db, bot.tables, bot.clock)
    bot.router.on(ConfirmForgetting, cog.confirm)
    await bot.add_cog(cog)
