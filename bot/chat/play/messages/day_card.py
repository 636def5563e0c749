"""The card of someone's day."""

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

_ACROSS, _MOST_SQUARES = 10, 60


class ShareDay(Tap, tag="share-day"):
    starts: int


def own_card(card: DayCard, look: Look, *, can_share: bool, tell_of_stakes: bool = False) -> Message:
    share = Button(term("button", "Share"), ShareDay(card.day.starts), Style.success)
    tip = phrase(
        "💡 You staked less than {most} all day. Titles go to the largest gain, so smaller stakes seldom win one.",
        most=card.larger_stake or 0,
    )
    title = phrase("Your day: {net}", net=signed(card.place.net))
    return _card(card, look, title, text(tell_of_stakes and tip), row([share] * can_share, ONWARD))


def shared_card(card: DayCard, look: Look) -> Message:
    return _card(
        card, look, phrase("{name}'s day: {net}", name=name(card.name), net=signed(card.place.net)), row([PLAY])
    )


def squares(card: DayCard, look: Look) -> Phrase:
    """The latest, if there are too many. A screen reader is given their counts."""
    if look is Look.TEXT:
        won, lost = (sum(one.net * sign > 0 for one in card.rounds) for sign in (1, -1))
        return phrase("{won} won · {lost} lost · {even} even", won=won, lost=lost, even=len(card.rounds) - won - lost)
    shown = list(map(_square, card.rounds[-_MOST_SQUARES:]))
    rows = ("".join(shown[start : start + _ACROSS]) for start in range(0, len(shown), _ACROSS))
    return joined("\n", len(card.rounds) > _MOST_SQUARES and "…", *rows)


def rank(place: Place) -> Phrase:
    return phrase("rank {rank} of {players}", rank=place.rank, players=place.players)


def _card(card: DayCard, look: Look, title: Phrase, *below: Part) -> Message:
    place = card.place
    return panel(
        text(heading(title), small(day(card.day.first_day))),
        text(squares(card, look)),
        text(*_facts(card)),
        *below,
        colour=GREY if place.net <= 0 else GOLD if place.rank == 1 else GREEN,
    )


def _facts(card: DayCard) -> Iterator[Phrase]:
    place = card.place
    sign = MEDALS.get(place.rank, "🎲") if place.net > 0 else "🎲"
    yield joined(" ", sign, phrase("Rank **{rank}** of {players} for the day", rank=place.rank, players=place.players))
    if card.accuracy is not None:
        yield phrase("🎯 **{share}** best moves", share=percent(card.accuracy))
    if week := card.week:
        yield dotted(phrase("📅 Week **{net}**", net=signed(week.net)), rank(week))
        if above := card.above:
            yield small(phrase("{gap} behind {name}", gap=plain(Halves(above.net - week.net)), name=bold(above.name)))


def _square(played: Played) -> str:
    return "🟥" if played.net < 0 else "⬜" if not played.net else "🟨" if played.blackjack else "🟩"
