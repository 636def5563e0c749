"""This module runs the real bot in a simulated server, with a clock and a shoe that a test controls."""

from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import discord
import simcord
from discord.utils import snowflake_time

from bot.chat.client import Holecard, discord_clock
from bot.chat.kit import pacer
from bot.preferences import Look
from bot.sessions import safekeeping
from bot.store.db.database import Database
from bot.store.league import settings
from bot.store.location import Location
from tests.rig.messages import live_buttons, unlinked, walk
from tests.store import copies
from tests.store.games import audited_rounds

NAMES = ("Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")
MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
# These deals are for one seat. The order is the seat's card, the up card, the seat's card and the hole card.
WIN = "Ts 9h Kd 8c"
LOSE = "Ts Kh 7d Qc"
PUSH = "Ts Kh 9d 9c"
BLACKJACK = "As 9h Kd 8c"
SIXTEEN = "Ts Kh 6d 9c"
GAME_OVER = ["Play again", "Practice", "Leaderboard", "Help"]
"""These are the buttons of a game that has ended."""


class _Env(simcord.Env):
    longest_real_wait = 4.5

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, settle_timeout=30, **options)  # This bears with a busy machine.

    def hurry(self):
        """Wait out only the briefest timers, and poll often, which suits a run of many steps."""
        self.longest_real_wait = 1
        self._settle_internal = partial(self._settle_internal, idle=0.003)

    def _schedule_timer(self, timer, *rest):
        """Leave long timers to the simulated clock. By the real one, they would fire in mid-test on a slow machine."""
        if timer.when - self._virtual_time < self.longest_real_wait:
            super()._schedule_timer(timer, *rest)


@asynccontextmanager
async def open_club(db, path, stack, shards=1, emojis=False, look=Look.COMPACT):
    """Start the bot and yield its club. The look is compact by default, since that has its cards in its text."""
    skew = SimpleNamespace(seconds=0, passed=0)
    """The bot's clock is `seconds` ahead of the simulator's, and Discord's clock is `passed` ahead."""
    stamped = property(lambda interaction: snowflake_time(interaction.id) + timedelta(seconds=skew.passed))

    def new_bot():
        return Holecard(db, clock=lambda: discord_clock() + skew.seconds)

    env = _Env(new_bot(), shard_count=shards)
    if not emojis:
        _refuse_emojis(env)
    # simcord's clock stands almost still, so the pacer would make a test wait in earnest. The rig has the real one.
    with patch.object(pacer, "AT_ONCE", 100_000), patch.object(discord.Interaction, "created_at", stamped):
        await env.start()
        club = Club(env, db, path, stack, skew, new_bot)
        try:
            await club.choose_look(look)
            await env.settle()
            yield club
        finally:
            await club.wind_down()
            await env.shutdown()


class Club:
    """A club is a simulated server with the bot in it. Its time starts on Thursday 1 January 2026, at midnight UTC."""

    def __init__(self, env, db, path, stack, skew, new_bot):
        self.env = env
        self.db = db
        self.path = path
        self.stack = stack
        self._skew = skew
        self._new_bot = new_bot
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("cards")
        self.people = [self.member(name) for name in NAMES]
        self.ann, self.bo, self.cy, self.dee = self.people[:4]
        self.admin = self.member("Admin", manage_guild=True, manage_roles=True, manage_messages=True)

    @property
    def bot(self):
        return self.env.bot

    @property
    def location(self):
        return Location(self.guild.id, self.channel.id)

    @property
    def now(self):
        return self.env.now().timestamp() + self._skew.seconds

    def member(self, name, guild=None, **permissions):
        guild = guild or self.guild
        roles = [guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return guild.add_member(self.env.create_user(name), roles=roles)

    async def choose_look(self, look, guild=None):
        await settings.change(self.db, (guild or self.guild).id, self.now, lambda old: replace(old, look=look))

    def thread(self, channel):
        with self.env._bot_scope():
            thread = self.env.backend.create_thread(channel.id, "thread", self.ann.id)
        return simcord.ChannelHandle(self.env, self.guild, thread)

    async def slash(self, who, command, where=None, **options):
        result = await who.slash(where or self.channel, command, **options)
        assert result.acknowledged
        return result

    async def tap(self, who, label, message=None):
        message = message or self.table
        result = await who.click(message, custom_id=live_buttons(nodes(message))[label])
        assert result.acknowledged
        return result

    async def tap_by_id(self, who, custom_id, message):
        """Tap a button by its id, as on a client that shows the message with just that button."""
        stored = self.env.backend.get_message(self.channel.id, message.id)
        button = {"type": 2, "id": 2, "style": 2, "label": "Old", "custom_id": custom_id}
        old = [{"type": 1, "id": 1, "components": [button]}]
        drawn = stored.components
        stored.components = old
        result = await who.click(message, custom_id=custom_id)
        if stored.components is old:
            stored.components = drawn
        return result

    async def says(self, who, command, **options):
        """Run a command, and return the text of its answer."""
        return text(answer(await self.slash(who, command, **options)))

    async def whole_balance(self, who):
        return text(answer(await self.tap(who, "More", answer(await self.slash(who, "balance")))))

    async def refusal(self, action):
        """Return the text of the private answer to an action, which must leave the stored tables as they were."""
        before = await self.db.read("SELECT * FROM tables")
        message = answer(await action)
        assert message.ephemeral
        assert await self.db.read("SELECT * FROM tables") == before
        return text(message)

    async def gather(self, *people, cards="", stake=1, **options):
        """Open a table, seat these people in this order, and deal."""
        self.stack(cards)
        await self.slash(people[0], "table open", **options)
        for person in people:
            await self.tap(person, "Play" if "Play" in self.buttons else f"Stake {stake}")
        await self.tap(people[0], "Start")

    async def play_alone(self, who, *rounds, stake=1, where=None, **options):
        """Stand on each of these deals, then leave."""
        for cards in rounds:
            self.stack(cards)
            dealt = await self.slash(who, "deal", where, stake=stake, **options)
            if "Stand" in buttons(dealt.response):
                await self.tap(who, "Stand", dealt.response)
        await self.slash(who, "leave", where)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def jump(self, seconds):
        """Move the calendar on without living through it, and let the quarter-hourly jobs run."""
        self._pass(seconds - 16 * MINUTE)
        await self.wait(16 * MINUTE)

    async def run_daily(self, days):
        """Let some days pass, with the bot on for a moment of each."""
        for _ in range(days):
            self._pass(DAY + 1)
            await self.tend()

    def set_clock(self, by):
        """Move the host's clock by some seconds, and leave Discord's clock as it is."""
        self._skew.seconds += by

    def _pass(self, seconds):
        self._skew.seconds += seconds
        self._skew.passed += max(seconds, 0)

    @property
    def discord_time(self):
        return self.env.now().timestamp() + self._skew.passed

    async def tend(self):
        with self.env._bot_scope():
            self.bot.upkeep.tend_soon()
        await self.env.settle()

    async def restart(self, downtime=0):
        await self.wind_down()
        self._pass(downtime)
        await self._start_again()

    def back_up(self):
        return copies.back_up(self.path)

    async def restore(self, backup, by_hand=False, ruined=False):
        await self.wind_down()
        await self.db.checkpoint()
        await self.db.close()
        copies.put_back(backup, self.path, by_hand=by_hand, ruined=ruined)
        vars(self.db).update(vars(await Database.open(self.path)))  # Whoever opened it closes it.
        await self._start_again()

    async def _start_again(self):
        await safekeeping.recover(self.db, None, lambda: self.now)
        await self.env.restart_bot(self._new_bot())
        await self.env.settle()

    async def wind_down(self):
        with self.env.time_context():
            await self.bot.wind_down()

    async def gateway_says(self, event, payload):
        with self.env._bot_scope():
            self.env.backend.emit(event, payload)
        await self.env.settle()

    def clear_errors(self):
        self.env.backend.faults.clear()
        _refuse_emojis(self.env)

    def requests(self, method, ending):
        return [sent for sent in self.env.http_requests if sent.method == method and sent.path.endswith(ending)]

    def role_ids(self, person):
        return self.env.backend.get_member(self.guild.id, person.id).role_ids

    def download(self, attachment):
        return self.env.backend.cdn.get(attachment.url)

    def public(self, channel=None):
        posts = (post for post in (channel or self.channel).history() if post.type is not discord.MessageType.pins_add)
        return [message for message in posts if not message.flags.ephemeral]

    @property
    def table(self):
        return next(message for message in reversed(self.public()) if "table:" in str(nodes(message)))

    @property
    def text(self):
        return text(self.table)

    @property
    def buttons(self):
        return buttons(self.table)

    def private(self, who, channel=None):
        """Return the messages that only this person sees, leaving out a newcomer's notes."""
        seen = (channel or self.channel).history(viewer=who)
        return [message for message in seen if message.flags.ephemeral and _is_no_welcome(message)]

    def rounds(self):
        return audited_rounds(self.path)

    def nets(self):
        return [round_["net"] for round_ in self.rounds()]


def _refuse_emojis(env):
    """Make Discord refuse the card emojis, since text cards are easier to read in a test."""
    env.inject_error("GET", "*/emojis", status=403, times=None)


def answer(result):
    """Return the last message that answered an interaction, leaving out a newcomer's notes."""
    return [result.response, *filter(_is_no_welcome, result.followups)][-1]


def _is_no_welcome(message):
    return not text(message).startswith(("**New here?**", "💡 Your ace"))


def text(message):
    return unlinked(raw_text(message)).replace("\ufe0e", "")


def raw_text(message):
    return "\n".join([message.content, *(node["content"] for node in nodes(message) if node["type"] == 10)]).strip()


def buttons(message):
    return list(live_buttons(nodes(message)))


def nodes(message):
    return list(walk([part if isinstance(part, dict) else part.to_dict() for part in message.components]))
