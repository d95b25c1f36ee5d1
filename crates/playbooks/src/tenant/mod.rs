//! The business system that a submit writes to. It is local: nothing leaves the machine.

mod api;
mod bundling;
mod dialect;
mod local;
mod shape;

pub(crate) use api::{Api, HEADER};
pub use local::{Fault, Reading, TenantRequest};
pub(crate) use local::{Reply, Tenant};
pub(crate) use shape::Shape;
