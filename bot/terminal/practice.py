"""A drill at the keyboard. It is kept in a database of its own, so that missed hands come back."""

import asyncio
import time
from datetime import datetime
from pathlib import Path
from random import Random

from rich.console import Console
from rich.text import Text

from bot.advisor.drill import Drill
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
    console = Console(highlight=False, markup=False, emoji=False)
    pupil = Pupil(0, 0, datetime.now().astimezone().toordinal())
    with files.claimed(path), asyncio.Runner() as runner:
        files.prepare(path)
        db = runner.run(Database.open(path))
        try:
            practice = Practice(db, time.time, Random(seed))
            drill = runner.run(practice.begin(pupil, rules))
            while not drill.finished and (move := _ask(console, drill, number := len(drill.answers))):
                drill = runner.run(practice.answer(pupil, drill.id, number, move))
                advice = worded(given := drill.hint(number), move)
                console.print(str(wording.verdict(given, move)), style="bold")
                console.print(str(joined("\n", advice.reason, advice.thumb)))
        finally:
            runner.run(db.close())
    if not drill.finished:
        console.print("\n`holecard practice` goes on from here.")
        return
    misses = drill.misses()
    console.print(f"\n{wording.score(drill, misses)}", style="bold")
    console.print(*map(str, wording.to_work_on(misses)), sep="\n")


def _ask(console: Console, drill: Drill, number: int) -> Move | None:
    """None to stop."""
    position = drill.position(number)
    console.print(f"\n{wording.progress(drill, number)}", style="dim")
    console.print(Text.assemble("Dealer  ", screen.cards((position.up,)), "\nYou     ", screen.cards(position.cards)))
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
        if word in (*position.offers, keys.QUIT, keys.LEAVE):
            return Move(word) if word in position.offers else None
        console.print("Type the letter of one of these, then Enter.", style="red")
