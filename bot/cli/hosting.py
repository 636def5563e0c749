"""Running the bot."""

import asyncio
import sys
from argparse import Namespace

from bot import config
from bot.chat import running
from bot.cli import logs
from bot.store import files


def run(_: Namespace) -> int:
    settings = config.load()
    config.check_token(settings.token)
    logs.start(settings)
    with files.claimed(settings.database):
        files.prepare(settings.database)
        try:
            asyncio.run(running.serve(settings))
        except running.Unreachable as error:
            print(error, file=sys.stderr)
            return 1
    return 0
