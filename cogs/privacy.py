"""Being forgotten."""

from discord import Interaction, app_commands

from bot.chat.client import Holecard, Topic
from bot.chat.kit.layout import Style, button, panel, row, small, text
from bot.chat.kit.markdown import when
from bot.chat.kit.replies import Reply, reply_to
from bot.chat.league import champion_role as crowning
from bot.engine.table.commands import Forget
from bot.store import league, people, weeks

HANDLER = "forget"
_REMOVAL = "An admin took you off the boards. That lasts until they readmit you, under a hash of your id."


class Privacy(Topic):
    @app_commands.command()
    async def forgetme(self, interaction: Interaction) -> None:
        """Delete what this server stores about you"""
        reply = reply_to(interaction)
        week = await weeks.around(self.bot.db, reply.place.guild, self.bot.clock())
        removed = await people.is_removed(self.bot.db, reply.place.guild, reply.user)
        question = panel(
            text(
                "## Be forgotten here?",
                "Your name and id are removed from this server's rounds, boards and titles, for good. "
                "A hand in play is stood and settled.",
            ),
            text(_note(week), small("The host's daily backups keep the old data until seven newer ones are made.")),
            text(_REMOVAL) if removed else None,
            row([button("Forget me", HANDLER, "yes", style=Style.danger), button("Cancel", HANDLER, "no")]),
        )
        await reply.send(question)

    async def confirm(self, reply: Reply, words: list[str]) -> None:
        if words != ["yes"]:
            await reply.update(panel(text("Nothing was deleted.")))
            return
        db, guild = self.bot.db, reply.guild
        if not (self.bot.tables.know(guild.id, reply.user) or await people.is_known(db, guild.id, reply.user)):
            await reply.update(panel(text("This server stores neither your name nor your id, so no note is kept.")))
            return
        worn = [crown for crown in await league.crowns(db, guild.id) if crown.user == reply.user]
        taken = [await crowning.uncrown(db, guild, crown) for crown in worn]  # First: afterwards nobody would know.
        await self.bot.tables.apply_throughout(guild.id, lambda _: Forget(reply.user))
        week = await people.forget(db, guild.id, reply.user, self.bot.clock())
        role = None if all(taken) else "The bot may not take the champion role off you. Ask an admin to."
        await reply.update(panel(text("## You are forgotten", _note(week)), text(role)))


def _note(week: weeks.Week) -> str:
    return (
        f"One note of your id is kept until this week ends, {when(week.ends, 'f')}, and then deleted too. "
        "It keeps you off the boards, so that nobody can wipe a bad week and start it again."
    )


async def setup(bot: Holecard) -> None:
    cog = Privacy(bot)
    bot.router.clicks[HANDLER] = cog.confirm
    await bot.add_cog(cog)
