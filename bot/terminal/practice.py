"""This module runs a drill at the keyboard.

Drills are kept in a database of their own, so that missed hands come back.
"""

import asyncio
import time
from datetime import datetime
from pathlib import Path
from random import Random

from rich.console import Console
from rich.text import Text

from bot.advisor.drill import Drill
from bot.advisor.hints import Hint
from bot.engine.refusal import Refused
from bot.engine.round.state import Move
from bot.engine.rules import Rules
from bot.language.phrases import joined
from bot.sessions.practice import Practice, Pupil
from bot.store.db import files
from bot.store.db.database import Database
from bot.terminal import keys, screen
from bot.words import practice as wording
from bot.words.hints import worded


def practise(path: Path, rules: Rules, seed: str | None) -> None:
    """Begin a drill or go on with an unfinished one, and print the score if the player reaches its end."""
    console = Console(highlight=False, markup=False, emoji=False)
    today = datetime.now().astimezone().toordinal()
    pupil = Pupil(0, 0, today)  # This database has one pupil, who needs no real server or user id.
    with files.claimed(path), asyncio.Runner() as runner:
        files.prepare(path)
        db = runner.run(Database.open(path))
        try:
            practice = Practice(db, time.time, Random(seed))
            drill = runner.run(practice.begin(pupil, rules))
            while not drill.finished:
                number = len(drill.answers)
                move = _ask(console, drill, number)
                if move is None:
                    break
                drill = runner.run(practice.answer(pupil, drill.id, number, move))
                _print_verdict(console, drill.hint(number), move)
        finally:
            runner.run(db.close())
    if not drill.finished:
        console.print("\n`holecard practice` goes on from here.")
        return
    misses = drill.misses()
    console.print(f"\n{wording.score(drill, misses)}", style="bold")
    console.print(*map(str, wording.to_work_on(misses)), sep="\n")


def _ask(console: Console, drill: Drill, number: int) -> Move | None:
    """Show one hand of a drill, and ask until the player types a move on offer. Return None if they stop."""
    position = drill.position(number)
    console.print(f"\n{wording.progress(drill, number)}", style="dim")
    up_card = screen.cards((position.up,))
    hand = screen.cards(position.cards)
    console.print(Text.assemble("Dealer  ", up_card, "\nYou     ", hand))
    while True:
        console.print(keys.menu([*position.offers, keys.QUIT]) + " > ", end="", soft_wrap=True)
        try:
            word, _ = keys.parse(keys.read_line(console))
        except (EOFError, KeyboardInterrupt):
            return None
        except keys.Overlong:
            raise
        except Refused:
            word = ""
        if word in position.offers:
            return Move(word)
        if word in (keys.QUIT, keys.LEAVE):
            return None
        console.print("Type the letter of one of these, then Enter.", style="red")


def _print_verdict(console: Console, hint: Hint, move: Move) -> None:
    """Say whether a move was right, with the reason and the rule of thumb."""
    advice = worded(hint, move)
    console.print(str(wording.verdict(hint, move)), style="bold")
    console.print(str(joined("\n", advice.reason, advice.thumb)))
