use serde_json::json;

use crate::support::{Nursery, notes, skipped};

#[test]
fn records_keep_their_ids_and_a_named_record_waits_for_its_own_file() {
    let nursery = Nursery::new();
    let reply = json!({ "status": 0, "total": 3, "data": [
        { "id": 70, "version": 4, "code": "fern", "name": "Fern", "price": "4.500", "light": "SHADE", "light$value": "dark",
          "$wkfStatus": null, "colour": "green", "grower": { "id": 9, "$version": 2, "name": "Far Field", "code": "far" },
          "resellers": [{ "id": 1, "$version": 0, "name": "Renamed" }], "pots": [{ "id": 5, "version": 0, "litres": 3 }] },
        { "id": 71, "code": "fern" },
        { "id": 72, "sownOn": "soon" },
    ]});
    let report = nursery.json("Plant", &reply).unwrap();
    let reasons = skipped(&report);
    assert!(
        reasons.len() == 2 && reasons[0].contains("must be unique") && reasons[1].starts_with("3: "),
        "{reasons:?}"
    );
    assert!(notes(&report).contains("no field `colour`") && notes(&report).contains("a Grower that the store lacked"));

    let [fern] = &nursery.all("Plant")[..] else { panic!("not one plant") };
    assert_eq!(
        json!([
            fern["id"],
            fern["light"],
            fern["grower"]["name"],
            fern["resellers"][0]["name"],
            fern["pots"][0]["litres"]
        ]),
        json!([70, "SHADE", "Far Field", "Fen Farm", 3])
    );
    assert_eq!(nursery.json("Grower", &json!({ "id": 9, "name": "Far Field Ltd" })).unwrap().updated, 1);
    assert_eq!(nursery.all("Plant")[0]["grower"]["name"], "Far Field Ltd");
}

#[test]
fn a_failed_reply_is_refused_and_an_empty_one_is_not() {
    let nursery = Nursery::new();
    let error = nursery.json("Plant", &json!({ "status": -1, "data": { "message": "Access denied" } })).unwrap_err();
    assert!(error.to_string().contains("failed request: Access denied"));
    assert_eq!(nursery.json("Plant", &json!({ "status": 0, "total": 0 })).unwrap().created, 0);
}
