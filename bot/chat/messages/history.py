"""Someone's recent rounds, card by card."""

from collections.abc import Iterator, Mapping

from bot.chat.kit.faces import Faces
from bot.chat.kit.layout import Layout, divider, page_buttons, panel, row, small, text
from bot.chat.kit.markdown import dotted, name, when
from bot.engine.amounts import plain, signed
from bot.engine.round import notation
from bot.engine.round.grades import Mistake
from bot.engine.round.referee import game_of
from bot.engine.round.state import BANKER, Manner, Round
from bot.engine.table.view import HandView, hands_of
from bot.store import grades, records
from bot.store.database import Database
from bot.store.records import RoundRecord
from bot.words import table as wording

HANDLER = "history"
_ROUNDS_A_PAGE = 4


async def history_message(db: Database, guild: int, user: int, page: int, faces: Faces) -> Layout:
    found = await records.recent(db, guild, user, _ROUNDS_A_PAGE + 1, page * _ROUNDS_A_PAGE)

    mistakes = await grades.mistakes(db, [one.id for one in found])

    def draw(faces: Faces) -> Layout:
        rounds = [
            part for one in found[:_ROUNDS_A_PAGE] for part in (divider(), text(*_round(one, user, mistakes, faces)))
        ]
        return panel(
            text("## Your rounds"),
            *rounds or [text("You have played none here yet. `/deal` starts one.")],
            row(page_buttons(HANDLER, page=page, has_next=len(found) > _ROUNDS_A_PAGE, labels=("Newer", "Older"))),
        )

    return faces.fit(draw)


def _round(record: RoundRecord, user: int, mistakes: Mapping[tuple[int, int], Mistake], faces: Faces) -> Iterator[str]:
    round_, rules = notation.replay(record.written), record.rules
    dealer, title = HandView(round_.dealer), game_of(rules).TRAITS.dealer
    seat = next((seat for seat in record.seats if seat.user == user), None)
    net = seat.net if seat else round_.dealer_net
    yield dotted(f"**{wording.score(rules, net)}**", rules.title, seat and seat.stake and f"stake {plain(seat.stake)}")
    who = f"You, as {title}" if seat is None else name(record.dealer_name or title.capitalize())
    yield f"{faces(dealer.cards)} {who}: {wording.dealer_verdict(dealer, rules)}"
    for other in [seat] if seat else record.seats:
        for hand in hands_of(round_, other.spot):
            whose = "" if seat else f"{name(other.name)}: "
            yield f"{faces(hand.cards)} {whose}{wording.verdict(hand, dealer, title)}"
    if seat and (insured := round_.spots[seat.spot].insurance_net):
        yield small(f"Insurance {signed(insured)}")
    yield small(", ".join(_moves(record, round_, seat.spot if seat else BANKER)))
    for place, decision in enumerate(round_.decisions, 1):
        if seat and decision.spot == seat.spot and (slip := mistakes.get((record.id, place))):
            yield f"❌ {str(slip.situation).capitalize()}: {wording.correction(slip.made, slip.best)}"
    yield small(f"{when(record.ended_at)} · {record.code}")


def _moves(record: RoundRecord, round_: Round, spot: int) -> Iterator[str]:
    remarks = {Manner.TIMEOUT: " (out of time)", Manner.HINTED: " (hinted)"}
    for decision, manner in zip(round_.decisions, notation.read_manners(record.manners), strict=True):
        if decision.spot == spot:
            yield f"{wording.move_label(decision.move)} {decision.amount or ''}".strip() + remarks.get(manner, "")
