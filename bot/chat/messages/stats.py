"""A player's record."""

import asyncio

from bot.chat.kit.layout import Layout, Part, divider, panel, picture, small, text
from bot.chat.kit.markdown import dotted, name
from bot.chat.kit.replies import Attachment
from bot.engine.amounts import WHOLE, counted, signed
from bot.engine.refusal import Refused
from bot.league.calendar import Calendar
from bot.store import grades, servers, stats
from bot.store.database import Database
from bot.words.table import correction


async def stats_message(db: Database, guild: int, user: int, user_name: str) -> tuple[Layout, Attachment]:
    record = await stats.record(db, guild, user)
    if record is None:
        raise Refused("There is no record yet. It begins with a round against the bot, in any game but Points.")
    calendar = (await servers.settings(db, guild)).calendar
    chart = Attachment("counters.png", await asyncio.to_thread(_chart, record, calendar))
    nets = [0, *(point.net for point in record.curve)]
    alt = (
        f"Counters over {counted(record.rounds, 'round')}: from 0 to {signed(record.net)}, "
        f"ranging from about {signed(min(nets))} to {signed(max(nets))}."
    )
    layout = panel(
        text(f"## {name(user_name)}", f"**{signed(record.net)}** in {counted(record.rounds, 'round')}"),
        picture(chart.filename, alt),
        text(
            f"{record.won:,} won · {record.lost:,} lost · {record.rounds - record.won - record.lost:,} even",
            dotted(
                counted(record.blackjacks, "blackjack"),
                record.best_round > 0 and f"best round {signed(record.best_round)}",
            ),
            f"👑 Champion of {counted(record.titles, 'week')}" if record.titles else None,
        ),
        *_skill(await grades.skill(db, guild, user)),
        text(small("Every round against the bot")),
    )
    return layout, chart


def _skill(skill: grades.Skill | None) -> list[Part | None]:
    if skill is None:
        return []
    right = skill.decisions - skill.mistakes
    habits = [
        f"{str(situation).capitalize()}: {correction(made, best)} ({times}×)"
        for situation, made, best, times in skill.habits
    ]
    return [
        divider(),
        text(
            f"🎯 **{right / skill.decisions:.0%}** best moves ({right:,} of {skill.decisions:,})"
            if skill.decisions
            else None,
            f"💸 Mistakes cost **{skill.cost / WHOLE:,.2f}**" if skill.mistakes else None,
            f"🍀 Luck {'gave' if skill.luck >= 0 else 'took'} **{abs(skill.luck) / WHOLE:,.2f}**",
        ),
        text("**Commonest mistakes**", *habits) if habits else None,
    ]


def _chart(record: stats.Record, calendar: Calendar) -> bytes:
    from bot.chat.pictures.curve import draw_curve

    return draw_curve(record.curve, calendar.date(record.curve[0].at), calendar.date(record.curve[-1].at))
