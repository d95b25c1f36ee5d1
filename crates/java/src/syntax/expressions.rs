//! Expressions.

use tree_sitter::Node;

use super::*;

fn operator(token: &str) -> Option<Operator> {
    use Operator::*;
    Some(match token {
        "+" => Add,
        "-" => Subtract,
        "*" => Multiply,
        "/" => Divide,
        "%" => Remainder,
        "<<" => ShiftLeft,
        ">>" => ShiftRight,
        ">>>" => ShiftRightUnsigned,
        "&" => BitAnd,
        "|" => BitOr,
        "^" => BitXor,
        "&&" => And,
        "||" => Or,
        "==" => Equal,
        "!=" => NotEqual,
        "<" => Less,
        "<=" => LessOrEqual,
        ">" => Greater,
        ">=" => GreaterOrEqual,
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn part(&self, node: Node, name: &str) -> Parsed<Expression> {
        self.expression(self.field(node, name)?)
    }

    pub(super) fn optional_part(&self, node: Node, name: &str) -> Parsed<Option<Expression>> {
        node.child_by_field_name(name).map(|part| self.expression(part)).transpose()
    }

    fn boxed(&self, node: Node, name: &str) -> Parsed<Box<Expression>> {
        self.part(node, name).map(Box::new)
    }

    pub(super) fn expressions(&self, list: Option<Node>) -> Parsed<Vec<Expression>> {
        list.map(children).unwrap_or_default().into_iter().map(|child| self.expression(child)).collect()
    }

    pub(super) fn expression(&self, node: Node) -> Parsed<Expression> {
        self.nested(node, || {
            let (kind, place) = match node.kind() {
                "identifier" => (ExpressionKind::Name(self.name(node)), node),
                "parenthesized_expression" => return self.expression(self.first(node)?),
                "method_invocation" => self.call(node)?,
                "field_access" => {
                    let (target, field) = (self.receiver(node)?, self.field(node, "field")?);
                    match (field.kind(), target) {
                        ("this", target) => (ExpressionKind::This(target), field),
                        (_, Some(target)) => (ExpressionKind::Field(target, self.name(field)), field),
                        _ => return Err(self.unexpected(node)),
                    }
                }
                "method_reference" => self.reference(node)?,
                kind => (self.expression_kind(kind, node)?, node),
            };
            Ok(Expression { kind, at: self.at(place) })
        })
    }

    fn receiver(&self, node: Node) -> Parsed<Option<Box<Expression>>> {
        let Some(object) = node.child_by_field_name("object") else { return Ok(None) };
        let target = Box::new(self.expression(object)?);
        let is_name = matches!(target.kind, ExpressionKind::Name(_) | ExpressionKind::Field(..));
        Ok(Some(match child_of_kind(node, "super").filter(|_| is_name) {
            Some(keyword) => Box::new(Expression { kind: ExpressionKind::Super(Some(target)), at: self.at(keyword) }),
            None => target,
        }))
    }

    fn call<'n>(&self, node: Node<'n>) -> Parsed<(ExpressionKind, Node<'n>)> {
        let name = self.field(node, "name")?;
        let call = ExpressionKind::Call {
            target: self.receiver(node)?,
            name: self.name(name),
            type_arguments: self.type_list(node.child_by_field_name("type_arguments"))?,
            arguments: self.expressions(node.child_by_field_name("arguments"))?,
        };
        Ok((call, name))
    }

    fn reference<'n>(&self, node: Node<'n>) -> Parsed<(ExpressionKind, Node<'n>)> {
        let (first, name) = (self.first(node)?, node.children(&mut node.walk()).last().unwrap_or(node));
        let at = self.at(first);
        let target = match first.kind() {
            // The grammar cannot tell `a.b::c` on a field from the same on a nested class.
            "type_identifier" | "scoped_type_identifier" => {
                let path = self.type_name(first)?.to_string();
                let mut parts = path.split('.').take(MAX_DEPTH as usize).map(|part| self.intern(part));
                let start = Expression { kind: ExpressionKind::Name(parts.next().unwrap_or_default()), at };
                parts.fold(start, |target, name| Expression { kind: ExpressionKind::Field(Box::new(target), name), at })
            }
            kind if kind.ends_with("_type") => Expression { kind: ExpressionKind::Type(self.type_name(first)?), at },
            _ => self.expression(first)?,
        };
        let method = if name.kind() == "new" { self.intern(CONSTRUCTOR) } else { self.name(name) };
        Ok((ExpressionKind::Reference(Box::new(target), method), name))
    }

    fn expression_kind(&self, kind: &str, node: Node) -> Parsed<ExpressionKind> {
        use ExpressionKind::*;
        let token = || self.field(node, "operator").map(|token| self.text(token));
        Ok(match kind {
            "this" => This(None),
            "super" => Super(None),
            "class_literal" => ClassLiteral(self.type_name(self.first(node)?)?),
            "array_access" => Index(self.boxed(node, "array")?, self.boxed(node, "index")?),
            "binary_expression" => {
                let operator = operator(token()?).ok_or_else(|| self.unexpected(node))?;
                Binary(operator, self.boxed(node, "left")?, self.boxed(node, "right")?)
            }
            "assignment_expression" => {
                Assign(operator(token()?.trim_end_matches('=')), self.boxed(node, "left")?, self.boxed(node, "right")?)
            }
            "unary_expression" => {
                let operator = match token()? {
                    "+" => UnaryOperator::Plus,
                    "-" => UnaryOperator::Minus,
                    "!" => UnaryOperator::Not,
                    _ => UnaryOperator::Complement,
                };
                Unary(operator, self.boxed(node, "operand")?)
            }
            "update_expression" => return self.step(node),
            "ternary_expression" => {
                let part = |name| self.part(node, name);
                Conditional(Box::new([part("condition")?, part("consequence")?, part("alternative")?]))
            }
            "cast_expression" => return self.cast(node),
            "instanceof_expression" => {
                let pattern = match node.child_by_field_name("pattern") {
                    Some(pattern) => self.pattern(pattern)?,
                    None => Pattern {
                        type_name: self.type_name(self.field(node, "right")?)?,
                        binding: node.child_by_field_name("name").map(|name| (self.name(name), self.at(name))),
                        components: None,
                    },
                };
                InstanceOf(self.boxed(node, "left")?, Box::new(pattern))
            }
            "lambda_expression" => Lambda(Box::new(self.lambda(node)?)),
            "switch_expression" => Switch(Box::new(self.switch(node)?)),
            "object_creation_expression" => New(Box::new(super::New {
                outer: node.child(0).filter(Node::is_named).map(|outer| self.expression(outer)).transpose()?,
                type_name: self.type_name(self.field(node, "type")?)?,
                arguments: self.expressions(node.child_by_field_name("arguments"))?,
                body: self.anonymous_class(child_of_kind(node, "class_body"))?,
            })),
            "array_creation_expression" => {
                let array = self.with_dimensions(self.type_name(self.field(node, "type")?)?, node)?;
                if let Some(elements) = node.child_by_field_name("value") {
                    return Ok(Elements(Some(array), self.expressions(Some(elements))?));
                }
                let lengths = children(node).into_iter().filter(|part| part.kind() == "dimensions_expr");
                let lengths = lengths.filter_map(|part| children(part).pop());
                NewArray(array, lengths.map(|length| self.expression(length)).collect::<Parsed<_>>()?)
            }
            "array_initializer" | "element_value_array_initializer" => Elements(None, self.expressions(Some(node))?),
            "annotation" | "marker_annotation" => Annotation(Box::new(self.annotation(node)?)),
            _ => Literal(match literals::read(kind, self.text(node)).ok_or_else(|| self.unexpected(node))? {
                super::Literal::Text(text) => super::Literal::Text(self.intern(&text)),
                other => other,
            }),
        })
    }

    fn step(&self, node: Node) -> Parsed<ExpressionKind> {
        let operator = if child_of_kind(node, "++").is_some() { Operator::Add } else { Operator::Subtract };
        let is_prefix = node.child(0).is_some_and(|first| !first.is_named());
        Ok(step_of(operator, is_prefix, self.expression(self.first(node)?)?).kind)
    }

    fn cast(&self, node: Node) -> Parsed<ExpressionKind> {
        Ok(ExpressionKind::Cast(self.type_name(self.field(node, "type")?)?, self.boxed(node, "value")?))
    }

    fn lambda(&self, node: Node) -> Parsed<Lambda> {
        let (list, body) = (self.field(node, "parameters")?, self.field(node, "body")?);
        Ok(Lambda {
            parameters: match list.kind() {
                "identifier" => vec![self.untyped_variable(self.name(list), list, None)],
                _ => self.parameters(Some(list))?,
            },
            body: match body.kind() {
                "block" => LambdaBody::Block(self.block(body)?),
                _ => LambdaBody::Expression(self.expression(body)?),
            },
        })
    }
}

/// The grammar reads `-i++` as `(-i)++`, so the step is moved in to its variable.
fn step_of(operator: Operator, is_prefix: bool, target: Expression) -> Expression {
    let at = target.at;
    let inner = |operand: Box<Expression>| Box::new(step_of(operator, is_prefix, *operand));
    let kind = match target.kind {
        ExpressionKind::Unary(sign, operand) if !is_prefix => ExpressionKind::Unary(sign, inner(operand)),
        ExpressionKind::Cast(to, operand) if !is_prefix => ExpressionKind::Cast(to, inner(operand)),
        _ => ExpressionKind::Step { operator, is_prefix, target: Box::new(target) },
    };
    Expression { kind, at }
}
