//! The Skills screen.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;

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
    window.see_in(".cm-tooltip-autocomplete .cm-completionLabel", &["shipBtn"]);
    window.click_in(".cm-tooltip-autocomplete li");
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

#[test]
fn a_misspelt_button_is_underlined_before_saving_beside_the_form_that_it_is_not_in() {
    let window = on_the_procedures();
    window.fill("Filter the form", "shipB");
    window.see_in("[aria-label^='Buttons and fields'] button", &["shipBtn"]);
    window.see("showIf status");
    window.edit("confirmBtn", "confirmBnt # typed");
    window.see_in(".cm-lintRange-error", &["confirmBnt"]);
    assert_eq!(window.accessibility_faults(), [""; 0]);
}

#[test]
fn a_changed_view_marks_the_procedure_and_the_problems_list_leads_to_it() {
    let window = on_the_procedures();
    window.click("customers");
    window.click("SKILL.md");
    let view = "application/trade/src/main/resources/views/Order.xml";
    window.write(view, &window.read(view).replace("\"shipBtn\"", "\"sendBtn\""));
    window.click("1 error");
    window.click("procedures.yaml:");
    window.see_in(".cm-lintRange-error", &["shipBtn"]);
}

#[test]
fn a_search_opens_its_match() {
    let window = on_the_procedures();
    window.press("Ctrl+Shift+f");
    window.fill("Text to find", "BEFORE YOU CHANGE IT");
    window.see("1 match");
    window.click("before you change it");
    window.until("the skill's text", || window.editor_text().contains("name: orders").then_some(()));
}

#[test]
fn a_disabled_skill_says_so_in_its_file_and_in_the_tree() {
    let window = on_the_procedures();
    window.run_command("Disable skill");
    window.see("orders off");
    assert!(window.read("skills/orders/SKILL.md").contains("\nisEnabled: false\n"));
}

#[test]
fn a_bundle_is_exported_then_imported_after_its_preview() {
    let window = on_the_procedures();
    let (saved, zip) = (window.read(PROCEDURES), window.home().join("all.zip"));
    window.run_command("Export a bundle…");
    window.pick("Export a bundle", &zip);
    window.until("the bundle", || zip.exists().then_some(()));

    window.write(PROCEDURES, &format!("# Mine\n{saved}"));
    fs::remove_dir_all(window.workspace().join("skills/customers")).unwrap();
    window.see("# Mine");
    window.run_command("Import a bundle…");
    window.pick("Import a bundle", &zip);
    window.see("1 replaced, 2 created");
    window.see_in(".cm-deletedLine", &["# Mine"]);
    assert!(window.read(PROCEDURES).starts_with("# Mine"));
    assert_eq!(window.accessibility_faults(), [""; 0]);
    window.click("Import");
    window.see("Imported 3 files");
    assert_eq!(window.read(PROCEDURES), saved);
}

#[test]
fn the_built_in_defaults_come_back_only_after_asking() {
    let window = on_the_procedures();
    let saved = window.read(PROCEDURES);
    window.write(PROCEDURES, "# Emptied\n");
    window.see("# Emptied");
    for (answer, text) in [("Cancel", "# Emptied\n"), ("Restore", saved.as_str())] {
        window.click("Import and export");
        window.click("Reload built-in defaults…");
        window.see("1 replaced");
        window.click(answer);
        window.see_in("[role=dialog]", &[]);
        assert_eq!(window.read(PROCEDURES), text);
    }
    window.see("click: confirmBtn");
}

#[test]
fn a_strangers_skill_is_shown_and_contacts_no_one() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/x", server.local_addr().unwrap());
    let window = on_the_procedures();
    let body = format!("![a cat]({url})\n\n<img src=\"{url}\"><script>fetch('{url}')</script>\n");
    window.write("skills/orders/SKILL.md", &format!("---\ndescription: Lures.\n---\n{body}"));
    window.click("Preview");
    window.see("[image: a cat]");
    window.see_in("main img, main script", &[]);
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert!(!window.workspace().join(".greenroom/store.sqlite").exists());
}

#[test]
fn a_new_agent_starts_from_a_template_that_has_no_problem() {
    let window = on_the_procedures();
    window.click("New file");
    window.click("Start");
    window.see("Say what this agent is for.");
    window.click("Save");
    window.see_no("Unsaved");
    assert!(window.read("agents/assistant.md").starts_with("---"));
    assert!(!window.command(&["check"]).to_string().contains("assistant.md"));
}

#[test]
fn a_weak_guard_is_told_beside_its_procedure_and_mended_in_a_click() {
    let window = on_the_procedures();
    window.see("Is the guard enough?");
    window.edit(
        "when: \"status == OrderStatus.DRAFT\"",
        "when: \"status != OrderStatus.CANCELLED && status != OrderStatus.SHIPPED\"",
    );
    window.see("Not covered");
    window.click("Add the missing clause");
    window.see_no("Not covered");
    assert!(window.editor_text().contains("status == OrderStatus.DRAFT"));
}
