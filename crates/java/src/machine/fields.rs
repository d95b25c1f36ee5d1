//! Reading and writing variables: locals, fields and the elements of arrays.

use greenroom_values::{Error, List, Result, Value, budget};

use super::classes::initial;
use super::objects::{Instance, Unavailable};
use super::{Locals, Machine};
use crate::code::{Node, Slot, Update};
use crate::program::{Fit, Storage};
use crate::{FieldId, operators};

/// A variable whose object and index have been evaluated.
enum Variable<'a> {
    Local(Slot),
    Static(FieldId),
    Field(Value, FieldId, Slot),
    Named(Value, &'a str),
    Element(List, i32),
}

impl Machine {
    pub(super) fn static_value(&self, id: FieldId) -> Result<Value> {
        if let Some(value) = self.statics.borrow().get(&id) {
            return available(value);
        }
        let field = self.program.field(id);
        if let (Storage::Native(index), Some(class)) = (field.storage, &self.program.content(field.owner).native) {
            let value = class.fields[index].get(self)?;
            self.statics.borrow_mut().insert(id, value.clone());
            return Ok(value);
        }
        if let Some(constant) = self.program.constant(id) {
            return Ok(constant.into());
        }
        self.initialize_class(field.owner)?;
        self.statics.borrow().get(&id).map_or_else(|| Ok(initial(self.program.field_type(id).primitive())), available)
    }

    /// What a field holds in place of a value that cannot be made. Once a method of the application has begun, and so
    /// given the error a stack, what it left undone might matter, and the run stops at once.
    #[cold]
    pub(super) fn postponed(&self, field: FieldId, mut error: Error) -> Result<Value> {
        if error.would_throw() || !error.stack.is_empty() {
            return Err(error);
        }
        let field = self.program.field(field);
        error.message += &format!(", for the field {}.{}", self.program.simple_name(field.owner), field.name);
        Ok(Value::object(Unavailable(error)))
    }

    pub(super) fn set_static(&self, field: FieldId, value: Value) -> Result<()> {
        self.initialize_class(self.program.field(field).owner)?;
        self.statics.borrow_mut().insert(field, value);
        Ok(())
    }

    #[inline]
    fn holder<'v>(&self, object: &'v Value, field: FieldId) -> Result<&'v Instance> {
        let owner = self.program.field(field).owner;
        match object.downcast::<Instance>().filter(|instance| self.program.is_subclass(instance.class, owner)) {
            Some(instance) => self.force(object).map(|()| instance),
            None => Err(Error::class_cast(object, self.program.name(owner))),
        }
    }

    pub(super) fn instance_value(&self, object: &Value, field: FieldId, slot: Slot) -> Result<Value> {
        if let Value::Enum(constant) = object
            && let Some(constant) = self.enum_field(constant)
        {
            return self.instance_value(&self.static_value(constant)?, field, slot);
        }
        self.holder(object, field)?.fields.borrow().get(slot as usize).map_or_else(|| Err(emptied()), available)
    }

    pub(super) fn set_instance_value(&self, object: &Value, field: FieldId, slot: Slot, value: Value) -> Result<()> {
        let mut fields = self.holder(object, field)?.fields.borrow_mut();
        fields.get_mut(slot as usize).map(|variable| *variable = value).ok_or_else(emptied)
    }

    pub(super) fn named_value(&self, object: &Value, name: &str) -> Result<Value> {
        match (self.program.field_named(self.class_of(object), name), object) {
            (Some(field), _) => self.get(field, object),
            (_, Value::List(list)) if name == "length" && list.element().is_some() => Ok(Value::size(list.len())),
            _ => self.host.field(self, object, name),
        }
    }

    pub(super) fn element(&self, [array, index]: &[Node; 2], locals: &mut Locals, verb: &str) -> Result<(List, i32)> {
        let (value, index) = (self.evaluate(array, locals)?, self.int(index, locals)?);
        match value {
            Value::List(list) => Ok((list, index)),
            Value::Null => Err(self.null_pointer(&format!("{verb} array"), array, locals)),
            other => Err(Error::class_cast(&other, "[Ljava.lang.Object;")),
        }
    }

    fn variable<'n>(&self, place: &'n Node, locals: &mut Locals) -> Result<Variable<'n>> {
        let mut object = |node: &Node, name: &str| match self.evaluate(node, locals)? {
            Value::Null => Err(self.null_pointer(&format!("assign field \"{name}\""), node, locals)),
            object => Ok(object),
        };
        Ok(match place {
            Node::Local(slot) => Variable::Local(*slot),
            Node::Static(field) => Variable::Static(*field),
            Node::Field(node, field, slot) => {
                Variable::Field(object(node, &self.program.field(*field).name)?, *field, *slot)
            }
            Node::NamedField(node, name) => Variable::Named(object(node, name)?, name),
            Node::Index(parts) => {
                self.element(parts, locals, "store to").map(|(list, index)| Variable::Element(list, index))?
            }
            Node::Deeper(inner) => budget::deeper(|| self.variable(inner, locals))?,
            other => {
                self.evaluate(other, locals)?;
                return Err(Error::unsupported("this is not a variable, so the code does not compile"));
            }
        })
    }

    fn read(&self, variable: &Variable, locals: &Locals) -> Result<Value> {
        match variable {
            Variable::Local(slot) => Ok(locals.slots[*slot as usize].clone()),
            Variable::Static(field) => self.static_value(*field),
            Variable::Field(object, field, slot) => self.instance_value(object, *field, *slot),
            Variable::Named(object, name) => self.named_value(object, name),
            Variable::Element(list, index) => list.at(*index),
        }
    }

    fn write(&self, variable: &Variable, value: Value, locals: &mut Locals) -> Result<()> {
        match variable {
            Variable::Local(slot) => locals.slots[*slot as usize] = value,
            Variable::Static(field) => self.set_static(*field, value)?,
            Variable::Field(object, field, slot) => self.set_instance_value(object, *field, *slot, value)?,
            Variable::Named(object, name) => match self.program.field_named(self.class_of(object), name) {
                Some(field) => self.set(field, object, value)?,
                None => self.host.set_field(self, object, name, value)?,
            },
            Variable::Element(list, index) => drop(list.set_at(*index, self.storable(list, value)?)?),
        }
        Ok(())
    }

    fn storable(&self, array: &List, value: Value) -> Result<Value> {
        let element = array.element().unwrap_or("java.lang.Object");
        if value.is_null() || value.primitive().is_some_and(|primitive| primitive.name() == element) {
            return Ok(value);
        }
        match self.program.type_named(element) {
            crate::Type::Primitive(to) => operators::convert(&value, to),
            of if self.may_be(&value, &of) == Fit::No => {
                Err(Error::throws("ArrayStoreException", greenroom_values::binary_name(&value.class_name())))
            }
            _ => Ok(value),
        }
    }

    #[inline(never)]
    pub(super) fn assign(&self, [place, value]: &[Node; 2], locals: &mut Locals) -> Result<Value> {
        let (variable, value) = (self.variable(place, locals)?, self.evaluate(value, locals)?);
        self.write(&variable, value.clone(), locals).map(|()| value)
    }

    #[inline(never)]
    pub(super) fn update(&self, update: &Update, locals: &mut Locals) -> Result<Value> {
        let variable = self.variable(&update.place, locals)?;
        let (old, operand) = (self.read(&variable, locals)?, self.evaluate(&update.value, locals)?);
        let new = match old.primitive() {
            Some(to) if !update.is_concatenation => {
                operators::convert(&operators::binary(update.operator, &old, &operand)?, to)?
            }
            None if !update.is_concatenation && old.as_str().is_none() => {
                return Err(Error::class_cast(&old, "java.lang.Number"));
            }
            _ => self.joined(&old, &operand)?,
        };
        self.write(&variable, new.clone(), locals)?;
        Ok(if update.gives_old { old } else { new })
    }
}

#[inline]
fn available(value: &Value) -> Result<Value> {
    value.downcast::<Unavailable>().map_or_else(|| Ok(value.clone()), |Unavailable(error)| Err(error.clone()))
}

fn emptied() -> Error {
    Error::unsupported("this object belongs to a request that has ended")
}
