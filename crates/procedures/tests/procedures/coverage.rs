//! How many of an application's `showIf`, `hideIf` and `readonlyIf` can be evaluated, and how many translated.
//!
//! It measures the sample. `GREENROOM_CORPUS` names other folders, separated as in `PATH`; `--nocapture` prints the
//! figures and what was missed.

use std::collections::{BTreeMap, HashSet};
use std::env;
use std::path::Path;
use std::sync::Arc;

use greenroom_application::{Application, Code, FieldKind, Form, Sources};
use greenroom_procedures::translate;
use greenroom_runtime::Record;
use greenroom_script::ClientScope;
use serde_json::json;

#[test]
fn nearly_every_client_expression_can_be_evaluated() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../sample");
    let folders: Vec<_> =
        env::var_os("GREENROOM_CORPUS").map_or(vec![sample], |paths| env::split_paths(&paths).collect());
    let application = Application::load(&Sources { root: folders[0].clone(), folders, modules: Vec::new() });
    let (mut places, mut unevaluated, mut untranslated) = (HashSet::new(), Vec::new(), Vec::new());
    for form in forms(&application) {
        let records = [Record::new(), filled(&form)];
        let tests = form
            .widgets()
            .flat_map(|widget| ["showIf", "hideIf", "readonlyIf"].map(|name| widget.client_expression(name)));
        for code in tests.flatten().chain(form.readonly_if()).filter(|code| places.insert(code.span.location())) {
            unevaluated.extend(records.iter().find_map(|record| evaluate(code, record).err()));
            untranslated.extend(translate(&application, &form, code).err());
        }
    }
    let total = places.len();
    for (what, misses) in [("evaluated", &unevaluated), ("translated", &untranslated)] {
        let done = total - misses.len();
        println!("{what}: {done} of {total} ({:.1}%)", 100.0 * done as f64 / total as f64);
        let mut reasons = BTreeMap::<String, Vec<&String>>::new();
        for miss in misses {
            reasons.entry(miss.split('`').step_by(2).collect::<Vec<_>>().join("…")).or_default().push(miss);
        }
        for (reason, examples) in reasons {
            println!("  {:4} {reason}", examples.len());
            examples.iter().step_by(examples.len().div_ceil(12)).for_each(|example| println!("         {example}"));
        }
    }
    assert!(total > 0 && unevaluated.len() * 50 <= total, "fewer than 98% can be evaluated: {unevaluated:#?}");
}

/// Each model's forms, and the rows and popups of their collections.
fn forms(application: &Application) -> Vec<Arc<Form>> {
    let mut forms: Vec<_> = application.models().flat_map(|model| application.forms_of_model(model)).collect();
    for form in forms.clone() {
        for field in form.fields().filter(|field| field.kind.is_collection()) {
            for widget in &field.widgets {
                forms.extend(application.lines(&form, field, Some(widget)));
                forms.extend(application.grid(&form, field, Some(widget)));
            }
        }
    }
    forms
}

/// With a value in every field, so that `&&` goes on where an empty record stops it.
fn filled(form: &Form) -> Record {
    let value = |kind: FieldKind| match kind {
        FieldKind::Boolean => json!(true),
        FieldKind::Integer | FieldKind::Long => json!(1),
        FieldKind::Date => json!("2026-03-02"),
        FieldKind::DateTime => json!("2026-03-02T10:00:00Z"),
        _ if kind.is_reference() => json!({ "id": 1 }),
        _ if kind.is_collection() => json!([{ "id": 1 }]),
        _ => json!("1"),
    };
    form.fields().map(|field| (field.name.clone(), value(field.kind))).collect()
}

fn evaluate(code: &Code, record: &Record) -> Result<bool, String> {
    let scope = ClientScope { now: "2026-03-02T10:00:00+00:00[UTC]".parse().ok(), ..ClientScope::new(record) };
    let script = code.script().map_err(ToString::to_string);
    let holds = script.and_then(|script| script.holds_on_client(&scope).map_err(|error| error.to_string()));
    holds.map_err(|error| format!("{error}, in `{}`", code.text.replace('`', "'")))
}
