"""This module reads time zones as people type them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from bot.engine.refusal import Refused, quoted
from bot.language import catalogues
from bot.language.phrases import either, phrase

_BEST_KNOWN = """UTC Europe/London Europe/Paris Europe/Athens Europe/Moscow Europe/Lisbon Europe/Dublin Europe/Madrid
    Europe/Kyiv America/New_York America/Chicago America/Denver America/Phoenix America/Los_Angeles America/Anchorage
    Pacific/Honolulu America/Toronto America/Vancouver America/Halifax America/St_Johns America/Mexico_City
    America/Sao_Paulo Africa/Lagos Africa/Johannesburg Africa/Nairobi Asia/Jerusalem Asia/Karachi Asia/Kolkata
    Asia/Jakarta Asia/Shanghai Asia/Hong_Kong Asia/Tokyo Asia/Seoul Australia/Sydney Australia/Brisbane
    Australia/Adelaide Australia/Perth Pacific/Auckland"""
"""The best-known zones come first in a list, and only they are known by their abbreviations."""
AROUND_THE_WORLD = """Pacific/Honolulu America/Anchorage America/Los_Angeles America/Denver America/Mexico_City
    America/Chicago America/Bogota America/New_York America/Halifax America/Sao_Paulo Europe/London Europe/Berlin
    Africa/Johannesburg Europe/Athens Europe/Istanbul Europe/Moscow Asia/Dubai Asia/Karachi Asia/Kolkata Asia/Jakarta
    Asia/Singapore Asia/Seoul Asia/Tokyo Australia/Sydney Pacific/Auckland""".split()  # noqa: SIM905
"""These zones run from west to east, and are as many as a menu holds."""
_EXAMPLES = ["America/New_York", "Europe/Berlin", "Asia/Tokyo"]
_SHORTEST_MISSPELLING = 5
"""A shorter text is one letter away from too many names, as "NYC" is from "NC", which is New Caledonia."""
_NICKNAMES = {"uk": "GB", "england": "GB", "scotland": "GB", "wales": "GB", "usa": "US", "turkey": "TR", "korea": "KR"}
_OFFSET = re.compile(r"(?:utc|gmt)?_?([-+])_?(\d\d?)(?:[:.]?([0-5]\d))?")
_SEASONS = datetime.fromisoformat("2026-01-15T12:00Z"), datetime.fromisoformat("2026-07-15T12:00Z")


def find_zone(typed: str) -> str:
    """Find a zone by its name, city, country, abbreviation or offset, in any of the bot's languages. This blocks.

    Two letters are only suggested, since most stand for several places: LA is Laos, Los Angeles and Louisiana.
    """
    wanted = _folded(typed)
    meant = _meant(wanted)
    if len(meant) == 1 and not _is_two_letters(wanted):
        return meant[0]
    likely = [zone_label(zone) for zone in suggest_zones(typed)[:4]]
    if len(likely) == 1:
        raise Refused(phrase("Did you mean {zone}? Pick it from the list.", zone=likely[0]))
    why = phrase(
        "{typed} is not one time zone. Pick from the list, such as {examples}.",
        typed=quoted(typed),
        examples=either(likely or _EXAMPLES),
    )
    raise Refused(why)


def suggest_zones(typed: str) -> list[str]:
    """List the zones that may be meant, the likeliest first. This blocks."""
    wanted = _folded(typed)
    letters = wanted.replace(".", "")
    if _is_two_letters(letters):
        by_initials = [zone for zone in _BEST_KNOWN.split() if _initials(zone) == letters]
        likely = [*by_initials, *_meant(letters)]
        if likely:
            return _without_repeats(likely)
    meant = _meant(wanted) if len(wanted) > 1 else []
    return meant or _partly_matching(wanted)


def zone_label(zone: str) -> str:
    """Return a zone's name as people write it. The database's names for fixed offsets have their signs reversed."""
    fixed = re.fullmatch(r"Etc/GMT([-+])([1-9]\d?)", zone)
    if not fixed:
        return zone
    sign = "+" if fixed[1] == "-" else "-"
    return f"UTC{sign}{fixed[2]}"


def _meant(wanted: str) -> list[str]:
    """List the zones that a whole folded name or offset means. Of zones whose clocks agree all year, keep the first."""
    offset = _OFFSET.fullmatch(wanted)
    found = _at_offset(offset) if offset else _by_name().get(wanted, [])
    firsts: dict[object, str] = {}
    for zone in found:
        firsts.setdefault(_offsets(zone), zone)
    return list(firsts.values())


def _at_offset(offset: re.Match[str]) -> list[str]:
    """List the fixed zone for a typed offset of whole hours, or else the zones that have the offset in some season."""
    sign, hours, minutes = offset.groups()
    ahead = timedelta(hours=int(hours), minutes=int(minutes or 0))
    if sign == "-":
        ahead = -ahead
    whole_hours, remainder = divmod(ahead, timedelta(hours=1))
    fixed = f"Etc/GMT{-whole_hours:+}" if ahead else "UTC"
    if not remainder and fixed in _zones():
        return [fixed]
    return [zone for zone in _zones() if ahead in _offsets(zone)]


def _partly_matching(wanted: str) -> list[str]:
    """List the zones whose own names contain a text, then the zones with any name that begins with it.

    If there are no such zones, list those that one of its words names, as in "Berlin time". Failing that, list those
    whose names the text may be a misspelling of.
    """
    zones = [zone for zone in _zones() if wanted in _folded(zone) and not zone.startswith("Etc/")]
    zones.sort(key=lambda zone: not _city(_folded(zone)).startswith(wanted))
    names = [name for name in _by_name() if name.startswith(wanted)] if len(wanted) > 1 else []
    if not zones and not names:
        names = [word for word in re.findall(r"[^\W_]{3,}", wanted) if word in _by_name()]
    if not zones and not names and len(wanted) >= _SHORTEST_MISSPELLING:
        names = get_close_matches(wanted, _by_name(), cutoff=0.8)
    for name in names:
        zones.extend(_by_name()[name])
    return _without_repeats(zones)


@cache
def _by_name() -> dict[str, list[str]]:
    """Return the zones that each name can mean, in lower case and without accents.

    English wins over other languages, and a zone's own name over those. An abbreviation wins over an old zone such as
    EST, which keeps no summer time, though the places that people call EST do.
    """
    translated = _places(code for code in catalogues.NAMES if code != "en")
    english = _places(["en"])
    for nickname, country in _NICKNAMES.items():
        english[nickname] = _by_country()[country]
    own = {_folded(zone): [zone] for zone in _zones()}
    abbreviations = _abbreviations()
    for name, zones in abbreviations.items():
        if len(name) == 2:  # Two letters may also be a country's code, as PT is Portugal's.
            zones.extend(english.get(name, []))
    every_name = translated | english | own | abbreviations
    return {name: zones for name, zones in every_name.items() if name and zones}


def _places(languages: Iterable[str]) -> dict[str, list[str]]:
    """Return the zones of each city, country and region's time, as Babel names them in these languages."""
    found = defaultdict[str, list[str]](list)
    for locale in map(Locale.parse, languages):
        for zone in _zones():
            city = locale.time_zones.get(_babels_name(zone), {}).get("city") or _city(zone)
            found[_folded(city)].append(zone)
        for country, zones in _by_country().items():
            for name in (country, locale.territories.get(country, "")):
                found[_folded(name)].extend(zones)
        for region, zones in _by_region().items():
            for name in locale.meta_zones.get(region, {}).get("long", {}).values():
                found[_folded(name)].extend(zones)
    return dict(found)


def _abbreviations() -> dict[str, list[str]]:
    """Return the best-known zones by their abbreviations, such as "est", "edt" and "et"."""
    found = defaultdict[str, list[str]](list)
    for zone in _BEST_KNOWN.split():
        names = {(season.astimezone(ZoneInfo(zone)).tzname() or "").lower() for season in _SEASONS}
        for name in names - {"gmt"}:
            found[name].append(zone)
            if re.fullmatch("[ecmp]st", name) and zone.startswith("America/"):
                found[f"{name[0]}t"].append(zone)
    return found


@cache
def _by_country() -> dict[str, list[str]]:
    """Return each country's zones, by its code.

    A country with just two clocks, as where some islands differ, has only its best-known zones if it has any.
    """
    found = defaultdict[str, list[str]](list)
    for zone in _zones_in_countries():
        found[_countries()[zone]].append(zone)
    for country, zones in found.items():
        if len(set(map(_offsets, zones))) == 2:
            found[country] = _best_known_among(zones)
    return found


@cache
def _by_region() -> dict[str, list[str]]:
    """Return the zones that stand for each of Babel's regions of time, such as Eastern Time."""
    found = defaultdict[str, list[str]](list)
    for zone in _zones_in_countries():
        region = get_global("meta_zones").get(_babels_name(zone), "")
        found[region].append(zone)
    return {region: _best_known_among(zones) for region, zones in found.items()}


def _best_known_among(zones: list[str]) -> list[str]:
    """Keep the best-known of some zones, or all of the zones if none is well known."""
    return [zone for zone in zones if zone in _BEST_KNOWN.split()] or zones


def _babels_name(zone: str) -> str:
    """Return the name under which Babel files a zone, which may be an older one, such as Asia/Calcutta."""
    return str(get_global("zone_aliases").get(zone, zone))


def _is_two_letters(wanted: str) -> bool:
    """Tell whether a text is two letters, other than a nickname such as "uk"."""
    return bool(re.fullmatch("[a-z]{2}", wanted)) and wanted not in _NICKNAMES


def _initials(zone: str) -> str:
    return "".join(word[0] for word in _city(zone).lower().split("_"))


def _city(zone: str) -> str:
    return zone.rpartition("/")[2]


def _without_repeats(zones: list[str]) -> list[str]:
    return list(dict.fromkeys(zones))


@cache
def _zones() -> list[str]:
    """List every zone, the best known first.

    The list is tzdata's, since the system's own may hold names that another machine lacks.
    """
    listed = (files("tzdata") / "zones").read_text(encoding="utf-8").split()
    return _without_repeats([*_BEST_KNOWN.split(), *_countries(), *sorted(listed)])


def _zones_in_countries() -> list[str]:
    return [zone for zone in _zones() if zone in _countries()]


@cache
def _countries() -> dict[str, str]:
    """Map each zone that belongs to a country to that country's code."""
    lines = (files("tzdata") / "zoneinfo" / "zone.tab").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {zone: code for code, _, zone, *_ in rows}


@cache
def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    """Return a zone's offsets from UTC in January and in July."""
    return tuple(season.astimezone(ZoneInfo(zone)).utcoffset() for season in _SEASONS)


def _folded(name: str) -> str:
    """Return a name in lower case, without accents, and with underscores between its words."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return "_".join(plain.lower().replace("−", "-").split())
