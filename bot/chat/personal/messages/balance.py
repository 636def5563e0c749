"""Someone's pile and totals."""

from bot import presets
from bot.chat.kit.layout import Message, Part, panel, text
from bot.chat.kit.markdown import dotted, small, strong, when
from bot.engine.amounts import plain, signed, whole
from bot.engine.table.view import Holdings
from bot.language.phrases import Phrase, joined, phrase, plural
from bot.league.allowance import Allowance
from bot.league.champion import rounds_needed
from bot.league.counting import MAIN
from bot.store.league.boards import Balance, Row
from bot.words import table as wording


def balance_message(balance: Balance, holdings: Holdings | None, allowance: Allowance) -> Message:
    if holdings and holdings.rules.points:
        points = whole(holdings.score)
        return panel(
            text(
                plural("You have **{count} point** in this game.", "You have **{count} points** in this game.", points)
            )
        )
    here = phrase("No pile here yet. `/deal` gets you one.")
    if holdings:
        here = dotted(
            phrase("Pile **{amount}**", amount=plain(holdings.pile)),
            phrase("{net} this game", net=signed(holdings.score)),
        )
    return panel(text(strong(phrase("At this table")), here), *_totals(balance, allowance))


def rank_message(balance: Balance, allowance: Allowance) -> Message:
    return panel(*_totals(balance, allowance))


def _totals(balance: Balance, allowance: Allowance) -> tuple[Part, Part]:
    main = balance.this_week.get(MAIN)
    needed = rounds_needed(main.rounds) if main else 0
    elsewhere = [
        small(joined(": ", presets.preset(board).called, _record(entry)))
        for board, entry in balance.this_week.items()
        if not (main and (entry.net, entry.rounds) == (main.net, main.rounds))
    ]
    return (
        text(
            dotted(strong(phrase("This week")), phrase("ends {when}", when=when(balance.week.ends))),
            _record(main),
            needed
            and small(
                plural(
                    "{count} more ranked round to be able to win",
                    "{count} more ranked rounds to be able to win",
                    needed,
                )
            ),
            small(_rounds_left(allowance) or ""),
            *elsewhere,
            balance.sitting_out and small(phrase("After `/forgetme`, your rounds count again from next week.")),
        ),
        text(strong(phrase("All time")), _record(balance.all_time)),
    )


def _record(entry: Row | None) -> Phrase:
    if entry is None:
        return phrase("Not on the main board.")
    return dotted(signed(entry.net), phrase("rank {rank}", rank=entry.rank), wording.rounds(entry.rounds))


def _rounds_left(allowance: Allowance) -> Phrase | None:
    if allowance.left == 0:
        return phrase("Today's ranked rounds are used up, and return {when}.", when=when(allowance.renewed_at, "f"))
    if allowance.left is None:
        return None
    return plural("{count} ranked round left today", "{count} ranked rounds left today", allowance.left)
