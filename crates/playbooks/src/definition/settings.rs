//! `station.yaml`.

use std::sync::Arc;

use greenroom_script::Decimal;
use greenroom_source::yaml::{self, Fields, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Call, Field, Guard, Policy, Rule, Template, decimal, list_of, map_of, required_text, text_of};
use crate::{Json, JsonMap};

#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub(crate) openapi: Option<Spanned<String>>,
    pub(crate) catalogue: IndexMap<String, Item>,
    pub(crate) tools: IndexMap<String, Tool>,
    pub(crate) kinds: IndexMap<String, Kind>,
    pub(crate) policies: IndexMap<String, Policy>,
    pub(crate) layers: IndexMap<String, Vec<Rule>>,
    /// For lines chosen outside any playbook.
    pub(crate) guard: Guard,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub(crate) reference: Spanned<String>,
    /// An item of no kind can only be an extra line.
    pub(crate) kind: Option<Spanned<String>>,
    pub(crate) name: String,
    pub(crate) price: Option<Decimal>,
    pub(crate) fields: JsonMap,
}

#[derive(Debug)]
pub(crate) struct Tool {
    pub(crate) name: Spanned<String>,
    pub(crate) risk: Option<Risk>,
    pub(crate) reversal: Option<Reversal>,
    pub(crate) reply: Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    Low,
    Medium,
    High,
}

/// The call that cancels another.
#[derive(Debug)]
pub(crate) struct Reversal {
    pub(crate) tool: Spanned<String>,
    pub(crate) args: Template,
}

#[derive(Debug)]
pub(crate) struct Kind {
    /// The fields of its catalogue items that are shown, and that a line may send.
    pub(crate) presented: Vec<String>,
    pub(crate) line_fields: Vec<Field>,
    pub(crate) calls: Vec<Call>,
}

impl Settings {
    pub(crate) fn read(reader: &mut Reader, file: &Arc<SourceFile>) -> Option<Self> {
        let root = yaml::parse(file).map_err(|problem| reader.report(problem)).ok()?;
        let fields = reader.fields(&root, "the station", &["tenant", "kinds", "policies", "layers", "submit_guard"])?;
        let mut settings = Self {
            kinds: map_of(reader, &fields, "kinds", Kind::read),
            policies: map_of(reader, &fields, "policies", Policy::read),
            layers: map_of(reader, &fields, "layers", read_layer),
            guard: Guard::read(reader, &fields),
            ..Self::default()
        };
        let known = ["openapi", "catalogue", "tools"];
        if let Some(tenant) = fields.get("tenant").and_then(|node| reader.fields(node, "the tenant", &known)) {
            settings.openapi = required_text(reader, &tenant, "openapi");
            settings.catalogue = read_catalogue(reader, &tenant);
            settings.tools = map_of(reader, &tenant, "tools", Tool::read);
        }
        Some(settings)
    }

    /// A tool that the station does not describe is irreversible.
    pub(crate) fn reversal(&self, tool: &str) -> Option<&Reversal> {
        self.tools.get(tool)?.reversal.as_ref()
    }

    pub(crate) fn risk(&self, tool: &str) -> Option<Risk> {
        self.tools.get(tool)?.risk
    }
}

fn read_layer(reader: &mut Reader, _name: &Spanned<String>, node: &Node) -> Option<Vec<Rule>> {
    let fields = reader.fields(node, "a layer", &["submitted_by"])?;
    reader.required(&fields, "submitted_by")?;
    Some(Rule::read_all(reader, &fields))
}

fn read_catalogue(reader: &mut Reader, tenant: &Fields) -> IndexMap<String, Item> {
    let mut catalogue = IndexMap::new();
    for item in list_of(reader, tenant, "catalogue", Item::read) {
        let Spanned { value: reference, span } = item.reference.clone();
        if catalogue.insert(reference.clone(), item).is_some() {
            let twice = Diagnostic::error("duplicate_item", span, format!("two items have the ref `{reference}`"));
            reader.report(twice.help("remove one, or give it another `ref`"));
        }
    }
    catalogue
}

impl Item {
    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "an item", &["ref", "kind", "name", "price", "fields"])?;
        let price = fields.get("price").and_then(|node| {
            let price = node.as_text().and_then(|digits| decimal(&digits.into()));
            price.or_else(|| reader.wrong_shape(node, "`price`", "a number", "write digits and a decimal point: 12.50"))
        });
        let reference = required_text(reader, &fields, "ref")?;
        Some(Self {
            kind: text_of(reader, &fields, "kind"),
            name: text_of(reader, &fields, "name").unwrap_or_else(|| reference.clone()).value,
            fields: map_of(reader, &fields, "fields", |_, _, node| Some(node.to_json())).into_iter().collect(),
            price,
            reference,
        })
    }
}

impl Tool {
    fn read(reader: &mut Reader, name: &Spanned<String>, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "a tool", &["risk", "reversible", "reply"])?;
        let risks = [("low", Risk::Low), ("medium", Risk::Medium), ("high", Risk::High)];
        Some(Self {
            name: name.clone(),
            risk: fields.get("risk").and_then(|node| reader.choice(node, "`risk`", &risks)),
            reversal: fields.get("reversible").and_then(|node| Reversal::read(reader, node)),
            reply: fields.get("reply").map_or(Json::Null, Node::to_json),
        })
    }
}

impl Reversal {
    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "`reversible`", &["tool", "args"])?;
        let args = Template::read_paths(reader, fields.get("args"), "a reversal", &["$output", "$action"]);
        Some(Self { tool: required_text(reader, &fields, "tool")?, args })
    }
}

impl Kind {
    fn read(reader: &mut Reader, _name: &Spanned<String>, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "a kind", &["present", "line_fields", "submit"])?;
        let present = fields.get("present").and_then(|node| reader.fields(node, "`present`", &["fields"]));
        let presented = present.and_then(|present| present.get("fields")).map(|node| reader.texts(node, "`fields`"));
        Some(Self {
            presented: presented.into_iter().flatten().map(|name| name.value).collect(),
            line_fields: map_of(reader, &fields, "line_fields", Field::read).into_values().collect(),
            calls: Call::read_all(reader, &fields, false),
        })
    }

    pub(crate) fn field_names(&self) -> impl Iterator<Item = &str> {
        self.presented.iter().chain(self.line_fields.iter().map(|field| &field.name)).map(String::as_str)
    }
}
