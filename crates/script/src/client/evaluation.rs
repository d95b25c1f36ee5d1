use std::cmp::Ordering;
use std::rc::Rc;
use std::sync::Arc;

use super::value::Js;
use super::{ClientScope, dates, helpers, methods, type_error};
use crate::syntax::{Binary, Function, Kind, Literal, Node, Unary};
use crate::{Error, Result, budget};

const REFUSED: [&str; 5] = ["this", "window", "self", "eval", "constructor"];

pub(super) struct Browser<'a> {
    pub scope: &'a ClientScope<'a>,
    /// The parameters of the arrow functions under way.
    parameters: Vec<(Arc<str>, Js)>,
}

impl<'a> Browser<'a> {
    pub(super) fn new(scope: &'a ClientScope<'a>) -> Self {
        Self { scope, parameters: Vec::new() }
    }

    pub(super) fn eval(&mut self, node: &Node) -> Result<Js> {
        budget::step().and_then(|()| self.dispatch(node)).map_err(|error| error.at(&node.range))
    }

    fn dispatch(&mut self, node: &Node) -> Result<Js> {
        match &node.kind {
            Kind::Literal(literal) => Ok(literal_value(literal)),
            Kind::Name(name) => self.read(name),
            Kind::Interpolated(parts) => self.interpolate(parts),
            Kind::List(items) => self.values(items).map(Js::array),
            Kind::Map(entries) => self.object(entries),
            Kind::Property { target, name, .. } => self.eval(target).map(|target| target.member(&name.text)),
            Kind::Index { target, index, .. } => {
                self.eval(target).and_then(|target| Ok(target.member(&self.eval(index)?.text())))
            }
            Kind::Call { target, name, arguments, .. } => self.call(target.as_deref(), &name.text, arguments),
            Kind::Filter { value, name, arguments } => {
                self.eval(value).and_then(|value| helpers::filter(&name.text, &value, &self.values(arguments)?))
            }
            Kind::New { class, arguments } => self.construct(&class.text, arguments),
            Kind::Unary { operator, operand } => self.eval(operand).and_then(|operand| unary(*operator, &operand)),
            Kind::Binary { operator, left, right } => self.binary(*operator, left, right),
            Kind::Conditional { condition, then, otherwise } => {
                let branch = if self.eval(condition)?.is_truthy() { Some(&**then) } else { otherwise.as_deref() };
                branch.map_or(Ok(Js::Undefined), |branch| self.eval(branch))
            }
            _ => Err(Error::lacking("this construct in a client expression")),
        }
    }

    pub(super) fn read(&self, name: &str) -> Result<Js> {
        if let Some((_, value)) = self.parameters.iter().rfind(|(known, _)| &**known == name) {
            return Ok(value.clone());
        }
        let text = |text: Option<&str>| text.map_or(Js::Undefined, Js::from);
        Ok(match (name, Js::of(self.scope.record.get(name))) {
            _ if REFUSED.contains(&name) => return Err(type_error(format!("an expression may not use `{name}`"))),
            ("id", Js::Number(temporary)) if temporary < 0.0 => Js::Null,
            ("NaN", _) => Js::Number(f64::NAN),
            ("Infinity", _) => Js::Number(f64::INFINITY),
            ("$user", _) => text(self.scope.user),
            ("$group", _) => text(self.scope.group),
            ("$userId", _) => self.scope.user_id.map_or(Js::Undefined, |id| Js::Number(id as f64)),
            ("$attrs", Js::Undefined) => helpers::parsed(self.read("attrs")?),
            (_, value) => value,
        })
    }

    /// A missing value is written as nothing.
    fn interpolate(&mut self, parts: &[Node]) -> Result<Js> {
        Ok(self.values(parts)?.iter().filter(|part| !part.is_nullish()).map(Js::text).collect::<String>().into())
    }

    fn values(&mut self, nodes: &[Node]) -> Result<Vec<Js>> {
        let mut values = Vec::new();
        for node in nodes {
            match &node.kind {
                Kind::Spread(items) => match self.eval(items)? {
                    Js::Array(items) => values.extend(items.iter().map(Js::from)),
                    other => return Err(type_error(format!("`...` needs a list, not {}", other.type_name()))),
                },
                _ => values.push(self.eval(node)?),
            }
        }
        Ok(values)
    }

    fn object(&mut self, entries: &[(Option<Node>, Node)]) -> Result<Js> {
        let keyed = entries.iter().filter_map(|(key, value)| Some((key.as_ref()?, value)));
        let fields = keyed.map(|(key, value)| Ok((self.eval(key)?.text(), self.eval(value)?.to_json())));
        Ok(Js::Object(Rc::new(fields.collect::<Result<_>>()?)))
    }

    fn construct(&mut self, class: &str, arguments: &[Node]) -> Result<Js> {
        match (class, &self.values(arguments)?[..]) {
            ("RegExp", [source]) => Js::regex(&source.text(), ""),
            ("RegExp", [source, flags]) => Js::regex(&source.text(), &flags.text()),
            _ => Err(type_error(format!("`{class}` is not available to an expression"))),
        }
    }

    fn call(&mut self, target: Option<&Node>, name: &str, arguments: &[Node]) -> Result<Js> {
        let Some(target) = target else {
            return self.values(arguments).and_then(|arguments| helpers::function(self, name, &arguments));
        };
        if matches!(&target.kind, Kind::Name(class) if &**class == "Object") {
            return helpers::of_object(name, &self.values(arguments)?);
        }
        match (self.eval(target)?, arguments) {
            (Js::Undefined | Js::Null, _) => Ok(Js::Undefined),
            (Js::Array(items), [Node { kind: Kind::Closure(callback), .. }, rest @ ..]) => {
                let rest = self.values(rest)?;
                methods::with_callback(self, &items, name, callback, &rest)
            }
            (Js::Moment(moment), _) => self
                .values(arguments)
                .and_then(|arguments| dates::method(self.scope, moment.as_ref(), name, &arguments)),
            (target, _) => methods::call(&target, name, &self.values(arguments)?),
        }
    }

    pub(super) fn apply(&mut self, function: &Function, arguments: Vec<Js>) -> Result<Js> {
        let outer = self.parameters.len();
        let names = function.parameters.iter().flatten().map(|parameter| parameter.name.clone());
        self.parameters.extend(names.zip(arguments.into_iter().chain(std::iter::repeat(Js::Undefined))));
        let result = self.eval(&function.body);
        self.parameters.truncate(outer);
        result
    }

    fn binary(&mut self, operator: Binary, left: &Node, right: &Node) -> Result<Js> {
        let left = self.eval(left)?;
        let is_settled = match operator {
            Binary::And => !left.is_truthy(),
            Binary::Or => left.is_truthy(),
            Binary::Coalesce => !left.is_nullish(),
            _ => return binary(operator, &left, &self.eval(right)?),
        };
        if is_settled { Ok(left) } else { self.eval(right) }
    }
}

fn literal_value(literal: &Literal) -> Js {
    match literal {
        Literal::Bool(truth) => Js::Bool(*truth),
        Literal::Double(number) => Js::Number(*number),
        Literal::Str(text) => (**text).into(),
        _ => Js::Null,
    }
}

fn unary(operator: Unary, operand: &Js) -> Result<Js> {
    Ok(match operator {
        Unary::Not => Js::Bool(!operand.is_truthy()),
        Unary::Minus => Js::Number(-operand.number()),
        Unary::Plus => Js::Number(operand.number()),
        Unary::Complement => Js::Number(f64::from(!bits(operand))),
        Unary::TypeOf => operand.type_name().into(),
        Unary::Empty => return Err(Error::lacking("`empty` in a client expression")),
    })
}

fn bits(value: &Js) -> i32 {
    value.number() as i64 as i32
}

pub(super) fn binary(operator: Binary, left: &Js, right: &Js) -> Result<Js> {
    let ordered = |holds: fn(Ordering) -> bool| Js::Bool(left.order(right).is_some_and(holds));
    Ok(match operator {
        Binary::Equal => Js::Bool(left.equals(right)),
        Binary::NotEqual => Js::Bool(!left.equals(right)),
        Binary::Identical => Js::Bool(left.is(right)),
        Binary::NotIdentical => Js::Bool(!left.is(right)),
        Binary::Less => ordered(Ordering::is_lt),
        Binary::LessOrEqual => ordered(Ordering::is_le),
        Binary::Greater => ordered(Ordering::is_gt),
        Binary::GreaterOrEqual => ordered(Ordering::is_ge),
        Binary::In if matches!(right, Js::Array(_) | Js::Object(_)) => {
            Js::Bool(!matches!(right.member(&left.text()), Js::Undefined))
        }
        Binary::In => return Err(type_error("`in` needs an object")),
        Binary::Add if left.is_textual() || right.is_textual() => (left.text() + &right.text()).into(),
        _ => Js::Number(match operator {
            Binary::Add => left.number() + right.number(),
            Binary::Subtract => left.number() - right.number(),
            Binary::Multiply => left.number() * right.number(),
            Binary::Divide => left.number() / right.number(),
            Binary::Remainder => left.number() % right.number(),
            Binary::Power => left.number().powf(right.number()),
            Binary::BitAnd => (bits(left) & bits(right)).into(),
            Binary::BitOr => (bits(left) | bits(right)).into(),
            Binary::BitXor => (bits(left) ^ bits(right)).into(),
            _ => return Err(Error::lacking("this operator in a client expression")),
        }),
    })
}
