//! `done` means that something was done, and a saved test notices when more is.

use serde_json::{Value, json};

use crate::support::Workspace;

const DOMAIN: &str = r#"<domain-models>
  <module name="yard" package="yard.db"/>
  <entity name="Part">
    <many-to-one name="job" ref="Job"/>
    <string name="label"/>
  </entity>
  <entity name="Bill"><string name="title"/><integer name="hours"/></entity>
  <entity name="Job">
    <string name="name"/>
    <string name="berth"/>
    <boolean name="approved"/>
    <one-to-many name="parts" ref="Part" mappedBy="job"/>
  </entity>
</domain-models>"#;

const VIEWS: &str = r#"<object-views>
  <action-view name="jobs" title="Jobs" model="yard.db.Job"><view type="form" name="job-form"/></action-view>
  <action-view name="convert" title="Convert" model="yard.db.Job">
    <view type="form" name="job-form"/><view-param name="popup" value="true"/>
  </action-view>
  <form name="job-form" title="Job" model="yard.db.Job">
    <panel>
      <field name="name"/><field name="berth"/><field name="approved"/>
      <panel-related field="parts" editable="true"><field name="label"/></panel-related>
      <button name="convert" onClick="convert"/>
      <button name="post" onClick="save,yard.Ledger:post"/>
    </panel>
  </form>
</object-views>"#;

const PROCEDURES: &str = "skills/yard/procedures.yaml";
const APPROVE: &str = "{ set: { approved: true } }, { save: true }";

fn yard(steps: &str, more: &[(&str, &str)]) -> Workspace {
    let procedures = format!("go: {{ title: Go, action: jobs, steps: [{steps}] }}");
    let files = [
        ("domains/Yard.xml", DOMAIN),
        ("views/Yard.xml", VIEWS),
        ("data/records.yaml", "Job: [{ id: 1, name: Hull, parts: [{ id: 1, label: Cleat }] }]"),
        ("skills/yard/SKILL.md", "---\nname: yard\ndescription: Works on jobs.\n---\nGo."),
        (PROCEDURES, &procedures),
    ];
    Workspace::new(&[&files[..], more].concat())
}

fn go(workspace: &Workspace, more: Value) -> Value {
    let mut invocation = json!({ "procedure": "go", "id": 1, "approve": true });
    invocation.as_object_mut().expect("a map").extend(more.as_object().cloned().unwrap_or_default());
    workspace.call("runs/start", invocation)
}

#[track_caller]
fn assert_effect(result: &Value, effect: &str, reason: &str) {
    assert_eq!((&result["status"], &result["effect"]), (&json!("done"), &json!(effect)), "{}", result["message"]);
    assert!(result["reasons"].to_string().contains(reason), "{}", result["reasons"]);
}

#[test]
fn a_result_says_what_it_amounts_to() {
    let workspace = yard(APPROVE, &[]);
    assert_effect(&go(&workspace, json!({})), "changed", "[]");
    assert_effect(&go(&workspace, json!({})), "nothing_changed", "already had");
    let effects: Vec<_> = workspace.call("runs/list", json!({}))["runs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| run["effect"].clone())
        .collect();
    assert_eq!(effects, ["nothing_changed", "changed"]);

    assert_effect(&go(&yard("{ set: { approved: true } }", &[]), json!({})), "nothing_changed", "nothing saved it");
    assert_effect(&go(&yard("{ click: convert }", &[]), json!({})), "incomplete", "wizard “Convert”");
    let skipping = json!({ "skips": { "java": true } });
    assert_effect(&go(&yard("{ click: post }", &[]), skipping), "incomplete", "yard.Ledger:post");
}

#[test]
fn a_listener_or_a_repository_that_did_not_run_is_named_unless_a_stand_in_took_its_place() {
    let workspace = yard(APPROVE, &[]);
    let listened = r#"<string name="label"/><entity-listener class="yard.PartListener"/>"#;
    workspace.replace("domains/Yard.xml", r#"<string name="label"/>"#, listened);
    assert_effect(&go(&workspace, json!({})), "changed", "[]");
    workspace.replace(PROCEDURES, "{ set: { approved: true } }", "{ remove: 'parts[0]' }");
    assert_effect(&go(&workspace, json!({})), "incomplete", "yard.PartListener");

    let java = "class JobManagementRepository extends JobRepository { @Override public Job save(Job job) {} }";
    let repository = ("src/main/java/yard/db/repo/JobManagementRepository.java", java);
    assert_effect(&go(&yard(APPROVE, &[repository]), json!({})), "incomplete", "JobManagementRepository");
    let stand_in = ("stand-ins.yaml", "after_save: { Job: 'true' }");
    assert_effect(&go(&yard(APPROVE, &[repository, stand_in]), json!({})), "changed", "[]");
}

#[test]
fn a_workflow_that_stops_leaves_the_run_that_started_it_incomplete() {
    let flows = r#"<workflows><workflow name="on-approval" model="yard.db.Job">
        <start id="a" on="update" watch="approved" when="self.approved" next="w"/>
        <wait id="w" delay="1" unit="day" next="z"/><end id="z"/></workflow></workflows>"#;
    let workspace = yard(APPROVE, &[("workflows/Job.xml", flows)]);
    assert_effect(&go(&workspace, json!({})), "incomplete", "on-approval");
    workspace.replace(PROCEDURES, "approved: true", "berth: A1");
    assert_effect(&go(&workspace, json!({})), "changed", "[]");
    workspace.replace(PROCEDURES, "berth: A1", "approved: false");
    assert_effect(&go(&workspace, json!({})), "changed", "[]");
}

#[test]
fn a_retry_first_takes_back_what_the_stopped_run_saved() {
    let workspace = yard("{ add: { parts: { label: Rope } } }, { click: post }", &[]);
    let job = || workspace.call("records/read", json!({ "model": "Job", "id": 1 }));
    let form = json!({ "values": { "berth": "B2" }, "version": 0 });
    let stopped = go(&workspace, json!({ "open_form": form }));
    assert_eq!((&stopped["status"], job()["parts"].as_array().unwrap().len()), (&json!("needs_stand_in"), 2));

    let retried = go(&workspace, json!({ "open_form": form, "retry": stopped["run"], "skips": { "java": true } }));
    assert_eq!((&retried["status"], &retried["open_form"]), (&json!("done"), &json!("used")));
    assert_eq!((job()["parts"].as_array().unwrap().len(), &job()["berth"]), (2, &json!("B2")));
    assert_eq!(workspace.call("runs/read", json!({ "run": stopped["run"] }))["writes"], json!([]));

    let twice = go(&workspace, json!({ "retry": stopped["run"], "skips": { "java": true } }));
    assert_eq!((&twice["status"], job()["parts"].as_array().unwrap().len()), (&json!("refused"), 2));

    let stopped = go(&workspace, json!({}));
    let rope = job()["parts"][2]["id"].clone();
    workspace.call("records/update", json!({ "model": "Part", "id": rope, "values": { "label": "Chain" } }));
    let refused = go(&workspace, json!({ "retry": stopped["run"] }));
    assert!(refused["message"].as_str().unwrap().contains("cannot be taken back"), "{refused}");
    assert_eq!(job()["parts"].as_array().unwrap().len(), 3);
}

#[test]
fn a_saved_test_fails_on_any_added_damage() {
    let workspace = yard(APPROVE, &[]);
    workspace.call("tests/save", json!({ "from": { "run": go(&workspace, json!({}))["run"] } }));
    let differences = || workspace.call("tests/run", json!({}))["tests"][0]["differences"].to_string();
    assert_eq!(differences(), "[]");
    let sound = workspace.read(PROCEDURES);
    for (step, path) in [
        ("{ set: { berth: C3 } }", "touched.Job.updated"),
        ("{ remove: 'parts[0]' }", "touched.Part.deleted"),
        ("{ add: parts }", "touched.Part.created"),
        ("{ set: { 'parts[0].label': Bolt } }", "touched.Part.updated"),
    ] {
        workspace.write(PROCEDURES, &sound.replace("steps: [", &format!("steps: [{step}, ")));
        assert!(differences().contains(path), "{step}: {}", differences());
    }
}

#[test]
fn written_lists_exactly_the_models_that_changed() {
    let tests = "- { name: a, run: go, id: 1, expect: { written: [Job] } }\n\
                 - { name: b, run: go, id: 1, expect: { written: [] } }\n\
                 - { name: c, run: go, id: 1, expect: { written: [Job, Bill] } }\n\
                 - { name: d, run: gone, id: 1, expect: { status: refused } }";
    let report = yard(APPROVE, &[("skills/yard/tests.yaml", tests)]).call("tests/run", json!({}));
    let passed: Vec<_> = report["tests"].as_array().unwrap().iter().map(|test| test["passed"].clone()).collect();
    assert_eq!(passed, [true, false, false, false]);
}
