//! How long each back end took.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

#[derive(Default)]
pub struct Times(BTreeMap<String, Vec<[Duration; 2]>>);

impl Times {
    pub fn add(&mut self, name: &str, local: Duration, server: Duration) {
        self.0.entry(name.to_owned()).or_default().push([local, server]);
    }

    pub fn print(&self, heading: &str) {
        let build = if cfg!(debug_assertions) { "a debug build" } else { "a release build" };
        println!("\n{heading:<20}{:>7}{:>12}{:>12}   (medians, {build})", "times", "Greenroom", "Axelor");
        for (name, pairs) in &self.0 {
            let median = |side: usize| {
                let mut times: Vec<_> = pairs.iter().map(|pair| pair[side]).collect();
                times.sort();
                times[times.len() / 2].as_secs_f64() * 1000.0
            };
            println!("{name:<20}{:>7}{:>9.1} ms{:>9.1} ms", pairs.len(), median(0), median(1));
        }
    }
}
