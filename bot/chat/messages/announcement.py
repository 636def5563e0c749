"""The week's announcement, and the roll of champions."""

from bot import presets
from bot.chat import periods
from bot.chat.kit.layout import GOLD, Layout, button, divider, page_buttons, panel, row, small, text
from bot.chat.kit.markdown import dotted, listed
from bot.chat.messages import board as board_message
from bot.engine.amounts import signed
from bot.store import boards, league, servers
from bot.store.boards import MAIN, Board
from bot.store.database import Database
from bot.store.weeks import Week

CHAMPIONS_HANDLER = "champions"
_WEEKS_A_PAGE = 10


async def announcement(db: Database, week: Week) -> Layout | None:
    """None for a week with nobody on any board. If the main board is empty, another stands in for it."""
    played = await boards.with_play(db, Board(week.guild, week))
    if not played:
        return None
    board, calendar = Board(week.guild, week, played[0]), (await servers.settings(db, week.guild)).calendar
    title = next((title for title in await league.titles(db, week.guild) if title.week.id == week.id), None)
    podium = [entry for entry in await boards.rows(db, board, boards.PAGE_SIZE) if entry.rank <= 3]
    feats = await league.highlights(db, board)
    highlights = [
        (best := feats.best_round) and f"💰 Best round: {listed(best.names)} {signed(best.amount)}",
        (run := feats.longest_run) and f"🔥 Most wins in a row: {listed(run.names)}, {run.amount}",
        (most := feats.most_blackjacks) and f"🃏 Most blackjacks: {listed(most.names)}, {most.amount}",
    ]
    return panel(
        text(
            f"## 👑 {listed(title.names)} {'wins' if len(title.names) == 1 else 'share'} the week"
            if title
            else "## The week is over",
            small(dotted(periods.dated(week, calendar), board.name != MAIN and presets.preset(board.name).title)),
        ),
        text(
            *map(board_message.line, podium),
            None if title and podium[0].net == title.net else small(board_message.WHAT_IT_TAKES),
        ),
        divider() if any(highlights) else None,
        text(*highlights),
        row([button("Full leaderboard", announcement_mark(week), board.name)]),
        colour=GOLD,
    )


def announcement_mark(week: Week) -> str:
    """How the id of an announcement's button begins, by which the announcement can be found again."""
    return f"{board_message.OPENER}:{periods.reference(week)}"


async def champions_message(db: Database, guild: int, page: int) -> Layout:
    titles, calendar = await league.titles(db, guild), (await servers.settings(db, guild)).calendar
    shown = titles[page * _WEEKS_A_PAGE :][:_WEEKS_A_PAGE]
    lines = [f"👑 {listed(names)} {signed(net)}\n{small(periods.dated(week, calendar))}" for week, names, net in shown]
    return panel(
        text("## Champions"),
        text(*lines or ["No week has had a champion yet.", small(board_message.WHAT_IT_TAKES)]),
        row(page_buttons(CHAMPIONS_HANDLER, page=page, has_next=len(titles) > (page + 1) * _WEEKS_A_PAGE)),
        colour=GOLD,
    )
