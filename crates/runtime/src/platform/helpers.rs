//! The platform's small helpers that are called everywhere, and what its classes in Java ask of the request.

use greenroom_application::Selection;

use greenroom_script::{Dialect, Script};
use greenroom_values::{Builder, Call, Error, Map, Result, Table, Value};

use super::context::{JavaContext, raw_map};
use super::{on_request, with_request};
use crate::entities::Entity;
use crate::{Context, Request};

pub(super) const CLASSES: Table = &[("com.axelor.common.ObjectUtils", objects), ("greenroom.Platform", platform)];

fn is_empty(call: &Call) -> Result<bool> {
    let value = call.value(0);
    let is_a = |class| call.runtime.is_instance(value, class);
    Ok(match value {
        Value::Null => true,
        Value::Str(_) | Value::GString(_) => !value.is_truthy(),
        Value::List(list) if list.element().is_some() => list.is_empty(),
        Value::List(_) | Value::Set(_) | Value::Map(_) => call.runtime.call(value, "isEmpty", &[])?.is_truthy(),
        Value::Object(_) if ["java.util.Collection", "java.util.Map", "java.util.Optional"].into_iter().any(is_a) => {
            call.runtime.call(value, "isEmpty", &[])?.is_truthy()
        }
        Value::Object(_) if is_a("java.lang.CharSequence") => call.text(0)?.is_empty(),
        _ => false,
    })
}

fn objects(class: Builder) -> Builder {
    class
        .method("static boolean isEmpty(Object)", is_empty)
        .method("static boolean notEmpty(Object)", |call| is_empty(call).map(|is_empty| !is_empty))
        .method("static boolean isArray(Object)", |call| {
            Ok(call.value(0).as_list().is_some_and(|it| it.element().is_some()))
        })
}

fn platform(class: Builder) -> Builder {
    class
        .method("static Map<String, String> settings()", |_| {
            with_request(|request| {
                let settings = request.code().resources.settings().map_err(Error::unsupported)?;
                let mut settings: Vec<_> = settings.iter().collect();
                settings.sort();
                Ok(Value::map(settings.into_iter().map(|(key, value)| (key.as_str(), value.trim().into()))))
            })
        })
        .method("static String language()", |_| on_request(language))
        .method("static String translate(String, String)", |call| {
            let (language, key) = (call.str(0)?, call.str(1)?);
            let catalogue = with_request(|request| Ok(request.code().resources.catalogue(language)))?;
            Ok(catalogue.get(key).map_or(key, String::as_str).to_owned())
        })
        .method("static com.axelor.auth.db.User user()", |_| {
            on_request(
                |request| {
                    if request.java.userless_language.borrow().is_some() { Ok(Value::Null) } else { request.user() }
                },
            )
        })
        .method("static boolean isActing(Object)", |call| {
            let is_unstored = Entity::of(call.value(0)).is_some_and(|user| user.is_unstored_user());
            on_request(|request| Ok(is_unstored || *call.value(0) == request.user()?))
        })
        .method("static boolean isAdmin()", |_| with_request(|request| Ok(request.setting.actor.user.admin)))
        .method("static boolean hasRole(String)", |call| {
            with_request(|it| Ok(it.setting.actor.user.has_role(call.str(0)?)))
        })
        .method("static boolean hasModule(String)", |call| {
            with_request(|it| Ok(it.application().has_module(call.str(0)?)))
        })
        .method("static List<String> modules()", |_| {
            with_request(|it| {
                Ok(Value::list(it.application().modules().iter().map(|module| module.name.as_str().into())))
            })
        })
        .method("static List<Map<String, Object>> selection(String)", |call| {
            let name = call.str(0)?;
            with_request(|request| Ok(request.application().selection(name).map(options)))
        })
        .method("static Map<String, Object> sent(com.axelor.rpc.Context)", |call| {
            let sent = call.value(0).downcast::<JavaContext>().and_then(|context| context.entity.sent());
            with_request(|request| {
                let sent = sent.unwrap_or_else(|| request.java.context.borrow().values().clone().into());
                request.note_raw_read(&sent);
                Ok::<Map, _>(raw_map(&sent))
            })
        })
        .method("static Object field(Object, String)", |call| {
            let name = call.str(1)?;
            on_request(|request| Ok(Entity::of(call.value(0)).map(|it| request.get(&it, name)).transpose()?.flatten()))
        })
        .method("static List<String> classes(String)", |call| {
            let prefix = call.str(0)?;
            with_request(|it| {
                Ok(Value::list(it.code().checkout.names().filter(|it| it.starts_with(prefix)).map(Value::from)))
            })
        })
        .method("static void outside(String)", |call| {
            with_request(|request| {
                request.note_outside(call.text(0)?);
                Ok(())
            })
        })
        .method("static T lacking(String)", |call| Err::<(), _>(Error::lacking(call.str(0)?)))
        .method("static Object evaluate(String, String, Map<String, Object>, com.axelor.rpc.Context)", evaluate)
}

/// The user's, else the application's.
fn language(request: &Request) -> crate::Result<Value> {
    if let Some(known) = request.java.userless_language.borrow().as_ref().or(request.java.language.get()) {
        return Ok(known.clone());
    }
    let own = Entity::of(&request.user()?).map(|user| request.get(&user, "language")).transpose()?.flatten();
    let set = request.code().resources.settings().ok().and_then(|settings| settings.get("application.locale"));
    let language = own.filter(Value::is_truthy).unwrap_or_else(|| set.map_or("en", |set| set.trim()).into());
    Ok(request.java.language.get_or_init(|| language).clone())
}

fn options(selection: &Selection) -> Value {
    Value::list(selection.options.iter().map(|option| {
        let data = Value::map(option.data.iter().map(|(name, value)| (name.as_str(), value.as_str().into())));
        Value::map([
            ("value", option.value.as_str().into()),
            ("title", option.title.as_str().into()),
            ("color", option.color.clone().into()),
            ("data", if option.data.is_empty() { Value::Null } else { data }),
        ])
    }))
}

/// A dialect, a script, its variables, and the record that it is about, if any.
fn evaluate(call: &Call) -> Result<Value> {
    let dialect = match call.str(0)? {
        "el" => Dialect::El,
        "template" => Dialect::Template,
        _ => Dialect::Groovy,
    };
    let script = Script::parse(dialect, call.str(1)?)?;
    let context = call.value(3).downcast::<JavaContext>().map(|it| Context::of(&it.entity)).unwrap_or_default();
    on_request(|request: &Request| request.run(&context.with_variables(call.owned(2)), &script))
}
