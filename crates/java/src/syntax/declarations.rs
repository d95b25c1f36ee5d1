//! Files, classes, their members and the names of types.

use std::sync::Arc;

use tree_sitter::Node;

use super::*;

const MAX_DIMENSIONS: usize = 255;

fn is_varargs(owner: Node) -> bool {
    owner.child_by_field_name("parameters").is_some_and(|list| child_of_kind(list, "spread_parameter").is_some())
}

impl Reader<'_> {
    pub(super) fn unit(&self, root: Node) -> Parsed<Unit> {
        let mut unit = Unit::default();
        for node in children(root) {
            let path = || {
                let name = children(node).into_iter().find(|child| child.kind().ends_with("identifier"));
                name.map(|name| self.path(name)).ok_or_else(|| self.unexpected(node))
            };
            match node.kind() {
                "package_declaration" => unit.package = path()?.0,
                "import_declaration" => {
                    let (path, at) = path()?;
                    let has = |kind| child_of_kind(node, kind).is_some();
                    unit.imports.push(Import { path, is_static: has("static"), is_wildcard: has("asterisk"), at });
                }
                "module_declaration" => {}
                _ => unit.types.push(Arc::new(self.type_declaration(node)?)),
            }
        }
        Ok(unit)
    }

    /// A dotted name without the spaces, annotations and type arguments in it, and where its last part is.
    fn path(&self, node: Node) -> (Name, Position) {
        if node.child_count() == 0 {
            return (self.name(node), self.at(node));
        }
        let mut parts = Vec::new();
        let mut rest = Some(node);
        while let Some(node) = rest {
            let inner = children(node);
            match (node.kind(), inner.last()) {
                ("generic_type", _) => {}
                (_, Some(last)) => parts.push(*last),
                (_, None) => parts.push(node),
            }
            rest = inner.first().copied();
        }
        let path = parts.iter().rev().map(|part| self.text(*part)).collect::<Vec<_>>().join(".");
        (self.intern(&path), self.at(parts.first().copied().unwrap_or(node)))
    }

    pub(super) fn type_name(&self, node: Node) -> Parsed<TypeName> {
        self.nested(node, || match node.kind() {
            "array_type" => self.with_dimensions(self.type_name(self.field(node, "element")?)?, node),
            "annotated_type" => self.type_name(children(node).pop().ok_or_else(|| self.unexpected(node))?),
            "generic_type" => {
                let (path, at) = self.path(self.first(node)?);
                Ok(TypeName::Named {
                    path,
                    arguments: Some(self.type_list(child_of_kind(node, "type_arguments"))?),
                    at,
                })
            }
            "wildcard" => {
                let bound = children(node).pop().filter(|bound| !bound.kind().ends_with("annotation"));
                let bound = bound.map(|bound| self.type_name(bound).map(Box::new)).transpose()?;
                Ok(TypeName::Wildcard { bound, is_lower: child_of_kind(node, "super").is_some() })
            }
            _ => {
                let (path, at) = self.path(node);
                Ok(TypeName::Named { path, arguments: None, at })
            }
        })
    }

    pub(super) fn type_list(&self, node: Option<Node>) -> Parsed<Vec<TypeName>> {
        node.map(children).unwrap_or_default().into_iter().map(|child| self.type_name(child)).collect()
    }

    pub(super) fn with_dimensions(&self, element: TypeName, node: Node) -> Parsed<TypeName> {
        let brackets = |part: &Node| part.children(&mut part.walk()).filter(|token| token.kind() == "[").count();
        let count: usize = fields(node, "dimensions").iter().map(brackets).sum();
        if count > MAX_DIMENSIONS {
            return Err(self.error(node, "an array has too many dimensions"));
        }
        Ok((0..count).fold(element, |element, _| TypeName::Array(Box::new(element))))
    }

    pub(super) fn modifiers(&self, owner: Node) -> Parsed<Modifiers> {
        let mut modifiers = Modifiers::default();
        let Some(node) = owner.child(0).filter(|child| child.kind() == "modifiers") else { return Ok(modifiers) };
        for child in node.children(&mut node.walk()) {
            modifiers.bits |= match child.kind() {
                "public" => modifier::PUBLIC,
                "private" => modifier::PRIVATE,
                "protected" => modifier::PROTECTED,
                "static" => modifier::STATIC,
                "final" => modifier::FINAL,
                "synchronized" => modifier::SYNCHRONIZED,
                "volatile" => modifier::VOLATILE,
                "transient" => modifier::TRANSIENT,
                "native" => modifier::NATIVE,
                "abstract" => modifier::ABSTRACT,
                "annotation" | "marker_annotation" => {
                    modifiers.annotations.push(self.annotation(child)?);
                    0
                }
                _ => 0,
            };
        }
        Ok(modifiers)
    }

    pub(super) fn annotation(&self, node: Node) -> Parsed<AnnotationUse> {
        let (name, at) = self.path(self.field(node, "name")?);
        let value = |argument: Node| match argument.kind() {
            "element_value_pair" => Ok((self.name(self.field(argument, "key")?), self.part(argument, "value")?)),
            _ => Ok((self.intern("value"), self.expression(argument)?)),
        };
        let arguments = node.child_by_field_name("arguments").map(children).unwrap_or_default();
        Ok(AnnotationUse { name, at, values: arguments.into_iter().map(value).collect::<Parsed<_>>()? })
    }

    fn type_parameters(&self, owner: Node) -> Parsed<Vec<TypeParameter>> {
        let read = |node: Node| {
            let name = child_of_kind(node, "type_identifier").ok_or_else(|| self.unexpected(node))?;
            Ok(TypeParameter { name: self.name(name), bounds: self.type_list(child_of_kind(node, "type_bound"))? })
        };
        owner.child_by_field_name("type_parameters").map(children).unwrap_or_default().into_iter().map(read).collect()
    }

    pub(super) fn type_declaration(&self, node: Node) -> Parsed<TypeDeclaration> {
        let kind = match node.kind() {
            "class_declaration" => TypeKind::Class,
            "interface_declaration" => TypeKind::Interface,
            "enum_declaration" => TypeKind::Enum,
            "record_declaration" => TypeKind::Record,
            "annotation_type_declaration" => TypeKind::Annotation,
            _ => return Err(self.unexpected(node)),
        };
        let name = self.field(node, "name")?;
        let interfaces = node.child_by_field_name("interfaces").or_else(|| child_of_kind(node, "extends_interfaces"));
        let mut class = TypeDeclaration {
            kind,
            name: self.name(name),
            at: self.at(name),
            span: self.span(node),
            modifiers: self.modifiers(node)?,
            type_parameters: self.type_parameters(node)?,
            superclass: self.type_list(node.child_by_field_name("superclass"))?.pop(),
            interfaces: self.type_list(interfaces.and_then(|list| child_of_kind(list, "type_list")))?,
            components: self.parameters(node.child_by_field_name("parameters"))?,
            has_variable_components: is_varargs(node),
            uses_lombok: self.uses_lombok,
            ..TypeDeclaration::default()
        };
        self.members(self.field(node, "body")?, &mut class)?;
        Ok(class)
    }

    pub(super) fn anonymous_class(&self, body: Option<Node>) -> Parsed<Option<Arc<TypeDeclaration>>> {
        let Some(body) = body else { return Ok(None) };
        let mut class = TypeDeclaration { at: self.at(body), span: self.span(body), ..TypeDeclaration::default() };
        self.members(body, &mut class)?;
        Ok(Some(self.numbered(class)))
    }

    pub(super) fn numbered(&self, class: TypeDeclaration) -> Arc<TypeDeclaration> {
        let ordinal =
            *self.local_classes.borrow_mut().entry(class.name.clone()).and_modify(|count| *count += 1).or_insert(1);
        Arc::new(TypeDeclaration { ordinal, ..class })
    }

    fn members(&self, body: Node, class: &mut TypeDeclaration) -> Parsed<()> {
        let outer = self.local_classes.take();
        self.nested(body, || children(body).into_iter().try_for_each(|member| self.member(member, class)))?;
        self.local_classes.replace(outer);
        Ok(())
    }

    fn member(&self, node: Node, class: &mut TypeDeclaration) -> Parsed<()> {
        match node.kind() {
            "enum_body_declarations" => children(node).into_iter().try_for_each(|member| self.member(member, class))?,
            "enum_constant" => {
                let name = self.field(node, "name")?;
                class.constants.push(EnumConstant {
                    name: self.name(name),
                    at: self.at(name),
                    modifiers: self.modifiers(node)?,
                    arguments: self.expressions(node.child_by_field_name("arguments"))?,
                    body: self.anonymous_class(node.child_by_field_name("body"))?,
                });
            }
            "field_declaration" | "constant_declaration" => {
                for field in self.variables(node)? {
                    if field.value.is_some() {
                        class.initializers.push(Initializer::Field(class.fields.len()));
                    }
                    class.fields.push(field);
                }
            }
            "block" => class.initializers.push(Initializer::Block { is_static: false, body: self.block(node)? }),
            "static_initializer" => {
                class.initializers.push(Initializer::Block { is_static: true, body: self.block(self.first(node)?)? });
            }
            "method_declaration"
            | "constructor_declaration"
            | "compact_constructor_declaration"
            | "annotation_type_element_declaration" => class.methods.push(Arc::new(self.method(node, class)?)),
            _ => class.types.push(Arc::new(self.type_declaration(node)?)),
        }
        Ok(())
    }

    fn method(&self, node: Node, class: &TypeDeclaration) -> Parsed<MethodDeclaration> {
        let name = self.field(node, "name")?;
        let returns = node.child_by_field_name("type");
        let parameters = node.child_by_field_name("parameters");
        let is_compact = node.kind() == "compact_constructor_declaration";
        Ok(MethodDeclaration {
            name: if returns.is_some() { self.name(name) } else { self.intern(CONSTRUCTOR) },
            at: self.at(name),
            span: self.span(node),
            modifiers: self.modifiers(node)?,
            type_parameters: self.type_parameters(node)?,
            returns: returns.map(|returns| self.with_dimensions(self.type_name(returns)?, node)).transpose()?,
            parameters: if is_compact { class.components.clone() } else { self.parameters(parameters)? },
            is_varargs: if is_compact { class.has_variable_components } else { is_varargs(node) },
            throws: self.type_list(child_of_kind(node, "throws"))?,
            body: node.child_by_field_name("body").map(|body| self.block(body)).transpose()?,
            is_compact,
            default: self.optional_part(node, "value")?,
        })
    }

    pub(super) fn parameters(&self, list: Option<Node>) -> Parsed<Vec<Variable>> {
        let read = |node: Node| match node.kind() {
            "formal_parameter" => self.variable(node, self.type_name(self.field(node, "type")?)?, node),
            "spread_parameter" => {
                let element = children(node).into_iter().find(|child| child.kind() != "modifiers");
                let parts = element.zip(child_of_kind(node, "variable_declarator"));
                let (element, declarator) = parts.ok_or_else(|| self.unexpected(node))?;
                self.variable(node, TypeName::Array(Box::new(self.type_name(element)?)), declarator)
            }
            _ => Ok(self.untyped_variable(self.name(node), node, None)),
        };
        let nodes = list.map(children).unwrap_or_default();
        nodes.into_iter().filter(|node| node.kind() != "receiver_parameter").map(read).collect()
    }

    pub(super) fn variables(&self, node: Node) -> Parsed<Vec<Variable>> {
        let type_name = self.type_name(self.field(node, "type")?)?;
        fields(node, "declarator")
            .into_iter()
            .map(|declarator| self.variable(node, type_name.clone(), declarator))
            .collect()
    }

    pub(super) fn variable(&self, owner: Node, type_name: TypeName, declarator: Node) -> Parsed<Variable> {
        let name = self.field(declarator, "name")?;
        let value = declarator.child_by_field_name("value");
        Ok(Variable {
            name: self.name(name),
            at: self.at(name),
            modifiers: self.modifiers(owner)?,
            type_name: self.with_dimensions(type_name, declarator)?,
            value: value.map(|value| self.expression(value)).transpose()?,
            value_span: value.map(|value| self.span(value)).unwrap_or_default(),
        })
    }

    pub(super) fn untyped_variable(&self, name: Name, node: Node, value: Option<Expression>) -> Variable {
        let (at, modifiers) = (self.at(node), Modifiers::default());
        Variable { name, at, modifiers, type_name: self.inferred_type(node), value, value_span: 0..0 }
    }

    pub(super) fn inferred_type(&self, node: Node) -> TypeName {
        TypeName::Named { path: self.intern("var"), arguments: None, at: self.at(node) }
    }
}
