"""This module runs as `python -m bot`, or as a plain file, which is how a hosting panel runs it.

With no arguments it starts the bot.
"""

import sys
from pathlib import Path

if __name__ == "__main__":
    if not __package__:  # Run as a plain file, Python looks for imports in `bot` itself, and not in its parent.
        sys.path[0] = str(Path(__file__).parents[1])
    from bot.cli.main import main

    sys.exit(main(sys.argv[1:] or ["run", "--wait"]))
