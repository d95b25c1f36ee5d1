//! The lending library, with Java of each test's own.

mod chains;
mod injection;
mod outside;
mod persistence;
mod requests;
mod stopping;

use greenroom_runtime::{Failure, Ledger, Response};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Library, java, record};

const HEADER: &str = "package example; import java.util.*; import java.math.*; import com.axelor.rpc.*; \
    import com.axelor.inject.Beans; import com.axelor.event.*; import com.axelor.app.*; import com.axelor.i18n.I18n; \
    import com.axelor.meta.CallMethod; import com.google.inject.*; import example.lending.db.*; ";

struct Checkout {
    folder: TempDir,
    library: Library,
}

impl Checkout {
    /// Each text is a class of the package `example`, or a resource with its path on the first line.
    fn of(files: &[&str]) -> Self {
        let folder = tempfile::tempdir().expect("a folder");
        files.iter().for_each(|text| write(&folder, text));
        Self { library: Library::with_module(Some(folder.path())), folder }
    }

    /// With `body` as that of the controller's method `example.Desk:work`.
    fn working(body: &str, others: &[&str]) -> Self {
        Self::of(&[&[desk(body).as_str()], others].concat())
    }

    fn with_stand_ins(self, stand_ins: Value) -> Self {
        Self { library: self.library.standing_in(&stand_ins.to_string()), ..self }
    }

    fn call(&self, step: &str, values: Value) -> (Result<Response, Failure>, Ledger) {
        let request = greenroom_runtime::Request::of_form(self.library.setting());
        let context = request.context("Loan", record(values)).expect("a context");
        let response = request.call_java(&context, &java(step)).map(|response| response.expect("no skip"));
        (response, request.take_ledger())
    }

    fn work(&self) -> Result<Response, Failure> {
        self.call("example.Desk:work", json!({"id": 1})).0
    }

    #[track_caller]
    fn info(&self) -> String {
        self.work().expect("a response").info.expect("a message").text
    }
}

fn desk(body: &str) -> String {
    format!(
        "public class Desk {{ public void work(ActionRequest request, ActionResponse response) throws Exception {{\n{body}\n}} }}"
    )
}

fn write(folder: &TempDir, text: &str) {
    let (path, text) = match text.strip_prefix("resources/") {
        Some(_) => text.split_once('\n').map(|(path, text)| (path.to_owned(), text.to_owned())).expect("a path"),
        None => {
            let mut words =
                text.split([' ', '<', '(']).skip_while(|word| !["class", "interface", "record"].contains(word));
            (format!("java/example/{}.java", words.nth(1).expect("a class")), format!("{HEADER}{text}"))
        }
    };
    let path = folder.path().join("desk/src/main").join(path);
    std::fs::create_dir_all(path.parent().expect("a folder")).expect("a new folder");
    std::fs::write(path, text).expect("a file");
}
