"""The cup's one message, from its calling to its end."""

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
_WHY_OFF = {
    CupStage.TOO_FEW: phrase("Too few were in it."),
    CupStage.INTERRUPTED: phrase("The bot could not go on with it."),
}


class Billing(NamedTuple):
    """What a cup's call says and whom it mentions, besides the cup itself."""

    holders: Sequence[str] = ()
    """These are the names of those who won the last title."""
    role: int | None = None
    reminded: Sequence[int] = ()
    next_cup: float | None = None
    """This is given once a cup has been called off, if the server has a weekly one."""


def cup_message(cup: Cup, finished: int, billing: Billing = Billing(), remark: Text = "") -> Message:  # noqa: B008
    """Build the message that everyone shares. `finished` counts those who have played this heat."""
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
    return Message([above, *panel(*parts, colour=GOLD if cup.running or cup.winners else GREY).parts])


def controls(cup: Cup) -> Part:
    """Return the buttons that only a cup's caller or a moderator can use, and so is shown."""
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
    return dotted(wording.entrants(len(cup.entrants)), cup.terms.rules.called)


def of_the_title(cup: Cup) -> Phrase | None:
    """Say what became of the title, unless the winners have it."""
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
    return [
        text(heading(joined(" ", "🏆", wording.heat(cup.heat))), small(ends_by(cup))),
        text(*_standings(cup)) if cup.heat > 1 else text(wording.aim_of_the_heats(cup)),
        text(finished_so_far(cup, finished)),
        cup_buttons(cup.id, CupAction.PLAY, *[CupAction.JOIN] * cup.open_to_entry),
    ]


def _standings(cup: Cup) -> list[Phrase]:
    """The cut comes after all who are level with it."""
    shown = [placing for placing in cup.placings if placing.entrant.played][: cup.seats_in_the_final + _MORE_SHOWN]
    lines = [joined(" ", number(rank), bold(cup.name_of(one)), signed(one.score)) for rank, one in shown]
    if (cut := cup.cut) is not None:
        through = sum(one.score >= cut for _, one in shown)
        lines.insert(through, small(phrase("✂️ The final now takes {score} or more", score=signed(cut))))
    return lines


def _final(cup: Cup) -> list[Part | None]:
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
    shown = [cup.name_of(one) for one in entrants[:_NAMES_SHOWN]]
    return names([*shown, *(one.name for one in entrants[_NAMES_SHOWN:])], _NAMES_SHOWN)
