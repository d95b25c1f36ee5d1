use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, TransactionBehavior};

use crate::transaction::OpenTransaction;
use crate::{Reads, StoreError, query, schema};

const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// A connection to one SQLite file, which other processes may share, or to a private database in memory.
pub struct Store {
    connection: Connection,
    path: Option<PathBuf>,
    /// Of the file that was opened.
    identity: Option<(u64, u64)>,
    pub(crate) open: RefCell<OpenTransaction>,
    pub(crate) reads: RefCell<Option<Reads>>,
    pub(crate) stamps_when_read: Cell<bool>,
}

impl Store {
    /// Opens the file, creating it and its folder if need be, and migrates it. A file that is refused is not changed.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Self::open_file(path).map_err(|error| match error {
            StoreError::Newer { .. } | StoreError::Foreign { .. } => error,
            cause => StoreError::Unopened { path: path.to_owned(), cause: Box::new(cause) },
        })
    }

    fn open_file(path: &Path) -> Result<Self, StoreError> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| StoreError::Unwritable(error.to_string()))?;
        }
        let mut connection = Connection::open(path)?;
        let identity = identity(path);
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        schema::recognise(&connection, path)?;
        remove_stale_log_index(&mut connection, path)?;
        use_write_ahead_log(&connection)?;
        schema::migrate(&mut connection)?;
        Ok(Self { path: Some(path.to_owned()), identity, ..Self::new(connection)? })
    }

    pub fn in_memory() -> Result<Self, StoreError> {
        let mut connection = Connection::open_in_memory()?;
        schema::migrate(&mut connection)?;
        Self::new(connection)
    }

    /// A private copy in memory of everything that is committed.
    pub fn duplicate(&self) -> Result<Self, StoreError> {
        let mut copy = Connection::open_in_memory()?;
        match Backup::new(&self.connection, &mut copy)?.step(-1)? {
            rusqlite::backup::StepResult::Done => {}
            _ => return Err(StoreError::Locked),
        }
        Ok(Self { stamps_when_read: self.stamps_when_read.clone(), ..Self::new(copy)? })
    }

    fn new(connection: Connection) -> Result<Self, StoreError> {
        // Savepoints keep their undo pages in temporary storage.
        connection.pragma_update(None, "temp_store", "memory")?;
        // Otherwise a statement is compiled again whenever its parameters change.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.set_prepared_statement_cache_capacity(128);
        query::register_functions(&connection)?;
        Ok(Self {
            connection,
            path: None,
            identity: None,
            open: RefCell::default(),
            reads: RefCell::default(),
            stamps_when_read: Cell::new(false),
        })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether its file was deleted, or another took its place. SQLite would go on writing to the one that it opened.
    pub fn is_detached(&self) -> bool {
        self.path().is_some_and(|path| identity(path) != self.identity)
    }

    /// Changes when another connection commits.
    pub fn data_version(&self) -> Result<i64, StoreError> {
        Ok(self.connection.pragma_query_value(None, "data_version", |row| row.get(0))?)
    }

    /// For each model, a number that rises whenever a change to its records is committed.
    pub fn model_revisions(&self) -> Result<BTreeMap<String, i64>, StoreError> {
        let mut statement = self.connection.prepare_cached("SELECT model, revision FROM model_revisions")?;
        Ok(statement.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
    }

    /// Runs work that fails at once, rather than waits, where another connection holds the write lock.
    pub fn without_waiting<T>(&self, work: impl FnOnce() -> Result<T, StoreError>) -> Result<T, StoreError> {
        self.connection.busy_timeout(Duration::ZERO)?;
        let result = work();
        self.connection.busy_timeout(BUSY_TIMEOUT)?;
        result
    }

    /// Empties the store: records, history, runs, cards and everything else.
    pub fn clear(&self) -> Result<(), StoreError> {
        self.transaction(|| {
            let tables: Vec<String> = self
                .connection
                .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")?
                .query_map([], |row| row.get(0))?
                .collect::<Result<_, _>>()?;
            self.connection.pragma_update(None, "defer_foreign_keys", true)?;
            self.execute("UPDATE model_revisions SET revision = revision + 1", [])?;
            for table in tables.iter().filter(|table| *table != "model_revisions") {
                self.connection.execute(&format!("DELETE FROM \"{table}\""), [])?;
            }
            self.open.borrow_mut().known.clear();
            Ok(())
        })
    }

    pub(crate) fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Runs one statement, prepared once.
    pub(crate) fn execute(&self, sql: &str, parameters: impl rusqlite::Params) -> Result<usize, StoreError> {
        Ok(self.connection.prepare_cached(sql)?.execute(parameters)?)
    }

    /// The first column of every row of a statement, prepared once.
    pub(crate) fn column<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        parameters: impl rusqlite::Params,
    ) -> Result<Vec<T>, StoreError> {
        let mut statement = self.connection.prepare_cached(sql)?;
        let values = statement.query_map(parameters, |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(values)
    }
}

/// Found without opening the file, since closing it again would release SQLite's locks.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|metadata| (metadata.dev(), metadata.ino()))
}

/// Windows lets no one delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Path) -> Option<(u64, u64)> {
    None
}

/// A new store must not share the `-shm` file of a deleted one that another process still has open.
fn remove_stale_log_index(connection: &mut Connection, path: &Path) -> Result<(), StoreError> {
    let is_new = || fs::metadata(path).is_ok_and(|metadata| metadata.len() == 0);
    if is_new() {
        // While this lock is held, no other process can begin to use the file.
        let _lock = connection.transaction()?;
        if let Some(mut index) = fs::canonicalize(path).ok().filter(|_| is_new()) {
            index.as_mut_os_string().push("-shm");
            fs::remove_file(index).ok();
        }
    }
    Ok(())
}

/// SQLite does not wait for its lock when two processes switch a new file at once, so the waiting is done here.
fn use_write_ahead_log(connection: &Connection) -> Result<(), StoreError> {
    let start = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "wal").map_err(StoreError::from) {
            Err(StoreError::Locked) if start.elapsed() < BUSY_TIMEOUT => std::thread::sleep(Duration::from_millis(5)),
            result => return result,
        }
    }
}
