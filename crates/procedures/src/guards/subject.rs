//! What a condition is about: a field with its type, and the values that it can take.

use std::rc::Rc;
use std::sync::Arc;

use greenroom_application::{Application, Enum, Field, FieldKind, Model};
use serde_json::Value as Json;

/// A field, one reached through references, or the size of a collection. It is null when its parent is.
#[derive(Debug)]
pub(crate) struct Subject {
    /// As Groovy reads it safely: `customer?.name`, `items?.size()`.
    pub path: String,
    pub parent: Option<Rc<Subject>>,
    pub sort: Sort,
    /// Whether it can be null while its parent is not.
    pub nullable: bool,
    /// The bound of an id or a size.
    pub least: Option<f64>,
    /// Its selection's options, which make better examples than any other value.
    pub options: Vec<String>,
}

#[derive(Debug)]
pub(crate) enum Sort {
    Boolean,
    Integer,
    Long,
    Decimal,
    Text,
    /// With the name by which Groovy finds it.
    Enum(Arc<Enum>, String),
    Reference(Arc<Model>),
    Collection,
    /// Only known to be null or not: a date, a record of a model that is not loaded.
    Other,
    /// The truth of a test that is not understood, whose text is the path.
    Opaque {
        /// The record's own fields in it.
        reads: Vec<String>,
        /// Whether it also reads the user, a setting or the like, and so can go either way on any record.
        is_free: bool,
        /// Whether `!` needs parentheses around it.
        is_bare: bool,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    Constant(String),
    /// Any record, collection or date.
    Present,
}

impl Subject {
    pub fn new(path: String, sort: Sort) -> Self {
        Self { path, parent: None, sort, nullable: true, least: None, options: Vec::new() }
    }

    /// A field of the record. Only a new record can lack an id.
    pub fn root(application: &Application, model: &Model, name: &str, is_new: bool) -> Option<Rc<Self>> {
        let subject = Self::of_field(application, model.field(name)?, name.to_owned())?;
        Some(Rc::new(Self { nullable: subject.nullable || (name == "id" && is_new), ..subject }))
    }

    pub fn child(self: &Rc<Self>, application: &Application, name: &str) -> Option<Rc<Self>> {
        let Sort::Reference(model) = &self.sort else { return None };
        let subject = Self::of_field(application, model.field(name)?, format!("{}?.{name}", self.path))?;
        Some(Rc::new(Self { parent: Some(Rc::clone(self)), ..subject }))
    }

    pub fn size(self: &Rc<Self>) -> Option<Rc<Self>> {
        let size = Self::new(format!("{}?.size()", self.path), Sort::Integer);
        let size = Self { parent: Some(Rc::clone(self)), nullable: false, least: Some(0.0), ..size };
        matches!(self.sort, Sort::Collection).then(|| Rc::new(size))
    }

    /// A browser is never sent a password or a binary, and parses a JSON field.
    fn of_field(application: &Application, field: &Field, path: String) -> Option<Self> {
        let sort = match field.kind {
            _ if field.password || field.json => return None,
            FieldKind::Binary => return None,
            FieldKind::Boolean => Sort::Boolean,
            FieldKind::Integer => Sort::Integer,
            FieldKind::Long => Sort::Long,
            FieldKind::Decimal => Sort::Decimal,
            FieldKind::String => Sort::Text,
            FieldKind::Enum => {
                let declared = application.enumeration(field.target.as_deref()?)?;
                Sort::Enum(Arc::clone(declared), class_name(application, declared).to_owned())
            }
            FieldKind::OneToMany | FieldKind::ManyToMany => Sort::Collection,
            _ => application.target(field).cloned().map_or(Sort::Other, Sort::Reference),
        };
        let selection = field.selection.as_deref().and_then(|name| application.selection(name));
        let options = selection.iter().flat_map(|selection| &selection.options).map(|option| option.value.clone());
        let is_id = field.name == "id";
        Some(Self {
            nullable: field.nullable && !is_id,
            least: is_id.then_some(1.0),
            options: options.collect(),
            ..Self::new(path, sort)
        })
    }

    /// The record's own field, where the path starts.
    pub fn root_name(&self) -> &str {
        self.parent.as_ref().map_or(&self.path, |parent| parent.root_name())
    }

    /// The record's own fields that it depends on.
    pub fn fields(&self) -> Vec<&str> {
        match &self.sort {
            Sort::Opaque { reads, .. } => reads.iter().map(String::as_str).collect(),
            _ => vec![self.root_name()],
        }
    }

    pub fn is_opaque(&self) -> bool {
        matches!(self.sort, Sort::Opaque { .. })
    }

    /// As a message calls it.
    pub fn name(&self) -> String {
        if self.is_opaque() { self.path.clone() } else { self.path.replace('?', "") }
    }

    pub fn can_be_null(&self) -> bool {
        self.nullable || self.parent.is_some()
    }

    pub fn is_number(&self) -> bool {
        matches!(self.sort, Sort::Integer | Sort::Long | Sort::Decimal)
    }

    /// Whether the value is null or of this subject's own type.
    pub fn accepts(&self, value: &Value) -> bool {
        match (&self.sort, value) {
            (_, Value::Null) | (Sort::Boolean, Value::Bool(_)) | (Sort::Text, Value::Text(_)) => true,
            (Sort::Enum(declared, _), Value::Constant(name)) => declared.item(name).is_some(),
            (_, Value::Number(_)) => self.is_number(),
            _ => false,
        }
    }
}

/// An enum's simple name, where nothing else answers to it.
pub(crate) fn class_name<'a>(application: &Application, declared: &'a Enum) -> &'a str {
    let is_found = application.enumeration(&declared.name).is_some_and(|found| found.full_name == declared.full_name);
    if is_found && application.model(&declared.name).is_none() { &declared.name } else { &declared.full_name }
}

impl Value {
    /// By Groovy's rules. The truth of a collection is asked of its size.
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(truth) => *truth,
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::Constant(_) | Self::Present => true,
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Self::Null => Json::Null,
            Self::Bool(truth) => (*truth).into(),
            Self::Number(number) if number.fract() == 0.0 => (*number as i64).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) | Self::Constant(text) => text.as_str().into(),
            Self::Present => Json::Object(serde_json::Map::new()),
        }
    }
}
