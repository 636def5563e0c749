"""These tests check whose code the rig runs."""

import runpy
import shutil
import sys

from tests.rig.wire import CHECKOUT, Wire


async def test_the_rig_runs_this_checkouts_code():
    async with Wire() as wire:
        status, _, imports = await wire.run("--help", PYTHONVERBOSE="1")
    assert status == 0
    assert str(CHECKOUT / "bot/cli/main.py") in imports


async def test_a_second_clones_rig_runs_that_clone_and_not_what_is_installed(wire, tmp_path):
    shutil.copytree(CHECKOUT / "tests/rig", tmp_path / "tests/rig")
    (tmp_path / "bot/cli").mkdir(parents=True)
    (tmp_path / "bot/__init__.py").touch()
    (tmp_path / "bot/cli/main.py").write_text("def main():\n    print('The second clone')\n    return 7\n")
    program = runpy.run_path(str(tmp_path / "tests/rig/wire.py"))["HOLECARD"]
    assert await wire.run(program=program) == (7, "The second clone\n", "")


async def test_an_installed_program_is_not_given_the_checkout(wire):
    # -S leaves out site-packages, where an editable install names the checkout.
    status, _, errors = await wire.run("-S", "-c", "import bot", program=[sys.executable])
    assert status == 1
    assert "No module named 'bot'" in errors
