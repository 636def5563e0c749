"""This module runs a round at a table: who is dealt in, who deals, their moves, and what the result does to piles."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.engine.amounts import Counters
from bot.engine.refusal import Refused, WayOut
from bot.engine.round import referee
from bot.engine.round.state import BANKER, Manner, Move, Phase, Round
from bot.engine.rules import MOST_SEATS
from bot.engine.shoe import Shoe, digest
from bot.engine.table import seating, stakes
from bot.engine.table.commands import Moment
from bot.engine.table.state import Player, SeatedRound, Stage, Table
from bot.language.phrases import phrase


def staked(table: Table) -> list[int]:
    """List who is in the next round. Where there is nothing to stake, one person's call deals everyone in."""
    ready = [player.id for player in table.seated if player.stake is not None]
    return list(table.seats) if ready and table.terms.rules.points else ready


def deal(table: Table, at: Moment) -> Table:
    """Deal to the players who have staked. The others miss the round, or in a final play the smallest stake."""
    terms = table.terms
    ready = staked(table)
    if terms.rotate and table.dealer is None and not table.alone:
        table = replace(table, dealer=_draw_lots(table, at))
    dealer = table.next_dealer
    if dealer is not None and ready == [dealer]:  # The dealer called for a round, and nobody came.
        table = _count_absentees(table, ready)
        return table if table.alone else table.with_player(dealer, stake=None, nonce="")
    order = table.seats if dealer is None else table.left_of(dealer)
    people = tuple(seat for seat in order if seat in ready or terms.is_final)
    dealt = SeatedRound(
        _deal_cards(table, people, human_dealer=dealer is not None),
        people,
        dealer,
        table.rounds + 1,
        dealt_at=at.now,
        shown_first=None if terms.rules.points else table.seed_shown,
        unstaked=tuple(spot for spot, person in enumerate(people) if person not in ready),
    )
    table = replace(table, players=tuple(map(_cleared, table.players)))
    table = _count_absentees(table, [*ready, dealer])
    ends_at = at.now + terms.minutes * 60 if terms.minutes else None
    return replace(
        table,
        stage=Stage.ROUND,
        rounds=table.rounds + 1,
        dealt=dealt,
        seed_shown=False,
        called_off=False,
        have_dealt=() if dealer in table.have_dealt else table.have_dealt,
        seed=digest(f"next seed:{at.entropy}"),
        ends_at=table.ends_at or ends_at,
    )


def reshuffle(table: Table, at: Moment) -> Table:
    """Draw a new seed and take back every stake. A round in play is as if it had never been dealt."""
    players = tuple(replace(player, stake=None, nonce="", hinted=False) for player in table.players)
    table = replace(table, seed=digest(f"new seed:{at.entropy}"), players=players)
    if not table.in_play:
        return table
    return replace(table, stage=Stage.BETWEEN, rounds=table.rounds - 1, dealt=None, called_off=True)


def play(table: Table, player: int, move: Move, amount: Counters | None) -> Table:
    """Make the move that a player has chosen, or refuse it."""
    dealt, spot = turn_of(table, player)
    manner = Manner.HINTED if table.player(player).hinted else Manner.CHOSEN
    round_ = referee.decide(dealt.round, spot, move, amount, manner)
    table = replace(table, dealt=replace(dealt, round=round_))
    if move is Move.STAKE and amount:
        table = stakes.remember(table, player, amount)
    # Staking or insuring does not make up for hands that are then left to time out.
    timeouts = table.player(player).timeouts if dealt.round.phase in (Phase.STAKES, Phase.INSURANCE) else 0
    return table.with_player(player, silences=0, timeouts=timeouts, hinted=False)


def take_hint(table: Table, player: int) -> Table:
    """Note that a player's next move is made with a hint. Refuse if they may not have a hint now."""
    rules = table.terms.rules
    if not referee.game_of(rules).TRAITS.advised:
        why = phrase(
            "Hints are for blackjack, and this table plays {rules}, where you are on your own.", rules=rules.called
        )
        raise Refused(why)
    if table.terms.cup:
        raise Refused(phrase("A cup has no hints, since the move that wins one is often not the usual one."))
    if not table.terms.hints:
        raise Refused(phrase("This table was opened with hints off, so you are on your own."))
    if player not in table.deciding:
        turn_of(table, player)  # This refuses, with the reason that the player has no decision to make.
    return table.with_player(player, hinted=True)


def turn_of(table: Table, player: int) -> tuple[SeatedRound, int]:
    """Return the round in play and a player's spot in it. Refuse, with the reason, if it is not their turn."""
    dealt = table.in_play
    if not dealt:
        raise Refused(phrase("No round is being played."), WayOut.NEXT_ROUND)
    if not dealt.includes(player):
        if player in staked(table):
            raise Refused(phrase("You are not in this round. Your cards come with the next."))
        raise Refused(phrase("You are not in this round."), _way_in(table, player))
    spot = dealt.spot_of(player)
    if player not in table.asked:
        if table.together and spot != BANKER and dealt.round.phase is Phase.PLAY:
            raise Refused(phrase("You have played your hand. The result comes when the others have played theirs."))
        raise Refused(phrase("It is not your turn."), WayOut.WAIT_YOUR_TURN)
    return dealt, spot


def play_for(table: Table, player: int, manner: Manner) -> Table:
    """Make the fallback moves of a player who is asked, to the end of their turn."""
    dealt, spot = turn_of(table, player)
    game = referee.game_of(table.terms.rules)
    round_ = dealt.round
    while round_.phase is dealt.round.phase and spot in game.deciding(round_):
        move = game.fallback(round_, spot)
        round_ = referee.decide(round_, spot, move, manner=manner)
    return replace(table, dealt=replace(dealt, round=round_)).with_player(player, hinted=False)


def play_what_is_forced(table: Table) -> Table:
    """Play for anyone who has left, and for anyone who can afford only to stand or to decline."""
    while True:
        played = _after_a_forced_turn(table)
        if played is None:
            return table
        table = played


def settle(table: Table, dealt: SeatedRound) -> Table:
    """Move a finished round's counters, refill the piles that it emptied, and pass the deal on."""
    for someone, net in dealt.results:
        player = table.player(someone)
        spot = dealt.spot_of(someone)
        refills = stakes.refills_due(table, player, net)
        past_allowance = spot != BANKER and dealt.ranking(spot, table.terms).past_allowance
        table = table.with_player(
            someone,
            rounds_past_allowance=player.rounds_past_allowance + 1 if past_allowance else 0,
            net=player.net + net,
            rounds=player.rounds + 1,
            refills=player.refills + refills,
            just_refilled=refills > 0,
            missed_hands=player.missed_hands + dealt.was_missed(spot),
        )
    if dealt.dealer is None:
        table = replace(table, bot_net=table.bot_net + dealt.round.dealer_net)
    return _pass_the_deal(replace(table, stage=Stage.BETWEEN), dealt)


def hand_the_deal(table: Table, dealer: int, successor: int) -> Table:
    """Give the deal to a successor, and note that the old dealer has had their turn."""
    return replace(table, dealer=successor, dealer_rounds=0, have_dealt=(*table.have_dealt, dealer))


def _deal_cards(table: Table, people: Sequence[int], *, human_dealer: bool) -> Round:
    """Shuffle a shoe from the table's seed and the seated players' nonces, and deal these people a round from it."""
    terms = table.terms
    players = [table.player(person) for person in people]
    salt = ",".join(player.nonce for player in table.seated if player.nonce)
    decks = terms.rules.decks_for(len(players) + 1 if human_dealer else len(players))
    late_stake = terms.limits.min_stake if terms.is_final else Counters(0)
    # A stake made during the last round may be more than that round left in the pile.
    amounts = [min(player.stake or late_stake, stakes.largest(table, player)) for player in players]
    piles = None if terms.cup else [table.pile(player) for player in players]
    return referee.deal(
        terms.rules,
        Shoe(table.seed, salt, decks),
        amounts,
        piles,
        human_dealer=human_dealer,
        stake_limits=(terms.limits.min_stake, terms.limits.max_stake),
    )


def _after_a_forced_turn(table: Table) -> Table | None:
    """Play for the first asked player who has left or has no choice. Return None if there is no such player."""
    dealt = table.in_play
    if not dealt:
        return None
    for player in table.asked:
        if player not in table.seats:
            return play_for(table, player, Manner.ABSENT)
        spot = dealt.spot_of(player)
        move, *others = referee.offers(dealt.round, spot)
        if not others and move in (Move.STAND, Move.DECLINE):
            round_ = referee.decide(dealt.round, spot, move, manner=Manner.FORCED)
            return replace(table, dealt=replace(dealt, round=round_))
    return None


def _way_in(table: Table, player: int) -> WayOut:
    """Return how someone who is not in the round in play can get a game."""
    if table.in_last_round:
        return WayOut.NEW_GAME_LATER
    return WayOut.JOIN if player in table.seats or len(table.seats) < MOST_SEATS else WayOut.ANOTHER_TABLE


def _count_absentees(table: Table, present: Collection[int | None]) -> Table:
    """Count a missed round against each seated player who is not present."""
    for seat in table.seats:
        if seat not in present:
            table = seating.miss_round(table, seat)
    return table


def _cleared(player: Player) -> Player:
    """Return a player without their stake, or the notes about them that last only until the next deal."""
    already_clear = player.stake is None and not (player.just_refilled or player.lost_seat)
    return player if already_clear else replace(player, stake=None, nonce="", just_refilled=False, lost_seat=False)


def _draw_lots(table: Table, at: Moment) -> int:
    """Pick the first dealer at random. Someone who alone has staked is not picked, so that the round has a player."""
    ready = staked(table)
    candidates = [seat for seat in table.seats if ready != [seat]]
    return candidates[int(digest(f"lot:{at.entropy}"), 16) % len(candidates)]


def _pass_the_deal(table: Table, dealt: SeatedRound) -> Table:
    """Give the deal to whoever won it in a finished round, or to the left if the dealer has dealt enough rounds."""
    if dealt.dealer is None:
        return table
    game = referee.game_of(table.terms.rules)
    for winner in map(dealt.player_at, game.claim_the_deal(dealt.round)):
        if winner in table.seats:
            return replace(table, dealer=winner, dealer_rounds=0)
    if table.dealer != dealt.dealer:  # The deal passed when the dealer left.
        return table
    deal_every = table.terms.deal_every or game.TRAITS.deal_every
    if table.dealer_rounds + 1 == deal_every:
        others = table.left_of(dealt.dealer)
        successor = others[0] if others else dealt.dealer
        return hand_the_deal(table, dealt.dealer, successor)
    return replace(table, dealer_rounds=table.dealer_rounds + 1)
