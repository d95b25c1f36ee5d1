mod binds;
mod configured;
mod older_versions;
mod rest;
mod spreadsheets;
mod support;
