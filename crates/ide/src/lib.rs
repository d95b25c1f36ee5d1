//! Help with writing a workspace: the editor's files and completion, inspection, guard proofs and stand-ins.

pub mod editor;
pub mod guards;
pub mod inspection;
mod schemas;
pub mod stand_ins;

pub use schemas::write_schemas;
