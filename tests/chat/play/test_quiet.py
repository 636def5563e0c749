"""These tests check where and how often the bot lets itself be seen."""

import pytest

from tests.chat.club import BLACKJACK, GAME_OVER, MINUTE, SIXTEEN, WEEK, WIN, answer, buttons, text
from tests.chat.shortcuts import has_played


async def keep_to(club, *channels):
    """Have the admin keep the bot to these channels, and return what the menu then says."""
    menu = answer(await club.slash(club.admin, "settings channels"))
    await club.admin.select(menu, channels)
    return text(menu)


@pytest.mark.usefixtures("small_stakes")
async def test_outside_the_chosen_channels_every_answer_is_private_and_deal_gives_an_own_table(club):
    games = club.guild.create_text_channel("games")
    assert f"<#{games.id}>" in await keep_to(club, games)
    club.stack(WIN)
    assert "Stand" in buttons(answer(await club.slash(club.ann, "deal")))
    for command in ("stand", "leaderboard", "champions", "stats", "table show", "table standings", "table close"):
        await club.slash(club.ann, command)
    assert buttons(answer(await club.slash(club.ann, "table open"))) == ["Play alone"]
    assert club.public() == []
    assert club.nets() == [[1]]
    await club.jump(WEEK)
    assert club.public() == []
    assert "The week is over" in text(club.public(games)[-1])


async def test_a_thread_follows_its_channel_and_no_choice_means_everywhere(club):
    other = club.guild.create_text_channel("other")
    thread_here = club.thread(club.channel)
    thread_elsewhere = club.thread(other)
    await keep_to(club, club.channel)
    assert not (await club.slash(club.ann, "deal", thread_here)).ephemeral
    assert (await club.slash(club.ann, "deal", thread_elsewhere)).ephemeral
    assert "everywhere" in await keep_to(club)
    assert not (await club.slash(club.bo, "deal", other)).ephemeral


async def test_a_table_in_a_channel_that_is_left_out_finishes_its_round_and_posts_nothing_more(club):
    await club.gather(club.ann, club.bo, cards="Ts Th 9c Ks Kh 8c")
    table = club.table.id
    await keep_to(club, club.guild.create_text_channel("games"))
    await club.wait(30)
    assert (await club.slash(club.ann, "stand")).ephemeral
    await club.tap(club.bo, "Stand")
    assert "other channels" in await club.refusal(club.tap(club.bo, "Play again"))
    assert [message.id for message in club.public()] == [table]
    assert club.nets() == [[1, 1]]


async def test_the_channel_menu_is_refused_to_someone_who_is_no_longer_an_admin(club):
    menu = answer(await club.slash(club.admin, "settings channels"))
    club.role_ids(club.admin).clear()
    assert "Manage Server" in await club.refusal(club.admin.select(menu, [club.channel]))


@pytest.mark.parametrize("command", ["leaderboard", "champions", "stats", "table standings"])
async def test_a_repeated_command_is_public_once_a_minute(club, command):
    await has_played(club, club.ann, BLACKJACK)
    await club.play_alone(club.bo, BLACKJACK)
    assert not (await club.slash(club.ann, command)).ephemeral
    assert (await club.slash(club.ann, command)).ephemeral
    assert not (await club.slash(club.bo, command)).ephemeral
    await club.wait(59)
    assert (await club.slash(club.ann, command)).ephemeral
    await club.wait(2)
    assert not (await club.slash(club.ann, command)).ephemeral


async def test_a_refused_command_does_not_use_the_minute(club):
    await club.slash(club.ann, "leaderboard", period="soon")
    assert not (await club.slash(club.ann, "leaderboard")).ephemeral


@pytest.mark.parametrize("opening", ["deal", "table open", "Play again"])
async def test_opening_and_closing_tables_adds_one_message_a_minute(club, opening):
    async def open_and_close():
        club.stack(SIXTEEN)
        if opening == "Play again":
            await club.tap(club.ann, opening)
        else:
            await club.slash(club.ann, opening)
        assert "Play again" not in club.buttons
        await club.slash(club.ann, "table close")
        assert club.buttons == GAME_OVER

    first = (await club.slash(club.ann, "table open")).response.id
    await club.slash(club.ann, "table close")
    for _ in range(4):
        await open_and_close()
    assert [message.id for message in club.public()] == [first]
    await club.wait(MINUTE + 1)
    await open_and_close()
    assert len(club.public()) == 2


@pytest.mark.parametrize("command", ["deal", "table show"])
async def test_bringing_the_table_down_again_and_again_posts_it_once_a_minute(club, command):
    await club.gather(club.ann, club.bo, cards="Ts Th 9c Ks Kh 8c")
    posted = []
    for _ in range(3):
        await club.slash(club.ann, command)
        posted.append(club.table.id)
    assert len(set(posted)) == 1
