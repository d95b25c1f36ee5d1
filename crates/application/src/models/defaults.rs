//! A field's `default`, which the server's generator pastes into Java.

use greenroom_script::{Class, Dialect, Host, Result, Value};

use crate::xml::Element;
use crate::{Application, Code, Field, FieldKind, Model};

pub(super) fn read(field: &mut Field, element: &Element) {
    let Some(written) = element.raw("default") else { return };
    let java = written.trim();
    let default = match field.kind {
        _ if java.is_empty() => None,
        FieldKind::Boolean if ["true", "t", "1", "Boolean.TRUE"].contains(&java) => Some("true"),
        FieldKind::Boolean => (!field.nullable || ["false", "f", "0"].contains(&java)).then_some("false"),
        FieldKind::Integer | FieldKind::Long => {
            Some(java.strip_suffix(['L', 'l']).filter(|digits| is_plain_number(digits)).unwrap_or(java))
        }
        _ => Some(written),
    };
    let is_code =
        |default: &&str| matches!(field.kind, FieldKind::Integer | FieldKind::Long) && !is_plain_number(default);
    field.default_code = default.filter(is_code).map(|java| Code::new(java, Dialect::Java, element.span_of("default")));
    field.default = default.map(str::to_owned);
    field.nullable |= written.is_empty();
}

/// Java reads a leading zero as octal.
fn is_plain_number(text: &str) -> bool {
    text.parse::<i64>().is_ok_and(|number| number.to_string() == text)
}

impl Application {
    /// The value of a field's `default_code`. None where it needs more than the constants that domain files declare.
    pub fn computed_default(&self, code: &Code) -> Option<i64> {
        code.script().ok()?.eval(&Constants { application: self, owner: None }).ok()?.as_i64()
    }
}

struct Constants<'a> {
    application: &'a Application,
    /// The model whose constants need no class before them.
    owner: Option<&'a Model>,
}

impl Constants<'_> {
    fn value(&self, model: Option<&Model>, name: &str) -> Result<Option<Value>> {
        let application = self.application;
        let mut lineage =
            std::iter::successors(model, |model| application.model(model.parent.as_deref()?).map(AsRef::as_ref));
        let Some((owner, constant)) = lineage.find_map(|model| Some((model, model.constant(name)?))) else {
            return Ok(None);
        };
        constant.code.script().map_err(Clone::clone)?.eval(&Constants { application, owner: Some(owner) }).map(Some)
    }
}

impl Host for Constants<'_> {
    fn variable(&self, name: &str) -> Result<Option<Value>> {
        self.value(self.owner, name)
    }

    fn class(&self, name: &str) -> Option<Class> {
        self.application.repository(name).map(|_| Class::new(name))
    }

    fn property(&self, target: &Value, name: &str) -> Result<Option<Value>> {
        let Value::Class(class) = target else { return Ok(None) };
        self.value(self.application.repository(class.name()).map(AsRef::as_ref), name)
    }
}
