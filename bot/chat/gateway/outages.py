"""When a shard or a server is out of reach."""

import asyncio
from collections.abc import Callable

import discord
from discord.ext.commands import Cog

_UNNOTICED_SECONDS = 5
"""Discord asks for a reconnection about hourly, and one this quick costs nobody a move."""
_GRACE_SECONDS = 45


class _Downtime:
    """When each of some things went down, and came back."""

    def __init__(self, on_end: Callable[[], None]) -> None:
        self._on_end = on_end
        self._since: dict[int, float] = {}
        self._steady_from: dict[int, float] = {}

    def begin(self, of: int) -> None:
        self._since.setdefault(of, asyncio.get_running_loop().time())

    def end(self, of: int) -> None:
        now = asyncio.get_running_loop().time()
        if now - self._since.pop(of, now) > _UNNOTICED_SECONDS:
            self._steady_from[of] = now + _GRACE_SECONDS
            self._on_end()

    def down(self, of: int) -> bool:
        return of in self._since

    def steady(self, of: int) -> bool:
        """Up, and for long enough that a player has had time to move."""
        return not self.down(of) and asyncio.get_running_loop().time() >= self._steady_from.get(of, 0)


class Outages(Cog):
    def __init__(self, client: discord.Client, on_end: Callable[[], None]) -> None:
        self._client = client
        self._shards, self._servers = _Downtime(on_end), _Downtime(on_end)
        self._shards_started: set[int] = set()

    @property
    def ever_connected(self) -> bool:
        return bool(self._shards_started)

    def steady(self, guild: int) -> bool:
        shard = self._shard_of(guild)
        return shard in self._shards_started and self._shards.steady(shard) and self._servers.steady(guild)

    def catching_up(self, guild: int) -> bool:
        """Whether this server's events are being replayed after a lost connection."""
        return self._shards.down(self._shard_of(guild))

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
