"""These messages explain how to play, and list all the commands."""

from bot.chat.kit.layout import Button, Message, panel, row, text
from bot.chat.kit.markdown import heading, link, small, strong
from bot.chat.kit.origin import Venue
from bot.chat.kit.taps import Tap
from bot.chat.play.messages.nights import HOME_GAME
from bot.chat.play.messages.onward import PRACTICE, OpenTopic, Topic
from bot.chat.play.messages.play_alone import PLAY
from bot.chat.play.messages.standings import LEADERBOARD
from bot.chat.play.messages.welcome import aim, card_values, moves
from bot.engine.table.terms import Terms
from bot.language.phrases import joined, phrase, term
from bot.words.table import is_pontoon

_MOVES = ("hit", "stand", "double", "split", "surrender", "insurance", "twist", "stick", "buy")
_OTHER_COMMANDS = ("table show", "table standings", "table close", "strategy", "verify", "champions", "settings show")


class MyStats(Tap, tag="my-stats"):
    COSTLY = True


def help_message(terms: Terms, venue: Venue, privacy_policy: str | None, *, can_type: bool) -> Message:
    """Explain the game in a few lines, with buttons that lead onward.

    `privacy_policy` is the address that the Developer Portal names. Commands are mentioned only to someone who
    `can_type` them.
    """
    soft = phrase("A hand with an ace as 11 is **soft**: one more card cannot take it over.")
    double = phrase("**Double** doubles your stake for one last card.")
    staked = not terms.rules.points
    can_double = staked and not is_pontoon(terms.rules)
    prize = phrase("You stake counters, never money.") if staked else phrase("Each win scores a point.")
    has_friends = venue is not Venue.DIRECT
    friends = phrase("**Home game** opens a table for friends, who take turns to deal.")
    last_buttons = [Button(phrase("My stats"), MyStats())]
    if can_type:
        last_buttons.append(Button(phrase("All commands"), OpenTopic(Topic.COMMANDS)))
    how_to_play = panel(
        text(heading(phrase("How to play")), joined(" ", aim(terms), phrase("Over 21 is a **bust**, and loses."))),
        text(joined(" ", card_values(), soft)),
        text(moves(terms), can_double and double, prize),
        text(has_friends and can_type and phrase("Type `/deal` to play with friends."), has_friends and friends),
    )
    return Message(
        [
            *how_to_play.parts,
            row([PLAY, HOME_GAME, PRACTICE] if has_friends else [PLAY, PRACTICE]),
            row([Button(term("button", "Rules"), OpenTopic(Topic.RULES)), LEADERBOARD]),
            row(last_buttons),
            text(privacy_policy and small(link(phrase("Privacy policy"), privacy_policy))),
        ]
    )


def commands_message(venue: Venue) -> Message:
    care = phrase("Counters are never money. `/break` shuts you out for a while, and `/forgetme` deletes your data.")
    others = " ".join(f"`/{name}`" for name in _OTHER_COMMANDS)
    return panel(
        text(
            strong(term("heading", "Play")),
            phrase("`/deal` a seat and cards"),
            phrase("`/deal alone:True` your own table"),
            phrase("`/table open` set up a game night"),
            phrase("`/leave` give up your seat"),
            phrase("`/preferences` look and language"),
            small(" ".join(f"`/{name}`" for name in _MOVES)),
        ),
        text(
            strong(term("heading", "Learn")),
            phrase("`/rules` this table's rules"),
            phrase("`/hint` your best move now"),
            phrase("`/practice` a quiz of ten hands"),
            phrase("`/preferences coach:True` tips"),
        ),
        text(
            strong(term("heading", "Compete")),
            phrase("`/leaderboard` this week's ranks"),
            venue.has_bot and phrase("`/cup` everyone at once, one winner"),
            phrase("`/balance` your pile and rank"),
            phrase("`/stats` `/history` your record"),
        ),
        text(small(phrase("Also: {commands}", commands=others)), small(care)),
    )
