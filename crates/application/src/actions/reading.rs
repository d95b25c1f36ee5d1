//! From an action's XML to an `Action`.

use greenroom_script::Dialect;

use crate::xml::Element;
use crate::{
    Action, ActionKind, AttributeLine, Check, Code, ContextEntry, Expression, GroupItem, JavaCall, Message,
    MessageKind, MethodAction, RecordAction, RecordField, ScriptAction, Select, ViewAction, ViewChoice,
};

/// The attributes whose `expr` the server reads like an `if`.
const TESTS: [&str; 7] = ["readonly", "required", "hidden", "collapse", "refresh", "focus", "active"];

pub(crate) fn read(name: &str, element: &Element) -> Action {
    let kind = match element.tag() {
        "action-record" => Some(ActionKind::Record(Box::new(record(element)))),
        "action-attrs" => Some(ActionKind::Attrs(each(element, "attribute", attribute_line))),
        "action-validate" => {
            Some(ActionKind::Validate(element.children.iter().filter_map(|one| message(one)).collect()))
        }
        "action-condition" => Some(ActionKind::Condition(each(element, "check", check))),
        "action-group" => {
            Some(ActionKind::Group(element.children_named("action").flat_map(|one| group_items(one)).collect()))
        }
        "action-method" => each(element, "call", method).into_iter().next().map(Box::new).map(ActionKind::Method),
        "action-script" => each(element, "script", script).into_iter().next().map(ActionKind::Script),
        "action-view" => Some(ActionKind::View(Box::new(view(element)))),
        _ => None,
    };
    let kind = kind.unwrap_or_else(|| ActionKind::Other(element.tag().to_owned()));
    Action { name: name.to_owned(), model: element.string("model"), kind, origin: element.origin() }
}

fn each<T>(parent: &Element, tag: &str, read: fn(&Element) -> T) -> Vec<T> {
    parent.children_named(tag).map(|child| read(child)).collect()
}

fn value(element: &Element, attribute: &str) -> Expression {
    Expression::value(element.raw(attribute).unwrap_or_default(), element.span_of(attribute))
}

fn template(element: &Element, attribute: &str, default: &str) -> Expression {
    Expression::template(element.get(attribute).unwrap_or(default), element.span_of(attribute))
}

fn names(element: &Element, attribute: &str) -> Vec<String> {
    element.list(attribute).map(str::to_owned).collect()
}

fn record(element: &Element) -> RecordAction {
    let field = |field: &Element| RecordField {
        names: names(field, "name"),
        value: value(field, "expr"),
        condition: field.test("if"),
        copy: field.flag("copy") == Some(true),
        origin: field.origin(),
    };
    RecordAction {
        fields: each(element, "field", field),
        search: element.get("search").map(|filter| Select::new(filter, false, &element.span_of("search"))),
        reference: element.get("ref").map(|_| value(element, "ref")),
        copy: element.flag("copy") == Some(true),
        save_if: element.test("saveIf"),
    }
}

fn attribute_line(element: &Element) -> AttributeLine {
    let name = element.string("name").unwrap_or_default();
    let is_test = TESTS.contains(&name.as_str());
    AttributeLine {
        targets: names(element, "for"),
        name,
        value: is_test.then(|| element.test("expr")).flatten().unwrap_or_else(|| value(element, "expr")),
        is_test,
        condition: element.test("if"),
        origin: element.origin(),
    }
}

fn message(element: &Element) -> Option<Message> {
    let kind = match element.tag() {
        "error" => MessageKind::Error,
        "alert" => MessageKind::Alert,
        "info" => MessageKind::Info,
        "notify" => MessageKind::Notify,
        _ => return None,
    };
    Some(Message {
        kind,
        message: template(element, "message", ""),
        title: element.string("title"),
        confirm_title: element.string("confirm-btn-title"),
        cancel_title: element.string("cancel-btn-title"),
        action: element.chain("action"),
        condition: element.test("if"),
        origin: element.origin(),
    })
}

fn check(element: &Element) -> Check {
    let condition = element.test("if");
    let default = if condition.is_some() { "Invalid field value." } else { "Field is required." };
    Check {
        fields: names(element, "field"),
        condition,
        error: template(element, "error", default),
        origin: element.origin(),
    }
}

fn group_items(element: &Element) -> impl Iterator<Item = GroupItem> {
    let steps = element.chain("name").into_iter().flat_map(|chain| chain.steps);
    steps.map(|step| GroupItem { step, condition: element.test("if") })
}

fn method(call: &Element) -> MethodAction {
    let (class, method) = (call.get("class").unwrap_or_default(), call.get("method").unwrap_or_default());
    MethodAction { call: JavaCall::new(class, method, call.origin().span), condition: call.test("if") }
}

fn script(script: &Element) -> ScriptAction {
    ScriptAction {
        is_javascript: script.get("language") == Some("js"),
        transactional: script.flag("transactional") == Some(true),
        code: Code::new(script.text().unwrap_or_default(), Dialect::Groovy, script.text_span()),
    }
}

fn view(element: &Element) -> ViewAction {
    let choice = |view: &Element| ViewChoice {
        view_type: view.string("type").unwrap_or_default(),
        name: view.string("name"),
        condition: view.test("if"),
    };
    let entry = |entry: &Element| ContextEntry {
        name: entry.string("name").unwrap_or_default(),
        value: value(entry, "expr"),
        condition: entry.test("if"),
        origin: entry.origin(),
    };
    let param = |param: &Element| (param.string("name").unwrap_or_default(), param.string("value").unwrap_or_default());
    let domain = element.children_named("domain").next();
    ViewAction {
        title: element.get("title").map(|_| template(element, "title", "")),
        views: each(element, "view", choice),
        domain: domain.and_then(|domain| Some(Expression::template(domain.text()?, domain.text_span()))),
        context: each(element, "context", entry),
        params: each(element, "view-param", param),
    }
}
