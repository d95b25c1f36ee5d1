//! Noticing what other processes write to the store.

use greenroom_actions::ActionError;
use greenroom_project::{Event, Watch};
use greenroom_store::Store;

use crate::Workbench;
use crate::activity::Marks;

impl Workbench {
    /// Follows the files and the store. Subscribe first: a watcher that cannot start says so by an event.
    pub fn watch(&self) -> Watch {
        let (workbench, mut store) = (self.clone(), StoreWatch::start(self));
        self.project.watch(move || store.poll(&workbench))
    }
}

#[derive(Default)]
struct StoreWatch {
    /// A connection that never writes, so that its data version moves with every commit.
    store: Option<Store>,
    seen: Option<(i64, Marks)>,
}

impl StoreWatch {
    /// What the store already holds is not a change to announce.
    fn start(workbench: &Workbench) -> Self {
        let mut watch = Self::default();
        if let Ok(Some((_, marks))) = watch.look(workbench).inspect(|state| watch.seen = *state) {
            workbench.log.news(marks);
            workbench.revisions.advance(watch.store.as_ref());
        }
        watch
    }

    /// A store that cannot be read just now is looked at again next time.
    fn poll(&mut self, workbench: &Workbench) {
        workbench.flush_log(false);
        let Ok(state) = self.look(workbench) else { return };
        let before = std::mem::replace(&mut self.seen, state);
        if state == before {
            return;
        }
        let marks = state.map(|(_, marks)| marks).unwrap_or_default();
        let mut events = workbench.log.news(marks);
        // Nothing in the log explains it: a run that is still going, another tool, or a store that came or went.
        if before.is_none_or(|(_, earlier)| earlier == marks) || state.is_none() {
            events.retain(|event| !matches!(event, Event::StoreChanged));
            events.push(Event::StoreChanged);
        }
        workbench.follow_custom_fields();
        workbench.announce(&workbench.revisions.advance(self.store.as_ref()));
        events.iter().for_each(|event| workbench.project.emit(event));
    }

    fn look(&mut self, workbench: &Workbench) -> Result<Option<(i64, Marks)>, ActionError> {
        // One that was replaced counts as gone for a turn, since the new one's marks may equal the old.
        if !workbench.project.stores().exists() || self.store.as_ref().is_some_and(Store::is_detached) {
            self.store = None;
            return Ok(None);
        }
        let store = match &self.store {
            Some(store) => store,
            None => self.store.insert(workbench.project.stores().open()?),
        };
        Ok(Some((store.data_version()?, Marks::of(store)?)))
    }
}
