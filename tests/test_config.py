import re
from pathlib import Path

import pytest

from bot import config
from bot.engine.refusal import Refused


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Return a function that writes a .env file in an empty folder, and loads the settings from it."""
    monkeypatch.chdir(tmp_path)
    for name in (*config.NAMES, "https_proxy", "NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)

    def load(text, encoding="utf-8"):
        Path(".env").write_text(text, encoding, newline="")
        return config.load()

    return load


def value_of(name, settings):
    """Return the setting that a name such as HOLECARD_BACKUPS stands for."""
    return getattr(settings, name.removeprefix("HOLECARD_").lower())


def test_a_file_saved_by_notepad_is_read_like_a_clean_one(load):
    clean = load("DISCORD_TOKEN=a.b-c\nHOLECARD_DATABASE=my games/é$x.db\nHOLECARD_LOG_LEVEL=DEBUG\n")
    untidy = 'DISCORD_TOKEN = "a.b-c " # mine\r\n\r\n# Data\r\n'
    untidy += "  holecard_database='my games/é$x.db'\r\nexport HOLECARD_LOG_LEVEL= debug "
    assert load(untidy, "utf-8-sig") == clean == config.Settings("a.b-c", Path("my games/é$x.db").resolve(), "DEBUG")
    assert "a.b-c" not in repr(clean)


def test_the_environment_wins_unless_it_is_empty(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("HOLECARD_LOG_LEVEL", "error")
    settings = load("DISCORD_TOKEN=saved\nHOLECARD_LOG_LEVEL=DEBUG")
    assert settings.token == "saved"
    assert settings.log_level == "ERROR"


def test_the_example_file_gives_the_defaults(load):
    example = Path(__file__).parents[1] / ".env.example"
    assert load(example.read_text()) == load("")


@pytest.mark.parametrize(
    ("text", "encoding", "why"),
    [("DISCORD_TOKEN=a", "utf-16", "encoding UTF-8"), ('HOLECARD_DATABASE="C:\\temp\\a.db"', "utf-8", "double quotes")],
)
def test_a_file_that_would_be_misread_is_refused(load, text, encoding, why):
    with pytest.raises(Refused, match=why):
        load(text, encoding)


def test_a_file_that_notepad_named_is_pointed_out(load):
    Path(".env.txt").write_text("DISCORD_TOKEN=a")
    with pytest.raises(Refused, match="rename it"):
        config.check_token(config.load().token)


@pytest.mark.parametrize("line", ['HOLECARD_DATABASE="b.db', "DISCORD_TOKEN: abc", "a.bare.token"])
def test_a_line_that_cannot_be_read_is_named_and_not_repeated(load, line):
    with pytest.raises(Refused, match=r"^Line 3 of") as refusal:
        load(f"# Mine\r\n\r\n{line}\r\n")
    assert line not in str(refusal.value)


@pytest.mark.parametrize("typed", ["$HOME/h.db", "${HOME}/h.db", "~/h.db"])
def test_the_home_folder_is_understood(load, typed):
    assert load(f"HOLECARD_DATABASE={typed}").database == Path.home().resolve() / "h.db"


def test_a_database_that_is_in_a_folder_called_dollar_home_stays_in_use(load):
    Path("$HOME").mkdir()
    Path("$HOME/h.db").touch()
    assert load("HOLECARD_DATABASE=$HOME/h.db").database == Path("$HOME/h.db").resolve()


def test_a_proxy_is_used_unless_discord_is_exempt(load, monkeypatch):
    assert load("HTTPS_PROXY=proxy.invalid:3128").proxy == "http://proxy.invalid:3128"
    with pytest.raises(Refused, match="HTTP proxy"):
        load("HTTPS_PROXY=socks5://proxy.invalid")
    monkeypatch.setenv("NO_PROXY", "discord.com")
    assert load("HTTPS_PROXY=proxy.invalid:3128").proxy is None


@pytest.mark.parametrize("name", ["HOLECARD_DATABASE", "HOLECARD_BACKUPS"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("“/srv/My Bot/h.db”", "/srv/My Bot/h.db"),
        ("„/srv/h.db“", "/srv/h.db"),
        ("'/srv/Bot #2/h.db'", "/srv/Bot #2/h.db"),
        ("/srv/Bot#2/h.db", "/srv/Bot#2/h.db"),
        ("/srv/h.db #2, which was /old/h.db", "/srv/h.db"),
        ("/srv/Bot # the synced one", "/srv/Bot"),
        (
            r"/Users/ann/Mobile\ Documents/com\~apple\~CloudDocs/h.db ",
            "/Users/ann/Mobile Documents/com~apple~CloudDocs/h.db",
        ),
        (r"'/srv/Ann\ \&\ Bo\ \(cards\)'", "/srv/Ann & Bo (cards)"),
    ],
)
def test_a_path_is_the_one_that_was_meant(load, name, typed, meant):
    assert value_of(name, load(f"{name}={typed}")) == Path(meant)


@pytest.mark.parametrize("name", ["HOLECARD_DATABASE", "HOLECARD_BACKUPS"])
@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("/srv/Bot #2/holecard.db", "/srv/Bot"),
        ("/srv/Bot # 2", "/srv/Bot"),
        ("“/srv/Bot #2/h.db”", "“/srv/Bot"),
        ("“/srv/h.db", "“/srv/h.db"),
        ("%APPDATA%/h.db", "%APPDATA%/h.db"),
        ("$NOWHERE/h.db", "$NOWHERE/h.db"),
        ("C:/Users/Ann/h.db", "C:/Users/Ann/h.db"),
        (r"backups\daily", r"backups\daily"),
        ("https://www.dropbox.com/scl/fo/abc?dl=0", "https://www.dropbox.com/scl/fo/abc?dl=0"),
        ("drive.google.com/drive/folders/abc", "drive.google.com/drive/folders/abc"),
        ("file:///srv/h.db", "file:///srv/h.db"),
    ],
)
def test_a_path_that_may_be_misread_is_refused_as_it_was_read(load, name, typed, read):
    with pytest.raises(Refused, match=f"^{name} is read as {re.escape(read)},"):
        load(f"{name}={typed}")


@pytest.mark.parametrize("name", ["HOLECARD_DATABASE", "HOLECARD_BACKUPS"])
@pytest.mark.parametrize("word", ["off", "None", "false", "0", "aus", "Google Drive", ":memory:"])
def test_a_word_that_names_nothing_is_not_taken_for_a_new_folder_or_file(load, name, word):
    full_path = str(Path(word).absolute())
    with pytest.raises(Refused, match=f"^{name} is read as {re.escape(full_path)}, which is not there"):
        load(f"{name}={word}")
    assert value_of(name, load(f"{name}=./{word}")).name == word


@pytest.mark.parametrize("typed", ["backups", r"My\ Backups", "my.site/backups"])
def test_a_folder_of_backups_that_is_there_as_typed_stays_in_use(load, typed):
    Path(typed).mkdir(parents=True)
    assert load(f"HOLECARD_BACKUPS={typed}").backups == Path(typed).absolute()


@pytest.mark.parametrize("typed", ["dropbox.com", "n/a", "me@nas:/backups"])
def test_a_folder_of_backups_must_begin_somewhere_that_is_there(load, typed):
    with pytest.raises(Refused, match="which is not there"):
        load(f"HOLECARD_BACKUPS={typed}")
