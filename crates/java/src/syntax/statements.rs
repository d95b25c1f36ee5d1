//! Statements, switches and patterns.

use tree_sitter::Node;

use super::*;

impl Reader<'_> {
    pub(super) fn block(&self, node: Node) -> Parsed<Vec<Statement>> {
        children(node).into_iter().map(|child| self.statement(child)).collect()
    }

    fn statement(&self, node: Node) -> Parsed<Statement> {
        self.nested(node, || Ok(Statement { kind: self.statement_kind(node)?, at: self.at(node) }))
    }

    fn inner(&self, node: Node, name: &str) -> Parsed<Box<Statement>> {
        self.statement(self.field(node, name)?).map(Box::new)
    }

    fn statement_kind(&self, node: Node) -> Parsed<StatementKind> {
        use StatementKind::*;
        let operand = || self.expression(self.first(node)?);
        let label = || children(node).first().map(|label| self.name(*label));
        Ok(match node.kind() {
            "expression_statement" => Expression(operand()?),
            "local_variable_declaration" => Variables(self.variables(node)?),
            "block" => Block(self.block(node)?),
            // Assertions are off on a server.
            ";" | "assert_statement" => Block(Vec::new()),
            "if_statement" => {
                let otherwise =
                    node.child_by_field_name("alternative").map(|other| self.statement(other)).transpose()?;
                If(self.part(node, "condition")?, self.inner(node, "consequence")?, otherwise.map(Box::new))
            }
            kind @ ("while_statement" | "do_statement" | "for_statement") => {
                let start = |part: Node| match part.kind() {
                    "local_variable_declaration" => self.statement(part),
                    _ => Ok(Statement { kind: Expression(self.expression(part)?), at: self.at(part) }),
                };
                Loop {
                    start: fields(node, "init").into_iter().map(start).collect::<Parsed<_>>()?,
                    condition: self.optional_part(node, "condition")?,
                    update: fields(node, "update")
                        .into_iter()
                        .map(|part| self.expression(part))
                        .collect::<Parsed<_>>()?,
                    body: self.inner(node, "body")?,
                    tests_first: kind != "do_statement",
                }
            }
            "enhanced_for_statement" => {
                let mut variable = self.variable(node, self.type_name(self.field(node, "type")?)?, node)?;
                let items = variable.value.take().ok_or_else(|| self.unexpected(node))?;
                ForEach(Box::new(variable), items, self.inner(node, "body")?)
            }
            "labeled_statement" => {
                let body = node.children(&mut node.walk()).last().ok_or_else(|| self.unexpected(node))?;
                Labeled(self.name(self.first(node)?), Box::new(self.statement(body)?))
            }
            "break_statement" => Break(label()),
            "continue_statement" => Continue(label()),
            "return_statement" => Return(self.expressions(Some(node))?.pop()),
            "yield_statement" => Yield(operand()?),
            "throw_statement" => Throw(operand()?),
            "switch_expression" => Switch(Box::new(self.switch(node)?)),
            "synchronized_statement" => Synchronized(operand()?, self.block(self.field(node, "body")?)?),
            "try_statement" | "try_with_resources_statement" => self.try_statement(node)?,
            "explicit_constructor_invocation" => Delegate {
                to_super: self.field(node, "constructor")?.kind() == "super",
                outer: self.optional_part(node, "object")?,
                arguments: self.expressions(node.child_by_field_name("arguments"))?,
            },
            _ => Class(self.numbered(self.type_declaration(node)?)),
        })
    }

    fn try_statement(&self, node: Node) -> Parsed<StatementKind> {
        let resource = |node: Node| match node.child_by_field_name("type") {
            Some(type_name) => self.variable(node, self.type_name(type_name)?, node),
            None => Ok(self.untyped_variable(self.intern(""), node, Some(self.expression(self.first(node)?)?))),
        };
        let catch = |clause: Node| {
            let parameter = self.first(clause)?;
            let name = self.field(parameter, "name")?;
            let types = self.type_list(child_of_kind(parameter, "catch_type"))?;
            Ok(Catch {
                types,
                name: self.name(name),
                at: self.at(name),
                body: self.block(self.field(clause, "body")?)?,
            })
        };
        let resources = node.child_by_field_name("resources").map(children).unwrap_or_default();
        let clauses = children(node).into_iter().filter(|child| child.kind() == "catch_clause");
        Ok(StatementKind::Try {
            resources: resources.into_iter().map(resource).collect::<Parsed<_>>()?,
            body: self.block(self.field(node, "body")?)?,
            catches: clauses.map(catch).collect::<Parsed<_>>()?,
            finally: child_of_kind(node, "finally_clause").map(|clause| self.block(self.first(clause)?)).transpose()?,
        })
    }

    pub(super) fn switch(&self, node: Node) -> Parsed<Switch> {
        let mut cases: Vec<Case> = Vec::new();
        for group in children(self.field(node, "body")?) {
            for part in children(group) {
                if part.kind() == "switch_label" {
                    cases.push(Case { is_rule: group.kind() == "switch_rule", ..self.label(part)? });
                } else if let Some(case) = cases.last_mut() {
                    case.body.push(self.statement(part)?);
                }
            }
        }
        Ok(Switch { subject: self.part(node, "condition")?, cases })
    }

    fn label(&self, node: Node) -> Parsed<Case> {
        let parts = children(node);
        let mut case = Case { is_default: parts.is_empty(), ..Case::default() };
        for part in parts {
            match part.kind() {
                "pattern" => case.pattern = Some(self.pattern(self.first(part)?)?),
                "guard" => case.guard = Some(self.expression(self.first(part)?)?),
                // The grammar takes the last word of `case null, default` for a name.
                "identifier" if self.text(part) == "default" => case.is_default = true,
                _ => case.constants.push(self.expression(part)?),
            }
        }
        Ok(case)
    }

    pub(super) fn pattern(&self, node: Node) -> Parsed<Pattern> {
        self.nested(node, || {
            let [type_name, rest] = children(node)[..] else {
                return Ok(Pattern { type_name: self.inferred_type(node), binding: None, components: None });
            };
            let type_name = self.type_name(type_name)?;
            if node.kind() != "record_pattern" {
                return Ok(Pattern { type_name, binding: Some((self.name(rest), self.at(rest))), components: None });
            }
            let components = children(rest).into_iter().map(|part| self.pattern(part)).collect::<Parsed<_>>()?;
            Ok(Pattern { type_name, binding: None, components: Some(components) })
        })
    }
}
