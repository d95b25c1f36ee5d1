//! Files as people save them are read right, or refused by name.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::support::Workspace;

const CLUB: (&str, &str) = (
    "domains/Club.xml",
    r#"<domain-models><module name="club" package="example.club.db"/><entity name="Boat">
      <string name="code" unique="true"/><string name="name"/><many-to-one name="parent" ref="Boat"/>
      <decimal name="discount" scale="3"/><decimal name="rate" title="Discount (%)" scale="2"/>
      <decimal name="net" title="Total"/><decimal name="gross" title="Total"/><date name="boughtOn"/>
    </entity></domain-models>"#,
);

fn import(workspace: &Workspace, file: &str) -> Value {
    workspace.call("imports/file", json!({ "file": file, "model": "Boat" }))["files"][0].clone()
}

fn boats(workspace: &Workspace, fields: &[&str]) -> Value {
    let found = workspace.call("records/search", json!({ "model": "Boat", "order": ["code"] }));
    let row = |boat: &Value| fields.iter().map(|field| boat[*field].clone()).collect::<Value>();
    found["records"].as_array().expect("a list").iter().map(row).collect()
}

#[test]
fn a_row_never_wipes_or_overwrites_in_silence() {
    let workspace = Workspace::new(&[
        CLUB,
        ("first.csv", "code,DISCOUNT (%),discount\nA,10,2\nA,11,3\n5.01234E+12,1,1\nB,#N/A,1\n"),
        ("short.csv", "code,name,discount\nA,Alba\n"),
        ("shared.csv", "code,Total\nA,1\n"),
    ]);
    let skipped = import(&workspace, "first.csv")["skipped"].clone();
    for (index, reason) in ["same record as row 2", "rounded", "error of a formula"].into_iter().enumerate() {
        assert!(skipped[index]["reason"].as_str().unwrap().contains(reason), "{skipped}");
    }
    assert!(import(&workspace, "short.csv")["notes"].to_string().contains("ends before `discount`"));
    assert_eq!(boats(&workspace, &["name", "rate", "discount"]), json!([["Alba", "10.00", "2.000"]]));
    let shared = workspace.refusal("imports/file", json!({ "file": "shared.csv", "model": "Boat" }));
    assert!(shared.message.contains("`net` or `gross`"), "{shared}");
}

#[test]
fn a_row_may_refer_to_any_later_one() {
    let chain: String = (0..50).map(|number| format!("N{number},N{}\n", number + 1)).collect();
    let workspace = Workspace::new(&[CLUB, ("boats.csv", &format!("code,parent\nLost,Nowhere\n{chain}N50,\n"))]);
    let report = import(&workspace, "boats.csv");
    assert_eq!((&report["created"], &report["skipped"][0]["line"]), (&json!(51), &json!(2)));
}

#[test]
fn a_workbook_is_read_by_the_types_of_its_cells() {
    let text = |place, text| format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let number = |place, style, number| format!(r#"<c r="{place}" s="{style}"><v>{number}</v></c>"#);
    let rows = [
        text("A1", "Our boats"),
        [("A3", "Code"), ("B3", "Name"), ("D3", "Discount"), ("E3", "Bought on")].map(|(at, it)| text(at, it)).concat(),
        [number("A4", 2, "7"), number("D4", 0, "1.2340000000000002"), number("E4", 1, "46106")].concat(),
        [number("A5", 0, "5012345678901"), text("B5", "Oar, long"), text("D5", "3,50")].concat(),
        [text("A6", "C"), number("D6", 3, "0.1")].concat(),
        text("A7", "F") + r#"<c r="D7"><f>1+1</f><v></v></c>"#,
    ];
    let sheet = |rows: &[String]| {
        format!("<worksheet><sheetData><row>{}</row></sheetData></worksheet>", rows.join("</row><row>"))
    };
    let relation = |id, kind, target| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationship Id="{id}" Type="{kind}" Target="{target}"/>"#)
    };
    let sheets = relation("a", "worksheet", "a.xml") + &relation("b", "worksheet", "b.xml");
    let parts = [
        (
            "_rels/.rels",
            format!("<Relationships>{}</Relationships>", relation("w", "officeDocument", "xl/workbook.xml")),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{sheets}</Relationships>").replace("Target=\"", "Target=\"worksheets/"),
        ),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="Notes" r:id="a"/><sheet name="Fleet" r:id="b"/></sheets></workbook>"#
                .to_owned(),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellXfs>
               <xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>"#
                .to_owned(),
        ),
        ("xl/worksheets/a.xml", sheet(&[text("A1", "Read me")])),
        ("xl/worksheets/b.xml", sheet(&rows)),
    ];
    let workspace = Workspace::new(&[CLUB]);
    let mut zip = zip::ZipWriter::new(fs::File::create(workspace.path("boats.xlsx")).unwrap());
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    let report = import(&workspace, "boats.xlsx").to_string();
    assert!(report.contains("`10%` under `Discount`") && report.contains("the sheet `Notes` was left out"), "{report}");
    assert_eq!(
        boats(&workspace, &["code", "name", "discount", "boughtOn"]),
        json!([["007", null, "1.234", "2026-03-25"], ["5012345678901", "Oar, long", "3.500", null]])
    );
}

#[test]
fn the_sample_saved_on_windows_behaves_as_before() {
    let texts = greenroom_project::sample_files().into_iter().map(|(path, bytes)| {
        let text = String::from_utf8_lossy(bytes).replace('\n', "\r\n");
        (path.to_string_lossy().into_owned(), format!("\u{feff}{text}"))
    });
    let texts: Vec<(String, String)> = texts.collect();
    let windows = Workspace::new(&texts.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>());
    let plain = Workspace::sample();
    assert_eq!(windows.problems(), plain.problems());
    for (action, params) in [
        ("assistant/tools", json!({})),
        ("rights/instructions", json!({})),
        ("rights/use_skill", json!({ "skill": "orders" })),
        ("rights/use_skill", json!({ "skill": "orders", "reference": "credit" })),
        ("products/price_list", json!({})),
        ("records/read", json!({ "model": "Order", "id": 1 })),
    ] {
        assert_eq!(windows.call(action, params.clone()), plain.call(action, params), "{action}");
    }
    let tests = windows.call("tests/run", json!({}));
    let failed: Vec<_> = tests["tests"].as_array().unwrap().iter().filter(|test| test["passed"] == false).collect();
    assert!(tests["tests"][0].is_object() && failed.is_empty(), "{failed:?}");
}

#[test]
fn a_check_says_what_it_did_not_read() {
    let skill = "---\ndescription: Rows.\ndisable-model-invocation: true\n---\nSee [the fees](fees.md).";
    let problems = |files| Workspace::new(files).problems();
    assert_eq!(problems(&[("notes.txt", "")]), ["warning nothing_loaded greenroom.yaml:1:1"]);
    let hidden = [(".claude/skills/row/SKILL.md", skill)];
    assert_eq!(problems(&hidden), ["warning hidden_skills .claude/skills/row/SKILL.md:1:1"]);

    let workspace = Workspace::new(&[("skills/row/SKILL.md", skill), ("skills/row/fees.md", "Half.")]);
    assert_eq!(workspace.problems(), ["warning unreachable_file skills/row/SKILL.md:5:16"]);
    assert_eq!(workspace.refusal("rights/use_skill", json!({ "skill": "row" })).code, "denied");
}

#[test]
fn yes_in_a_step_stops_the_run_and_does_not_switch_the_field_off() {
    let workspace = Workspace::sample();
    workspace.replace("skills/customers/procedures.yaml", "onHold: true", "onHold: yes");
    let run = json!({ "procedure": "put_on_hold", "id": 1, "inputs": { "reason": "Late" }, "approve": true });
    let result = workspace.call("runs/start", run);
    assert!(
        result["saved"] == false && result["message"].to_string().contains("true or false"),
        "{}",
        result["message"]
    );
}
