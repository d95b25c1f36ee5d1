use greenroom_application::{Code, ScriptAction};
use greenroom_runtime::{Failure, Request, Section, Setting, StandInKey, StandIns};
use greenroom_script::Dialect;
use greenroom_source::SourceFile;
use serde_json::json;

use crate::support::{Library, record, span, work};

fn keys(keys: &[StandInKey]) -> Vec<&str> {
    keys.iter().map(|key| key.key.as_str()).collect()
}

#[track_caller]
fn needed(failure: Failure) -> (Section, String) {
    match failure {
        Failure::NeedsStandIn { key, .. } => (key.section, key.key),
        other => panic!("no stand-in is asked for: {other}"),
    }
}

#[test]
fn a_stand_in_answers_through_the_response() {
    let library = Library::with_java(
        "$response.setValue('renewals', '3')
         $response.setValues(dueOn: dueOn.plusWeeks(1), $by: $request.user.code)
         $response.setReadonly('note', true)
         $response.setAlert(\"Renew for ${$request.context.asType(Loan).member.label}?\", 'Renewal', 'Yes', 'No', 'undo')
         $response.addError('note', 'Say why')
         $response.reload = true",
    );
    let request = library.request();
    let response = work(&request).unwrap().unwrap();
    assert_eq!(json!(response.values), json!({"renewals": 3, "dueOn": "2026-03-17", "$by": "admin"}));
    assert_eq!(json!(response.attrs), json!({"note": {"readonly": true}}));
    let alert = response.alert.unwrap();
    assert_eq!(
        [alert.text, alert.cancel_title.unwrap(), alert.action.unwrap()],
        ["Renew for Ada Byrne?", "No", "undo"]
    );
    assert_eq!(response.errors["note"], "Say why");
    assert!(response.reload);
    assert_eq!(keys(&request.take_ledger().stand_ins), ["example.Desk:work"]);
}

#[test]
fn a_stand_in_that_throws_fails_the_request_and_saves_nothing() {
    let library = Library::with_java(
        "__repo__(Branch).save(new Branch(code: 'east'))\nthrow new IllegalStateException('Closed')",
    );
    let request = library.request();
    assert!(matches!(work(&request), Err(Failure::Rejected(message)) if message.contains("Closed (thrown by line 2")));
    assert_eq!(request.take_ledger().writes.len(), 0);
    assert_eq!(library.stored("Branch", 3), json!(null));
}

#[test]
fn missing_and_unfinished_java_stops_unless_java_is_skipped() {
    for library in [Library::new(), Library::with_java("todo"), Library::with_java("// Later.\n")] {
        assert_eq!(needed(work(&library.request()).unwrap_err()), (Section::Java, "example.Desk:work".into()));
        let request = Request::new(Setting { skip_java: true, ..library.setting() });
        assert!(work(&request).unwrap().is_none());
        assert_eq!(keys(&request.take_ledger().skipped), ["example.Desk:work"]);
    }
}

#[test]
fn skipping_java_leaves_written_and_broken_stand_ins_alone() {
    let run = |script| work(&Request::new(Setting { skip_java: true, ..Library::with_java(script).setting() }));
    assert_eq!(run("1").unwrap().unwrap().result, 1);
    assert!(run("1 +").unwrap_err().to_string().contains("does not parse"));
    assert!(work(&Library::with_java("skip").request()).unwrap().is_none());
}

#[test]
fn a_setting_is_a_stand_in_by_its_path() {
    let library =
        Library::with_stand_ins("config: { fees.perDay: 0.5, fees.getCap: 'args ? args[0] : 20', broken: null.x }");
    assert_eq!(
        library.groovy("[__config__.fees.perDay * 4 == 2, __config__.fees.cap, __config__.fees.getCap(5)]"),
        json!([true, 20, 5])
    );
    assert_eq!(needed(library.failure("__config__.mail.isOn().toString()")), (Section::Config, "mail.isOn".into()));
    assert_eq!(needed(library.failure("try { __config__.fees.floor } catch (e) { 0 }")).1, "fees.floor");
    assert!(matches!(library.failure("__config__.broken"), Failure::Rejected(_)));
}

#[test]
fn the_default_settings_read_the_store_or_the_model() {
    let library = Library::new();
    let read = "[__config__.app.getApp('late-fees').graceDays, __config__.app.isApp('late-fees'), __config__.app.getApp('other')]";
    assert_eq!(library.groovy(read), json!([3, true, null]));
    library.request().save("AppLateFees", &record(json!({"graceDays": 9}))).unwrap();
    library.request().save("App", &record(json!({"code": "late-fees"}))).unwrap();
    assert_eq!(library.groovy(read), json!([9, false, null]));

    let request = library.request();
    request.groovy(&request.context_without_record(record(json!({}))), "__config__.date.plusDays(1)").unwrap();
    assert_eq!(keys(&request.take_ledger().stand_ins), ["date"]);
}

#[test]
fn a_service_inside_an_expression_is_a_java_stand_in() {
    let call = "__bean__(com.example.Fees).total(renewals)";
    assert_eq!(needed(Library::new().failure(call)), (Section::Java, "com.example.Fees:total".into()));
    assert_eq!(Library::with_stand_ins("java: { 'com.example.Fees:total': 'args[0] + 1' }").groovy(call), 2);
}

#[test]
fn after_save_changes_the_record_once_and_can_refuse_it() {
    let library = Library::with_stand_ins(
        "after_save:
           Loan: |
             if (note == 'no') throw new IllegalArgumentException('Refused')
             __this__.renewals = renewals + 1
             $response.setValue('note', \"L$id\")",
    );
    let saved = library.request().save("Loan", &record(json!({}))).unwrap();
    let stored = library.stored("Loan", saved.id);
    assert_eq!([&stored["renewals"], &stored["note"]], [&json!(1), &json!("L2")]);
    assert!(library.request().save("Loan", &record(json!({"note": "no"}))).is_err());
    assert_eq!(library.stored("Loan", 3), json!(null));
}

#[test]
fn after_saves_that_never_end_are_refused() {
    let library = Library::with_stand_ins("after_save: { Branch: '__repo__(Branch).save(new Branch())' }");
    let failure = library.request().save("Branch", &record(json!({}))).unwrap_err();
    assert!(failure.to_string().contains("deep"), "{failure}");
}

#[test]
fn an_action_script_sees_the_request_and_not_the_fields() {
    let library = Library::new();
    let request = library.request();
    let text = "$response.setValues(bare: note, sent: $request.context.note); __repo__(Branch).find(1).name = 'Up'";
    let action =
        ScriptAction { is_javascript: false, transactional: true, code: Code::new(text, Dialect::Groovy, span()) };
    let response = request.run_script(&request.context("Loan", record(json!({"id": 1}))).unwrap(), &action).unwrap();
    assert_eq!(json!(response.values), json!({"bare": null, "sent": "stored"}));
    assert_eq!(library.stored("Branch", 1)["name"], "Up");
}

#[test]
fn what_an_expression_needs_is_known_without_running_it() {
    let (stand_ins, _) = StandIns::read(&SourceFile::detached("stand-ins.yaml", "config: { fees: __config__.rate }"));
    let text = "__config__.fees.cap > __config__.mail.limit(1).size() && __bean__(com.example.Fees).total()";
    let needs = stand_ins.needed_by(&Code::new(text, Dialect::Groovy, span()));
    assert_eq!(keys(&needs), ["fees", "mail.limit", "com.example.Fees:total", "rate"]);
}

#[test]
fn problems_are_reported_where_they_stand() {
    let text = "java:\n  a.B:c: |\n    def x = 1\n    x + )\n  nothing: skip\nfields:\n  Member.bagde: 1\nafter_save:\n  Lone: 1\nconfigs:\n";
    let (stand_ins, mut problems) = StandIns::read(&SourceFile::detached("stand-ins.yaml", text));
    problems.extend(stand_ins.check(Library::new().setting().application));
    let places: Vec<_> = problems.iter().map(|d| (d.code, d.span.location().line, d.span.text())).collect();
    let expected = [
        ("unknown_key", 10, "configs"),
        ("invalid_script", 4, ")"),
        ("wrong_shape", 5, "nothing"),
        ("unused_stand_in", 7, "Member.bagde"),
        ("unused_stand_in", 9, "Lone"),
    ];
    assert_eq!(places, expected);
}

#[test]
fn the_fingerprint_follows_scripts_and_not_comments() {
    let of = |text| StandIns::read(&SourceFile::detached("stand-ins.yaml", text)).0.fingerprint();
    assert_eq!(of("config: { a: 1, b: 2 }"), of("# Why\nconfig:\n  b: 2\n  a: 1"));
    assert_ne!(of("config: { a: 1 }"), of("config: { a: 2 }"));
}
