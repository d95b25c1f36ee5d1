//! Runs are tested through the workbench, which gives them a whole workspace.

mod brute_force;
mod checking;
mod clauses;
mod coverage;
mod editing;
mod guards;
mod names;
mod reading;
mod support;
