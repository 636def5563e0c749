"""This module holds the flat colours of the table, and the palette that smooths the edges between them."""

from bot.chat.pictures.palette import Edge, Palette, mixed
from bot.chat.pictures.shapes import BLACK, RED

FELT = "#187046"
LIT_FELT = "#2b8a57"
DEEP_GREEN = "#0a2a1c"
PALE_GREEN = "#bfe3cf"
WHITE = "#ffffff"
GOLD = "#f4c44e"
BRASS = "#c9a032"
MINT = "#7cf0a8"
BLUE = "#2b52b4"
PALE_BLUE = "#7298ea"
SILVER = "#d5dbe0"
BRONZE = "#d99a62"

_SHADOW_OPACITY = 72
SHADOW = f"#000000{_SHADOW_OPACITY:02x}"
"""This one tint darkens the dealer's side, the edge under a card and a lost hand, so they share their colours."""


def _shaded(colour: str) -> str:
    """Return what a colour becomes under `SHADOW`."""
    return mixed(colour, "#000000", _SHADOW_OPACITY / 255)


PALETTE = Palette(
    [
        Edge(WHITE, BLACK, 3),
        Edge(WHITE, RED, 2),
        Edge(PALE_GREEN, FELT, 2),
        Edge(WHITE, DEEP_GREEN, 3),
        Edge(WHITE, BLUE, 2),
        Edge(WHITE, BRASS, 1),
        Edge(GOLD, BLACK, 2),
        Edge(GOLD, FELT, 2),
        Edge(MINT, DEEP_GREEN, 2),
        Edge(RED, FELT, 1),
        Edge(BLUE, PALE_BLUE, 1),
        Edge(FELT, LIT_FELT, 1),
        Edge(_shaded(FELT), GOLD, 2),
        Edge(_shaded(WHITE), _shaded(RED), 2),
        Edge(_shaded(WHITE), _shaded(BRASS), 1),
        Edge(SILVER, BLACK, 0),
        Edge(BRONZE, BLACK, 0),
    ]
)
