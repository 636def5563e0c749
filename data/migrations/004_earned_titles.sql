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
