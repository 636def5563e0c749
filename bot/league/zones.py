"""Time zones, as people type them."""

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
_EXAMPLES = ["America/New_York", "Europe/Berlin", "Asia/Tokyo"]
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
    why = phrase(
        "{typed} is not one time zone. Pick from the list, such as {examples}.",
        typed=quoted(typed),
        examples=either(map(zone_label, suggest_zones(typed)[:4] or _EXAMPLES)),
    )
    raise Refused(why)


def suggest_zones(typed: str) -> list[str]:
    """List the zones that may be meant, the likeliest first. This blocks."""
    wanted = _folded(typed)
    if _is_two_letters(wanted):
        by_initials = [zone for zone in _BEST_KNOWN.split() if _initials(zone) == wanted]
        if likely := [*by_initials, *_meant(wanted)]:
            return list(dict.fromkeys(likely))
    if len(wanted) > 1 and (meant := _meant(wanted)):
        return meant
    holding = [zone for zone in _zones() if wanted in _folded(zone) and not zone.startswith("Etc/")]
    holding.sort(key=lambda zone: not _folded(zone).rpartition("/")[2].startswith(wanted))
    begun = [name for name in _by_name() if name.startswith(wanted)] if len(wanted) > 1 else []
    names = begun or ([] if holding else get_close_matches(wanted, _by_name(), cutoff=0.8))
    return list(dict.fromkeys([*holding, *(zone for name in names for zone in _by_name()[name])]))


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
    """Return the zones that each name can mean, in lower case and without accents.

    English wins over other languages, and a zone's own name over those. An abbreviation wins over an old zone such as
    EST, which keeps no summer time, though the places that people call EST do.
    """
    translated = _places(code for code in catalogues.NAMES if code != "en")
    english = _places(["en"])
    for nickname, country in _NICKNAMES.items():
        english[nickname] = _by_country()[country]
    own = {_folded(zone): [zone] for zone in _zones()}
    abbreviations = {name: zones + english.get(name, []) * (len(name) == 2) for name, zones in _abbreviations().items()}
    return {name: zones for name, zones in (translated | english | own | abbreviations).items() if name and zones}


def _places(languages: Iterable[str]) -> dict[str, list[str]]:
    """Return the zones of each city, country and region's time, as Babel names them in these languages."""
    found = defaultdict[str, list[str]](list)
    for locale in map(Locale.parse, languages):
        for zone in _zones():
            city = locale.time_zones.get(_babels_name(zone), {}).get("city") or zone.rpartition("/")[2]
            found[_folded(city)].append(zone)
        for country, zones in _by_country().items():
            for name in (country, locale.territories.get(country, "")):
                found[_folded(name)].extend(zones)
        for region, zones in _by_region().items():
            for name in locale.meta_zones.get(region, {}).get("long", {}).values():
                found[_folded(name)].extend(zones)
    return dict(found)


def _abbreviations() -> dict[str, list[str]]:
    found = defaultdict[str, list[str]](list)
    for zone in _BEST_KNOWN.split():
        for name in {(season.astimezone(ZoneInfo(zone)).tzname() or "").lower() for season in _SEASONS} - {"gmt"}:
            found[name].append(zone)
            if re.fullmatch("[ecmp]st", name) and zone.startswith("America/"):
                found[f"{name[0]}t"].append(zone)
    return found


@cache
def _by_country() -> dict[str, list[str]]:
    """Return each country's zones. One with a well-known clock and one other, as for some islands, has the first."""
    found = defaultdict[str, list[str]](list)
    for zone in filter(_countries().__contains__, _zones()):
        found[_countries()[zone]].append(zone)
    for country, zones in found.items():
        if len(set(map(_offsets, zones))) == 2:
            found[country] = _best_known_among(zones)
    return found


@cache
def _by_region() -> dict[str, list[str]]:
    """Return the zones that stand for each of Babel's regions of time, such as Eastern Time."""
    found = defaultdict[str, list[str]](list)
    for zone in filter(_countries().__contains__, _zones()):
        found[get_global("meta_zones").get(_babels_name(zone), "")].append(zone)
    return {region: _best_known_among(zones) for region, zones in found.items()}


def _best_known_among(zones: list[str]) -> list[str]:
    return [zone for zone in zones if zone in _BEST_KNOWN.split()] or zones


def _babels_name(zone: str) -> str:
    """Return the name under which Babel files a zone, which may be an older one, such as Asia/Calcutta."""
    return str(get_global("zone_aliases").get(zone, zone))


def _is_two_letters(wanted: str) -> bool:
    return bool(re.fullmatch("[a-z]{2}", wanted)) and wanted not in _NICKNAMES


def _initials(zone: str) -> str:
    return "".join(word[0] for word in zone.rpartition("/")[2].lower().split("_"))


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
