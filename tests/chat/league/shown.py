"""These helpers build the league's messages from what a `Season` has stored, with no bot to send them."""

from bot.chat.kit.audience import ANYONE
from bot.chat.kit.origin import Origin, Venue
from bot.chat.league import typed_periods
from bot.chat.league.messages.announcement import announcement_message, greeted_champions
from bot.chat.league.messages.board import board_message
from bot.chat.league.messages.champions import champions_message
from bot.chat.league.messages.standing_board import standing_board_message
from bot.chat.personal.messages.balance import Progress, balance_message
from bot.chat.personal.messages.stats import stats_message
from bot.league.calendar import Span
from bot.league.counting import MAIN
from bot.sessions.advisor import Advisor
from bot.store.honours import honours_of
from bot.store.league import boards, closing, results, titles
from bot.store.people import nights, stats
from bot.store.rounds import grades
from tests.chat.reading import words
from tests.store.games import ANN


async def board_page(season, typed=None, reader=ANN, page=0):
    """Build a page of the main board, for a period as someone would type it."""
    period = await typed_periods.resolve(season.db, season.guild, typed, season.now)
    found = await boards.page(season.db, boards.Board(period, MAIN), page, reader.id)
    return board_message(found, season.now)


async def leaderboard(season, typed=None, reader=ANN, page=0):
    return words(await board_page(season, typed, reader, page))


async def standing_board(season):
    return words(standing_board_message(await results.overview(season.db, season.guild, season.now)))


async def announcements(season, span=Span.WEEK):
    """Return the text of each announcement that is due for a period of this span, the earliest first."""
    await grade(season)
    texts = []
    for period in await closing.unannounced(season.db, season.guild):
        result = await results.of(season.db, period)
        if result and period.span is span:
            texts.append(words(announcement_message(result, greeted_champions(result))))
    return texts


async def hall_of_fame(season):
    """Return the text of a hall of fame that has only the weeks."""
    weeks = await titles.won(season.db, season.guild, Span.WEEK)
    return words(champions_message(months=[], weeks=weeks, cups=[], nights=[], tally=[], sharpest={}, page=0))


async def balance(season, who, in_full=False):
    """Return the text of someone's totals, without the card of their day."""
    totals = await boards.balance(season.db, season.guild, who.id, season.now)
    allowance = season.allowances.remaining(season.guild, who.id, season.now)
    origin = Origin(
        season.here,
        Venue.SERVER,
        who,
        season.now,
        channel=ANYONE,
        reader=ANYONE,
        welcome=True,
        kept_private=False,
        tapped=None,
        tapped_in_private=False,
        can_type=True,
    )
    progress = Progress(totals, allowance, today=None, day_is_done=False)
    return words(balance_message(progress, None, origin, in_full=in_full))


async def grade(season):
    await Advisor(season.db, season.new_tables()).grade_waiting()


async def record(season, who):
    """Return the text of someone's record, without their accuracy from week to week."""
    await grade(season)
    whose = season.db, season.guild, who.id
    totals = await stats.record(*whose)
    honours = await honours_of(*whose)
    friends = await nights.among_friends(*whose)
    skill = await grades.skill(*whose)
    return words(stats_message(who.name, totals, honours, friends, skill, [], season.settings.calendar))
