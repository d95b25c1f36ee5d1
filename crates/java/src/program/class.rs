//! A class: where it comes from, and what is above it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use greenroom_values::{ClassKind, NativeClass};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use super::members::{Layout, Members};
use super::{ClassId, File, MethodId, Program, Scope, Type, VariableId, cached, known};
use crate::Definition;
use crate::syntax::{Import, Initializer, Literal, Name, TypeDeclaration, TypeKind, modifier};

pub(crate) struct Class {
    pub name: Name,
    pub origin: Origin,
    content: OnceLock<Content>,
    header: OnceLock<Header>,
    ancestors: OnceLock<Vec<ClassId>>,
    pub(super) members: OnceLock<Members>,
    pub(super) layout: OnceLock<Layout>,
    pub(super) functional: OnceLock<Option<MethodId>>,
    /// What simple names mean in its body.
    pub(super) visible_types: RwLock<FxHashMap<Name, Option<Type>>>,
    pub(super) visible_methods: RwLock<FxHashMap<Name, Arc<[MethodId]>>>,
}

pub(crate) enum Origin {
    Missing,
    Native,
    Supplied,
    File(Arc<Path>),
    Declared { file: Arc<File>, declaration: Arc<TypeDeclaration>, outer: Option<ClassId>, local: Option<Box<Local>> },
}

/// What a class that is declared inside a method sees of that method.
#[derive(Default)]
pub(crate) struct Local {
    pub types: Vec<(Name, Type)>,
    pub captured: Vec<Captured>,
    /// What an anonymous class extends or implements.
    pub supertype: Option<Type>,
}

#[derive(Clone)]
pub(crate) struct Captured {
    pub name: Name,
    pub declared: Type,
    pub constant: Option<Literal>,
}

#[derive(Default)]
pub(crate) struct Content {
    pub declaration: Option<Arc<TypeDeclaration>>,
    /// Each with the index of its first method in `declaration`.
    pub files: Vec<(usize, Arc<File>)>,
    pub native: Option<Arc<NativeClass>>,
    pub hosted_fields: Vec<(Name, greenroom_values::Type)>,
    pub variables: Vec<VariableId>,
    pub fault: Option<String>,
}

impl Content {
    pub fn imports(&self) -> impl Iterator<Item = &Import> {
        self.files.iter().flat_map(|(_, file)| &file.unit.imports)
    }
}

#[derive(Default)]
struct Header {
    superclass: Option<ClassId>,
    /// The superclass first.
    supertypes: Vec<Type>,
}

impl Class {
    pub(super) fn new(name: Name, origin: Origin) -> Self {
        Self {
            name,
            origin,
            content: OnceLock::new(),
            header: OnceLock::new(),
            ancestors: OnceLock::new(),
            members: OnceLock::new(),
            layout: OnceLock::new(),
            functional: OnceLock::new(),
            visible_types: RwLock::default(),
            visible_methods: RwLock::default(),
        }
    }
}

impl Program {
    /// In full, with a dot before a nested class, as values name their classes.
    pub fn name(&self, class: ClassId) -> &Arc<str> {
        &self.class(class).name
    }

    /// Empty for an anonymous class.
    pub fn simple_name(&self, class: ClassId) -> &str {
        match &self.class(class).origin {
            Origin::Declared { declaration, .. } => &declaration.name,
            _ => self.name(class).rsplit('.').next().unwrap_or_default(),
        }
    }

    /// What `Class.getName` gives.
    pub fn binary_name(&self, class: ClassId) -> String {
        let name = self.name(class);
        let package = self.package(class).len() + 1;
        match name.split_at_checked(package) {
            Some((package, rest)) => format!("{package}{}", rest.replace('.', "$")),
            None => name.to_string(),
        }
    }

    pub fn package(&self, class: ClassId) -> &str {
        let name = self.name(class);
        match &self.class(class).origin {
            Origin::Declared { file, .. } => &file.unit.package,
            Origin::File(_) | Origin::Supplied => name.rsplit_once('.').map_or("", |(package, _)| package),
            Origin::Native | Origin::Missing => {
                name[..name.find(char::is_uppercase).unwrap_or(0)].trim_end_matches('.')
            }
        }
    }

    /// Whether it is only a name, which no source, table or host defines.
    pub fn is_missing(&self, class: ClassId) -> bool {
        matches!(self.class(class).origin, Origin::Missing)
    }

    /// Why its file cannot be used.
    pub fn fault(&self, class: ClassId) -> Option<&str> {
        self.content(class).fault.as_deref()
    }

    pub(crate) fn why_undefined(&self, class: ClassId) -> String {
        self.fault(class).map_or_else(|| format!("the class {} has no source here", self.name(class)), str::to_owned)
    }

    /// Whether its members and supertypes are known.
    pub(crate) fn is_defined(&self, class: ClassId) -> bool {
        let content = self.content(class);
        content.fault.is_none() && (content.declaration.is_some() || content.native.is_some())
    }

    pub fn declaration(&self, class: ClassId) -> Option<&Arc<TypeDeclaration>> {
        self.content(class).declaration.as_ref()
    }

    pub fn is_native(&self, class: ClassId) -> bool {
        self.content(class).native.is_some()
    }

    pub fn path(&self, class: ClassId) -> Option<&Arc<Path>> {
        match &self.class(class).origin {
            Origin::File(path) => Some(path),
            _ => self.content(class).files.first().map(|(_, file)| &file.path),
        }
    }

    pub fn kind(&self, class: ClassId) -> TypeKind {
        let content = self.content(class);
        match content.native.as_ref().map(|native| native.kind) {
            Some(ClassKind::Class) => TypeKind::Class,
            Some(ClassKind::Interface) => TypeKind::Interface,
            Some(ClassKind::Enum) => TypeKind::Enum,
            None => content.declaration.as_ref().map_or(TypeKind::Class, |declaration| declaration.kind),
        }
    }

    pub fn is_interface(&self, class: ClassId) -> bool {
        matches!(self.kind(class), TypeKind::Interface | TypeKind::Annotation)
    }

    /// The bits of [`modifier`].
    pub fn modifiers(&self, class: ClassId) -> u16 {
        let written = self.declaration(class).map_or(modifier::PUBLIC, |declaration| declaration.modifiers.bits);
        let is_static = self.outer(class).is_some() && !self.has_context(class);
        let implied = match self.kind(class) {
            TypeKind::Interface | TypeKind::Annotation => modifier::INTERFACE | modifier::ABSTRACT,
            TypeKind::Record | TypeKind::Enum => modifier::FINAL,
            TypeKind::Class => 0,
        };
        written | implied | if is_static { modifier::STATIC } else { 0 }
    }

    /// The class that it is declared in.
    pub fn outer(&self, class: ClassId) -> Option<ClassId> {
        match &self.class(class).origin {
            Origin::Declared { outer, .. } => *outer,
            _ => None,
        }
    }

    /// Itself, then the classes around it.
    pub(crate) fn enclosing(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |class| self.outer(*class))
    }

    pub(crate) fn local(&self, class: ClassId) -> Option<&Local> {
        match &self.class(class).origin {
            Origin::Declared { local, .. } => local.as_deref(),
            _ => None,
        }
    }

    /// Whether its instances hold an enclosing instance or captured variables.
    pub(crate) fn has_context(&self, class: ClassId) -> bool {
        let Origin::Declared { declaration, outer: Some(outer), local, .. } = &self.class(class).origin else {
            return false;
        };
        declaration.kind == TypeKind::Class
            && !declaration.modifiers.has(modifier::STATIC)
            && (local.is_some() || !self.is_interface(*outer))
    }

    pub fn type_parameters(&self, class: ClassId) -> &[VariableId] {
        &self.content(class).variables
    }

    pub fn superclass(&self, class: ClassId) -> Option<ClassId> {
        self.header(class)?.superclass
    }

    /// The superclass, if it has one, then the interfaces, in terms of its own type parameters.
    pub fn supertypes(&self, class: ClassId) -> &[Type] {
        self.header(class).map_or(&[], |header| &header.supertypes)
    }

    /// Itself, its superclasses, its interfaces, each before those that it extends, and `Object` last.
    pub fn ancestors(&self, class: ClassId) -> &[ClassId] {
        let cell = &self.class(class).ancestors;
        if let Some(all) = cell.get() {
            return all;
        }
        // Not kept while the header is being worked out, since it would lack the supertypes.
        if self.header(class).is_none() {
            return &[];
        }
        let compute = || {
            let mut all = vec![class];
            for parent in self.supertypes(class).iter().filter_map(Type::class) {
                for ancestor in std::iter::once(&parent).chain(self.ancestors(parent)).filter(|known| **known != class)
                {
                    all.retain(|known| known != ancestor);
                    all.push(*ancestor);
                }
            }
            if !all.contains(&known::OBJECT) {
                all.push(known::OBJECT);
            }
            all[1..].sort_by_key(|ancestor| (*ancestor == known::OBJECT, self.is_interface(*ancestor)));
            all
        };
        cached(cell, compute).map_or(&[], Vec::as_slice)
    }

    /// Whether it is `ancestor`, or below it.
    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor || ancestor == known::OBJECT || self.ancestors(class).contains(&ancestor)
    }

    /// The nearest of its ancestors whose members are unknown. A missing interface that only marks a class is not one.
    pub(crate) fn undefined_ancestor(&self, class: ClassId) -> Option<ClassId> {
        let is_marker = |class| [known::SERIALIZABLE, known::CLONEABLE, known::ANNOTATION].contains(&class);
        self.ancestors(class).iter().copied().find(|ancestor| !self.is_defined(*ancestor) && !is_marker(*ancestor))
    }

    pub(super) fn top_level(&self, file: &Arc<File>, declaration: &Arc<TypeDeclaration>) -> ClassId {
        let name = super::names::qualified(&file.unit.package, &declaration.name);
        let (file, declaration) = (file.clone(), declaration.clone());
        self.register(&name, || Origin::Declared { file, declaration, outer: None, local: None })
    }

    /// A member class, or with `local` one that is declared in a method.
    pub(crate) fn nested(&self, outer: ClassId, declaration: &Arc<TypeDeclaration>, local: Option<Local>) -> ClassId {
        let name = match local {
            Some(_) => format!("{}${}{}", self.name(outer), declaration.ordinal, declaration.name),
            None => format!("{}.{}", self.name(outer), declaration.name),
        };
        let Some((_, file)) = self.content(outer).files.first() else { return self.class_named(&name) };
        let (file, declaration) = (file.clone(), declaration.clone());
        self.register(&name, || Origin::Declared { file, declaration, outer: Some(outer), local: local.map(Box::new) })
    }

    pub(crate) fn content(&self, class: ClassId) -> &Content {
        let Class { name, origin, content, .. } = self.class(class);
        content.get_or_init(|| {
            let mut content = Content::default();
            match origin {
                Origin::Missing => {}
                Origin::Native => content.native = self.natives.class(name).cloned(),
                Origin::Supplied => {
                    let definition = self.supplied.as_ref().map(|classes| classes.define(name, &self.natives));
                    content = self.pooled(name, definition.unwrap_or_default());
                }
                Origin::File(path) => {
                    content.fault = self.files.read(path).and_then(|file| content.join(name, file)).err();
                }
                Origin::Declared { file, declaration, .. } => {
                    content.files.push((0, file.clone()));
                    content.declaration = Some(declaration.clone());
                }
            }
            let names: Vec<&Name> = match (&content.native, &content.declaration) {
                (Some(native), _) => native.type_parameters.iter().collect(),
                (_, Some(declaration)) => declaration.type_parameters.iter().map(|variable| &variable.name).collect(),
                _ => Vec::new(),
            };
            content.variables = names.into_iter().map(|name| self.new_variable(name, Some(class))).collect();
            content
        })
    }

    fn pooled(&self, name: &str, definition: Definition) -> Content {
        let mut content = Content { native: definition.native, hosted_fields: definition.fields, ..Content::default() };
        for source in &definition.sources {
            let fault = self.files.parse_supplied(source).and_then(|file| content.join(name, file)).err();
            content.fault = content.fault.or(fault);
        }
        content
    }

    fn header(&self, class: ClassId) -> Option<&Header> {
        cached(&self.class(class).header, || {
            let content = self.content(class);
            let kind = self.kind(class);
            let mut supertypes = Vec::new();
            let mut has_superclass = false;
            if let Some(native) = &content.native {
                let mut variables = content.variables.clone();
                supertypes.extend(native.supertypes.iter().map(|parent| self.native_type(parent, &mut variables)));
                has_superclass =
                    supertypes.first().and_then(Type::class).is_some_and(|first| !self.is_interface(first));
            } else if let Some(parent) = self.local(class).and_then(|local| local.supertype.clone()) {
                has_superclass = parent.class().is_some_and(|parent| !self.is_interface(parent));
                supertypes.push(parent);
            } else if let Some(declaration) = &content.declaration {
                let scope = Scope { class, types: &[], is_header: true };
                self.bind_variables(&content.variables, &declaration.type_parameters, scope);
                supertypes.extend(match kind {
                    TypeKind::Enum => Some(Type::Class(known::ENUM, [Type::of(class)].into())),
                    TypeKind::Record => Some(Type::of(known::RECORD)),
                    TypeKind::Annotation => Some(Type::of(known::ANNOTATION)),
                    _ => declaration.superclass.as_ref().map(|parent| self.resolve(parent, scope)),
                });
                has_superclass = !supertypes.is_empty();
                supertypes.extend(declaration.interfaces.iter().map(|parent| self.resolve(parent, scope)));
            }
            if self.is_interface(class) || class == known::OBJECT {
                return Header { superclass: None, supertypes };
            }
            if !has_superclass {
                supertypes.insert(0, Type::of(known::OBJECT));
            }
            Header { superclass: supertypes.first().and_then(Type::class), supertypes }
        })
    }
}

impl Content {
    /// Adds what `file` declares of the class `name`.
    fn join(&mut self, name: &str, file: Arc<File>) -> Result<(), String> {
        let simple = name.rsplit('.').next().unwrap_or(name);
        let part = file.unit.types.iter().find(|declaration| &*declaration.name == simple).cloned();
        let part = part.ok_or_else(|| format!("{} does not declare {simple}", file.path.display()))?;
        self.files.push((self.declaration.as_ref().map_or(0, |whole| whole.methods.len()), file));
        let Some(whole) = self.declaration.as_mut().map(Arc::make_mut) else {
            self.declaration = Some(part);
            return Ok(());
        };
        whole.initializers.extend(part.initializers.iter().map(|initializer| match initializer {
            Initializer::Field(index) => Initializer::Field(index + whole.fields.len()),
            block => block.clone(),
        }));
        whole.fields.extend_from_slice(&part.fields);
        whole.methods.extend_from_slice(&part.methods);
        whole.types.extend_from_slice(&part.types);
        Ok(())
    }
}
