//! Checks a playbook's tasks, and that each of their lines is sent by one call.

use greenroom_access::Users;
use greenroom_source::{Diagnostic, Spanned};

use super::{rules, step};
use crate::course::{Course, reachable, read_by_params};
use crate::definition::{Task, Work};

pub(super) fn check(course: &Course, users: &Users) -> Vec<Diagnostic> {
    let mut found = rules::guard(course, users);
    for task in course.playbook.tasks.values() {
        found.extend(work(course, task));
        found.extend(waiting(course, task));
        found.extend(unsent_lines(course, task));
        for source in task.params.values().flat_map(|template| template.sources()) {
            found.extend(step::source(course, None, source));
        }
    }
    found.extend(course.steps.iter().flat_map(|step| step::check(course, step)));
    found
}

fn work(course: &Course, task: &Task) -> Vec<Diagnostic> {
    let station = course.station;
    match &task.work {
        Work::Skill(name) if station.other_skills.contains(name) => Vec::new(),
        Work::Skill(name) => match station.skill_of(task) {
            Some(skill) => skill
                .diagnostics
                .iter()
                .cloned()
                .chain(super::unknown_kind(station, &skill.kind).filter(|_| !skill.kind.is_empty()))
                .collect(),
            None => vec![
                Diagnostic::error(
                    "unknown_skill",
                    name.span.clone(),
                    format!("there is no enabled skill `{}`", name.value),
                )
                .help("a skill is a folder with a SKILL.md, and a task.yaml if it chooses lines")
                .suggest(name, station.skills.keys().chain(&station.other_skills)),
            ],
        },
        Work::Playbook(name) => sub_playbook(course, task, name),
    }
}

fn sub_playbook(course: &Course, task: &Task, name: &Spanned<String>) -> Vec<Diagnostic> {
    let station = course.station;
    if station.playbook_of(task).is_none() {
        let unknown =
            Diagnostic::error("unknown_playbook", name.span.clone(), format!("there is no playbook `{}`", name.value));
        return vec![unknown.help("declare it in a playbooks.yaml").suggest(name, station.playbooks.keys())];
    }
    let children = |name: &&str| {
        let tasks = station.playbooks.get(*name).into_iter().flat_map(|playbook| playbook.tasks.values());
        tasks.filter_map(|task| Some(station.playbook_of(task)?.name.as_str())).collect()
    };
    let own = course.playbook.name.as_str();
    if name.value == own || reachable([name.as_str()], children).contains(own) {
        let circle = Diagnostic::error("playbook_cycle", name.span.clone(), format!("`{own}` would run inside itself"));
        return vec![circle.help("remove one of the tasks that lead back to it")];
    }
    let too_early = |read: Spanned<String>| {
        let message =
            format!("`{}` is sent by this playbook's submit, which comes after the sub-playbook's", read.value);
        Diagnostic::error("submitted_too_early", read.span, message)
            .help("read only the results of other sub-playbooks here")
    };
    read_by_params(task).filter(|read| course.step(read).is_some()).map(too_early).collect()
}

fn waiting(course: &Course, task: &Task) -> Vec<Diagnostic> {
    let tasks = &course.playbook.tasks;
    let unknown = task.after.iter().filter(|name| !tasks.contains_key(&name.value));
    let mut found: Vec<_> = unknown.map(|name| step::unknown_task(course, name, &name.span)).collect();
    if course.behind(&task.name).contains(task.name.as_str()) {
        let message = format!("`{}` waits for itself, and would never open", task.name.value);
        let circle = Diagnostic::error("task_cycle", task.after.first().unwrap_or(&task.name).span.clone(), message);
        found.push(
            circle.help(
                "a task waits for its `after`, and for the tasks whose result its `params` read: break the circle",
            ),
        );
    }
    found
}

fn unsent_lines(course: &Course, task: &Task) -> Option<Diagnostic> {
    let skill = course.station.skill_of(task)?;
    // A call that could not be parsed may be the very one that takes these lines.
    let all_read = !course.playbook.diagnostics.iter().chain(&skill.diagnostics).any(Diagnostic::is_error);
    (all_read && !course.is_sent(task)).then(|| {
        let name = &task.name.value;
        Diagnostic::error("lines_not_sent", task.name.span.clone(), format!("no call sends the lines of `{name}`"))
            .help(format!(
                "take `$selection[task={name}]` in one of this playbook's calls, or give the skill a `submit`"
            ))
    })
}
