//! From merged entities to models: what each takes from its ancestors and from the platform.

use std::sync::{Arc, OnceLock};

use greenroom_source::Diagnostic;
use rayon::prelude::*;

use super::domain::{Declarations, Names, is_platform_package, package_of, simple_name};
use super::merging::{Entity, Merger};
use super::{Fields, Finder, Model};
use crate::loading::BUILT_IN_MODULE;
use crate::xml::Element;

/// Declared in platform.xml. An application may declare `Model` again, to give a field to every model.
const IMPLICIT: [&str; 3] = ["com.axelor.db.Model", "com.axelor.db.AuditFields", "com.axelor.db.CustomFields"];

type Implicit<'a> = [Vec<&'a Arc<Element>>; 3];

/// An entity's full name, declarations and own fields.
type Layer<'a> = (&'a str, &'a [&'a Arc<Element>], &'a Entity);

pub(super) fn take_implicit<'a>(entities: &mut Declarations<'a>) -> Implicit<'a> {
    IMPLICIT.map(|name| entities.shift_remove(name).unwrap_or_default())
}

pub(super) fn models(
    declared: &Declarations,
    implicit: &Implicit,
    models: &Names,
    enums: &Names,
) -> (Vec<Model>, Vec<Diagnostic>) {
    let merger = Merger { models, enums };
    let implicit: [Fields; 3] =
        std::array::from_fn(|index| implicit_fields(merger.merge(IMPLICIT[index], &implicit[index])));
    let declarations: Vec<_> = declared.iter().collect();
    let entities: Vec<Entity> = declarations.par_iter().map(|(name, all)| merger.merge(name, all)).collect();
    let mut diagnostics: Vec<_> = entities.iter().flat_map(|entity| entity.diagnostics.clone()).collect();
    let mut lineages = Vec::new();
    for index in 0..entities.len() {
        let mut lineage = vec![index];
        while let Some(parent) = lineage.last().and_then(|&last| declared.get_index_of(entities[last].parent.as_ref()?))
        {
            if lineage.contains(&parent) {
                diagnostics.push(inheritance_loop(declarations[index].0, declarations[index].1[0]));
                lineage.truncate(1);
                break;
            }
            lineage.push(parent);
        }
        let layer =
            |&index: &usize| (declarations[index].0.as_str(), declarations[index].1.as_slice(), &entities[index]);
        lineages.push(lineage.iter().rev().map(layer).collect::<Vec<Layer>>());
    }
    let mut models: Vec<Model> = lineages.par_iter().map(|lineage| compose(lineage, &implicit)).collect();
    for ((name, ..), ancestors) in lineages.iter().filter_map(|lineage| lineage.split_last()) {
        for ancestor in ancestors.iter().filter_map(|(ancestor, ..)| declared.get_index_of(*ancestor)) {
            models[ancestor].descendants.push((*name).to_owned());
        }
    }
    (models, diagnostics)
}

fn inheritance_loop(name: &str, declaration: &Element) -> Diagnostic {
    let message = format!("the ancestors of `{}` form a loop, so it inherits nothing", simple_name(name));
    Diagnostic::warning("inheritance_loop", declaration.span_of("extends"), message).help("remove one `extends`")
}

fn implicit_fields(entity: Entity) -> Fields {
    let mut fields = entity.fields;
    for field in fields.values_mut().filter(|field| *field.origin.module == *BUILT_IN_MODULE) {
        Arc::make_mut(field).implicit = true;
    }
    fields
}

/// `lineage` runs from the topmost ancestor to the model itself.
fn compose(lineage: &[Layer], implicit: &[Fields; 3]) -> Model {
    let (full_name, own, _) = lineage[lineage.len() - 1];
    let fields = fields(lineage, implicit);
    let inherited = || lineage.iter().flat_map(|(_, declarations, _)| declarations.iter());
    let name_column = lineage.iter().rev().find_map(|(_, _, entity)| entity.name_column.clone());
    let is_persistable = |declarations: &[&Arc<Element>]| stated(declarations, "persistable") != Some(false);
    let parts = || inherited().flat_map(|declaration| &declaration.children);
    let listeners = parts().filter(|part| part.tag() == "entity-listener");
    Model {
        name: simple_name(full_name).to_owned(),
        full_name: full_name.to_owned(),
        parent: lineage.iter().rev().nth(1).map(|(name, ..)| (*name).to_owned()),
        root: lineage.iter().find(|(_, all, _)| is_persistable(all)).map_or(full_name, |(name, ..)| name).to_owned(),
        descendants: Vec::new(),
        persistable: is_persistable(own),
        name_field: name_column.or_else(|| fields.contains_key("name").then(|| "name".to_owned())),
        unique_constraints: parts().filter_map(|part| unique_fields(part, &fields)).collect(),
        finders: own.iter().flat_map(|one| one.children_named("finder-method")).filter_map(|one| finder(one)).collect(),
        listeners: listeners.filter_map(|listener| Some((listener.string("class")?, listener.origin()))).collect(),
        origins: own.iter().map(|declaration| declaration.origin()).collect(),
        fields,
        custom_fields: Fields::default(),
        custom_panel: None,
        declarations: own.iter().copied().cloned().collect(),
        constants: OnceLock::new(),
        equality_fields: OnceLock::new(),
        table: OnceLock::new(),
    }
}

/// An entity's attribute, from the last module that sets it.
fn stated(declarations: &[&Arc<Element>], attribute: &str) -> Option<bool> {
    declarations.iter().rev().find_map(|declaration| declaration.flag(attribute))
}

fn fields(lineage: &[Layer], [every_model, audit, custom]: &[Fields; 3]) -> Fields {
    let (top_name, top, _) = lineage[0];
    let is_audited = stated(top, "logUpdates") != Some(false);
    let has_attrs_by_default = !is_platform_package(package_of(top_name)) || top_name.starts_with("com.axelor.team.");
    let has_attrs =
        lineage.iter().rev().find_map(|(_, all, _)| stated(all, "jsonAttrs")).unwrap_or(has_attrs_by_default);
    let declared = lineage.iter().flat_map(|(_, _, entity)| &entity.fields);
    let mut fields = Fields::default();
    fields.reserve(declared.clone().count() + every_model.len() + audit.len() + custom.len());
    // `id` and `version` come first, and the platform's other fields last.
    fields.extend(every_model.iter().take(2).chain(declared).map(|(name, field)| (name.clone(), Arc::clone(field))));
    for (name, field) in
        every_model.iter().chain(audit.iter().filter(|_| is_audited)).chain(custom.iter().filter(|_| has_attrs))
    {
        fields.entry(name.clone()).or_insert_with(|| Arc::clone(field));
    }
    fields
}

/// A constraint names fields, or their columns: `orderDate` or `order_date`.
fn unique_fields(part: &Element, fields: &Fields) -> Option<Vec<String>> {
    let is_unique = part.tag() == "unique-constraint" || (part.tag() == "index" && part.flag("unique") == Some(true));
    let field_of = |column: &str| {
        let joined = column.split_whitespace().next().unwrap_or(column).replace('_', "");
        fields.keys().find(|name| *name == column || name.eq_ignore_ascii_case(&joined)).cloned()
    };
    is_unique
        .then(|| part.list("columns").map(field_of).collect::<Option<Vec<_>>>())
        .flatten()
        .filter(|names| !names.is_empty())
}

fn finder(element: &Element) -> Option<Finder> {
    // A parameter is a field's name, or `Type:name`.
    let parameters: Vec<String> =
        element.list("using").filter_map(|part| Some(part.rsplit(':').next()?.trim().to_owned())).collect();
    let by_fields = || parameters.iter().map(|name| format!("self.{name} = :{name}")).collect::<Vec<_>>().join(" AND ");
    Some(Finder {
        name: element.string("name")?,
        filter: element.string("filter").unwrap_or_else(by_fields),
        order_by: element.string("orderBy"),
        all: element.flag("all") == Some(true),
        types: element.list("using").map(|part| Some(part.rsplit_once(':')?.0.trim().to_owned())).collect(),
        flush: element.flag("flush") != Some(false),
        parameters,
    })
}
