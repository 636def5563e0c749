"""Draws the bot's messages at phone width, through simcord and Chromium.

python -m tests.screenshots                       # the README's
python -m tests.screenshots FOLDER [SCENE ...]    # all of them, or some scenes'
"""

import asyncio
import functools
import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import BrowserType

from bot.chat.kit.faces import EMOJI_NAMES
from bot.chat.pictures.cards import draw_card
from bot.store import files
from bot.store.database import Database
from tests.chat.club import open_club
from tests.scenes import SCENES, text_cards
from tests.stacking import stacked_shoes

IN_THE_README = {"seven": "seven-turn", "alone": "alone-split-result", "learning": "strategy"}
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


async def shoot(scene, folder, only):
    with tempfile.TemporaryDirectory() as home, stacked_shoes() as stack:
        files.prepare(path := Path(home, "holecard.db"))
        db = await Database.open(path)
        try:
            async with open_club(db, path, stack, emojis=scene is not text_cards) as club:
                assets = emoji_assets(club)
                async for name, message in scene(club):
                    if only not in (None, name):
                        continue
                    preview = club.env.preview(club.channel, viewers=[club.ann], width=390, height=1800, assets=assets)
                    async with preview:
                        await preview.screenshot(folder / f"{name}.png", target=message, allow_incomplete=True)
                    print(folder / f"{name}.png")
        finally:
            await db.close()


def main(folder=None, *names):
    folder, only = (folder, {}) if folder else (Path(__file__).parents[1] / "docs/screenshots", IN_THE_README)
    Path(folder).mkdir(parents=True, exist_ok=True)
    with system_chromium():
        for name in names or only or SCENES:
            asyncio.run(shoot(SCENES[name], Path(folder), only.get(name)))


if __name__ == "__main__":
    main(*sys.argv[1:])
