//! What a server's database defines differently from the checkout.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use greenroom_application::{Application, Definition, Outlines, SelectionOption};
use greenroom_store::Record;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value as Json;
use ts_rs::TS;

use super::gathering::{every, ids_of};
use super::scope::{CUSTOM_FIELD, CUSTOM_MODEL, Scope};
use super::{Gathered, Gathering, Progress, PullError, some_of};
use crate::{Object, Reader, Search};

const VIEW: &str = "com.axelor.meta.db.MetaView";
const ACTION: &str = "com.axelor.meta.db.MetaAction";
const OPTION: &str = "com.axelor.meta.db.MetaSelectItem";
const ATTRIBUTE_RULE: &str = "com.axelor.meta.db.MetaAttrs";
const PLATFORM_MODULES: [&str; 2] = ["axelor-core", "axelor-web"];

/// Of the views that a server makes for a model which has none.
const GENERATED_PRIORITY: i64 = 10;

/// They place or size a custom field, and have defaults that a file of starting records leaves out.
const LAYOUT_KEYS: [&str; 4] = ["sequence", "widgetAttrs", "modelField", "columnSequence"];

pub struct Customisations {
    /// The custom fields and models.
    pub gathered: Gathered,
    /// Those that differ from the checkout's.
    pub definitions: Vec<Definition>,
    pub differences: Vec<Difference>,
}

#[derive(Serialize, TS)]
#[ts(rename = "ServerDifference")]
pub struct Difference {
    pub kind: DifferenceKind,
    pub name: String,
    pub change: Change,
    /// The lines that only the checkout has.
    pub checkout: Vec<String>,
    /// The lines that only the server has. Where neither has any, their order differs.
    pub server: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ServerDifferenceKind")]
pub enum DifferenceKind {
    CustomField,
    Selection,
    AttributeRule,
    View,
    Action,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ServerChange")]
pub enum Change {
    Added,
    Changed,
    /// The checkout has it, and the server does not.
    Missing,
}

/// `own_fields` are the workspace's custom fields.
pub fn customisations(
    reader: &Reader,
    application: &Application,
    own_fields: &[Record],
    progress: Progress,
) -> Result<Customisations, PullError> {
    let checkout = application.with_definitions(&Vec::new().into());
    let mut gathering = Gathering::new(reader, &checkout, progress, Scope::Customisations)?;
    gathering.require_readable(&[CUSTOM_FIELD, CUSTOM_MODEL, OPTION, ATTRIBUTE_RULE, VIEW, ACTION])?;
    gathering.add_all(&[CUSTOM_FIELD, CUSTOM_MODEL])?;
    let found = Customisations { gathered: gathering.gathered(), definitions: Vec::new(), differences: Vec::new() };
    let mut comparison = Comparison { source: &gathering, found, other_modules: BTreeSet::new() };
    comparison.custom_fields(own_fields);
    comparison.selections()?;
    comparison.attribute_rules()?;
    comparison.views()?;
    comparison.actions()?;
    let Comparison { mut found, other_modules, .. } = comparison;
    found.differences.sort_by(|a, b| (a.kind, a.change, &a.name).cmp(&(b.kind, b.change, &b.name)));
    found.gathered.notes.extend((!other_modules.is_empty()).then(|| {
        format!(
            "The server has modules that the checkout lacks, and what they add was left out: {}.",
            some_of(&other_modules)
        )
    }));
    Ok(found)
}

struct Comparison<'c> {
    source: &'c Gathering<'c>,
    found: Customisations,
    other_modules: BTreeSet<String>,
}

impl Comparison<'_> {
    fn read(&self, label: &str, model: &str, search: &Search) -> Result<Vec<Object>, PullError> {
        let mut all = Vec::new();
        self.source.reader.each_page(model, search, |rows, left| {
            all.extend(rows);
            (self.source.progress)(label, all.len() as u64, Some(all.len() as u64 + left));
            Ok::<(), PullError>(())
        })?;
        Ok(all)
    }

    /// Says whether the two sides differ.
    fn note(
        &mut self,
        kind: DifferenceKind,
        name: &str,
        own: Option<Vec<String>>,
        server: Option<Vec<String>>,
    ) -> bool {
        let change = match (&own, &server) {
            _ if own == server => return false,
            (None, _) => Change::Added,
            (_, None) => Change::Missing,
            _ => Change::Changed,
        };
        let (own, server) = (own.unwrap_or_default(), server.unwrap_or_default());
        let (checkout, server) = (only_in(&own, &server), only_in(&server, &own));
        self.found.differences.push(Difference { kind, name: name.to_owned(), change, checkout, server });
        true
    }

    /// Whether a definition that the checkout lacks belongs to the platform, or to a module that is not here.
    fn is_foreign(&mut self, module: Option<&str>) -> bool {
        let Some(module) = module else { return false };
        if !self.source.application.has_module(module) {
            self.other_modules.insert(module.to_owned());
        }
        self.other_modules.contains(module) || PLATFORM_MODULES.contains(&module)
    }

    fn custom_fields(&mut self, own_fields: &[Record]) {
        let application = self.source.application;
        let described = |field: &Record| {
            let model = application.model(text(field, "model")?)?;
            let is_decimal = text(field, "type") == Some("decimal");
            let is_told = |key: &str| {
                let field = application.model(CUSTOM_FIELD).and_then(|model| model.field(key));
                field.is_some_and(|field| !field.implicit && !field.kind.is_relation())
                    && !LAYOUT_KEYS.contains(&key)
                    && !["name", "model"].contains(&key)
                    && (is_decimal || !["precision", "scale"].contains(&key))
            };
            let is_set = |value: &Json| !value.is_null() && *value != false && *value != 0 && *value != "";
            let line =
                |(key, value): (&String, &Json)| format!("{key}: {}", value.as_str().unwrap_or(&value.to_string()));
            let mut lines: Vec<_> =
                field.iter().filter(|(key, value)| is_told(key) && is_set(value)).map(line).collect();
            let roles = field.get("roles").and_then(Json::as_array).map_or(0, Vec::len);
            lines.extend((roles > 0).then(|| format!("roles: {roles}")));
            lines.sort();
            Some((format!("{}.{}", model.name, text(field, "name")?), lines))
        };
        let mut own: BTreeMap<_, _> = own_fields.iter().filter_map(described).collect();
        let pulled = self.found.gathered.records.iter().filter(|record| record.model == CUSTOM_FIELD);
        for (name, lines) in pulled.filter_map(|record| described(&record.values)).collect::<Vec<_>>() {
            self.note(DifferenceKind::CustomField, &name, own.remove(&name), Some(lines));
        }
        for (name, lines) in own {
            self.note(DifferenceKind::CustomField, &name, Some(lines), None);
        }
    }

    fn selections(&mut self) -> Result<(), PullError> {
        let keys =
            ["value", "title", "color", "data", "order", "hidden", "select.name", "select.priority", "select.module"];
        let mut rows = self.read("Reading the selections", OPTION, &every(&keys))?;
        rows.sort_by_key(|row| (number(row, "select.priority"), number(row, "order")));
        let mut by_name: IndexMap<&str, (Option<&str>, IndexMap<&str, SelectionOption>)> = IndexMap::new();
        for row in &rows {
            let (Some(name), Some(value)) = (text(row, "select.name"), row.get("value").and_then(Json::as_str)) else {
                continue;
            };
            let (_, options) = by_name.entry(name).or_insert_with(|| (text(row, "select.module"), IndexMap::new()));
            if row.get("hidden") == Some(&Json::Bool(true)) {
                options.shift_remove(value);
                continue;
            }
            let data: Record = text(row, "data").and_then(|data| serde_json::from_str(data).ok()).unwrap_or_default();
            let option = SelectionOption {
                value: value.to_owned(),
                title: text(row, "title").unwrap_or(value).to_owned(),
                color: text(row, "color").map(str::to_owned),
                data: data.into_iter().filter_map(|(key, it)| Some((key, it.as_str()?.to_owned()))).collect(),
            };
            options.insert(value, option);
        }
        let lines = |options: &[SelectionOption]| {
            let title = |option: &SelectionOption| option.title.split_whitespace().collect::<Vec<_>>().join(" ");
            let lines: BTreeSet<_> = options.iter().map(|it| format!("{}: {}", it.value, title(it))).collect();
            Vec::from_iter(lines)
        };
        let application = self.source.application;
        for own in application.selections().filter(|it| !it.options.is_empty() && !by_name.contains_key(&*it.name)) {
            self.note(DifferenceKind::Selection, &own.name, Some(lines(&own.options)), None);
        }
        for (name, (module, options)) in by_name {
            let own = application.selection(name).map(|own| lines(&own.options));
            let options: Vec<_> = options.into_values().collect();
            if (own.is_some() || !self.is_foreign(module))
                && self.note(DifferenceKind::Selection, name, own, Some(lines(&options)))
            {
                self.found.definitions.push(Definition::selection(name, &options));
            }
        }
        Ok(())
    }

    fn attribute_rules(&mut self) -> Result<(), PullError> {
        let keys = ["model", "view", "field", "name", "value", "condition", "order", "roles"];
        let mut rows = self.read("Reading the attribute rules", ATTRIBUTE_RULE, &every(&keys))?;
        rows.sort_by_key(|row| number(row, "order"));
        for row in &rows {
            let (of, roles) = (|key| text(row, key).unwrap_or_default(), named(row, "roles", "name"));
            let (place, target, scripts) =
                ((of("model"), of("view")), (of("field"), of("name")), (of("value"), of("condition")));
            let definition = Definition::attribute_rule(place, target, scripts, &roles);
            let told = ["value", "condition", "view"].into_iter().filter(|key| !of(key).is_empty());
            let mut lines: Vec<_> = told.map(|key| format!("{key}: {}", of(key))).collect();
            lines.extend((!roles.is_empty()).then(|| format!("roles: {}", roles.join(", "))));
            self.note(DifferenceKind::AttributeRule, &definition.name, None, Some(lines));
            self.found.definitions.push(definition);
        }
        Ok(())
    }

    /// A server serves the view of the highest priority, which has its extensions merged into it.
    fn views(&mut self) -> Result<(), PullError> {
        let keys = ["name", "type", "model", "module", "priority", "extension", "groups", "xml"];
        let search = every(&keys).filter("type", "in", vec!["form", "grid"]);
        let mut rows = self.read("Reading the views", VIEW, &search)?;
        let is_generated = |row: &Object| {
            number(row, "priority") == GENERATED_PRIORITY
                && number(row, "version") == 0
                && text(row, "module").is_some()
        };
        rows.retain(|row| row.get("extension") != Some(&Json::Bool(true)) && !is_generated(row));
        self.compare(DifferenceKind::View, &rows, self.source.application.view_names().collect());
        Ok(())
    }

    fn actions(&mut self) -> Result<(), PullError> {
        let rows = self.read("Reading the actions", ACTION, &every(&["name", "module", "priority", "xml"]))?;
        self.compare(DifferenceKind::Action, &rows, self.source.application.action_names().collect());
        Ok(())
    }

    fn compare(&mut self, kind: DifferenceKind, rows: &[Object], own_names: Vec<&str>) {
        let mut served: IndexMap<_, &Object> = IndexMap::new();
        for row in rows {
            let groups = BTreeSet::from_iter(ids_of(row.get("groups").unwrap_or(&Json::Null)));
            let best = served.entry((text(row, "name"), text(row, "type"), text(row, "model"), groups)).or_insert(row);
            if number(row, "priority") >= number(best, "priority") {
                *best = row;
            }
        }
        for row in served.into_values() {
            let (Some(name), Some(xml)) = (text(row, "name"), text(row, "xml")) else { continue };
            let (module, groups) = (text(row, "module"), named(row, "groups", "code"));
            let label = if groups.is_empty() { name.to_owned() } else { format!("{name} (for {})", groups.join(", ")) };
            let definition = Definition {
                name: name.to_owned(),
                module: module.map(str::to_owned),
                groups: groups.into_iter().map(str::to_owned).collect(),
                xml: xml.to_owned(),
            };
            match self.source.application.outlines(&definition) {
                Ok(Some(Outlines { checkout, server })) => {
                    if (checkout.is_some() || !self.is_foreign(module))
                        && self.note(kind, &label, checkout, Some(server))
                    {
                        self.found.definitions.push(definition);
                    }
                }
                Ok(None) => {}
                Err(problem) => self.found.gathered.notes.push(format!("The server's `{name}` was left: {problem}.")),
            }
        }
        let on_server: HashSet<_> = rows.iter().filter_map(|row| text(row, "name")).collect();
        for name in own_names.into_iter().filter(|name| !on_server.contains(name)) {
            self.note(kind, name, Some(Vec::new()), None);
        }
    }
}

/// Each line counts as often as it appears.
fn only_in(lines: &[String], others: &[String]) -> Vec<String> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    others.iter().for_each(|line| *counts.entry(line).or_default() += 1);
    let mut is_own = |line: &str| counts.get_mut(line).filter(|left| **left > 0).map(|left| *left -= 1).is_none();
    lines.iter().filter(|line| is_own(line)).map(|line| line.trim_start().to_owned()).collect()
}

fn text<'r>(row: &'r Object, key: &str) -> Option<&'r str> {
    row.get(key)?.as_str().map(str::trim).filter(|text| !text.is_empty())
}

fn number(row: &Object, key: &str) -> i64 {
    row.get(key).and_then(Json::as_i64).unwrap_or(0)
}

/// What names each member of a list, in alphabetical order.
fn named<'r>(row: &'r Object, list: &str, key: &str) -> Vec<&'r str> {
    let members = row.get(list).and_then(Json::as_array).into_iter().flatten();
    Vec::from_iter(members.filter_map(|member| member[key].as_str()).collect::<BTreeSet<_>>())
}
