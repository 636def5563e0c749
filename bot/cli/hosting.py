"""Running the bot."""

import asyncio
import gc
import signal
import sys
from argparse import Namespace
from dataclasses import replace
from getpass import getpass

from bot import config
from bot.cli import logs
from bot.engine.refusal import Refused
from bot.store import backups, files

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

_WELCOME = """Holecard needs a bot token from Discord. It is free, and takes two minutes:

  1. Open https://discord.com/developers/applications and press New Application.
  2. Name it, then open its Bot page.
  3. Press Reset Token, and copy what appears.

To try the game with no token, press Ctrl-C and run `holecard play`.
"""


def run(_: Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Until the bot is up, and takes both signals over.
    try:
        return _run()
    except KeyboardInterrupt:
        return 0


def _run() -> int:
    from bot.chat import account, running

    settings = config.load()
    try:
        if not settings.token and sys.stdin and sys.stdin.isatty():
            settings = replace(settings, token=_ask_for_token())
        config.check_token(settings.token)
        logs.start(settings)
        with files.claimed(settings.database):
            backups.refuse_if_lost(settings.database)
            if files.prepare(settings.database):
                print(f"There was no database, so a new one is made: {settings.database}", flush=True)
            sys.setswitchinterval(0.001)  # How long a busy thread can keep each step of a tap waiting.
            gc.freeze()  # Imported code never becomes garbage, and a click's objects are best left to die unvisited.
            gc.set_threshold(20_000)
            run_loop(running.serve(settings))
    except account.Unreachable as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _ask_for_token() -> str:
    """Saves it once Discord has accepted it. Empty if the host gives none."""
    from bot.chat import account

    print(_WELCOME, flush=True)
    while token := _read_token():
        try:
            config.check_token(token)
            asyncio.run(account.look_up(token))
        except account.Unreachable:
            raise
        except Refused:
            print("Discord does not accept that token. Press Reset Token, and copy the new one.", flush=True)
        else:
            config.save_token(token)
            print(f"Saved in {config.ENV_FILE.resolve()}. Run Holecard from this folder from now on.", flush=True)
            break
    return token


def _read_token() -> str:
    try:
        return getpass("Paste the token and press Enter (it will not show): ").strip().strip("\"'")
    except EOFError:
        return ""
