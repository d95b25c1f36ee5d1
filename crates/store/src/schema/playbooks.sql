-- Rooms, their submits and the local tenant. What `state`, `request` and `fault` hold is the playbooks crate's JSON.

CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    state TEXT NOT NULL
) STRICT;

-- A row for each call, so that recording one does not rewrite the others.
CREATE TABLE room_calls (
    room INTEGER NOT NULL REFERENCES rooms,
    position INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (room, position)
) STRICT;

-- A key stands twice where a request that did not carry it was repeated.
CREATE TABLE tenant_requests (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    request TEXT NOT NULL
) STRICT;

CREATE INDEX tenant_requests_by_key ON tenant_requests (key);

CREATE TABLE tenant_faults (
    tool TEXT PRIMARY KEY,
    fault TEXT NOT NULL
) STRICT;
