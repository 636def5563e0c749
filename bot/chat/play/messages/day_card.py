"""This module builds the card that sums up someone's day of ranked rounds."""

from collections.abc import Iterator

from bot.chat.kit.layout import GOLD, GREEN, GREY, Button, Message, Part, Style, panel, row, text
from bot.chat.kit.markdown import bold, dotted, heading, name, small
from bot.chat.kit.taps import Tap
from bot.chat.play.messages.onward import ONWARD
from bot.chat.play.messages.play_alone import PLAY
from bot.engine.amounts import Halves, plain, signed
from bot.language.phrases import Phrase, day, joined, percent, phrase, term
from bot.league.news import Place
from bot.preferences import Look
from bot.store.league.day_cards import DayCard, Played
from bot.words.table import MEDALS

_SQUARES_ACROSS = 10
_MOST_SQUARES = 60


class ShareDay(Tap, tag="share-day"):
    """This tap posts someone's card in the channel, for the day that `starts` at this instant."""

    starts: int


def own_card(card: DayCard, look: Look, *, can_share: bool, tell_of_stakes: bool = False) -> Message:
    """Build the card as its owner sees it. `tell_of_stakes` adds a tip that small stakes seldom win a title."""
    share = Button(term("button", "Share"), ShareDay(card.day.starts), Style.success)
    tip = phrase(
        "💡 You staked less than {most} all day. Titles go to the largest gain, so smaller stakes seldom win one.",
        most=card.larger_stake or 0,
    )
    title = phrase("Your day: {net}", net=signed(card.place.net))
    buttons = row([share] if can_share else [], ONWARD)
    return _card(card, look, title, text(tip if tell_of_stakes else None), buttons)


def shared_card(card: DayCard, look: Look) -> Message:
    """Build the card as the channel sees it, with a button that invites others to play."""
    title = phrase("{name}'s day: {net}", name=name(card.name), net=signed(card.place.net))
    return _card(card, look, title, row([PLAY]))


def squares(card: DayCard, look: Look) -> Phrase:
    """Show a day's rounds as rows of coloured squares, keeping the latest if there are too many.

    The text look, which is for screen readers, gives the counts instead.
    """
    if look is Look.TEXT:
        won = sum(played.net > 0 for played in card.rounds)
        lost = sum(played.net < 0 for played in card.rounds)
        return phrase("{won} won · {lost} lost · {even} even", won=won, lost=lost, even=len(card.rounds) - won - lost)
    shown = [_square(played) for played in card.rounds[-_MOST_SQUARES:]]
    rows = ["".join(shown[start : start + _SQUARES_ACROSS]) for start in range(0, len(shown), _SQUARES_ACROSS)]
    ellipsis = "…" if len(card.rounds) > _MOST_SQUARES else None
    return joined("\n", ellipsis, *rows)


def rank(place: Place) -> Phrase:
    return phrase("rank {rank} of {players}", rank=place.rank, players=place.players)


def _card(card: DayCard, look: Look, title: Phrase, *below: Part) -> Message:
    return panel(
        text(heading(title), small(day(card.day.first_day))),
        text(squares(card, look)),
        text(*_facts(card)),
        *below,
        colour=_colour(card.place),
    )


def _colour(place: Place) -> int:
    if place.net <= 0:
        return GREY
    return GOLD if place.rank == 1 else GREEN


def _facts(card: DayCard) -> Iterator[Phrase]:
    """Yield the lines under the squares: the day's rank, the share of best moves, and the place in the week."""
    place = card.place
    sign = MEDALS.get(place.rank, "🎲") if place.net > 0 else "🎲"
    yield joined(" ", sign, phrase("Rank **{rank}** of {players} for the day", rank=place.rank, players=place.players))
    if card.accuracy is not None:
        yield phrase("🎯 **{share}** best moves", share=percent(card.accuracy))
    if card.week:
        yield dotted(phrase("📅 Week **{net}**", net=signed(card.week.net)), rank(card.week))
        if card.above:
            gap = Halves(card.above.net - card.week.net)
            yield small(phrase("{gap} behind {name}", gap=plain(gap), name=bold(card.above.name)))


def _square(played: Played) -> str:
    if played.net < 0:
        return "🟥"
    if played.net == 0:
        return "⬜"
    return "🟨" if played.blackjack else "🟩"
