"""These tests check which pictures are uploaded, and what happens when Discord refuses them."""

import pytest

from bot.chat.kit.uploads import SPARED_SECONDS, Uploads
from bot.preferences import Look
from tests.chat.club import BLACKJACK, SIXTEEN, WEEK, answer, text
from tests.chat.shortcuts import has_played

REFUSALS = pytest.mark.parametrize(("status", "code"), [(400, 20009), (403, 400001)])


@pytest.fixture(autouse=True)
async def felt(club):
    await club.choose_look(Look.FELT)


@pytest.fixture
def uploaded(monkeypatch):
    """Return a list that collects the names of the files in each request for a message."""
    names = []
    upload = Uploads._upload

    def noting(self, view, *rest):
        names.append(list(view.contents))
        return upload(self, view, *rest)

    monkeypatch.setattr(Uploads, "_upload", noting)
    return names


@REFUSALS
@pytest.mark.parametrize(
    ("command", "options", "words"),
    [("deal", {}, "`10♠` `6♦` 16"), ("deal", {"alone": True}, "`10♠` `6♦` 16"), ("strategy", {}, "otherwise hit")],
)
async def test_an_answer_that_is_refused_for_its_picture_goes_without(club, status, code, command, options, words):
    club.stack(SIXTEEN)
    club.env.inject_error("POST", "*/callback", status=status, code=code, times=1)
    shown = answer(await club.slash(club.ann, command, **options))
    assert words in text(shown)
    assert shown.attachments == []


@REFUSALS
async def test_that_server_alone_is_then_spared_pictures_for_a_while(club, status, code):
    other = club.env.create_guild("Other")
    club.env.inject_error("POST", "*/callback", status=status, code=code, times=1)
    await club.slash(club.ann, "practice")
    assert not answer(await club.slash(club.bo, "practice")).attachments
    assert answer(await club.slash(club.member("Zoe", other), "practice", other.create_text_channel("x"))).attachments
    await club.wait(SPARED_SECONDS + 1)
    assert answer(await club.slash(club.bo, "practice")).attachments


@REFUSALS
async def test_a_timeout_whose_picture_is_refused_shows_in_the_same_message(club, status, code):
    await club.gather(club.ann, club.bo, cards="Ts Th Kh 7d 7c Qc", nudge=False)
    club.env.inject_error("PATCH", "*/messages/*", status=status, code=code, times=1)
    await club.wait(46)
    assert "**Bo** to play" in club.text
    assert len(club.public()) == 1


@REFUSALS
async def test_a_week_is_announced_without_its_refused_chart(club, status, code):
    await club.play_alone(club.ann, BLACKJACK)
    club.env.inject_error("POST", "*/channels/*/messages", status=status, code=code, times=1)
    await club.jump(WEEK)
    assert "The week is over" in text(club.public()[-1])
    assert club.public()[-1].attachments == []


async def test_a_refused_export_says_so(club):
    await has_played(club, club.ann, BLACKJACK)
    club.env.inject_error("POST", "*/callback", status=403, code=400001, times=1)
    assert "not taking that file" in await club.says(club.admin, "settings export")


async def test_a_tap_that_changes_only_words_keeps_the_picture(club, uploaded):
    await club.gather(club.ann, club.bo, cards="As Ah 9c Ks Kh 8c")
    (before,) = club.table.attachments
    await club.tap(club.ann, "Stake 2")
    assert "In: Ann" in club.text
    assert uploaded[-1] == []
    assert [file.id for file in club.table.attachments] == [before.id]


async def test_a_picture_that_discord_will_not_keep_is_uploaded_again(club, uploaded):
    await club.gather(club.ann, club.bo, cards="As Ah 9c Ks Kh 8c")
    club.env.inject_error("POST", "*/callback", status=400, code=50035, times=1)
    await club.tap(club.ann, "Stake 2")
    assert "In: Ann" in club.text
    assert list(map(len, uploaded[-2:])) == [0, 1]


async def test_refreshing_an_unchanged_copy_sends_nothing(club, uploaded):
    await club.gather(club.ann, club.bo, cards="Ts Th Kh 7d 7c Qc")
    await club.slash(club.cy, "table show")
    copy = answer(await club.slash(club.cy, "table show"))
    uploaded.clear()
    await club.tap(club.cy, "Refresh", copy)
    assert uploaded == []
    await club.tap(club.ann, "Stand")
    await club.tap(club.cy, "Refresh", copy)
    assert list(map(len, uploaded)) == [1, 1]
    assert "**Bo**" in text(copy)
