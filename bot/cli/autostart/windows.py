"""This module starts the bot on Windows, as a task of the Task Scheduler."""

import getpass
import os
from pathlib import Path
from subprocess import list2cmdline
from xml.sax.saxutils import escape

from bot import config
from bot.cli.autostart.system import RESTART_SECONDS, Launch, attempt, call

_TASK = ("/TN", "Holecard")


def path() -> Path:
    return config.data_folder() / "autostart.xml"


def definition(launch: Launch) -> bytes:
    """Return the task's XML.

    The scheduler restarts only what it failed to launch. So a trigger repeats, and is ignored while the bot runs.
    """
    user = escape(_account_name())
    return f"""<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>Holecard, a blackjack table for Discord</Description></RegistrationInfo>
  <Triggers>
    <LogonTrigger><UserId>{user}</UserId></LogonTrigger>
    <TimeTrigger>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
      <Repetition><Interval>PT{RESTART_SECONDS // 60}M</Interval></Repetition>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="Host">
      <UserId>{user}</UserId><LogonType>InteractiveToken</LogonType><RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="Host">
    <Exec>
      <Command>{escape(str(launch.python.with_name("pythonw.exe")))}</Command>
      <Arguments>{escape(list2cmdline(launch.arguments))}</Arguments>
      <WorkingDirectory>{escape(str(launch.folder))}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
""".encode("utf-16")


def register() -> None:
    attempt("schtasks", "/End", *_TASK)
    call("schtasks", "/Create", *_TASK, "/XML", str(path()), "/F")
    attempt("schtasks", "/Run", *_TASK)  # If this fails, the repeating trigger starts the bot.


def unregister() -> None:
    attempt("schtasks", "/End", *_TASK)
    attempt("schtasks", "/Delete", *_TASK, "/F")


def is_registered() -> bool:
    return attempt("schtasks", "/Query", *_TASK) is not None


def needs_login() -> bool:
    """Tell whether the bot runs only while the host is logged in, which on Windows is always so."""
    return True


def _account_name() -> str:
    """Return the user's name, after that of their domain if they have one."""
    domain = os.environ.get("USERDOMAIN")
    user = getpass.getuser()
    return f"{domain}\\{user}" if domain else user
