//! Servers and their secrets, against scripted faults.

mod production;
mod real_server;

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use greenroom_tests::scripted_server::{Reply, Request, ScriptedServer};
use serde_json::{Value, json};

use crate::support::Greenroom;

const KEY: &str = "0123456789abcdef-not-for-any-file";

/// The sample, with a server `staging` whose secret is in the environment.
struct Staging {
    greenroom: Greenroom,
    url: String,
    secret: String,
}

impl Staging {
    fn at(url: &str, secret: &str, options: &[&str]) -> Self {
        let staging = Self { greenroom: Greenroom::sample(), url: url.to_owned(), secret: secret.to_owned() };
        staging.json(0, &[&["server", "add", "staging", url], options].concat());
        staging
    }

    /// On the real clock, as a server is.
    #[track_caller]
    fn text(&self, status: i32, args: &[&str]) -> String {
        let mut command = std::process::Command::new(crate::support::binary());
        command.args(args).current_dir(self.greenroom.path("")).stdin(std::process::Stdio::null());
        command.env("GREENROOM_KEYCHAIN", "off").env("GREENROOM_SERVER_STAGING_URL", &self.url);
        let output = command.env("GREENROOM_SERVER_STAGING_SECRET", &self.secret).output().expect("it runs");
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert_eq!(output.status.code(), Some(status), "{args:?}: {stdout}{stderr}");
        assert!(!format!("{stdout}{stderr}").contains(&self.secret), "the secret was printed: {stdout}{stderr}");
        stdout
    }

    #[track_caller]
    fn json(&self, status: i32, args: &[&str]) -> Value {
        serde_json::from_str(&self.text(status, &[&["--json"], args].concat())).expect("one JSON value")
    }

    /// The message of an error that must have this code.
    #[track_caller]
    fn error(&self, code: &str, args: &[&str]) -> String {
        let error = &self.json(1, args)["error"];
        assert_eq!(error["code"], code, "{error}");
        error["message"].as_str().expect("a message").to_owned()
    }

    fn assert_no_file_has_the_secret(&self) {
        fn check(path: &Path, secret: &[u8]) {
            if path.is_dir() {
                fs::read_dir(path).expect("a folder").flatten().for_each(|entry| check(&entry.path(), secret));
            } else {
                let bytes = fs::read(path).expect("a file");
                assert!(!bytes.windows(secret.len()).any(|part| part == secret), "{} has the secret", path.display());
            }
        }
        check(&self.greenroom.path(""), self.secret.as_bytes());
    }
}

const CHECK: [&str; 3] = ["server", "check", "staging"];

fn signed_in(_: &Request) -> Reply {
    Reply::json(json!({ "application": { "name": "Trade", "aopVersion": "8.1.1" }, "user": { "login": "admin" } }))
}

#[test]
fn nothing_is_contacted_until_asked_and_the_key_reaches_no_file() {
    let server = ScriptedServer::start(signed_in);
    let staging = Staging::at(&server.url, KEY, &["--tenant", "north"]);
    assert_eq!(staging.json(0, &["server", "list"])["servers"][0]["secret"], "environment");
    staging.json(0, &["server", "disposable", "staging", "--confirm", "staging"]);
    staging.json(0, &["check"]);
    staging.json(0, &["inbox"]);
    assert_eq!(server.requests().len(), 0);

    assert_eq!(staging.json(0, &CHECK), json!({ "login": "admin", "application": "Trade", "platform": "8.1.1" }));
    let request = &server.requests()[0];
    assert_eq!((request.header("api-key"), request.header("x-tenant-id")), (Some(KEY), Some("north")));

    let given = json!({ "server": "staging", "password": KEY, "keychain": true }).to_string();
    assert_eq!(staging.json(0, &["do", "servers/set_secret", &given])["result"]["server"]["secret"], "memory");
    staging.json(0, &["bundle", "export", "bundle.zip"]);
    staging.assert_no_file_has_the_secret();
}

#[test]
fn an_address_that_would_expose_the_secret_is_refused() {
    let staging = Staging { greenroom: Greenroom::empty(), url: String::new(), secret: KEY.to_owned() };
    for (url, reason) in [
        ("http://erp.invalid", "Plain HTTP"),
        ("http://localhost.invalid", "Plain HTTP"),
        (&format!("https://admin:{KEY}@erp.invalid"), "must not hold a login"),
        ("ftp://erp.invalid", "https://"),
    ] {
        assert!(staging.error("invalid_address", &["server", "add", "staging", url]).contains(reason), "{url}");
    }
    staging.error("invalid_name", &["server", "add", "../staging", "https://erp.invalid"]);
    staging.assert_no_file_has_the_secret();

    let pasted = staging.json(0, &["server", "add", "other", " erp.invalid/axelor/#/ds/orders/list/1 "]);
    assert_eq!(pasted["url"], "https://erp.invalid/axelor");
}

#[test]
fn a_secret_does_not_follow_its_server_to_another_address() {
    let (first, second) = (ScriptedServer::start(signed_in), ScriptedServer::start(signed_in));
    let staging = Staging::at(&first.url, KEY, &[]);
    let file = ".greenroom/servers.json";
    staging.greenroom.write(file, &staging.greenroom.read(file).replace(&first.url, &second.url));

    assert!(staging.error("no_secret", &CHECK).contains("GREENROOM_SERVER_STAGING_URL"));
    assert_eq!(second.requests().len(), 0);
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = ScriptedServer::start(signed_in);
    let location = format!("location: {}/callback", elsewhere.url);
    let server = ScriptedServer::start(move |_| Reply::http(307, &[&location], ""));
    for options in [&[][..], &["--login", "admin"]] {
        let message = Staging::at(&server.url, KEY, options).error("bad_reply", &CHECK);
        assert!(message.contains(&format!("redirects to {}", elsewhere.url)), "{message}");
    }
    assert_eq!(elsewhere.requests().len(), 0);
}

#[test]
fn each_fault_has_its_own_message() {
    type Script = fn(&Request) -> Reply;
    let faults: [(Script, &str, &str); 6] = [
        (|_| Reply::http(200, &[], "<html>Sign in to the proxy</html>"), "bad_reply", "a web page (HTTP 200"),
        (|_| Reply::http(502, &[], "\n<h1>Bad Gateway</h1>"), "bad_reply", "a web page (HTTP 502"),
        (|_| Reply::http(401, &[], ""), "sign_in_failed", "did not accept the API key"),
        (|_| Reply::json(json!({ "hello": "world" })), "bad_reply", "not what Axelor sends"),
        (|_| Reply::HangUp, "bad_reply", "broke"),
        (
            |_| Reply::json(json!({ "status": -1, "data": { "message": format!("Bad {KEY}") } })),
            "server_refused",
            "Bad",
        ),
    ];
    for (script, code, words) in faults {
        let staging = Staging::at(&ScriptedServer::start(script).url, KEY, &[]);
        let message = staging.error(code, &CHECK);
        assert!(message.contains(words), "{message}");
        staging.assert_no_file_has_the_secret();
    }
    let silent = Staging::at(&ScriptedServer::start(|_| Reply::Silence).url, KEY, &["--timeout", "1"]);
    assert!(silent.error("bad_reply", &CHECK).contains("did not answer within 1 s"));
}

#[test]
fn a_lapsed_session_is_renewed_once() {
    let with_good_session = |good: usize| {
        let sessions = AtomicUsize::new(0);
        ScriptedServer::start(move |request| match request.path.as_str() {
            "/callback" => {
                let cookie = format!("set-cookie: JSESSIONID={}", sessions.fetch_add(1, Ordering::Relaxed) + 1);
                Reply::http(200, &[&cookie], "{}")
            }
            _ if request.header("cookie") == Some(&format!("JSESSIONID={good}")) => signed_in(request),
            _ => Reply::http(401, &[], "<html></html>"),
        })
    };
    assert_eq!(Staging::at(&with_good_session(2).url, KEY, &["--login", "admin"]).json(0, &CHECK)["login"], "admin");

    let forgetful = with_good_session(0);
    assert!(Staging::at(&forgetful.url, KEY, &["--login", "admin"]).error("sign_in_failed", &CHECK).contains("lapsed"));
    assert_eq!(forgetful.requests().len(), 4);
}

#[cfg(target_os = "linux")]
#[test]
fn a_certificate_that_no_one_vouches_for_is_refused() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().expect("a temporary folder");
    let openssl = |arguments: &str| {
        let mut command = Command::new("openssl");
        command.args(arguments.split(' ')).current_dir(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        command.spawn().expect("openssl is installed")
    };
    let making = "req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
                  -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    assert!(openssl(making).wait().expect("it ends").success());
    let mut server = openssl("s_server -www -naccept 1 -accept 127.0.0.1:0 -key key.pem -cert cert.pem");
    let mut lines = BufReader::new(server.stdout.take().expect("its output")).lines().map_while(Result::ok);
    let address = lines.find_map(|line| Some(line.strip_prefix("ACCEPT ")?.to_owned())).expect("it listens");

    let message = Staging::at(&format!("https://{address}"), KEY, &[]).error("server_unreachable", &CHECK);
    server.wait().expect("it ends after one connection");
    assert!(message.contains("certificate"), "{message}");
}

#[test]
fn only_a_person_verifies_and_only_on_a_server_whose_name_they_typed() {
    let server = ScriptedServer::start(signed_in);
    let staging = Staging::at(&server.url, KEY, &[]);
    let verify = ["verify", "confirm_order", "--id", "1", "--on", "staging"];
    let mark = ["server", "disposable", "staging", "--confirm", "staging"];

    staging.error("not_disposable", &verify);
    staging.json(2, &mark[..3]);
    staging.error("not_confirmed", &["server", "disposable", "staging", "--confirm", "yes"]);
    staging.error("denied", &[&mark[..], &["--agent", "order-desk"]].concat());
    staging.error("not_disposable", &verify);

    staging.json(0, &mark);
    staging.error("denied", &[&verify[..], &["--agent", "order-desk"]].concat());
    let offered = staging.text(0, &["--json", "actions"]);
    assert!(!offered.contains("verify") && !offered.contains("servers"), "{offered}");

    // The mark belongs to the server, not to its name.
    staging.json(0, &["server", "remove", "staging"]);
    staging.json(0, &["server", "add", "staging", &server.url]);
    staging.error("not_disposable", &verify);
    assert_eq!(server.requests().len(), 0);
}
