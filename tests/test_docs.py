"""These tests check the manual against the product."""

import argparse
import json
import re
from pathlib import Path

from discord import app_commands

from bot import config
from bot.cli.arguments import parser
from bot.engine.round import notation
from bot.engine.rules import OPTIONS
from bot.presets import preset

TOP = Path(__file__).parents[1]
_PATH = r"`((?:bot|cogs|data|docs|tests)/[\w/.-]+)`"


def page(name):
    return (TOP / name).read_text("utf-8")


def reference():
    return "".join(page(f"docs/{name}.md") for name in ("players", "admins", "command-line"))


async def test_the_reference_lists_just_the_registered_slash_commands(club):
    registered = {
        " ".join(
            [
                f"/{command.qualified_name}",
                *(p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters),
            ]
        )
        for command in club.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }
    assert sorted(re.findall(r"^\| `(/.+?)` \|", reference(), re.M)) == sorted(registered)


def test_the_reference_lists_just_the_command_lines_commands_and_flags():
    (commands,) = [action.choices for action in parser()._actions if isinstance(action, argparse._SubParsersAction)]
    real = {name: set(re.findall(r"--[\w-]+", command.format_usage())) for name, command in commands.items()}
    rows = re.findall(r"^\| `holecard (\w+)(.*?)` \|", reference(), re.M)
    assert {name: set(re.findall(r"--[\w-]+", rest)) for name, rest in rows} == real


def test_the_rules_page_has_each_presets_options():
    rows = [[cell.strip(" `") for cell in line.split("|")[1:6]] for line in page("docs/rules.md").splitlines()]
    assert {row[0]: row[2:] for row in rows if row and row[0] in OPTIONS} == {
        option: [str(getattr(preset(name), option)).lower() for name in ("home", "casino", "fun21")]
        for option in OPTIONS
    }


def test_every_setting_is_documented():
    assert tuple(re.findall(r"^(\w+)=", page(".env.example"), re.M)) == config.NAMES
    assert tuple(re.findall(r"^\| `([A-Z_]+)` \|", page("docs/hosting.md"), re.M)) == config.NAMES


def test_every_link_leads_to_a_file_and_its_heading():
    for source in (TOP / "README.md", *TOP.glob("docs/*.md")):
        for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page(source)):
            target = page(source.parent / name if name else source)
            headings = re.findall(r"^#+ (.+)", target.lower(), re.M)
            anchors = {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}
            assert not anchor or anchor in anchors, f"{source.name} links to {name}#{anchor}"


def test_the_manual_shows_just_the_pictures_that_are_kept():
    sources = (TOP / "README.md", *TOP.glob("docs/*.md"))
    shown = {source.parent / name for source in sources for name in re.findall(r'<img src="(.+?)"', page(source))}
    assert shown == set(TOP.glob("docs/screenshots/*"))


def test_every_path_that_the_manual_gives_is_there():
    named = {path for source in TOP.glob("docs/*.md") for path in re.findall(_PATH, page(source))}
    assert len(named) > 30
    assert [path for path in named if not (TOP / path).exists()] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.+?\]\(docs/(.+?)\)", page("README.md"), re.M)
    assert sorted(listed) == sorted(path.name for path in TOP.glob("docs/*.md"))


def test_the_notations_examples_replay():
    lines = map(json.loads, re.findall(r"```json\n(.*)\n", page("docs/notation.md")))
    assert [notation.replay(notation.read(preset(line["rules"]), line)).nets for line in lines] == [(10, 2), (10,)]


def test_the_hosting_page_has_the_readmes_lines_for_running():
    lines = re.findall(r"^py.* run$", page("README.md"), re.M)
    assert len(lines) == 2
    assert [line for line in lines if line not in page("docs/hosting.md")] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest$", page("README.md"), re.M)
    assert command in page(".ci/run")
