-- Amounts are halves of a counter, and times are seconds since 1970. Everything hangs from a server, so that
-- deleting its row deletes all that is known of it.

CREATE TABLE servers (
    guild INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    crowns_due INTEGER NOT NULL DEFAULT 0,  -- counts changes since the champion role was last put right
    crown_refused INTEGER NOT NULL DEFAULT 0,  -- Discord would not move it, the last time
    removed_at REAL
) STRICT;

CREATE TABLE tables (
    channel INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    message INTEGER,
    nudge INTEGER,
    format INTEGER NOT NULL,
    snapshot TEXT NOT NULL
) STRICT;

CREATE TRIGGER a_table_enrols_its_server BEFORE INSERT ON tables BEGIN
    INSERT INTO servers (guild) SELECT new.guild WHERE NOT EXISTS (SELECT 1 FROM servers WHERE guild = new.guild);
END;

CREATE TABLE unreadable_tables (
    channel INTEGER NOT NULL,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    format INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    set_aside_at INTEGER NOT NULL DEFAULT (strftime('%s'))
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,  -- negative, and meaningless, once they are forgotten
    name TEXT NOT NULL,
    hidden INTEGER NOT NULL DEFAULT 0,  -- off the boards: removed or forgotten
    UNIQUE (guild, user)
) STRICT;
CREATE INDEX hidden_players ON players (guild) WHERE hidden;

-- An admin's removal outlives /forgetme, so it is kept under a hash of the user's id.
CREATE TABLE removals (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    mark TEXT NOT NULL,
    PRIMARY KEY (guild, mark)
) STRICT, WITHOUT ROWID;

CREATE TABLE weeks (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    starts INTEGER NOT NULL,
    ends INTEGER NOT NULL CHECK (ends > starts),
    state TEXT NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'closed', 'done')),
    posted_in INTEGER,  -- the channel of the last attempt to announce it
    posted_after INTEGER,  -- a message id from just before that attempt
    trouble TEXT,  -- why it could not be announced
    UNIQUE (guild, starts)
) STRICT;
CREATE INDEX unfinished_weeks ON weeks (ends) WHERE state != 'done';

-- The one note kept of someone who asked to be forgotten, until that week ends.
CREATE TABLE benched (
    week INTEGER NOT NULL REFERENCES weeks ON DELETE CASCADE,
    user INTEGER NOT NULL,
    PRIMARY KEY (week, user)
) STRICT, WITHOUT ROWID;

CREATE TABLE rule_sets (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    options TEXT NOT NULL,
    UNIQUE (name, options)
) STRICT;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    table_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    week INTEGER NOT NULL REFERENCES weeks ON DELETE CASCADE,
    ended_at REAL NOT NULL,
    rule_set INTEGER NOT NULL REFERENCES rule_sets,
    points INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    dealer INTEGER REFERENCES players ON DELETE CASCADE,  -- NULL is the bot
    cards TEXT NOT NULL,
    moves TEXT NOT NULL,
    manners TEXT NOT NULL,  -- a letter for each move: chosen, hinted, timeout or forced
    seed BLOB NOT NULL,
    salt TEXT NOT NULL,
    graded INTEGER NOT NULL,
    UNIQUE (guild, table_id, number)  -- a round settles once
) STRICT;
CREATE INDEX rounds_of_a_week ON rounds (week);
CREATE INDEX rounds_of_a_dealer ON rounds (dealer) WHERE dealer IS NOT NULL;
CREATE INDEX ungraded_rounds ON rounds (id) WHERE NOT graded;

CREATE TABLE seats (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    spot INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    stake INTEGER NOT NULL,
    pile INTEGER NOT NULL,
    net INTEGER NOT NULL,
    blackjack INTEGER NOT NULL,  -- or a pontoon
    counted INTEGER NOT NULL,  -- on the boards
    decisions INTEGER NOT NULL DEFAULT 0,  -- how many were graded
    expected REAL,  -- what this stake, played this way, nets on average
    PRIMARY KEY (round, spot)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_of_a_player ON seats (player);

CREATE TABLE mistakes (
    round INTEGER NOT NULL,
    spot INTEGER NOT NULL,
    place INTEGER NOT NULL,  -- among the round's moves, from 1
    kind TEXT NOT NULL,  -- hard, soft or pair
    points INTEGER NOT NULL,  -- the total, or one card's value for a pair
    up INTEGER NOT NULL,  -- an ace is 1, as in a pair
    made TEXT NOT NULL,
    best TEXT NOT NULL,
    cost REAL NOT NULL,
    PRIMARY KEY (round, spot, place),
    FOREIGN KEY (round, spot) REFERENCES seats ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- A transfer is one row, so the ledger cannot be out of balance. NULL is the bot.
CREATE TABLE ledger (
    round INTEGER NOT NULL,
    spot INTEGER NOT NULL,
    payer INTEGER,
    payee INTEGER,
    amount INTEGER NOT NULL CHECK (amount > 0),
    PRIMARY KEY (round, spot),
    FOREIGN KEY (round, spot) REFERENCES seats ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Running totals, so that a board costs the same however long the history.
CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    week INTEGER NOT NULL,  -- 0 is all time
    board TEXT NOT NULL,  -- 'main', or a rule set's name
    guild INTEGER NOT NULL,
    net INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    PRIMARY KEY (player, week, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX boards ON standings (guild, week, board, net DESC);

CREATE TRIGGER a_seat_is_paid AFTER INSERT ON seats WHEN new.net != 0 BEGIN
    INSERT INTO ledger (round, spot, payer, payee, amount)
    SELECT id, new.spot, iif(new.net > 0, dealer, new.player), iif(new.net > 0, new.player, dealer), abs(new.net)
    FROM rounds WHERE id = new.round AND NOT points;
END;

CREATE TRIGGER a_seat_is_counted AFTER INSERT ON seats WHEN new.counted BEGIN
    INSERT INTO standings (player, week, board, guild, net, rounds)
    SELECT new.player, iif(weekly, week, 0), iif(main, 'main', name), guild, new.net, 1
    FROM rounds JOIN rule_sets ON rule_sets.id = rule_set,
        (SELECT 0 AS weekly UNION ALL SELECT 1), (SELECT 0 AS main UNION ALL SELECT 1)
    WHERE rounds.id = new.round AND (ranked OR NOT main)
    ON CONFLICT DO UPDATE SET net = net + excluded.net, rounds = rounds + 1;
END;

CREATE TABLE champions (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    week INTEGER NOT NULL REFERENCES weeks ON DELETE CASCADE,
    PRIMARY KEY (player, week)
) STRICT, WITHOUT ROWID;
CREATE INDEX champions_of_a_week ON champions (week);

-- Who was given which role, since a bot without the members intent cannot ask.
CREATE TABLE crowns (
    guild INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user INTEGER NOT NULL,
    role INTEGER NOT NULL,
    PRIMARY KEY (guild, user, role)
) STRICT, WITHOUT ROWID;

CREATE TABLE synced_commands (
    application INTEGER PRIMARY KEY,
    digest TEXT NOT NULL
) STRICT;
