//! Who may do what to which record.

use greenroom_access::Right;
use greenroom_remote::{RemoteError, Search};
use greenroom_runtime::Request;
use greenroom_store::Query;

use super::comparing::Report;
use super::stage::{MODELS, Stage, USERS};

const RIGHTS: [(Right, &str); 4] =
    [(Right::Read, "READ"), (Right::Create, "CREATE"), (Right::Update, "WRITE"), (Right::Delete, "REMOVE")];

#[test]
#[ignore = "needs scripts/conformance"]
fn each_user_has_the_same_rights_and_finds_the_same_rows() {
    let (mut stage, mut report) = (Stage::new(), Report::default());
    for user in USERS {
        let ((), differences) = stage.play(|stage, differences| {
            let (actor, server) = (stage.actor(user), stage.client(user).reader());
            let request = Request::new(stage.setting(&stage.store, &actor));
            for (name, _) in MODELS {
                let model = &stage.model(name).full_name;
                for id in stage.ids(name).into_iter().map(Some).chain([None]) {
                    let granted = server.permissions(model, id).expect("the server answers");
                    for (right, word) in RIGHTS {
                        let here = request.require(right, model, id).is_ok();
                        let there = granted.as_array().is_some_and(|words| words.contains(&word.into()));
                        differences.compare(&format!("{word} on {name} {id:?}"), &here, &there);
                    }
                }

                let by_id = Query { order: vec!["id".to_owned()], ..Query::default() };
                let here = request.search(model, &by_id).ok().map(|(_, ids)| ids);
                let there: Option<Vec<_>> = match server.search_all(model, &Search::of(["id"])) {
                    Err(RemoteError::Refused(_)) => None,
                    found => Some(found.expect("the server answers").iter().map(|row| row["id"].clone()).collect()),
                };
                differences.compare(&format!("a search of {name}"), &here, &there);
            }
        });
        report.add(format!("as {user}"), differences);
    }
    report.assert_agreement("users' rights on every record");
}
