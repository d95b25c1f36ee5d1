//! The words of `tests.yaml`, and of the starting records that it shares a format with.

use greenroom_project::Snapshot;

use super::cursor::{Cursor, ITEM};
use super::{Completions, Word, form_words};

pub(super) fn words(snapshot: &Snapshot, cursor: &Cursor) -> Option<Completions> {
    match cursor.path()[..] {
        [ITEM, "run"] => Some(cursor.offer(procedures(snapshot))),
        [ITEM, "as"] => Some(cursor.offer(snapshot.users.iter().map(|user| Word::new(&user.login, &user.name)))),
        [ITEM, "agent"] => Some(cursor.offer(snapshot.agents.iter().map(|agent| Word::new(&agent.code, &agent.name)))),
        [ITEM, "expect", "counts"] | [ITEM, "without"] => records(snapshot, cursor, &[]),
        [ITEM, "given" | "meanwhile", ref within @ ..] | [ITEM, "expect", "records", ref within @ ..] => {
            records(snapshot, cursor, within)
        }
        _ => None,
    }
}

pub(super) fn data_words(snapshot: &Snapshot, cursor: &Cursor) -> Option<Completions> {
    records(snapshot, cursor, &cursor.path())
}

/// `path` starts from a map of models to their records.
fn records(snapshot: &Snapshot, cursor: &Cursor, path: &[&str]) -> Option<Completions> {
    let application = &snapshot.application;
    let [model, within @ ..] = path else {
        return Some(cursor.offer_keys(application.models().map(|model| Word::new(&model.name, model.package()))));
    };
    let mut collections = within.strip_suffix(&[ITEM])?.iter().filter(|key| **key != ITEM);
    let model =
        collections.try_fold(application.model(model)?, |model, name| application.target(model.field(name)?))?;
    Some(cursor.offer_keys(model.fields().map(|field| form_words::model_field(field))))
}

fn procedures(snapshot: &Snapshot) -> impl Iterator<Item = Word> {
    let procedures =
        snapshot.skills.iter().flat_map(|skill| skill.procedures.iter().map(move |procedure| (skill, procedure)));
    procedures.map(|(skill, procedure)| Word::new(&procedure.name.value, &skill.name).defined_at(&procedure.name.span))
}
