//! Each of the sample's procedures, on each record, as each user.

use std::collections::BTreeSet;

use greenroom_procedures::{Answer, Invocation, RunResult};
use greenroom_remote::backend::HttpBackend;
use greenroom_store::RunStatus;
use serde_json::{Value as Json, json};

use super::comparing::{Differences, Report, failure_kind, json};
use super::stage::{Stage, USERS};
use super::times::{Times, timed};

/// Each procedure with its records and its inputs. A new record has the id 0.
fn cases() -> Vec<(&'static str, Vec<i64>, Json)> {
    let orders = || vec![1, 2, 3, 4, 5];
    vec![
        ("confirm_order", orders(), json!({})),
        ("confirm_order", vec![1], json!({ "deliveryDate": "2026-03-20" })),
        ("confirm_order", vec![1], json!({ "deliveryDate": "2026-02-01" })),
        ("start_order", vec![0], json!({ "customer": 1 })),
        ("start_order", vec![0], json!({ "customer": 4 })),
        ("add_product", vec![1, 3], json!({ "product": 5, "quantity": 3 })),
        ("add_product", vec![2], json!({ "product": 6, "quantity": 1 })),
        ("add_product", vec![2], json!({ "product": 2, "quantity": 0 })),
        ("change_quantity", vec![1], json!({ "line": 12, "quantity": 7 })),
        ("change_quantity", vec![1], json!({ "line": 11, "quantity": 10 })),
        ("remove_line", vec![1, 2], json!({ "line": 21 })),
        ("schedule_delivery", vec![1, 3, 4], json!({ "date": "2026-03-09", "window": "7 to 9" })),
        ("schedule_delivery", vec![3], json!({ "date": "2026-01-09" })),
        ("ship_order", vec![1, 3], json!({})),
        ("cancel_order", vec![3, 5], json!({})),
        ("open_account", vec![0], json!({ "name": "Café Zoë", "email": "zoe@example.com", "city": "Bath" })),
        ("open_account", vec![0], json!({ "name": "Harbour Books" })),
        ("put_on_hold", vec![1, 4], json!({ "reason": "Disputes INV-0001." })),
        ("lift_hold", vec![1, 4], json!({})),
        ("record_payment", vec![1, 2], json!({})),
        ("record_payment", vec![1], json!({ "paidOn": "2026-03-01" })),
        ("record_payment", vec![1], json!({ "paidOn": "2999-01-01" })),
    ]
}

#[test]
#[ignore = "needs scripts/conformance"]
fn procedures_give_the_same_results_and_store_the_same_records() {
    let (mut stage, mut report, mut times) = (Stage::new(), Report::default(), Times::default());
    for (procedure, ids, inputs) in cases() {
        let inputs = inputs.as_object().cloned().expect("a map");
        for (id, user) in ids.into_iter().flat_map(|id| USERS.map(|user| (id, user))) {
            let (procedure, id) = (procedure.to_owned(), Some(id).filter(|id| *id > 0));
            let invocation = Invocation { procedure, id, inputs: inputs.clone(), ..Invocation::default() };
            for answer in [Answer::Accept, Answer::Refuse] {
                let (was_asked, differences) =
                    stage.play(|stage, differences| play(stage, user, &invocation, answer, differences, &mut times));
                let case = format!("{} on {id:?} with {}, as {user}: {answer:?}", invocation.procedure, json(&inputs));
                report.add(case, differences);
                if !was_asked {
                    break;
                }
            }
        }
    }
    times.print("Procedure");
    report.assert_agreement("runs of procedures");

    let offered = stage.snapshot.enabled_skills().flat_map(|skill| &skill.procedures);
    let offered: BTreeSet<_> = offered.map(|procedure| procedure.name.as_str()).collect();
    let played: BTreeSet<_> = cases().into_iter().map(|(procedure, ..)| procedure).collect();
    assert_eq!(offered, played, "each procedure has a case");
}

/// Tells whether the user was asked a question.
fn play(
    stage: &Stage,
    user: &str,
    invocation: &Invocation,
    answer: Answer,
    differences: &mut Differences,
    times: &mut Times,
) -> bool {
    let (actor, pulled) = (stage.actor(user), stage.store.duplicate().expect("a copy"));
    let (local, local_time) = timed(|| {
        let runner = stage.snapshot.runner(&stage.store, stage.now.clone());
        runner.run_on(&actor, invocation, &stage.backend(&stage.store, &actor), &mut |_| Some(answer))
    });

    // What Greenroom refuses is sent all the same, with no check of rights on this side, so that the server judges it.
    let is_refused = local.status == RunStatus::Refused;
    let judge = if is_refused { stage.actor("admin") } else { actor };
    let beside = stage.backend(&pulled, &judge);
    let backend = HttpBackend::new(stage.client(user), &beside);
    let runner = stage.snapshot.runner(&pulled, stage.now.clone());
    let (server, server_time) = timed(|| runner.run_on(&judge, invocation, &backend, &mut |_| Some(answer)));
    assert!(backend.broken().is_none(), "{:?}", backend.broken());

    let has_failed = backend.take_refusal().is_some();
    if is_refused {
        differences.compare("is done", &false, &(server.status == RunStatus::Done));
    } else {
        differences.compare("result", &outcome(&local, has_failed), &outcome(&server, has_failed));
    }
    if has_failed && server.status == RunStatus::Error {
        stage.align_ids();
    }
    if local.status == RunStatus::Done {
        times.add(&invocation.procedure, local_time, server_time);
    }

    local.answers.iter().any(|given| given.by.is_none())
}

/// Less what a server cannot give: a trace of its own work, and what its Java wrote or called.
fn outcome(result: &RunResult, has_failed: bool) -> Json {
    let mut result = result.clone();
    let is_on_form = |model: &str| result.model.as_deref().is_some_and(|own| model.starts_with(own));
    result.form.writes.retain(|write| is_on_form(&write.model));
    if has_failed {
        result.message = result.message.as_deref().map(failure_kind);
        result.form.field_errors.clear();
    }
    let mut outcome = json(&result);
    for name in ["trace", "stand_ins", "stack"] {
        outcome[name] = Json::Null;
    }
    outcome
}
