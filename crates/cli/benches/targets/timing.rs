use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Fallible, ensure, failure};

pub const ROUNDS: usize = 15;

pub fn timed<T>(work: impl FnOnce() -> Fallible<T>) -> Fallible<Duration> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed())
}

/// The median of each. They take turns, so that a busy moment weighs on both, and round 0 only warms the caches.
pub fn compare(
    measure: impl FnMut(usize) -> Fallible<Duration>,
    baseline: impl FnMut(usize) -> Fallible<Duration>,
) -> Fallible<(Duration, Duration)> {
    compare_in(ROUNDS, measure, baseline)
}

pub fn compare_in(
    rounds: usize,
    mut measure: impl FnMut(usize) -> Fallible<Duration>,
    mut baseline: impl FnMut(usize) -> Fallible<Duration>,
) -> Fallible<(Duration, Duration)> {
    let rounds = (0..=rounds).map(|round| Ok((measure(round)?, baseline(round)?)));
    let (measures, baselines) = rounds.collect::<Fallible<Vec<_>>>()?.into_iter().skip(1).unzip();
    Ok((median(measures), median(baselines)))
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

/// From its start to its exit, which must be a success.
pub fn process_time(command: &mut Command) -> Fallible<Duration> {
    let program = command.get_program().to_string_lossy().into_owned();
    timed(|| {
        let status = command.stdout(Stdio::null()).status();
        let status = status.map_err(|error| failure(format!("{program} does not start: {error}")))?;
        ensure(status.success(), || format!("{command:?} ended with {status}"))
    })
}

/// The peak resident memory, as GNU time reports it.
pub fn process_megabytes(command: &Command) -> Fallible<f64> {
    let report = tempfile::NamedTempFile::new()?;
    process_time(&mut under_gnu_time(command, report.path()))?;
    reported_megabytes(report.path())
}

pub fn under_gnu_time(command: &Command, report: &Path) -> Command {
    let mut time = Command::new("time");
    time.args(["--quiet", "--format=%M", "--output"]).arg(report).arg(command.get_program()).args(command.get_args());
    time
}

pub fn reported_megabytes(report: &Path) -> Fallible<f64> {
    Ok(std::fs::read_to_string(report)?.trim().parse::<f64>()? * 1024.0 / 1e6)
}
