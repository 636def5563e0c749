"""Installs Holecard outside the checkout, then deals a round with it in the terminal and on the loopback rig.

    python -m tests.installs {wheel,git} [PYTHON ...]

`git` installs the last commit, by its file:// URL.
"""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.rig.players import deal_until
from tests.rig.wire import CHECKOUT, Wire


def install(source, python, folder):
    subprocess.run([python, "-m", "venv", folder / "venv"], check=True)
    pip, target = folder / "venv/bin/pip", f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        subprocess.run([pip, "wheel", "-q", "--no-deps", "-w", folder, CHECKOUT], check=True)
        (target,) = folder.glob("*.whl")
    subprocess.run([pip, "install", "-q", target], check=True, cwd=folder)
    return str(folder / "venv/bin/holecard")


async def deal_with(program):
    async with Wire() as wire:
        status, screen, _ = await wire.run("play", "--rounds", "1", program=[program], typed="1\ns\n")
        assert status == 0, screen
        assert "Game over" in screen, screen
        await wire.start([program, "run"])
        await deal_until(wire, wire.user("Ann"), wire.channels[0], lambda table: "Stake 1" in table.buttons)
        status, verdict, _ = await wire.run("audit", program=[program])
        assert (status, verdict[:20]) == (0, "All is well: 1 round"), verdict


def main(source, *pythons):
    for python in pythons or [sys.executable]:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(deal_with(install(source, python, Path(folder))))
        print(f"The {source} install deals a round under {python}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
