"""This module checks Discord's side: the application, its commands, and what has gone wrong lately."""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path

from bot import config
from bot.cli import troubles
from bot.cli.doctor.findings import Finding, counted, fault
from bot.store.db import files

_MOST_NAMED = 5


def application(settings: config.Settings) -> Iterator[Finding]:
    """Check the token, and then ask Discord about the application and its commands."""
    config.check_token(settings.token)
    yield from asyncio.run(_ask_discord(settings))


def recent_troubles(database: Path) -> Iterator[Finding]:
    """List each kind of warning or error that was logged lately.

    A trouble never fails the check, since the bot has carried on in the way that the trouble's report says.
    """
    recent = troubles.recent(database)
    for trouble in recent:
        when = time.strftime("%Y-%m-%d at %H:%M", time.localtime(trouble.last_at))
        yield Finding(f"{counted(trouble.count, 'time')}, last on {when}: {trouble.report}", "-")
    if not recent:
        yield Finding("None.")


async def _ask_discord(settings: config.Settings) -> list[Finding]:
    """Report the application's name, whether its commands are current, any problems with its set-up, and its links."""
    from bot.chat.gateway import account, application, syncing

    async with account.asking(settings) as client:
        info = client.application or await client.application_info()
        out_of_date = await syncing.out_of_date(client)
    findings = [Finding(f"The token is that of the application {info.name}.")]
    findings.append(_about_commands(out_of_date, settings.database))
    if info.privacy_policy_url:
        findings.append(Finding(f"Its privacy policy is {info.privacy_policy_url}"))
    findings += [fault(problem) for problem in application.problems(info)]
    findings += [Finding(link) for link in application.links(info)]
    return findings


def _about_commands(out_of_date: list[str], database: Path) -> Finding:
    """Say whether Discord has the current commands. Before the bot's first run, a lack of them is no fault."""
    if not out_of_date:
        return Finding("Discord has today's commands.")
    if files.is_missing(database):
        return Finding("The commands will be registered when the bot first runs.")
    named = ", ".join(f"/{name}" for name in out_of_date[:_MOST_NAMED])
    more = " and more" if len(out_of_date) > _MOST_NAMED else ""
    return fault(
        f"Discord's commands are not today's ({named}{more}): start the bot afresh, which registers them. "
        "If Discord has refused them, its words are below."
    )
