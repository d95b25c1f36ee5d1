//! A garage, whose form each case completes, and a way to run a case on it.

use std::fs;

use greenroom_access::{Actor, Agents, Users};
use greenroom_application::{Application, Sources};
use greenroom_runtime::{LocalBackend, Setting, StandIns};
use greenroom_sessions::{Assignment, Decision, Input, Plan, Progress, Seed, Session, Start, Step, StepValue};
use greenroom_source::{SourceFile, Spanned, yaml};
use greenroom_store::{Dataset, Store};
use serde_json::{Value, json};

pub struct Garage {
    case: Value,
    application: Application,
    store: Store,
    stand_ins: StandIns,
    actor: Actor,
    action: Spanned<String>,
    guard: Option<Spanned<String>>,
    steps: Vec<Spanned<Step>>,
}

pub fn parse(text: &str) -> Value {
    yaml::parse(&SourceFile::detached("case.yaml", text)).expect("YAML").to_json()
}

pub fn spanned<T>(value: T) -> Spanned<T> {
    Spanned::new(value, SourceFile::detached("procedures.yaml", "").start())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn step(written: &Value) -> Step {
    let (name, body) = entries(written).next().expect("a step");
    let value = |value: &Value| match text(value).strip_prefix("eval:") {
        Some(script) => spanned(StepValue::Eval(script.into())),
        None => spanned(StepValue::Literal(value.clone())),
    };
    let at = body.get("at").map(|at| spanned(text(at).parse().expect("a path")));
    let named = |key| spanned(text(body.get(key).unwrap_or(body)).to_owned());
    match name.as_str() {
        "set" => {
            let assign = |(path, given): (&String, _)| Assignment {
                target: spanned(path.parse().expect("a path")),
                value: value(given),
            };
            Step::Set(entries(body).map(assign).collect())
        }
        "add" => {
            let (path, seed) = entries(body).next().map_or((text(body), &Value::Null), |(path, seed)| (path, seed));
            let seed = entries(seed).map(|(field, given)| Seed { field: spanned(field.clone()), value: value(given) });
            Step::Add { collection: spanned(path.parse().expect("a path")), seed: seed.collect() }
        }
        "click" => Step::Click { at, button: named("button") },
        "run" => Step::Run { at, chain: named("chain") },
        "remove" => Step::Remove(spanned(text(body).parse().expect("a path"))),
        "commit" => Step::Commit(spanned(text(body).parse().expect("a path"))),
        "save" => Step::Save,
        other => panic!("no step is named {other}"),
    }
}

fn application(case: &Value) -> Application {
    let button =
        case.get("chain").map(|chain| format!(r#"<panel><button name="go" onClick="{}"/></panel>"#, text(chain)));
    let view = include_str!("garage/form.xml")
        .replace("{widgets}", &(button.unwrap_or_default() + text(&case["widgets"])))
        .replace("{hooks}", text(&case["hooks"]))
        .replace("{context}", text(&case["context"]))
        .replace("{actions}", text(&case["actions"]));
    let folder = tempfile::tempdir().expect("a folder");
    for (kind, xml) in [("domains", include_str!("garage/domains/Garage.xml")), ("views", &view)] {
        fs::create_dir(folder.path().join(kind)).expect("a folder");
        fs::write(folder.path().join(kind).join("Garage.xml"), xml).expect("a file");
    }
    let root = folder.path().to_owned();
    let application = Application::load(&Sources { root: root.clone(), folders: vec![root], modules: vec![] });
    let colour = json!({"name": "colour", "type": "string"});
    let custom = [&colour].into_iter().chain(case["custom"].as_array().into_iter().flatten()).map(|field| {
        let mut field = field.as_object().cloned().expect("a map");
        field.insert("model".into(), "example.garage.db.Repair".into());
        field
    });
    application.with_custom_fields(&custom.collect::<Vec<_>>())
}

impl Garage {
    /// `chain` is short for a button with that onClick, and a first step that clicks it.
    pub fn new(case: &Value) -> Self {
        let (users, _) = Users::read(&SourceFile::detached("users.yaml", include_str!("garage/users.yaml")));
        let click = case.get("chain").map(|_| json!({"click": "go"}));
        let steps = click.iter().chain(case["steps"].as_array().into_iter().flatten());
        let stand_ins = case.get("stand_ins").map_or("{}".to_owned(), Value::to_string);
        let garage = Self {
            case: case.clone(),
            application: application(case),
            store: Store::in_memory().expect("a store"),
            stand_ins: StandIns::read(&SourceFile::detached("stand-ins.yaml", stand_ins)).0,
            actor: users.actor(case["as"].as_str(), &Agents::default(), None).expect("a user"),
            action: spanned("repairs".to_owned()),
            guard: case["when"].as_str().map(|guard| spanned(guard.to_owned())),
            steps: steps.map(|written| spanned(step(written))).collect(),
        };
        garage.lay(include_str!("garage/records.yaml"));
        garage
    }

    pub fn lay(&self, yaml: &str) {
        let (data, problems) = Dataset::read(&[SourceFile::detached("records.yaml", yaml)], &self.application);
        assert!(problems.iter().all(|problem| !problem.is_error()), "{problems:?}");
        self.store.records(&self.application, &self.setting().now).lay(&data).expect("the records load");
    }

    pub fn setting(&self) -> Setting<'_> {
        let now = "2026-03-02T10:00:00+00:00[UTC]".parse().expect("an instant");
        Setting::new(&self.application, &self.stand_ins, &self.store, &self.actor, now)
    }

    pub fn backend(&self) -> LocalBackend<'_> {
        LocalBackend::new(self.setting(), &self.start().skips)
    }

    pub fn plan(&self) -> Plan<'_> {
        Plan { action: &self.action, guard: self.guard.as_ref(), steps: &self.steps }
    }

    pub fn start(&self) -> Start {
        let input = |(name, input): (&String, &Value)| {
            (name.clone(), serde_json::from_value::<Input>(input.clone()).expect("an input"))
        };
        Start {
            id: self.case.get("id").map_or(Some(1), Value::as_i64),
            inputs: entries(&self.case["inputs"]).map(input).collect(),
            seed: self.case["seed"].as_object().cloned(),
            computed: None,
            skips: self
                .case
                .get("skips")
                .map(|skips| serde_json::from_value(skips.clone()).expect("skips"))
                .unwrap_or_default(),
        }
    }

    /// Stores the session as JSON after every move, and answers as the case says. Gives the questions that it met.
    pub fn finish(&self, session: &mut Session) -> Vec<Value> {
        let mut asked = Vec::new();
        loop {
            let progress = session.advance(self.plan(), &self.backend());
            *session = serde_json::from_str(&json!(session).to_string()).expect("a stored session opens");
            let question = match progress {
                Progress::Moved => continue,
                Progress::Ended => return asked,
                Progress::Asking(question) => question,
            };
            if let Some(records) = self.case.get("meanwhile").filter(|_| asked.is_empty()) {
                self.lay(&records.to_string());
            }
            let answer = &self.case["answers"][asked.len()];
            asked.push(json!(question));
            match answer.as_str() {
                Some(word) => {
                    session.answer(if word == "accept" { Decision::Accept } else { Decision::Refuse }, "the case")
                }
                None => return asked,
            }
        }
    }

    pub fn stored(&self, model: &str, id: i64) -> Value {
        let model = self.application.model(model).expect("a model");
        json!(self.store.records(&self.application, &self.setting().now).read(model, id).expect("a read"))
    }
}
