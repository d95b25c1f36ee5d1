//! From XML to workflows. A definition with mistakes is kept, with its problems.

use std::cmp::Reverse;
use std::collections::HashSet;

use greenroom_source::{Diagnostic, Spanned};

use super::{BoundaryEvent, Flow, Node, NodeKind, Occasion, Repeat, Selector, SplitMode, Task, Trigger, Workflow};
use crate::loading::Files;
use crate::xml::Element;

const DEFAULT_PRIORITY: i64 = 20;
const COMMON_ATTRIBUTES: &str = "id title description next async";

/// In the order in which they run. Of the active definitions that share a model and a name, only the one with the
/// highest priority is kept.
pub(crate) fn read(files: &Files) -> Vec<Workflow> {
    let all = files.workflows().flat_map(|root| root.children_named("workflow"));
    let mut active: Vec<_> = all.filter(|element| element.flag("active") != Some(false)).collect();
    // Between equal priorities, the later module wins.
    active.reverse();
    active.sort_by_key(|element| Reverse(element.number("priority").unwrap_or(DEFAULT_PRIORITY)));
    let mut seen = HashSet::new();
    active.retain(|element| seen.insert(["model", "jsonModel", "name"].map(|name| element.get(name))));
    active.sort_by_cached_key(|element| {
        (element.number::<i64>("sequence").unwrap_or(0), element.string("id").or_else(|| element.string("name")))
    });
    active.into_iter().map(|element| Reading::default().workflow(element)).collect()
}

#[derive(Default)]
struct Reading {
    problems: Vec<Diagnostic>,
}

impl Reading {
    fn workflow(mut self, element: &Element) -> Workflow {
        let (name, model) = (self.required(element, "name").value, self.required(element, "model"));
        let is_node = |child: &&Element| !["layout", "description"].contains(&child.tag());
        let children: Vec<&Element> = element.children.iter().map(AsRef::as_ref).filter(is_node).collect();
        let starts: Vec<_> = children.iter().filter(|child| child.tag() == "start").collect();
        let trigger = match children.first() {
            Some(first) if first.tag() == "start" && starts.len() == 1 => self.trigger(first),
            _ => {
                self.error(element, "name", "a workflow has a single `<start>`, which comes first");
                let none = || Trigger { on: Occasion::Manual, watch: Vec::new(), when: None, repeat: Repeat::Always };
                starts.first().map_or_else(none, |start| self.trigger(start))
            }
        };
        let mut substance = String::new();
        children.iter().for_each(|child| spell(child, &mut substance));
        Workflow {
            nodes: children.iter().map(|child| self.node(child)).collect(),
            title: element.string("title"),
            description: description(element),
            json_model: element.string("jsonModel"),
            origin: element.origin(),
            problems: self.problems,
            name,
            model,
            trigger,
            substance,
        }
    }

    fn trigger(&mut self, start: &Element) -> Trigger {
        let occasions = [
            ("create", Occasion::Create),
            ("update", Occasion::Update),
            ("timer", Occasion::Timer),
            ("manual", Occasion::Manual),
        ];
        let otherwise = if start.get("message").is_some() { Occasion::Message } else { Occasion::Manual };
        let repeats = [("always", Repeat::Always), ("once", Repeat::Once), ("episode", Repeat::Episode)];
        let field = |name: &str| Spanned::new(name.to_owned(), start.span_of("watch").narrow(name, 0..name.len()));
        let when = spanned(start, "when");
        let repeat = self.choice(start, "repeat", &repeats).unwrap_or(Repeat::Always);
        if repeat == Repeat::Episode && when.is_none() {
            self.error(start, "repeat", "`episode` needs a `when`, since it starts whenever that becomes true");
        }
        Trigger {
            on: self.choice(start, "on", &occasions).unwrap_or(otherwise),
            watch: start.list("watch").flat_map(str::split_whitespace).map(field).collect(),
            when,
            repeat,
        }
    }

    fn node(&mut self, element: &Element) -> Node {
        let (kind, attributes) = self.kind(element);
        if let Some(attributes) = attributes {
            self.warn_of_unknown_attributes(element, attributes);
        }
        let next = match kind {
            NodeKind::Split { .. } | NodeKind::End { .. } => None,
            NodeKind::Other => spanned(element, "next"),
            _ => Some(self.required(element, "next")).filter(|next| !next.value.is_empty()),
        };
        Node {
            id: self.required(element, "id"),
            tag: element.tag().to_owned(),
            title: element.string("title"),
            description: description(element),
            is_async: element.flag("async").unwrap_or(element.tag() == "email"),
            span: element.origin().span,
            next,
            kind,
        }
    }

    /// With the attributes that the element may have besides the common ones, where those are known.
    fn kind(&mut self, element: &Element) -> (NodeKind, Option<&'static str>) {
        match element.tag() {
            "start" => (NodeKind::Start, Some("on message watch when repeat delay unit")),
            "script" => {
                let code = Spanned::new(element.text().unwrap_or_default().to_owned(), element.text_span());
                (NodeKind::Script(code), Some(""))
            }
            "split" => (self.split(element), Some("mode")),
            "join" => (self.join(element), Some("for wait quorum")),
            "end" => {
                let terminate = element.flag("terminate") == Some(true);
                (NodeKind::End { terminate, error: element.string("error") }, Some("terminate error"))
            }
            "email" => (NodeKind::Email { template: self.required(element, "template").value }, Some("template")),
            "call" => (self.call(element), Some("ref record each filter maxSize batchSize")),
            "task" => {
                let attributes = "assignee user role group comment when autoComplete allowReject allowForceComplete \
                                  allowCancel maxVisits";
                (NodeKind::Task(self.task(element)), Some(attributes))
            }
            "boundary" => (self.boundary(element), None),
            _ => (NodeKind::Other, None),
        }
    }

    fn split(&mut self, element: &Element) -> NodeKind {
        let modes = [("one", SplitMode::One), ("some", SplitMode::Some), ("all", SplitMode::All)];
        let mode = self.choice(element, "mode", &modes).unwrap_or(SplitMode::One);
        let mut flows = Vec::new();
        for flow in element.children_named("flow") {
            self.warn_of_unknown_attributes(flow, "when default");
            let (when, next) = (spanned(flow, "when"), self.required(flow, "next"));
            if mode == SplitMode::All && when.is_some() {
                self.error(flow, "when", "a split with the mode `all` takes every flow, so a flow has no `when`");
            }
            let is_default = flow.flag("default") == Some(true);
            flows.extend((!next.value.is_empty()).then_some(Flow { when, is_default, next }));
        }
        if element.children_named("flow").next().is_none() {
            self.error(element, "id", "a `<split>` needs at least one `<flow>`");
        }
        NodeKind::Split { mode, flows }
    }

    fn join(&mut self, element: &Element) -> NodeKind {
        let needed = match self.choice(element, "wait", &[("all", None), ("any", Some(1)), ("quorum", Some(0))]) {
            Some(Some(0)) => {
                self.required(element, "quorum");
                self.count(element, "quorum")
            }
            needed => needed.flatten(),
        };
        NodeKind::Join { split: self.required(element, "for"), needed }
    }

    fn call(&mut self, element: &Element) -> NodeKind {
        let selector = match (spanned(element, "record"), spanned(element, "each"), element.string("filter")) {
            (None, None, None) => Selector::Own,
            (Some(record), None, None) => Selector::Record(record),
            (None, Some(each), None) => Selector::Each(each),
            (None, None, Some(filter)) => Selector::Filter(filter),
            _ => {
                self.error(element, "id", "a `<call>` has at most one of `record`, `each` and `filter`");
                Selector::Own
            }
        };
        NodeKind::Call { workflow: self.required(element, "ref"), selector, max_size: self.count(element, "maxSize") }
    }

    fn task(&mut self, element: &Element) -> Task {
        let [assignee, user, role, group] = ["assignee", "user", "role", "group"].map(|name| spanned(element, name));
        if [&assignee, &user, &role, &group].iter().all(|who| who.is_none()) {
            self.error(element, "id", "a `<task>` needs one of `assignee`, `user`, `role` and `group`");
        }
        Task {
            when: spanned(element, "when"),
            blocked: element.children_named("blocked").find_map(|blocked| blocked.text()).map(str::to_owned),
            auto_complete: element.flag("autoComplete") == Some(true),
            allow_reject: element.flag("allowReject") != Some(false),
            max_visits: self.count(element, "maxVisits"),
            assignee,
            user,
            role,
            group,
        }
    }

    fn boundary(&mut self, element: &Element) -> NodeKind {
        let unit = self.choice(element, "unit", &[("minute", 60), ("hour", 3600), ("day", 86_400)]);
        let event = match element.number::<u32>("delay").zip(unit) {
            _ if element.get("on") == Some("error") => BoundaryEvent::Error,
            Some((delay, seconds)) => BoundaryEvent::Delay(i64::from(delay) * seconds),
            None => BoundaryEvent::Other,
        };
        NodeKind::Boundary { host: self.required(element, "host"), event }
    }

    /// Empty where it is missing.
    fn required(&mut self, element: &Element, name: &str) -> Spanned<String> {
        spanned(element, name).unwrap_or_else(|| {
            self.error(element, name, &format!("this `<{}>` needs `{name}`", element.tag()));
            Spanned::new(String::new(), element.origin().span)
        })
    }

    fn choice<T: Copy>(&mut self, element: &Element, name: &str, choices: &[(&str, T)]) -> Option<T> {
        let written = element.get(name)?;
        let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(written));
        if found.is_none() {
            let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
            self.error(element, name, &format!("`{name}` is one of {}, not `{written}`", words.join(", ")));
        }
        found.map(|(_, value)| *value)
    }

    fn count(&mut self, element: &Element, name: &str) -> Option<usize> {
        let (written, count) = (element.get(name)?, element.number::<usize>(name).filter(|count| *count > 0));
        if count.is_none() {
            self.error(element, name, &format!("`{name}` is a positive whole number, not `{written}`"));
        }
        count
    }

    fn warn_of_unknown_attributes(&mut self, element: &Element, own: &str) {
        let known = || COMMON_ATTRIBUTES.split_whitespace().chain(own.split_whitespace());
        for attribute in element.attributes().filter(|attribute| !known().any(|name| name == attribute.name())) {
            let message =
                format!("`{}` is not a known attribute of `<{}>`, and is ignored", attribute.name(), element.tag());
            let warning = Diagnostic::warning("unknown_workflow_attribute", attribute.span(), message);
            self.problems.push(warning.help(format!("it takes {}", known().collect::<Vec<_>>().join(", "))));
        }
    }

    fn error(&mut self, element: &Element, attribute: &str, message: &str) {
        let error = Diagnostic::error("invalid_workflow", element.span_of(attribute), message);
        self.problems.push(error.help("the workflow does not run until this is fixed"));
    }
}

fn spanned(element: &Element, name: &str) -> Option<Spanned<String>> {
    element.string(name).map(|value| Spanned::new(value, element.span_of(name)))
}

fn description(element: &Element) -> Option<String> {
    element.string("description").or_else(|| Some(element.children_named("description").next()?.text()?.to_owned()))
}

fn spell(element: &Element, text: &mut String) {
    let attributes: Vec<_> = element.attributes().map(|attribute| (attribute.name(), attribute.value())).collect();
    text.push_str(&format!("<{} {attributes:?} {:?}", element.tag(), element.text()));
    element.children.iter().for_each(|child| spell(child, text));
    text.push('>');
}
