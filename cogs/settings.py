"""A server's settings, for those who manage it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot import presets
from bot.chat import options, periods
from bot.chat.client import Holecard, Topic
from bot.chat.kit.layout import MOST_CHOICES, Layout, attached, text
from bot.chat.kit.markdown import bold, when
from bot.chat.kit.replies import Attachment, Reply, reply_to
from bot.chat.league import champion_role as crowning
from bot.chat.messages.settings import RANKED_HANDLER, ranked_message, settings_message
from bot.chat.messages.spreadsheet import boards_csv
from bot.engine.amounts import MOST_COUNTERS
from bot.engine.refusal import Refused
from bot.engine.table.commands import Rerank
from bot.league import calendar
from bot.store import boards, league, people, servers, settings, weeks
from bot.store.servers import ServerSettings

T = TypeVar("T")
Counters = Range[int, 1, MOST_COUNTERS]


class Settings(Topic):
    group = app_commands.Group(
        name="settings",
        description="How Holecard runs in this server",
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """See the settings, and anything that stands in their way"""
        await self._show(_admin(reply_to(interaction)))

    @group.command()
    @app_commands.describe(timezone="Such as Europe/London", day="The day a week starts", hour="The hour, from 0 to 23")
    @app_commands.choices(day=[Choice(name=day, value=day) for day in calendar.DAYS])
    async def week(
        self,
        interaction: Interaction,
        timezone: Range[str, 1, 100] | None = None,
        day: str | None = None,
        hour: Range[int, 0, 23] | None = None,
    ) -> None:
        """Choose when a week starts"""
        reply = _admin(reply_to(interaction))
        zone, weekday = timezone and calendar.find_zone(timezone), day and calendar.DAYS.index(day)
        await self._change(
            reply, lambda old: replace(old, calendar=_given(old.calendar, timezone=zone, day=weekday, hour=hour))
        )
        week = await weeks.around(self.bot.db, reply.guild.id, self.bot.clock())
        await self._show(reply, f"This week now ends {when(week.ends, 'f')}, {when(week.ends)}. No round has moved.")

    @week.autocomplete("timezone")
    async def suggest_zones(self, _: Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=zone, value=zone) for zone in calendar.suggest_zones(typed)[:MOST_CHOICES]]

    @group.command()
    @app_commands.describe(channel="Leave it out for the public channel with the most play")
    async def announce(self, interaction: Interaction, channel: discord.TextChannel | None = None) -> None:
        """Choose where each week's result is posted"""
        reply = _admin(reply_to(interaction))
        await self._change(reply, lambda old: replace(old, announce=channel.id if channel else None))
        await self._show(reply, "Saved.")

    @group.command()
    @app_commands.describe(role="A role with no powers. Leave it out for none")
    async def champion(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        """Choose a role for each week's champion"""
        reply = _admin(reply_to(interaction))
        if not (isinstance(interaction.user, discord.Member) and reply.may("manage_roles")):
            raise Refused("Choosing the champion role needs Manage Roles too. Ask someone who has it.")
        if role:
            crowning.check_choice(role, interaction.user)
        await self._change(reply, lambda old: replace(old, champion_role=role.id if role else None))
        await league.retry_refused_crown(self.bot.db, reply.guild.id)
        self.bot.league.tend_soon()
        await self._show(reply, "Saved.")

    @group.command()
    @app_commands.describe(
        rules="The rules of a table that names none",
        pile="The counters that each player starts with",
        min_stake="The smallest stake",
        max_stake="The largest stake",
    )
    @app_commands.choices(rules=options.all_rules())
    async def table(
        self,
        interaction: Interaction,
        rules: str | None = None,
        pile: Counters | None = None,
        min_stake: Counters | None = None,
        max_stake: Counters | None = None,
    ) -> None:
        """Choose the rules, pile and stakes of new tables"""
        reply = _admin(reply_to(interaction))
        limits = {"pile": pile, "min_stake": min_stake, "max_stake": max_stake}
        await self._change(reply, lambda old: _given(old, rules=rules, limits=_given(old.limits, **limits)))
        await self._show(reply, "Saved. Tables that are open keep their rules, piles and stakes.")

    @group.command()
    async def ranked(self, interaction: Interaction) -> None:
        """Choose which rule sets the main board counts"""
        reply = _admin(reply_to(interaction))
        await reply.send(ranked_message(await servers.settings(self.bot.db, reply.guild.id)))

    async def choose_ranked(self, reply: Reply, chosen: list[str]) -> None:
        ranked = tuple(rules.name for rules in presets.played_for_counters() if rules.name in chosen)
        await reply.update(ranked_message(await self._change(_admin(reply), lambda old: replace(old, ranked=ranked))))

    @group.command()
    @app_commands.describe(member="Who to take off")
    async def remove(self, interaction: Interaction, member: discord.User) -> None:
        """Keep someone off the leaderboards"""
        await self._set_removed(_admin(reply_to(interaction)), member, removed=True)

    @group.command()
    @app_commands.describe(member="Who to put back")
    async def readmit(self, interaction: Interaction, member: discord.User) -> None:
        """Put someone back on the leaderboards"""
        await self._set_removed(_admin(reply_to(interaction)), member, removed=False)

    @group.command()
    @app_commands.autocomplete(period=options.suggest_periods)
    @app_commands.describe(period=periods.DESCRIPTION)
    async def export(self, interaction: Interaction, period: Range[str, 1, 100] | None = None) -> None:
        """Get the leaderboards as a file for a spreadsheet"""
        reply, db, now = _admin(reply_to(interaction)), self.bot.db, self.bot.clock()
        guild = reply.guild.id
        week, days = await periods.resolve(db, guild, period, now), (await servers.settings(db, guild)).calendar
        rows = {name: await boards.rows(db, boards.Board(guild, week, name)) for name in boards.names()}
        sheet = Attachment(
            f"holecard-{f'{days.local(week.starts):%Y-%m-%d}' if week else 'all-time'}.csv",
            await asyncio.to_thread(boards_csv, rows),
        )
        if len(sheet.content) > interaction.filesize_limit:
            raise Refused("That file is larger than Discord allows here. Export one week at a time.")
        await reply.send(
            Layout(text(f"**{periods.title(week, days, now)}**, every board:"), attached(sheet.filename)), sheet
        )

    async def _change(self, reply: Reply, edit: Callable[[ServerSettings], ServerSettings]) -> ServerSettings:
        changed = await settings.change(self.bot.db, reply.guild.id, self.bot.clock(), edit)
        await self.bot.tables.apply_throughout(reply.guild.id, lambda terms: Rerank(changed.ranks(terms.rules)))
        return changed

    async def _set_removed(self, reply: Reply, member: discord.User, *, removed: bool) -> None:
        if not await people.set_removed(self.bot.db, reply.guild.id, member.id, member.display_name, removed=removed):
            raise Refused(
                f"They are {'off' if removed else 'on'} the boards already. `/settings show` lists who is off."
            )
        self.bot.league.tend_soon()
        news = "is off the boards until `/settings readmit`" if removed else "is back on the boards, with every round"
        await self._show(reply, f"{bold(member.display_name)} {news}.")

    async def _show(self, reply: Reply, remark: str = "") -> None:
        await reply.send(await settings_message(self.bot.db, reply.guild, self.bot.clock(), remark))


def _admin(reply: Reply) -> Reply:
    """Checked here too, since a server can open any command to anyone."""
    if not reply.may("manage_guild"):
        raise Refused("Settings need the Manage Server permission. Ask an admin.")
    return reply


def _given(value: T, **options: Any) -> T:
    """A copy with the options that were filled in."""
    return replace(value, **{name: option for name, option in options.items() if option is not None})  # type: ignore[type-var]


async def setup(bot: Holecard) -> None:
    cog = Settings(bot)
    bot.router.clicks[RANKED_HANDLER] = cog.choose_ranked
    await bot.add_cog(cog)
