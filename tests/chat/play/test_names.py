"""These tests check that people's names are shown safely, told apart and kept current."""

import re
from dataclasses import replace

import pytest

from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.markdown import name
from bot.chat.kit.rendering import TEXT_LIMIT, render
from bot.chat.personal.messages.history import history_message
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.language.phrases import ENGLISH
from bot.preferences import Look
from bot.presets import preset
from bot.store.rounds import history
from tests.chat.club import BLACKJACK, WEEK, text
from tests.rig.messages import walk
from tests.store.games import ANN, HERE, HOME, plays, tables_on


def nicknamed(club, username, nick):
    return club.guild.add_member(club.env.create_user(username), nick=nick)


def is_a_link(markdown):
    """Tell whether Discord would find a link or an invite in some text, as it does with or without backslashes."""
    return bool(re.search(r"\w\.\w|://", markdown.replace("\\", "")))


@pytest.mark.parametrize("raw", ["https://a.example", "[x](http://a.example)", "1.example/a", "discord\u200b.gg/abc"])
def test_no_name_becomes_a_link(raw):
    assert not is_a_link(str(name(raw)))


async def test_a_name_is_no_invite_at_a_table_on_a_board_or_in_a_headline(club):
    seller = nicknamed(club, "seller", "discord.gg/abc123")
    await plays(club, c.Actor(seller.id, "discord.gg/abc123"), [BLACKJACK] * 9)
    await club.play_alone(seller, BLACKJACK)
    shown = [club.text, await club.says(club.ann, "leaderboard")]
    await club.jump(WEEK)
    shown += [text(club.public()[-1]), await club.says(club.ann, "champions")]
    assert "wins the week" in shown[2]
    for message in shown:
        assert "gg/abc123" in message
        assert not is_a_link(message)


async def test_namesakes_and_a_blank_name_are_told_apart_at_a_table_and_on_a_board(club):
    first = nicknamed(club, "annie", "Ann")
    second = nicknamed(club, "anna", "Ann\u200b")
    blank = nicknamed(club, "ghost", "\u3164")
    await club.gather(first, second, blank, cards="Ts Th Td 9c Ks Kh Kd 9d")
    names = {first: "**Ann (annie)**", second: "**Ann (anna)**", blank: "**ghost**"}
    for person, shown in names.items():
        assert f"{shown} to play" in club.text
        await club.tap(person, "Stand")
    assert re.findall(r"\*\*.+\*\*", await club.says(club.bo, "leaderboard")) == list(names.values())


async def test_a_board_shows_the_new_name_of_whoever_asks_for_it(club):
    await club.play_alone(club.ann, BLACKJACK)
    with club.env._bot_scope():
        club.env.backend.edit_member(club.guild.id, club.ann.id, {"nick": "Annabel"})
    assert "**Annabel** +1½" in await club.says(club.ann, "leaderboard")


async def test_a_dealers_history_fits_with_long_names_and_many_splits(db, stack, ann_deals_first):
    players = [c.Actor(number, f"{'_' * 31}{number}") for number in (1, 2, 3)]
    tables = tables_on(db)
    await tables.gather(HERE, replace(HOME, rules=preset("fun21"), rotate=True, deal_every=4), [ANN, *players])
    stack(*["Ts Th Td Tc " * 8] * 4)
    await tables.request(HERE, c.Stake(ANN))
    for _ in range(4):
        for player in players:
            await tables.request(HERE, c.Stake(player))
        for player in players:
            for move in [Move.SPLIT] * 3 + [Move.STAND] * 4:
                await tables.request(HERE, c.Play(player, move))
        if tables.registry.view(HERE).asked:
            await tables.request(HERE, c.Play(ANN, Move.STAND))
    await tables.stop()

    page = await history.page(db, HERE.guild, ANN.id, 0)
    parts = (await render(history_message(page, CardEmojis().writer(Look.COMPACT)), ENGLISH)).parts
    shown = "".join(node["content"] for node in walk(parts) if node["type"] == 10)
    assert len(shown) <= TEXT_LIMIT
    assert "\n…\n" in shown
    assert len(page.rounds) == 4
    for record in page.rounds:
        assert record.code in shown
