"""These tests cover the three looks: who gets which, and what each must say."""

import re
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.chat.pictures.felt import podium
from bot.chat.pictures.felt import table as table_picture
from bot.engine.table.terms import Limits
from bot.language.phrases import ENGLISH
from bot.preferences import Look
from tests.chat.club import BLACKJACK, LOSE, PUSH, SIXTEEN, WIN, answer, nodes, text
from tests.chat.play.table_room import table_room
from tests.chat.play.table_scenes import rehearse
from tests.chat.reading import nodes_of, words
from tests.chat.shortcuts import put_off_drawing
from tests.rig.messages import live_buttons
from tests.scenes import SCENES

room = pytest.fixture(table_room)
rehearsal = pytest.fixture(rehearse)


@pytest.fixture
async def felt(club):
    await club.choose_look(Look.FELT)
    return club


def alt_text(parts):
    return " ".join(item["description"] for node in parts for item in node.get("items", ()))


def prominent(message):
    """List the labels of a message's highlighted buttons."""
    return list(live_buttons(node for node in nodes_of(message) if node.get("style") == 1))


def draw(message):
    """Draw each of a message's pictures, and list their bytes."""
    return [file.make(ENGLISH) for file in message.files]


def note_the_pills(monkeypatch, picture):
    """Return a list that collects the words of each pill that a picture's module draws."""
    laid = []
    pill = picture.pill

    def noting(words, *rest):
        laid.append(words)
        return pill(words, *rest)

    monkeypatch.setattr(picture, "pill", noting)
    return laid


def forbid_files(club):
    """Make a channel in which nobody may attach files, and return it."""
    everyone = club.guild.default_role
    return club.guild.create_text_channel(
        "bare", overwrites={everyone: discord.PermissionOverwrite(attach_files=False)}
    )


@pytest.mark.usefixtures("small_stakes")
async def test_a_new_server_gets_the_felt(club):
    guild = club.env.create_guild("New")
    club.stack(SIXTEEN)
    table = answer(await club.slash(club.member("Zoe", guild), "deal", guild.create_text_channel("cards")))
    assert len(table.attachments) == 1
    assert "▶️ **Zoe** 16 · Dealer 10" in text(table).replace("\N{NO-BREAK SPACE}", " ")
    assert alt_text(nodes(table)) == (
        "Dealer. King of hearts, a hidden card. Zoe, to play, stake 1, pile 19. 10 of spades, 6 of diamonds. Total 16."
    )


async def test_a_tap_replaces_the_picture_in_one_request_and_keeps_its_size(felt):
    felt.stack("8s 6h 8d Tc 3h Ks Ts 9d")
    await felt.slash(felt.ann, "deal")
    pictures = [felt.download(felt.table.attachments[0])]
    for label in ("Split", "Double", "Stand"):
        before = len(felt.env.http_requests)
        await felt.tap(felt.ann, label)
        assert len(felt.env.http_requests) == before + 1
        (file,) = felt.table.attachments
        pictures.append(felt.download(file))
    assert len(set(pictures)) == 4
    assert len({Image.open(BytesIO(picture)).size for picture in pictures}) == 1


async def test_the_picture_is_the_same_whatever_the_hole_card(room):
    room.look = Look.FELT
    pictures = []
    for hole in ("9c", "2h"):
        room.stack(f"Ts Kh 6d {hole}")
        await room.deal(room.ann)
        pictures += draw(room.table)
        await room.close(room.ann)
    first, second = pictures
    assert first == second


@pytest.mark.parametrize("scene", ["seven", "extremes", "points"])
async def test_every_picture_is_small_and_has_alt_text(rehearsal, scene):
    sizes = []
    async for _, message in SCENES[scene](rehearsal):
        sizes += map(len, draw(message))
        assert bool(alt_text(nodes_of(message))) == bool(message.files)
    assert 0 < max(sizes) < 40_000


@pytest.mark.parametrize("scene", ["pontoon", "own"])
async def test_every_picture_in_discord_is_small_and_has_alt_text(felt, monkeypatch, scene):
    put_off = put_off_drawing(monkeypatch)
    sizes = []
    async for _, message in SCENES[scene](felt):
        for file in message.attachments:
            draw_it = put_off[felt.download(file)]
            sizes.append(len(draw_it()))
        assert bool(alt_text(nodes(message))) == bool(message.attachments)
    assert 0 < max(sizes) < 40_000


async def test_a_name_that_cannot_be_drawn_or_told_apart_is_a_number_that_the_text_repeats(room):
    room.look = Look.FELT
    names = ("Ольга 🎉", "مريم", "Bartholomew Maximilian the First", "Bartholomew Maximilian the Last", "#2")
    await room.gather(*map(room.member, names), cards="2s 3s 4s 5s 6s 9h 7s 8s 9s 2d 3d 9c")
    numbered = re.findall(r"Seat (#\d) is ([^·\n]+?)(?= ·|\n)", room.text)
    assert numbered == [("#2", f"\u2068{names[1]}\u2069"), ("#3", names[2]), ("#4", names[3]), ("#5", r"\#2")]


async def test_where_the_bot_may_not_attach_files_tables_are_compact_and_charts_are_words(felt):
    channel = forbid_files(felt)
    felt.stack(SIXTEEN, SIXTEEN)
    shown = [answer(await felt.slash(felt.ann, "deal", channel, alone=alone)) for alone in (False, True)]
    chart = answer(await felt.slash(felt.ann, "strategy", channel))
    for table in shown:
        assert "`10♠` `6♦` 16" in text(table)
        assert table.attachments == []
    assert "otherwise hit" in text(chart)
    assert chart.attachments == []


async def test_a_paint_that_is_refused_its_picture_goes_without(felt):
    felt.stack(SIXTEEN)
    await felt.slash(felt.ann, "deal")
    await felt.wind_down()
    felt.env.inject_error("PATCH", "*/messages/*", status=403, code=50013, times=1)
    await felt.restart()
    await felt.wait(3)
    assert "`10♠` `6♦` 16" in felt.text
    assert felt.table.attachments == []
    assert len(felt.public()) == 1
    await felt.tap(felt.ann, "Stand")
    assert len(felt.table.attachments) == 1


async def test_a_preference_rules_what_is_private_and_nothing_else(felt):
    assert "screen readers" in await felt.says(felt.ann, "preferences", look="text")
    await felt.restart()
    felt.stack(SIXTEEN, SIXTEEN, SIXTEEN)
    shared, own = [answer(await felt.slash(felt.ann, "deal", alone=alone)) for alone in (False, True)]
    other = answer(await felt.slash(felt.bo, "deal", alone=True))
    assert [len(table.attachments) for table in (shared, own, other)] == [1, 0, 1]
    await felt.wait(14 * 60)
    assert "10 of spades, 6 of diamonds" in await felt.says(felt.ann, "history")
    assert "Same as everyone here" in await felt.says(felt.ann, "preferences", look="server")
    await felt.tap(felt.ann, "Stand", own)
    assert len(own.attachments) == 1
    assert await felt.db.read("SELECT * FROM preferences") == []


async def test_a_changed_look_takes_the_picture_off_an_open_table(felt):
    felt.stack(SIXTEEN)
    await felt.slash(felt.ann, "deal")
    assert "**New tables**: Look `compact`" in await felt.says(felt.admin, "settings table", look="compact")
    await felt.tap(felt.ann, "Stand")
    assert felt.table.attachments == []


async def test_forgetting_someone_forgets_their_preferences(club):
    await club.slash(club.ann, "preferences", look="text")
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    assert await club.db.read("SELECT * FROM preferences") == []
    assert "Same as everyone here" in await club.says(club.ann, "preferences")


@pytest.mark.parametrize("scene", ["alone", "learning", "pontoon"])
async def test_the_text_look_has_no_picture_emoji_or_suit_sign(club, scene):
    await club.choose_look(Look.TEXT)
    shown = [(text(message), message.attachments) async for _, message in SCENES[scene](club)]
    assert any("of spades" in said for said, _ in shown)
    for said, files in shown:
        assert not files
        assert not re.search(r"<:\w+:|[♠♥♦♣]", said)


async def test_compact_results_differ_in_mark_and_colour(room):
    marks = []
    colours = set()
    for cards in (WIN, LOSE, PUSH, BLACKJACK):
        room.stack(cards)
        await room.deal(room.ann)
        if "Stand" in room.buttons:
            await room.tap(room.ann, "Stand")
        marks.append(re.search(r"(\S) \*\*Ann", room.text)[1])
        colours.add(nodes_of(room.table)[0]["accent_color"])
    assert marks == ["🟢", "🔻", "⚪", "✨"]
    assert len(colours) == 4


@pytest.mark.parametrize("look", Look)
async def test_every_look_offers_the_last_stake_announces_a_refill_and_shows_its_fingerprint(room, look):
    room.look = look
    await room.change_settings(limits=Limits(pile=100, max_stake=100))
    room.stack(LOSE, LOSE)
    await room.deal(room.ann, stake=37)
    await room.tap(room.ann, "Stand")
    assert prominent(room.table) == ["Stake 37"]
    assert "fresh pile" not in room.text
    await room.deal(room.ann, stake=63)
    assert re.search(r"\n-# Shuffle \w{24}$", room.text)
    await room.tap(room.ann, "Stand")
    assert "fresh pile 100" in room.text


async def test_a_shared_table_makes_the_commonest_last_stake_prominent(room):
    await room.open(room.ann)
    for person, stake in ((room.ann, 1), (room.bo, 3), (room.cy, 3)):
        await room.tap(person, f"Stake {stake}")
    room.stack("As Ah Ad 9c Ks Kh Kd 8c")
    await room.tap(room.ann, "Start")
    assert prominent(room.table) == ["Stake 3"]


async def test_nobody_is_crowned_when_the_dealer_wins(room):
    room.look = Look.FELT
    await room.gather(room.ann, room.bo, cards="Ts Th Kh 7d 7c Qc", rules="points", rounds=1)
    for person in (room.ann, room.bo):
        await room.tap(person, "Stand")
    assert "The dealer wins" in room.text
    assert [file.filename for file in room.table.files] == ["table.png"]


async def test_someone_with_their_own_look_gets_their_own_copy_of_a_shared_table(felt):
    await felt.gather(felt.ann, felt.bo, cards="Ts Th Kh 7d 7c Qc")
    await felt.slash(felt.bo, "preferences", look="text")
    copy = answer(await felt.slash(felt.bo, "table show"))
    assert copy.ephemeral
    assert "10 of hearts, 7 of clubs" in text(copy)


async def test_alt_text_calls_a_forgotten_player_someone(felt):
    await felt.gather(felt.ann, felt.bo, cards="Ts Th Kh 7d 7c Qc")
    await felt.tap(felt.bo, "Here", answer(await felt.slash(felt.bo, "forgetme")))
    assert "Someone, stake 1" in alt_text(nodes(felt.table))


async def test_the_line_names_the_card_to_stake_on(room):
    room.look = Look.FELT
    room.stack("Qs 9c")
    await room.deal(room.ann, rules="pontoon", alone=True)
    assert "queen of spades" in words(room.own_table(room.ann))


@pytest.mark.usefixtures("small_stakes")
async def test_the_text_look_gives_each_result_its_own_line(room):
    room.look = Look.TEXT
    room.stack("8s Th 8d 8c Ts 9d")
    await room.deal(room.ann)
    for label in ("Split", "Stand", "Stand"):
        await room.tap(room.ann, label)
    lines = room.text.splitlines()
    first = lines.index("Hand 1. 8 of spades, 10 of spades.")
    assert lines[first + 1 : first + 4] == ["18 ties.", "Hand 2. 8 of diamonds, 9 of diamonds.", "17 loses to 18, −1."]


async def test_compact_cards_are_smaller_once_splits_make_four_hands(room):
    room.stack("8s 6h 8d Tc 8h 3c 8c 2d 9s Ks")
    await room.deal(room.ann, rules="casino")
    headings = []
    for _ in range(3):
        await room.tap(room.ann, "Split")
        headings.append(set(re.findall(r"^#+", room.text, re.MULTILINE)))
    assert headings == [{"##"}, {"##"}, {"###"}]


async def test_a_narrow_seat_names_a_blackjack_without_its_amount(rehearsal, monkeypatch):
    laid = []
    pill = table_picture.pill

    def spy(words, size, inks, *widest):
        if widest:  # Only a pill that has to fit a width is of interest.
            laid.append(words)
        return pill(words, size, inks, *widest)

    monkeypatch.setattr(table_picture, "pill", spy)
    async for name, table in SCENES["seven"](rehearsal):
        draw(table)
        if name == "seven-result":
            break
    assert "Bust  –3" in laid
    assert {label for label in laid if "Blackjack" in label} == {"Blackjack"}


@pytest.mark.parametrize(("rules", "score"), [("home", "+1½ counters"), ("points", "1 point")])
async def test_the_podiums_numbers_say_what_they_count(room, monkeypatch, rules, score):
    room.look = Look.FELT
    laid = note_the_pills(monkeypatch, podium)
    await room.gather(room.ann, room.bo, cards="As Th 9c Ks 6h 8c", rules=rules, rounds=1)
    await room.tap(room.bo, "Stand")
    draw(room.table)
    assert laid[:3] == ["1st", score, "Ann"]


async def test_the_dealers_ace_is_an_ace_in_the_picture(room, monkeypatch):
    room.look = Look.FELT
    laid = note_the_pills(monkeypatch, table_picture)
    room.stack("Ts Ah 6d 8c")
    await room.deal(room.ann)
    draw(room.table)
    assert laid[0] == "A"
