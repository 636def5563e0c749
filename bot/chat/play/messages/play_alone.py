"""This module offers someone a table of their own, and words the reasons for doing so."""

from bot.chat.kit.layout import Button, Message, Style, row, text
from bot.chat.kit.taps import Tap
from bot.engine.amounts import Counters
from bot.language.phrases import Text, phrase, term


class PlayAlone(Tap, tag="alone"):
    """This tap deals someone in at their own table, with the rules and stake that they gave to `/deal`."""

    rules: str = ""
    """An empty name means the usual rules."""
    stake: Counters = Counters(0)
    """A stake of 0 means the person's usual stake."""
    gives_up_seat: int = 0
    """This is 1 if the tap also gives up the person's seat at the shared table."""


PLAY = Button(term("button", "Play"), PlayAlone(), Style.primary)


def offer_message(why: Text, tap: PlayAlone | None = None) -> Message:
    """Give a reason, with a `Play alone` button under it."""
    return Message([text(why), row([Button(phrase("Play alone"), tap or PlayAlone(), Style.primary)])])


WAITING = phrase("Your cards come with the next deal. Or give up that seat, and play now at a table that only you see.")
FULL = phrase("The shared table is full, so this one is your own.")
NOT_HERE = phrase("This server keeps shared tables to other channels. You can play here at a table that only you see.")
KEPT_PRIVATE = phrase(
    "Discord keeps this app's answers private for you here, since you lack Use External Apps. "
    "You can play at a table that only you see."
)
CARDS_CAME = phrase(
    "Your cards have come at the shared table, so play them there. `/deal alone:True` gives you your own."
)
MEANWHILE = phrase("`/deal alone:True` gives you an ordinary game while you wait.")
EARLIER = phrase("That was an earlier table. This is your present one.")
STILL_WAITING = phrase("This hand was still waiting for you.")
