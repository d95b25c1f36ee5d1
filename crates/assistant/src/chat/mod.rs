//! A chat with a real language model, which is given an agent's text and tools.
//!
//! No choice of provider is stored in a workspace. Whoever starts a request names the model and its address, and it is
//! refused unless the provider's file still says the same.

mod choosing;
mod client;
mod conversation;
mod failure;
mod providers;
mod session;
mod testing;
mod transcript;
mod tuning;

pub use choosing::{KeptKey, KeyParams, LIST_MODELS, ListedModel, ListedModels, SET_KEY};
pub use failure::{Failure, FailureKind};
pub use greenroom_scenarios::conversation::ModelChoice;
pub use providers::diagnostics;
pub use session::{ChatView, READ_CHAT, RETRY, SAY, STEP, STOP, SayParams};
pub use testing::ModelChats;
pub use transcript::{CallState, ChatCall, ChatEntry, ChatState};

use greenroom_project::Action;

pub fn declare() -> Vec<Action> {
    vec![
        Action::read(LIST_MODELS, "List the language models", choosing::list),
        // The log keeps parameters.
        Action::durable(SET_KEY, "Give a provider's key", choosing::set_key).unlogged(),
        Action::read(READ_CHAT, "Read the chat", session::read),
        Action::durable(SAY, "Write to the agent", session::say).unlogged(),
        Action::durable(STEP, "Carry the chat on", session::step),
        Action::durable(RETRY, "Ask the model again", session::retry).unlogged(),
        Action::durable(STOP, "Stop the agent", session::stop).unlogged(),
        Action::durable(session::CLEAR, "Start a new chat", session::clear).unlogged(),
    ]
}
