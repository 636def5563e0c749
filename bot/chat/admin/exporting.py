"""This module sends a period's leaderboards to an admin, as files for a spreadsheet."""

import asyncio

import discord

from bot.chat.admin.messages.spreadsheet import boards_csv, boards_workbook, spreadsheet_message
from bot.chat.kit import failures
from bot.chat.kit.replies import Reply
from bot.chat.league import typed_periods
from bot.engine.refusal import Refused
from bot.language.phrases import phrase
from bot.store.db.database import Database
from bot.store.league import boards


async def export(db: Database, reply: Reply, typed: str | None, now: float) -> None:
    """Answer with every leaderboard of the period that is typed, both as CSV and as an Excel workbook."""
    period = await typed_periods.resolve(db, reply.origin.guild, typed, now, reply.origin.reader)
    rows_by_board = await boards.every_board(db, period)
    sheet = await asyncio.to_thread(boards_csv, rows_by_board)
    _check_size(sheet, reply)
    workbook = await asyncio.to_thread(boards_workbook, rows_by_board)
    _check_size(workbook, reply)
    try:
        await reply.answer(spreadsheet_message(sheet, workbook, period, now))
    except discord.HTTPException as error:
        failures.report("send an export", error, "The admin is told so.", reply.origin.guild)
        why = phrase("Discord is not taking that file here just now. Try again later, or in another channel.")
        raise Refused(why) from None


def _check_size(file: bytes, reply: Reply) -> None:
    if len(file) > reply.interaction.filesize_limit:
        raise Refused(phrase("That file is larger than Discord allows here. Export one week at a time."))
