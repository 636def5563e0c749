"""This module builds a cup's one public message, at each stage from its call to its end."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.cup.messages.calls import mentions
from bot.chat.kit.layout import GOLD, GREY, Message, Part, panel, text
from bot.chat.kit.markdown import bold, dotted, heading, names, small, strong, when
from bot.chat.league.messages.standing_board import next_cup
from bot.chat.play.messages.cup_buttons import CupAction, cup_buttons
from bot.chat.play.messages.standings import number
from bot.chat.play.messages.table.cup import ends_by
from bot.chat.play.messages.table.lobby import house_rules
from bot.engine.amounts import signed
from bot.engine.cup.state import Cup, CupStage, Entrant
from bot.language.phrases import Phrase, Text, joined, phrase
from bot.words import cup as wording
from bot.words.table import stakes

_NAMES_SHOWN = 10
_MORE_SHOWN = 3
"""The standings of the heats list this many more entrants than the final has seats."""
_WHY_OFF = {
    CupStage.TOO_FEW: phrase("Too few were in it."),
    CupStage.INTERRUPTED: phrase("The bot could not go on with it."),
}


class Billing(NamedTuple):
    """A billing holds what a cup's message says and whom it mentions, besides the cup itself."""

    holders: Sequence[str] = ()
    """These are the names of those who won the last title."""
    role: int | None = None
    """This is the role that a weekly cup mentions."""
    reminded: Sequence[int] = ()
    """These are the people who asked to be mentioned before a weekly cup."""
    next_cup: float | None = None
    """This is when the next weekly cup starts. It is given only once a cup has been called off."""


def cup_message(cup: Cup, finished: int, billing: Billing = Billing(), remark: Text = "") -> Message:  # noqa: B008
    """Build the cup's message that everyone shares. `finished` counts the entrants who have finished this heat."""
    if cup.stage is CupStage.ENTRY:
        parts = _entry(cup, billing.holders)
    elif cup.stage is CupStage.HEATS:
        parts = _heat(cup, finished)
    elif cup.stage is CupStage.FINAL:
        parts = _final(cup)
    else:
        next_time = next_cup(billing.next_cup) if billing.next_cup else None
        parts = [text(outcome(cup), next_time), cup_buttons(cup.id, CupAction.PLACE) if cup.winners else None]
    above = text(remark, billing.role and f"<@&{billing.role}>", small(mentions(billing.reminded)))
    colour = GOLD if cup.running or cup.winners else GREY
    return Message([above, *panel(*parts, colour=colour).parts])


def controls(cup: Cup) -> Part:
    """Return the buttons that start or cancel a cup. Only its caller or a moderator can use them, or is shown them."""
    actions = [CupAction.CANCEL] if cup.started else [CupAction.START, CupAction.CANCEL]
    return cup_buttons(cup.id, *actions)


def callers_message(cup: Cup) -> Message:
    return Message([text(small(phrase("You called this cup. It starts by itself."))), controls(cup)])


def outcome(cup: Cup) -> Phrase:
    """Say how a cup ended."""
    if cup.stage is CupStage.MERGED:
        return phrase("The weekly cup has taken this one's place, and all its entrants are in that.")
    if not cup.winners:
        unplayed = cup.stage is CupStage.TOO_FEW and len(cup.entrants) > 1
        why = phrase("Nobody played it to its end.") if unplayed else _WHY_OFF.get(cup.stage)
        return joined(" ", wording.CALLED_OFF, why, phrase("`/cup` calls another."))
    return joined("\n", winners_heading(cup, level=3), small(about(cup)))


def winners_heading(cup: Cup, level: int) -> Phrase:
    return heading(wording.won_by(_names(cup, cup.winners), cup.winners), level)


def about(cup: Cup) -> Phrase:
    """Say how many entered a cup, and under which rules."""
    return dotted(wording.entrants(len(cup.entrants)), cup.terms.rules.called)


def of_the_title(cup: Cup) -> Phrase | None:
    """Say who has a cup's title if its winners do not, or that the cup was too small to give a title."""
    holders = cup.title_holders
    if holders and holders != cup.winners:
        return phrase("The title goes to {names}.", names=_names(cup, holders))
    if holders or cup.earns_a_title:
        return None
    return small(phrase("No title this time: that takes four entrants who each play five hands."))


def finished_so_far(cup: Cup, finished: int) -> Phrase:
    return phrase("Finished: {finished} of {entrants}", finished=finished, entrants=len(cup.still_in))


def cancel_question(cup: Cup) -> Message:
    question = phrase("Cancel the cup for everyone in it? It will have no winner.")
    return Message([text(question), cup_buttons(cup.id, CupAction.CONFIRM)])


def _entry(cup: Cup, holders: Sequence[str]) -> list[Part | None]:
    """Lay out a cup that is waiting for entrants. `holders` are the names of those who won the last title."""
    rules = cup.terms.rules
    joining = joined(": ", wording.entrants(len(cup.entrants)), _names(cup, cup.still_in))
    return [
        text(
            heading(wording.TITLE),
            phrase("21 hands of blackjack, one winner, about ten minutes."),
            phrase("Last won by {names}.", names=names(holders)) if holders else None,
        ),
        text(strong(phrase("Starts {when}", when=when(cup.deadline))), joining if cup.entrants else None),
        cup_buttons(cup.id, CupAction.JOIN),
        text(small(dotted(rules.called, house_rules(rules), stakes(cup.terms.limits)))),
    ]


def _heat(cup: Cup, finished: int) -> list[Part | None]:
    """Lay out a cup during a heat. The standings are shown only in the second heat."""
    actions = [CupAction.PLAY, CupAction.JOIN] if cup.open_to_entry else [CupAction.PLAY]
    return [
        text(heading(joined(" ", "🏆", wording.heat(cup.heat))), small(ends_by(cup))),
        text(*_standings(cup)) if cup.heat > 1 else text(wording.aim_of_the_heats(cup)),
        text(finished_so_far(cup, finished)),
        cup_buttons(cup.id, *actions),
    ]


def _standings(cup: Cup) -> list[Phrase]:
    """List the leaders of the heats, with a line that marks the cut for the final after all who are level with it."""
    played = [placing for placing in cup.placings if placing.entrant.played]
    shown = played[: cup.seats_in_the_final + _MORE_SHOWN]
    lines = [joined(" ", number(rank), bold(cup.name_of(entrant)), signed(entrant.score)) for rank, entrant in shown]
    cut = cup.cut
    if cut is not None:
        above_the_line = sum(entrant.score >= cut for _, entrant in shown)
        lines.insert(above_the_line, small(phrase("✂️ The final now takes {score} or more", score=signed(cut))))
    return lines


def _final(cup: Cup) -> list[Part | None]:
    """Lay out a cup whose last table is in play. A cup that had no heats does not call that table a final."""
    players = _names(cup, cup.finalists_left)
    if not cup.has_heats:
        return [
            text(heading(wording.TITLE), phrase("Playing: {names}", names=players)),
            cup_buttons(cup.id, CupAction.PLAY),
        ]
    return [
        text(heading(wording.TITLE), phrase("In the final: {names}", names=players)),
        text(small(phrase("Finalists: **Play** finds your table."))),
        cup_buttons(cup.id, CupAction.PLAY, CupAction.PLACE),
    ]


def _names(cup: Cup, entrants: list[Entrant]) -> Phrase:
    """Name the first few entrants, with namesakes told apart, and count the rest."""
    shown = [cup.name_of(entrant) for entrant in entrants[:_NAMES_SHOWN]]
    only_counted = [entrant.name for entrant in entrants[_NAMES_SHOWN:]]
    return names([*shown, *only_counted], _NAMES_SHOWN)
