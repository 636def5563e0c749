"""This module words what a cup's public table says, which is only what helps someone to stake or to cheer."""

from collections.abc import Iterator

from bot.chat.kit.layout import Message, note
from bot.chat.kit.markdown import bold, dotted, heading, name, small, strong, unbroken
from bot.engine.amounts import Counters, negated, plain, signed
from bot.engine.cup import leads
from bot.engine.cup.leads import Rival
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.language.phrases import Phrase, joined, phrase, plural
from bot.league.news import ViewWithNews
from bot.words import cup as wording


def title(view: TableView) -> Phrase:
    """Introduce a final before its first deal. A cup that had no heats does not call its table a final."""
    had_heats = view.terms.cup and view.terms.cup.has_heats
    return joined(
        "\n",
        heading(phrase("🏆 The final") if had_heats else wording.TITLE),
        plural("{count} hand. The top score wins.", "{count} hands. The top score wins.", view.terms.rounds or 0),
        phrase("Tap a stake. It is secret until the deal."),
    )


def scores(view: TableView) -> Phrase:
    """List the finalists' scores, in the order that would decide a tie, and mark any finalist who is absent."""
    entries = [
        unbroken(standing.absent and "💤", bold(standing.name), signed(standing.score)) for standing in view.standings
    ]
    return joined(" ", "🏆", dotted(*entries))


def news(view: ViewWithNews) -> Iterator[Phrase]:
    """Yield any change of leader, and who has backers. In mid-hand, backers are shown only while backing is open."""
    leader = leads.new_leader(view)
    if leader:
        yield phrase("🔥 {name} takes the lead", name=bold(leader.name))
    if view.cup and (view.stage is Stage.BETWEEN or view.rounds == 1):
        counts = []
        for finalist, backers in zip(view.cup.finalists, view.cup.backers, strict=False):
            if backers and not finalist.withdrawn:
                counts.append(unbroken(name(view.cup.name_of(finalist)), backers))
        if counts:
            yield small(phrase("📣 Backers: {counts}", counts=dotted(*counts)))


def call_to_stake(view: TableView) -> Phrase:
    hand = view.rounds + 1
    if hand == view.terms.rounds:
        return strong(phrase("Stake for the last hand"))
    return strong(phrase("Stake for hand {number} of {hands}", number=hand, hands=view.terms.rounds or 0))


def stake_message(before: TableView, finalist: int, stake: Counters) -> Message:
    """Confirm a secret stake to whoever made it, given the table as it was before."""
    rival = leads.rival_of(before, finalist)
    staked = phrase("You staked {amount} on hand {number}.", amount=strong(stake), number=before.rounds + 1)
    return note(joined(" ", "🔒", staked, rival and _against(rival)))


def _against(rival: Rival) -> Phrase:
    """Tell a finalist how far they are ahead of their rival, or behind."""
    if rival.ahead_by > 0:
        return phrase("You are {gap} behind {name}.", gap=plain(rival.ahead_by), name=bold(rival.name))
    if rival.ahead_by < 0:
        return phrase("You lead {name} by {gap}.", gap=plain(negated(rival.ahead_by)), name=bold(rival.name))
    return phrase("You are level with {name}.", name=bold(rival.name))
