"""These tests play a first evening on a Discord, or a computer, that differs from what the bot expects."""

import asyncio
import signal
import sys

import pytest

from bot import __version__
from tests.rig.players import cards, deal_until, tap, whose_turn
from tests.rig.rest import TOKEN
from tests.rig.venues import AMONG_PEOPLE
from tests.rig.wire import HOLECARD

WITHOUT_FONTS = (sys.executable, "-c", f"import sys; sys.modules['PIL._imagingft'] = None; {HOLECARD[-1]}")


async def doctors_report(wire, **options):
    await wire.kill(signal.SIGTERM)
    status, report, _ = await wire.run("doctor", **options)
    return status, report


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 987_654), (404, 987_654), (413, 0)])
async def test_a_refused_picture_goes_in_words_whatever_the_code(wire, status, code):
    wire.faults.add(".*", times=None, only_with_files=True, status=status, code=code)
    await wire.start()
    ann = wire.user("Annabel")
    for channel in (wire.channels[0], wire.elsewhere(AMONG_PEOPLE, ann)):
        table = await deal_until(wire, ann, channel, lambda table: "Stake 1" in table.buttons)
        assert len(cards(table)) >= 4
    _, report = await doctors_report(wire)
    assert "2 times, last on " in report
    assert f"Could not send a picture: status {status}, code {code}, “Injected”. It went in words." in report
    assert "Annabel" not in report
    assert TOKEN not in report


async def test_a_pillow_that_cannot_draw_deals_in_words_and_the_doctor_says_so(wire):
    await wire.start([*WITHOUT_FONTS, "run"])
    table = await deal_until(wire, wire.user("Ann"), wire.channels[0], lambda table: "Stake 1" in table.buttons)
    assert len(cards(table)) >= 4
    status, report = await doctors_report(wire, program=WITHOUT_FONTS)
    assert status == 1
    assert "FIX  A picture cannot be drawn" in report
    assert wire.output().count("uploads: A picture could not be drawn") == 1


async def test_commands_whose_translations_are_refused_are_registered_in_english(wire):
    wire.rest.objects_to = lambda command: command.get("description_localizations")
    await wire.start()
    assert await deal_until(wire, wire.user("Ann"), wire.channels[0], whose_turn)
    _, report = await doctors_report(wire)
    assert "Discord has today's commands" in report
    assert "code 50035, “Invalid Form Body: description”. They are tried in English." in report
    wire.rest.objects_to = lambda command: False
    await wire.start()
    await wire.until(lambda: wire.rest.commands[0].get("description_localizations"))


async def test_one_refused_command_costs_no_other(wire):
    wire.rest.objects_to = lambda command: command["name"] == "cup"
    await wire.start()
    await wire.until(lambda: "Registered" in wire.output())
    assert await deal_until(wire, wire.user("Ann"), wire.channels[0], whose_turn)
    status, report = await doctors_report(wire)
    assert status == 1
    assert "FIX  Discord's commands are not today's (/cup)" in report
    assert "Could not register /cup" in report


async def test_the_doctor_begins_with_the_versions_and_sees_an_outdated_command(wire):
    status, report = await doctors_report(wire)
    first, second, *_ = report.splitlines()
    assert status == 0
    assert first.startswith(f"Holecard {__version__}, Python 3.")
    assert second.startswith("discord.py 2.")
    assert "SQLite 3." in second
    await wire.start()
    next(command for command in wire.rest.commands if command["name"] == "deal")["options"].pop()
    assert "not today's (/deal)" in (await doctors_report(wire))[1]


async def test_help_links_the_privacy_policy_and_the_host_is_told_when_there_is_none(wire):
    wire.rest.application["privacy_policy_url"] = "https://example.invalid/our (policy)"
    await wire.start()
    helped = await wire.slash(wire.user("Ann"), wire.channels[0], "help")
    assert "[Privacy policy](https://example.invalid/our%20%28policy%29)" in helped.message.text
    del wire.rest.application["privacy_policy_url"]
    await wire.restart()
    await wire.until(lambda: "names no privacy policy" in wire.output())
    assert "Privacy" not in (await wire.slash(wire.user("Bo"), wire.channels[0], "help")).message.text
    status, report = await doctors_report(wire)
    assert status == 1
    assert "FIX  The application names no privacy policy" in report


async def test_a_lone_bot_whose_answers_are_all_too_late_never_stops(wire, hand):
    ann, _ = hand
    wire.faults.add("POST interactions/.*", times=4, status=404, code=10062)
    for _ in range(4):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(wire.slash(ann, wire.channels[0], "help"), 0.3)
    await wire.until(lambda: wire.faults.injected == 4)
    await tap(wire, ann, wire.channels[0], "Stand")
    assert wire.process.returncode is None
