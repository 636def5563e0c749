from tests.chat.club import BLACKJACK, PUSH, WEEK, text


async def test_a_top_score_with_too_few_rounds_never_seems_to_beat_the_champion(club):
    await club.play_alone(club.ann, *[BLACKJACK] * 10)
    await club.play_alone(club.bo, *[BLACKJACK] * 4, stake=3)
    running = await club.says(club.cy, "leaderboard")
    assert "**Bo** +18 · 4 rounds (6 to go)\n🥈 **Ann** +15 · 10 rounds\n" in running
    await club.jump(WEEK)
    announced = text(club.public()[-1])
    assert "👑 **Ann** wins the week" in announced
    assert "🥇 **Ann** +15 · 10 rounds\n-# **Bo** +18 · 4 rounds (6 short)" in announced
    finished = await club.says(club.cy, "leaderboard", period="last week")
    assert "` 1` **Bo** +18 · 4 rounds (6 short)\n👑 **Ann** +15 · 10 rounds" in finished


async def test_a_week_can_be_announced_in_a_thread(club):
    thread = club.thread(club.channel)
    assert f"**Announcements**: <#{thread.id}>" in await club.says(club.admin, "settings announce", channel=thread)
    await club.play_alone(club.ann, PUSH)
    await club.jump(WEEK)
    (announcement,) = club.public(thread)
    assert "The week is over" in text(announcement)
