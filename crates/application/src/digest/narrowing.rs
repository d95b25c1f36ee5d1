//! Shortening a digest that is too long for its reader.

use super::{FormDigest, ModelDigest};

impl ModelDigest {
    /// Each form on a line.
    pub fn form_list(&self) -> String {
        let line = |form: &FormDigest| {
            let title = form.title.as_ref().map(|title| format!(" \"{title}\"")).unwrap_or_default();
            format!("- {}{title}: {} fields, {} buttons\n", form.name, form.fields.len(), form.buttons.len())
        };
        self.forms.iter().map(line).collect()
    }

    /// Leaves the model's name, for a text that is about one of its forms.
    pub fn drop_overview(&mut self) {
        self.overview.ways_in.clear();
        self.overview.fields.clear();
        self.overview.watchers.clear();
    }
}

impl FormDigest {
    /// Its hooks, buttons, fields and collections, by name.
    pub fn summary(&self) -> String {
        let mut lines = vec![format!("## Form {}", self.name), "\n### Hooks".to_owned()];
        lines.extend(self.hooks.iter().map(|hook| format!("- {}", hook.trigger)));
        lines.push("\n### Buttons".to_owned());
        let buttons = self.buttons.iter().filter_map(|button| Some((button.name.as_ref()?, &button.title)));
        lines.extend(buttons.map(|(name, title)| format!("- {name} \"{}\"", title.as_deref().unwrap_or_default())));
        lines.push("\n### Fields".to_owned());
        lines.extend(self.fields.iter().map(|field| {
            let has_lines = self.lines.iter().any(|lines| lines.field == field.name);
            let traits =
                [(field.required, ", required"), (field.on_change.is_some(), ", onChange"), (has_lines, ", lines")];
            let traits: String = traits.into_iter().filter_map(|(holds, text)| holds.then_some(text)).collect();
            format!("- {}: {}{traits}", field.name, field.kind.as_str())
        }));
        lines.dedup();
        lines.join("\n") + "\n"
    }

    /// Keeps one button, field or hook, with the Limits on it. `items.price` is a field of a line. False if the form
    /// has nothing of that name.
    pub fn keep_only(&mut self, name: &str) -> bool {
        let mut limits = self.own_limits().to_vec();
        limits.retain(|limit| limit.target == name || limit.covers.iter().any(|covered| covered == name));
        self.hooks.retain(|hook| hook.trigger == name);
        self.buttons.retain(|button| button.name.as_deref() == Some(name));
        self.fields.retain(|field| field.name == name);
        self.lines.retain_mut(|lines| match name.strip_prefix(&lines.field) {
            Some("") => true,
            rest => rest.and_then(|rest| rest.strip_prefix('.')).is_some_and(|rest| lines.form.keep_only(rest)),
        });
        let of_lines = self.lines.iter().flat_map(|lines| lines.form.limits.iter().cloned());
        self.limits = limits.into_iter().chain(of_lines).collect();
        self.problems.clear();
        !(self.hooks.is_empty() && self.buttons.is_empty() && self.fields.is_empty() && self.lines.is_empty())
    }
}
