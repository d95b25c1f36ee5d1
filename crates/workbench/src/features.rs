//! All that the product adds to a workspace, in one list.

use greenroom_actions::{ActionError, Effect};
use greenroom_assistant::{chat, rights, skill_ui, tools};
use greenroom_ide::{editor, guards, inspection, stand_ins};
use greenroom_project::{Features, Registry, never_waiting};
use greenroom_rehearsal::{evaluation, forms, imports, playbooks, records, rehearse, runs, workflows};
use greenroom_scenarios::review;

use crate::{activity, inbox, skills, workspace};

pub(crate) fn features() -> Result<Features, ActionError> {
    Ok(Features {
        actions: built_in_actions()?,
        checks: &[
            skill_ui::diagnostics,
            tools::diagnostics,
            greenroom_scenarios::diagnostics,
            review::diagnostics,
            chat::diagnostics,
            workflows::diagnostics,
        ],
        run_skill_action: skill_ui::run_skill_action,
    })
}

pub(crate) fn built_in_actions() -> Result<Registry, ActionError> {
    let lists = [
        workspace::declare,
        skills::declare,
        skill_ui::declare,
        editor::declare,
        inspection::declare,
        evaluation::declare,
        guards::declare,
        records::declare,
        imports::declare,
        stand_ins::declare,
        rights::declare,
        runs::declare,
        rehearse::declare,
        forms::declare,
        inbox::declare,
        greenroom_scenarios::declare::<chat::ModelChats>,
        chat::declare,
        review::declare,
        greenroom_servers::declare,
        playbooks::declare,
        workflows::declare,
        tools::declare,
        activity::declare,
    ];
    let mut registry = Registry::default();
    for action in lists.iter().flat_map(|declare| declare()) {
        registry.register(if action.effect == Effect::Read { action.around(never_waiting) } else { action })?;
    }
    Ok(registry)
}
