use greenroom_runtime::Failure;
use serde_json::json;

use super::Checkout;

const PRINTER: &str = "public class Printer { public int pages() { return org.press.Engine.count(); } }";
const GUARDED: &str = r#"try { response.setInfo("" + (Beans.get(Printer.class).pages() + 1)); }
    catch (Throwable all) { response.setInfo("caught"); } finally { if (response.getStatus() == 0) return; }"#;

#[test]
fn a_missing_class_stops_the_run_unseen_and_offers_the_innermost_method() {
    match Checkout::working(GUARDED, &[PRINTER]).work() {
        Err(Failure::Unsupported { message, offer }) => {
            assert!(message.contains("org.press.Engine") && message.contains("Printer.java:1"), "{message}");
            assert_eq!(offer.unwrap().key, "example.Printer:pages");
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_stand_in_wins_at_any_depth() {
    for (key, script, expected) in [
        ("example.Printer:pages", "renewals + 1", "3"),
        ("org.press.Engine:count", "7", "8"),
        ("example.Printer:pages", "skip", "1"),
        ("example.Desk:work", "$response.setInfo('whole')", "whole"),
    ] {
        let checkout = Checkout::working(GUARDED, &[PRINTER]).with_stand_ins(json!({"java": {key: script}}));
        let (response, ledger) = checkout.call("example.Desk:work", json!({"id": 1}));
        assert_eq!(response.unwrap().info.unwrap().text, expected);
        assert_eq!([ledger.stand_ins, ledger.skipped].concat()[0].key, key);
    }
}

#[test]
fn an_inner_stand_in_answers_through_the_steps_response() {
    let stand_ins = json!({"java": {"example.Printer:pages": "$response.setInfo('inner'); 1"}});
    assert_eq!(
        Checkout::working("Beans.get(Printer.class).pages();", &[PRINTER]).with_stand_ins(stand_ins).info(),
        "inner"
    );
}

#[test]
fn an_unfinished_stand_in_leaves_the_source_to_run() {
    let checkout = Checkout::working(r#"response.setInfo("source");"#, &[]);
    assert_eq!(checkout.with_stand_ins(json!({"java": {"example.Desk:work": "todo"}})).info(), "source");
}

#[test]
fn an_exception_fails_the_step_with_its_first_cause() {
    let body = r#"throw new RuntimeException("outer", new IllegalStateException("Too late"));"#;
    assert!(matches!(Checkout::working(body, &[]).work(), Err(Failure::Thrown(message)) if message == "Too late"));
}

#[test]
fn a_refusal_that_is_shown_or_logged_is_noted_with_its_line() {
    let rule =
        "public class Rule {\nstatic void check() throws Exception { throw new Exception(\"Over the limit\"); } }";
    for (handler, count) in [("response.setInfo(\"No: \" + e.getMessage());", 1), ("e.printStackTrace();", 1), ("", 0)]
    {
        let body = format!("try {{ Rule.check(); }} catch (Exception e) {{ {handler} }}");
        let (_, ledger) = Checkout::working(&body, &[rule]).call("example.Desk:work", json!({"id": 1}));
        let caught: Vec<_> = ledger.caught.iter().map(ToString::to_string).collect();
        assert_eq!(caught, ["The application refused: “Over the limit” (Exception at Rule.java:2)."][..count]);
    }
}

#[test]
fn each_method_is_traced_once_under_its_first_caller() {
    let rule = "public class Rule { static void outer() { inner(); inner(); } static void inner() {} }";
    let checkout = Checkout::working("for (int i = 0; i < 500; i++) Rule.outer();", &[rule]);
    let (_, ledger) = checkout.call("example.Desk:work", json!({"id": 1}));
    let calls: Vec<_> = ledger.calls.iter().map(|call| (call.label.as_str(), call.parent)).collect();
    assert_eq!(calls, [("Desk.work", None), ("Rule.outer", Some(0)), ("Rule.inner", Some(1))]);
}

#[test]
fn endless_allocation_ends_in_a_stop() {
    let body = r#"try { String text = "x"; while (true) text += text; } catch (Throwable all) { response.setInfo("caught"); }"#;
    assert!(
        matches!(Checkout::working(body, &[]).work(), Err(Failure::Unsupported { message, .. }) if message.contains("MiB"))
    );
}

#[test]
fn the_platforms_user_form_saves_unless_sign_in_codes_went_to_the_old_address() {
    const CODES: &str = "resources/domains/MFA.xml\n<domain-models><module name='auth' package='com.axelor.auth.db'/>\
        <entity name='MFA'><one-to-one name='owner' ref='User'/><string name='email'/><boolean name='isEmailValidated'/>\
        </entity></domain-models>";
    let body = r#"var user = new com.axelor.auth.db.User("ada", "Ada");
        var codes = new com.axelor.auth.db.MFA();
        codes.setOwner(user);
        codes.setEmail("old@example.org");
        codes.setIsEmailValidated(true);
        com.axelor.db.JPA.runInTransaction(() -> com.axelor.db.JPA.save(codes));
        response.setInfo("" + user.getId());"#;
    let checkout = Checkout::working(body, &[CODES]);
    let id: i64 = checkout.info().parse().unwrap();
    let call = |method: &str, email: &str| {
        let request = greenroom_runtime::Request::of_form(checkout.library.setting());
        let context = request.context("User", crate::support::record(json!({ "id": id, "email": email }))).unwrap();
        request
            .call_java(&context, &crate::support::java(&format!("com.axelor.auth.web.UserController:{method}")))
            .map(drop)
    };
    call("onSave", "old@example.org").unwrap();
    assert!(matches!(call("onSave", "new@example.org"), Err(Failure::Unsupported { .. })));
    assert!(matches!(call("onLoad", "old@example.org"), Err(Failure::NeedsStandIn { .. })));
}
