//! What a guard or an `eval:` can read at a step: the static side of the server's script host.

use std::sync::Arc;

use greenroom_application::{Application, Enum, Field, FieldKind, Form, FormField, Model};
use greenroom_runtime::Context;
use greenroom_script::Schema;

use super::nodes::Node;
use crate::{InputType, Procedure};

pub(super) type Type = greenroom_script::Type<Object>;

/// What every request holds, whose values are not followed.
const SERVER_NAMES: [&str; 10] =
    ["__id__", "__ids__", "__ref__", "__config__", "__log__", "_model", "_viewName", "_viewType", "_views", "_id"];
const TYPED_NAMES: [&str; 8] =
    ["inputs", "__this__", "__self__", "__parent__", "__user__", "__date__", "__time__", "__datetime__"];
pub(super) const PARENT_NAMES: [&str; 3] = ["_parent", "__parent__", "parentContext"];

/// What every record has besides its fields.
const RECORD_NAMES: [&str; 5] = ["selected", "cid", "contextClass", "$version", "_model"];

const USER: &str = "com.axelor.auth.db.User";

#[derive(Clone)]
pub(super) enum Object {
    Record(Record),
    Inputs,
    /// `$attrs`: the custom fields that this JSON field holds.
    CustomFields(Arc<Model>, String),
    Class(Arc<Model>),
    Enum(Arc<Enum>),
    Constant(Arc<Enum>),
    Repository(Arc<Model>),
    Query(Arc<Model>),
}

#[derive(Clone)]
pub(super) struct Record {
    pub model: Arc<Model>,
    /// The forms that hold it, which may add dummy fields. None for a stored record.
    pub forms: Vec<Arc<Form>>,
    /// For a line, the forms of each record above it, the nearest last.
    owners: Vec<Vec<Arc<Form>>>,
    /// Whether it is the plain JSON of `_parent`, whose values have no types.
    is_raw: bool,
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Record(a), Self::Record(b)) => a.model.full_name == b.model.full_name && a.is_raw == b.is_raw,
            (Self::Constant(a), Self::Constant(b)) => a.full_name == b.full_name,
            _ => false,
        }
    }
}

impl Record {
    fn stored(model: &Arc<Model>) -> Self {
        Self { model: Arc::clone(model), forms: Vec::new(), owners: Vec::new(), is_raw: false }
    }

    fn typed(self) -> Type {
        Type::Object(Object::Record(self))
    }

    fn parent(&self, is_raw: bool) -> Option<Type> {
        let (forms, owners) = self.owners.split_last()?;
        let model = Arc::clone(&forms.first()?.model);
        Some(Self { model, forms: forms.clone(), owners: owners.to_vec(), is_raw }.typed())
    }

    /// The names that an expression reads its fields by.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let custom = self.model.custom_fields().filter(|field| self.model.custom_field(&field.name).is_some());
        let own = self.model.fields().chain(custom).map(|field| field.name.as_str());
        own.chain(self.forms.iter().flat_map(|form| form.fields()).map(FormField::key).filter(|key| !key.contains('.')))
    }
}

pub(super) struct StepSchema<'a> {
    pub application: &'a Application,
    pub procedure: &'a Procedure,
    pub this: Record,
}

impl<'a> StepSchema<'a> {
    pub fn new(application: &'a Application, procedure: &'a Procedure, node: &Node) -> Self {
        let mut this = Record::stored(node.model());
        this.forms.extend(node.with_grids().cloned());
        this.owners.clone_from(&node.owners);
        if node.owners.is_empty() {
            // The action-view may choose another form for some users.
            let view = application.action(&procedure.action).and_then(|action| action.as_view());
            let others = view.iter().flat_map(|view| view.forms().skip(1));
            let group = node.forms[0].group();
            this.forms.extend(others.filter_map(|other| application.form(other.name.as_deref(), node.model(), group)));
        }
        Self { application, procedure, this }
    }

    pub fn view_context(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let view = self.application.action(&self.procedure.action).and_then(|action| action.as_view());
        view.into_iter().flat_map(|view| &view.context).map(|entry| entry.name.trim_start_matches('$'))
    }

    /// Every free name, the record's own first.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        let parents = PARENT_NAMES.into_iter().filter(|_| !self.this.owners.is_empty());
        let given = TYPED_NAMES.into_iter().chain(SERVER_NAMES).chain(parents);
        self.this.names().chain(self.view_context().map(|name| name as &str)).chain(given.map(|name| name as &str))
    }

    /// The model and those that it extends.
    pub fn lineage<'m>(&'m self, model: &'m Arc<Model>) -> impl Iterator<Item = &'m Arc<Model>> {
        std::iter::successors(Some(model), |model| self.application.model(model.parent.as_deref()?))
    }

    /// A reference may hold a subclass, with fields of its own.
    fn field<'m>(&'m self, model: &'m Arc<Model>, name: &str) -> Option<&'m Arc<Field>> {
        let mut models = [model].into_iter().chain(self.application.subclasses(model));
        models.find_map(|model| model.field(name).or_else(|| model.custom_field(name)))
    }

    pub fn member(&self, record: &Record, name: &str) -> Option<Type> {
        if let Some(holder) =
            name.strip_prefix('$').and_then(|name| record.model.field(name)).filter(|field| field.json)
        {
            return Some(Type::Object(Object::CustomFields(Arc::clone(&record.model), holder.name.clone())));
        }
        if let Some(field) = self.field(&record.model, name) {
            return Some(self.value_of(field, record));
        }
        if let Some(parent) = PARENT_NAMES.contains(&name).then(|| record.parent(name == "_parent")).flatten() {
            return Some(parent);
        }
        // The browser sends the dummy `$total` as `total`.
        let is_dummy = !name.starts_with('$') && record.forms.iter().any(|form| form.field(name).is_some());
        let is_sent =
            !record.forms.is_empty() && (self.view_context().any(|key| key == name) || SERVER_NAMES.contains(&name));
        (is_dummy || is_sent || RECORD_NAMES.contains(&name)).then_some(Type::Unknown)
    }

    fn value_of(&self, field: &Field, owner: &Record) -> Type {
        if let Some(target) = self.application.target(field) {
            let mut related = Record { is_raw: owner.is_raw, ..Record::stored(target) };
            for form in &owner.forms {
                related.forms.extend(self.forms_inside(form, &field.name));
            }
            return if field.kind.is_collection() { Type::list(related.typed()) } else { related.typed() };
        }
        if owner.is_raw {
            return Type::Unknown;
        }
        Type::Jdk(match field.kind {
            FieldKind::String => "java.lang.String",
            FieldKind::Boolean => "java.lang.Boolean",
            FieldKind::Integer => "java.lang.Integer",
            FieldKind::Long => "java.lang.Long",
            FieldKind::Decimal => "java.math.BigDecimal",
            FieldKind::Date => "java.time.LocalDate",
            FieldKind::Time => "java.time.LocalTime",
            FieldKind::DateTime if field.zoned => "java.time.ZonedDateTime",
            FieldKind::DateTime => "java.time.LocalDateTime",
            FieldKind::Enum => {
                let declared = field.target.as_deref().and_then(|name| self.application.enumeration(name));
                return declared.map_or(Type::Unknown, |declared| Type::Object(Object::Constant(Arc::clone(declared))));
            }
            _ => return Type::Unknown,
        })
    }

    /// The forms and grids of a collection's lines.
    fn forms_inside(&self, form: &Form, name: &str) -> Vec<Arc<Form>> {
        let Some(field) = form.field(name) else { return Vec::new() };
        let views = |widget| [self.application.lines(form, field, widget), self.application.grid(form, field, widget)];
        let widgets = (0..field.widgets.len().max(1)).map(|index| field.widgets.get(index).map(Arc::as_ref));
        let mut forms: Vec<_> = widgets.flat_map(views).flatten().collect();
        forms.dedup_by(|a, b| Arc::ptr_eq(a, b));
        forms
    }

    fn input(&self, name: &str) -> Option<Type> {
        let input = self.procedure.input(name)?;
        Some(match input.kind {
            InputType::String => Type::Jdk("java.lang.String"),
            InputType::Integer => Type::Jdk("java.lang.Integer"),
            InputType::Decimal => Type::Jdk("java.math.BigDecimal"),
            InputType::Boolean => Type::Jdk("java.lang.Boolean"),
            InputType::Date => Type::Jdk("java.time.LocalDate"),
            InputType::DateTime => Type::Jdk("java.time.LocalDateTime"),
            InputType::Reference => self.stored(input.model.as_deref().unwrap_or_default()),
        })
    }

    fn stored(&self, model: &str) -> Type {
        self.application.model(model).map_or(Type::Unknown, |model| Record::stored(model).typed())
    }

    fn repository_method(&self, model: &Arc<Model>, name: &str) -> Type {
        let finder = self.lineage(model).flat_map(|model| &model.finders).find(|finder| finder.name == name);
        match (name, finder) {
            ("all", _) => Type::Object(Object::Query(Arc::clone(model))),
            (_, Some(finder)) if finder.all => Type::Object(Object::Query(Arc::clone(model))),
            ("find" | "findByCode" | "findByName" | "create" | "copy" | "save", _) | (_, Some(_)) => {
                Record::stored(model).typed()
            }
            _ => Type::Unknown,
        }
    }
}

impl Schema for StepSchema<'_> {
    type Object = Object;

    fn variable(&self, name: &str) -> Option<Type> {
        Some(match name {
            "inputs" => Type::Object(Object::Inputs),
            "this" | "__this__" => self.this.clone().typed(),
            "__self__" => Record::stored(&self.this.model).typed(),
            "__user__" => self.stored(USER),
            "__date__" => Type::Jdk("java.time.LocalDate"),
            "__time__" => Type::Jdk("java.time.LocalDateTime"),
            "__datetime__" => Type::Jdk("java.time.ZonedDateTime"),
            _ => return self.member(&self.this, name),
        })
    }

    fn function(&self, name: &str, arguments: &[Type]) -> Option<Type> {
        match (name, arguments) {
            ("__repo__", [Type::Object(Object::Class(model))])
            | ("__bean__", [Type::Object(Object::Repository(model))]) => {
                Some(Type::Object(Object::Repository(Arc::clone(model))))
            }
            ("__repo__" | "__bean__" | "__model__", _) => Some(Type::Unknown),
            _ => self.member(&self.this, &property_read_by(name)?),
        }
    }

    fn class(&self, name: &str) -> Option<Type> {
        let application = self.application;
        let declared = (application.model(name).cloned().map(Object::Class))
            .or_else(|| application.enumeration(name).cloned().map(Object::Enum))
            .or_else(|| application.repository(name).cloned().map(Object::Repository));
        let is_helper = || Context::HELPERS.iter().any(|helper| helper.rsplit('.').next() == Some(name));
        declared.map(Type::Object).or_else(|| is_helper().then_some(Type::Unknown))
    }

    fn property(&self, object: &Object, name: &str) -> Option<Type> {
        let is_of_class = matches!(name, "name" | "simpleName" | "canonicalName" | "MIN_VALUE" | "MAX_VALUE");
        match object {
            Object::Record(record) => self.member(record, name),
            Object::Inputs => self.input(name),
            Object::CustomFields(model, holder) => {
                let field = self.field(model, &format!("{holder}.{name}"))?;
                Some(self.value_of(field, &Record::stored(model)))
            }
            Object::Class(_) if name == "class" => Some(Type::Object(object.clone())),
            Object::Enum(declared) if !is_of_class => {
                declared.item(name).map(|_| Type::Object(Object::Constant(Arc::clone(declared))))
            }
            Object::Constant(_) => {
                matches!(name, "value" | "name" | "ordinal" | "declaringClass").then_some(Type::Unknown)
            }
            Object::Repository(model) if name.starts_with(char::is_uppercase) => {
                self.lineage(model).find_map(|model| model.constant(name)).map(|_| Type::Unknown)
            }
            _ => Some(Type::Unknown),
        }
    }

    fn method(&self, object: &Object, name: &str, arguments: &[Type]) -> Option<Type> {
        Some(match (object, name) {
            (Object::Record(record), _) if arguments.is_empty() && !record.is_raw => match property_read_by(name) {
                Some(property) if property == "parent" => self.member(record, "parent").unwrap_or(Type::Unknown),
                Some(property) => return self.member(record, &property),
                None => Type::Unknown,
            },
            (Object::Repository(model), _) => self.repository_method(model, name),
            (Object::Query(_), "filter" | "bind" | "order" | "cacheable" | "autoFlush" | "readOnly" | "translate") => {
                Type::Object(object.clone())
            }
            (Object::Query(model), "fetchOne") => Record::stored(model).typed(),
            (Object::Query(model), "fetch") => Type::list(Record::stored(model).typed()),
            _ => Type::Unknown,
        })
    }

    fn reads_list_size(&self) -> bool {
        self.application.platform_version().is_some_and(|version| version < 8)
    }
}

/// `name`, from `getName` or `isName`.
pub(super) fn property_read_by(getter: &str) -> Option<String> {
    let (first, rest) = getter.strip_prefix("get").or_else(|| getter.strip_prefix("is"))?.split_at_checked(1)?;
    first.starts_with(char::is_uppercase).then(|| first.to_lowercase() + rest)
}
