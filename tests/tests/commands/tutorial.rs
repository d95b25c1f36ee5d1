use std::process::{Command, Stdio};
use std::{env, fs, iter};

use crate::support::binary;

const TUTORIAL: &str = include_str!("../../../docs/guides/tutorial.md");

/// Line for line, where `…` stands for any number of lines.
fn agrees(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["…", rest @ ..] => (0..=printed.len()).any(|skipped| agrees(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && agrees(rest, &printed[1..]),
    }
}

#[test]
fn each_command_prints_what_the_tutorial_shows() {
    let home = tempfile::tempdir().unwrap();
    let mut folder = home.path().to_owned();
    let others = env::var_os("PATH").unwrap();
    let path = env::join_paths(iter::once(binary().with_file_name("")).chain(env::split_paths(&others))).unwrap();
    let mut commands = 0;

    for block in TUTORIAL.split("```").skip(1).step_by(2) {
        let (kind, text) = block.split_once('\n').unwrap();
        if let Some((_, name)) = kind.split_once(" file=") {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), text).unwrap();
            continue;
        }
        for exchange in text.strip_prefix("$ ").unwrap().split("\n$ ") {
            let mut lines = exchange.lines();
            let (command, shown) = (lines.next().unwrap(), lines.collect::<Vec<_>>());
            if let Some(name) = command.strip_prefix("cd ") {
                folder.push(name);
                continue;
            }
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("{command} 2>&1")]).env("PATH", &path).current_dir(&folder).stdin(Stdio::null());
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert!(agrees(&shown, &printed.lines().collect::<Vec<_>>()), "`{command}` printed:\n{printed}");
            commands += 1;
        }
    }
    assert_eq!(commands, TUTORIAL.matches("\n$ greenroom ").count());
}
