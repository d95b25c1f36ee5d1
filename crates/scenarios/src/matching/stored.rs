//! The two expectations that look at the store: `records` and `counts`.

use greenroom_actions::ActionError;
use greenroom_application::Model;
use greenroom_source::yaml::{Entry, Node};
use greenroom_store::Query;
use serde_json::Value;

use super::{Difference, Matcher, Shape};

impl<'a> Matcher<'a> {
    pub(super) fn counts(&mut self, expected: &Node) -> Result<(), ActionError> {
        for (path, model, entry) in self.by_model("counts", expected) {
            let count = self.stage.records().count(model, &Query::default())?;
            self.compare(&path, &entry.value, &count.into(), Shape::Free);
        }
        Ok(())
    }

    pub(super) fn records(&mut self, expected: &Node) -> Result<(), ActionError> {
        for (path, model, Entry { value, .. }) in self.by_model("records", expected) {
            let is_list_of_maps = |list: &&[Node]| !list.is_empty() && list.iter().all(|node| node.as_map().is_some());
            let Some(entries) = value.as_list().filter(is_list_of_maps) else {
                let reason = "write a list of records, as `[{ id: 1 }]`; `counts` says that there are none";
                self.differ(&path, value, &value.span, &Value::Null, Some(reason.to_owned()));
                continue;
            };
            for (index, entry) in entries.iter().enumerate() {
                self.some_record(&format!("{path}[{index}]"), model, entry)?;
            }
        }
        Ok(())
    }

    /// Where no record matches, the differences are those of the closest.
    fn some_record(&mut self, path: &str, model: &'a Model, expected: &Node) -> Result<(), ActionError> {
        let records = self.stage.records();
        let named = expected.get("id").and_then(|id| id.as_text()?.parse().ok());
        let ids = named.map_or_else(|| records.find(model, &Query::default()), |id| Ok(vec![id]))?;
        let mut closest: Option<(i64, Vec<Difference>)> = None;
        // What a run made comes last, and is the likeliest to be meant.
        for id in ids.into_iter().rev() {
            let Some(row) = records.row(model, id)? else { continue };
            let mut trial = Matcher { stage: self.stage, footprint: self.footprint.clone(), found: Vec::new() };
            trial.compare(path, expected, &row.into(), Shape::Stored(model));
            if trial.found.is_empty() {
                return Ok(());
            }
            if closest.as_ref().is_none_or(|(_, found)| trial.found.len() < found.len()) {
                closest = Some((id, trial.found));
            }
        }
        let Some((id, found)) = closest else {
            let reason = format!("no {}{} is stored", model.name, named.map(|id| format!(" {id}")).unwrap_or_default());
            self.differ(path, expected, &expected.span, &Value::Null, Some(reason));
            return Ok(());
        };
        let which = named.is_none().then(|| format!("no {0} matches; the closest is {0} {id}", model.name));
        self.found
            .extend(found.into_iter().map(|found| Difference { reason: found.reason.or(which.clone()), ..found }));
        Ok(())
    }

    pub(super) fn by_model<'n>(&mut self, key: &str, expected: &'n Node) -> Vec<(String, &'a Model, &'n Entry)> {
        let Some(entries) = expected.as_map() else {
            self.differ(key, expected, &expected.span, &Value::Null, Some("write a map by model name".to_owned()));
            return Vec::new();
        };
        let application = &self.stage.snapshot.application;
        let known = |entry: &'n Entry| {
            let path = format!("{key}.{}", entry.key.value);
            match application.find_model(&entry.key) {
                Ok(model) => Some((path, model.as_ref(), entry)),
                Err(unknown) => {
                    self.differ(&path, &entry.value, &entry.key.span, &Value::Null, Some(unknown.to_string()));
                    None
                }
            }
        };
        entries.iter().filter_map(known).collect()
    }
}
