mod checks;
mod execution;
mod guard;
mod lines;
mod rooms;
mod support;
mod tenant;
