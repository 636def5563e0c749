"""Running the bot."""

import asyncio
import gc
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from getpass import getpass
from importlib import import_module
from pathlib import Path

from bot import config
from bot.cli import consent, logs, signals, troubles
from bot.engine.refusal import Refused
from bot.private_files import keep_private
from bot.store.db import files

try:
    run_loop = import_module("uvloop").run
except ImportError:  # It comes with the extra `fast`.
    run_loop = asyncio.run

_WELCOME = """Holecard needs a bot token from Discord. It is free, and takes two minutes:

  1. Open https://discord.com/developers/applications, press New Application and name it.
  2. On its Bot page, press Reset Token, and copy what appears.

To try the game with no token, press Ctrl-C and run `holecard play`.
"""
_NOT_ACCEPTED = "Discord does not accept that token. Press Reset Token, and copy the new one."
_CTRL_V, _HOW_TO_PASTE = "\x16", "Ctrl-V does not paste here. Right-click in this window instead, then press Enter."
_STAYING_UP = (
    "Ctrl-C or closing this window stops it. To keep it up for good, stop it and run `{holecard} autostart on`."
)


def run(arguments: Namespace) -> int:
    from bot.chat.gateway.account import Unreachable
    from bot.chat.running import SecondCopyFound

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Until the bot is up, and takes the signals over.
    logs.start(arguments.log)
    say = logs.to_the_host.info if arguments.log else partial(print, flush=True)
    try:
        _run(arguments, say)
    except Refused as refusal:
        (logs.to_the_host.error if arguments.log else partial(print, file=sys.stderr))(str(refusal))
        if isinstance(refusal, SecondCopyFound) and arguments.wait:
            return 0  # Or whatever started it would start it again.
        return 1 if isinstance(refusal, Unreachable) else 2
    except Exception:
        if arguments.log:
            logs.to_the_host.exception("Holecard has stopped")
        raise
    except KeyboardInterrupt:
        pass
    return 0


def _run(arguments: Namespace, say: Callable[[str], None]) -> None:
    keep_private(config.ENV_FILE)
    settings = config.load()
    if not settings.token and sys.stdin.isatty():
        settings = _ask_for_token(settings)
    config.check_token(settings.token)
    logs.start(arguments.log, settings.token, settings.log_level)
    if arguments.wait and not arguments.new:
        consent.wait_to_be_wanted(settings.database, say)
    if arguments.new:
        consent.refuse_to_replace(settings.database)
    afresh = arguments.new or consent.wait_for_a_league(settings, say, wait=arguments.wait)
    with files.claimed(settings.database), troubles.recording(settings.database):
        consent.stopped_file(settings.database).unlink(missing_ok=True)
        if files.prepare(settings.database, say):
            say(f"There was no database, so a new one is made: {settings.database}")
        sys.setswitchinterval(0.001)  # How long a busy thread can keep each step of a tap waiting.
        gc.freeze()  # With rare but full collections, taps are quicker and 5,000 tables take less memory.
        gc.set_threshold(20_000, 1, 1)
        tip = [_STAYING_UP.format(holecard=_as_typed())] if sys.stdin.isatty() and not arguments.wait else []
        run_loop(_serve(settings, lambda *lines: say("\n".join([*lines, *tip])), wait=arguments.wait, afresh=afresh))


async def _serve(settings: config.Settings, greet: Callable[..., None], *, wait: bool, afresh: bool) -> None:
    from bot.chat import running

    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    signals.call_when_told_to_stop(lambda: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    try:
        await running.serve(settings, greet, stop, wait=wait, afresh=afresh)
    except running.SecondCopyFound as why:
        consent.stopped_file(settings.database).write_text(str(why), encoding="utf-8")
        raise


def _as_typed() -> str:
    return sys.argv[0].removesuffix(".exe") if Path(sys.argv[0]).stem == "holecard" else "holecard"


def _ask_for_token(settings: config.Settings) -> config.Settings:
    """Saves it once Discord has accepted it."""
    from bot.chat.gateway import account

    print(_WELCOME, flush=True)
    while token := _read_token():
        try:
            config.check_token(token)
            asyncio.run(account.read_by_key(replace(settings, token=token)))
        except account.Unreachable:
            raise
        except Refused:
            print(_HOW_TO_PASTE if _CTRL_V in token else _NOT_ACCEPTED, flush=True)
        else:
            config.save_token(token)
            print(f"Saved in {config.ENV_FILE.resolve()}. Run Holecard from this folder from now on.", flush=True)
            break
    return replace(settings, token=token)


def _read_token() -> str:
    try:
        return getpass("Paste the token and press Enter (it will not show): ").strip().strip("\"'")
    except EOFError:
        return ""
