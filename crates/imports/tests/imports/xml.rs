//! `<xml-inputs>`.

use greenroom_imports::Report;
use serde_json::{Value, json};

use crate::support::{Nursery, notes, skipped};

fn import(nursery: &Nursery, binds: &str, data: &str) -> Report {
    nursery.configuration("xml-inputs", &format!(r#"<input file="data.xml">{binds}</input>"#), &[("data.xml", data)])
}

fn plants(attributes: &str, binds: &str) -> String {
    let own = r#"<bind node="@code" to="code"/><bind node="name" to="name"/>"#;
    format!(r#"<bind node="bed/plant" type="~Plant" search="self.code = :code" {attributes}>{own}{binds}</bind>"#)
}

fn column(nursery: &Nursery, model: &str, field: &str) -> Value {
    nursery.all(model).iter().map(|record| record[field].clone()).collect()
}

#[test]
fn nodes_fill_fields_references_and_lines() {
    let binds = r#"
        <bind node="price[@currency='EUR']" to="price"/>
        <bind node="@sown" to="sownOn" adapter="LocalDate"/>
        <bind node="../@grower" to="grower" alias="by" search="self.code = :by"/>
        <bind node="@stock" alias="dozens"/>
        <bind to="stock" eval="dozens.toInteger() * 12" if="dozens"/>
        <bind node="pot" to="pots"><bind node="text()" to="litres"/></bind>"#;
    let data = r#"<garden><bed grower="fen">
        <plant code="fern" sown="31/01/2026" stock="2"><name>Fern</name>
          <price currency="GBP">3</price><price currency="EUR">3.5</price><pot>2</pot><pot>5</pot></plant>
        <plant code="moss"><name>Moss</name><pot>1</pot></plant>
      </bed></garden>"#;
    let nursery = Nursery::new();
    let report = import(&nursery, &plants("", binds), data);
    assert_eq!((report.created, skipped(&report), notes(&report)), (2, vec![], String::new()));
    let fern = &nursery.all("Plant")[0];
    assert_eq!(json!([fern["price"], fern["sownOn"], fern["grower"]["code"]]), json!(["3.500", "2026-01-31", "fen"]));
    assert_eq!(column(&nursery, "Plant", "stock"), json!([24, 1]));
    assert_eq!(column(&nursery, "Plant", "volume"), json!([7, 1]));
}

#[test]
fn a_record_that_is_found_changes_only_with_update() {
    let data = |name: &str| format!(r#"<garden><bed><plant code="fern"><name>{name}</name></plant></bed></garden>"#);
    let nursery = Nursery::new();
    assert_eq!(import(&nursery, &plants(r#"create="false""#, ""), &data("Fern")).created, 0);
    for (attributes, written, stored) in
        [("", "Fern", "Fern"), ("", "Other", "Fern"), (r#"update="true""#, "New", "New")]
    {
        import(&nursery, &plants(attributes, ""), &data(written));
        assert_eq!(column(&nursery, "Plant", "name"), json!([stored]));
    }
}

#[test]
fn records_are_made_in_the_order_of_the_data() {
    let growers =
        r#"<bind node="grower" type="~Grower"><bind node="@code" to="code"/><bind node="text()" to="name"/></bind>"#;
    let binds = plants("", r#"<bind node="@by" to="grower" search="self.code = :grower"/>"#) + growers;
    let data = r#"<garden><grower code="new">New</grower><bed><plant code="fern" by="new"><name>Fern</name></plant></bed></garden>"#;
    let nursery = Nursery::new();
    import(&nursery, &binds, data);
    assert_eq!(nursery.all("Plant")[0]["grower"]["name"], "New");
}

#[test]
fn what_is_wrong_is_reported_with_its_place() {
    let nursery = Nursery::new();
    let data = "<garden><bed>\n<plant code='a'/>\n<plant code='b'><name>B</name></plant></bed></garden>";
    let report = import(&nursery, &plants("", ""), data);
    assert_eq!(report.created, 1);
    assert!(skipped(&report)[0].starts_with("2: "), "{:?}", skipped(&report));
    for (binds, data, reason) in [
        ("", "<garden>", "not well-formed"),
        (r#"<bind node="x:pot" to="pots"/>"#, "<garden/>", "namespace prefix"),
        (r#"<bind node="pot[" to="pots"/>"#, "<garden/>", "cannot be parsed"),
    ] {
        let reasons = skipped(&import(&nursery, &plants("", binds), data));
        assert!(reasons[0].contains(reason), "{reasons:?}");
    }
}

#[test]
fn a_statement_misses_what_is_not_flushed_as_under_a_servers_xml_importer() {
    let tray = r#"type="example.bakery.db.Tray" call="example.bakery.TrayImport:recount""#;
    let (from_xml, from_csv) = (Nursery::empty("bakery"), Nursery::empty("bakery"));
    let binds = format!(r#"<bind node="tray" {tray}><bind node="@number" to="number"/></bind>"#);
    import(&from_xml, &binds, r#"<trays><tray number="1"/></trays>"#);
    from_csv.inputs(&format!(r#"<input file="trays.csv" {tray}/>"#), &[("trays.csv", "number\n1\n")]);
    assert_eq!(
        [column(&from_xml, "Tray", "code"), column(&from_csv, "Tray", "code")],
        [json!(["seen 0"]), json!(["seen 1"])]
    );
}
