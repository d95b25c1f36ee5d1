//! The `greenroom` binary, run as a user or a script would run it.

mod actions;
mod add_ons;
mod bundles;
mod chat;
mod evaluation;
mod imports;
mod inspection;
#[cfg(target_os = "linux")]
mod limits;
mod mcp;
mod output;
mod playbooks;
mod pulling;
mod records;
mod releases;
mod runs;
mod scenarios;
mod servers;
mod stand_ins;
mod store_faults;
mod support;
#[cfg(unix)]
mod tutorial;
mod workspace;
