-- Set when a host starts an empty league for a bot that has dealt before. See bot/store/db/rivals.py.
ALTER TABLE this_file ADD COLUMN may_have_a_rival INTEGER NOT NULL DEFAULT 0;
