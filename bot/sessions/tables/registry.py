"""The open tables in memory, and what a front end may see of them."""

import asyncio
from dataclasses import dataclass, field

from msgspec.structs import astuple, replace

from bot.engine.cards import total
from bot.engine.cup.state import Cup
from bot.engine.refusal import Refused, WayOut
from bot.engine.table.state import Stage, Table
from bot.engine.table.view import Holdings, TableView, holdings, standings, view
from bot.language.phrases import phrase
from bot.league.news import LeagueNews, ViewWithNews
from bot.sessions.sight import loop_now
from bot.store.db.hashes import EVERY_SERVER
from bot.store.location import Key, Location

NO_TABLE = phrase("There is no table here.")


@dataclass(slots=True)
class OpenTable:
    """It holds the seed and every card, so it never leaves the sessions."""

    location: Location
    table: Table
    drift: float
    """The clock's, when the table's times were set."""
    corrected_at: float = field(default_factory=loop_now)
    """Any time that the table spent out of view before this has been taken out of its waits."""
    timer: asyncio.TimerHandle | None = None
    news: LeagueNews | None = None


class Registry:
    def __init__(self) -> None:
        self.by_key: dict[Key, OpenTable] = {}
        self._by_id: dict[tuple[int, str], OpenTable] = {}
        self.cups: dict[Location, Cup] = {}
        """Those that are running, by channel."""

    def put(self, location: Location, table: Table, drift: float) -> OpenTable:
        entry = self.by_key.setdefault(location.key, OpenTable(location, table, drift))
        self._by_id.pop((location.guild, entry.table.id), None)
        entry.location, entry.table, self._by_id[location.guild, table.id] = location, table, entry
        return entry

    def drop(self, location: Location) -> None:
        entry = self.by_key.pop(location.key)
        del self._by_id[location.guild, entry.table.id]
        if entry.timer:
            entry.timer.cancel()

    def in_server(self, guild: int) -> list[OpenTable]:
        return [entry for entry in self.by_key.values() if guild in (entry.location.guild, EVERY_SERVER)]

    def locations_in(self, guild: int) -> list[Location]:
        return [entry.location for entry in self.in_server(guild)]

    def with_id(self, guild: int, table_id: str) -> Location | None:
        return entry.location if (entry := self._by_id.get((guild, table_id))) else None

    def is_seated(self, location: Location, player: int) -> bool:
        return self.has_game(location) and player in self.by_key[location.key].table.seats

    def view(self, location: Location, viewer: int | None = None) -> ViewWithNews | None:
        if not (entry := self.by_key.get(location.key)):
            return None
        settled = entry.table.dealt and entry.table.dealt.round.over
        cup = self.cups.get(entry.location.in_the_channel)
        its_cup = cup if cup and cup.id == location.cup else None
        return ViewWithNews(*astuple(view(entry.table, viewer)), entry.news if settled else None, its_cup)  # type: ignore[call-arg]

    def require_view(self, location: Location, viewer: int | None = None) -> ViewWithNews:
        if found := self.view(location, viewer):
            return found
        raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)

    def view_with_standings(self, location: Location) -> TableView:
        return replace(self.require_view(location), standings=standings(self.by_key[location.key].table))

    def holdings(self, location: Location, player: int) -> Holdings | None:
        return holdings(entry.table, player) if (entry := self.by_key.get(location.key)) else None

    def soft_hand(self, location: Location, player: int) -> int | None:
        """Return the total of a hand that someone holds in the round in play, if it has an ace that counts 11."""
        entry = self.by_key.get(location.key)
        dealt = entry.table.in_play if entry else None
        if not (dealt and player in dealt.players):
            return None
        totals = (total(hand.cards) for hand in dealt.round.spots[dealt.spot_of(player)].hands if len(hand.cards) > 1)
        return next((points for points, soft in totals if soft and points < 21), None)

    def stage(self, location: Location) -> Stage | None:
        """None where there is no table."""
        return entry.table.stage if (entry := self.by_key.get(location.key)) else None

    def has_game(self, location: Location) -> bool:
        """Whether there is a table whose game is not over."""
        return self.stage(location) not in (None, Stage.OVER)

    def has_ranked_hand(self, guild: int, player: int) -> bool:
        """In play, at any of a server's tables."""
        rounds = (entry.table.in_play for entry in self.in_server(guild))
        seats = (seat for dealt in rounds if dealt for seat in zip(dealt.players, dealt.rankings, strict=False))
        return any(someone == player and ranking.ranked for someone, ranking in seats)

    def has_seated(self, guild: int, player: int) -> bool:
        """Whether this person sits, or has sat, at any of a server's tables."""
        return any(entry.table.find(player) for entry in self.in_server(guild))
