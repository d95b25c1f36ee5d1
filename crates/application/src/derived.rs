//! What a higher crate works out from an application, kept with it.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock};

use crate::Application;

type Kept = Arc<dyn Any + Send + Sync>;

#[derive(Default)]
pub(crate) struct Derived {
    current: OnceLock<Kept>,
    earlier: Mutex<Option<Kept>>,
}

impl Derived {
    /// For the application that replaces this one.
    pub(crate) fn next(&self) -> Arc<Self> {
        let earlier = self.current.get().cloned().or_else(|| self.earlier.lock().ok()?.clone());
        Arc::new(Self { current: OnceLock::new(), earlier: Mutex::new(earlier) })
    }
}

impl Application {
    /// Made on first use after each reload, since it may depend on files other than XML. `make` is given a copy of the
    /// application that it may keep, and what it made before the reload. Only one type is kept.
    pub fn derived<T: Any + Send + Sync>(&self, make: impl Fn(Self, Option<Arc<T>>) -> Arc<T>) -> Arc<T> {
        let made = || {
            let earlier = self.derived.earlier.lock().ok().and_then(|mut earlier| earlier.take()?.downcast().ok());
            make(Self { derived: Arc::default(), ..self.clone() }, earlier)
        };
        self.derived.current.get_or_init(|| made()).clone().downcast().unwrap_or_else(|_| made())
    }
}
