use greenroom_application::{Limit, LimitKind};

use crate::support::{form, library};

fn told<'a>(limits: impl Iterator<Item = &'a Limit>) -> Vec<(LimitKind, &'a str, &'a str)> {
    limits.map(|limit| (limit.kind, limit.attribute.as_str(), limit.expression.as_str())).collect()
}

#[test]
fn all_five_kinds_are_found() {
    let application = library();
    let form = form(&application, "loan-form", "Loan");
    let on = |name| told(form.limits_on(&application, name));
    assert_eq!(on("renewBtn"), [(LimitKind::ClientExpression, "showIf", "state == 'OUT'")]);
    assert_eq!(on("overdue"), [(LimitKind::ClientExpression, "x-bind", "{{dueOn}}")]);
    assert_eq!(on("number")[1], (LimitKind::StaticAttribute, "readonly", "true"));
    assert_eq!(on("dueOn"), [(LimitKind::Attrs, "readonly", "reader == null")]);
    assert_eq!(on("reader"), [(LimitKind::Select, "onSelect", "loan-readers")]);
    assert_eq!(on("remarks"), [(LimitKind::Widget, "widget", "Html")]);
    assert_eq!(on("printItem"), []);
}

#[test]
fn an_action_attrs_reaches_columns_and_named_collections_but_not_what_the_form_lacks() {
    let application = library();
    let form = form(&application, "loan-form", "Loan");
    let attrs = form.limits(&application).iter().filter(|limit| limit.action.as_deref() == Some("loan-lock"));
    let targets: Vec<_> = attrs.map(|limit| (limit.target.as_str(), limit.condition.as_deref())).collect();
    assert_eq!(targets, [("dueOn", None), ("copies", None), ("copies.days", Some("renewals"))]);
}

#[test]
fn a_panels_limit_is_inherited_apart_from_a_fields_own() {
    let application = library();
    let form = form(&application, "loan-form", "Loan");
    assert_eq!(told(form.limits_on(&application, "fine")), []);
    assert_eq!(
        told(form.limits_around(&application, "fine")),
        [(LimitKind::ClientExpression, "readonlyIf", "state == 'BACK'")]
    );
    assert_eq!(told(form.limits_around(&application, "remarks")), []);
}
