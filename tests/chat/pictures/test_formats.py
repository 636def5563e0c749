from io import BytesIO

import pytest
from PIL import Image

from bot.chat.kit import rendering
from bot.language.phrases import ENGLISH
from bot.preferences import Look
from tests.chat.play.table_scenes import rehearse
from tests.scenes import SCENES

rehearsal = pytest.fixture(rehearse)

LEEWAY = 1.75
"""A picture may be this many times its estimated size, since a sunburst and confetti make it larger than usual."""


@pytest.fixture
def without_webp(monkeypatch):
    """Leave Pillow as it is when it was built without libwebp: with nothing registered to save that format."""
    Image.init()
    monkeypatch.delitem(Image.SAVE, "WEBP", raising=False)
    monkeypatch.delitem(Image.SAVE_ALL, "WEBP", raising=False)


@pytest.fixture
def drawn(monkeypatch):
    """Collect each attachment that is drawn, with its content."""
    pictures = []
    draw = rendering._drawn

    async def noting(file, language):
        content = await draw(file, language)
        pictures.append((file, content))
        return content

    monkeypatch.setattr(rendering, "_drawn", noting)
    return pictures


def check_small_png(file, content):
    image = Image.open(BytesIO(content))
    assert image.format == "PNG", file.filename
    assert image.mode == "P", file.filename
    assert len(content) <= file.picture_bytes * LEEWAY, file.filename


@pytest.mark.usefixtures("without_webp")
@pytest.mark.parametrize(
    ("scene", "kinds"),
    [("feats", {"table.png"}), ("learning", {"strategy.png"}), ("teaching", {"hand.png", "counters.png", "race.png"})],
)
async def test_every_kind_of_picture_is_a_small_png_that_needs_no_webp(club, drawn, scene, kinds):
    await club.choose_look(Look.FELT)
    async for _ in SCENES[scene](club):
        pass
    assert kinds <= {file.filename for file, _ in drawn}
    for file, content in drawn:
        check_small_png(file, content)


@pytest.mark.usefixtures("without_webp")
async def test_each_picture_of_a_full_table_and_its_podium_is_a_small_png_that_needs_no_webp(rehearsal):
    async for _ in SCENES["seven"](rehearsal):
        pass
    files = [file for table in rehearsal.shown for file in table.files]
    assert {file.filename for file in files} == {"table.png", "podium.png"}
    for file in files:
        check_small_png(file, file.make(ENGLISH))
