//! The views that the platform makes for a model that has none.

use std::sync::Arc;

use greenroom_source::SourceFile;

use crate::models::humanize;
use crate::xml::{self, Element};
use crate::{Field, FieldKind, Model};

pub(crate) const FOLDER: &str = "generated/";

const MAX_COLUMNS: usize = 6;

pub(crate) fn form(model: &Model) -> Arc<Element> {
    view("form", model, shown(model))
}

pub(crate) fn grid(model: &Model) -> Arc<Element> {
    let fits = |field: &&Arc<Field>| !field.kind.is_collection() && field.kind != FieldKind::Binary && !field.large;
    view("grid", model, shown(model).filter(fits).take(MAX_COLUMNS))
}

/// `SaleOrder` and `form` give `sale-order-form`.
pub(crate) fn conventional_name(model: &str, view_type: &str) -> String {
    format!("{}-{view_type}", humanize(model).to_lowercase().replace(' ', "-"))
}

fn shown(model: &Model) -> impl Iterator<Item = &Arc<Field>> {
    model.fields().filter(|field| !field.implicit && !field.hidden && !field.json)
}

fn view<'a>(view_type: &str, model: &Model, fields: impl Iterator<Item = &'a Arc<Field>>) -> Arc<Element> {
    let name = conventional_name(&model.name, view_type);
    let opening =
        xml::tag(view_type, [("name", name.as_str()), ("title", &humanize(&model.name)), ("model", &model.full_name)]);
    let fields: String =
        fields.map(|field| format!("  {}\n", xml::tag("field", [("name", field.name.as_str())]))).collect();
    let text = format!("{}>\n{fields}</{view_type}>\n", opening.trim_end_matches("/>"));
    let file = SourceFile::detached(&format!("{FOLDER}{name}.xml"), text);
    xml::parse(&file, &"generated".into()).expect("names are escaped")
}
