import pytest

from bot.engine.refusal import Refused
from bot.league.zones import find_zone, suggest_zones, zone_label

TYPED = {
    "America/New_York": [
        "America/New_York",
        " america/NEW york ",
        "new york",
        "EST",
        "edt",
        "Eastern Time",
        "Нью-Йорк",
    ],
    "Etc/GMT+5": ["GMT-5", "utc −5", "-05:00", "Etc/GMT+5"],
    "Etc/GMT-5": ["Etc/GMT-5", "UTC+5"],
    "Etc/GMT-2": ["UTC+2", "+0200"],
    "Etc/GMT-1": ["+01:00"],
    "UTC": ["utc", "UTC+0"],
    "Asia/Kolkata": ["UTC+5:30", "India", "Kalkutta"],
    "Europe/Paris": ["CEST", "CET", "France", "Mitteleuropäische Zeit"],
    "America/Sao_Paulo": ["São Paulo", "sao_paulo"],
    "Europe/Berlin": ["Germany", "Deutschland", "Allemagne", "Германия", "독일"],
    "Europe/London": ["UK", "United Kingdom", "BST"],
    "America/Los_Angeles": ["PST", "Pacific Time"],
    "Europe/Madrid": ["España", "espana", "Spain"],
    "Europe/Vienna": ["Wien", "Österreich"],
    "Asia/Tokyo": ["東京", "日本"],
    "Asia/Seoul": ["서울", "대한민국"],
    "Europe/Kyiv": ["Ukraine", "Украина"],
    "Europe/Warsaw": ["Polska", "Warszawa"],
}


@pytest.mark.parametrize(("typed", "zone"), [(typed, zone) for zone, ways in TYPED.items() for typed in ways])
def test_a_zone_is_found_however_it_is_typed(typed, zone):
    assert find_zone(typed) == zone
    assert suggest_zones(typed)[0] == zone


@pytest.mark.parametrize(
    ("typed", "likely"),
    [
        ("PT", "America/Los_Angeles or Europe/Lisbon"),
        ("LA", "America/Los_Angeles or Asia/Vientiane"),
        ("de", "Europe/Berlin"),
        ("NY", "America/New_York"),
        ("Deutschlnd", "Europe/Berlin"),
        ("Estados Unidos", "America/New_York, America/Chicago"),
        ("USA", "America/New_York, America/Chicago"),
        ("Brazil", "America/Sao_Paulo"),
        ("CST", "America/Chicago"),
        ("L.A.", "America/Los_Angeles"),
        ("NYC", "America/New_York"),
        ("heure de Paris", "Europe/Paris"),
        ("Berlin, Germany", "Europe/Berlin"),
        ("Londn", "Europe/London"),
        ("Amsterdm", "Europe/Amsterdam"),
        *((typed, "") for typed in ("Mars/Olympus", "../../etc/passwd", "Europe", " ", "UTC+25")),
    ],
)
def test_anything_else_is_refused_with_the_likeliest(typed, likely):
    with pytest.raises(Refused, match=f"(such as|Did you mean) {likely}"):
        find_zone(typed)


def test_a_fixed_offset_is_shown_as_people_write_it():
    assert list(map(zone_label, ("Etc/GMT+5", "Etc/GMT-14", "Europe/London"))) == ["UTC-5", "UTC+14", "Europe/London"]
