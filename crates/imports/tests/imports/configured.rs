use greenroom_imports::DataSet;
use greenroom_runtime::StandIns;
use greenroom_source::SourceFile;
use serde_json::json;

use crate::support::{Nursery, notes, skipped};

#[test]
fn binds_searches_adapters_and_relative_dates_make_the_records() {
    let nursery = Nursery::new();
    nursery.own_data(DataSet::Demo, "en");
    let [fern, sage, moss] = &nursery.all("Plant")[..] else { panic!("{:#?}", nursery.all("Plant")) };
    assert_eq!(
        json!([
            fern["label"],
            fern["grower"]["name"],
            fern["sownOn"],
            fern["hardy"],
            fern["price"],
            fern["light"],
            fern["stock"]
        ]),
        json!(["Fern (fern)", "Fen Farm", "2026-01-19", true, "4.500", "SHADE", 1])
    );
    assert_eq!(json!([fern["resellers"][1]["code"], fern["pots"][0]["litres"]]), json!(["hill", 3]));
    assert_eq!(
        json!([sage["grower"], sage["sownOn"], sage["hardy"], sage["pots"]]),
        json!([null, "2027-02-28", false, []])
    );
    assert_eq!(json!([moss["sownOn"], moss["resellers"][0]["code"]]), json!(["2020-12-31", "hill"]));
    assert_eq!(nursery.all("Grower").len(), 2, "a search finds what an earlier import made");
}

#[test]
fn an_empty_cell_is_text_to_a_script_and_a_missing_column_changes_nothing() {
    let nursery = Nursery::new();
    nursery.own_data(DataSet::Demo, "en");
    let plants = nursery.all("Plant");
    assert_eq!(json!([plants[0]["price"], plants[0]["pots"][0]["litres"], plants[1]["pots"]]), json!(["4.500", 3, []]));
}

#[test]
fn what_was_skipped_or_left_out_is_reported() {
    let report = Nursery::new().own_data(DataSet::Demo, "en");
    assert_eq!(
        skipped(&report),
        [
            "4: Nothing is free",
            "6: Plant cannot be saved: `price` must be a number such as 12.50, not `many`",
            "4: this file only updates, and no Plant matches the row",
            "0: its file missing.csv is missing",
            "0: its file ../../../data-init/input/growers.csv is missing",
        ]
    );
    let notes = notes(&report);
    for note in [
        "PlantImport:finish was not run",
        "`grower` was left empty: no Grower matches (1)",
        "1 of the checks on cells need Java",
    ] {
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn an_app_is_installed_with_its_settings_in_the_language_asked() {
    let nursery = Nursery::new();
    nursery.own_data(DataSet::Demo, "fr");
    assert_eq!(json!([nursery.all("App")[0]["active"], nursery.all("AppGarden")[0]["beds"]]), json!([true, 33]));
}

#[test]
fn a_stand_in_takes_the_place_of_an_inputs_call() {
    let mut nursery = Nursery::new();
    let text = "java:\n  example.nursery.PlantImport:finish: |\n    if (code == 'sage') throw new Exception('No herbs')\n    $response.setValue('stock', row.name.size() * 10)\n";
    nursery.stand_ins = StandIns::read(&SourceFile::detached("stand-ins.yaml", text)).0;
    let report = nursery.own_data(DataSet::Demo, "en");
    assert!(skipped(&report)[0].contains("No herbs"), "{report:#?}");
    let plants: Vec<_> = nursery.all("Plant").iter().map(|plant| json!([plant["code"], plant["stock"]])).collect();
    assert_eq!(plants, [json!(["fern", 40]), json!(["moss", 40])]);
}

#[test]
fn data_that_exists_only_in_another_language_is_not_imported() {
    let nursery = Nursery::new();
    let input = r#"<input file="growers.csv" type="~Grower"/>"#;
    let report = nursery.inputs(input, &[("fr/growers.csv", "code,name\nval,Val\n")]);
    assert_eq!(skipped(&report), ["0: its file growers.csv exists only for the language `fr`"]);
    assert_eq!(nursery.inputs(input, &[("files/growers.csv", "code,name\nval,Val\n")]).created, 1);
}
