//! Work shared among the cores, outside the scenarios' thread pool.

use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

/// Maps on every core. Its callers fill cells that scenarios wait for, so it cannot use their pool: a thread of that
/// takes up another scenario while it waits, which would then wait for the same cell.
pub(super) fn side_by_side<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let pool = rayon::current_num_threads().min(items.len());
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(items.len())));
    let take_turns = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let done: Vec<_> = turns.map_while(|index| Some((index, work(items.get(index)?)))).collect();
        results.lock().extend(done);
    };
    std::thread::scope(|scope| {
        (1..pool).for_each(|_| _ = scope.spawn(take_turns));
        take_turns();
    });
    let mut results = results.into_inner();
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
