//! The starting records of `data/`, and the custom fields that records define.

use std::any::Any;
use std::cell::LazyCell;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use greenroom_access::{Agents, Users};
use greenroom_actions::ActionError;
use greenroom_application::{Application, Model};
use greenroom_imports::Importer;
use greenroom_runtime::{Failure, Request, Setting};
use greenroom_source::{Diagnostic, SourceFile};
use greenroom_store::{Dataset, Query, Record, Store, StoreError};
use jiff::ZonedDateTime;
use parking_lot::Mutex;

use crate::{Snapshot, store_error};

const CUSTOM_FIELD: &str = "com.axelor.meta.db.MetaJsonField";
const META_MODEL: &str = "com.axelor.meta.db.MetaModel";
const ROLE: &str = "com.axelor.auth.db.Role";

/// In bytes. Its records take about as long to load as an application's Java takes to prepare.
const LARGE_FILE: usize = 500_000;

/// Parsed when first needed, which for most commands on a store in use is never.
pub struct StartingData {
    pub(super) files: Vec<Arc<SourceFile>>,
    application: Application,
    read: OnceLock<(Dataset, Vec<Diagnostic>)>,
    /// The store that scenarios start from, which so lasts until these files or the models change.
    pub scenario_start: Mutex<Option<Arc<dyn Any + Send + Sync>>>,
}

impl StartingData {
    pub(super) fn new(files: Vec<Arc<SourceFile>>, application: &Application) -> Self {
        Self { files, application: application.clone(), read: OnceLock::new(), scenario_start: Mutex::default() }
    }

    pub(super) fn diagnostics(&self) -> &[Diagnostic] {
        &self.read().1
    }

    /// Whether the records were copied from a server's database, and so hold their computed fields as it stored them.
    pub fn is_server_copy(&self) -> bool {
        is_server_copy(self, &self.application)
    }

    fn read(&self) -> &(Dataset, Vec<Diagnostic>) {
        self.read.get_or_init(|| {
            let (dataset, mut diagnostics) = Dataset::read(&self.files, &self.application);
            if let Some(file) = self.files.first().filter(|_| lacks_fields(&dataset, &self.application)) {
                let message = "these records come from a server, without its MetaField records, so references to \
                               fields are taken from the application's own import files";
                let help = "if those references were changed on the server, copy its MetaField records too";
                diagnostics.push(Diagnostic::warning("fields_not_copied", file.span(0..0), message).help(help));
            }
            (dataset, diagnostics)
        })
    }
}

/// A server lists every model in a table, which no one writes by hand.
fn is_server_copy(dataset: &Dataset, application: &Application) -> bool {
    dataset.count(META_MODEL) * 2 > application.models().filter(|model| model.persistable).count()
}

fn lacks_fields(dataset: &Dataset, application: &Application) -> bool {
    is_server_copy(dataset, application) && dataset.count(Model::META_FIELD) == 0
}

impl Deref for StartingData {
    type Target = Dataset;

    fn deref(&self) -> &Dataset {
        &self.read().0
    }
}

impl Snapshot {
    /// Gives an unused store the starting records, with their computed fields.
    pub fn seed(&self, store: &Store, now: &ZonedDateTime) -> Result<(), ActionError> {
        if self.data.files.is_empty() || !store.is_unused().map_err(|error| store_error(&error))? {
            return Ok(());
        }
        std::thread::scope(|scope| {
            // What comes next is likely to need it, and loading the records takes only one core.
            if self.application.has_java() && self.data.files.iter().any(|file| file.text().len() > LARGE_FILE) {
                scope.spawn(|| self.examine(now.clone(), |request| request.prepare_java()).ok());
            }
            self.lay_starting_records(store, now)
        })
    }

    fn lay_starting_records(&self, store: &Store, now: &ZonedDateTime) -> Result<(), ActionError> {
        // Asked before the write lock is taken, which a read must not wait for.
        if !store.records(&self.application, now).awaits(&self.data)? {
            return Ok(());
        }
        let actor = Users::default().actor(None, &Agents::default(), None)?;
        let request = Request::new(Setting::new(&self.application, &self.stand_ins, store, &actor, now.clone()));
        store.transaction(|| {
            let writes = store.records(&self.application, now).seed(&self.data).map_err(|error| store_error(&error))?;
            if !writes.is_empty() && lacks_fields(&self.data, &self.application) {
                let importer = Importer { request: &request, progress: &|_, _, _| {} };
                importer.restore_field_references().map_err(|error| Failure::Store(error.to_string()))?;
            }
            for write in if self.data.is_server_copy() { Vec::new() } else { writes } {
                // A computed field that cannot be evaluated stops only the run that reads it.
                if let Err(failure @ Failure::Store(_)) = request.refresh_computed(&write.model, write.id) {
                    return Err(failure.into());
                }
            }
            Ok(())
        })
    }

    /// A private store in memory that holds the starting records.
    pub fn seeded_store(&self, now: &ZonedDateTime) -> Result<Store, ActionError> {
        let store = Store::in_memory()?;
        self.seed(&store, now)?;
        Ok(store)
    }
}

/// Those that `data/` defines, then those that only the store has, such as imported ones.
pub(super) fn custom_fields(data_files: &[Arc<SourceFile>], stored: &[Record]) -> Vec<Record> {
    let mut fields = written_records(data_files, CUSTOM_FIELD);
    let roles = LazyCell::new(|| written_records(data_files, ROLE));
    for role in fields.iter_mut().filter_map(|field| field.get_mut("roles")?.as_array_mut()).flatten() {
        let id = role.get("id").unwrap_or(role);
        if let Some(named) = roles.iter().find(|named| named.get("id") == Some(id)) {
            *role = named.clone().into();
        }
    }
    let is_same = |a: &Record, b: &Record| ["model", "name"].iter().all(|key| a.get(*key) == b.get(*key));
    let only_stored: Vec<_> =
        stored.iter().filter(|field| !fields.iter().any(|own| is_same(own, field))).cloned().collect();
    fields.extend(only_stored);
    fields
}

fn written_records(data_files: &[Arc<SourceFile>], model: &str) -> Vec<Record> {
    data_files.iter().flat_map(|file| greenroom_store::written_records(file, model)).collect()
}

pub fn stored_custom_fields(store: &Store, application: &Application) -> Result<Vec<Record>, StoreError> {
    let Some(model) = application.model(CUSTOM_FIELD) else { return Ok(Vec::new()) };
    // No clock is read by a query without a filter.
    let now = jiff::Timestamp::UNIX_EPOCH.to_zoned_datetime(jiff::tz::TimeZone::UTC);
    let records = store.records(application, &now);
    let mut fields = Vec::new();
    for id in records.find(model, &Query::default())? {
        let Some(mut field) = records.row(model, id)? else { continue };
        if let Some((roles, role)) = model.field("roles").zip(application.model(ROLE)) {
            let named = records.members(model, id, roles)?.into_iter().map(|id| records.reference(role, id));
            field.insert("roles".to_owned(), named.collect::<Result<Vec<_>, _>>()?.into());
        }
        fields.push(field);
    }
    Ok(fields)
}
