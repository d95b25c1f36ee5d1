use greenroom_application::{FieldKind, FieldSource};
use serde_json::json;

use crate::support::{Checkout, codes, form, library, sketch};

#[test]
fn modules_merge_into_one_model() {
    let application = library();
    assert_eq!(codes(&application), [""; 0]);
    let loan = application.model("Loan").unwrap();
    assert_eq!(loan.origins.iter().map(|origin| &*origin.module).collect::<Vec<_>>(), ["lending", "fines"]);
    assert_eq!(&*loan.field("fine").unwrap().origin.module, "fines");
    let renewals = loan.field("renewals").unwrap();
    assert_eq!((renewals.min.as_deref(), renewals.max.as_deref()), (Some("0"), Some("5")));
    assert_eq!((renewals.label(), loan.field("dueOn").unwrap().label()), ("Times renewed".into(), "Due on".into()));
}

#[test]
fn fields_keep_the_platforms_defaults() {
    let application = library();
    let loan = application.model("library.db.Loan").unwrap();
    let field = |name| loan.field(name).unwrap();
    assert_eq!(["renewals", "deposit", "shelf", "remarks"].map(|name| field(name).nullable), [false, true, true, true]);
    assert_eq!(["copies", "reminders"].map(|name| field(name).orphan_removal), [true, false]);
    assert_eq!(field("reader").target.as_deref(), Some("library.db.Reader"));
    assert_eq!(field("state").target.as_deref(), Some("library.db.LoanState"));
    assert_eq!(field("caption").computed.as_ref().unwrap().span.text(), r#"return number + " " + remarks;"#);
    assert!(field("copyCount").formula.is_some() && field("copyCount").computed.is_none());
    assert_eq!(loan.unique_constraints, [["reader", "dueOn"]]);
    assert_eq!(loan.finders[0].filter, "self.reader = :reader AND self.renewals = :renewals");
    assert_eq!(application.sequence("loan.number").unwrap().format(7), "L-0007");
}

#[test]
fn the_platform_adds_fields_unless_told_not_to() {
    let application = library();
    let has =
        |model: &str, field: &str| application.model(model).unwrap().field(field).is_some_and(|field| field.implicit);
    assert!(["id", "version", "archived", "createdBy", "attrs"].iter().all(|field| has("Loan", field)));
    assert!(has("Branch", "id") && !has("Branch", "createdOn") && !has("Branch", "attrs"));
    assert!(has("User", "createdOn") && !has("User", "attrs"));
}

#[test]
fn a_subclass_inherits_and_shares_its_roots_ids() {
    let application = library();
    let (pupil, reader) = (application.model("Pupil").unwrap(), application.model("Reader").unwrap());
    assert_eq!((pupil.root.as_str(), pupil.name_field.as_deref()), ("library.db.Reader", Some("label")));
    assert!(pupil.field("email").is_some() && reader.field("school").is_none());
    assert!(application.is_a(pupil, "library.db.Party") && !application.is_a(reader, "library.db.Pupil"));
    assert_eq!(application.subclasses(reader).map(|model| &model.name).collect::<Vec<_>>(), ["Pupil"]);
}

#[test]
fn enums_and_selections_merge() {
    let application = library();
    let states = application.enumeration("LoanState").unwrap();
    assert_eq!(states.items.iter().map(|item| &item.name).collect::<Vec<_>>(), ["OUT", "BACK", "FINED"]);
    assert_eq!(states.item_for("out").unwrap().title.as_deref(), Some("On loan"));
    assert!(states.item_for("gone").is_none());
    let stages = application.selection("loan.stage").unwrap();
    assert_eq!(stages.options.iter().map(|option| &option.title).collect::<Vec<_>>(), ["Asked", "Waiting", "Fined"]);
}

#[test]
fn constants_come_from_every_modules_extra_code() {
    let application = library();
    let constants = application.repository("library.db.repo.LoanRepository").unwrap().constants();
    let values: serde_json::Map<_, _> = constants.iter().map(|one| (one.name.clone(), json!(one.value))).collect();
    let expected = json!({"STAGE_ASKED": 1, "STAGE_FIRST": 1, "DESK": "front; //left", "LIMIT": 40, "FEE": null, "STAGE_FINED": 4});
    assert_eq!(json!(values), expected);
    assert_eq!(application.constant("LoanRepository", "FEE").unwrap().code.text, r#"new BigDecimal("0.20")"#);
}

#[test]
fn declarations_merge_over_the_built_in_models() {
    let application = Checkout::new()
        .domain(
            "staff",
            "com.axelor.auth.db",
            r#"<entity name="User"><string name="badge"/><integer name="language"/></entity>"#,
        )
        .domain("staff", "com.axelor.db", r#"<entity name="Model"><string name="importId"/></entity>"#)
        .domain("staff", "staff.db", r#"<entity name="Team"/>"#)
        .load();
    let user = application.model("User").unwrap();
    assert!(user.field("badge").is_some() && user.field("code").unwrap().unique);
    assert_eq!(user.field("language").unwrap().kind, FieldKind::Integer);
    assert_eq!(application.model("Team").unwrap().full_name, "staff.db.Team");
    assert!(application.models().all(|model| model.field("importId").is_some()));
    assert_eq!(codes(&application), [""; 0]);
}

#[test]
fn an_unknown_or_ambiguous_name_says_what_to_write() {
    let application = Checkout::new()
        .domain("shop", "shop.db", r#"<entity name="Item"/><entity name="Basket"/>"#)
        .domain("stock", "stock.db", r#"<entity name="Item"/>"#)
        .load();
    assert_eq!(
        application.find_model("Item").unwrap_err().help.unwrap(),
        "write its full name: shop.db.Item or stock.db.Item"
    );
    assert_eq!(application.find_model("Baskte").unwrap_err().help.unwrap(), "did you mean `Basket`?");
}

#[test]
fn defects_are_warnings_and_cost_only_themselves() {
    let base = r#"<entity name="A" extends="B"><string name="x"/><many-to-one name="y" ref="Nowhere"/></entity>
        <entity name="B" extends="A"/><entity name="A"><integer name="x"/></entity>"#;
    let application = Checkout::new().domain("loops", "loops.db", base).load();
    assert_eq!(codes(&application), ["unknown_model", "field_redeclared", "inheritance_loop", "inheritance_loop"]);
    assert!(application.diagnostics().all(|diagnostic| !diagnostic.is_error()));
    assert_eq!(application.model("A").unwrap().field("x").unwrap().kind, FieldKind::String);
}

#[test]
fn custom_fields_join_the_model_and_its_forms() {
    let records = [
        json!({"model": "library.db.Loan", "modelField": "attrs", "name": "colour", "type": "string",
               "readonlyIf": "a < \"b\"", "onChange": "loan-lock", "sequence": 2}),
        json!({"model": "library.db.Loan", "name": "pickup", "type": "many-to-one", "targetModel": "Branch", "sequence": 1}),
        json!({"model": "library.db.Loan", "name": "remarks", "type": "integer", "sequence": 3}),
    ];
    let plain = library();
    let application = plain.with_custom_fields(&records.map(|record| record.as_object().unwrap().clone()));
    let loan = application.model("Loan").unwrap();
    assert_eq!(loan.custom_field("pickup").unwrap().target.as_deref(), Some("library.db.Branch"));
    assert!(loan.custom_field("remarks").is_none() && loan.custom_field("attrs.remarks").is_some());

    let form = form(&application, "loan-form", "Loan");
    assert!(sketch(&form.layout).ends_with("panel(attrs.pickup attrs.colour attrs.remarks)"));
    let colour = form.field("colour").unwrap();
    assert_eq!((colour.name.as_str(), colour.source), ("attrs.colour", FieldSource::Custom));
    assert_eq!(colour.widgets[0].on_change.as_ref().unwrap().text, "loan-lock");
    let limit = form.limits_on(&application, "colour").next().unwrap();
    assert_eq!(limit.expression, "a < \"b\"");
    assert!(application.file(limit.origin.span.file().name()).is_some());

    assert!(plain.model("Loan").unwrap().custom_field("colour").is_none());
    assert!(application.with_custom_fields(&[]).model("Loan").unwrap().custom_field("colour").is_none());
}
