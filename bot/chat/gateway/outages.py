"""This module tracks when people cannot reach the bot: a shard or a server is down, or Discord takes no answers."""

import discord
from discord.ext.commands import Cog

from bot.sessions.sight import ALWAYS, latest, loop_now

_UNNOTICED_SECONDS = 5
"""Discord asks for a reconnection about hourly, and a reconnection this quick costs nobody a move."""
_UNPROVEN_SECONDS = 15 * 60
"""Only a tap can show that answers are taken again. After this long with no tap, the bot assumes that they are."""


class _Downtime:
    """This records when each of some shards or servers went down, and when it came back."""

    def __init__(self) -> None:
        self._down_since: dict[int, float] = {}
        self._up_since: dict[int, float] = {}

    def begin(self, key: int) -> None:
        self._down_since.setdefault(key, loop_now())

    def end(self, key: int) -> None:
        """Note that a shard or server is up. An outage too short to be noticed is forgotten."""
        now = loop_now()
        went_down_at = self._down_since.pop(key, now)
        if now - went_down_at > _UNNOTICED_SECONDS:
            self._up_since[key] = now

    def up_since(self, key: int) -> float | None:
        """Return when a shard or server last came back from a noticeable outage, or None if it is down now."""
        if key in self._down_since:
            return None
        return self._up_since.get(key, ALWAYS)


class Answers:
    """This counts it as an outage when the answers to two interactions fail, with no answer taken in between."""

    def __init__(self) -> None:
        self._last_failed: int | None = None
        """This is the id of the last interaction whose answer failed, or None if an answer has landed since."""
        self._up_from = ALWAYS
        """Answers count as working from this instant, which is in the future during an outage."""

    def landed(self) -> None:
        """Note that Discord took an answer, which ends any outage."""
        self._last_failed = None
        self._up_from = min(self._up_from, loop_now())

    def failed(self, interaction_id: int) -> None:
        """Note that an answer failed, which begins an outage if another interaction's answer failed just before."""
        if self._last_failed not in (None, interaction_id):
            self._up_from = loop_now() + _UNPROVEN_SECONDS
        self._last_failed = interaction_id

    @property
    def up_since(self) -> float | None:
        """Return since when Discord has been taking answers, or None if it is not taking them now."""
        return self._up_from if self._up_from <= loop_now() else None


class Outages(Cog):
    """This cog listens to Discord's events, and so knows since when each server has been able to reach the bot."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._shards = _Downtime()
        self._servers = _Downtime()
        self._shards_started: set[int] = set()
        self.answers = Answers()

    @property
    def ever_connected(self) -> bool:
        return bool(self._shards_started)

    def up_since(self, guild: int) -> float | None:
        """Return since when a server's people have been able to tap and be answered, or None if they cannot now."""
        shard = self._shard_of(guild)
        if shard not in self._shards_started:
            return None
        return latest(self._shards.up_since(shard), self._servers.up_since(guild), self.answers.up_since)

    def is_replaying(self, guild: int) -> bool:
        """Tell whether a server's shard has lost its connection, so that any event from there is a late replay."""
        return self._shards.up_since(self._shard_of(guild)) is None

    def _shard_of(self, guild: int) -> int:
        """Return the shard that carries a server's events. A conversation's events come on the first shard."""
        return (max(guild, 0) >> 22) % (self._client.shard_count or 1)

    @Cog.listener("on_shard_connect")
    @Cog.listener("on_shard_resumed")
    async def shard_is_up(self, shard: int) -> None:
        self._shards_started.add(shard)
        self._shards.end(shard)

    @Cog.listener("on_shard_disconnect")
    async def shard_is_down(self, shard: int) -> None:
        self._shards.begin(shard)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_remove")
    async def server_is_up(self, guild: discord.Guild) -> None:
        self._servers.end(guild.id)

    @Cog.listener("on_guild_unavailable")
    async def server_is_down(self, guild: discord.Guild) -> None:
        self._servers.begin(guild.id)
