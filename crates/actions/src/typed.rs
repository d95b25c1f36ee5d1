//! Calling an action from Rust, with the types that it was declared with.

use std::any::{Any, type_name};
use std::marker::PhantomData;

use serde::Serialize;
use serde_json::Value;

use crate::ActionError;

/// The id of an action that takes `P` and returns `R`. Declaring the action with it has the compiler check both.
pub struct ActionId<P, R> {
    pub id: &'static str,
    types: PhantomData<fn(P) -> R>,
}

impl<P, R> ActionId<P, R> {
    pub const fn new(id: &'static str) -> Self {
        Self { id, types: PhantomData }
    }
}

impl<P, R> Clone for ActionId<P, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, R> Copy for ActionId<P, R> {}

/// For an action that no Rust code calls.
impl<P, R> From<&'static str> for ActionId<P, R> {
    fn from(id: &'static str) -> Self {
        Self::new(id)
    }
}

/// What an action returned: as JSON, and as the value that its handler made.
pub struct Output {
    pub json: Value,
    value: Box<dyn Any>,
}

impl Output {
    pub(crate) fn of<R: Serialize + 'static>(value: R) -> Result<Self, ActionError> {
        Ok(Self { json: serde_json::to_value(&value)?, value: Box::new(value) })
    }

    pub(crate) fn untyped(json: Value) -> Self {
        Self { json, value: Box::new(()) }
    }

    /// Fails only where `action` is not what the action was declared with.
    pub fn into_result<P, R: 'static>(self, action: ActionId<P, R>) -> Result<R, ActionError> {
        let mismatch =
            |_| ActionError::new("internal", format!("`{}` does not return {}", action.id, type_name::<R>()));
        self.value.downcast().map(|value| *value).map_err(mismatch)
    }
}
