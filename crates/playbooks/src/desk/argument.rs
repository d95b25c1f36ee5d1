//! A request as a submit stores it: everything known is filled in, and other calls' results are still to come.

use serde::{Deserialize, Serialize};

use crate::tenant::Shape;
use crate::{Json, JsonMap};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Argument {
    Value(Json),
    /// A price or a ref, which goes as a number or as text, whichever the tenant's schema asks for.
    Digits(String),
    Submitted {
        call: String,
        path: Vec<String>,
    },
    /// A part of the reply to the call that this one cancels.
    Output(Vec<String>),
    List(Vec<Argument>),
    Map(Vec<(String, Argument)>),
}

/// Gives what is still to come in an [`Argument`], or why it is not there.
pub(super) type Lookup<'a> = &'a dyn Fn(&Argument) -> Result<Json, String>;

impl Argument {
    pub(super) fn fill(&self, shape: &Shape, lookup: Lookup) -> Result<Json, String> {
        match self {
            Self::Value(value) => Ok(value.clone()),
            Self::Digits(digits) => Ok(shape.digits(digits)),
            Self::Submitted { .. } | Self::Output(_) => lookup(self),
            Self::List(items) => {
                let shape = shape.items();
                items.iter().map(|item| item.fill(&shape, lookup)).collect()
            }
            Self::Map(entries) => {
                let fill = |(key, value): &(String, Self)| {
                    Ok((key.clone(), value.fill(&shape.property(key).unwrap_or(Shape::ANY), lookup)?))
                };
                entries.iter().map(fill).collect::<Result<JsonMap, _>>().map(Json::Object)
            }
        }
    }

    /// With each result still to come written as its source.
    pub(super) fn sketch(&self, shape: &Shape) -> Json {
        self.fill(shape, &|pending| Ok(pending.spelling().into())).unwrap_or_default()
    }

    pub(super) fn spelling(&self) -> String {
        let dotted = |root: String, path: &[String]| path.iter().fold(root, |text, part| format!("{text}.{part}"));
        match self {
            Self::Submitted { call, path } => dotted(format!("$submitted[{call}]"), path),
            Self::Output(path) => dotted("$output".into(), path),
            known => known.sketch(&Shape::ANY).to_string(),
        }
    }
}

/// What stands at a path, unless it is empty: no call runs on an empty value.
pub(super) fn at_path<'a>(value: &'a Json, path: &[String]) -> Option<&'a Json> {
    let step = |value: &'a Json, part: &String| value.get(part).or_else(|| value.get(part.parse::<usize>().ok()?));
    let is_empty = |found: &Json| found.is_null() || *found == "" || found.as_object().is_some_and(JsonMap::is_empty);
    path.iter().try_fold(value, step).filter(|found| !is_empty(found))
}
