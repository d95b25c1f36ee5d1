use greenroom_procedures::{check, check_refused, read};
use greenroom_runtime::StandIns;
use greenroom_source::{Diagnostic, SourceFile};
use serde_json::json;

use crate::support::{assert_marked, fixture, fixtures, load};

/// The problems of `expression` as the value of `target`, after the steps `before`.
fn problems_with(stand_ins: &StandIns, before: &str, target: &str, expression: &str) -> Vec<Diagnostic> {
    let custom =
        json!({ "name": "colour", "type": "string", "model": "example.workshop.db.Repair", "modelField": "attrs" });
    let application =
        load(fixtures().join("workshop")).with_custom_fields(&[custom.as_object().expect("a map").clone()]);
    let text = format!(
        "p:\n  title: T\n  action: repairs\n  when: id\n  inputs:\n    day: {{ type: date }}\n    \
         job: {{ type: reference, model: Job }}\n  steps: [{before}{{ set: {{ {target:?}: {} }} }}, {{ save: true }}]",
        json!(format!("eval: {expression}"))
    );
    let procedures = read(&SourceFile::detached("procedures.yaml", text)).expect("it is there");
    let mut found = check(&procedures[0], &application, stand_ins).diagnostics;
    found.retain(|problem| !["missing_stand_in", "ignored_x_bind"].contains(&problem.code));
    found
}

/// Each problem as `severity word>fix`.
fn found(before: &str, target: &str, expression: &str) -> String {
    let describe = |problem: &Diagnostic| {
        let fix = problem.fixes.first().map_or("", |fix| &fix.replacement);
        format!("{:?} {}>{fix}", problem.severity, problem.span.text())
    };
    problems_with(&StandIns::default(), before, target, expression).iter().map(describe).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn assert_found(before: &str, target: &str, cases: &[(&str, &str)]) {
    let got = cases.iter().map(|(expression, expected)| (expression, expected, found(before, target, expression)));
    let wrong: Vec<_> = got.filter(|(_, expected, got)| *expected != got).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn an_unknown_name_is_found_on_its_word_with_its_fix() {
    let cases = [
        ("inputs.day ?: lable", "Error lable>label"),
        ("!mechanic.nmae", "Error nmae>name"),
        ("mechanic?.getNmae()", "Error getNmae>getName"),
        ("mechanic['nmae']", "Error nmae>name"),
        ("inputs.job.repair.mechanic.nmae", "Error nmae>name"),
        ("inputs.dya", "Error dya>day"),
        ("day", "Error day>inputs.day"),
        ("jobs.any { it.minuts > 1 }", "Error minuts>minutes"),
        ("jobs.any { job -> job.parts.every { it.cod && job.cots } }", "Error cod>code, Error cots>cost"),
        ("jobs.any { minutes > 1 }", "Error minutes>it.minutes"),
        ("jobs.sort { a, b -> a.cost <=> b.cots }.first().minuts", "Error cots>cost, Error minuts>minutes"),
        ("jobs.inject(0) { sum, job -> sum + job.cots }", "Error cots>cost"),
        ("jobs.collect { it.repair }[-1].lable", "Error lable>label"),
        ("jobs*.cots.sum() + jobs.parts.cod.size()", "Error cots>cost, Error cod>code"),
        ("jobs.stream().filter(job -> job.cots).count()", "Error cots>cost"),
        ("(inputs.job ?: jobs.find { true })?.cots", "Error cots>cost"),
        ("def first = jobs[0]; for (part in first.parts) { part.cod }; frist", "Error cod>code, Error frist>first"),
        ("mechanic.with { name + it.nmae }", "Error nmae>name"),
        ("\"Bike ${mechanic.nmae}\"", "Error nmae>name"),
        ("jobs.size > 0", "Error size>size()"),
        ("jobs.isEmty()", "Error isEmty>isEmpty"),
        ("inputs.day.plusDay(1)", "Error plusDay>plusDays"),
        ("inputs.day.yaer", "Error yaer>year"),
        ("stage == Stage.BOKED", "Error BOKED>BOOKED"),
        ("stage == Stgae.BOOKED", "Error Stgae>Stage"),
        ("stage == example.workshop.db.Stage.BOKED", "Error BOKED>BOOKED"),
        ("stage == BOOKED", "Error BOOKED>Stage.BOOKED"),
        ("jobs.any { it.repair.stage == 'BOOKED' }", "Warning 'BOOKED'>Stage.BOOKED"),
        ("RepairRepository.LONG_JOBB", "Warning LONG_JOBB>LONG_JOB"),
        ("LONG_JOB", "Error LONG_JOB>RepairRepository.LONG_JOB"),
        ("__repo__(Mechanik).all()", "Error Mechanik>Mechanic"),
        ("__repo__(Job).all().filter('self.id = 1').fetchOne().cots", "Error cots>cost"),
        ("__user__.cod + __self__.lable + __usr__", "Error cod>code, Error lable>label, Error __usr__>__user__"),
        ("_brnach", "Error _brnach>_branch"),
        ("_overview", "Warning _overview>"),
        ("$estimate", "Error $estimate>estimate"),
        ("colur + $attrs.colur", "Error colur>colour, Error colur>colour"),
        ("attrs.colour", "Error colour>"),
        ("$attrs.undeclared", "Warning undeclared>"),
        ("Month.MAY", "Error Month>java.time.Month"),
        ("Tariffs.of(1)", "Warning Tariffs>"),
        ("total(jobs)", "Error total>"),
        ("__parent__?.label", "Warning __parent__>"),
        ("jobCount", "Error jobCount>"),
    ];
    assert_found("", "label", &cases);
}

#[test]
fn what_exists_or_cannot_be_followed_is_left_alone() {
    let sound = [
        "label + estimate + colour + $attrs.colour + _branch + _model + id + version + createdBy?.code",
        "mechanic.school ?: mechanic.getName().toUpperCase().empty",
        "jobs.any { it.spare || it.selected } && !jobs.empty && jobs.first.cost.scale() && jobs[0..1].size()",
        "jobs.groupBy { it.minutes }.collect { minutes, group -> group.anything }",
        "jobs.collect { [length: it.minutes] }.sum { it.length }",
        "jobs.collect { [it.minutes, it.cost] }.collect { minutes, cost -> minutes.anything }",
        "def all = []; all << mechanic; def held = mechanic; held = jobs[0]; count = 1; all[0].name + held.cost + count",
        "def twice = { it * 2 }; twice(2) + [a: 1].with { a }",
        "try { label.toInteger() } catch (NumberFormatException wrong) { wrong.message }",
        "import java.time.Month; Month.MAY.value + Math.max(1, 2) + java.time.Year.now() + (quote as BigDecimal)",
        "Stage.values().size() + stage.name() + stage.value + Stage.valueOf('BOOKED') + RepairRepository.LONG_JOB",
        "StringUtils.isBlank(label) || __config__.any.thing || __bean__(example.workshop.Tariffs).rate().anything",
        "__repo__(Job).all().select('cost').fetch(1, 0)[0].anything + __date__.year + getLabel() + mechanic.class",
        "inputs.get('day') ?: inputs.containsKey('day')",
    ];
    assert_found("", "label", &sound.map(|expression| (expression, "")));
}

#[test]
fn a_line_reads_its_own_model_and_its_parent() {
    let cases = [
        ("minutes + spare + _branch + __parent__.estimate + _parent.mechanic.name + _parent.stage.length()", ""),
        ("minuts", "Error minuts>minutes"),
        ("quote", "Error quote>__parent__.quote"),
        ("_parent.qoute + __parent__.mechanic.nmae", "Error qoute>quote, Error nmae>name"),
    ];
    assert_found("", "jobs[0].minutes", &cases);
    assert_found("", "jobs[0].parts[0].code", &[("_parent._parent.lable + _parent.cost", "Error lable>label")]);
}

#[test]
fn the_keys_of_a_map_are_fields_of_the_relation_that_takes_it() {
    let cases = [
        ("jobs.collect { [id: it.id, cost: 1, spare: 2] }", ""),
        ("jobs + [cots: 1]", "Error cots>cost"),
        ("[[cots: 1, parts: [[cod: 'A']]]]", "Error cots>cost, Error cod>code"),
    ];
    assert_found("", "jobs", &cases);
}

#[test]
fn an_earlier_action_may_put_a_name_on_the_form() {
    assert_found("{ click: countBtn }, ", "label", &[("jobCount", ""), ("reply", "Error reply>")]);
    assert_found("{ click: textBtn }, ", "label", &[("reply", "Warning reply>"), ("lable", "Error lable>label")]);
}

#[test]
fn a_stand_in_gives_a_constant_that_only_java_declares() {
    let file = SourceFile::detached("stand-ins.yaml", "java:\n  example.workshop.db.repo.RepairRepository:RATE: '40'");
    assert_eq!(problems_with(&StandIns::read(&file).0, "", "label", "RepairRepository.RATE"), []);
}

#[test]
fn a_problem_of_shape_hides_no_other_and_causes_none() {
    let file = fixture("refused.yaml");
    let mut problems = read(&file).unwrap_err();
    problems.extend(check_refused(&file, &load(fixtures().join("workshop")), &StandIns::default()));
    assert_marked(&file, &problems);
    let field = problems.iter().find(|problem| problem.code == "unknown_field").unwrap();
    assert_eq!(field.label.as_deref(), Some("gaps, step 5"));
}
