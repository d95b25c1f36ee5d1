//! Custom fields, which are MetaJsonField records rather than XML.
//!
//! Each record is written out as the widget that the server would serve for it, so that forms, Limits and the view of
//! a piece's source treat it like any other.

use std::sync::Arc;

use greenroom_source::SourceFile;
use serde_json::{Map, Value};

use super::Domain;
use crate::xml::{self, Element, tag};
use crate::{Field, FieldKind, Model};

type Record = Map<String, Value>;

const MODULE: &str = "custom fields";

/// A record's keys, and the attributes that they become.
const ATTRIBUTES: [(&str, &str); 22] = [
    ("title", "title"),
    ("type", "type"),
    ("help", "help"),
    ("widget", "widget"),
    ("selection", "selection"),
    ("targetModel", "target"),
    ("enumType", "x-enum-type"),
    ("defaultValue", "x-default"),
    ("required", "required"),
    ("readonly", "readonly"),
    ("hidden", "hidden"),
    ("regex", "pattern"),
    ("domain", "domain"),
    ("formView", "form-view"),
    ("gridView", "grid-view"),
    ("showIf", "showIf"),
    ("hideIf", "hideIf"),
    ("readonlyIf", "readonlyIf"),
    ("requiredIf", "requiredIf"),
    ("includeIf", "if"),
    ("onChange", "onChange"),
    ("onClick", "onClick"),
];

/// None for a field of a custom model, which has no form in XML.
pub(super) fn model_of(record: &Record) -> Option<&str> {
    record.get("model")?.as_str().filter(|_| record.get("jsonModel").is_none_or(Value::is_null))
}

pub(super) fn replace(model: &mut Model, mut records: Vec<&Record>, domain: &Domain) {
    records.sort_by_key(|record| record.get("sequence").and_then(Value::as_i64));
    let widgets: String =
        records.iter().filter_map(|record| widget(record)).map(|widget| format!("  {widget}\n")).collect();
    let file = SourceFile::detached(
        &format!("custom-fields/{}.xml", model.name),
        format!("<panel title=\"Attributes\">\n{widgets}</panel>\n"),
    );
    model.custom_panel = xml::parse(&file, &MODULE.into()).ok().filter(|panel| !panel.children.is_empty());
    let elements = model.custom_panel.iter().flat_map(|panel| panel.children_named("field"));
    model.custom_fields =
        elements.filter_map(|element| Some((element.string("name")?, Arc::new(field(element, domain)?)))).collect();
}

fn text(record: &Record, key: &str) -> Option<String> {
    match record.get(key)? {
        Value::String(text) => Some(text.clone()).filter(|text| !text.trim().is_empty()),
        Value::Bool(true) => Some("true".into()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn widget(record: &Record) -> Option<String> {
    let name = text(record, "name")?;
    let (element, name) = match text(record, "type").as_deref() {
        Some("button") => ("button", name),
        Some("panel" | "separator" | "label" | "spacer") => return None,
        _ => ("field", format!("{}.{name}", text(record, "modelField").as_deref().unwrap_or("attrs"))),
    };
    let mut attributes = vec![("name", name)];
    attributes.extend(ATTRIBUTES.iter().filter_map(|(key, attribute)| Some((*attribute, text(record, key)?))));
    // Stored numbers read null as zero, which here means "not set".
    let sizes = [("precision", "x-precision"), ("scale", "x-scale")];
    attributes.extend(
        sizes.iter().filter_map(|(key, attribute)| Some((*attribute, text(record, key).filter(|size| size != "0")?))),
    );
    // A role that cannot be named is one that no user has.
    let roles = record.get("roles").and_then(Value::as_array).into_iter().flatten();
    let roles: Vec<_> = roles.map(|role| role["name"].as_str().unwrap_or("?")).collect();
    attributes.extend((!roles.is_empty()).then(|| ("x-roles", roles.join(","))));
    let bound = |key| text(record, key).and_then(|size| size.parse::<i64>().ok()).unwrap_or(0);
    let (min, max) = (bound("minSize"), bound("maxSize"));
    attributes.extend((min != 0 || max != 0).then(|| ("min", min.to_string())));
    attributes.extend((max > min).then(|| ("max", max.to_string())));
    attributes.extend(text(record, "valueExpr").map(|expression| ("x-bind", format!("{{{{{expression}}}}}"))));
    if let (Some(field), Some(id)) = (text(record, "contextField"), text(record, "contextFieldValue")) {
        let matches = format!("{field}.id == {id}");
        match attributes.iter_mut().find(|(attribute, _)| *attribute == "showIf") {
            Some((_, shown)) => *shown = format!("{matches} && ({shown})"),
            None => attributes.push(("showIf", matches)),
        }
    }
    Some(tag(element, attributes.iter().map(|(name, value)| (*name, value.as_str()))))
}

fn field(element: &Element, domain: &Domain) -> Option<Field> {
    let (stored_in, name) = element.get("name")?.split_once('.')?;
    let kind = element.get("type").and_then(FieldKind::from_type).unwrap_or(FieldKind::String);
    let model = element.get("target").map(|name| domain.model(name).map_or(name, |model| &model.full_name));
    let enumeration =
        element.get("x-enum-type").map(|name| domain.enumeration(name).map_or(name, |found| &found.full_name));
    Some(Field {
        title: element.string("title"),
        help: element.string("help"),
        target: model.or(enumeration).map(str::to_owned),
        required: element.flag("required") == Some(true),
        readonly: element.flag("readonly") == Some(true),
        hidden: element.flag("hidden") == Some(true),
        nullable: true,
        default: element.string("x-default"),
        min: element.string("min"),
        max: element.string("max"),
        precision: element.number("x-precision"),
        scale: element.number("x-scale"),
        selection: element.string("selection"),
        stored_in: Some(stored_in.to_owned()),
        roles: element.get("x-roles").into_iter().flat_map(|roles| roles.split(',')).map(str::to_owned).collect(),
        ..Field::new(name, kind, element.origin())
    })
}
