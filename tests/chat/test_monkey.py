from tests.chat import monkey


async def test_a_short_run_of_the_monkey(club):
    tally = await monkey.run(club, steps=150, seed=2)
    assert all(
        tally.get(done) for done in ("taps", "stale taps", "restarts", "clock jumps", "restores", "forgotten", "rounds")
    )
