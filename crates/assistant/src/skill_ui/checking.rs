//! Checks the names in a `ui.json` against the rest of the workspace.

use std::sync::Arc;

use greenroom_actions::{ActionKind, BatchStep, Effect, references};
use greenroom_application::{Chain, Model, StepKind};
use greenroom_project::skill_ui::{Body, Declared, Trigger, source_of};
use greenroom_project::{Action, Snapshot};
use greenroom_script::Script;
use greenroom_source::{Diagnostic, SourceFile, Span, Spanned};
use serde_json::{Map, Value};

use super::running::{as_batch, callable};
use super::{scripting, triggers};
use crate::tools;

/// The keys of a payload that are no parameter.
const PAYLOAD_KEYS: [&str; 5] = ["$prompt", "values", "data", "docId", "context"];

pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut checker = Checker { snapshot, tool_names: tools::tool_names(snapshot), found: Vec::new() };
    for skill in snapshot.enabled_skills() {
        skill.ui.actions.iter().for_each(|declared| checker.action(declared));
        skill.ui.triggers.iter().for_each(|trigger| checker.trigger(trigger));
    }
    checker.found
}

struct Checker<'a> {
    snapshot: &'a Snapshot,
    tool_names: tools::ToolNames<'a>,
    found: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn action(&mut self, declared: &Declared) {
        if let Some(clash) = tools::name_clash(&self.tool_names, &declared.action) {
            self.found
                .push(Diagnostic::warning("tool_name", declared.id.span.clone(), clash).help("choose another id"));
        }
        match &*declared.body {
            Body::Script { file, script } => self.script(&declared.action, file, script),
            Body::Steps(steps) => self.steps(&declared.action, steps),
            Body::Application { model, chain } => {
                self.model(model);
                self.chain(chain);
            }
        }
    }

    fn script(&mut self, action: &Action, file: &Arc<SourceFile>, script: &Script) {
        let start = source_of(file).1;
        let span = |range: &std::ops::Range<usize>| file.span(start + range.start..start + range.end);
        for reference in script.references() {
            let root = reference.root();
            match (root.name.as_str(), reference.segments.get(1)) {
                ("params", Some(name)) if name.arguments.is_none() => {
                    self.parameter(action, &name.name, span(&name.range))
                }
                ("actions", Some(call)) if call.name == "execute" => {
                    let id = call.arguments.iter().flatten().next().and_then(Option::as_deref);
                    id.filter(|id| id.contains('/'))
                        .into_iter()
                        .for_each(|id| self.call(action, id, span(&call.range)));
                }
                ("__repo__" | "__user__" | "__config__" | "__this__" | "$request" | "$response", _) => {
                    let message = format!("an action's script has no `{}`", root.name);
                    let help = format!(
                        "it reaches records through `actions.execute`; its names are {}",
                        scripting::NAMES.join(", ")
                    );
                    self.found.push(Diagnostic::error("unknown_name", span(&root.range), message).help(help));
                }
                _ => {}
            }
        }
    }

    fn steps(&mut self, action: &Action, steps: &[Spanned<BatchStep>]) {
        let before = self.found.len();
        for step in steps {
            self.call(action, &step.action, step.span.clone());
            let paths = step.params.values().flat_map(references);
            for name in paths.filter_map(|path| path.strip_prefix("params.")?.split('.').next()) {
                self.parameter(action, name, step.span.clone());
            }
        }
        let checked = self.snapshot.actions.check_batch(&as_batch(steps, Value::Null, Value::Null));
        if let (Err((index, error)), true) = (checked, self.found.len() == before) {
            let at_step =
                |step: &Spanned<BatchStep>| Diagnostic::error("invalid_script_step", step.span.clone(), error.message);
            self.found.extend(steps.get(index).map(at_step));
        }
    }

    fn call(&mut self, caller: &Action, id: &str, span: Span) {
        let (code, message) = match callable(self.snapshot, id) {
            Err(error) => ("unknown_action", error.message),
            Ok(called) if called.effect == Effect::Durable => {
                ("not_transactional", format!("`{id}` cannot be rolled back, so another action cannot call it"))
            }
            Ok(called) if (caller.kind(), called.kind()) == (ActionKind::Read, ActionKind::Action) => {
                ("write_in_read", format!("`{}` is a read, so it cannot call `{id}`, which writes", caller.id))
            }
            Ok(_) => return,
        };
        self.found.push(Diagnostic::error(code, span, message));
    }

    /// A schema that lists no properties accepts any.
    fn parameter(&mut self, action: &Action, name: &str, span: Span) {
        let Some(properties) = action.parameters()["properties"].as_object() else { return };
        if !properties.contains_key(name) {
            let is_on_name = span.text().trim_matches('"') == name;
            let unknown =
                Diagnostic::warning("unknown_parameter", span, format!("`{}` has no parameter `{name}`", action.id));
            let unknown = unknown.help(format!("its parameters are {}", listed(properties)));
            self.found.push(if is_on_name { unknown.suggest(name, properties.keys()) } else { unknown });
        }
    }

    fn model(&mut self, name: &Spanned<String>) -> Option<&'a Arc<Model>> {
        let unknown = |error: greenroom_application::UnknownModel| {
            self.found.push(Diagnostic::error("unknown_model", name.span.clone(), error.to_string()));
        };
        self.snapshot.application.find_model(name).map_err(unknown).ok()
    }

    fn chain(&mut self, chain: &Spanned<String>) {
        let application = &self.snapshot.application;
        for step in Chain::parse(chain, chain.span.clone()).steps {
            if matches!(step.kind, StepKind::Action { .. }) && application.action(&step.name).is_none() {
                let message = format!("the application has no action `{}`", step.name);
                let unknown = Diagnostic::error("unknown_action", step.span, message);
                self.found.push(unknown.suggest(&step.name, application.action_names()));
            }
        }
    }

    fn trigger(&mut self, trigger: &Trigger) {
        if let Some(model) = trigger.model.as_ref().and_then(|name| self.model(name)) {
            for column in trigger.columns.iter().filter(|column| column.value != "id" && model.field(column).is_none())
            {
                let message = format!("{} has no field `{}`", model.name, column.value);
                let unknown = Diagnostic::error("unknown_field", column.span.clone(), message);
                self.found.push(unknown.suggest(column, model.fields().map(|field| field.name.as_str())));
            }
        }
        let Some(event) = &trigger.event else { return };
        match triggers::target(self.snapshot, event) {
            Err(error) => self.found.push(Diagnostic::error("unknown_action", event.span.clone(), error.message)),
            Ok(action) => {
                for key in trigger.payload_keys.iter().filter(|key| !PAYLOAD_KEYS.contains(&key.as_str())) {
                    self.parameter(action, key, key.span.clone());
                }
            }
        }
    }
}

fn listed(properties: &Map<String, Value>) -> String {
    properties.keys().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
