//! The class of a model: its constructors, accessors and adders, and the Java of its computed fields.

use std::sync::Arc;

use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_java::{Definition, Source};
use greenroom_values::{Builder, Call, Natives, Result, Type, Value};

use super::generated::{can_be_parsed, imports, source};
use super::model::{AUDITABLE_MODEL, MODEL, getter, setter};
use super::{entity, persisting};
use crate::entities::{Change, Entity, item_names};
use crate::host::accessor;

pub(super) fn entity_class(application: &Application, model: &Arc<Model>, natives: &Natives) -> Definition {
    let parent = model.parent.as_deref().and_then(|name| application.model(name));
    let base = if model.field("createdOn").is_some() { AUDITABLE_MODEL } else { MODEL };
    let mut class = Builder::new(natives, &model.full_name).extends(parent.map_or(base, |parent| &parent.full_name));
    for interface in model.interfaces() {
        let package = if interface.contains('.') { String::new() } else { format!("{}.", model.package()) };
        class = class.extends(&format!("{package}{interface}"));
    }
    class = constructor(class, model, Vec::new());
    let initial = initial_fields(model);
    if parent.is_none() && !initial.is_empty() {
        class = constructor(class, model, initial);
    }
    let is_inherited =
        |field: &Field| parent.map_or(field.implicit && !field.json, |it| it.field(&field.name).is_some());
    for field in model.fields().filter(|field| !is_inherited(field)) {
        class = accessors(class, field);
    }
    let class = class.build();
    let sources = computed_fields(application, model);
    // The Java of computed fields reads a field without its getter, and so does reflection.
    let fields = model.fields().filter(|field| !sources.is_empty() || !is_inherited(field));
    let fields = fields.map(|field| (field.name.as_str().into(), field_type(field)));
    Definition { fields: fields.collect(), native: Some(Arc::new(class)), sources }
}

/// Those of the second constructor.
fn initial_fields(model: &Model) -> Vec<Arc<Field>> {
    let marked = model.fields_marked("initParam");
    let names = if marked.is_empty() { vec!["name", "code"] } else { marked };
    model.fields().filter(|field| names.contains(&field.name.as_str())).cloned().collect()
}

fn constructor<'a>(class: Builder<'a>, model: &Arc<Model>, fields: Vec<Arc<Field>>) -> Builder<'a> {
    let (model, types) = (model.clone(), fields.iter().map(|field| java_type(field)).collect::<Vec<_>>());
    class.closure(&format!("new({})", types.join(", ")), move |call| {
        let created = Entity::unsaved(&model);
        for (field, value) in fields.iter().zip(call.arguments) {
            persisting(|request| request.assign(&created, field, value.clone()))?;
        }
        Ok(created.value())
    })
}

fn accessors<'a>(class: Builder<'a>, field: &Field) -> Builder<'a> {
    let declared = java_type(field);
    let mut class = setter(getter(class, &declared, &field.name), &declared, &field.name);
    let Some(target) = field.target.as_ref().filter(|_| field.kind.is_collection()) else { return class };
    let changing = |change: fn(&Value) -> Change<'_>| {
        let name = field.name.clone();
        move |call: &Call| change_collection(call, &name, change(call.value(0)))
    };
    for item in item_names(&field.name) {
        class = class
            .closure(&format!("void {}({target})", accessor("add", &item)), changing(|item| Change::Add(item)))
            .closure(&format!("void {}({target})", accessor("remove", &item)), changing(|item| Change::Remove(item)));
    }
    class.closure(&format!("void {}()", accessor("clear", &field.name)), changing(|_| Change::Clear))
}

fn change_collection(call: &Call, name: &str, change: Change) -> Result<Value> {
    let owner = entity(call.this)?;
    let Some(field) = owner.model.field(name) else { return Ok(Value::Null) };
    persisting(|request| request.change_collection(&owner, field, change)).map(|()| Value::Null)
}

fn computed_fields(application: &Application, model: &Model) -> Vec<Source> {
    let (package, name) = (model.package(), &model.name);
    let parent = model.parent.as_deref().and_then(|name| application.model(name));
    let is_own =
        |field: &&Arc<Field>| parent.and_then(|it| it.field(&field.name)).is_none_or(|it| !Arc::ptr_eq(it, field));
    let bodies = model.fields().filter(is_own).filter_map(|field| {
        let (body, method) = (field.computed.as_ref()?, accessor("compute", &field.name));
        let text = format!(
            "package {package}; class {name} {{ protected {} {method}() {{ {}\n}} }}",
            java_type(field),
            body.text
        );
        Some(source(&body.span, text)).filter(can_be_parsed)
    });
    let mut sources: Vec<_> = bodies.collect();
    if let Some(origin) = model.origins.first().filter(|_| !sources.is_empty()) {
        let targets: String =
            model.fields().filter_map(|it| Some(format!("import {}; ", it.target.as_ref()?))).collect();
        sources.insert(
            0,
            source(&origin.span, format!("package {package}; {} {targets} public class {name} {{}}", imports(model))),
        );
    }
    sources
}

/// The class of a field's values, without type arguments.
pub(crate) fn java_class(field: &Field) -> &str {
    match field.kind {
        FieldKind::String => "java.lang.String",
        FieldKind::Boolean => "java.lang.Boolean",
        FieldKind::Integer => "java.lang.Integer",
        FieldKind::Long => "java.lang.Long",
        FieldKind::Decimal => "java.math.BigDecimal",
        FieldKind::Date => "java.time.LocalDate",
        FieldKind::Time => "java.time.LocalTime",
        FieldKind::DateTime if field.zoned => "java.time.ZonedDateTime",
        FieldKind::DateTime => "java.time.LocalDateTime",
        FieldKind::Binary => "byte[]",
        FieldKind::Uuid => "java.util.UUID",
        FieldKind::OneToMany => "java.util.List",
        FieldKind::ManyToMany => "java.util.Set",
        FieldKind::Enum | FieldKind::OneToOne | FieldKind::ManyToOne => field.target.as_deref().unwrap_or(MODEL),
    }
}

pub(super) fn java_type(field: &Field) -> String {
    match field.target.as_ref().filter(|_| field.kind.is_collection()) {
        Some(target) => format!("{}<{target}>", java_class(field)),
        None => java_class(field).to_owned(),
    }
}

fn field_type(field: &Field) -> Type {
    let plain = |name: &str| Type::Class(name.into(), Default::default());
    match field.target.as_ref().filter(|_| field.kind.is_collection()) {
        Some(target) => Type::Class(java_class(field).into(), [plain(target)].into_iter().collect()),
        None if field.kind == FieldKind::Binary => {
            Type::Array(Type::Primitive(greenroom_values::Primitive::Byte).into())
        }
        None => plain(java_class(field)),
    }
}
