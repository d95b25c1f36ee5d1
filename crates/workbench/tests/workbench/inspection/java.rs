//! What Java can ask or refuse: in Inspect, the Inbox, coverage and the upgrade review.

use serde_json::{Value, json};

use crate::support::{Workspace, agent};

const DOMAINS: &str = r#"<domain-models><module name="gate" package="gate.db"/>
  <entity name="Pass"><integer name="days"/></entity></domain-models>"#;

const VIEWS: &str = r#"<object-views>
  <action-view name="passes" title="Passes" model="gate.db.Pass"><view type="form" name="pass-form"/></action-view>
  <form name="pass-form" title="Pass" model="gate.db.Pass">
    <panel><field name="days"/><button name="issue" title="Issue" onClick="examine,save"/></panel>
  </form>
  <action-method name="examine"><call class="gate.Desk" method="examine"/></action-method>
</object-views>"#;

const HEADER: &str = "package gate; import com.axelor.rpc.*; import com.axelor.event.*; import com.axelor.i18n.I18n; \
    import com.axelor.app.AxelorModule; import jakarta.inject.Inject; import gate.db.Pass; ";

const CLASSES: [(&str, &str); 7] = [
    (
        "Desk",
        r#"public class Desk {
          static final String LONG = "A pass for %s days?";
          @Inject Rules rules; @Inject Event<Pass> examined;
          public void examine(ActionRequest request, ActionResponse response) {
            Pass pass = request.getContext().asType(Pass.class);
            String question = String.format(I18n.get(LONG), pass.getDays());
            if (pass.getDays() == 7) response.setAlert(question);
            if (pass.getDays() == 0) response.addError("days", "Give the days.");
            try { rules.check(pass.getDays()); examined.fire(pass); }
            catch (IllegalStateException refusal) { response.setError(refusal.getMessage()); }
          }
        }"#,
    ),
    ("Rules", "public interface Rules { void check(int days); }"),
    (
        "PlainRules",
        r#"public class PlainRules implements Rules {
          public void check(int days) { java.util.List.of(days).forEach(this::limit); }
          void limit(int days) { throw new IllegalStateException("Overridden."); }
          void sign(int days) { if (days < 0) throw new IllegalArgumentException(); }
        }"#,
    ),
    (
        "StrictRules",
        r#"public class StrictRules extends PlainRules {
          void limit(int days) {
            if (days > 30) throw new IllegalStateException(days + " days are too many.");
            super.sign(new Object() { int same() { return days; } }.same());
          }
          void unused() { }
        }"#,
    ),
    (
        "LaxRules",
        r#"public class LaxRules implements Rules { public void check(int days) { throw new Error("Unbound."); } }"#,
    ),
    (
        "Guard",
        r#"public class Guard {
          void see(@Observes Pass pass) { if (pass.getDays() == 13) throw new IllegalStateException("Unlucky."); }
        }"#,
    ),
    (
        "GateModule",
        "public class GateModule extends AxelorModule { protected void configure() {
          bind(Rules.class).to(PlainRules.class); bind(PlainRules.class).to(StrictRules.class); bind(Guard.class);
        } }",
    ),
];

const PROCEDURES: &str = "
issue:
  title: Issue a pass
  action: passes
  new: true
  inputs: { days: { type: integer } }
  steps:
    - set: { days: 'eval: inputs.days' }
    - click: issue
";

const TESTS: &str = "
- { name: a week, run: issue, inputs: { days: 7 }, answers: [accept], expect: { status: done } }
- { name: a year, run: issue, inputs: { days: 365 }, expect: { status: '*' } }
- { name: no days, run: issue, inputs: { days: 0 }, expect: { status: '*' } }
";

const STRICT: &str = "gate/src/main/java/gate/StrictRules.java";

fn gate() -> Workspace {
    let java = CLASSES.map(|(name, text)| (format!("gate/src/main/java/gate/{name}.java"), format!("{HEADER}{text}")));
    let mut files = vec![
        ("gate/src/main/resources/domains/Pass.xml", DOMAINS),
        ("gate/src/main/resources/views/Pass.xml", VIEWS),
        ("agents/desk.md", "---\ntools: '*'\nskills: '*'\npermissions: [Pass]\n---\n"),
        ("users.yaml", "users: { admin: { admin: true } }"),
        ("skills/gate/SKILL.md", "---\nname: gate\ndescription: Passes.\n---\n"),
        ("skills/gate/procedures.yaml", PROCEDURES),
        ("skills/gate/tests.yaml", TESTS),
    ];
    files.extend(java.iter().map(|(name, text)| (name.as_str(), text.as_str())));
    Workspace::new(&files)
}

/// Each item as its values at these pointers.
fn rows(list: &Value, pointers: &[&str]) -> Vec<String> {
    let row = |item: &Value| {
        let values = pointers.iter().map(|pointer| item.pointer(pointer).expect(pointer).to_string());
        values.collect::<Vec<_>>().join(" | ").replace('"', "")
    };
    list.as_array().expect("a list").iter().map(row).collect()
}

fn listed(workspace: &Workspace, java: bool) -> Vec<String> {
    let inspected = workspace.call("inspect/form", json!({"model": "Pass", "form": "pass-form", "java": java}));
    rows(&inspected["form"]["buttons"][0]["on_click"]["steps"][0]["children"], &["/kind", "/name", "/detail"])
}

#[test]
fn a_button_lists_what_its_java_can_ask_or_refuse_through_bindings_overrides_and_observers() {
    let workspace = gate();
    let expected = [
        "alert | A pass for %s days? | at Desk.java:7",
        "error | Give the days. | on days, at Desk.java:8",
        "error | Unlucky. | IllegalStateException at Guard.java:2",
        "error | … days are too many. | IllegalStateException at StrictRules.java:3",
        "error | A message that PlainRules.sign computes | IllegalArgumentException at PlainRules.java:4",
    ];
    assert_eq!(listed(&workspace, true), expected);
    assert!(listed(&workspace, false).is_empty());
    let inspected = workspace.call("inspect/form", json!({"model": "Pass", "form": "pass-form"}));
    assert_eq!(rows(&inspected["stand_ins"], &["/key", "/state"]).last().unwrap(), "gate.Desk:examine | source");

    workspace.write("stand-ins.yaml", "java:\n  gate.Rules:check: skip\n");
    assert_eq!(listed(&workspace, true), expected[..3]);
    workspace.write("stand-ins.yaml", "java:\n  gate.Desk:examine: skip\n");
    assert!(listed(&workspace, true).is_empty());
}

#[test]
fn an_agent_is_given_the_first_few_and_a_count() {
    let params = json!({"model": "Pass", "form": "pass-form"});
    let reply = gate().call_as(&agent("desk", "admin"), "inspect/process", params).expect("a digest");
    let text = reply["text"].as_str().unwrap();
    assert!(text.contains("ALERT \"A pass for %s days?\" at Desk.java:7"), "{text}");
    assert!(text.contains("2 more that it can ask or refuse") && !text.contains("too many"), "{text}");
}

#[test]
fn the_inbox_lists_a_question_of_java_until_its_action_is_answered() {
    let workspace = gate();
    let open = || workspace.call("inbox/questions", json!({}));
    let shown = ["/source", "/message", "/in_java", "/location/line"];
    assert_eq!(rows(&open()["questions"], &shown), ["examine | null | [A pass for %s days?] | 7"]);

    workspace.write("skills/gate/procedures.yaml", &format!("{PROCEDURES}  interactions: {{ examine: accept }}\n"));
    assert_eq!((&open()["questions"], &open()["keys"]), (&json!([]), &json!([])));
    let report = workspace.call("inspect/skill", json!({"skill": "gate"}));
    assert_eq!(rows(&report["procedures"][0]["answered"], &["/key", "/answer"]), ["examine | accept"]);
    workspace.replace("skills/gate/tests.yaml", "answers: [accept]", "answers: []");
    assert_eq!(workspace.call("tests/run", json!({"filter": "a week"}))["tests"][0]["passed"], true);
}

#[test]
fn coverage_tells_which_of_them_the_tests_meet() {
    let run = gate().call("tests/run", json!({"coverage": true}));
    let expected = [
        "question | A pass for %s days? | a week",
        "error | Give the days. | no days",
        "error | Unlucky. | null",
        "error | … days are too many. | a year",
        "error | A message that PlainRules.sign computes | null",
    ];
    assert_eq!(rows(&run["coverage"][0]["points"], &["/kind", "/message", "/test"]), expected, "{}", run["tests"]);
}

#[test]
fn a_review_reports_a_change_only_in_the_code_of_a_method_that_a_test_ran() {
    let workspace = gate();
    let changes = || rows(&workspace.call("review/read", json!({}))["procedures"][0]["changes"], &["/summary"]);
    workspace.call("review/accept", json!({}));
    assert!(!workspace.read("review.lock.yaml").contains(":same"));
    workspace.replace(STRICT, "if (days > 30)", "// A month.\n if (days>30)");
    workspace.replace(STRICT, "unused() { }", "unused() { limit(1); }");
    assert_eq!(changes(), [""; 0]);

    workspace.replace(STRICT, "days>30", "days>31");
    assert_eq!(changes(), ["the Java method `gate.StrictRules:limit` has changed"]);
    assert!(workspace.problems().iter().all(|problem| !problem.contains("changed_since_review")));
    workspace.call("review/accept", json!({}));
    workspace.replace(STRICT, "void limit", "void bound");
    assert_eq!(changes(), ["the Java method `gate.StrictRules:limit` is gone"]);
}
