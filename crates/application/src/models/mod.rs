//! Domain models, merged across modules.

mod constants;
mod custom;
mod defaults;
mod domain;
mod enums;
mod field;
mod inheritance;
mod java;
mod merging;

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use constants::Constant;
pub(crate) use domain::{Domain, is_platform_package, package_of, simple_name};
pub use enums::{Enum, EnumItem, Sequence};
pub(crate) use field::humanize;
pub use field::{Field, FieldKind};

use crate::Origin;
use crate::xml::Element;

pub(crate) type Fields = IndexMap<String, Arc<Field>, FxBuildHasher>;

/// An entity: every module's declaration of it, with what it inherits.
#[derive(Debug, Clone)]
pub struct Model {
    /// `Order`
    pub name: String,
    /// `com.example.sale.db.Order`
    pub full_name: String,
    /// The full name of the model that it extends.
    pub parent: Option<String>,
    /// The full name of its topmost persistable ancestor, or its own: models that share it share their ids.
    pub root: String,
    /// The full names of the models that extend it, at any depth.
    pub descendants: Vec<String>,
    /// False for a mapped superclass.
    pub persistable: bool,
    /// The field that names a record: the `namecolumn`, else `name`.
    pub name_field: Option<String>,
    /// The field names of each `unique-constraint` and unique index.
    pub unique_constraints: Vec<Vec<String>>,
    pub finders: Vec<Finder>,
    /// Entity listener classes, its ancestors' first.
    pub listeners: Vec<(String, Origin)>,
    /// One per declaration, in module order.
    pub origins: Vec<Origin>,
    fields: Fields,
    custom_fields: Fields,
    /// The widgets of the custom fields, as a `<panel>` for each JSON field.
    pub(crate) custom_panel: Option<Arc<Element>>,
    /// This model's own `<entity>` elements.
    declarations: Vec<Arc<Element>>,
    constants: OnceLock<Vec<Constant>>,
    equality_fields: OnceLock<Vec<String>>,
    table: OnceLock<String>,
}

/// A `finder-method` of the model's repository.
#[derive(Debug, Clone)]
pub struct Finder {
    pub name: String,
    /// The names that the arguments take in `filter`, in order.
    pub parameters: Vec<String>,
    /// The Java type that is written before each, if any.
    pub types: Vec<Option<String>>,
    /// Whether it sees what the transaction has changed and not yet flushed.
    pub flush: bool,
    /// A JPQL filter with named parameters: the declared one, or `self.a = :a AND self.b = :b`.
    pub filter: String,
    pub order_by: Option<String>,
    /// Whether it gives a query rather than the first record.
    pub all: bool,
}

impl Model {
    /// The platform's table of all fields.
    pub const META_FIELD: &str = "com.axelor.meta.db.MetaField";

    /// A real field, implicit (`id`, `version`, `attrs`, `createdOn`…) and inherited ones included.
    pub fn field(&self, name: &str) -> Option<&Arc<Field>> {
        self.fields.get(name)
    }

    pub fn fields(&self) -> impl Iterator<Item = &Arc<Field>> {
        self.fields.values()
    }

    /// A custom field, named `attrs.color`, or `color` when it lives in `attrs` and no real field has that name.
    pub fn custom_field(&self, name: &str) -> Option<&Arc<Field>> {
        if self.custom_fields.is_empty() || self.fields.contains_key(name) {
            return None;
        }
        self.custom_fields.get(name).or_else(|| self.custom_fields.get(&format!("attrs.{name}")))
    }

    pub fn custom_fields(&self) -> impl Iterator<Item = &Arc<Field>> {
        self.custom_fields.values()
    }

    /// The constants of the model's repository, from `<extra-code>`.
    pub fn constants(&self) -> &[Constant] {
        self.constants.get_or_init(|| constants::read(&self.declarations))
    }

    pub fn constant(&self, name: &str) -> Option<&Constant> {
        self.constants().iter().find(|constant| constant.name == name)
    }

    pub fn package(&self) -> &str {
        package_of(&self.full_name)
    }

    pub(crate) fn declarations(&self) -> &[Arc<Element>] {
        &self.declarations
    }
}
