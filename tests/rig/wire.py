"""The rig's driver starts and kills the bot, and plays its users."""

import asyncio
import os
import signal
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path

from aiohttp import web

from tests.rig.gateway import Gateway
from tests.rig.messages import Reply
from tests.rig.rest import APP, DEADLINE, GUILD, ME, STAMP, TOKEN, Rest
from tests.rig.venues import IN_A_SERVER, USE_EXTERNAL_APPS, WITH_THE_BOT, Venue

CHECKOUT = Path(__file__).parents[2]
_MAIN = f"import sys; sys.path[0] = {str(CHECKOUT)!r}; from bot.cli.main import main; sys.exit(main())"
HOLECARD = (sys.executable, "-c", _MAIN)
"""This command runs the checkout's code, whatever is installed. No other program gets the checkout's path."""
HOLECARD_RUN = (*HOLECARD, "run")
ADMIN = (1 << 51) - 1
EVERYONE = 0x80_04_CC_00 | USE_EXTERNAL_APPS


class Wire:
    POLL_SECONDS = 0.005

    def __init__(self, channels=1, latency=0.0):
        self.rest = Rest(channels, latency)
        self.gateway = Gateway(self._greet)
        self.channels = list(self.rest.channels)
        self.faults = self.rest.faults
        self.servers = dict.fromkeys(self.channels, GUILD)
        """This maps each channel to its server. The bot is in each of those servers when it next starts."""
        self.venues = {}
        """This maps each channel where the bot is no member to its venue."""
        self.locales = {}
        """This maps a user to the locale of their client."""
        self.server = {"locale": "en-US", "features": []}
        """Every server has this locale and these features."""
        self.process = None
        self._others = []
        self.deliveries = 1
        """Each interaction is sent this many times."""
        self._members = self.rest.members
        self._members[APP] = _member(ME, ADMIN) | {"roles": [str(APP)]}
        self.roles = []
        """These are the ids of the plain roles that every server has."""

    async def __aenter__(self):
        app = web.Application(client_max_size=10 << 20)
        app.add_routes([web.get("/", self.gateway.serve), web.route("*", "/{path:.+}", self.rest.serve)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.rest.port = self._runner.addresses[0][1]
        self._home = tempfile.TemporaryDirectory(prefix="wire-")
        self.folder = Path(self._home.name)
        """This is the bot's working folder."""
        self.database = self.folder / "holecard.db"
        self._log = self.folder / "bot.log"
        self._log.touch()
        return self

    async def __aexit__(self, *_):
        await self.kill()
        for other in self._others:
            with suppress(ProcessLookupError):
                other.kill()
            await other.wait()
        await self._runner.cleanup()
        self._home.cleanup()

    # The process

    def environment(self, **more):
        """Return the environment for a Python that can reach this rig and nothing else."""
        return {
            "PATH": os.environ.get("PATH", ""),
            "PYTHONUNBUFFERED": "1",
            "DISCORD_TOKEN": TOKEN,
            "HOLECARD_DATABASE": str(self.database),
            **more,
            "PYTHONPATH": str(Path(__file__).with_name("redirect")),
            "WIRE_PORT": str(self.rest.port),
            "WIRE_PID": str(os.getpid()),
        }

    async def start(self, command=HOLECARD_RUN, stdin=None, patience=30, **environment):
        """Run the bot, and return once it has identified and its commands are known."""
        assert self.process is None
        self._last_start = command, environment
        self.gateway.intents = None
        self.process = bot = await self._launch_with_the_log(command, stdin, environment)
        await self.until(lambda: bot.returncode is not None or (self.gateway.intents and self.rest.commands), patience)
        assert bot.returncode is None, f"the bot exited with {bot.returncode}:\n{self.output()}"

    async def spawn(self, *arguments, stdin=None, **environment):
        """Start another `holecard` beside the bot, with the same log. It is ended with the rig."""
        process = await self._launch_with_the_log([*HOLECARD, *arguments], stdin, environment)
        self._others.append(process)
        return process

    async def run(self, *arguments, program=HOLECARD, typed="", **environment):
        """Run a command to its end, and return its status, output and errors."""
        with ExitStack() as files:
            streams = [files.enter_context(tempfile.TemporaryFile()) for _ in range(3)]
            stdin, stdout, stderr = streams
            stdin.write(typed.encode())
            stdin.seek(0)
            process = await self._launch([*program, *arguments], [file.fileno() for file in streams], environment)
            self._others.append(process)
            status = await process.wait()
            stdout.seek(0)
            stderr.seek(0)
            return status, stdout.read().decode(), stderr.read().decode()

    async def _launch_with_the_log(self, command, stdin, environment):
        with self._log.open("ab") as log, tempfile.TemporaryFile() as nothing:
            streams = [nothing.fileno() if stdin is None else stdin, log.fileno(), log.fileno()]
            return await self._launch(command, streams, environment)

    async def _launch(self, command, streams, environment):
        """Start a process in a session of its own. `streams` are the descriptors of its input, output and errors."""
        stdin, stdout, stderr = streams
        return await asyncio.create_subprocess_exec(
            *command,
            env=self.environment(**environment),
            cwd=self.folder,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )

    async def kill(self, sig=signal.SIGKILL):
        """Signal the bot and return its exit status, or None if it was not started."""
        if self.process is None:
            return None
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, sig)
        status = await asyncio.wait_for(self.process.wait(), 20)
        self.process = None
        return status

    async def restart(self):
        await self.kill()
        command, environment = self._last_start
        await self.start(command, **environment)

    def output(self):
        return self._log.read_text(errors="replace")

    async def until(self, condition, seconds=15.0):
        """Wait until `condition` returns something true, and return that. Raise TimeoutError after `seconds`."""
        end = time.perf_counter() + seconds
        while not (result := condition()):
            if time.perf_counter() > end:
                raise TimeoutError(f"still waiting after {seconds} s; the bot said:\n{self.output()[-3000:]}")
            await asyncio.sleep(self.POLL_SECONDS)
        return result

    async def settle(self, quiet=0.15):
        """Wait until the bot has made no request for a moment."""
        self.rest.last_call = time.perf_counter()
        await self.until(lambda: not self.rest.busy and time.perf_counter() - self.rest.last_call > quiet, 60)

    # The people

    def user(self, name, permissions=EVERYONE):
        user = next(self.rest.ids)
        self._members[user] = _member({**ME, "id": str(user), "username": name, "bot": False}, permissions)
        return user

    def elsewhere(self, context, *has_the_app):
        """Make a conversation, or a server without the bot, and return its channel."""
        channel = next(self.rest.ids)
        self.rest.channels[channel] = {}
        self.rest.without_the_bot.add(channel)
        self.venues[channel] = Venue(context, has_the_app, next(self.rest.ids) if context == IN_A_SERVER else None)
        return channel

    def messages(self, channel):
        """Return a channel's public messages, oldest first."""
        return [message for message in self.rest.channels[channel].values() if not message.only_for]

    def table(self, channel):
        """Return a channel's newest public message that has buttons, or None."""
        return next((message for message in reversed(self.messages(channel)) if message.buttons), None)

    async def slash(self, user, channel, command, /, **values):
        """Type a command, and return its reply once acknowledged. Raise TimeoutError if that takes more than 3 s."""
        name, *subcommand = command.split()
        found = top = next(known for known in self.rest.commands if known["name"] == name)
        if venue := self.venues.get(channel):
            assert user in venue.has_the_app, "they cannot type the app's commands"
            assert venue.context in top["contexts"], "it is not offered there"
            assert 1 in top["integration_types"] or venue.context == WITH_THE_BOT, "it is not offered there"
        if subcommand:
            found = next(known for known in top["options"] if known["name"] == subcommand[0])
        types = {option["name"]: option["type"] for option in found.get("options", ())}
        options = [{"name": option, "type": types[option], "value": value} for option, value in values.items()]
        if subcommand:
            options = [{"name": subcommand[0], "type": 1, "options": options}]
        data = {"id": top["id"], "name": name, "type": 1, "options": options, "guild_id": top.get("guild_id")}
        return await self._interact(2, Reply(user, channel, None), data)

    async def click(self, user, message, label):
        assert message.only_for in (None, user)
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return await self._interact(3, Reply(user, int(message.data["channel_id"]), message), data)

    async def _interact(self, kind, reply, data):
        number = str(next(self.rest.ids))
        self.rest.replies[f"t{number}"] = reply
        event = {"id": number, "token": f"t{number}", "type": kind, "version": 1, "data": data, "context": 0}
        event |= {"application_id": str(APP), "app_permissions": str(ADMIN), "attachment_size_limit": 10 << 20}
        guild = self.servers.get(reply.channel, 0)
        event |= {"guild_id": str(guild), "guild": {"id": str(guild), **self.server}}
        event |= {"guild_locale": self.server["locale"], "locale": self.locales.get(reply.user, "en-US")}
        event |= {"channel_id": str(reply.channel), "channel": _channel(reply.channel, guild)}
        event |= {"member": self._members[reply.user], **({"message": reply.source.data} if reply.source else {})}
        event |= {"authorizing_integration_owners": {"0": str(guild)}}
        if venue := self.venues.get(reply.channel):
            event = venue.describe(event)
            reply.kept_private = bool(venue.guild) and not int(event["member"]["permissions"]) & USE_EXTERNAL_APPS
        for _ in range(self.deliveries):
            self.gateway.dispatch("INTERACTION_CREATE", event)
        try:
            async with asyncio.timeout(DEADLINE):
                await reply.acked.wait()
        except TimeoutError:
            raise TimeoutError(f"no answer within {DEADLINE} s; the bot said:\n{self.output()[-3000:]}") from None
        return reply

    def _greet(self):
        ready = {"v": 10, "user": ME, "session_id": "rig", "application": {"id": str(APP), "flags": 0}}
        ready |= {"resume_gateway_url": f"ws://127.0.0.1:{self.rest.port}/", "shard": [0, 1]}
        guilds = defaultdict(list)
        for channel, guild in self.servers.items():
            guilds[guild].append(channel)
        self.gateway.dispatch(
            "READY", {**ready, "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds]}
        )
        for guild_id in guilds:
            everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(EVERYONE), "position": 0}
            roles = [everyone, _role(APP) | {"position": 2, "managed": True}, *map(_role, self.roles)]
            guild = {"id": str(guild_id), "name": "rig", "unavailable": False, "owner_id": str(APP), "roles": roles}
            guild |= {"member_count": len(self._members), "members": [self._members[APP]]}
            guild |= {"preferred_locale": self.server["locale"], "features": self.server["features"]}
            channels = [_channel(channel, guild_id) for channel in guilds[guild_id] if channel in self.rest.channels]
            self.gateway.dispatch("GUILD_CREATE", {**guild, "channels": channels})


def _member(user, permissions):
    return {"user": user, "roles": [], "flags": 0, "joined_at": STAMP, "permissions": str(permissions)}


def _role(role):
    return {"id": str(role), "name": f"role-{role % 1000}", "permissions": "0", "position": 1, "mentionable": True}


def _channel(channel, guild):
    base = {"type": 0, "position": 0, "guild_id": str(guild), "permissions": str(EVERYONE)}
    return {**base, "id": str(channel), "name": f"table-{channel % 1000}"}
