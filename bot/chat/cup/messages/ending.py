"""This module builds the new message that ends a cup, and the answers to its `Remind me` button."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from bot.chat.cup.messages.backing import UNDO
from bot.chat.cup.messages.calls import mentionable, mentions
from bot.chat.cup.messages.public import about, of_the_title, winners_heading
from bot.chat.kit.layout import GOLD, Button, Message, Style, box, gap, note, row, text
from bot.chat.kit.markdown import names, small, when
from bot.chat.league.messages.standing_board import next_cup
from bot.chat.play.messages.cup_buttons import CupAction, Remind, cup_button
from bot.chat.play.messages.nights import night_lines
from bot.chat.play.messages.podium_picture import podium_picture
from bot.chat.play.messages.standings import score_lines
from bot.engine.amounts import plain
from bot.engine.cup.leads import Victory
from bot.engine.cup.state import Cup
from bot.engine.table.view import Standing
from bot.language.phrases import Phrase, phrase
from bot.league.nights import NightNews
from bot.preferences import Look

_BACKERS_NAMED = 10
NOT_REMINDED = note(phrase("You will not be reminded."))
NO_WEEKLY_CUP = phrase("This server has no weekly cup any more. `/cup` calls one.")


@dataclass(frozen=True)
class Ending:
    """An ending holds everything that a won cup's podium says."""

    cup: Cup
    victory: Victory | None
    """This is None if the win was shared, or no final was played."""
    backers: list[str]
    """These are the names of those who backed a winner."""
    next_cup: float | None
    """This is when the next weekly cup starts, if the server has a weekly cup."""
    night: NightNews | None
    """This is given if the cup counted as a game night."""

    @property
    def mentioned(self) -> list[int]:
        """List the ids of the winners whom the podium mentions."""
        return mentionable(self.cup.winners)


def ending_message(ending: Ending, look: Look) -> Message:
    """Build a cup's podium: who won and how, the finalists' scores, and the next cup. Only the felt has a picture."""
    cup = ending.cup
    standings = _standings(cup)
    winners = mentions(ending.mentioned)
    story = _how_it_was_won(winners, ending.victory) if winners and ending.victory else winners
    backers = phrase("📣 Backed by {names}", names=names(ending.backers, _BACKERS_NAMED)) if ending.backers else None
    above = text(winners_heading(cup, level=2), story, backers)
    scores = text(*score_lines(standings, cup.terms.rules), *_footnotes(standings), of_the_title(cup))
    next_time = text(next_cup(ending.next_cup) if ending.next_cup else small(phrase("`/cup` calls another.")))
    remind = [Button(phrase("Remind me"), Remind("yes"), Style.primary)] if ending.next_cup else []
    below = [
        scores,
        text(*night_lines(ending.night, standings)),
        gap(),
        next_time,
        row([*remind, cup_button(cup.id, CupAction.PLACE)]),
    ]
    in_words = Message([box(above, text(small(about(cup))), gap(), *below, colour=GOLD)])
    if look is not Look.FELT:
        return in_words
    steps, file = podium_picture(standings, cup.terms.rules, len(cup.entrants))
    return Message([above, steps, *below], [file], plainer=lambda: in_words)


def reminded_message(starts: float) -> Message:
    promise = phrase("🔔 You will be mentioned once, ten minutes before the cup on {when}.", when=when(starts, "f"))
    return Message([text(promise), row([Button(UNDO, Remind("no"))])])


def _standings(cup: Cup) -> list[Standing]:
    """List the finalists who stayed, best first. Someone who alone qualified has the score of their heats."""
    final_was_played = len(cup.finalists) > 1
    standings = []
    for rank, entrant in cup.placings:
        if entrant.finalist:
            score = entrant.final if final_was_played else entrant.score
            standings.append(Standing(rank, entrant.id, cup.name_of(entrant), score, entrant.absent))
    return standings


def _how_it_was_won(player: str, victory: Victory) -> Phrase:
    if victory.gap:
        return phrase(
            "{player} came back from {gap} behind after hand {number}.",
            player=player,
            gap=plain(victory.gap),
            number=victory.hand,
        )
    if victory.hand:
        return phrase("{player} led from hand {number} to the end.", player=player, number=victory.hand)
    return phrase("{player} was never behind.", player=player)


def _footnotes(standings: list[Standing]) -> Iterator[Phrase]:
    """Explain any tie that was broken among the top four, and the mark on any finalist who was absent."""
    present = [standing for standing in standings if not standing.absent]
    neighbours = pairwise(present[:4])
    if any(above.score == below.score and above.rank < below.rank for above, below in neighbours):
        yield small(phrase("A tie goes to whoever qualified higher."))
    if len(present) < len(standings):
        yield small(phrase("💤 missed more than half of the hands, and so cannot win."))
