//! The classes of an application. Everything is worked out on first use, and kept.

mod annotations;
mod class;
mod derived;
mod files;
mod lookup;
mod members;
mod names;
mod overloads;
mod types;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use greenroom_values::{Natives, Primitive, Table};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

pub use annotations::{Annotated, Annotation, AnnotationValue};
pub(crate) use class::{Captured, Class, Local, Origin};
pub(crate) use files::File;
use files::Files;
pub(crate) use members::{Body, Storage};
pub use members::{Field, Method, Signature};
pub(crate) use names::Scope;
pub(crate) use overloads::{Fit, Phase};
pub(crate) use types::Bindings;
pub use types::Type;
use types::Variable;

use crate::code::Function;
use crate::syntax::{Name, SyntaxError};
use crate::{Classes, Source};

macro_rules! ids {
    ($($name:ident),*) => {
        $(
            /// It means something only to the [`Program`] that gave it.
            #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
            pub struct $name(pub(crate) u32);
        )*
    };
}

ids!(ClassId, MethodId, FieldId, VariableId);

/// The classes that the language itself names. Every program has them under the same ids.
pub(crate) mod known {
    use super::ClassId;

    macro_rules! known {
        ($($id:literal $constant:ident $name:literal,)*) => {
            $(pub const $constant: ClassId = ClassId($id);)*
            pub const NAMES: &[&str] = &[$($name),*];
        };
    }

    // The eight boxes come before these, in the order of `Primitive`.
    known! {
        8 STRING "java.lang.String", 9 BIG_DECIMAL "java.math.BigDecimal", 10 OBJECT "java.lang.Object",
        11 CLASS "java.lang.Class", 12 ENUM "java.lang.Enum", 13 RECORD "java.lang.Record",
        14 ITERABLE "java.lang.Iterable", 15 SERIALIZABLE "java.io.Serializable", 16 CLONEABLE "java.lang.Cloneable",
        17 ERROR "java.lang.Error", 18 ANNOTATION "java.lang.annotation.Annotation",
    }
}

/// Shared by every thread that runs the application. Making one reads no file.
pub struct Program {
    natives: Arc<Natives>,
    supplied: Option<Arc<dyn Classes>>,
    files: Files,
    /// `None` for a name that was looked up and not found.
    by_name: RwLock<FxHashMap<Name, Option<ClassId>>>,
    missing: RwLock<FxHashMap<Name, ClassId>>,
    texts: RwLock<rustc_hash::FxHashSet<Arc<str>>>,
    implementations: RwLock<FxHashMap<(ClassId, MethodId), MethodId>>,
    classes: boxcar::Vec<Class>,
    methods: boxcar::Vec<Method>,
    fields: boxcar::Vec<Field>,
    variables: boxcar::Vec<Variable>,
    pub(crate) lambdas: boxcar::Vec<Function>,
}

impl Program {
    /// `folders` are roots of packages, such as `src/main/java`; of two files for one class, the later folder's wins.
    /// `tables` add to the JDK's classes.
    pub fn new(folders: Vec<PathBuf>, tables: &[Table], supplied: Option<Arc<dyn Classes>>) -> Self {
        let tables: Vec<Table> = [crate::reflection::CLASSES].iter().chain(tables).copied().collect();
        Self::of_parts(Arc::new(Natives::with(&tables)), Files::new(folders), supplied)
    }

    /// The program as the files now are. A file that has not changed is not parsed again.
    pub fn reloaded(&self, folders: Vec<PathBuf>, supplied: Option<Arc<dyn Classes>>) -> Self {
        Self::of_parts(self.natives.clone(), self.files.reloaded(folders), supplied)
    }

    fn of_parts(natives: Arc<Natives>, files: Files, supplied: Option<Arc<dyn Classes>>) -> Self {
        let program = Self {
            natives,
            supplied,
            files,
            by_name: RwLock::default(),
            missing: RwLock::default(),
            texts: RwLock::default(),
            implementations: RwLock::default(),
            classes: boxcar::Vec::new(),
            methods: boxcar::Vec::new(),
            fields: boxcar::Vec::new(),
            variables: boxcar::Vec::new(),
            lambdas: boxcar::Vec::new(),
        };
        for name in types::PRIMITIVES.map(Primitive::boxed).iter().chain(known::NAMES) {
            program.register(name, || Origin::Native);
        }
        program
    }

    /// Adds the classes of a text, whatever its file is called, and gives the top-level ones. Do it before anything
    /// names them. An editor adds its unsaved text so, to a [`Self::reloaded`] program.
    pub fn add(&self, source: &Source) -> Result<Vec<ClassId>, SyntaxError> {
        let file = Arc::new(File::parse(source)?);
        Ok(file.unit.types.iter().map(|declaration| self.top_level(&file, declaration)).collect())
    }

    /// Spares it a walk of the source folders, for a caller that has just listed their classes and files.
    pub fn set_sources(&self, classes: impl Iterator<Item = (Name, Arc<Path>)>) {
        self.files.set_index(classes);
    }

    pub fn natives(&self) -> &Natives {
        &self.natives
    }

    /// The full name and the file of each class in the source folders, in no order.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.files.index().iter().map(|(name, path)| (&**name, &**path))
    }

    /// By its full name, with `.` or `$` before a nested class. It parses nothing for a top-level class.
    pub fn find(&self, name: &str) -> Option<ClassId> {
        if let Some(known) = self.by_name.read().get(name) {
            return *known;
        }
        let found = self.find_top_level(name).or_else(|| {
            let (outer, inner) = name.rsplit_once(['.', '$']).filter(|_| name.len() < 1000)?;
            self.own_member_class(self.find(outer)?, inner)
        });
        *self.by_name.write().entry(name.into()).or_insert(found)
    }

    fn find_top_level(&self, name: &str) -> Option<ClassId> {
        let origin = if self.supplied.as_ref().is_some_and(|classes| classes.has(name)) {
            Origin::Supplied
        } else if self.natives.contains(name) {
            Origin::Native
        } else {
            Origin::File(self.files.index().get(name)?.clone())
        };
        Some(self.register(name, || origin))
    }

    /// The class of that name, which [`Self::is_missing`] if the program has none.
    pub fn class_named(&self, name: &str) -> ClassId {
        self.find(name).unwrap_or_else(|| {
            *self.missing.write().entry(name.into()).or_insert_with(|| self.push_class(name, Origin::Missing))
        })
    }

    fn register(&self, name: &str, origin: impl FnOnce() -> Origin) -> ClassId {
        *self.by_name.write().entry(name.into()).or_default().get_or_insert_with(|| self.push_class(name, origin()))
    }

    fn push_class(&self, name: &str, origin: Origin) -> ClassId {
        ClassId(self.classes.push(Class::new(name.into(), origin)) as u32)
    }

    pub(crate) fn class(&self, class: ClassId) -> &Class {
        &self.classes[class.0 as usize]
    }

    pub fn method(&self, method: MethodId) -> &Method {
        &self.methods[method.0 as usize]
    }

    pub fn field(&self, field: FieldId) -> &Field {
        &self.fields[field.0 as usize]
    }

    /// The one copy of a constant text, so that `==` finds it the same everywhere.
    pub(crate) fn intern(&self, text: &Arc<str>) -> Arc<str> {
        let known = self.texts.read().get(text).cloned();
        known.unwrap_or_else(|| {
            let mut texts = self.texts.write();
            texts.insert(text.clone());
            texts.get(text).unwrap_or(text).clone()
        })
    }
}

pub(crate) fn box_of(primitive: Primitive) -> ClassId {
    ClassId(primitive as u32)
}

/// Fills a cell whose value may depend on others. No lock is held meanwhile, so two threads may both compute it, and
/// neither waits. `None` if the value depends on itself, as only in code that does not compile.
pub(crate) fn cached<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> T) -> Option<&T> {
    thread_local! {
        static UNDER_WAY: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
    }
    if let Some(value) = cell.get() {
        return Some(value);
    }
    let address = std::ptr::from_ref(cell).addr();
    if UNDER_WAY.with_borrow(|cells| cells.contains(&address)) {
        return None;
    }
    UNDER_WAY.with_borrow_mut(|cells| cells.push(address));
    let value = crate::with_stack(compute);
    UNDER_WAY.with_borrow_mut(Vec::pop);
    Some(cell.get_or_init(|| value))
}
