"""A leaderboard, a page at a time. Its buttons' ids are `board:<period>:<board>:<page>`."""

from bot import presets
from bot.chat import periods
from bot.chat.kit.layout import GOLD, Layout, button, divider, page_buttons, panel, row, small, text
from bot.chat.kit.markdown import bold, dotted, when
from bot.chat.messages.standings import place
from bot.engine.amounts import counted, signed
from bot.store import boards, servers
from bot.store.boards import MAIN, Board, Row
from bot.store.database import Database
from bot.store.league import CHAMPION_ROUNDS

WHAT_IT_TAKES = f"A champion needs {CHAMPION_ROUNDS} ranked rounds and a net gain."
HANDLER = "board"
OPENER = "open-board"
"""Handles a button, `open-board:<period>:<board>`, that answers with a board and leaves its own message alone."""


async def board_message(db: Database, board: Board, page_number: int, viewer: int, now: float) -> Layout:
    settings = await servers.settings(db, board.guild)
    page = await boards.page(db, board, page_number, viewer)
    week, reference = board.week, periods.reference(board.week)

    heading = text(
        f"## {periods.title(week, settings.calendar, now)}",
        small(
            dotted(
                "Main board" if board.name == MAIN else presets.preset(board.name).title,
                (page.number or page.has_next) and f"page {page.number + 1}",
                week and (f"ends {when(week.ends)}" if now < week.ends else f"ended {when(week.ends, 'D')}"),
            )
        ),
    )
    lines = [line(entry, own=entry == page.own) for entry in page.rows] or ["Nobody is on this board. `/deal` to play."]
    own = [divider(), text(line(page.own, own=True))] if page.own and page.own not in page.rows else []
    others = [name for name in await boards.with_play(db, board) if name != MAIN] if board.name == MAIN else []
    in_the_running = board.name == MAIN and week and now < week.ends and page.rows and not page.number
    rule = small(WHAT_IT_TAKES) if in_the_running else None
    pages = page_buttons(HANDLER, reference, board.name, page=page.number, has_next=page.has_next)
    elsewhere = [button(presets.preset(name).title, HANDLER, reference, name, 0) for name in others]
    if board.name != MAIN:
        pages.append(button("Main board", HANDLER, reference, MAIN, 0))
    pointer = text(small("Other boards with play:")) if others else None
    return panel(heading, text(*lines), *own, text(rule), row(pages), pointer, row(elsewhere), colour=GOLD)


def line(entry: Row, *, own: bool = False) -> str:
    rounds = counted(entry.rounds, "round")
    return f"{place(entry.rank)} {bold(entry.name)} {signed(entry.net)} · {rounds}{' 👈' if own else ''}"
