use serde_json::{Value, json};

use crate::support::{library, notes};

fn loan() -> Value {
    let application = library();
    json!(application.digest(application.model("Loan").expect("a model")))
}

#[test]
fn the_text_is_as_recorded() {
    let application = library();
    let text = application.digest(application.model("Loan").unwrap()).to_string();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/loan-digest.txt");
    if std::env::var_os("UPDATE_DIGEST").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert_eq!(text, std::fs::read_to_string(path).unwrap(), "run with UPDATE_DIGEST=1 and read the difference");
}

#[test]
fn a_lines_limit_is_named_through_its_collection() {
    let digest = loan();
    let limits = digest["forms"][0]["limits"].as_array().unwrap();
    let limit =
        limits.iter().find(|limit| limit["target"] == "copies.days" && limit["kind"] == "client_expression").unwrap();
    assert_eq!((&limit["attribute"], &limit["expression"]), (&json!("readonlyIf"), &json!("barcode")));
}

#[test]
fn each_piece_names_its_file_and_module() {
    let digest = loan();
    let fine = &digest["forms"][0]["fields"][1];
    assert_eq!((&fine["name"], &fine["source"]["module"]), (&json!("fine"), &json!("fines")));
    assert_eq!(
        (&fine["source"]["file"], &fine["source"]["line"]),
        (&json!("fines/src/main/resources/views/Loan.xml"), &json!(12))
    );
}

#[test]
fn a_chain_that_calls_itself_or_explodes_is_marked() {
    let level = |n: usize| {
        format!(r#"<action-group name="g{n}"><action name="g{0}"/><action name="g{0}"/></action-group>"#, n + 1)
    };
    let groups: String = (0..40).map(level).collect();
    let application = notes(&format!(
        r#"<form name="f" model="notes.db.Note" onNew="again" onLoad="g0"/>
        <action-group name="again"><action name="again"/></action-group>{groups}"#
    ));
    let text = application.digest(application.model("Note").unwrap()).to_string();
    assert!(text.contains("again: calls itself") && text.contains("the chain is too large"));
}

#[test]
fn the_catalog_counts_distinct_names_and_lists_what_does_not_parse() {
    let application = notes(
        r#"<form name="f" model="notes.db.Note"><field name="a" if="a &gt; 1"><hilite if="a === 1"/></field></form>
        <form name="f" id="again" model="notes.db.Note"><panel-include view="gone"/></form>
        <action-record name="r"><field name="a" expr="eval: a > 1" if="b +"/><field name="b" expr="c +"/></action-record>"#,
    );
    let catalog = json!(application.catalog());
    assert_eq!((&catalog["forms"], &catalog["actions"]), (&json!(1), &json!(1)));
    assert_eq!(catalog["expressions"], json!({"total": 2, "unparsed": ["b +"]}));
    assert_eq!(catalog["diagnostics"][0]["code"], "unknown_view");
}
