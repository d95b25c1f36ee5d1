//! The digest as text, for a terminal or a language model.

use std::fmt::{self, Display, Formatter};

use super::form::{ButtonDigest, ClientExpression, FieldDigest, LimitDigest};
use super::outline::{ChainDigest, OutlineKind, OutlineNode};
use super::{FormDigest, ModelDigest, ModelOverview, ModulePlace, WatcherKind};
use crate::models::simple_name;
use crate::{FieldKind, FieldSource, FormKind, LimitKind};

impl Display for ModelDigest {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        overview(f, &self.overview)?;
        for digest in &self.forms {
            let title = digest.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
            let group = digest.group.as_ref().map(|group| format!(", for the group {group}")).unwrap_or_default();
            writeln!(f, "\n## Form {}{title}{group}", digest.name)?;
            form(f, digest, "")?;
        }
        Ok(())
    }
}

impl Display for ModulePlace {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{} ({})", self.location.file, self.location.line, self.module)
    }
}

impl Display for LimitDigest {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}: {}", self.target, self.attribute, one_line(&self.expression))?;
        self.condition.iter().try_for_each(|condition| write!(f, "  [if {}]", one_line(condition)))?;
        self.action.iter().try_for_each(|action| write!(f, "  (by {action})"))
    }
}

fn section<T>(
    f: &mut Formatter<'_>,
    heading: &str,
    items: &[T],
    item: impl Fn(&mut Formatter<'_>, &T) -> fmt::Result,
) -> fmt::Result {
    if !items.is_empty() {
        writeln!(f, "\n{heading}")?;
    }
    items.iter().try_for_each(|one| item(f, one))
}

fn overview(f: &mut Formatter<'_>, model: &ModelOverview) -> fmt::Result {
    writeln!(f, "# {} ({})", model.name, model.model)?;
    model.extends.iter().try_for_each(|parent| writeln!(f, "Extends {parent}"))?;
    model.sources.iter().try_for_each(|source| writeln!(f, "Declared in {source}"))?;
    section(f, "## Ways in", &model.ways_in, |f, way| {
        let title = way.title.as_ref().map(|title| format!(" \"{title}\"")).unwrap_or_default();
        writeln!(f, "- {}{title} opens {}", way.action, way.form.as_deref().unwrap_or("no form"))?;
        way.menus.iter().try_for_each(|menu| writeln!(f, "    menu: {}", menu.join(" > ")))?;
        way.domain.iter().try_for_each(|domain| writeln!(f, "    domain: {domain}"))?;
        way.context.iter().try_for_each(|entry| writeln!(f, "    context: {entry}"))
    })?;
    section(f, "## States", &model.states, |f, state| {
        writeln!(f, "- {} \"{}\"", state.field, state.title)?;
        let width = state.values.iter().map(|value| value.test.chars().count()).max().unwrap_or(0);
        state.values.iter().try_for_each(|value| writeln!(f, "    {:width$}  {}", value.test, value.title))
    })?;
    section(f, "## Fields of the model", &model.fields, |f, field| {
        let traits: String = field.traits.iter().map(|one| format!(", {one}")).collect();
        writeln!(f, "- {}: {}{traits}", field.name, type_text(field.kind, &field.target))
    })?;
    section(f, "## Watchers", &model.watchers, |f, watcher| {
        let kind = match watcher.kind {
            WatcherKind::Listener => "listener",
            WatcherKind::Repository => "repository",
            WatcherKind::Tracking => "tracking of",
            WatcherKind::StandIn => "stand-in",
            WatcherKind::Workflow => "workflow",
        };
        writeln!(f, "- {kind} {}\n    {}", watcher.name, watcher.note)
    })
}

/// `path` is that of the collection whose lines the form edits, if it does.
fn form(f: &mut Formatter<'_>, digest: &FormDigest, path: &str) -> fmt::Result {
    writeln!(f, "Written in {}", digest.source)?;
    digest.extensions.iter().try_for_each(|extension| writeln!(f, "Extended in {extension}"))?;
    digest.problems.iter().try_for_each(|problem| writeln!(f, "Warning: {}: {}", problem.location, problem.message))?;
    let module = &digest.source.module;
    let heading = |name: &str| if path.is_empty() { format!("### {name}") } else { format!("### {name} of {path}") };
    section(f, &heading("Hooks"), &digest.hooks, |f, hook| {
        writeln!(f, "- {}", hook.trigger)?;
        nodes(f, &hook.steps, "    ")
    })?;
    section(f, &heading("Fields"), &digest.fields, |f, one| field(f, one, module))?;
    section(f, &heading("Buttons"), &digest.buttons, |f, one| button(f, one, module))?;
    limits(f, &heading("Limits"), digest.own_limits(), path)?;
    for lines in &digest.lines {
        let path = if path.is_empty() { lines.field.clone() } else { format!("{path}.{}", lines.field) };
        let edited = match lines.form.kind {
            FormKind::Form => format!("in the popup {}", lines.form.name),
            FormKind::Row => "in the rows of a grid".to_owned(),
            FormKind::Editor => "in an inline editor".to_owned(),
            FormKind::Generated => "in a generated popup".to_owned(),
        };
        writeln!(f, "\n## Lines of {path} ({}), edited {edited}", simple_name(&lines.form.model))?;
        form(f, &lines.form, &path)?;
    }
    Ok(())
}

fn type_text(kind: FieldKind, target: &Option<String>) -> String {
    target.as_ref().map_or(kind.as_str().to_owned(), |target| format!("{} {}", kind.as_str(), simple_name(target)))
}

fn added_by(source: &ModulePlace, forms_module: &str) -> String {
    if source.module == forms_module { String::new() } else { format!(" (from {})", source.module) }
}

fn field(f: &mut Formatter<'_>, field: &FieldDigest, module: &str) -> fmt::Result {
    let required = if field.required { ", required" } else { "" };
    let origin = match field.origin {
        FieldSource::Model if field.computed => ", computed",
        FieldSource::Model | FieldSource::Editor => "",
        FieldSource::Custom => ", custom",
        FieldSource::Dotted => ", only shown",
        FieldSource::Dummy => ", not stored",
    };
    let kind = type_text(field.kind, &field.target);
    writeln!(f, "- {} \"{}\": {kind}{required}{origin}{}", field.name, field.title, added_by(&field.source, module))?;
    behaviour(f, &field.conditions, &field.client, &field.on_change)
}

fn button(f: &mut Formatter<'_>, button: &ButtonDigest, module: &str) -> fmt::Result {
    let title = button.title.as_ref().map(|title| format!(" \"{title}\"")).unwrap_or_default();
    writeln!(f, "- {}{title}{}", button.name.as_deref().unwrap_or("(no name)"), added_by(&button.source, module))?;
    button.prompt.iter().try_for_each(|prompt| writeln!(f, "    prompt: {}", one_line(prompt)))?;
    behaviour(f, &button.conditions, &button.client, &button.on_click)
}

fn behaviour(
    f: &mut Formatter<'_>,
    conditions: &[String],
    client: &[ClientExpression],
    chain: &Option<ChainDigest>,
) -> fmt::Result {
    conditions.iter().try_for_each(|condition| writeln!(f, "    exists if: {}", one_line(condition)))?;
    client.iter().try_for_each(|client| writeln!(f, "    {}: {}", client.attribute, one_line(&client.expression)))?;
    let Some(chain) = chain else { return Ok(()) };
    writeln!(f, "    {}:", chain.trigger)?;
    nodes(f, &chain.steps, "    ")
}

fn nodes(f: &mut Formatter<'_>, siblings: &[OutlineNode], indent: &str) -> fmt::Result {
    for (index, node) in siblings.iter().enumerate() {
        let (branch, below) = if index + 1 == siblings.len() { ("└─", "   ") } else { ("├─", "│  ") };
        let condition = node.condition.as_ref().map(|condition| format!("  [if {}]", one_line(condition)));
        writeln!(f, "{indent}{branch} {}{}", one_line(&node_text(node)), condition.unwrap_or_default())?;
        nodes(f, &node.children, &format!("{indent}{below}"))?;
    }
    Ok(())
}

fn node_text(node: &OutlineNode) -> String {
    let (name, detail) = (&node.name, node.detail.as_deref().unwrap_or_default());
    match node.kind {
        OutlineKind::Java if node.detail.is_some() => format!("{name}: JAVA {detail}"),
        OutlineKind::Java => format!("JAVA {name}"),
        OutlineKind::Script => format!("{name}: Groovy script"),
        OutlineKind::External => format!("{name}: {detail}, which needs a stand-in"),
        OutlineKind::Missing => format!("{name}: not defined, and passed over"),
        OutlineKind::Cycle => format!("{name}: calls itself"),
        OutlineKind::Cut if node.detail.is_none() => format!("{name}: not written out, as the chain is too large"),
        OutlineKind::Set | OutlineKind::Attribute => format!("{name} = {detail}"),
        OutlineKind::Check => format!("ERROR on {name}: {detail}"),
        OutlineKind::Alert => format!("ALERT \"{name}\" {detail}"),
        OutlineKind::Error => format!("ERROR \"{name}\" {detail}"),
        OutlineKind::Info => format!("info \"{name}\" {detail}"),
        OutlineKind::Notify => format!("notify \"{name}\" {detail}"),
        _ if node.detail.is_some() => format!("{name}: {detail}"),
        _ => name.clone(),
    }
}

fn limits(f: &mut Formatter<'_>, heading: &str, limits: &[LimitDigest], path: &str) -> fmt::Result {
    let mut sorted: Vec<_> = limits.iter().collect();
    sorted.sort_by_key(|limit| limit.kind);
    let kinds: Vec<_> = sorted.chunk_by(|a, b| a.kind == b.kind).collect();
    section(f, heading, &kinds, |f, limits| {
        let kind = match limits[0].kind {
            LimitKind::ClientExpression => "Client expressions, which a run does not evaluate",
            LimitKind::StaticAttribute => "Static attributes, which a run goes past",
            LimitKind::Attrs => "Set by action-attrs, which a run records and goes past",
            LimitKind::Select => "onSelect, whose domain a run does not test",
            LimitKind::Widget => "Widgets that do more than store a value",
        };
        writeln!(f, "{kind}:")?;
        limits.iter().try_for_each(|one| limit(f, one, path))
    })
}

fn limit(f: &mut Formatter<'_>, limit: &LimitDigest, path: &str) -> fmt::Result {
    let dot = if path.is_empty() { "" } else { "." };
    writeln!(f, "- {path}{dot}{limit}")?;
    if !limit.covers.is_empty() {
        writeln!(f, "    covers {}", limit.covers.join(", "))?;
    }
    Ok(())
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
