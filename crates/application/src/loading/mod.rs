//! From folders to an `Application`.

mod add_ons;
mod discovery;
mod files;
mod gradle;
mod jars;
mod module;
mod order;

use std::path::PathBuf;
use std::sync::Arc;

pub use add_ons::MissingAddOn;
pub(crate) use files::{BUILT_IN_MODULE, Files};
pub use module::{Module, Sources};

use crate::Application;
use crate::models::Domain;
use crate::views::Views;

pub(crate) fn load(sources: &Sources, previous: Option<&Application>, touched: &[PathBuf]) -> Application {
    let files = Files::read(sources, previous.map(|previous| previous.files.as_ref()), touched);
    let derived = previous.map(|previous| previous.derived.next()).unwrap_or_default();
    if let Some(previous) = previous.filter(|previous| previous.files.is_same(&files)) {
        return Application { derived, ..previous.clone() };
    }
    let domain = || match previous {
        Some(previous) if previous.files.has_same_domains(&files) => Arc::clone(&previous.domain),
        _ => {
            let domain = Domain::merge(files.domains());
            let custom = previous.and_then(|previous| domain.with_custom_fields(&previous.domain.custom_records));
            Arc::new(custom.unwrap_or(domain))
        }
    };
    let definitions = previous.map(|previous| Arc::clone(&previous.views.customised.definitions)).unwrap_or_default();
    let (domain, views) = rayon::join(domain, || Arc::new(Views::index(&files).customised_with(definitions)));
    Application { files: Arc::new(files), domain, views, forms: Arc::default(), derived }
}
