//! A run whose process dies, or whose store is full, read-only, locked, damaged or too new.
#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Command, Output, Stdio};
use std::thread;
use std::time::Duration;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::Greenroom;

const STORE: &str = ".greenroom/store.sqlite";
const ANSWER: [&str; 4] = ["--json", "answer", "1", "accept"];
/// The customer's days to pay, which the sample starts at 30, count the effects too.
const DAYS: i64 = 30;

/// Card 1 waits on a run that adds a day to pay so many times, saving after each.
fn waiting_run(saves: i64) -> Greenroom {
    let greenroom = Greenroom::sample();
    let steps = "    - set: { paymentDays: \"eval: paymentDays + 1\" }\n    - save: true\n".repeat(saves as usize);
    let procedure = format!("stall:\n  title: Stall\n  action: trade.customers\n  steps:\n{steps}");
    greenroom.write("skills/customers/procedures.yaml", &procedure);
    assert_eq!(greenroom.json(&["run", "stall", "--id", "1"])["status"], "suspended");
    greenroom
}

fn customer(greenroom: &Greenroom) -> Value {
    greenroom.json(&["record", "Customer", "1"])
}

/// Checks that the store is whole and tells the truth about the run, and that a second answer doubles nothing.
/// Gives the status in which the run was found, and how many saves it had made.
fn aftermath(greenroom: &Greenroom, saves: i64) -> (String, i64) {
    let store = Connection::open(greenroom.path(STORE)).expect("the store opens");
    assert_eq!(store.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).as_deref(), Ok("ok"));
    let (run, found) = (greenroom.json(&["runs", "1"]), customer(greenroom));
    let made = found["paymentDays"].as_i64().expect("a number") - DAYS;
    let status = run["status"].as_str().expect("a status");
    assert_eq!(found["version"], made, "each save is whole");
    assert_eq!(run["changes"]["paymentDays"].as_i64().unwrap_or(DAYS), DAYS + made, "the run lists what it saved");

    let again = greenroom.run(&ANSWER);
    match status {
        "suspended" => assert_eq!((made, again.status), (0, 0), "{again:?}"),
        "interrupted" | "done" => assert!(again.stdout.contains("already_answered"), "{again:?}"),
        other => panic!("the run was left {other}: {}", run["message"]),
    }
    assert_eq!(customer(greenroom)["paymentDays"], DAYS + if status == "interrupted" { made } else { saves });
    (status.to_owned(), made)
}

/// The same command, started by another program.
fn through(program: &[&str], command: &Command) -> Output {
    let mut outer = Command::new(program[0]);
    outer.args(&program[1..]).arg(command.get_program()).args(command.get_args());
    outer.current_dir(command.get_current_dir().expect("a folder")).output().expect("it starts")
}

/// Answers again and again from the same store, each time letting its log grow a little further before a write fails.
/// `signal` is the shell's trap for that write: by default the system kills the process there.
fn cut_at_each_write(signal: &str, check: impl Fn(&Output, &str)) {
    const SAVES: i64 = 3;
    let greenroom = waiting_run(SAVES);
    let pristine = fs::read(greenroom.path(STORE)).expect("the store reads");
    let mut found = BTreeSet::new();
    for blocks in (8..).step_by(24) {
        fs::remove_dir_all(greenroom.path(".greenroom")).expect("the store is removed");
        greenroom.write(STORE, "");
        fs::write(greenroom.path(STORE), &pristine).expect("the store is written");
        let limited = format!("trap {signal} XFSZ; ulimit -c 0; ulimit -f {blocks}; exec \"$0\" \"$@\"");

        let output = through(&["sh", "-c", &limited], &greenroom.command(&ANSWER));

        let (status, made) = aftermath(&greenroom, SAVES);
        check(&output, &status);
        found.insert((made, status.clone()));
        if status == "done" {
            break;
        }
    }
    // Whether a cut falls between the last save and the run's end depends on how the pages are laid out.
    found.remove(&(SAVES, "interrupted".to_owned()));
    let found: Vec<_> = found.iter().map(|(made, status)| format!("{made} {status}")).collect();
    assert_eq!(found, ["0 suspended", "1 interrupted", "2 interrupted", "3 done"]);
}

#[test]
fn a_process_that_dies_within_any_commit_leaves_the_store_whole_and_doubles_nothing() {
    cut_at_each_write("-", |output, status| assert!(output.status.code().is_none() || status == "done", "{output:?}"));
}

#[test]
fn a_disk_that_fills_at_any_commit_loses_nothing_and_says_how_far_the_run_got() {
    cut_at_each_write("''", |output, status| {
        let said: Value = serde_json::from_slice(&output.stdout).unwrap();
        if status == "suspended" {
            assert_eq!(said["error"]["code"], "store_unwritable", "{said}");
            assert!(said["error"]["message"].as_str().unwrap().contains("free space"));
        } else {
            assert_eq!(said["status"], status, "{said}");
        }
    });
}

#[test]
fn a_process_that_is_killed_at_any_moment_repeats_no_step() {
    const SAVES: i64 = 40;
    for cut in (0..SAVES).step_by(5) {
        let greenroom = waiting_run(SAVES);
        let store = Connection::open(greenroom.path(STORE)).unwrap();
        let commits = || store.query_row("SELECT count(*) FROM undo_changes", [], |row| row.get::<_, i64>(0)).unwrap();
        let mut process = greenroom.command(&ANSWER).stdout(Stdio::null()).spawn().unwrap();
        while commits() < cut && process.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_micros(200));
        }

        process.kill().unwrap();
        process.wait().unwrap();

        assert!(aftermath(&greenroom, SAVES).1 >= cut);
    }
}

#[track_caller]
fn assert_refused(stdout: &[u8], code: &str, way_out: &str) {
    let said: Value = serde_json::from_slice(stdout).expect("JSON");
    assert_eq!(said["error"]["code"], code, "{said}");
    assert!(said["error"]["message"].as_str().is_some_and(|message| message.contains(way_out)), "{said}");
}

#[test]
fn in_a_read_only_folder_the_card_keeps_waiting() {
    let greenroom = waiting_run(1);
    let folder = greenroom.path(".greenroom");
    // Permissions bind root only once it has given up its right to override them.
    let is_root = fs::metadata(&folder).unwrap().uid() == 0;
    let plainly: &[&str] = if is_root { &["setpriv", "--bounding-set=-dac_override"] } else { &["env"] };

    fs::set_permissions(&folder, Permissions::from_mode(0o555)).unwrap();
    let output = through(plainly, &greenroom.command(&ANSWER));
    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();

    assert_refused(&output.stdout, "store_unwritable", "permissions");
    assert_eq!(aftermath(&greenroom, 1).0, "suspended");
}

#[test]
fn a_locked_store_is_still_read_and_its_card_keeps_waiting() {
    let greenroom = waiting_run(1);
    let other = Connection::open(greenroom.path(STORE)).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();

    assert_eq!(greenroom.json(&["inbox"])["cards"][0]["id"], 1);
    assert_refused(greenroom.run(&ANSWER).stdout.as_bytes(), "store_locked", "try again");

    drop(other);
    assert_eq!(aftermath(&greenroom, 1).0, "suspended");
}

#[test]
fn a_damaged_or_newer_store_is_named_and_left_as_it_is() {
    let greenroom = waiting_run(1);
    let whole = fs::read(greenroom.path(STORE)).unwrap();
    let overwritten = |from: usize, to: usize| [&whole[..from], &vec![b'x'; to - from], &whole[to..]].concat();
    // Byte 63 ends the header's `user_version`.
    let faults = [
        (overwritten(0, 16), "store_damaged", "move it away"),
        (whole[..whole.len() / 2].to_vec(), "store_damaged", "move it away"),
        (overwritten(4096, whole.len()), "store_damaged", "move it away"),
        (overwritten(63, 64), "store_newer", "upgrade Greenroom"),
    ];
    for (bytes, code, way_out) in faults {
        fs::write(greenroom.path(STORE), &bytes).unwrap();

        for args in [&ANSWER[..], &["--json", "run", "stall", "--id", "1", "--yes"], &["--json", "inbox"]] {
            assert_refused(greenroom.run(args).stdout.as_bytes(), code, way_out);
        }

        assert!(fs::read(greenroom.path(STORE)).unwrap() == bytes, "the {code} file was changed");
        assert_eq!(greenroom.json(&["--store", "other.sqlite", "record", "Customer", "1"])["paymentDays"], json!(DAYS));
    }
}

#[test]
fn every_write_to_a_locked_store_has_the_same_code() {
    let greenroom = Greenroom::sample();
    greenroom.json(&["do", "records/update", r#"{"model": "Tax", "id": 1, "values": {"name": "Food"}}"#]);
    greenroom.json(&["--agent", "buyer", "--as", "iris", "do", "products/raise_prices", r#"{"percent": 10}"#]);
    greenroom.write("taxes.csv", "code,name,rate\nNEW,New,1\n");
    let other = Connection::open(greenroom.path(STORE)).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();

    let calls: [&[&str]; 5] = [
        &["answer", "1", "accept", "--as", "iris"],
        &["undo"],
        &["do", "records/reset"],
        &["import", "taxes.csv", "--model", "Tax"],
        &["do", "rooms/open", r#"{"playbook": "restock-cafe", "people": {"owner": "maya"}}"#],
    ];
    let processes = calls.map(|args| greenroom.command(args).arg("--json").stdout(Stdio::piped()).spawn().unwrap());

    for process in processes {
        assert_refused(&process.wait_with_output().unwrap().stdout, "store_locked", "try again");
    }
}

#[test]
fn a_read_of_a_locked_store_is_logged_once_the_writer_has_finished() {
    let greenroom = waiting_run(1);
    let other = Connection::open(greenroom.path(STORE)).unwrap();
    let logged = || {
        let sql = "SELECT count(*) FROM activity WHERE summary LIKE '%records/read%'";
        other.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap()
    };

    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    customer(&greenroom);
    other.execute_batch("ROLLBACK").unwrap();
    assert_eq!(logged(), 0);

    greenroom.json(&["inbox"]);
    greenroom.json(&["inbox"]);
    assert_eq!(logged(), 1);
}
