"""This module carries out `holecard run`, which asks for a token if need be and then runs the bot."""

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
except ImportError:  # uvloop comes only with the extra `fast`.
    run_loop = asyncio.run

_WELCOME = """Holecard needs a bot token from Discord. It is free, and takes two minutes:

  1. Open https://discord.com/developers/applications, press New Application and name it.
  2. On its Bot page, press Reset Token, and copy what appears.

To try the game with no token, press Ctrl-C and run `holecard play`.
"""
_NOT_ACCEPTED = "Discord does not accept that token. Press Reset Token, and copy the new one."
_CTRL_V = "\x16"
_HOW_TO_PASTE = "Ctrl-V does not paste here. Right-click in this window instead, then press Enter."
_STAYING_UP = (
    "Ctrl-C or closing this window stops it. To keep it up for good, stop it and run `{holecard} autostart on`."
)


def run(arguments: Namespace) -> int:
    """Run the bot until it is stopped, and return the exit status.

    The status is 0 after a deliberate stop, 1 if Discord cannot be reached, and 2 after any other refusal.
    """
    from bot.chat.gateway.account import Unreachable
    from bot.chat.running import SecondCopyFound

    # SIGTERM acts like Ctrl-C until the bot is up and takes the signals over.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logs.start(arguments.log)
    say = logs.to_the_host.info if arguments.log else partial(print, flush=True)
    try:
        _run(arguments, say)
    except Refused as refusal:
        if arguments.log:
            logs.to_the_host.error(str(refusal))
        else:
            print(refusal, file=sys.stderr)
        if isinstance(refusal, SecondCopyFound) and arguments.wait:
            return 0  # After any other status, whatever started the bot would start it again.
        return 1 if isinstance(refusal, Unreachable) else 2
    except Exception:
        if arguments.log:
            logs.to_the_host.exception("Holecard has stopped")
        raise
    except KeyboardInterrupt:
        pass
    return 0


def _run(arguments: Namespace, say: Callable[[str], None]) -> None:
    """Read the settings, wait for any consent that is needed, claim and prepare the database, and serve."""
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
        created = files.prepare(settings.database, say)
        if created:
            say(f"There was no database, so a new one is made: {settings.database}")
        _tune_python()
        greet = partial(_greet, say, started_by_hand=sys.stdin.isatty() and not arguments.wait)
        run_loop(_serve(settings, greet, wait=arguments.wait, afresh=afresh))


def _tune_python() -> None:
    """Set Python's thread switching and garbage collection so that taps are answered quickly."""
    sys.setswitchinterval(0.001)  # A busy thread can keep each step of a tap waiting for this long.
    gc.freeze()  # With rare but full collections, taps are quicker and 5,000 tables take less memory.
    gc.set_threshold(20_000, 1, 1)


def _greet(say: Callable[[str], None], *lines: str, started_by_hand: bool) -> None:
    """Say the bot's greeting, and tell a host who started the bot by hand how to keep it up."""
    greeting = list(lines)
    if started_by_hand:
        greeting.append(_STAYING_UP.format(holecard=_command_as_typed()))
    say("\n".join(greeting))


async def _serve(settings: config.Settings, greet: Callable[..., None], *, wait: bool, afresh: bool) -> None:
    """Run the bot until it is told to stop. If it stops for a second copy, leave a file that says why."""
    from bot.chat import running

    loop = asyncio.get_running_loop()
    stop = asyncio.Event()

    def ask_to_stop() -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    signals.call_when_told_to_stop(ask_to_stop)
    try:
        await running.serve(settings, greet, stop, wait=wait, afresh=afresh)
    except running.SecondCopyFound as why:
        consent.stopped_file(settings.database).write_text(str(why), encoding="utf-8")
        raise


def _command_as_typed() -> str:
    """Return the path by which the host ran `holecard`, or just that word if they ran it in some other way."""
    program = sys.argv[0]
    return program.removesuffix(".exe") if Path(program).stem == "holecard" else "holecard"


def _ask_for_token(settings: config.Settings) -> config.Settings:
    """Ask for a token until Discord accepts one, save that token in .env, and return the settings with it.

    If the host gives up by entering nothing, the token that is returned is empty.
    """
    from bot.chat.gateway import account

    print(_WELCOME, flush=True)
    while token := _read_token():
        try:
            config.check_token(token)
            asyncio.run(account.read_application(replace(settings, token=token)))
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
