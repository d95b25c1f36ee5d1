//! `JpaSecurity`, answered from the workspace's roles.

use greenroom_access::{Reach, Right};
use greenroom_values::{Builder, Call, EnumValue, Error, Result, Table, Value};

use super::{model_at, persisting};
use crate::Failure;

const SECURITY: &str = "com.axelor.db.JpaSecurity";
const ACCESS: &str = "com.axelor.db.JpaSecurity.AccessType";
const ACCESSES: [&str; 6] = ["READ", "WRITE", "CREATE", "REMOVE", "IMPORT", "EXPORT"];

pub(super) const CLASSES: Table = &[(SECURITY, security), (ACCESS, |class| class.enumeration(&ACCESSES))];

fn security(class: Builder) -> Builder {
    let mut class = class;
    for (ordinal, name) in ACCESSES.into_iter().enumerate() {
        class = class.field(&format!("{ACCESS} CAN_{name}"), move |_| Ok(EnumValue::new(ACCESS, name, ordinal).into()));
    }
    class
        .method("new()", |_| Ok(Value::native(SECURITY, ())))
        .method(&format!("boolean isPermitted({ACCESS}, java.lang.Class<?>, Long...)"), |call| {
            Ok(refusal(call)?.is_none())
        })
        .method(&format!("void check({ACCESS}, java.lang.Class<?>, Long...)"), |call| {
            refusal(call)?.map_or(Ok(()), |refusal| Err(Error::throws("RuntimeException", refusal.to_string())))
        })
        .method(&format!("com.axelor.rpc.filter.Filter getFilter({ACCESS}, java.lang.Class<?>, Long...)"), |call| {
            let (right, model) = (right(call)?, model_at(call, 1)?);
            persisting(|request| match request.rights().reach(right, &model) {
                Ok(Reach::Rows(_)) => {
                    Err(Failure::unsupported("A role's row condition cannot be given to Java as a filter"))
                }
                _ => Ok(()),
            })
        })
}

fn right(call: &Call) -> Result<Right> {
    Ok(match &*call.constant(0)?.name {
        "WRITE" => Right::Update,
        "CREATE" | "IMPORT" => Right::Create,
        "REMOVE" => Right::Delete,
        _ => Right::Read,
    })
}

fn refusal(call: &Call) -> Result<Option<Failure>> {
    let (right, model, ids) = (right(call)?, model_at(call, 1)?, call.value(2).items().unwrap_or_default());
    persisting(|request| {
        let mut ids = std::iter::once(None).chain(ids.iter().map(Value::as_i64));
        match ids.try_for_each(|id| request.require(right, &model.full_name, id)) {
            Err(failure @ (Failure::Denied(_) | Failure::NotFound { .. })) => Ok(Some(failure)),
            other => other.map(|()| None),
        }
    })
}
