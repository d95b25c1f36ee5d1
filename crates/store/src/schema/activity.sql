-- The log of executed actions. `summary` and `detail` are the workbench's JSON.
CREATE TABLE activity (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Whether the call changed anything else in the store.
    wrote   INTEGER NOT NULL,
    summary TEXT    NOT NULL,
    detail  TEXT    NOT NULL
) STRICT;

CREATE INDEX activity_by_kind ON activity (wrote, id);
