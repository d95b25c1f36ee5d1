-- Runs and their cards. Instants are milliseconds since 1970.

CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    skill TEXT NOT NULL,
    procedure TEXT NOT NULL,
    title TEXT NOT NULL,
    model TEXT,
    user TEXT NOT NULL,
    agent TEXT,
    started_at INTEGER NOT NULL,
    -- When it was approved, and the last undo step before then, from which its starting records can be found again.
    approved_at INTEGER NOT NULL,
    undo_mark INTEGER NOT NULL,
    status TEXT NOT NULL,
    record INTEGER,
    message TEXT,
    -- While it is running, names the file that its process keeps locked.
    lock TEXT,
    -- What it was asked to do, as JSON.
    invocation TEXT NOT NULL,
    -- Its position, as JSON that carries its own format version. Null once it has ended.
    state TEXT,
    -- What it has done so far, as JSON.
    result TEXT
) STRICT;

CREATE INDEX runs_live ON runs (id) WHERE status = 'running';

CREATE TABLE cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    -- Which part of Greenroom carries on when it is answered.
    topic TEXT NOT NULL,
    run INTEGER,
    user TEXT NOT NULL,
    agent TEXT,
    message TEXT NOT NULL,
    details TEXT NOT NULL,
    payload TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    state TEXT NOT NULL,
    outcome TEXT
) STRICT;

CREATE INDEX cards_waiting ON cards (expires_at) WHERE state = 'waiting';
CREATE INDEX cards_by_run ON cards (run) WHERE run IS NOT NULL;

-- Each time that a run met a question which its procedure does not answer.
CREATE TABLE questions (
    skill TEXT NOT NULL,
    procedure TEXT NOT NULL,
    source TEXT NOT NULL,
    -- As its definition writes it; null when code raised it.
    message TEXT,
    displayed TEXT NOT NULL,
    -- Null when there was no one to ask.
    card INTEGER,
    met_at INTEGER NOT NULL
) STRICT;
