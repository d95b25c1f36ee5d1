//! What requests wrote, and which stand-ins they relied on.

use greenroom_store::{Write, merge_writes};
use serde::{Deserialize, Serialize};

use crate::StandInKey;

/// Each list holds an entry once, in the order of its first occurrence.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub writes: Vec<Write>,
    pub stand_ins: Vec<StandInKey>,
    pub skipped: Vec<StandInKey>,
}

impl Ledger {
    pub fn absorb(&mut self, later: Ledger) {
        merge_writes(&mut self.writes, later.writes);
        later.stand_ins.iter().for_each(|key| self.note_used(key));
        later.skipped.iter().for_each(|key| self.note_skipped(key));
    }

    pub(crate) fn note_used(&mut self, key: &StandInKey) {
        push_once(&mut self.stand_ins, key);
    }

    pub(crate) fn note_skipped(&mut self, key: &StandInKey) {
        push_once(&mut self.skipped, key);
    }
}

fn push_once(keys: &mut Vec<StandInKey>, key: &StandInKey) {
    if !keys.contains(key) {
        keys.push(key.clone());
    }
}
