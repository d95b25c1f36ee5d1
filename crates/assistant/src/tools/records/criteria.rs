//! Axelor's search criteria, as JPQL whose values are all parameters.

use greenroom_actions::ActionError;
use greenroom_application::{Application, Model};
use schemars::{Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Value, json};

use super::invalid;
use super::projecting::field_path;

const OPERATORS: &str = "=, !=, <, <=, >, >=, like, notLike, isNull, notNull, in, notIn, between, notBetween; or and, or, not with `criteria`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Criterion {
    field_name: Option<String>,
    operator: Option<String>,
    #[serde(default)]
    value: Value,
    #[serde(default)]
    value2: Value,
    criteria: Option<Vec<Criterion>>,
}

/// Written out, since a schema that refers to itself does not reach every model.
pub(super) fn schema(_: &mut SchemaGenerator) -> Schema {
    let single = json!(["string", "number", "boolean", "null"]);
    let properties = json!({
        "fieldName": { "type": "string", "description": "A field, or a path such as customer.name." },
        "operator": { "type": "string", "description": OPERATORS },
        "value": {
            "type": ["string", "number", "boolean", "array", "null"],
            "items": { "type": single },
            "description": "A relation is its record's id. A list for in and notIn.",
        },
        "value2": { "type": single, "description": "The upper bound of between and notBetween." },
        "criteria": { "type": "array", "items": { "type": "object" } },
    });
    json_schema!({
        "type": ["array", "object", "null"],
        "items": { "type": "object", "properties": properties },
        "properties": properties,
    })
}

pub(super) struct Filter<'a> {
    application: &'a Application,
    model: &'a Model,
    pub(super) parameters: Vec<Value>,
    pub(super) names_archived: bool,
}

impl<'a> Filter<'a> {
    pub(super) fn on(application: &'a Application, model: &'a Model) -> Self {
        Self { application, model, parameters: Vec::new(), names_archived: false }
    }

    /// A list holds when all its criteria do. `None` where there is no condition.
    pub(super) fn jpql(&mut self, criteria: Value) -> Result<Option<String>, ActionError> {
        let listed = if criteria.is_array() { criteria } else { json!([criteria]) };
        let criteria: Vec<Criterion> =
            serde_json::from_value(listed).map_err(|error| invalid(format!("`criteria` cannot be read: {error}")))?;
        self.joined(criteria, " AND ")
    }

    fn joined(&mut self, criteria: Vec<Criterion>, joiner: &str) -> Result<Option<String>, ActionError> {
        let parts = criteria.into_iter().filter_map(|criterion| self.condition(criterion).transpose());
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        Ok((!parts.is_empty()).then(|| format!("({})", parts.join(joiner))))
    }

    fn condition(&mut self, criterion: Criterion) -> Result<Option<String>, ActionError> {
        let Criterion { field_name, operator, value, value2, criteria } = criterion;
        let written = operator.unwrap_or_default();
        let operator = written.trim().to_lowercase().replace(['_', ' '], "");
        let criteria = criteria.unwrap_or_default();
        let name = match (field_name, operator.as_str()) {
            (None, "and" | "") if value.is_null() => return self.joined(criteria, " AND "),
            (None, "or") => return self.joined(criteria, " OR "),
            (None, "not") => return Ok(self.joined(criteria, " AND ")?.map(|all| format!("NOT {all}"))),
            (Some(name), _) if criteria.is_empty() => name,
            _ => return Err(invalid("a criterion has a `fieldName`, or else `criteria` under `and`, `or` or `not`")),
        };
        self.names_archived |= name == "archived";
        let path = format!("self.{}", field_path(self.application, self.model, &name)?);
        let missing = |what: &str| Err(invalid(format!("`{written}` on `{name}` needs {what}")));
        let negation = if operator.starts_with("not") { "NOT " } else { "" };
        let sign = sign_of(&operator);
        Ok(Some(match (operator.as_str(), sign, value) {
            ("isnull", ..) | (_, Some("="), Value::Null) => format!("{path} IS NULL"),
            ("notnull" | "isnotnull", ..) | (_, Some("<>"), Value::Null) => format!("{path} IS NOT NULL"),
            (_, Some(_), Value::Null | Value::Array(_)) => return missing("a single `value`"),
            (_, Some(sign), value) => format!("{path} {sign} {}", self.bind(value)),
            ("like" | "notlike", _, value @ (Value::String(_) | Value::Number(_))) => {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_lowercase);
                let pattern = if text.contains('%') { text } else { format!("%{text}%") };
                format!("LOWER({path}) {negation}LIKE {}", self.bind(pattern.into()))
            }
            ("like" | "notlike", ..) => return missing("a text as its `value`"),
            ("in" | "inset" | "notin" | "notinset", _, Value::Array(values)) if !values.is_empty() => {
                format!("{path} {negation}IN ({})", self.bind(values.into()))
            }
            ("in" | "inset" | "notin" | "notinset", ..) => return missing("a list of one or more as its `value`"),
            ("between" | "notbetween", _, value) if !value.is_null() && !value2.is_null() => {
                format!("{path} {negation}BETWEEN {} AND {}", self.bind(value), self.bind(value2))
            }
            ("between" | "notbetween", ..) => return missing("`value` and `value2`"),
            _ => return Err(invalid(format!("`{written}` is not an operator for `{name}`; use {OPERATORS}"))),
        }))
    }

    fn bind(&mut self, value: Value) -> String {
        self.parameters.push(value);
        format!("?{}", self.parameters.len())
    }
}

fn sign_of(operator: &str) -> Option<&'static str> {
    Some(match operator {
        "=" | "equals" => "=",
        "!=" | "notequal" => "<>",
        "<" | "lessthan" => "<",
        "<=" | "lessorequal" => "<=",
        ">" | "greaterthan" => ">",
        ">=" | "greaterorequal" => ">=",
        _ => return None,
    })
}
