"""The `/cup` command calls a cup."""

from dataclasses import dataclass

from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe
from discord.ext.commands import Cog

from bot.chat import options
from bot.chat.client import Holecard
from bot.chat.cup.requests import CupRequests
from bot.chat.kit.replies import reply_to
from bot.chat.play.messages.cup_buttons import Back, CupTap, Remind
from bot.chat.play.messages.table.buttons import HeatTap
from bot.engine.cup.flow import MOST_MINUTES, USUAL_MINUTES
from bot.language.phrases import marked


@dataclass(eq=False)
class Cup(Cog):
    requests: CupRequests

    @command(description=marked("Call a cup: everyone at once, 21 hands, one winner"))
    @describe(
        minutes=marked("Minutes to wait for entrants (default: 3)"),
        rules=marked("The rules to play (default: the usual ones here)"),
    )
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.choices(rules=options.CUP_RULES)
    async def cup(
        self, interaction: Interaction, minutes: Range[int, 1, MOST_MINUTES] = USUAL_MINUTES, rules: str | None = None
    ) -> None:
        await self.requests.call(reply_to(interaction), minutes, rules)


async def setup(bot: Holecard) -> None:
    bot.router.on(CupTap, bot.cup_requests.tap)
    bot.router.on(HeatTap, bot.cup_requests.tap_in_a_heat)
    bot.router.on(Back, bot.cup_requests.back)
    bot.router.on(Remind, bot.cup_requests.remind)
    await bot.add_cog(Cup(bot.cup_requests))
