//! The guard and each `eval:`: they must compile, and read their inputs as `inputs.name`.

use greenroom_application::Code;
use greenroom_script::{Dialect, Reference};
use greenroom_source::{Diagnostic, Severity, Span};

use super::nodes::Node;
use super::survey::Walk;

impl Walk<'_> {
    pub(super) fn expression(&mut self, node: &Node, text: &str, span: &Span) {
        let code = Code::new(text, Dialect::Groovy, span.clone());
        let problems = match code.script() {
            _ if text.is_empty() => {
                let empty = Diagnostic::error("bad_expression", span.clone(), "`eval:` has no expression");
                vec![empty.help("write one after it, inside the same quotes")]
            }
            Ok(script) => {
                let unknown = |read: &Reference| self.unknown_name(node, &code, read).filter(|_| self.step.is_none());
                let problem = |read: &Reference| self.misread(node, &code, read).or_else(|| unknown(read));
                let mut problems = self.enums_against_text(node, &code, &script.term());
                problems.extend(script.references().iter().filter_map(problem));
                problems
            }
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

    fn misread(&self, node: &Node, code: &Code, reference: &Reference) -> Option<Diagnostic> {
        let root = reference.root();
        if root.name == "inputs" {
            let input = reference.segments.get(1).filter(|segment| segment.arguments.is_none())?;
            if self.procedure.input(&input.name).is_some() {
                return None;
            }
            let span = code.span.narrow(&code.text, input.range.clone());
            let unknown = Diagnostic::error("unknown_input", span, format!("there is no input `{}`", input.name));
            let names = self.procedure.inputs.iter().map(|input| &input.name);
            return Some(unknown.help("declare it under `inputs`").suggest(&input.name, names));
        }
        let name = &self.procedure.input(&root.name).filter(|_| root.arguments.is_none())?.name;
        if node.field(name).is_some() || self.is_in_view_context(name) {
            return None;
        }
        let span = code.span.narrow(&code.text, root.range.clone());
        let message = format!("`{name}` is an input, and a bare name reads a field of the record");
        let bare = Diagnostic::error("bare_input", span.clone(), message).help(format!("write `inputs.{name}`"));
        let mended = format!("inputs.{name}");
        Some(if span.text() == name { bare.fix(format!("Change to {mended}"), &span, &mended) } else { bare })
    }

    pub(super) fn is_in_view_context(&self, name: &str) -> bool {
        let view = self.application.action(&self.procedure.action).and_then(|action| action.as_view());
        view.is_some_and(|view| view.context.iter().any(|entry| entry.name == name))
    }
}
