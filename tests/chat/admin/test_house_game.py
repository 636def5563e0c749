import pytest

from tests.chat.club import BLACKJACK, WIN

CHARLIE = "2s Kh 3d Qc 2h 3c 4d"


def ranked(club):
    return [round_["ranked"] for round_ in club.rounds()]


async def test_a_house_rule_that_is_not_the_servers_own_is_unranked(club):
    await club.slash(club.ann, "table open", charlie=True)
    assert "-# Charlie · unranked" in club.text
    club.stack(BLACKJACK)
    await club.tap(club.ann, "Start")
    assert "These rules are not ranked here." in club.text
    assert "20 ranked rounds left today" in await club.says(club.ann, "balance")
    await club.gather(club.ann, cards=BLACKJACK, charlie=False)
    assert ranked(club) == [[False], [True]]


@pytest.mark.usefixtures("small_stakes")
async def test_a_server_that_plays_charlie_is_ranked_with_it_and_not_without(club):
    assert "**New tables**: Charlie" in await club.says(club.admin, "settings table", charlie=True)
    club.stack(CHARLIE)
    await club.slash(club.ann, "deal")
    for _ in range(3):
        await club.tap(club.ann, "Hit")
    await club.gather(club.ann, cards=BLACKJACK, charlie=False)
    assert club.nets() == [[1], [1.5]]
    assert ranked(club) == [[True], [False]]


async def test_a_table_takes_the_servers_game_except_where_its_opener_chooses(club):
    async def opened(**options):
        """Open a table, and return its pace, turn time, nudging, house rules and whether it is ranked."""
        await club.slash(club.ann, "table open", **options)
        terms = club.bot.tables.registry.view(club.location).terms
        variants = terms.rules.variants
        house_rules = variants.soft_17, variants.surrender, variants.insurance
        return terms.together, terms.turn_seconds, terms.nudge, house_rules, terms.ranked

    await club.slash(club.admin, "settings table", pace="together", turn_seconds=20, nudge=False)
    await club.says(club.admin, "settings table", soft_17=True, surrender=True, insurance=True)
    assert "all play at once · 20 seconds a move · nudges off" in await club.says(club.admin, "settings show")
    assert await opened() == (True, 20, False, (True, True, True), True)
    assert await opened(pace="turns", turn_seconds=90, nudge=True) == (False, 90, True, (True, True, True), True)
    assert await opened(surrender=False) == (True, 20, False, (True, False, True), False)
    assert await opened(rules="pontoon") == (True, 20, False, (False, False, False), False)


async def test_a_table_left_with_the_old_rules_is_unranked_from_its_next_deal_until_it_is_closed(club):
    club.stack(WIN, BLACKJACK, BLACKJACK)
    await club.slash(club.ann, "deal")
    assert "Charlie" in await club.says(club.admin, "settings table", charlie=True)
    await club.tap(club.ann, "Stand")
    await club.tap(club.ann, "Stake 1")
    await club.slash(club.ann, "table close")
    await club.slash(club.ann, "deal")
    assert ranked(club) == [[True], [False], [True]]


async def test_lower_limits_reach_open_tables_at_their_next_round(club):
    await club.slash(club.admin, "settings table", pile=50_000, max_stake=50_000)
    club.stack(BLACKJACK, WIN, "As Ah 9c Ks Kh 8d", BLACKJACK)
    await club.slash(club.cy, "deal", stake=50_000, alone=True)
    await club.slash(club.ann, "deal", stake=50_000)
    await club.slash(club.bo, "deal", stake=50_000)
    await club.slash(club.admin, "settings table", pile=20, max_stake=3)
    await club.tap(club.ann, "Stand")
    assert "1 to 3 counters" in await club.refusal(club.slash(club.ann, "deal", stake=50_000))
    await club.slash(club.ann, "deal")
    await club.slash(club.cy, "deal", alone=True)
    assert club.nets() == [[75_000], [50_000], [4.5, 4.5], [4.5]]
