"""This message shows someone's pile and totals."""

from dataclasses import dataclass

from bot import presets
from bot.chat.kit.layout import Button, Message, Part, panel, row, text
from bot.chat.kit.markdown import dotted, small, strong, when
from bot.chat.kit.origin import Origin
from bot.chat.kit.taps import Tap
from bot.chat.personal.messages.forgetting import MONTH_FORFEITED
from bot.chat.play.messages.day_card import own_card, rank, squares
from bot.engine.amounts import plain, signed, whole
from bot.engine.table.view import Holdings
from bot.language.phrases import Phrase, joined, phrase, plural, term
from bot.league.allowance import Allowance
from bot.league.champion import MONTHS_ROUNDS, WEEKS_ROUNDS
from bot.league.counting import MAIN
from bot.preferences import Look
from bot.store.league.boards import Balance, Row
from bot.store.league.day_cards import DayCard
from bot.words import table as wording


@dataclass(frozen=True, slots=True)
class Progress:
    """A person's progress is how they stand in the league."""

    balance: Balance
    allowance: Allowance
    today: DayCard | None
    day_is_done: bool
    """The day is done once its allowance is played, or where there is no limit, enough rounds to win it."""


class MoreTotals(Tap, tag="more-totals"):
    pass


def balance_message(progress: Progress, holdings: Holdings | None, origin: Origin, *, in_full: bool = False) -> Message:
    """Show today and this week, and if `in_full` the other boards, this month and all time too.

    A day that is done has its card, which comes last so that `Share` is under the thumb.
    """
    balance = progress.balance
    look = origin.reader.look
    parts: list[Part | None]
    if holdings and holdings.rules.points and not in_full:  # A game for points may be a child's, and has no league.
        parts = [text(_at_this_table(holdings))]
    else:
        parts = [_today(progress, look), _week(balance)]
        if holdings:
            parts.append(text(small(_at_this_table(holdings))))
    if in_full:
        parts += [_other_boards(balance), _month(balance), text(strong(phrase("All time")), _record(balance.all_time))]
    else:
        parts.append(row([Button(term("button", "More"), MoreTotals())]))
    totals = panel(*parts)
    if progress.today and progress.day_is_done:
        card = own_card(progress.today, look, can_share=origin.may_post)
        return Message([*totals.parts, *card.parts])
    return totals


def _today(progress: Progress, look: Look) -> Part | None:
    """Show the day so far and the ranked rounds that are left, or nothing if there is neither to show.

    A day that is done has its squares on its card.
    """
    so_far = progress.today
    if not so_far and progress.allowance.left is None:
        return None
    return text(
        strong(phrase("Today")),
        dotted(signed(so_far.place.net), rank(so_far.place)) if so_far else None,
        squares(so_far, look) if so_far and not progress.day_is_done else None,
        small(_rounds_left(progress.allowance) or ""),
    )


def _week(balance: Balance) -> Part:
    main = balance.this_week.get(MAIN)
    return text(
        dotted(strong(phrase("This week")), phrase("ends {when}", when=when(balance.week.ends))),
        _record(main),
        _rounds_needed(main, WEEKS_ROUNDS),
        balance.sitting_out and small(phrase("After `/forgetme`, your rounds count again from next week.")),
        balance.month_forfeited and small(MONTH_FORFEITED),
    )


def _at_this_table(holdings: Holdings) -> Phrase:
    """Give the person's points, or their pile and net, in the game that they are playing."""
    if holdings.rules.points:
        points = whole(holdings.score)
        return plural("You have **{count} point** in this game.", "You have **{count} points** in this game.", points)
    pile = None if holdings.pile is None else phrase("Pile **{amount}**", amount=plain(holdings.pile))
    return dotted(pile, phrase("{net} this game", net=signed(holdings.score)))


def _other_boards(balance: Balance) -> Part:
    """List this week's totals under each rule set, where those differ from the ranked total."""
    main = balance.this_week.get(MAIN)
    lines = [
        joined(": ", presets.preset(board).called, _record(entry))
        for board, entry in balance.this_week.items()
        if not (main and (entry.net, entry.rounds) == (main.net, main.rounds))
    ]
    return text(bool(lines) and strong(phrase("With unranked rounds too:")), *lines)


def _month(balance: Balance) -> Part:
    rounds_needed = None if balance.month_forfeited else _rounds_needed(balance.this_month, MONTHS_ROUNDS)
    return text(strong(phrase("This month")), _record(balance.this_month), rounds_needed)


def _rounds_needed(entry: Row | None, least_rounds: int) -> Phrase | None:
    """Say how many more ranked rounds someone needs to be able to win, if they have played some but too few."""
    if not entry or entry.rounds >= least_rounds:
        return None
    needed = least_rounds - entry.rounds
    return small(
        plural("{count} more ranked round to be able to win", "{count} more ranked rounds to be able to win", needed)
    )


def _record(entry: Row | None) -> Phrase:
    """Give someone's net, rank and rounds on a board."""
    if entry is None:
        return phrase("No ranked rounds yet.")
    return dotted(signed(entry.net), phrase("rank {rank}", rank=entry.rank), wording.rounds(entry.rounds))


def _rounds_left(allowance: Allowance) -> Phrase | None:
    """Say how many ranked rounds are left today, or return None if there is no limit."""
    if allowance.left == 0:
        return phrase("Today's ranked rounds are used up, and return {when}.", when=when(allowance.renewed_at, "f"))
    if allowance.left is None:
        return None
    return plural("{count} ranked round left today", "{count} ranked rounds left today", allowance.left)
