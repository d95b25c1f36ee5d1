//! Checks each definition against the others, and attaches each problem to the definition that it blocks.

mod playbook;
mod request;
mod rules;
mod step;

use std::collections::{HashMap, HashSet};

use greenroom_access::Users;
use greenroom_source::{Diagnostic, Severity, Spanned};

use crate::Station;
use crate::course::{Course, Step};
use crate::definition::{Call, Consequence, LinePart, SelectingSkill, Source, Work};

pub(crate) fn station(station: &mut Station, users: &Users) {
    let provisioning = provisioning(station, users);
    station.provisioning.extend(provisioning);

    let outside = Course::new(station, &station.outside);
    let mut steps = HashMap::<&str, Vec<&Step>>::new();
    for step in &outside.steps {
        step.task.iter().for_each(|task| steps.entry(task.name.as_str()).or_default().push(step));
    }
    let tasks = station.playbooks.values().flat_map(|playbook| playbook.tasks.values());
    let used: HashSet<&str> =
        tasks.filter_map(|task| if let Work::Skill(name) = &task.work { Some(name.as_str()) } else { None }).collect();
    let of_skill = |(name, skill): (&String, _)| {
        let steps = steps.get(name.as_str()).map_or(&[][..], Vec::as_slice);
        selecting_skill(&outside, name, skill, steps, used.contains(name.as_str()))
    };
    let of_skills: Vec<_> = station.skills.iter().map(of_skill).collect();
    let of_playbooks: Vec<_> =
        station.playbooks.values().map(|playbook| playbook::check(&Course::new(station, playbook), users)).collect();
    station.skills.values_mut().zip(of_skills).for_each(|(skill, found)| skill.diagnostics.extend(found));
    station.playbooks.values_mut().zip(of_playbooks).for_each(|(playbook, found)| playbook.diagnostics.extend(found));
}

fn provisioning(station: &Station, users: &Users) -> Vec<Diagnostic> {
    let settings = &station.settings;
    let mut found = rules::guard(&Course::new(station, &station.outside), users);
    for rules in settings.layers.values() {
        found.extend(rules::submitters(rules, users));
    }
    for policy in settings.policies.values() {
        if let Consequence::Approval(who) = &policy.then {
            found.extend(rules::unheld_role(who, users));
        }
    }
    for kind in settings.catalogue.values().filter_map(|item| item.kind.as_ref()) {
        found.extend(unknown_kind(station, kind).map(as_warning));
    }
    for tool in settings.tools.values() {
        found.extend(request::unknown_tool(station, &tool.name).map(as_warning));
        if let Some(reversal) = &tool.reversal {
            found.extend(request::check(station, &reversal.tool, &reversal.args, None));
        }
    }
    for item in station.calls().flat_map(|call| &call.extra_lines).map(|extra| &extra.item) {
        if !settings.catalogue.contains_key(&item.value) {
            let message = format!("the catalogue has no `{}`, so the station does not open", item.value);
            let unknown = Diagnostic::error("unknown_ref", item.span.clone(), message);
            found.push(
                unknown.help("add it to `tenant.catalogue` in station.yaml").suggest(item, settings.catalogue.keys()),
            );
        }
    }
    found
}

fn selecting_skill(
    outside: &Course,
    name: &str,
    skill: &SelectingSkill,
    steps: &[&Step],
    in_a_playbook: bool,
) -> Vec<Diagnostic> {
    let station = outside.station;
    if skill.kind.is_empty() {
        return Vec::new();
    }
    if let Some(unknown) = unknown_kind(station, &skill.kind) {
        return vec![unknown];
    }
    // Values that only a playbook supplies are missing outside one, so the call is held there.
    let needs_playbook = |problem: &Diagnostic| ["unknown_form_field", "unknown_submitted"].contains(&problem.code);
    let mut found: Vec<_> = steps
        .iter()
        .flat_map(|step| step::check(outside, step))
        .filter(|problem| problem.code != "missing_param" || !in_a_playbook)
        .map(|problem| if in_a_playbook && needs_playbook(&problem) { as_warning(problem) } else { problem })
        .collect();
    found.extend(unsent_quantity(name, skill, station.calls_of(skill)));
    if !in_a_playbook && station.calls_of(skill).is_empty() && skill.diagnostics.is_empty() {
        let unsent = Diagnostic::error(
            "lines_not_sent",
            skill.kind.span.clone(),
            format!("no call sends the lines that `{name}` chooses"),
        );
        found.push(
            unsent.help("give the skill or its kind a `submit`, or use it in a playbook whose call takes its lines"),
        );
    }
    found
}

/// For calls that take `$selection`, their `line` is what is checked.
fn unsent_quantity(name: &str, skill: &SelectingSkill, calls: &[Call]) -> Option<Diagnostic> {
    let is_quantity = |source: &&Spanned<Source>| matches!(source.value, Source::Item(LinePart::Quantity));
    let sends_it = |call: &Call| call.takes_selection() || call.args.sources().iter().any(is_quantity);
    (skill.quantities && !calls.is_empty() && !calls.iter().any(sends_it)).then(|| {
        let message = format!("`{name}` has quantities, which none of its calls sends");
        Diagnostic::warning("quantity_lost", skill.kind.span.clone(), message).help("send `$item.quantity`")
    })
}

fn unknown_kind(station: &Station, kind: &Spanned<String>) -> Option<Diagnostic> {
    let kinds = &station.settings.kinds;
    (!kinds.contains_key(&kind.value)).then(|| {
        Diagnostic::error("unknown_kind", kind.span.clone(), format!("the station has no kind `{}`", kind.value))
            .help("declare it under `kinds` in station.yaml")
            .suggest(kind, kinds.keys())
    })
}

fn as_warning(mut problem: Diagnostic) -> Diagnostic {
    problem.severity = Severity::Warning;
    problem
}
