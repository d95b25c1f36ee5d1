//! The words of `tests.yaml`.

use super::cursor::{Cursor, ITEM};
use super::vocabulary::{self, words as fixed};
use super::{Completions, Word, form_words};
use crate::Snapshot;

pub(super) fn words(snapshot: &Snapshot, cursor: &Cursor) -> Option<Completions> {
    let application = &snapshot.application;
    Some(match cursor.path()[..] {
        [ITEM] => cursor.offer_keys(fixed(vocabulary::SCENARIO)),
        [ITEM, "answers", ITEM] => cursor.offer(fixed(vocabulary::ANSWERS)),
        [ITEM, "run"] => cursor.offer(procedures(snapshot)),
        [ITEM, "given" | "meanwhile"] | [ITEM, "expect", "records" | "counts"] => {
            cursor.offer_keys(application.models().map(|model| Word::new(&model.name, model.package())))
        }
        [ITEM, "given" | "meanwhile", model, ITEM] | [ITEM, "expect", "records", model, ITEM] => {
            cursor.offer_keys(application.model(model)?.fields().map(|field| form_words::model_field(field)))
        }
        _ => return None,
    })
}

fn procedures(snapshot: &Snapshot) -> impl Iterator<Item = Word> {
    let procedures =
        snapshot.skills.iter().flat_map(|skill| skill.procedures.iter().map(move |procedure| (skill, procedure)));
    procedures.map(|(skill, procedure)| Word::new(&procedure.name.value, &skill.name).defined_at(&procedure.name.span))
}
