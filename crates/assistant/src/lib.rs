//! What an agent is given: its instructions, its tools, and the actions that skills declare in `ui.json`.

pub mod chat;
pub mod rights;
pub mod skill_ui;
pub mod tools;
