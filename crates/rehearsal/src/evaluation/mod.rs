//! Trying a Groovy expression as the server would run it. Whatever it saves is rolled back.

mod cases;
mod encoding;

pub use cases::{EVALUATE_CASES, EvaluateCasesParams, ScriptCase};

use greenroom_actions::{ActionError, ActionId};
use greenroom_project::{Action, Context, failed, model_named, require_administrator};
use greenroom_runtime::{Failure, Record, Request, Setting};
use greenroom_script::{Dialect, Host, Script, Value, text_of};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const EVALUATE: ActionId<EvaluateParams, Evaluation> = ActionId::new("scripts/evaluate");

pub fn declare() -> Vec<Action> {
    vec![
        Action::read(EVALUATE, "Evaluate a Groovy expression", evaluate),
        Action::read(EVALUATE_CASES, "Evaluate Groovy expressions, each in its own context", cases::evaluate),
    ]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct EvaluateParams {
    /// With or without `eval:`.
    pub expression: String,
    /// The model whose fields the expression reads: those of the record `id`, or else of a new one.
    #[ts(optional = nullable)]
    pub model: Option<String>,
    #[ts(optional = nullable, as = "Option<i32>")]
    pub id: Option<i64>,
}

#[derive(Serialize, TS)]
pub struct Evaluation {
    pub outcome: ScriptOutcome,
    /// The value as `"${value}"` would write it, and its class.
    pub text: Option<String>,
    pub class: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ScriptOutcome {
    Value(serde_json::Value),
    /// Groovy would throw.
    Error(ScriptStop),
    /// Greenroom cannot tell what Groovy would do.
    Unsupported(ScriptStop),
}

#[derive(Serialize, TS)]
pub struct ScriptStop {
    pub code: String,
    pub message: String,
}

impl From<Failure> for ScriptOutcome {
    fn from(failure: Failure) -> Self {
        let stop = ScriptStop { code: failure.code().to_owned(), message: failure.to_string() };
        match failure {
            Failure::Unsupported { .. } | Failure::NeedsStandIn { .. } | Failure::Store(_) => Self::Unsupported(stop),
            _ => Self::Error(stop),
        }
    }
}

fn evaluate(cx: &Context, EvaluateParams { expression, model, id }: EvaluateParams) -> Result<Evaluation, ActionError> {
    require_administrator(cx, "evaluate a script")?;
    let private = (!cx.store_path().exists()).then(|| cx.snapshot().seeded_store(&cx.now())).transpose()?;
    let store = private.as_ref().map_or_else(|| cx.store(), Ok)?;
    on_trial(cx, store, |request| {
        let context = match (model, id) {
            (Some(model), id) => {
                let model = &model_named(cx, &model)?.full_name;
                let record = id.map_or_else(|| request.defaults(model), |id| request.read(model, id));
                record.and_then(|record| request.context(model, record)).map_err(failed)?
            }
            (None, None) => request.context_without_record(Record::new()),
            (None, Some(_)) => return Err(ActionError::new("invalid_parameters", "`id` needs a `model`")),
        };
        let describe = |value: Value, host: &dyn Host| Evaluation {
            outcome: ScriptOutcome::Value(encoding::encode(&value)),
            text: Some(text_of(&value, host).unwrap_or_else(|_| value.to_string())),
            class: (!value.is_null()).then(|| value.type_name()),
        };
        let evaluated = parse(&expression)
            .and_then(|script| request.hosting(&context, &script, |host| Ok(describe(script.eval(host)?, host))));
        Ok(evaluated.unwrap_or_else(|failure| Evaluation { outcome: failure.into(), text: None, class: None }))
    })?
}

fn parse(expression: &str) -> Result<Script, Failure> {
    Ok(Script::parse(Dialect::Groovy, expression)?)
}

/// One request, whose writes are rolled back.
fn on_trial<T>(
    cx: &Context,
    store: &greenroom_store::Store,
    work: impl FnOnce(&Request) -> T,
) -> Result<T, ActionError> {
    let snapshot = cx.snapshot();
    let request = Request::new(Setting::new(&snapshot.application, &snapshot.stand_ins, store, cx.actor()?, cx.now()));
    request.bind_scripts_to_rights();
    store.begin_without_waiting()?;
    let result = work(&request);
    store.rollback();
    Ok(result)
}
