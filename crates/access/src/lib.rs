//! Users, roles and agents: who may do what.
