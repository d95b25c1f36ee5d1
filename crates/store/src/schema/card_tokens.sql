-- Ids start again in a new store, so a random token tells a card from an earlier one with the same id.
ALTER TABLE cards ADD COLUMN token TEXT NOT NULL DEFAULT '';
