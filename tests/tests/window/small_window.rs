//! The smallest window that the desktop allows.

use crate::harness::Window;
use crate::rehearse::{pick, run_and_approve};

fn assert_fits(window: &Window, what: &str) {
    window.see_no("Loading…");
    // The panes settle a frame after they are drawn.
    let fits = crate::desktop::eventually(|| window.cut_off().is_empty().then_some(())).is_some();
    window.screenshot(&format!("small-{}", what.to_lowercase()));
    assert!(fits, "cut off in {what}: {:?}", window.cut_off());
}

#[test]
fn nothing_is_cut_off_at_960_by_600() {
    let window = Window::on_sample();
    window.resize(960, 600);
    window.command(&["run", "confirm_order", "--id", "2", "--as", "nora"]);
    for screen in ["Skills", "Inspect", "Playbooks", "Inbox", "Tests", "Data", "Agents", "Activity", "Rehearse"] {
        window.go(screen);
        window.see_in("nav [aria-current]", &[screen]);
        assert_fits(&window, screen);
    }
    pick(&window, "Confirm the order", "LR-0001");
    window.fill("Notes", "Ring twice");
    assert_fits(&window, "form");
    run_and_approve(&window);
    window.click("Why did Status change?");
    window.see("In the past");
    assert_fits(&window, "trace");
}
