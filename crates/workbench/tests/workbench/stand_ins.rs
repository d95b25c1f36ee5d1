use serde_json::{Value, json};

use crate::support::Workspace;

const MAKE_INVOICE: &str = "example.larkfield.trade.web.OrderController:makeInvoice";

fn states(workspace: &Workspace, scope: Value) -> Vec<String> {
    let listing = workspace.call("stand_ins/list", scope);
    let line = |entry: &Value| format!("{} {} {}", entry["state"], entry["section"], entry["key"]).replace('"', "");
    listing["stand_ins"].as_array().expect("a list").iter().map(line).collect()
}

fn with_fees(stand_ins: &str) -> Workspace {
    let view = r#"<object-views>
      <action-view name="fees" title="Fees" model="com.axelor.auth.db.Role"><view type="form" name="fee-form"/></action-view>
      <form name="fee-form" title="Fee" model="com.axelor.auth.db.Role" onLoad="fee-default">
        <panel><button name="charge" title="Charge" onClick="fee-report,fee-script,a.b.Fees:charge"/></panel>
      </form>
      <action-record name="fee-default" model="com.axelor.auth.db.Role">
        <field name="name" expr="call: a.b.Fees:name(id)" if="__config__.fees.isOn() &amp;&amp; __config__.date"/>
      </action-record>
      <action-report name="fee-report" design="fee.rptdesign" output="Fee"/>
      <action-script name="fee-script"><script language="js">$response.reload = true</script></action-script>
    </object-views>"#;
    Workspace::new(&[
        ("fees/views/Fees.xml", view),
        ("skills/fees/SKILL.md", "---\nname: fees\ndescription: Fees.\n---\n"),
        ("skills/fees/procedures.yaml", "charge: { title: Charge, action: fees, steps: [click: charge] }"),
        ("stand-ins.yaml", stand_ins),
    ])
}

#[test]
fn a_procedure_lists_every_kind_of_stand_in_that_it_can_reach() {
    let mut listed =
        states(&with_fees("java: { a.b.Fees:charge: skip, a.b.Old:gone: 1 }"), json!({"procedure": "fees/charge"}));
    listed.sort();
    let expected = [
        "default config date",
        "missing actions fee-report",
        "missing actions fee-script",
        "missing config fees.isOn",
        "missing java a.b.Fees:name",
        "skip java a.b.Fees:charge",
    ];
    assert_eq!(listed, expected);
}

#[test]
fn nothing_inside_a_replaced_action_is_listed() {
    let listed = states(&with_fees("actions: { fee-default: skip }"), json!({}));
    assert!(listed.contains(&"skip actions fee-default".to_owned()));
    assert!(!listed.iter().any(|line| line.contains("Fees:name") || line.contains("config")), "{listed:?}");
}

#[test]
fn missing_entries_are_added_once_and_still_stop_a_run() {
    let mine = "# Mine.\njava:\n  a.b.Fees:charge: skip # Irrelevant.\n";
    let workspace = with_fees(mine);
    assert_eq!(workspace.call("stand_ins/add_missing", json!({}))["added"].as_array().unwrap().len(), 4);
    assert!(workspace.read("stand-ins.yaml").starts_with(mine));
    assert_eq!(states(&workspace, json!({})).iter().filter(|line| line.starts_with("unfinished")).count(), 4);
    assert_eq!(workspace.call("stand_ins/add_missing", json!({}))["added"], json!([]));
    assert!(workspace.problems().iter().any(|problem| problem.starts_with("warning missing_stand_in")));
}

#[test]
fn a_script_that_does_not_parse_is_refused_and_the_file_is_kept() {
    let workspace = Workspace::sample();
    let before = workspace.read("stand-ins.yaml");
    let refusal =
        workspace.refusal("stand_ins/write", json!({"section": "java", "key": MAKE_INVOICE, "script": "1 +\n)"}));
    assert_eq!(refusal.code, "invalid_script");
    assert_eq!(workspace.read("stand-ins.yaml"), before);
    assert_eq!(workspace.call("stand_ins/check", json!({"script": "1 +\n)"}))["diagnostics"][0]["line"], 2);
}

#[test]
fn the_java_method_is_found_past_calls_comments_and_strings() {
    let java = "class FeesImpl {\n  void a() { if (charge()) { } }\n  // void charge() { }\n  List<Fee> charge(int n) throws E {\n    if (n > 0) { say(\"}\"); }\n  }\n}";
    let workspace = with_fees("");
    workspace.write("money/src/main/resources/views/None.xml", "<object-views/>");
    workspace.write("money/src/main/java/a/b/FeesImpl.java", java);
    let sources = &workspace.call("stand_ins/read", json!({"section": "java", "key": "a.b.Fees:charge"}))["sources"];
    assert_eq!(sources.as_array().unwrap().len(), 1);
    assert_eq!(sources[0]["text"], "List<Fee> charge(int n) throws E {\n  if (n > 0) { say(\"}\"); }\n}");
    assert_eq!(sources[0]["location"]["line"], 4);
}

#[test]
fn what_only_the_load_hooks_reach_is_skipped_in_one_go_and_a_setting_never_is() {
    let workspace = with_fees("actions: { fee-report: todo }");
    let skip = |params: Value| {
        let skipped = workspace.call("stand_ins/skip_missing", params)["skipped"].clone();
        skipped.as_array().unwrap().iter().map(|entry| entry["key"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(skip(json!({"procedure": "charge", "on_load": true})), ["a.b.Fees:name"]);
    assert_eq!(skip(json!({})), ["fee-report", "fee-script", "a.b.Fees:charge"]);
    assert!(states(&workspace, json!({})).contains(&"missing config fees.isOn".to_owned()));
}

#[test]
fn a_java_class_needs_no_package_where_a_procedure_reaches_it() {
    let workspace = with_fees("");
    workspace.call("stand_ins/write", json!({"section": "java", "key": "Fees:charge", "script": "1"}));
    assert!(states(&workspace, json!({})).contains(&"written java a.b.Fees:charge".to_owned()));
    let misspelt = json!({"section": "java", "key": "Fees:chrage", "script": "1"});
    assert_eq!(workspace.refusal("stand_ins/write", misspelt).code, "unknown_stand_in");
}

#[test]
fn a_stand_in_that_fails_heads_the_stack_with_its_line() {
    let script = "java:\n  example.larkfield.trade.service.Ledger:book: |\n    def none = null\n    none.size()\n";
    let workspace = Workspace::sample_with(&[("stand-ins.yaml", script)]);
    let result = workspace.call("runs/try", json!({ "run": { "procedure": "confirm_order", "id": 1 } }));
    let frame = &result["stack"][0];
    assert_eq!(frame["stand_in"]["key"], "example.larkfield.trade.service.Ledger:book", "{result}");
    assert_eq!((&frame["location"]["file"], &frame["location"]["line"]), (&json!("stand-ins.yaml"), &json!(4)));
}
