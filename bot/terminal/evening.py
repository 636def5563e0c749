"""This module plays an evening, which is one game or several at a shared keyboard. Nothing of it is kept."""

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
"""The evening's only table needs a location, and any server and channel will do."""


def play_evening(names: list[str], terms: Terms, seed: str | None) -> None:
    """Play games in a temporary database until the players stop. The same `seed` deals the same cards."""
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
    """An evening prompts each player in turn, takes their answers to the table, and prints what happens."""

    def __init__(self, runner: asyncio.Runner, db: Database, names: list[str], seed: str | None) -> None:
        self._run = runner.run
        self._seed = seed
        self._games_played = 0
        entropy = secrets.token_hex if seed is None else self._seeded_entropy
        self._tables = Tables(db, Snapshots(db), Allowances(db), entropy=entropy)
        self._advisor = Advisor(db, self._tables)
        self._actors = {number: c.Actor(number, name) for number, name in enumerate(names, 1)}
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._last_drawn: object = None

    def _seeded_entropy(self) -> str:
        """Return a stand-in for a random secret, made from the seed and the numbers of the game and the round.

        Nothing else goes into it, so that no hint, slip or move changes the cards of a later round.
        """
        view = self._tables.registry.view(_HERE)
        step = view.rounds + 1 if view and view.stage is not Stage.OVER else 0
        return digest(f"{self._seed!r}:{self._games_played * 10**9 + step}")

    def play(self, terms: Terms) -> None:
        """Seat everyone and play a game, and then another for as long as they want one."""
        self._console.print("Get nearer to 21 than the dealer, without going over. Type rules to read more.")
        try:
            while True:
                self._run(self._tables.gather(_HERE, terms, list(self._actors.values())))
                self._play_a_game()
                if not self._view().seated:  # Quitting gives up every seat.
                    return
                if not self._ask_to_play_again():
                    return
                self._games_played += 1
        finally:
            self._run(self._tables.stop())

    def _ask_to_play_again(self) -> bool:
        try:
            answer = self._ask(Text("Play again? [y/N] > "))
        except (EOFError, KeyboardInterrupt):
            self._console.print()
            return False
        return answer.strip().lower() in ("y", "yes")

    def _play_a_game(self) -> None:
        """Take turns until the game is over, and print the podium. Ctrl-C or the end of the input ends the game."""
        self._last_drawn = None
        view = self._view()
        if uneven := wording.uneven_deals(view):
            self._console.print(str(uneven))
        while view.stage is not Stage.OVER:
            self._draw_if_changed(view)
            try:
                self._take_turn(view)
            except keys.Overlong:
                raise
            except Refused as refusal:
                self._console.print(str(refusal), style="red")
            except (EOFError, KeyboardInterrupt):
                self._console.print()
                self._abandon()
            view = self._view()
        self._draw_if_changed(view)
        self._run(self._advisor.name_sharpest(_HERE, view.version.table))
        self._console.print(screen.podium(self._view()))

    def _take_turn(self, view: TableView) -> None:
        """Prompt the next player, and do what they type. If there is nobody left to ask, end the game."""
        seat = _next_to_answer(view)
        if seat is None:
            self._abandon()
            return
        actor = self._actors[seat.id]
        line = self._ask(_prompt(view, seat))
        word, amount = keys.parse(line)
        if word == keys.QUIT:
            self._abandon()
        elif word == keys.LEAVE:
            self._request(c.Leave(actor))
        elif word == keys.RULES:
            for heading, words in rulebook.describe(view.terms.rules):
                self._console.print(Text.assemble((f"{heading}: ", "bold"), str(words)))
        elif word == Move.STAKE and (view.stage is not Stage.ROUND or view.phase is Phase.STAKES):
            self._request(c.Enter(actor, amount))
        elif view.stage is not Stage.ROUND:
            raise Refused("No cards are out yet. Press Enter to play, or type quit.")
        elif word == keys.CARDS:
            self._show_privately(seat)
        elif word == keys.HINT:
            hint = self._run(self._advisor.hint(_HERE, actor))
            self._console.print(odds.drawn_hint(hint))
        elif word == Move.STAKE:
            raise Refused("Type the letter of a move, then Enter.")
        else:
            self._request(c.Play(actor, Move(word), amount))

    def _show_privately(self, seat: SeatView) -> None:
        """Show a player their hidden cards.

        A terminal shows them on its alternate screen, which leaves nothing to scroll back to.
        """
        if not (self._console.is_terminal and sys.stdin.isatty()):
            self._print_table(self._view(seat.id))
            return
        with self._console.screen(hide_cursor=False):
            self._ask(Text(f"Everyone but {seat.name}, look away. Then press Enter."))
            self._print_table(self._view(seat.id))
            self._ask(Text("Press Enter to hide the cards."))

    def _ask(self, prompt: Text) -> str:
        self._console.print(prompt, end="", soft_wrap=True)
        return keys.read_line(self._console)

    def _draw_if_changed(self, view: TableView) -> None:
        """Print the table, unless no cards are out or the cards and the turn are as they were last printed."""
        hands_and_turns = [(seat.hands, seat.asked) for seat in view.seats if seat.hands]
        on_show = (view.rounds, view.phase, view.dealer_hand, hands_and_turns)
        if not view.dealer_hand or on_show == self._last_drawn:
            return
        self._last_drawn = on_show
        self._console.print()
        self._print_table(view)
        if view.stage is Stage.BETWEEN:
            self._print_what_comes_next(view)

    def _print_table(self, view: TableView) -> None:
        self._console.print(screen.table(view, self._console.width))

    def _print_what_comes_next(self, view: TableView) -> None:
        """Say who deals next, if a person does, and how much is left of a game that has a time limit."""
        if dealer := view.seat(view.next_dealer):
            self._console.print(str(wording.deals_next(view.terms.rules, dealer.name)))
        if view.rounds_past_time:
            self._console.print(str(wording.rounds_past_time(view)))
        elif view.ends_at:
            minutes = math.ceil((view.ends_at - time.time()) / 60)
            self._console.print(str(plural("{count} minute left.", "{count} minutes left.", minutes)))

    def _view(self, viewer: int | None = None) -> TableView:
        """Return the table as one player sees it, or with no viewer as everyone does."""
        return self._tables.registry.require_view(_HERE, viewer)

    def _request(self, request: c.Request) -> None:
        self._run(self._tables.request(_HERE, request))

    def _abandon(self) -> None:
        self._run(self._tables.apply_event(_HERE, c.Abandon()))


def _next_to_answer(view: TableView) -> SeatView | None:
    """Return the first player whom the round is waiting for, or else the first who has yet to enter the next round."""
    if view.asked:
        return view.asked[0]
    for seat in view.seated:
        if seat.next_stake is None and seat.id != view.next_dealer:
            return seat
    return None


def _prompt(view: TableView, seat: SeatView) -> Text:
    """Return the line that names a player and offers them a stake, their moves, or the next round."""
    my_cards = [keys.CARDS] if view.hides_cards else []
    needs_a_stake = view.phase is Phase.STAKES or (view.stage is not Stage.ROUND and view.stakes_open)
    if needs_a_stake:
        limits = view.terms.limits
        stakes = Text(f"stake {limits.min_stake} to {limits.max_stake} (Enter for {seat.usual_stake})  ")
        choices = stakes + keys.menu([*my_cards, keys.QUIT])
    elif view.stage is Stage.ROUND:
        moves = seat.offers or view.moves
        hint = [keys.HINT] if view.traits.advised else []
        choices = keys.menu([*moves, *my_cards, *hint])
    else:
        choices = Text("press Enter to play  ") + keys.menu([keys.QUIT])
    return Text.assemble((f"{seat.name}: ", "bold"), choices, " > ")
