//! The business system that a submit writes to. It is local: nothing leaves the machine.

mod api;
mod local;
mod shape;

pub(crate) use api::Api;
pub use local::{Fault, TenantRequest};
pub(crate) use local::{Reading, Reply, Tenant};
pub(crate) use shape::Shape;
