use greenroom_sessions::{Backend, FormStatus, Progress, RowKind, Session, fingerprint};

use crate::support::{Garage, parse, spanned};

fn open(case: &str) -> (Garage, Session) {
    let garage = Garage::new(&parse(case));
    let session = Session::open(garage.plan(), garage.start(), &garage.backend()).expect("it opens");
    (garage, session)
}

#[test]
fn the_first_reading_of_the_guard_sees_the_open_form_and_runs_no_hook() {
    let (garage, session) = open(r#"{hooks: 'onLoad="log-a"', when: "log == '>' && urgent", seed: {urgent: true}}"#);
    assert_eq!(session.test_guard(garage.plan(), &garage.backend()), Ok(()));
    assert_eq!(session.record()["urgent"], false);

    let (garage, session) = open("{when: urgent}");
    assert_eq!(session.test_guard(garage.plan(), &garage.backend()).unwrap_err().status, FormStatus::Refused);
}

#[test]
fn a_move_makes_one_request_or_one_save() {
    let (garage, mut session) = open("{chain: 'log-a,save,log-b'}");
    let mut seen = Vec::new();
    while session.advance(garage.plan(), &garage.backend()) == Progress::Moved {
        seen.push(format!("{} | {}", session.record()["log"], garage.stored("Repair", 1)["log"]));
    }
    assert_eq!(seen, [r#""> a" | ">""#, r#""> a" | "> a""#, r#""> a b" | "> a""#]);
}

#[test]
fn nothing_moves_while_a_question_waits() {
    let (garage, mut session) = open("{chain: 'ask,log-a'}");
    garage.finish(&mut session);
    assert!(matches!(session.advance(garage.plan(), &garage.backend()), Progress::Asking(_)));
    assert_eq!(session.record()["log"], ">");
}

#[test]
fn the_trace_is_a_tree_that_gives_the_record_at_any_row() {
    let actions = r#"<action-group name="g"><action name="log-a"/><action name="save"/><action name="log-b" if="urgent"/><action name="log-c"/></action-group>"#;
    let (garage, mut session) = open(&format!("{{chain: g, actions: '{actions}'}}"));
    garage.finish(&mut session);
    let trace = session.result(&garage.backend()).trace;
    let outline: Vec<_> = trace.rows.iter().map(|row| (row.label.as_str(), row.parent)).collect();
    let expected = [
        ("open repairs", None),
        ("click go", None),
        ("onClick of go", Some(1)),
        ("g", Some(2)),
        ("log-a", Some(3)),
        ("save", Some(3)),
        ("save Repair", Some(5)),
        ("log-b", Some(3)),
        ("log-c", Some(3)),
    ];
    assert_eq!(outline, expected);
    assert_eq!((trace.rows[6].kind, trace.rows[6].writes.len()), (RowKind::Save, 1));
    assert_eq!((trace.rows[7].conditions[0].text.as_str(), trace.rows[7].conditions[0].holds), ("urgent", false));
    assert_eq!(trace.rows[4].location.as_ref().unwrap().file, "views/Garage.xml");
    assert_eq!([0, 4, 3].map(|row| trace.record_after(row)["log"].clone()), [">", "> a", "> a c"]);
}

#[test]
fn the_fingerprint_follows_what_the_steps_reach_and_nothing_else() {
    let of = |before: &str, reached: &str, prompt: &str| {
        let actions = format!(r#"{before}<action-validate name="v"><alert message="{reached}"/></action-validate>"#);
        let widgets = format!(r#"<panel><button name="b" prompt="{prompt}" onClick="v"/></panel>"#);
        let garage =
            Garage::new(&parse(&format!("{{steps: [{{click: b}}], widgets: '{widgets}', actions: '{actions}'}}")));
        fingerprint(garage.plan(), garage.backend().environment(), &garage.setting().stand_ins.fingerprint())
    };
    assert_eq!(of("", "Sure?", "Now?"), of(r#"<action-group name="other"/>"#, "Sure?", "Now?"));
    assert_ne!(of("", "Sure?", "Now?"), of("", "Certain?", "Now?"));
    assert_ne!(of("", "Sure?", "Now?"), of("", "Sure?", "Today?"));
}

#[test]
fn a_chain_runs_alone_with_no_hook_and_no_one_to_ask() {
    let garage = Garage::new(&parse(r#"{hooks: 'onLoad="log-c"', seed: {log: "!"}}"#));
    let chain = spanned("log-a,save,ask,log-b".to_owned());
    let session = Session::run_chain("Repair", &chain, garage.start(), &garage.backend()).unwrap();
    assert_eq!(session.status(), FormStatus::Cancelled);
    assert_eq!(garage.stored("Repair", 1)["log"], "! a");
}
