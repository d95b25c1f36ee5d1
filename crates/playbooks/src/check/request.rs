//! A call's `args` and `line` against the tenant's schema, since a tenant ignores an unknown key silently.

use greenroom_source::{Diagnostic, Span, Spanned};

use crate::definition::{Call, LinePart, Source, Template};
use crate::tenant::{HEADER, Shape};
use crate::{Json, Station};

pub(super) fn unknown_tool(station: &Station, tool: &Spanned<String>) -> Option<Diagnostic> {
    let unknown = |message| Diagnostic::error("unknown_tool", tool.span.clone(), message);
    match &station.api {
        Some(api) if api.operation(tool).is_some() => None,
        Some(api) => Some(
            unknown(format!("the tenant has no operation `{}`", tool.value))
                .help("a tool is an `operationId` of the OpenAPI document")
                .suggest(tool, api.tools()),
        ),
        // A document that could not be parsed has already been reported.
        None if station.settings.openapi.is_some() => None,
        None => Some(
            unknown(format!("there is no tenant to offer `{}`", tool.value))
                .help("name its document in station.yaml, as `tenant.openapi`"),
        ),
    }
}

/// `call` gives the shape of the lines; a reversal has none.
pub(super) fn check(
    station: &Station,
    tool: &Spanned<String>,
    args: &Template,
    call: Option<&Call>,
) -> Vec<Diagnostic> {
    let Some((api, operation)) = station.api.as_ref().and_then(|api| Some((api, api.operation(tool)?))) else {
        return unknown_tool(station, tool).into_iter().collect();
    };
    if let Some(ambiguity) = operation.ambiguity() {
        let repeated = Diagnostic::error("duplicate_operation", tool.span.clone(), ambiguity);
        return vec![repeated.help("give each its own `operationId` in the OpenAPI document")];
    }
    if let Err(reason) = api.validator(operation) {
        let message = format!("the schema of `{}` cannot be used: {reason}", tool.value);
        let invalid = Diagnostic::error("invalid_schema", tool.span.clone(), message);
        return vec![invalid.help("fix the OpenAPI document; a `$ref` may name a file, but a URL is never fetched")];
    }
    let mut comparison = Comparison { tool, call, found: Vec::new() };
    comparison.compare(args, &api.shape(operation), "", &tool.span);
    comparison.found
}

struct Comparison<'a> {
    tool: &'a str,
    call: Option<&'a Call>,
    found: Vec<Diagnostic>,
}

impl Comparison<'_> {
    /// `at` is the key under which `template` is written.
    fn compare(&mut self, template: &Template, shape: &Shape, path: &str, at: &Span) {
        let is_adapted =
            |sent: &str| sent == "integer" && matches!(template, Template::Source(_)) && shape.takes_numbers_as_text();
        if let Some(sent) = json_type(template).filter(|sent| !shape.accepts(sent) && !is_adapted(sent)) {
            let message =
                format!("{} expects `{path}` to be of type {}, not {sent}", self.tool, shape.types().join(" or "));
            self.found.push(
                Diagnostic::warning("tenant_type", at.clone(), message).help("the tenant would refuse this request"),
            );
            return;
        }
        match (template, self.call) {
            (Template::Map(entries), _) => self.compare_keys(entries, shape, path, at),
            (Template::List(items), _) => {
                items.iter().for_each(|item| self.compare(item, &shape.items(), &format!("{path}[]"), at))
            }
            (Template::Source(Spanned { value: Source::Selection(_), .. }), Some(call)) => {
                self.compare(
                    &call.line,
                    &shape.items(),
                    &format!("{path}[]"),
                    call.line_key.as_ref().unwrap_or(&call.name.span),
                );
            }
            _ => {}
        }
    }

    fn compare_keys(&mut self, entries: &[(Spanned<String>, Template)], shape: &Shape, path: &str, at: &Span) {
        let below = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
        let spelt = |key: &str| if path == HEADER { shape.header(key) } else { key.to_owned() };
        let is_sent = |name: &str| entries.iter().any(|(key, _)| spelt(key) == name);
        for (key, value) in entries {
            if let Some(inner) = shape.property(&spelt(key)) {
                self.compare(value, &inner, &below(key), &key.span);
                continue;
            }
            let unsent: Vec<&str> = shape.keys().filter(|name| !is_sent(name)).collect();
            let describe = |name: &&str| match shape.property(name).and_then(|inner| inner.default()) {
                Some(default) => format!("`{name}` (which defaults to {default})"),
                None => format!("`{name}`"),
            };
            let is_default_line = self.call.is_some_and(|call| call.name.span == key.span);
            let advice =
                if is_default_line { "without `line`, a line is sent as {slug, qty}" } else { "use its own names" };
            let help = match unsent.as_slice() {
                [] => "remove it: every key that the tenant knows is sent already".to_owned(),
                _ => format!("{advice}; it expects {}", unsent.iter().map(describe).collect::<Vec<_>>().join(", ")),
            };
            let message = format!("{} does not know `{}`, and would ignore it", self.tool, below(key));
            self.found.push(
                Diagnostic::warning("unknown_to_tenant", key.span.clone(), message).help(help).suggest(key, unsent),
            );
        }
        for name in shape.required().filter(|name| !is_sent(name)) {
            let message = format!("{} requires `{}`, which is not sent", self.tool, below(name));
            self.found.push(
                Diagnostic::warning("required_by_tenant", at.clone(), message)
                    .help("add it, or the tenant will refuse"),
            );
        }
    }
}

/// Where it is known before a submit.
fn json_type(template: &Template) -> Option<&'static str> {
    Some(match template {
        Template::Map(_) => "object",
        Template::List(_) => "array",
        Template::Literal(literal) => match &literal.value {
            Json::String(_) => "string",
            Json::Bool(_) => "boolean",
            Json::Number(number) if number.is_i64() => "integer",
            Json::Number(_) => "number",
            _ => return None,
        },
        Template::Source(source) => match &source.value {
            Source::Selection(_) => "array",
            Source::ActionKey | Source::Line(LinePart::Name) | Source::Item(LinePart::Name) => "string",
            Source::Line(LinePart::Quantity) | Source::Item(LinePart::Quantity) => "integer",
            _ => return None,
        },
    })
}
