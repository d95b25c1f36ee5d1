//! The imports that Java starts with the platform's `XMLImporter` or `CSVImporter`.

use greenroom_values::{Builder, Error, Runtime, Table, Value};

use super::on_request;
use crate::{Request, Result};

pub(super) const CLASSES: Table = &[("greenroom.Imports", imports)];

type Run<'a> = dyn Fn(&JavaImport) -> Result<()> + 'a;

scoped_tls_hkt::scoped_thread_local!(static IMPORTER: for<'a> &'a Run<'a>);

/// One run of such an importer.
pub struct JavaImport {
    pub(crate) importer: Value,
    /// The text of its `*-config.xml`.
    pub configuration: String,
    /// What each row starts with.
    pub variables: Vec<(String, Value)>,
}

fn imports(class: Builder) -> Builder {
    class.method("static void run(Object, String, Map<String, Object>)", |call| {
        if !IMPORTER.is_set() {
            return Err(Error::lacking("Java's own importers outside `greenroom import`"));
        }
        let entries = call.value(2).as_map().map(|map| map.entries()).unwrap_or_default();
        let variables = entries.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
        let import = JavaImport { importer: call.owned(0), configuration: call.str(1)?.to_owned(), variables };
        on_request(|request| request.apart(|| IMPORTER.with(|run| run(&import))))
    })
}

impl Request<'_> {
    /// While `work` runs, `importer` carries out the imports that Java starts.
    pub fn with_importer<T>(&self, importer: &Run<'_>, work: impl FnOnce() -> T) -> T {
        IMPORTER.set(importer, work)
    }
}

impl JavaImport {
    /// That of one of its data files, unless there is no such file.
    pub fn text(&self, request: &Request, file: &str) -> Result<Option<String>> {
        Ok(self.call(request, "text", &[file.into()])?.as_str().map(str::to_owned))
    }

    /// Tells its listeners how a file went.
    pub fn report<'r>(&self, request: &Request, stored: usize, skipped: impl Iterator<Item = &'r str>) -> Result<()> {
        let mut total = stored;
        for reason in skipped {
            self.call(request, "skipped", &[reason.into()])?;
            total += 1;
        }
        let counts = [total, stored].map(|count| i32::try_from(count).unwrap_or(i32::MAX).into());
        self.call(request, "ended", &counts).map(drop)
    }

    fn call(&self, request: &Request, method: &str, arguments: &[Value]) -> Result<Value> {
        request.java(|machine| machine.call(&self.importer, method, arguments))
    }
}
