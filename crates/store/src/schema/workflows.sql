-- Each time that a workflow started on a record.

CREATE TABLE workflow_runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workflow TEXT NOT NULL,
    model TEXT NOT NULL,
    record INTEGER NOT NULL,
    -- The key of the undo step whose save started it, and whether that step is undone.
    undo_key TEXT,
    undone INTEGER NOT NULL DEFAULT 0,
    -- Whether it waits or went to its end, and so counts for `repeat="once"`.
    counts INTEGER NOT NULL DEFAULT 0,
    -- While it waits: its position, as the workflows crate's JSON, and the ids of its tasks' cards.
    state TEXT,
    cards TEXT NOT NULL DEFAULT '[]'
) STRICT;

CREATE INDEX workflow_runs_by_record ON workflow_runs (model, record);
CREATE INDEX workflow_runs_by_step ON workflow_runs (undo_key);
