"""The table, as one message."""

from collections.abc import Iterator

from bot import presets
from bot.chat.kit.faces import Faces
from bot.chat.kit.layout import GOLD, GREEN, GREY, Layout, Part, box, divider, gap, small, text
from bot.chat.kit.markdown import bold, dotted, name, when
from bot.chat.messages import table_buttons
from bot.chat.messages.standings import podium
from bot.engine.amounts import counted, plain, signed
from bot.engine.round.state import Phase
from bot.engine.rules import Rules
from bot.engine.table.state import Stage
from bot.engine.table.view import HandView, SeatView, TableView
from bot.words import table as wording

TURN = "▶️"
_UNBROKEN = "\N{NO-BREAK SPACE}"


def table_message(view: TableView, faces: Faces, viewer: int | None = None, *, buttons: bool = True) -> Layout:
    def draw(faces: Faces) -> Layout:
        controls = table_buttons.rows(view, viewer) if buttons else []
        if view.stage is Stage.OVER:
            last_round = box(*_cards(view, faces), colour=GREY) if view.dealer_hand else None
            return Layout(last_round, box(*podium(view), *controls, colour=GOLD))
        felt = _cards(view, faces) if view.dealer_hand else _before_the_deal(view)
        status = text(*(_turn(view) if view.stage is Stage.ROUND else _next_round(view)))
        colour = GREEN if view.stage is Stage.ROUND else GREY
        return Layout(box(*felt, divider(), status, *controls, text(*_footnotes(view)), colour=colour))

    return faces.fit(draw)


def _before_the_deal(view: TableView) -> list[Part | None]:
    terms, limits = view.terms, view.terms.limits
    stakes = f"Stakes {limits.min_stake:,} to {limits.max_stake:,} · pile {limits.pile:,}"
    game = dotted(
        terms.rounds and counted(terms.rounds, "round"),
        terms.minutes and counted(terms.minutes, "minute"),
        terms.rotate and f"a player is {view.traits.dealer}",
        terms.together and "all play at once",
        _ranking(view),
    )
    people = [dotted(bold(seat.name), _next_stake(seat) or "seated") for seat in view.seats]
    return [
        text(f"## {terms.rules.title}", None if terms.rules.points else stakes, small(game)),
        divider(),
        text(*people or ["Nobody is seated."]),
    ]


def _cards(view: TableView, faces: Faces) -> list[Part | None]:
    dealer, rules = view.dealer_hand or HandView(()), view.terms.rules
    heading = small(dotted(rules.title, wording.progress(view), _ranking(view)))
    shows = f"{_size(view)} {faces(dealer.cards)} {wording.dealer_verdict(dealer, rules)}"
    seats = [part for seat in view.seats if seat.hands for part in (gap(), text(*_seat(view, seat, dealer, faces)))]
    return [text(heading, _dealer_line(view), shows), divider(), *seats[1:]]


def _size(view: TableView) -> str:
    """Cards are set as headings, which is what enlarges an emoji. A full table gets the smaller one."""
    return "##" if sum(bool(seat.hands) for seat in view.seats) <= 3 else "###"


def _ranking(view: TableView) -> str:
    if view.terms.rules.points:
        return ""
    against_a_person = view.dealer if view.dealer_hand else view.terms.rotate
    return "ranked" if view.terms.ranked and not against_a_person else "unranked"


def _variants(rules: Rules) -> Iterator[str]:
    """How this table departs from its preset."""
    usual = presets.preset(rules.name)
    if rules.dealer_hits_soft_17 != usual.dealer_hits_soft_17:
        yield "dealer hits soft 17"
    if rules.surrender != usual.surrender:
        yield "surrender"
    if rules.insurance != usual.insurance:
        yield "insurance"
    if rules.charlie_pays != usual.charlie_pays:
        yield "no Charlie" if rules.charlie_pays == "off" else "Charlie"


def _dealer_line(view: TableView) -> str:
    title = view.traits.dealer.capitalize()
    if view.dealer is None:
        rules = view.terms.rules
        return dotted(f"**{title}**", rules.points and wording.score(rules, view.bot_score))
    return dotted(_marked(view, view.dealer), title.lower(), wording.holdings(view.terms.rules, view.dealer))


def _seat(view: TableView, seat: SeatView, dealer: HandView, faces: Faces) -> Iterator[str]:
    over, several = view.phase is Phase.OVER, len(seat.hands) > 1
    stake = sum(hand.stake + hand.raised for hand in seat.hands)
    yield dotted(
        _marked(view, seat), stake and not over and f"stake {plain(stake)}", wording.holdings(view.terms.rules, seat)
    )
    for hand in seat.hands:
        verdict = wording.verdict(hand, dealer, view.traits.dealer)
        pointer = " ◀️" if several and hand.in_play else ""
        net = f" ({signed(hand.net)})" if several and over and hand.net else ""
        yield f"{_size(view)} {faces(hand.cards)} {verdict}{net}{pointer}"
    yield small(dotted(*_remarks(view, seat)))


def _marked(view: TableView, seat: SeatView) -> str:
    """A name, with whose turn it is or how the round went."""
    if view.phase is not Phase.OVER:
        return f"{TURN} {bold(seat.name)}" if seat.asked else bold(seat.name)
    if view.terms.rules.points:
        return f"⭐ {bold(seat.name)} {signed(seat.net)}" if seat.net else bold(seat.name)
    if not seat.net:
        return f"⚪ {bold(seat.name)} even"
    return (
        f"🟢 {bold(seat.name)} won {plain(seat.net)}"
        if seat.net > 0
        else f"🔻 {bold(seat.name)} lost {plain(-seat.net)}"
    )


def _remarks(view: TableView, seat: SeatView) -> Iterator[str]:
    if raised := sum(hand.raised for hand in seat.hands):
        yield f"{view.traits.raised} for {plain(raised)}"
    if seat.insurance_net:
        yield f"insurance {'won' if seat.insurance_net > 0 else 'lost'} {plain(abs(seat.insurance_net))}"
    elif seat.insurance:
        yield f"insured for {plain(seat.insurance)}"
    if not seat.seated:
        yield "no longer seated"


def _turn(view: TableView) -> Iterator[str]:
    asked = view.asked
    who = ", ".join(bold(seat.name) for seat in asked) if len(asked) <= 2 else f"**{len(asked)} players**"
    what = {Phase.INSURANCE: "insure or not", Phase.STAKES: "stake"}.get(view.phase or Phase.PLAY, "play")
    if view.deadline and len(view.seated) > 1:
        yield f"{who} to {what}" + (", after a look at **My cards**" if view.private and what == "stake" else "")
        yield small(f"Time's up {when(view.deadline)}")
    elif view.phase is Phase.INSURANCE:
        yield "Insure against a dealer blackjack?"
    elif view.phase is Phase.STAKES:
        yield "What will you stake on that card?"
    if not view.in_last_round and (coming := [seat for seat in view.people if seat.next_stake is not None]):
        yield small(f"In the next round: {', '.join(name(seat.name) for seat in coming)}")
    if view.in_last_round and view.rounds != view.terms.rounds:
        yield small("The table closes after this round.")


def _next_round(view: TableView) -> Iterator[str]:
    invitation = "Tap a stake" if view.stakes_open else "Tap **Play**"
    if view.stage is Stage.LOBBY:
        opener = view.seat(view.opener)
        yield f"{invitation} to join. {bold(opener.name) if opener else 'Anyone seated'} deals when all are in."
        if opener and len(view.seated) > 1:
            yield small(f"If {name(opener.name)} is silent for a minute, anyone can.")
        return
    if dealer := view.seat(view.next_dealer):
        yield f"{bold(dealer.name)} is {view.traits.dealer} next."
    players = [seat for seat in view.seated if seat is not dealer]
    if view.deadline is None:
        yield f"{invitation} to {'play on' if view.rounds else 'begin'}."
    else:
        yield f"Dealing {when(view.deadline)}"
    if view.dealer_hand and (ready := [seat for seat in players if seat.next_stake is not None]):
        yield small("In: " + ", ".join(f"{name(seat.name)} {seat.next_stake or ''}".strip() for seat in ready))
    if view.deadline and (awaited := [seat for seat in players if seat.next_stake is None]):
        yield small("Waiting for " + ", ".join(name(seat.name) for seat in awaited))


def _next_stake(seat: SeatView) -> str:
    return "" if seat.next_stake is None else f"stake {seat.next_stake:,}" if seat.next_stake else "ready"


def _footnotes(view: TableView) -> Iterator[str]:
    if view.stage is Stage.ROUND and view.last_results:
        yield small(
            "Last round: " + ", ".join(f"{name(who)}{_UNBROKEN}{signed(net)}" for who, net in view.last_results)
        )
    if view.ends_at and not view.in_last_round:
        yield small(f"The game ends {when(view.ends_at)}.")
    if variants := ", ".join(_variants(view.terms.rules)):
        yield small(f"House rules: {variants}")
    yield small(f"{'This' if view.stage is Stage.ROUND else 'Next'} deal {view.fingerprint}")
