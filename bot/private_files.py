"""This module keeps a file from every account on the computer but its owner's."""

import sys
from contextlib import suppress
from pathlib import Path

_GROUP_AND_OTHERS = 0o077

if sys.platform == "win32":
    from bot.windows_access import is_private as is_private
    from bot.windows_access import make_private as make_private
else:

    def is_private(path: Path) -> bool:
        return not path.stat().st_mode & _GROUP_AND_OTHERS

    def make_private(path: Path) -> None:
        path.chmod(path.stat().st_mode & 0o700)


def keep_private(*paths: Path) -> None:
    """Shut other accounts out of each of these files that exists, as far as its disk allows.

    Everyone can read a file that came on a memory stick, and on Windows a new file in a folder that everyone can read.
    """
    for path in paths:
        with suppress(OSError):
            if not is_private(path):
                make_private(path)


def create_private(path: Path) -> None:
    """Make sure that a file exists and is private, before anything secret is written to it."""
    path.touch(mode=0o600)
    keep_private(path)
