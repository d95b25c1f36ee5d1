//! A lending library in a store of its own.

use std::path::Path;

use greenroom_access::{Actor, Agent, Agents, Users};
use greenroom_application::{Application, Chain, Expression, JavaCall, Sources, StepKind};
use greenroom_runtime::{Failure, Record, Request, Response, Setting, StandIns};
use greenroom_source::{SourceFile, Span};
use greenroom_store::{Dataset, Store};
use jiff::ZonedDateTime;
use serde_json::{Value, json};

pub struct Library {
    application: Application,
    store: Store,
    stand_ins: StandIns,
    actor: Actor,
}

fn now() -> ZonedDateTime {
    "2026-03-02T10:00:00+01:00[+01:00]".parse().expect("an instant")
}

fn actor(login: &str, agent: Option<&str>) -> Actor {
    let (users, problems) = Users::read(&SourceFile::detached("users.yaml", include_str!("library/users.yaml")));
    assert_eq!(problems, []);
    let read = agent.and_then(|header| Agent::read(&SourceFile::detached("desk.md", format!("---\n{header}\n---"))).0);
    let agents: Agents = read.map(Into::into).into_iter().collect();
    users.actor(Some(login), &agents, agent.map(|_| "desk")).expect("a known user")
}

fn sources(module: Option<&Path>) -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runtime/library");
    Sources { folders: [root.clone()].into_iter().chain(module.map(Path::to_owned)).collect(), root, modules: vec![] }
}

impl Library {
    pub fn new() -> Self {
        Self::with_module(None)
    }

    pub fn reload(&mut self, module: &Path) {
        self.application = self.application.reload(&sources(Some(module)), &[]);
    }

    pub fn with_module(module: Option<&Path>) -> Self {
        let application = Application::load(&sources(module));
        let shelf =
            json!({"name": "shelf", "type": "integer", "model": "example.lending.db.Member", "modelField": "attrs"});
        let application = application.with_custom_fields(&[record(shelf)]);
        let file = SourceFile::detached("records.yaml", include_str!("library/records.yaml"));
        let (data, problems) = Dataset::read(&[file], &application);
        assert_eq!(problems, []);
        let store = Store::in_memory().expect("a store");
        store.records(&application, &now()).seed(&data).expect("the records load");
        Self { application, store, stand_ins: StandIns::default(), actor: actor("admin", None) }
    }

    pub fn with_stand_ins(yaml: &str) -> Self {
        Self::new().standing_in(yaml)
    }

    pub fn standing_in(self, yaml: &str) -> Self {
        Self { stand_ins: StandIns::read(&SourceFile::detached("stand-ins.yaml", yaml)).0, ..self }
    }

    /// With `script` as the stand-in for `example.Desk:work`.
    pub fn with_java(script: &str) -> Self {
        Self::with_stand_ins(&json!({"java": {"example.Desk:work": script}}).to_string())
    }

    pub fn acting_as(self, login: &str) -> Self {
        Self { actor: actor(login, None), ..self }
    }

    pub fn through_agent(self, header: &str) -> Self {
        Self { actor: actor(&self.actor.user.login, Some(header)), ..self }
    }

    pub fn setting(&self) -> Setting<'_> {
        Setting::new(&self.application, &self.stand_ins, &self.store, &self.actor, now())
    }

    pub fn request(&self) -> Request<'_> {
        Request::new(self.setting())
    }

    pub fn try_groovy(&self, model: &str, values: Value, script: &str) -> Result<Value, Failure> {
        let request = self.request();
        request.to_json(&request.groovy(&request.context(model, record(values))?, script)?)
    }

    /// On the stored loan.
    #[track_caller]
    pub fn groovy(&self, script: &str) -> Value {
        self.try_groovy("Loan", json!({"id": 1}), script).expect(script)
    }

    #[track_caller]
    pub fn failure(&self, script: &str) -> Failure {
        self.try_groovy("Loan", json!({"id": 1}), script).expect_err(script)
    }

    /// The value that the store holds, computed or not.
    pub fn stored(&self, model: &str, id: i64) -> Value {
        let model = self.application.model(model).expect("a model");
        json!(self.store.records(&self.application, &now()).read(model, id).expect("a read"))
    }
}

/// Calls `example.Desk:work` on the stored loan.
pub fn work(request: &Request) -> Result<Option<Response>, Failure> {
    request.call_java(&request.context("Loan", record(json!({"id": 1})))?, &java("example.Desk:work"))
}

pub fn record(json: Value) -> Record {
    json.as_object().cloned().expect("a map")
}

pub fn span() -> Span {
    SourceFile::detached("test", "").start()
}

pub fn expression(text: &str) -> Expression {
    Expression::value(text, span())
}

pub fn java(text: &str) -> JavaCall {
    match Chain::parse(text, span()).steps.remove(0).kind {
        StepKind::Java(call) => call,
        other => panic!("{other:?} is not Java"),
    }
}
