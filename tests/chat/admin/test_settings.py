import discord
import pytest

from bot.store.servers import servers
from tests.chat.club import BLACKJACK, SIXTEEN, WIN, answer, text

SUBCOMMANDS = [
    "show",
    "week",
    "announce",
    "champion",
    "table",
    "ranked",
    "channels",
    "board",
    "remove",
    "readmit",
    "void",
    "export",
]


async def test_settings_need_manage_server_even_where_the_command_is_opened_to_all(club):
    (settings,) = [known for known in await club.bot.tree.fetch_commands() if known.name == "settings"]
    club.guild.set_command_permissions(settings, {club.ann: True})
    for command in SUBCOMMANDS:
        options = {"member": club.bo} if command in ("remove", "readmit") else {}
        assert "Manage Server" in await club.refusal(club.slash(club.ann, f"settings {command}", **options)), command


async def test_zones_are_suggested_in_any_letter_case(club):
    async def suggested(typed):
        choices = await club.admin.autocomplete(club.channel, "settings week", "timezone", typed)
        return [choice["value"] for choice in choices]

    assert (await suggested("LOND"))[0] == "Europe/London"
    assert len(await suggested("")) == 25
    assert "such as" in await club.refusal(club.slash(club.admin, "settings week", timezone="Narnia"))


async def test_each_part_of_the_week_can_be_set_alone(club):
    await club.slash(club.admin, "settings week", timezone="new york", day="Friday", hour=18)
    assert r"Monday 18:00 America/New\_York" in await club.says(club.admin, "settings week", day="Monday")
    assert r"Monday 00:00 America" in await club.says(club.admin, "settings week", hour=0)


@pytest.mark.usefixtures("small_stakes")
async def test_new_tables_take_the_servers_limits_and_rules(club):
    refusal = await club.refusal(club.slash(club.admin, "settings table", min_stake=5))
    assert "smallest stake ≤ largest stake ≤ pile" in refusal
    await club.slash(club.admin, "settings table", rules="casino", pile=500, min_stake=5, max_stake=100)
    club.stack(BLACKJACK)
    await club.slash(club.ann, "deal")
    assert "Casino · round 1 · ranked" in club.text
    assert "won 10 · pile 510" in club.text
    assert club.buttons == ["Stake 5", "Stake 20", "Stake 100", "Leave"]


async def test_ranking_a_rule_set_counts_from_then_on_and_the_table_says_so(club):
    await club.play_alone(club.ann, WIN, rules="casino")
    menu = answer(await club.slash(club.admin, "settings ranked"))
    await club.admin.select(menu, ["casino", "home"])
    assert "Home rules, Casino ·" in text(menu)
    assert "round 1 · unranked" in club.text
    await club.play_alone(club.ann, WIN, stake=2)
    assert "unranked" not in club.text
    assert "19 rounds left today" in club.text
    assert "+2 · 1 round" in await club.says(club.ann, "leaderboard")
    assert "+3 · 2 rounds" in await club.says(club.ann, "leaderboard", rules="casino")


async def test_a_removal_is_listed_in_the_settings_and_is_not_made_twice(club):
    await club.slash(club.admin, "settings remove", member=club.ann)
    assert "**Off the leaderboard**: **Ann**" in await club.says(club.admin, "settings show")
    assert "already" in await club.refusal(club.slash(club.admin, "settings remove", member=club.ann))


async def test_nobody_can_win_their_way_to_power(club):
    guild = club.guild
    lofty = guild.create_role("Lofty")  # Each new role is the lowest, so this one stays above the boss's.
    boss = club.member("Boss", manage_guild=True, manage_roles=True)
    manager = club.member("Manager", manage_guild=True)
    plain = guild.create_role("Plain")
    quiet_mod = guild.create_role("Quiet mod")
    mod = guild.create_role("Mod", permissions=discord.Permissions(moderate_members=True))
    guild.create_text_channel("mods", overwrites={quiet_mod: discord.PermissionOverwrite(manage_messages=True)})
    for who, role, why in (
        (manager, plain, "Manage Roles too"),
        (boss, mod, "Moderate Members"),
        (boss, quiet_mod, "Manage Messages"),
        (boss, lofty, "not below your own"),
        (boss, guild.default_role, "Make a new role"),
    ):
        assert why in await club.refusal(club.slash(who, "settings champion", role=role))
    assert f"<@&{plain.id}>" in await club.says(boss, "settings champion", role=plain)


async def test_an_open_table_keeps_its_limits(club):
    await club.play_alone(club.ann, WIN)
    await club.slash(club.admin, "settings table", pile=500, max_stake=100)
    club.stack(SIXTEEN)
    assert "1 to 3 counters" in await club.refusal(club.slash(club.ann, "deal", stake=50))


async def test_an_open_ranked_menu_is_refused_to_someone_who_is_no_longer_an_admin(club):
    menu = answer(await club.slash(club.admin, "settings ranked"))
    club.role_ids(club.admin).clear()
    assert "Manage Server" in await club.refusal(club.admin.select(menu, ["casino"]))
    assert servers.settings(club.db, club.guild.id).ranked_rules == ("home",)


async def test_choosing_a_zone_shows_the_time_there(club):
    assert "00:00 UTC-5. It is 19:00 there now." in await club.says(club.admin, "settings week", timezone="GMT-5")
