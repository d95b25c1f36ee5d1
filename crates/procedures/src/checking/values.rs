//! Whether a field can hold the literal that a step gives it.

use greenroom_application::{FieldKind, FieldSource, FormField};
use greenroom_sessions::IDENTITY;
use greenroom_source::{Diagnostic, Span};
use serde_json::Value;

use super::survey::Walk;

impl Walk<'_> {
    pub(super) fn literal(&mut self, field: &FormField, value: &Value, span: &Span) -> Option<()> {
        if value.is_null() {
            return Some(());
        }
        let problem = beyond_widget(field, value, span)
            .or_else(|| mistyped(field, value, span))
            .or_else(|| self.unknown_constant(field, value, span))?;
        self.report(problem)
    }

    /// A warning, since the server loads such a procedure and fails only at the step.
    fn unknown_constant(&self, field: &FormField, value: &Value, span: &Span) -> Option<Diagnostic> {
        let name = field.target.as_deref().filter(|_| field.kind == FieldKind::Enum)?;
        let (enumeration, written) = (self.application.enumeration(name)?, value.as_str()?);
        let constants: Vec<&str> = enumeration.items.iter().map(|item| item.name.as_str()).collect();
        if constants.contains(&written) {
            return None;
        }
        let message = format!("`{}` has no constant `{written}`", field.name);
        let unknown = Diagnostic::warning("unknown_constant", span.clone(), message);
        Some(unknown.help(format!("write one of {}", constants.join(", "))).suggest(written, constants))
    }
}

pub(super) fn untypable(field: &FormField, span: &Span) -> Option<Diagnostic> {
    let name = &field.name;
    let (message, help) = if IDENTITY.contains(&name.as_str()) {
        let help = "to link a stored record, set its collection, as in `tags: \"eval: tags + inputs.tag\"`";
        (format!("`{name}` is the store's to give, and no one can type it"), help)
    } else if field.source == FieldSource::Dotted {
        let help = "change it with a procedure on that record's own form";
        (format!("`{name}` belongs to another record, and the form only shows it"), help)
    } else {
        return None;
    };
    Some(Diagnostic::error("only_shown", span.clone(), message).help(help))
}

/// Warnings, as for a constant. A run stops at such a step, where a server takes anything but `true` for false.
fn mistyped(field: &FormField, value: &Value, span: &Span) -> Option<Diagnostic> {
    let text = value.as_str().map(|text| text.trim().to_ascii_lowercase());
    let (fate, help) = match (field.kind, text.as_deref()) {
        (_, Some("")) | (FieldKind::Boolean, Some("true" | "false")) => return None,
        (FieldKind::Boolean, _) if !value.is_boolean() => ("holds true or false", "write true or false"),
        (FieldKind::Integer | FieldKind::Long | FieldKind::Decimal, Some(text)) if text.parse::<f64>().is_err() => {
            ("holds a number", "write digits, with a point before any decimals, or start an expression with `eval:`")
        }
        _ => return None,
    };
    let message = format!("the value is {value}, and `{}` {fate}", field.name);
    Some(Diagnostic::warning("mistyped_value", span.clone(), message).help(help))
}

fn beyond_widget(field: &FormField, value: &Value, span: &Span) -> Option<Diagnostic> {
    let widgets = field.widgets.iter().filter_map(|widget| widget.attribute("widget"));
    widgets.map(str::to_ascii_lowercase).find_map(|widget| {
        let (fits, holds) = match widget.as_str() {
            "html" => (!value.is_object() && !value.is_array(), "text"),
            "image" | "drawing" if field.kind.is_reference() => {
                (value.is_i64() || value.get("id").is_some(), "a stored file, written `{ id: 1 }`")
            }
            "image" | "drawing" => (value.as_str().is_some_and(|text| text.starts_with("data:")), "a `data:` URL"),
            _ => return None,
        };
        let message = format!("the {widget} widget of `{}` cannot hold this value", field.name);
        (!fits).then(|| Diagnostic::error("widget_value", span.clone(), message).help(format!("it holds {holds}")))
    })
}
