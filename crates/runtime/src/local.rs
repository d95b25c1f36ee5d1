//! The back end that runs here, on the store.

use std::cell::RefCell;
use std::collections::HashSet;

use greenroom_access::Actor;
use greenroom_application::{Expression, Model, ViewAction};
use greenroom_backend::{
    Backend, Context as Sent, Environment, Fault, GuardOutcome, Input, Inputs, Item, Log, OpenedForm, Reader, Reply,
    Row, Search, Skips, Visibility,
};
use greenroom_script::Value;
use greenroom_source::Spanned;
use greenroom_store::{Parameters, Query};
use serde_json::Value as Json;

use crate::chain::Runner;
use crate::refusal::Refusal;
use crate::{Context, Failure, Ledger, Projection, Record, Request, Result, Saved, Setting};

pub struct LocalBackend<'a> {
    /// As the whole actor, for what is shown.
    reading: Request<'a>,
    user: Actor,
    skips: Skips,
    unreported: RefCell<Ledger>,
    after_request: Option<&'a dyn Fn()>,
}

impl<'a> LocalBackend<'a> {
    pub fn new(setting: Setting<'a>, skips: &Skips) -> Self {
        let user = setting.actor.user_alone();
        let unreported = RefCell::default();
        Self { reading: Request::new(setting), user, skips: skips.clone(), unreported, after_request: None }
    }

    /// Where a server would commit, and then start workflows.
    pub fn after_each_request(self, listener: &'a dyn Fn()) -> Self {
        Self { after_request: Some(listener), ..self }
    }

    fn request<T>(&self, work: impl FnOnce(&Request) -> T) -> T {
        let setting = self.reading.setting();
        let skip_java = setting.skip_java || self.skips.java;
        let request =
            Request::of_form(Setting { actor: &self.user, skip_java, skip_keys: &self.skips.steps, ..setting.clone() });
        let result = work(&request);
        self.unreported.borrow_mut().absorb(request.take_ledger());
        drop(request);
        if let Some(listener) = self.after_request {
            listener();
        }
        result
    }
}

impl Backend for LocalBackend<'_> {
    fn environment(&self) -> Environment<'_> {
        let Setting { application, actor, now, .. } = self.reading.setting();
        Environment { application, actor, now }
    }

    fn open_view(&self, view: &ViewAction, log: &mut Log, row: Row) -> Result<Option<OpenedForm>, Box<Fault>> {
        let (choice, context) = self.request(|request| {
            Runner::new(request, log, None, request.context_without_record(Record::new())).open_view(view, row)
        })?;
        let opens = choice.is_some() || view.forms().next().is_none();
        Ok(opens.then(|| OpenedForm { name: choice.and_then(|choice| choice.name.clone()), context }))
    }

    fn run_actions(&self, sent: Sent, items: &[Item], log: &mut Log, row: Row) -> Result<Vec<Reply>, Box<Fault>> {
        let model = sent.model.clone();
        self.request(|request| Runner::new(request, log, model.as_deref(), request.received(sent)?).run(items, row))
    }

    fn fetch(&self, model: &Model, id: i64) -> Result<Record> {
        self.request(|request| request.read(&model.full_name, id))
    }

    fn fetch_reference(&self, model: &Model, id: i64) -> Result<Record> {
        self.reading.records().reference(model, id)?.ok_or_else(|| Failure::NotFound { model: model.name.clone(), id })
    }

    fn fetch_readable(&self, model: &Model, id: i64) -> Option<Record> {
        self.request(|request| {
            let projection = request.projection();
            let is_shown = projection.shows_id(request.model(&model.full_name).ok()?, id);
            let mut record = request.records().read_flat(model, id).ok()?.filter(|_| is_shown)?;
            projection.hide(model, &mut record);
            Some(record)
        })
    }

    fn translate(&self, text: &str) -> String {
        self.reading.translate(text)
    }

    fn defaults(&self, model: &Model) -> Result<Record> {
        self.request(|request| request.defaults(&model.full_name))
    }

    fn save(&self, model: &Model, record: &Record) -> Result<Saved> {
        self.request(|request| {
            let saved = request.announced("save", model, record, || request.save(&model.full_name, record));
            saved.inspect_err(|failure| drop(request.note_stack(failure)))
        })
    }

    /// The domain is the application's own, so no permission restricts what it looks at. The text is the user's.
    fn search(&self, model: &Model, Search { domain, context, text, limit }: Search) -> Result<Vec<Record>> {
        let within = domain.filter(|domain| !domain.trim().is_empty()).map(|domain| {
            self.request(|request| {
                let named = request.named_parameters(&request.received(context)?, domain, &Record::new())?;
                let query = Query {
                    filter: domain.to_owned(),
                    parameters: Parameters { named, ..Parameters::default() },
                    ..Query::default()
                };
                Ok::<HashSet<i64>, Failure>(request.records().find(model, &query)?.into_iter().collect())
            })
        });
        let within = within.transpose()?;
        let (_, ids) = self.reading.search(&model.full_name, &self.reading.by_name(model, text))?;
        let ids = ids.into_iter().filter(|id| within.as_ref().is_none_or(|within| within.contains(id)));
        Ok(ids.filter_map(|id| self.reading.shown_reference(model, id)).take(limit as usize).collect())
    }

    fn test(&self, sent: Sent, condition: &Expression) -> Result<bool> {
        self.request(|request| request.test(&request.received(sent)?, condition))
    }

    fn test_guard(&self, sent: Sent, inputs: &Inputs, guard: &Spanned<String>) -> Result<GuardOutcome> {
        let (model, text) = (sent.model.clone(), guard.value.trim());
        self.request(|request| {
            let context = request.received(sent)?.with("inputs", request.inputs(inputs)?);
            let holds = if text.starts_with("#{") {
                request.test(&context, &Expression::value(text, guard.span.clone()))?
            } else {
                request.groovy(&context, text)?.is_truthy()
            };
            let reason = || Refusal { request, context: &context, model: model.as_deref()? }.reason(text);
            Ok(if holds { GuardOutcome::Holds } else { GuardOutcome::Fails(reason()) })
        })
    }

    fn evaluate(&self, sent: Sent, inputs: &Inputs, script: &str, field: &str) -> Result<Json> {
        let model = sent.model.clone();
        self.request(|request| {
            let value = request.groovy(&request.received(sent)?.with("inputs", request.inputs(inputs)?), script)?;
            model.map_or_else(|| request.to_json(&value), |model| request.coerce(&model.full_name, field, &value))
        })
    }

    fn coerce(&self, model: &Model, field: &str, value: &Json) -> Result<Json> {
        self.request(|request| request.coerce_json(&model.full_name, field, value))
    }

    fn admit_edit(&self, model: &Model, keys: &[&str], before: &Json, after: &mut Json) -> Result<()> {
        self.request(|request| request.admit_edit(model, keys, before, after))
    }

    fn reader(&self) -> Box<dyn Reader + '_> {
        Box::new(LocalReader { request: &self.reading, projection: self.reading.run_projection() })
    }

    fn report(&self, log: &mut Log, row: Row) {
        self.reading.credit(self.unreported.take(), log, row);
    }
}

struct LocalReader<'r, 'a> {
    request: &'r Request<'a>,
    projection: Projection<'r, 'a>,
}

impl Reader for LocalReader<'_, '_> {
    fn hide(&self, model: &Model, record: &mut Record) {
        self.projection.hide(model, record);
    }

    fn hide_at(
        &self,
        model: &Model,
        root: &Record,
        path: &[(&str, Option<i64>)],
        values: &mut [&mut Json],
    ) -> Visibility {
        self.projection.hide_at(model, root, path, values)
    }

    fn hide_by_name(&self, record: &mut Record) {
        self.projection.hide_by_name(record);
    }

    fn reference(&self, model: &Model, id: i64) -> Option<Record> {
        self.request.shown_reference(model, id)
    }
}

impl Request<'_> {
    fn received(&self, Sent { model, values }: Sent) -> Result<Context> {
        match model {
            Some(model) => self.context(&model.full_name, values),
            None => Ok(self.context_without_record(values)),
        }
    }

    fn inputs(&self, inputs: &Inputs) -> Result<Value> {
        let inputs = inputs.iter().map(|(name, input)| Ok((name.as_str(), self.input(input)?)));
        Ok(Value::map(inputs.collect::<Result<Vec<_>>>()?))
    }

    fn input(&self, input: &Input) -> Result<Value> {
        Ok(match input {
            Input::Null => Value::Null,
            Input::String(text) => text.as_str().into(),
            Input::Integer(number) => i32::try_from(*number).map_or(Value::Long(*number), Value::Int),
            Input::Decimal(text) => {
                Value::Decimal(text.parse().map_err(|_| Failure::Rejected(format!("`{text}` is not a decimal.")))?)
            }
            Input::Boolean(truth) => Value::Bool(*truth),
            Input::Date(date) => Value::Date(*date),
            Input::DateTime(moment) => Value::DateTime(*moment),
            Input::Reference { model, id } => match self.reference(model, *id) {
                // An earlier step may have deleted it, as a saved `remove` of `items[@line]` does.
                Err(Failure::NotFound { .. }) => Value::Null,
                found => found?,
            },
        })
    }

    /// The records that are not archived and whose name or code holds the text, as far as the actor may search those.
    fn by_name(&self, model: &Model, text: &str) -> Query {
        let is_searchable = |name: &&str| {
            let field = model.field(name).filter(|field| field.kind == greenroom_application::FieldKind::String);
            field.is_some_and(|field| !field.transient && field.formula.is_none())
                && self.rights().require_queryable(model, name).is_ok()
        };
        let names: Vec<_> = model.name_field.as_deref().into_iter().chain(["code"]).filter(is_searchable).collect();
        let text = text.trim();
        let escaped = text.to_lowercase().replace('!', "!!").replace('%', "!%").replace('_', "!_");
        let id = text.trim_start_matches('#').parse::<i64>().ok();
        let named =
            Record::from_iter([("text".to_owned(), format!("%{escaped}%").into()), ("id".to_owned(), id.into())]);
        let matches =
            names.iter().map(|name| format!("LOWER(self.{name}) LIKE :text ESCAPE '!' OR ")).collect::<String>();
        let matching = if text.is_empty() { String::new() } else { format!(" AND ({matches}self.id = :id)") };
        Query {
            filter: format!("(self.archived IS NULL OR self.archived = false){matching}"),
            parameters: Parameters { named, ..Parameters::default() },
            order: names.first().map(|name| (*name).to_owned()).into_iter().collect(),
            ..Query::default()
        }
    }

    /// Records under `row` what this request has done since the last call, and returns whether a stand-in took part.
    pub(crate) fn report(&self, log: &mut Log, row: Row) -> bool {
        let ledger = self.take_ledger();
        let used_stand_in = !ledger.stand_ins.is_empty();
        self.credit(ledger, log, row);
        used_stand_in
    }

    fn credit(&self, ledger: Ledger, log: &mut Log, row: Row) {
        log.absorb(ledger, row, |key| self.setting.stand_ins.span(key).map(|span| span.location()));
    }
}
