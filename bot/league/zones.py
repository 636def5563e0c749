"""Time zones, as people type them."""

import re
import unicodedata
from collections import defaultdict
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel import Locale

from bot.engine.refusal import Refused, quoted
from bot.language.phrases import either, phrase

_BEST_KNOWN = """UTC Europe/London Europe/Paris Europe/Athens Europe/Moscow Europe/Lisbon Europe/Dublin Europe/Madrid
    America/New_York America/Chicago America/Denver America/Phoenix America/Los_Angeles America/Anchorage
    Pacific/Honolulu America/Toronto America/Vancouver America/Halifax America/St_Johns America/Mexico_City
    America/Sao_Paulo Africa/Lagos Africa/Johannesburg Africa/Nairobi Asia/Jerusalem Asia/Karachi Asia/Kolkata
    Asia/Jakarta Asia/Shanghai Asia/Hong_Kong Asia/Tokyo Asia/Seoul Australia/Sydney Australia/Brisbane
    Australia/Adelaide Australia/Perth Pacific/Auckland"""
"""They come first in a list, and only they are known by their abbreviations."""
AROUND_THE_WORLD = """Pacific/Honolulu America/Anchorage America/Los_Angeles America/Denver America/Mexico_City
    America/Chicago America/Bogota America/New_York America/Halifax America/Sao_Paulo Europe/London Europe/Berlin
    Africa/Johannesburg Europe/Athens Europe/Istanbul Europe/Moscow Asia/Dubai Asia/Karachi Asia/Kolkata Asia/Jakarta
    Asia/Singapore Asia/Seoul Asia/Tokyo Australia/Sydney Pacific/Auckland""".split()  # noqa: SIM905
"""As many as a menu holds, from west to east."""
_NICKNAMES = {"uk": "GB", "england": "GB", "scotland": "GB", "wales": "GB", "usa": "US", "turkey": "TR", "korea": "KR"}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([-+])_?(\d\d?)(?:[:.]?([0-5]\d))?")
_SEASONS = datetime.fromisoformat("2026-01-15T12:00Z"), datetime.fromisoformat("2026-07-15T12:00Z")


def find_zone(typed: str) -> str:
    """By its name, city, country, abbreviation or offset."""
    meant = _meant(_folded(typed))
    if len(meant) == 1:
        return meant[0]
    why = phrase(
        "{typed} is not one time zone. Pick from the list, such as {examples}.",
        typed=quoted(typed),
        examples=either(map(zone_label, suggest_zones(typed)[:4] or ["Europe/London"])),
    )
    raise Refused(why)


def suggest_zones(typed: str) -> list[str]:
    """The likeliest first."""
    wanted = _folded(typed)
    if len(wanted) > 1 and (meant := _meant(wanted)):
        return meant
    holding = [zone for zone in _zones() if wanted in _folded(zone) and not zone.startswith("Etc/")]
    holding.sort(key=lambda zone: not _folded(zone).rpartition("/")[2].startswith(wanted))
    misspelt = (zone for name in get_close_matches(wanted, _by_name(), cutoff=0.8) for zone in _by_name()[name])
    return holding or list(dict.fromkeys(misspelt))


def zone_label(zone: str) -> str:
    """The database's names for fixed offsets have their signs reversed."""
    fixed = re.fullmatch(r"Etc/GMT([-+])([1-9]\d?)", zone)
    return f"UTC{'+' if fixed[1] == '-' else '-'}{fixed[2]}" if fixed else zone


def _meant(wanted: str) -> list[str]:
    """Of zones whose clocks agree all year, only the first."""
    if offset := _OFFSET.fullmatch(wanted):
        ahead = int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        fixed = f"Etc/GMT{-ahead // timedelta(hours=1):+}" if ahead else "UTC"
        if fixed in _zones() and not ahead % timedelta(hours=1):
            return [fixed]
        found = [zone for zone in _zones() if ahead in _offsets(zone)]
    else:
        found = _by_name().get(wanted, [])
    firsts: dict[object, str] = {}
    for zone in found:
        firsts.setdefault(_offsets(zone), zone)
    return list(firsts.values())


@cache
def _by_name() -> dict[str, list[str]]:
    """A zone's own name wins, but for old ones such as EST, which keep no summer time as the places called so do."""
    places, abbreviations = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    countries, english = _countries(), Locale("en").territories
    for zone in _zones():
        code = countries.get(zone, "")
        nicknames = (name for name, its in _NICKNAMES.items() if its == code)
        for name in (zone.rpartition("/")[2], code, english.get(code, ""), *nicknames):
            places[_folded(name)].append(zone)
    for zone in _BEST_KNOWN.split():
        for name in {(season.astimezone(ZoneInfo(zone)).tzname() or "").lower() for season in _SEASONS}:
            abbreviations[name].append(zone)
            if re.fullmatch("[ecmp]st", name) and zone.startswith("America/"):
                abbreviations[f"{name[0]}t"].append(zone)
    own = {_folded(zone): [zone] for zone in _zones()}
    spoken = {name: zones + places[name] * (len(name) == 2) for name, zones in abbreviations.items() if name != "gmt"}
    return {name: zones for name, zones in (places | own | spoken).items() if name and zones}


@cache
def _zones() -> list[str]:
    """tzdata's list, since the system's own may hold names that another machine lacks."""
    listed = (files("tzdata") / "zones").read_text(encoding="utf-8").split()
    return list(dict.fromkeys([*_BEST_KNOWN.split(), *_countries(), *sorted(listed)]))


@cache
def _countries() -> dict[str, str]:
    """Each zone's, by its code."""
    lines = (files("tzdata") / "zoneinfo" / "zone.tab").read_text(encoding="utf-8").splitlines()
    return {zone: code for code, _, zone, *_ in (line.split("\t") for line in lines if not line.startswith("#"))}


@cache
def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(season.astimezone(ZoneInfo(zone)).utcoffset() for season in _SEASONS)


def _folded(name: str) -> str:
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return "_".join(plain.lower().replace("−", "-").split())
