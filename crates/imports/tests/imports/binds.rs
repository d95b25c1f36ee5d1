//! The order in which a server runs a row's binds, and what it makes of an empty cell.

use serde_json::{Value, json};

use crate::support::{Nursery, notes, skipped};

fn plants(binds: &str) -> String {
    format!(r#"<input file="plants.csv" type="~Plant" search="self.code = :code">{binds}</input>"#)
}

fn import(nursery: &Nursery, binds: &str, csv: &str) -> greenroom_imports::Report {
    nursery.inputs(&plants(binds), &[("plants.csv", csv)])
}

#[test]
fn a_column_that_no_bind_names_has_the_last_word() {
    for bind in [
        r#"<bind to="grower" search="self.code = :grower_code"/>"#,
        r#"<bind to="grower" search="self.name = :name" update="true"/>"#,
        r#"<bind column="grower_code" to="grower" search="self.code = :grower_code"/>"#,
        r#"<bind to="name" eval="'Unnamed'"/>"#,
    ] {
        let nursery = Nursery::new();
        let report = import(&nursery, bind, "code,name,grower.code\nfern,Fern,fen\n");
        let fern = &nursery.all("Plant")[0];
        assert_eq!(json!([fern["name"], fern["grower"]["code"], notes(&report)]), json!(["Fern", "fen", ""]), "{bind}");
    }
}

#[test]
fn an_empty_cell_empties_its_field_and_takes_nothing_from_a_collection() {
    let nursery = Nursery::new();
    let header = "code,name,stock,grower.code,resellers.code";
    import(&nursery, "", &format!("{header}\nfern,Fern,5,fen,fen\nfern,Fern,,,\nmoss,Moss,,,\n"));
    import(&nursery, "", "code,name\nsage,Sage\n");
    let plants = nursery.all("Plant");
    let values: Value = plants.iter().map(|plant| json!([plant["stock"], plant["grower"]])).collect();
    assert_eq!(values, json!([[0, null], [0, null], [1, null]]));
    assert_eq!(plants[0]["resellers"][0]["code"], "fen");
}

#[test]
fn a_check_runs_only_where_its_bind_does() {
    let nursery = Nursery::new();
    let binds = r#"
        <bind column="stock" to="stock" if="stock" check="stock.size() == 2" check-message="Two digits"/>
        <bind column="absent" to="hardy" check="false"/>
        <bind column="name" to="name" if-empty="true" check="name != 'x'" check-message="No x"/>
        <bind to="pots" if="false"><bind to="litres" eval="1" check="false"/></bind>
        <bind to="spare" eval="1" check="false"/>"#;
    let report = import(&nursery, binds, "code,name,stock\nfern,Fern,\nfern,x,12\nmoss,Moss,3\nsage,x,\n");
    assert_eq!(skipped(&report), ["4: Two digits", "5: No x"]);
    let fern = &nursery.all("Plant")[0];
    assert_eq!(json!([fern["name"], fern["stock"]]), json!(["Fern", 12]));
}

#[test]
fn rows_add_lines_to_a_record_whose_total_and_version_follow() {
    let nursery = Nursery::new();
    let binds = r#"<bind to="pots" search="self.plant.code = :code AND self.litres = :size">
        <bind column="size" to="litres"/></bind>"#;
    let report = import(&nursery, binds, "code,name,size\nfern,Fern,1\nfern,Fern,2\nfern,Fern,2\nfern,Fern,4\n");
    assert_eq!((report.created, report.updated), (1, 3));
    let fern = &nursery.all("Plant")[0];
    let litres: Value = fern["pots"].as_array().unwrap().iter().map(|pot| pot["litres"].clone()).collect();
    assert_eq!(
        json!([litres, fern["volume"], fern["version"], fern["updatedOn"]]),
        json!([[1, 2, 4], 7, 2, "2026-03-02T10:00:00"])
    );
}

#[test]
fn rows_add_to_a_shared_list_which_later_rows_can_search() {
    let add = r#"<bind to="resellers" search="self.code = :by"><bind column="by" to="code"/><bind column="as" to="name"/></bind>"#;
    let rows = "code,name,by,as\nfern,Fern,fen,Fen\nfern,Fern,dale,Dale\nfern,,moor,Moor\nfern,Fern,fen,Fen\nfern,Fern,hill,Hill\n";
    let sold_by_dale = r#"<bind to="twin" type="~Plant" search="self.resellers.code = 'dale'"/><bind to="hardy" eval="twin != null"/>"#;
    for (other_binds, hardy) in [("", false), (sold_by_dale, true)] {
        let nursery = Nursery::new();
        let report = import(&nursery, &format!("{add}{other_binds}"), rows);
        assert_eq!(skipped(&report), ["4: Plant cannot be saved: `name` is required"]);
        let fern = &nursery.all("Plant")[0];
        let codes: Value = fern["resellers"].as_array().unwrap().iter().map(|grower| grower["code"].clone()).collect();
        assert_eq!(json!([codes, fern["hardy"]]), json!([["fen", "dale", "hill"], hardy]));
    }
}

#[test]
fn custom_fields_take_typed_values_and_references_even_when_the_same_import_declares_them() {
    let nursery = Nursery::new();
    let fields = "name,type,model,modelField,targetModel
height,integer,PLANT,attrs,
breeder,many-to-one,PLANT,attrs,GROWER
keeper,many-to-one,PLANT,attrs,GROWER
fans,many-to-many,PLANT,attrs,GROWER"
        .replace("PLANT", "example.nursery.db.Plant")
        .replace("GROWER", "example.nursery.db.Grower");
    let binds = r#"
        <bind to="$attrs.breeder" search="self.code = :by"><bind column="by" to="code"/><bind column="by" to="name"/></bind>
        <bind to="$attrs.fans" search="self.code = :fan" update="true"/>
        <bind column="first" to="$attrs.height" if-empty="true"/>"#;
    let inputs = format!(r#"<input file="fields.csv" type="com.axelor.meta.db.MetaJsonField"/>{}"#, plants(binds));
    let rows = "code,name,by,fan,first,$attrs.keeper.code,$attrs.width
fern,Fern,dale,fen,30,hill,1
fern,Fern,dale,hill,45,hill,1
moss,Moss,dale,,tall,,";
    let report = nursery.inputs(&inputs, &[("fields.csv", &fields), ("plants.csv", rows)]);
    let attrs: Value = serde_json::from_str(nursery.all("Plant")[0]["attrs"].as_str().unwrap()).unwrap();
    assert_eq!(
        json!([attrs["height"], attrs["breeder"]["id"], attrs["keeper"]["code"], attrs["fans"][1]["code"]]),
        json!([30, 3, "hill", "hill"])
    );
    assert_eq!(skipped(&report), ["4: `height` must be a whole number, not `tall`"]);
    assert!(notes(&report).contains("`$attrs.width` was left out: Plant has no such custom field"), "{report:#?}");
}

#[test]
fn a_row_with_more_or_fewer_cells_than_columns_is_refused() {
    let nursery = Nursery::new();
    let report = import(&nursery, "", "code,name\nfern,Fern,\nmoss\nivy,Ivy\n");
    let reason =
        |line, cells| format!("{line}: a server needs one cell per column; the header has 2, this row {cells}");
    assert_eq!(skipped(&report), [reason(2, 3), reason(3, 1)]);
    assert_eq!(report.created, 1);
}
