//! The store that scenarios start from. It is loaded once, whatever their clocks say.

use std::sync::Arc;

use greenroom_actions::ActionError;
use greenroom_application::{Field, FieldKind, Model};
use greenroom_project::Snapshot;
use greenroom_runtime::{Request, Section, StandIns};
use greenroom_store::{Parameters, Query, Record, Store};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parking_lot::Mutex;

use super::stage::Stage;

/// The clock while the records are loaded, in the year 1001. A field that holds it took the present as its default.
const NO_TIME: Timestamp = Timestamp::constant(-30_578_684_339, 0);

/// What the script of a computed field reads the clock with.
const CLOCKS: [&str; 7] = ["createdOn", "getCreatedOn", "now(", "new Date", "__date__", "__time__", "__datetime__"];

pub(super) struct Start(Arc<Seeded>);

struct Seeded {
    store: Mutex<Store>,
    /// What its records were worked out with.
    stand_ins: Arc<StandIns>,
    timezone: TimeZone,
    /// Each with the time that its records were last brought to. A new copy would have to compile all its statements
    /// again.
    spare_copies: Mutex<Vec<(Store, Timestamp)>>,
    /// The starting records that depend on the clock, by model and id, with the field that defaults to it, if any.
    timed: Vec<(String, i64, Option<String>)>,
}

impl Start {
    /// It is kept for later runs, unless an edit to the application's Java could change a record.
    pub(super) fn load(snapshot: &Snapshot) -> Result<Self, ActionError> {
        let kept = snapshot.data.scenario_start.lock().clone().and_then(|kept| kept.downcast::<Seeded>().ok());
        let is_current = |kept: &Arc<Seeded>| {
            Arc::ptr_eq(&kept.stand_ins, &snapshot.stand_ins) && kept.timezone == snapshot.settings.timezone
        };
        if let Some(kept) = kept.filter(is_current) {
            return Ok(Self(kept));
        }
        let mut seeded = Err(ActionError::new("not_played", "the starting records were not loaded"));
        let methods = Request::methods_run_by(|| seeded = Seeded::load(snapshot));
        let seeded = Arc::new(seeded?);
        if !snapshot.application.has_java() || methods.is_empty() && snapshot.data.is_server_copy() {
            *snapshot.data.scenario_start.lock() = Some(seeded.clone());
        }
        Ok(Self(seeded))
    }

    /// Plays on a copy, which is rolled back afterwards.
    pub(super) fn stage<T>(
        &self,
        snapshot: &Snapshot,
        now: Timestamp,
        play: impl FnOnce(&Stage) -> Result<T, ActionError>,
    ) -> Result<T, ActionError> {
        let (store, clock) = self.0.copy_for(now)?;
        let stage = Stage { snapshot, store: &store, now: now.to_zoned_datetime(snapshot.settings.timezone.clone()) };
        if clock != now {
            store.transaction(|| self.0.set_clock(&stage))?;
        }
        store.begin(None)?;
        let played = play(&stage);
        store.rollback();
        self.0.spare_copies.lock().push((store, now));
        played
    }
}

impl Seeded {
    fn load(snapshot: &Snapshot) -> Result<Self, ActionError> {
        let (store, now) = (Store::in_memory()?, NO_TIME.to_zoned_datetime(snapshot.settings.timezone.clone()));
        store.stamp_laid_records_when_read();
        snapshot.seed(&store, &now)?;
        let (records, mut timed) = (store.records(&snapshot.application, &now), Vec::new());
        let is_server_copy = snapshot.data.is_server_copy();
        for (name, _) in store.record_counts()? {
            let Some(model) = snapshot.application.model(&name) else { continue };
            for field in model.fields().filter(|field| defaults_to_now(field)) {
                let positional = Vec::from_iter(records.defaults(model).remove(&field.name));
                let parameters = Parameters { positional, ..Parameters::default() };
                let query = Query { filter: format!("self.{} = ?1", field.name), parameters, ..Query::default() };
                let ids = records.find(model, &query)?.into_iter();
                timed.extend(ids.map(|id| (name.clone(), id, Some(field.name.clone()))));
            }
            // A server's copy keeps its computed fields, so none of them shows the year of `NO_TIME`.
            let filter = match is_server_copy {
                true => (reads_clock(snapshot, model) || reads_reader_of_clock(snapshot, model)).then(String::new),
                false => computed_from_clock(snapshot, model),
            };
            if let Some(filter) = filter {
                let ids = records.find(model, &Query { filter, ..Query::default() })?;
                timed.extend(ids.into_iter().map(|id| (name.clone(), id, None)));
            }
        }
        let (stand_ins, timezone) = (Arc::clone(&snapshot.stand_ins), snapshot.settings.timezone.clone());
        Ok(Self { store: Mutex::new(store), stand_ins, timezone, spare_copies: Mutex::default(), timed })
    }

    /// One that is at this time already, if there is one.
    fn copy_for(&self, now: Timestamp) -> Result<(Store, Timestamp), ActionError> {
        let mut spares = self.spare_copies.lock();
        let on_time = spares.iter().position(|(_, clock)| *clock == now);
        let spare = on_time.map(|position| spares.swap_remove(position)).or_else(|| spares.pop());
        drop(spares);
        spare.map_or_else(|| Ok((self.store.lock().duplicate()?, NO_TIME)), Ok)
    }

    fn set_clock(&self, stage: &Stage) -> Result<(), ActionError> {
        stage.unrestricted(|request| {
            for (name, id, field) in &self.timed {
                if let (Some(model), Some(field)) = (stage.snapshot.application.model(name), field) {
                    let present = stage.records().defaults(model).remove_entry(field);
                    stage.records().patch(model, *id, &Record::from_iter(present))?;
                }
            }
            for (name, id, _) in &self.timed {
                // A computed field that cannot be evaluated stops only the run that reads it.
                request.refresh_computed(name, *id).ok();
            }
            Ok(())
        })
    }
}

fn defaults_to_now(field: &Field) -> bool {
    let is_temporal = matches!(field.kind, FieldKind::Date | FieldKind::Time | FieldKind::DateTime);
    is_temporal && !field.transient && field.default.as_deref() == Some("now")
}

/// A filter for the records whose computed fields follow the clock: all, if a script reads it, and else those that
/// took the year of [`NO_TIME`] from another record.
fn computed_from_clock(snapshot: &Snapshot, model: &Model) -> Option<String> {
    if reads_clock(snapshot, model) {
        return Some(String::new());
    }
    let is_text = |field: &Field| [FieldKind::String, FieldKind::Date].contains(&field.kind) && !field.transient;
    let computed = model.fields().filter(|field| field.computed.is_some() && is_text(field));
    let tests: Vec<_> = computed.map(|field| format!("CAST(self.{} AS text) LIKE '%1001%'", field.name)).collect();
    (!tests.is_empty()).then(|| tests.join(" OR "))
}

/// Whether a computed field names a reference to a model that reads the clock.
fn reads_reader_of_clock(snapshot: &Snapshot, model: &Model) -> bool {
    let bodies: Vec<_> =
        model.fields().filter_map(|field| Some(field.computed.as_ref()?.text.to_lowercase())).collect();
    let is_named = |field: &Field| bodies.iter().any(|body| body.contains(&field.name.to_lowercase()));
    let named = model.fields().filter(|field| field.kind.is_reference() && is_named(field));
    named.filter_map(|field| snapshot.application.target(field)).any(|target| reads_clock(snapshot, target))
}

fn reads_clock(snapshot: &Snapshot, model: &Model) -> bool {
    let stand_ins = &snapshot.stand_ins;
    let is_own = |key: &str| key.rsplit('.').next().is_some_and(|name| model.field(name).is_some());
    let written = stand_ins.keys().filter(|key| key.section == Section::Fields && is_own(&key.key));
    let declared = model.fields().filter_map(|field| Some(field.computed.as_ref()?.text.as_str()));
    let mut scripts = written.filter_map(|key| stand_ins.text(key)).chain(declared);
    scripts.any(|script| CLOCKS.iter().any(|clock| script.contains(clock)))
}
