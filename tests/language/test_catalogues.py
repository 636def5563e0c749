"""These tests check that every catalogue is whole, and fits Discord."""

import re
from collections import Counter
from datetime import date, datetime
from functools import cache
from string import Formatter

import pytest
from babel.dates import get_month_names
from PIL.ImageDraw import ImageDraw

from bot.chat.kit import layout, rendering
from bot.chat.kit.audience import Audience
from bot.chat.league import typed_periods
from bot.chat.league.messages.period_names import week_of
from bot.chat.learning.messages.practice import NewDrill
from bot.chat.pictures.felt import tokens
from bot.chat.pictures.ink import can_draw
from bot.engine.round.move_names import LABELS
from bot.engine.round.state import Move
from bot.language.catalogues import NAMES, language
from bot.language.phrases import day, month, phrase
from bot.preferences import Look
from bot.words.odds import initials
from tests import catalogues
from tests.catalogues import CODES, forms
from tests.scenes import SCENES

MARKUP = re.compile(r"`[^`]*`|\*\*|\]\(\{\w+\}\)|\n|[\u26a0\u2705\u274c\U0001f000-\U0001faff]")
NOW = datetime.fromisoformat("2026-01-14T12:00Z").timestamp()
template = cache(catalogues.template)


def shape(words):
    """Return what a translation must keep of a message: its placeholders, and how often it has each piece of markup."""
    placeholders = {name for _, name, _, _ in Formatter().parse(words) if name is not None}
    return placeholders, Counter(MARKUP.findall(words))


def messages_of(catalogue):
    """List a catalogue's messages, without its header."""
    return [message for message in catalogue if message.id]


def keys_of(catalogue):
    return {(message.context, message.id) for message in messages_of(catalogue)}


@pytest.mark.parametrize("code", CODES)
def test_a_catalogue_has_just_the_sources_messages_with_their_placeholders_and_markup(code):
    catalogue = catalogues.read(code)
    assert keys_of(catalogue) == keys_of(template())
    faults = []
    for message in messages_of(catalogue):
        said = forms(message.string)
        forms_needed = catalogue.num_plurals if message.pluralizable else 1
        whole = all(said) and not message.fuzzy and len(said) == forms_needed
        if not whole or any(shape(words) != shape(forms(message.id)[-1]) for words in said):
            faults.append(message.id)
    assert faults == []
    assert "Model-translated, and unchecked by native speakers" in catalogue.header_comment


@pytest.mark.parametrize("code", NAMES)
def test_the_charts_letters_differ_and_can_be_drawn(code):
    letters = [language(code).say(initials(letter)) for letter in "HSDPR"]
    assert len(set(letters)) == 5
    assert len("".join(letters)) == 5
    assert can_draw("".join(letters))


async def test_every_command_fits_discord_in_every_language_and_keeps_its_english_names(club):
    def size(part, is_choice=False):
        """Check a command, option or choice, and return how many characters it counts for in Discord's limit."""
        field = "name" if is_choice else "description"
        versions = [part[field], *part[f"{field}_localizations"].values()]
        assert [words for words in versions if not 1 <= len(words) <= 100] == []
        assert len(versions) == len(CODES) + 2  # Discord has two kinds of Spanish.
        assert is_choice or not part.get("name_localizations")
        options = sum(map(size, part.get("options", ())))
        choices = sum(size(choice, is_choice=True) for choice in part.get("choices", ()))
        value_or_name = str(part.get("value", part["name"]))
        return max(map(len, versions)) + len(value_or_name) + options + choices

    (sync,) = club.requests("PUT", "/commands")
    assert max(map(size, sync.json)) <= 8000


@pytest.mark.parametrize("code", CODES)
async def test_a_period_can_be_typed_in_the_language_as_the_board_words_it(db, code):
    spoken = language(code)
    reader = Audience(language=spoken, locale=code)
    for typed in (week_of(day(date(2026, 1, 5))), phrase("Last week"), "last week", "2026-01-05"):
        week = await typed_periods.resolve(db, 1, spoken.say(typed), NOW, reader)
        assert week.starts == 1_767_571_200, spoken.say(typed)
    all_time = await typed_periods.resolve(db, 1, spoken.say(phrase("All time")), NOW, reader)
    assert all_time.span == "all_time"


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("own_language", [True, False])
async def test_days_and_months_can_be_typed_in_every_language(db, code, own_language):
    spoken = language(code)
    reader = Audience(language=spoken, locale=code) if own_language else Audience()
    meant = {
        phrase("Today"): "day 2026-01-14",
        phrase("Yesterday"): "day 2026-01-13",
        phrase("This month"): "month 2026-01-01",
        phrase("Last month"): "month 2025-12-01",
        month(date(2024, 8, 1)): "month 2024-08-01",
    }
    for number, name in get_month_names("wide", "stand-alone", code).items():
        year = 2026 if number == 1 else 2025
        meant[name.upper()] = f"month {year}-{number:02}-01"
    for typed, period in meant.items():
        found = await typed_periods.resolve(db, 1, spoken.say(typed), NOW, reader)
        assert f"{found.span} {found.first_day}" == period, spoken.say(typed)


@pytest.mark.parametrize("scene", ["league", "learning", "feats"])
async def test_no_picture_has_a_letter_that_the_typeface_lacks_in_any_language(club, scene, monkeypatch):
    written = set()
    write = ImageDraw.text
    made = rendering._drawn

    async def in_every_language(file, spoken):
        for code in CODES:
            file.make(language(code))
        return await made(file, spoken)

    def noting(pen, at, words, ink, typeface, **more):
        written.add((words, typeface))
        write(pen, at, words, ink, typeface, **more)

    monkeypatch.setattr(ImageDraw, "text", noting)
    monkeypatch.setattr(rendering, "_drawn", in_every_language)
    tokens.pill.cache_clear()
    await club.choose_look(Look.FELT if scene == "feats" else Look.COMPACT)
    async for _ in SCENES[scene](club):
        pass
    assert len(written) > 10
    for words, typeface in written:
        missing_glyph = bytes(typeface.getmask("\uffff"))
        lacking = [letter for letter in words if bytes(typeface.getmask(letter)) == missing_glyph]
        assert lacking == [], words


def test_a_missing_message_and_an_unknown_language_are_english():
    assert language("de").say(phrase("Not in any catalogue")) == "Not in any catalogue"
    assert language("sv") is language(None) is language("en")


@pytest.mark.parametrize(("code", "rows"), [("en", [4, 1]), ("ko", [4, 1]), ("de", [3, 2]), ("ja", [3, 2])])
def test_a_button_that_would_wrap_on_a_phone_joins_the_second_row(code, rows):
    *moves, lesser = (layout.Button(LABELS[move], NewDrill()) for move in list(Move)[:5])
    assert [len(row["components"]) for row in layout.row(moves, [lesser])(language(code))] == rows
