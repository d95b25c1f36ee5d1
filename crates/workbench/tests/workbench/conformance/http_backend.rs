//! What the HTTP back end does that the sample's forms never call for.

use greenroom_remote::backend::HttpBackend;
use greenroom_runtime::Failure;
use greenroom_sessions::Backend;
use jiff::tz::{TimeZone, offset};
use serde_json::json;

use super::stage::Stage;

#[test]
#[ignore = "needs scripts/conformance"]
fn a_time_is_in_the_workspaces_zone_here_and_in_utc_on_the_way() {
    let mut stage = Stage::new();
    stage.now = stage.now.timestamp().to_zoned_datetime(TimeZone::fixed(offset(2)));
    let admin = stage.actor("admin");
    let local = stage.backend(&stage.store, &admin);
    let (backend, user) = (HttpBackend::new(stage.client("admin"), &local), stage.model("User"));

    let change = json!({ "id": 6, "version": 0, "expiresOn": "2030-01-01T01:30:00" });
    backend.save(user, change.as_object().expect("a map")).expect("it is saved");
    assert_eq!(stage.server.sql("SELECT expires_on FROM auth_user WHERE id = 6"), "2029-12-31 23:30:00");
    assert_eq!(backend.fetch(user, 6).expect("it is fetched")["expiresOn"], "2030-01-01T01:30:00");
}

#[test]
#[ignore = "needs scripts/conformance"]
fn a_missing_record_and_a_stale_save_fail_and_break_nothing() {
    let stage = Stage::new();
    let nora = stage.actor("nora");
    let local = stage.backend(&stage.store, &nora);
    let (backend, order) = (HttpBackend::new(stage.client("nora"), &local), stage.model("Order"));

    assert!(matches!(backend.fetch(order, 99), Err(Failure::NotFound { id: 99, .. })));
    let stale = json!({ "id": 1, "version": 7, "notes": "Late" });
    assert!(backend.save(order, stale.as_object().expect("a map")).is_err());
    assert!(backend.take_refusal().is_some_and(|refusal| refusal.is_stale));
    assert!(backend.broken().is_none());
    assert_eq!(backend.fetch(order, 1).expect("it is fetched")["notes"], json!(null));
}
