//! Expressions that compile and cannot mean what their author meant.

use greenroom_application::{Code, Enum, FieldKind};
use greenroom_script::{Operator, Reference, Segment, Shape, Term};
use greenroom_source::Diagnostic;

use super::nodes::Node;
use super::survey::Walk;
use crate::guards::class_name;

/// What a request holds besides the record, the action-view's context and the names such as `__user__`.
const SENT_NAMES: [&str; 9] =
    ["inputs", "this", "parentContext", "_model", "_viewName", "_viewType", "_views", "_id", "_parent"];

impl Walk<'_> {
    pub(super) fn enums_against_text(&self, node: &Node, code: &Code, whole: &Term) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for term in whole.descendants() {
            let (field, others) = match &term.shape {
                Shape::Binary { operator: Operator::Equal | Operator::NotEqual, left, right } => {
                    let (field, other) = if left.path().is_some() { (left, right) } else { (right, left) };
                    (&**field, std::slice::from_ref(&**other))
                }
                Shape::Binary { operator: Operator::In | Operator::NotIn, left, right } => (&**left, items(right)),
                Shape::Call { target: Some(list), name, arguments, .. }
                    if name == "contains" && arguments.len() == 1 =>
                {
                    (&arguments[0], items(list))
                }
                _ => continue,
            };
            let Some(path) = field.path().map(|names| names.join(".")) else { continue };
            let Some(declared) = self.enum_at(node, &path) else { continue };
            found.extend(others.iter().filter_map(|other| self.text_for_constant(code, &path, declared, other)));
        }
        found
    }

    fn enum_at(&self, node: &Node, path: &str) -> Option<&Enum> {
        let (model, path) = match path.strip_prefix("inputs.").and_then(|rest| rest.split_once('.')) {
            Some((input, rest)) => (self.application.model(self.procedure.input(input)?.model.as_deref()?)?, rest),
            None => (node.model(), path),
        };
        let field = self.application.field_at(model, path).filter(|field| field.kind == FieldKind::Enum)?;
        self.application.enumeration(field.target.as_deref()?).map(AsRef::as_ref)
    }

    fn text_for_constant(&self, code: &Code, path: &str, declared: &Enum, term: &Term) -> Option<Diagnostic> {
        let Shape::Text(text) = &term.shape else { return None };
        let (class, span) = (class_name(self.application, declared), code.span.narrow(&code.text, term.range.clone()));
        let message = format!("`{path}` is an enum, and equals no string");
        let warning = Diagnostic::warning("enum_compared_to_string", span.clone(), message);
        let item =
            declared.item(text).or_else(|| declared.item(&text.to_uppercase())).or_else(|| declared.item_for(text));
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

    /// A name that nothing gives reads as null, so that `!confirmd` always passes.
    pub(super) fn unknown_name(&self, node: &Node, code: &Code, reference: &Reference) -> Option<Diagnostic> {
        let root = reference.root();
        let unknown = |segment: &Segment, message: String| {
            Diagnostic::warning("unknown_name", code.span.narrow(&code.text, segment.range.clone()), message)
        };
        let member = reference.segments.get(1).filter(|member| member.arguments.is_none());
        if let (Some(declared), Some(member)) = (self.application.enumeration(&root.name), member) {
            let names = declared.items.iter().map(|item| &item.name);
            let message = format!("{} has no constant `{}`", declared.name, member.name);
            let warning = unknown(member, message).help("the guard would throw").suggest(&member.name, names);
            return (declared.item(&member.name).is_none() && member.name.starts_with(char::is_uppercase))
                .then_some(warning);
        }
        let is_class = reference.segments.iter().any(|segment| segment.name.starts_with(char::is_uppercase));
        let is_given = root.name.starts_with("__") || root.name.starts_with('$') || SENT_NAMES.contains(&&*root.name);
        let is_bare_constant = reference.segments.len() == 1 && !root.name.contains(char::is_lowercase);
        let is_known = node.field(&root.name).is_some() || self.is_in_view_context(&root.name);
        if root.arguments.is_some() || is_given || is_known || (is_class && !is_bare_constant) {
            return None;
        }
        let message = format!("{} has no field `{}`, so the guard reads it as null", node.describe(), root.name);
        let names = node.forms.iter().flat_map(|form| form.fields().map(|field| field.key()));
        Some(unknown(root, message).help(node.inspect_hint("fields")).suggest(&root.name, names))
    }
}

fn items(list: &Term) -> &[Term] {
    match &list.shape {
        Shape::List(items) => items,
        _ => &[],
    }
}
