//! Taking out of a result what its reader may not see. The server decides; this only knows where the values are.

use std::collections::HashMap;

use greenroom_access::{Reach, Right};
use greenroom_application::Model;
use greenroom_backend::{Backend, Change, Reader, Visibility, Write};
use serde_json::Value as Json;

use crate::Record;
use crate::outcome::FormResult;
use crate::path::{FieldPath, NodePath};

const HIDDEN: &str = "$hidden";

impl FormResult {
    /// Cuts it to what the back end's actor may read, agent and policies included. `model` is the form's.
    pub(crate) fn conceal(&mut self, backend: &dyn Backend, model: &Model) {
        let reader = backend.reader();
        let loaded = &self.trace.record;
        let class = loaded.get("_model").and_then(|name| backend.environment().application.model(name.as_str()?));
        let class = class.map_or(model, AsRef::as_ref);

        let mut hidden = Vec::new();
        self.cleared.retain(|path, value| {
            let visibility = hide_at(reader.as_ref(), class, loaded, path, &mut [value]);
            hidden.extend((visibility == Visibility::Hidden).then(|| Json::from(path.as_str())));
            visibility == Visibility::Shown
        });
        self.cleared.extend((!hidden.is_empty()).then(|| (HIDDEN.to_owned(), hidden.into())));
        for row in &mut self.trace.rows {
            row.changes.retain_mut(|Change { path, before, after, .. }| {
                let visibility = hide_at(reader.as_ref(), class, loaded, path, &mut [before, after]);
                row.hidden.extend((visibility == Visibility::Hidden).then(|| path.clone()));
                visibility == Visibility::Shown
            });
        }
        for values in [&mut self.changes, &mut self.previous, &mut self.unsaved, &mut self.trace.record] {
            reader.hide(class, values);
        }
        self.views.iter_mut().for_each(|view| reader.hide_by_name(&mut view.context));
        if !backend.environment().actor.sees_everything() {
            self.conceal_writes(backend, model);
        }
    }

    fn conceal_writes(&mut self, backend: &dyn Backend, form_model: &Model) {
        let environment = backend.environment();
        let user = environment.actor.user_alone();
        let (rights, own_id) = (user.rights(environment.application), self.id);
        let (mut told, mut judged) = (HashMap::new(), HashMap::new());
        let mut judge = |write: &Write| {
            let Some(model) = environment.application.model(&write.model) else { return false };
            if model.root == form_model.root && Some(write.id) == own_id {
                return true;
            }
            *told.entry(write.model.clone()).or_insert_with(|| rights.may_tell_agent_of(model))
                && match rights.reach(Right::Read, model) {
                    Ok(Reach::All) => true,
                    Ok(Reach::Rows(_)) => backend.fetch_readable(model, write.id).is_some(),
                    Err(_) => false,
                }
        };
        for writes in self.trace.rows.iter_mut().map(|row| &mut row.writes).chain([&mut self.writes]) {
            writes.retain(|write| *judged.entry((write.model.clone(), write.id)).or_insert_with(|| judge(write)));
        }
    }
}

fn hide_at(reader: &dyn Reader, model: &Model, root: &Record, path: &str, values: &mut [&mut Json]) -> Visibility {
    let (node, field) = match path.parse::<FieldPath>() {
        Ok(FieldPath { node, field }) => (node, field),
        Err(_) => (path.parse::<NodePath>().unwrap_or_default(), String::new()),
    };
    let lines = node.segments.iter().map(|segment| (segment.collection.as_str(), segment.line.id()));
    let steps: Vec<_> = lines.chain(field.split_terminator('.').map(|name| (name, None))).collect();
    reader.hide_at(model, root, &steps, values)
}
