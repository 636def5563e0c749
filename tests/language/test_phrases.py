"""These tests check that everything that a person reads in Discord can be translated."""

import ast
import re
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

import discord

from bot.chat.league.champion_role import POWERS
from bot.engine.amounts import plain, signed
from bot.language.phrases import Language, either, percent, plural

TOP = Path(__file__).parents[2]
SOURCES = {path: ast.parse(path.read_text("utf-8")) for top in ("bot", "cogs") for path in (TOP / top).rglob("*.py")}
MESSAGES_AMONG_ARGUMENTS = {"phrase": slice(0, 1), "marked": slice(0, 1), "plural": slice(0, 2), "term": slice(1, 2)}


def calls(*names):
    """Yield the path and the node of every call in the source to a function or method with any of these names."""
    for path, tree in SOURCES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", "")) in names:
                yield path.relative_to(TOP).as_posix(), node


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def descriptions_in(call):
    """Return the descriptions among a call's arguments, or the call itself if it has none, so that it is reported."""
    describes_options = ast.unparse(call.func) == "describe"
    found = [keyword.value for keyword in call.keywords if describes_options or keyword.arg == "description"]
    return found or [call]


def test_a_marked_message_is_a_literal_with_a_value_for_each_name():
    found = list(calls(*MESSAGES_AMONG_ARGUMENTS))
    faults = []
    for path, call in found:
        given = {keyword.arg for keyword in call.keywords}
        optional = {"count"} if call.func.id == "plural" else set()
        for message in call.args[MESSAGES_AMONG_ARGUMENTS[call.func.id]]:
            if not isinstance(message, ast.Constant):
                faults.append((path, ast.unparse(message)))
            elif placeholders(message.value) - optional != given:
                faults.append((path, message.value))
    assert len(found) > 300
    assert faults == [("bot/engine/rules.py", "self.title")]  # The titles are marked in presets.py.


def test_every_description_of_a_command_or_an_option_is_marked():
    described = [
        ast.unparse(value)
        for path, call in calls("command", "Group", "describe")
        if path.startswith("cogs")
        for value in descriptions_in(call)
    ]
    assert len(described) > 60
    assert {source for source in described if not source.startswith("marked(")} <= {
        "typed_periods.DESCRIPTION",
        "options.HOUSE",
    }


def test_the_engine_and_the_sessions_name_nothing_that_only_discord_has():
    said = [
        node.value
        for path, call in calls(*MESSAGES_AMONG_ARGUMENTS, "Refused")
        if path.startswith(("bot/engine", "bot/sessions", "bot/words"))
        for node in ast.walk(call)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    assert len(said) > 100
    assert [words for words in said if re.search(r"`/|\b(tap|button|channel|manage|discord)", words, re.I)] == []


def test_numbers_and_lists_follow_the_language():
    german = Language("de", NullTranslations())
    texts = (plain(2469), signed(-1), percent(0.00154, 3), either("abc"), plural("{count} x", "{count} xs", 1000))
    assert list(map(german.say, texts)) == ["1.234½", "−½", "0,154\N{NO-BREAK SPACE}%", "a, b oder c", "1.000 xs"]


def test_every_power_that_discord_calls_elevated_has_a_name():
    assert discord.Permissions.elevated() <= discord.Permissions(**dict.fromkeys(POWERS, True))
