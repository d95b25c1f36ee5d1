mod shared_store;

use std::fs;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use greenroom_workbench::{Caller, Event, Options, Subscription, Watch, Workbench};
use serde_json::json;

use crate::support::{Workspace, write};

/// Only a broken watcher takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

struct Watched {
    workspace: Workspace,
    events: Receiver<Event>,
    _guards: (Subscription, Watch),
}

impl Watched {
    fn new(workspace: Workspace) -> Self {
        let (sender, events) = mpsc::channel();
        let subscription = workspace.workbench.subscribe(move |event| drop(sender.send(event.clone())));
        let watch = workspace.workbench.watch();
        Self { workspace, events, _guards: (subscription, watch) }
    }

    fn with_tea() -> Self {
        Self::new(Workspace::new(&[("skills/tea/SKILL.md", &skill("first"))]))
    }

    fn write(&self, name: &str, text: &str) {
        write(self.workspace.path(name), text);
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.workspace.path(from), self.workspace.path(to)).expect("it is renamed");
    }

    fn next<T>(&self, wanted: impl Fn(Event) -> Option<T>) -> T {
        std::iter::repeat_with(|| self.events.recv_timeout(PATIENCE).expect("an event"))
            .find_map(wanted)
            .expect("an event")
    }

    fn next_reload(&self) -> Vec<String> {
        self.next(|event| if let Event::Reloaded { files, .. } = event { Some(files) } else { None })
    }

    /// Waits until the skills, each as "name: description", are these.
    fn expect_skills(&self, expected: &[&str]) {
        let skills = || {
            let list = self.workspace.call("skills/list", json!({}));
            let line =
                |skill: &serde_json::Value| format!("{}: {}", skill["name"], skill["description"]).replace('"', "");
            list["skills"].as_array().expect("a list").iter().map(line).collect::<Vec<_>>()
        };
        while skills() != expected {
            self.next_reload();
        }
    }

    fn git(&self, args: &[&str]) {
        let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
        let output = Command::new("git").args(identity).args(args).current_dir(self.workspace.path("")).output();
        assert!(output.expect("git is installed").status.success(), "git {args:?}");
    }
}

fn skill(description: &str) -> String {
    format!("---\ndescription: {description}\n---\n")
}

#[test]
fn saving_in_place_or_by_rename_reloads_that_file_each_time() {
    let watched = Watched::with_tea();
    watched.write("skills/tea/SKILL.md", &skill("later"));
    assert_eq!(watched.next_reload(), ["skills/tea/SKILL.md"]);
    for description in ["third", "forth"] {
        watched.write("skills/tea/.SKILL.md.tmp", &skill(description));
        watched.rename("skills/tea/.SKILL.md.tmp", "skills/tea/SKILL.md");
        watched.expect_skills(&[&format!("tea: {description}")]);
    }
}

#[test]
fn folders_may_come_be_renamed_be_replaced_and_go() {
    let watched = Watched::new(Workspace::new(&[]));
    watched.write("skills/tea/SKILL.md", &skill("new"));
    watched.expect_skills(&["tea: new"]);

    watched.rename("skills/tea", "skills/chai");
    watched.expect_skills(&["chai: new"]);
    watched.write("skills/chai/SKILL.md", &skill("edited"));
    watched.expect_skills(&["chai: edited"]);

    fs::remove_dir_all(watched.workspace.path("skills")).unwrap();
    watched.write("skills/chai/SKILL.md", &skill("replaced"));
    watched.expect_skills(&["chai: replaced"]);
    watched.write("skills/chai/SKILL.md", &skill("still watched"));
    watched.expect_skills(&["chai: still watched"]);

    fs::remove_dir_all(watched.workspace.path("skills/chai")).unwrap();
    watched.expect_skills(&[]);
}

#[test]
fn a_checkout_is_followed_there_and_back() {
    let watched = Watched::with_tea();
    for args in
        [&["init", "-q", "-b", "one"][..], &["add", "."], &["commit", "-qm", "One"], &["checkout", "-qb", "two"]]
    {
        watched.git(args);
    }
    watched.git(&["rm", "-rq", "skills"]);
    watched.write("skills/cake/SKILL.md", &skill("baked"));
    watched.git(&["add", "."]);
    watched.git(&["commit", "-qm", "Two"]);
    watched.expect_skills(&["cake: baked"]);

    watched.git(&["checkout", "-q", "one"]);
    watched.expect_skills(&["tea: first"]);
    watched.write("skills/tea/SKILL.md", &skill("after"));
    watched.expect_skills(&["tea: after"]);
}

#[test]
fn a_folder_outside_is_watched_once_the_settings_name_it() {
    let outside = tempfile::tempdir().unwrap();
    let watched = Watched::with_tea();
    watched.write("greenroom.yaml", &format!("skills: {}\n", json!(outside.path().join("later"))));
    watched.expect_skills(&[]);
    for description in ["found", "followed"] {
        write(outside.path().join("later/far/SKILL.md"), &skill(description));
        watched.expect_skills(&[&format!("far: {description}")]);
    }
}

#[test]
fn a_changed_view_rechecks_the_procedures() {
    let watched = Watched::new(Workspace::sample());
    let view = "application/trade/src/main/resources/views/Order.xml";
    watched.write(view, &watched.workspace.read(view).replace("confirmBtn", "approveBtn"));
    assert_eq!(watched.next_reload(), [view]);
    let problems = watched.workspace.problems();
    assert!(problems.iter().any(|problem| problem.starts_with("error") && problem.contains("orders/procedures.yaml")));
}

#[test]
fn reads_the_store_and_saves_that_change_nothing_announce_no_reload() {
    let watched = Watched::new(Workspace::sample());
    watched.workspace.call("workspace/check", json!({}));
    watched.workspace.call("records/create", json!({"model": "Role", "values": {"name": "tasters"}}));
    watched.write("users.yaml", &watched.workspace.read("users.yaml"));
    watched.write("skills/orders/SKILL.md~", "a backup");
    watched.write("skills/marker/SKILL.md", &skill("last"));
    assert_eq!(watched.next_reload(), ["skills/marker/SKILL.md"]);
}

#[test]
fn another_process_writing_to_the_store_is_noticed() {
    let watched = Watched::new(Workspace::sample());
    let other = Workbench::open(Options::new(watched.workspace.path(""))).unwrap();
    for name in ["tasters", "packers"] {
        other
            .execute(&Caller::default(), "records/create", json!({"model": "Role", "values": {"name": name}}))
            .unwrap();
        let outdated = watched.next(|event| match event {
            Event::RecordsChanged { models } if models.iter().any(|model| model.ends_with(".Role")) => Some(models),
            _ => None,
        });
        let has = |name: &str| outdated.iter().any(|model| model.ends_with(name));
        assert!(has(".User"), "{outdated:?}");
        assert!(name == "tasters" || !has(".Tax"), "{outdated:?}");
        watched.next(|event| matches!(event, Event::StoreChanged).then_some(()));
    }
}

/// The test runs itself again in a process that may open few files, and there uses them all up.
#[cfg(target_os = "linux")]
#[test]
fn a_watcher_that_cannot_start_says_so_and_polls() {
    const IN_CHILD: &str = "GREENROOM_TEST_FEW_FILES";
    if std::env::var_os(IN_CHILD).is_none() {
        let mut child = Command::new("sh");
        child
            .args(["-c", "ulimit -n 64 && exec \"$0\" a_watcher_that_cannot_start"])
            .arg(std::env::current_exe().unwrap());
        let output = child.env(IN_CHILD, "1").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
        return;
    }
    let workspace = Workspace::new(&[("skills/tea/SKILL.md", &skill("first"))]);
    let held: Vec<_> = std::iter::from_fn(|| fs::File::open(workspace.path("skills")).ok()).collect();
    let watched = Watched::new(workspace);
    drop(held);
    let message = watched.next(|event| if let Event::WatchFailed { message } = event { Some(message) } else { None });
    assert_eq!(watched.workspace.call("workspace/status", json!({}))["watch_failure"], message);
    for description in ["second", "the third"] {
        watched.write("skills/tea/SKILL.md", &skill(description));
        watched.expect_skills(&[&format!("tea: {description}")]);
    }
}
