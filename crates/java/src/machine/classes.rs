//! The class of a value, initialising classes, and making instances.

use std::cell::{Cell, RefCell};

use greenroom_values::{EnumValue, Error, Primitive, Result, Runtime, Value, budget};

use super::Machine;
use super::objects::{Build, Instance, Lambda};
use crate::program::{Body, Fit, Phase, box_of, known};
use crate::syntax::modifier;
use crate::{ClassId, FieldId, MethodId, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// Or on its way to being so.
    Initialized,
    Failed,
}

/// What a field starts as.
pub(super) fn initial(primitive: Option<Primitive>) -> Value {
    primitive.map_or(Value::Null, |to| Value::Int(0).to_primitive(to).unwrap_or(Value::Bool(false)))
}

impl Machine {
    /// The class whose methods a value has: its own, or else that of its native part, or `Object`.
    #[inline]
    pub fn class_of(&self, value: &Value) -> ClassId {
        match value {
            Value::Object(object) if let Some(instance) = object.downcast::<Instance>() => instance.class,
            Value::Object(object) if let Some(lambda) = object.downcast::<Lambda>() => lambda.interface,
            Value::Str(_) | Value::GString(_) => known::STRING,
            Value::Decimal(_) => known::BIG_DECIMAL,
            Value::Null => known::OBJECT,
            _ => value.primitive().map_or_else(|| self.class_by_name(value), box_of),
        }
    }

    fn class_by_name(&self, value: &Value) -> ClassId {
        let name = value.class_name();
        if let Some(class) = self.classes.borrow().get(&*name) {
            return *class;
        }
        let native = || self.program.find(&self.natives().class_of(value)?.name);
        let class = self.program.find(&name).or_else(native).unwrap_or(known::OBJECT);
        self.classes.borrow_mut().insert(name.into(), class);
        class
    }

    /// `of` is erased.
    pub(super) fn is_a(&self, value: &Value, of: &Type) -> bool {
        match of {
            _ if value.is_null() => false,
            Type::Class(class, _) if self.program.is_subclass(self.class_of(value), *class) => true,
            Type::Class(class, _) if self.program.is_missing(*class) => {
                value.class_name() == **self.program.name(*class)
            }
            Type::Primitive(primitive) => value.primitive() == Some(*primitive),
            _ => {
                let is_array = matches!(value, Value::List(list) if list.element().is_some());
                is_array
                    && self.program.fit(&self.program.type_named(&value.class_name()), of, Phase::Strict) == Fit::Yes
            }
        }
    }

    /// As [`Self::is_a`], but `Maybe` where the classes above the value's are not all known.
    pub(super) fn may_be(&self, value: &Value, of: &Type) -> Fit {
        if self.is_a(value, of) {
            return Fit::Yes;
        }
        let class = self.class_of(value);
        match value {
            Value::List(list) if list.element().is_some() => {
                self.program.fit(&self.program.type_named(&value.class_name()), of, Phase::Strict)
            }
            _ if of.class().is_none_or(|class| class <= known::BIG_DECIMAL) => Fit::No,
            _ if value.is_lambda() || value.class_name() != **self.program.name(class) => Fit::Maybe,
            // A native class may implement an interface that has no native.
            _ if self.program.is_native(class) && of.class().is_some_and(|of| !self.program.is_defined(of)) => {
                Fit::Maybe
            }
            _ => self.program.fit(&Type::of(class), of, Phase::Strict),
        }
    }

    pub(super) fn cast(&self, value: Value, to: &Type) -> Result<Value> {
        if value.is_null() || self.may_be(&value, to) != Fit::No {
            return Ok(value);
        }
        let [from, to] = [&*value.class_name(), &self.program.type_name(to)].map(greenroom_values::binary_name);
        let mut message = format!("class {from} cannot be cast to class {to}");
        if from.starts_with("java.") && to.starts_with("java.") {
            message += &format!(" ({from} and {to} are in module java.base of loader 'bootstrap')");
        }
        Err(Error::throws("ClassCastException", message))
    }

    pub(super) fn enum_field(&self, constant: &EnumValue) -> Option<FieldId> {
        let field = self.program.field_named(self.program.find(constant.class.name())?, &constant.name)?;
        self.program.field(field).is_enum_constant().then_some(field)
    }

    /// Runs the static initialisers of a class and its superclasses, if they have not run.
    pub fn initialize_class(&self, class: ClassId) -> Result<()> {
        let state = self.states.borrow().get(&class).copied();
        match state {
            Some(State::Initialized) => return Ok(()),
            Some(State::Failed) => {
                let message = format!("Could not initialize class {}", self.program.binary_name(class));
                return Err(Error::throws("NoClassDefFoundError", message));
            }
            None => self.states.borrow_mut().insert(class, State::Initialized),
        };
        let run = || {
            self.program.superclass(class).map_or(Ok(()), |parent| self.initialize_class(parent))?;
            let initializer = self.program.members(class).static_initializer;
            initializer.map_or(Ok(()), |method| self.run_source(method, &Value::Null, Vec::new()).map(drop))?;
            self.host.initialized(self, class)
        };
        let Err(mut error) = budget::deeper(run) else { return Ok(()) };
        self.statics.borrow_mut().retain(|field, _| self.program.field(*field).owner != class);
        let Some(exception) = error.exception(self) else {
            self.states.borrow_mut().remove(&class);
            return Err(error);
        };
        self.states.borrow_mut().insert(class, State::Failed);
        if self.is_a(&exception, &Type::of(known::ERROR)) {
            return Err(error);
        }
        Err(Error::throw(self.construct("java.lang.ExceptionInInitializerError", &[Value::Null, exception])?))
    }

    pub(super) fn blank(&self, class: ClassId) -> Instance {
        let name = self.program.name(class).clone();
        let (fields, base, pending) = (RefCell::default(), RefCell::default(), Cell::default());
        Instance { class, name, fields, base, pending, was_deferred: false }
    }

    fn allocate(&self, instance: &Instance) -> Result<()> {
        self.initialize_class(instance.class)?;
        let slots = &self.program.layout(instance.class).slots;
        budget::allocate(size_of::<Instance>() + slots.len() * size_of::<Value>());
        instance.fields.replace(slots.iter().copied().map(initial).collect());
        Ok(())
    }

    #[cold]
    pub(super) fn build(&self, value: &Value, instance: &Instance, build: Build) -> Result<()> {
        let _account = budget::open(budget::Allowance::JAVA);
        budget::deeper(|| self.allocate(instance).and_then(|()| build(self, value))).inspect_err(|_| {
            instance.fields.take();
            instance.pending.set(Some(build.clone()));
        })
    }

    /// `new`. The contexts are those of the class and, if it is anonymous, of its superclass.
    pub(super) fn create(
        &self,
        class: ClassId,
        constructor: MethodId,
        [context, super_context]: [Option<Value>; 2],
        constant: Option<&EnumValue>,
        arguments: Vec<Value>,
    ) -> Result<Value> {
        let method = self.program.method(constructor);
        if let Body::Native(native) = &method.body
            && method.owner == class
        {
            return native.invoke(self, &Value::Null, &arguments);
        }
        if constant.is_none()
            && self.program.declaration(class).is_some_and(|own| own.modifiers.has(modifier::ABSTRACT))
        {
            return Err(Error::bare("InstantiationException"));
        }
        let instance = self.blank(class);
        self.allocate(&instance)?;
        instance.base.replace(constant.cloned().map(Value::Enum));
        let this = Value::object(instance);
        if method.owner == class {
            self.run_constructor(constructor, &this, context, arguments)?;
        } else {
            self.set_context(&this, class, context);
            self.run_constructor(constructor, &this, super_context, arguments)?;
            if let Some(initializer) = self.program.members(class).initializer {
                self.run_source(initializer, &this, Vec::new())?;
            }
        }
        Ok(this)
    }

    pub(super) fn run_constructor(
        &self,
        id: MethodId,
        this: &Value,
        context: Option<Value>,
        arguments: Vec<Value>,
    ) -> Result<()> {
        let method = self.program.method(id);
        match (&method.body, this.downcast::<Instance>()) {
            (Body::Native(_), _) if method.owner == known::OBJECT => {}
            (Body::Native(native), Some(instance)) => {
                drop(instance.base.replace(Some(native.invoke(self, this, &arguments)?)))
            }
            (Body::Native(_), None) => return Err(Error::class_cast(this, self.program.name(method.owner))),
            _ => {
                self.set_context(this, method.owner, context);
                self.run_source(id, this, arguments)?;
            }
        }
        Ok(())
    }

    fn set_context(&self, this: &Value, class: ClassId, context: Option<Value>) {
        if let (Some(context), Some(instance)) = (context, this.downcast::<Instance>())
            && let Some(slot) = instance.fields.borrow_mut().get_mut(self.program.layout(class).start as usize)
        {
            *slot = context;
        }
    }
}
