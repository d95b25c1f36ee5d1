mod actions;
mod digest;
mod extensions;
mod forms;
mod limits;
mod loading;
mod models;
mod support;
