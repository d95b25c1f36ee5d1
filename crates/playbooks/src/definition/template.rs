//! A value in which any text may be a source, such as `$submit.phone`.

use greenroom_source::yaml::{Kind, Node, Reader};
use greenroom_source::{Diagnostic, Span, Spanned};

use crate::Json;

#[derive(Clone, Debug)]
pub(crate) enum Template {
    Literal(Spanned<Json>),
    Source(Spanned<Source>),
    List(Vec<Template>),
    Map(Vec<(Spanned<String>, Template)>),
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Selection(Scope),
    Submit(String),
    ActionKey,
    Line(LinePart),
    Item(LinePart),
    Output(Vec<String>),
    Submitted { call: String, path: Vec<String> },
    Param(String),
}

#[derive(Clone, Debug)]
pub(crate) enum Scope {
    Bare,
    Tasks(Vec<String>),
    Kinds(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LinePart {
    Ref,
    Name,
    Quantity,
    Price,
    Field(String),
}

const MAX_PATH_LENGTH: usize = 32;

/// Each source's name, and how it is written.
const SPELLINGS: [(&str, &str); 8] = [
    ("$selection", "`$selection[task=a,b]` or `$selection[kind=k]`"),
    ("$submit", "`$submit.<field>`"),
    ("$action", "`$action.key`"),
    ("$line", "`$line.` and `ref`, `name`, `quantity`, `price` or `fields.<field>`"),
    ("$item", "`$item.` and `ref`, `name`, `quantity`, `price` or `fields.<field>`"),
    ("$output", "`$output.<path>`"),
    ("$submitted", "`$submitted[call].<output>` or `$submitted[task.call].<output>`"),
    ("$params", "`$params.<name>`"),
];

impl Template {
    /// `allowed` names the sources that mean something in `place`. One that cannot be parsed counts as null.
    pub(super) fn read(reader: &mut Reader, node: &Node, place: &str, allowed: &[&str]) -> Self {
        let literal = |value| Self::Literal(Spanned::new(value, node.span.clone()));
        let mut inner = |node| Self::read(reader, node, place, allowed);
        match &node.kind {
            Kind::List(items) => Self::List(items.iter().map(inner).collect()),
            Kind::Map(entries) => {
                Self::Map(entries.iter().map(|entry| (entry.key.clone(), inner(&entry.value))).collect())
            }
            Kind::Text(text) if text.starts_with("$$") => literal(text[1..].into()),
            Kind::Text(text) if text.strip_prefix('$').is_some_and(|rest| rest.starts_with(char::is_alphabetic)) => {
                match read_source(text.trim_end(), &node.span, place, allowed) {
                    Ok(source) => Self::Source(Spanned::new(source, node.span.clone())),
                    Err(problem) => {
                        reader.report(problem);
                        literal(Json::Null)
                    }
                }
            }
            Kind::Text(text) => {
                let is_inside = |name: &&str| [".", "["].iter().any(|next| text.contains(&format!("{name}{next}")));
                if let Some(name) = SPELLINGS.iter().map(|(name, _)| *name).find(is_inside) {
                    let message = format!("`{name}` is not read inside a text, which is sent as written");
                    let inside = Diagnostic::warning("source_in_text", node.span.clone(), message);
                    reader.report(inside.help("a source is a whole value: give it an argument of its own"));
                }
                literal(text.as_str().into())
            }
            _ => literal(node.to_json()),
        }
    }

    /// A map whose keys are dotted paths, as the nested maps that they stand for.
    pub(super) fn read_paths(reader: &mut Reader, node: Option<&Node>, place: &str, allowed: &[&str]) -> Self {
        let mut root = Vec::new();
        for entry in node.and_then(|node| reader.map(node, place)).unwrap_or_default() {
            let value = Self::read(reader, &entry.value, place, allowed);
            if !insert(&mut root, &entry.key, 0, value) {
                let message = format!("`{}` collides with another argument", entry.key.value);
                let collision = Diagnostic::error("argument_collision", entry.key.span.clone(), message);
                reader.report(collision.help("give either a value or its parts, and each only once"));
            }
        }
        Self::Map(root)
    }

    pub(crate) fn sources(&self) -> Vec<&Spanned<Source>> {
        match self {
            Self::Literal(_) => Vec::new(),
            Self::Source(source) => vec![source],
            Self::List(items) => items.iter().flat_map(Self::sources).collect(),
            Self::Map(entries) => entries.iter().flat_map(|(_, value)| value.sources()).collect(),
        }
    }
}

fn insert(
    entries: &mut Vec<(Spanned<String>, Template)>,
    path: &Spanned<String>,
    from: usize,
    value: Template,
) -> bool {
    let end = path[from..].find('.').map_or(path.len(), |length| from + length);
    let key = Spanned::new(path[from..end].to_owned(), path.span_of(from..end));
    let known = entries.iter().position(|(name, _)| name.value == key.value);
    if end == path.len() {
        entries.extend(known.is_none().then_some((key, value)));
        return known.is_none();
    }
    let index = known.unwrap_or_else(|| {
        entries.push((key, Template::Map(Vec::new())));
        entries.len() - 1
    });
    match &mut entries[index].1 {
        Template::Map(inner) if path.split('.').count() <= MAX_PATH_LENGTH => insert(inner, path, end + 1, value),
        _ => false,
    }
}

fn read_source(text: &str, span: &Span, place: &str, allowed: &[&str]) -> Result<Source, Diagnostic> {
    let (name, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    let Some((_, spelling)) = SPELLINGS.iter().find(|(known, _)| *known == name) else {
        return Err(Diagnostic::error("unknown_source", span.clone(), format!("`{name}` is not a source"))
            .help("start with `$$` for text that begins with a dollar sign")
            .suggest(name, allowed));
    };
    if !allowed.contains(&name) {
        let help = match name {
            "$item" => {
                "a playbook's call sends several lines: read them in `line:`, and the person in `$submit.<field>`"
                    .into()
            }
            _ => {
                format!("it can read {}", allowed.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", "))
            }
        };
        return Err(
            Diagnostic::error("misplaced_source", span.clone(), format!("{place} cannot read `{name}`")).help(help)
        );
    }
    parse_source(name, rest).ok_or_else(|| {
        Diagnostic::error("malformed_source", span.clone(), format!("`{text}` cannot be parsed"))
            .help(format!("write {spelling}"))
    })
}

fn parse_source(name: &str, rest: &str) -> Option<Source> {
    let (bracket, rest) = match rest.strip_prefix('[') {
        Some(inside) => inside.split_once(']').map(|(bracket, rest)| (Some(bracket.trim()), rest))?,
        None => (None, rest),
    };
    let path: Vec<&str> = if rest.is_empty() { Vec::new() } else { rest.strip_prefix('.')?.split('.').collect() };
    if path.iter().any(|part| part.is_empty() || part.contains(['[', ']', ' '])) {
        return None;
    }
    let owned = || path.iter().map(|part| (*part).to_owned()).collect();
    Some(match (name, bracket, path.as_slice()) {
        ("$selection", None, []) => Source::Selection(Scope::Bare),
        ("$selection", Some(scope), []) => Source::Selection(parse_scope(scope)?),
        ("$submit", None, [field]) => Source::Submit((*field).to_owned()),
        ("$action", None, ["key"]) => Source::ActionKey,
        ("$line", None, path) => Source::Line(parse_line_part(path)?),
        ("$item", None, path) => Source::Item(parse_line_part(path)?),
        ("$output", None, _) => Source::Output(owned()),
        ("$submitted", Some(call), _) => Source::Submitted { call: call.to_owned(), path: owned() },
        ("$params", None, [name]) => Source::Param((*name).to_owned()),
        _ => return None,
    })
}

fn parse_scope(text: &str) -> Option<Scope> {
    let (by, names) = text.split_once('=')?;
    let names = names.split(',').map(|name| name.trim().to_owned()).collect();
    match by.trim() {
        "task" => Some(Scope::Tasks(names)),
        "kind" => Some(Scope::Kinds(names)),
        _ => None,
    }
}

fn parse_line_part(path: &[&str]) -> Option<LinePart> {
    Some(match path {
        ["ref"] => LinePart::Ref,
        ["name"] => LinePart::Name,
        ["quantity"] => LinePart::Quantity,
        ["price"] => LinePart::Price,
        ["fields", name] => LinePart::Field((*name).to_owned()),
        _ => return None,
    })
}
