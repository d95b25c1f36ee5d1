//! A `<csv-inputs>` or an `<xml-inputs>` file.

use std::path::Path;
use std::sync::Arc;

use greenroom_application::{Expression, ExpressionKind, JavaCall, Model};
use greenroom_source::SourceFile;
use roxmltree::Node;

use super::adapters::Adapter;
use super::xml_nodes::NodePath;
use crate::text_file::{Row, rows};

const MAX_NESTING: usize = 16;

pub(super) struct Config {
    pub(super) file: Arc<SourceFile>,
    pub(super) adapters: Vec<Adapter>,
    /// For XML, one for each outermost bind.
    pub(super) inputs: Vec<Input>,
}

pub(super) struct Input {
    pub(super) file: String,
    pub(super) model: String,
    pub(super) separator: u8,
    /// The names of the columns, for a file without a header.
    pub(super) header: Option<Vec<String>>,
    pub(super) search: Option<String>,
    /// Never create.
    pub(super) update: bool,
    pub(super) call: Option<JavaCall>,
    pub(super) search_call: Option<JavaCall>,
    pub(super) prepare_context: Option<JavaCall>,
    /// Where its `<input>` starts in the configuration.
    pub(super) offset: usize,
    /// For XML, the outermost bind, without those inside it.
    pub(super) selector: Option<Bind>,
    pub(super) binds: Vec<Bind>,
}

#[derive(Default)]
pub(super) struct Bind {
    pub(super) column: Option<String>,
    /// For XML, in place of a column.
    pub(super) node: Option<NodePath>,
    pub(super) alias: Option<String>,
    pub(super) never_creates: bool,
    /// A field, or else a variable of the row.
    pub(super) to: String,
    /// The `type` of a variable that holds a record.
    pub(super) model: Option<String>,
    pub(super) eval: Option<Expression>,
    pub(super) condition: Option<Expression>,
    pub(super) if_empty: bool,
    pub(super) check: Option<Expression>,
    pub(super) check_message: Option<String>,
    pub(super) search: Option<String>,
    pub(super) update: bool,
    pub(super) adapter: Option<String>,
    pub(super) binds: Vec<Bind>,
}

impl Config {
    pub(super) fn read(root: &Path, path: &Path) -> Result<Self, String> {
        let file = SourceFile::read(root, path).map_err(|diagnostic| diagnostic.message.clone())?;
        Self::parse(file)
    }

    pub(super) fn parse(file: Arc<SourceFile>) -> Result<Self, String> {
        let document =
            roxmltree::Document::parse(file.text()).map_err(|error| format!("it is not well-formed XML: {error}"))?;
        let top = document.root_element();
        let tag = top.tag_name().name();
        if !["csv-inputs", "xml-inputs"].contains(&tag) {
            return Err(format!("Greenroom imports <csv-inputs> and <xml-inputs>, and this is <{tag}>"));
        }
        if top.descendants().any(|node| node.ancestors().nth(MAX_NESTING).is_some()) {
            return Err(format!("its elements are nested more than {MAX_NESTING} deep"));
        }
        let mut inputs = Vec::new();
        for input in children(top, "input") {
            if tag == "csv-inputs" {
                inputs.push(Input::read(&file, input, input)?);
                continue;
            }
            for bind in children(input, "bind") {
                let selector = Some(Bind { binds: Vec::new(), ..Bind::read(&file, bind)? });
                inputs.push(Input { selector, ..Input::read(&file, input, bind)? });
            }
        }
        let adapters = top.descendants().filter(|node| node.tag_name().name() == "adapter").map(Adapter::read);
        Ok(Self { adapters: adapters.collect(), inputs, file: file.clone() })
    }

    /// The inputs of each `<input>`, which read one file.
    pub(super) fn inputs_by_file(&self) -> impl Iterator<Item = &[Input]> {
        self.inputs.chunk_by(|one, next| one.offset == next.offset)
    }
}

impl Input {
    /// `node` names the model: it is the `<input>` itself, or one of its binds.
    fn read(file: &Arc<SourceFile>, input: Node<'_, '_>, node: Node<'_, '_>) -> Result<Self, String> {
        let separator = node.attribute("separator").map(|written| if written == "\\t" { "\t" } else { written });
        let call = |name| match Expression::value(&format!("call:{}", text(node, name)?), file.span(node.range())).kind
        {
            ExpressionKind::Call(call) => Some(call),
            _ => None,
        };
        Ok(Self {
            file: text(input, "file").unwrap_or_default(),
            offset: input.range().start,
            selector: None,
            model: text(node, "type").unwrap_or_default(),
            separator: separator.and_then(|separator| separator.bytes().next()).unwrap_or(b','),
            header: text(node, "header").map(|names| names.split(',').map(|name| name.trim().to_owned()).collect()),
            search: text(node, "search"),
            update: node.attribute("update") == Some("true"),
            call: call("call"),
            search_call: call("search-call"),
            prepare_context: call("prepare-context"),
            binds: children(node, "bind").map(|bind| Bind::read(file, bind)).collect::<Result<_, _>>()?,
        })
    }

    /// The names of a CSV file's columns, and its other rows.
    pub(super) fn table<'t>(&self, text: &'t str) -> (Vec<String>, impl Iterator<Item = Row> + use<'t>) {
        let mut rows = rows(text, self.separator);
        let header = || rows.next().map(|row| row.cells.iter().map(|title| title.trim().to_owned()).collect());
        (self.header.clone().or_else(header).unwrap_or_default(), rows)
    }

    pub(super) fn model_name(&self) -> &str {
        self.model.rsplit('.').next().unwrap_or_default()
    }

    pub(super) fn why_no_model(&self) -> String {
        match self.model.as_str() {
            "" => "it has no `type`, and Greenroom does not import the records of a `json-model`".to_owned(),
            model => format!("the model {model} is not loaded"),
        }
    }

    /// The binds of the columns that no bind names, and the columns that nothing reads. A server runs these after the
    /// written ones, so they win on a field that both set.
    pub(super) fn implied_binds(&self, columns: &[String], model: &Model) -> (Vec<Bind>, Vec<String>) {
        let written = all(self.binds.iter());
        let (mut binds, mut unbound) = (Vec::<Bind>::new(), Vec::new());
        for column in columns.iter().filter(|column| !column.is_empty()) {
            if written.iter().any(|bind| bind.column.as_ref() == Some(column)) {
                continue;
            }
            let is_relation = |name| model.field(name).is_some_and(|field| field.kind.is_relation());
            // A custom field's name has a dot of its own: `$attrs.home.code`.
            let is_custom = column.starts_with('$');
            let dot = column.match_indices('.').nth(usize::from(is_custom));
            let through = dot.map(|(at, _)| (&column[..at], &column[at + 1..]));
            match through.filter(|(field, _)| is_custom || is_relation(field)) {
                Some((field, path)) => {
                    let condition = format!("self.{path} = :{}", variable_for(column));
                    match binds.iter_mut().find(|bind| bind.to == field).and_then(|bind| bind.search.as_mut()) {
                        Some(search) => *search = format!("{search} AND {condition}"),
                        None => binds.push(Bind {
                            to: field.to_owned(),
                            search: Some(condition),
                            update: true,
                            ..Bind::default()
                        }),
                    }
                }
                None if is_custom || model.field(column).is_some() && !is_relation(column) => {
                    binds.push(Bind { column: Some(column.clone()), to: column.clone(), ..Bind::default() });
                }
                None if self.mentions(&written, &variable_for(column)) => {}
                None => unbound.push(column.clone()),
            }
        }
        (binds, unbound)
    }

    /// Whether a row's searches, scripts or `if-empty` may depend on what earlier rows put in a field.
    pub(super) fn reads(&self, field: &str) -> bool {
        let binds = all(self.binds.iter());
        self.mentions(&binds, field) || binds.iter().any(|bind| bind.if_empty && bind.to == field)
    }

    fn mentions(&self, binds: &[&Bind], variable: &str) -> bool {
        let scripts = binds
            .iter()
            .flat_map(|bind| [&bind.eval, &bind.condition, &bind.check])
            .flatten()
            .map(|script| &script.text);
        let searches = binds.iter().map(|bind| &bind.search).chain([&self.search]).flatten();
        scripts
            .chain(searches)
            .any(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == variable))
    }
}

impl Bind {
    /// Whether the row has anything for it. Several files may share one list of binds, each with some of its columns.
    pub(super) fn is_fed(&self, has_column: &impl Fn(&str) -> bool) -> bool {
        match &self.column {
            Some(column) => has_column(column),
            None => {
                self.search.is_some() || self.eval.is_some() || self.binds.iter().any(|bind| bind.is_fed(has_column))
            }
        }
    }

    /// What scripts and searches call the value that it reads from XML.
    pub(super) fn name(&self) -> &str {
        self.alias.as_deref().unwrap_or(&self.to)
    }

    fn read(file: &Arc<SourceFile>, node: Node<'_, '_>) -> Result<Self, String> {
        let script = |name| {
            let written = text(node, name)?;
            let prefix = if written.starts_with("call:") || written.starts_with("eval:") { "" } else { "eval:" };
            Some(Expression::value(&format!("{prefix}{}", written.replace('\n', " ")), file.span(node.range())))
        };
        Ok(Self {
            column: text(node, "column"),
            node: text(node, "node").as_deref().map(NodePath::parse).transpose()?,
            alias: text(node, "alias"),
            never_creates: node.attribute("create") == Some("false"),
            to: text(node, "to").or_else(|| text(node, "column")).unwrap_or_default(),
            eval: script("eval"),
            condition: script("if"),
            if_empty: node.attribute("if-empty") == Some("true"),
            check: script("check"),
            check_message: text(node, "check-message"),
            search: text(node, "search"),
            update: node.attribute("update") == Some("true"),
            model: text(node, "type"),
            adapter: text(node, "adapter"),
            binds: children(node, "bind").map(|bind| Self::read(file, bind)).collect::<Result<_, _>>()?,
        })
    }
}

/// The binds, each followed by those inside it.
pub(super) fn all<'b>(binds: impl Iterator<Item = &'b Bind>) -> Vec<&'b Bind> {
    binds.flat_map(|bind| [bind].into_iter().chain(all(bind.binds.iter()))).collect()
}

/// Scripts and searches know the column `customer.code` as `customer_code_`.
pub(super) fn variable_for(column: &str) -> String {
    if column.contains('.') { format!("{}_", column.replace('.', "_")) } else { column.to_owned() }
}

pub(super) fn children<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}

fn text(node: Node<'_, '_>, attribute: &str) -> Option<String> {
    node.attribute(attribute).map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned)
}
