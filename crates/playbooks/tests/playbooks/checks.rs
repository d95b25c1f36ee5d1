use std::collections::BTreeSet;

use greenroom_playbooks::People;

use crate::support::{Nursery, STATION, assert_refuses, station, station_from, users};

#[test]
fn each_marked_line_gets_its_problem_on_its_span() {
    let text = include_str!("fixtures/problems.yaml");
    let marks = |(number, line): (usize, &str)| {
        let marks = line.rsplit_once(" # ").map(|(_, marks)| marks).into_iter().flat_map(|marks| marks.split("; "));
        marks.map(|mark| format!("{number}: {mark}")).collect::<Vec<_>>()
    };
    let expected: BTreeSet<String> = (1..).zip(text.lines()).flat_map(marks).collect();
    let diagnostics = station(text, &[], &users()).diagnostics();
    let found: BTreeSet<String> = diagnostics
        .iter()
        .filter(|problem| problem.span.file().name() == "playbooks.yaml")
        .map(|problem| {
            let severity = if problem.is_error() { "error" } else { "warning" };
            format!("{}: {severity} {} {}", problem.span.location().line, problem.code, problem.span.text())
        })
        .collect();
    assert_eq!(found.symmetric_difference(&expected).collect::<Vec<_>>(), [""; 0], "found: {found:#?}");
    assert!(diagnostics.iter().all(|problem| problem.help.is_some()));
}

fn problems_of(skill: &str, playbooks: &str) -> Vec<String> {
    let nursery = Nursery::with_skills(playbooks, &[("own", skill)]);
    let own = nursery.station.diagnostics().into_iter().filter(|problem| problem.span.file().name() == "own");
    own.map(|problem| format!("{:?} {}", problem.severity, problem.code)).collect()
}

#[test]
fn a_skill_is_checked_by_itself() {
    for (skill, expected) in [
        ("kind: pot", "Error lines_not_sent"),
        ("kind: pt", "Error unknown_kind"),
        (
            r#"{ kind: pot, quantities: true, submit: [{ name: a, tool: book, args: { body.x: "$item.ref" } }] }"#,
            "Warning quantity_lost",
        ),
        (
            r#"{ kind: pot, submit: [{ name: a, tool: book, args: { body.x: "$selection" }, extra_lines: [{ ref: ghost }] }] }"#,
            "Error unknown_ref",
        ),
        (
            r#"{ kind: pot, submit: [{ name: a, tool: book, args: { body.x: "$selection", body.y: "$item.ref" } }] }"#,
            "Error misplaced_source",
        ),
        (
            r#"{ kind: pot, submit: [{ name: a, tool: book, args: { body.x: "$submit.door" } }] }"#,
            "Error unknown_form_field",
        ),
        (r#"{ kind: pot, submit: [{ name: a, tool: book, args: { body.x: "$submit.gate" } }] }"#, ""),
    ] {
        assert_eq!(problems_of(skill, "").join(", "), expected, "{skill}");
    }
}

#[test]
fn a_skill_reads_the_form_of_each_playbook_that_runs_it() {
    let skill = r#"{ kind: pot, submit: [{ name: a, tool: book, args: { body.x: "$submit.gate" } }] }"#;
    assert_eq!(problems_of(skill, "{ name: p, tasks: { t: { skill: own } } }"), ["Error unknown_form_field"]);
    let asking = "{ name: p, tasks: { t: { skill: own } }, submit_guard: { form: { door: { type: string } } } }";
    assert_eq!(problems_of(&skill.replace("gate", "door"), asking), ["Warning unknown_form_field"]);
}

#[test]
fn the_default_line_is_caught_against_the_tenants_names() {
    let playbook = r#"{ name: p, tasks: { t: { skill: plants } }, submit: [{ name: d, tool: deliver, args: { body.goods: "$selection[task=t]" } }] }"#;
    let diagnostics = Nursery::new(playbook).station.diagnostics();
    let quantity = diagnostics.iter().find(|problem| problem.message.contains("body.goods[].qty")).unwrap();
    assert!(quantity.help.as_ref().unwrap().contains("`count` (which defaults to 1)"), "{quantity}");
}

#[test]
fn an_error_closes_only_its_playbook() {
    let nursery = Nursery::new("{ name: p }, { name: q, submit: [{ name: a, tool: bok }] }");
    assert!(nursery.runner().open(Some("p"), People::default()).is_ok());
    assert_refuses(nursery.runner().open(Some("q"), People::default()), "no operation `bok`");
}

#[test]
fn an_extra_line_that_the_catalogue_lacks_closes_the_whole_station() {
    let ghost = r#"{ name: p }, { name: q, tasks: { t: { skill: pots } },
        submit: [{ name: a, tool: book, args: { body.x: "$selection[task=t]" }, extra_lines: [{ ref: ghost }] }] }"#;
    assert_refuses(Nursery::new(ghost).runner().open(Some("p"), People::default()), "the station does not open");
}

#[test]
fn the_agent_is_warned_of_only_where_a_write_is_both_high_and_irreversible() {
    for (tool, warned) in [("pay", true), ("deliver", false), ("remote", false)] {
        let guard = r#"{ submitted_by: [{ who: agent, when: "total < 5" }] }"#;
        let nursery =
            Nursery::new(&format!("{{ name: p, submit: [{{ name: a, tool: {tool} }}], submit_guard: {guard} }}"));
        let found = nursery.station.diagnostics();
        assert_eq!(found.iter().any(|problem| problem.code == "agent_covers_irreversible"), warned, "{tool}");
    }
}

#[test]
fn a_layer_and_a_policy_obey_the_rules_of_conditions_too() {
    for (sound, faulty, code) in [
        (r#", when: "total < 50""#, "", "agent_without_when"),
        ("total < 50", "$submit.gate == 'back'", "misplaced_source"),
        ("total > 200", "$submit.gate == 'back'", "misplaced_source"),
    ] {
        let has_it = |settings: &str| {
            let found = station_from(settings, "playbooks: []", &[], &users()).diagnostics();
            found.iter().any(|problem| problem.is_error() && problem.code == code)
        };
        assert_eq!((has_it(STATION), has_it(&STATION.replace(sound, faulty))), (false, true), "{sound}");
    }
}
