"""These tests check which taps lend their token to a kept message."""

from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from bot.chat.kit.kept import KeptMessage, Route
from bot.chat.kit.sent import SentMessage

KEPT = 20


class Blank(KeptMessage):
    """This kept message has nothing to show, has no token, and notes the ids of the messages that it deletes."""

    def __init__(self):
        super().__init__(Mock(), guild=1, channel=None)
        self.sent = SentMessage(KEPT, None)
        self.deleted = []

    async def draw(self):
        return None

    def delete_soon(self, unwanted):
        self.deleted.append(unwanted.id)


def tap_on(message_id):
    """Return a stand-in for the reply to a tap, which Discord lets the bot acknowledge."""
    return SimpleNamespace(
        origin=SimpleNamespace(tapped=message_id),
        defer=AsyncMock(),
        acknowledged=True,
        tapped_message=SentMessage(message_id, None, token=Mock()),
    )


async def test_a_tap_on_an_older_message_is_acknowledged_and_the_newer_message_stays():
    message = Blank()
    reply = tap_on(KEPT - 1)
    await message.take_up(reply)
    reply.defer.assert_awaited_once()
    assert message.id == KEPT
    assert message.deleted == []


@pytest.mark.parametrize(("tapped", "deleted"), [(KEPT, []), (KEPT + 1, [KEPT])], ids=["the same", "a newer one"])
async def test_a_tap_on_the_same_message_or_a_newer_one_lends_its_token(tapped, deleted):
    message = Blank()
    await message.take_up(tap_on(tapped))
    assert message.id == tapped
    assert message.route is Route.TOKEN
    assert message.deleted == deleted
