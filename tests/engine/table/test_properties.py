"""These tests play whole evenings of random commands, under random rules."""

import random
from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.engine.amounts import WHOLE
from bot.engine.cards import DECK
from bot.engine.refusal import Refused
from bot.engine.round import notation, referee
from bot.engine.round.state import BANKER, Move, Phase
from bot.engine.rules import MOST_SEATS, OPTIONS
from bot.engine.table import commands as c
from bot.engine.table import flow, opening, timing
from bot.engine.table.state import Stage
from bot.engine.table.terms import Limits, Terms
from bot.engine.table.view import view
from bot.presets import NAMES, preset
from bot.store.rounds import snapshots

STEPS = 120


@st.composite
def evenings(draw, name):
    """Draw the terms, the number of people and the random seed of an evening under the named rule set."""
    rules = preset(name)
    adjustable = OPTIONS if rules.adjustable is None else rules.adjustable
    choices = {option: st.sampled_from(OPTIONS[option]) for option in OPTIONS if option in adjustable}
    rules = rules.with_options(draw(st.fixed_dictionaries({}, optional=choices)))
    least, most, pile = sorted(draw(st.lists(st.integers(1, 12), min_size=3, max_size=3)))
    rotate = draw(st.booleans())
    terms = Terms(
        rules,
        Limits(pile, least, most),
        rounds=draw(st.none() | st.integers(5, 30)),
        minutes=draw(st.none() | st.integers(20, 60)),
        rotate=rotate,
        deal_every=draw(st.none() | st.integers(1, 3)) if rotate else None,
        together=draw(st.booleans()),
        nudge=draw(st.booleans()),
    )
    return terms, draw(st.integers(1, 9)), draw(st.integers(0, 2**32))


def for_every_rule_set(test):
    """Run a test on random evenings under each rule set. The test is given a list of what `play_evening` yields."""

    @pytest.mark.parametrize("name", NAMES)
    @settings(max_examples=15)
    @given(data=st.data())
    def run(name, data):
        test(list(play_evening(*data.draw(evenings(name)))))

    return run


def play_evening(terms, people, seed):
    """Play random commands. For each that is accepted, yield the table before, the command, its moment and the step."""
    rng = random.Random(seed)
    now = 1000.0
    table = opening.open_table(terms, c.Actor(1, "P1"), c.Moment(now, str(seed)), lobby=rng.random() < 0.2)
    for number in range(STEPS):
        command = some_command(rng, table, people, str(number))
        now = timing.due(table) if isinstance(command, c.Tick) and table.deadline else now + 1
        at = c.Moment(now, f"{seed}:{number}")
        try:
            step = flow.apply(table, command, at)
        except Refused:
            continue
        yield table, command, at, step
        table = step.table
        if table.stage is Stage.OVER:
            return


def some_command(rng, table, people, nonce):
    """Return a random command, which is usually the move or stake that the table is waiting for."""

    def actor(someone):
        return c.Actor(someone, f"P{someone}", nonce)

    anyone = actor(rng.randint(1, people))
    if rng.random() < 0.2:
        wild = c.Play(anyone, rng.choice(list(Move)), rng.choice([None, None, 0, 1, 5]))
        rare = rng.choice([c.Forget(anyone.id), c.Renew(), c.Close(anyone), c.TakeHint(anyone), c.Join(anyone)])
        return rng.choice([c.Tick(), c.Tick(), c.Leave(anyone), c.Start(anyone), c.Enter(anyone), wild, wild, rare])
    if table.asked:
        player = rng.choice(table.asked)
        offers = referee.offers(table.dealt.round, table.dealt.spot_of(player))
        move = Move.SPLIT if Move.SPLIT in offers else rng.choice(list(offers))
        offer = offers[move]
        return c.Play(actor(player), move, rng.randint(offer.least, offer.most) if offer.most else None)
    awaited = [actor(player.id) for player in table.seated if player.stake is None]
    limits = table.terms.limits
    return c.Stake(rng.choice([anyone, *awaited]), rng.choice([None, rng.randint(limits.min_stake, limits.max_stake)]))


def settled_in(evening):
    return [dealt for *_, step in evening for dealt in step.settled]


@for_every_rule_set
def test_counters_are_conserved_and_nobody_stakes_more_than_they_have(evening):
    ledger = 0
    for _, _, _, (table, settled) in evening:
        ledger += sum(net for dealt in settled for _, net in dealt.results)
        assert sum(player.net for player in table.players) == ledger
        assert table.terms.rules.points or ledger + table.bot_net == 0
        for player in table.players:
            assert table.pile(player) >= table.terms.limits.min_stake * WHOLE
        for seat in view(table).people:
            assert seat.pile >= 0
        assert len(table.seats) == len(set(table.seats)) <= MOST_SEATS


@for_every_rule_set
def test_no_card_is_dealt_twice(evening):
    for dealt in settled_in(evening):
        round_ = dealt.round
        shoe = round_.shoe
        held = [card for spot in round_.spots for hand in spot.hands for card in hand.cards]
        assert Counter([*held, *round_.dealer]) == Counter(shoe.drawn)
        assert Counter(shoe.drawn[: 52 * shoe.decks]) <= Counter(DECK * shoe.decks)


@for_every_rule_set
def test_every_round_ends_and_settles_once_even_if_everyone_falls_silent(evening):
    if not evening:
        return
    *_, last_step = evening[-1]
    table = last_step.table
    settled = settled_in(evening)
    for _ in range(40):
        if table.stage is not Stage.OVER:
            table, more = flow.apply(table, c.Tick(), c.Moment(timing.due(table), "silence"))
            settled += more
    assert table.stage is Stage.OVER
    assert [dealt.number for dealt in settled] == list(range(1, table.rounds + 1))
    assert all(hand.outcome for dealt in settled for spot in dealt.round.spots for hand in spot.hands)


@for_every_rule_set
def test_no_view_depends_on_a_card_that_its_viewer_may_not_see(evening):
    for table in (step.table for *_, step in evening):
        assert table.seed not in repr(view(table))
        dealt = table.in_play
        if not dealt:
            continue
        assert dealt.round.shoe.seed not in repr(view(table))
        for viewer in (None, *table.seats[:2]):
            spot = dealt.spot_of(viewer) if dealt.includes(viewer) else None
            other = replace(dealt, round=with_other_secrets(dealt.round, spot))
            assert view(replace(table, dealt=other), viewer) == view(table, viewer)


def with_other_secrets(round_, viewer):
    """Return the same round, with another card for each card that the rules hide from the spot `viewer`."""

    def twin(card):
        """Return another card that makes the same total, so that the same people are to move."""
        return card[0] + ("s" if card[1] != "s" else "h")

    round_ = replace(round_, shoe=replace(round_.shoe, salt="other", drawn=()))
    if round_.rules.game == "blackjack":
        return replace(round_, dealer=(round_.dealer[0], "2c" if round_.dealer[1] != "2c" else "9c"))
    if round_.phase is not Phase.BANK and viewer != BANKER:
        round_ = replace(round_, dealer=("2c", "9c")[: len(round_.dealer)])
    if not round_.human_dealer:
        return round_
    for number, spot in enumerate(round_.spots):
        if number == viewer:
            continue
        for index, hand in enumerate(spot.hands):
            hidden = 2 + len(hand.raises)
            cards = (*map(twin, hand.cards[:hidden]), *hand.cards[hidden:])
            round_ = round_.with_hand(number, index, replace(hand, cards=cards))
    return round_


@for_every_rule_set
def test_a_saved_table_resumes_identically(evening):
    for before, command, at, step in evening:
        restored = snapshots.decode(snapshots.SNAPSHOT_VERSION, msgspec.json.encode(before), None)
        assert restored == before
        assert flow.apply(restored, command, at) == step


@for_every_rule_set
def test_every_round_replays_from_its_notation(evening):
    for dealt in settled_in(evening):
        round_ = dealt.round
        line = {
            "set": notation.options_of(round_),
            "stakes": notation.stakes_of(round_),
            "cards": " ".join(round_.shoe.drawn),
            "moves": notation.write_moves(round_),
            "dealer": dealt.dealer,
        }
        again = notation.replay(notation.read(preset(round_.rules.name), line))
        assert again.nets == round_.nets
        assert again.dealer_net == round_.dealer_net
        assert again.shoe.drawn == round_.shoe.drawn


@for_every_rule_set
def test_a_move_makes_its_own_picture_stale_and_never_that_of_someone_asked_with_it(evening):
    for before, command, _, (table, _) in evening:
        if isinstance(command, c.Play):
            assert table.player(command.by.id).asked_in > before.version
            for other in set(before.asked) - {command.by.id}:
                assert table.player(other).asked_in <= before.version


@for_every_rule_set
def test_a_dealer_never_plays_their_own_round_and_always_has_a_seat(evening):
    for *_, (table, settled) in evening:
        assert table.dealer is None or (table.terms.rotate and table.dealer in table.seats)
        for dealt in settled:
            assert dealt.players
            assert dealt.dealer not in dealt.players
