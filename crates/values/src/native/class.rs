//! A native class, and how one is declared.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::signature::Parser;
use super::{Call, Natives, Type};
use crate::{EnumValue, Error, Result, Runtime, Value};

type Body = Box<dyn Fn(&Call) -> Result<Value> + Send + Sync>;
type Getter = Box<dyn Fn(&dyn Runtime) -> Result<Value> + Send + Sync>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
}

pub struct NativeClass {
    pub name: Arc<str>,
    pub kind: ClassKind,
    pub type_parameters: Vec<Arc<str>>,
    /// The superclass first, then the interfaces, in terms of `type_parameters`. `Object` is left out.
    pub supertypes: Vec<Type>,
    /// Every native class above it, once: each before its own supertypes, and `Object` last.
    pub ancestors: Vec<Arc<NativeClass>>,
    /// Its own, statics included.
    pub methods: Vec<Arc<Method>>,
    pub constructors: Vec<Arc<Method>>,
    /// Its own static fields, enum constants included.
    pub fields: Vec<Field>,
    pub constants: Vec<EnumValue>,
    /// What a lambda of this interface implements, own or inherited.
    pub functional: Option<Arc<Method>>,
    /// Signatures that cannot be parsed, and names that no table has. A test keeps it empty.
    pub faults: Vec<String>,
    by_name: FxHashMap<Arc<str>, Vec<Arc<Method>>>,
}

pub struct Method {
    pub owner: Arc<str>,
    /// `new` for a constructor.
    pub name: Arc<str>,
    /// Type variables that are not the owner's, or all of them in a static method, are the method's own.
    pub parameters: Vec<Type>,
    pub returns: Type,
    pub is_static: bool,
    /// The last parameter is an array, which the caller packs.
    pub is_varargs: bool,
    body: Option<Body>,
}

pub struct Field {
    pub name: Arc<str>,
    pub declared: Type,
    get: Getter,
}

impl Field {
    pub fn get(&self, runtime: &dyn Runtime) -> Result<Value> {
        (self.get)(runtime)
    }
}

impl Method {
    pub fn is_abstract(&self) -> bool {
        self.body.is_none()
    }

    /// Runs this very body, or calls `this` by name if there is none. `this` is null for a static method and for
    /// `new`; for `super(…)` it is the application's instance, and the result is that instance's native part.
    pub fn invoke(&self, runtime: &dyn Runtime, this: &Value, arguments: &[Value]) -> Result<Value> {
        match &self.body {
            Some(body) => body(&Call { runtime, this, arguments, method: self }),
            None if this.is_lambda() => crate::apply(runtime, this, &self.name, arguments),
            None => Err(Error::missing_method(&this.class_name(), &self.name, arguments)),
        }
    }

    /// Whether it has the parameters of `other`, where a type variable of `other` stands for any class.
    pub fn overrides(&self, other: &Self) -> bool {
        let same = |(own, other): (&Type, &Type)| match (own, other) {
            (Type::Class(own, _), Type::Class(other, _)) => own == other,
            (Type::Class(..) | Type::Variable(_), Type::Variable(_)) => true,
            _ => own.erased() == other.erased(),
        };
        self.parameters.len() == other.parameters.len() && self.parameters.iter().zip(&other.parameters).all(same)
    }
}

impl NativeClass {
    /// Own and inherited, nearest first, without those that are overridden.
    pub fn methods_named(&self, name: &str) -> &[Arc<Method>] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// What runs when `declared`, a method of a supertype, is called on an instance of this class.
    pub fn implementation(&self, declared: &Method) -> Option<&Arc<Method>> {
        let methods = self.methods_named(&declared.name);
        let exact = methods.iter().find(|method| method.overrides(declared) && declared.overrides(method));
        exact.or_else(|| methods.iter().find(|method| !method.is_static && method.overrides(declared)))
    }

    /// Own or inherited.
    pub fn field(&self, name: &str) -> Option<&Field> {
        let inherited = self.ancestors.iter().flat_map(|ancestor| &ancestor.fields);
        self.fields.iter().chain(inherited).find(|field| *field.name == *name)
    }

    /// Whether it is `class`, or below it.
    pub fn is_a(&self, class: &str) -> bool {
        *self.name == *class || self.ancestors.iter().any(|ancestor| *ancestor.name == *class)
    }
}

pub struct Builder<'a> {
    natives: &'a Natives,
    class: Box<NativeClass>,
}

impl<'a> Builder<'a> {
    /// `header` is a full name with its type parameters: `java.util.Map.Entry<K, V>`.
    pub fn new(natives: &'a Natives, header: &str) -> Self {
        let (name, parameters) = header.trim_end_matches('>').split_once('<').unwrap_or((header, ""));
        let type_parameters = parameters.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Arc::from);
        let class = NativeClass {
            name: name.into(),
            kind: ClassKind::Class,
            type_parameters: type_parameters.collect(),
            supertypes: Vec::new(),
            ancestors: Vec::new(),
            methods: Vec::new(),
            constructors: Vec::new(),
            fields: Vec::new(),
            constants: Vec::new(),
            functional: None,
            faults: Vec::new(),
            by_name: FxHashMap::default(),
        };
        Self { natives, class: Box::new(class) }
    }

    /// For a function that declares several classes.
    pub fn name(&self) -> Arc<str> {
        self.class.name.clone()
    }

    pub fn interface(mut self) -> Self {
        self.class.kind = ClassKind::Interface;
        self
    }

    /// One or more supertypes, the superclass first: `AbstractList<E>, RandomAccess`.
    pub fn extends(mut self, supertypes: &str) -> Self {
        let parsed = self.parse(&format!("{supertypes};"), |parser| parser.types(";"));
        self.class.supertypes.extend(parsed.unwrap_or_default().0);
        self
    }

    /// `E get(int)`, `static List<E> of(E...)`, or `new(int)` for a constructor.
    pub fn method<R: Into<Value> + 'static>(self, signature: &str, body: fn(&Call) -> Result<R>) -> Self {
        self.declare(signature, Some(Box::new(move |call| body(call).map(Into::into))))
    }

    /// Several signatures with one body.
    pub fn methods<R: Into<Value> + 'static>(self, signatures: &[&str], body: fn(&Call) -> Result<R>) -> Self {
        signatures.iter().fold(self, |class, signature| class.method(signature, body))
    }

    /// A method whose body holds data, such as the field that a getter reads.
    pub fn closure(self, signature: &str, body: impl Fn(&Call) -> Result<Value> + Send + Sync + 'static) -> Self {
        self.declare(signature, Some(Box::new(body)))
    }

    /// An abstract method.
    pub fn requires(self, signature: &str) -> Self {
        self.declare(signature, None)
    }

    /// Makes it an interface that a lambda can implement, with this as its abstract method.
    pub fn functional(self, signature: &str) -> Self {
        let mut built = self.interface().requires(signature);
        built.class.functional = built.class.methods.last().cloned();
        built
    }

    /// A static field: `BigDecimal ZERO`.
    pub fn constant<R: Into<Value> + 'static>(self, signature: &str, value: fn() -> R) -> Self {
        self.field(signature, move |_| Ok(value().into()))
    }

    /// A static field whose value holds data, or needs the runtime.
    pub fn field(
        mut self,
        signature: &str,
        get: impl Fn(&dyn Runtime) -> Result<Value> + Send + Sync + 'static,
    ) -> Self {
        let parsed = self.parse(signature, |parser| Some((parser.parse_type()?, Arc::from(parser.word()?))));
        self.class.fields.extend(parsed.map(|(declared, name)| Field { name, declared, get: Box::new(get) }));
        self
    }

    /// Makes it an enum of [`Value::Enum`]s, with `values` and `valueOf`. Call it before [`Self::extends`].
    pub fn enumeration(mut self, names: &[&str]) -> Self {
        let class = self.name();
        let constant = |(ordinal, name): (usize, &&str)| EnumValue::new(class.clone(), *name, ordinal);
        let constants: Vec<_> = names.iter().enumerate().map(constant).collect();
        self.class.kind = ClassKind::Enum;
        self.class.constants = constants.clone();
        for constant in constants.clone() {
            self = self.field(&format!("{class} {}", constant.name), move |_| Ok(constant.clone().into()));
        }
        let all = constants.clone();
        self.extends(&format!("java.lang.Enum<{class}>"))
            .closure(&format!("static {class}[] values()"), move |call| {
                Ok(Value::array(&call.method.owner, all.iter().cloned().map(Value::Enum)))
            })
            .closure(&format!("static {class} valueOf(String)"), move |call| {
                let name = call.optional_str(0)?.ok_or_else(|| Error::null_pointer("Name is null"))?;
                let found = constants.iter().find(|constant| *constant.name == *name).cloned().map(Value::Enum);
                found.ok_or_else(|| Error::illegal_argument(format!("No enum constant {}.{name}", call.method.owner)))
            })
    }

    fn declare(mut self, signature: &str, body: Option<Body>) -> Self {
        let owner = self.name();
        let variables = self.class.type_parameters.iter().cloned().map(Type::Variable);
        let own_type = signature.starts_with("new(").then(|| Type::Class(owner.clone(), variables.collect()));
        let parsed = self.parse(signature, |parser| {
            let is_static = parser.eat("static ");
            if parser.eat("<") {
                parser.rest = parser.rest.split_once("> ")?.1;
            }
            let returns = own_type.or_else(|| parser.parse_type())?;
            let name = parser.word()?.into();
            let (parameters, is_varargs) = parser.eat("(").then(|| parser.types(")"))??;
            Some(Method { owner, name, parameters, returns, is_static, is_varargs, body })
        });
        if let Some(method) = parsed {
            let list = if *method.name == *"new" { &mut self.class.constructors } else { &mut self.class.methods };
            list.push(Arc::new(method));
        }
        self
    }

    fn parse<T>(&mut self, text: &str, read: impl FnOnce(&mut Parser) -> Option<T>) -> Option<T> {
        let unknown = std::cell::RefCell::new(Vec::new());
        let resolve = |name: &str| match self.natives.resolve(name, &self.class.name) {
            Some(full_name) => Arc::from(full_name),
            None if name == crate::value::short_name(&self.class.name) => self.class.name.clone(),
            None => {
                if name.starts_with(char::is_uppercase) {
                    unknown.borrow_mut().push(format!("no class is named {name}"));
                }
                Arc::from(name)
            }
        };
        let mut parser = Parser { rest: text, resolve: &resolve };
        let parsed = read(&mut parser).filter(|_| parser.rest.is_empty());
        self.class.faults.extend(unknown.into_inner());
        if parsed.is_none() {
            self.class.faults.push(format!("`{text}` cannot be parsed"));
        }
        parsed
    }

    pub fn build(self) -> NativeClass {
        let Self { natives, mut class } = self;
        let names = class.supertypes.iter().map(Type::erased);
        let root = (*class.name != *"java.lang.Object").then(|| "java.lang.Object".to_owned());
        for parent in names.chain(root).filter_map(|name| natives.class(&name)) {
            for ancestor in std::iter::once(parent).chain(&parent.ancestors) {
                class.ancestors.retain(|known| known.name != ancestor.name);
                class.ancestors.push(ancestor.clone());
            }
        }
        let inherited = class.ancestors.iter().flat_map(|ancestor| {
            ancestor.methods.iter().filter(|method| !method.is_static || ancestor.kind != ClassKind::Interface)
        });
        for method in class.methods.iter().chain(inherited) {
            let overloads = class.by_name.entry(method.name.clone()).or_default();
            match overloads.iter_mut().find(|known| known.owner != method.owner && known.overrides(method)) {
                // An abstract method may only narrow the types of one that has a body.
                Some(known) if known.is_abstract() && known.owner != class.name => *known = method.clone(),
                Some(_) => {}
                None => overloads.push(method.clone()),
            }
        }
        if class.functional.is_none() && class.kind == ClassKind::Interface {
            let inherited = class.ancestors.iter().find_map(|ancestor| ancestor.functional.clone());
            class.functional = inherited
                .filter(|method| class.methods_named(&method.name).iter().any(|known| Arc::ptr_eq(known, method)));
        }
        *class
    }
}
