//! What someone with restricted rights is shown, and what their writes leave.

use greenroom_workbench::{Caller, Channel};
use serde_json::{Value, json};

use crate::payroll::{POLICY_FILE, answer, payroll, run, update};
use crate::support::{Workspace, agent, user};

fn read(workspace: &Workspace, caller: &Caller, model: &str, id: i64) -> Value {
    answer(workspace, caller, "records/read", json!({ "model": model, "id": id }))
}

fn ada(workspace: &Workspace) -> Value {
    read(workspace, &user("admin"), "Worker", 1)
}

fn names(records: &Value) -> Vec<&str> {
    records.as_array().expect("a list").iter().filter_map(|record| record["name"].as_str()).collect()
}

fn eval(workspace: &Workspace, login: &str, expression: &str) -> Value {
    let params = json!({ "model": "Worker", "id": 1, "expression": expression });
    answer(workspace, &user(login), "scripts/evaluate", params)
}

#[test]
fn lines_and_references_are_cut_to_what_may_be_read() {
    let workspace = payroll();
    let worker = read(&workspace, &user("kim"), "Worker", 1);
    assert_eq!(names(&worker["bonuses"]), ["May"]);
    assert_eq!([&worker["bank"], &worker["lastBonus"]], [&json!({ "id": 1 }), &json!({ "id": 2 })]);
    assert_eq!(worker["$hidden"], json!(["salary", "attrs.grade", "pastBanks"]));

    let narrow = agent("narrow", "admin");
    assert_eq!(read(&workspace, &narrow, "Worker", 1)["$hidden"], json!(["bonuses", "pastBanks"]));
    let result = run(&workspace, &narrow, "add");
    assert_eq!(names(&result["changes"]["bonuses"]), ["May", "Hush", "June"], "a run covers the record's own lines");
    assert_eq!(result["trace"]["record"]["bank"], json!({ "id": 1 }));
}

#[test]
fn rules_bind_subclasses_from_either_side() {
    let (workspace, kim) = (payroll(), user("kim"));
    for model in ["Worker", "Manager"] {
        assert_eq!(read(&workspace, &kim, model, 2)["$hidden"], json!(["salary", "shares", "pastBanks"]));
        let raise = update(model, 2, json!({ "shares": 1 }));
        assert_eq!(answer(&workspace, &kim, "records/update", raise)["error"]["code"], "denied");
    }
    for ruled in ["Worker", "Manager"] {
        let workspace = payroll();
        workspace.replace("users.yaml", "rows: {", &format!("rows: {{ {ruled}: \"name != 'Bea'\","));
        let found = |model| answer(&workspace, &kim, "records/search", json!({ "model": model }))["total"].clone();
        assert_eq!([found("Worker"), found("Manager")], [1, 0], "with a condition on {ruled}");
    }
}

#[test]
fn a_password_is_written_and_never_shown() {
    let (workspace, admin) = (payroll(), user("admin"));
    let change = update("Worker", 1, json!({ "pin": "mellon" }));
    let mut shown = vec![
        run(&workspace, &admin, "promote"),
        workspace.call("records/update", change.clone()),
        answer(
            &workspace,
            &agent("desk", "admin"),
            "assistant/call",
            json!({ "tool": "records/update", "arguments": change }),
        ),
        workspace.call("records/search", json!({ "model": "Worker" })),
        workspace.call("activity/list", json!({ "text": "mellon" })),
        eval(&workspace, "admin", "pin"),
        run(&workspace, &admin, "repin")["previous"].clone(),
    ];
    assert_eq!(shown[0]["answers"][0]["message"], "Is the pin [hidden]?");
    assert!(shown[1].get("pin").is_none() && shown[1].get("$hidden").is_none());
    assert_eq!(shown[4]["calls"], json!([]));
    assert_eq!(
        workspace.refusal("records/search", json!({ "model": "Worker", "filter": "self.pin = 'a'" })).code,
        "denied"
    );
    shown.push(workspace.call("tests/draft", json!({ "from": { "run": 1 } })));
    let text = json!(shown).to_string().to_lowercase();
    assert!(!text.contains("sesame") && !text.contains("mellon"), "{text}");
}

#[test]
fn messages_keep_their_words_and_lose_hidden_values() {
    let workspace = payroll();
    let texts = |result: &Value| [0, 1].map(|index| result["messages"][index]["text"].clone());
    let result = run(&workspace, &user("kim"), "promote");
    assert_eq!(texts(&result), ["Ada! earns [hidden], or [hidden] in 12 months, at [hidden].", "Now [hidden]"]);
    assert_eq!(result["views"][0]["title"], "Above [hidden]");
    assert_eq!(result["views"][0]["context"]["$hidden"], json!(["_floor"]));
    assert_eq!(texts(&run(&workspace, &user("kim"), "compare"))[0], "May adds to [hidden].");
    let failed = run(&workspace, &user("kim"), "fail");
    assert!(failed["message"].as_str().unwrap().ends_with("Too much: [hidden]"), "{}", failed["message"]);
    let whole = run(&workspace, &user("admin"), "promote");
    assert_eq!(texts(&whole), ["Ada!! earns 902, or 10824 in 12 months, at Quayside.", "Now 902"]);
}

#[test]
fn eval_reads_all_but_what_is_hidden() {
    let workspace = payroll();
    assert_eq!(eval(&workspace, "lee", "name + bank.name + motto")["text"], "AdaQuaysideOnward");
    assert_eq!(eval(&workspace, "admin", "salary")["text"], "900");
    for script in ["salary", "grade", "attrs", "bonuses[0].amount", "__repo__(Worker).all().order('salary').fetch()"] {
        assert_eq!(eval(&workspace, "lee", script)["outcome"]["error"]["code"], "denied", "{script}");
    }
}

#[test]
fn a_write_keeps_what_its_writer_cannot_give() {
    let (workspace, kim) = (payroll(), user("kim"));
    let attrs = || serde_json::from_str::<Value>(ada(&workspace)["attrs"].as_str().unwrap()).unwrap();
    let write =
        |values| answer(&workspace, &kim, "records/update", update("Worker", 1, values))["error"]["code"].clone();
    assert_eq!(write(json!({ "motto": "Up" })), Value::Null);
    assert_eq!(write(json!({ "attrs": { "motto": "Over", "desk": "4" } })), Value::Null);
    assert_eq!(attrs(), json!({ "motto": "Over", "desk": "4", "grade": "B" }));
    assert_eq!(
        [write(json!({ "attrs": { "desk": "5" } })), write(json!({ "attrs": { "grade": "B" } }))],
        ["denied"; 2]
    );
    assert_eq!(write(json!({ "attrs": null, "bonuses": [], "pastBanks": [] })), Value::Null);
    assert_eq!(attrs(), json!({ "desk": "4", "grade": "B" }));
    assert_eq!([names(&ada(&workspace)["bonuses"]), names(&ada(&workspace)["pastBanks"])], [["Hush"], ["Quayside"]]);
}

#[test]
fn a_step_is_judged_by_what_its_expression_changes() {
    let (workspace, kim) = (payroll(), user("kim"));
    let refused = run(&workspace, &kim, "rate");
    assert_eq!(refused["status"], "refused");
    assert!(refused["message"].as_str().unwrap().ends_with("bonuses[#1].rate."), "{}", refused["message"]);
    assert_eq!(names(&run(&workspace, &kim, "add")["changes"]["bonuses"]), ["May", "June"]);
    assert_eq!(run(&workspace, &kim, "clear")["status"], "done");
    assert_eq!(names(&ada(&workspace)["bonuses"]), ["Hush"]);
}

#[test]
fn only_an_administrator_changes_who_a_user_is() {
    let (workspace, kim) = (payroll(), user("kim"));
    let write = |caller, values| answer(&workspace, caller, "records/update", update("User", 1, values));
    for values in [json!({ "group": 2 }), json!({ "code": "boss" }), json!({ "roles": [{ "name": "boss" }] })] {
        assert_eq!(write(&kim, values)["error"]["code"], "denied");
    }
    assert_eq!(write(&kim, json!({ "name": "Kimberly" }))["name"], "Kimberly");
    let admin = user("admin");
    assert_eq!(write(&admin, json!({ "group": 2 }))["group"]["code"], "board");

    run(&workspace, &admin, "hire");
    assert_eq!(ada(&workspace)["login"], Value::Null);
    assert_eq!(workspace.call("records/search", json!({ "model": "User", "text": "stranger" }))["total"], 0);
}

#[test]
fn a_policy_binds_the_agents_that_it_names() {
    let (workspace, guarded) = (payroll(), agent("guarded", "admin"));
    assert_eq!(workspace.problems().iter().filter(|problem| problem.contains("policies")).count(), 0);
    let salary = |caller: &Caller| read(&workspace, caller, "Worker", 1)["salary"].clone();
    assert_eq!([salary(&guarded), salary(&agent("desk", "admin"))], [Value::Null, json!(900)]);
    let message = |answer: Value| answer["error"]["message"].clone();
    assert_eq!(message(read(&workspace, &guarded, "Bank", 1)), "The data policy “Pay” keeps Bank from agents.");
    let raise = answer(&workspace, &guarded, "records/update", update("Worker", 1, json!({ "salary": 1 })));
    assert_eq!(message(raise), "The data policy “Pay” keeps Worker.salary from agents.");

    let mcp = Caller { channel: Channel::Mcp, ..user("admin") };
    for scope in ["global: true", "models: [acme/large]", "providers: [acme]"] {
        workspace.write(POLICY_FILE, &format!("{scope}\nrestrictions: [{{ object: '*', fields: [salary] }}]"));
        assert_eq!([&guarded, &mcp, &user("admin")].map(salary), [Value::Null, Value::Null, json!(900)], "{scope}");
    }
    let card = &answer(&workspace, &mcp, "assistant/run_procedure", json!({ "procedure": "promote", "id": 1 }))["card"];
    let asking = workspace.call("inbox/answer", json!({ "card": card["id"], "answer": "accept" }));
    assert_eq!(asking["messages"][0]["text"], "Ada! earns [hidden], or [hidden] in 12 months, at Quayside.");

    workspace.replace(POLICY_FILE, "restrictions", "active: false\nrestrictions");
    assert_eq!(salary(&guarded), 900);
}

#[test]
fn an_unsure_or_broken_policy_hides_more() {
    let (workspace, desk) = (payroll(), agent("desk", "admin"));
    workspace.write(POLICY_FILE, "global: true\nrestrictions: [{ object: Manager, condition: self.shares > 99 }]");
    assert_eq!(names(&answer(&workspace, &desk, "records/search", json!({ "model": "Worker" }))["records"]), ["Ada"]);
    for text in ["globl: true", "restrictions: ["] {
        workspace.write(POLICY_FILE, text);
        assert_eq!(read(&workspace, &desk, "Worker", 1)["error"]["code"], "denied");
        assert!(workspace.problems().iter().any(|it| it.starts_with("error") && it.contains(POLICY_FILE)));
    }
}

#[test]
fn an_agent_is_not_shown_what_its_user_was() {
    let (workspace, narrow) = (payroll(), agent("narrow", "admin"));
    let (own, through) = (run(&workspace, &user("admin"), "promote"), run(&workspace, &narrow, "add"));
    let read = |run: &Value| answer(&workspace, &narrow, "runs/read", json!({ "run": run["run"] }));
    assert_eq!([&read(&own)["error"]["code"], &read(&through)["status"]], ["denied", "done"]);
    let draft = answer(&workspace, &narrow, "tests/draft", json!({ "from": { "run": own["run"] } }));
    assert_eq!(draft["error"]["code"], "denied");
}
