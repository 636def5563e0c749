"""These tests cover the card that ends someone's day."""

import pytest

from tests.chat.club import BLACKJACK, DAY, LOSE, PUSH, SIXTEEN, WIN, answer, buttons, text


@pytest.fixture(autouse=True)
async def four_a_day(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=4)


def cards(club, who):
    """List the cards of their day that someone has been sent."""
    return [message for message in club.private(who) if "Your day" in text(message)]


@pytest.mark.usefixtures("small_stakes")
async def test_the_last_ranked_round_brings_the_card_once_and_the_stakes_stay(club):
    await club.play_alone(club.bo, BLACKJACK, stake=3)
    await club.play_alone(club.cy, LOSE)
    club.stack(WIN, BLACKJACK, SIXTEEN, PUSH, WIN)
    table = answer(await club.slash(club.ann, "deal", alone=True))
    for label in ("Stand", "Stake 1", "Stake 1", "Stand", "Stake 1"):
        await club.tap(club.ann, label, table)
    assert cards(club, club.ann) == []
    card = answer(await club.tap(club.ann, "Stand", table))
    assert text(card) == (
        "## Your day: +1½\n-# 1 Jan 2026\n🟩🟨🟥⬜\n🥈 Rank **2** of 3 for the day\n🎯 **67%** best moves\n"
        "📅 Week **+1½** · rank 2 of 3\n-# 3 behind **Bo**\n"
        "💡 You staked less than 3 all day. Titles go to the largest gain, so smaller stakes seldom win one."
    )
    await club.restart()
    for label in ("Stake 1", "Stand"):
        await club.tap(club.ann, label, table)
    assert len(cards(club, club.ann)) == 1
    assert "unranked" in text(table)


async def test_a_last_round_that_is_settled_after_the_day_turns_brings_the_card_of_its_deal(club):
    await club.jump(DAY - 10)
    await club.play_alone(club.ann, *[BLACKJACK] * 3, alone=True)
    club.stack(WIN)
    table = answer(await club.slash(club.ann, "deal", alone=True))
    await club.wait(20)
    card = answer(await club.tap(club.ann, "Stand", table))
    assert text(card).startswith("## Your day: +5½\n-# 1 Jan 2026\n")
    assert text(answer(await club.tap(club.ann, "Share", card))).startswith("## Ann's day: +5½")


async def test_it_is_shared_once_a_day_across_a_restart(club):
    await club.play_alone(club.ann, *[BLACKJACK] * 4, alone=True)
    (card,) = cards(club, club.ann)
    shared = answer(await club.tap(club.ann, "Share", card))
    assert not shared.ephemeral
    assert text(shared)[:17] == "## Ann's day: +6\n"
    assert buttons(shared) == ["Play"]
    await club.restart()
    again = answer(await club.slash(club.ann, "balance"))
    assert "already" in await club.refusal(club.tap(club.ann, "Share", again))
    await club.jump(DAY)
    await club.play_alone(club.ann, *[LOSE] * 4, alone=True)
    assert "🟥🟥🟥🟥\n🎲 Rank **1** of 1" in text(answer(await club.tap(club.ann, "Share", cards(club, club.ann)[-1])))
    assert len(club.public()) == 2


async def test_a_share_that_discord_refuses_can_be_tried_again(club):
    await club.play_alone(club.ann, *[BLACKJACK] * 4, alone=True)
    (card,) = cards(club, club.ann)
    club.env.inject_error("POST", "*/callback", status=400, code=200000, times=1)
    await club.tap(club.ann, "Share", card)
    await club.tap(club.ann, "Share", card)
    assert len(club.public()) == 1


async def test_it_is_not_shared_where_the_bot_may_not_be_seen(club):
    await club.play_alone(club.ann, *[BLACKJACK] * 4, alone=True)
    (card,) = cards(club, club.ann)
    await club.admin.select(
        answer(await club.slash(club.admin, "settings channels")), [club.guild.create_text_channel("x")]
    )
    assert "other channels" in await club.refusal(club.tap(club.ann, "Share", card))
    assert "Share" not in buttons(answer(await club.slash(club.ann, "balance")))
    assert club.public() == []


async def test_at_a_shared_table_balance_has_the_day_so_far_and_then_the_card(club):
    await club.play_alone(club.ann, *[BLACKJACK] * 3, alone=True)
    await club.gather(club.ann, club.bo, cards="Ts Th 9c Ks Kh 8c")
    await club.tap(club.ann, "Stand")
    assert "**Today**\n+4½ · rank 1 of 1\n🟨🟨🟨\n" in await club.says(club.ann, "balance")
    await club.tap(club.bo, "Stand")
    assert cards(club, club.ann) == []
    assert "Your day: +5½" in text(answer(await club.tap(club.ann, "Leave")))
    assert "Your day: +5½" in await club.says(club.ann, "balance")


async def test_with_no_limit_a_day_can_be_shared_from_ten_rounds(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=0)
    await club.play_alone(club.ann, *[BLACKJACK] * 9, alone=True)
    assert buttons(answer(await club.slash(club.ann, "balance"))) == ["More"]
    await club.play_alone(club.ann, *[BLACKJACK] * 2, alone=True)
    balance = answer(await club.slash(club.ann, "balance"))
    assert "Share" in buttons(balance)
    assert f"{'🟨' * 10}\n🟨\n" in text(balance)


async def test_a_screen_reader_gets_counts_and_a_forgotten_day_cannot_be_shared(club):
    await club.slash(club.ann, "preferences", look="text")
    await club.play_alone(club.ann, WIN, WIN, LOSE, PUSH, alone=True)
    (card,) = cards(club, club.ann)
    assert "2 won · 1 lost · 1 even" in text(card)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    assert "nothing to share" in await club.refusal(club.tap(club.ann, "Share", card))
    assert await club.db.read("SELECT * FROM day_cards") == []
