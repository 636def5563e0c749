from bot.store import servers
from tests.chat.club import answer


async def test_an_open_ranked_menu_is_refused_to_someone_who_is_no_longer_an_admin(club):
    menu = answer(await club.slash(club.admin, "settings ranked"))
    club.role_ids(club.admin).clear()
    assert "Manage Server" in await club.refusal(club.admin.select(menu, ["casino"]))
    assert (await servers.settings(club.db, club.guild.id)).ranked_rules == ("home",)
