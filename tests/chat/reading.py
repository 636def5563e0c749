"""These helpers read a message as its function built it, with no bot to send it."""

from bot.chat.kit import layout
from bot.language.phrases import ENGLISH
from tests.rig.messages import live_buttons, walk


def nodes_of(message, language=ENGLISH):
    return list(walk(layout.components(message.parts, language)))


def words(message, language=ENGLISH):
    """Return a message's text, with a line break between its blocks."""
    blocks = [node["content"] for node in nodes_of(message, language) if node["type"] == 10]
    return "\n".join(blocks).replace("\ufe0e", "")


def labels(message, language=ENGLISH):
    """List the labels of the buttons that can be tapped."""
    return list(live_buttons(nodes_of(message, language)))
