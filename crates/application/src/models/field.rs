use serde::Serialize;
use ts_rs::TS;

use crate::{Code, Origin};

/// A field of a model, or a custom field.
#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    pub kind: FieldKind,
    /// The declared title; `label` gives one in any case.
    pub title: Option<String>,
    pub help: Option<String>,
    /// The full name of the model of a relation, or of the type of an enum. It may name one that is not loaded.
    pub target: Option<String>,
    pub mapped_by: Option<String>,
    /// Whether dropped lines are deleted: by default, for a one-to-many with `mappedBy`.
    pub orphan_removal: bool,
    pub order_by: Option<String>,
    pub required: bool,
    pub readonly: bool,
    pub hidden: bool,
    pub unique: bool,
    pub transient: bool,
    /// False only for a number or a boolean that starts as, and reads null as, zero or false.
    pub nullable: bool,
    /// `nullable="false"`: its column refuses null, as `required` does.
    pub not_null: bool,
    /// Whether an insert, and an update, write its column.
    pub insertable: bool,
    pub updatable: bool,
    /// Whether a copy of the record takes this field's value, as far as `copy="false"` says.
    pub copy: bool,
    pub large: bool,
    pub password: bool,
    /// A string that holds custom fields as JSON, such as `attrs`.
    pub json: bool,
    /// A `datetime` with a time zone.
    pub zoned: bool,
    /// Added by the platform: `id`, `version`, `createdOn` and the like.
    pub implicit: bool,
    /// As written (`now` included); never empty.
    pub default: Option<String>,
    /// The default of a whole number, where that is Java other than plain digits.
    pub default_code: Option<Code>,
    /// Bounds of a number, or of a string's length, as written.
    pub min: Option<String>,
    pub max: Option<String>,
    pub precision: Option<u32>,
    pub scale: Option<u32>,
    pub selection: Option<String>,
    pub sequence: Option<String>,
    /// The Java statements of a computed field.
    pub computed: Option<Code>,
    /// The SQL of a formula field.
    pub formula: Option<String>,
    /// For a custom field, the JSON field that holds its value, usually `attrs`.
    pub stored_in: Option<String>,
    /// For a custom field, the roles of which a user needs one to see it. Empty where everyone may.
    pub roles: Vec<String>,
    /// The last declaration.
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FieldKind {
    String,
    Boolean,
    Integer,
    Long,
    Decimal,
    Date,
    Time,
    #[serde(rename = "datetime")]
    DateTime,
    Binary,
    Enum,
    Uuid,
    OneToOne,
    ManyToOne,
    OneToMany,
    ManyToMany,
}

impl FieldKind {
    const ALL: [Self; 15] = [
        Self::String,
        Self::ManyToOne,
        Self::Boolean,
        Self::Integer,
        Self::Decimal,
        Self::OneToMany,
        Self::ManyToMany,
        Self::Date,
        Self::DateTime,
        Self::OneToOne,
        Self::Long,
        Self::Enum,
        Self::Time,
        Self::Binary,
        Self::Uuid,
    ];

    /// The element's name in a domain file.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::String => "string",
            Self::Boolean => "boolean",
            Self::Integer => "integer",
            Self::Long => "long",
            Self::Decimal => "decimal",
            Self::Date => "date",
            Self::Time => "time",
            Self::DateTime => "datetime",
            Self::Binary => "binary",
            Self::Enum => "enum",
            Self::Uuid => "uuid",
            Self::OneToOne => "one-to-one",
            Self::ManyToOne => "many-to-one",
            Self::OneToMany => "one-to-many",
            Self::ManyToMany => "many-to-many",
        }
    }

    /// A many-to-one or a one-to-one.
    pub fn is_reference(self) -> bool {
        matches!(self, Self::ManyToOne | Self::OneToOne)
    }

    /// A one-to-many or a many-to-many.
    pub fn is_collection(self) -> bool {
        matches!(self, Self::OneToMany | Self::ManyToMany)
    }

    pub fn is_relation(self) -> bool {
        self.is_reference() || self.is_collection()
    }

    pub(crate) fn from_tag(tag: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.as_str() == tag)
    }

    /// The `type` of a view's dummy field or of a custom field, which is spelt more freely than a domain's.
    pub(crate) fn from_type(written: &str) -> Option<Self> {
        let name = written.to_ascii_lowercase().replace('_', "-");
        match name.strip_prefix("json-").unwrap_or(&name) {
            "text" | "selection" => Some(Self::String),
            "reference" => Some(Self::ManyToOne),
            name => Self::from_tag(name),
        }
    }

    /// Whether a field of this kind reads null as zero or false, unless it says otherwise.
    pub(crate) fn has_zero(self) -> bool {
        matches!(self, Self::Boolean | Self::Integer | Self::Long | Self::Decimal)
    }
}

impl Field {
    pub(crate) fn new(name: &str, kind: FieldKind, origin: Origin) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            title: None,
            help: None,
            target: None,
            mapped_by: None,
            orphan_removal: false,
            order_by: None,
            required: false,
            readonly: false,
            hidden: false,
            unique: false,
            transient: false,
            nullable: !kind.has_zero(),
            not_null: false,
            insertable: true,
            updatable: true,
            copy: true,
            large: false,
            password: false,
            json: false,
            zoned: false,
            implicit: false,
            default: None,
            default_code: None,
            min: None,
            max: None,
            precision: None,
            scale: None,
            selection: None,
            sequence: None,
            computed: None,
            formula: None,
            stored_in: None,
            roles: Vec::new(),
            origin,
        }
    }

    /// The title that a user sees: the declared one, else `orderDate` as "Order date".
    pub fn label(&self) -> String {
        self.title.clone().unwrap_or_else(|| humanize(&self.name))
    }
}

pub(crate) fn humanize(name: &str) -> String {
    let name = name.rsplit('.').next().unwrap_or(name).trim_start_matches(['$', '_']);
    let mut label = String::with_capacity(name.len() + 2);
    let mut after_lowercase = false;
    for letter in name.chars() {
        if label.is_empty() {
            label.extend(letter.to_uppercase());
        } else if letter == '_' {
            label.push(' ');
        } else {
            if letter.is_uppercase() && after_lowercase {
                label.push(' ');
            }
            label.extend(letter.to_lowercase());
        }
        after_lowercase = letter.is_lowercase() || letter.is_ascii_digit();
    }
    label
}
