//! Working on the store as a user would: records, imports, live forms, runs and playbook rooms.

pub mod evaluation;
pub mod forms;
pub mod imports;
pub mod playbooks;
pub mod records;
pub mod rehearse;
pub mod runs;
pub mod workflows;
