//! An application written for version 5 of the platform.

use greenroom_imports::DataSet;
use serde_json::json;

use crate::support::{Nursery, skipped};

fn fleet() -> Nursery {
    let fleet = Nursery::empty("fleet");
    let skipped = skipped(&fleet.own_data(DataSet::Demo, "en"));
    assert!(matches!(&skipped[..], [only] if only.contains("a user uploads")), "{skipped:?}");
    fleet
}

#[test]
fn apps_that_the_files_create_keep_their_settings_and_are_active() {
    let [app] = &fleet().all("AppFleet")[..] else { panic!("one app") };
    assert_eq!(json!([app["code"], app["strict"], app["active"]]), json!(["fleet", true, true]));
}

#[test]
fn each_bind_sees_the_row_as_read_and_finds_its_records() {
    let van = "def van = __repo__(Van).find(1); ";
    let values = "[van.price, van.cost, van.bought, van.colour.name, van.drivers.code, van.tags*.name.sort()]";
    assert_eq!(
        fleet().groovy(&format!("{van}{values}")),
        json!(["2.50", 500, "2021-01-05", "blue", "users", ["blue", "red"]])
    );
}

#[test]
fn its_models_and_its_groovy_mean_what_they_did_then() {
    let fleet = fleet();
    let script = "def van = new Van(); [van.range, van.insured, van.fuel.value, [7, 8].size, __user__.group.code]";
    assert_eq!(fleet.groovy(script), json!([10, true, "DIESEL", 2, "admins"]));
    assert!(!fleet.application.model("Van").unwrap().field("trips").unwrap().orphan_removal);
}
