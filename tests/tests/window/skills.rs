//! The Skills screen.

use std::fs;

use crate::harness::Window;

const PROCEDURES: &str = "skills/orders/procedures.yaml";

fn on_the_procedures() -> Window {
    let window = Window::on_sample();
    window.see("click: confirmBtn");
    window
}

#[test]
fn a_refused_draft_outlives_the_window_and_a_quick_fix_mends_it() {
    let mut window = on_the_procedures();
    let saved = window.read(PROCEDURES);
    window.edit("shipBtn", "shpBtn # urgent");
    window.press("Ctrl+s");
    window.see("Not saved. Your draft is kept.");
    assert_eq!(window.read(PROCEDURES), saved);

    let drafts = window.workspace().join(".greenroom/drafts");
    let is_kept = |draft: fs::DirEntry| fs::read_to_string(draft.path()).is_ok_and(|text| text.contains("# urgent"));
    window.until("the draft on disk", || fs::read_dir(&drafts).ok()?.flatten().any(is_kept).then_some(()));
    window.restart();
    window.click("Change to shipBtn");
    window.see_no("Change to shipBtn");
    window.click("Save");
    window.see_no("Unsaved");
    assert_eq!(window.read(PROCEDURES), saved.replace("shipBtn", "shipBtn # urgent"));
}

#[test]
fn an_outside_change_shows_up_and_never_replaces_unsaved_edits() {
    let window = on_the_procedures();
    let saved = window.read(PROCEDURES);
    window.write(PROCEDURES, &format!("# From another editor\n{saved}"));
    window.see("# From another editor");

    window.edit("another editor", "this window");
    window.see("Unsaved");
    window.write(PROCEDURES, &format!("# From a colleague\n{saved}"));
    window.click("Compare");
    window.see_in(".cm-deletedLine", &["# From a colleague"]);
    window.click("Keep my version");
    window.click("Save");
    window.see_no("Unsaved");
    assert_eq!(window.read(PROCEDURES), format!("# From this window\n{saved}"));
}

#[test]
fn a_button_is_completed_and_leads_to_its_definition() {
    let window = on_the_procedures();
    window.edit("confirmBtn", "shi");
    window.click("shipBtn");
    window
        .until("the completed word", || (window.editor_text().matches("click: shipBtn\n").count() == 2).then_some(()));
    window.press("F12");
    window.see_in("[role=dialog] h2", &["Order.xml"]);
    window.see("<button name=\"shipBtn\"");
}

#[test]
fn a_skill_is_created_previewed_renamed_and_deleted() {
    let window = Window::on_sample();
    window.click("New skill");
    window.fill("Name", "returns");
    window.fill("Description", "Takes goods back.");
    window.click("Create");
    window.edit("each procedure", "**nothing** <b>yet");
    window.see_in("[role=tabpanel] strong", &["nothing"]);
    window.see_in("main b", &[]);
    window.click("Save");
    window.see_no("Unsaved");

    window.click("Skill actions");
    window.click("Rename skill…");
    window.fill("Name", "refunds");
    window.click("Rename");
    window.see("name: refunds");

    window.click("Skill actions");
    window.click("Delete skill…");
    window.click("Delete");
    window.see("Deleted refunds");
    assert!(window.read(".greenroom/deleted/refunds/SKILL.md").contains("**nothing**"));
}
