//! What an agent can do for a user, and the text that its model is given.

mod model_text;
mod offers;
mod review;

pub use model_text::{INSTRUCTIONS, ModelText, USE_SKILL};

use greenroom_project::Action;

pub fn declare() -> Vec<Action> {
    vec![
        Action::read("rights/review", "Review what an agent can do for a user", review::review),
        Action::read(INSTRUCTIONS, "Read the model's instructions", model_text::instructions),
        Action::read(USE_SKILL, "Load a skill", model_text::use_skill).description(
"Loads a skill: its instructions, and the procedures that you may run. Call it before you act on a request that the skill covers."),
    ]
}
