"""This module words a refusal, and says which command or button is the way out."""

from bot.chat.kit.invite import NoBotUser
from bot.chat.kit.layout import Message, note
from bot.chat.kit.markdown import escaped, when
from bot.chat.play.messages.play_alone import PlayAlone, offer_message
from bot.engine.refusal import OnABreak, Refused, WayOut
from bot.language.phrases import Language, Phrase, joined, phrase

_BY_TAP = {
    WayOut.JOIN: phrase("Tap **Join** to play the next."),
    WayOut.ANOTHER_TABLE: phrase("Wait for a seat, or play alone."),
    WayOut.WAIT_YOUR_TURN: phrase("The table shows whom it is waiting for."),
    WayOut.TAP_AGAIN: phrase("Look again, then tap."),
}
"""These ways out name no command, so they are the only ones told to someone who cannot type commands."""
_WAYS_OUT = _BY_TAP | {
    WayOut.CANCEL_THE_CUP: phrase("A moderator can type `/cup` to cancel it."),
    WayOut.OPEN_A_TABLE: phrase("`/deal` opens one."),
    WayOut.SIT_DOWN: phrase("`/deal` gets you one."),
    WayOut.NEXT_ROUND: phrase("`/deal` gets you into the next round."),
    WayOut.JOIN_THEM: phrase("Join them with a plain `/deal`, or play alone."),
    WayOut.CLOSE_FIRST: phrase("To change it, end this game with `/table close`, then use `/table open` again."),
    WayOut.NEW_GAME: phrase("`/deal` starts a new one."),
    WayOut.NEW_GAME_LATER: phrase("Start a new game with `/deal` when it is over."),
    WayOut.SHOW_THE_TABLE: phrase("`/table show` brings it here."),
    WayOut.LEAVE: phrase("A moderator has Manage Messages. You can `/leave`."),
    WayOut.ORDINARY_GAME: phrase("`/deal` gets you a game."),
    WayOut.ANOTHER_CUP: phrase("`/cup` calls another."),
}
"""These are all the ways out, for someone who can type commands."""
_OFFER_A_TABLE = (WayOut.JOIN_THEM, WayOut.CLOSE_FIRST, WayOut.ANOTHER_TABLE, WayOut.NEW_GAME_LATER)
"""A refusal with one of these ways out always comes with a `Play alone` button."""
_TYPED_WAYS_TO_A_GAME = (WayOut.OPEN_A_TABLE, WayOut.NEW_GAME, WayOut.ORDINARY_GAME)
"""For someone who cannot type commands, a `Play alone` button stands in for these ways out."""


def refusal_message(refusal: Refused, alone: PlayAlone | None = None, *, can_type: bool = True) -> Message:
    """Say why a request was refused and what to do instead. `alone` is the tap of any `Play alone` button."""
    ways_out = _WAYS_OUT if can_type else _BY_TAP
    words = joined(
        " ",
        reason(refusal),
        refusal.way_out and ways_out.get(refusal.way_out),
        isinstance(refusal, OnABreak) and play_again_on(refusal.ends),
        isinstance(refusal, NoBotUser) and phrase("[Add the bot]({link}), and nothing is lost.", link=refusal.link),
    )
    needs_a_button = not can_type and refusal.way_out in _TYPED_WAYS_TO_A_GAME
    if needs_a_button or refusal.way_out in _OFFER_A_TABLE:
        return offer_message(words, alone)
    return note(words)


def play_again_on(ends: float) -> Phrase:
    return phrase("You can play here again on {when}.", when=when(ends, "f"))


def reason(refusal: Refused) -> Phrase:
    """Return a refusal's reason with all but its `commands` escaped, since it may quote what someone typed."""

    def say(language: Language) -> str:
        parts = language.say(refusal.why).split("`")
        # The parts at odd positions are those that stood between backticks.
        return "`".join(part if index % 2 else escaped(part) for index, part in enumerate(parts))

    return Phrase(say)
