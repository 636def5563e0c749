"""What an admin can do about a member, or a week that went wrong."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.admin.messages import voiding
from bot.chat.admin.messages.voiding import Void
from bot.chat.kit.layout import Message
from bot.chat.kit.markdown import bold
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
        if not await players.remove(self.db, guild, who, now, barred=barred):
            raise Refused(phrase("They are off the leaderboard already. `/settings readmit` undoes a removal."))
        await self.safekeeping.save()
        self.upkeep.tend_soon()
        if not barred:
            return phrase("{name} is off the leaderboard until `/settings readmit`.", name=bold(who.name))
        await self.tables.shut_out(guild, now)
        return phrase("{name} is off the leaderboard and the tables until `/settings readmit`.", name=bold(who.name))

    async def readmit(self, guild: int, who: Actor, now: float) -> Phrase:
        if not await players.readmit(self.db, guild, who.id, now):
            raise Refused(phrase("They are on the leaderboard already. `/settings show` lists who is off."))
        await self.safekeeping.save()
        self.upkeep.tend_soon()
        return phrase("{name} is back on the leaderboard, with every round.", name=bold(who.name))

    async def propose_void(self, guild: int, user: int, which: str | None, *, undo: bool) -> Message:
        """Of the later week that has such rounds, unless one is named. Undoing loses nothing, and is not confirmed."""
        this = periods.current(self.db, guild, Span.WEEK, self.clock())
        weeks = {"this": this, "last": periods.before(self.db, this)}
        for week in [weeks[which]] if which else weeks.values():
            if results := await voids.count(self.db, week, user, void=not undo):
                if undo:
                    return await self.void(guild, Void(week.starts, user, 1))
                return voiding.question_message(
                    week, user, results, voids.last_chance(self.db, week), over=week != this
                )
        if undo:
            raise Refused(
                phrase(
                    "No such rounds are void. Give `member` if the void was for one member. "
                    "Those from before last week cannot be put back."
                )
            )
        none = phrase("No such rounds are on the leaderboard. Only this week and last week can be voided.")
        raise Refused(joined(" ", none, phrase("For a cup's title, give `cup`.")))

    async def void(self, guild: int, tap: Void) -> Message:
        week = periods.around(self.db, guild, Span.WEEK, tap.week)
        if self.clock() >= voids.last_chance(self.db, week):
            raise Refused(phrase("That week has ended, and its results are final."))
        results = await voids.set_void(self.db, week, tap.user, self.clock, void=not tap.undo)
        self.upkeep.tend_soon()
        return (
            voiding.restored_message(tap.user, results) if tap.undo else voiding.voided_message(week, tap.user, results)
        )
