"""This module builds what one person is told of a cup when they have no heat to play."""

from bot.chat.cup.messages import backing
from bot.chat.cup.messages.public import outcome
from bot.chat.kit.layout import GOLD, Message, Part, note, panel, text
from bot.chat.kit.markdown import heading, small, strong, when
from bot.chat.play.messages.cup_buttons import CupAction, cup_buttons
from bot.chat.play.messages.table.cup import against_the_cut
from bot.engine.amounts import Halves
from bot.engine.cup import flow
from bot.engine.cup.state import Cup, CupStage, Entrant
from bot.language.phrases import Phrase, phrase
from bot.words import cup as wording

_WATCH = phrase("The final is played in the channel, for all to watch.")


def entrant_message(cup: Cup, user: int, *, takes_backers: bool = False, backs: int | None = None) -> Message:
    """Tell someone where they stand in a cup. Anyone who is out of it is offered a finalist to back.

    `backs` is the place among the finalists of whoever they back already.
    """
    entrant = cup.find(user)
    has_a_placing = entrant and cup.winners and not entrant.withdrawn
    if not cup.running and not has_a_placing:
        missed_it = bool(cup.winners) and entrant is None
        return note(outcome(cup), missed_it and phrase("You are not in this cup."))

    cheering = _cheering(cup, takes_backers=takes_backers, backs=backs)
    if entrant is None and cup.open_to_entry:
        return _with_buttons(cup, [phrase("You are not in this cup.")], CupAction.JOIN)
    if entrant is None:
        return Message(cheering or [text(phrase("You are not in this cup."), cup.has_heats and _WATCH)])
    if entrant.withdrawn:
        return Message(cheering or [text(flow.LEFT)])

    if cup.stage is CupStage.ENTRY:
        lines = [
            strong(phrase("You are in the cup.")),
            phrase("It starts {when}. Tap **Play** then.", when=when(cup.deadline)),
        ]
        return _with_buttons(cup, lines, CupAction.PLAY, CupAction.LEAVE)
    if cup.stage is CupStage.HEATS:
        return _with_buttons(cup, [phrase("This heat is over for you. Tap **Play** when it ends.")], CupAction.PLAY)
    if cup.has_a_chance(user) and cup.has_heats:
        return _with_buttons(cup, [heading(phrase("You are in the final"), 3), _WATCH], CupAction.PLAY)
    if cup.has_a_chance(user):
        return _with_buttons(cup, [phrase("The cup has begun, at one table in the channel.")], CupAction.PLAY)
    return panel(_place(cup, entrant), *cheering, colour=GOLD)


def leaving_question(cup: Cup) -> Message:
    return _with_buttons(cup, [phrase("Leave the cup? You cannot come back to it.")], CupAction.WITHDRAW)


def to_the_final(link: str) -> Message:
    return note(phrase("Play your hands at [the cup's table]({link}).", link=link))


def _cheering(cup: Cup, *, takes_backers: bool, backs: int | None) -> list[Part]:
    """Say whom someone backs, if that finalist is still playing, or else offer them a choice while backing is open."""
    if backs is not None and cup.running and not cup.finalists[backs].withdrawn:
        return backing.choice(cup, backs, can_undo=takes_backers)
    return backing.offer(cup) if takes_backers else []


def _place(cup: Cup, entrant: Entrant) -> Part:
    """Tell an entrant who has nothing left to play where they came, with their score and any reason."""
    rank = cup.rank_of(entrant.id) or 0
    if entrant.finalist:
        final_was_played = len(cup.finalists) > 1
        lines = [against_the_cut(entrant.final if final_was_played else entrant.score, cut=None)]
    else:
        cut = cup.finalists[-1].score
        lines = _why_not_in_the_final(entrant, cut)
    if entrant.absent:
        lines.append(phrase("You missed more than half of the hands, so you could not win."))
    return text(heading(wording.place(rank, cup), 3), *lines, cup.running and small(_WATCH))


def _why_not_in_the_final(entrant: Entrant, cut: Halves) -> list[Phrase]:
    """Explain why an entrant missed the final, given the lowest score that reached it."""
    if not entrant.played:
        return [phrase("You played no hand.")]
    lines = [phrase("You did not reach the final."), against_the_cut(entrant.score, cut)]
    if entrant.score == cut:
        lines.append(small(phrase("A tie goes to the better second heat. Then lots are drawn.")))
    return lines


def _with_buttons(cup: Cup, lines: list[Phrase], *actions: CupAction) -> Message:
    return panel(text(*lines), cup_buttons(cup.id, *actions), colour=GOLD)
