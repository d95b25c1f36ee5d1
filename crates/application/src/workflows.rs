//! What starts each of the application's workflows. Their nodes are not read.

use std::cmp::Reverse;
use std::collections::HashSet;

use greenroom_script::Dialect;

use crate::Code;
use crate::loading::Files;
use crate::xml::Element;

const DEFAULT_PRIORITY: i64 = 20;

#[derive(Debug)]
pub struct Workflow {
    pub name: String,
    /// A full name.
    pub model: String,
    pub trigger: Trigger,
    /// One of these fields must have changed. Empty when any will do.
    pub watch: Vec<String>,
    pub when: Option<Code>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Create,
    Update,
    /// Any save may arm its timer.
    Timer,
    /// A person, a message or Java starts it.
    Other,
}

/// Of the active definitions that share a model and a name, only the one with the highest priority runs.
pub(crate) fn read(files: &Files) -> Vec<Workflow> {
    let all = files.workflows().flat_map(|root| root.children_named("workflow"));
    let mut active: Vec<_> = all.filter(|element| element.flag("active") != Some(false)).collect();
    active.sort_by_key(|element| Reverse(element.number("priority").unwrap_or(DEFAULT_PRIORITY)));
    let mut seen = HashSet::new();
    active.retain(|element| seen.insert(["model", "jsonModel", "name"].map(|name| element.get(name))));
    active.into_iter().filter_map(|element| workflow(element)).collect()
}

fn workflow(element: &Element) -> Option<Workflow> {
    let start = element.children_named("start").next()?;
    let trigger = match start.get("on") {
        Some("create") => Trigger::Create,
        Some("update") => Trigger::Update,
        Some("timer") => Trigger::Timer,
        _ => Trigger::Other,
    };
    Some(Workflow {
        name: element.string("name")?,
        model: element.string("model")?,
        trigger,
        watch: start.list("watch").flat_map(str::split_whitespace).map(str::to_owned).collect(),
        when: start.get("when").map(|text| Code::new(text, Dialect::Client, start.span_of("when"))),
    })
}
