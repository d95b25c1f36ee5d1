//! Checks that everything a call reads exists in its playbook.

use greenroom_source::{Diagnostic, Span, Spanned};

use super::request;
use crate::course::{Course, Step, reachable};
use crate::definition::{Call, LinePart, Scope, Source, Template};

pub(super) fn check(course: &Course, step: &Step) -> Vec<Diagnostic> {
    let call = step.call;
    let mut found = request::check(course.station, &call.tool, &call.args, Some(call));
    let sources = call.args.sources().into_iter().chain(call.line.sources());
    found.extend(sources.flat_map(|read| source(course, Some(step), read)));
    for extra in &call.extra_lines {
        let fields = extra.when.iter().flat_map(|when| when.form_fields.clone()).chain(extra.quantity_field());
        found.extend(fields.filter_map(|field| form_field(course, &field, &field.span)));
    }
    found.extend(lost_quantity(course, step));
    found.extend(sent_twice(course, step));
    found.extend(order(course, step));
    found
        .into_iter()
        .map(|problem| problem.label(format!("{}, call {}", course.playbook.name.value, step.name)))
        .collect()
}

/// `step` is the call that reads it; a task's `params` have none.
pub(super) fn source(course: &Course, step: Option<&Step>, source: &Spanned<Source>) -> Vec<Diagnostic> {
    let span = &source.span;
    let found = match (&source.value, step) {
        (Source::Selection(scope), Some(step)) => return selection(course, step, scope, span),
        (Source::Submit(field), _) => form_field(course, field, span),
        (Source::Line(LinePart::Field(field)) | Source::Item(LinePart::Field(field)), Some(step)) => {
            line_field(course, step, field, span)
        }
        (Source::Submitted { call, path }, step) => {
            let name = step.map_or_else(|| call.clone(), |step| course.full_name(step, call));
            submitted(course, &name, path.first(), span)
                .or_else(|| step.and_then(|_| without_output(course, &name, span)))
        }
        (Source::Param(name), Some(Step { task: Some(task), .. })) if !task.params.contains_key(name) => {
            let message =
                format!("the task `{}` gives no param `{name}`, so this argument is left out", task.name.value);
            Some(
                Diagnostic::warning("missing_param", span.clone(), message)
                    .help("add it to the task's `params`")
                    .suggest(name, task.params.keys()),
            )
        }
        _ => None,
    };
    found.into_iter().collect()
}

pub(super) fn unknown_task(course: &Course, name: &str, span: &Span) -> Diagnostic {
    let tasks = course.playbook.tasks.keys();
    Diagnostic::error("unknown_task", span.clone(), format!("{} has no task `{name}`", course.playbook.name.value))
        .help(format!("its tasks are {}", tasks.clone().cloned().collect::<Vec<_>>().join(", ")))
        .suggest(name, tasks)
}

fn selection(course: &Course, step: &Step, scope: &Scope, span: &Span) -> Vec<Diagnostic> {
    match scope {
        Scope::Bare => Vec::new(),
        Scope::Tasks(names) => {
            let lineless = |name: &String| match course.playbook.tasks.get(name) {
                None => Some(unknown_task(course, name, span)),
                Some(task) if step.sends_lines_of(task) || step.task.is_some() => None,
                Some(_) => Some(
                    Diagnostic::error(
                        "task_without_lines",
                        span.clone(),
                        format!("the task `{name}` has no lines to take"),
                    )
                    .help("only a skill with a task.yaml chooses lines, and a sub-playbook sends its own"),
                ),
            };
            names.iter().filter_map(lineless).collect()
        }
        Scope::Kinds(names) => {
            let tasks = step.task.map_or_else(|| course.tasks_in(&Scope::Bare), |task| vec![task]);
            let kinds: Vec<&str> =
                tasks.iter().filter_map(|task| Some(course.station.skill_of(task)?.kind.as_str())).collect();
            let unknown = |name: &String| {
                Diagnostic::error(
                    "unknown_kind",
                    span.clone(),
                    format!("no task here chooses lines of the kind `{name}`"),
                )
                .help(format!("the kinds chosen are {}", kinds.join(", ")))
                .suggest(name, &kinds)
            };
            names.iter().filter(|name| !kinds.contains(&name.as_str())).map(unknown).collect()
        }
    }
}

fn form_field(course: &Course, name: &str, span: &Span) -> Option<Diagnostic> {
    let names = course.playbook.guard.form.iter().map(|field| field.name.as_str());
    names.clone().all(|known| known != name).then(|| {
        let message = format!("the submit form of {} has no field `{name}`", course.playbook.name.value);
        Diagnostic::error("unknown_form_field", span.clone(), message)
            .help("add it to `submit_guard.form`")
            .suggest(name, names)
    })
}

fn line_field(course: &Course, step: &Step, name: &str, span: &Span) -> Option<Diagnostic> {
    let kinds = step.sends.iter().filter_map(|task| course.station.kind_of(course.station.skill_of(task)?));
    let declared: Vec<&str> = kinds.flat_map(|kind| kind.field_names()).collect();
    (!step.sends.is_empty() && !declared.contains(&name)).then(|| {
        Diagnostic::error(
            "unknown_line_field",
            span.clone(),
            format!("no kind of this call's lines declares a field `{name}`"),
        )
        .help("add it to the kind's `present.fields` or `line_fields` in station.yaml")
        .suggest(name, declared)
    })
}

fn submitted(course: &Course, name: &str, output: Option<&String>, span: &Span) -> Option<Diagnostic> {
    let Some(call) = find_call(course, name) else {
        let message = format!("{} makes no call `{name}`", course.playbook.name.value);
        let unknown = Diagnostic::error("unknown_submitted", span.clone(), message);
        let help = "name a playbook's call alone, and a skill's or a sub-playbook's as `task.call`";
        return Some(unknown.help(help).suggest(name, course.steps.iter().map(|step| &step.name)));
    };
    let declared = call.outputs.iter().map(|output| &output.name);
    let output = output.filter(|output| declared.clone().all(|known| known != *output))?;
    let unknown =
        Diagnostic::error("unknown_output", span.clone(), format!("the call `{name}` has no output `{output}`"));
    Some(unknown.help(format!("give it `output: {{{output}: {{from: \"$output.…\"}}}}`")).suggest(output, declared))
}

fn without_output(course: &Course, name: &str, span: &Span) -> Option<Diagnostic> {
    find_call(course, name)?.outputs.is_empty().then(|| {
        let message = format!("the call `{name}` declares no output, so this is empty and holds its reader");
        Diagnostic::warning("no_output", span.clone(), message).help("give that call an `output`")
    })
}

fn find_call<'a>(course: &Course<'a>, name: &str) -> Option<&'a Call> {
    course.step(name).map(|step| step.call).or_else(|| {
        let (_, playbook, rest) = course.within_sub_playbook(name)?;
        find_call(&Course::new(course.station, playbook), rest)
    })
}

fn lost_quantity(course: &Course, step: &Step) -> Option<Diagnostic> {
    let key = step.call.line_key.as_ref().filter(|_| step.call.takes_selection())?;
    if step.call.line.sources().iter().any(|source| matches!(source.value, Source::Line(LinePart::Quantity))) {
        return None;
    }
    let counted = step.sends.iter().find(|task| course.station.skill_of(task).is_some_and(|skill| skill.quantities));
    let counted = counted
        .map(|task| &task.name)
        .or_else(|| step.call.extra_lines.iter().find(|extra| extra.quantity.is_some()).map(|extra| &extra.item))?;
    let message = format!("`{}` has quantities, which this `line` would lose", counted.value);
    let lost = match &step.call.line {
        Template::Source(source) => Diagnostic::error("quantity_lost", source.span.clone(), message),
        _ => Diagnostic::warning("quantity_lost", key.clone(), message),
    };
    Some(lost.help("send an object with `$line.quantity` under the tenant's name for it"))
}

/// Of a skill's calls, those that run once per line are one action on that line, and do not count.
fn sent_twice(course: &Course, step: &Step) -> Option<Diagnostic> {
    let (_, span) = step.call.selections().last()?;
    let earlier = course
        .steps
        .iter()
        .take_while(|other| !std::ptr::eq(*other, step))
        .filter(|other| other.call.takes_selection());
    let (task, first) = step.sends.iter().enumerate().find_map(|(index, task)| {
        let itself = step.sends[..index].iter().any(|other| other.name.value == task.name.value).then_some(step);
        Some((task, earlier.clone().find(|other| other.sends_lines_of(task)).or(itself)?))
    })?;
    let message = format!("the lines of `{}` would leave twice: `{}` already sends them", task.name.value, first.name);
    Some(Diagnostic::error("lines_sent_twice", span.clone(), message).help("take each task's lines in one call"))
}

fn order(course: &Course, step: &Step) -> Vec<Diagnostic> {
    let judge = |read: Spanned<String>| {
        let index = course.steps.iter().position(|other| other.name == read.value)?;
        let behind = reachable([index], |&index| course.steps_read_by(&course.steps[index]));
        if behind.iter().any(|&index| std::ptr::eq(&course.steps[index], step)) {
            let message = format!("`{}` needs its own result, through `{}`", step.name, read.value);
            return Some(
                Diagnostic::error("call_cycle", read.span, message)
                    .help("remove one of the `$submitted` in this circle"),
            );
        }
        (course.steps[index].irreversible && !step.irreversible).then(|| {
            let message =
                format!("`{}` is irreversible, yet cannot go last: `{}` reads its result", read.value, step.name);
            Diagnostic::warning("irreversible_goes_early", read.span, message)
                .help("declare how to cancel it, under its tool's `reversible`")
        })
    };
    course.reads(step).into_iter().filter_map(judge).collect()
}
