//! The `static final` constants in a repository's `<extra-code>`.

use std::sync::Arc;

use greenroom_java::syntax::{self, Expression, ExpressionKind, Literal, UnaryOperator, modifier};
use greenroom_script::Dialect;

use crate::Code;
use crate::xml::Element;

#[derive(Debug, Clone)]
pub struct Constant {
    pub name: String,
    /// As declared: `int`, `String`, `BigDecimal`…
    pub java_type: String,
    /// Its value where that is a whole number, a text or a boolean, written out or through another constant of the same
    /// repository.
    pub value: Option<serde_json::Value>,
    /// Its initialiser as a script, for any other. A bare name in it may be another constant.
    pub code: Code,
}

pub(super) fn read(declarations: &[Arc<Element>]) -> Vec<Constant> {
    let mut constants: Vec<Constant> = Vec::new();
    for block in declarations.iter().flat_map(|entity| entity.children_named("extra-code")) {
        let (Some(java), span) = (block.text(), block.text_span()) else { continue };
        let Ok(members) = syntax::parse_members(java) else { continue };
        for field in members.fields.iter().filter(|field| field.modifiers.has(modifier::STATIC | modifier::FINAL)) {
            let Some(initialiser) = &field.value else { continue };
            let (start, written) = (field.at.offset as usize, &field.value_span);
            let place = span.narrow(java, start..start + field.name.len());
            constants.push(Constant {
                name: field.name.to_string(),
                java_type: field.type_name.to_string(),
                value: plain_value(initialiser, &constants),
                code: Code::new(&java[written.start as usize..written.end as usize], Dialect::Java, place),
            });
        }
    }
    constants
}

fn plain_value(expression: &Expression, earlier: &[Constant]) -> Option<serde_json::Value> {
    Some(match &expression.kind {
        ExpressionKind::Literal(Literal::Int(number)) => (*number).into(),
        ExpressionKind::Literal(Literal::Long(number)) => (*number).into(),
        ExpressionKind::Literal(Literal::Boolean(truth)) => (*truth).into(),
        ExpressionKind::Literal(Literal::Text(text)) => (**text).into(),
        ExpressionKind::Unary(UnaryOperator::Minus, operand) => match operand.kind {
            ExpressionKind::Literal(Literal::Int(number)) => number.wrapping_neg().into(),
            ExpressionKind::Literal(Literal::Long(number)) => number.wrapping_neg().into(),
            _ => return None,
        },
        ExpressionKind::Name(name) => earlier.iter().find(|constant| constant.name == **name)?.value.clone()?,
        _ => return None,
    })
}
