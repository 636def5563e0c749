"""Someone's recent rounds, card by card."""

from collections.abc import Iterator

from bot.chat.kit.card_emojis import WriteCards
from bot.chat.kit.layout import Message, divider, page_buttons, panel, row, text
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
    rounds = [part for one in page.rounds for part in (divider(), text(*_round(one, page, write)))]
    labels = term("page", "Newer"), term("page", "Older")
    return panel(
        text(heading(phrase("Your rounds"))),
        *rounds or [text(phrase("You have played none here yet. `/deal` starts one."))],
        row(page_buttons(TurnHistory, page.number, has_next=page.has_next, labels=labels)),
    )


def _round(record: RoundRecord, page: HistoryPage, write: WriteCards) -> Iterator[Text]:
    round_, rules = notation.replay(record.written), record.rules
    dealer = HandView(round_.dealer)
    seat = next((seat for seat in record.seats if seat.user == page.user), None)
    net = seat.net if seat else round_.dealer_net
    yield dotted(strong(wording.score(rules, net)), rules.called, seat and seat.stake and wording.stake(seat.stake))
    yield dotted(write(dealer.cards), joined(": ", _dealer(record, page.user), wording.dealer_verdict(dealer, rules)))
    for other in [seat] if seat else record.seats:
        for hand in hands_of(round_, other.spot):
            verdict = wording.verdict(hand, dealer, rules)
            yield dotted(write(hand.cards), joined(": ", not seat and name(other.name), verdict))
    if seat and (insured := round_.spots[seat.spot].insurance_net):
        yield small(phrase("Insurance {net}", net=signed(insured)))
    yield small(listed(_moves(record, round_, seat.spot if seat else BANKER)))
    for move_number, decision in enumerate(round_.decisions, 1):
        if seat and decision.spot == seat.spot and (slip := page.mistakes.get((record.id, move_number))):
            yield wrapped("❌ ", correction(slip.situation, slip.made, slip.best, slip.exception))
    yield small(dotted(when(record.ended_at), record.code))


def _dealer(record: RoundRecord, viewer: int) -> Text:
    if record.dealer == viewer:
        return phrase("You, as banker") if wording.is_pontoon(record.rules) else phrase("You, as dealer")
    return wording.dealer_title(record.rules) if record.dealer_name is None else name(record.dealer_name)


def _moves(record: RoundRecord, round_: Round, spot: int) -> Iterator[Phrase]:
    for decision, manner in zip(round_.decisions, notation.read_manners(record.manners), strict=True):
        if decision.spot == spot:
            yield joined(" ", LABELS[decision.move], decision.amount, _REMARKS.get(manner))
