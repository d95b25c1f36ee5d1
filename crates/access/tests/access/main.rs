mod agents;
mod support;
mod users;
