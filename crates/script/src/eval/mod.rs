//! Walks the tree of a script that runs on the server.

mod closures;
mod el;
mod members;
mod names;
mod operators;
mod run;
mod statements;

use names::Variable;
use run::Run;

use crate::syntax::{Kind, Literal, Node};
use crate::{Dialect, Error, Host, Map, Result, Value, budget};

pub(crate) struct Interpreter<'a> {
    pub run: &'a Run<'a>,
    pub host: &'a dyn Host,
    pub dialect: Dialect,
    /// The declared variables in sight, the innermost last.
    variables: Vec<Variable>,
}

/// Why a node ended without a value. Boxed, since every frame of the walk holds several.
enum Exit {
    Failure(Error),
    Return(Box<Value>),
    Break,
    Continue,
}

type Flow<T = Value> = Result<T, Exit>;

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        Self::Failure(error)
    }
}

pub(crate) fn run(root: &Node, dialect: Dialect, host: &dyn Host) -> Result<Value> {
    let _account = budget::open(budget::Allowance::SCRIPT);
    let value = budget::deeper(|| run::start(host, dialect, |interpreter| interpreter.body(root)))?;
    budget::check_shape(&value, 0).map_err(|error| error.at(&root.range))?;
    Ok(value.plain())
}

/// What `"${value}"` gives. `Display` gives the same, with only the class's name for a host's object.
pub fn text_of(value: &Value, host: &dyn Host) -> Result<String> {
    run::start(host, Dialect::Groovy, |interpreter| interpreter.run.text(value))
}

impl Interpreter<'_> {
    pub(crate) fn text(&self, value: &Value) -> Result<String> {
        let text = self.run.text(value)?;
        budget::allocate(text.len());
        budget::step().map(|()| text)
    }

    fn is_el(&self) -> bool {
        matches!(self.dialect, Dialect::El | Dialect::ElArguments)
    }

    /// Runs a script, or a closure's statements.
    fn body(&mut self, node: &Node) -> Result<Value> {
        match self.eval(node) {
            Ok(value) => Ok(value),
            Err(Exit::Return(value)) => Ok(*value),
            Err(Exit::Failure(error)) => Err(error),
            Err(Exit::Break | Exit::Continue) => {
                let message = "`break` and `continue` need a loop; in a closure, `return` moves on to the next item";
                Err(Error::throws("MultipleCompilationErrorsException", message).at(&node.range))
            }
        }
    }

    fn eval(&mut self, node: &Node) -> Flow {
        let mut result = budget::step().map_err(Exit::from).and_then(|()| budget::with_stack(|| self.dispatch(node)));
        if let Err(Exit::Failure(error)) = &mut result {
            error.range.get_or_insert_with(|| node.range.clone());
        }
        result
    }

    /// Each arm is one call, which keeps this frame small.
    fn dispatch(&mut self, node: &Node) -> Flow {
        match &node.kind {
            Kind::Literal(literal) => Ok(literal_value(literal)),
            Kind::Name(name) => self.read(name).map_err(Exit::from),
            Kind::Interpolated(parts) => self.interpolate(parts),
            Kind::List(items) => self.values(items).map(Value::list),
            Kind::Map(entries) => self.map(entries),
            Kind::Spread(_) => self.values(std::slice::from_ref(node)).map(Value::list),
            Kind::Property { target, name, access } => self.property_node(node, target, name, *access),
            Kind::Index { target, index, access } => self.index_node(target, index, *access),
            Kind::Call { target: Some(target), name, arguments, access } => {
                self.call_node(target, name, arguments, *access)
            }
            Kind::Call { target: None, name, arguments, .. } => self.function_node(name, arguments),
            Kind::MethodPointer { target, name } => {
                self.receiver(target).map(|target| self.method_pointer(target, name))
            }
            Kind::Filter { .. } => Err(Error::lacking("a client expression on the server").into()),
            Kind::New { class, arguments } => self.construct(class, arguments),
            Kind::Unary { operator, operand } => self.unary_node(*operator, operand),
            Kind::Binary { operator, left, right } => self.binary_node(*operator, left, right),
            Kind::Conditional { condition, then, otherwise } => self.conditional(condition, then, otherwise.as_deref()),
            Kind::Cast { value, class, converting } => self.cast(value, class, *converting),
            Kind::InstanceOf { value, class } => self.instance_of(value, class),
            Kind::Assign { target, operator, value } => self.assign(target, *operator, value),
            Kind::Increment { target, method, prefix } => self.increment(target, method, *prefix),
            Kind::Closure(function) => Ok(self.capture(function)),
            Kind::Block(statements) => self.scoped(|interpreter| interpreter.sequence(statements)),
            Kind::Sequence(statements) => self.sequence(statements),
            Kind::Declare { name, class, value } => self.declaration(name, class.as_ref(), value.as_deref()),
            Kind::ForEach { name, items, body } => self.for_each(name, items, body),
            Kind::Loop { condition, update, body, test_first } => {
                self.repeat(condition.as_deref(), update, body, *test_first)
            }
            Kind::Switch { subject, cases } => self.scoped(|interpreter| interpreter.switch(subject, cases)),
            Kind::Try { body, catches, finally } => self.attempt(body, catches, finally.as_deref()),
            Kind::Return(value) => self.leave(value.as_deref()),
            Kind::Throw(value) => self.throw(value),
            Kind::Break => Err(Exit::Break),
            Kind::Continue => Err(Exit::Continue),
            Kind::Import { name, alias } => {
                self.run.imports.borrow_mut().push((name.clone(), alias.clone()));
                Ok(Value::Null)
            }
        }
    }

    fn interpolate(&mut self, parts: &[Node]) -> Flow {
        let mut text = String::new();
        for part in parts {
            match self.eval(part)? {
                Value::Null if self.is_el() => {}
                value => text.push_str(&self.text(&value).map_err(|error| error.at(&part.range))?),
            }
        }
        Ok(Value::GString(text.into()))
    }

    /// The items of a list, or the arguments of a call.
    fn values(&mut self, nodes: &[Node]) -> Flow<Vec<Value>> {
        let mut values = Vec::with_capacity(nodes.len());
        for node in nodes {
            match &node.kind {
                Kind::Spread(items) => values.extend(spread(&self.eval(items)?)?),
                _ => values.push(self.eval(node)?),
            }
        }
        Ok(values)
    }

    fn map(&mut self, entries: &[(Option<Node>, Node)]) -> Flow {
        let map = Map::default();
        for (key, value) in entries {
            let key = key.as_ref().map(|key| self.eval(key)).transpose()?;
            match (key, self.eval(value)?) {
                (Some(key), value) => drop(map.put(self.run, key, value)?),
                (None, Value::Map(other)) => map.put_all(self.run, other.entries())?,
                (None, other) => {
                    return Err(Error::illegal_argument(format!("`*:` needs a map, not {}", other.type_name())).into());
                }
            }
        }
        Ok(map.into())
    }
}

fn spread(value: &Value) -> Result<Vec<Value>> {
    match value.items() {
        Some(items) => budget::afford(items.len(), size_of::<Value>()).map(|()| items),
        None if value.is_null() => Ok(vec![Value::Null]),
        None => Err(Error::illegal_argument(format!("`*` needs a list, not {}", value.type_name()))),
    }
}

fn literal_value(literal: &Literal) -> Value {
    match literal {
        Literal::Null => Value::Null,
        Literal::Bool(truth) => Value::Bool(*truth),
        Literal::Int(number) => Value::Int(*number),
        Literal::Long(number) => Value::Long(*number),
        Literal::BigInt(number) => Value::BigInt(number.clone()),
        Literal::Decimal(number) => Value::Decimal(number.clone()),
        Literal::Double(number) => Value::Double(*number),
        Literal::Str(text) => Value::Str(text.clone()),
    }
}
