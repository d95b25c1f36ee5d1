//! Is the guard enough? Decides whether `when` implies that a user could do what each step does.
//!
//! The guard (`server`) and the form's expressions (`client`) are brought to one logic (`condition`), in which whatever
//! is not understood, or may have changed since the guard was read (`changes`), is unknown. `search` then looks for a
//! record that passes the guard and fails the form. Only finding none, with no unknown in the way, is *covered*.

mod changes;
mod client;
mod condition;
mod demands;
mod fix;
mod samples;
mod search;
mod server;
mod subject;

use greenroom_application::{Application, Code, Form};
use greenroom_source::{Diagnostic, Fix, Location, Span};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value as Json;
use ts_rs::TS;

use crate::{Procedure, Survey, Touch};
use changes::Changes;
use client::Browser;
use condition::Condition;
use demands::{Demand, Demands, Variant};
use search::{Example, Implication, implies, surely_implies};
pub(crate) use subject::class_name;
use subject::{Sort, Value};

/// The answer for one field or button that a step is on, and that the form can hide or lock.
#[derive(Debug, Clone, Serialize, TS)]
pub struct GuardProof {
    /// From 1.
    pub step: usize,
    /// As the step names it: `confirmBtn`, `items[-1].price`.
    pub target: String,
    pub verdict: GuardVerdict,
    pub message: String,
    pub limits: Vec<GuardLimit>,
    /// For `not_covered`, values with which the guard passes. `{}` is any record, collection or date.
    pub example: IndexMap<String, Json>,
    /// What the guard is not known to say, and could.
    pub clause: Option<String>,
    pub fix: Option<Fix>,
    pub location: Location,
    #[serde(skip)]
    span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GuardVerdict {
    Covered,
    CannotTell,
    NotCovered,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct GuardLimit {
    /// `readonlyIf="confirmed"`, with the panel that has it.
    pub source: String,
    /// The server expression that holds when a user gets past it, where there is one.
    pub translation: Option<String>,
    pub location: Location,
}

/// A client expression as Groovy that is true of the same saved records, on a form that is open for editing and is no
/// popup. The error says what has no such equivalent.
pub fn translate(application: &Application, form: &Form, code: &Code) -> Result<String, String> {
    let browser = Browser { application, form, is_new: false, is_popup: Some(false), is_readonly: Some(false) };
    let condition = browser.translate(code);
    condition.doubt().map_or_else(|| Ok(condition.to_string()), |reason| Err(reason.to_owned()))
}

pub(crate) struct Prover<'a> {
    procedure: &'a Procedure,
    survey: &'a Survey,
    guard: Condition,
}

impl<'a> Prover<'a> {
    pub fn new(procedure: &'a Procedure, survey: &'a Survey) -> Self {
        Self { procedure, survey, guard: server::guard(procedure, &survey.application, &survey.form.model) }
    }

    /// In the order of the steps. A later step on the same thing is listed only if its answer differs.
    pub fn proofs(&self) -> Vec<GuardProof> {
        let mut changes = Changes::new(self.procedure, self.survey);
        let mut proofs: Vec<GuardProof> = Vec::new();
        for (index, touch) in self.survey.touches.iter().enumerate() {
            changes.advance_to(index);
            let variants = Demands { touch, browser: self.browser(touch), changes: &changes }.variants();
            let Some(proof) = self.prove(touch, &variants) else { continue };
            if !proofs.iter().any(|earlier| earlier.target == proof.target && earlier.verdict == proof.verdict) {
                proofs.push(proof);
            }
        }
        proofs
    }

    /// Whether a client expression of the record's form is surely false once the steps have set their values.
    pub fn rules_out(&self, code: &Code) -> bool {
        let Some(touch) = self.survey.touches.iter().find(|touch| touch.owner.is_none()) else { return false };
        let mut changes = Changes::new(self.procedure, self.survey);
        changes.advance_to(self.survey.touches.len());
        surely_implies(&self.guard, &changes.apply(self.browser(touch).translate(code)).negated())
    }

    fn browser(&self, touch: &'a Touch) -> Browser<'a> {
        let application = &self.survey.application;
        let view = application.action(&self.procedure.action).and_then(|action| action.as_view());
        let is_tab = touch.owner.is_none() && view.is_some_and(|view| view.param("popup").is_none());
        let is_popup = is_tab.then_some(false);
        Browser { application, form: &touch.form, is_new: self.procedure.new, is_popup, is_readonly: None }
    }

    fn prove(&self, touch: &Touch, variants: &[Variant]) -> Option<GuardProof> {
        let limited: Vec<_> = variants.iter().filter(|widgets| widgets.iter().all(|own| !own.is_empty())).collect();
        let mut limits: Vec<GuardLimit> = Vec::new();
        for limit in limited.iter().copied().flatten().flatten().map(GuardLimit::of) {
            if !limits.contains(&limit) {
                limits.push(limit);
            }
        }
        if limits.is_empty() {
            return None;
        }
        let (target, need) = (&touch.path, Condition::all(limited.iter().map(|widgets| usable(widgets))));
        let (verdict, message, example) = match implies(&self.guard, &need) {
            Implication::Holds => {
                (GuardVerdict::Covered, format!("whenever the guard passes, a user can use `{target}`"), None)
            }
            Implication::Doubtful(reason) => (GuardVerdict::CannotTell, reason, None),
            Implication::Refuted(example) => {
                let unusable = limited.iter().find(|widgets| example.decides(&usable(widgets)) == Some(false))?;
                let unmet = |demand: &&Demand| example.decides(&demand.condition) == Some(false);
                let Demand { lock, source, .. } = unusable.iter().flatten().find(unmet)?;
                let passes = match (describe(&example, &need), &self.procedure.when) {
                    (Some(values), Some(_)) => format!("with {values} the guard passes, but "),
                    (Some(values), None) => format!("with {values}, "),
                    (None, _) => "whatever the guard says, ".to_owned(),
                };
                (GuardVerdict::NotCovered, format!("{passes}`{target}` is {lock} ({source})"), Some(example))
            }
        };
        let clause = self.missing_clause(&need).filter(|_| verdict != GuardVerdict::Covered);
        let values = example.iter().flat_map(|example| &example.values);
        Some(GuardProof {
            step: touch.step + 1,
            target: target.clone(),
            verdict,
            message,
            limits,
            example: values.map(|(subject, value)| (subject.path.replace('?', ""), value.to_json())).collect(),
            fix: clause.as_ref().and_then(|clause| fix::adding(self.procedure, clause)),
            clause: clause.map(|clause| clause.to_string()),
            location: touch.span.location(),
            span: touch.span.clone(),
        })
    }

    /// The parts of `need` that can be written, less those that follow from the rest. None if nothing could then pass.
    fn missing_clause(&self, need: &Condition) -> Option<Condition> {
        let mut parts: Vec<_> = need.conjuncts().iter().filter(|part| part.doubt().is_none()).cloned().collect();
        let with_guard = |parts: &[Condition]| Condition::all([&self.guard].into_iter().chain(parts).cloned());
        for index in (0..parts.len()).rev() {
            let part = parts.remove(index);
            if !surely_implies(&with_guard(&parts), &part) {
                parts.insert(index, part);
            }
        }
        let is_useful = !parts.is_empty() && !surely_implies(&with_guard(&parts), &Condition::Always(false));
        is_useful.then(|| Condition::all(parts))
    }
}

fn usable(widgets: &Variant) -> Condition {
    Condition::any(widgets.iter().map(|demands| Condition::all(demands.iter().map(|demand| demand.condition.clone()))))
}

/// The values that the form's expressions read, without a record or a collection that only leads to one.
fn describe(example: &Example, need: &Condition) -> Option<String> {
    let read = need.subjects();
    let is_told = |path: &str, value: &Value| {
        let leads_on = |other: &str| other.strip_prefix(path).is_some_and(|rest| rest.starts_with('?'));
        read.iter().any(|subject| subject.path == path || (*value == Value::Null && leads_on(&subject.path)))
    };
    let told = example.values.iter().filter(|(subject, value)| is_told(&subject.path, value));
    let facts: Vec<_> = told
        .map(|(subject, value)| {
            let name = subject.path.replace('?', "");
            match (value, &subject.sort) {
                (Value::Null, Sort::Collection) => format!("`{name}` not set"),
                (Value::Null, _) => format!("`{name}` empty"),
                (Value::Present, _) => format!("`{name}` set"),
                (Value::Constant(constant), _) => format!("`{name}` = {constant}"),
                _ => format!("`{name}` = {}", value.to_json()),
            }
        })
        .collect();
    (!facts.is_empty()).then(|| facts.join(" and "))
}

impl GuardLimit {
    fn of(Demand { source, span, translation, .. }: &Demand) -> Self {
        let translation = translation.doubt().is_none().then(|| translation.to_string());
        Self { source: source.clone(), translation, location: span.location() }
    }
}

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
                None => "no clause would mend this: a user cannot take this step here, so change the step or the guard"
                    .to_owned(),
            };
            let mut warning = Diagnostic::warning("guard_not_enough", proof.span.clone(), &proof.message).help(help);
            warning.fixes.extend(proof.fix.clone());
            diagnostics.push(warning.label(procedure.label(Some(proof.step - 1))));
        }
    }
}
