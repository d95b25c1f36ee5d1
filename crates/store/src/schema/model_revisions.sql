-- Rises at each commit that writes a record of the model, so that a window refreshes only what shows that model.
CREATE TABLE model_revisions (
    model    TEXT    PRIMARY KEY,
    revision INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
