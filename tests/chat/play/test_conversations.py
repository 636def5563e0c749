"""These tests play where the bot is no member: in direct and group messages, and in servers without its user."""

from dataclasses import replace
from functools import partial

import pytest

from bot.chat.admin.messages.settings import Report, Setting, setting_message, settings_message
from bot.chat.kit.origin import Venue
from bot.chat.play.messages.welcome import welcome_message
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.league.calendar import Span
from bot.league.settings import ServerSettings
from bot.store.league import periods
from tests.chat.club import DAY, HOUR, MINUTE, SIXTEEN, WEEK, WIN, answer, buttons, text
from tests.chat.conversations import by_the_bots_token, elsewhere, redescribe
from tests.chat.cup.evening import all_beat_the_dealer
from tests.chat.reading import words
from tests.chat.shortcuts import actor, carry_out, has_played, put_off_drawing, wait_hours
from tests.rig.venues import AMONG_PEOPLE, IN_A_SERVER, WITH_THE_BOT
from tests.store.games import HERE
from tests.store.league.season import conversation

TWO_WIN = "Ts Td 9h Ks Kd 8c"


@pytest.fixture(autouse=True)
def no_drawing(monkeypatch):
    """Spare the drawing of the felt, which is the look everywhere but in the club's own server."""
    put_off_drawing(monkeypatch)


@pytest.fixture
def group(club):
    """Move the club to a group message, and check afterwards that the bot never used its own token there."""
    club.channel = elsewhere(club)
    yield club
    assert by_the_bots_token(club, club.channel) == []


@pytest.mark.usefixtures("small_stakes")
async def test_friends_without_the_app_do_all_that_a_game_needs_by_taps(group):
    club = group
    club.stack(WIN, TWO_WIN)
    await club.slash(club.ann, "deal")
    assert "New here?" in text((await club.tap(club.bo, "Join")).followups[-1])
    await club.tap(club.ann, "Stand")
    await club.tap(club.ann, "Stake 2")
    assert "Stand" in text(answer(await club.tap(club.bo, "Hint")))
    for person in (club.ann, club.bo):
        await club.tap(person, "Stand")
    scores = answer(await club.tap(club.bo, "Scores"))
    assert "**Ann** +3" in text(scores)
    assert "**Bo** +1" in text(answer(await club.tap(club.bo, "Leaderboard", scores)))
    await club.tap(club.bo, "Leave")
    await club.slash(club.ann, "table close")
    await club.tap(club.bo, "Play again")
    assert "Stake 1" in club.buttons
    places = [(round_["guild"], round_["conversation"]) for round_ in club.rounds()]
    assert places == [(str(club.channel.id), True)] * 2


async def test_nobody_is_timed_out_while_the_message_is_out_of_reach_and_any_tap_starts_the_wait_afresh(group):
    club = group
    await club.gather(club.ann, club.bo, cards=TWO_WIN)
    await club.restart()
    await club.wait(20 * MINUTE)
    assert "not your turn" in text(answer(await club.tap(club.bo, "Hit")))
    await club.wait(40)
    assert "▶️\xa0**Ann**" in club.text
    await club.wait(10)
    assert "▶️\xa0**Bo**" in club.text
    assert len(club.public()) == 1


async def test_a_round_that_nobody_comes_back_to_is_played_out_after_a_day_and_its_buttons_still_lead_on(group):
    club = group
    await club.gather(club.ann, club.bo, cards=TWO_WIN)
    for _ in range(2):
        await club.restart(downtime=11 * HOUR)
        await club.wait(MINUTE)
    assert club.rounds() == []
    await wait_hours(club, 9)
    assert club.nets() == [[1, 1]]
    await club.restart(downtime=WEEK)
    await club.wait(MINUTE)
    await club.tap(club.bo, "Hit")
    club.stack(SIXTEEN)
    await club.tap(club.bo, "Play again")
    assert "**Bo**" in club.text
    assert "Hit" in club.buttons


async def test_a_game_that_ended_unseen_shows_its_podium_days_later_and_any_podium_plays_it_again(group):
    club = group
    await club.gather(club.ann, club.bo, cards=TWO_WIN, minutes=20, rules="casino")
    for person in (club.ann, club.bo):
        await club.tap(person, "Stand")
    await wait_hours(club, 1)
    await club.restart(downtime=3 * DAY)
    await club.wait(MINUTE)
    await club.tap(club.bo, "Scores")
    first = club.table
    assert "A shared win" in text(first)
    await club.tap(club.bo, "Play again")
    await club.slash(club.ann, "table close")
    await club.wait(20 * MINUTE)
    await club.tap_by_id(club.bo, "table:000000000000:1:again", first)
    assert "Casino" in club.text
    assert "Stake 1" in club.buttons
    assert club.table.id > first.id


async def test_a_move_in_a_private_copy_or_a_typed_one_brings_a_table_that_was_out_of_reach_back_for_all(group):
    club = group
    await club.gather(club.ann, club.bo, cards=TWO_WIN)
    await club.slash(club.ann, "table show")
    copy = answer(await club.slash(club.ann, "table show"))
    await club.restart()
    await club.tap(club.ann, "Stand", copy)
    assert "▶️\xa0**Bo**" in club.text
    await club.tap(club.bo, "Stand")
    await club.wait(20 * MINUTE)
    await club.slash(club.ann, "deal")
    assert "Dealing" in club.text


async def test_a_tap_whose_update_is_refused_gets_a_private_copy(group):
    club = group
    await club.gather(club.ann, club.bo, cards=TWO_WIN)
    club.env.inject_error("POST", "*/callback", status=400, code=200000, times=2)  # With its picture, and without.
    club.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000, times=None)
    copy = answer(await club.tap(club.ann, "Stand"))
    assert copy.ephemeral
    assert "▶️\xa0**Bo**" in text(copy)


@pytest.mark.parametrize("command", ["deal", "table open"])
async def test_the_first_game_of_a_week_names_last_weeks_champion(group, command):
    club = group
    await has_played(club, club.ann, *[WIN] * 10, here=conversation(club.channel.id))
    await club.jump(WEEK)
    for again in (command, "deal"):
        await club.slash(club.bo, again)
        assert sum("**Ann** wins the week" in text(message) for message in club.public()) == 1


@pytest.mark.parametrize(
    ("seated", "rounds", "way_out", "button"),
    [
        (1, 2, " Tap **Join** to play the next.", "Join"),
        (1, 1, "", "Play alone"),
        (7, 2, " Wait for a seat, or play alone.", "Play alone"),
    ],
)
async def test_a_friend_who_is_not_in_the_round_gets_a_button_that_works(group, seated, rounds, way_out, button):
    club = group
    hal = club.people[7]
    players = [actor(person) for person in club.people[:seated]]
    club.stack("2s 3s 4s 5s 6s 7s 8s 9s 2h 3h 4h 5h 6h 7h 8h 9h")
    await club.slash(club.ann, "table open", rounds=rounds)
    await carry_out(club, *(c.Stake(by, 1) for by in players), c.Start(players[0]), here=conversation(club.channel.id))
    refusal = answer(await club.tap(hal, "Hit"))
    assert text(refusal) == f"You are not in this round.{way_out}"
    assert buttons(refusal) == [button]
    await club.tap(hal, button, refusal)
    tables = club.bot.registry.locations_in(-club.channel.id)
    assert any(club.bot.registry.holdings(location, hal.id) for location in tables)


async def test_someone_who_has_a_seat_at_a_full_table_but_sat_the_round_out_can_join_the_next(group):
    club = group
    gus = club.people[6]
    seven = [actor(person) for person in club.people[:7]]
    club.stack(all_beat_the_dealer(7), all_beat_the_dealer(6))
    await club.slash(club.ann, "table open", pace="together")
    first_round = [*(c.Stake(by, 1) for by in seven), c.Start(seven[0]), *(c.Play(by, Move.STAND) for by in seven)]
    await carry_out(club, *first_round, *(c.Stake(by, 1) for by in seven[:6]), here=conversation(club.channel.id))
    await club.wait(16)
    await club.tap(gus, "Join", answer(await club.tap(gus, "Hit")))
    assert "Your cards come with the next" in text(answer(await club.tap(gus, "Hit")))


@pytest.mark.parametrize("rules", ["home", "pontoon"])
def test_a_first_note_names_no_command(rules):
    note = words(welcome_message(ServerSettings().terms(rules), None))
    assert "New here?" in note
    assert "`/" not in note


async def test_a_friend_who_joins_a_lobby_gets_the_first_note(group):
    await group.slash(group.ann, "table open", rules="pontoon")
    joined = await group.tap(group.bo, "Play")
    note = text(joined.followups[-1])
    assert "New here?" in note
    assert "`/" not in note


@pytest.mark.parametrize("context", [AMONG_PEOPLE, IN_A_SERVER, WITH_THE_BOT])
async def test_help_and_options_offer_only_what_works_there(club, context):
    there = elsewhere(club, context)
    page = answer(await club.slash(club.ann, "help"))
    assert "with friends" in text(page)
    assert "`/cup`" in text(answer(await club.tap(club.ann, "All commands", page)))
    page = answer(await club.slash(club.ann, "help", there))
    if context == WITH_THE_BOT:
        assert "with friends" not in text(page)
    else:
        assert "with friends" in text(page)
    assert "`/cup`" not in text(answer(await club.tap(club.ann, "All commands", page)))
    for command in ("table open", "settings table"):
        assert "Leave out `nudge`" in await club.refusal(club.slash(club.admin, command, there, nudge=True))


async def test_the_language_shown_is_the_one_in_use(group):
    redescribe(group, group.channel, lambda event: event | {"locale": "de"})
    assert "Deutsch" in await group.says(group.admin, "settings language")
    assert "Polski" in await group.says(group.admin, "settings language", language="pl")
    assert "Deutsch" in await group.says(group.admin, "settings language", off=True)


@pytest.mark.parametrize("context", [AMONG_PEOPLE, WITH_THE_BOT, IN_A_SERVER])
async def test_no_name_round_or_setting_shows_anywhere_else(club, context):
    played_in = elsewhere(club, context)
    other = elsewhere(club, context)
    await club.slash(club.admin, "settings table", played_in, pile=777, max_stake=55)
    await club.slash(club.ann, "preferences", played_in, language="de")
    await club.play_alone(club.cy, WIN, where=played_in, stake=55)
    await club.slash(club.dee, "deal", played_in, alone=True)
    code = club.rounds()[0]["round"]
    assert "**Cy** +55" in await club.says(club.bo, "leaderboard", where=played_in)
    for where in (other, club.channel):
        commands = ("leaderboard", "champions", "history", "balance", "table show", "rules", "preferences", "hit")
        seen = [await club.says(who, command, where=where) for who in (club.ann, club.dee) for command in commands]
        seen.append(await club.says(club.admin, "settings show", where=where))
        seen.append(await club.says(club.ann, "stats", where=where, member=club.cy))
        seen.append(await club.says(club.cy, "verify", where=where, round=code))
        for trace in ("**Cy**", "**Dee**", "+55", " 777", "Deutsch", code):
            assert trace not in "".join(seen)
    assert by_the_bots_token(club, played_in) == []


@pytest.mark.parametrize("venue", [Venue.GROUP, Venue.SERVER_WITHOUT_THE_BOT, Venue.DIRECT])
@pytest.mark.parametrize("message", [settings_message, partial(setting_message, setting=Setting.TABLE, saved=False)])
async def test_the_settings_speak_of_nudges_only_where_the_bot_can_post_one(db, venue, message):
    now = 1_800_000_000
    week = periods.current(db, HERE.guild, Span.WEEK, now)
    in_a_server = Report(ServerSettings(), now, week, Venue.SERVER, "en", channels=[], removed=[])
    assert "nudges on" in words(message(in_a_server))
    there = words(message(replace(in_a_server, venue=venue)))
    assert "45 seconds a move" in there
    assert "nudge" not in there


@pytest.mark.parametrize(("command", "context"), [("settings show", IN_A_SERVER), ("settings table", AMONG_PEOPLE)])
async def test_a_settings_command_knows_whether_the_bot_can_post_a_nudge(club, command, context):
    assert "nudges on" in await club.says(club.admin, command)
    there = await club.says(club.admin, command, where=elsewhere(club, context))
    assert "45 seconds a move" in there
    assert "nudge" not in there


async def test_everyone_in_a_conversation_has_the_settings_that_make_sense_there(group):
    club = group
    assert "Announcements" not in await club.says(club.admin, "settings show")
    for command, options in (("week", {"hour": 3}), ("ranked", {}), ("export", {}), ("language", {})):
        assert "for servers" not in await club.says(club.admin, f"settings {command}", **options)
    for command in ("announce", "champion", "board", "cup", "channels", "void"):
        assert "for servers" in await club.says(club.admin, f"settings {command}")


async def test_a_server_without_the_bot_keeps_to_its_admins_bars(club):
    club.channel = elsewhere(club, IN_A_SERVER)
    await club.slash(club.admin, "settings remove", member=club.bo, tables=True)
    assert "An admin has stopped you" in await club.refusal(club.slash(club.bo, "deal"))
    assert "Add the bot" in await club.says(club.admin, "settings board")


@pytest.mark.usefixtures("small_stakes")
async def test_a_break_everywhere_holds_everywhere_and_outlives_a_restore(club):
    group = elsewhere(club)
    backup = club.back_up()
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal", alone=True)
    await club.tap(club.ann, "Everywhere", answer(await club.slash(club.ann, "break", group, days=2)))
    assert club.nets() == [[-1]]
    await club.restore(backup)
    for where in (club.channel, group, elsewhere(club)):
        assert "on a break" in await club.says(club.ann, "deal", where=where)
    await club.jump(2 * DAY + HOUR)
    assert buttons(answer(await club.slash(club.ann, "deal", group)))


@pytest.mark.parametrize(("label", "left"), [("Here", 1), ("Everywhere", 0)])
async def test_someone_is_forgotten_here_or_everywhere_and_no_backup_brings_them_back(club, label, left):
    group = elsewhere(club)
    for where in (club.channel, group):
        await club.play_alone(club.ann, WIN, where=where)
    backup = club.back_up()
    await club.tap(club.ann, label, answer(await club.slash(club.ann, "forgetme", group)))

    async def check_what_is_left():
        remembered = [round_ for round_ in club.rounds() if round_["players"] != ["forgotten"]]
        assert len(remembered) == left
        await club.db.checkpoint()
        name_is_on_disk = b"Ann" in club.path.read_bytes()
        assert name_is_on_disk == bool(left)

    await check_what_is_left()
    await club.restore(backup)
    await check_what_is_left()
