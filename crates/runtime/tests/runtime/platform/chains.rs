use greenroom_backend::{Backend, Context, Fault, Item, Log, Reply, RowKind, Skips};
use greenroom_runtime::{LocalBackend, Section, StandInKey};
use serde_json::json;

use super::Checkout;
use crate::support::record;

fn views(version: &str, actions: &str) -> String {
    format!(
        "resources/views/Desk.xml\n<object-views xmlns=\"http://axelor.com/xml/ns/object-views\" \
         xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xsi:schemaLocation=\"x/object-views_{version}.xsd\">{actions}</object-views>"
    )
}

impl Checkout {
    fn chain(&self, chain: &str) -> (Result<Vec<Reply>, Box<Fault>>, Log) {
        let setting = self.library.setting();
        let sent = Context { model: setting.application.model("Loan").cloned(), values: record(json!({"id": 1})) };
        let mut log = Log::default();
        let row = log.begin(None, RowKind::Chain, chain.to_owned(), None);
        (
            LocalBackend::new(setting, &Skips::default()).run_actions(sent, &Item::of_text(Some(chain)), &mut log, row),
            log,
        )
    }
}

const NOTE: &str =
    r#"<action-attrs name="show"><attribute for="note" name="title" expr="eval: SCRIPT"/></action-attrs>"#;

#[test]
fn the_script_policy_allows_only_what_the_application_opts_in() {
    let classes = [
        r#"public class Closed { public static String name() { return "closed"; } }"#,
        r#"public class Listed extends Closed {}"#,
        r#"@com.axelor.script.ScriptAllowed public class Marked extends Closed {}"#,
        "public class Policy implements com.axelor.script.ScriptPolicyConfigurator { public void configure(List<String> a, \
         List<Class<?>> allowed, List<String> b, List<Class<?>> c) { allowed.add(Listed.class); } }",
    ];
    for (version, script, is_allowed) in [
        ("8.0", "example.Listed.name() + example.Marked.name() + __repo__(Loan).all().count() + member.label", true),
        ("8.0", "example.Closed.name()", false),
        ("8.0", "com.axelor.inject.Beans.get(example.Listed)", false),
        ("7.4", "example.Closed.name()", true),
    ] {
        let views = views(version, &NOTE.replace("SCRIPT", script));
        let (result, _) = Checkout::of(&[&classes[..], &[views.as_str()]].concat()).chain("show");
        match result {
            Ok(_) => assert!(is_allowed, "{script}"),
            Err(fault) => {
                assert!(!is_allowed && fault.failure.to_string().contains("not allowed"), "{script}: {fault:?}")
            }
        }
    }
}

#[test]
fn observers_see_actions_and_may_change_a_response() {
    let observer = r#"public class Watcher {
        void before(@Observes com.axelor.events.PreAction event) { event.getContext().put("_last", event.getName()); }
        void after(@Observes @jakarta.inject.Named("example.Desk:work") com.axelor.events.PostAction event) {
          ((ActionResponse) event.getResult()).setValue("renewals", 5); } }"#;
    let module = "public class DeskModule extends AxelorModule { protected void configure() { bind(Watcher.class); } }";
    let views = views("7.4", &NOTE.replace("SCRIPT", "_last + renewals"));
    let replies = Checkout::working("", &[observer, module, &views]).chain("example.Desk:work,show").0.unwrap();
    assert_eq!(replies[1].attributes[0].1.value, "show5");
}

#[test]
fn a_failure_leaves_its_stack_and_its_calls_in_the_trace() {
    let rule = "public class Rule {\nstatic void check() { throw new IllegalStateException(\"No\"); } }";
    let (result, log) = Checkout::working("Rule.check();", &[rule]).chain("example.Desk:work");
    assert!(result.unwrap_err().location.unwrap().file.ends_with("Rule.java"));
    let frames =
        log.stack.iter().map(|it| (it.stand_in.as_ref().unwrap().key.as_str(), it.location.as_ref().unwrap().line));
    assert_eq!(frames.collect::<Vec<_>>(), [("example.Rule:check", 2), ("example.Desk:work", 2)]);
    let rows: Vec<_> = log.rows.iter().skip(2).map(|row| (row.label.as_str(), row.parent)).collect();
    assert_eq!(rows, [("Desk.work", Some(1)), ("Rule.check", Some(2))]);
}

#[test]
fn a_stored_field_names_the_line_that_set_it() {
    let body = "com.axelor.db.JPA.runInTransaction(() -> {\ncom.axelor.db.JPA.find(Loan.class, 1L).setRenewals(2); });";
    let (result, log) = Checkout::working(body, &[]).chain("example.Desk:work");
    result.unwrap();
    assert_eq!(log.places[&("example.lending.db.Loan".to_owned(), 1, "renewals".to_owned())].line, 3);
}

#[test]
fn a_stand_in_is_unnecessary_only_where_the_source_is_enough() {
    let class = "public class Post { void plain() { Math.abs(1); } void remote() { send(); } void send() { org.press.Engine.start(); } }";
    let keys = ["example.Post:plain", "example.Post:remote", "example.Post:absent", "example.Other:plain"];
    let entries: serde_json::Map<_, _> = keys.iter().map(|key| ((*key).to_owned(), json!("1"))).collect();
    let checkout = Checkout::of(&[class]).with_stand_ins(json!({ "java": entries }));
    let setting = checkout.library.setting();
    let is_unnecessary = |key: &str| {
        setting
            .stand_ins
            .is_unnecessary(setting.application, &StandInKey { section: Section::Java, key: key.to_owned() })
    };
    assert_eq!(keys.map(is_unnecessary), [true, false, false, false]);
}

#[test]
fn a_later_action_sees_a_dummy_value_with_its_type() {
    let set = r#"<action-record name="set" model="example.lending.db.Loan"><field name="$rate" expr="eval: 0.5"/></action-record>"#;
    let views = views("7.4", &(NOTE.replace("SCRIPT", "fee * rate + 1") + set));
    let body = r#"response.setValue("$fee", ((BigDecimal) request.getContext().get("rate")).add(BigDecimal.ONE));"#;
    let replies = Checkout::working(body, &[&views]).chain("set,example.Desk:work,show").0.unwrap();
    assert_eq!(replies[2].attributes[0].1.value, "1.75");
}
