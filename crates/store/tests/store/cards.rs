use greenroom_store::{Answer, CardState, NewCard, NewRun, RunProgress, RunStatus, Store};
use jiff::Timestamp;
use serde_json::json;

fn at(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).expect("an instant")
}

const DAY: i64 = 86_400;

fn ask(store: &Store) -> i64 {
    let card = NewCard {
        topic: "test",
        user: "ada".into(),
        message: "Go on?".into(),
        payload: json!([1]),
        ..NewCard::default()
    };
    store.open_card(card, at(0)).expect("the card opens").id
}

fn refusal(store: &Store, card: i64, user: &str, seconds: i64) -> &'static str {
    store.claim_card(card, user, Answer::Accept, at(seconds)).expect_err("a refusal").code()
}

#[test]
fn a_card_is_answered_once_by_its_user_within_a_day() {
    let store = Store::in_memory().unwrap();
    let card = ask(&store);
    assert_eq!(refusal(&store, card + 1, "ada", 1), "unknown_card");
    assert_eq!(refusal(&store, card, "bob", 1), "not_your_card");
    assert_eq!(refusal(&store, card, "ada", DAY + 1), "expired");

    let claimed = store.claim_card(card, "ada", Answer::Refuse, at(DAY)).unwrap();
    assert_eq!((claimed.state, claimed.payload), (CardState::Refused, json!([1])));
    assert_eq!(refusal(&store, card, "ada", DAY), "already_answered");
}

#[test]
fn a_claim_that_is_rolled_back_leaves_the_card_waiting() {
    let store = Store::in_memory().unwrap();
    let card = ask(&store);
    store.begin(None).unwrap();
    store.claim_card(card, "ada", Answer::Accept, at(1)).unwrap();
    assert!(store.waiting_cards(at(1)).unwrap().is_empty());
    store.rollback();
    assert_eq!(store.waiting_cards(at(1)).unwrap()[0].id, card);
}

#[test]
fn a_withdrawn_card_takes_no_answer() {
    let store = Store::in_memory().unwrap();
    let card = ask(&store);
    store.withdraw_card(card).unwrap();
    assert_eq!(refusal(&store, card, "ada", 1), "withdrawn");
}

#[test]
fn a_run_is_interrupted_only_once_its_lock_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store.sqlite");
    let (store, other) = (Store::open(&path).unwrap(), Store::open(&path).unwrap());
    let new = NewRun {
        skill: "s",
        procedure: "p",
        title: "T",
        model: None,
        user: "ada",
        agent: None,
        invocation: "{}",
        undo_key: "k",
    };
    let (run, lock) = (store.open_run(&new, at(0)).unwrap(), store.lock_run("first".into()).unwrap());
    let (status, state, result) = (RunStatus::Running, Some("{}".into()), "{\"saved\":true}".into());
    store
        .advance_run(
            run,
            &RunProgress {
                status,
                effect: Default::default(),
                record: Some(1),
                message: None,
                lock: Some(&lock),
                state,
                result,
            },
        )
        .unwrap();
    let seen_by_other = || {
        other.mark_interrupted_runs().unwrap();
        other.stored_run(run).unwrap().unwrap()
    };

    assert_eq!(seen_by_other().summary.status, RunStatus::Running);
    drop(lock);
    let stored = seen_by_other();
    assert_eq!(
        (stored.summary.status, stored.state, &*stored.result),
        (RunStatus::Interrupted, None, "{\"saved\":true}")
    );
}
