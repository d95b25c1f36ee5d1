//! What Groovy and Java share: values, errors, the budget, and the classes of the JDK and the common libraries.

pub mod budget;
mod classes;
mod cursor;
mod error;
mod native;
mod protocol;
mod runtime;
mod value;
mod watching;

pub use classes::{Throwable, numbers, text as strings};
pub use cursor::{Cursor, items, iterate};
pub use error::{Error, ErrorKind, Failure, Result};
pub use native::{Builder, Call, ClassKind, Field, Function, Method, NativeClass, Natives, Primitive, Table, Type};
pub use protocol::{apply, compare, compare_with, equals, hash_code, identity_hash, sort, to_string};
pub use runtime::{Frame, Plain, Runtime};
pub use value::{
    BigInt, Callable, Class, Closure, Decimal, Entry, EnumValue, HostObject, List, ListKind, Map, MapKind, Object,
    Rounding, Set, Shared, Value, binary_name, text,
};
pub use watching::Watcher;
