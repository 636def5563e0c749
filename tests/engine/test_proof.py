import pytest

from bot.engine.proof import Proof
from bot.engine.refusal import Refused
from bot.engine.shoe import Shoe

PROOF = Proof("seed", "salt", 1)


def test_a_proof_names_the_first_card_that_its_seed_did_not_deal():
    (first, second, third), _ = Shoe(PROOF.seed, PROOF.salt, PROOF.decks).draw(3)
    with pytest.raises(Refused, match="Card 2 is"):
        PROOF.check((first, third, second), PROOF.fingerprint)


def test_a_proof_refuses_the_fingerprint_of_another_seed():
    with pytest.raises(Refused, match="The seed is not the one"):
        PROOF.check((), Proof("other", "salt", 1).fingerprint)
