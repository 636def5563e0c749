"""What a table says of the league."""

from collections.abc import Iterator

from bot.chat.kit.markdown import bold, name, small, when
from bot.engine.table.view import Allowance, TableView
from bot.language.phrases import Phrase, joined, listed, phrase, plural, term
from bot.words import table as wording


def ranking(view: TableView) -> Phrase | None:
    """Of the round on show, which is ranked if it is for anyone. Before the first, of the table."""
    if view.terms.rules.points:
        return None
    stamps = [seat.stamp for seat in view.seats if seat.stamp]
    ranked = any(stamp.ranked for stamp in stamps) if stamps else view.terms.ranked and not view.terms.rotate
    benched = view.news and view.news.benched
    return term("a round", "ranked") if ranked and not benched else term("a round", "unranked")


def league_lines(view: TableView) -> Iterator[Phrase]:
    news = view.news
    if news and news.benched:
        yield small(phrase("Your rounds count again from next week."))
        return
    if news and news.last_week:
        yield small(phrase("This round was dealt last week, and counts there."))
        return
    if news and news.allowance:
        yield from _alone(view, news.place, news.allowance)
        return
    if news and news.new_leader:
        yield phrase("👑 {name} now leads the week.", name=bold(news.new_leader))
    spent = [name(seat.name) for seat in view.seats if seat.stamp and seat.stamp.day and not seat.stamp.ranked]
    if spent and not view.terms.solo:
        yield small(phrase("Unranked for {names}, with no ranked rounds left today", names=listed(spent, "standard")))


def rounds_left(allowance: Allowance) -> Phrase | None:
    if allowance.left == 0:
        return phrase("Today's ranked rounds are used up, and return {when}.", when=when(allowance.renewed_at, "f"))
    if allowance.left is None:
        return None
    return plural("{count} ranked round left today", "{count} ranked rounds left today", allowance.left)


def _alone(view: TableView, place: int | None, allowance: Allowance) -> Iterator[Phrase]:
    ranked = any(seat.stamp and seat.stamp.ranked for seat in view.seats)
    board = view.terms.rules.called
    if place:
        yield joined(" ", wording.MEDALS.get(place, "🏅"), phrase("Rank **{rank}** this week", rank=place))
    if allowance.left == 0:
        elsewhere = phrase("Until then you play for the {rules} board and your `/stats`.", rules=board)
        yield small(joined(" ", rounds_left(allowance), elsewhere))
        return
    yield small(rounds_left(allowance) or "")
    if not ranked:
        why = not view.terms.ranked and phrase("These are not this server's ranked rules.")
        yield small(joined(" ", why, phrase("This round counts on the {rules} board.", rules=board)))
