//! The file format and its migrations. A released migration is never edited: a change is a new one at the end.

use std::path::Path;

use rusqlite::Connection;
use rusqlite_migration::{M, Migrations};

use crate::StoreError;

/// "GRNM", in the file's header.
const APPLICATION_ID: i64 = 0x4752_4E4D;

const MIGRATIONS: &[M<'_>] = &[
    M::up(concat!(
        "PRAGMA application_id = 0x47524E4D;\n",
        include_str!("schema/records.sql"),
        include_str!("schema/journal.sql"),
        include_str!("schema/runs.sql"),
        include_str!("schema/activity.sql"),
        include_str!("schema/playbooks.sql"),
    )),
    M::up(include_str!("schema/run_effects.sql")),
    M::up(include_str!("schema/card_tokens.sql")),
    M::up(include_str!("schema/model_revisions.sql")),
    M::up(include_str!("schema/workflows.sql")),
];

const LATEST: i64 = MIGRATIONS.len() as i64;

/// Refuses a file that is not ours to change. Reads only.
pub(crate) fn recognise(connection: &Connection, path: &Path) -> Result<(), StoreError> {
    let (owner, found, tables): (i64, i64, i64) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)),
    )?;
    if owner != APPLICATION_ID && (owner, found, tables) != (0, 0, 0) {
        return Err(StoreError::Foreign { path: path.to_owned() });
    }
    if found > LATEST {
        return Err(StoreError::Newer { path: path.to_owned(), found, known: LATEST });
    }
    Ok(())
}

pub(crate) fn migrate(connection: &mut Connection) -> Result<(), StoreError> {
    let Err(error) = Migrations::from_slice(MIGRATIONS).to_latest(connection) else { return Ok(()) };
    // The library reads the version before it takes the lock, so another process may have done the work first.
    if connection.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0))? == LATEST {
        return Ok(());
    }
    Err(match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => StoreError::Damaged(other.to_string()),
    })
}
