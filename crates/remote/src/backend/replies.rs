//! From one of an action's results, as a server writes it, to the reply that a form acts on.

use greenroom_application::{Keyword, Model};
use greenroom_backend::{
    Author, Dialog, Given, Item, Message, MessageKind, OpenedView, Question, QuestionKind, Record, Reply, Row,
};
use serde_json::Value as Json;

use super::chain::Actions;
use super::wire::Wire;

const KEYWORDS: [(&str, Keyword); 4] =
    [("save", Keyword::Save), ("validate", Keyword::Validate), ("close", Keyword::Close), ("new", Keyword::New)];

/// The request that the results answer.
pub(super) struct Asked<'a> {
    pub wire: Wire<'a>,
    pub model: Option<&'a Model>,
    /// As it was sent.
    pub chain: &'a str,
    pub actions: &'a Actions<'a>,
}

impl Asked<'_> {
    pub fn reply(&self, result: &Json, row: Row) -> Reply {
        let given = |target: String, value| Given { target, value, by: Author::Xml, row, location: None };
        let values = self.wire.incoming(self.model, object(&result["values"]));
        let attributes = object(&result["attrs"]).into_iter().flat_map(|(target, attributes)| {
            object(&attributes).into_iter().map(move |(name, value)| {
                let field = self.wire.field(self.model, &target).filter(|_| name.starts_with("value"));
                (name, given(target.clone(), self.wire.incoming_value(field, value)))
            })
        });
        let notices = result["notify"].as_array().map_or(std::slice::from_ref(&result["notify"]), Vec::as_slice);
        let notices = notices.iter().filter_map(|notice| message(MessageKind::Notify, notice));
        let marks = object(&result["errors"]).into_iter().map(|(field, mark)| (field, text(&mark).unwrap_or_default()));
        let pending = result["pending"].as_str().map(|pending| Item::of_text(Some(pending)));
        Reply {
            row,
            values: values.into_iter().map(|(target, value)| given(target, value)).collect(),
            attributes: attributes.collect(),
            messages: message(MessageKind::Info, &result["info"]).into_iter().chain(notices).collect(),
            error: self.dialog(&result["error"]),
            alert: self.dialog(&result["alert"]).map(|alert| self.with_source(alert, pending.as_deref())),
            field_errors: marks.collect(),
            reload: result["reload"] == true,
            keyword: KEYWORDS.into_iter().find(|(key, _)| result[*key] == true).map(|(_, keyword)| keyword),
            view: result["view"].is_object().then(|| self.view(&result["view"])),
            close: result["canClose"] == true,
            signal: text(&result["signal"]),
            pending: pending.unwrap_or_default(),
        }
    }

    fn dialog(&self, dialog: &Json) -> Option<Dialog> {
        let Message { title, text: displayed, .. } = message(MessageKind::Error, dialog)?;
        let question = Question {
            kind: QuestionKind::Alert,
            source: self.chain.to_owned(),
            message: None,
            displayed,
            title,
            confirm_title: text(&dialog["confirmBtnTitle"]),
            cancel_title: text(&dialog["cancelBtnTitle"]),
        };
        Some(Dialog { question, action: Item::of_text(dialog["action"].as_str()), location: None })
    }

    fn with_source(&self, mut alert: Dialog, pending: Option<&[Item]>) -> Dialog {
        if let Some((source, entry)) = self.actions.source_of_alert(pending) {
            alert.question.source = source.to_owned();
            alert.question.message = entry.map(|entry| entry.message.text.clone());
            alert.location = entry.map(|entry| entry.origin.span.location());
        }
        alert
    }

    fn view(&self, view: &Json) -> OpenedView {
        let popup = &view["params"]["popup"];
        OpenedView {
            action: self.chain.to_owned(),
            title: text(&view["title"]),
            model: text(&view["model"]),
            name: text(&view["views"][0]["name"]),
            view_type: text(&view["viewType"]).or_else(|| text(&view["views"][0]["type"])),
            popup: !popup.is_null() && popup != false && popup != "false",
            domain: text(&view["domain"]),
            context: view_context(self.wire, view),
        }
    }
}

pub(super) fn view_context(wire: Wire, view: &Json) -> Record {
    let mut context = wire.incoming(None, object(&view["context"]));
    context.retain(|name, value| name != "_id" || !value.is_null());
    context
}

/// Older servers send a message as bare text.
fn message(kind: MessageKind, said: &Json) -> Option<Message> {
    let words = text(said).or_else(|| said.is_object().then(|| text(&said["message"]).unwrap_or_default()))?;
    Some(Message { kind, title: text(&said["title"]), text: words })
}

fn text(value: &Json) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn object(value: &Json) -> Record {
    value.as_object().cloned().unwrap_or_default()
}
