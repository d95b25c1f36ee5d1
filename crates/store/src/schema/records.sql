-- One row per record, whatever its model, so that a changed model needs no migration.
-- `fields` is a JSON object without nulls. A reference is {"id": 1}, and a collection that the record owns is a list of
-- references. A field that the model no longer has keeps its value here.
CREATE TABLE records (
    model   TEXT    NOT NULL,
    id      INTEGER NOT NULL,
    version INTEGER NOT NULL,
    fields  TEXT    NOT NULL
) STRICT;

CREATE UNIQUE INDEX records_by_id ON records (model, id);

-- The index of `records`: every reference, and the values of the fields in `indexed_fields`.
CREATE TABLE record_keys (
    model TEXT    NOT NULL,
    field TEXT    NOT NULL,
    value ANY     NOT NULL,
    id    INTEGER NOT NULL,
    PRIMARY KEY (model, field, value, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE indexed_fields (
    model TEXT NOT NULL,
    field TEXT NOT NULL,
    PRIMARY KEY (model, field)
) STRICT, WITHOUT ROWID;

-- The highest id that a deleted record had: it is never given again.
CREATE TABLE retired_ids (
    model TEXT    PRIMARY KEY,
    id    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE sequences (
    name TEXT    PRIMARY KEY,
    next INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
