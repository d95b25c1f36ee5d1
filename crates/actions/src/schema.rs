use std::sync::{LazyLock, OnceLock};

use jsonschema::error::ValidationErrorKind;
use jsonschema::{Draft, ValidationError, Validator};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::{ActionError, ParameterProblem};

/// Bounds the filling of defaults, since a schema may refer to itself.
const MAX_DEFAULT_DEPTH: usize = 32;

/// Draft 2020-12, closed at every depth: the draft itself lets a misspelt keyword pass as an annotation.
static STRICT_DRAFT: LazyLock<Result<Validator, ActionError>> = LazyLock::new(|| {
    compile(&json!({
        "$id": "urn:greenroom:strict-schema",
        "$dynamicAnchor": "meta",
        "$ref": "https://json-schema.org/draft/2020-12/schema",
        "unevaluatedProperties": false,
    }))
});

/// Generated and compiled on first use, so that a command pays only for the action that it calls.
pub(crate) struct Schema {
    json: LazyLock<Value, Box<dyn FnOnce() -> Value + Send>>,
    validator: OnceLock<Result<Validator, ActionError>>,
}

impl Schema {
    pub(crate) fn of<P: JsonSchema + 'static>() -> Self {
        Self { json: LazyLock::new(Box::new(generate::<P>)), validator: OnceLock::new() }
    }

    pub(crate) fn written(json: Value) -> Result<Self, ActionError> {
        let problems: Vec<_> =
            STRICT_DRAFT.as_ref().map_err(Clone::clone)?.iter_errors(&json).flat_map(faults).collect();
        if !problems.is_empty() {
            return Err(refused_schema(innermost(problems)));
        }
        if json["type"] != "object" {
            let message = r#"parameters are an object, so the schema needs "type": "object""#.to_owned();
            return Err(refused_schema(vec![ParameterProblem { path: String::new(), message }]));
        }
        let validator = OnceLock::from(Ok(compile(&json)?));
        Ok(Self { json: LazyLock::new(Box::new(move || json)), validator })
    }

    pub(crate) fn json(&self) -> &Value {
        &self.json
    }

    pub(crate) fn problems(&self, params: &Value) -> Result<Vec<ParameterProblem>, ActionError> {
        let validator = self.validator.get_or_init(|| compile(self.json())).as_ref().map_err(Clone::clone)?;
        if validator.is_valid(params) {
            return Ok(Vec::new());
        }
        Ok(validator.iter_errors(params).map(|error| problem(&error)).collect())
    }

    pub(crate) fn fill_defaults(&self, params: &mut Value) {
        fill(self.json(), self.json(), params, MAX_DEFAULT_DEPTH);
    }
}

fn generate<P: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<P>();
    // These would be the Rust type's name and comment; the action has its own.
    schema.remove("title");
    schema.remove("description");
    schema.to_value()
}

fn compile(schema: &Value) -> Result<Validator, ActionError> {
    let options = jsonschema::options().with_draft(Draft::Draft202012).offline();
    options.build(schema).map_err(|error| refused_schema(vec![problem(&error)]))
}

fn refused_schema(problems: Vec<ParameterProblem>) -> ActionError {
    ActionError::listing("constraint_violation", "the schema is refused", problems)
}

fn problem(error: &ValidationError<'_>) -> ParameterProblem {
    ParameterProblem { path: error.instance_path().to_string(), message: error.to_string() }
}

fn faults(error: ValidationError<'_>) -> Vec<ParameterProblem> {
    let ValidationErrorKind::UnevaluatedProperties { unexpected } = error.kind() else {
        return vec![problem(&error)];
    };
    let unknown = |keyword: &String| ParameterProblem {
        path: error.instance_path().join(keyword.as_str()).to_string(),
        message: format!("`{keyword}` is not a JSON Schema keyword"),
    };
    unexpected.iter().map(unknown).collect()
}

/// A keyword that contains an error also counts as unevaluated, and so do its neighbours; report only the error.
fn innermost(mut problems: Vec<ParameterProblem>) -> Vec<ParameterProblem> {
    let is_keyword = |name: &str| {
        let probe = json!({ name: null });
        STRICT_DRAFT.as_ref().is_ok_and(|strict| strict.is_valid(&probe))
            || !jsonschema::draft202012::meta::is_valid(&probe)
    };
    problems.retain(|problem| {
        let name = problem.path.rsplit('/').next().unwrap_or_default();
        !(problem.message.ends_with("is not a JSON Schema keyword") && is_keyword(name))
    });
    problems.dedup();
    problems
}

fn fill(root: &Value, schema: &Value, value: &mut Value, depth: usize) {
    let Some(depth) = depth.checked_sub(1) else { return };
    for part in referred(root, schema).into_iter().chain(schema["allOf"].as_array().into_iter().flatten()) {
        fill(root, part, value, depth);
    }
    match value {
        Value::Object(object) => {
            for (name, property) in schema["properties"].as_object().into_iter().flatten() {
                if let Some(given) = object.get_mut(name) {
                    fill(root, property, given, depth);
                } else if let Some(default) =
                    property.get("default").or_else(|| referred(root, property)?.get("default"))
                {
                    let mut default = default.clone();
                    fill(root, property, &mut default, depth);
                    object.insert(name.clone(), default);
                }
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                fill(root, schema["prefixItems"].get(index).unwrap_or(&schema["items"]), item, depth);
            }
        }
        _ => {}
    }
}

fn referred<'a>(root: &'a Value, schema: &Value) -> Option<&'a Value> {
    root.pointer(schema["$ref"].as_str()?.strip_prefix('#')?)
}
