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
    is_copy INTEGER NOT NULL,  -- its open tables' seeds may have been revealed since
    was_restored INTEGER NOT NULL  -- so a later backup may hold people whom it does not
) STRICT;
-- Every backup of an earlier format names the bot's application, and so comes to the same league.
INSERT INTO this_file SELECT printf('%08x', coalesce(min(application), random()) & 0xffffffff), 0, 0, 0 FROM synced_commands;

-- Days and months are rows beside the weeks. The functions are those of bot/store/db/migrating.py.
ALTER TABLE weeks RENAME TO periods;
ALTER TABLE standings RENAME week TO period;
ALTER TABLE ladder RENAME week TO period;
ALTER TABLE champions RENAME week TO period;
CREATE TABLE new_periods (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    span TEXT NOT NULL CHECK (span IN ('day', 'week', 'month')),
    starts INTEGER NOT NULL,
    ends INTEGER NOT NULL CHECK (ends > starts),
    first_day TEXT NOT NULL,  -- the date on which it began, in the zone that the server then had
    state TEXT NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'closed', 'done')),  -- closed is yet to be announced
    closed_at REAL,
    least_rounds INTEGER,  -- for its winner. NULL in a closed one has no winner
    revision INTEGER NOT NULL DEFAULT 0,  -- counts voids since it closed
    posted_in INTEGER,  -- the channel of the last attempt to announce it
    posted_after INTEGER,  -- a message id from just before that attempt
    posted_as INTEGER,  -- the announcement
    trouble TEXT,  -- why it could not be announced
    UNIQUE (guild, span, starts)
) STRICT;
INSERT INTO new_periods (
    id, guild, span, starts, ends, first_day, state, closed_at, least_rounds, posted_in, posted_after, trouble
) SELECT id, guild, 'week', starts, ends, first_day_of_week(settings, starts), state, closed_at,
    iif(state = 'open', NULL, 10), posted_in, posted_after, trouble FROM periods JOIN servers USING (guild);
DROP TABLE periods;
ALTER TABLE new_periods RENAME TO periods;
CREATE INDEX unfinished_periods ON periods (ends) WHERE state != 'done';
CREATE INDEX closed_periods ON periods (ends) WHERE closed_at IS NOT NULL;

-- Every zone's hours begin on a quarter hour. What has ended already is neither crowned nor announced.
INSERT OR IGNORE INTO periods (guild, span, starts, ends, first_day, state)
SELECT guild, span, json_extract(turns, '$[0]'), json_extract(turns, '$[1]'), json_extract(turns, '$[2]'),
    iif(json_extract(turns, '$[1]') > now(), 'open', 'done')
FROM (
    SELECT DISTINCT guild, span, turns_around(settings, span, quarter * 900) AS turns
    FROM (SELECT DISTINCT guild, CAST(ended_at / 900 AS INTEGER) AS quarter FROM rounds)
    JOIN servers USING (guild), (SELECT 'day' AS span UNION SELECT 'month')
);
ALTER TABLE rounds ADD COLUMN day INTEGER NOT NULL DEFAULT 0;  -- these two are periods, as the week is
ALTER TABLE rounds ADD COLUMN month INTEGER NOT NULL DEFAULT 0;

-- An earlier round is taken to be public if its channel is known to have had a shared table.
DROP INDEX rounds_of_a_week;
UPDATE rounds SET dealt_at = ended_at, in_public = channel IN (
    SELECT channel FROM tables WHERE NOT owner
    UNION SELECT channel FROM rounds WHERE dealer IS NOT NULL OR id IN (SELECT round FROM seats WHERE spot)
), day = (
    SELECT id FROM periods WHERE guild = rounds.guild AND span = 'day' AND starts <= ended_at ORDER BY starts DESC
), month = (
    SELECT id FROM periods WHERE guild = rounds.guild AND span = 'month' AND starts <= ended_at ORDER BY starts DESC
);
CREATE INDEX rounds_of_a_week ON rounds (week, dealt_at);

INSERT INTO standings (player, period, board, guild, net, rounds)
SELECT player, iif(daily, rounds.day, month), iif(main, 'main', name), guild, sum(net), count(*)
FROM seats CROSS JOIN rounds ON rounds.id = round CROSS JOIN rule_sets ON rule_sets.id = rule_set
CROSS JOIN (SELECT 0 AS daily UNION ALL SELECT 1) CROSS JOIN (SELECT 0 AS main UNION ALL SELECT 1)
WHERE counted AND NOT void AND (ranked OR NOT main) GROUP BY 1, 2, 3;

-- Someone has been shown the card of this day.
CREATE TABLE day_cards (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    day INTEGER NOT NULL,  -- when it starts
    shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild, user, day)
) STRICT, WITHOUT ROWID;

-- Everyone who has held a period's title, though a void may since have taken it away.
CREATE TABLE past_champions (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    period INTEGER NOT NULL REFERENCES periods ON DELETE CASCADE,
    PRIMARY KEY (player, period)
) STRICT, WITHOUT ROWID;
CREATE INDEX past_champions_of_a_period ON past_champions (period);

-- Cups. Their tables stand beside a channel's and a person's ordinary ones.
CREATE TABLE cups (
    id INTEGER PRIMARY KEY,  -- random, so that a button from before a restore finds no other cup
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    terms TEXT NOT NULL,
    caller INTEGER REFERENCES players ON DELETE SET NULL,
    called_at REAL NOT NULL,
    since REAL NOT NULL,  -- these five as in bot/engine/cup/state.py
    deadline REAL NOT NULL,
    weekly_at REAL,
    stage TEXT NOT NULL,
    heat INTEGER NOT NULL DEFAULT 0,
    message INTEGER,
    finalists_called INTEGER NOT NULL DEFAULT 0,
    end_shown INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild, weekly_at)
) STRICT;
CREATE UNIQUE INDEX one_cup_a_channel ON cups (guild, channel) WHERE stage IN ('entry', 'heats', 'final');
CREATE INDEX cups_of_a_caller ON cups (caller);
CREATE TABLE entrants (
    cup INTEGER NOT NULL REFERENCES cups ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    lot INTEGER NOT NULL,
    first_heat INTEGER,  -- NULL until it has ended
    second_heat INTEGER,
    played INTEGER NOT NULL DEFAULT 0,
    finalist INTEGER NOT NULL DEFAULT 0,
    final INTEGER NOT NULL DEFAULT 0,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    won INTEGER NOT NULL DEFAULT 0,
    UNIQUE (cup, player)
) STRICT;
CREATE INDEX cups_of_a_player ON entrants (player);
ALTER TABLE rounds ADD COLUMN cup INTEGER;
ALTER TABLE rounds ADD COLUMN heat INTEGER;  -- 0 is the final
CREATE INDEX rounds_of_a_cup ON rounds (cup, heat) WHERE cup NOT NULL;
ALTER TABLE tables ADD COLUMN cup INTEGER NOT NULL DEFAULT 0;
DROP INDEX one_table_a_place;
CREATE UNIQUE INDEX one_table_a_location ON tables (guild, owner, iif(owner, 0, channel), cup);
