//! A browser's expression as a condition on the record, where JavaScript and Groovy can be made to agree exactly.

use std::rc::Rc;

use greenroom_application::{Application, Code, Form};
use greenroom_script::{Operator, Shape, Term};

use super::condition::{Comparison, Condition, Operand};
use super::subject::{Sort, Subject, Value};

/// Says what cannot be translated, and why.
type Translated<T> = Result<T, String>;

#[derive(Clone, Copy)]
pub(crate) struct Browser<'a> {
    pub application: &'a Application,
    pub form: &'a Form,
    /// A field that a new record lacks is undefined, which is not quite null.
    pub is_new: bool,
    /// `$popup()` and `$readonly()`, where they are known.
    pub is_popup: Option<bool>,
    pub is_readonly: Option<bool>,
}

/// A field as an operand, and whether `$number` converts it.
struct Read {
    subject: Rc<Subject>,
    is_converted: bool,
}

impl Browser<'_> {
    pub fn translate(&self, code: &Code) -> Condition {
        match code.script() {
            Ok(script) => self.truth(&script.term(), &code.text),
            Err(error) => Condition::Unknown(format!("`{}` does not parse: {error}", code.text)),
        }
    }

    fn truth(&self, term: &Term, text: &str) -> Condition {
        let inner = |term| self.truth(term, text);
        match &term.shape {
            Shape::Not(operand) => inner(operand).negated(),
            Shape::Binary { operator: Operator::And, left, right } => Condition::all([inner(left), inner(right)]),
            Shape::Binary { operator: Operator::Or, left, right } => Condition::any([inner(left), inner(right)]),
            _ => self.test(term).unwrap_or_else(|reason| {
                let part = text.get(term.range.clone()).unwrap_or(text);
                Condition::Unknown(if reason.is_empty() { format!("`{part}` is no simple comparison") } else { reason })
            }),
        }
    }

    /// An empty reason stands for a shape that is not understood.
    fn test(&self, term: &Term) -> Translated<Condition> {
        if let Some(value) = literal(term) {
            return Ok(Condition::Always(value.is_truthy()));
        }
        let known = |truth: Option<bool>, name: &str| {
            truth.map(Condition::Always).ok_or_else(|| format!("`{name}()` depends on how the form is shown"))
        };
        match &term.shape {
            Shape::Binary { operator, left, right } => self.comparison(*operator, left, right),
            Shape::Call { target, name, arguments, .. } => match (target.as_deref(), name.as_str(), &arguments[..]) {
                (None, "$popup", []) => known(self.is_popup, name),
                (None, "$readonly", []) => known(self.is_readonly, name),
                (None, "$contains", [list, item]) | (Some(list), "includes", [item]) => self.membership(list, item),
                _ => self.read(term).map(truth),
            },
            _ => self.read(term).map(truth),
        }
    }

    fn comparison(&self, operator: Operator, left: &Term, right: &Term) -> Translated<Condition> {
        let comparison = Comparison::of(operator).ok_or_else(String::new)?;
        let is_strict = matches!(operator, Operator::Identical | Operator::NotIdentical);
        let (term, comparison, value) = match (literal(left), literal(right)) {
            (_, Some(value)) => (left, comparison, value),
            (Some(value), None) => (right, comparison.mirrored(), value),
            (None, None) => return between_fields(self.read(left)?, comparison, self.read(right)?, is_strict),
        };
        if let Shape::Call { target: Some(list), name, arguments, .. } = &term.shape
            && let ("indexOf", [item], Value::Number(_)) = (name.as_str(), &arguments[..], &value)
        {
            // Only a test that tells -1 from every position is about membership.
            let holds = |index: f64| comparison.holds(&Value::Number(index), &value);
            let is_membership = holds(-1.0) != holds(0.0) && holds(0.0) == holds(f64::MAX);
            return if is_membership {
                Ok(self.membership(list, item)?.negated_if(holds(-1.0)))
            } else {
                Err(String::new())
            };
        }
        let read = self.read(term)?;
        if comparison.is_equality() {
            Ok(equality(&read, value, is_strict)?.negated_if(comparison == Comparison::NotEqual))
        } else {
            self.order(&read.subject, comparison, value)
        }
    }

    fn membership(&self, list: &Term, item: &Term) -> Translated<Condition> {
        let Shape::List(items) = &list.shape else { return Err(String::new()) };
        let read = self.read(item)?;
        let tests = items.iter().map(|item| equality(&read, literal(item).ok_or_else(String::new)?, true));
        tests.collect::<Translated<Vec<_>>>().map(Condition::any)
    }

    /// JavaScript takes null as 0 and finds undefined in no order, where Groovy puts null below everything.
    fn order(&self, subject: &Rc<Subject>, comparison: Comparison, value: Value) -> Translated<Condition> {
        if !subject.is_number() || !matches!(value, Value::Number(_)) {
            return Err(String::new());
        }
        let (in_browser, in_groovy) =
            (comparison.holds(&Value::Number(0.0), &value), comparison.holds(&Value::Null, &value));
        if subject.nullable && in_browser && self.is_new {
            return Err(format!("`{}` may be null or undefined on a new record, which differ here", subject.path));
        }
        let plain = Condition::Compare(Rc::clone(subject), comparison, Operand::Value(value));
        let (own, holds_for_null) = match (subject.nullable, in_browser, in_groovy) {
            (true, true, false) => (Condition::any([Condition::is_set(subject).negated(), plain]), true),
            (true, false, true) => (Condition::all([Condition::is_set(subject), plain]), false),
            _ => (plain, in_groovy),
        };
        Ok(Condition::all(subject.parent.iter().filter(|_| holds_for_null).map(Condition::is_set).chain([own])))
    }

    fn read(&self, term: &Term) -> Translated<Read> {
        let plain = |subject| Read { subject, is_converted: false };
        let Shape::Call { target: None, name, arguments, .. } = &term.shape else {
            return self.subject(&term.path().ok_or_else(String::new)?).map(plain);
        };
        match (name.as_str(), &arguments[..]) {
            ("$get", [Term { shape: Shape::Text(path), .. }]) => {
                self.subject(&path.split('.').collect::<Vec<_>>()).map(plain)
            }
            ("$number" | "Number", [operand]) => {
                let read = Read { is_converted: true, ..self.read(operand)? };
                if read.subject.is_number() { Ok(read) } else { Err(String::new()) }
            }
            _ => Err(String::new()),
        }
    }

    fn subject(&self, names: &[&str]) -> Translated<Rc<Subject>> {
        let dotted = names.join(".");
        let subject = match names {
            [name] => Subject::root(self.application, &self.form.model, name, self.is_new),
            [owner @ .., "length"] if self.subject(owner)?.size().is_some() => {
                return self.subject(owner)?.size().ok_or_else(String::new);
            }
            [owner @ .., name] => self.subject(owner)?.child(self.application, name),
            [] => None,
        };
        let subject =
            subject.ok_or_else(|| format!("`{dotted}` is no stored field that a guard can read in the same way"))?;
        if self.is_fetched(&dotted) || names.last() == Some(&"id") {
            Ok(subject)
        } else {
            Err(format!("the form does not show `{dotted}`, so a browser may not have its value"))
        }
    }

    fn is_fetched(&self, path: &str) -> bool {
        let leads_to =
            |name: &str| name.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let mut depended =
            self.form.widgets().filter_map(|widget| widget.attribute("depends")).flat_map(|names| names.split(','));
        self.form.fields().any(|field| !field.widgets.is_empty() && leads_to(&field.name))
            || (!path.contains('.') && depended.any(|name| name.trim() == path))
    }
}

fn literal(term: &Term) -> Option<Value> {
    match &term.shape {
        Shape::Name(name) if name == "undefined" => Some(Value::Null),
        shape => super::server::plain_literal(shape),
    }
}

/// A browser gets a decimal as text, so that even zero is true; and any list is.
fn truth(Read { subject, is_converted }: Read) -> Condition {
    match subject.sort {
        Sort::Decimal if !is_converted => Condition::is_set(&subject),
        Sort::Collection => Condition::is_set(&subject),
        _ => Condition::truth(&subject),
    }
}

fn equality(Read { subject, is_converted }: &Read, value: Value, is_strict: bool) -> Translated<Condition> {
    let whole = |text: &str| text.parse::<i32>().ok().map(|number| Value::Number(number.into()));
    let value = match (&subject.sort, value) {
        (_, Value::Null) if is_strict || *is_converted => None,
        (_, Value::Number(0.0)) if *is_converted && subject.can_be_null() => None,
        (Sort::Decimal, Value::Number(_)) if is_strict && !is_converted => None,
        (Sort::Integer | Sort::Long, Value::Text(text)) if !is_strict && !is_converted => whole(&text),
        (Sort::Enum(declared, _), Value::Text(name)) if declared.item(&name).is_none() => {
            return Ok(Condition::Always(false));
        }
        (Sort::Enum(..), Value::Text(name)) => Some(Value::Constant(name)),
        (_, value) => subject.accepts(&value).then_some(value),
    };
    value.map(|value| Condition::equals(subject, value)).ok_or_else(String::new)
}

/// Two decimals are compared as text, unless one is converted.
fn between_fields(left: Read, comparison: Comparison, right: Read, is_strict: bool) -> Translated<Condition> {
    let texts = [&left, &right].map(|read| matches!(read.subject.sort, Sort::Decimal) && !read.is_converted);
    let is_numeric = if is_strict { texts == [false; 2] } else { texts != [true; 2] };
    if is_numeric && [&left, &right].iter().all(|read| read.subject.is_number() && !read.subject.can_be_null()) {
        Ok(Condition::Compare(left.subject, comparison, Operand::Subject(right.subject)))
    } else {
        Err(String::new())
    }
}
