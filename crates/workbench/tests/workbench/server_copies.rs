//! Starting records that were copied from a server's database.

use serde_json::{Value, json};

use crate::support::Workspace;

const DOMAIN: &str = r#"<domain-models><module name="shop" package="example.shop.db"/>
  <entity name="Label">
    <string name="code"/>
    <string name="caption"><![CDATA[return "Label " + code;]]></string>
    <many-to-one name="shown" ref="com.axelor.meta.db.MetaField"/>
    <many-to-many name="printed" ref="com.axelor.meta.db.MetaField"/>
  </entity></domain-models>"#;

const CONFIG: &str = r#"<csv-inputs>
  <input file="labels.csv" type="example.shop.db.Label" search="self.code = :code">
    <bind column="shown" to="shown" search="self.metaModel.name = 'Label' AND self.name = :shown"/>
    <bind column="printed" to="printed" search="self.metaModel.name = 'Label' AND self.name IN :printed"
      eval="printed.split(' ') as List"/>
  </input></csv-inputs>"#;

fn workspace(listed_models: usize) -> Workspace {
    let models: Vec<_> = (1..=listed_models).map(|id| json!({ "id": id, "name": format!("M{id}") })).collect();
    let data = json!({ "MetaModel": models, "Label": [{ "id": 1, "code": "A", "caption": "As stored" }] });
    Workspace::new(&[
        ("greenroom.yaml", "application: [shop]"),
        ("shop/src/main/resources/domains/Label.xml", DOMAIN),
        ("shop/src/main/resources/data-init/input-config.xml", CONFIG),
        (
            "shop/src/main/resources/data-init/input/labels.csv",
            "code,shown,printed\nA,code,code caption\nB,code,code\n",
        ),
        ("data/server.yaml", &data.to_string()),
    ])
}

fn count(workspace: &Workspace, filter: &str) -> Value {
    workspace.call("records/search", json!({ "model": "Label", "filter": filter }))["total"].clone()
}

#[test]
fn computed_fields_stay_as_the_server_stored_them() {
    assert_eq!(count(&workspace(40), "self.caption = 'As stored'"), 1);
    assert_eq!(count(&workspace(1), "self.caption = 'Label A'"), 1);
}

#[test]
fn references_to_fields_that_were_not_copied_come_from_the_import_files() {
    let copy = workspace(40);
    assert_eq!(count(&copy, "self.shown.name = 'code' AND SIZE(self.printed) = 2"), 1);
    assert_eq!(count(&copy, "self.code = 'B'"), 0);
    assert_eq!(copy.problems(), ["warning fields_not_copied data/server.yaml:1:1"]);

    let written = workspace(1);
    assert_eq!(count(&written, "self.shown IS NULL"), 1);
    assert!(written.problems().is_empty());
}

#[test]
fn a_copys_names_follow_the_scenarios_clock_and_a_computed_zero_is_no_write() {
    const STAMPED: &str = r#"<domain-models><module name="shop" package="example.shop.db"/>
      <entity name="Batch">
        <string name="title"><![CDATA[return "Of " + java.time.LocalDate.now().getYear();]]></string>
      </entity>
      <entity name="Crate">
        <many-to-one name="batch" ref="Batch"/>
        <string name="title"><![CDATA[return "In " + batch.getTitle();]]></string>
      </entity>
      <entity name="Shelf">
        <integer name="slots"/>
        <string name="title"><![CDATA[return String.valueOf(slots);]]></string>
      </entity></domain-models>"#;
    const VIEW: &str = r#"<object-views><form name="shelf-form" title="Shelf" model="example.shop.db.Shelf">
      <field name="slots"/></form>
      <action-view name="shelves" title="Shelves" model="example.shop.db.Shelf"><view type="form" name="shelf-form"/></action-view>
    </object-views>"#;
    let test = |slots, written| {
        let expect = format!("{{ status: done, written: {written}, records: {{ Crate: [{{ title: In Of 2031 }}] }} }}");
        format!(
            "- {{ name: s{slots}, now: '2031-05-06T10:00:00Z', run: fill, id: 1, inputs: {{ slots: {slots} }}, expect: {expect} }}\n"
        )
    };
    let workspace = workspace(40);
    workspace.write("shop/src/main/resources/domains/Stamped.xml", STAMPED);
    workspace.write("shop/src/main/resources/views/Shelf.xml", VIEW);
    workspace
        .write("data/more.yaml", "{ Batch: [{ id: 1 }], Crate: [{ id: 1, batch: 1 }], Shelf: [{ id: 1, slots: 0 }] }");
    workspace.write("skills/shelves/SKILL.md", "---\nname: shelves\ndescription: Fills shelves.\n---\n");
    workspace.write(
        "skills/shelves/procedures.yaml",
        "fill: { title: Fill, action: shelves, when: 'true', inputs: { slots: { type: integer } }, \
         steps: [{ set: { slots: 'eval: inputs.slots' } }, { save: true }] }",
    );
    workspace.write("skills/shelves/tests.yaml", &(test(0, "[]") + &test(2, "[Shelf]")));
    let run = workspace.call("tests/run", json!({}));
    assert_eq!([&run["tests"][0]["passed"], &run["tests"][1]["passed"]], [true, true], "{run:#}");
}

#[test]
fn each_run_of_the_tests_starts_from_the_files_as_they_are_then() {
    let test = |name: &str| {
        let customer = format!("Customer: [{{ id: 900, name: {name} }}]");
        format!("- {{ name: a, run: confirm_order, id: 1, expect: {{ status: done, records: {{ {customer} }} }} }}")
    };
    let files = [("skills/trial/tests.yaml", &*test("Old")), ("data/more.yaml", "Customer: [{ id: 900, name: Old }]")];
    let workspace = Workspace::sample_with(&files);
    let passes = || workspace.call("tests/run", json!({ "filter": "skills/trial/" }))["tests"][0]["passed"] == true;
    assert!(passes() && passes());
    workspace.replace("data/more.yaml", "Old", "New");
    assert!(!passes());
    workspace.write("skills/trial/tests.yaml", &test("New"));
    assert!(passes());
}
