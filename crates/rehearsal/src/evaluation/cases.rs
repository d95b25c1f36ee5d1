//! Many expressions, each with its own typed names, on the starting records.

use greenroom_actions::{ActionError, ActionId};
use greenroom_application::Application;
use greenroom_project::{Context, require_administrator};
use greenroom_runtime::{Record, Request};
use greenroom_script::{Class, EnumValue, Host, Object, Result as Scripted, Value};
use jiff::ZonedDateTime;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::encoding::{self, CaseRecord};
use super::{ScriptOutcome, on_trial, parse};

pub const EVALUATE_CASES: ActionId<EvaluateCasesParams, EvaluatedCases> = ActionId::new("scripts/evaluate_cases");

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct EvaluateCasesParams {
    pub cases: Vec<ScriptCase>,
}

/// Other keys, such as what the case expects, are the caller's own.
#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct ScriptCase {
    pub expr: String,
    #[serde(default)]
    pub context: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize, TS)]
pub struct EvaluatedCases {
    pub outcomes: Vec<ScriptOutcome>,
}

pub(super) fn evaluate(cx: &Context, params: EvaluateCasesParams) -> Result<EvaluatedCases, ActionError> {
    require_administrator(cx, "evaluate a script")?;
    let application = &cx.snapshot().application;
    let store = cx.snapshot().seeded_store(&cx.now())?;
    let outcomes = params.cases.iter().zip(1..).map(|(case, number)| {
        on_trial(cx, &store, |request| run(request, application, case))?
            .map_err(|reason| ActionError::new("invalid_parameters", format!("case {number}: {reason}")))
    });
    Ok(EvaluatedCases { outcomes: outcomes.collect::<Result<_, _>>()? })
}

/// The error is for a context that cannot be decoded.
fn run(request: &Request, application: &Application, case: &ScriptCase) -> Result<ScriptOutcome, String> {
    let mut context = request.context_without_record(Record::new());
    for (name, json) in &case.context {
        let value = encoding::decode(application, json).map_err(|reason| format!("`{name}`: {reason}"))?;
        context = context.with(name, value);
    }
    let value = parse(&case.expr)
        .and_then(|script| request.hosting(&context, &script, |server| script.eval(&CaseHost { server, application })));
    Ok(value.map_or_else(ScriptOutcome::from, |value| ScriptOutcome::Value(encoding::encode(&value))))
}

/// The server's host, and the records that a case spells out.
struct CaseHost<'a> {
    server: &'a dyn Host,
    application: &'a Application,
}

impl Host for CaseHost<'_> {
    fn variable(&self, name: &str) -> Scripted<Option<Value>> {
        self.server.variable(name)
    }

    fn function(&self, name: &str, arguments: &[Value]) -> Scripted<Option<Value>> {
        self.server.function(name, arguments)
    }

    fn class(&self, name: &str) -> Option<Class> {
        self.server.class(name)
    }

    fn enum_constants(&self, class: &Class) -> Option<Vec<EnumValue>> {
        self.server.enum_constants(class)
    }

    fn property(&self, target: &Value, name: &str) -> Scripted<Option<Value>> {
        match target.downcast::<CaseRecord>() {
            Some(record) => Ok(record.fields.get(name)),
            None => self.server.property(target, name),
        }
    }

    fn set_property(&self, target: &Object, name: &str, value: Value) -> Scripted<bool> {
        match target.downcast::<CaseRecord>() {
            Some(record) => Ok(record.fields.get(name).and_then(|_| record.fields.insert(name, value)).is_some()),
            None => self.server.set_property(target, name, value),
        }
    }

    fn method(&self, target: &Value, name: &str, arguments: &[Value]) -> Scripted<Option<Value>> {
        if target.downcast::<CaseRecord>().is_some() { Ok(None) } else { self.server.method(target, name, arguments) }
    }

    fn construct(&self, class: &Class, arguments: &[Value]) -> Scripted<Option<Value>> {
        self.server.construct(class, arguments)
    }

    fn is_instance(&self, object: &Object, class: &Class) -> bool {
        match object.downcast::<CaseRecord>() {
            Some(record) => self.application.is_a(&record.model, class.name()),
            None => self.server.is_instance(object, class),
        }
    }

    fn text(&self, object: &Object) -> Scripted<String> {
        match object.downcast::<CaseRecord>() {
            Some(record) => Ok(record.text()),
            None => self.server.text(object),
        }
    }

    fn now(&self) -> Option<ZonedDateTime> {
        self.server.now()
    }
}
