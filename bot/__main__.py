"""`python -m bot`, or this file run by itself, as a hosting panel does. With no arguments it starts the bot."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if not __package__:
        sys.path[0] = str(Path(__file__).parents[1])
    from bot.cli.main import main

    sys.exit(main(sys.argv[1:] or ["run", "--wait"]))
