from bot.engine.cards import label


def test_a_card_is_shown_as_people_write_it():
    assert " ".join(map(label, ["Td", "As", "9h", "??"])) == "10♦ A♠ 9♥ ??"
