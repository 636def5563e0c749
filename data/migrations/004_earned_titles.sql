-- Set when a host starts an empty league for a bot that has dealt before. See bot/store/db/rivals.py.
ALTER TABLE this_file ADD COLUMN may_have_a_rival INTEGER NOT NULL DEFAULT 0;
ALTER TABLE this_file ADD COLUMN restored_at REAL;  -- what ended before this may have been announced since the backup

-- The stake that someone last chose. One that took all that their pile could pay may have been cut down.
ALTER TABLE players ADD COLUMN last_stake INTEGER NOT NULL DEFAULT 0;  -- in whole counters
UPDATE players SET last_stake = coalesce((
    SELECT stake / 2 FROM seats CROSS JOIN rounds ON rounds.id = round
    WHERE player = players.id AND stake AND stake + 2 <= pile AND cup IS NULL ORDER BY round DESC LIMIT 1
), 0) WHERE user > 0;
ALTER TABLE day_cards ADD COLUMN told_of_stakes INTEGER NOT NULL DEFAULT 0;  -- that small ones seldom win

-- Each week's sharpest, who are named once its rounds are graded.
CREATE TABLE sharpest (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    period INTEGER NOT NULL REFERENCES periods ON DELETE CASCADE,
    accuracy REAL NOT NULL,
    PRIMARY KEY (player, period)
) STRICT, WITHOUT ROWID;
CREATE INDEX sharpest_of_a_period ON sharpest (period);
ALTER TABLE periods ADD COLUMN sharpest_due INTEGER NOT NULL DEFAULT 0;
UPDATE periods SET sharpest_due = 1 WHERE span = 'week' AND state != 'open';
CREATE INDEX weeks_without_their_sharpest ON periods (id) WHERE sharpest_due;

ALTER TABLE periods ADD COLUMN rescheduled INTEGER NOT NULL DEFAULT 0;  -- a change of calendar has set its end

-- A cup's title is earned apart from its win. Every cup that has been won keeps its title.
ALTER TABLE seats ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;  -- in a final, its player neither staked nor moved
ALTER TABLE entrants ADD COLUMN own_hands INTEGER NOT NULL DEFAULT 0;  -- these four as in bot/engine/cup/state.py
ALTER TABLE entrants ADD COLUMN absent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN titled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cups ADD COLUMN any_win_is_a_title INTEGER NOT NULL DEFAULT 0;
ALTER TABLE cups ADD COLUMN void INTEGER NOT NULL DEFAULT 0;  -- an admin has taken its title away
UPDATE cups SET any_win_is_a_title = 1 WHERE stage = 'won';
UPDATE entrants SET titled = won, own_hands = (
    SELECT count(*) FROM seats CROSS JOIN rounds ON rounds.id = round
    WHERE player = entrants.player AND rounds.cup = entrants.cup
    AND heat BETWEEN 1 AND (first_heat NOT NULL) + (second_heat NOT NULL)
);

-- A server that has removed the bot is kept if a round is dealt there afterwards. In format 3 any use started the count
-- of days again, so a round from just before the count began may be what started it. When that was is not stored, and
-- the bot may have been off half of the time since.
ALTER TABLE servers RENAME removed_at TO last_found_gone;
ALTER TABLE servers ADD COLUMN gone_since REAL;
UPDATE servers SET gone_since = last_found_gone - days_gone * 2 * 86400 - 900;

-- A break is a lasting record and nothing else, so that it outlives its server.
INSERT OR IGNORE INTO lasting SELECT 'break', guild, id_hash, ends FROM breaks;
DROP TABLE breaks;
ALTER TABLE this_file ADD COLUMN breaks_ended_by REAL NOT NULL DEFAULT 0;  -- by Discord's clock

-- Whose direct message a conversation is. One that has stored a single person is taken for theirs until it is next used.
ALTER TABLE servers ADD COLUMN direct_with INTEGER;
UPDATE servers SET direct_with = (
    SELECT iif(count(*) = 1 AND min(user) > 0, min(user), NULL) FROM (
        SELECT user FROM players WHERE guild = servers.guild
        UNION SELECT user FROM preferences WHERE guild = servers.guild
        UNION SELECT user FROM drills WHERE guild = servers.guild
    )
) WHERE guild < 0;

-- A cup's night: who is mentioned at its start, what has been posted, and who backs whom until its end is posted.
ALTER TABLE entrants ADD COLUMN joined_at REAL NOT NULL DEFAULT 0;
ALTER TABLE cups ADD COLUMN started_at REAL NOT NULL DEFAULT 0;
ALTER TABLE cups ADD COLUMN finalists_call INTEGER;  -- that message, while it has buttons for backing
ALTER TABLE cups ADD COLUMN end_posted INTEGER NOT NULL DEFAULT 0;
UPDATE cups SET end_posted = 1 WHERE stage = 'won';
CREATE TABLE start_calls (
    cup INTEGER NOT NULL REFERENCES cups ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- which hundred of the entrants it mentions, from 0
    message INTEGER NOT NULL,
    PRIMARY KEY (cup, number)
) STRICT, WITHOUT ROWID;
CREATE TABLE backers (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    cup INTEGER NOT NULL REFERENCES cups ON DELETE CASCADE,
    finalist INTEGER NOT NULL,  -- in the order in which they qualified, from 0
    UNIQUE (cup, user)
) STRICT;

-- Who has asked to be mentioned when the next weekly cup is called.
CREATE TABLE reminders (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    cup INTEGER,  -- set once that cup has been called
    PRIMARY KEY (guild, user)
) STRICT, WITHOUT ROWID;

-- Game nights: games at a shared table, and cups too small for a title, in which two people each played five rounds.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,  -- a table's id, or a cup's code
    is_a_cup INTEGER NOT NULL,
    rules TEXT NOT NULL,
    ended_at REAL NOT NULL,
    UNIQUE (guild, game)
) STRICT;
CREATE TABLE night_players (
    night INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    score INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (night, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX nights_of_a_player ON night_players (player);

-- How often each newcomer has been given each tip.
CREATE TABLE tips (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    tip TEXT NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (guild, user, tip)
) STRICT, WITHOUT ROWID;

-- The last post of a day's result, which the next replaces.
CREATE TABLE daily_posts (
    guild INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    day INTEGER NOT NULL,  -- when it started
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL
) STRICT;
