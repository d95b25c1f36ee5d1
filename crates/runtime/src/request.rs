//! A request made as a user, at an instant.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use greenroom_access::Actor;
use greenroom_application::{Application, Model};
use greenroom_script::budget::Budget;
use greenroom_store::{Records, Store, merge_writes};
use jiff::ZonedDateTime;

use crate::Result;
use crate::entities::{Session, Transaction};
use crate::platform::Java;
use crate::{Failure, Ledger, StandIns};

#[derive(Clone)]
pub struct Setting<'a> {
    pub application: &'a Application,
    pub stand_ins: &'a StandIns,
    pub store: &'a Store,
    pub actor: &'a Actor,
    /// In the workspace's time zone.
    pub now: ZonedDateTime,
    /// Pass over every Java step that has no stand-in.
    pub skip_java: bool,
    /// Pass over the stand-ins with these keys, whether or not they are written.
    pub skip_keys: &'a [String],
}

impl<'a> Setting<'a> {
    /// A setting that skips nothing.
    pub fn new(
        application: &'a Application,
        stand_ins: &'a StandIns,
        store: &'a Store,
        actor: &'a Actor,
        now: ZonedDateTime,
    ) -> Self {
        Self { application, stand_ins, store, actor, now, skip_java: false, skip_keys: &[] }
    }
}

pub struct Request<'a> {
    pub(crate) setting: Setting<'a>,
    /// Its writes repeat a record until it is taken.
    pub(crate) ledger: RefCell<Ledger>,
    pub(crate) session: Session,
    pub(crate) java: Java,
    /// Shared by the scripts of a form's request. An import or a search has none, since its scripts grow with its rows.
    pub(crate) budget: Option<Budget>,
    pub(crate) transaction: Cell<Transaction>,
    /// How many scripts are running, one inside another.
    pub(crate) scripts_running: Cell<usize>,
    /// The failure that a running script is unwinding with. A script's own error type could only carry its text.
    pub(crate) stopping: RefCell<Option<Failure>>,
    /// The records whose `after_save` is running, which saving them again does not start anew.
    pub(crate) after_saving: RefCell<Vec<(String, i64)>>,
}

impl<'a> Request<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        Self {
            setting,
            ledger: RefCell::default(),
            session: Session::default(),
            java: Java::default(),
            budget: None,
            transaction: Cell::new(Transaction::Assumed),
            scripts_running: Cell::new(0),
            stopping: RefCell::default(),
            after_saving: RefCell::default(),
        }
    }

    /// What a form sends: its scripts share a budget, and only those that open a transaction can save.
    pub fn of_form(setting: Setting<'a>) -> Self {
        Self {
            budget: Some(Budget::default()),
            transaction: Cell::new(Transaction::Absent),
            session: Session::lasting(),
            ..Self::new(setting)
        }
    }

    pub fn setting(&self) -> &Setting<'a> {
        &self.setting
    }

    /// What happened since the last call.
    pub fn take_ledger(&self) -> Ledger {
        let mut ledger = self.ledger.take();
        merge_writes(&mut ledger.writes, []);
        ledger.places = self.places_of(&ledger.writes);
        ledger
    }

    pub(crate) fn application(&self) -> &'a Application {
        self.setting.application
    }

    pub(crate) fn model(&self, name: &str) -> Result<&'a Arc<Model>> {
        self.application().find_model(name).map_err(|unknown| Failure::Rejected(unknown.to_string()))
    }

    /// The model, then those that it extends.
    pub(crate) fn lineage<'m>(&self, model: &'m Model) -> impl Iterator<Item = &'m Model>
    where
        'a: 'm,
    {
        let application: &'m Application = self.application();
        std::iter::successors(Some(model), |model| application.model(model.parent.as_deref()?).map(Arc::as_ref))
    }

    /// The store, with no rights checked.
    pub(crate) fn records(&self) -> Records<'_> {
        self.setting.store.records(self.setting.application, &self.setting.now)
    }
}
