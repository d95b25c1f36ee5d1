//! No click in the editor destroys text, be it the user's or another program's.

use std::fs;

use crate::harness::Window;

const SKILL: &str = "skills/orders/SKILL.md";
const TEXT: &str = "---\nname: orders\ndescription: Takes orders.\n---\nFirst.\nSecond.\n";

pub fn discarded(window: &Window) -> Vec<String> {
    let copies = fs::read_dir(window.workspace().join(".greenroom/discarded")).into_iter().flatten().flatten();
    copies.flat_map(|copy| fs::read_to_string(copy.path())).collect()
}

fn on_the_skill() -> Window {
    let window = Window::on_sample();
    window.write(SKILL, TEXT);
    window.run_command(SKILL);
    window.see("Second.");
    window
}

fn see_text(window: &Window, text: &str) {
    window.until(&format!("the editor to hold {text:?}"), || (window.editor_text() == text).then_some(()));
}

fn save(window: &Window) {
    window.click("Save");
    window.see_no("Unsaved");
}

#[test]
fn a_discarded_file_that_was_never_saved_has_a_copy_and_comes_back() {
    let window = Window::on_sample();
    window.click("New file");
    window.click("Start");
    window.edit("Say what this agent is for.", "An hour of work.");
    window.click("Discard unsaved edits");
    window.see("There is no such file");
    assert!(discarded(&window)[0].contains("An hour of work."));
    window.click("Undo");
    window.see("An hour of work.");
}

#[test]
fn separate_edits_merge_and_the_loser_of_an_overlap_has_a_copy() {
    let window = on_the_skill();
    window.edit("First", "Mine");
    window.write(SKILL, &TEXT.replace("Second", "Theirs"));
    see_text(&window, &TEXT.replace("First", "Mine").replace("Second", "Theirs"));

    let theirs = TEXT.replace("First", "Rival").replace("Second", "Later");
    window.write(SKILL, &theirs);
    window.click("Keep my version");
    see_text(&window, &theirs.replace("Rival", "Mine"));
    save(&window);
    assert_eq!(window.read(SKILL), theirs.replace("Rival", "Mine"));
    assert_eq!(discarded(&window), std::slice::from_ref(&theirs));

    window.edit("Mine", "Loser");
    window.write(SKILL, &theirs);
    window.click("Use the version on disk");
    see_text(&window, &theirs);
    assert!(discarded(&window).contains(&theirs.replace("Rival", "Loser")));
}

#[test]
fn undo_stops_short_of_another_programs_change() {
    let window = on_the_skill();
    let theirs = format!("{TEXT}Theirs.\n");
    window.write(SKILL, &theirs);
    see_text(&window, &theirs);
    window.edit("First", "Mine");
    for _ in 0..8 {
        window.press("Ctrl+z");
    }
    window.edit("Second", "Last");
    save(&window);
    assert_eq!(window.read(SKILL), theirs.replace("Second", "Last"));
}

#[test]
fn disable_and_rename_carry_the_open_drafts_along() {
    const AGENT: &str = "agents/order-desk.md";
    let window = on_the_skill();
    window.write(AGENT, "---\nskills: [orders, customers]\n---\n");
    window.run_command(AGENT);
    window.see("skills: [orders, customers]");
    window.edit("customers", "invoices");
    window.run_command(SKILL);
    window.edit("Takes orders.", "Sells.");
    window.run_command("Disable skill");
    window.see("isEnabled: false");

    window.run_command("Rename skill…");
    window.see("The agents that link it are changed too: agents/order-desk.md");
    window.fill("Name", "sales");
    window.click("Rename");
    window.see("name: sales");
    save(&window);
    let saved = window.read("skills/sales/SKILL.md");
    assert!(saved.starts_with("---\nname: sales\ndescription: Sells.\nisEnabled: false\n"), "{saved}");
    window.run_command(AGENT);
    window.see("skills: [sales, invoices]");
}

#[test]
fn delete_says_what_uses_the_skill() {
    let window = Window::on_sample();
    window.run_command("skills/choose-coffee/SKILL.md");
    window.see("name: choose-coffee");
    window.run_command("Delete skill…");
    window.see("These use it, and will fail: skills/playbooks/playbooks.yaml");
}

#[test]
fn errors_are_listed_above_warnings() {
    let window = Window::on_sample();
    window.see("click: confirmBtn");
    window.edit("OrderStatus.DRAFT", "OrderStatus.SHIPPED");
    window.edit("click: cancelBtn", "click: nothing # last");
    let errors_first = "[aria-label=Problems] > :first-child [aria-label=error]";
    window.see("warning");
    window.see("has no button nothing");
    window.see_in(errors_first, &[""]);
}
