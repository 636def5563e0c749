"""Someone's pile and totals."""

from dataclasses import dataclass

from bot import presets
from bot.chat.kit.layout import Message, Part, panel, text
from bot.chat.kit.markdown import dotted, small, strong, when
from bot.chat.kit.origin import Origin
from bot.chat.personal.messages.forgetting import MONTH_FORFEITED
from bot.chat.play.messages.day_card import own_card, rank, squares
from bot.engine.amounts import plain, signed, whole
from bot.engine.table.view import Holdings
from bot.language.phrases import Phrase, joined, phrase, plural
from bot.league.allowance import Allowance
from bot.league.champion import MONTHS_ROUNDS, WEEKS_ROUNDS
from bot.league.counting import MAIN
from bot.store.league.boards import Balance, Row
from bot.store.league.day_cards import DayCard
from bot.words import table as wording


@dataclass(frozen=True, slots=True)
class Progress:
    """Someone's, in the league."""

    balance: Balance
    allowance: Allowance
    today: DayCard | None
    day_is_done: bool


def balance_message(progress: Progress, holdings: Holdings | None, origin: Origin) -> Message:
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
            None if holdings.pile is None else phrase("Pile **{amount}**", amount=plain(holdings.pile)),
            phrase("{net} this game", net=signed(holdings.score)),
        )
    return rank_message(progress, origin, text(strong(phrase("At this table")), here))


def rank_message(progress: Progress, origin: Origin, first: Part | None = None) -> Message:
    """A day that is done has its card, which comes last so that `Share` is under the thumb."""
    balance, look = progress.balance, origin.reader.look
    card, so_far = (progress.today, None) if progress.day_is_done else (None, progress.today)
    totals = panel(
        first,
        text(
            strong(phrase("Today")),
            dotted(signed(so_far.place.net), rank(so_far.place)) if so_far else None,
            squares(so_far, look) if so_far else None,
            small(_rounds_left(progress.allowance) or ""),
        )
        if so_far or progress.allowance.left is not None
        else None,
        _week(balance),
        _month(balance),
        text(strong(phrase("All time")), _record(balance.all_time)),
    )
    return Message([*totals.parts, *(own_card(card, look, can_share=origin.may_post).parts if card else ())])


def _week(balance: Balance) -> Part:
    main = balance.this_week.get(MAIN)
    elsewhere = [
        small(joined(": ", presets.preset(board).called, _record(entry)))
        for board, entry in balance.this_week.items()
        if not (main and (entry.net, entry.rounds) == (main.net, main.rounds))
    ]
    return text(
        dotted(strong(phrase("This week")), phrase("ends {when}", when=when(balance.week.ends))),
        _record(main),
        _short(main, WEEKS_ROUNDS),
        *elsewhere,
        balance.sitting_out and small(phrase("After `/forgetme`, your rounds count again from next week.")),
    )


def _month(balance: Balance) -> Part:
    chance = small(MONTH_FORFEITED) if balance.month_forfeited else _short(balance.this_month, MONTHS_ROUNDS)
    return text(strong(phrase("This month")), _record(balance.this_month), chance)


def _short(entry: Row | None, least_rounds: int) -> Phrase | None:
    if not entry or entry.rounds >= least_rounds:
        return None
    needed = least_rounds - entry.rounds
    return small(
        plural("{count} more ranked round to be able to win", "{count} more ranked rounds to be able to win", needed)
    )


def _record(entry: Row | None) -> Phrase:
    if entry is None:
        return phrase("No ranked rounds yet.")
    return dotted(signed(entry.net), phrase("rank {rank}", rank=entry.rank), wording.rounds(entry.rounds))


def _rounds_left(allowance: Allowance) -> Phrase | None:
    if allowance.left == 0:
        return phrase("Today's ranked rounds are used up, and return {when}.", when=when(allowance.renewed_at, "f"))
    if allowance.left is None:
        return None
    return plural("{count} ranked round left today", "{count} ranked rounds left today", allowance.left)
