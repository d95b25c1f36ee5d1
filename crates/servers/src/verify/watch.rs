//! Which records a verification compares. A server does not say what it wrote, so the rehearsal tells where to look.

use std::sync::Arc;

use greenroom_application::{Application, Model};
use greenroom_procedures::RunResult;
use greenroom_remote::{Reader, RemoteError, Search};
use greenroom_scenarios::is_bookkeeping;
use greenroom_store::{Records, StoreError, Write, WriteKind};
use indexmap::{IndexMap, IndexSet};

use super::sheet::{RecordId, Sheet, Subjects};

/// Each costs two requests.
const MAX_OTHERS: usize = 200;

/// Ids by model.
pub(super) type Created = Vec<(Arc<Model>, Vec<i64>)>;

pub(super) struct Watch {
    model: Arc<Model>,
    is_new: bool,
    others: IndexSet<RecordId>,
    /// What the rehearsal made.
    pub created: Created,
    /// What is left out, and why.
    pub notes: Vec<String>,
}

impl Watch {
    /// `after` holds the records as the rehearsal left them.
    pub fn new(
        application: &Application,
        model: &Arc<Model>,
        is_new: bool,
        rehearsal: &RunResult,
        after: Records,
    ) -> Result<Self, StoreError> {
        let mut made = IndexMap::<&str, Vec<i64>>::new();
        for write in compared(rehearsal).filter(|write| write.kind == WriteKind::Created) {
            made.entry(&write.model).or_default().push(write.id);
        }
        let (mut owners, mut lines) = (Created::new(), Created::new());
        for (name, mut ids) in made {
            let Some(model) = application.model(name) else { continue };
            ids.sort_unstable();
            let is_line = after.document_of(model, ids[0])?.model != model.full_name;
            if is_line { &mut lines } else { &mut owners }.push((Arc::clone(model), ids));
        }
        owners.append(&mut lines);
        Ok(Self { model: Arc::clone(model), is_new, others: IndexSet::new(), created: owners, notes: Vec::new() })
    }

    /// Adds the records that the rehearsal changed, and those that its sheets refer to, which the server may change.
    pub fn widen(&mut self, application: &Application, rehearsal: &RunResult, sheets: [&Sheet; 2]) {
        let written = compared(rehearsal).filter(|write| write.kind != WriteKind::Created);
        let written = written.map(|write| (write.model.clone(), write.id));
        let referred = sheets.iter().flat_map(|sheet| sheet.references.iter().cloned());
        let mut roots = IndexSet::new();
        for (name, id) in written.chain(referred).filter(|(name, _)| is_compared(name)) {
            let Some(model) = application.model(&name) else { continue };
            if sheets.iter().all(|sheet| !sheet.holds(model, id)) && roots.insert((&model.root, id)) {
                self.others.insert((name, id));
            }
        }
        if self.others.len() > MAX_OTHERS {
            let count = self.others.len();
            self.notes.push(format!("The run reaches {count} other records. The first {MAX_OTHERS} were compared."));
            self.others.truncate(MAX_OTHERS);
        }
    }

    pub fn subjects<'a>(&'a self, id: Option<i64>, created: &'a [(Arc<Model>, Vec<i64>)]) -> Subjects<'a> {
        Subjects { model: &self.model, id, is_new: self.is_new, others: &self.others, created }
    }

    /// The highest id of each model in which the rehearsal made a record. Whatever is above it afterwards is new.
    pub fn highest_ids(&mut self, server: &Reader) -> Result<Vec<(Arc<Model>, i64)>, RemoteError> {
        let latest = Search { sort_by: vec!["-id".to_owned()], ..every_id() };
        let mut highest = Vec::new();
        for (model, _) in &self.created {
            match server.search(&model.full_name, &latest, 0, 1) {
                Ok(page) => highest.push((Arc::clone(model), ids_of(&page.records).next().unwrap_or(0))),
                Err(RemoteError::Refused(refusal)) => {
                    self.notes.push(format!("The server's new {} records cannot be listed: {refusal}", model.name));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(highest)
    }
}

pub(super) fn created_since(server: &Reader, highest: &[(Arc<Model>, i64)]) -> Result<Created, RemoteError> {
    let since = |(model, id): &(Arc<Model>, i64)| -> Result<_, RemoteError> {
        let records = server.search_all(&model.full_name, &every_id().filter("id", ">", *id))?;
        Ok((Arc::clone(model), ids_of(&records).collect()))
    };
    highest.iter().map(since).collect()
}

fn every_id() -> Search {
    Search { with_archived: true, ..Search::of(["id"]) }
}

fn ids_of(records: &[greenroom_remote::Object]) -> impl Iterator<Item = i64> {
    records.iter().filter_map(|record| record.get("id")?.as_i64())
}

fn compared(run: &RunResult) -> impl Iterator<Item = &Write> {
    run.form.writes.iter().filter(|write| is_compared(&write.model))
}

/// A user is stored here when they first act, and a `TraceBack` holds a JVM's own stack.
fn is_compared(model: &str) -> bool {
    !is_bookkeeping(model) && model != "com.axelor.auth.db.User" && !model.ends_with(".TraceBack")
}
