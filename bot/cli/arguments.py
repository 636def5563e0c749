"""This module defines the commands and options of the command line, and reads their values."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from bot import __version__
from bot.cli import hosting, odds, records, rounds, safekeeping, terminal
from bot.cli.autostart.command import autostart
from bot.cli.doctor.command import doctor
from bot.cli.rule_flags import add_rules
from bot.engine.cards import VALUES, Cards, with_suits_as_letters
from bot.engine.refusal import Refused, quoted
from bot.engine.table.terms import MOST_MINUTES, MOST_ROUNDS

_SUIT_OR_SEPARATOR = re.compile(r"(?<=[^\s,+SHDC-])[SHDC]|[\s,+-]+")
"""This matches a suit's letter that follows a rank, or the spaces and signs that people put between cards."""


class _Parser(argparse.ArgumentParser):
    """This parser refuses bad arguments in one sentence, where argparse would print its usage and exit."""

    def error(self, message: str) -> NoReturn:
        raise Refused(f"{message[0].upper()}{message[1:300]}; see `{self.prog} --help`.")


def parser() -> argparse.ArgumentParser:
    """Build the parser. What it parses has a `handler`, which runs the command and returns the exit status."""
    top = _Parser(prog="holecard", description="Blackjack for counters, in Discord and in a terminal.")
    top.add_argument("--version", action="version", version=f"holecard {__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(handler: Callable[[argparse.Namespace], int], summary: str) -> argparse.ArgumentParser:
        """Add a command that is named after its handler, and return the command's own parser."""
        sub = commands.add_parser(
            handler.__name__, help=summary, description=f"{summary[0].upper()}{summary[1:]}.", allow_abbrev=False
        )
        sub.set_defaults(handler=handler)
        return sub

    run = command(hosting.run, "run the Discord bot")
    run.add_argument("--wait", action="store_true", help="if Discord cannot be reached, wait until it can")
    run.add_argument("--new", action="store_true", help="start an empty league, though this bot has dealt before")
    run.add_argument("--log", type=Path, metavar="FILE", help="write the log to FILE, which rotates")
    start = command(autostart, "make the bot start by itself and stay up")
    start.add_argument("action", type=str.lower, choices=("on", "off", "status"))

    play = command(terminal.play, "play in this terminal, with no token")
    play.add_argument("names", nargs="*", metavar="NAME", help="up to seven players, sharing the keyboard")
    add_rules(play)
    play.add_argument("--rounds", type=_up_to(MOST_ROUNDS), metavar="N", help="end the game after N rounds")
    play.add_argument("--minutes", type=_up_to(MOST_MINUTES), metavar="N", help="end the game after N minutes")
    play.add_argument("--dealer", type=str.lower, choices=("bot", "rotate"), help="who deals (default: bot)")
    play.add_argument("--deal-every", type=_up_to(MOST_ROUNDS), metavar="N", help="pass the deal after N rounds")
    play.add_argument("--seed", metavar="S", help="deal the same cards again for the same S")

    drill = command(terminal.practice, "practise ten hands in this terminal")
    add_rules(drill)
    drill.add_argument("--seed", metavar="S", help="fix what chance decides of a new drill")

    replay = command(rounds.replay, "settle rounds written in the round notation")
    replay.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: standard input")
    verify = command(rounds.verify, "derive exported rounds' cards again from their seeds")
    verify.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: standard input")

    advice = command(odds.odds, "the exact value of each move, or the strategy chart and the edge")
    add_rules(advice)
    advice.add_argument("--hand", type=_cards, nargs="+", metavar="8,8", help="your cards: A, 2 to 10, J, Q or K")
    advice.add_argument("--up", type=_cards, metavar="10", help="the dealer's card")
    advice.add_argument("--json", action="store_true", help="answer with one JSON object")

    command(records.export, "print every stored round in the round notation")
    command(records.audit, "check that every stored round and total adds up")
    command(doctor, "check everything, and print a report that is safe to paste")
    backup = command(safekeeping.backup, "copy the database, also while the bot runs")
    backup.add_argument("file", metavar="FILE", help="a file that does not exist yet, or a folder")
    restore = command(safekeeping.restore, "put a backup in the database's place")
    restore.add_argument("file", type=Path, metavar="FILE")
    forget = command(safekeeping.forget, "erase a person from every server, also while the bot runs")
    forget.add_argument("user", type=_user_id, metavar="USER_ID", help="their Discord id, a long number")
    return top


def _user_id(text: str) -> int:
    """Read a Discord user's id, given alone or as a mention such as <@123>, as an exported spreadsheet has it."""
    found = re.fullmatch(r"(?:<@!?)?([0-9]{1,19})>?", text.strip())
    if not (found and 0 < int(found[1]) < 2**63):
        raise argparse.ArgumentTypeError(
            f"{quoted(text)} is not a user's id: with Discord's Developer Mode on, their profile has Copy User ID"
        )
    return int(found[1])


def _cards(text: str) -> Cards:
    """Read cards that are typed apart or run together, with an ace as A or 11.

    Suits do not change the odds, so they may be left out, and every card is returned as a spade.
    """
    typed = with_suits_as_letters(text).upper()
    spaced_ranks = _SUIT_OR_SEPARATOR.sub(" ", typed)
    ranks = spaced_ranks.replace("10", "T").replace("11", "A").replace(" ", "")
    if not ranks or any(rank not in VALUES for rank in ranks):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a list of A, 2 to 10, J, Q or K, such as A,7")
    return tuple(f"{rank}s" for rank in ranks)


def _up_to(most: int) -> Callable[[str], int]:
    """Return a function that reads a whole number from 1 to `most`."""

    def number(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from 1 to {most:,}")
        return int(text)

    return number
