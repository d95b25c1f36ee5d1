//! The methods and fields that a class declares, and the layout of its instances.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use greenroom_values::Primitive;
use rustc_hash::FxHashMap;

use super::{ClassId, FieldId, File, MethodId, Program, Scope, Type, VariableId};
use crate::code::Function;
use crate::syntax::modifier::{ABSTRACT, FINAL, PRIVATE, PUBLIC, STATIC};
use crate::syntax::{
    CONSTRUCTOR, Initializer, Literal, MethodDeclaration, Name, Position, TypeDeclaration, TypeKind, TypeName, Variable,
};

/// A method or a constructor.
pub struct Method {
    pub owner: ClassId,
    /// [`CONSTRUCTOR`] for a constructor.
    pub name: Arc<str>,
    /// The bits of [`crate::syntax::modifier`], with those that are implied.
    pub modifiers: u16,
    pub arity: usize,
    pub is_varargs: bool,
    pub(crate) body: Body,
    pub(crate) file: Option<Arc<File>>,
    signature: OnceLock<Signature>,
    pub(crate) code: OnceLock<Function>,
    pub(crate) sites: OnceLock<Vec<crate::Site>>,
}

pub(crate) enum Body {
    Source(Arc<MethodDeclaration>),
    Native(Arc<greenroom_values::Method>),
    /// The constructor of a class that declares none.
    Default,
    /// The static or the instance initialisers of the class.
    Initializers,
}

#[derive(Debug, Clone)]
pub struct Signature {
    pub variables: Vec<VariableId>,
    pub parameters: Vec<Type>,
    /// For a constructor, its class.
    pub returns: Type,
}

impl Method {
    pub fn is_static(&self) -> bool {
        self.modifiers & STATIC != 0
    }

    pub fn is_abstract(&self) -> bool {
        self.modifiers & ABSTRACT != 0
    }

    pub fn is_private(&self) -> bool {
        self.modifiers & PRIVATE != 0
    }

    pub fn is_constructor(&self) -> bool {
        &*self.name == CONSTRUCTOR
    }

    /// Its source, with the names of its parameters and its place. `None` for a native.
    pub fn declaration(&self) -> Option<&MethodDeclaration> {
        match &self.body {
            Body::Source(declaration) => Some(declaration),
            _ => None,
        }
    }

    pub fn path(&self) -> Option<&Arc<Path>> {
        self.file.as_ref().map(|file| &file.path)
    }
}

pub struct Field {
    pub owner: ClassId,
    pub name: Arc<str>,
    pub modifiers: u16,
    pub at: Position,
    pub(crate) storage: Storage,
    written: Written,
    declared: OnceLock<Type>,
    pub(crate) constant: OnceLock<Option<Literal>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Storage {
    Static,
    /// Its index among the slots that its own class adds.
    Instance(u32),
    /// Its index among the static fields of the native class.
    Native(usize),
    Hosted,
}

/// Where its type is written: at an index of the declaration's fields, say.
#[derive(Clone, Copy)]
enum Written {
    Field(usize),
    EnumConstant,
    Native(usize),
    Hosted(usize),
}

impl Field {
    pub fn is_static(&self) -> bool {
        self.modifiers & STATIC != 0
    }

    pub fn is_enum_constant(&self) -> bool {
        matches!(self.written, Written::EnumConstant)
    }
}

#[derive(Default)]
pub(crate) struct Members {
    methods: Vec<MethodId>,
    pub by_name: FxHashMap<Name, Vec<MethodId>>,
    fields: Vec<FieldId>,
    pub fields_by_name: FxHashMap<Name, FieldId>,
    pub initializer: Option<MethodId>,
    pub static_initializer: Option<MethodId>,
    /// The slots that the class adds to an instance, each with its primitive if it is one. A context comes first.
    slots: Vec<Option<Primitive>>,
}

pub(crate) struct Layout {
    /// Where the slots that the class itself adds begin.
    pub start: u32,
    pub slots: Vec<Option<Primitive>>,
}

impl Program {
    /// Its own, without constructors.
    pub fn methods(&self, class: ClassId) -> &[MethodId] {
        &self.members(class).methods
    }

    pub fn constructors(&self, class: ClassId) -> &[MethodId] {
        self.own_methods_named(class, CONSTRUCTOR)
    }

    /// Its own, enum constants first.
    pub fn fields(&self, class: ClassId) -> &[FieldId] {
        &self.members(class).fields
    }

    pub fn own_methods_named(&self, class: ClassId, name: &str) -> &[MethodId] {
        self.members(class).by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn signature(&self, method: MethodId) -> &Signature {
        let method = self.method(method);
        if let Some(signature) = method.signature.get() {
            return signature;
        }
        let mut signature = match &method.body {
            Body::Source(declaration) => self.source_signature(method.owner, declaration),
            Body::Native(native) => {
                let inherited = if native.is_static { &[] } else { self.type_parameters(method.owner) };
                let mut variables = inherited.to_vec();
                let parameters = native.parameters.iter().map(|each| self.native_type(each, &mut variables)).collect();
                let returns = self.native_type(&native.returns, &mut variables);
                Signature { variables: variables.split_off(inherited.len()), parameters, returns }
            }
            _ => Signature { variables: Vec::new(), parameters: Vec::new(), returns: Type::Void },
        };
        if method.is_constructor() {
            signature.returns = self.own_type(method.owner);
        }
        method.signature.get_or_init(|| signature)
    }

    fn source_signature(&self, class: ClassId, declaration: &MethodDeclaration) -> Signature {
        let written = &declaration.type_parameters;
        let variables: Vec<_> = written.iter().map(|variable| self.new_variable(&variable.name, None)).collect();
        let scope = Scope { class, types: &self.named(&variables), is_header: false };
        self.bind_variables(&variables, written, scope);
        Signature {
            parameters: declaration.parameters.iter().map(|each| self.resolve(&each.type_name, scope)).collect(),
            returns: declaration.returns.as_ref().map_or(Type::Void, |returns| self.resolve(returns, scope)),
            variables,
        }
    }

    pub(crate) fn named(&self, variables: &[VariableId]) -> Vec<(Name, Type)> {
        variables.iter().map(|variable| (self.variable_name(*variable).clone(), Type::Variable(*variable))).collect()
    }

    /// The classes in its `throws` clause.
    pub fn thrown(&self, method: MethodId) -> Vec<ClassId> {
        let types = self.named(&self.signature(method).variables);
        let scope = Scope { class: self.method(method).owner, types: &types, is_header: false };
        let written = self.method(method).declaration().into_iter().flat_map(|declaration| &declaration.throws);
        written.filter_map(|thrown| self.upper(&self.resolve(thrown, scope)).class()).collect()
    }

    pub fn field_type(&self, id: FieldId) -> &Type {
        let field = self.field(id);
        if let Some(declared) = field.declared.get() {
            return declared;
        }
        let content = self.content(field.owner);
        let native = |declared| self.native_type(declared, &mut content.variables.clone());
        let scope = Scope { class: field.owner, types: &[], is_header: false };
        let declared = match field.written {
            Written::EnumConstant => Some(Type::of(field.owner)),
            Written::Field(_) => self.field_declaration(id).map(|variable| self.resolve(&variable.type_name, scope)),
            Written::Native(index) => content.native.as_ref().map(|class| native(&class.fields[index].declared)),
            Written::Hosted(index) => Some(native(&content.hosted_fields[index].1)),
        };
        field.declared.get_or_init(|| declared.unwrap_or(Type::Unknown))
    }

    pub fn field_declaration(&self, field: FieldId) -> Option<&Variable> {
        let field = self.field(field);
        let Written::Field(index) = field.written else { return None };
        self.declaration(field.owner)?.fields.get(index)
    }

    /// Where an instance holds the field.
    pub(crate) fn slot(&self, field: FieldId) -> u32 {
        let Field { owner, storage, .. } = self.field(field);
        self.layout(*owner).start + if let Storage::Instance(index) = storage { *index } else { 0 }
    }

    pub(crate) fn layout(&self, class: ClassId) -> &Layout {
        let cell = &self.class(class).layout;
        if let Some(layout) = cell.get() {
            return layout;
        }
        let above = self.ancestors(class).iter().skip(1).rev();
        let mut slots: Vec<_> = above.flat_map(|ancestor| &self.members(*ancestor).slots).copied().collect();
        let start = slots.len() as u32;
        slots.extend(&self.members(class).slots);
        cell.get_or_init(|| Layout { start, slots })
    }

    pub(crate) fn members(&self, class: ClassId) -> &Members {
        self.class(class).members.get_or_init(|| {
            let content = self.content(class);
            let mut adder = Adder { program: self, class, members: Members::default() };
            if let Some(declaration) = &content.declaration {
                adder.source_fields(declaration, content.native.is_some());
                adder.source_methods(declaration, content.native.is_some());
            }
            if let Some(native) = &content.native {
                adder.natives(native);
            }
            for (index, (name, _)) in content.hosted_fields.iter().enumerate() {
                adder.field(name, PRIVATE, Position::default(), Storage::Hosted, Written::Hosted(index));
            }
            adder.members
        })
    }
}

struct Adder<'p> {
    program: &'p Program,
    class: ClassId,
    members: Members,
}

impl Adder<'_> {
    fn source_fields(&mut self, declaration: &TypeDeclaration, is_native: bool) {
        if self.program.has_context(self.class) {
            self.members.slots.push(None);
        }
        for constant in &declaration.constants {
            self.field(&constant.name, PUBLIC | STATIC | FINAL, constant.at, Storage::Static, Written::EnumConstant);
        }
        let implied = if self.program.is_interface(self.class) { PUBLIC | STATIC | FINAL } else { 0 };
        for (index, field) in declaration.fields.iter().enumerate() {
            let modifiers = field.modifiers.bits | implied;
            let storage = if modifiers & STATIC != 0 {
                Storage::Static
            } else if is_native {
                Storage::Hosted
            } else {
                self.members.slots.push(match &field.type_name {
                    TypeName::Named { path, .. } => Primitive::named(path),
                    _ => None,
                });
                Storage::Instance(self.members.slots.len() as u32 - 1)
            };
            self.field(&field.name, modifiers, field.at, storage, Written::Field(index));
        }
        let is_static = |initializer: &Initializer| match initializer {
            Initializer::Field(index) => (declaration.fields[*index].modifiers.bits | implied) & STATIC != 0,
            Initializer::Block { is_static, .. } => *is_static,
        };
        if declaration.kind == TypeKind::Enum || declaration.initializers.iter().any(is_static) {
            self.members.static_initializer =
                Some(self.push(&"<clinit>".into(), STATIC, 0, false, Body::Initializers, 0));
        }
        if !declaration.initializers.iter().all(is_static) {
            self.members.initializer = Some(self.push(&CONSTRUCTOR.into(), PRIVATE, 0, false, Body::Initializers, 0));
        }
    }

    fn source_methods(&mut self, declaration: &TypeDeclaration, is_native: bool) {
        let is_interface = self.program.is_interface(self.class);
        let is_pooled = self.program.content(self.class).files.len() > 1;
        for (index, method) in declaration.methods.iter().enumerate() {
            let replaces =
                |later: &Arc<MethodDeclaration>| later.name == method.name && written(later) == written(method);
            let is_replaced = is_pooled && declaration.methods[index + 1..].iter().any(replaces);
            if is_replaced || (is_native && method.returns.is_none()) {
                continue;
            }
            let mut modifiers = method.modifiers.bits;
            modifiers |= if method.body.is_none() { ABSTRACT } else { 0 };
            modifiers |= if is_interface && modifiers & PRIVATE == 0 { PUBLIC } else { 0 };
            let body = Body::Source(method.clone());
            let id = self.push(&method.name, modifiers, method.parameters.len(), method.is_varargs, body, index);
            self.list(id);
        }
        let is_anonymous = declaration.name.is_empty();
        if !is_interface && !is_native && !is_anonymous && !self.members.by_name.contains_key(CONSTRUCTOR) {
            let id = self.push(&CONSTRUCTOR.into(), declaration.modifiers.bits & PUBLIC, 0, false, Body::Default, 0);
            self.list(id);
        }
    }

    fn natives(&mut self, native: &greenroom_values::NativeClass) {
        let constructor = Name::from(CONSTRUCTOR);
        let named = native.methods.iter().map(|method| (&method.name, method));
        for (name, method) in named.chain(native.constructors.iter().map(|method| (&constructor, method))) {
            let parameters = || method.parameters.iter().map(|each| unqualified(&each.erased())).collect::<Vec<_>>();
            let mut sources = self.members.by_name.get(name).into_iter().flatten();
            if sources.any(|id| self.program.method(*id).declaration().is_some_and(|own| written(own) == parameters()))
            {
                continue;
            }
            let modifiers =
                PUBLIC | (STATIC * u16::from(method.is_static)) | (ABSTRACT * u16::from(method.is_abstract()));
            let id =
                self.push(name, modifiers, method.parameters.len(), method.is_varargs, Body::Native(method.clone()), 0);
            self.list(id);
        }
        for (index, field) in native.fields.iter().enumerate() {
            let modifiers = PUBLIC | STATIC | FINAL;
            self.field(&field.name, modifiers, Position::default(), Storage::Native(index), Written::Native(index));
        }
    }

    fn push(&self, name: &Name, modifiers: u16, arity: usize, is_varargs: bool, body: Body, index: usize) -> MethodId {
        let files = if matches!(body, Body::Native(_)) { &[] } else { &self.program.content(self.class).files[..] };
        let file = files.iter().rfind(|(first, _)| *first <= index).map(|(_, file)| file.clone());
        let (owner, name, signature, code) = (self.class, name.clone(), OnceLock::new(), OnceLock::new());
        let method =
            Method { owner, name, modifiers, arity, is_varargs, body, file, signature, code, sites: OnceLock::new() };
        MethodId(self.program.methods.push(method) as u32)
    }

    fn list(&mut self, id: MethodId) {
        let method = self.program.method(id);
        self.members.by_name.entry(method.name.clone()).or_default().push(id);
        if !method.is_constructor() {
            self.members.methods.push(id);
        }
    }

    fn field(&mut self, name: &Name, modifiers: u16, at: Position, storage: Storage, written: Written) {
        let (owner, declared, constant) = (self.class, OnceLock::new(), OnceLock::new());
        let field = Field { owner, name: name.clone(), modifiers, at, storage, written, declared, constant };
        let id = FieldId(self.program.fields.push(field) as u32);
        self.members.fields.push(id);
        self.members.fields_by_name.entry(name.clone()).or_insert(id);
    }
}

/// The simple names of its parameters' types, which tell overloads apart without resolving anything.
fn written(method: &MethodDeclaration) -> Vec<String> {
    method.parameters.iter().map(|parameter| unqualified(&parameter.type_name.to_string())).collect()
}

fn unqualified(name: &str) -> String {
    name.split('<').next().and_then(|path| path.rsplit('.').next()).unwrap_or(name).to_owned()
}
