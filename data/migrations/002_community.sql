-- Which boards a seat counts on is decided by bot/league/counting.py, and kept with the seat.
DROP TRIGGER a_seat_is_counted;
ALTER TABLE seats ADD COLUMN ranked INTEGER NOT NULL DEFAULT 0;  -- on the main board
UPDATE seats SET ranked = 1 WHERE counted AND (SELECT ranked FROM rounds WHERE id = round);
ALTER TABLE rounds DROP COLUMN ranked;

-- Nothing is stored in English. A forgotten person has no name, and a week that was not announced has a code.
UPDATE players SET name = '' WHERE user < 0;
UPDATE weeks SET trouble = iif(trouble LIKE 'no public%', 'nowhere', 'refused') WHERE trouble IS NOT NULL;

-- Beside each channel's table, everyone can have their own.
ALTER TABLE tables RENAME TO shared_tables;
DROP TRIGGER a_table_enrols_its_server;
CREATE TABLE tables (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,  -- for an own table, where it was last played
    owner INTEGER NOT NULL DEFAULT 0,  -- 0 is a shared table
    message INTEGER,
    nudge INTEGER,
    format INTEGER NOT NULL,
    snapshot TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_table_a_place ON tables (guild, owner, iif(owner, 0, channel));
INSERT INTO tables (guild, channel, message, nudge, format, snapshot)
SELECT guild, channel, message, nudge, format, snapshot FROM shared_tables;
DROP TABLE shared_tables;

CREATE TRIGGER a_table_enrols_its_server BEFORE INSERT ON tables BEGIN
    INSERT INTO servers (guild) SELECT new.guild WHERE NOT EXISTS (SELECT 1 FROM servers WHERE guild = new.guild);
END;
