-- Which boards a seat counts on is decided by bot/league/counting.py, and kept with the seat.
DROP TRIGGER a_seat_is_counted;
ALTER TABLE seats ADD COLUMN ranked INTEGER NOT NULL DEFAULT 0;  -- on the main board
UPDATE seats SET ranked = 1 WHERE counted AND (SELECT ranked FROM rounds WHERE id = round);
ALTER TABLE rounds DROP COLUMN ranked;

-- Nothing is stored in English. A forgotten person has no name, and a week that was not announced has a code.
UPDATE players SET name = '' WHERE user < 0;
UPDATE weeks SET trouble = iif(trouble LIKE 'no public%', 'nowhere', 'refused') WHERE trouble IS NOT NULL;
