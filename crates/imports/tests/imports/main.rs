mod binds;
mod configured;
mod java;
mod older_versions;
mod rest;
mod spreadsheets;
mod support;
mod xml;
