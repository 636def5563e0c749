"""A server's settings, for those who manage it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, describe
from discord.ext.commands import Cog

from bot import presets
from bot.chat import options, periods
from bot.chat.client import Holecard
from bot.chat.kit.layout import MOST_CHOICES
from bot.chat.kit.markdown import bold, when
from bot.chat.kit.replies import Reply, reply_to
from bot.chat.league import champion_role, changes, checkup
from bot.chat.league.upkeep import Upkeep
from bot.chat.messages.settings import ChooseChannels, ChooseRanked, channels_message, ranked_message, settings_message
from bot.chat.messages.spreadsheet import boards_csv, spreadsheet_message
from bot.engine.amounts import MOST_COUNTERS
from bot.engine.refusal import Refused
from bot.league import calendar
from bot.league.settings import ServerSettings
from bot.phrases import Phrase, marked, phrase, weekday
from bot.sessions.tables import Tables
from bot.store import boards, crowns, people, servers, weeks
from bot.store.database import Database

T = TypeVar("T")
Counters = Range[int, 1, MOST_COUNTERS]
_SAVED = phrase("Saved.")


@dataclass(eq=False)
class Settings(Cog):
    db: Database
    tables: Tables
    upkeep: Upkeep
    clock: Callable[[], float]

    group = app_commands.Group(
        name="settings",
        description=marked("How Holecard runs in this server"),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command(description=marked("See the settings, and anything that stands in their way"))
    async def show(self, interaction: Interaction) -> None:
        await self._show(_admin(reply_to(interaction)))

    @group.command(description=marked("Choose when a week starts"))
    @describe(
        timezone=marked("Such as Europe/London"),
        day=marked("The day a week starts"),
        hour=marked("The hour, from 0 to 23"),
    )
    @app_commands.choices(day=[options.choice(weekday(number), day) for number, day in enumerate(calendar.DAYS)])
    async def week(
        self,
        interaction: Interaction,
        timezone: Range[str, 1, 100] | None = None,
        day: str | None = None,
        hour: Range[int, 0, 23] | None = None,
    ) -> None:
        reply = _admin(reply_to(interaction))
        zone, number = timezone and calendar.find_zone(timezone), day and calendar.DAYS.index(day)
        await self._change(
            reply, lambda old: replace(old, calendar=_given(old.calendar, timezone=zone, day=number, hour=hour))
        )
        week = await weeks.around(self.db, reply.guild.id, self.clock())
        await self._show(
            reply,
            phrase(
                "This week now ends {date}, {when}. No round has moved.",
                date=when(week.ends, "f"),
                when=when(week.ends),
            ),
        )

    @week.autocomplete("timezone")
    async def suggest_zones(self, _: Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=zone, value=zone) for zone in calendar.suggest_zones(typed)[:MOST_CHOICES]]

    @group.command(description=marked("Choose where each week's result is posted"))
    @describe(channel=marked("Leave it out for the public channel with the most play"))
    async def announce(self, interaction: Interaction, channel: discord.TextChannel | None = None) -> None:
        reply = _admin(reply_to(interaction))
        await self._change(reply, lambda old: replace(old, announce=channel.id if channel else None))
        await self._show(reply, _SAVED)

    @group.command(description=marked("Choose a role for each week's champion"))
    @describe(role=marked("A role with no powers. Leave it out for none"))
    async def champion(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        reply = _admin(reply_to(interaction))
        if not (isinstance(interaction.user, discord.Member) and reply.may("manage_roles")):
            raise Refused(phrase("Choosing the champion role needs Manage Roles too. Ask someone who has it."))
        if role:
            champion_role.check_choice(role, interaction.user)
        await self._change(reply, lambda old: replace(old, champion_role=role.id if role else None))
        await crowns.retry_refused(self.db, reply.guild.id)
        self.upkeep.tend_soon()
        await self._show(reply, _SAVED)

    @group.command(description=marked("Choose the rules, pile and stakes of new tables"))
    @describe(
        rules=marked("The rules of a table that names none"),
        pile=marked("The counters that each player starts with"),
        min_stake=marked("The smallest stake"),
        max_stake=marked("The largest stake"),
    )
    @app_commands.choices(rules=options.ALL_RULES)
    async def table(
        self,
        interaction: Interaction,
        rules: str | None = None,
        pile: Counters | None = None,
        min_stake: Counters | None = None,
        max_stake: Counters | None = None,
    ) -> None:
        reply = _admin(reply_to(interaction))
        limits = {"pile": pile, "min_stake": min_stake, "max_stake": max_stake}
        await self._change(reply, lambda old: _given(old, rules=rules, limits=_given(old.limits, **limits)))
        await self._show(reply, phrase("Saved. Tables that are open keep their rules, piles and stakes."))

    @group.command(description=marked("Choose which rule sets the main board counts"))
    async def ranked(self, interaction: Interaction) -> None:
        reply = _admin(reply_to(interaction))
        await reply.send(ranked_message(await servers.settings(self.db, reply.guild.id)))

    async def choose_ranked(self, reply: Reply, _: ChooseRanked) -> None:
        ranked = tuple(rules.name for rules in presets.played_for_counters() if rules.name in reply.chosen)
        await reply.update(ranked_message(await self._change(_admin(reply), lambda old: replace(old, ranked=ranked))))

    @group.command(description=marked("Choose where the bot may be seen"))
    async def channels(self, interaction: Interaction) -> None:
        reply = _admin(reply_to(interaction))
        await reply.send(channels_message(await checkup.report(self.db, reply.guild, self.clock())))

    async def choose_channels(self, reply: Reply, _: ChooseChannels) -> None:
        await self._change(_admin(reply), lambda old: replace(old, channels=tuple(map(int, reply.chosen))))
        await reply.update(channels_message(await checkup.report(self.db, reply.guild, self.clock())))

    @group.command(description=marked("Keep someone off the leaderboards"))
    @describe(member=marked("Who to take off"))
    async def remove(self, interaction: Interaction, member: discord.User) -> None:
        await self._set_removed(_admin(reply_to(interaction)), member, removed=True)

    @group.command(description=marked("Put someone back on the leaderboards"))
    @describe(member=marked("Who to put back"))
    async def readmit(self, interaction: Interaction, member: discord.User) -> None:
        await self._set_removed(_admin(reply_to(interaction)), member, removed=False)

    @group.command(description=marked("Get the leaderboards as a file for a spreadsheet"))
    @describe(period=periods.DESCRIPTION)
    async def export(self, interaction: Interaction, period: Range[str, 1, 100] | None = None) -> None:
        reply, db, now = _admin(reply_to(interaction)), self.db, self.clock()
        guild = reply.guild.id
        week, days = await periods.resolve(db, guild, period, now), (await servers.settings(db, guild)).calendar
        sheet = await asyncio.to_thread(boards_csv, await boards.every_board(db, guild, week))
        if len(sheet) > interaction.filesize_limit:
            raise Refused(phrase("That file is larger than Discord allows here. Export one week at a time."))
        await reply.send(spreadsheet_message(sheet, week, days, now))

    @export.autocomplete("period")
    async def suggest_periods(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await periods.suggest(self.db, interaction.guild_id or 0, typed, self.clock())

    async def _change(self, reply: Reply, edit: changes.Edit) -> ServerSettings:
        return await changes.change(self.db, self.tables, reply.guild, self.clock(), edit)

    async def _set_removed(self, reply: Reply, member: discord.User, *, removed: bool) -> None:
        if not await people.set_removed(self.db, reply.guild.id, member.id, member.display_name, removed=removed):
            if removed:
                raise Refused(phrase("They are off the boards already. `/settings show` lists who is off."))
            raise Refused(phrase("They are on the boards already. `/settings show` lists who is off."))
        self.upkeep.tend_soon()
        who = bold(member.display_name)
        if removed:
            await self._show(reply, phrase("{name} is off the boards until `/settings readmit`.", name=who))
        else:
            await self._show(reply, phrase("{name} is back on the boards, with every round.", name=who))

    async def _show(self, reply: Reply, remark: Phrase | None = None) -> None:
        await reply.send(settings_message(await checkup.report(self.db, reply.guild, self.clock()), remark))


def _admin(reply: Reply) -> Reply:
    """Checked here too, since a server can open any command to anyone."""
    if not reply.may("manage_guild"):
        raise Refused(phrase("Settings need the Manage Server permission. Ask an admin."))
    return reply


def _given(value: T, **options: Any) -> T:
    """A copy with the options that were filled in."""
    return replace(value, **{name: option for name, option in options.items() if option is not None})  # type: ignore[type-var]


async def setup(bot: Holecard) -> None:
    cog = Settings(bot.db, bot.tables, bot.upkeep, bot.clock)
    bot.router.on(ChooseRanked, cog.choose_ranked)
    bot.router.on(ChooseChannels, cog.choose_channels)
    await bot.add_cog(cog)
