use greenroom_application::{FieldKind, FieldSource, FormKind};

use crate::support::{Checkout, codes, form, library, notes, sketch};

#[test]
fn a_form_has_its_layout_hooks_and_buttons() {
    let application = library();
    let form = application.form_of(application.action("loans.all").unwrap(), None).unwrap();
    let layout = "toolbar(renewBtn) menu(menu(printItem)) mainPanel(number fine reader reader.home.town $overdue) \
        morePanel(remarks branch(branch.town) returnBtn returnBtn) copies reminders mail";
    assert_eq!(sketch(&form.layout), layout);
    assert_eq!(form.button("renewBtn")[0].prompt(), Some("Renew it?"));
    assert_eq!(form.button("printItem")[0].on_click.as_ref().unwrap().text, "loan-print");
    assert_eq!(form.declared_chain("loan-checks,save").unwrap().span, form.hook("onSave").unwrap().span);
    assert!(form.declared_chain("loan-checks").is_none() && form.button("shipBtn").is_empty());
}

#[test]
fn variants_carry_the_conditions_around_them() {
    let form = form(&library(), "loan-form", "Loan");
    let conditions: Vec<Vec<_>> =
        form.button("returnBtn").iter().map(|button| button.conditions.iter().map(|one| &one.text).collect()).collect();
    let open = "__config__.desk.isOpen()";
    assert_eq!(conditions, [[open, "__config__.desk.scans()"], [open, "!__config__.desk.scans()"]]);
}

#[test]
fn fields_come_from_the_model_and_the_view() {
    let form = form(&library(), "loan-form", "Loan");
    let source = |name| form.field(name).map(|field| (field.source, field.kind, field.widgets.len()));
    assert_eq!(source("dueOn"), Some((FieldSource::Model, FieldKind::Date, 0)));
    assert_eq!(source("reader.home.town"), Some((FieldSource::Dotted, FieldKind::String, 1)));
    assert_eq!(source("branch.town"), Some((FieldSource::Editor, FieldKind::String, 1)));
    assert_eq!(source("overdue"), Some((FieldSource::Dummy, FieldKind::Boolean, 1)));
    assert_eq!(source("reader.email"), None);
}

#[test]
fn lines_are_edited_in_a_row_an_editor_or_a_popup() {
    let domain = r#"<entity name="List"><one-to-many name="rows" ref="Row"/></entity>
        <entity name="Row"><string name="a"/><string name="b"/></entity>"#;
    let views = r#"<grid name="row-grid" model="l.db.Row" onNew="grid-new"><field name="a"/></grid>
        <grid name="typed" model="l.db.Row" editable="true" onNew="typed-new"><field name="b"/></grid>
        <form name="other" model="l.db.Row" onNew="other-new"><field name="b"/></form>
        <form name="row-form" model="l.db.Row" onNew="form-new"><field name="a"/><field name="b"/></form>"#;
    let cases = [
        (r#"<field name="rows"/>"#, FormKind::Form, "a b", Some("form-new")),
        (r#"<field name="rows" form-view="other"/>"#, FormKind::Form, "b", Some("other-new")),
        (r#"<field name="rows" grid-view="typed"/>"#, FormKind::Row, "b", Some("typed-new")),
        (r#"<field name="rows" grid-view="typed" editable="false"/>"#, FormKind::Form, "a b", Some("form-new")),
        (r#"<panel-related field="rows" editable="true" onNew="own"/>"#, FormKind::Row, "a", Some("own")),
        (r#"<panel-related field="rows" editable="true"><field name="b"/></panel-related>"#, FormKind::Row, "b", None),
        (
            r#"<field name="rows"><editor onNew="inline"><field name="b"/></editor></field>"#,
            FormKind::Editor,
            "b",
            Some("inline"),
        ),
    ];
    for (widget, kind, layout, on_new) in cases {
        let views = format!(r#"{views}<form name="list" model="l.db.List">{widget}</form>"#);
        let application = Checkout::new().domain("l", "l.db", domain).views("l", &views).load();
        let list = form(&application, "list", "List");
        let lines = application.lines(&list, list.field("rows").unwrap(), None).unwrap();
        let hook = lines.on_new.as_ref().map(|chain| chain.text.as_str());
        assert_eq!((lines.kind, sketch(&lines.layout).as_str(), hook), (kind, layout, on_new), "{widget}");
    }
}

#[test]
fn a_model_without_views_gets_a_generated_form() {
    let application = library();
    let form = application.form(None, application.model("Branch").unwrap(), None).unwrap();
    assert_eq!(
        (form.kind, form.name.as_str(), sketch(&form.layout).as_str()),
        (FormKind::Generated, "branch-form", "name town")
    );
    assert!(application.file(form.origin.span.file().name()).is_some());
}

#[test]
fn an_id_overrides_and_a_group_beats_priority() {
    let application = notes(
        r#"<form name="f" id="late" model="notes.db.Note"><field name="b"/></form>
        <form name="f" id="staff" groups="staff, owners" model="notes.db.Note"><field name="c"/></form>
        <form name="f" id="later" model="notes.db.Note"><field name="d"/></form>
        <form name="f" model="notes.db.Note"><field name="a"/></form>
        <form name="f" id="late" model="notes.db.Note"><field name="a"/></form>"#,
    );
    let served =
        |name, group| sketch(&application.form(name, application.model("Note").unwrap(), group).unwrap().layout);
    assert_eq!([served(Some("f"), None), served(Some("f"), Some("guests")), served(None, None)], ["d", "d", "d"]);
    assert_eq!([served(Some("f"), Some("owners")), served(None, Some("staff"))], ["c", "c"]);
    assert_eq!(codes(&application), ["duplicate_definition"]);
}

#[test]
fn an_include_brings_its_widgets_and_bars_but_not_its_hooks() {
    let application = notes(
        r#"<form name="f" model="notes.db.Note"><field name="a"/><panel-include view="part"/><panel-include view="gone"/></form>
        <form name="part" model="notes.db.Note" onNew="ignored">
            <toolbar><button name="x"/></toolbar><field name="b"/><panel-include view="f"/>
        </form>"#,
    );
    let form = form(&application, "f", "Note");
    assert_eq!(sketch(&form.layout), "toolbar(x) a b");
    assert!(form.on_new.is_none());
    assert_eq!(form.diagnostics.iter().map(|one| one.code).collect::<Vec<_>>(), ["include_loop", "unknown_view"]);
}

#[test]
fn an_override_can_include_the_form_that_it_replaces() {
    let checkout = Checkout::new();
    checkout
        .domain("base", "n.db", r#"<entity name="Note"/>"#)
        .views("base", r#"<form name="f" model="n.db.Note"><field name="a"/></form>"#);
    checkout.views(
        "addon",
        r#"<form name="f" id="g" model="n.db.Note"><panel-include view="f" from="base"/><field name="b"/></form>"#,
    );
    assert_eq!(sketch(&form(&checkout.load(), "f", "Note").layout), "a b");
}

#[test]
fn includes_that_double_at_every_level_are_cut_short() {
    let level = |n: usize| {
        format!(
            r#"<form name="f{n}" model="notes.db.Note">{0}{0}</form>"#,
            format_args!(r#"<panel-include view="f{}"/>"#, n + 1)
        )
    };
    let views: String = (0..40).map(level).collect();
    let form =
        form(&notes(&(views + r#"<form name="f40" model="notes.db.Note"><field name="a"/></form>"#)), "f0", "Note");
    assert_eq!(form.diagnostics.iter().map(|one| one.code).collect::<Vec<_>>(), ["form_too_large"]);
}

#[test]
fn old_layouts_compile() {
    let application = notes(
        r#"<form name="f" model="notes.db.Note" cols="2">
            <group name="g"><field name="a"/><break/></group>
            <notebook><page name="p"><field name="b"/><button name="x" onClick="save"/></page></notebook>
        </form>"#,
    );
    assert_eq!(sketch(&form(&application, "f", "Note").layout), "g(a spacer) tabs(p(b x))");
}

#[test]
fn an_action_view_without_a_form_says_why() {
    let application = notes(
        r#"<action-view name="list" model="notes.db.Note"><view type="grid"/></action-view>
        <action-view name="gone" model="notes.db.Note"><view type="form" name="nowhere"/></action-view>
        <action-view name="alien" model="other.db.Thing"><view type="form"/></action-view>"#,
    );
    let why = |name| application.form_of(application.action(name).unwrap(), None).unwrap_err();
    assert_eq!(why("list"), "`list` opens no form");
    assert_eq!(why("gone"), "`gone` opens the form `nowhere`, which is not defined");
    assert_eq!(why("alien"), "`alien` opens `other.db.Thing`, which is not a loaded model");
}

#[test]
fn the_default_grid_gives_its_visible_stored_columns() {
    let columns = r#"<field name="c"/><field name="b" hidden="true"/><field name="$dummy"/><field name="a"/>"#;
    let application = notes(&format!(r#"<grid name="g" model="notes.db.Note">{columns}</grid>"#));
    assert_eq!(application.grid_columns(application.model("Note").unwrap()), ["c", "a"]);
}

#[test]
fn if_module_keeps_a_widget_or_a_menu_only_with_its_module() {
    let application = notes(
        r#"<form name="f" model="notes.db.Note">
            <field name="a" if-module="notes"/><field name="b" if-module="axelor-core"/>
            <panel if-module="absent"><field name="c"/></panel>
        </form>
        <menuitem name="kept" if-module="notes"/><menuitem name="gone" if-module="absent"/>"#,
    );
    assert_eq!(sketch(&form(&application, "f", "Note").layout), "a b");
    assert!(application.menu("kept").is_some() && application.menu("gone").is_none());
}

#[test]
fn a_menu_with_an_id_replaces_its_namesake() {
    let application = notes(
        r#"<menuitem name="m" id="renamed" title="Memos" parent="top"/>
        <menuitem name="top" title="Office"/><menuitem name="m" title="Notes"/>"#,
    );
    assert_eq!(application.menu_path(application.menu("m").unwrap()), ["Office", "Memos"]);
}

#[test]
fn a_view_places_a_custom_field_by_either_name() {
    for written in ["colour", "attrs.colour"] {
        let record = serde_json::json!({"model": "Note", "name": "colour", "title": "Colour", "showIf": "a"});
        let view = format!(
            r#"<form name="f" model="notes.db.Note"><field name="{written}" title="Tint"/><field name="a"/></form>"#
        );
        let application = notes(&view).with_custom_fields(&[record.as_object().unwrap().clone()]);
        let form = form(&application, "f", "Note");
        assert_eq!(sketch(&form.layout), "attrs.colour a");
        assert_eq!((form.layout[0].title(), form.layout[0].attribute("showIf")), (Some("Tint"), Some("a")));
    }
}
