//! A plant nursery's station, with whatever playbooks a test gives it.

use std::path::Path;

use greenroom_access::Users;
use greenroom_playbooks::{PlaybookRunner, Refusal, Station, StationFiles, SubmitRequest};
use greenroom_source::SourceFile;
use greenroom_store::Store;
use serde::Serialize;
use serde_json::{Value, json};

const USERS: &str = "
users:
  root: { admin: true, roles: [buyer] }
  ada: { verified: true, approver: bo }
  bo: { roles: [buyer] }
  cy: { roles: [buyer] }
  di: {}
roles: { buyer: {} }";

pub const STATION: &str = include_str!("fixtures/station.yaml");

const SKILLS: [(&str, &str); 3] =
    [("plants", "{ kind: plant, quantities: true }"), ("pots", "kind: pot"), ("visits", "kind: visit")];

/// A playbook's call that sends the task `plants`.
pub const DELIVER: &str = r#"{ name: deliver, tool: deliver, args: { body.goods: "$selection[task=plants]", body.key: "$action.key" },
    line: { code: "$line.ref", count: "$line.quantity" }, output: { id: { from: "$output.id", type: id } } }"#;

pub struct Nursery {
    pub station: Station,
    pub users: Users,
    pub store: Store,
}

pub fn station(playbooks: &str, more_skills: &[(&str, &str)], users: &Users) -> Station {
    station_from(STATION, playbooks, more_skills, users)
}

pub fn station_from(settings: &str, playbooks: &str, more_skills: &[(&str, &str)], users: &Users) -> Station {
    station_on(include_str!("fixtures/nursery.yaml"), settings, playbooks, more_skills, users)
}

pub fn station_on(api: &str, settings: &str, playbooks: &str, more_skills: &[(&str, &str)], users: &Users) -> Station {
    let file = |name: &str, text: &str| SourceFile::detached(name, text);
    let tasks: Vec<_> = SKILLS.iter().chain(more_skills).map(|(name, text)| (*name, file(name, text))).collect();
    let skills = tasks.iter().map(|(name, file)| (*name, Some(file))).chain([("advice", None)]).collect();
    let (station, playbooks) = (file("station.yaml", settings), [file("playbooks.yaml", playbooks)]);
    let openapi = |_: &Path| Some(file("nursery.yaml", api));
    Station::load(&StationFiles { station: Some(&station), playbooks: &playbooks, skills }, users, openapi)
}

pub fn users() -> Users {
    Users::read(&SourceFile::detached("users.yaml", USERS)).0
}

impl Nursery {
    /// `playbooks` are the entries of the list, in flow style. `DELIVER` stands for that call.
    pub fn new(playbooks: &str) -> Self {
        Self::with_skills(playbooks, &[])
    }

    pub fn with_skills(playbooks: &str, skills: &[(&str, &str)]) -> Self {
        let text = format!("playbooks: [{}]", playbooks.replace("DELIVER", DELIVER).replace('\n', " "));
        let users = users();
        Self { station: station(&text, skills, &users), users, store: Store::in_memory().expect("a store") }
    }

    /// The playbook `p`, with one task `plants` and one call, under this guard.
    pub fn guarded(guard: &str) -> Self {
        Self::new(&format!(
            "{{ name: p, tasks: {{ plants: {{ skill: plants }} }}, submit: [DELIVER], submit_guard: {guard} }}"
        ))
    }

    pub fn runner(&self) -> PlaybookRunner<'_> {
        let now = "2026-03-02T10:00:00Z".parse().expect("an instant");
        PlaybookRunner { station: &self.station, users: &self.users, store: &self.store, now }
    }

    #[track_caller]
    pub fn open(&self, people: Value) -> i64 {
        self.runner().open(Some("p"), serde_json::from_value(people).expect("people")).expect("the room opens")
    }

    pub fn try_select(&self, room: i64, task: &str, lines: Value) -> Result<(), Refusal> {
        self.runner().select(room, task, serde_json::from_value(lines).expect("lines"))
    }

    #[track_caller]
    pub fn select(&self, room: i64, task: &str, lines: Value) {
        self.try_select(room, task, lines).expect("the lines are taken");
    }

    /// A room of ada's on `p`, with so many palms at 100 each.
    #[track_caller]
    pub fn palms(&self, quantity: u32) -> i64 {
        let room = self.open(json!({ "owner": "ada" }));
        self.select(room, "plants", json!([{ "ref": "palm", "quantity": quantity }]));
        room
    }

    #[track_caller]
    pub fn submit(&self, room: i64, by: &str) -> Value {
        self.submit_with(room, by, json!({}), None)
    }

    #[track_caller]
    pub fn submit_with(&self, room: i64, by: &str, form: Value, confirmed: Option<&str>) -> Value {
        let form = serde_json::from_value(form).expect("a form");
        shown(
            self.runner().submit(room, &SubmitRequest { by: by.into(), form, confirmed: confirmed.map(str::to_owned) }),
        )
    }

    pub fn fault(&self, tool: &str, fault: Value) {
        let fault: Option<_> = serde_json::from_value(fault).expect("a fault");
        self.runner().set_fault(tool, fault.as_ref()).expect("the tool is known");
    }
}

#[track_caller]
pub fn shown(result: Result<impl Serialize, Refusal>) -> Value {
    serde_json::to_value(result.expect("it is not refused")).expect("it is JSON")
}

/// Each call as "name status".
pub fn calls(submission: &Value) -> Vec<String> {
    let calls = submission["calls"].as_array().expect("a list of calls");
    calls.iter().map(|call| format!("{} {}", call["name"], call["status"]).replace('"', "")).collect()
}

#[track_caller]
pub fn assert_says(message: &Value, part: &str) {
    assert!(message.as_str().is_some_and(|text| text.contains(part)), "{message} does not say `{part}`");
}

#[track_caller]
pub fn assert_refuses<T: std::fmt::Debug>(result: Result<T, Refusal>, part: &str) {
    assert_says(&result.expect_err("it is refused").to_string().into(), part);
}
