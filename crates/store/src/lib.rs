//! The SQLite sandbox: records, runs, cards and the undo journal.
