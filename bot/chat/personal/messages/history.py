"""This message shows someone's recent rounds, card by card."""

from collections.abc import Iterator

from bot.chat.kit.card_emojis import WriteCards
from bot.chat.kit.layout import Message, Part, divider, page_buttons, panel, row, text
from bot.chat.kit.markdown import dotted, heading, name, small, strong, when
from bot.chat.kit.taps import Tap
from bot.engine.amounts import signed
from bot.engine.round import notation
from bot.engine.round.move_names import LABELS
from bot.engine.round.state import BANKER, Manner, Round
from bot.engine.table.view import HandView, hands_of
from bot.language.phrases import Phrase, Text, joined, listed, phrase, term, wrapped
from bot.store.rounds.history import HistoryPage
from bot.store.rounds.records import RoundRecord
from bot.words import table as wording
from bot.words.odds import correction

_REMARKS = {
    Manner.TIMEOUT: phrase("(out of time)"),
    Manner.ABSENT: phrase("(played out)"),
    Manner.HINTED: phrase("(hinted)"),
}


class TurnHistory(Tap, tag="history"):
    page: int


def history_message(page: HistoryPage, write: WriteCards) -> Message:
    rounds: list[Part] = []
    for record in page.rounds:
        rounds += [divider(), text(*_round(record, page, write))]
    if not rounds:
        rounds = [text(phrase("You have played none here yet. `/deal` starts one."))]
    labels = term("page", "Newer"), term("page", "Older")
    return panel(
        text(heading(phrase("Your rounds"))),
        *rounds,
        row(page_buttons(TurnHistory, page.number, has_next=page.has_next, labels=labels)),
    )


def _round(record: RoundRecord, page: HistoryPage, write: WriteCards) -> Iterator[Text]:
    """Yield the lines that tell one round: its result, the cards, the reader's moves and their mistakes.

    A reader with no seat in the round was its dealer, and is shown every player's hands.
    """
    round_ = notation.replay(record.written)
    rules = record.rules
    dealer = HandView(round_.dealer)
    own_seat = next((seat for seat in record.seats if seat.user == page.user), None)

    net = own_seat.net if own_seat else round_.dealer_net
    stake = wording.stake(own_seat.stake) if own_seat and own_seat.stake else None
    yield dotted(strong(wording.score(rules, net)), rules.called, stake)

    dealers_result = joined(": ", _dealer_name(record, page.user), wording.dealer_verdict(dealer, rules))
    yield dotted(write(dealer.cards), dealers_result)
    seats_shown = [own_seat] if own_seat else record.seats
    for seat in seats_shown:
        player = None if own_seat else name(seat.name)
        for hand in hands_of(round_, seat.spot):
            yield dotted(write(hand.cards), joined(": ", player, wording.verdict(hand, dealer, rules)))

    if own_seat:
        insurance_net = round_.spots[own_seat.spot].insurance_net
        if insurance_net:
            yield small(phrase("Insurance {net}", net=signed(insurance_net)))
        yield small(listed(_moves(record, round_, own_seat.spot)))
        yield from _mistakes(record, round_, own_seat.spot, page)
    else:
        yield small(listed(_moves(record, round_, BANKER)))
    yield small(dotted(when(record.ended_at), record.code))


def _mistakes(record: RoundRecord, round_: Round, spot: int, page: HistoryPage) -> Iterator[Phrase]:
    """Yield a correction for each mistake that was made at a spot."""
    for move_number, decision in enumerate(round_.decisions, 1):
        mistake = page.mistakes.get((record.id, move_number))
        if mistake and decision.spot == spot:
            yield wrapped("❌ ", correction(mistake.situation, mistake.made, mistake.best, mistake.exception))


def _dealer_name(record: RoundRecord, viewer: int) -> Text:
    """Name a round's dealer, who is the viewer, another player or the bot."""
    if record.dealer == viewer:
        return phrase("You, as banker") if wording.is_pontoon(record.rules) else phrase("You, as dealer")
    return wording.dealer_title(record.rules) if record.dealer_name is None else name(record.dealer_name)


def _moves(record: RoundRecord, round_: Round, spot: int) -> Iterator[Phrase]:
    """Yield each move that was made at a spot, with a remark if it was hinted or made for the player."""
    for decision, manner in zip(round_.decisions, notation.read_manners(record.manners), strict=True):
        if decision.spot == spot:
            yield joined(" ", LABELS[decision.move], decision.amount, _REMARKS.get(manner))
