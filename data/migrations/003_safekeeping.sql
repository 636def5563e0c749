-- Names that say what they hold.
ALTER TABLE breaks RENAME mark TO id_hash;
ALTER TABLE removals RENAME mark TO id_hash;
ALTER TABLE players RENAME handle TO username;
ALTER TABLE mistakes RENAME place TO move_number;
ALTER TABLE tables RENAME format TO snapshot_version;
ALTER TABLE unreadable_tables RENAME format TO snapshot_version;
ALTER TABLE standing_boards RENAME painted_at TO edited_at;
ALTER TABLE crowns RENAME TO role_holders;
ALTER TABLE servers RENAME crowns_due TO role_changes_due;
ALTER TABLE servers RENAME crown_refused TO role_refused;

-- A round belongs to the week in which it was dealt, which stays open until it has settled.
ALTER TABLE rounds ADD COLUMN dealt_at REAL NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN dealt_at REAL;  -- of the round in play
UPDATE tables SET dealt_at = json_extract(snapshot, '$.active_at')
WHERE json_valid(snapshot) AND json_extract(snapshot, '$.stage') = 'round' AND json_type(snapshot, '$.active_at') = 'real';
ALTER TABLE rounds ADD COLUMN shown_first INTEGER;  -- its fingerprint, before the deal; NULL is not known
ALTER TABLE rounds ADD COLUMN in_public INTEGER NOT NULL DEFAULT 0;  -- at a shared table

-- An earlier round is taken to be public if its channel is known to have had a shared table.
DROP INDEX rounds_of_a_week;
UPDATE rounds SET dealt_at = ended_at, in_public = channel IN (
    SELECT channel FROM tables WHERE NOT owner
    UNION SELECT channel FROM rounds WHERE dealer IS NOT NULL OR id IN (SELECT round FROM seats WHERE spot)
);
CREATE INDEX rounds_of_a_week ON rounds (week, dealt_at);

-- Earlier mistakes are graded again, to find the exceptions among them.
ALTER TABLE mistakes ADD COLUMN exception TEXT NOT NULL DEFAULT '';  -- the hand, if its cards and not its total decide
UPDATE rounds SET graded = 0 WHERE id IN (SELECT round FROM mistakes);

-- What must outlive a restore, as far as this database has it in force. See bot/store/people/lasting.py.
CREATE TABLE lasting (
    kind TEXT NOT NULL,
    guild INTEGER NOT NULL,  -- 0 is every server
    id_hash TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (id_hash, guild, kind, at)
) STRICT, WITHOUT ROWID;
INSERT INTO lasting SELECT 'break', guild, id_hash, ends FROM breaks;
INSERT INTO lasting SELECT iif(barred, 'barred', 'removed'), guild, id_hash, 0 FROM removals;
INSERT INTO lasting SELECT 'forgotten', guild, id_hash(guild, user), starts FROM benched JOIN weeks ON id = week;

-- Whoever sits a week out for having been forgotten is kept under a hash too.
CREATE TABLE sitting_out (
    week INTEGER NOT NULL REFERENCES weeks ON DELETE CASCADE,
    id_hash TEXT NOT NULL,
    PRIMARY KEY (week, id_hash)
) STRICT, WITHOUT ROWID;
INSERT INTO sitting_out SELECT week, id_hash(guild, user) FROM benched JOIN weeks ON id = week;
DROP TABLE benched;

CREATE TABLE this_file (
    league TEXT NOT NULL,  -- the same in all its copies, so that leagues can share a folder of backups
    checkpoints INTEGER NOT NULL,  -- by these an earlier copy is known. See bot/store/db/earlier_copies.py
    is_copy INTEGER NOT NULL  -- its open tables' seeds may have been revealed since
) STRICT;
-- Every backup of an earlier format names the bot's application, and so comes to the same league.
INSERT INTO this_file SELECT printf('%08x', coalesce(min(application), random()) & 0xffffffff), 0, 0 FROM synced_commands;
