from bot.store.servers.servers import PERSONAL


async def test_no_table_or_column_about_a_person_is_new_to_the_erasure(db):
    """If this fails, have `erasure.erase` clear what was added."""
    sql = """SELECT tables.name AS table_name, columns.name
        FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"""
    columns = await db.read(sql)
    assert {table for table, column in columns if column == "user"} == {"players", "role_holders", *PERSONAL}
    columns_of_players = {column for table, column in columns if table == "players"}
    assert columns_of_players == {"id", "guild", "user", "name", "username", "hidden", "last_stake"}
