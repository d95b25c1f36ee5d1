//! Persistence, as Java sees it.

use std::sync::Arc;

use greenroom_application::Application;
use greenroom_java::Classes;
use greenroom_values::{Error, Result, Table, Value};

use crate::Request;

pub(crate) const CLASSES: &[Table] = &[];

pub(crate) fn classes(_: &Application) -> Option<Arc<dyn Classes>> {
    None
}

pub(crate) fn field(_: &Request, object: &Value, name: &str) -> Result<Value> {
    Err(Error::lacking(format_args!("the field {}.{name}", object.class_name())))
}

pub(crate) fn set_field(request: &Request, object: &Value, name: &str, _: Value) -> Result<()> {
    field(request, object, name).map(drop)
}

pub(crate) fn in_new_thread(_: &Request, _: &dyn Fn() -> Result<Value>) -> Result<Value> {
    Err(Error::lacking("another thread"))
}

pub(crate) fn transactional(
    _: &Request,
    _work: &dyn Fn() -> Result<Value>,
    _rolls_back: &dyn Fn(&mut Error) -> bool,
) -> Result<Value> {
    Err(Error::lacking("`@Transactional`"))
}
