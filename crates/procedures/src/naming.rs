//! The words by which a card names a record.

use greenroom_access::Right;
use greenroom_application::{FieldKind, Model};
use greenroom_runtime::Request;
use serde_json::Value;

const MOST_DETAILS: usize = 3;

/// Its name or its code. A record with neither, such as a line, goes by the first values that its list shows. Only
/// what the request's actor may read is used.
pub fn record_name(request: &Request, model: &Model, id: i64) -> Option<String> {
    let setting = request.setting();
    request.require(Right::Read, &model.full_name, Some(id)).ok()?;
    let mut record = setting.store.records(setting.application, &setting.now).read_flat(model, id).ok()??;
    request.projection().hide(model, &mut record);
    let text = |value: &Value| value.as_str().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
    let mut names = model.name_field.as_deref().into_iter().chain(["name", "code"]);
    if let Some(name) = names.find_map(|field| text(record.get(field)?)) {
        return Some(name);
    }
    let detail = |name: &str| {
        let field = model.field(name).filter(|field| !field.implicit && !field.large && !field.json)?;
        match (field.kind, record.get(name)?) {
            (FieldKind::Binary, _) => None,
            (_, Value::Object(reference)) => reference.values().find_map(text),
            (FieldKind::String, value) => text(value),
            (_, Value::String(value)) => Some(format!("{} {value}", field.label().to_lowercase())),
            (_, Value::Number(value)) => Some(format!("{} {value}", field.label().to_lowercase())),
            _ => None,
        }
    };
    let columns = setting.application.grid_columns(model);
    let columns = columns.iter().filter_map(|path| path.split('.').next());
    let fields: indexmap::IndexSet<&str> = columns.chain(model.fields().map(|field| field.name.as_str())).collect();
    let details: Vec<String> = fields.into_iter().filter_map(detail).take(MOST_DETAILS).collect();
    (!details.is_empty()).then(|| details.join(" · "))
}
