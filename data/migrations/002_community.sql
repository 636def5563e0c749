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

-- The allowance. A server that was stored before there were allowances keeps no limit.
UPDATE servers SET settings = json_set(settings, '$.rounds_a_day', 0);
ALTER TABLE seats ADD COLUMN day INTEGER;  -- when the day ends whose allowance the seat was put to
ALTER TABLE seats ADD COLUMN allowance INTEGER NOT NULL DEFAULT 0;  -- at the deal; 0 is no limit
CREATE TABLE days (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    spent INTEGER NOT NULL,
    PRIMARY KEY (guild, user, ends)
) STRICT, WITHOUT ROWID;

-- Moderating. A break, like a removal, outlives /forgetme and so is kept under a hash of the user's id.
ALTER TABLE seats ADD COLUMN void INTEGER NOT NULL DEFAULT 0;  -- off the boards: 1 as one member's, 2 with everyone's
ALTER TABLE removals ADD COLUMN barred INTEGER NOT NULL DEFAULT 0;  -- from the tables too
CREATE TABLE breaks (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    mark TEXT NOT NULL,
    ends REAL NOT NULL,
    PRIMARY KEY (guild, mark)
) STRICT, WITHOUT ROWID;

-- Namesakes are told apart by their usernames.
ALTER TABLE players ADD COLUMN handle TEXT NOT NULL DEFAULT '';
CREATE INDEX namesakes ON players (guild, name);
CREATE VIEW named_players AS
SELECT id, guild, user, hidden, iif(
    name != '' AND EXISTS (SELECT 1 FROM players AS other WHERE guild = one.guild AND name = one.name AND id != one.id),
    name || ' (' || iif(handle = '', substr(user, -4), handle) || ')',
    name
) AS name FROM players AS one;

ALTER TABLE servers ADD COLUMN greeted INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET greeted = 1;

CREATE TABLE standing_boards (
    guild INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    digest TEXT NOT NULL,  -- of what it shows
    painted_at REAL NOT NULL
) STRICT;
DROP INDEX rounds_of_a_week;
CREATE INDEX rounds_of_a_week ON rounds (week, ended_at);

-- How many players have each score on a week's main board, so that finding a place does not walk them all.
CREATE TABLE ladder (
    week INTEGER NOT NULL REFERENCES weeks ON DELETE CASCADE,
    net INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (week, net)
) STRICT, WITHOUT ROWID;
INSERT INTO ladder SELECT week, net, count(*) FROM standings JOIN players ON id = player
WHERE week AND board = 'main' AND NOT hidden GROUP BY week, net;

CREATE TRIGGER a_total_joins_the_ladder AFTER INSERT ON standings
WHEN new.week AND new.board = 'main' AND NOT (SELECT hidden FROM players WHERE id = new.player) BEGIN
    INSERT INTO ladder VALUES (new.week, new.net, 1) ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER a_total_moves_on_the_ladder AFTER UPDATE OF net ON standings
WHEN new.week AND new.board = 'main' AND NOT (SELECT hidden FROM players WHERE id = new.player) BEGIN
    UPDATE ladder SET players = players - 1 WHERE week = old.week AND net = old.net;
    INSERT INTO ladder VALUES (new.week, new.net, 1) ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER a_total_leaves_the_ladder AFTER DELETE ON standings
WHEN old.week AND old.board = 'main' AND NOT (SELECT hidden FROM players WHERE id = old.player) BEGIN
    UPDATE ladder SET players = players - 1 WHERE week = old.week AND net = old.net;
END;
CREATE TRIGGER the_hidden_are_off_the_ladder AFTER UPDATE OF hidden ON players WHEN new.hidden != old.hidden BEGIN
    INSERT INTO ladder SELECT week, net, iif(new.hidden, -1, 1) FROM standings
    WHERE player = new.id AND week AND board = 'main'
    ON CONFLICT DO UPDATE SET players = players + excluded.players;
END;

CREATE TABLE preferences (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    chosen TEXT NOT NULL,
    PRIMARY KEY (guild, user)
) STRICT, WITHOUT ROWID;

-- A server has removed the bot only if the bot's user was once in it. 0 stands for whichever application this is.
ALTER TABLE servers ADD COLUMN member_as INTEGER;
ALTER TABLE servers ADD COLUMN days_gone INTEGER NOT NULL DEFAULT 0;  -- the last of them began at removed_at
UPDATE servers SET member_as = 0
WHERE NOT EXISTS (SELECT 1 FROM rounds WHERE guild = servers.guild AND ended_at > removed_at + 900);

ALTER TABLE weeks ADD COLUMN closed_at REAL;
ALTER TABLE tables ADD COLUMN checksum INTEGER;  -- of the snapshot, unless format 1 stored it
CREATE INDEX closed_weeks ON weeks (ends) WHERE closed_at IS NOT NULL;

-- With the rounds in the index, finding a champion reads no row of the table.
DROP INDEX boards;
CREATE INDEX boards ON standings (guild, week, board, net DESC, player, rounds);

CREATE TABLE drills (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    drill TEXT NOT NULL,
    PRIMARY KEY (guild, user)
) STRICT;

CREATE TABLE practice (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    at REAL NOT NULL,
    day INTEGER NOT NULL,  -- counted from 1 January of the year 1, in the server's time zone
    kind TEXT NOT NULL,  -- these four as in mistakes
    points INTEGER NOT NULL,
    up INTEGER NOT NULL,
    best TEXT NOT NULL,
    correct INTEGER NOT NULL
) STRICT;
CREATE INDEX practice_of_a_person ON practice (guild, user);
