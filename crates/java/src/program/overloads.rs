//! Choosing among overloads, by static types when a method is lowered, or by the classes of values when it runs.

use super::{MethodId, Program, Type, known};

/// Whether an argument suits a parameter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    No,
    /// A type is unknown, or a class is missing.
    Maybe,
    Yes,
}

impl From<bool> for Fit {
    fn from(fits: bool) -> Self {
        if fits { Self::Yes } else { Self::No }
    }
}

/// Java looks for an overload three times, and allows more each time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Strict,
    Boxing,
    Packing,
}

pub(crate) struct Choice {
    /// Those that no other is more specific than, nearest first. There is at least one.
    pub best: Vec<MethodId>,
    pub phase: Phase,
    /// Whether another would perhaps be chosen if more were known.
    pub is_doubtful: bool,
}

impl Program {
    /// The type that takes argument `index`.
    pub(crate) fn parameter(&self, method: MethodId, index: usize, phase: Phase) -> &Type {
        let parameters = &self.signature(method).parameters;
        match parameters.last().and_then(Type::element) {
            Some(element) if phase == Phase::Packing && index + 1 >= parameters.len() => element,
            _ => parameters.get(index).unwrap_or(&Type::Unknown),
        }
    }

    pub(crate) fn takes(&self, method: MethodId, count: usize, phase: Phase) -> bool {
        let method = self.method(method);
        if phase == Phase::Packing { method.is_varargs && count + 1 >= method.arity } else { count == method.arity }
    }

    /// `fit` tells whether the argument at an index suits a method in a phase.
    pub(crate) fn choose(
        &self,
        candidates: &[MethodId],
        count: usize,
        fit: impl Fn(MethodId, usize, Phase) -> Fit,
    ) -> Option<Choice> {
        let mut possible: Vec<(MethodId, Phase)> = Vec::new();
        let mut first = None;
        for phase in [Phase::Strict, Phase::Boxing, Phase::Packing] {
            let (mut fitting, mut is_sure) = (Vec::new(), false);
            for method in candidates.iter().copied().filter(|method| self.takes(*method, count, phase)) {
                let worst = (0..count).map(|index| fit(method, index, phase)).min().unwrap_or(Fit::Yes);
                if worst != Fit::No {
                    is_sure |= worst == Fit::Yes;
                    fitting.push((method, worst));
                    let entry = (method, if phase == Phase::Packing { phase } else { Phase::Strict });
                    possible.extend((!possible.contains(&entry)).then_some(entry));
                }
            }
            if first.is_none() && !fitting.is_empty() {
                let outdoes = |one, other| {
                    self.is_as_specific(one, other, count, phase) && !self.is_as_specific(other, one, count, phase)
                };
                let best = || fitting.iter().filter(|(one, _)| !fitting.iter().any(|(other, _)| outdoes(*other, *one)));
                let is_doubtful = best().any(|(_, fit)| *fit == Fit::Maybe);
                let with = |wanted| best().filter(move |(_, fit)| *fit == wanted).map(|(method, _)| *method);
                let best: Vec<_> = with(Fit::Yes).chain(with(Fit::Maybe)).collect();
                first = (!best.is_empty()).then_some(Choice { best, phase, is_doubtful });
            }
            if is_sure {
                break;
            }
        }
        first.map(|choice| Choice { is_doubtful: choice.is_doubtful && possible.len() > 1, ..choice })
    }

    fn is_as_specific(&self, method: MethodId, other: MethodId, count: usize, phase: Phase) -> bool {
        let count = count.max(self.method(method).arity).max(self.method(other).arity);
        (0..count).all(|index| {
            let [own, other] = [method, other].map(|method| self.erased(self.parameter(method, index, phase)));
            self.fit(&own, &other, Phase::Strict) == Fit::Yes
        })
    }

    /// By erasure.
    pub(crate) fn fit(&self, from: &Type, to: &Type, phase: Phase) -> Fit {
        let may_box = phase != Phase::Strict;
        match (from, &self.upper(to)) {
            (Type::Void, _) | (_, Type::Void) => Fit::No,
            (Type::Unknown, _) | (_, Type::Unknown) => Fit::Maybe,
            (Type::Primitive(from), Type::Primitive(to)) => from.widens_to(*to).into(),
            (_, Type::Primitive(to)) => {
                (may_box && self.upper(from).unboxed().is_some_and(|from| from.widens_to(*to))).into()
            }
            (Type::Primitive(_), to) if may_box => self.fit(&from.boxed(), to, phase),
            (Type::Primitive(_), _) => Fit::No,
            (Type::Null, _) | (_, Type::Class(known::OBJECT, _)) => Fit::Yes,
            (Type::Variable(variable), to) => {
                let bounds = self.bounds(*variable).iter().map(|bound| self.fit(&self.erased(bound), to, phase));
                bounds.max().unwrap_or(Fit::No)
            }
            (Type::Array(from), Type::Array(to)) => match from.primitive().or(to.primitive()) {
                Some(_) => (from == to).into(),
                None => self.fit(&self.erased(from), &self.erased(to), Phase::Strict),
            },
            (Type::Array(_), Type::Class(to, _)) => [known::SERIALIZABLE, known::CLONEABLE].contains(to).into(),
            (Type::Class(from, _), Type::Class(to, _)) if self.is_subclass(*from, *to) => Fit::Yes,
            // Nothing extends a box or a text, and a library's class extends none of the application's.
            (Type::Class(from, _), Type::Class(to, _)) if *to > known::BIG_DECIMAL => {
                match self.undefined_ancestor(*from) {
                    Some(unknown) if self.fault(unknown).is_some() || self.declaration(*to).is_none() => Fit::Maybe,
                    _ => Fit::No,
                }
            }
            _ => Fit::No,
        }
    }
}
