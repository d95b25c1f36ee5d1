CREATE TABLE undo_steps (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Rises when the step is made, extended, undone or redone: the highest is next.
    position       INTEGER NOT NULL,
    -- Transactions with the same key extend one step.
    key            TEXT,
    label          TEXT    NOT NULL,
    user           TEXT    NOT NULL,
    at             TEXT    NOT NULL,
    -- The root record that the step changed, or null when it changed several.
    document_model TEXT,
    document_id    INTEGER,
    undone         INTEGER NOT NULL DEFAULT 0
) STRICT;

-- `before` and `after` are `records.fields`, or null where the record did not exist.
CREATE TABLE undo_changes (
    step    INTEGER NOT NULL,
    model   TEXT    NOT NULL,
    id      INTEGER NOT NULL,
    -- The last version that the record had, so that bringing it back can raise it.
    version INTEGER NOT NULL,
    before  TEXT,
    after   TEXT
) STRICT;

CREATE INDEX undo_changes_by_step ON undo_changes (step);
