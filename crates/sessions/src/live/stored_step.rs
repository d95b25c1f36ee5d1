//! A recorded step as plain data. It is written in no file, so it has no places to store.

use greenroom_source::Spanned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::detached;
use crate::path::{FieldPath, NodePath};
use crate::step::{Assignment, Seed, Step, StepValue};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredStep {
    Set(Vec<(FieldPath, StepValue)>),
    Add(FieldPath, Vec<(String, StepValue)>),
    Click(Option<NodePath>, String),
    Run(Option<NodePath>, String),
    Remove(NodePath),
    Commit(NodePath),
    Save,
}

fn bare<T: Clone>(spanned: &Spanned<T>) -> T {
    spanned.value.clone()
}

pub(super) fn serialize<S: Serializer>(step: &Step, serializer: S) -> Result<S::Ok, S::Error> {
    let stored = match step {
        Step::Set(all) => StoredStep::Set(all.iter().map(|it| (bare(&it.target), bare(&it.value))).collect()),
        Step::Add { collection, seed } => {
            StoredStep::Add(bare(collection), seed.iter().map(|it| (bare(&it.field), bare(&it.value))).collect())
        }
        Step::Click { at, button } => StoredStep::Click(at.as_ref().map(bare), bare(button)),
        Step::Run { at, chain } => StoredStep::Run(at.as_ref().map(bare), bare(chain)),
        Step::Remove(line) => StoredStep::Remove(bare(line)),
        Step::Commit(line) => StoredStep::Commit(bare(line)),
        Step::Save => StoredStep::Save,
    };
    stored.serialize(serializer)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Step, D::Error> {
    let assignment = |(target, value)| Assignment { target: detached(target), value: detached(value) };
    let seed = |(field, value)| Seed { field: detached(field), value: detached(value) };
    Ok(match StoredStep::deserialize(deserializer)? {
        StoredStep::Set(all) => Step::Set(all.into_iter().map(assignment).collect()),
        StoredStep::Add(collection, seeds) => {
            Step::Add { collection: detached(collection), seed: seeds.into_iter().map(seed).collect() }
        }
        StoredStep::Click(at, button) => Step::Click { at: at.map(detached), button: detached(button) },
        StoredStep::Run(at, chain) => Step::Run { at: at.map(detached), chain: detached(chain) },
        StoredStep::Remove(line) => Step::Remove(detached(line)),
        StoredStep::Commit(line) => Step::Commit(detached(line)),
        StoredStep::Save => Step::Save,
    })
}
