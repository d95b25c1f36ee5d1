use greenroom_procedures::GuardVerdict::{CannotTell, Covered, NotCovered};
use greenroom_procedures::{GuardProof, check, read, whole_guard};
use greenroom_runtime::StandIns;
use greenroom_source::{Diagnostic, SourceFile};
use serde_json::json;

use crate::support::{fixtures, load};

/// `keys` are the procedure's own, from its action-view on. It gives the proofs, the problems and the whole guard.
fn checked(keys: &str, steps: &str) -> (Vec<GuardProof>, Vec<Diagnostic>, String) {
    let text = format!("p: {{ title: T, action: {keys}, steps: [{steps}] }}");
    let procedures = read(&SourceFile::detached("procedures.yaml", &text)).expect(&text);
    let application = load(fixtures().join("clinic"));
    let mut checked = check(&procedures[0], &application, &StandIns::default());
    checked.diagnostics.retain(|found| found.code != "missing_stand_in");
    (checked.proofs, checked.diagnostics, whole_guard(&procedures[0], &application).expect(&text))
}

#[test]
fn the_whole_guard_says_all_that_it_can_and_leaves_nothing_to_add() {
    let save = "{ save: true }";
    let cases = [
        ("visits", save, "id", None),
        ("visits", "{ click: printBtn }", "id", Some(Covered)),
        ("visits", "{ click: refundBtn }", "kind != 3 && !billed", Some(Covered)),
        ("visits", "{ click: copyBtn }", "kind == 1 || kind != 3 && !billed", Some(CannotTell)),
        ("visits", "{ click: signBtn }", "state == 2 && __user__ == doctor", Some(Covered)),
        ("visits", "{ click: callBtn }", "!billed", Some(CannotTell)),
        ("visits", "{ click: moveBtn }", "!billed || kind != 1", Some(Covered)),
        ("visits", "{ set: { note: A } }, { save: true }, { click: closeBtn }", "state == 2", Some(CannotTell)),
        ("visits", "{ click: billBtn }, { click: closeBtn }", "state == 1", Some(CannotTell)),
        ("visits", "{ set: { state: 2 } }, { click: signBtn }", "__user__ == doctor", Some(CannotTell)),
        ("home", "{ click: closeBtn }", "kind == 3 && state == 2", Some(Covered)),
        (
            "upstairs",
            save,
            "floor != null && floor != 0 && ward != null && ward != Ward.EAST && billed != true",
            Some(Covered),
        ),
        ("mine", save, "doctor?.id != null && doctor?.id == _me && (state == 1 || state == 2)", Some(Covered)),
        ("searched", save, "kind > 1", Some(CannotTell)),
        ("home, new: true", save, "!id", None),
        ("visits, new: true", "{ set: { room: A } }, { save: true }", "floor == 1", Some(CannotTell)),
    ];
    let mut wrong = Vec::new();
    for (keys, steps, expected, verdict) in cases {
        let guard = checked(keys, steps).2;
        let (proofs, problems, again) = checked(&format!("{keys}, when: {}", json!(guard)), steps);
        let is_settled = problems.is_empty() && proofs.iter().all(|proof| proof.clause.is_none()) && again == guard;
        let worst = proofs.iter().map(|proof| proof.verdict).max();
        if guard != expected || worst != verdict || !is_settled {
            wrong.push(format!("{keys} {steps}: {guard}, {worst:?}, {problems:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_limit_that_always_holds_still_gets_the_when_that_a_server_wants() {
    let (proofs, problems, _) = checked("visits", "{ click: printBtn }");
    assert_eq!((proofs[0].verdict, problems[0].code), (Covered, "limit_without_guard"));
    assert_eq!(problems[0].fixes[0].replacement, ", when: \"id\"");
}

#[test]
fn a_record_outside_the_domain_is_warned_of_on_the_action_view() {
    let (_, problems, _) = checked("home, when: id", "{ save: true }");
    let told = "with `kind` = 0 the guard passes, but `home` is a view that does not list the record \
                (domain=\"self.kind = :_kind\")";
    assert_eq!((problems[0].code, problems[0].span.text(), &*problems[0].message), ("guard_not_enough", "home", told));
    assert_eq!(problems[0].fixes[0].replacement, "\"id && kind == 3\"");
}

#[test]
fn a_button_that_an_action_hides_from_this_user_is_not_covered() {
    let proof = |when: &str| checked(&format!("visits, when: {when:?}"), "{ click: signBtn }").0.remove(0);
    let open = proof("state == 2");
    assert_eq!((open.verdict, open.clause.as_deref()), (NotCovered, Some("__user__ == doctor")));
    assert!(open.message.contains("`__user__ == doctor` false") && open.message.contains("visit-buttons"), "{open:?}");
    assert_eq!(proof("state == 2 && !(__user__  != doctor)").verdict, Covered);
    assert_eq!(proof("state == 2 && __user__ != doctor").verdict, NotCovered);
    assert_eq!(proof("state == 2 && doctor.code == __user__.code").verdict, CannotTell);
}

#[test]
fn a_new_procedure_is_told_when_its_guard_waits_for_on_new() {
    let codes = |when: &str| {
        let problems = checked(&format!("visits, new: true, when: {when:?}"), "{ save: true }").1;
        problems.iter().map(|problem| problem.code).collect::<Vec<_>>()
    };
    assert_eq!(codes("floor == 1 && state == 1"), ["guard_never_passes"]);
    assert_eq!(codes("doctor.code == 'x'"), ["guard_never_passes"]);
    assert_eq!(codes("floor == 1 && state < 2 && !doctor && __user__"), [""; 0]);
}

#[test]
fn a_popup_is_a_wizard_wherever_it_stands_in_its_chain() {
    let (_, problems, _) = checked("visits", "{ click: referBtn }");
    assert_eq!(problems.iter().map(|problem| problem.code).collect::<Vec<_>>(), ["opens_wizard"]);
}
