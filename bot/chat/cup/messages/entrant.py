"""What one person is told of a cup, when they have no heat to play."""

from bot.chat.cup.messages import backing
from bot.chat.cup.messages.public import outcome
from bot.chat.kit.layout import GOLD, Message, Part, note, panel, text
from bot.chat.kit.markdown import heading, small, strong, when
from bot.chat.play.messages.cup_buttons import CupAction, cup_buttons
from bot.chat.play.messages.table.cup import against_the_cut
from bot.engine.cup import flow
from bot.engine.cup.state import Cup, CupStage, Entrant
from bot.language.phrases import Phrase, phrase
from bot.words import cup as wording

_WATCH = phrase("The final is played in the channel, for all to watch.")


def entrant_message(cup: Cup, user: int, *, takes_backers: bool = False, backs: int | None = None) -> Message:
    """Tell someone where they stand. Anyone who is out of it is offered a finalist to back, or told whom they back."""
    me = cup.find(user)
    if not cup.running and not (me and cup.winners and not me.withdrawn):
        return note(outcome(cup), bool(cup.winners) and not me and phrase("You are not in this cup."))
    cheering = backing.offer(cup) if takes_backers else []
    if backs is not None and cup.running and not cup.finalists[backs].withdrawn:
        cheering = backing.choice(cup, backs, can_undo=takes_backers)
    if me is None and cup.open_to_entry:
        return _with_buttons(cup, [phrase("You are not in this cup.")], CupAction.JOIN)
    if me is None:
        return Message(cheering or [text(phrase("You are not in this cup."), cup.has_heats and _WATCH)])
    if me.withdrawn:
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
    return panel(_place(cup, me), *cheering, colour=GOLD)


def leaving_question(cup: Cup) -> Message:
    return _with_buttons(cup, [phrase("Leave the cup? You cannot come back to it.")], CupAction.WITHDRAW)


def to_the_final(link: str) -> Message:
    return note(phrase("Play your hands at [the cup's table]({link}).", link=link))


def _place(cup: Cup, me: Entrant) -> Part:
    rank = cup.rank_of(me.id) or 0
    cut = None if me.finalist else cup.finalists[-1].score
    if cut is None:
        lines = [against_the_cut(me.final if len(cup.finalists) > 1 else me.score, None)]
    elif me.played:
        lines = [phrase("You did not reach the final."), against_the_cut(me.score, cut)]
        lines += [small(phrase("A tie goes to the better second heat. Then lots are drawn."))] * (me.score == cut)
    else:
        lines = [phrase("You played no hand.")]
    if me.absent:
        lines.append(phrase("You missed more than half of the hands, so you could not win."))
    return text(heading(wording.place(rank, cup), 3), *lines, cup.running and small(_WATCH))


def _with_buttons(cup: Cup, lines: list[Phrase], *actions: CupAction) -> Message:
    return panel(text(*lines), cup_buttons(cup.id, *actions), colour=GOLD)
