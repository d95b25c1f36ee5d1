//! Entity listeners whose source is in the checkout.

use std::rc::Rc;

use greenroom_application::Model;
use greenroom_java::{Annotated, Machine, MethodId};
use greenroom_values::Runtime;

use super::Entity;
use crate::{Request, Result, platform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    PrePersist,
    PostPersist,
    PreUpdate,
    PostUpdate,
    PreRemove,
    PostRemove,
    PostLoad,
}

impl Request<'_> {
    pub(crate) fn runs_listener(&self, class: &str) -> bool {
        !self.setting.skip_java && self.has_source(class)
    }

    pub(crate) fn has_listeners(&self, model: &Model) -> bool {
        model.listeners.iter().any(|(class, _)| self.runs_listener(class))
    }

    pub(super) fn notify(&self, entity: &Rc<Entity>, event: Event) -> Result<()> {
        let is_write = !matches!(event, Event::PreRemove | Event::PostRemove | Event::PostLoad);
        if entity.model.listeners.is_empty() || (is_write && self.has_after_save(&entity.model)) {
            return Ok(());
        }
        for (class, _) in entity.model.listeners.iter().filter(|(class, _)| self.runs_listener(class)) {
            self.java(|machine| {
                // Says why, where the file cannot be parsed.
                if machine.program().fault(machine.program().class_named(class)).is_some() {
                    machine.construct(class, &[])?;
                }
                for method in callbacks(machine, class, event) {
                    machine.invoke(method, &platform::bean(machine, class)?, &[entity.value()])?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

fn callbacks(machine: &Machine, class: &str, event: Event) -> Vec<MethodId> {
    let program = machine.program();
    let names = ["jakarta", "javax"].map(|package| format!("{package}.persistence.{event:?}"));
    let methods = program.ancestors(program.class_named(class)).iter().flat_map(|class| program.methods(*class));
    let is_callback =
        |id: &MethodId| names.iter().any(|name| program.annotation(Annotated::Method(*id), name).is_some());
    let mut callbacks: Vec<_> = methods.copied().filter(is_callback).collect();
    callbacks.dedup_by_key(|method| program.method(*method).name.clone());
    callbacks
}
