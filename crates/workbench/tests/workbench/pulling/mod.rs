//! What a pull leaves in the store. The tests that pull from a server are in `real_server`.

mod masking;
mod real_server;
mod stored_rights;
mod taking_in;

use greenroom_application::{Application, Sources};
use greenroom_store::{Intake, Part, PulledRecord, Step, Store};
use serde_json::{Value, json};

use crate::support::{NOW, Workspace, user};

const TRADE: &str = "example.larkfield.trade.db";

fn pulled(model: &str, values: Value) -> PulledRecord {
    let model = if model.contains('.') { model.to_owned() } else { format!("{TRADE}.{model}") };
    let (id, values) = (values["id"].as_i64().expect("an id"), values.as_object().expect("a record").clone());
    PulledRecord { model, id, version: 3, values, members: Vec::new(), part: Part::Records }
}

/// Writes to the store as a pull does, and lets the workbench notice.
fn as_a_pull<T>(workspace: &Workspace, write: impl FnOnce(&Store, &Application) -> T) -> T {
    workspace.call("records/read", json!({ "model": "Tax", "id": 1 }));
    let sources =
        Sources { root: workspace.path(""), folders: vec![workspace.path("application")], modules: Vec::new() };
    let store = Store::open(&workspace.path(".greenroom/store.sqlite")).expect("the store opens");
    let step =
        Step { label: "Pull".to_owned(), user: "admin".to_owned(), at: NOW.parse().expect("an instant"), key: None };
    store.begin(Some(&step)).expect("a transaction");
    let result = write(&store, &Application::load(&sources));
    store.commit().expect("it commits");
    result
}

fn take_in(workspace: &Workspace, part: Part, records: &[PulledRecord]) -> Intake {
    let now = NOW.parse::<jiff::Timestamp>().expect("an instant").to_zoned_datetime(jiff::tz::TimeZone::UTC);
    as_a_pull(workspace, |store, application| {
        store.records(application, &now).take_in("staging", part, records).expect("they are taken in")
    })
}

fn read(workspace: &Workspace, model: &str, id: i64) -> Value {
    workspace.call("records/read", json!({ "model": model, "id": id }))
}

fn ids(records: &Value) -> Vec<i64> {
    let mut ids: Vec<_> = records.as_array().into_iter().flatten().filter_map(|it| it["id"].as_i64()).collect();
    ids.sort_unstable();
    ids
}

fn listed(workspace: &Workspace, login: &str, model: &str) -> Vec<i64> {
    ids(&workspace.call_as(&user(login), "records/search", json!({ "model": model })).expect("a search")["records"])
}
