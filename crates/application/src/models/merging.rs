//! One entity's own fields, from every module that declares it.

use std::sync::Arc;

use greenroom_script::Dialect;
use greenroom_source::Diagnostic;

use super::Fields;
use super::domain::{Names, package_of, simple_name};
use crate::loading::BUILT_IN_MODULE;
use crate::xml::{Element, is_true};
use crate::{Code, Field, FieldKind};

/// What an entity declares, before inheritance.
#[derive(Default)]
pub(super) struct Entity {
    pub(super) fields: Fields,
    pub(super) name_column: Option<String>,
    pub(super) parent: Option<String>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

pub(super) struct Merger<'a> {
    pub(super) models: &'a Names,
    pub(super) enums: &'a Names,
}

/// The platform's base classes, which add nothing to what every model has.
const BASE_CLASSES: [&str; 2] = ["Model", "AuditableModel"];

impl Merger<'_> {
    pub(super) fn merge(&self, full_name: &str, declarations: &[&Arc<Element>]) -> Entity {
        let mut entity = Entity::default();
        entity.fields.reserve(declarations.iter().map(|declaration| declaration.children.len()).sum());
        for declaration in declarations {
            if let Some(parent) = declaration.get("extends").filter(|name| !BASE_CLASSES.contains(&simple_name(name))) {
                match self.models.resolve(parent, package_of(full_name)) {
                    Ok(parent) => entity.parent = Some(parent),
                    Err(_) => entity.diagnostics.push(unknown(self.models, "model", declaration, "extends")),
                }
            }
            for element in &declaration.children {
                if let (Some(kind), Some(name)) = (FieldKind::from_tag(element.tag()), element.get("name")) {
                    self.add_field(&mut entity, full_name, name, kind, element);
                }
            }
        }
        entity
    }

    fn add_field(&self, entity: &mut Entity, model: &str, name: &str, kind: FieldKind, element: &Element) {
        if element.flag("namecolumn") == Some(true) {
            entity.name_column = Some(name.to_owned());
        }
        let names = if kind == FieldKind::Enum { self.enums } else { self.models };
        let target = element.get("ref").map(|written| {
            names.resolve(written, package_of(model)).unwrap_or_else(|full| {
                entity.diagnostics.push(unknown(
                    names,
                    if kind == FieldKind::Enum { "enum" } else { "model" },
                    element,
                    "ref",
                ));
                full
            })
        });
        let earlier = entity.fields.get(name);
        // The built-in fields follow one version of the platform, so the application's own declaration replaces them
        // freely.
        let is_built_in = earlier.is_some_and(|earlier| *earlier.origin.module == *BUILT_IN_MODULE);
        let earlier = earlier.filter(|earlier| !is_built_in || earlier.kind == kind);
        if let Some(change) =
            earlier.filter(|_| !is_built_in).and_then(|earlier| forbidden_change(earlier, kind, &target, element))
        {
            let message =
                format!("`{}.{name}` is declared again and cannot {change}, so this is ignored", simple_name(model));
            let help = earlier.map(|earlier| format!("it is declared in {}", earlier.origin.span)).unwrap_or_default();
            return entity
                .diagnostics
                .push(Diagnostic::warning("field_redeclared", element.span_of("name"), message).help(help));
        }
        let mut field = match earlier {
            Some(earlier) => Field { origin: element.origin(), ..Field::clone(earlier) },
            None => Field::new(name, kind, element.origin()),
        };
        field.target = target.or(field.target);
        apply(&mut field, element);
        entity.fields.insert(name.to_owned(), Arc::new(field));
    }
}

fn unknown(names: &Names, what: &str, element: &Element, attribute: &str) -> Diagnostic {
    let written = element.get(attribute).unwrap_or_default();
    let same_shape = names.all().filter(|name| package_of(name) == package_of(written));
    Diagnostic::warning(
        "unknown_model",
        element.span_of(attribute),
        format!("no loaded module declares the {what} `{written}`"),
    )
    .help("add its module's folder to `application` in greenroom.yaml")
    .suggest(written, same_shape.filter(|name| name.len().abs_diff(written.len()) < 3))
}

fn forbidden_change(
    earlier: &Field,
    kind: FieldKind,
    target: &Option<String>,
    element: &Element,
) -> Option<&'static str> {
    let changes = [
        (earlier.kind != kind, "change its type"),
        (target.is_some() && *target != earlier.target, "change its target"),
        (
            element.get("mappedBy").is_some_and(|name| Some(name) != earlier.mapped_by.as_deref()),
            "change its `mappedBy`",
        ),
        (element.flag("transient") == Some(true) && !earlier.transient, "become transient"),
        (element.flag("formula") == Some(true) && earlier.formula.is_none(), "become a formula"),
        (element.flag("large") == Some(false) && earlier.large, "stop being large"),
    ];
    changes.into_iter().find_map(|(happens, change)| happens.then_some(change))
}

/// Overrides only the attributes that `element` states.
fn apply(field: &mut Field, element: &Element) {
    for attribute in element.attributes() {
        let value = attribute.value().trim_ascii();
        let text = || (!value.is_empty()).then(|| value.to_owned());
        match attribute.name() {
            "title" => field.title = text(),
            "help" => field.help = text(),
            "required" => field.required = is_true(value),
            "readonly" => field.readonly = is_true(value),
            "hidden" => field.hidden = is_true(value),
            "unique" => field.unique = is_true(value),
            "transient" => field.transient = is_true(value),
            "nullable" => {
                field.nullable = is_true(value) || !field.kind.has_zero();
                field.not_null = !is_true(value) && !value.is_empty();
            }
            "insertable" => field.insertable = is_true(value) || field.kind.is_collection(),
            "updatable" => field.updatable = is_true(value) || field.kind.is_collection(),
            "copy" => field.copy = is_true(value),
            "large" => field.large = is_true(value),
            "password" => field.password = is_true(value),
            "json" => field.json = is_true(value),
            "tz" => field.zoned = is_true(value),
            "min" => field.min = text(),
            "max" => field.max = text(),
            "precision" => field.precision = value.parse().ok(),
            "scale" => field.scale = value.parse().ok(),
            "selection" => field.selection = text(),
            "sequence" => field.sequence = text(),
            "orderBy" => field.order_by = text(),
            "mappedBy" if field.mapped_by.is_none() => {
                field.mapped_by = text();
                field.orphan_removal = field.kind == FieldKind::OneToMany && field.mapped_by.is_some();
            }
            _ => {}
        }
    }
    super::defaults::read(field, element);
    // Up to version 5, `orphan` said the opposite.
    let removes = element.flag("orphanRemoval").or(element.flag("orphan").map(|is_kept| !is_kept));
    field.orphan_removal = removes.unwrap_or(field.orphan_removal);
    match element.text() {
        Some(sql) if element.flag("formula").unwrap_or(field.formula.is_some()) => field.formula = Some(sql.to_owned()),
        Some(java) => field.computed = Some(Code::new(java, Dialect::Java, element.text_span())),
        None => {}
    }
}
