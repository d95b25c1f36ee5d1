use greenroom_tests::model_server::{ModelServer, Reply};
use serde_json::json;

use crate::support::{Greenroom, Output};

const KEY: &str = "sk-test-0123456789";
const SECRET: &str = "GREENROOM_PROVIDER_MOCK_SECRET";
const URL: &str = "GREENROOM_PROVIDER_MOCK_URL";
const CHAT: [&str; 6] = ["--as", "nora", "--agent", "order-desk", "chat", "confirm the Copper Kettle's order"];

fn confirming() -> [Reply; 2] {
    [Reply::call("run_procedure", json!({ "procedure": "confirm_order", "id": 1 })), Reply::text("It is confirmed.")]
}

fn sample(server: &ModelServer, format: &str) -> Greenroom {
    let greenroom = Greenroom::sample();
    greenroom.write("ai/providers/mock.yaml", &server.provider_file(format));
    greenroom
}

fn run(greenroom: &Greenroom, args: &[&[&str]], variables: &[(&str, &str)]) -> Output {
    let mut command = greenroom.command(&args.concat());
    let output =
        command.env("GREENROOM_KEYCHAIN", "off").envs(variables.iter().copied()).output().expect("greenroom is built");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Output {
        status: output.status.code().expect("greenroom was not killed"),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

#[test]
fn nothing_is_sent_until_the_user_gives_the_address_and_then_the_card_waits() {
    let server = ModelServer::start(confirming());
    let (greenroom, address) = (sample(&server, "CUSTOM"), server.address());
    assert!(run(&greenroom, &[&["providers"]], &[]).stdout.contains(&address));
    let unasked = run(&greenroom, &[&CHAT], &[]);
    assert!(unasked.status == 2 && unasked.stderr.contains(&format!("--address {address}")), "{unasked:#?}");
    let other = format!("{address}/other");
    assert_eq!(run(&greenroom, &[&CHAT, &["--address", &other]], &[]).status, 1);
    assert!(server.received().is_empty());

    let asked = run(&greenroom, &[&CHAT, &["--address", &address]], &[]);
    assert!(asked.status == 0 && asked.stdout.contains("greenroom answer 1 accept --as nora"), "{asked:#?}");
    assert_eq!(greenroom.json(&["record", "Order", "1"])["status"], "DRAFT");
}

#[test]
fn a_key_goes_only_to_the_address_that_it_is_for() {
    let server = ModelServer::start([Reply::text("Hello."), Reply::text("Hello.")]);
    let (greenroom, address) = (sample(&server, "OPENAI"), server.address());
    let unbound = run(&greenroom, &[&CHAT, &["--address", &address]], &[(SECRET, KEY)]);
    assert!(unbound.status == 1 && unbound.stderr.contains(URL) && !unbound.stderr.contains(KEY), "{unbound:#?}");
    assert!(server.received().is_empty());

    assert_eq!(run(&greenroom, &[&CHAT, &["--address", &address]], &[("OPENAI_API_KEY", KEY)]).stdout, "Hello.\n");
    assert!(!format!("{:?}", server.received()).contains(KEY));
    assert_eq!(run(&greenroom, &[&CHAT], &[(SECRET, KEY), (URL, &address)]).status, 0);
    assert_eq!(server.received()[1].headers["authorization"], format!("Bearer {KEY}"));
}

#[test]
fn a_failure_is_printed_and_fails_the_command() {
    let server = ModelServer::start([Reply::rate_limit(30)]);
    let failed = run(&sample(&server, "CUSTOM"), &[&CHAT, &["--address", &server.address()]], &[]);
    assert!(failed.status == 1 && failed.stderr.contains("Try again in 30 s"), "{failed:#?}");
}

#[test]
fn a_saved_chat_is_skipped_until_the_tests_are_given_a_model() {
    let server = ModelServer::start(confirming());
    let (greenroom, address) = (sample(&server, "CUSTOM"), server.address());
    let chat = run(&greenroom, &[&CHAT, &["--address", &address, "--yes", "--save-test"]], &[]);
    assert!(chat.stdout.contains("It is confirmed.\nSaved as a test at skills/orders/tests.yaml"), "{chat:#?}");

    let test = ["test", "Copper Kettle's order", "--junit", "report.xml"];
    let skipped = run(&greenroom, &[&test], &[(URL, &address)]);
    assert!(skipped.status == 0 && skipped.stdout.contains("1 skipped"), "{skipped:#?}");
    assert!(greenroom.read("report.xml").contains("<skipped"));
    assert_eq!(server.received().len(), 2);

    let outcomes = [
        (confirming().to_vec(), 0, "ok", "</testsuite>"),
        (vec![Reply::text("No.")], 1, "Agent: No.", "<failure"),
        (vec![Reply::error(500, "Down.")], 1, "1 error", "<error"),
    ];
    for (script, status, printed, reported) in outcomes {
        server.then(script);
        let played = run(&greenroom, &[&test, &["--model", "mock/small", "--address", &address]], &[]);
        assert!(played.status == status && played.stdout.contains(printed), "{played:#?}");
        assert!(greenroom.read("report.xml").contains(reported));
    }
}
