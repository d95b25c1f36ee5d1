//! Random guards against random `showIf`s. The proof's answer is compared with what the two interpreters make of every
//! record of a grid, whose values are finer than the literals that the expressions use.

use std::collections::BTreeMap;
use std::fs;

use greenroom_access::{Agents, Users};
use greenroom_application::Application;
use greenroom_procedures::{GuardVerdict, check, read, translate};
use greenroom_runtime::{Record, Request, Setting, StandIns};
use greenroom_script::{ClientScope, Dialect, Script};
use greenroom_source::SourceFile;
use greenroom_store::Store;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::support::{fixtures, load};

const CASES: usize = 400;

/// A field or two, their values, and the tests that each language can make of them.
#[derive(Debug, Clone)]
struct Topic {
    records: Vec<Value>,
    client: Vec<String>,
    server: Vec<String>,
}

/// In a test, `?` stands for each comparison, `~` for each equality and `#` for each number.
fn topic(records: Vec<Value>, shared: &str, client: &str, server: &str) -> Topic {
    let expand = |own: &str| {
        let mut tests: Vec<String> =
            shared.split(';').chain(own.split(';')).map(|test| test.trim().to_owned()).collect();
        let marks: [(&str, &[&str]); 3] = [
            (" ? ", &[" == ", " != ", " < ", " <= ", " > ", " >= "]),
            (" ~ ", &[" == ", " != "]),
            ("#", &["-1", "0", "1", "1.5", "2"]),
        ];
        for (mark, words) in marks {
            let each = |test: &String| words.iter().map(|word| test.replace(mark, word)).collect::<Vec<_>>();
            tests = tests.iter().flat_map(each).collect();
        }
        tests
    };
    Topic { records, client: expand(client), server: expand(server) }
}

fn topics() -> Vec<Topic> {
    let field = |name: &str, values: Value| {
        values.as_array().expect("a list").iter().map(|value| json!({ name: value })).collect()
    };
    let amounts = ["-2.00", "-1.00", "0.00", "0.50", "1.00", "1.20", "1.50", "2.00", "3.00"];
    let pairs = amounts.iter().flat_map(|price| amounts.map(|deposit| json!({ "price": price, "deposit": deposit })));
    let patrons = [false, true]
        .iter()
        .flat_map(|barred| (-2..4).map(move |visits| json!({ "barred": barred, "visits": visits })));
    vec![
        topic(
            field("paid", json!([false, true])),
            "paid; paid ~ false; paid ~ null",
            "paid === true; paid == 1",
            "paid ?: false",
        ),
        topic(
            field("gift", json!([null, false, true])),
            "gift; gift ~ false; gift ~ null",
            "gift !== false",
            "gift in [null, true]",
        ),
        topic(
            field("phase", json!([null, "HELD", "SOLD", "VOID"])),
            "phase; phase ~ 'HELD'; phase ~ null",
            "phase ~ 'SOLD'; phase ~ 'GONE'; ['HELD', 'VOID'].includes(phase)",
            "phase ~ Phase.HELD; Phase.SOLD ~ phase; phase in [Phase.HELD, Phase.VOID]; phase.name() == 'HELD'",
        ),
        topic(
            field("tier", json!([-2, -1, 0, 1, 2, 3])),
            "tier; tier ? #; # ? tier; tier ~ '1'",
            "[1, 2].indexOf(tier) ? #; $contains([0, 2], tier); tier === '1'",
            "tier in [1, 2]; tier in [1L]; [0, 2].contains(tier); tier ~ BookingRepository.TIER_STALLS",
        ),
        topic(
            field("rank", json!([null, -2, -1, 0, 1, 2, 3])),
            "rank; rank ? #; rank ~ null",
            "$number(rank) ? #; $number(rank)",
            "rank !in [null, 1]",
        ),
        topic(
            field("code", json!([null, "", "0", "a", "b", "it's"])),
            "code; code ~ 'a'; code ~ ''; code ~ null; code ~ \"it's\"; code ~ 0",
            "code === 'b'",
            "code in ['a', 'b']",
        ),
        topic(
            pairs.collect(),
            "price; price ? #; price ? deposit; deposit ? 1",
            "$number(price); $number(price) ? deposit; price === 1",
            "price in [1]; price > 0 ?deposit > 1: deposit < 1",
        ),
        topic(
            field("seats", json!([null, [], [{}], [{}, {}], [{}, {}, {}]])),
            "seats; seats ~ null",
            "seats.length; seats.length ? #",
            "seats.isEmpty(); seats?.isEmpty(); seats.size() ? #; seats?.size() ? #",
        ),
        topic(
            field("patron", patrons.chain([Value::Null]).collect()),
            "patron; patron.barred; patron?.barred ~ false; patron.visits ? #",
            "$get('patron.visits') ? #; patron.barred ~ null",
            "patron?.visits ? #; patron?.barred",
        ),
    ]
}

fn expression(tests: Vec<Vec<String>>) -> impl Strategy<Value = String> {
    select(tests).prop_flat_map(select).prop_recursive(3, 6, 2, |inner| {
        prop_oneof![
            inner.clone().prop_map(|part| format!("!({part})")),
            (inner.clone(), select(vec!["&&", "||"]), inner).prop_map(|(a, word, b)| format!("({a}) {word} ({b})")),
        ]
    })
}

/// The records, a guard and a `showIf`.
fn case() -> impl Strategy<Value = (Vec<Record>, String, String)> {
    subsequence(topics(), 1..=2).prop_flat_map(|chosen| {
        let blank = vec![Record::from_iter([("id".to_owned(), json!(1))])];
        let records = chosen.iter().fold(blank, |records, topic| {
            let with = |record: &Record, more: &Value| {
                record.clone().into_iter().chain(more.as_object().cloned().expect("a map")).collect()
            };
            records.iter().flat_map(|record| topic.records.iter().map(move |more| with(record, more))).collect()
        });
        let (server, client) = chosen.into_iter().map(|topic| (topic.server, topic.client)).unzip();
        (Just(records), expression(server), expression(client))
    })
}

/// The theatre, with a button for each expression.
fn application(expressions: impl Iterator<Item = String>) -> Application {
    let escaped = |text: String| text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let buttons =
        expressions.enumerate().map(|(index, text)| format!(r#"<button name="b{index}" showIf="{}"/>"#, escaped(text)));
    let (folder, panel) =
        (tempfile::tempdir().expect("a folder"), format!("<panel>{}</panel></form>", buttons.collect::<String>()));
    for kind in ["domains", "views"] {
        let xml = fs::read_to_string(fixtures().join("theatre").join(kind).join("Booking.xml")).expect("the fixture");
        fs::create_dir(folder.path().join(kind)).expect("a folder");
        fs::write(folder.path().join(kind).join("Booking.xml"), xml.replace("</form>", &panel)).expect("a file");
    }
    load(folder.path().to_owned())
}

/// A counterexample's values as a record. A field that it leaves free keeps the value that it has in `base`.
fn example_record(base: &Record, example: impl IntoIterator<Item = (String, Value)>) -> Record {
    let mut record = Value::Object(base.clone());
    for (path, value) in example {
        match path.split_once('.') {
            Some((list, "size()")) => record[list] = vec![json!({}); value.as_u64().expect("a size") as usize].into(),
            Some((owner, name)) => record[owner][name] = value,
            None if value.is_object() && path == "seats" => record[path] = json!([]),
            None if value.is_object() => record[path] = json!({ "barred": false, "visits": 0 }),
            None if ["price", "deposit"].contains(&&*path) => record[path] = value.to_string().into(),
            None => record[path] = value,
        }
    }
    record.as_object().cloned().expect("a map")
}

#[test]
fn proofs_agree_with_the_interpreters_on_every_record() {
    let (mut runner, strategy) = (TestRunner::deterministic(), case());
    let count = std::env::var("PROPTEST_CASES").map_or(CASES, |count| count.parse().unwrap());
    let cases: Vec<_> = (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    let application = application(cases.iter().map(|(_, _, shown)| shown.clone()));
    let (store, stand_ins) = (Store::in_memory().unwrap(), StandIns::default());
    let actor = Users::default().actor(None, &Agents::default(), None).unwrap();
    let now = "2026-03-02T10:00:00+00:00[UTC]".parse().unwrap();
    let request = Request::new(Setting::new(&application, &stand_ins, &store, &actor, now));
    let on_server = |text: &str, record: &Record| {
        let value = request.groovy(&request.context("Booking", record.clone()).unwrap(), text);
        value.ok().map(|value| value.is_truthy())
    };

    let mut verdicts = BTreeMap::new();
    for (index, (records, guard, shown)) in cases.iter().enumerate() {
        let file = json!({ "p": { "title": "T", "action": "bookings", "when": guard, "steps": [{ "click": format!("b{index}") }] } });
        let procedures = read(&SourceFile::detached("procedures.yaml", file.to_string())).unwrap();
        let checked = check(&procedures[0], &application, &stand_ins);
        let about = format!("when: {guard}\nshowIf: {shown}");
        let (proof, form) = (checked.proofs.first().expect(&about), checked.form().unwrap());
        *verdicts.entry(proof.verdict).or_insert(0) += 1;

        let script = Script::parse(Dialect::Client, shown).unwrap();
        let is_shown = |record: &Record| script.holds_on_client(&ClientScope::new(record)).unwrap();
        let slips_through = |record: &Record| !is_shown(record) && on_server(guard, record) == Some(true);
        match proof.verdict {
            GuardVerdict::Covered => assert_eq!(records.iter().find(|record| slips_through(record)), None, "{about}"),
            GuardVerdict::NotCovered => {
                let example = example_record(&records[0], proof.example.clone());
                assert!(slips_through(&example), "{about}\n{example:?} is no counterexample");
            }
            GuardVerdict::CannotTell => {}
        }
        let code = form.button(&format!("b{index}"))[0].client_expression("showIf").unwrap();
        let Ok(groovy) = translate(&application, form, code) else { continue };
        for record in records {
            assert_eq!(on_server(&groovy, record), Some(is_shown(record)), "{about}\nas {groovy}\non {record:?}");
            let is_mended = |clause: &String| {
                is_shown(record) || on_server(&format!("({guard}) && ({clause})"), record) != Some(true)
            };
            assert!(proof.clause.iter().all(is_mended), "{about}\nwith {:?}\non {record:?}", proof.clause);
        }
    }
    println!("{verdicts:?}");
    assert!(
        [GuardVerdict::Covered, GuardVerdict::NotCovered].iter().all(|sure| verdicts[sure] > count / 10),
        "{verdicts:?}"
    );
}
