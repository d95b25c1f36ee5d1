//! Expressions that compile and cannot mean what their author meant.

use greenroom_application::{Application, Code, Enum};
use greenroom_script::{Operator, Resolution, Shape, Term};
use greenroom_source::Diagnostic;

use super::schema::Object;
use crate::guards::class_name;

pub(super) fn enums_against_text(
    application: &Application,
    code: &Code,
    whole: &Term,
    resolution: &Resolution<Object>,
) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for term in whole.descendants() {
        let (field, others) = match &term.shape {
            Shape::Binary { operator: Operator::Equal | Operator::NotEqual, left, right } => {
                let (field, other) = if matches!(left.shape, Shape::Text(_)) { (right, left) } else { (left, right) };
                (&**field, std::slice::from_ref(&**other))
            }
            Shape::Binary { operator: Operator::In | Operator::NotIn, left, right } => (&**left, items(right)),
            Shape::Call { target: Some(list), name, arguments, .. } if name == "contains" && arguments.len() == 1 => {
                (&arguments[0], items(list))
            }
            _ => continue,
        };
        let Some(Object::Constant(declared)) = resolution.object_at(&field.range) else { continue };
        let path = code.text.get(field.range.clone()).unwrap_or_default();
        found.extend(others.iter().filter_map(|other| text_for_constant(application, code, path, declared, other)));
    }
    found
}

fn text_for_constant(
    application: &Application,
    code: &Code,
    path: &str,
    declared: &Enum,
    term: &Term,
) -> Option<Diagnostic> {
    let Shape::Text(text) = &term.shape else { return None };
    let (class, span) = (class_name(application, declared), code.span.narrow(&code.text, term.range.clone()));
    let message = format!("`{path}` is an enum, and equals no string");
    let warning = Diagnostic::warning("enum_compared_to_string", span.clone(), message);
    let item = declared.item(text).or_else(|| declared.item(&text.to_uppercase())).or_else(|| declared.item_for(text));
    let Some(item) = item else {
        let names: Vec<_> = declared.items.iter().map(|item| item.name.as_str()).collect();
        return Some(warning.help(format!("compare it to a constant of `{class}`: {}", names.join(", "))));
    };
    let constant = format!("{class}.{}", item.name);
    let warning = warning.help(format!("write `{constant}`"));
    // YAML's own escapes around the string would be left behind.
    let is_verbatim = code.span.text().contains(&code.text);
    Some(if is_verbatim { warning.fix(format!("Change to {constant}"), &span, constant) } else { warning })
}

fn items(list: &Term) -> &[Term] {
    match &list.shape {
        Shape::List(items) => items,
        _ => &[],
    }
}
