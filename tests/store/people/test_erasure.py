from bot.store.servers.servers import PERSONAL


async def test_no_table_or_column_about_a_person_is_new_to_the_erasure(db):
    """If this fails, have `erasure.erase` clear what was added."""
    sql = (
        "SELECT t.name AS holder, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'"
    )
    columns = await db.read(sql)
    assert {table for table, column in columns if column == "user"} == {"players", "role_holders", *PERSONAL}
    assert {column for table, column in columns if table == "players"} == {
        "id",
        "guild",
        "user",
        "name",
        "username",
        "hidden",
        "last_stake",
    }
