//! The real window on the real workbench, driven through WebDriver under Xvfb.
#![cfg(target_os = "linux")]

mod desktop;
mod harness;

mod actions;
mod activity;
mod agents;
mod chat;
mod data;
mod double_click;
mod drafts;
mod inbox;
mod inspect;
mod java;
mod live_form;
mod playbooks;
mod recorder;
mod rehearse;
mod scenarios;
mod servers;
mod shell;
mod skills;
mod small_window;
mod stand_ins;
mod turns;
mod unsaved;
mod workflows;
