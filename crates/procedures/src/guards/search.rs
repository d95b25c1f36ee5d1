//! Looks for a record on which one condition holds and another does not, by trying the samples of each field in turn.

use std::cell::Cell;
use std::rc::Rc;

use super::condition::{Condition, Operand};
use super::samples::samples;
use super::subject::{Subject, Value};

/// Tests evaluated in one search. Real guards take a few hundred, and the check runs at each keystroke.
const MAX_WORK: usize = 200_000;
const MAX_FIELDS: usize = 64;

pub(crate) enum Implication {
    Holds,
    Refuted(Example),
    Doubtful(String),
}

/// The values that matter. Any other field may hold anything.
#[derive(Default)]
pub(crate) struct Example {
    pub values: Vec<(Rc<Subject>, Value)>,
    work: Cell<usize>,
}

/// What a condition can still do, given the values so far.
#[derive(Default)]
struct Outcomes<'c> {
    /// Whether it can be false, and whether it can be true.
    can_be: [bool; 2],
    can_throw: bool,
    /// A field without a value that could settle it, and an unknown part that could.
    open: Option<&'c Rc<Subject>>,
    doubt: Option<&'c str>,
}

pub(crate) fn implies(premise: &Condition, conclusion: &Condition) -> Implication {
    let leaves = [premise.leaves(), conclusion.leaves()].concat();
    let mut search = Search { premise, conclusion, leaves, example: Example::default(), doubt: None };
    if search.finds_example() {
        return Implication::Refuted(search.example);
    }
    search.doubt.map_or(Implication::Holds, |reason| Implication::Doubtful(reason.to_owned()))
}

pub(crate) fn surely_implies(premise: &Condition, conclusion: &Condition) -> bool {
    matches!(implies(premise, conclusion), Implication::Holds)
}

struct Search<'c> {
    premise: &'c Condition,
    conclusion: &'c Condition,
    leaves: Vec<&'c Condition>,
    example: Example,
    doubt: Option<&'c str>,
}

impl Search<'_> {
    fn finds_example(&mut self) -> bool {
        if self.example.work.get() > MAX_WORK || self.example.values.len() > MAX_FIELDS {
            self.doubt.get_or_insert("there are too many cases to try");
            return false;
        }
        let (premise, conclusion) = (self.example.outcomes(self.premise), self.example.outcomes(self.conclusion));
        if !premise.can_be(true) || !conclusion.can_be(false) {
            return false;
        }
        if premise.is_settled() && conclusion.is_settled() {
            return true;
        }
        let Some(subject) = conclusion.open.or(premise.open) else {
            self.doubt = self.doubt.or(conclusion.doubt).or(premise.doubt);
            return false;
        };
        for value in samples(subject, &self.leaves) {
            self.example.values.push((Rc::clone(subject), value));
            if self.finds_example() {
                return true;
            }
            self.example.values.pop();
        }
        false
    }
}

impl Example {
    pub fn of(subject: &Rc<Subject>, value: Value) -> Self {
        Self { values: vec![(Rc::clone(subject), value)], ..Self::default() }
    }

    /// The condition's truth, where these values settle it.
    pub fn decides(&self, condition: &Condition) -> Option<bool> {
        let outcomes = self.outcomes(condition);
        outcomes.is_settled().then(|| outcomes.can_be(true))
    }

    /// Whether the condition is false or throws, whatever else the record holds.
    pub fn rules_out(&self, condition: &Condition) -> bool {
        !self.outcomes(condition).can_be(true)
    }

    /// The error is the first field on the way that has no value yet.
    fn value<'c>(&self, subject: &'c Rc<Subject>) -> Result<&Value, &'c Rc<Subject>> {
        if subject.parent.as_ref().map(|parent| self.value(parent)).transpose()? == Some(&Value::Null) {
            return Ok(&Value::Null);
        }
        self.values.iter().find(|(known, _)| known.path == subject.path).map(|(_, value)| value).ok_or(subject)
    }

    fn outcomes<'c>(&self, condition: &'c Condition) -> Outcomes<'c> {
        self.work.set(self.work.get() + 1);
        let truth = match condition {
            Condition::All(parts) => return self.in_turn(parts, true),
            Condition::Any(parts) => return self.in_turn(parts, false),
            Condition::Throws => return Outcomes { can_throw: true, ..Outcomes::default() },
            Condition::Unknown(reason) => {
                return Outcomes { can_be: [true; 2], doubt: Some(reason), ..Outcomes::default() };
            }
            Condition::Always(truth) => Ok(*truth),
            Condition::Truth(subject, truth) => self.value(subject).map(|value| value.is_truthy() == *truth),
            Condition::Compare(subject, comparison, operand) => self.value(subject).and_then(|left| match operand {
                Operand::Value(right) => Ok(comparison.holds(left, right)),
                Operand::Subject(right) => Ok(comparison.holds(left, self.value(right)?)),
            }),
        };
        match truth {
            Ok(truth) => Outcomes { can_be: [!truth, truth], ..Outcomes::default() },
            Err(open) => Outcomes { can_be: [true; 2], open: Some(open), ..Outcomes::default() },
        }
    }

    /// `goes_on` is the truth of a part that leads to the next: true for `&&`.
    fn in_turn<'c>(&self, parts: &'c [Condition], goes_on: bool) -> Outcomes<'c> {
        let mut whole = Outcomes::default();
        for part in parts {
            let part = self.outcomes(part);
            whole.can_be[usize::from(!goes_on)] |= part.can_be(!goes_on);
            whole.can_be[usize::from(goes_on)] = part.can_be(goes_on);
            whole.can_throw |= part.can_throw;
            (whole.open, whole.doubt) = (whole.open.or(part.open), whole.doubt.or(part.doubt));
            if !part.can_be(goes_on) {
                break;
            }
        }
        if whole.is_settled() { Outcomes { open: None, doubt: None, ..whole } } else { whole }
    }
}

impl Outcomes<'_> {
    fn can_be(&self, truth: bool) -> bool {
        self.can_be[usize::from(truth)]
    }

    fn is_settled(&self) -> bool {
        self.can_be.iter().chain([&self.can_throw]).filter(|possible| **possible).count() == 1
    }
}
