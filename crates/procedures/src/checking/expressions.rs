//! The guard and each `eval:`: they must compile, and read only what exists.

use greenroom_application::Code;
use greenroom_script::{Dialect, Script};
use greenroom_source::{Diagnostic, Severity, Span};

use super::nodes::Node;
use super::schema::{Object, StepSchema, Type};
use super::slips;
use super::survey::Walk;
use super::unknown_names::{UnknownNames, constant_key};

impl Walk<'_> {
    /// `field` is the one that takes its value.
    pub(super) fn expression(&mut self, node: &Node, field: Option<&str>, text: &str, span: &Span) {
        let code = Code::new(text, Dialect::Groovy, span.clone());
        let problems = match code.script() {
            _ if text.is_empty() => {
                let empty = Diagnostic::error("bad_expression", span.clone(), "`eval:` has no expression");
                vec![empty.help("write one after it, inside the same quotes")]
            }
            Ok(script) => self.misreadings(node, field, &code, script),
            Err(error) => {
                let place = error.range.clone().filter(|range| !range.is_empty());
                let place = place.map_or_else(|| span.clone(), |range| span.narrow(text, range));
                let (severity, code, what, help) = if error.would_throw() {
                    (Severity::Error, "bad_expression", "does not compile", "expressions are Groovy")
                } else {
                    (Severity::Warning, "unsupported", "cannot be rehearsed", "a run stops here; write it another way")
                };
                let message = format!("this expression {what}: {}", error.message);
                vec![Diagnostic::new(severity, code, place, message).help(help)]
            }
        };
        for problem in problems {
            self.report::<()>(problem);
        }
        self.survey.code.push((self.step, code));
    }

    fn misreadings(&mut self, node: &Node, field: Option<&str>, code: &Code, script: &Script) -> Vec<Diagnostic> {
        let schema = StepSchema::new(self.application, self.procedure, node);
        let resolution = script.resolve(&schema);
        let mut problems = slips::enums_against_text(self.application, code, &script.term(), &resolution);
        if resolution.unresolved.is_empty() && !matches!(resolution.value, Type::Map(_) | Type::List(_)) {
            return problems;
        }
        let earlier = self.survey.reach(self.application);
        let names = UnknownNames { schema: &schema, code, earlier, subject: node.describe() };
        let mut java_constants = Vec::new();
        for unknown in &resolution.unresolved {
            match (&unknown.owner, names.explain(unknown)) {
                (Some(Type::Object(Object::Repository(model))), Some(problem)) => {
                    java_constants
                        .push((constant_key(model, &unknown.name), problem.label(self.procedure.label(self.step))));
                }
                (_, problem) => problems.extend(problem),
            }
        }
        if let Some(target) = field.and_then(|field| schema.member(&schema.this, field)) {
            problems.extend(names.keys(&resolution.value, &target));
        }
        self.survey.java_constants.extend(java_constants);
        problems
    }
}
