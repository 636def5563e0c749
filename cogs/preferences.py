"""What each person chooses for themselves."""

from dataclasses import dataclass, replace

from discord import Interaction, app_commands
from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat import audiences, options
from bot.chat.client import Holecard
from bot.chat.kit.replies import reply_to
from bot.chat.personal.messages.preferences import preferences_message
from bot.language.phrases import marked
from bot.preferences import Look, Preferences
from bot.store.db.database import Database
from bot.store.people import preferences
from bot.store.servers import servers


@dataclass(eq=False)
class Choosing(Cog):
    db: Database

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

        chosen = await preferences.change(self.db, reply.location.guild, reply.user, edit)
        _, reply.reader = await audiences.of(self.db, interaction)
        server = await servers.settings(self.db, reply.location.guild)
        await reply.send(preferences_message(chosen, server, may_attach=reply.reader.may_attach))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Choosing(bot.db))
