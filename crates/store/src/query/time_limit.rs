//! Stops a query that runs too long. One thread watches them all, and lives only while there is one to watch.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rusqlite::{Connection, InterruptHandle};

pub(super) const TIME_LIMIT: Duration = Duration::from_secs(5);
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

static WATCHER: Mutex<Watcher> = Mutex::new(Watcher { queries: Vec::new(), next_number: 0, has_thread: false });

struct Watcher {
    queries: Vec<Running>,
    next_number: u64,
    has_thread: bool,
}

struct Running {
    number: u64,
    start: Instant,
    handle: InterruptHandle,
}

/// Until it is dropped, the connection is interrupted once the limit has passed. Only reads may run meanwhile: an
/// interrupted write would roll back its whole transaction.
pub(super) struct TimeLimit(u64);

impl TimeLimit {
    pub(super) fn start(connection: &Connection) -> Self {
        let mut watcher = watcher();
        let number = watcher.next_number;
        watcher.next_number += 1;
        watcher.queries.push(Running { number, start: Instant::now(), handle: connection.get_interrupt_handle() });
        if !watcher.has_thread {
            watcher.has_thread = std::thread::Builder::new().name("query time limit".into()).spawn(watch).is_ok();
        }
        Self(number)
    }
}

impl Drop for TimeLimit {
    fn drop(&mut self) {
        watcher().queries.retain(|query| query.number != self.0);
    }
}

fn watcher() -> MutexGuard<'static, Watcher> {
    WATCHER.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch() {
    loop {
        std::thread::sleep(WATCH_INTERVAL);
        let mut watcher = watcher();
        if watcher.queries.is_empty() {
            watcher.has_thread = false;
            return;
        }
        for query in watcher.queries.iter().filter(|query| query.start.elapsed() > TIME_LIMIT) {
            query.handle.interrupt();
        }
    }
}
