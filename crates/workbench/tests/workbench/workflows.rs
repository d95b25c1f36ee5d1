//! Workflows, from the save that starts them to the answer that ends them.

use serde_json::{Value, json};

use crate::support::{Workspace, user};

const DOMAIN: &str = r#"<domain-models>
  <module name="yard" package="yard.db"/>
  <enum name="Stage"><item name="NEW"/><item name="AFLOAT"/></enum>
  <entity name="Part"><many-to-one name="job" ref="Job"/><string name="label"/></entity>
  <entity name="Bill"><string name="title" required="true"/><many-to-one name="job" ref="Job"/></entity>
  <entity name="Job">
    <string name="name"/>
    <string name="berth"/>
    <integer name="hours"/>
    <decimal name="price" scale="2" precision="12"/>
    <enum name="stage" ref="Stage" default="NEW"/>
    <boolean name="approved"/>
    <one-to-many name="parts" ref="Part" mappedBy="job"/>
  </entity>
</domain-models>"#;

const VIEWS: &str = r#"<object-views>
  <action-view name="jobs" title="Jobs" model="yard.db.Job"><view type="form" name="job-form"/></action-view>
  <form name="job-form" title="Job" model="yard.db.Job">
    <panel><field name="name"/><field name="berth"/><field name="approved"/></panel>
  </form>
</object-views>"#;

const USERS: &str = "
users: { admin: { admin: true }, ada: { roles: [crew] }, bo: { roles: [crew] }, cy: { roles: [clerk] } }
roles:
  crew: { permissions: { '*': [read] } }
  clerk: { permissions: { Job: [read, update] }, fields: { Job.price: none } }";

const FILE: &str = "workflows/Job.xml";
const ON_APPROVAL: &str = r#"<start id="s" on="update" watch="approved" when="self.approved" next="a"/>"#;

fn yard_with(workflows: &str) -> Workspace {
    let steps = "[{ set: { approved: true } }, { save: true }, { set: { name: Keel } }, { save: true }]";
    Workspace::new(&[
        ("domains/Yard.xml", DOMAIN),
        ("views/Yard.xml", VIEWS),
        ("users.yaml", USERS),
        (
            "data/jobs.yaml",
            "Job: [{ id: 1, name: Hull, price: 1.10, parts: [{ id: 1, label: Cleat }, { id: 2, label: Rope }] }]",
        ),
        ("skills/yard/SKILL.md", "---\nname: yard\ndescription: Works on jobs.\n---\nGo."),
        ("skills/yard/procedures.yaml", &format!("go: {{ title: Go, action: jobs, steps: {steps} }}")),
        (FILE, &format!("<workflows>{workflows}</workflows>")),
    ])
}

fn workflow(name: &str, model: &str, nodes: &str) -> String {
    format!(r#"<workflow name="{name}" model="yard.db.{model}">{nodes}<end id="z"/></workflow>"#)
}

/// The workflow `w`, which goes from an approval to the node `a`. `z` is an end.
fn yard(nodes: &str) -> Workspace {
    yard_with(&workflow("w", "Job", &format!("{ON_APPROVAL}{nodes}")))
}

fn script(code: &str) -> String {
    format!(r#"<script id="a" next="z"><![CDATA[{code}]]></script>"#)
}

fn go_as(workspace: &Workspace, login: &str) -> Value {
    let run = json!({ "procedure": "go", "id": 1, "approve": true });
    workspace.call_as(&user(login), "runs/start", run).expect("it runs")
}

/// The first workflow that the procedure starts.
fn go(workspace: &Workspace) -> Value {
    go_as(workspace, "admin")["workflows"][0].clone()
}

fn update(workspace: &Workspace, values: Value) {
    workspace.call("records/update", json!({ "model": "Job", "id": 1, "values": values }));
}

fn job(workspace: &Workspace) -> Value {
    workspace.call("records/read", json!({ "model": "Job", "id": 1 }))
}

fn cards(workspace: &Workspace) -> Vec<Value> {
    workspace.call("inbox/list", json!({}))["cards"].as_array().expect("a list").clone()
}

fn answer(workspace: &Workspace, login: &str, answer: &str) -> Result<Value, String> {
    let card = cards(workspace).into_iter().find(|card| card["user"] == login).expect("a card waits");
    let params = json!({ "card": card["id"], "answer": answer });
    workspace.call_as(&user(login), "inbox/answer", params).map_err(|error| error.message)
}

#[track_caller]
fn assert_ends(run: &Value, status: &str, part: &str) {
    assert!(run["status"] == status && run["message"].as_str().is_some_and(|text| text.contains(part)), "{run}");
}

#[test]
fn a_script_saves_between_a_procedures_own_saves_and_is_undone_with_them() {
    let workspace = yard(&script(
        "self.price = self.price * 3; self.stage = Stage.AFLOAT; self.berth = new Date().toISOString();
         save(new Bill({ title: `${self.name} ${self.parts.map((part) => part.label)} ${old.approved}`, job: self }));
         log.info('{} saved', self.name); save();",
    ));
    let result = go_as(&workspace, "admin");
    assert_eq!([&result["status"], &result["effect"]], ["done", "changed"], "{}", result["workflows"]);
    let run = &result["workflows"][0];
    assert_eq!((&run["steps"], &run["log"]), (&json!(["s", "a", "z"]), &json!(["info: Hull saved"])));
    let saved = job(&workspace);
    let values = ["name", "price", "stage", "berth"].map(|field| saved[field].clone());
    assert_eq!(values, ["Keel", "3.30", "AFLOAT", "2026-03-02T10:00:00.000Z"]);
    let bills = || workspace.call("records/search", json!({ "model": "Bill" }));
    assert_eq!(bills()["records"][0]["title"], "Hull Cleat,Rope false");

    workspace.call("history/undo", json!({}));
    assert_eq!((&job(&workspace)["price"], &bills()["total"]), (&json!("1.10"), &json!(0)));
}

#[test]
fn a_trigger_follows_its_watch_its_condition_and_its_repeat() {
    for (repeat, expected) in [("always", "xxx"), ("episode", "xx"), ("once", "x")] {
        let start =
            format!(r#"<start id="s" on="update" watch="hours" when="self.hours" repeat="{repeat}" next="a"/>"#);
        let nodes = start + &script("self.berth = (self.berth ?? '') + 'x'; save()");
        let workspace = yard_with(&workflow("w", "Job", &nodes));
        for values in [
            json!({ "hours": 1 }),
            json!({ "name": "Mast" }),
            json!({ "hours": 2 }),
            json!({ "hours": 0 }),
            json!({ "hours": 3 }),
        ] {
            update(&workspace, values);
        }
        assert_eq!(job(&workspace)["berth"], expected, "{repeat}");
    }
}

#[test]
fn a_batch_is_one_commit_and_a_cascade_starts_each_workflow_once() {
    let on = |on: &str, code: &str| format!(r#"<start id="s" on="{on}" next="a"/>{}"#, script(code));
    let count =
        workflow("count", "Job", &on("update", "self.hours += 1; save(); save(new Bill({ title: 'b', job: self }))"));
    let workspace =
        yard_with(&(count + &workflow("billed", "Bill", &on("create", "self.job.berth = self.title; save()"))));
    let rename =
        |name| json!({ "action": "records/update", "params": { "model": "Job", "id": 1, "values": { "name": name } } });
    workspace.workbench.execute_batch(&user("admin"), json!([rename("a"), rename("b")])).unwrap();
    assert_eq!((&job(&workspace)["hours"], &job(&workspace)["berth"]), (&json!(1), &json!("b")));
}

#[test]
fn the_highest_priority_replaces_its_namesakes() {
    let with = |attributes: &str, berth: &str| {
        let nodes = format!("{ON_APPROVAL}{}", script(&format!("self.berth = (self.berth ?? '') + '{berth}'; save()")));
        workflow("w", "Job", &nodes).replace("<workflow ", &format!("<workflow {attributes} "))
    };
    let workspace =
        yard_with(&[with("", "a"), with("priority='30'", "b"), with("priority='40' active='false'", "c")].concat());
    go(&workspace);
    assert_eq!(job(&workspace)["berth"], "b");
}

#[test]
fn a_failure_takes_back_the_workflows_writes_up_to_its_last_async_node() {
    let nodes = |between: &str| {
        format!(
            r#"<script id="a" next="m">self.hours = 5; save()</script>{between}<script id="f" next="z">fail('no', 'room')</script>"#
        )
    };
    for (between, hours) in [(r#"<script id="m" next="f"/>"#, 0), (r#"<email id="m" template="hello" next="f"/>"#, 5)] {
        let workspace = yard(&nodes(between));
        assert_ends(&go(&workspace), "failed", "no: room");
        assert_eq!((&job(&workspace)["hours"], &job(&workspace)["approved"]), (&json!(hours), &json!(true)));
    }
}

#[test]
fn what_cannot_be_simulated_stops_and_says_where() {
    let workspace = yard(&script(""));
    for (nodes, status, part) in [
        (script("for (;;) { try { for (;;); } catch {} }"), "stopped", "too long"),
        (
            script("const all = []; for (;;) all.push('x'.repeat(1 << 22) + all.length, new ArrayBuffer(1 << 24))"),
            "stopped",
            "memory",
        ),
        (script("(function deeper() { deeper() })()"), "stopped", "stack"),
        (script("Java.type('java.io.File')"), "stopped", "Java is not defined"),
        (script("try { self.nmae } catch {}"), "stopped", "did you mean `name`"),
        (script("self.hours = 2"), "stopped", "does not call `save()`"),
        (script("save(new Bill())"), "failed", "title"),
        (script("self.hours = 0 / 0"), "failed", "NaN"),
        (r#"<agent id="a" ref="x" next="z"/>"#.into(), "stopped", "agent node `a`"),
        (r#"<split id="a"><flow when="1" next="z"/></split>"#.into(), "stopped", "no flow"),
        (
            r#"<split id="a"><flow next="a"/><flow default="true" next="z"/></split>"#.into(),
            "stopped",
            "without ending",
        ),
        (r#"<script id="a" next="nowhere"/>"#.into(), "stopped", "no node `nowhere`"),
        (r#"<end id="a" error="sunk"/>"#.into(), "failed", "sunk"),
    ] {
        workspace
            .write(FILE, &format!("<workflows>{}</workflows>", workflow("w", "Job", &format!("{ON_APPROVAL}{nodes}"))));
        let result = workspace.call("runs/try", json!({ "run": { "procedure": "go", "id": 1 } }));
        assert_ends(&result["workflows"][0], status, part);
        assert_eq!([&result["effect"], &result["workflows"][0]["location"]["file"]], ["incomplete", FILE]);
    }
    assert_eq!(go(&yard(&script("1;\n2;\nnull.x;\n4")))["location"]["line"], 3);
}

#[test]
fn branches_meet_at_their_join_and_the_first_may_cancel_the_others() {
    let nodes = |wait: &str| {
        format!(
            r#"<script id="a" next="fork">vars.seen = []</script>
            <split id="fork" mode="all"><flow next="one"/><flow next="two"/></split>
            <task id="one" user="ada" next="note"/><task id="two" user="bo" next="note"/>
            <script id="note" next="meet">vars.seen.push(task.by); vars.own = 1</script>
            <join id="meet" for="fork" wait="{wait}" next="last"/>
            <script id="last" next="z">self.berth = `${{vars.seen}} ${{vars.own}}`; save()</script>"#
        )
    };
    let workspace = yard(&nodes("all"));
    assert_eq!(
        go(&workspace)["tasks"],
        json!([{ "title": "one", "users": ["ada"] }, { "title": "two", "users": ["bo"] }])
    );
    assert_eq!(answer(&workspace, "bo", "accept").unwrap()["status"], "waiting");
    assert_eq!(answer(&workspace, "ada", "refuse").unwrap()["status"], "done");
    assert_eq!(job(&workspace)["berth"], "bo,ada undefined");

    let workspace = yard(&nodes("any"));
    go(&workspace);
    assert_eq!(answer(&workspace, "bo", "accept").unwrap()["status"], "done");
    assert_eq!((cards(&workspace).len(), &job(&workspace)["berth"]), (0, &json!("bo undefined")));
}

#[test]
fn a_call_runs_on_each_record_and_waits_for_them_all() {
    let caller = format!(
        r#"{ON_APPROVAL}<call id="a" ref="tag" each="self.parts" next="b"/><script id="b" next="z">self.hours = 9; save()</script>"#
    );
    let child = r#"<start id="s" on="manual" next="t"/><task id="t" user="ada" next="u"/>
        <script id="u" next="z">self.label += ' of ' + parent.self.name; save()</script>"#;
    let workspace = yard_with(&(workflow("w", "Job", &caller) + &workflow("tag", "Part", child)));
    assert_eq!(go(&workspace)["steps"], json!(["s", "a", "tag/s", "tag/t", "tag/s", "tag/t"]));
    answer(&workspace, "ada", "accept").unwrap();
    assert_eq!(job(&workspace)["hours"], 0);
    answer(&workspace, "ada", "accept").unwrap();
    assert_eq!((&job(&workspace)["hours"], &job(&workspace)["parts"][1]["label"]), (&json!(9), &json!("Rope of Keel")));
}

#[test]
fn a_task_is_answered_once_by_one_of_its_people_and_only_when_it_may_be() {
    let workspace = yard(
        r#"<task id="a" role="crew" when="self.hours > 0" allowReject="false" next="z"><blocked>Log hours first.</blocked></task>"#,
    );
    go(&workspace);
    assert_eq!(answer(&workspace, "ada", "accept").unwrap_err(), "Log hours first.");
    assert_eq!(answer(&workspace, "ada", "refuse").unwrap_err(), "this task cannot be rejected");
    update(&workspace, json!({ "approved": false, "hours": 1 }));
    assert_ends(&go(&workspace), "skipped", "still open");
    let later = workspace.reopened("2027-01-01T00:00:00Z").execute(&user("admin"), "inbox/list", json!({})).unwrap();
    assert_eq!((later["cards"].as_array().unwrap().len(), &later["cards"][0]["record"]["name"]), (2, &json!("Hull")));
    assert_eq!(answer(&workspace, "bo", "accept").unwrap()["status"], "done");
    assert!(cards(&workspace).is_empty());
}

#[test]
fn a_task_goes_with_an_undo_a_deletion_or_its_own_condition() {
    let workspace = yard(r#"<task id="a" user="ada" when="self.hours > 0" autoComplete="true" next="z"/>"#);
    update(&workspace, json!({ "approved": true }));
    let after = |action: &str, params| {
        workspace.call(action, params);
        cards(&workspace).len()
    };
    assert_eq!([after("history/undo", json!({})), after("history/redo", json!({}))], [0, 1]);
    assert_eq!(
        after("records/update", json!({ "model": "Job", "id": 1, "values": { "hours": 1, "approved": false } })),
        0
    );
    assert_eq!(
        after("records/update", json!({ "model": "Job", "id": 1, "values": { "hours": 0, "approved": true } })),
        1
    );
    assert_eq!(after("records/delete", json!({ "model": "Job", "id": 1 })), 0);
}

#[test]
fn a_waiting_run_stops_where_its_definition_changed_or_its_boundary_would_have_fired() {
    let nodes = r#"<task id="a" user="ada" next="z"/><boundary id="late" host="a" delay="2" unit="hour" next="z"/>"#;
    let workspace = yard(nodes);
    assert_eq!(go(&workspace)["notes"], json!(["The boundary `late` is not simulated, so it will not fire."]));
    let params = json!({ "card": cards(&workspace)[0]["id"], "answer": "accept" });
    let late = workspace.reopened("2026-03-02T13:00:00Z").execute(&user("ada"), "inbox/answer", params).unwrap();
    assert_ends(&late, "stopped", "would have fired");

    let workspace = yard(nodes);
    go(&workspace);
    workspace.replace(FILE, "delay=\"2\"", "delay=\"3\"");
    assert_ends(&answer(&workspace, "ada", "accept").unwrap(), "stopped", "changed while");
}

#[test]
fn a_script_is_not_bound_by_its_users_rights_and_tells_them_nothing_hidden() {
    let workspace = yard(&script("save(new Bill({ title: 'b' })); log.info(self.name)"));
    let run = go_as(&workspace, "cy")["workflows"][0].clone();
    assert_eq!((&run["status"], &run["log"], &run["writes"]), (&json!("done"), &json!(["info: Hull"]), &json!([])));

    let workspace = yard(&script("log.info(self.price); fail('costs ' + self.price)"));
    let run = go_as(&workspace, "cy")["workflows"][0].clone();
    assert_ends(&run, "failed", "only an administrator");
    assert_eq!(run["log"], json!([]));
}

#[test]
fn a_stand_in_for_the_save_takes_the_workflows_place() {
    let workspace = yard(&script("self.hours = 1; save()"));
    workspace.write("stand-ins.yaml", "after_save: { Job: 'true' }");
    assert_ends(&go(&workspace), "skipped", "stand-in");
    assert_eq!(job(&workspace)["hours"], 0);
}

#[test]
fn each_mistake_is_reported_on_its_line() {
    let lines = [
        ("", r#"<workflow name="w" model="yard.db.Job">"#),
        ("warning unwatched_field", r#"<start id="s" on="update" watch="name" when="self.hours" next="a"/>"#),
        ("error invalid_javascript", r#"<script id="a" next="b">def x = 1</script>"#),
        ("error invalid_workflow", r#"<split id="b" mode="all"><flow next="c"/></split>"#),
        ("error unknown_workflow", r#"<call id="c" ref="none" next="d"/>"#),
        ("error invalid_workflow", r#"<call id="d" ref="w" next="e"/>"#),
        ("warning unheld_role", r#"<task id="e" role="pilot" next="f"/>"#),
        ("warning workflow_not_simulated", r#"<wait id="f" next="g"/>"#),
        ("error unknown_node", r#"<email id="g" template="t" next="nowhere"/></workflow>"#),
        ("warning unknown_model", r#"<workflow name="v" model="yard.db.Jbo">"#),
        ("", r#"<start id="s" on="create" next="l"/><end id="l"/></workflow><workflow name="u" model="yard.db.Job">"#),
        ("error invalid_workflow", r#"<start id="s" on="manual" next="l"/>"#),
        ("", r#"<script id="l" next="l"/></workflow>"#),
    ];
    let text = lines.map(|(_, xml)| xml).join("\n");
    let marked = (1..).zip(lines).filter(|(_, (mark, _))| !mark.is_empty());
    let expected: Vec<_> = marked.map(|(line, (mark, _))| format!("{mark} {FILE}:{line}")).collect();
    let problems = yard_with(&text).problems();
    let found: Vec<_> = problems
        .iter()
        .filter_map(|it| it.rsplit_once(':'))
        .map(|(place, _)| place)
        .filter(|it| it.contains(FILE))
        .collect();
    assert_eq!(found, expected);
}

#[test]
fn the_digest_lists_a_models_workflows() {
    let overview = Workspace::sample().call("inspect/overview", json!({ "model": "Order" }));
    let watcher = overview["watchers"].as_array().unwrap().iter().find(|it| it["kind"] == "workflow").unwrap();
    assert_eq!(watcher["name"], "credit-review");
    assert!(watcher["note"].as_str().unwrap().contains("task `review`"), "{watcher}");
}
