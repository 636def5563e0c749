"""The hall of fame."""

from collections.abc import Mapping, Sequence

from bot import presets
from bot.chat.kit.layout import GOLD, Message, Part, page_buttons, panel, row, text
from bot.chat.kit.markdown import dotted, heading, names, small, strong, when
from bot.chat.kit.taps import Tap
from bot.chat.league.messages.announcement import most_often, winners
from bot.chat.league.messages.board import what_it_takes
from bot.chat.league.messages.period_names import EMBLEMS, dated
from bot.chat.play.messages.standings import sharpest_line
from bot.language.phrases import Phrase, joined, phrase, plural, term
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


def champions_message(
    months: list[Title],
    weeks: list[Title],
    cups: list[CupTitle],
    nights: list[Night],
    sharpest: Mapping[int | None, Sharpest],
    page: int,
) -> Message:
    week_lines = [joined("\n", _title(week), _sharpest(sharpest.get(week.period.id))) for week in weeks]
    sections = (
        (_heading(term("heading", "Months"), months), list(map(_title, months)), _MONTHS_A_PAGE),
        (_heading(term("heading", "Weeks"), weeks), week_lines, _WEEKS_A_PAGE),
        (_heading(term("heading", "Cups"), cups), list(map(cup_title, cups)), _CUPS_A_PAGE),
        (strong(term("heading", "Game nights")), list(map(_night, nights)), _NIGHTS_A_PAGE),
    )
    has_next = any(lines[(page + 1) * each :] for _, lines, each in sections)
    return panel(
        text(heading(phrase("Hall of fame"))),
        *(_section(name, lines[page * each :][:each]) for name, lines, each in sections),
        None
        if months or weeks or cups or nights
        else text(phrase("No week has had a champion yet."), small(what_it_takes())),
        row(page_buttons(TurnChampions, page, has_next=has_next)),
        colour=GOLD,
    )


def _heading(name: Phrase, titles: Sequence[Title | CupTitle]) -> Phrase:
    holders, most = most_often(titles)
    return joined("\n", strong(name), most > 1 and phrase("Most titles: {names}, {titles}", names=holders, titles=most))


def _sharpest(sharpest: Sharpest | None) -> Phrase | None:
    return small(sharpest_line(*sharpest)) if sharpest else None


def _title(title: Title) -> Phrase:
    return joined("\n", joined(" ", EMBLEMS[title.period.span], winners(title)), small(dated(title.period)))


def cup_title(cup: CupTitle) -> Phrase:
    about = dotted(when(cup.called_at, "D"), entrants(cup.entrants))
    return joined("\n", joined(" ", "🏆", names(list(cup.champions.values()))), small(about))


def _night(night: Night) -> Phrase:
    score = wording.score(presets.preset(night.rules), night.score)
    about = dotted(when(night.ended_at, "D"), plural("{count} player", "{count} players", night.people))
    return joined("\n", joined(" ", "🌙", names(night.winners), score), small(about))


def _section(name: Phrase, entries: list[Phrase]) -> Part:
    return text(bool(entries) and name, *entries)
