"""These tests check where the answer goes when a request has changed a public table."""

from itertools import product

import pytest

from bot.chat.play.placing import Place, Situation, Via, place

IN_PLACE, AT_THE_BOTTOM, IN_PRIVATE, BOTH = Place


@pytest.mark.parametrize(
    ("via", "unusual", "expected"),
    [
        (Via.COMMAND, {"may_repost": True}, AT_THE_BOTTOM),
        (Via.COMMAND, {}, IN_PRIVATE),
        (Via.COMMAND, {"out_of_reach": True}, AT_THE_BOTTOM),
        (Via.COMMAND, {"due_to_move": True}, IN_PRIVATE),
        (Via.THE_MESSAGE, {}, IN_PLACE),
        (Via.THE_MESSAGE, {"out_of_reach": True}, IN_PLACE),
        (Via.THE_MESSAGE, {"may_repost": True}, AT_THE_BOTTOM),
        (Via.THE_MESSAGE, {"due_to_move": True}, AT_THE_BOTTOM),
        (Via.OLD_COPY, {}, IN_PRIVATE),
        (Via.OLD_COPY, {"has_bot": False}, AT_THE_BOTTOM),
        (Via.PRIVATE_COPY, {}, IN_PRIVATE),
        (Via.PRIVATE_COPY, {"may_repost": True}, IN_PRIVATE),
        (Via.PRIVATE_COPY, {"out_of_reach": True}, BOTH),
    ],
)
def test_where_an_answer_goes(via, unusual, expected):
    assert place(Situation(via, may_post=True, has_bot=True)._replace(**unusual)) is expected


@pytest.mark.parametrize("via", Via)
def test_nothing_is_posted_where_that_is_not_allowed(via):
    expected = IN_PLACE if via is Via.THE_MESSAGE else IN_PRIVATE
    may_post = False
    for other_facts in product((False, True), repeat=4):
        assert place(Situation(via, may_post, *other_facts)) is expected
