"""This module words what a table says before its first deal."""

from dataclasses import asdict
from functools import cache

from bot import presets
from bot.chat.kit.markdown import bold, dotted, heading, small
from bot.chat.play.messages.table import final
from bot.chat.play.messages.table.league import ranking
from bot.engine.amounts import halves
from bot.engine.rules import Rules, Variants
from bot.engine.table.view import SeatView, TableView
from bot.language.phrases import Phrase, joined, listed, phrase, plural, term
from bot.league.news import ViewWithNews
from bot.words import table as wording


def title(view: ViewWithNews) -> Phrase:
    """Introduce a game: the name of its rules, its stakes, and a small line of its other terms."""
    terms = view.terms
    if terms.is_final:
        return final.title(view)
    stakes = None if terms.rules.points else wording.limits(terms.limits)
    who_deals = phrase("a player is banker") if wording.is_pontoon(terms.rules) else phrase("a player is dealer")
    details = dotted(
        house_rules(terms.rules),
        terms.rounds and wording.rounds(terms.rounds),
        terms.minutes and plural("{count} minute", "{count} minutes", terms.minutes),
        terms.rotate and who_deals,
        terms.together and phrase("all play at once"),
        ranking(view),
    )
    return joined("\n", heading(terms.rules.called), stakes, small(details))


def house_rules(rules: Rules) -> Phrase:
    """List the ways in which a table's rules differ from the rule set that they are named after."""
    return _differences(rules.variants, presets.preset(rules.name).variants)


@cache
def _differences(chosen: Variants, usual: Variants) -> Phrase:
    differences = {name: is_on for name, is_on in asdict(chosen).items() if is_on != getattr(usual, name)}
    return listed(wording.variants(Variants(**differences)))


def people(view: TableView) -> Phrase:
    """List the seated players, a line each, with how ready each is."""
    lines = [dotted(bold(seat.name), readiness(seat)) for seat in view.seats]
    return joined("\n", *lines) if lines else phrase("Nobody is seated.")


def readiness(seat: SeatView) -> Phrase:
    """Give a player's stake for the next round, or say that they are ready or merely seated."""
    if seat.next_stake:
        return wording.stake(halves(seat.next_stake))
    return term("a player", "seated") if seat.next_stake is None else term("a player", "ready")
