//! A submit guard's policies and its rules of who submits.

use greenroom_access::Users;
use greenroom_source::{Diagnostic, Spanned};

use crate::course::Course;
use crate::definition::{Condition, Facts, Risk, Rule, Who};
use crate::submitters::{self, Band};

pub(super) fn guard(course: &Course, users: &Users) -> Vec<Diagnostic> {
    let (guard, settings) = (&course.playbook.guard, &course.station.settings);
    let mut found = submitters(&guard.rules, users);
    for name in guard.policies.iter().filter(|name| !settings.policies.contains_key(&name.value)) {
        let unknown = Diagnostic::error(
            "unknown_policy",
            name.span.clone(),
            format!("the station has no policy `{}`", name.value),
        );
        found.push(unknown.help("declare it under `policies` in station.yaml").suggest(name, settings.policies.keys()));
    }
    if let Some(step) =
        course.steps.iter().find(|step| step.irreversible && settings.risk(&step.call.tool) == Some(Risk::High))
    {
        for rule in guard.rules.iter().filter(|rule| rule.who.value == Who::Agent) {
            let message =
                format!("this lets the agent send `{}`, whose risk is high and which cannot be cancelled", step.name);
            let risky = Diagnostic::warning("agent_covers_irreversible", rule.who.span.clone(), message);
            found.push(risky.help("leave this submit to a person, or make the tool `reversible`"));
        }
    }
    found
}

pub(super) fn submitters(rules: &[Rule], users: &Users) -> Vec<Diagnostic> {
    let unreachable = (0..rules.len()).filter(|&index| is_unreachable(&rules[index], &rules[..index])).map(|index| {
        Diagnostic::warning(
            "unreachable_rule",
            rules[index].who.span.clone(),
            format!("rule {} can never apply", index + 1),
        )
        .help("the first rule whose `when` holds decides alone: move this one up, or change a condition")
    });
    let is_vacuous = |when: &&Condition| !when.tests_something();
    let agents = rules.iter().filter(|rule| rule.who.value == Who::Agent);
    let vacuous = agents.filter_map(|rule| rule.when.as_ref().filter(is_vacuous)).map(|when| {
        Diagnostic::warning("agent_without_limit", when.text.span.clone(), "this condition sets the agent no limit")
            .help("compare `total` or `agent.mode`, as in `total <= 50`")
    });
    unreachable.chain(vacuous).chain(rules.iter().filter_map(|rule| unheld_role(&rule.who, users))).collect()
}

pub(super) fn unheld_role(who: &Spanned<Who>, users: &Users) -> Option<Diagnostic> {
    let Who::Role(role) = &who.value else { return None };
    users.iter().all(|user| user.admin || !user.has_role(role)).then(|| {
        Diagnostic::warning(
            "unheld_role",
            who.span.clone(),
            format!("no user who may submit or approve has the role `{role}`"),
        )
        .help("give it in users.yaml to someone who is not an administrator")
        .suggest(role, users.iter().flat_map(|user| &user.roles).map(|role| &role.name))
    })
}

fn is_unreachable(rule: &Rule, earlier: &[Rule]) -> bool {
    // For a person, the agent's rules are passed over.
    let rivals: Vec<&Rule> =
        earlier.iter().filter(|other| other.who.value != Who::Agent || rule.who.value == Who::Agent).collect();
    let text = |rule: &Rule| rule.when.as_ref().map(|when| when.text.value.clone());
    if rivals.iter().any(|other| other.when.is_none() || text(other) == text(rule)) {
        return true;
    }
    let conditions: Vec<&Condition> = rivals.iter().chain([&rule]).filter_map(|rule| rule.when.as_ref()).collect();
    if !conditions.iter().all(|condition| condition.only_compares()) {
        return false;
    }
    // These conditions change only at their own constants, so one case from each range covers every case.
    let modes: Vec<Option<&str>> =
        submitters::modes(&conditions).into_iter().map(Some).chain([None, Some("\0")]).collect();
    let holds = |rule: &Rule, facts: &Facts| rule.when.as_ref().is_none_or(|when| when.holds(facts) != Ok(false));
    !Band::all(&conditions).iter().any(|band| {
        let cases = modes.iter().map(|&agent_mode| Facts { total: band.example.clone(), agent_mode });
        cases.into_iter().any(|facts| holds(rule, &facts) && !rivals.iter().any(|other| holds(other, &facts)))
    })
}
