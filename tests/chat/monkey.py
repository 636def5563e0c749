"""Send random commands, options and taps, stale taps too, in servers and a group, across restarts and clock jumps.

The bot's host also backs up and restores, and visitors ask to be forgotten or take breaks, which must hold to the end.

    python -m tests.chat.monkey [STEPS SEED]

The seed fixes the people's choices and the cards, but on a busy machine runs may part ways.
"""

import asyncio
import copy
import logging
import random
import sys
import tempfile
from collections import Counter, deque
from logging.handlers import BufferingHandler
from pathlib import Path

from discord import AppCommandOptionType as Type
from discord import ComponentType, app_commands
from simcord.results import ResponseMessage

from bot.preferences import Look
from bot.store.db import files
from bot.store.db.database import Database
from bot.store.db.hashes import EVERY_SERVER
from bot.store.people import lasting_lists
from tests.chat.club import DAY, HOUR, MINUTE, WEEK, answer, buttons, open_club, text
from tests.chat.conversations import by_the_bots_token, elsewhere
from tests.rig.messages import walk
from tests.rig.venues import AMONG_PEOPLE, IN_A_SERVER

ODD_WORDS = [
    *("x", " ", "0", "-1", "²", "٣", "9" * 30, "@0", "@" + "9" * 18, "x-" + "9" * 20, "x-²", "%", "_", "' OR 1 --"),
    *("@everyone", "<@1>", "**`||", "{name}", "\u202e", "🂡" * 200, "a\nb", "../UTC", "İ", "london", "Kiritimati"),
    *("last", "all", "2026-01-01", "0001-01-01", "9999-12-31", "2026-02-30"),
    *("today", "yesterday", "last month", "März", "9999-12", "0000-01", "13月", "@d0", "@m" + "9" * 18),
]
NAMES = ["Ann", "Ann", "Bo", "**Cy", "@everyone", "\u200b", "🂡" * 16, "W" * 32, "{0} `x`", "מרים"]
LARGEST_INTEGER = 2**53 - 1
WAITS = (1, 5, 16, 46, 2 * MINUTE, 11 * MINUTE, 31 * MINUTE)
JUMPS = (3, MINUTE, HOUR, DAY, 3 * DAY, WEEK, 5 * WEEK, 400 * DAY)
LOADING = 1 << 7
ACTS = Counter(
    command=30, deal=8, tap=42, stale_tap=12, wait=5, jump=2, restart=1, visit=2, part=2, back_up=1, restore=1, cup=2
)


class Server:
    def __init__(self, club, guild):
        self.guild = guild
        self.people = deque(maxlen=4)
        self.admin = club.member("Boss", guild, administrator=True)
        self.channels = [guild.create_text_channel(name) for name in ("tables", "lounge")]
        self.roles = [guild.create_role("Champion"), guild.default_role, guild.roles["Boss"]]
        for command in club.env.backend.visible_commands(user_id=self.admin.id, channel_id=self.channels[0].id):
            guild.set_command_permissions(int(command["id"]), {guild.default_role: True})  # Any server may do this.


class Monkey:
    def __init__(self, club, seed):
        self.club = club
        self.backend = club.env.backend
        self.rng = random.Random(seed)
        self.tally = Counter()
        self.servers = [Server(club, guild) for guild in (club.guild, club.env.create_guild("Other"))]
        group = Server(club, club.env.create_guild("Group"))
        self.servers.append(group)
        elsewhere(club, AMONG_PEOPLE, group.channels[0])
        elsewhere(club, IN_A_SERVER, group.channels[1])
        commands = [command for command in club.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]
        self.in_turn = shuffled(self.rng, commands)
        self.acts = shuffled(self.rng, list(ACTS.elements()))
        self.unused = {(command.qualified_name, option.name) for command in commands for option in command.parameters}
        self.copies = {channel.id: [] for server in self.servers for channel in server.channels}
        """Each channel's list holds every message that had something to tap, as it was at each step."""
        self.cards = random.Random(seed)
        self.clock_error = 0
        self.visitors = []
        self.forgotten = []
        self.breaks = []
        self.backups = [club.back_up()]
        self.entrants = deque(maxlen=10)
        self.seed_the_cards()

    def seed_the_cards(self):
        self.club.bot.cups.entropy = self.club.bot.tables._commits.entropy = lambda: self.cards.randbytes(32).hex()

    async def step(self):
        server = self.rng.choice(self.servers)
        # Newcomers keep arriving, or everyone would soon be barred.
        while len(server.people) < server.people.maxlen or self.rng.random() < 0.03:
            server.people.append(self.club.member(self.rng.choice(NAMES), server.guild))
        await getattr(self, next(self.acts))(server, server.channels[self.rng.random() < 0.2])
        for channel, copies in self.copies.items():
            known = {message.id: drawn for message, drawn in copies}
            for message in list(self.backend.messages.get(channel, {}).values())[-6:]:
                if controls(message.components) and message.components != known.get(message.id):
                    copies.append((message, copy.deepcopy(message.components)))

    async def command(self, server, channel, command=None):
        command = command or next(self.in_turn)
        name = command.qualified_name
        root = command.root_parent or command
        options = {}
        who = self.rng.choice([*server.people, *[server.admin] * (12 if root.default_permissions else 1)])
        for option in command.parameters:
            if option.required or self.rng.random() < (0.7 if (name, option.name) in self.unused else 0.3):
                value = self.value(server, option)
                if option.autocomplete:
                    offered = await who.autocomplete(channel, name, option.display_name, self.rng.choice(["", value]))
                    value = self.rng.choice(offered)["value"] if offered and self.rng.random() < 0.5 else value
                options[option.display_name] = value
                self.unused.discard((name, option.name))
        self.tally["commands"] += 1
        await who.slash(channel, name, **options)

    def value(self, server, option):
        """Return a random value that Discord would allow for a command's option."""
        low, high = option.min_value, option.max_value
        if option.choices:
            return self.rng.choice(option.choices).value
        if option.type is Type.string:
            return self.rng.choice(ODD_WORDS)[:high].ljust(low or 0, "x")
        if option.type in (Type.integer, Type.number):
            low = -LARGEST_INTEGER if low is None else low
            high = LARGEST_INTEGER if high is None else high
            return min(max(self.rng.choice([low, high, -1, 0, 1, 2, 2, 3, 5, 10, 100]), low), high)
        people = [*server.people, server.admin]
        known = {Type.boolean: [True, False], Type.user: people, Type.role: server.roles, Type.channel: server.channels}
        return self.rng.choice(known[option.type])

    async def deal(self, server, channel):
        """Type /deal. It comes up more often than other commands, so that there is play for the rest to disturb."""
        await self.command(server, channel, self.club.bot.tree.get_command("deal"))

    async def cup(self, server, channel):
        """Have a crowd join the channel's cup and play a little of it, since random taps would seldom fill one."""
        calling = await server.admin.slash(channel, "cup", minutes=1)
        called = calling.response
        crowd = [*server.people, *(who for who, there in self.visitors if there is channel)]
        crowd += [self.club.member(name, server.guild) for name in self.rng.choice([[], NAMES[:6]])]
        for who in crowd if "Join" in buttons(called) and not called.ephemeral else ():
            mine = answer(await self.club.tap(who, "Join", called))
            self.entrants.append((who, mine))
        if "Start now" in buttons(answer(calling)):
            await self.club.wait(self.rng.choice([0, 0, 61]))
            await self.club.tap(server.admin, "Start now", answer(calling))
        self.tally["cups joined"] += 1
        for _ in range(self.rng.choice([1, 1, 3])):
            for who, mine in list(self.entrants) * 2:
                if mine.id in self.backend.messages[mine.channel_id] and (labels := buttons(mine)):
                    await self.club.tap(who, self.rng.choice(labels[:2]), mine)
            await self.cheer(server, channel)
            await self.club.wait(self.rng.choice([6, 61]))

    async def cheer(self, server, channel):
        """Have an onlooker write in the channel, and tap whatever backs a finalist or asks for a reminder."""
        onlooker = self.club.member("Onlooker", server.guild)
        await onlooker.send(channel, "Go on!")
        for message in list(self.backend.messages[channel.id].values()):
            offered = [
                control
                for control in controls(message.components)
                if control["custom_id"].startswith(("back:", "remind:"))
            ]
            if offered and message.visible_to(onlooker.id):
                shown = ResponseMessage(self.club.env, message)
                await onlooker.click(shown, custom_id=self.rng.choice(offered)["custom_id"])
                self.tally["backings and reminders"] += 1

    async def tap(self, server, channel):
        current = [
            message for message in self.backend.messages.get(channel.id, {}).values() if controls(message.components)
        ]
        if current:
            table = [
                message for message in current if "table:" in str(message.components) and not message.is_ephemeral
            ][-1:]
            await self.use(server, self.rng.choice(current[-3:] + table * 3), "taps")

    async def stale_tap(self, server, channel):
        """Use a control from a client that shows a message as it once was."""
        there = [
            (sent, drawn) for sent, drawn in self.copies[channel.id] if sent.id in self.backend.messages[channel.id]
        ]
        if there:
            message, old = self.rng.choice(there[-self.rng.choice([10, len(there)]) :])
            stored = self.backend.get_message(channel.id, message.id)
            drawn = stored.components
            stored.components = old
            await self.use(server, stored, "stale taps")
            if stored.components is old:
                stored.components = drawn

    async def use(self, server, message, kind):
        """Have someone who can see a message use one of its buttons or menus, and count that under `kind`."""
        if not (readers := [who for who in (*server.people, server.admin) if message.visible_to(who.id)]):
            return
        who = self.rng.choice(readers)
        control = self.rng.choice(controls(message.components))
        shown = ResponseMessage(self.club.env, message)
        custom_id = control["custom_id"]
        self.tally[kind] += 1
        if control["type"] == ComponentType.button.value:
            await who.click(shown, custom_id=custom_id)
            return
        offered = [option["value"] for option in control.get("options", ())] or server.channels
        number = self.rng.randint(control.get("min_values", 1), min(control.get("max_values", 1), len(offered)))
        self.tally["menus"] += 1
        await who.select(shown, self.rng.sample(offered, number), custom_id=custom_id)

    async def wait(self, *_):
        await self.club.wait(self.rng.choice(WAITS))

    async def jump(self, *_):
        mended = self.clock_error and self.rng.random() < 0.5
        by = -self.clock_error if mended else self.rng.choice(JUMPS) * self.rng.choice([1, -1])
        self.clock_error += by
        self.club.set_clock(by)
        self.tally["clock jumps"] += 1
        if self.rng.random() < 0.5:
            await self.club.tend()

    async def restart(self, *_):
        await self.club.restart(self.rng.choice([0, *JUMPS]) * self.rng.choice([1, 1, -1]))
        self.seed_the_cards()
        self.tally["restarts"] += 1

    async def visit(self, server, channel):
        who = self.club.member(f"Visitor-{self.tally['visitors']}-", server.guild)
        self.tally["visitors"] += 1
        await who.slash(channel, "deal", alone=self.rng.random() < 0.5)
        self.visitors.append((who, channel))

    async def part(self, *_):
        """Have the earliest visitor ask to be forgotten or take a break."""
        if not self.visitors:
            return
        who, channel = self.visitors.pop(0)
        if len(self.forgotten) <= len(self.breaks):
            await who.click(answer(await who.slash(channel, "forgetme")), label="Here")
            self.forgotten.append(who.user)
        else:
            await who.click(answer(await who.slash(channel, "break", days=30)), label="Here")
            self.breaks.append((who, channel, self.club.discord_time + 30 * DAY))

    async def back_up(self, *_):
        self.backups.append(self.club.back_up())

    async def restore(self, *_):
        await self.club.restore(self.rng.choice(self.backups[-3:]), by_hand=self.rng.random() < 0.5)
        self.seed_the_cards()
        self.tally["restores"] += 1
        await self.check_what_lasts()

    async def check_what_lasts(self):
        """Check that nobody who was forgotten is stored, and that no break has ended early."""
        await self.club.db.checkpoint()
        live = [self.club.path, self.club.path.with_name("holecard.db-wal"), lasting_lists.beside(self.club.path)]
        stored = b"".join(path.read_bytes() for path in live if path.exists())
        named = [user.name for user in self.forgotten if user.name.encode() in stored]
        assert not named, f"not forgotten: {named}"
        for who, channel, ends in self.breaks:
            if self.club.discord_time < ends:
                assert "on a break" in text(answer(await who.slash(channel, "practice"))), "a break has ended early"
                self.tally["breaks checked"] += 1
        self.tally["forgotten"] = len(self.forgotten)

    def unfinished(self):
        tables = self.club.bot.tables
        locations = tables.registry.locations_in(EVERY_SERVER)
        return [*tables.registry.cups, *filter(tables.registry.has_game, locations)]

    async def check_the_end(self):
        for seconds in [10 * MINUTE] * 24 + [DAY, HOUR]:  # Left alone, every table must come to its end.
            if self.unfinished():
                await self.club.wait(seconds)
        assert not [sent for channel in self.servers[-1].channels for sent in by_the_bots_token(self.club, channel)]
        assert not self.unfinished(), f"stuck: {self.unfinished()}"
        assert not await self.club.db.read("SELECT * FROM unreadable_tables"), "a table was set aside"
        await self.check_what_lasts()
        silent = [interaction for interaction in self.backend.interactions.values() if not interaction.responded]
        assert not silent, f"not acknowledged: {silent}"
        thinking = [
            message for sent in self.backend.messages.values() for message in sent.values() if message.flags & LOADING
        ]
        assert not thinking, f"deferred and never answered: {thinking}"
        rounds = self.club.rounds()  # This also audits the database.
        self.tally.update({"rounds": len(rounds), "rounds in cups": sum("cup" in round_ for round_ in rounds)})


def shuffled(rng, items):
    """Yield the items for ever, in a new order each time round."""
    while True:
        yield from rng.sample(items, len(items))


def controls(components):
    return [node for node in walk(components) if node.get("custom_id") and not node.get("disabled")]


async def run(club, steps, seed):
    club.env.hurry()
    errors = BufferingHandler(sys.maxsize)
    errors.setLevel(logging.ERROR)
    logging.root.addHandler(errors)
    try:
        monkey = Monkey(club, seed)
        for server, look in zip(monkey.servers, monkey.rng.sample(list(Look), 3), strict=True):
            await club.choose_look(look, server.guild)
        await club.env.settle()
        for step in range(steps):
            await monkey.step()
            assert not errors.buffer, f"step {step}: {errors.format(errors.buffer[0])}"
        await monkey.check_the_end()
        assert not errors.buffer, errors.format(errors.buffer[0])
    finally:
        logging.root.removeHandler(errors)
    return {"interactions": len(monkey.backend.interactions), **monkey.tally, "options not used": len(monkey.unused)}


async def main(steps, seed):
    with tempfile.TemporaryDirectory() as folder:
        files.prepare(path := Path(folder) / "holecard.db")
        db = await Database.open(path)
        try:
            async with open_club(db, path, stack=None) as club:
                return await run(club, steps, seed)
        finally:
            await db.close()


if __name__ == "__main__":
    print(asyncio.run(main(*map(int, sys.argv[1:] or (1000, 1)))))
