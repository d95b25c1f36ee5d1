mod ordinary_files;
mod translations;

use std::sync::mpsc;

use greenroom_workbench::Event;
use serde_json::json;

use crate::support::{Workspace, user};

#[test]
fn an_import_tells_its_progress_and_is_one_undo_step() {
    let rows: String = (0..600).map(|number| format!("Shop {number}\n")).collect();
    let workspace = Workspace::sample_with(&[("shops.csv", &format!("name\n{rows}"))]);
    let (sender, progress) = mpsc::channel();
    let _listening = workspace.workbench.subscribe(move |event| {
        if let Event::Progress { done, total, .. } = event {
            sender.send((*done, *total)).unwrap();
        }
    });
    let import = json!({ "file": "shops.csv", "model": "Customer" });
    assert_eq!(workspace.call_as(&user("nora"), "imports/file", import.clone()).unwrap_err().code, "denied");
    assert_eq!(workspace.call("imports/file", import)["created"], 600);
    assert_eq!(progress.try_iter().last(), Some((500, Some(600))));

    workspace.call("history/undo", json!({}));
    assert_eq!(workspace.call("records/search", json!({ "model": "Customer" }))["total"], 4);
}

#[test]
fn an_application_without_data_of_its_own_says_so() {
    assert_eq!(Workspace::sample().refusal("imports/application", json!({})).code, "nothing_to_import");
}
