//! An input of `<xml-inputs>`. Each of its binds selects nodes, and makes a record of each.

use greenroom_application::{Field, Model};
use greenroom_script::Value;
use greenroom_store::Record;
use serde_json::{Value as Json, json};
use sxd_document::Package;
use sxd_xpath::nodeset::Node;

use super::adapters::adapt;
use super::binding::{AddedLine, Binding, Bound};
use super::config::{Bind, Config, Input};
use super::java::{Origin, Prepared};
use super::lines::Additions;
use super::variables::Variables;
use super::xml_nodes::{self, Part, text_of};
use crate::error::RowError;
use crate::importer::Imported;
use crate::report::FileReport;
use crate::{ImportError, Importer};

/// One of the file's binds, ready for its nodes.
struct Target<'a> {
    input: &'a Input,
    model: &'a Model,
    prepared: Prepared<'a>,
    binding: Binding<'a>,
    report: FileReport,
}

impl Importer<'_> {
    /// Gives a report for each of the input's binds. `name` is the file's.
    pub(super) fn xml_input(
        &self,
        config: &Config,
        inputs: &[Input],
        (name, text): (&str, &str),
        origin: &Origin,
        progress: &dyn Fn(),
    ) -> Result<Vec<FileReport>, ImportError> {
        let document = match xml_nodes::parse(text) {
            Ok(document) => document,
            Err(cause) => return Ok(vec![FileReport::skipped(name, "", cause)]),
        };
        let binds: Vec<_> = inputs.iter().flat_map(|input| &input.binds).collect();
        let application = self.with_custom_fields_of(&binds)?;
        let (mut targets, mut reports) = (Vec::new(), Vec::new());
        for input in inputs {
            let Some(model) = self.application().model(&input.model) else {
                reports.push(FileReport::skipped(name, input.model_name(), input.why_no_model()));
                continue;
            };
            let mut report = FileReport::new(name, &model.name);
            let prepared = self.prepare(input, origin, &mut report);
            let binding = Binding::new(self, &application, config, input, model, input.binds.iter().collect())?;
            targets.push(Target { input, model, prepared, binding, report });
        }
        let line_starts: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        for top in document.root_element().children().filter(roxmltree::Node::is_element) {
            progress();
            let package = Package::new();
            let part = Part::new(package.as_document(), top);
            let line = |offset| line_starts.partition_point(|end| *end < offset) as u64 + 1;
            for Target { input, model, prepared, binding, report } in &mut targets {
                let Some(own) = &input.selector else { continue };
                let nodes = own.node.as_ref().map_or(Ok(Vec::new()), |path| part.select(part.root(), path));
                let nodes = nodes.inspect_err(|cause| report.skip(line(top.range().start), cause.clone()));
                for node in nodes.unwrap_or_default() {
                    self.row(report, line(part.offset(node)), || {
                        let reader = Reader { binding, part: &part, prepared };
                        self.import_node(&reader, (input, own, model), node)
                    })?;
                }
            }
        }
        Ok(targets.into_iter().map(|target| target.report).chain(reports).collect())
    }

    fn import_node<'d>(
        &self,
        reader: &Reader<'_, '_, 'd>,
        (input, own, model): (&Input, &Bind, &Model),
        node: Node<'d>,
    ) -> Result<Imported, RowError> {
        let (binding, mut additions) = (reader.binding, Additions::default());
        let mut variables = reader.scope(&[]);
        let bind = |variables: &mut Variables<'_>| {
            let values = reader.values(node, &binding.input.binds, variables)?;
            values.iter().for_each(|(name, value)| variables.set(name, value.clone()));
            let mut lines = Vec::new();
            let record = reader.record(binding.model, own, &binding.input.binds, &values, variables, &mut lines)?;
            Ok(record.map(|record| Bound { record, lines }))
        };
        let imported = self.bind_and_store((input, reader.prepared), model, &mut variables, bind, &mut additions)?;
        self.catch_up(additions)?;
        Ok(imported)
    }
}

/// What the binds of one node have read, by their `alias` or their field.
type Values = Vec<(String, Value)>;

/// In its methods, `row` gathers the notes of the whole record.
struct Reader<'r, 'a, 'd> {
    binding: &'r Binding<'a>,
    part: &'r Part<'d>,
    prepared: &'r Prepared<'a>,
}

impl<'a, 'd> Reader<'_, 'a, 'd> {
    fn scope(&self, values: &[(String, Value)]) -> Variables<'a> {
        let mut scope = Variables::new(self.binding.importer.request, &self.prepared.variables);
        values.iter().for_each(|(name, value)| scope.set(name, value.clone()));
        scope
    }

    /// The nested binds' own values, with the outer ones whose name starts with `_`. Plain text has all the outer ones.
    fn inside(value: &Value, outer: &[(String, Value)]) -> Values {
        let Some(own) = value.as_map() else { return outer.to_vec() };
        let inherited = outer.iter().filter(|(name, _)| name.starts_with('_')).cloned();
        own.entries().into_iter().map(|(name, value)| (name.to_string(), value)).chain(inherited).collect()
    }

    fn holds(
        &self,
        bind: &Bind,
        value: &Value,
        values: &[(String, Value)],
        row: &mut Variables<'_>,
    ) -> Result<bool, RowError> {
        if bind.condition.is_none() {
            return Ok(true);
        }
        let mut scope = self.scope(&Self::inside(value, values));
        let holds = self.binding.applies(bind, &mut scope);
        row.take_notes_of(scope);
        holds
    }

    fn evaluated(
        &self,
        bind: &Bind,
        values: &[(String, Value)],
        row: &mut Variables<'_>,
    ) -> Result<Option<Value>, RowError> {
        let mut scope = self.scope(values);
        let value = bind.eval.as_ref().map_or(Ok(None), |eval| scope.value_for(bind.name(), eval));
        row.take_notes_of(scope);
        value
    }

    /// A bind's `if`, and an `eval` without a node, see what the binds before it have read.
    fn values(&self, node: Node<'d>, binds: &[Bind], row: &mut Variables<'_>) -> Result<Values, RowError> {
        let mut values = Values::new();
        for bind in binds.iter().filter(|bind| !bind.name().is_empty()) {
            let nodes = bind.node.as_ref().map_or(Ok(Vec::new()), |path| self.part.select(node, path));
            let mut found = Vec::new();
            for node in nodes.map_err(RowError::Skipped)? {
                found.push(if bind.binds.is_empty() {
                    self.adapted(bind, text_of(node), row)
                } else {
                    let inner = self.values(node, &bind.binds, row)?;
                    Value::map(inner.iter().map(|(name, value)| (name.as_str(), value.clone())))
                });
            }
            let mut value = if found.len() > 1 { Value::list(found) } else { found.pop().unwrap_or_default() };
            if !self.holds(bind, &value, &values, row)? {
                continue;
            }
            if bind.node.is_none() {
                value = self.evaluated(bind, &values, row)?.unwrap_or_default();
            }
            values.retain(|(name, _)| name != bind.name());
            values.push((bind.name().to_owned(), value));
        }
        Ok(values)
    }

    fn adapted(&self, bind: &Bind, text: Option<String>, row: &mut Variables<'_>) -> Value {
        let Some(name) = &bind.adapter else { return text.as_deref().into() };
        let adapted = adapt(&self.binding.config.adapters, name, text.as_deref().unwrap_or_default());
        if adapted.is_none() {
            row.lacks_java = true;
            row.note(format!("`{}` was left out: the adapter {name} is written in Java", bind.name()));
        }
        Value::from_json(&adapted.unwrap_or_default())
    }

    /// A record that the search finds is changed only with `update="true"`. One that it does not find is made, unless
    /// `create="false"`.
    fn record(
        &self,
        model: &'a Model,
        own: &Bind,
        binds: &'a [Bind],
        values: &[(String, Value)],
        row: &mut Variables<'_>,
        lines: &mut Vec<AddedLine<'a>>,
    ) -> Result<Option<Record>, RowError> {
        let binding = self.binding;
        let search = own.search.as_deref().filter(|_| !values.is_empty());
        let id = search.map(|search| binding.first(model, search, &self.scope(values))).transpose()?.flatten();
        if id.is_some() && !own.update || binds.is_empty() {
            return Ok(id.map(|id| Record::from_iter([("id".to_owned(), id.into())])));
        }
        if values.is_empty() || id.is_none() && search.is_some() && own.never_creates {
            return Ok(None);
        }
        let (mut draft, mut is_bound) = (binding.draft(model, id)?, id.is_some());
        for bind in binds.iter().filter(|bind| !["id", "version"].contains(&bind.to.as_str())) {
            let Some(field) = binding.field(model, bind).filter(|field| !field.password) else { continue };
            let read = values.iter().rfind(|(name, _)| name == bind.name());
            let mut value = read.map(|(_, value)| value.clone()).unwrap_or_default();
            if bind.if_empty && binding.is_filled(&draft, field)? || !self.holds(bind, &value, values, row)? {
                continue;
            }
            if bind.node.is_some() && bind.eval.is_some() {
                let Some(evaluated) = self.evaluated(bind, values, row)? else { continue };
                value = evaluated;
            }
            let value = match value.items().filter(|_| field.kind.is_collection()) {
                Some(items) => {
                    let items = items.iter().map(|item| self.field_value(field, bind, item, values, row, lines));
                    items.filter(|item| !matches!(item, Ok(Json::Null))).collect::<Result<_, _>>()?
                }
                None if field.kind.is_collection() && value.is_null() => Json::Null,
                None => self.field_value(field, bind, &value, values, row, lines)?,
            };
            binding.set(&mut draft, field, value, lines)?;
            is_bound = true;
        }
        Ok(is_bound.then_some(draft.record))
    }

    fn field_value(
        &self,
        field: &Field,
        bind: &'a Bind,
        value: &Value,
        values: &[(String, Value)],
        row: &mut Variables<'_>,
        lines: &mut Vec<AddedLine<'a>>,
    ) -> Result<Json, RowError> {
        let importer = self.binding.importer;
        if !field.kind.is_relation() || matches!(value, Value::Object(_)) {
            return Ok(importer.request.to_json(value)?);
        }
        let Some(target) = importer.application().target(field) else {
            row.note(format!("`{}` was left out: its model is not loaded", field.name));
            return Ok(Json::Null);
        };
        let record = self.record(target, bind, &bind.binds, &Self::inside(value, values), row, lines)?;
        if record.is_none() && bind.search.is_some() && !value.is_null() {
            row.note(format!("`{}` was left empty: no {} matches", field.name, target.name));
        }
        Ok(record.filter(|record| !record.values().all(Json::is_null)).map_or(Json::Null, |record| json!(record)))
    }
}
