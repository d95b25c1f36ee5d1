use greenroom_procedures::{Answer, read};
use greenroom_sessions::{Step, StepValue};
use greenroom_source::SourceFile;

use crate::support::{assert_marked, fixture};

#[test]
fn every_problem_comes_at_once_on_its_own_word() {
    let file = fixture("unreadable.yaml");
    let problems = read(&file).unwrap_err();
    assert_marked(&file, &problems);

    let step = problems.iter().find(|problem| problem.code == "unknown_step").unwrap();
    assert_eq!(step.label.as_deref(), Some("steps, step 3"));
    assert_eq!(step.help.as_deref(), Some("did you mean `click`?"));
}

#[test]
fn a_blank_file_has_no_procedures() {
    assert!(read(&SourceFile::detached("procedures.yaml", "# None yet.\n")).unwrap().is_empty());
}

#[test]
fn a_decimal_keeps_its_digits() {
    let procedures = read(&fixture("checked.yaml")).unwrap();
    let Step::Set(assignments) = &procedures[0].steps[0].value else { panic!("the first step is a set") };
    assert!(matches!(&assignments[1].value.value, StepValue::Literal(value) if value == "12.50"));
}

#[test]
fn the_closest_key_answers() {
    let text = r#"
        p:
          title: T
          action: a
          steps: [{ save: true }]
          interactions:
            "checks: Late by a day": refuse
            "checks: Late by*": accept
            "checks: Late*": refuse
            checks: accept
    "#;
    let procedure = &read(&SourceFile::detached("procedures.yaml", text)).unwrap()[0];
    let key =
        |source, message| procedure.interaction_for(source, message).map(|entry| (entry.key.as_str(), entry.answer));
    assert_eq!(key("checks", Some("Late by a day")), Some(("checks: Late by a day", Answer::Refuse)));
    assert_eq!(key("checks", Some("Late by a day or two")), Some(("checks: Late by*", Answer::Accept)));
    assert_eq!(key("checks", Some("Later")), Some(("checks: Late*", Answer::Refuse)));
    assert_eq!(key("checks", None), Some(("checks", Answer::Accept)));
    assert_eq!(key("other-checks", Some("Late")), None);
}
