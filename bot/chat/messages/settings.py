"""A server's settings, with whatever stands in their way."""

import discord

from bot import presets
from bot.chat.kit.layout import Layout, choose_many, divider, panel, small, text
from bot.chat.kit.markdown import escaped, listed, when
from bot.chat.league import announcing
from bot.chat.league import champion_role as crowning
from bot.store import league, people, servers, weeks
from bot.store.database import Database
from bot.store.servers import ServerSettings

RANKED_HANDLER = "ranked"


async def settings_message(db: Database, guild: discord.Guild, now: float, remark: str = "") -> Layout:
    settings, week = await servers.settings(db, guild.id), await weeks.around(db, guild.id, now)
    limits, removed = settings.limits, await people.removed(db, guild.id)
    trouble = await league.last_trouble(db, guild.id)
    return panel(
        text(remark) if remark else text("## Settings"),
        divider() if remark else None,
        text("**Week**", f"Starts {escaped(str(settings.calendar))}.", f"This one ends {when(week.ends, 'f')}."),
        text(
            "**Announcements**",
            f"In <#{settings.announce}>." if settings.announce else "In the public channel with the most play.",
            _warning(settings.announce and announcing.why_not(guild.get_channel(settings.announce))),
            _warning(trouble and f"The last week was not announced: {trouble}."),
        ),
        text(
            "**Champion role**",
            f"<@&{settings.champion_role}>" if settings.champion_role else "None.",
            _warning(settings.champion_role and crowning.why_not(guild, settings.champion_role)),
            _warning(await league.crown_refused(db, guild.id) and crowning.REFUSED),
        ),
        text(
            "**New tables**",
            f"{presets.preset(settings.rules).title}, a pile of {limits.pile:,}, "
            f"stakes {limits.min_stake:,} to {limits.max_stake:,}.",
        ),
        text("**Ranked**", f"{_ranked(settings)}."),
        text("**Off the boards**", listed(removed, most=20)) if removed else None,
    )


def ranked_message(settings: ServerSettings) -> Layout:
    choices = [(rules.title, rules.name, settings.ranks(rules)) for rules in presets.played_for_counters()]
    return panel(
        text("## Ranked rules", f"The main board counts **{_ranked(settings)}**."),
        choose_many(RANKED_HANDLER, choices),
        text(small("A change counts from now on. Fun 21 pays about 8% a round, so it rewards playing most.")),
    )


def _ranked(settings: ServerSettings) -> str:
    return ", ".join(presets.preset(name).title for name in settings.ranked_rules)


def _warning(problem: object) -> str | None:
    return f"⚠️ {problem}" if problem else None
