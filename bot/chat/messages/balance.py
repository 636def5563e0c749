"""Someone's pile and totals."""

from bot import presets
from bot.chat.kit.layout import Layout, panel, small, text
from bot.chat.kit.markdown import dotted, when
from bot.engine.amounts import counted, plain, signed
from bot.engine.table.view import Holding
from bot.store import boards, people, weeks
from bot.store.boards import Board, Row
from bot.store.database import Database
from bot.words import table as wording


async def balance_message(db: Database, guild: int, user: int, holding: Holding | None, now: float) -> Layout:
    if holding and holding.rules.points:
        return panel(text(f"You have **{wording.score(holding.rules, holding.score)}** in this game."))
    week = await weeks.around(db, guild, now)
    main = await boards.own_row(db, Board(guild, week), user)
    here = "No pile here yet. `/deal` gets you one."
    if holding:
        here = dotted(f"Pile **{plain(holding.pile)}**", f"{signed(holding.score)} this game")
    elsewhere = [
        small(f"{rules.title}: {_record(row)}")
        for rules in presets.played_for_counters()
        if (row := await boards.own_row(db, Board(guild, week, rules.name), user))
        and not (main and (row.net, row.rounds) == (main.net, main.rounds))
    ]
    return panel(
        text("**At this table**", here),
        text(
            dotted("**This week**", f"ends {when(week.ends)}"),
            _record(main),
            *elsewhere,
            small("After `/forgetme`, your rounds count again from next week.")
            if await people.benched(db, week, user)
            else None,
        ),
        text("**All time**", _record(await boards.own_row(db, Board(guild), user))),
    )


def _record(row: Row | None) -> str:
    if row is None:
        return "Not on the main board."
    return dotted(signed(row.net), f"rank {row.rank:,}", counted(row.rounds, "round"))
