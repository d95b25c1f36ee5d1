//! Taking out of a result what its reader may not see. The server decides; this only knows where the values are.

use greenroom_application::Model;
use greenroom_backend::{Backend, Change, Reader, Visibility};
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
