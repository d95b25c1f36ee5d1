//! Two stores that differ only in what someone may not read give them the same answer from every action.

use greenroom_workbench::Caller;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use regex::Regex;
use serde_json::{Value, json};

use crate::payroll::{answer, payroll, run, update};
use crate::support::{Workspace, agent, user};

/// These need a model's provider or a server. The chat reaches records only through the tools that are called here.
const NEEDING_A_NETWORK: [&str; 5] = ["chat/", "production/", "pull/", "servers/", "verify/"];

/// The actions under these prefixes read files, rooms or their own parameters, and no record.
const WITHOUT_RECORDS: [&str; 23] = [
    "actions/",
    "assistant/save_skill",
    "assistant/set_up",
    "bundle/",
    "defaults/",
    "drafts/",
    "editor/",
    "files/",
    "guards/",
    "imports/",
    "inbox/preview",
    "inbox/remember",
    "inspect/",
    "rehearsal/forms",
    "review/",
    "rights/",
    "rooms/",
    "runs/inputs",
    "skills/",
    "stand_ins/",
    "tenant/",
    "workflows/outline",
    "workspace/",
];

#[derive(Clone, Debug)]
struct Secrets {
    numbers: [i64; 4],
    words: [String; 5],
    /// Who holds the sealed bonus 3.
    holder: Option<i64>,
}

fn secrets() -> impl Strategy<Value = Secrets> {
    let words = proptest::array::uniform5("[qxz][a-z]{5,9}");
    (proptest::array::uniform4(3_000..900_000i64), words, proptest::option::of(1..=2i64))
        .prop_map(|(numbers, words, holder)| Secrets { numbers, words, holder })
}

/// Who reads, and whether the banks and the sealed bonuses are hidden from them, besides the fields.
fn readers() -> [(Caller, bool, bool); 4] {
    [
        (user("kim"), true, true),
        (agent("desk", "kim"), true, true),
        (user("lee"), false, false),
        (agent("guarded", "admin"), true, false),
    ]
}

/// Written by someone whose calls, steps and runs hold them all.
fn store_with(secrets: &Secrets, banks: bool, sealed: bool) -> Workspace {
    let Secrets { numbers: [salary, other, shares, amount], words: [pin, grade, bank, hush, stray], holder } = secrets;
    let workspace = payroll();
    let changes = [
        Some(update("Worker", 1, json!({ "salary": salary, "pin": pin, "grade": grade }))),
        Some(update("Manager", 2, json!({ "salary": other, "shares": shares }))),
        Some(update("Bonus", 1, json!({ "amount": amount }))),
        banks.then(|| update("Bank", 1, json!({ "name": bank }))),
        sealed.then(|| update("Bonus", 2, json!({ "name": hush }))),
        sealed.then(|| update("Bonus", 3, json!({ "name": stray, "worker": holder }))),
    ];
    for change in changes.into_iter().flatten() {
        workspace.call("records/update", change);
    }
    assert_eq!(run(&workspace, &user("admin"), "promote")["status"], "done");
    workspace
}

/// `guess` holds the values of one of the two stores, so a probe that works tells them apart.
fn calls(guess: &Secrets) -> Vec<(&'static str, Value)> {
    let Secrets { numbers: [salary, _, shares, amount], words: [pin, grade, bank, hush, _], .. } = guess;
    let mut calls = Vec::new();
    for (model, id) in [("Worker", 1), ("Worker", 2), ("Manager", 2), ("Bonus", 1), ("Bonus", 2), ("Bank", 1)] {
        let address = json!({ "model": model, "id": id });
        calls.extend(["records/read", "records/open"].map(|action| (action, address.clone())));
        calls.push(("history/list", json!({ "document": address })));
        calls.extend(["records/search", "records/browse", "records/shape"].map(|id| (id, json!({ "model": model }))));
        calls.extend([pin, bank, hush].map(|text| ("records/search", json!({ "model": model, "text": text }))));
    }
    let filters = [
        format!("self.salary = {}", salary + 1),
        format!("self.pin = '{pin}'"),
        format!("self.attrs.grade = '{grade}'"),
        format!("self.attrs LIKE '%{grade}%'"),
        format!("self.bank.name = '{bank}'"),
        format!("self.lastBonus.name = '{hush}'"),
        format!("self.bonuses[].amount = {amount}"),
        format!("EXISTS (SELECT m FROM Manager m WHERE m.shares = {shares})"),
        format!("EXISTS (SELECT b FROM Bonus b WHERE b.name = '{hush}')"),
        "SIZE(self.bonuses) > 2".to_owned(),
    ];
    calls.extend(filters.map(|filter| ("records/search", json!({ "model": "Worker", "filter": filter }))));
    calls.push(("records/search", json!({ "model": "Worker", "order": ["salary"] })));
    let scripts = [
        "salary".to_owned(),
        "pin".to_owned(),
        "[attrs, $attrs]".to_owned(),
        "bonuses*.amount".to_owned(),
        "try { __self__.salary } catch (e) { e.message }".to_owned(),
        format!("__repo__(Manager).all().filter('self.shares = {shares}').count()"),
        "__repo__(Worker).all().select('salary').fetch(0, 0)".to_owned(),
    ];
    calls.extend(
        scripts.map(|script| ("scripts/evaluate", json!({ "model": "Worker", "id": 1, "expression": script }))),
    );

    let promote = json!({ "procedure": "promote", "id": 1 });
    let rename = update("Worker", 1, json!({ "name": "Ida", "bank": 1, "lastBonus": 2 }));
    calls.extend([
        ("scripts/evaluate_cases", json!({ "cases": [] })),
        ("rehearsal/records", json!({ "action": "workers", "procedure": "promote", "text": "" })),
        ("runs/try", json!({ "run": promote, "answers": ["accept"] })),
        ("tests/draft", json!({ "from": { "trial": { "invocation": promote, "answers": ["accept"] } } })),
        ("runs/start", json!({ "procedure": "fail", "id": 1, "approve": true })),
        ("runs/start", json!({ "procedure": "promote", "id": 1, "approve": true })),
        ("inbox/list", json!({})),
        ("assistant/follow", json!({ "card": 3 })),
        ("inbox/answer", json!({ "card": 3, "answer": "accept" })),
        ("runs/start", json!({ "procedure": "add", "id": 1, "approve": true })),
        ("assistant/run_procedure", promote),
        ("assistant/call", json!({ "tool": "records/update", "arguments": rename })),
        (
            "assistant/propose_batch",
            json!({ "summary": "Rename", "steps": [{ "action": "records/update", "params": rename }] }),
        ),
        ("records/update", rename),
        ("records/update", update("Worker", 1, json!({ "attrs": { "grade": grade } }))),
        ("records/update", update("Worker", 1, json!({ "bonuses": [{ "id": 2, "name": hush }] }))),
        ("records/update", update("Worker", 1, json!({ "attrs": { "motto": "Up" }, "bonuses": [] }))),
        ("records/create", json!({ "model": "Worker", "values": { "name": "Cy", "bank": 1 } })),
        ("records/delete", json!({ "model": "Bonus", "id": 2 })),
        ("rehearsal/interfere", json!({ "model": "Bonus", "id": 3 })),
        ("activity/list", json!({ "text": grade })),
        ("tests/save", json!({ "from": { "run": 3 } })),
    ]);
    calls.extend((1..=4).map(|run| ("runs/read", json!({ "run": run }))));
    calls.extend((1..=4).map(|run| ("tests/draft", json!({ "from": { "run": run } }))));
    calls.extend((1..=9).map(|id| ("activity/read", json!({ "id": id }))));
    calls.extend(form_calls());
    let like = |field, text| json!({ "fieldName": field, "operator": "like", "value": text });
    for (field, text) in [("pin", pin), ("grade", grade), ("bank.name", bank), ("lastBonus.name", hush)] {
        calls.push(("assistant/search_records", json!({ "model": "Worker", "criteria": like(field, text) })));
    }
    for field in ["salary", "grade", "bank", "bank.name", "lastBonus", "lastBonus.name", "bonuses", "bonuses.amount"] {
        calls.push(("assistant/read_record", json!({ "model": "Worker", "ids": [1, 2], "fields": [field] })));
    }
    calls.extend([
        ("assistant/describe_model", json!({ "model": "Worker" })),
        ("assistant/create_record", json!({ "model": "Bonus", "data": { "name": "Spare" } })),
        ("assistant/update_record", json!({ "model": "Worker", "id": 1, "version": 0, "data": { "name": "Al" } })),
        ("assistant/delete_record", json!({ "model": "Bonus", "id": 3 })),
    ]);
    calls
}

/// `form` stands for the form that was last opened on that store.
fn form_calls() -> Vec<(&'static str, Value)> {
    let act = |gesture: Value| ("form/act", json!({ "form": "", "gesture": gesture }));
    let choices = json!({ "name": "again", "title": "Again", "inputs": {}, "interactions": [] });
    let run = json!({ "procedure": "promote", "id": 1 });
    vec![
        ("form/open", json!({ "action": "workers", "id": 1, "record": true })),
        ("form/choices", json!({ "form": "", "node": "", "field": "bank", "text": "" })),
        act(json!({ "do": "enter", "node": "bonuses[#1]" })),
        act(json!({ "do": "set", "node": "", "field": "name", "value": "Eve" })),
        act(json!({ "do": "click", "node": "", "button": "fail" })),
        act(json!({ "do": "click", "node": "", "button": "promote" })),
        act(json!({ "do": "answer", "accept": true })),
        ("recorder/stop", json!({ "form": "" })),
        ("recorder/draft", json!({ "form": "", "choices": choices })),
        ("recorder/save", json!({ "form": "", "choices": choices, "skill": "pay" })),
        (
            "form/moment",
            json!({ "form": "", "trace": { "record": { "id": 1, "bank": { "id": 1 } }, "rows": [] }, "row": 0 }),
        ),
        ("form/try", json!({ "form": "", "run": run, "answers": ["accept"] })),
        ("form/run", json!({ "form": "", "run": run })),
        ("form/screen", json!({ "form": "" })),
        ("form/keep", json!({ "form": "" })),
        ("form/resume", json!({ "form": "" })),
        ("form/forget", json!({ "form": "" })),
        ("form/close", json!({ "form": "" })),
    ]
}

/// Without what differs between any two workspaces: their folder, the names of their forms, and how long things took.
fn comparable(workspace: &Workspace, answer: &Value) -> String {
    static TIMINGS: std::sync::LazyLock<Regex> =
        std::sync::LazyLock::new(|| Regex::new(r#""\w*(_ms|Ms)":[\d.e-]+|\b[0-9a-f]{32}\b"#).expect("a pattern"));
    let root = workspace.workbench.root();
    let name = root.file_name().expect("a folder").to_string_lossy();
    TIMINGS.replace_all(&answer.to_string(), "").replace(&*name, "")
}

/// Of every built-in action, internal ones included.
fn action_ids() -> Vec<String> {
    let bindings = greenroom_workbench::typescript_bindings().expect("the bindings");
    let entry = Regex::new(r#""(\w+/\w+)": \{ params"#).expect("a pattern");
    let ids: Vec<_> = entry.captures_iter(&bindings).map(|found| found[1].to_owned()).collect();
    assert!(ids.len() > 90);
    ids
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_action_tells_two_such_stores_apart(one in secrets(), other in secrets()) {
        let mut untried = std::collections::BTreeSet::new();
        for (reader, banks, sealed) in readers() {
            let stores = [&one, &other].map(|secrets| store_with(secrets, banks, sealed));
            let mut forms = [json!(""), json!("")];
            let mut compare = |id: &str, params: &Value| {
                let answers = [0, 1].map(|index| {
                    let mut params = params.clone();
                    if let Some(form) = params.get_mut("form") {
                        *form = forms[index].clone();
                    }
                    answer(&stores[index], &reader, id, params)
                });
                if id == "form/open" && answers[0]["form"].is_string() {
                    forms = answers.each_ref().map(|screen| screen["form"].clone());
                }
                let [first, second] = [0, 1].map(|index| comparable(&stores[index], &answers[index]));
                assert_eq!(first, second, "{id} {params} as {:?} through {:?}", reader.user, reader.agent);
                answers[0]["error"]["code"] != "invalid_parameters"
            };
            let calls = calls(&one);
            for (id, params) in &calls {
                assert!(compare(id, params), "{id} does not take {params}");
            }
            let mut ids = action_ids();
            ids.sort_by_key(|id| id == "records/reset");
            for id in ids {
                let is_tried = compare(&id, &json!({})) || calls.iter().any(|(called, _)| *called == id);
                if !is_tried && !WITHOUT_RECORDS.iter().chain(&NEEDING_A_NETWORK).any(|prefix| id.starts_with(prefix)) {
                    untried.insert(id);
                }
            }
        }
        assert!(untried.is_empty(), "add a call of each of {untried:?}");
    }
}
