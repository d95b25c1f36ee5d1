//! What a command prints: never lost in silence, never more than text, and never a false all-clear.

use std::fs;

use crate::support::Greenroom;

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_fails_the_command() {
    let greenroom = Greenroom::sample();
    for args in [&["--json", "record", "Order", "1"][..], &["check"], &["--help"], &["completions", "bash"]] {
        let output = greenroom.command(args).stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();

        assert_eq!(output.status.code(), Some(1), "{args:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("the output cannot be written"), "{output:?}");
    }
}

#[test]
fn rare_characters_survive_a_saved_test_and_its_junit_report() {
    let greenroom = Greenroom::sample();
    greenroom.json(&["run", "put_on_hold", "--id", "1", "--input", "reason=x\u{2028}y\u{85}z", "--yes"]);
    let saved = greenroom.json(&["do", "tests/save", "{\"from\": {\"run\": 1}, \"name\": \"odd \u{ffff}\"}"]);

    let run = greenroom.json(&["test", "odd \u{ffff}", "--junit", "report.xml"]);

    assert_eq!(run["tests"][0]["passed"], true);
    assert!(greenroom.read(saved["result"]["location"]["file"].as_str().unwrap()).contains(r#""x\u2028y\u0085z""#));
    assert!(greenroom.read("report.xml").contains("odd \u{fffd}"));
}

#[cfg(unix)]
#[test]
fn neither_a_name_nor_a_line_of_source_drives_the_terminal() {
    let greenroom = Greenroom::sample();
    greenroom.write("skills/e\x1b[2J\x1b[8m/SKILL.md", "---\nname: e # \u{202e}\ndescription: A skill.\n---\n");

    let output = greenroom.command(&["check"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();

    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(shown.contains("\x1b[") && shown.contains("e\u{fffd}[2J"), "{shown:?}");
    assert!(["\x1b[2J", "\x1b[8m", "\u{202e}"].iter().all(|control| !shown.contains(control)), "{shown:?}");
}

#[test]
fn no_report_is_clear_while_procedures_cannot_be_loaded() {
    let faults: [(&str, &[u8]); 4] = [
        ("procedures.yaml", b"a: [\n"),
        ("procedures.yaml", b"a: { title: A, action: trade.customers, stepps: [] }\n"),
        ("procedures.yaml", b"# caf\xe9\n"),
        ("SKILL.md", b"---\n[\n---\n"),
    ];
    for (name, contents) in faults {
        let (greenroom, file) = (Greenroom::sample(), format!("skills/customers/{name}"));
        greenroom.json(&["review"]);
        let accepted = greenroom.read("review.lock.yaml");
        fs::write(greenroom.path(&file), contents).unwrap();

        let reports: [(&[&str], i32); 6] = [
            (&["review"], 1),
            (&["review", "--accept"], 1),
            (&["test", "skills/orders", "--coverage"], 1),
            (&["inbox", "--questions"], 1),
            (&["inbox"], 0),
            (&["stand-ins"], 1),
        ];
        for (args, status) in reports {
            let said = greenroom.run(args);
            assert!(said.stdout.contains(&file) && !said.stdout.contains("Nothing has changed"), "{said:#?}");
            assert!(!said.stdout.contains("None of them stops a run"), "{said:#?}");
            assert_eq!(greenroom.json_with_status(status, args)["unloaded"][0]["file"], file.as_str());
        }
        assert_eq!(greenroom.read("review.lock.yaml"), accepted);
    }
}

#[test]
fn a_procedure_in_a_file_that_cannot_be_parsed_is_not_called_unknown() {
    let (greenroom, file) = (Greenroom::sample(), "skills/orders/procedures.yaml");
    greenroom.write(file, &(greenroom.read(file) + "\nbroken: [\n"));
    let error = |args: &[&str]| greenroom.json_with_status(1, args)["error"]["message"].to_string();

    for name in ["confirm_order", "orders/confirm_order"] {
        for args in [&["review", "--accept", name][..], &["stand-ins", name]] {
            assert!(error(args).contains(&format!("{file} cannot be parsed")), "{}", error(args));
        }
    }
    assert!(error(&["review", "--accept", "never_written"]).contains("no enabled skill has"));
    assert_eq!(greenroom.json(&["stand-ins", "--skill", "customers"])["unloaded"], serde_json::json!([]));
}

#[test]
fn a_skill_that_is_switched_off_is_left_out_on_purpose() {
    let greenroom = Greenroom::sample();
    greenroom.json(&["do", "skills/enable", r#"{"name": "customers", "enabled": false}"#]);
    greenroom.write("skills/customers/procedures.yaml", "a: [\n");

    assert_eq!(greenroom.json(&["review"])["unloaded"], serde_json::json!([]));
}
