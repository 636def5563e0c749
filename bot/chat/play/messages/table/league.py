"""What a table says of the league."""

from collections.abc import Iterator

from bot.chat.kit.markdown import bold, name, small, when
from bot.engine.table.view import TableView
from bot.language.phrases import Phrase, joined, listed, phrase, plural, term
from bot.league.allowance import Allowance
from bot.league.news import ViewWithNews
from bot.words import table as wording


def ranking(view: ViewWithNews) -> Phrase | None:
    """Of the round on show, which is ranked if it is for anyone. Before the first, of the table."""
    if view.terms.rules.points:
        return None
    rankings = [seat.ranking for seat in view.seats if seat.ranking]
    ranked = any(ranking.ranked for ranking in rankings) if rankings else view.terms.ranked and not view.terms.rotate
    sitting_out = view.news and view.news.sitting_out
    return term("a round", "ranked") if ranked and not sitting_out else term("a round", "unranked")


def league_lines(view: ViewWithNews) -> Iterator[Phrase]:
    news = view.news
    if news and news.sitting_out:
        yield small(phrase("Your rounds count again from next week."))
        return
    if news and news.last_week:
        yield small(phrase("This round was dealt last week, and counts there."))
        return
    if news and news.allowance:
        yield from _alone(view, news.rank, news.allowance)
        return
    if news and news.new_leader:
        yield phrase("👑 {name} now leads the week.", name=bold(news.new_leader))
    spent = [name(seat.name) for seat in view.seats if seat.ranking and seat.ranking.day and not seat.ranking.ranked]
    if spent and not view.own:
        yield small(phrase("Unranked for {names}, with no ranked rounds left today", names=listed(spent, "standard")))


def rounds_left(allowance: Allowance) -> Phrase | None:
    if allowance.left == 0:
        return phrase("Today's ranked rounds are used up, and return {when}.", when=when(allowance.renewed_at, "f"))
    if allowance.left is None:
        return None
    return plural("{count} ranked round left today", "{count} ranked rounds left today", allowance.left)


def _alone(view: TableView, rank: int | None, allowance: Allowance) -> Iterator[Phrase]:
    ranked = any(seat.ranking and seat.ranking.ranked for seat in view.seats)
    board = view.terms.rules.called
    if rank:
        yield joined(" ", wording.MEDALS.get(rank, "🏅"), phrase("Rank **{rank}** this week", rank=rank))
    if allowance.left == 0:
        elsewhere = phrase("Until then you play for the {rules} board and your `/stats`.", rules=board)
        yield small(joined(" ", rounds_left(allowance), elsewhere))
        return
    yield small(rounds_left(allowance) or "")
    if not ranked:
        why = not view.terms.ranked and phrase("These are not this server's ranked rules.")
        yield small(joined(" ", why, phrase("This round counts on the {rules} board.", rules=board)))
