"""This module words what the table of a heat says of its cup."""

from collections.abc import Iterator

from bot.chat.kit.layout import Message, Part, panel, text
from bot.chat.kit.markdown import heading, small, strong, when
from bot.chat.play.messages.table.status import proof
from bot.engine.amounts import Halves, plain, signed
from bot.engine.cup.state import HEATS, Cup, CupStage
from bot.language.phrases import Phrase, Text, phrase
from bot.league.news import ViewWithNews
from bot.words import cup as wording


def heat_opening(view: ViewWithNews, cup: Cup, controls: Part | None, remark: Text) -> Message:
    """Build a heat's message for before its first hand. It has no picture, since hundreds are sent at once."""
    (seat,) = view.seats
    rank = cup.rank_of(seat.id) if cup.heat > 1 else None
    if rank:
        caveat = phrase("That goes by the others' first heat, so it can change.")
        standing = text(strong(wording.place(rank, cup)), score(view), small(caveat))
    else:
        standing = text(wording.aim_of_the_heats(cup))
    unplayed = phrase("Each hand that you leave unplayed loses {amount}.", amount=view.terms.limits.min_stake)
    opening = panel(
        text(small(remark), heading(wording.heat(cup.heat)), small(ends_by(cup))),
        standing,
        text(phrase("Tap a stake to begin."), small(unplayed)),
        controls,
    )
    return Message([*opening.parts, text(proof(view))])


def ends_by(cup: Cup) -> Phrase:
    return phrase("Ends {when}, or sooner if nobody plays for a minute", when=when(cup.deadline))


def heat_ends(view: ViewWithNews) -> Phrase | None:
    """Say when a heat ends, or return None if the table is not a running cup's heat."""
    return phrase("ends {when}", when=when(view.cup.deadline)) if view.cup and view.own else None


def score(view: ViewWithNews) -> Phrase | None:
    """Give an entrant's score over the heats so far, or return None if the table is not a running cup's heat."""
    if not (view.cup and view.own and view.seats):
        return None
    return against_the_cut(view.seats[0].score, view.cup.cut)


def against_the_cut(mine: Halves, cut: Halves | None) -> Phrase:
    """Give someone's score, and compare it with any known `cut`, which is the lowest score that reaches the final."""
    score = strong(signed(mine))
    if cut is None:
        return phrase("Score {score}", score=score)
    gap = plain(Halves(abs(mine - cut)))
    if mine < cut:
        return phrase("Your score is {score}, which is {gap} short of the final.", score=score, gap=gap)
    if mine > cut:
        return phrase("Your score is {score}, which is {gap} more than the final needs.", score=score, gap=gap)
    return phrase("Your score is {score}, level with the last place in the final.", score=score)


def after_the_heat(view: ViewWithNews) -> Iterator[Phrase]:
    """Tell an entrant who has finished a heat what comes next, while the others are still playing."""
    if not (view.cup and view.cup.stage is CupStage.HEATS and view.standings):
        return
    if view.cup.heat < HEATS:
        yield phrase("The second heat opens when all have finished. Tap **Play** then.")
    else:
        yield phrase("The finalists are named when all have finished. Tap **Play** then.")
