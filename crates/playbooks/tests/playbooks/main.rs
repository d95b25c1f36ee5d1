mod checks;
mod execution;
mod guard;
mod rooms;
mod support;
mod tenant;
