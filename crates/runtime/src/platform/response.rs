//! `ActionResponse`, which Java, action-scripts and stand-ins all fill.

use std::cell::RefCell;

use greenroom_source::Location;
use greenroom_values::{Builder, Call, Error, HostObject, Map, Table, Value, to_string};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::context::JavaContext;
use super::{on_request, with_request};
use crate::entities::{Entity, field_of};
use crate::{Context, Failure, Message, Request, Response, Result};

pub(super) const CLASSES: Table = &[("com.axelor.rpc.Response", response), (NAME, action_response)];

const NAME: &str = "com.axelor.rpc.ActionResponse";

/// Values become JSON only when the code has ended, as on the server, so an entity saved later has its id.
#[derive(Default)]
pub(crate) struct ActionResponse(RefCell<Draft>);

#[derive(Default)]
struct Draft {
    /// A map, an entity or a context, which Java may go on changing.
    given: Option<Value>,
    values: IndexMap<String, Value>,
    attrs: IndexMap<(String, String), Value>,
    view: Option<Value>,
    data: Value,
    status: i32,
    exception: Option<Value>,
    /// The line that gave each value, and under the empty name the one that gave `given`.
    places: FxHashMap<String, Location>,
    rest: Response,
}

impl HostObject for ActionResponse {
    fn class_name(&self) -> String {
        NAME.to_owned()
    }
}

/// How the calling language spells a value in a message.
type TextOf<'t> = &'t dyn Fn(&Value) -> Result<String>;

impl ActionResponse {
    /// False where it has no such method.
    pub fn call(&self, request: &Request, text_of: TextOf, method: &str, arguments: &[Value]) -> Result<bool> {
        match (method, arguments) {
            ("setValue", [name, value]) => {
                let mut draft = self.0.borrow_mut();
                draft.values.insert(name.to_string(), value.clone());
                draft.places.extend(request.java_place().map(|place| (name.to_string(), place)));
            }
            ("setValues", [values]) => {
                let Some(values) = entries_of(request, values)? else { return Ok(false) };
                self.0.borrow_mut().values.extend(values);
            }
            ("setAttr", [target, name, value]) => self.set_attribute(request, target, &name.to_string(), value.clone()),
            ("setAttrs", [Value::Map(targets)]) => {
                for (target, attributes) in targets.entries() {
                    let Some(attributes) = attributes.as_map() else {
                        return Err(Failure::Thrown("`setAttrs` takes a map of attributes for each target".to_owned()));
                    };
                    for (name, value) in attributes.entries() {
                        self.set_attribute(request, &target, &name.to_string(), value);
                    }
                }
            }
            ("setHidden" | "setReadonly" | "setRequired" | "setColor", [target, value]) => {
                self.set_attribute(request, target, &method["set".len()..].to_lowercase(), value.clone());
            }
            ("setView", [view]) => self.0.borrow_mut().view = Some(view.clone()).filter(|view| !view.is_null()),
            ("setView", [title, model, view_type, domain]) => {
                let parts = [("title", title), ("model", model), ("viewType", view_type), ("domain", domain)];
                self.0.borrow_mut().view = Some(Value::map(parts.map(|(key, value)| (key, value.clone()))));
            }
            ("setSignal", [signal, ..]) => self.0.borrow_mut().rest.signal = signal.as_str().map(str::to_owned),
            _ => return self.say(text_of, method, arguments),
        }
        Ok(true)
    }

    fn set_attribute(&self, request: &Request, target: &Value, name: &str, value: Value) {
        let mut draft = self.0.borrow_mut();
        draft.attrs.insert((target.to_string(), name.to_owned()), value);
        if name.starts_with("value") {
            draft.places.extend(request.java_place().map(|place| (target.to_string(), place)));
        }
    }

    /// The methods that take only texts and flags.
    fn say(&self, text_of: TextOf, method: &str, arguments: &[Value]) -> Result<bool> {
        let texts = arguments.iter().map(|value| (!value.is_null()).then(|| text_of(value)).transpose());
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let text = |index: usize| texts.get(index).cloned().flatten();
        let message = |cancel_title, action| {
            Some(Message { text: text(0)?, title: text(1), confirm_title: text(2), cancel_title, action })
        };
        let errors = match (method, arguments) {
            ("setErrors", [Value::Map(errors)]) => errors.entries(),
            _ => Vec::new(),
        };
        let errors =
            errors.iter().map(|(field, text)| Ok((field.to_string(), text_of(text)?))).collect::<Result<_>>()?;
        let response = &mut self.0.borrow_mut().rest;
        match (method, arguments) {
            ("setInfo" | "setFlash", [_, ..]) => response.info = message(None, None),
            ("setNotify", [_, ..]) => response.notify.extend(message(None, None)),
            ("setAlert", [_, ..]) => response.alert = message(text(3), text(4)),
            ("setError" | "setException", [_, ..]) => response.error = message(None, text(3)),
            ("addError", [field, _]) => drop(response.errors.insert(field.to_string(), text(1).unwrap_or_default())),
            ("setErrors", [Value::Map(_) | Value::Null]) => response.errors = errors,
            ("setReload", [flag]) => response.reload = flag.is_truthy(),
            ("setCanClose", [flag]) => response.can_close = flag.is_truthy(),
            ("setPending", [_]) => response.pending = text(0),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A response written out as a map, as a method may return one or give one to `setData`.
    pub(super) fn read(&self, request: &Request, item: &Map) -> Result<()> {
        for (key, value) in item.entries() {
            let message = value.as_map().filter(|_| ["info", "notify", "alert", "error"].contains(&&*key.to_string()));
            let value = message.and_then(|message| message.get("message")).unwrap_or(value);
            let method = crate::host::accessor("set", &key.to_string());
            self.call(request, &|text| Ok(request.without_hidden_words(text.to_string(), "")), &method, &[value])?;
        }
        Ok(())
    }

    pub(super) fn take_exception(&self) -> Option<Value> {
        self.0.borrow_mut().exception.take()
    }

    pub fn values(&self) -> IndexMap<String, Value> {
        self.0.borrow().values.clone()
    }

    pub fn finish(&self, request: &Request, context: &Context) -> Result<Response> {
        let first_item = self.0.borrow().data.items().and_then(|items| items.first()?.as_map());
        first_item.iter().try_for_each(|item| self.read(request, item))?;
        let Draft { given, values, attrs, view, mut places, status, rest: mut response, .. } = self.0.take();
        if status != 0 {
            return Err(Failure::Thrown(format!("The response has the status {status}.")));
        }
        let mut all: IndexMap<_, _> = entries_of(request, &given.unwrap_or_default())?.into_iter().flatten().collect();
        all.extend(values);
        let of_all = places.remove("");
        // The setter is more informative than the line that passed its value on.
        places.extend(context.this().iter().flat_map(|this| this.places()));
        for (name, value) in all {
            let json = match context.this().and_then(|this| field_of(&this.model, &name)) {
                Some(field) => request.coerce_to(field, &value)?,
                None => request.to_json(&value)?,
            };
            let place = places.remove(&name).or_else(|| of_all.clone());
            response.places.extend(place.map(|place| (name.clone(), place)));
            request.java.given.borrow_mut().insert(name.clone(), value);
            response.values.insert(name, json);
        }
        response.places.extend(places);
        for ((target, name), value) in attrs {
            if name.starts_with("value") {
                request.java.given.borrow_mut().insert(target.clone(), value.clone());
            }
            response.attrs.entry(target).or_default().insert(name, request.to_json(&value)?);
        }
        response.view = view.map(|view| request.to_shown_json(&view)).transpose()?;
        Ok(response)
    }
}

/// `None` for what `setValues` does not take.
fn entries_of(request: &Request, values: &Value) -> Result<Option<Vec<(String, Value)>>> {
    if let Some(context) = values.downcast::<JavaContext>() {
        let fields = request.values_to_send(&context.entity.value())?;
        return Ok(Some(fields.into_iter().chain(context.added.borrow().iter().cloned()).collect()));
    }
    if Entity::of(values).is_some() {
        return request.values_to_send(values).map(Some);
    }
    Ok(values.as_map().map(|map| map.entries().into_iter().map(|(name, value)| (name.to_string(), value)).collect()))
}

fn draft<T>(call: &Call, change: impl FnOnce(&mut Draft) -> T) -> Result<T, Error> {
    Ok(change(&mut call.this_data::<ActionResponse>()?.0.borrow_mut()))
}

fn set(call: &Call) -> Result<(), Error> {
    let response = call.this_data::<ActionResponse>()?;
    on_request(|request| {
        let text_of = |value: &Value| {
            let text = to_string(call.runtime, value).map_err(|error| request.failure_of(error))?;
            request.note_shown(&text);
            Ok(request.without_hidden_words(text, ""))
        };
        response.call(request, &text_of, &call.method.name, call.arguments).map(drop)
    })
}

fn response(class: Builder) -> Builder {
    class
        .constant("int STATUS_SUCCESS", || 0)
        .constant("int STATUS_FAILURE", || -1)
        .constant("int STATUS_VALIDATION_ERROR", || -4)
        .method("new()", |_| Ok(Value::object(ActionResponse::default())))
        .methods(&["void addError(String, String)", "void setErrors(Map<String, String>)"], set)
        .method("void setData(Object)", |call| draft(call, |draft| draft.data = call.owned(0)))
        .method("void setStatus(int)", |call| call.int(0).and_then(|status| draft(call, |draft| draft.status = status)))
        .method("int getStatus()", |call| draft(call, |it| if it.exception.is_some() { -1 } else { it.status }))
        .method("void setException(Throwable)", |call| draft(call, |draft| draft.exception = Some(call.owned(0))))
        .methods(&["void setTotal(long)", "void setOffset(int)"], |_| Ok(()))
        .method("Object getData()", |call| match draft(call, |draft| draft.data.clone())? {
            Value::Null => Err(Error::lacking("reading a response back with `getData`")),
            data => Ok(data),
        })
}

fn action_response(class: Builder) -> Builder {
    let signatures = [
        "void setValue(String, Object)",
        "void setAttr(String, String, Object)",
        "void setHidden(String, boolean)",
        "void setReadonly(String, boolean)",
        "void setRequired(String, boolean)",
        "void setColor(String, String)",
        "void setView(Map<String, Object>)",
        "void setView(String, String, String, String)",
        "void setSignal(String, Object)",
        "void setReload(boolean)",
        "void setCanClose(boolean)",
        "void setPending(String)",
        "void setFlash(String)",
        "void setInfo(String)",
        "void setInfo(String, String)",
        "void setInfo(String, String, String)",
        "void setAlert(String)",
        "void setAlert(String, String)",
        "void setAlert(String, String, String, String, String)",
        "void setError(String)",
        "void setError(String, String)",
        "void setError(String, String, String, String)",
    ];
    // In Java each of the last three replaces what was there. A stand-in's add to it.
    class
        .extends("com.axelor.rpc.Response")
        .method("new()", |_| Ok(Value::object(ActionResponse::default())))
        .methods(&signatures, set)
        .methods(&["void setExportFile(Object)", "void setExportFile(Object, String)"], |call| {
            let name = if call.value(1).is_null() { call.text(0)? } else { call.text(1)? };
            with_request(|request| {
                request.note_outside(format!("Would offer {name} to download."));
                Ok(())
            })
        })
        .methods(&["void setNotify(String)", "void setNotify(String, String)"], |call| {
            draft(call, |draft| draft.rest.notify.clear()).and_then(|()| set(call))
        })
        .method("void setAttrs(Map<String, Map<String, Object>>)", |call| {
            draft(call, |draft| draft.attrs.clear()).and_then(|()| set(call))
        })
        .method("void setValues(Object)", |call| {
            if call.value(0).as_map().is_none() && Entity::of(call.value(0)).is_none() {
                return Err(Error::illegal_argument("Invalid context object."));
            }
            let place = with_request(|request| Ok(request.java_place()))?;
            draft(call, |draft| {
                (draft.given, draft.values) = (Some(call.owned(0)), IndexMap::new());
                draft.places = place.into_iter().map(|place| (String::new(), place)).collect();
                draft.places.extend(Entity::of(call.value(0)).iter().flat_map(|entity| entity.places()));
            })
        })
}
