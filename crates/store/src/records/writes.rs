use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(rename = "RecordWrite")]
pub struct Write {
    /// The full name of the record's own class.
    pub model: String,
    pub id: i64,
    pub kind: WriteKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum WriteKind {
    Created,
    Updated,
    Deleted,
}

/// Keeps each record once, in the order of first writes. Created then updated stays created; created then deleted goes.
pub fn merge_writes(writes: &mut Vec<Write>, more: impl IntoIterator<Item = Write>) {
    writes.extend(more);
    if writes.len() < 2 {
        return;
    }
    let mut merged = IndexMap::<(String, i64), Option<WriteKind>, rustc_hash::FxBuildHasher>::default();
    for Write { model, id, kind } in writes.drain(..) {
        let known = merged.entry((model, id)).or_default();
        *known = match (*known, kind) {
            (Some(WriteKind::Created), WriteKind::Deleted) => None,
            (Some(WriteKind::Created), _) => Some(WriteKind::Created),
            _ => Some(kind),
        };
    }
    writes.extend(merged.into_iter().filter_map(|((model, id), kind)| Some(Write { model, id, kind: kind? })));
}
