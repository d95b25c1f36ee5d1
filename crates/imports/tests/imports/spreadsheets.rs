use greenroom_imports::{CsvOptions, DateOrder, DecimalMark, ImportError};
use serde_json::{Value, json};

use crate::support::{Nursery, notes, skipped};

const CLEAN: &str = "\
code,name,price,stock,hardy,sownOn,light,grower.code
007,\"Fern, crested\",1234.5,1200,true,2026-03-25,SUN,fen
sage,Sauge à fleurs,0.125,3,false,2026-02-01,SHADE,
";

fn plants(bytes: impl AsRef<[u8]>, options: &CsvOptions) -> Vec<Value> {
    let nursery = Nursery::new();
    assert_eq!(skipped(&nursery.csv(bytes, options).expect("an import")), [""; 0]);
    nursery.all("Plant")
}

#[test]
fn a_file_as_a_spreadsheet_saves_it_gives_the_same_records() {
    let clean = plants(CLEAN, &CsvOptions::default());
    assert_eq!(
        json!([clean[0]["label"], clean[0]["price"], clean[0]["grower"]["id"]]),
        json!(["Fern, crested (007)", "1234.500", 1])
    );

    let continental = "\u{feff}Plants, spring list;;\r\n\r\nCODE;Name;Unit price;STOCK;Hardy;Sown on;Light;Grower;\r\n\
        007;Fern, crested;1 234,50 €;1.200;VRAI;25/03/2026;Full sun;Fen Farm;\r\n;;;;;;;;\r\n\
        sage; Sauge à fleurs ;0,125;3;FAUX;01/02/2026;dark;;\r\n\r\n";
    let american = "sep=\t\ngrower_code\tlight\tsown_on\thardy\tstock\tprice\tname\tcode\n\
        fen\tsun\t3/25/26\tYes\t1,200\t$1,234.50\tFern, crested\t007\n\tshade\tFeb 1, 2026\tN\t3.00\t.125\tSauge à fleurs\tsage";
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [continental.as_bytes(), american.as_bytes(), &utf16] {
        assert_eq!(plants(variant, &CsvOptions::default()), clean);
    }
}

#[test]
fn an_ambiguous_file_is_refused_until_an_option_settles_it() {
    let none = CsvOptions::default;
    let cases: [(&[u8], _, _, _, _); 4] = [
        (
            b"name;price\nFern;1,234\n",
            "line 2: `1,234` under `price` may be 1234 or 1.234",
            CsvOptions { decimal: Some(DecimalMark::Comma), ..none() },
            "price",
            "1.234",
        ),
        (
            b"name,sownOn\n\nFern,01/02/2026\n",
            "line 3: `01/02/2026` under `sownOn` may be 2026-02-01 or 2026-01-02",
            CsvOptions { dates: Some(DateOrder::MonthFirst), ..none() },
            "sownOn",
            "2026-01-02",
        ),
        (
            b"name,sownOn\nFern,26-03-25\n",
            "line 2: `26-03-25` may start or end with its year",
            CsvOptions { dates: Some(DateOrder::DayFirst), ..none() },
            "sownOn",
            "2025-03-26",
        ),
        (
            b"name\nFoug\xe8re\n",
            "line 2, is not UTF-8",
            CsvOptions { encoding: Some("windows-1252".to_owned()), ..none() },
            "name",
            "Fougère",
        ),
    ];
    for (bytes, message, options, field, value) in cases {
        let error = Nursery::new().csv(bytes, &none()).unwrap_err();
        assert!(matches!(error, ImportError::Ambiguous { .. }) && error.to_string().contains(message), "{error}");
        assert_eq!(plants(bytes, &options)[0][field], value);
    }
}

#[test]
fn a_quote_left_open_in_the_last_column_is_no_long_value() {
    let report = Nursery::new().csv("stock,name\n1,\"Fern\n2,Palm\n3,Ivy\n", &CsvOptions::default()).unwrap();
    assert!(skipped(&report)[0].starts_with("2: a quote opens"), "{:?}", skipped(&report));
}

#[test]
fn each_bad_row_is_skipped_with_its_line_and_its_reason() {
    let nursery = Nursery::new();
    let text = "name,stock,grower,prise\nGood,2,1\n,1\nHalf,1.5\nBelow,-1\nLost,1,nobody\nFern, crested,1,fen,9\n\"Open,1\nSwallowed,1,fen,2\n";
    let report = nursery.csv(text, &CsvOptions::default()).unwrap();
    let expected = [
        "3: Plant cannot be saved: `name` is required",
        "4: `1.5` under `stock` is not a whole",
        "5: Plant cannot",
        "6: `nobody` under `grower`",
        "7: it has 5 cells",
        "8: a quote opens",
    ];
    let found = skipped(&report);
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(found, start)| found.starts_with(start)),
        "{found:#?}"
    );
    assert!(notes(&report).contains("did you mean `price`?"));
    assert_eq!(nursery.all("Plant").len(), 1);
}

#[test]
fn a_row_updates_the_record_with_its_id_or_its_unique_value() {
    let nursery = Nursery::new();
    let counts =
        |text| nursery.csv(text, &CsvOptions::default()).map(|report| (report.created, report.updated)).unwrap();
    assert_eq!(counts("id,code,name,resellers\n40,fern,Fern,fen|hill\n"), (1, 0));
    assert_eq!(counts("code,name\nfern,By code\nsage,Sage\n"), (1, 1));
    assert_eq!(counts("id,stock\n40,9\n"), (0, 1));
    let fern = &nursery.all("Plant")[0];
    assert_eq!(
        json!([fern["id"], fern["name"], fern["stock"], fern["resellers"][1]["code"]]),
        json!([40, "By code", 9, "hill"])
    );
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    for (text, message) in [
        ("", "is empty"),
        ("a,b\n1,2\n", "no header that names a field of Plant"),
        ("name,NAME\n", "two columns"),
        ("PK\u{3}\u{4}", "workbook"),
    ] {
        let error = Nursery::new().csv(text, &CsvOptions::default()).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn notes_totals_and_counts_of_days_are_skipped_and_named() {
    let nursery = Nursery::new();
    let text = "name,stock,sownOn\nTotal,1,\nFern,2,46106\nExported on Monday\nTotal:,3,\n";
    let found = skipped(&nursery.csv(text, &CsvOptions::default()).unwrap());
    let reasons = ["count of days", "taken for a note", "row of totals"];
    assert!(found.len() == 3 && found.iter().zip(reasons).all(|(found, reason)| found.contains(reason)), "{found:#?}");
    assert_eq!(nursery.all("Plant")[0]["name"], "Total");
}
