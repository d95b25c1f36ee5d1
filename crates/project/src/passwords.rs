//! Keeping a password that is given to a procedure out of the history, the log and saved tests.

use greenroom_procedures::Invocation;
use greenroom_runtime::Passwords;
use greenroom_store::Record;
use serde_json::Value;

use crate::Snapshot;

impl Snapshot {
    pub fn without_passwords(&self, invocation: &Invocation) -> Invocation {
        let (passwords, mut shown) = (Passwords::of(&self.application), invocation.clone());
        self.mask_inputs(&passwords, &invocation.procedure, &mut shown.inputs);
        let edits = shown.open_form.iter_mut().flat_map(|form| form.values.iter_mut().chain(&mut form.computed));
        edits.for_each(|(name, value)| passwords.mask_entry(name, value));
        shown
    }

    /// Wherever an action's parameters hold a `procedure` with its `inputs`.
    pub fn mask_password_inputs(&self, passwords: &Passwords, params: &mut Value) {
        let Value::Object(entries) = params else { return };
        let name = entries.get("procedure").and_then(Value::as_str).map(str::to_owned);
        match (name, entries.get_mut("inputs")) {
            (Some(name), Some(Value::Object(inputs))) => self.mask_inputs(passwords, &name, inputs),
            _ => entries.values_mut().for_each(|value| self.mask_password_inputs(passwords, value)),
        }
    }

    /// A procedure that is no longer loaded cannot tell which inputs are passwords, so their names alone do.
    fn mask_inputs(&self, passwords: &Passwords, procedure: &str, inputs: &mut Record) {
        let name = procedure.rsplit('/').next().unwrap_or(procedure);
        let named = || self.skills.iter().flat_map(|skill| &skill.procedures).filter(|it| it.name.value == name);
        for (input, value) in inputs.iter_mut().filter(|(_, value)| !value.is_null()) {
            if passwords.is_name(input) || named().any(|procedure| procedure.is_password(input, passwords)) {
                *value = Passwords::MASK.into();
            }
        }
    }
}
