"""These commands teach how to play, and how to play well."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from discord import Interaction
from discord.app_commands import command
from discord.ext.commands import Cog

from bot import presets
from bot.advisor.drill import Drill
from bot.chat.client import Holecard
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import Message
from bot.chat.kit.replies import COSTLY, IN_PLACE, Reply, reply_to
from bot.chat.learning.messages.help import commands_message, help_message
from bot.chat.learning.messages.practice import (
    Answer,
    NewDrill,
    NextHand,
    question_message,
    summary_message,
    verdict_message,
)
from bot.chat.learning.messages.rules import rules_message
from bot.chat.learning.messages.strategy import strategy_message
from bot.chat.play.messages.onward import OpenTopic, Topic
from bot.engine.round.referee import game_of
from bot.engine.table.state import Stage
from bot.engine.table.terms import Terms
from bot.language.phrases import marked
from bot.sessions.advisor import Advisor
from bot.sessions.practice import Practice, Pupil
from bot.sessions.tables.choosing import meant
from bot.sessions.tables.registry import Registry
from bot.store.db.database import Database
from bot.store.people import exclusions
from bot.store.servers import servers


@dataclass(eq=False)
class Learning(Cog):
    db: Database
    registry: Registry
    advisor: Advisor
    practice: Practice
    emojis: CardEmojis
    clock: Callable[[], float]

    @command(description=marked("How to play, and what the commands are"), name="help")
    async def show_help(self, interaction: Interaction) -> None:
        await self.open_topic(reply_to(interaction), OpenTopic(Topic.HELP))

    @command(description=marked("The rules of this table"))
    async def rules(self, interaction: Interaction) -> None:
        await self.open_topic(reply_to(interaction), OpenTopic(Topic.RULES))

    @command(description=marked("The best move for every hand under this table's rules"), extras=COSTLY)
    async def strategy(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        terms, decks = self._game(reply)
        strategy = await self.advisor.strategy(terms.rules, decks)
        await reply.answer(strategy_message(terms.rules, decks, strategy.chart))

    @command(description=marked("Practise ten hands, with a reason for each answer"), name="practice")
    async def practise(self, interaction: Interaction) -> None:
        await self.open_topic(reply_to(interaction), OpenTopic(Topic.PRACTICE))

    async def open_topic(self, reply: Reply, tap: OpenTopic) -> None:
        """Answer with the help, the rules, a drill or the list of commands."""
        if tap.topic is Topic.HELP:
            terms, _ = self._game(reply)
            application = reply.interaction.client.application
            policy = application.privacy_policy_url if application else None
            await reply.answer(help_message(terms, reply.origin.venue, policy, can_type=reply.origin.can_type))
        elif tap.topic is Topic.RULES:
            terms, decks = self._game(reply)
            await reply.answer(rules_message(terms, decks, await self.advisor.edge(terms.rules, decks)))
        elif tap.topic is Topic.PRACTICE:
            await reply.answer(await self._begin_drill(reply))
        else:
            await reply.answer(commands_message(reply.origin.venue))

    async def practise_again(self, reply: Reply, _: NewDrill) -> None:
        await reply.answer(await self._begin_drill(reply), IN_PLACE)

    async def mark_answer(self, reply: Reply, tap: Answer) -> None:
        """Record an answer to a drill's hand, and replace the question with the verdict."""
        drill = await self.practice.answer(self._pupil(reply), tap.drill, tap.number, tap.move)
        if tap.number >= len(drill.answers):  # A restored backup has set the drill back.
            await reply.answer(await self._question_or_summary(reply, drill), IN_PLACE)
            return
        hint = await asyncio.to_thread(drill.hint, tap.number)
        await reply.answer(verdict_message(drill, tap, hint, reply.origin.reader.look, self.emojis), IN_PLACE)

    async def next_hand(self, reply: Reply, tap: NextHand) -> None:
        drill = self.practice.find(self._pupil(reply), tap.drill)
        await reply.answer(await self._question_or_summary(reply, drill), IN_PLACE)

    async def _begin_drill(self, reply: Reply) -> Message:
        """Begin or resume a drill under the server's rules, and return its next question.

        A server whose game has no advice, such as Pontoon, practises the usual blackjack.
        """
        pupil = self._pupil(reply)
        settings = servers.settings(self.db, reply.origin.guild)
        rules = settings.server_rules(settings.rules)
        if not game_of(rules).TRAITS.advised:
            rules = settings.server_rules(presets.DEFAULT)
        await self.advisor.grade_waiting()
        drill = await self.practice.begin(pupil, rules)
        return await self._question_or_summary(reply, drill)

    async def _question_or_summary(self, reply: Reply, drill: Drill) -> Message:
        if drill.finished:
            return summary_message(drill, await asyncio.to_thread(drill.misses))
        return question_message(drill, reply.origin.reader.look, self.emojis)

    def _game(self, reply: Reply) -> tuple[Terms, int]:
        """Return the terms and the number of decks of this person's game, or else of the usual game here."""
        origin = reply.origin
        view = self.registry.view(meant(self.registry, origin.here, origin.person))
        if view and view.stage is not Stage.OVER:
            return view.terms, view.decks
        usual = servers.settings(self.db, origin.guild).terms()
        return usual, usual.rules.decks_for(1)

    def _pupil(self, reply: Reply) -> Pupil:
        """Return who is practising and on which local day. Refuse someone who is shut out of the tables."""
        origin = reply.origin
        now = self.clock()
        exclusions.check(self.db, origin.guild, origin.user, origin.at)
        today = servers.settings(self.db, origin.guild).calendar.local(now).toordinal()
        return Pupil(origin.guild, origin.user, today)


async def setup(bot: Holecard) -> None:
    cog = Learning(bot.db, bot.registry, bot.advisor, Practice(bot.db, bot.clock), bot.card_emojis, bot.clock)
    bot.router.on(OpenTopic, cog.open_topic)
    bot.router.on(Answer, cog.mark_answer)
    bot.router.on(NextHand, cog.next_hand)
    bot.router.on(NewDrill, cog.practise_again)
    await bot.add_cog(cog)
