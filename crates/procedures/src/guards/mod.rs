//! Is the guard enough? Decides whether `when` implies that a user could do what each step does.
//!
//! The guard (`server`) and the form's expressions (`client`) are brought to one logic (`condition`), in which whatever
//! is not understood, or may have changed since the guard was read (`changes`), is unknown. `search` then looks for a
//! record that passes the guard and fails the form. Only finding none, with no unknown in the way, is *covered*.
//! The action-view's `domain` and the form's action-attrs (`attributes`) are demands of the same kind.

mod attributes;
mod before_new;
mod changes;
mod clauses;
mod client;
mod condition;
mod demands;
mod domain;
mod fix;
mod opaque;
mod reporting;
mod samples;
mod search;
mod server;
mod subject;

use greenroom_application::{Application, Code, Form};
use greenroom_source::{Fix, Location, Span};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value as Json;
use ts_rs::TS;

use crate::checking::Effects;
use crate::{Procedure, Survey, Touch};
use before_new::BeforeNew;
use changes::Changes;
pub use clauses::whole_guard;
use client::Browser;
use condition::Condition;
use demands::{Demand, Demands, Variant};
use domain::Domain;
use reporting::describe;
pub(crate) use reporting::report;
use search::{Example, Implication, implies, surely_implies};
use server::Server;
use subject::Sort;
pub(crate) use subject::class_name;

/// The answer for one field or button that a step is on, and that the form can hide or lock.
#[derive(Debug, Clone, Serialize, TS)]
pub struct GuardProof {
    /// From 1. It is 0 for the domain, whose target is the action-view.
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
}

/// Something that a user must get past: the action-view's domain, or the Limits on what a step is on.
struct Check {
    /// From 1, and 0 for the domain.
    step: usize,
    target: String,
    span: Span,
    /// Those in which every widget has a demand.
    variants: Vec<Variant>,
    /// What it most likely needs of the record that the guard sees.
    presumed: Condition,
}

impl<'a> Prover<'a> {
    pub fn new(procedure: &'a Procedure, survey: &'a Survey) -> Self {
        Self { procedure, survey }
    }

    /// In the order of the steps. A later step on the same thing is listed only if its answer differs.
    pub fn proofs(&self) -> Vec<GuardProof> {
        let mut proofs: Vec<GuardProof> = Vec::new();
        for proof in self.checks().iter().filter_map(|check| self.prove(check)) {
            if !proofs.iter().any(|earlier| earlier.target == proof.target && earlier.verdict == proof.verdict) {
                proofs.push(proof);
            }
        }
        proofs
    }

    fn checks(&self) -> Vec<Check> {
        let mut checks = Vec::from_iter(self.domain());
        let mut changes = Changes::new(self.procedure, self.survey);
        let mut presumed = Changes::new(self.procedure, self.survey).presuming();
        for (index, touch) in self.survey.touches.iter().enumerate() {
            let [variants, presumed] = [&mut changes, &mut presumed].map(|changes| {
                changes.advance_to(index);
                let mut variants = Demands { touch, browser: self.browser(touch), changes }.variants();
                variants.retain(|widgets| widgets.iter().all(|own| !own.is_empty()));
                variants
            });
            if !variants.is_empty() {
                let (step, target, span) = (touch.step + 1, touch.path.clone(), touch.span.clone());
                checks.push(Check { step, target, span, variants, presumed: need(&presumed) });
            }
        }
        checks
    }

    /// A new record need not be one that the view lists.
    fn domain(&self) -> Option<Check> {
        let action = &self.procedure.action;
        let view = self.survey.application.action(action)?.as_view().filter(|_| !self.procedure.new)?;
        let written = view.domain.as_ref().filter(|domain| !domain.text.is_empty())?;
        let condition = Domain { server: Server::new(self.procedure, self.survey), view }.translate(written);
        let demand = Demand {
            lock: "a view that does not list the record",
            source: format!("domain=\"{}\"", written.text.split_whitespace().collect::<Vec<_>>().join(" ")),
            span: written.span.clone(),
            translation: condition.clone(),
            condition: condition.clone(),
        };
        let (target, span) = (action.value.clone(), action.span.clone());
        Some(Check { step: 0, target, span, variants: vec![vec![vec![demand]]], presumed: condition })
    }

    /// `need` is what it will be compared with.
    fn guard(&self, need: &Condition) -> Condition {
        server::guard(self.procedure, self.survey, need)
    }

    fn before_new(&self) -> BeforeNew<'a> {
        BeforeNew { procedure: self.procedure, survey: self.survey }
    }

    fn load_effects(&self) -> Option<Effects<'a>> {
        let hook = self.survey.triggers.iter().find(|trigger| trigger.step.is_none())?;
        Some(Effects::of(&self.survey.application, &hook.chain))
    }

    /// What `onNew` may bring about is beyond a guard, which must also pass before it.
    fn left_to_on_new(&self, need: Condition) -> Condition {
        let Some(effects) = self.procedure.new.then(|| self.load_effects()).flatten() else { return need };
        Condition::all(need.conjuncts().iter().map(|part| {
            let mut fields = part.subjects().into_iter().flat_map(|subject| subject.fields());
            match fields.find(|field| effects.code.is_some() || effects.writes_to(field)) {
                Some(field) if !self.before_new().allows(&part.clone().known_part()) => Condition::Unknown(format!(
                    "it depends on what `onNew` gives `{field}`, and a guard must also pass before that"
                )),
                _ => part.clone(),
            }
        }))
    }

    /// Whether a client expression of the record's form is surely false once the steps have set their values.
    pub fn rules_out(&self, code: &Code) -> bool {
        let Some(touch) = self.survey.touches.iter().find(|touch| touch.owner.is_none()) else { return false };
        let mut changes = Changes::new(self.procedure, self.survey);
        changes.advance_to(self.survey.touches.len());
        let need = changes.apply(self.browser(touch).translate(code)).negated();
        surely_implies(&self.guard(&need), &need)
    }

    fn browser(&self, touch: &'a Touch) -> Browser<'a> {
        let application = &self.survey.application;
        let view = application.action(&self.procedure.action).and_then(|action| action.as_view());
        let is_tab = touch.owner.is_none() && view.is_some_and(|view| view.param("popup").is_none());
        let is_popup = is_tab.then_some(false);
        Browser { application, form: &touch.form, is_new: self.procedure.new, is_popup, is_readonly: None }
    }

    fn prove(&self, check: &Check) -> Option<GuardProof> {
        let Check { step, target, span, variants, .. } = check;
        let mut limits: Vec<GuardLimit> = Vec::new();
        for limit in variants.iter().flatten().flatten().map(GuardLimit::of) {
            if !limits.contains(&limit) {
                limits.push(limit);
            }
        }
        let need = self.left_to_on_new(need(variants));
        let guard = self.guard(&Condition::all([need.clone(), check.presumed.clone()]));
        let (verdict, message, example) = match implies(&guard, &need) {
            Implication::Holds => {
                (GuardVerdict::Covered, format!("whenever the guard passes, a user can use `{target}`"), None)
            }
            Implication::Doubtful(reason) => (GuardVerdict::CannotTell, reason, None),
            Implication::Refuted(example) => match entangled(&example) {
                Some(test) => (GuardVerdict::CannotTell, format!("`{test}` is no simple comparison"), None),
                None => (GuardVerdict::NotCovered, self.refutation(check, &need, &example)?, Some(example)),
            },
        };
        let is_plain_enough =
            verdict == GuardVerdict::Covered || (self.procedure.new && verdict == GuardVerdict::CannotTell);
        let needs_a_when = self.procedure.when.is_none() && *step > 0 && is_plain_enough;
        let clause = (verdict != GuardVerdict::Covered).then(|| self.missing_clause(&guard, check)).flatten();
        let clause = clause.or_else(|| needs_a_when.then(|| self.plain_guard()).flatten());
        let values = example.iter().flat_map(|example| &example.values);
        Some(GuardProof {
            step: *step,
            target: target.clone(),
            verdict,
            message,
            limits,
            example: values.map(|(subject, value)| (subject.name(), value.to_json())).collect(),
            fix: clause.as_ref().and_then(|clause| fix::adding(self.procedure, clause)),
            clause: clause.map(|clause| clause.to_string()),
            location: span.location(),
            span: span.clone(),
        })
    }

    fn refutation(&self, check: &Check, need: &Condition, example: &Example) -> Option<String> {
        let unusable = check.variants.iter().find(|widgets| example.decides(&usable(widgets)) == Some(false))?;
        let unmet = |demand: &&Demand| example.decides(&demand.condition) == Some(false);
        let Demand { lock, source, .. } = unusable.iter().flatten().find(unmet)?;
        let passes = match (describe(example, need), &self.procedure.when) {
            (Some(values), Some(_)) => format!("with {values} the guard passes, but "),
            (Some(values), None) => format!("with {values}, "),
            (None, _) => "whatever the guard says, ".to_owned(),
        };
        Some(format!("{passes}`{}` is {lock} ({source})", check.target))
    }
}

/// A test that the example takes to go either way, though the example's own values may settle it.
fn entangled(example: &Example) -> Option<&str> {
    let subjects = || example.values.iter().map(|(subject, _)| subject);
    let mut bound = subjects().filter(|subject| matches!(subject.sort, Sort::Opaque { is_free: false, .. }));
    let test = bound.find(|test| {
        let mut others = subjects().filter(|other| other.path != test.path).flat_map(|other| other.fields());
        others.any(|field| test.fields().contains(&field))
    });
    test.map(|test| test.path.as_str())
}

fn need(variants: &[Variant]) -> Condition {
    Condition::all(variants.iter().map(usable))
}

fn usable(widgets: &Variant) -> Condition {
    Condition::any(widgets.iter().map(|demands| Condition::all(demands.iter().map(|demand| demand.condition.clone()))))
}

impl GuardLimit {
    fn of(Demand { source, span, translation, .. }: &Demand) -> Self {
        let translation = translation.doubt().is_none().then(|| translation.to_string());
        Self { source: source.clone(), translation, location: span.location() }
    }
}
