//! Users, roles, agents and data policies: who may do what.
//!
//! This crate opens no store. It is handed the rights that are records, and whether one record meets a row condition
//! takes a store and an interpreter, so [`Rights::reach`] hands the conditions to the runtime.
//!
//! Models are named in full throughout.

mod actor;
mod agent;
mod agent_file;
mod check;
mod grants;
mod personal;
mod policy;
mod rights;
mod stored;
mod users;
mod users_file;

pub use actor::{Actor, Denial};
pub use agent::{Agent, Agents, Selection};
pub use check::check;
pub use grants::{Grants, ModelPattern, Right};
pub use personal::{Personal, describes_people, is_named_like_a_secret, personal};
pub use policy::Policy;
pub use rights::{Reach, Rights, USER_MODEL};
pub use stored::{
    FIELD_PERMISSION_MODEL, FIELD_RULE_MODEL, GROUP_MODEL, PERMISSION_MODEL, Permission, RIGHTS_MODELS, ROLE_MODEL,
    StoredFieldRule, StoredRights, StoredUser, StoredUsers,
};
pub use users::{FieldAccess, FieldRule, Role, RowRule, User, Users};
