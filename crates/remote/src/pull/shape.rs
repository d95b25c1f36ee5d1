//! Which of a model's fields are asked for. A secret is never among them, so it does not leave the server.

use std::collections::HashMap;
use std::sync::Arc;

use greenroom_access::is_named_like_a_secret;
use greenroom_application::{Field, FieldKind, Model};
use serde::Deserialize;

use crate::{Reader, RemoteError};

/// The platform adds them to its models, and a checkout does not declare them.
const PLATFORM_FIELDS: [&str; 3] = ["importId", "importOrigin", "processInstanceId"];

#[derive(Default)]
pub(super) struct Shape {
    /// Those that both sides have.
    pub(super) fields: Vec<Arc<Field>>,
    /// Custom fields by their holder and their name. They travel inside the holder, and are dropped as they come.
    pub(super) custom_secrets: Vec<(String, String)>,
    pub(super) withheld: Vec<String>,
    /// Those that only one side has.
    pub(super) unshared: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Description {
    fields: Vec<Property>,
    #[serde(default)]
    json_fields: HashMap<String, Option<HashMap<String, CustomField>>>,
}

#[derive(Deserialize)]
struct Property {
    name: String,
    #[serde(default)]
    password: bool,
    #[serde(default)]
    encrypted: bool,
}

#[derive(Deserialize)]
struct CustomField {
    widget: Option<String>,
}

impl Shape {
    pub(super) fn of(reader: &Reader, model: &Model) -> Result<Self, RemoteError> {
        let Description { fields, json_fields } =
            serde_json::from_value(reader.fields(&model.full_name)?).map_err(|error| {
                let address = reader.address();
                RemoteError::BadReply(format!("{address} does not describe {} as Axelor does: {error}.", model.name))
            })?;
        let (mut shape, named) = (Self::default(), |name: &str| format!("{}.{name}", model.name));
        // The built-in models have only their main fields.
        let is_declared = model.origins.first().is_some_and(|origin| &*origin.module != "built-in");
        let is_stored = |field: &Field| !field.transient && field.formula.is_none() && field.kind != FieldKind::Binary;
        for field in model.fields().filter(|field| is_stored(field) && !["id", "version"].contains(&&*field.name)) {
            let is_key = field.kind == FieldKind::String && is_named_like_a_secret(&field.name);
            match fields.iter().find(|property| property.name == field.name) {
                None => shape.unshared.extend((is_declared && !field.implicit).then(|| named(&field.name))),
                Some(property) if property.password || property.encrypted || field.password || is_key => {
                    shape.withheld.push(named(&field.name));
                }
                Some(_) => shape.fields.push(Arc::clone(field)),
            }
        }
        let unknown =
            fields.iter().filter(|it| model.field(&it.name).is_none() && !PLATFORM_FIELDS.contains(&&*it.name));
        shape.unshared.extend(unknown.filter(|_| is_declared).map(|property| named(&property.name)));
        for (holder, customs) in json_fields {
            for (name, CustomField { widget }) in customs.unwrap_or_default() {
                if widget.is_some_and(|it| it.eq_ignore_ascii_case("password")) || is_named_like_a_secret(&name) {
                    shape.withheld.push(named(&format!("{holder}.{name}")));
                    shape.custom_secrets.push((holder.clone(), name));
                }
            }
        }
        Ok(shape)
    }
}
