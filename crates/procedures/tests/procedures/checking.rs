use greenroom_application::{Application, Sources};
use greenroom_procedures::{ProcedureReport, check, read};
use greenroom_runtime::StandIns;
use greenroom_source::SourceFile;

use crate::support::{assert_marked, fixture, fixtures};

fn workshop() -> Application {
    Application::load(&Sources { root: fixtures(), folders: vec![fixtures().join("workshop")], modules: Vec::new() })
}

fn report(name: &str, stand_ins: &StandIns) -> ProcedureReport {
    let procedures = read(&fixture("checked.yaml")).expect("the file reads");
    let procedure = procedures.iter().find(|procedure| procedure.name.value == name).expect(name);
    check(procedure, &workshop(), stand_ins).report()
}

#[test]
fn every_mismatch_is_found_on_its_own_word() {
    let (file, application, stand_ins) = (fixture("checked.yaml"), workshop(), StandIns::default());
    let procedures = read(&file).unwrap();
    let found: Vec<_> =
        procedures.iter().flat_map(|procedure| check(procedure, &application, &stand_ins).diagnostics).collect();
    assert_marked(&file, &found);
}

#[test]
fn a_misspelt_button_comes_with_its_fix() {
    let problems = report("names", &StandIns::default()).problems;
    let button = problems.iter().find(|problem| problem.code == "unknown_button").unwrap();
    assert_eq!(button.message, "repair-form has no button `finishButton`");
    assert_eq!(button.label.as_deref(), Some("names, step 1"));
    assert_eq!(button.fixes[0].replacement, "finishBtn");
}

#[test]
fn the_report_lists_prompts_and_alerts_that_are_left_to_the_user() {
    let report = report("half_answered", &StandIns::default());
    let unanswered: Vec<_> = report.unanswered.iter().map(|asked| (&*asked.source, &*asked.message)).collect();
    let expected = [
        ("finishBtn", "Hand the bike back?"),
        ("repair-checks", "No mechanic is free. Go on?"),
        ("job-checks", "That is a long job."),
    ];
    assert_eq!(unanswered, expected);
    assert_eq!(report.unanswered[1].conditions, ["urgent", "!mechanic"]);
    assert_eq!(report.answered[0].key.as_deref(), Some("repair-checks: No deposit*"));
    assert!(report.problems.is_empty());
}

#[test]
fn a_written_stand_in_is_no_longer_needed() {
    assert_eq!(report("half_answered", &StandIns::default()).stand_ins_needed, ["example.workshop.web.Texts:send"]);
    let (written, _) =
        StandIns::read(&SourceFile::detached("stand-ins.yaml", "java:\n  example.workshop.web.Texts:send: skip"));
    assert!(report("half_answered", &written).stand_ins_needed.is_empty());
}
