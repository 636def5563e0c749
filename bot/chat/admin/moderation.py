"""This module lets an admin remove or readmit a member, and void the rounds of a week that went wrong."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.admin.messages import voiding
from bot.chat.admin.messages.voiding import CancelVoid, Void
from bot.chat.admin.rights import require_server_admin
from bot.chat.kit.layout import Message
from bot.chat.kit.markdown import bold
from bot.chat.kit.replies import IN_PLACE, Reply
from bot.chat.league.upkeep import Upkeep
from bot.engine.refusal import Refused
from bot.engine.table.commands import Actor
from bot.language.phrases import Phrase, joined, phrase
from bot.league.calendar import Span
from bot.sessions.safekeeping import Safekeeping
from bot.sessions.tables.tables import Tables
from bot.store.db.database import Database
from bot.store.league import periods
from bot.store.people import players
from bot.store.rounds import voids


@dataclass(frozen=True)
class Moderation:
    db: Database
    tables: Tables
    upkeep: Upkeep
    safekeeping: Safekeeping
    clock: Callable[[], float]

    async def remove(self, guild: int, who: Actor, now: float, *, barred: bool) -> Phrase:
        """Take someone off the leaderboard, and off the tables too if `barred`. Return the words that say so."""
        if not await players.remove(self.db, guild, who, now, barred=barred):
            raise Refused(phrase("They are off the leaderboard already. `/settings readmit` undoes a removal."))
        await self.safekeeping.save()
        self.upkeep.tend_soon()
        if not barred:
            return phrase("{name} is off the leaderboard until `/settings readmit`.", name=bold(who.name))
        await self.tables.shut_out(guild, now)
        return phrase("{name} is off the leaderboard and the tables until `/settings readmit`.", name=bold(who.name))

    async def readmit(self, guild: int, who: Actor, now: float) -> Phrase:
        """Undo someone's removal, and return the words that say so."""
        if not await players.readmit(self.db, guild, who.id, now):
            raise Refused(phrase("They are on the leaderboard already. `/settings show` lists who is off."))
        await self.safekeeping.save()
        self.upkeep.tend_soon()
        return phrase("{name} is back on the leaderboard, with every round.", name=bold(who.name))

    async def answer_void_command(self, guild: int, user: int, which: str | None, *, undo: bool) -> Message:
        """Ask whether to void a week's rounds, or with `undo` put them back at once, since that loses nothing.

        `which` is "this" or "last". Without it, the later of those weeks that has such rounds is taken.
        """
        this_week = periods.current(self.db, guild, Span.WEEK, self.clock())
        weeks = {"this": this_week, "last": periods.before(self.db, this_week)}
        candidates = [weeks[which]] if which else list(weeks.values())
        for week in candidates:
            results = await voids.count(self.db, week, user, void=not undo)
            if not results:
                continue
            if undo:
                return await self._carry_out(guild, Void(week.starts, user, undo=1))
            last_chance = voids.last_chance(self.db, week)
            return voiding.question_message(week, user, results, last_chance, over=week != this_week)
        if undo:
            raise Refused(
                phrase(
                    "No such rounds are void. Give `member` if the void was for one member. "
                    "Those from before last week cannot be put back."
                )
            )
        no_rounds = phrase("No such rounds are on the leaderboard. Only this week and last week can be voided.")
        raise Refused(joined(" ", no_rounds, phrase("For a cup's title, give `cup`.")))

    async def confirm_void(self, reply: Reply, tap: Void) -> None:
        """Handle a tap on `Void` or `Undo`, and replace the tapped message with the outcome."""
        require_server_admin(reply)
        await reply.answer(await self._carry_out(reply.origin.guild, tap), IN_PLACE)

    async def cancel_void(self, reply: Reply, _: CancelVoid) -> None:
        await reply.answer(voiding.NOT_VOIDED, IN_PLACE)

    async def _carry_out(self, guild: int, tap: Void) -> Message:
        """Void a week's rounds or put them back, and return the message that says so."""
        week = periods.around(self.db, guild, Span.WEEK, tap.week)
        if self.clock() >= voids.last_chance(self.db, week):
            raise Refused(phrase("That week has ended, and its results are final."))
        results = await voids.set_void(self.db, week, tap.user, self.clock, void=not tap.undo)
        self.upkeep.tend_soon()
        if tap.undo:
            return voiding.restored_message(tap.user, results)
        return voiding.voided_message(week, tap.user, results)
