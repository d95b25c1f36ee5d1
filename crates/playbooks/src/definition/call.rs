//! One write to the tenant, as a playbook, a skill or a kind declares it.

use greenroom_source::yaml::{Fields, Node, Reader};
use greenroom_source::{Diagnostic, Span, Spanned};
use serde::{Deserialize, Serialize};

use super::{Condition, FieldType, LinePart, Scope, Source, Template, check_name, list_of, map_of, required_text};

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) name: Spanned<String>,
    pub(crate) tool: Spanned<String>,
    pub(crate) args: Template,
    /// Where `line` is not written, the default shape, placed at the call's name.
    pub(crate) line: Template,
    pub(crate) line_key: Option<Span>,
    pub(crate) extra_lines: Vec<ExtraLine>,
    pub(crate) outputs: Vec<Output>,
}

#[derive(Clone, Debug)]
pub(crate) struct ExtraLine {
    pub(crate) item: Spanned<String>,
    pub(crate) quantity: Option<Template>,
    pub(crate) when: Option<Condition>,
}

/// A part of the tenant's reply that later calls may read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Output {
    pub(crate) name: String,
    pub(crate) from: Vec<String>,
    pub(crate) kind: Option<FieldType>,
}

const PLAYBOOK_SOURCES: &[&str] = &["$selection", "$submit", "$action", "$submitted", "$params"];
const SKILL_SOURCES: &[&str] = &["$selection", "$item", "$submit", "$action", "$submitted", "$params"];

impl Call {
    /// The `submit` list of a playbook, or else of a skill or a kind.
    pub(super) fn read_all(reader: &mut Reader, fields: &Fields, of_playbook: bool) -> Vec<Self> {
        let calls = list_of(reader, fields, "submit", |reader, node| Self::read(reader, node, of_playbook));
        for (index, Self { name, .. }) in calls.iter().enumerate() {
            if calls[..index].iter().any(|earlier| earlier.name.value == name.value) {
                let twice = Diagnostic::error(
                    "duplicate_call",
                    name.span.clone(),
                    format!("two calls are named `{}`", name.value),
                );
                reader.report(twice.help("rename one: `$submitted` finds a call by its name"));
            }
        }
        calls
    }

    fn read(reader: &mut Reader, node: &Node, of_playbook: bool) -> Option<Self> {
        let fields = reader.fields(node, "a call", &["name", "tool", "args", "line", "extra_lines", "output"])?;
        let (name, tool) = (required_text(reader, &fields, "name"), required_text(reader, &fields, "tool"));
        let (place, sources) =
            if of_playbook { ("a playbook's call", PLAYBOOK_SOURCES) } else { ("a call", SKILL_SOURCES) };
        let args = Template::read_paths(reader, fields.get("args"), place, sources);
        let line = fields.get("line").map(|node| Template::read(reader, node, "`line`", &["$line"]));
        let extra_lines = list_of(reader, &fields, "extra_lines", ExtraLine::read);
        let outputs = map_of(reader, &fields, "output", Output::read).into_values().collect();

        let (name, tool) = (name?, tool?);
        check_name(reader, &name);
        let line_key = fields.entry("line").filter(|_| line.is_some()).map(|entry| entry.key.span.clone());
        let line = line.unwrap_or_else(|| default_line(&name.span));
        let call = Self { name, tool, args, line, line_key, extra_lines, outputs };
        call.check_lines(reader, &fields, of_playbook);
        Some(call)
    }

    pub(crate) fn selections(&self) -> impl Iterator<Item = (&Scope, &Span)> {
        self.args.sources().into_iter().filter_map(|source| match &source.value {
            Source::Selection(scope) => Some((scope, &source.span)),
            _ => None,
        })
    }

    pub(crate) fn takes_selection(&self) -> bool {
        self.selections().next().is_some()
    }

    fn check_lines(&self, reader: &mut Reader, fields: &Fields, of_playbook: bool) {
        for (scope, span) in self.selections() {
            let (code, message, help) = match scope {
                Scope::Bare if of_playbook => (
                    "bare_selection",
                    "a playbook's call cannot take a bare `$selection`: what it sent would depend on the room",
                    "write `$selection[task=a,b]` or `$selection[kind=k]`",
                ),
                Scope::Tasks(_) if !of_playbook => (
                    "misplaced_source",
                    "a skill's call knows no task",
                    "write `$selection`: it is the skill's own lines",
                ),
                _ => continue,
            };
            reader.report(Diagnostic::error(code, span.clone(), message).help(help));
        }
        if self.takes_selection() {
            for source in self.args.sources().into_iter().filter(|source| matches!(source.value, Source::Item(_))) {
                let message = "a call that takes `$selection` sends several lines, and cannot read `$item`";
                reader.report(
                    Diagnostic::error("misplaced_source", source.span.clone(), message)
                        .help("read each line in `line:`"),
                );
            }
            return;
        }
        let help = "give one of its `args` a `$selection[…]`";
        if let Some(entry) = fields.entry("extra_lines").filter(|_| !self.extra_lines.is_empty()) {
            let message = "extra lines join the lines of a call, and this one takes none";
            reader
                .report(Diagnostic::error("extra_lines_without_selection", entry.key.span.clone(), message).help(help));
        }
        if let Some(key) = &self.line_key {
            let message = "`line` has no effect: this call takes no lines";
            reader.report(Diagnostic::warning("line_without_selection", key.clone(), message).help(help));
        }
    }
}

fn default_line(span: &Span) -> Template {
    let entry = |key: &str, part| {
        (Spanned::new(key.to_owned(), span.clone()), Template::Source(Spanned::new(Source::Line(part), span.clone())))
    };
    Template::Map(vec![entry("slug", LinePart::Ref), entry("qty", LinePart::Quantity)])
}

impl ExtraLine {
    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "an extra line", &["ref", "quantity", "when"])?;
        let quantity = fields.get("quantity").map(|node| {
            let quantity = Template::read(reader, node, "an extra line's `quantity`", &["$submit"]);
            let unfit = |message| Diagnostic::warning("extra_line_quantity", node.span.clone(), message);
            match &quantity {
                Template::Source(_) => {}
                Template::Literal(value) if value.is_null() || super::count(value).is_some() => {}
                Template::Literal(value) if value.is_number() => reader.report(
                    unfit("this quantity is not a positive whole number, so the call will be held")
                        .help("write 1 or more"),
                ),
                _ => {
                    reader.wrong_shape::<()>(node, "`quantity`", "a number", "write digits, or `$submit.<field>`");
                }
            }
            quantity
        });
        let when = fields.get("when").and_then(|node| Condition::read(reader, node, true));
        Some(Self { item: required_text(reader, &fields, "ref")?, quantity, when })
    }

    /// The field of the form that gives the quantity.
    pub(crate) fn quantity_field(&self) -> Option<Spanned<String>> {
        match &self.quantity {
            Some(Template::Source(Spanned { value: Source::Submit(field), span })) => {
                Some(Spanned::new(field.clone(), span.clone()))
            }
            _ => None,
        }
    }
}

impl Output {
    fn read(reader: &mut Reader, name: &Spanned<String>, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "an output", &["from", "type"])?;
        let kind = fields.get("type").and_then(|node| FieldType::read(reader, node));
        let from = reader.required(&fields, "from")?;
        match Template::read(reader, from, "an output", &["$output"]) {
            Template::Source(Spanned { value: Source::Output(from), .. }) => {
                Some(Self { name: name.value.clone(), from, kind })
            }
            Template::Literal(unread) if unread.is_null() => None,
            _ => reader.wrong_shape(from, "`from`", "a part of the reply", "write `$output.<path>`"),
        }
    }
}
