"""This message shows the hall of fame."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot import presets
from bot.chat.kit.layout import GOLD, Message, Part, page_buttons, panel, row, text
from bot.chat.kit.markdown import dotted, heading, names, small, strong, when
from bot.chat.kit.taps import Tap
from bot.chat.league.messages.announcement import most_often, winners
from bot.chat.league.messages.board import what_it_takes
from bot.chat.league.messages.period_names import EMBLEMS, dated
from bot.chat.play.messages.nights import tally_in_brief
from bot.chat.play.messages.standings import sharpest_line
from bot.language.phrases import Phrase, joined, phrase, plural, term
from bot.league.nights import NightsWon
from bot.store.cups.titles import CupTitle
from bot.store.league.sharpest import Sharpest
from bot.store.league.titles import Title
from bot.store.people.nights import Night
from bot.words import table as wording
from bot.words.cup import entrants

MOST_NIGHTS = 40
_MONTHS_A_PAGE = 3
_WEEKS_A_PAGE = 8
_CUPS_A_PAGE = 4
_NIGHTS_A_PAGE = 4


class TurnChampions(Tap, tag="champions"):
    page: int


class _Section(NamedTuple):
    """A section lists one kind of win. Every page shows a few entries from each section."""

    heading: Phrase
    entries: list[Phrase]
    per_page: int

    def entries_on(self, page: int) -> list[Phrase]:
        first = page * self.per_page
        return self.entries[first:][: self.per_page]


def champions_message(
    months: list[Title],
    weeks: list[Title],
    cups: list[CupTitle],
    nights: list[Night],
    tally: Sequence[NightsWon],
    sharpest: Mapping[int | None, Sharpest],
    page: int,
) -> Message:
    """Show a page of the months, weeks, cups and game nights that have been won. `sharpest` is keyed by week id."""
    week_entries = [joined("\n", _title(week), _sharpest(sharpest.get(week.period.id))) for week in weeks]
    sections = (
        _Section(_heading(term("heading", "Months"), months), list(map(_title, months)), _MONTHS_A_PAGE),
        _Section(_heading(term("heading", "Weeks"), weeks), week_entries, _WEEKS_A_PAGE),
        _Section(_heading(term("heading", "Cups"), cups), list(map(cup_title, cups)), _CUPS_A_PAGE),
        _Section(strong(term("heading", "Game nights")), list(map(_night, nights)), _NIGHTS_A_PAGE),
    )
    is_empty = not any(section.entries for section in sections)
    has_next = any(section.entries_on(page + 1) for section in sections)
    return panel(
        text(heading(phrase("Hall of fame"))),
        *(_section_text(section, page) for section in sections),
        text(tally_in_brief(tally)) if tally and page == 0 else None,
        text(phrase("No week has had a champion yet."), small(what_it_takes())) if is_empty else None,
        row(page_buttons(TurnChampions, page, has_next=has_next)),
        colour=GOLD,
    )


def _heading(name: Phrase, titles: Sequence[Title | CupTitle]) -> Phrase:
    """Write a section's name, and under it who holds the most of its titles, if anyone holds more than one."""
    holders, most = most_often(titles)
    return joined("\n", strong(name), most > 1 and phrase("Most titles: {names}, {titles}", names=holders, titles=most))


def _sharpest(sharpest: Sharpest | None) -> Phrase | None:
    return small(sharpest_line(*sharpest)) if sharpest else None


def _title(title: Title) -> Phrase:
    return joined("\n", joined(" ", EMBLEMS[title.period.span], winners(title)), small(dated(title.period)))


def cup_title(cup: CupTitle) -> Phrase:
    """Name a cup's champions, with its date and its number of entrants."""
    about = dotted(when(cup.called_at, "D"), entrants(cup.entrants))
    return joined("\n", joined(" ", "🏆", names(list(cup.champions.values()))), small(about))


def _night(night: Night) -> Phrase:
    score = wording.score(presets.preset(night.rules), night.score)
    about = dotted(when(night.ended_at, "D"), plural("{count} player", "{count} players", night.people))
    return joined("\n", joined(" ", "🌙", names(night.winners), score), small(about))


def _section_text(section: _Section, page: int) -> Part | None:
    """Show a section's entries on a page under its heading, or nothing if it has no entries there."""
    entries = section.entries_on(page)
    return text(section.heading, *entries) if entries else None
