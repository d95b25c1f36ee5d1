//! What the editor needs: the workspace's text files, unsaved drafts of them, and the skills' folders.

mod assist;
mod bundles;
mod drafts;
mod files;
mod inputs;
mod line_endings;
mod merging;
mod outline;
mod search;
mod skill_folders;
mod skill_uses;

pub use bundles::{
    BundleChange, BundleDiff, BundleParams, BundlePlan, DIFF_BUNDLE, Deployed, DeployedChange, EXPORT_BUNDLE,
    IMPORT_BUNDLE, PREVIEW_BUNDLE, PREVIEW_DEFAULTS, RELOAD_DEFAULTS,
};
pub use drafts::LIST_DRAFTS;
pub use files::{FileDraft, FileParams, READ_FILE, SAVE_FILE};

use greenroom_project::Action;
use greenroom_project::editing::exclusively;

pub fn declare() -> Vec<Action> {
    let own = [
        Action::read("files/list", "List the workspace's files", files::list),
        Action::read(READ_FILE, "Read a file", files::read),
        Action::durable(SAVE_FILE, "Save a file", files::save).around(exclusively),
        Action::read("files/search", "Search the workspace's files", search::search),
        Action::read("editor/complete", "Complete a word", assist::complete),
        Action::read("editor/explain", "Explain a word", assist::explain),
        Action::read("editor/outline", "Outline the procedures", outline::outline),
        Action::read("editor/add_procedure", "Draft a procedure that clicks a button", outline::add_procedure),
        Action::read(LIST_DRAFTS, "List the unsaved drafts", drafts::list),
        Action::durable("drafts/keep", "Keep an unsaved draft", drafts::keep).unlogged(),
        Action::durable("drafts/discard", "Discard an unsaved draft", drafts::discard).unlogged(),
        Action::read("drafts/merge", "Merge a draft with what changed on disk", merging::merge),
        Action::durable("drafts/set_aside", "Keep a copy of discarded text", drafts::set_aside).unlogged(),
        Action::read("drafts/inputs", "List the unsaved inputs", inputs::list),
        Action::durable("drafts/keep_input", "Keep an unsaved input", inputs::keep).unlogged(),
        Action::read("skills/uses", "List what names a skill", skill_uses::list),
        Action::durable("skills/create", "Create a skill", skill_folders::create).around(exclusively),
        Action::durable("skills/rename", "Rename a skill", skill_folders::rename).around(exclusively),
        Action::durable("skills/enable", "Enable or disable a skill", skill_folders::enable).around(exclusively),
        Action::durable("skills/delete", "Delete a skill", skill_folders::delete).around(exclusively),
    ];
    own.into_iter().chain(bundles::declare()).collect()
}
