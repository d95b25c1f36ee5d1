//! A workspace: loading, watching, skills, scenarios, and the product's actions.
//!
//! The window and the command line know only [`Workbench`]. Each feature is a folder whose `declare` lists its actions.

mod activity;
mod assistant;
mod bindings;
mod caller;
mod calling;
mod context;
mod editing;
mod evaluation;
mod events;
mod forms;
mod guards;
mod imports;
mod inbox;
mod inspection;
mod playbooks;
mod private;
mod records;
mod rehearsal;
mod review;
mod rights;
mod runs;
mod sample;
mod scenarios;
mod schemas;
mod skill_ui;
mod skills;
mod stand_ins;
mod stores;
mod watching;
mod workbench;
mod workspace;

pub use bindings::typescript_bindings;
pub use caller::{Caller, Channel};
pub use events::{Event, Subscription};
pub use greenroom_actions::ActionError;
pub use sample::write_sample;
pub use schemas::write_schemas;
pub use watching::Watch;
pub use workbench::{Options, Workbench};

use context::Context;
use greenroom_actions::{Audience, Effect, NoParams};
use skills::Skill;
use workspace::Snapshot;

type Action = greenroom_actions::Action<Context>;
type Registry = greenroom_actions::Registry<Context>;

fn built_in_actions() -> Result<Registry, ActionError> {
    let features = [
        workspace::declare,
        skills::declare,
        skill_ui::declare,
        editing::declare,
        inspection::declare,
        evaluation::declare,
        guards::declare,
        records::declare,
        imports::declare,
        stand_ins::declare,
        rights::declare,
        runs::declare,
        rehearsal::declare,
        forms::declare,
        inbox::declare,
        scenarios::declare,
        review::declare,
        playbooks::declare,
        assistant::declare,
        activity::declare,
    ];
    let mut registry = Registry::default();
    for action in features.iter().flat_map(|declare| declare()) {
        registry.register(if action.effect == Effect::Read { action.around(stores::never_waiting) } else { action })?;
    }
    Ok(registry)
}
