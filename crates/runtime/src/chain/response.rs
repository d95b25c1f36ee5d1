//! From what code set on its response to the reply that the form gets.

use greenroom_backend::{Author, Dialog, Given, Item, Message, MessageKind, Question, QuestionKind, Reply, Row};

use crate::Response;

/// What Java, a stand-in or a script set on `$response`.
pub(super) fn reply_of(response: Response, action: &str, by: Author, row: Row) -> Reply {
    let given =
        |target: String, value| Given { location: response.places.get(&target).cloned(), target, value, by, row };
    let said = |kind, message: crate::Message| Message { kind, title: message.title, text: message.text };
    let dialog = |message: crate::Message| Dialog {
        action: Item::of_text(message.action.as_deref()),
        location: None,
        question: Question {
            kind: QuestionKind::Alert,
            source: action.to_owned(),
            message: None,
            displayed: message.text,
            title: message.title,
            confirm_title: message.confirm_title,
            cancel_title: message.cancel_title,
        },
    };
    let attributes = response.attrs.into_iter().flat_map(|(target, attributes)| {
        attributes.into_iter().map(move |(name, value)| (name, given(target.clone(), value)))
    });
    let info = response.info.map(|message| said(MessageKind::Info, message));
    let notices = response.notify.into_iter().map(|message| said(MessageKind::Notify, message));
    Reply {
        row,
        values: response.values.into_iter().map(|(target, value)| given(target, value)).collect(),
        attributes: attributes.collect(),
        messages: info.into_iter().chain(notices).collect(),
        error: response.error.map(dialog),
        alert: response.alert.map(dialog),
        field_errors: response.errors,
        reload: response.reload,
        keyword: None,
        view: response.view.map(|view| super::view::of_json(action, &view)),
        close: response.can_close,
        signal: response.signal,
        pending: Item::of_text(response.pending.as_deref()),
    }
}
