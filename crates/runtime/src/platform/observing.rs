//! The events that the platform itself fires: around each action, and around a save or a removal.

use greenroom_application::Model;
use greenroom_java::{Machine, Type};
use greenroom_values::{Error, Object, Runtime, Value};

use super::ActionResponse;
use super::context::{JavaContext, raw_map};
use super::injection::{notify, observers};
use crate::{Context, Record, Request, Result};

impl Request<'_> {
    fn is_observed(&self) -> bool {
        !self.setting.skip_java && self.application().has_java() && self.code().checkout.observes_requests()
    }

    /// `PreAction` or `PostAction`. It gives what the observers put in the context.
    pub(crate) fn announce_action(&self, event: &str, name: &str, context: &Context) -> Result<Record> {
        if !self.is_observed() {
            return Ok(Record::new());
        }
        let names = JavaContext::of(context);
        self.untraced(|| {
            self.java_for(context, |machine| fire(machine, event, name, None, || Ok(vec![name.into(), names.clone()])))
        })?;
        self.added_to(&names)
    }

    /// `PostAction`, where the observers may change the response.
    pub(super) fn announce_response(
        &self,
        machine: &Machine,
        name: &str,
        names: &Value,
        response: Value,
    ) -> Result<(), Error> {
        let arguments = || Ok(vec![name.into(), names.clone(), response.clone()]);
        if self.is_observed() { self.untraced(|| fire(machine, "PostAction", name, None, arguments)) } else { Ok(()) }
    }

    pub(super) fn added_to(&self, names: &Value) -> Result<Record> {
        let added = names.downcast::<JavaContext>().map(|names| names.added.take()).unwrap_or_default();
        added.into_iter().map(|(name, value)| Ok((name, self.to_json(&value)?))).collect()
    }

    /// Runs a `save` or a `remove` between its `PreRequest` and its `PostRequest`.
    pub(crate) fn announced<T>(
        &self,
        name: &str,
        model: &Model,
        record: &Record,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if !self.is_observed() {
            return work();
        }
        let announce = |event: &str| {
            self.java(|machine| {
                fire(machine, event, name, Some(model), || {
                    let request = machine.construct("com.axelor.rpc.Request", &[])?;
                    let data = Value::from(raw_map(record));
                    machine.call(&request, "setModel", &[model.full_name.as_str().into()])?;
                    match name {
                        "remove" => machine.call(&request, "setRecords", &[Value::list([data])])?,
                        _ => machine.call(&request, "setData", &[data])?,
                    };
                    let response = (event == "PostRequest").then(|| Object::new(ActionResponse::default()).into());
                    Ok([request].into_iter().chain(response).collect())
                })
            })
        };
        announce("PreRequest")?;
        let result = work()?;
        announce("PostRequest").map(|()| result)
    }
}

fn fire(
    machine: &Machine,
    event: &str,
    name: &str,
    model: Option<&Model>,
    arguments: impl FnOnce() -> Result<Vec<Value>, Error>,
) -> Result<(), Error> {
    let class = format!("com.axelor.events.{event}");
    let of_model = model.map(|model| format!("@EntityType({})", model.full_name));
    let qualifiers: Vec<_> = [format!("@Named({name})")].into_iter().chain(of_model).collect();
    let observers = observers(machine, &Type::of(machine.program().class_named(&class)), &qualifiers)?;
    if observers.is_empty() {
        return Ok(());
    }
    let event = machine.construct(&class, &arguments()?)?;
    observers.into_iter().try_for_each(|observer| notify(machine, observer, &event))
}
