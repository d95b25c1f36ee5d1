//! The `Meta*` records that a server makes from the XML when it starts. Here they are made when code asks for them.

use std::sync::Arc;

use greenroom_application::{Field, Model, Selection};
use greenroom_store::{Parameters, Query};
use serde_json::{Value as Json, json};

use crate::persistence::{in_mapper_order, java_class};
use crate::{Failure, Record, Request, Result};

const PACKAGE: &str = "com.axelor.meta.db.";

impl Request<'_> {
    /// Before a query that reads these models. There are tens of thousands of fields, so where the query names some
    /// models or selections, only theirs are made.
    pub(crate) fn derive_records(&self, models: &[String], text: &str, parameters: &Parameters) -> Result<()> {
        let values = || parameters.positional.iter().chain(parameters.named.values());
        let values = || values().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        let names = || values().filter_map(Json::as_str).chain(text.split('\'').skip(1).step_by(2));
        let application = self.application();
        for table in models.iter().filter_map(|name| name.strip_prefix(PACKAGE)) {
            match table {
                "MetaModule" => self.derive_modules()?,
                "MetaModel" | "MetaField" => {
                    let mut named: Vec<_> = names().filter_map(|name| application.model(name)).collect();
                    if table == "MetaField" {
                        for id in values().filter_map(Json::as_i64) {
                            named.extend(self.described_model(id)?);
                        }
                    }
                    self.derive_models(&named, table == "MetaField")?;
                }
                "MetaSelect" | "MetaSelectItem" => {
                    let named: Vec<_> = names().filter_map(|name| application.selection(name)).collect();
                    let wanted = if named.is_empty() && self.is_empty(table)? {
                        application.selections().collect()
                    } else {
                        named
                    };
                    wanted.into_iter().try_for_each(|selection| self.derive_selection(selection))?;
                }
                "MetaView" | "MetaAction" | "MetaMenu" if self.is_empty(table)? => {
                    return Err(Failure::unsupported(format!(
                        "Greenroom does not make {table} records from the views"
                    )));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Before a collection is read.
    pub(crate) fn derive_members(&self, owner: &Model, id: i64) -> Result<()> {
        let described = (owner.full_name.strip_prefix(PACKAGE) == Some("MetaModel")).then(|| self.described_model(id));
        described.transpose()?.flatten().map_or(Ok(()), |model| self.derive_fields(model, |_| true))
    }

    fn table(&self, name: &str) -> Result<&Arc<Model>> {
        self.model(&format!("{PACKAGE}{name}"))
    }

    fn is_empty(&self, table: &str) -> Result<bool> {
        Ok(self.records().find(self.table(table)?, &Query { limit: Some(1), ..Query::default() })?.is_empty())
    }

    fn described_model(&self, id: i64) -> Result<Option<&Arc<Model>>> {
        let row = self.records().row(self.table("MetaModel")?, id)?;
        Ok(row.and_then(|row| self.application().model(row.get("fullName")?.as_str()?)))
    }

    fn derive_modules(&self) -> Result<()> {
        self.application().modules().iter().try_for_each(|module| {
            let values = json!({ "moduleVersion": module.version() });
            self.derive("MetaModule", json!({ "name": module.name }), values).map(drop)
        })
    }

    /// A field counts as named when its model or its target is.
    fn derive_models(&self, named: &[&Arc<Model>], with_fields: bool) -> Result<()> {
        let is_named = |name: &str| named.is_empty() || named.iter().any(|model| model.full_name == name);
        if named.is_empty() && !with_fields && !self.is_empty("MetaModel")? {
            return Ok(());
        }
        for model in self.application().models().filter(|model| model.persistable) {
            if with_fields {
                self.derive_fields(model, |field| {
                    is_named(&model.full_name) || field.target.as_deref().is_some_and(is_named)
                })?;
            } else if is_named(&model.full_name) {
                self.derive_model(model)?;
            }
        }
        Ok(())
    }

    fn derive_model(&self, model: &Model) -> Result<i64> {
        self.derive(
            "MetaModel",
            json!({ "name": model.name, "packageName": model.package() }),
            json!({ "fullName": model.full_name }),
        )
    }

    fn derive_fields(&self, model: &Model, is_wanted: impl Fn(&Field) -> bool) -> Result<()> {
        let mut owner = None;
        let is_listed = |field: &Field| field.formula.is_none() && !["selected", "cid"].contains(&field.name.as_str());
        for field in in_mapper_order(model.fields()).into_iter().filter(|field| is_wanted(field) && is_listed(field)) {
            let owner = if let Some(id) = owner { id } else { *owner.insert(self.derive_model(model)?) };
            let class = field.target.as_deref().unwrap_or_else(|| java_class(field));
            let (package, simple) = class.rsplit_once('.').unwrap_or(("", class));
            let values = json!({
                "packageName": package,
                "typeName": simple,
                "label": field.title,
                "description": field.help,
                "relationship": field.kind.is_relation().then(|| format!("{:?}", field.kind)),
                "mappedBy": field.mapped_by,
                "json": field.json,
            });
            self.derive("MetaField", json!({ "metaModel": { "id": owner }, "name": field.name }), values)?;
        }
        Ok(())
    }

    fn derive_selection(&self, selection: &Selection) -> Result<()> {
        let id = self.derive(
            "MetaSelect",
            json!({ "name": selection.name }),
            json!({ "module": &*selection.origin.module }),
        )?;
        for (order, option) in selection.options.iter().enumerate() {
            let values = json!({ "title": option.title, "color": option.color, "order": order });
            self.derive("MetaSelectItem", json!({ "select": { "id": id }, "value": option.value }), values)?;
        }
        Ok(())
    }

    /// Makes the record that has this key, or brings it up to date unless somebody has edited it. Undo leaves it.
    fn derive(&self, table: &str, key: Json, values: Json) -> Result<i64> {
        let (model, records) = (self.table(table)?, self.records());
        let [key, mut values] = [key, values].map(|json| if let Json::Object(it) = json { it } else { Record::new() });
        let filter = key.keys().map(|name| format!("self.{name} = :{name}")).collect::<Vec<_>>().join(" AND ");
        let parameters = Parameters { named: key.clone(), ..Parameters::default() };
        self.setting.store.unrecorded(|| {
            records.index_for(model, &filter)?;
            let Some(&id) =
                records.find(model, &Query { filter, parameters, limit: Some(1), ..Query::default() })?.first()
            else {
                values.extend(key);
                return Ok(records.save_incomplete(model, &values)?.id);
            };
            if records.stored_row(model, id)?.is_some_and(|row| row.version() == 0) {
                records.patch(model, id, &values)?;
            }
            Ok(id)
        })
    }
}
