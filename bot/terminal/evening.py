"""One game at a shared keyboard. Nothing of it is kept."""

import asyncio
import math
import secrets
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.text import Text

from bot.engine.refusal import Refused
from bot.engine.round.state import Move, Phase
from bot.engine.shoe import digest
from bot.engine.table import commands as c
from bot.engine.table.state import Stage
from bot.engine.table.terms import Terms
from bot.engine.table.view import SeatView, TableView
from bot.language.phrases import plural
from bot.sessions.advisor import Advisor
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.tables import Tables
from bot.store.db import files
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.rounds.snapshots import Snapshots
from bot.terminal import keys, odds, screen
from bot.words import rulebook
from bot.words import table as wording

_HERE = Location(guild=1, channel=1)


def play_evening(names: list[str], terms: Terms, seed: str | None) -> None:
    # The loop runs only between prompts, so that Ctrl-C interrupts a prompt as it does anywhere else.
    with TemporaryDirectory(prefix="holecard-") as folder, asyncio.Runner() as runner:
        path = Path(folder, "evening.db")
        files.prepare(path)
        db = runner.run(Database.open(path))
        try:
            _Evening(runner, db, names, seed).play(replace(terms, one_keyboard=True))
        finally:
            runner.run(db.close())


class _Evening:
    def __init__(self, runner: asyncio.Runner, db: Database, names: list[str], seed: str | None) -> None:
        self._run, self._seed, self._games = runner.run, seed, 0
        self._tables = Tables(
            db, Snapshots(db), Allowances(db), entropy=secrets.token_hex if seed is None else self._seeded
        )
        self._advisor = Advisor(db, self._tables)
        self._actors = {number: c.Actor(number, name) for number, name in enumerate(names, 1)}
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._drawn: object = None

    def _seeded(self) -> str:
        """By the game and the round alone, so that no hint, slip or move changes the cards of a later round."""
        view = self._tables.registry.view(_HERE)
        step = view.rounds + 1 if view and view.stage is not Stage.OVER else 0
        return digest(f"{self._seed!r}:{self._games * 10**9 + step}")

    def play(self, terms: Terms) -> None:
        try:
            while True:
                self._run(self._tables.gather(_HERE, terms, list(self._actors.values())))
                self._play_a_game()
                if not (self._view().seated and self._wants_another()):  # Quitting gives up every seat.
                    return
                self._games += 1
        finally:
            self._run(self._tables.stop())

    def _wants_another(self) -> bool:
        try:
            return self._ask(Text("Play again? [y/N] > ")).strip().lower() in ("y", "yes")
        except (EOFError, KeyboardInterrupt):
            self._console.print()
            return False

    def _play_a_game(self) -> None:
        self._drawn = None
        if uneven := wording.uneven_deals(self._view()):
            self._console.print(str(uneven))
        while (view := self._view()).stage is not Stage.OVER:
            self._draw(view)
            try:
                self._take_turn(view)
            except keys.Overlong:
                raise
            except Refused as refusal:
                self._console.print(str(refusal), style="red")
            except (EOFError, KeyboardInterrupt):
                self._console.print()
                self._run(self._tables.apply_event(_HERE, c.Abandon()))
        self._draw(view)
        self._run(self._advisor.name_sharpest(_HERE, view.version.table))
        self._console.print(screen.podium(self._view()))

    def _take_turn(self, view: TableView) -> None:
        waiting = view.asked or [
            seat for seat in view.seated if seat.next_stake is None and seat.id != view.next_dealer
        ]
        if not waiting:
            self._run(self._tables.apply_event(_HERE, c.Abandon()))
            return
        seat = waiting[0]
        by = self._actors[seat.id]
        word, amount = keys.parse(self._ask(self._prompt(view, seat)))
        if word == keys.QUIT:
            self._run(self._tables.apply_event(_HERE, c.Abandon()))
        elif word == keys.LEAVE:
            self._apply(c.Leave(by))
        elif word == keys.RULES:
            for heading, words in rulebook.describe(view.terms.rules):
                self._console.print(Text.assemble((f"{heading}: ", "bold"), str(words)))
        elif word == Move.STAKE and (view.stage is not Stage.ROUND or view.phase is Phase.STAKES):
            self._apply(c.Enter(by, amount))
        elif view.stage is not Stage.ROUND:
            raise Refused("No cards are out yet. Press Enter to play, or type quit.")
        elif word == keys.CARDS:
            self._show_privately(seat)
        elif word == keys.HINT:
            self._console.print(odds.drawn_hint(self._run(self._advisor.hint(_HERE, by))))
        elif word == Move.STAKE:
            raise Refused("Type the letter of a move, then Enter.")
        else:
            self._apply(c.Play(by, Move(word), amount))

    def _prompt(self, view: TableView, seat: SeatView) -> Text:
        limits, mine = view.terms.limits, [keys.CARDS] if view.hides_cards else []
        if view.phase is Phase.STAKES or (view.stage is not Stage.ROUND and view.stakes_open):
            words = Text(f"stake {limits.min_stake} to {limits.max_stake} (Enter for {seat.usual_stake})  ")
            choices = words + keys.menu([*mine, keys.QUIT])
        elif view.stage is Stage.ROUND:
            choices = keys.menu([*(seat.offers or view.moves), *mine, *([keys.HINT] if view.traits.advised else [])])
        else:
            choices = Text("press Enter to play  ") + keys.menu([keys.QUIT])
        return Text.assemble((f"{seat.name}: ", "bold"), choices, " > ")

    def _show_privately(self, seat: SeatView) -> None:
        """On the terminal's other screen, which leaves nothing to scroll back to."""
        if not (self._console.is_terminal and sys.stdin.isatty()):
            self._console.print(screen.table(self._view(seat.id), self._console.width))
            return
        with self._console.screen(hide_cursor=False):
            self._ask(Text(f"Everyone but {seat.name}, look away. Then press Enter."))
            self._console.print(screen.table(self._view(seat.id), self._console.width))
            self._ask(Text("Press Enter to hide the cards."))

    def _ask(self, prompt: Text) -> str:
        self._console.print(prompt, end="", soft_wrap=True)
        return keys.read_line(self._console)

    def _draw(self, view: TableView) -> None:
        cards = (
            view.rounds,
            view.phase,
            view.dealer_hand,
            [(seat.hands, seat.asked) for seat in view.seats if seat.hands],
        )
        if view.dealer_hand and cards != self._drawn:
            self._drawn = cards
            self._console.print()
            self._console.print(screen.table(view, self._console.width))
            if view.stage is Stage.BETWEEN and (dealer := view.seat(view.next_dealer)):
                self._console.print(str(wording.deals_next(view.terms.rules, dealer.name)))
            if view.stage is Stage.BETWEEN and view.rounds_past_time:
                self._console.print(str(wording.rounds_past_time(view)))
            elif view.stage is Stage.BETWEEN and view.ends_at:
                minutes = math.ceil((view.ends_at - time.time()) / 60)
                self._console.print(str(plural("{count} minute left.", "{count} minutes left.", minutes)))

    def _view(self, viewer: int | None = None) -> TableView:
        return self._tables.registry.require_view(_HERE, viewer)

    def _apply(self, request: c.Request) -> None:
        self._run(self._tables.request(_HERE, request))
