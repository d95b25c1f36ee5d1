use greenroom_application::{Application, Sources};

use crate::support::{Checkout, codes, form, library, notes, sketch};

const BASE: &str = r#"<form name="f" model="notes.db.Note">
    <toolbar><button name="x"/></toolbar>
    <panel name="p"><field name="a"/><field name="b"/></panel>
    <panel name="q"><field name="a" title="Again"/></panel>
    <panel-mail/>
</form>"#;

fn extension(id: &str, body: &str) -> String {
    format!(r#"<form name="f" id="{id}" model="notes.db.Note" extension="true" title="Ignored">{body}</form>"#)
}

#[test]
fn each_operation_changes_the_first_match() {
    let c = r#"<field name="c"/>"#;
    let cases = [
        ("//field[@name='a']", format!("<insert>{c}</insert>"), "toolbar(x) p(a c b) q(a) mail"),
        ("//field[@name='a']", format!("<insert position='before'>{c}</insert>"), "toolbar(x) p(c a b) q(a) mail"),
        ("panel[last()]", format!("<insert position='inside'>{c}</insert>"), "toolbar(x) p(a b) q(a c) mail"),
        ("//field[@name='a'][2] | //button", "<replace/>".into(), "toolbar p(a b) q(a) mail"),
        ("//field[@name='a'][last()]", "<replace/>".into(), "toolbar(x) p(b) q(a) mail"),
        ("(//field)[last()]", "<replace/>".into(), "toolbar(x) p(a b) q mail"),
        ("panel[contains(field/@name, 'a') and not(@name = 'a:b')]", "<replace/>".into(), "toolbar(x) q(a) mail"),
        ("//field[@title]/preceding::field[1]", "<replace/>".into(), "toolbar(x) p(a) q(a) mail"),
        ("/panel/*[2]", format!("<replace>{c}</replace>"), "toolbar(x) p(a c) q(a) mail"),
        ("//field[@title='Again']/..", "<replace/>".into(), "toolbar(x) p(a b) mail"),
        ("/", format!("<insert position='before'>{c}</insert>"), "toolbar(x) c p(a b) q(a) mail"),
        ("/", format!("<insert position='after'>{c}</insert>"), "toolbar(x) p(a b) q(a) c mail"),
        ("//field", "<move position='before' source=\"panel[@name='q']\"/>".into(), "toolbar(x) p(q(a) a b) mail"),
        ("//field", "<move source='panel'/>".into(), "toolbar(x) p(a b) q(a) mail"),
        ("//field", "<insert><toolbar><button name='y'/></toolbar></insert>".into(), "toolbar(x y) p(a b) q(a) mail"),
        ("//toolbar", "<replace><toolbar><button name='y'/></toolbar></replace>".into(), "toolbar(y) p(a b) q(a) mail"),
        (
            "//field[@name='b']",
            format!("<insert position='before'>{c}</insert><insert><field name='d'/></insert>"),
            "toolbar(x) p(a c b d) q(a) mail",
        ),
    ];
    for (target, operation, expected) in cases {
        let application =
            notes(&(extension("e", &format!(r#"<extend target="{target}">{operation}</extend>"#)) + BASE));
        assert_eq!(sketch(&form(&application, "f", "Note").layout), expected, "{target} {operation}");
    }
}

#[test]
fn extensions_build_on_each_other() {
    let first = extension("one", r#"<panel name="r"><field name="c"/></panel>"#);
    let second = extension("two", r#"<extend target="//field[@name='c']"><insert><field name="d"/></insert></extend>"#);
    let form = form(&notes(&format!("{BASE}{first}{second}")), "f", "Note");
    assert_eq!(sketch(&form.layout), "toolbar(x) p(a b) q(a) r(c d) mail");
    assert_eq!((form.extensions.len(), &form.title), (2, &None));
}

#[test]
fn an_attribute_is_set_or_removed_and_remembers_its_module() {
    let body = r#"<extend target="/"><attribute name="onNew" value="fresh"/></extend>
        <extend target="//field[@title]"><attribute name="title" value=""/></extend>"#;
    let note = form(&notes(&format!("{BASE}{}", extension("e", body))), "f", "Note");
    assert_eq!(note.on_new.as_ref().unwrap().text, "fresh");
    assert_eq!(note.field("a").unwrap().widgets[1].title(), None);

    let application = library();
    let loan = form(&application, "loan-form", "Loan");
    let limit = loan.limits_on(&application, "number").find(|limit| limit.attribute == "hideIf").unwrap();
    assert_eq!((&*limit.origin.module, limit.origin.span.text()), ("fines", "!id"));
}

#[test]
fn a_block_that_cannot_apply_is_skipped_alone() {
    let body = r#"<extend target="//field[@name='z']"><replace/></extend>
        <extend target="//field[@name="><replace/></extend>
        <extend target="//field" if-module="absent"><replace/></extend>
        <extend target="//field" if-feature="anything"><replace/></extend>
        <extend target="//field[@name='b']" if-module="notes"><replace/></extend>"#;
    let form = form(&notes(&format!("{BASE}{}", extension("e", body))), "f", "Note");
    assert_eq!(sketch(&form.layout), "toolbar(x) p(a) q(a) mail");
    assert_eq!(form.diagnostics.iter().map(|one| one.code).collect::<Vec<_>>(), ["extension_misses", "invalid_xpath"]);
}

#[test]
fn an_extension_needs_an_id_and_a_base_with_its_groups() {
    let views = r#"<form name="f" id="e" groups="staff" model="notes.db.Note" extension="true"><field name="c"/></form>
        <form name="f" id="g" model="notes.db.Note"><extend target="/"/></form>
        <form name="f" model="notes.db.Note" extension="true"><field name="d"/></form>"#;
    let application = notes(&format!("{BASE}{views}"));
    assert_eq!(codes(&application), ["duplicate_definition", "invalid_extension", "extension_without_base"]);
    assert_eq!(sketch(&form(&application, "f", "Note").layout), "toolbar(x) p(a b) q(a) mail");
}

#[test]
fn a_target_that_xpath_1_lacks_is_skipped_with_a_warning() {
    for target in
        ["//field[ends-with(@name, 'a')]", "//x:field", "//field[@x:name]", "//field[$a]", "//field[1.2.3]", "//é["]
    {
        let body = format!(r#"<extend target="{target}"><replace/></extend>"#);
        let form = form(&notes(&format!("{BASE}{}", extension("e", &body))), "f", "Note");
        assert_eq!(form.diagnostics.iter().map(|one| one.code).collect::<Vec<_>>(), ["invalid_xpath"], "{target}");
    }
}

#[test]
fn a_target_past_the_limit_is_refused() {
    for target in [format!("{}//field{}", "(".repeat(5000), ")".repeat(5000)), format!("field[{}1]", "-".repeat(5000))]
    {
        let body = format!(r#"<extend target="{target}"><replace/></extend>"#);
        let form = form(&notes(&format!("{BASE}{}", extension("e", &body))), "f", "Note");
        assert!(form.diagnostics[0].message.contains("over 500 characters or 16 brackets"));
    }
}

#[test]
fn extensions_apply_in_module_order_to_the_override() {
    let after_a = |id, name| {
        extension(
            id,
            &format!(r#"<extend target="//field[@name='a']"><insert><field name="{name}"/></insert></extend>"#),
        )
    };
    let checkout = Checkout::new();
    checkout.domain("base", "notes.db", r#"<entity name="Note"/>"#).views("base", BASE);
    checkout.views("first", &after_a("one", "c"));
    checkout.views("second", &after_a("two", "d"));
    checkout.views("third", r#"<form name="f" id="new" model="notes.db.Note"><field name="a"/></form>"#);
    for (order, expected) in [(["base", "first", "second"], "a d c"), (["base", "second", "first"], "a c d")] {
        let application = Application::load(&Sources { modules: order.map(Into::into).into(), ..checkout.sources() });
        assert_eq!(sketch(&form(&application, "f", "Note").layout), expected);
    }
}

#[test]
fn an_included_form_and_a_grid_come_with_their_extensions() {
    let application = notes(
        r#"<form name="whole" model="notes.db.Note"><panel-include view="part"/></form>
        <form name="part" model="notes.db.Note"><field name="a"/></form>
        <form name="part" id="more" model="notes.db.Note" extension="true"><field name="b"/></form>
        <grid name="g" model="notes.db.Note"><field name="c"/></grid>
        <grid name="g" id="wider" model="notes.db.Note" extension="true"><field name="d"/></grid>"#,
    );
    assert_eq!(sketch(&form(&application, "whole", "Note").layout), "a b");
    assert_eq!(application.grid_columns(application.model("Note").unwrap()), ["c", "d"]);
}
