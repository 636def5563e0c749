"""These tests check every message in every language."""

import re
from gettext import NullTranslations

import pytest

from bot.chat.kit import layout, rendering
from bot.language import catalogues
from bot.language.phrases import Language
from bot.league.zones import AROUND_THE_WORLD
from tests.chat.club import NAMES
from tests.chat.cup.evening import MORE_NAMES
from tests.rig.messages import walk
from tests.scenes import SCENES

PEOPLE = "|".join([*NAMES, *MORE_NAMES])
CITIES = "|".join(zone.rpartition("/")[2].replace("_", " ") for zone in AROUND_THE_WORLD)
LIMITS = {"label": 80, "placeholder": 150}
OUTSIDE_TEXT = re.compile(
    rf"<.+?>|`.*?`|\b[0-9a-f]{{12,}}\b|\b({PEOPLE}|Holecard|English|UTC|D[hs]|R[hs])\b|Barth.*III|Europe/London|{CITIES}|http\S+"
)


class Blanked(NullTranslations):
    """This catalogue translates into no Latin letters, so that any text which was not marked stands out."""

    def gettext(self, message):
        return re.sub(r"(\{\w+\}|`.*?`)|[A-Za-z]", lambda found: found[1] or "・", message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.mark.parametrize("scene", SCENES)
async def test_every_message_fits_discord_in_every_language_and_holds_no_english_that_was_not_marked(
    club, scene, monkeypatch
):
    too_long = []
    lengths = []
    blanked = []

    def in_every_language(parts, spoken):
        for code in catalogues.NAMES:
            nodes = list(walk(layout.components(parts, catalogues.language(code))))
            items = [item for node in nodes for item in (node, *node.get("options", ()))]
            too_long.extend(
                item[key] for item in items for key, most in LIMITS.items() if len(item.get(key, "")) > most
            )
            lengths.append(sum(len(node.get("content", "")) for node in nodes))
        for node in walk(layout.components(parts, Language("ja", Blanked()))):
            for item in (node, *node.get("options", ()), *node.get("items", ())):
                blanked.extend(item[key] for key in ("content", "label", "description", "placeholder") if key in item)
        return layout.components(parts, spoken)

    monkeypatch.setattr(rendering, "components", in_every_language)
    async for _ in SCENES[scene](club):
        pass
    assert too_long == []
    assert 0 < max(lengths) <= rendering.TEXT_LIMIT
    unmarked = {word for words in blanked for word in re.findall(r"[A-Za-z]{2,}", OUTSIDE_TEXT.sub("", words))}
    assert unmarked == set()
