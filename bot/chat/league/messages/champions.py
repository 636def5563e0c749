"""The hall of fame."""

from bot.chat.kit.layout import GOLD, Message, Part, page_buttons, panel, row, text
from bot.chat.kit.markdown import heading, small, strong
from bot.chat.kit.taps import Tap
from bot.chat.league.messages.announcement import most_often, winners
from bot.chat.league.messages.board import what_it_takes
from bot.chat.league.messages.period_names import EMBLEMS, dated
from bot.language.phrases import Phrase, joined, phrase, term
from bot.store.league.titles import Title

_MONTHS_A_PAGE, _WEEKS_A_PAGE = 3, 8


class TurnChampions(Tap, tag="champions"):
    page: int


def champions_message(months: list[Title], weeks: list[Title], page: int) -> Message:
    sections = (term("heading", "Months"), months, _MONTHS_A_PAGE), (term("heading", "Weeks"), weeks, _WEEKS_A_PAGE)
    holders, most = most_often([*months, *weeks])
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


def _section(name: Phrase, titles: list[Title]) -> Part:
    lines = [
        line
        for title in titles
        for line in (joined(" ", EMBLEMS[title.period.span], winners(title)), small(dated(title.period)))
    ]
    return text(bool(lines) and strong(name), *lines)
