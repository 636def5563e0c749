"""Draw the bot's messages at phone width, through simcord and Chromium.

python -m tests.screenshots                                     # the manual's, with its animation
python -m tests.screenshots FOLDER [SCENE ...] [--look LOOK] [--language CODE]    # all of them, or some scenes'
"""

import argparse
import asyncio
import functools
import os
import shutil
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from playwright.async_api import BrowserType

from bot.chat.kit import layout, rendering
from bot.chat.kit.card_emojis import EMOJI_NAMES
from bot.chat.pictures.cards import draw_card
from bot.language import catalogues
from bot.language.phrases import ENGLISH
from bot.preferences import Look
from bot.store.db import files
from bot.store.db.database import Database
from tests.chat.club import Club, nodes, open_club
from tests.rig.messages import live_buttons, walk
from tests.scenes import SCENES
from tests.scenes.play import a_round, text_cards
from tests.stacking import stacked_shoes

IN_THE_MANUAL = {
    "a_day": ("day-shared",),
    "cup_of_thirty": ("cup-podium",),
    "front_door": ("set-up",),
    "home_games": ("home-podium",),
    "seven": ("seven-turn",),
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def system_chromium():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or sys.exit("Install Chromium, or set CHROMIUM.")
    with patch.object(
        BrowserType, "launch", functools.partialmethod(BrowserType.launch, executable_path=path, args=QUIET)
    ):
        yield


def emoji_assets(club):
    cards = {name: card for card, name in EMOJI_NAMES.items()}
    return {
        f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": (f"{emoji.name}.png", draw_card(cards[emoji.name]))
        for emoji in club.env.backend.application_emojis.values()
    }


@asynccontextmanager
async def speaking(code):
    """Show every message in this language, while the scenes go on tapping buttons by their English labels."""
    english = {}

    def components(parts, _):
        drawn = layout.components(parts, catalogues.language(code))
        english.update({id_: label for label, id_ in live_buttons(walk(layout.components(parts, ENGLISH))).items()})
        return drawn

    def labels(message):
        return {english[id_]: id_ for id_ in live_buttons(nodes(message)).values()}

    async def tap(club, who, label, message=None):
        return await who.click(message or club.table, custom_id=labels(message or club.table)[label])

    made = rendering._drawn
    with (
        patch.multiple(rendering, components=components, _drawn=lambda file, _: made(file, catalogues.language(code))),
        patch.object(Club, "tap", tap),
        patch("tests.chat.club.buttons", lambda message: list(labels(message))),
    ):
        yield


async def shoot(scene, folder, look, only=(), language=None):
    with tempfile.TemporaryDirectory() as home, stacked_shoes() as stack:
        path = Path(home, "holecard.db")
        files.prepare(path)
        db = await Database.open(path)
        try:
            async with open_club(db, path, stack, emojis=scene is not text_cards, look=look) as club:
                preview = club.env.preview(
                    club.channel, viewers=[club.ann], width=390, height=1800, assets=emoji_assets(club)
                )
                async with preview, speaking(language):
                    async for name, message in scene(club):
                        if not only or name in only:
                            await preview.screenshot(folder / f"{name}.png", target=message, allow_incomplete=True)
                            print(folder / f"{name}.png")
        finally:
            await db.close()


def animate(target):
    """Save the README's animation. Its frames are lined up by their bottom edge, as a channel shows them."""
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(shoot(a_round, Path(folder), Look.FELT))
        shots = [Image.open(path).convert("RGB") for path in sorted(Path(folder).iterdir())]
    width, height = shots[0].width, max(shot.height for shot in shots)
    frames = [Image.new("RGB", (width, height), shots[0].getpixel((0, 0))) for _ in shots]
    for frame, shot in zip(frames, shots, strict=True):
        frame.paste(shot, (0, height - shot.height))
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=1400, loop=0, quality=85)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("scenes", nargs="*")
    parser.add_argument("--look", type=Look, default=Look.FELT)
    parser.add_argument("--language", choices=catalogues.NAMES)
    given = parser.parse_args()
    if given.folder:
        folder = given.folder
        only = {}
    else:
        folder = Path(__file__).parents[1] / "docs/screenshots"
        only = IN_THE_MANUAL
    folder.mkdir(parents=True, exist_ok=True)
    with system_chromium():
        for name in given.scenes or only or SCENES:
            asyncio.run(shoot(SCENES[name], folder, given.look, only.get(name), given.language))
        if only:
            animate(folder / "a-round.webp")


if __name__ == "__main__":
    main()
