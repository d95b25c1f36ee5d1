//! Opens every form of an application on a new record, clicks every button and runs every onChange.
//!
//! It sweeps the sample. `GREENROOM_CORPUS` names other folders, separated as in `PATH`, and `GREENROOM_CORPUS_STORE` a
//! store whose records the forms then find: each form is then swept on its model's first record too. Their Java runs,
//! if they have any. `GREENROOM_SWEEP_EVERY=N` takes only one run in N. With `--nocapture` it prints how the runs ended.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::env;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_access::{Agents, Users};
use greenroom_application::{Application, Form, FormKind, Sources};
use greenroom_runtime::{LocalBackend, Setting, StandIns};
use greenroom_sessions::{Decision, FormStatus, Plan, Progress, Session, Skips, Start, Step};
use greenroom_source::{SourceFile, Spanned};
use greenroom_store::{Query, Store};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use regex::Regex;
use tempfile::TempDir;

use crate::support::{NOW, write};

/// Far more than any real chain takes. A session that is still going is hanging.
const MAX_MOVES: usize = 5_000;

struct Ending {
    place: String,
    status: FormStatus,
    message: String,
    skipped_java: bool,
}

#[test]
fn every_form_opens_and_every_button_ends() {
    let scratch = TempDir::new().unwrap();
    let (application, forms) = load(scratch.path());
    assert!(!forms.is_empty(), "the application has no form");
    let store = match env::var_os("GREENROOM_CORPUS_STORE") {
        Some(path) => Store::open(Path::new(&path)).and_then(|store| store.duplicate()).unwrap(),
        None => Store::in_memory().unwrap(),
    };
    let (stand_ins, actor) = (StandIns::default(), Users::default().actor(None, &Agents::default(), None).unwrap());
    let now = NOW.parse::<Timestamp>().unwrap().to_zoned_datetime(TimeZone::UTC);
    let setting = Setting::new(&application, &stand_ins, &store, &actor, now);

    let new = forms.iter().map(|(action, form)| (action.as_str(), &**form, None));
    let mut stopping = sweep(&setting, new, "a new record");
    let first = |form: &Form| {
        let query = Query { limit: Some(1), ..Query::default() };
        store.records(&application, &setting.now).find(&form.model, &query).unwrap().pop()
    };
    let stored = forms.iter().filter_map(|(action, form)| Some((action.as_str(), &**form, Some(first(form)?))));
    stopping.extend(sweep(&setting, stored, "a stored record"));
    assert!(stopping.is_empty(), "more than one in ten cannot be simulated: {stopping:?}");
}

/// An ending that the application chose, such as its own error, counts as simulated. It gives the kinds of run that stop
/// too often.
fn sweep<'f>(
    setting: &Setting,
    forms: impl Iterator<Item = (&'f str, &'f Form, Option<i64>)>,
    on: &str,
) -> Vec<String> {
    let java = env::var_os("GREENROOM_CORPUS").is_none() || !setting.application.has_java();
    let every = env::var("GREENROOM_SWEEP_EVERY").map_or(1, |every| every.parse().expect("a number"));
    let mut turns = (0..every).cycle();
    let (mut openings, mut clicks, mut changes) = (Vec::new(), Vec::new(), Vec::new());
    for (action, form, id) in forms {
        let start =
            |load_hooks| Start { id, skips: Skips { java, load_hooks, ..Skips::default() }, ..Start::default() };
        let mut buttons: Vec<_> = form.buttons().map(|(button, _)| button.to_owned()).collect();
        let widgets = form.fields().flat_map(|field| &field.widgets);
        let mut chains: BTreeSet<_> = widgets.filter_map(|it| Some(it.on_change.as_ref()?.text.clone())).collect();
        buttons.retain(|_| turns.next() == Some(0));
        chains.retain(|_| turns.next() == Some(0));
        if every > 1 && buttons.is_empty() && chains.is_empty() {
            continue;
        }
        let opening = run(setting, action, &form.name, None, start(false));
        let without_hooks = opening.status != FormStatus::Done;
        let take = |step| run(setting, action, &form.name, Some(step), start(without_hooks));
        clicks.extend(buttons.into_iter().map(|button| take(Step::Click { at: None, button: spanned(button) })));
        changes.extend(chains.into_iter().map(|chain| take(Step::Run { at: None, chain: spanned(chain) })));
        openings.push(opening);
    }
    let mut stopping = Vec::new();
    for (what, endings) in [("Forms opened", openings), ("Buttons clicked", clicks), ("onChange chains run", changes)] {
        let title = format!("{what} on {on}");
        report(&title, &endings);
        let stopped = endings.iter().filter(|ending| ending.status == FormStatus::NeedsStandIn).count();
        stopping.extend((stopped * 10 > endings.len()).then_some(title));
    }
    stopping
}

/// Each form with an action-view that opens it: the application's own, or else one written for it.
fn load(scratch: &Path) -> (Application, Vec<(String, Arc<Form>)>) {
    let sample = || vec![PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../sample")];
    let folders = env::var_os("GREENROOM_CORPUS").map_or_else(sample, |paths| env::split_paths(&paths).collect());
    assert!(folders.iter().all(|folder| folder.is_dir()), "not all of {folders:?} are folders");
    let mut sources = Sources { root: scratch.to_owned(), folders, modules: Vec::new() };
    let application = Application::load(&sources);

    let mut openers = HashMap::new();
    for action in application.menus().filter_map(|menu| application.action(menu.action.as_deref()?)) {
        if let Ok(form) = application.form_of(action, None) {
            openers.entry((form.name.clone(), form.model.full_name.clone())).or_insert(&action.name);
        }
    }
    let (mut forms, mut written) = (Vec::new(), String::new());
    for form in application
        .models()
        .flat_map(|model| application.forms_of_model(model))
        .filter(|form| form.kind == FormKind::Form)
    {
        let (view, model) = (&form.name, &form.model.full_name);
        let own = format!("sweep.{}", forms.len());
        written += &format!(
            r#"<action-view name="{own}" title="" model="{model}"><view type="form" name="{view}"/></action-view>"#
        );
        forms.push((openers.get(&(view.clone(), model.clone())).map_or(own, |name| name.to_string()), form));
    }
    write(scratch.join("sweep/views/Sweep.xml"), &format!("<object-views>{written}</object-views>"));
    sources.folders.push(scratch.join("sweep"));
    (application.reload(&sources, &[]), forms)
}

/// Says yes to every question, and leaves the store as it was.
fn run(setting: &Setting, action: &str, form: &str, step: Option<Step>, start: Start) -> Ending {
    let place = match &step {
        Some(Step::Click { button: name, .. } | Step::Run { chain: name, .. }) => format!("{form} {}", name.value),
        _ => form.to_owned(),
    };
    let steps: Vec<_> = step.map(spanned).into_iter().collect();
    let plan = Plan { action: &spanned(action.to_owned()), guard: None, steps: &steps };

    let backend = LocalBackend::new(setting.clone(), &start.skips);
    setting.store.begin(None).expect("a transaction");
    let ended = catch_unwind(AssertUnwindSafe(|| match Session::open(plan, start, &backend) {
        Ok(session) => finish(session, plan, &backend),
        Err(stop) => (stop.status, stop.message, false),
    }));
    setting.store.rollback();
    let (status, message, skipped_java) = ended.unwrap_or_else(|_| panic!("{place} panicked"));
    Ending { place, status, message, skipped_java }
}

fn spanned<T>(value: T) -> Spanned<T> {
    Spanned::new(value, SourceFile::detached("sweep", "").start())
}

fn finish(mut session: Session, plan: Plan, backend: &LocalBackend) -> (FormStatus, String, bool) {
    for _ in 0..MAX_MOVES {
        match session.advance(plan, backend) {
            Progress::Moved => {}
            Progress::Asking(_) => session.answer(Decision::Accept, "the sweep"),
            Progress::Ended => {
                let skipped_java = !session.result(backend).skipped.is_empty();
                return (session.status(), session.message().unwrap_or_default().to_owned(), skipped_java);
            }
        }
    }
    panic!("still going after {MAX_MOVES} moves");
}

/// Messages are counted together when they differ only in names.
fn report(title: &str, endings: &[Ending]) {
    let names = Regex::new(r"`[^`]*`|'[^']*'|\d+|\w+ cannot be saved|is not on \S+").expect("a pattern");
    let mut by_status: BTreeMap<String, Vec<&Ending>> = BTreeMap::new();
    endings.iter().for_each(|ending| by_status.entry(format!("{:?}", ending.status)).or_default().push(ending));
    println!("{title}: {}", endings.len());
    for (status, endings) in by_status {
        let skipping = endings.iter().filter(|ending| ending.skipped_java).count();
        println!("  {status}: {}, of which {skipping} skipped Java", endings.len());
        let mut reasons: BTreeMap<String, Vec<&Ending>> = BTreeMap::new();
        for ending in endings.into_iter().filter(|ending| !ending.message.is_empty()) {
            reasons
                .entry(names.replace_all(&ending.message, "…").chars().take(100).collect())
                .or_default()
                .push(ending);
        }
        let mut reasons: Vec<_> = reasons.into_values().collect();
        reasons.sort_by_key(|endings| std::cmp::Reverse(endings.len()));
        reasons.iter().for_each(|same| println!("    {:>4}  {}: {}", same.len(), same[0].place, same[0].message));
    }
}
