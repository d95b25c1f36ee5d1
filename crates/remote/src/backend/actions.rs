//! Running actions on a server.

use greenroom_application::{Model, ViewAction};
use greenroom_backend::{
    Backend, Context, Failure, Item, Log, OpenedForm, Record, Reply, Row, RowKind, Write, stored_id,
};
use greenroom_store::WriteKind;
use serde_json::{Value as Json, json};

use super::HttpBackend;
use super::chain::{Actions, spelt};
use super::replies::{Asked, view_context};

/// The model on which the web client runs a menu's action.
const MENU_MODEL: &str = "com.axelor.meta.db.MetaAction";

impl HttpBackend<'_> {
    pub(super) fn open_from_menu(&self, view: &ViewAction) -> Result<Option<OpenedForm>, Failure> {
        let application = self.environment().application;
        let is_named = |name: &&str| {
            application.action(name).and_then(|action| action.as_view()).is_some_and(|own| std::ptr::eq(own, view))
        };
        let name = application.action_view_names().find(is_named).unwrap_or_default();
        let results = self.results(name, MENU_MODEL, Record::new())?;
        let Some(opened) = results.iter().find_map(|result| result.get("view")) else {
            return Err(Failure::Rejected(format!("The server has no action-view `{name}`.")));
        };
        let form = opened["views"].as_array().into_iter().flatten().find(|choice| choice["type"] == "form");
        let name = form.and_then(|form| form["name"].as_str()).map(str::to_owned);
        let opens = form.is_some() || view.forms().next().is_none();
        Ok(opens.then(|| OpenedForm { name, context: view_context(self.wire(), opened) }))
    }

    pub(super) fn run_chain(
        &self,
        context: &Context,
        items: &[Item],
        log: &mut Log,
        parent: Row,
    ) -> Result<Vec<Reply>, Failure> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let (wire, model, chain) = (self.wire(), context.model.as_deref(), spelt(items).join(","));
        let row = log.begin(Some(parent), RowKind::Action, chain.clone(), items[0].location.clone());
        log.edit(row, |row| row.detail = Some("on the server".to_owned()));

        let name = model.map_or(MENU_MODEL, |model| model.full_name.as_str());
        let results = self.results(&chain, name, wire.outgoing(model, &context.values));
        let actions = Actions::of(wire.application, items);
        if actions.run_code() {
            self.notice_save(model, &context.values);
        }

        let asked = Asked { wire, model, chain: &chain, actions: &actions };
        // A form tells two results apart by their rows.
        let reply = |(result, number): (&Json, usize)| match number {
            1 => asked.reply(result, row),
            _ => asked.reply(result, log.begin(Some(row), RowKind::Action, format!("result {number}"), None)),
        };
        Ok(results?.iter().zip(1..).map(reply).collect())
    }

    fn results(&self, action: &str, model: &str, context: Record) -> Result<Vec<Json>, Failure> {
        let body = json!({ "action": action, "model": model, "data": { "context": context } });
        self.post(&["ws", "action"], &body, |mut reply| {
            let mut results = match reply["data"].take() {
                Json::Null => Vec::new(),
                Json::Array(results) => results,
                _ => return None,
            };
            // An action-condition without checks gives `true`.
            results.retain(Json::is_object);
            // A lone Java action gives its errors beside its results.
            results.extend(reply.get("errors").map(|errors| json!({ "errors": errors })));
            Some(results)
        })
    }

    /// Only a new version shows that an action has saved the form's record, which it may have done before it failed.
    fn notice_save(&self, model: Option<&Model>, values: &Record) {
        if let Some(owner) = values.get("_parent").and_then(Json::as_object) {
            let model = owner.get("_model").and_then(|name| self.environment().application.model(name.as_str()?));
            return self.notice_save(model.map(AsRef::as_ref), owner);
        }
        let Some((model, id)) = model.zip(stored_id(values)) else { return };
        let kind = match self.fetch_version(model, id) {
            Ok(version) if version != values.get("version").and_then(Json::as_i64) => WriteKind::Updated,
            Err(Failure::NotFound { .. }) => WriteKind::Deleted,
            _ => return,
        };
        self.unreported.borrow_mut().push(Write { model: model.full_name.clone(), id, kind });
    }
}
