mod configured;
mod rest;
mod spreadsheets;
mod support;
