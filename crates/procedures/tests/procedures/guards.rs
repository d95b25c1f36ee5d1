use greenroom_procedures::GuardVerdict::{CannotTell, Covered, NotCovered};
use greenroom_procedures::{GuardProof, check, read};
use greenroom_runtime::StandIns;
use greenroom_source::{Diagnostic, Fix, Position, SourceFile};
use serde_json::json;

use crate::support::{assert_marked, fixture, fixtures, load};

fn checked(text: &str) -> (Vec<GuardProof>, Vec<Diagnostic>) {
    let procedures = read(&SourceFile::detached("procedures.yaml", text)).expect(text);
    let checked = check(&procedures[0], &load(fixtures().join("theatre")), &StandIns::default());
    (checked.proofs, checked.diagnostics)
}

/// The proof for the last of the steps.
#[track_caller]
fn proof(when: &str, steps: &str) -> GuardProof {
    let inputs = "{ who: { type: reference, model: Patron, required: true } }";
    let text =
        format!("p: {{ title: T, action: bookings, inputs: {inputs}, when: {}, steps: [{steps}] }}", json!(when));
    checked(&text).0.pop().expect("a proof")
}

fn mended(text: &str, Fix { location: at, replacement, .. }: &Fix) -> String {
    let file = SourceFile::detached("procedures.yaml", text);
    let offset = |line, column| file.offset(Position { line, column });
    format!("{}{replacement}{}", &text[..offset(at.line, at.column)], &text[offset(at.end_line, at.end_column)..])
}

#[test]
fn each_guard_gets_its_verdict() {
    let sell = "{ click: sellBtn }";
    let cases = [
        ("phase == Phase.HELD && seats", sell, Covered),
        ("!seats.isEmpty() && phase in [Phase.HELD]", sell, Covered),
        ("phase && phase != Phase.SOLD && phase != Phase.VOID && seats?.size() >= 2", sell, Covered),
        ("phase != Phase.SOLD && phase != Phase.VOID && seats", sell, NotCovered),
        ("phase == Phase.HELD && seats != null", sell, NotCovered),
        ("phase == Phase.HELD && seats && code.startsWith('A')", sell, Covered),
        ("phase.name() == 'HELD' && seats", sell, CannotTell),
        ("seats && !inputs.who.barred", sell, NotCovered),
        ("phase == Phase.HELD && seats && !seats.clear()", sell, CannotTell),
        ("tier == BookingRepository.TIER_STALLS && !patron.barred", "{ click: upgradeBtn }", Covered),
        ("tier < 2 && !patron", "{ click: upgradeBtn }", Covered),
        ("tier <= 2 && !patron", "{ click: upgradeBtn }", NotCovered),
        ("deposit <= 1 && price > 1", "{ click: settleBtn }", Covered),
        ("deposit <= price", "{ click: settleBtn }", NotCovered),
        ("paid", "{ click: printBtn }", Covered),
        ("secret", "{ click: peekBtn }", CannotTell),
        ("id", "{ click: voidBtn }", NotCovered),
        ("id", "{ set: { stamp: A } }", NotCovered),
        ("phase == Phase.HELD", "{ set: { 'seats[0].aisle': true } }", CannotTell),
    ];
    for (when, steps, verdict) in cases {
        let proof = proof(when, steps);
        assert_eq!(proof.verdict, verdict, "{when} before {steps}: {}", proof.message);
    }
}

#[test]
fn a_guard_says_nothing_of_what_an_earlier_step_can_change() {
    let after = |step: &str| proof("phase == Phase.HELD && seats", &format!("{step}, {{ click: sellBtn }}"));
    assert_eq!(after("{ set: { code: A } }").verdict, Covered);
    assert_eq!(after("{ set: { phase: HELD } }").verdict, Covered);
    assert_eq!(after("{ set: { phase: SOLD } }").verdict, NotCovered);
    let causes = [
        ("{ set: { phase: 'eval: phase' } }", "step 1 changes it"),
        ("{ set: { tier: 2 } }", "step 1 runs `booking-hold`"),
        ("{ set: { rank: 2 } }", "step 1 runs `example.theatre.web.Ranks:update`"),
        ("{ remove: 'seats[0]' }", "step 1 runs `booking-hold`"),
        ("{ save: true }", "step 1 saves"),
        ("{ click: printBtn }", "step 1 can save"),
    ];
    for (step, cause) in causes {
        let proof = after(step);
        assert!(proof.verdict == CannotTell && proof.message.contains(cause), "{step}: {}", proof.message);
    }
    let locked = proof("id", "{ set: { patron: { id: 1 } } }, { set: { code: A } }");
    assert!(locked.verdict == CannotTell && locked.message.contains("booking-lock-code"));
}

#[test]
fn a_collections_on_change_counts_once_its_line_is_left() {
    let after = |steps| proof("phase == Phase.HELD", steps).verdict;
    assert_eq!(after("{ add: seats }, { set: { 'seats[-1].number': 1 } }"), Covered);
    assert_eq!(after("{ add: seats }, { add: seats }"), CannotTell);
    assert_eq!(after("{ add: seats }, { commit: 'seats[-1]' }, { set: { 'seats[-1].number': 1 } }"), CannotTell);
    assert_eq!(after("{ remove: 'seats[0]' }, { remove: 'seats[0]' }"), CannotTell);
}

#[test]
fn a_counterexample_names_the_values_and_the_panel() {
    let proof = proof("tier == 1", "{ set: { note: A } }");
    let told = "with `paid` = true the guard passes, but `note` is read-only (readonlyIf=\"paid\" on `office`)";
    assert_eq!(proof.message, told);
    assert_eq!(json!(proof.example), json!({ "paid": true, "tier": 1 }));
    assert_eq!(proof.clause.as_deref(), Some("!paid"));
}

#[test]
fn no_clause_is_offered_that_nothing_could_pass() {
    assert_eq!(proof("paid", "{ set: { note: A } }").clause, None);
    let (proofs, _) = checked("p: { title: T, action: bookings, new: true, when: paid, steps: [{ click: printBtn }] }");
    assert_eq!((proofs[0].verdict, &proofs[0].clause), (NotCovered, &None));
}

#[test]
fn the_fix_covers_the_step_however_the_guard_is_written() {
    let block =
        |when: &str| format!("p:\n  title: T\n  action: bookings # the form\n{when}  steps:\n    - click: sellBtn\n");
    let texts = [
        block(""),
        block("").replace('\n', "\r\n"),
        block("  when: paid || gift # either\n"),
        block("  when: 'eval: code == ''A'''\n"),
        block("  when: >-\n    paid &&\n    gift\n"),
        block("  when: |\n    paid\n"),
        "p: { title: T, action: bookings, steps: [{ click: sellBtn }] }".to_owned(),
    ];
    for text in texts {
        let fixed =
            mended(&text, &checked(&text).1.first().and_then(|found| found.fixes.first().cloned()).expect(&text));
        let (proofs, diagnostics) = checked(&fixed);
        assert!(proofs[0].verdict == Covered && diagnostics.is_empty(), "{fixed}");
        assert_eq!(fixed.matches('#').count(), text.matches('#').count());
    }
}

#[test]
fn no_fix_changes_a_guard_that_another_procedure_shares() {
    let text = "a: { title: T, action: bookings, when: &shared paid, steps: [{ click: sellBtn }] }
b: { title: T, action: bookings, when: *shared, steps: [{ click: sellBtn }] }
c: { title: T, action: bookings, when: paid, steps: [{ click: sellBtn }] }";
    let (procedures, application) =
        (read(&SourceFile::detached("p.yaml", text)).unwrap(), load(fixtures().join("theatre")));
    let has_fix = |index: usize| check(&procedures[index], &application, &StandIns::default()).proofs[0].fix.is_some();
    assert_eq!([0, 1, 2].map(has_fix), [false, false, true]);
}

#[test]
fn each_slip_and_omission_is_warned_of_on_its_own_word() {
    let (file, application) = (fixture("warned.yaml"), load(fixtures().join("theatre")));
    let procedures = read(&file).unwrap();
    let warnings = |procedure| check(procedure, &application, &StandIns::default()).diagnostics;
    assert_marked(&file, &procedures.iter().flat_map(|procedure| warnings(procedure)).collect::<Vec<_>>());
}

#[test]
fn the_other_fixes_leave_nothing_to_warn_of() {
    let text = |when, save| {
        format!("p:\n  title: T\n  action: bookings\n  when: {when}\n  steps:\n    - set: {{ code: A }}\n{save}")
    };
    for text in [text("phase == 'HELD'", "    - save: true\n"), text("payd", "    - save: true\n"), text("paid", "")] {
        let fixed = mended(&text, &checked(&text).1[0].fixes[0]);
        assert_eq!(checked(&fixed).1, [], "{fixed}");
    }
}
