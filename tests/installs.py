"""Install Holecard outside the checkout, then deal with it in the terminal and on the loopback rig.

    python -m tests.installs {wheel,lowest,git,readme} [PYTHON ...]

`lowest` is the wheel with each dependency at its lowest allowed version. `git` installs the last commit by its file://
URL, and `readme` runs the README's line in a bare clone. A PYTHON of `newest` is the newest that the machine can give.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.rig.players import cards, deal_until
from tests.rig.wire import CHECKOUT, Wire

UNHEARD_OF = {"status": 400, "code": 987_654}


def install(source, python, folder):
    """Install Holecard in a folder, and return the path of the `holecard` program."""
    if source == "readme":
        return install_as_the_readme_says(python, folder)
    subprocess.run([python, "-m", "venv", folder / "venv"], check=True)
    pip = folder / "venv/bin/pip"
    wanted = [f"git+{CHECKOUT.as_uri()}"]
    if source != "git":
        subprocess.run([pip, "wheel", "-q", "--no-deps", "-w", folder, CHECKOUT], check=True)
        wanted = list(folder.glob("*.whl"))
    if source == "lowest":
        wanted += lowest_versions()
    subprocess.run([pip, "install", "-q", *wanted], check=True, cwd=folder)
    return folder / "venv/bin/holecard"


def install_as_the_readme_says(python, folder):
    clone = folder / "clone"
    subprocess.run(["git", "clone", "-q", CHECKOUT, clone], check=True)
    readme = (clone / "README.md").read_text("utf-8")
    ((installing, program),) = re.findall(r"^(python3 .*) && (\S+) run$", readme, re.M)
    interpreter = Path(shutil.which(python)).absolute()
    (folder / "python3").write_text(f'#!/bin/sh\nexec "{interpreter}" "$@"\n')
    (folder / "python3").chmod(0o700)
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(installing, shell=True, check=True, cwd=clone, env=os.environ | {"PATH": path})
    return clone / program


def lowest_versions():
    allowed = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return [requirement.partition(",")[0].replace(">=", "==") for requirement in allowed]


def version_of(python):
    """Return a Python's version as a tuple, which is empty if that Python does not run."""
    asked = subprocess.run([python, "-c", "import sys; print(*sys.version_info[:3])"], capture_output=True, text=True)
    return tuple(map(int, asked.stdout.split()))


def newest_python(folder):
    """Return the newest Python on the path, among pyenv's, or in conda-forge if there is a micromamba to ask it."""
    found = [sys.executable, *filter(None, (shutil.which(f"python3.{minor}") for minor in range(11, 40)))]
    found += Path.home().glob(".pyenv/versions/3.*/bin/python")
    if micromamba := shutil.which("micromamba"):
        subprocess.run([micromamba, "create", "-q", "-y", "-p", folder / "conda", "-c", "conda-forge", "python"])
        found += folder.glob("conda/bin/python")
    return str(max(found, key=version_of))


async def deal_with(program):
    async with Wire() as wire:
        status, screen, _ = await wire.run("play", "--rounds", "1", program=[program], typed="1\ns\n")
        assert status == 0, screen
        assert "Game over" in screen, screen
        await wire.start([program, "run"])
        ann = wire.user("Ann")
        table = await deal_until(wire, ann, wire.channels[0], lambda table: "Stake 1" in table.buttons)
        assert table.alt_text, "the table has no picture"
        status, verdict, _ = await wire.run("audit", program=[program])
        assert (status, verdict[:20]) == (0, "All is well: 1 round"), verdict
        assert (await wire.slash(ann, wire.channels[0], "leaderboard", period="yesterday")).message
        status, report, _ = await wire.run("doctor", program=[program])
        assert status == 0, report
        assert "Traceback" not in wire.output(), wire.output()


async def deal_with_every_picture_refused(program):
    async with Wire() as wire:
        wire.faults.add(".*", times=None, only_with_files=True, **UNHEARD_OF)
        await wire.start([program, "run"])
        table = await deal_until(wire, wire.user("Ann"), wire.channels[0], lambda table: "Stake 1" in table.buttons)
        assert wire.faults.injected
        assert len(cards(table)) >= 4, table.text


def check(source, python, folder):
    if python == "newest":
        python = newest_python(folder)
        if version_of(python)[:2] <= sys.version_info[:2]:
            print("NOT CHECKED on a newer Python: this machine can give none. Install one, or micromamba.")
            return
    program = install(source, python, folder)
    asyncio.run(deal_with(program))
    asyncio.run(deal_with_every_picture_refused(program))
    version = ".".join(map(str, version_of(python)))
    print(f"The {source} install deals under Python {version}, with pictures and without.")


def main(source, *pythons):
    for python in pythons or [sys.executable]:
        with tempfile.TemporaryDirectory() as folder:
            check(source, python, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
