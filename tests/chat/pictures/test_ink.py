import pytest

from bot.chat.pictures import ink


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("\U0001d40c\U0001d41a\U0001d431", "Max"),
        ("Ⓐnna", "Anna"),
        ("\U0001f171\U0001f17e", "BO"),
        ("\uff2a\uff4f 🎉", "Jo"),
        ("ｻｸﾗ", "サクラ"),
        *((name, name) for name in ("さくら", "髙橋 Ken", "김똠민", "王小明", "陳龍", "Ольга", "Łukasz")),
        ("مريم", ""),
        ("🎉", ""),
    ],
)
def test_a_name_is_drawn_in_plain_letters_or_not_at_all(name, drawn):
    assert ink.drawable(name) == drawn


def test_the_large_typeface_is_opened_only_for_a_name_that_needs_it(monkeypatch):
    opened = set()
    really_open = ink._opened

    def note_and_open(typeface, size):
        opened.add(typeface)
        return really_open(typeface, size)

    monkeypatch.setattr(ink, "_opened", note_and_open)
    for name in ("Ann 🎉", "مريم", "Ⓐnna"):
        ink.font(20, ink.drawable(name))
    assert len(opened) == 1
    ink.font(20, "さくら")
    assert len(opened) == 2
