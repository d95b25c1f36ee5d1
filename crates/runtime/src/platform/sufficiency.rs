//! Whether a method's source is enough to run it, as far as can be known without running it.

use greenroom_application::Application;
use greenroom_java::Referent;
use indexmap::IndexSet;

use super::code::Code;

const MAX_METHODS: usize = 300;

/// Whether the class has methods of that name, and nothing that they call needs a class that is missing. A call of an
/// abstract method is not followed.
pub(crate) fn is_sufficient(application: &Application, class: &str, name: &str) -> bool {
    let program = &Code::of(application).program;
    let mut methods: IndexSet<_> = program.methods_named(program.class_named(class), name).iter().copied().collect();
    if methods.iter().all(|method| program.method(*method).is_abstract()) {
        return false;
    }
    let mut next = 0;
    while let Some(method) = methods.get_index(next).copied().filter(|_| next < MAX_METHODS) {
        for reference in program.references(method) {
            match reference.to {
                Referent::Method { method, .. } if program.method(method).declaration().is_some() => {
                    _ = methods.insert(method)
                }
                Referent::Unresolved { class: Some(class), .. } if program.is_missing(class) => return false,
                Referent::Nothing(_) => return false,
                _ => {}
            }
        }
        next += 1;
    }
    true
}
