"""This module defines the buttons that lead on when a day or a game is over, so that nobody has to know a command."""

from enum import StrEnum, auto

from bot.chat.kit.layout import Button, Message, Style, row, text
from bot.chat.kit.taps import Tap
from bot.chat.play.messages.play_alone import PlayAlone
from bot.chat.play.messages.standings import LEADERBOARD
from bot.language.phrases import phrase, term


class Topic(StrEnum):
    HELP = auto()
    RULES = auto()
    PRACTICE = auto()
    COMMANDS = auto()


class OpenTopic(Tap, tag="help"):
    """This tap opens a page of the help, or a practice question."""

    topic: Topic


PRACTICE = Button(term("button", "Practice"), OpenTopic(Topic.PRACTICE))
HELP = Button(term("button", "Help"), OpenTopic(Topic.HELP))
ONWARD = (PRACTICE, LEADERBOARD, HELP)


def closed_table_message() -> Message:
    closed = phrase("That table has closed. Any hand left on it was played out.")
    return Message([text(closed), row([Button(phrase("Play again"), PlayAlone(), Style.primary)], ONWARD)])
