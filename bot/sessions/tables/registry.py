"""This module holds the open tables in memory, and gives a front end what it may see of them."""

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
    """An open table is the registry's entry for a table. It holds the seed and every card, so no front end gets it."""

    location: Location
    table: Table
    drift: float
    """This is how far the clock had jumped when the table's times were set."""
    corrected_at: float = field(default_factory=loop_now)
    """Any time that the table spent out of view before this instant has been taken out of its waits."""
    timer: asyncio.TimerHandle | None = None
    news: LeagueNews | None = None
    """This is what the league had to say of the last round that was settled."""


class Registry:
    """The registry finds the open tables by location or id, and the running cups by channel."""

    def __init__(self) -> None:
        self.by_key: dict[Key, OpenTable] = {}
        self._by_id: dict[tuple[int, str], OpenTable] = {}
        self.cups: dict[Location, Cup] = {}
        """This holds the running cups, by channel."""

    def put(self, location: Location, table: Table, drift: float) -> OpenTable:
        """Put a table at a location, and return its entry. An entry that is there already is reused, with its drift."""
        entry = self.by_key.setdefault(location.key, OpenTable(location, table, drift))
        self._by_id.pop((location.guild, entry.table.id), None)
        entry.location = location
        entry.table = table
        self._by_id[location.guild, table.id] = entry
        return entry

    def drop(self, location: Location) -> None:
        """Remove the table here from memory, and cancel its timer."""
        entry = self.by_key.pop(location.key)
        del self._by_id[location.guild, entry.table.id]
        if entry.timer:
            entry.timer.cancel()

    def in_server(self, guild: int) -> list[OpenTable]:
        """List the open tables of a server, or of `EVERY_SERVER`."""
        return [entry for entry in self.by_key.values() if guild in (entry.location.guild, EVERY_SERVER)]

    def locations_in(self, guild: int) -> list[Location]:
        return [entry.location for entry in self.in_server(guild)]

    def with_id(self, guild: int, table_id: str) -> Location | None:
        """Return the location of the open table that has this id, or None."""
        entry = self._by_id.get((guild, table_id))
        return entry.location if entry else None

    def table(self, location: Location) -> Table | None:
        """Return the table here, or None. It holds the seed and every card, so a front end uses `view` instead."""
        entry = self.by_key.get(location.key)
        return entry.table if entry else None

    def is_seated(self, location: Location, player: int) -> bool:
        """Tell whether someone has a seat here, in a game that is not over."""
        return self.has_game(location) and player in self.by_key[location.key].table.seats

    def view(self, location: Location, viewer: int | None = None) -> ViewWithNews | None:
        """Return what a viewer may see of the table here, with its league news and its cup, or None for no table."""
        entry = self.by_key.get(location.key)
        if entry is None:
            return None
        is_settled = entry.table.dealt and entry.table.dealt.round.over
        news = entry.news if is_settled else None
        channels_cup = self.cups.get(entry.location.in_the_channel)
        cup = channels_cup if channels_cup and channels_cup.id == location.cup else None
        fields = astuple(view(entry.table, viewer))
        return ViewWithNews(*fields, news, cup)  # type: ignore[call-arg]

    def require_view(self, location: Location, viewer: int | None = None) -> ViewWithNews:
        """Return what a viewer may see of the table here, or raise `Refused` if there is no table."""
        if found := self.view(location, viewer):
            return found
        raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)

    def view_with_standings(self, location: Location) -> TableView:
        """Return the public view of the table here, with its standings even if the game is not over."""
        return replace(self.require_view(location), standings=standings(self.by_key[location.key].table))

    def holdings(self, location: Location, player: int) -> Holdings | None:
        """Return someone's pile and score in the game here, or None if no game is going on or they never sat at it."""
        table = self.table(location)
        return holdings(table, player) if table else None

    def soft_hand(self, location: Location, player: int) -> int | None:
        """Return the total of someone's first hand in play that is under 21 with an ace as 11, or None."""
        table = self.table(location)
        dealt = table.in_play if table else None
        if not (dealt and player in dealt.players):
            return None
        for hand in dealt.round.spots[dealt.spot_of(player)].hands:
            points, soft = total(hand.cards)
            if len(hand.cards) > 1 and soft and points < 21:
                return points
        return None

    def stage(self, location: Location) -> Stage | None:
        """Return the stage of the table here, or None if there is no table."""
        table = self.table(location)
        return table.stage if table else None

    def has_game(self, location: Location) -> bool:
        """Tell whether there is a table here whose game is not over."""
        return self.stage(location) not in (None, Stage.OVER)

    def has_ranked_hand(self, guild: int, player: int) -> bool:
        """Tell whether someone has a ranked hand in play at any of a server's tables."""
        for entry in self.in_server(guild):
            if dealt := entry.table.in_play:
                seats = zip(dealt.players, dealt.rankings, strict=False)
                if any(user == player and ranking.ranked for user, ranking in seats):
                    return True
        return False

    def has_sat_in_server(self, guild: int, player: int) -> bool:
        """Tell whether someone sits, or has sat, at any of a server's open tables."""
        return any(entry.table.find(player) for entry in self.in_server(guild))
