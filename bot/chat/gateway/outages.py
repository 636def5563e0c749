"""When people cannot reach the bot: a shard or a server is down, or Discord takes none of the bot's answers."""

import discord
from discord.ext.commands import Cog

from bot.sessions.sight import ALWAYS, latest, loop_now

_UNNOTICED_SECONDS = 5
"""Discord asks for a reconnection about hourly, and one this quick costs nobody a move."""
_UNPROVEN_SECONDS = 15 * 60
"""Only a tap can show that answers are taken again. With no tap for this long, they are taken to be."""


class _Downtime:
    """When each of some things went down, and came back."""

    def __init__(self) -> None:
        self._down_since: dict[int, float] = {}
        self._up_since: dict[int, float] = {}

    def begin(self, of: int) -> None:
        self._down_since.setdefault(of, loop_now())

    def end(self, of: int) -> None:
        now = loop_now()
        if now - self._down_since.pop(of, now) > _UNNOTICED_SECONDS:
            self._up_since[of] = now

    def up_since(self, of: int) -> float | None:
        return None if of in self._down_since else self._up_since.get(of, ALWAYS)


class Answers:
    """Notices when the answers to two interactions in a row have failed, with none taken in between."""

    def __init__(self) -> None:
        self._last_failed: int | None = None
        self._up_from = ALWAYS

    def landed(self) -> None:
        self._last_failed = None
        self._up_from = min(self._up_from, loop_now())

    def failed(self, interaction_id: int) -> None:
        if self._last_failed not in (None, interaction_id):
            self._up_from = loop_now() + _UNPROVEN_SECONDS
        self._last_failed = interaction_id

    @property
    def up_since(self) -> float | None:
        return self._up_from if self._up_from <= loop_now() else None


class Outages(Cog):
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
        """Whether this server's events are being replayed after a lost connection."""
        return self._shards.up_since(self._shard_of(guild)) is None

    def _shard_of(self, guild: int) -> int:
        """A conversation's events come on the first."""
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
