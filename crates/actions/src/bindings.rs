//! TypeScript declarations for the typed actions of a registry.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use ts_rs::{Config, TS, TypeVisitor};

use crate::{ActionError, Registry};

/// Adds an action's types, and returns the entry that names them.
pub(crate) type Signature = fn(&mut Bindings) -> String;

pub(crate) fn signature<P: TS + 'static, R: TS + 'static>(bindings: &mut Bindings) -> String {
    bindings.visit::<P>();
    bindings.visit::<R>();
    format!("{{ params: {}, result: {} }}", P::name(&bindings.config), R::name(&bindings.config))
}

pub struct Bindings {
    config: Config,
    seen: HashSet<TypeId>,
    /// More than one under a name is a clash between crates.
    declarations: BTreeMap<String, BTreeSet<String>>,
    actions: BTreeMap<String, String>,
}

impl Bindings {
    pub fn of<C>(registry: &Registry<C>) -> Self {
        let config = Config::new().with_large_int("number");
        let mut bindings =
            Self { config, seen: HashSet::new(), declarations: BTreeMap::new(), actions: BTreeMap::new() };
        for action in registry.iter() {
            if let Some(signature) = action.signature {
                let entry = signature(&mut bindings);
                bindings.actions.insert(action.id.clone(), entry);
            }
        }
        bindings
    }

    /// Adds a type that no action mentions.
    pub fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    pub fn render(&self) -> Result<String, ActionError> {
        if let Some((name, clash)) = self.declarations.iter().find(|(_, declarations)| declarations.len() > 1) {
            return Err(ActionError::new("duplicate_name", format!("several types are called {name}: {clash:#?}")));
        }
        let types: String =
            self.declarations.values().flatten().map(|declaration| format!("{declaration}\n\n")).collect();
        let actions: String = self.actions.iter().map(|(id, entry)| format!("  \"{id}\": {entry},\n")).collect();
        Ok(format!("{types}export type Actions = {{\n{actions}}};\n"))
    }
}

impl TypeVisitor for Bindings {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        // Only a type with a declaration of its own has an output path.
        if T::output_path().is_some() {
            let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.declarations.entry(T::ident(&self.config)).or_default().insert(declaration);
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}
