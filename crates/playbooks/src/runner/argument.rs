//! A request as a submit stores it: everything known is filled in, and other calls' results are still to come.

use serde::{Deserialize, Serialize};

use crate::tenant::{HEADER, Shape};
use crate::{Json, JsonMap};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Argument {
    Value(Json),
    /// A price or a ref, which goes as a number or as text, whichever the tenant's schema asks for.
    Digits(String),
    /// A quantity or an answer of the form, until [`Argument::adapted`] makes a value of it.
    Number(Json),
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
    /// A whole request, with its numbers and its headers' names as the tenant's schema writes them.
    pub(super) fn adapted(self, shape: &Shape) -> Self {
        let mut request = self.with_numbers_for(shape);
        let Self::Map(places) = &mut request else { return request };
        for (place, given) in places {
            if let (HEADER, Self::Map(headers), Some(known)) = (place.as_str(), given, shape.property(HEADER)) {
                headers.iter_mut().for_each(|(name, _)| *name = known.header(name));
            }
        }
        request
    }

    fn with_numbers_for(self, shape: &Shape) -> Self {
        match self {
            Self::Number(number) if shape.takes_numbers_as_text() => Self::Value(number.to_string().into()),
            Self::Number(number) => Self::Value(number),
            Self::List(items) => {
                let shape = shape.items();
                Self::List(items.into_iter().map(|item| item.with_numbers_for(&shape)).collect())
            }
            Self::Map(entries) => {
                let adapt = |(key, value): (String, Self)| {
                    let value = value.with_numbers_for(&shape.property(&key).unwrap_or(Shape::ANY));
                    (key, value)
                };
                Self::Map(entries.into_iter().map(adapt).collect())
            }
            other => other,
        }
    }

    pub(super) fn fill(&self, shape: &Shape, lookup: Lookup) -> Result<Json, String> {
        match self {
            Self::Value(value) | Self::Number(value) => Ok(value.clone()),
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

/// The value at a path, unless it is empty: no call runs on an empty value.
pub(super) fn at_path<'a>(value: &'a Json, path: &[String]) -> Option<&'a Json> {
    let step = |value: &'a Json, part: &String| value.get(part).or_else(|| value.get(part.parse::<usize>().ok()?));
    let is_empty = |found: &Json| found.is_null() || *found == "" || found.as_object().is_some_and(JsonMap::is_empty);
    path.iter().try_fold(value, step).filter(|found| !is_empty(found))
}
