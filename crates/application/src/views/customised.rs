//! Views, actions, selections and attribute rules as a server's database holds them, laid over those of the files.

use std::sync::{Arc, OnceLock};

use greenroom_source::SourceFile;
use serde::{Deserialize, Serialize};

use super::{View, Views, family};
use crate::xml::{self, Element, tag};
use crate::{ActionKind, Application, AttributeLine, Model, SelectionOption, actions};

/// What a browser adds to every `onNew` and `onLoad`, to have the attribute rules applied.
pub const ATTRIBUTE_RULES: &str = "com.axelor.meta.web.MetaController:moreAttrs";

/// A server writes these children at fixed places, wherever the file had them.
const PLACED: [&str; 11] =
    ["toolbar", "menubar", "menu", "hilite", "viewer", "editor", "tooltip", "view", "view-param", "domain", "context"];

/// They say which definition is served, and nothing of what it does.
const BOOKKEEPING: [&str; 4] = ["id", "extension", "computed", "groups"];

/// A server writes these where the file left them out.
const DEFAULTS: [(&str, &str); 2] = [("edit-icon", "true"), ("format", "pdf")];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    pub name: String,
    /// None for one that was made in the database.
    pub module: Option<String>,
    /// The codes of the groups that a view is for.
    pub groups: Vec<String>,
    pub xml: String,
}

/// A `MetaAttrs` record.
#[derive(Debug)]
pub struct AttributeRule {
    model: String,
    view: Option<String>,
    /// A user needs one of them. Empty where it is for everyone.
    pub roles: Vec<String>,
    pub lines: Vec<AttributeLine>,
}

/// A definition on both sides, as one line for each element.
pub struct Outlines {
    pub checkout: Option<Vec<String>>,
    pub server: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Customised {
    pub(crate) definitions: Arc<[Definition]>,
    pub(crate) files: Vec<Arc<SourceFile>>,
    rules: Vec<AttributeRule>,
}

impl Definition {
    pub fn selection(name: &str, options: &[SelectionOption]) -> Self {
        let option = |option: &SelectionOption| {
            let data: Vec<_> = option.data.iter().map(|(name, value)| (format!("data-{name}"), value)).collect();
            let is_name = |name: &str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
            let data = data.iter().filter(|(name, _)| is_name(name)).map(|(name, it)| (name.as_str(), it.as_str()));
            let color = option.color.as_deref().map(|color| ("color", color));
            let title = option.title.replace(char::is_control, " ").replace('&', "&amp;").replace('<', "&lt;");
            let attributes = [("value", option.value.as_str())].into_iter().chain(color).chain(data);
            format!("  {}\n", element("option", attributes, &title.replace('>', "&gt;")))
        };
        let options: String = options.iter().map(option).collect();
        Self::made(name, element("selection", [("name", name)], &format!("\n{options}")))
    }

    /// `value` and `condition` are Groovy, or EL between `#{` and `}`.
    pub fn attribute_rule(
        (model, view): (&str, &str),
        (field, attribute): (&str, &str),
        (value, condition): (&str, &str),
        roles: &[&str],
    ) -> Self {
        let value = if value.trim_start().starts_with("#{") { value.to_owned() } else { format!("eval: {value}") };
        let line = tag("attribute", [("for", field), ("name", attribute), ("if", condition), ("expr", &value)]);
        let name = format!("{}.{field}: {attribute}", model.rsplit('.').next().unwrap_or(model));
        let roles = roles.join(",");
        let attributes = [("model", model), ("x-view", view), ("x-roles", &roles)];
        Self::made(&name, element("action-attrs", attributes, &format!("\n  {line}\n")))
    }

    fn made(name: &str, xml: String) -> Self {
        Self { name: name.to_owned(), module: None, groups: Vec::new(), xml }
    }

    fn parse(&self, number: usize) -> Result<Arc<Element>, String> {
        let module: Arc<str> = self.module.as_deref().unwrap_or("server").into();
        let parse = |text: &str| {
            let file = SourceFile::detached(&format!("pulled/{number}/{}.xml", self.name), text);
            xml::parse(&file, &module).map_err(|problem| problem.message.clone())
        };
        let root = parse(&self.xml)?;
        let mut own = root.children.first().filter(|_| root.tag() == "object-views").unwrap_or(&root).clone();
        if own.list("groups").ne(self.groups.iter().map(String::as_str)) {
            let groups = parse(&tag("attribute", [("name", "groups"), ("value", &self.groups.join(","))]))?;
            Arc::make_mut(&mut own).apply_attribute(&groups);
        }
        Ok(own)
    }
}

fn element<'a>(name: &str, attributes: impl IntoIterator<Item = (&'a str, &'a str)>, inside: &str) -> String {
    format!("{}>{inside}</{name}>", tag(name, attributes).trim_end_matches("/>"))
}

impl Views {
    pub(crate) fn customised_with(mut self, definitions: Arc<[Definition]>) -> Self {
        for (index, definition) in definitions.iter().enumerate() {
            // The pull has reported one that cannot be parsed.
            let Ok(element) = definition.parse(index + 1) else { continue };
            self.customised.files.push(Arc::clone(element.origin().span.file()));
            match (family(element.tag()), element.string("name")) {
                (Some("form" | "grid"), Some(name)) => self.replace_view(&name, element),
                (Some("selection"), Some(name)) => {
                    self.selections.insert(name.into(), (vec![element], OnceLock::new()));
                }
                (Some("action"), Some(name)) => self.add(&name, &element),
                (Some("action"), None) => self.customised.rules.extend(attribute_rule(&element)),
                _ => {}
            }
        }
        self.customised.definitions = definitions;
        self
    }

    /// A view keeps its priority, which counts its namesakes and its extensions.
    fn replace_view(&mut self, name: &str, element: Arc<Element>) {
        let like = self.views.get_mut(name).into_iter().flatten().rfind(|view| view.is_like(&element));
        match like.filter(|view| view.extensions.is_empty()) {
            Some(view) => *view = View { element, extensions: Vec::new(), extended: OnceLock::new() },
            None => self.add_view(name, element),
        }
    }
}

fn attribute_rule(element: &Element) -> Option<AttributeRule> {
    let ActionKind::Attrs(lines) = actions::read(ATTRIBUTE_RULES, element).kind else { return None };
    let roles = element.list("x-roles").map(str::to_owned).collect();
    Some(AttributeRule { model: element.string("model")?, view: element.string("x-view"), roles, lines })
}

impl Application {
    /// The same application with these definitions in place of any earlier ones.
    pub fn with_definitions(&self, definitions: &Arc<[Definition]>) -> Self {
        if self.views.customised.definitions == *definitions {
            return self.clone();
        }
        let views = Arc::new(Views::index(&self.files).customised_with(Arc::clone(definitions)));
        Self { views, forms: Arc::default(), derived: self.derived.next(), ..self.clone() }
    }

    /// Those for every form of the model, then those for the form of that name.
    pub fn attribute_rules(&self, model: &Model, view: &str) -> Vec<&AttributeRule> {
        let of_model = self.views.customised.rules.iter().filter(|rule| rule.model == model.full_name);
        let mut rules: Vec<_> = of_model.filter(|rule| rule.view.as_deref().is_none_or(|own| own == view)).collect();
        rules.sort_by_key(|rule| rule.view.is_some());
        rules
    }

    /// For a view or an action. None for one that could not apply here, since its model or its `if-module` is missing.
    pub fn outlines(&self, definition: &Definition) -> Result<Option<Outlines>, String> {
        let server = definition.parse(0)?;
        let own = match family(server.tag()) {
            Some("form" | "grid") if server.get("model").is_some_and(|model| self.model(model).is_some()) => {
                let namesakes = self.views.views.get(definition.name.as_str()).into_iter().flatten();
                namesakes.rev().find(|view| view.is_like(&server)).map(|view| &view.extended(self).element)
            }
            Some("action") if self.files.allows(&server) => {
                self.views.actions.get(definition.name.as_str()).map(|(element, _)| element)
            }
            _ => return Ok(None),
        };
        Ok(Some(Outlines { checkout: own.map(|own| outline(own)), server: outline(&server) }))
    }

    /// Of the forms and the grids.
    pub fn view_names(&self) -> impl Iterator<Item = &str> {
        self.views.views.keys().map(AsRef::as_ref)
    }
}

/// Free of what a server changes when it writes XML back: spaces, comments and the order of attributes.
fn outline(element: &Element) -> Vec<String> {
    let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let attributes = element.attributes().filter(|it| !BOOKKEEPING.contains(&it.name()) && !it.name().contains(':'));
    let mut attributes: Vec<_> = attributes.map(|it| (it.name(), tidy(it.value()))).collect();
    attributes.retain(|(name, value)| !value.is_empty() && !DEFAULTS.contains(&(*name, value.as_str())));
    attributes.sort_by_key(|(name, _)| (*name != "name", *name));
    let attributes: String = attributes.iter().map(|(name, value)| format!(" {name}=\"{value}\"")).collect();
    let mut lines = vec![format!("<{}{attributes}>", element.tag())];
    lines.extend(element.text().unwrap_or_default().lines().map(tidy).filter(|line| !line.is_empty()));
    let mut children: Vec<_> = element.children.iter().collect();
    children.sort_by_key(|child| PLACED.iter().position(|tag| *tag == child.tag()));
    // The indentation tells a widget that moved to another container.
    lines.extend(children.into_iter().flat_map(|child| outline(child)).map(|line| format!(" {line}")));
    lines
}
