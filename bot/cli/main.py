"""The entry point. A command imports discord.py and numpy only when it runs, so that the others start quickly."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.cli import hosting, records, rounds
from bot.cli.arguments import parser
from bot.cli.doctor.command import doctor
from bot.engine.refusal import Refused, file_refusal

REFUSED, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The advisor's sums are small, and more threads slow them.
    os.umask(0o077)  # Whatever Holecard writes is its owner's alone.
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace")
    handler = None
    try:
        words = sys.argv[1:] if argv is None else argv
        arguments = parser().parse_args(["--help"] if list(words) in ([], ["help"]) else words)
        handler = arguments.handler
        _stand_in_for_closed_streams(speaks=handler is not hosting.run)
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
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # The reader has had enough, as `head` does.
            check_unfinished = handler in (rounds.verify, rounds.replay, records.audit, doctor)
            return 1 if check_unfinished else 0
        print(file_refusal(error), file=sys.stderr)
        return REFUSED


def _stand_in_for_closed_streams(*, speaks: bool) -> None:
    """A bot that the system starts may have none."""
    closed = [name for name in ("stdin", "stdout", "stderr") if getattr(sys, name) is None]
    for name in closed:
        setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
    if speaks and "stdout" in closed:
        raise Refused("Standard output is closed, so there is nowhere to answer: run this again with it open.")
