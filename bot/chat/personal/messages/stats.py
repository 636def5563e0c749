"""These messages show a player's record."""

from collections.abc import Iterator
from functools import partial

from bot.chat.kit.layout import Attachment, Message, Part, divider, panel, picture, text
from bot.chat.kit.markdown import dotted, heading, name, small, strong
from bot.chat.pictures.curve import draw_curve
from bot.engine.amounts import NOTHING, WHOLE, signed
from bot.language.phrases import Phrase, joined, percent, phrase, plural, term, wrapped
from bot.league.calendar import Calendar
from bot.store.honours import Honours
from bot.store.people.nights import AmongFriends
from bot.store.people.stats import Record
from bot.store.rounds.grades import Skill
from bot.words.odds import correction


def stats_message(
    player: str,
    record: Record,
    honours: Honours,
    friends: AmongFriends,
    skill: Skill | None,
    accuracy_by_week: list[float],
    calendar: Calendar,
) -> Message:
    """Show a player's results against the bot with a chart, and then their honours, skill and play with friends."""
    chart = Attachment("counters.png", partial(draw_curve, record.curve, calendar), picture_bytes=6500)
    nets = [NOTHING, *(point.net for point in record.curve)]
    net = signed(record.net)
    alt = plural(
        "Counters over {count} round: from 0 to {net}, ranging from about {low} to {high}.",
        "Counters over {count} rounds: from 0 to {net}, ranging from about {low} to {high}.",
        record.rounds,
        net=net,
        low=signed(min(nets)),
        high=signed(max(nets)),
    )
    even = record.rounds - record.won - record.lost
    return panel(
        text(
            heading(name(player)),
            plural("**{net}** in {count} round", "**{net}** in {count} rounds", record.rounds, net=net),
        ),
        picture(chart, alt),
        text(
            phrase("{won} won · {lost} lost · {even} even", won=record.won, lost=record.lost, even=even),
            dotted(
                plural("{count} blackjack", "{count} blackjacks", record.blackjacks),
                record.best_round > 0 and phrase("best round {net}", net=signed(record.best_round)),
            ),
        ),
        text(_honours(honours)),
        *(_skill(skill) if skill else ()),
        text(len(accuracy_by_week) > 1 and _trend(phrase("Best moves, week by week"), accuracy_by_week)),
        text(small(phrase("Every round against the bot"))),
        text(_among_friends(friends)),
        files=[chart],
    )


def honours_message(player: str, honours: Honours, friends: AmongFriends) -> Message:
    """Show the record of someone who has played only in cups and against friends."""
    return panel(text(heading(name(player))), text(_honours(honours)), text(_among_friends(friends)))


def practice_message(accuracy_by_day: list[float]) -> Message:
    """Show someone's accuracy in practice, day by day. Practice is private, so only they may be sent this."""
    return panel(text(_trend(phrase("Best moves in practice, day by day"), accuracy_by_day)))


def _honours(honours: Honours) -> Phrase | None:
    """Count the titles that someone has won, or return None if they have won nothing."""
    months, weeks, days, cups, sharpest = honours
    counts = dotted(
        months and plural("🏅 {count} month", "🏅 {count} months", months),
        weeks and plural("👑 {count} week", "👑 {count} weeks", weeks),
        days and plural("⭐ {count} day", "⭐ {count} days", days),
        cups and plural("🏆 {count} cup", "🏆 {count} cups", cups),
    )
    accuracy = sharpest and plural("🎯 Sharpest in {count} week", "🎯 Sharpest in {count} weeks", sharpest)
    return joined("\n", strong(term("heading", "Won")), counts, accuracy) if any(honours) else None


def _among_friends(friends: AmongFriends) -> Phrase | None:
    """Count someone's game nights and rounds against friends, or return None if they have had neither."""
    if not any(friends):
        return None
    nights = plural(
        "🌙 {count} game night, {won} won", "🌙 {count} game nights, {won} won", friends.nights, won=friends.nights_won
    )
    rounds = plural("{count} round against friends", "{count} rounds against friends", friends.rounds)
    return joined("\n", strong(phrase("With friends")), friends.nights and nights, friends.rounds and rounds)


def _trend(title: Phrase, shares: list[float]) -> Phrase:
    """Show a series of shares as percentages with arrows between them, under a title."""
    return joined("\n", strong(title), joined(" → ", *map(percent, shares)))


def _skill(skill: Skill) -> Iterator[Part]:
    """Yield the section on someone's accuracy, the cost of their mistakes, their luck and their commonest mistakes."""
    right = skill.decisions - skill.mistakes
    cost = round(skill.cost / WHOLE)
    yield divider()
    yield text(
        skill.decisions
        and phrase(
            "🎯 **{share}** best moves ({right} of {all})",
            share=percent(right / skill.decisions),
            right=right,
            all=skill.decisions,
        ),
        cost
        and plural("💸 Mistakes cost about **{count} counter**", "💸 Mistakes cost about **{count} counters**", cost),
        _luck(round(skill.luck / WHOLE)),
    )
    if skill.habits:
        habits = []
        for habit in skill.habits:
            advice = correction(habit.situation, habit.made, habit.best, exception=())
            habits.append(joined(" ", advice, wrapped("(", habit.times, "×)")))
        yield text(strong(phrase("Commonest mistakes")), *habits)


def _luck(counters: int) -> Phrase:
    """Say how many counters more or less someone has than average cards would have given them."""
    if counters > 0:
        return plural(
            "🍀 Lucky: **{count} counter** more than average cards would give",
            "🍀 Lucky: **{count} counters** more than average cards would give",
            counters,
        )
    if counters < 0:
        return plural(
            "🌧️ Unlucky: **{count} counter** less than average cards would give",
            "🌧️ Unlucky: **{count} counters** less than average cards would give",
            -counters,
        )
    return phrase("🍀 Neither lucky nor unlucky")
