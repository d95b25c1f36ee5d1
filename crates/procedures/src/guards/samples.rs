//! The few values of a field that stand for all of them: one from each class that the conditions can tell apart.

use super::condition::{Condition, Operand};
use super::subject::{Sort, Subject, Value};

/// `leaves` are the tests of every condition under study. The more natural values come first, and null last.
pub(super) fn samples(subject: &Subject, leaves: &[&Condition]) -> Vec<Value> {
    let mut values: Vec<Value> = match &subject.sort {
        Sort::Boolean | Sort::Opaque { .. } => vec![Value::Bool(false), Value::Bool(true)],
        Sort::Enum(declared, _) => declared.items.iter().map(|item| Value::Constant(item.name.clone())).collect(),
        Sort::Reference(_) | Sort::Collection | Sort::Other => vec![Value::Present],
        Sort::Text => texts(subject, leaves).into_iter().map(Value::Text).collect(),
        Sort::Integer | Sort::Long | Sort::Decimal => numbers(subject, leaves).into_iter().map(Value::Number).collect(),
    };
    if subject.nullable {
        // An empty text is rarely stored, so null makes the better example.
        values.insert(values.len() - usize::from(matches!(subject.sort, Sort::Text)), Value::Null);
    }
    values
}

fn compared_with<'a>(leaves: &[&'a Condition], is_wanted: impl Fn(&Subject) -> bool) -> Vec<&'a Value> {
    let value = |leaf: &&'a Condition| match leaf {
        Condition::Compare(subject, _, Operand::Value(value)) if is_wanted(subject) => Some(value),
        _ => None,
    };
    leaves.iter().filter_map(value).collect()
}

/// Each text that is named, one that is not, and the empty one.
fn texts(subject: &Subject, leaves: &[&Condition]) -> Vec<String> {
    let mut named: Vec<String> = Vec::new();
    for value in compared_with(leaves, |other| other.path == subject.path) {
        if let Value::Text(text) = value
            && !text.is_empty()
            && !named.contains(text)
        {
            named.push(text.clone());
        }
    }
    let mut others = subject.options.iter().cloned().chain((1..).map(|length| "x".repeat(length)));
    let other = others.find(|text| !text.is_empty() && !named.contains(text));
    named.into_iter().chain(other).chain([String::new()]).collect()
}

/// Each bound, and enough numbers in each gap to put all the fields that are compared with one another in any order.
fn numbers(subject: &Subject, leaves: &[&Condition]) -> Vec<f64> {
    let pairs = leaves.iter().filter(|leaf| matches!(leaf, Condition::Compare(_, _, Operand::Subject(_))));
    let mut linked: Vec<&str> = pairs.flat_map(|pair| pair.subjects()).map(|subject| subject.path.as_str()).collect();
    linked.sort_unstable();
    linked.dedup();
    if !linked.contains(&subject.path.as_str()) {
        linked = vec![subject.path.as_str()];
    }
    let mut bounds = vec![0.0];
    for value in compared_with(leaves, |other| linked.contains(&other.path.as_str())) {
        if let Value::Number(number) = value {
            bounds.push(*number);
        }
    }
    let reach = linked.len() as i32;
    let around = |bound: &f64| {
        let (below, above) = (bound.floor(), bound.ceil());
        (0..=reach).flat_map(move |step| [below - f64::from(step), above + f64::from(step)])
    };
    let mut numbers: Vec<f64> = bounds.iter().flat_map(around).collect();
    if matches!(subject.sort, Sort::Decimal) {
        numbers = sorted([numbers, bounds].concat());
        let between = |pair: &[f64]| {
            let (low, width) = (pair[0], (pair[1] - pair[0]) / f64::from(reach + 1));
            (1..=reach).map(move |step| low + width * f64::from(step))
        };
        numbers.extend(numbers.windows(2).flat_map(between).collect::<Vec<_>>());
    }
    let options: Vec<f64> = subject.options.iter().filter_map(|text| text.parse::<i32>().ok()).map(f64::from).collect();
    let mut numbers = sorted(numbers);
    numbers.retain(|number| subject.least.is_none_or(|least| *number >= least));
    numbers.sort_by_key(|number| (!options.contains(number), *number < 0.0, number.fract() != 0.0));
    numbers
}

fn sorted(mut numbers: Vec<f64>) -> Vec<f64> {
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    numbers
}
