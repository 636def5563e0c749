import discord
import pytest

from tests.chat.club import BLACKJACK, DAY, LOSE, MINUTE, SIXTEEN, WEEK, WIN, answer, buttons, text
from tests.chat.conversations import remove_the_bot
from tests.chat.shortcuts import skip
from tests.store.games import plays


@pytest.fixture
async def wall(club):
    """Make a channel, and put the standing board up in it."""
    channel = club.guild.create_text_channel("league")
    await club.slash(club.admin, "settings board", channel=channel)
    return channel


def board(club, channel):
    (message,) = club.public(channel)
    return message


def shown(club, channel):
    return text(board(club, channel))


def edits(club, channel):
    """Count the bot's edits of messages in a channel."""
    return sum(f"/channels/{channel.id}/" in sent.path for sent in club.requests("PATCH", ""))


async def test_the_one_message_comes_to_show_the_top_ten_and_todays_best(club, wall):
    first = board(club, wall)
    assert "Nobody has played yet" in text(first)
    await plays(club, club.bo, [LOSE])
    for person in (*club.people[2:], *map(club.member, ("Ida", "Jo", "Kit"))):
        await plays(club, person, [BLACKJACK])
    club.stack(BLACKJACK)
    await club.slash(club.ann, "deal", stake=2, alone=True)
    await club.wait(MINUTE + 1)
    words = shown(club, wall)
    assert "🥇 **Ann** +3 · 1 round (9 to go)" in words
    assert words.count("to go") == 10
    assert "**Bo**" not in words
    assert "Best today: **Ann** +3" in words
    assert board(club, wall).id == first.id
    assert f"**Leaderboard's channel**: <#{wall.id}>" in await club.says(club.admin, "settings show")


@pytest.mark.usefixtures("small_stakes")
async def test_play_gives_your_own_table_and_leaves_the_board_alone(club, wall):
    club.stack(WIN)
    table = answer(await club.tap(club.ann, "Play", board(club, wall)))
    assert table.ephemeral
    await club.tap(club.ann, "Stand", table)
    assert club.nets() == [[1]]
    assert buttons(board(club, wall)) == ["Play", "My rank"]


async def test_my_rank_tells_only_you_your_place_whatever_game_you_are_in(club, wall):
    await plays(club, club.ann, [BLACKJACK])
    await plays(club, club.bo, [WIN])
    club.stack(SIXTEEN)
    await club.slash(club.bo, "deal", rules="points", alone=True)
    rank = answer(await club.tap(club.bo, "My rank", board(club, wall)))
    assert rank.ephemeral
    assert "+1 · rank 2 · 1 round" in text(rank)
    stranger = text(answer(await club.tap(club.cy, "My rank", board(club, wall))))
    assert stranger.startswith("**Today**")
    assert "No ranked rounds yet" in stranger


async def test_it_is_edited_at_most_once_a_minute_even_across_a_restart(club, wall):
    await club.play_alone(club.ann, BLACKJACK, BLACKJACK)
    await club.wait(50)
    assert edits(club, wall) == 0
    await club.wait(11)
    assert edits(club, wall) == 1
    await club.play_alone(club.bo, BLACKJACK)
    await club.restart()
    await club.wait(45)
    assert edits(club, wall) == 1
    await club.wait(16)
    assert edits(club, wall) == 2
    assert "**Bo**" in shown(club, wall)
    await club.restart()
    await club.wait(20 * MINUTE)
    assert edits(club, wall) == 2


async def test_the_day_turns_on_it_though_nobody_plays(club, wall):
    await plays(club, club.ann, [BLACKJACK] * 10)
    await club.jump(DAY - 10 * MINUTE)
    assert "Best today: **Ann** +15" in shown(club, wall)
    await club.wait(11 * MINUTE)
    assert "Best today" not in shown(club, wall)
    assert "🥇 **Ann** +15" in shown(club, wall)


async def test_it_moves_to_another_channel_and_comes_down_when_turned_off(club, wall):
    other = club.guild.create_text_channel("other")
    await club.slash(club.admin, "settings board", channel=other)
    assert len(club.public(wall)) == 0
    assert len(club.public(other)) == 1
    assert "**Leaderboard's channel**: none" in await club.says(club.admin, "settings board", off=True)
    await club.restart()
    await club.play_alone(club.ann, BLACKJACK)
    await club.wait(2 * MINUTE)
    assert club.public(other) == []
    assert edits(club, other) == 0
    assert edits(club, wall) == 0


async def test_it_stops_when_its_message_is_deleted(club, wall):
    await club.admin.delete(board(club, wall))
    for _ in range(2):
        await club.play_alone(club.ann, BLACKJACK)
        await club.wait(2 * MINUTE)
    assert club.public(wall) == []
    assert edits(club, wall) == 1
    assert "**Leaderboard's channel**: none" in await club.says(club.admin, "settings show")


async def test_a_channel_that_the_bot_may_not_post_in_is_refused_and_the_board_stays(club, wall):
    muted = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=muted)
    assert f"cannot post in <#{news.id}>" in await club.says(club.admin, "settings board", channel=news)
    assert len(club.public(news)) == 0
    assert len(club.public(wall)) == 1


async def test_an_edit_that_failed_is_made_up(club, wall):
    await club.play_alone(club.ann, BLACKJACK)
    club.env.inject_error("PATCH", f"/channels/{wall.id}/*", status=503, times=None)
    await club.wait(MINUTE + 1)
    assert "Ann" not in shown(club, wall)
    club.clear_errors()
    await club.wait(MINUTE)
    assert "**Ann**" in shown(club, wall)


async def test_someone_removed_or_forgotten_leaves_every_line_of_it(club, wall):
    async def shown_after_the_next_edit():
        await club.wait(MINUTE + 1)
        return shown(club, wall)

    await plays(club, club.ann, [BLACKJACK] * 10)
    await skip(club, WEEK + 5 * MINUTE)
    await plays(club, club.ann, [BLACKJACK])
    await club.play_alone(club.bo, WIN)
    with_ann = await shown_after_the_next_edit()
    assert with_ann.count("**Ann**") == 3
    await club.slash(club.admin, "settings remove", member=club.ann)
    without = await shown_after_the_next_edit()
    assert "Ann" not in without
    assert "Best today: **Bo** +1" in without
    await club.slash(club.admin, "settings readmit", member=club.ann)
    assert await shown_after_the_next_edit() == with_ann
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    assert await shown_after_the_next_edit() == without


async def test_a_board_that_has_not_changed_takes_no_turn_from_those_that_have(club, wall, monkeypatch):
    pacer = club.bot.boards.outbox.pacer
    count_if_allowed = pacer.background_turn
    turns = 0

    def take_a_counted_turn():
        nonlocal turns
        turns += 1
        return count_if_allowed()

    monkeypatch.setattr(pacer, "background_turn", take_a_counted_turn)
    await club.wait(31 * MINUTE)
    assert turns == 0
    club.stack(BLACKJACK)
    await club.slash(club.ann, "deal")
    await club.wait(1)
    assert turns == 1
    assert "**Ann**" in shown(club, wall)


async def test_it_is_left_alone_once_the_bot_has_been_removed(club, wall):
    await remove_the_bot(club)
    await club.play_alone(club.ann, WIN, alone=True)
    await club.wait(2 * MINUTE)
    assert club.nets() == [[1]]
    assert club.requests("PATCH", f"/messages/{board(club, wall).id}") == []
