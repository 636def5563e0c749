"""A game's standings, and its podium."""

from bot.chat.kit.layout import Layout, Part, panel, small, text
from bot.chat.kit.markdown import bold, dotted, listed
from bot.engine.table.view import TableView
from bot.words import table as wording

_MOST_SHOWN = 12
"""So that a podium fits in one message with the fullest last round."""


def standings_message(view: TableView) -> Layout:
    return panel(text("## Standings", _subtitle(view)), text(*_lines(view, _MOST_SHOWN * 3)))


def podium(view: TableView) -> list[Part | None]:
    winners = [standing for standing in view.standings if standing.place == 1]
    if len(view.standings) < 2:
        title = "Game over"
    elif view.terms.rules.points and view.bot_score > winners[0].score == 0:
        title = "The dealer wins"
    else:
        title = f"{bold(winners[0].name)} wins" if len(winners) == 1 else "A shared win"
    sharpest = view.sharpest and f"🎯 Sharpest: {listed(view.sharpest)}, {view.sharpest_accuracy:.0%} right"
    return [text(f"## {title}", _subtitle(view)), text(*_lines(view, _MOST_SHOWN)), text(sharpest or None)]


def place(rank: int) -> str:
    return wording.MEDALS.get(rank) or f"`{rank:>2}`"


def _subtitle(view: TableView) -> str:
    return small(dotted(view.terms.rules.title, wording.progress(view)))


def _lines(view: TableView, most: int) -> list[str]:
    rules = view.terms.rules
    if not view.standings:
        return ["No round has been played."]
    lines = [f"{place(row.place)} {bold(row.name)} {wording.score(rules, row.score)}" for row in view.standings[:most]]
    if len(view.standings) > most:
        lines.append(small(f"and {len(view.standings) - most} more"))
    if rules.points and view.bot_score:
        lines.append(small(f"The dealer has {wording.score(rules, view.bot_score)}."))
    return lines
