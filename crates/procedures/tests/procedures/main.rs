//! Runs are tested through the workbench, which gives them a whole workspace.

mod checking;
mod editing;
mod reading;
mod support;
