//! Proofs as diagnostics, and values in words.

use greenroom_source::Diagnostic;

use super::condition::Condition;
use super::search::Example;
use super::subject::{Sort, Value};
use super::{GuardProof, GuardVerdict, Prover};
use crate::Procedure;

/// A procedure with no `when` has its own diagnostics already, which gain the fix.
pub(crate) fn report(procedure: &Procedure, proofs: &[GuardProof], diagnostics: &mut Vec<Diagnostic>) {
    for proof in proofs {
        let is_same = |found: &&mut Diagnostic| found.code == "limit_without_guard" && found.span == proof.span;
        if let Some(unguarded) = diagnostics.iter_mut().find(is_same) {
            unguarded.fixes.extend(proof.fix.clone());
            if let Some(clause) = &proof.clause {
                unguarded.help = Some(format!("only the browser enforces this: add a `when` that says `{clause}`"));
            }
        } else if proof.verdict == GuardVerdict::NotCovered {
            let help = match &proof.clause {
                Some(clause) => format!("add `{clause}` to `when`"),
                None => "no clause would fix this: a user cannot take this step here, so change the step or the guard"
                    .to_owned(),
            };
            let mut warning = Diagnostic::warning("guard_not_enough", proof.span.clone(), &proof.message).help(help);
            warning.fixes.extend(proof.fix.clone());
            diagnostics.push(warning.label(procedure.label(proof.step.checked_sub(1))));
        }
    }
}

impl Prover<'_> {
    /// A `new` procedure whose guard waits for what `onNew` fills in is refused every time.
    pub fn never_passes(&self) -> Option<Diagnostic> {
        let when = self.procedure.when.as_ref().filter(|_| self.procedure.new)?;
        let guard = self.guard(&Condition::Always(true));
        let values = describe(&self.before_new().refutes(&guard)?, &guard)?;
        let message = format!("the guard is first read before `onNew`, and with {values} it does not pass");
        let help = "keep only what holds of the model's defaults, the inputs and the user; `!id` always does";
        let warning = Diagnostic::warning("guard_never_passes", when.span.clone(), message);
        Some(warning.help(help).label(self.procedure.label(None)))
    }
}

/// The values that the form's expressions read, without a record or a collection that only leads to one.
pub(super) fn describe(example: &Example, need: &Condition) -> Option<String> {
    let read = need.subjects();
    let is_told = |path: &str, value: &Value| {
        let leads_on = |other: &str| other.strip_prefix(path).is_some_and(|rest| rest.starts_with('?'));
        read.iter().any(|subject| subject.path == path || (*value == Value::Null && leads_on(&subject.path)))
    };
    let told = example.values.iter().filter(|(subject, value)| is_told(&subject.path, value));
    let facts: Vec<_> = told
        .map(|(subject, value)| {
            let name = subject.name();
            match (value, &subject.sort) {
                (Value::Null, Sort::Collection) => format!("`{name}` not set"),
                (Value::Null, _) => format!("`{name}` empty"),
                (Value::Bool(truth), Sort::Opaque { .. }) => format!("`{name}` {truth}"),
                (Value::Present, _) => format!("`{name}` set"),
                (Value::Constant(constant), _) => format!("`{name}` = {constant}"),
                _ => format!("`{name}` = {}", value.to_json()),
            }
        })
        .collect();
    (!facts.is_empty()).then(|| facts.join(" and "))
}
