import pytest

from tests.rig.players import deal_until, whose_turn


@pytest.fixture
async def hand(wire):
    """Start the bot, and return Ann and her table, where she is alone and in mid-hand."""
    await wire.start()
    ann = wire.user("Ann")
    return ann, await deal_until(wire, ann, wire.channels[0], whose_turn)
