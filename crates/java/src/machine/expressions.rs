//! Evaluating expressions. All but the commonest are in functions of their own, which keeps the recursion's frames small.

use greenroom_values::{Class, Closure, Error, List, Primitive, Result, Value, budget, to_string};

use super::objects::{Environment, Instance, Lambda, Reference};
use super::{Locals, Machine};
use crate::code::{Call, Node, Pattern, Slot, Target, Unresolved};
use crate::syntax::{CONSTRUCTOR, Operator, UnaryOperator};
use crate::{ClassId, FieldId, MethodId, operators};

/// Room for the callee's first locals, so that most calls allocate once.
const SPARE_SLOTS: usize = 4;

impl Machine {
    pub(super) fn evaluate(&self, node: &Node, locals: &mut Locals) -> Result<Value> {
        match node {
            Node::Local(slot) => Ok(locals.slots[*slot as usize].clone()),
            Node::Constant(literal) => Ok(literal.into()),
            Node::This => Ok(locals.this.clone()),
            Node::Call(call) => self.evaluate_call(call, locals),
            Node::Field(object, field, slot) => self.evaluate_field(object, *field, *slot, locals),
            Node::Static(field) => self.static_value(*field),
            Node::Assign(parts) => self.assign(parts, locals),
            Node::Update(update) => self.update(update, locals),
            Node::Binary(operator, operands) => self.binary(*operator, operands, locals),
            Node::Convert(to, inner) => self.convert(*to, inner, locals),
            Node::Conditional(parts) => {
                let branch = if self.test(&parts[0], locals)? { &parts[1] } else { &parts[2] };
                self.evaluate(branch, locals)
            }
            Node::And(_) | Node::Or(_) | Node::IsNull(..) => self.test(node, locals).map(Value::Bool),
            Node::Concatenate(parts) => self.concatenate(parts, locals),
            Node::Unresolved(call) => self.evaluate_unresolved(call, locals),
            Node::Unary(operator, inner) => operators::unary(*operator, &self.evaluate(inner, locals)?),
            Node::Same { is_equal, may_be_primitive, operands } => {
                self.same(operands, *may_be_primitive, locals).map(|is| Value::Bool(is == *is_equal))
            }
            Node::NonNull(inner) => self.evaluate(inner, locals)?.non_null().cloned(),
            Node::Cast(to, inner) => self.evaluate(inner, locals).and_then(|value| self.cast(value, to)),
            Node::Matches(inner, pattern) => {
                self.evaluate(inner, locals).and_then(|value| self.matches(value, pattern, locals)).map(Value::Bool)
            }
            Node::Index(parts) => self.element(parts, locals, "load from").and_then(|(list, index)| list.at(index)),
            Node::NamedField(object, name) => self.named(object, name, locals),
            Node::Class(name) => Ok(Value::Class(Class::new(name.clone()))),
            Node::Context(object, slot) => self.held(object, *slot as usize, locals),
            Node::Captured(environment, index) => self.held(environment, *index, locals),
            Node::Environment(parts) => self.all(parts, 0, locals).map(|values| Value::object(Environment(values))),
            Node::Array(element, items) => self.all(items, 0, locals).map(|items| Value::array(element, items)),
            Node::BlankArray(name, lengths) => self.blank_array(name, lengths, locals),
            Node::Lambda { function, interface, captures } => Ok(self.lambda(*function, *interface, captures, locals)),
            Node::Reference { receiver, class, name } => self.reference(receiver.as_deref(), *class, name, locals),
            Node::After(step, value) => self.execute(step, locals).and_then(|_| self.evaluate(value, locals)),
            Node::Deeper(inner) => budget::deeper(|| self.evaluate(inner, locals)),
            Node::Initializer(field, value) => {
                self.evaluate(value, locals).or_else(|error| self.postponed(*field, error))
            }
            Node::Stop(reason) => Err(Error::unsupported(&**reason)),
        }
    }

    pub(super) fn test(&self, node: &Node, locals: &mut Locals) -> Result<bool> {
        match node {
            Node::And(operands) => Ok(self.test(&operands[0], locals)? && self.test(&operands[1], locals)?),
            Node::Or(operands) => Ok(self.test(&operands[0], locals)? || self.test(&operands[1], locals)?),
            Node::Unary(UnaryOperator::Not, inner) => Ok(!self.test(inner, locals)?),
            Node::IsNull(is_wanted, inner) => Ok(*is_wanted
                == match &**inner {
                    Node::Local(slot) => locals.slots[*slot as usize].is_null(),
                    other => self.evaluate(other, locals)?.is_null(),
                }),
            _ => match self.evaluate(node, locals)? {
                Value::Bool(truth) => Ok(truth),
                other => Err(self.not_unboxed(&other, Primitive::Boolean, node, locals)),
            },
        }
    }

    pub(super) fn int(&self, node: &Node, locals: &mut Locals) -> Result<i32> {
        match self.evaluate(node, locals)? {
            Value::Int(number) => Ok(number),
            other => Err(self.not_unboxed(&other, Primitive::Int, node, locals)),
        }
    }

    #[inline(never)]
    fn convert(&self, to: Primitive, node: &Node, locals: &mut Locals) -> Result<Value> {
        let value = self.evaluate(node, locals)?;
        value.primitive().and_then(|_| value.to_primitive(to)).ok_or_else(|| self.not_unboxed(&value, to, node, locals))
    }

    #[inline(never)]
    fn binary(&self, operator: Operator, [left, right]: &[Node; 2], locals: &mut Locals) -> Result<Value> {
        let (left, right) = (self.evaluate(left, locals)?, self.evaluate(right, locals)?);
        // Operands of unknown types may turn out to be texts.
        if operator == Operator::Add && (left.as_str().is_some() || right.as_str().is_some()) {
            return self.joined(&left, &right);
        }
        operators::binary(operator, &left, &right)
    }

    #[inline(never)]
    fn same(&self, [left, right]: &[Node; 2], may_be_primitive: bool, locals: &mut Locals) -> Result<bool> {
        let (left, right) = (self.evaluate(left, locals)?, self.evaluate(right, locals)?);
        if may_be_primitive
            && left.is_number()
            && right.is_number()
            && left.primitive().and(right.primitive()).is_some()
        {
            return Ok(operators::binary(Operator::Equal, &left, &right)?.is_truthy());
        }
        Ok(operators::same(&left, &right))
    }

    #[inline(never)]
    fn concatenate(&self, parts: &[Node], locals: &mut Locals) -> Result<Value> {
        let mut text = String::new();
        parts.iter().try_for_each(|part| self.append(&mut text, &self.evaluate(part, locals)?))?;
        Ok(text.into())
    }

    pub(super) fn joined(&self, left: &Value, right: &Value) -> Result<Value> {
        let mut text = String::new();
        [left, right].into_iter().try_for_each(|part| self.append(&mut text, part))?;
        Ok(text.into())
    }

    fn append(&self, text: &mut String, value: &Value) -> Result<()> {
        let part: std::borrow::Cow<str> = match value.as_str() {
            Some(part) => part.into(),
            None => to_string(self, value)?.into(),
        };
        budget::afford(text.len() + part.len(), 1)?;
        text.push_str(&part);
        Ok(())
    }

    #[inline(never)]
    fn evaluate_field(&self, object: &Node, field: FieldId, slot: Slot, locals: &mut Locals) -> Result<Value> {
        if let Node::This = object {
            return self.instance_value(locals.this, field, slot);
        }
        match self.evaluate(object, locals)? {
            Value::Null => {
                Err(self.null_pointer(&format!("read field \"{}\"", self.program.field(field).name), object, locals))
            }
            value => self.instance_value(&value, field, slot),
        }
    }

    #[inline(never)]
    fn named(&self, object: &Node, name: &str, locals: &mut Locals) -> Result<Value> {
        match self.evaluate(object, locals)? {
            Value::List(list) if name == "length" => Ok(Value::size(list.len())),
            Value::Null if name == "length" => Err(self.null_pointer("read the array length", object, locals)),
            Value::Null => Err(self.null_pointer(&format!("read field \"{name}\""), object, locals)),
            value => self.named_value(&value, name),
        }
    }

    /// What an instance or an environment holds at an index.
    #[inline(never)]
    fn held(&self, holder: &Node, index: usize, locals: &mut Locals) -> Result<Value> {
        let holder = self.evaluate(holder, locals)?;
        let value = match holder.downcast::<Instance>() {
            Some(instance) => instance.fields.borrow().get(index).cloned(),
            None => holder.downcast::<Environment>().and_then(|environment| environment.0.get(index).cloned()),
        };
        value.ok_or_else(|| Error::unsupported("an instance of an inner class was made without what encloses it"))
    }

    fn all(&self, nodes: &[Node], spare: usize, locals: &mut Locals) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(if nodes.is_empty() { 0 } else { nodes.len() + spare });
        for node in nodes {
            values.push(self.evaluate(node, locals)?);
        }
        Ok(values)
    }

    #[inline(never)]
    fn blank_array(&self, name: &str, lengths: &[Node], locals: &mut Locals) -> Result<Value> {
        fn filled(name: &str, lengths: &[i32]) -> Result<Value> {
            let Some((length, inner)) = lengths.split_first() else { return Ok(Value::Null) };
            let element = name.strip_suffix("[]").unwrap_or(name);
            let array = List::blank_array(element, *length)?;
            for index in 0..if inner.is_empty() { 0 } else { array.len() } {
                array.set(index, budget::deeper(|| filled(element, inner))?);
            }
            Ok(Value::List(array))
        }
        filled(name, &lengths.iter().map(|length| self.int(length, locals)).collect::<Result<Vec<_>>>()?)
    }

    #[inline(never)]
    fn lambda(&self, function: u32, interface: ClassId, captures: &[Slot], locals: &Locals) -> Value {
        budget::allocate(size_of::<Lambda>() + captures.len() * size_of::<Value>());
        Value::object(Lambda {
            function,
            interface,
            name: self.program.name(interface).clone(),
            arity: self.program.lambdas[function as usize].arity,
            this: locals.this.clone(),
            captured: captures.iter().map(|slot| locals.slots[*slot as usize].clone()).collect(),
        })
    }

    #[inline(never)]
    fn reference(
        &self,
        receiver: Option<&Node>,
        class: ClassId,
        name: &crate::syntax::Name,
        locals: &mut Locals,
    ) -> Result<Value> {
        let receiver = receiver.map(|node| self.evaluate(node, locals)?.non_null().cloned()).transpose()?;
        Ok(Value::Closure(Closure::new(Reference { receiver, class, name: name.clone() })))
    }

    #[inline(never)]
    pub(super) fn matches(&self, value: Value, pattern: &Pattern, locals: &mut Locals) -> Result<bool> {
        if pattern.test.as_ref().is_some_and(|of| !self.is_a(&value, of)) {
            return Ok(false);
        }
        for (accessor, inner) in &pattern.components {
            let component = greenroom_values::Runtime::call(self, &value, accessor, &[])?;
            if !budget::deeper(|| self.matches(component, inner, locals))? {
                return Ok(false);
            }
        }
        if let Some(slot) = pattern.slot {
            locals.slots[slot as usize] = value;
        }
        Ok(true)
    }

    #[inline(never)]
    fn evaluate_call(&self, call: &Call, locals: &mut Locals) -> Result<Value> {
        let receiver = self.receiver(&call.target, locals)?;
        let arguments = self.all(&call.arguments, SPARE_SLOTS, locals)?;
        self.line.set(call.line);
        match &call.target {
            Target::Virtual(node) if receiver.is_null() => Err(self.null_receiver(call.method, node, locals)),
            Target::Virtual(_) => self.call_virtual(call.method, &receiver, arguments),
            other => self.call_target(other, call.method, receiver, arguments, locals),
        }
    }

    /// Or the context of what is constructed.
    #[inline]
    fn receiver(&self, target: &Target, locals: &mut Locals) -> Result<Value> {
        match target {
            Target::Virtual(node) | Target::Super(node) | Target::Delegate(Some(node)) => self.evaluate(node, locals),
            Target::New(new) if let Some(node) = &new.context => self.evaluate(node, locals),
            _ => Ok(Value::Null),
        }
    }

    fn call_target(
        &self,
        target: &Target,
        method: MethodId,
        receiver: Value,
        arguments: Vec<Value>,
        locals: &mut Locals,
    ) -> Result<Value> {
        match target {
            Target::Static => self.call_static_method(method, arguments),
            Target::Virtual(_) => self.call_virtual(method, &receiver, arguments),
            Target::Super(_) => self.call_super(method, &receiver, arguments),
            Target::Delegate(context) => self
                .run_constructor(method, locals.this, context.as_ref().map(|_| receiver), arguments)
                .map(|()| Value::Null),
            Target::New(new) => {
                let context = new.context.as_ref().map(|_| receiver.non_null().cloned()).transpose()?;
                let super_context = new.super_context.as_ref().map(|node| self.evaluate(node, locals)).transpose()?;
                self.create(new.class, method, [context, super_context], new.constant.as_ref(), arguments)
            }
        }
    }

    #[inline(never)]
    fn evaluate_unresolved(&self, call: &Unresolved, locals: &mut Locals) -> Result<Value> {
        let program = &self.program;
        let receiver = self.receiver(&call.target, locals)?;
        let values = self.all(&call.arguments, 0, locals)?;
        self.line.set(call.line);
        if let (Target::Virtual(node), Value::Null) = (&call.target, &receiver) {
            return Err(self.null_pointer(&format!("invoke \"{}()\"", call.name), node, locals));
        }
        let class = call.class.unwrap_or_else(|| self.class_of(&receiver));
        let candidates = match &*call.name {
            CONSTRUCTOR => program.constructors(class).into(),
            name => program.methods_named(class, name),
        };
        match (self.chosen(&candidates, &values, &call.types), &call.target) {
            (Some((method, arguments)), _) if program.method(method).is_static() => {
                self.call_static_method(method, arguments)
            }
            (Some(_), Target::Static) | (None, Target::Static | Target::Super(_)) => {
                self.missing(program.name(class), &call.name, &receiver, &values)
            }
            (Some((method, arguments)), target) => self.call_target(target, method, receiver, arguments, locals),
            (None, Target::Virtual(_)) => greenroom_values::Runtime::call(self, &receiver, &call.name, &values),
            (None, Target::New(new)) if new.class == class => {
                self.missing(program.name(class), &call.name, &Value::Null, &values)
            }
            (None, Target::New(_)) => Err(Error::lacking(format_args!("extending {}", program.name(class)))),
            (None, Target::Delegate(_)) => {
                let base = self.missing(program.name(class), &call.name, &Value::Null, &values)?;
                locals.this.downcast::<Instance>().map(|instance| instance.base.replace(Some(base)));
                Ok(Value::Null)
            }
        }
    }
}
