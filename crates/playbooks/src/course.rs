//! A playbook with its skills merged in: which call sends which lines, in which order, and what each task waits for.
//! The checker, the screen and the submit all read this.

use std::collections::HashSet;
use std::hash::Hash;

use greenroom_source::Spanned;

use crate::Station;
use crate::definition::{Call, Playbook, Scope, Source, Task, Template};

pub(crate) struct Course<'a> {
    pub(crate) station: &'a Station,
    pub(crate) playbook: &'a Playbook,
    /// As written: the tasks' calls, then the playbook's.
    pub(crate) steps: Vec<Step<'a>>,
}

/// A call in its place.
pub(crate) struct Step<'a> {
    /// `call`, or `task.call` for a skill's.
    pub(crate) name: String,
    pub(crate) call: &'a Call,
    /// The task whose skill declares it.
    pub(crate) task: Option<&'a Task>,
    /// The tasks whose lines it sends.
    pub(crate) sends: Vec<&'a Task>,
    pub(crate) irreversible: bool,
}

impl<'a> Course<'a> {
    pub(crate) fn new(station: &'a Station, playbook: &'a Playbook) -> Self {
        let mut course = Self { station, playbook, steps: Vec::new() };
        let step = |name, call: &'a Call, task, sends| Step {
            name,
            call,
            task,
            sends,
            irreversible: station.settings.reversal(&call.tool).is_none(),
        };
        let taken = |call: &Call| call.selections().flat_map(|(scope, _)| course.tasks_in(scope)).collect();
        let own: Vec<Step> =
            playbook.calls.iter().map(|call| step(call.name.value.clone(), call, None, taken(call))).collect();
        for task in playbook.tasks.values().filter(|task| !own.iter().any(|step| step.sends_lines_of(task))) {
            let calls = station.skill_of(task).map_or(&[][..], |skill| station.calls_of(skill));
            let name = |call: &Call| format!("{}.{}", task.name.value, call.name.value);
            course.steps.extend(calls.iter().map(|call| step(name(call), call, Some(task), vec![task])));
        }
        course.steps.extend(own);
        course
    }

    /// The selecting tasks that a playbook's `$selection[…]` names, in the order of the tasks.
    pub(crate) fn tasks_in(&self, scope: &Scope) -> Vec<&'a Task> {
        let named = |task: &&Task| {
            self.station.skill_of(task).is_some_and(|skill| match scope {
                Scope::Bare => true,
                Scope::Tasks(names) => names.contains(&task.name),
                Scope::Kinds(names) => names.contains(&skill.kind),
            })
        };
        self.playbook.tasks.values().filter(named).collect()
    }

    pub(crate) fn step(&self, name: &str) -> Option<&Step<'a>> {
        self.steps.iter().find(|step| step.name == name)
    }

    pub(crate) fn is_sent(&self, task: &Task) -> bool {
        self.steps.iter().any(|step| step.sends_lines_of(task))
    }

    /// The task of a sub-playbook, and the rest of a name that starts with it.
    pub(crate) fn within_sub_playbook<'n>(&self, name: &'n str) -> Option<(&'a Task, &'a Playbook, &'n str)> {
        let (task, rest) = name.split_once('.')?;
        let task = self.playbook.tasks.get(task)?;
        Some((task, self.station.playbook_of(task)?, rest))
    }

    /// A skill's call may name another of the same skill by its name alone.
    pub(crate) fn full_name(&self, reader: &Step, written: &str) -> String {
        let sibling = reader.task.map(|task| format!("{}.{written}", task.name.value));
        sibling.filter(|name| self.step(name).is_some()).unwrap_or_else(|| written.to_owned())
    }

    /// The calls whose results a step reads, itself or through its task's `params`.
    pub(crate) fn reads(&self, step: &Step) -> Vec<Spanned<String>> {
        let own = submitted_in(&step.call.args).map(|name| name.map(|written| self.full_name(step, &written)));
        own.chain(step.task.into_iter().flat_map(read_by_params)).collect()
    }

    pub(crate) fn steps_read_by(&self, step: &Step) -> Vec<usize> {
        self.reads(step).iter().filter_map(|name| self.steps.iter().position(|step| step.name == name.value)).collect()
    }

    /// Its `after`, and the tasks behind each result that its `params` read.
    pub(crate) fn awaited_by(&self, task: &Task) -> Vec<&'a str> {
        let mut awaited: Vec<&Task> =
            task.after.iter().filter_map(|name| self.playbook.tasks.get(&name.value)).collect();
        for name in read_by_params(task) {
            awaited.extend(self.step(&name).into_iter().flat_map(|step| &step.sends));
            awaited.extend(self.within_sub_playbook(&name).map(|(task, ..)| task));
        }
        let mut seen = HashSet::new();
        awaited.into_iter().map(|task| task.name.as_str()).filter(|name| seen.insert(*name)).collect()
    }

    /// Every task that must be done before this one, however indirectly.
    pub(crate) fn behind<'n>(&self, task: &'n str) -> HashSet<&'n str>
    where
        'a: 'n,
    {
        reachable([task], |name| self.playbook.tasks.get(*name).map(|task| self.awaited_by(task)).unwrap_or_default())
    }

    /// A call comes after those whose results it reads; otherwise the order is as written, irreversible calls last.
    /// Steps that read each other in a circle are left out.
    pub(crate) fn in_order(&self) -> Vec<&Step<'a>> {
        let needs: Vec<Vec<usize>> = self.steps.iter().map(|step| self.steps_read_by(step)).collect();
        let reversible = (0..needs.len()).filter(|&index| !self.steps[index].irreversible);
        let needed_early = reachable(reversible, |&index| needs[index].clone());
        let lateness = |&index: &usize| {
            (self.steps[index].irreversible, self.steps[index].irreversible && !needed_early.contains(&index))
        };
        let mut placed = vec![false; needs.len()];
        std::iter::from_fn(|| {
            let ready =
                (0..needs.len()).filter(|&index| !placed[index] && needs[index].iter().all(|&need| placed[need]));
            let next = ready.min_by_key(lateness)?;
            placed[next] = true;
            Some(&self.steps[next])
        })
        .collect()
    }
}

impl Step<'_> {
    pub(crate) fn sends_lines_of(&self, task: &Task) -> bool {
        self.sends.iter().any(|sent| sent.name.value == task.name.value)
    }

    pub(crate) fn runs_per_line(&self) -> bool {
        self.task.is_some() && !self.call.takes_selection()
    }
}

pub(crate) fn read_by_params(task: &Task) -> impl Iterator<Item = Spanned<String>> {
    task.params.values().flat_map(submitted_in)
}

fn submitted_in(template: &Template) -> impl Iterator<Item = Spanned<String>> {
    template.sources().into_iter().filter_map(|source| match &source.value {
        Source::Submitted { call, .. } => Some(Spanned::new(call.clone(), source.span.clone())),
        _ => None,
    })
}

/// Whatever is one or more edges away from `starts`.
pub(crate) fn reachable<T: Clone + Eq + Hash>(
    starts: impl IntoIterator<Item = T>,
    next: impl Fn(&T) -> Vec<T>,
) -> HashSet<T> {
    let (mut found, mut queue) = (HashSet::new(), starts.into_iter().collect::<Vec<_>>());
    while let Some(node) = queue.pop() {
        queue.extend(next(&node).into_iter().filter(|node| found.insert(node.clone())));
    }
    found
}
