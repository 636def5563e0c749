"""The `/settings` commands are for those who manage a server."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, describe
from discord.ext.commands import Cog

from bot.chat import audiences, options
from bot.chat.admin import checkup, exporting
from bot.chat.admin.changes import Changes
from bot.chat.admin.choices import Choices
from bot.chat.admin.cup_titles import CupTitles
from bot.chat.admin.menus import Menus
from bot.chat.admin.messages.set_up import SetUpStep
from bot.chat.admin.messages.settings import ChooseChannels, ChooseRanked, Setting, settings_message
from bot.chat.admin.messages.voiding import CancelVoid, Void, VoidCup
from bot.chat.admin.moderation import Moderation
from bot.chat.admin.rights import require_admin, require_admin_with_the_bot, require_server_admin
from bot.chat.admin.setting_up import SettingUp
from bot.chat.client import Holecard
from bot.chat.kit.layout import MOST_CHOICES, note
from bot.chat.kit.origin import person
from bot.chat.kit.replies import COSTLY, reply_to
from bot.chat.league import channels as posting
from bot.chat.league import typed_periods
from bot.chat.league.messages.hello import SetUpHere
from bot.chat.options import given
from bot.chat.personal.messages.preferences import NO_FILES
from bot.engine.amounts import MOST_COUNTERS
from bot.engine.refusal import Refused
from bot.engine.rules import Variants
from bot.language.phrases import marked, phrase
from bot.league import calendar, zones
from bot.league.settings import LARGEST_ALLOWANCE, ServerSettings
from bot.preferences import Look
from bot.store.db.database import Database
from bot.store.rounds.voids import EVERYONE

Amount = Range[int, 1, MOST_COUNTERS]


@dataclass(eq=False)
class Settings(Cog):
    db: Database
    changes: Changes
    choices: Choices
    menus: Menus
    moderation: Moderation
    cup_titles: CupTitles
    clock: Callable[[], float]

    group = app_commands.Group(
        name="settings",
        description=marked("How Holecard runs here"),
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @group.command(description=marked("See the settings, and anything that stands in their way"))
    async def show(self, interaction: Interaction) -> None:
        reply = require_admin(reply_to(interaction))
        await reply.answer(settings_message(await checkup.report(self.changes, reply)))

    @group.command(description=marked("Choose the language of what channels share"))
    @describe(language=marked("The language"), off=marked("Go back to the default"))
    @app_commands.choices(language=options.LANGUAGES)
    async def language(self, interaction: Interaction, language: str | None = None, off: bool = False) -> None:
        await self.choices.language(require_admin(reply_to(interaction)), language, off=off)

    @group.command(description=marked("Choose when a week starts"))
    @describe(
        timezone=marked("A city, a country or an offset, such as London or UTC+2"),
        day=marked("The day a week starts"),
        hour=marked("The hour, from 0 to 23"),
    )
    @app_commands.choices(day=options.DAYS)
    async def week(
        self,
        interaction: Interaction,
        timezone: Range[str, 1, 100] | None = None,
        day: str | None = None,
        hour: Range[int, 0, 23] | None = None,
    ) -> None:
        reply = require_admin(reply_to(interaction))
        zone = await asyncio.to_thread(zones.find_zone, timezone) if timezone else None
        day_number = calendar.DAYS.index(day) if day else None

        def edit(old: ServerSettings) -> ServerSettings:
            return replace(old, calendar=given(old.calendar, timezone=zone, day=day_number, hour=hour))

        is_a_change = any(option is not None for option in (zone, day_number, hour))
        await self.choices.change(reply, Setting.WEEK, edit if is_a_change else None)

    @week.autocomplete("timezone")
    async def suggest_zones(self, _: Interaction, typed: str) -> list[Choice[str]]:
        suggested = await asyncio.to_thread(zones.suggest_zones, typed)
        return [Choice(name=zones.zone_label(zone), value=zone) for zone in suggested[:MOST_CHOICES]]

    @group.command(description=marked("Choose where each week's result is posted"))
    @describe(
        channel=marked("The channel"),
        daily=marked("Also post yesterday's best three, each morning at 09:00"),
        off=marked("Go back to the public channel with the most play"),
    )
    async def announce(
        self,
        interaction: Interaction,
        channel: posting.Channel | None = None,
        daily: bool | None = None,
        off: bool = False,
    ) -> None:
        await self.choices.announce(require_admin_with_the_bot(reply_to(interaction)), channel, daily, off=off)

    @group.command(description=marked("Choose a role for each week's champion"))
    @describe(role=marked("A role with no powers"), off=marked("Turn it off"))
    async def champion(self, interaction: Interaction, role: discord.Role | None = None, off: bool = False) -> None:
        await self.choices.champion(require_admin_with_the_bot(reply_to(interaction)), role, off=off)

    @group.command(description=marked("Choose the usual game here: its rules, stakes and pace"))
    @describe(
        rules=marked("The rules of a table that names none"),
        pile=marked("The counters that each player starts with"),
        min_stake=marked("The smallest stake"),
        max_stake=marked("The largest stake"),
        look=marked("How tables look, for everyone who has no preference of their own"),
        **options.HOUSE,
    )
    @app_commands.choices(rules=options.ALL_RULES, pace=[*options.PACES, options.PACE_BY_NUMBERS], look=options.LOOKS)
    async def table(
        self,
        interaction: Interaction,
        rules: str | None = None,
        pile: Amount | None = None,
        min_stake: Amount | None = None,
        max_stake: Amount | None = None,
        soft_17: bool | None = None,
        surrender: bool | None = None,
        insurance: bool | None = None,
        charlie: bool | None = None,
        pace: str | None = None,
        turn_seconds: options.TurnSeconds | None = None,
        nudge: bool | None = None,
        look: str | None = None,
    ) -> None:
        reply = require_admin(reply_to(interaction))
        options.check_nudge(nudge, reply.origin.venue)

        def edit(old: ServerSettings) -> ServerSettings:
            limits = given(old.limits, pile=pile, min_stake=min_stake, max_stake=max_stake)
            new = given(old, rules=rules, limits=limits, turn_seconds=turn_seconds, nudge=nudge)
            if pace == options.PACE_BY_NUMBERS.value:
                new = replace(new, together=None)
            elif pace:
                new = replace(new, together=pace == "together")
            if look:
                new = replace(new, look=Look(look))
            return new.with_variants(Variants(soft_17, surrender, insurance, charlie))

        await self.choices.table(reply, edit, no_files_warning=NO_FILES)

    @group.command(description=marked("Choose what is ranked: which rule sets, and how many rounds a day"))
    @describe(rounds_a_day=marked("Ranked rounds a day for each player, or 0 for no limit"))
    async def ranked(
        self, interaction: Interaction, rounds_a_day: Range[int, 0, LARGEST_ALLOWANCE] | None = None
    ) -> None:
        reply = require_admin(reply_to(interaction))
        if rounds_a_day is None:
            await self.menus.show_ranked(reply)
        else:
            await self.choices.change(reply, Setting.RANKED, lambda old: replace(old, rounds_a_day=rounds_a_day))

    @group.command(description=marked("Choose where the bot may be seen"))
    async def channels(self, interaction: Interaction) -> None:
        await self.menus.show_channels(require_server_admin(reply_to(interaction)))

    @group.command(description=marked("Keep this week's leaderboard up in a channel"))
    @describe(channel=marked("The channel"), off=marked("Turn it off"))
    async def board(self, interaction: Interaction, channel: posting.Chat | None = None, off: bool = False) -> None:
        await self.choices.board(require_admin_with_the_bot(reply_to(interaction)), channel, off=off)

    @group.command(description=marked("Hold a cup every week"))
    @describe(
        day=marked("Its day (default: Friday)"),
        hour=marked("Its hour in this server's time zone, from 0 to 23 (default: 20)"),
        minute=marked("Its minute, from 0 to 59 (default: 0)"),
        channel=marked("Where it is held (default: here)"),
        role=marked("A role to mention ten minutes ahead"),
        mention=marked("False stops mentioning a role"),
        off=marked("Turn it off"),
    )
    @app_commands.choices(day=options.DAYS)
    async def cup(
        self,
        interaction: Interaction,
        day: str | None = None,
        hour: Range[int, 0, 23] | None = None,
        minute: Range[int, 0, 59] | None = None,
        channel: posting.Chat | None = None,
        role: discord.Role | None = None,
        mention: bool = True,
        off: bool = False,
    ) -> None:
        reply = require_admin_with_the_bot(reply_to(interaction))
        chosen = {
            "day": calendar.DAYS.index(day) if day else None,
            "hour": hour,
            "minute": minute,
            "channel": channel.id if channel else None,
        }
        await self.choices.cup(reply, chosen, role, mention=mention, off=off)

    @group.command(description=marked("Keep someone off the leaderboard"))
    @describe(member=marked("Who to take off"), tables=marked("Also stop them playing"))
    async def remove(self, interaction: Interaction, member: discord.User, tables: bool = False) -> None:
        reply = require_server_admin(reply_to(interaction))
        outcome = await self.moderation.remove(reply.origin.guild, person(member), reply.origin.at, barred=tables)
        await reply.answer(note(outcome))

    @group.command(description=marked("Put someone back on the leaderboard, and let them play"))
    @describe(member=marked("Who to put back"))
    async def readmit(self, interaction: Interaction, member: discord.User) -> None:
        reply = require_server_admin(reply_to(interaction))
        outcome = await self.moderation.readmit(reply.origin.guild, person(member), reply.origin.at)
        await reply.answer(note(outcome))

    @group.command(
        description=marked("Take this week's or last week's rounds off the leaderboard, or void a cup's title")
    )
    @describe(
        member=marked("Whose rounds (default: everyone's)"),
        undo=marked("Put voided rounds back"),
        week=marked("Which week (default: this one, or last week if this has none)"),
        cup=marked("A cup whose title is to be voided, in place of any rounds"),
    )
    @app_commands.choices(week=options.VOIDABLE_WEEKS)
    async def void(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        undo: bool = False,
        week: str | None = None,
        cup: Range[str, 1, 100] | None = None,
    ) -> None:
        reply = require_server_admin(reply_to(interaction))
        guild = reply.origin.guild
        if cup is None:
            user = member.id if member else EVERYONE
            await reply.answer(await self.moderation.answer_void_command(guild, user, week, undo=undo))
        elif member or week:
            raise Refused(phrase("Give `cup` without `member` or `week`."))
        else:
            await reply.answer(await self.cup_titles.answer_command(guild, cup, undo=undo))

    @void.autocomplete("cup")
    async def suggest_cups(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self.cup_titles.suggest(audiences.origin_of(self.db, interaction), typed)

    @group.command(description=marked("Get the leaderboard as a file for a spreadsheet"), extras=COSTLY)
    @describe(period=typed_periods.DESCRIPTION)
    async def export(self, interaction: Interaction, period: Range[str, 1, 100] | None = None) -> None:
        await exporting.export(self.db, require_admin(reply_to(interaction)), period, self.clock())

    @export.autocomplete("period")
    async def suggest_periods(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await typed_periods.suggest(self.db, interaction, typed, self.clock())


async def setup(bot: Holecard) -> None:
    changes = Changes(bot, bot.db, bot.tables, bot.cups, bot.weekly_cups, bot.boards, bot.clock)
    choices = Choices(changes, bot.upkeep)
    moderation = Moderation(bot.db, bot.tables, bot.upkeep, bot.safekeeping, bot.clock)
    menus = Menus(changes, choices)
    cup_titles = CupTitles(bot.db)
    setting_up = SettingUp(changes, choices)
    bot.router.on(SetUpHere, setting_up.set_up_here)
    bot.router.on(SetUpStep, setting_up.take_step)
    bot.router.on(ChooseRanked, menus.choose_ranked)
    bot.router.on(ChooseChannels, menus.choose_channels)
    bot.router.on(Void, moderation.confirm_void)
    bot.router.on(VoidCup, cup_titles.confirm)
    bot.router.on(CancelVoid, moderation.cancel_void)
    await bot.add_cog(Settings(bot.db, changes, choices, menus, moderation, cup_titles, bot.clock))
