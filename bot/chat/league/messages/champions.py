"""The roll of champions."""

from collections import Counter

from bot.chat.kit.layout import GOLD, Message, page_buttons, panel, row, text
from bot.chat.kit.markdown import heading, names, small
from bot.chat.kit.taps import Tap
from bot.chat.league.messages import weeks
from bot.chat.league.messages.board import WHAT_IT_TAKES
from bot.engine.amounts import signed
from bot.language.phrases import Phrase, joined, phrase
from bot.league.calendar import Calendar
from bot.store.league.results import Title

_WEEKS_A_PAGE = 10


class TurnChampions(Tap, tag="champions"):
    page: int


def champions_message(titles: list[Title], calendar: Calendar, page: int) -> Message:
    lines = [
        line
        for title in titles[page * _WEEKS_A_PAGE :][:_WEEKS_A_PAGE]
        for line in (
            joined(" ", "👑", names(list(title.champions.values())), signed(title.net)),
            small(weeks.dated(title.week, calendar)),
        )
    ]
    return panel(
        text(heading(phrase("Champions")), _most_titles(titles)),
        text(*lines or [phrase("No week has had a champion yet."), small(WHAT_IT_TAKES)]),
        row(page_buttons(TurnChampions, page, has_next=len(titles) > (page + 1) * _WEEKS_A_PAGE)),
        colour=GOLD,
    )


def _most_titles(titles: list[Title]) -> Phrase | None:
    won = Counter(champion for title in titles for champion in title.champions.items())
    if not (most := max(won.values(), default=0)):
        return None
    holders = names([name for (_, name), times in won.items() if times == most])
    return phrase("🏆 Most titles: {names}, {titles}", names=holders, titles=most)
