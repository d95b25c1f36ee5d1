//! The business system that a submit writes to. It is local: nothing leaves the machine.

mod api;
mod local;
mod shape;

pub(crate) use api::Api;
pub use local::{Fault, Reading, TenantRequest};
pub(crate) use local::{Reply, Tenant};
pub(crate) use shape::Shape;
