//! What surrounds the screens: workspaces, the palette, the keyboard and the themes.

use std::fs;
use std::process::Command;

use crate::desktop::binary;
use crate::harness::Window;

const SCREENS: [&str; 10] =
    ["Skills", "Inspect", "Rehearse", "Playbooks", "Inbox", "Tests", "Data", "Agents", "Activity", "Servers"];

#[test]
fn without_a_display_it_says_so() {
    let mut command = Command::new(binary("greenroom-desktop"));
    let output = command.env("GDK_BACKEND", "x11").env_remove("DISPLAY").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("it needs a display") && !message.contains("panicked"), "{message}");
}

#[test]
fn every_screen_opens_by_keyboard_in_both_themes() {
    let window = Window::on_sample();
    for theme in ["light", "dark"] {
        window.see_in(&format!("html[data-theme={theme}] nav [aria-current]"), &["Skills"]);
        for (index, screen) in SCREENS.into_iter().enumerate() {
            window.press(&format!("Ctrl+{}", (index + 1) % 10));
            window.see_in("nav [aria-current]", &[screen]);
            window.see_no("Loading…");
            window.see_in("[data-failure]", &[]);
            window.screenshot(&format!("{}-{theme}", screen.to_lowercase()));
        }
        for command in ["switch theme", "skills"] {
            window.press("Ctrl+k");
            window.fill("Command", command);
            window.press("Enter");
            window.see_in("[role=dialog]", &[]);
        }
    }
}

#[test]
fn a_picked_folder_opens_and_is_remembered() {
    let mut window = Window::on_sample();
    let folder = window.home().join("second-workspace");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("users.yaml"), "users:\n  ines: { name: Ines Okafor, admin: true }\n").unwrap();

    window.press("Ctrl+o");
    window.pick("Open a workspace", &folder);
    window.see("second-workspace");

    window.restart();
    window.choose("Acting as", "ines");
    window.click("second-workspace");
    window.click(window.workspace().to_str().unwrap());
    window.see_no("second-workspace");
    window.see("Acting as");
}

#[test]
fn a_screen_that_a_key_opens_is_next_under_tab() {
    let window = Window::on_sample();
    window.press("Ctrl+5");
    window.see("No card waits");
    window.press("Tab");
    window.see_in(":focus", &["Rehearse a procedure"]);
}
