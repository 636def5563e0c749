"""This module words what a table says of the league."""

from collections.abc import Iterator

from bot.chat.kit.markdown import bold, dotted, name, small, when
from bot.engine.amounts import signed
from bot.engine.table.view import TableView
from bot.language.phrases import Phrase, listed, phrase, plural, term
from bot.league.allowance import Allowance
from bot.league.news import Place, ViewWithNews


def ranking(view: ViewWithNews) -> Phrase | None:
    """Label the round on show as ranked or unranked. It is ranked if it is ranked for anyone.

    After the first round, "ranked" goes without saying. A game of points and a cup get no label.
    """
    if view.terms.rules.points or view.terms.cup:
        return None
    rankings = [seat.ranking for seat in view.seats if seat.ranking]
    would_be_ranked = view.terms.ranked and not view.terms.rotate
    is_ranked = any(ranking.ranked for ranking in rankings) if rankings else would_be_ranked
    sitting_out = view.news and view.news.sitting_out
    if is_ranked and not sitting_out:
        return term("a round", "ranked") if view.rounds <= 1 else None
    return term("a round", "unranked")


def league_lines(view: ViewWithNews) -> Iterator[Phrase]:
    """Yield what the league has to say of the round on show, which is one line at most for someone alone.

    What stays true from round to round is said only once.
    """
    news = view.news
    lone_seat = view.people[0] if len(view.people) == 1 else None
    if lone_seat and lone_seat.newly_past_allowance and lone_seat.ranking:
        allowed = lone_seat.ranking.allowance
        yield small(
            plural("Unranked: only {count} round a day counts", "Unranked: only {count} rounds a day count", allowed)
        )
    elif news and news.last_week:
        yield small(phrase("This round was dealt last week, and counts there."))
    elif news and news.sitting_out:
        if view.rounds == 1:
            yield small(phrase("Your rounds count again from next week."))
    elif news and news.allowance:
        yield from map(small, _own_progress(view, news.week, news.allowance))
    else:
        if news and news.new_leader:
            yield phrase("👑 {name} now leads the week.", name=bold(news.new_leader))
        spent = [name(seat.name) for seat in view.seats if seat.newly_past_allowance]
        if spent and len(view.people) > 1:
            yield small(
                phrase("Unranked for {names}, with no ranked rounds left today", names=listed(spent, "standard"))
            )


def _rounds_left(allowance: Allowance) -> Phrase | None:
    """Say how many ranked rounds are left today, or when they return. Return None where there is no limit."""
    if allowance.left == 0:
        return phrase("Ranked rounds return {when}", when=when(allowance.renewed_at))
    if allowance.left is None:
        return None
    return plural("{count} round left today", "{count} rounds left today", allowance.left)


def _own_progress(view: TableView, week: Place | None, allowance: Allowance) -> Iterator[Phrase]:
    """Tell someone who played alone their week's score and rounds left or, in the first round, why it was unranked."""
    if any(seat.ranking and seat.ranking.ranked for seat in view.seats):
        standing = phrase("Week's score {net}, rank {rank}", net=signed(week.net), rank=week.rank) if week else None
        yield dotted(allowance.left != 0 and standing, _rounds_left(allowance))
    elif view.rounds == 1 and not view.terms.ranked:
        yield phrase("These rules are not ranked here.")
    elif view.rounds == 1 and allowance.left == 0:
        yield dotted(term("a round", "unranked"), _rounds_left(allowance))
