use greenroom_application::{ActionKind, Chain, Expression, ExpressionKind, PointKind, Query, StepKind};
use greenroom_source::SourceFile;

use crate::support::{codes, form, library, notes};

fn kind_of(expression: &Expression) -> String {
    match &expression.kind {
        ExpressionKind::Null => "null".into(),
        ExpressionKind::Literal => format!("literal {}", expression.text),
        ExpressionKind::Script(code) => format!("{:?} {}", code.dialect, code.text),
        ExpressionKind::Action(name) => format!("action {name}"),
        ExpressionKind::Call(call) => {
            format!("call {} with {}", call.key(), expression.code().map_or("", |code| &code.text))
        }
        ExpressionKind::Select(select) => match &select.query {
            Query::Named(query) => format!("select {} {query}", select.all),
            Query::Positional(list) => format!("select {} list {}", select.all, list.text),
        },
    }
}

#[test]
fn a_prefix_decides_what_an_expr_is() {
    let cases = [
        ("  ", "null"),
        (" DRAFT ", "literal DRAFT"),
        ("eval : true", "literal eval : true"),
        ("select-all: x", "literal select-all: x"),
        ("eval: a +\n b", "literal eval: a +\n b"),
        ("eval: a ? b : c", "Groovy a ? b : c"),
        ("#{a eq b}", "El a eq b"),
        ("action: other", "action other"),
        ("call: a.B:c(d, 'e')", "call a.B:c with d, 'e'"),
        ("select: x FROM X x WHERE x.a = :a", "select false x FROM X x WHERE x.a = :a"),
        ("select[]: ('x FROM X x WHERE x.a = ?1', a)", "select true list 'x FROM X x WHERE x.a = ?1', a"),
    ];
    for (text, expected) in cases {
        assert_eq!(kind_of(&Expression::value(text, SourceFile::detached("x", text).start())), expected);
    }
}

#[test]
fn conditions_and_messages_need_no_prefix() {
    let application = library();
    let ActionKind::Validate(entries) = &application.action("loan-checks").unwrap().kind else { panic!() };
    assert_eq!(kind_of(&entries[0].message), "Template ${number} cannot be renewed again.");
    assert_eq!(kind_of(&entries[1].message), "literal It is overdue. Go on?");
    assert_eq!(kind_of(entries[1].condition.as_ref().unwrap()), "Groovy dueOn < __date__");
    let ActionKind::Attrs(lines) = &application.action("loan-lock").unwrap().kind else { panic!() };
    assert_eq!([kind_of(&lines[1].value), kind_of(&lines[2].value)], ["Groovy true", "literal Bring back by"]);
}

#[test]
fn a_chain_splits_into_located_steps() {
    let text = "check[2], ,sync,a.B:c(d, e) ,form:note-form:n.Note,close";
    let chain = Chain::parse(text, SourceFile::detached("x", text).span(0..text.len()));
    let written: Vec<_> = chain.steps.iter().map(|step| step.span.text()).collect();
    assert_eq!(written, ["check[2]", "a.B:c(d, e)", "form:note-form:n.Note", "close"]);
    let kinds: Vec<_> = chain.steps.iter().map(|step| &step.kind).collect();
    use StepKind::{Action, Java, Keyword, View};
    assert!(matches!(kinds[..], [Action { from: 2 }, Java(_), View { model: Some(_), .. }, Keyword(_)]));
    assert_eq!(chain.steps[0].name, "check");
}

#[test]
fn an_override_replaces_an_action_with_no_fallback() {
    let application = notes(
        r#"<action-group name="a" id="new-a"/><action-attrs name="a"/><action-record name="a"/>
        <action-group name="b"/><action-group name="b" id="new-b" if-module="absent"/>"#,
    );
    assert_eq!(application.action("a").unwrap().tag(), "action-group");
    assert!(application.action("b").is_none());
    assert_eq!(codes(&application), ["duplicate_definition"]);
}

#[test]
fn a_chain_reaches_its_points_in_order() {
    let application = library();
    let form = form(&application, "loan-form", "Loan");
    let reach = application.reach(form.button("renewBtn")[0].on_click.as_ref().into_iter().chain(&form.on_new));
    let points: Vec<_> = reach.points.iter().map(|point| (point.kind, point.action, point.message.as_str())).collect();
    let expected = [
        (PointKind::Error, "loan-checks", "${number} cannot be renewed again."),
        (PointKind::Alert, "loan-checks", "It is overdue. Go on?"),
        (PointKind::Java, "loan-extend", "library.Desk:extend"),
        (PointKind::Missing, "loan-notify", "loan-notify"),
        (PointKind::Keyword, "save", "save"),
        (PointKind::Java, "loan-defaults", "library.Desk:branchOf"),
    ];
    assert_eq!(points, expected);
    assert_eq!(reach.points[1].conditions, ["renewals > 0", "dueOn < __date__"]);
    assert!(reach.code.iter().any(|code| code.text == "reader == null"), "an alert's own action is reached");
}
