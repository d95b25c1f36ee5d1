//! Users, roles, agents and data policies: who may do what.
//!
//! This crate answers from the files alone. Whether one record meets a role's row condition takes a store and an
//! interpreter, so [`Rights::reach`] hands the conditions to the server crate.
//!
//! Models are named in full throughout.

mod actor;
mod agent;
mod agent_file;
mod check;
mod grants;
mod policy;
mod rights;
mod users;
mod users_file;

pub use actor::{Actor, Denial};
pub use agent::{Agent, Agents, Selection};
pub use check::check;
pub use grants::{Grants, ModelPattern, Right};
pub use policy::Policy;
pub use rights::{Reach, Rights, USER_MODEL};
pub use users::{FieldAccess, FieldRule, Role, RowRule, User, Users};
