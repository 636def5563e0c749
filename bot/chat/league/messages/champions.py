"""The hall of fame."""

from bot.chat.kit.layout import GOLD, Message, Part, page_buttons, panel, row, text
from bot.chat.kit.markdown import dotted, heading, names, small, strong, when
from bot.chat.kit.taps import Tap
from bot.chat.league.messages.announcement import most_often, winners
from bot.chat.league.messages.board import what_it_takes
from bot.chat.league.messages.period_names import EMBLEMS, dated
from bot.language.phrases import Phrase, joined, phrase, term
from bot.store.cups.winners import WonCup
from bot.store.league.titles import Title
from bot.words.cup import entrants

_MONTHS_A_PAGE, _WEEKS_A_PAGE, _CUPS_A_PAGE = 3, 8, 4


class TurnChampions(Tap, tag="champions"):
    page: int


def champions_message(months: list[Title], weeks: list[Title], cups: list[WonCup], page: int) -> Message:
    sections = (
        (term("heading", "Months"), list(map(_title, months)), _MONTHS_A_PAGE),
        (term("heading", "Weeks"), list(map(_title, weeks)), _WEEKS_A_PAGE),
        (term("heading", "Cups"), list(map(_cup, cups)), _CUPS_A_PAGE),
    )
    holders, most = most_often([*months, *weeks, *cups])
    return panel(
        text(
            heading(phrase("Hall of fame")),
            most > 1 and phrase("Most titles: {names}, {titles}", names=holders, titles=most),
        ),
        *(_section(name, titles[page * each :][:each]) for name, titles, each in sections),
        None if most else text(phrase("No week has had a champion yet."), small(what_it_takes())),
        row(
            page_buttons(TurnChampions, page, has_next=any(titles[(page + 1) * each :] for _, titles, each in sections))
        ),
        colour=GOLD,
    )


def _title(title: Title) -> Phrase:
    return joined("\n", joined(" ", EMBLEMS[title.period.span], winners(title)), small(dated(title.period)))


def _cup(cup: WonCup) -> Phrase:
    about = dotted(when(cup.called_at, "D"), entrants(cup.entrants))
    return joined("\n", joined(" ", "🏆", names(list(cup.champions.values()))), small(about))


def _section(name: Phrase, entries: list[Phrase]) -> Part:
    return text(bool(entries) and strong(name), *entries)
