"""What a host is told when the bot cannot start."""

import pytest


async def refusal(wire, *command, **environment):
    status, _, errors = await wire.run(*command or ["run"], **environment)
    assert (status, errors.count("\n")) == (2, 1), errors
    return errors


@pytest.mark.parametrize(
    ("environment", "why"),
    [
        ({"DISCORD_TOKEN": ""}, "`holecard play`"),
        ({"DISCORD_TOKEN": "wrong"}, "Reset Token"),
        ({"DISCORD_TOKEN": "Bot abc"}, "copy only the token"),
        ({"HOLECARD_LOG_LEVEL": "loud"}, "choose DEBUG"),
        ({"HOLECARD_DATABASE": "/dev/null/holecard.db"}, "cannot be written"),
    ],
)
async def test_a_bad_setting_ends_with_one_sentence(wire, environment, why):
    assert why in await refusal(wire, **environment)


async def test_a_folder_is_no_database(wire):
    (wire.folder / "data").mkdir()
    assert "set HOLECARD_DATABASE to a file" in await refusal(wire, HOLECARD_DATABASE="data")
