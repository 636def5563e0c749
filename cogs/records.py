"""These commands show what someone has played."""

from dataclasses import dataclass

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, command, describe
from discord.ext.commands import Cog

from bot.chat import audiences
from bot.chat.client import Holecard
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import MOST_CHOICES, Message
from bot.chat.kit.origin import person
from bot.chat.kit.replies import COSTLY, IN_PLACE, PRIVATE, PUBLIC, REPEATS_PRIVATELY, Reply, Visibility, reply_to
from bot.chat.kit.suggestions import suggestions
from bot.chat.learning.messages.help import MyStats
from bot.chat.personal.messages.history import TurnHistory, history_message
from bot.chat.personal.messages.stats import honours_message, practice_message, stats_message
from bot.chat.play.messages.proof import proof_message
from bot.engine.refusal import Refused
from bot.engine.table.commands import Actor
from bot.language.phrases import marked, phrase
from bot.sessions.advisor import Advisor
from bot.sessions.tables.choosing import meant
from bot.sessions.tables.registry import Registry
from bot.store.db.database import Database
from bot.store.honours import honours_of
from bot.store.people import nights, stats
from bot.store.rounds import grades, history, records
from bot.store.servers import servers


@dataclass(eq=False)
class Records(Cog):
    db: Database
    registry: Registry
    advisor: Advisor
    emojis: CardEmojis

    @command(description=marked("A player's record"), extras=REPEATS_PRIVATELY | COSTLY)
    @describe(member=marked("Whose record (default: yours)"))
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        await self._show_stats(reply_to(interaction), person(member or interaction.user), PUBLIC)

    async def my_stats(self, reply: Reply, _: MyStats) -> None:
        await self._show_stats(reply, reply.origin.person, PRIVATE)

    async def _show_stats(self, reply: Reply, who: Actor, visibility: Visibility) -> None:
        """Answer with a player's record, or refuse if there is nothing to show.

        Someone who asks about themselves is also told, in private, how their practice has gone.
        """
        guild = reply.origin.guild
        with reply.preparing(visibility):
            await self.advisor.grade_waiting()
            record = await stats.record(self.db, guild, who.id)
            progress = await grades.progress(self.db, guild, who.id)
            honours = await honours_of(self.db, guild, who.id)
            friends = await nights.among_friends(self.db, guild, who.id)
            has_other_play = any(honours) or any(friends)
            if record:
                skill = await grades.skill(self.db, guild, who.id)
                calendar = servers.settings(self.db, guild).calendar
                message = stats_message(who.name, record, honours, friends, skill, progress.weeks_of_play, calendar)
                await reply.answer(message, visibility)
            elif has_other_play:
                await reply.answer(honours_message(who.name, honours, friends), visibility)
        if who.id == reply.origin.user and progress.days_of_practice:
            await reply.answer(practice_message(progress.days_of_practice))
        elif not (record or has_other_play):
            raise Refused(phrase("There is no record yet. It begins with a round for counters, or with a game night."))

    @command(description=marked("Your recent rounds, card by card"))
    async def history(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        await reply.answer(await self._history(reply, page=0))

    @command(description=marked("Check that a round's cards were fixed before it was played"))
    @app_commands.rename(which="round")
    @describe(which=marked("A round's number in this game, or its code from /history (default: the last one)"))
    async def verify(self, interaction: Interaction, which: Range[str, 1, 40] | None = None) -> None:
        reply = reply_to(interaction)
        view = self.registry.view(meant(self.registry, reply.origin.here, reply.origin.person))
        table = view.version.table if view else ""
        found = await records.find(self.db, reply.origin.guild, reply.origin.user, table, which)
        if found is None:
            raise Refused(
                phrase(
                    "There is no such finished round, and a seed is secret until its round is over. "
                    "`/history` lists yours."
                )
            )
        await reply.answer(proof_message(found, self.emojis.writer(reply.origin.reader.look)))

    @verify.autocomplete("which")
    async def suggest_rounds(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        origin = audiences.origin_of(self.db, interaction)
        recent = await records.recent(self.db, origin.guild, origin.user, MOST_CHOICES)
        labels = {
            record.code: phrase(
                "{rules}, round {number} ({code})", rules=record.rules.called, number=record.number, code=record.code
            )
            for record in recent
        }
        return suggestions(labels, typed, origin.reader.language)

    async def turn_page(self, reply: Reply, tap: TurnHistory) -> None:
        await reply.answer(await self._history(reply, tap.page), IN_PLACE)

    async def _history(self, reply: Reply, page: int) -> Message:
        """Grade any rounds that wait, and build a page of the person's history."""
        await self.advisor.grade_waiting()
        rounds = await history.page(self.db, reply.origin.guild, reply.origin.user, page)
        return history_message(rounds, self.emojis.writer(reply.origin.reader.look))


async def setup(bot: Holecard) -> None:
    cog = Records(bot.db, bot.registry, bot.advisor, bot.card_emojis)
    bot.router.on(MyStats, cog.my_stats)
    bot.router.on(TurnHistory, cog.turn_page)
    await bot.add_cog(cog)
