//! The `greenroom` binary, run as a user or a script would run it.

mod actions;
mod evaluation;
mod imports;
mod inspection;
mod mcp;
mod playbooks;
mod records;
mod runs;
mod scenarios;
mod stand_ins;
mod support;
#[cfg(unix)]
mod tutorial;
mod workspace;
