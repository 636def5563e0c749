"""This module is the entry point of the `holecard` command.

A command imports discord.py and numpy only when it runs, so that the other commands start quickly.
"""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.cli import hosting, records, rounds
from bot.cli.arguments import parser
from bot.cli.doctor.command import doctor
from bot.engine.refusal import Refused, file_refusal

REFUSED = 2
INTERRUPTED = 130
_CHECKS = (rounds.verify, rounds.replay, records.audit, doctor)
"""These commands report by their exit status that all is well, so they must not succeed if they are cut short."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return its exit status. A refusal is printed as one sentence."""
    _set_up_the_process()
    words = list(sys.argv[1:] if argv is None else argv)
    if words in ([], ["help"]):
        words = ["--help"]
    handler = None
    try:
        arguments = parser().parse_args(words)
        handler = arguments.handler
        _stand_in_for_closed_streams(needs_output=handler is not hosting.run)
        status: int = handler(arguments)
        sys.stdout.flush()
        return status
    except Refused as refusal:
        print(refusal, file=sys.stderr)
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not error.filename:  # It was the output that failed, and Python would try it again on the way out.
            _discard_further_output()
        if isinstance(error, BrokenPipeError):  # The reader has had enough, as `head` does.
            return 1 if handler in _CHECKS else 0
        print(file_refusal(error), file=sys.stderr)
        return REFUSED


def _set_up_the_process() -> None:
    """Keep numpy to one thread, make new files private, and have the standard streams use UTF-8."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The advisor's sums are small, and more threads slow them.
    os.umask(0o077)
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")


def _stand_in_for_closed_streams(*, needs_output: bool) -> None:
    """Put the null device in place of each closed standard stream, since a bot that the system starts may have none.

    A command that `needs_output` is refused if standard output was closed.
    """
    closed = [name for name in ("stdin", "stdout", "stderr") if getattr(sys, name) is None]
    for name in closed:
        setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
    if needs_output and "stdout" in closed:
        raise Refused("Standard output is closed, so there is nowhere to answer: run this again with it open.")


def _discard_further_output() -> None:
    null_device = os.open(os.devnull, os.O_WRONLY)
    os.dup2(null_device, sys.stdout.fileno())
