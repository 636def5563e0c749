"""These tests check who gets which language. They need the rig, since simcord's people all speak English."""

import pytest

from bot.language.catalogues import language
from bot.language.phrases import phrase
from tests.rig.wire import ADMIN

CODES = ("en", "de", "es", "fr", "ja", "pt_BR")


def spoken(message, *samples):
    """Return the code of the language in which a message says any of the sample phrases."""
    words = message.text + " ".join(message.buttons)
    return next(code for code in CODES if any(language(code).say(sample) in words for sample in samples))


async def private(wire, user):
    reply = await wire.slash(user, wire.channels[0], "preferences")
    return spoken(reply.message, phrase("Your preferences"))


def of_the_table(wire):
    return spoken(wire.table(wire.channels[0]), phrase("Home rules"))


async def test_a_private_answer_is_in_the_readers_language_unless_they_prefer_another(wire):
    await wire.start()
    ann = wire.user("Ann")
    for locale, code in {
        "de": "de",
        "es-419": "es",
        "es-ES": "es",
        "pt-BR": "pt_BR",
        "sv-SE": "en",
        "en-GB": "en",
    }.items():
        wire.locales[ann] = locale
        assert await private(wire, ann) == code
    chosen = await wire.slash(ann, wire.channels[0], "preferences", language="ja")
    assert spoken(chosen.message, phrase("Your preferences")) == "ja"
    assert await private(wire, ann) == "ja"
    await wire.slash(ann, wire.channels[0], "preferences", language="discord")
    assert await private(wire, ann) == "en"


@pytest.mark.parametrize(("features", "own"), [([], "en"), (["COMMUNITY"], "fr")])
async def test_a_channel_has_the_servers_language_also_when_nobody_has_asked(wire, features, own):
    wire.server = {"locale": "fr", "features": features}
    await wire.start()
    admin = wire.user("Ann", ADMIN)
    channel = wire.channels[0]
    wire.locales[admin] = "ja"
    await wire.slash(admin, channel, "table open")
    assert of_the_table(wire) == own
    await wire.settle()
    wire.table(channel).data["components"] = []
    await wire.restart()
    await wire.until(lambda: wire.table(channel))
    assert of_the_table(wire) == own
    await wire.slash(admin, channel, "settings language", language="de")
    await wire.slash(admin, channel, "table show")
    assert of_the_table(wire) == "de"
