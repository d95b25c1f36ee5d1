//! Follows a step's path from the record's form down to that of a line.

use std::sync::Arc;

use greenroom_application::{Form, FormField, FormKind, Model};
use greenroom_sessions::{LineRef, NodePath};
use greenroom_source::{Diagnostic, Span};

use super::survey::{TouchKind, Walk};
use crate::InputType;

/// The record, or one of its lines.
pub(super) struct Node {
    /// Never empty. A collection that the view shows in several conditional variants has a form for each.
    pub(super) forms: Vec<Arc<Form>>,
    /// The grids that list a line, which may have buttons of their own.
    grids: Vec<Arc<Form>>,
    path: String,
    pub(super) owner: Option<(Arc<Form>, String)>,
    /// The forms of each record above a line, the nearest last.
    pub(super) owners: Vec<Vec<Arc<Form>>>,
}

impl Node {
    pub(super) fn model(&self) -> &Arc<Model> {
        &self.forms[0].model
    }

    pub(super) fn with_grids(&self) -> impl Iterator<Item = &Arc<Form>> {
        self.forms.iter().chain(&self.grids)
    }

    pub(super) fn field(&self, name: &str) -> Option<&FormField> {
        self.forms.iter().find_map(|form| form.field(name))
    }

    pub(super) fn path_to(&self, name: &str) -> String {
        if self.path.is_empty() { name.to_owned() } else { format!("{}.{name}", self.path) }
    }

    pub(super) fn describe(&self) -> String {
        match &self.owner {
            Some((_, collection)) => format!("a line of `{collection}`"),
            None => self.forms[0].name.clone(),
        }
    }

    pub(super) fn inspect_hint(&self, what: &str) -> String {
        let model = self.owner.as_ref().map_or(self.model(), |(form, _)| &form.model);
        format!("`greenroom inspect {}` lists its {what}", model.name)
    }
}

impl Walk<'_> {
    pub(super) fn root(&self) -> Node {
        Node {
            forms: vec![Arc::clone(&self.survey.form)],
            grids: Vec::new(),
            path: String::new(),
            owner: None,
            owners: Vec::new(),
        }
    }

    /// `writes` says whether the step changes the collections on the way.
    pub(super) fn node(&mut self, path: &NodePath, span: &Span, writes: bool) -> Option<Node> {
        let (text, mut node) = (path.to_string(), self.root());
        for segment in &path.segments {
            let start = node.path_to("").len();
            let end = start + segment.collection.len();
            node = self.line(
                &node,
                &segment.collection,
                &segment.line.to_string(),
                &span.narrow(&text, start..end),
                writes,
            )?;
            let place = span.narrow(&text, end + 1..node.path.len() - 1);
            match &segment.line {
                LineRef::Input(name) => self.line_by_input(&node, name, place),
                LineRef::New(number) => self.added_line(&segment.collection, *number as usize, place),
                LineRef::Id(_) | LineRef::Position(_) => None,
            };
            if !matches!(segment.line, LineRef::New(_)) && node.forms[0].kind == FormKind::Form {
                self.hook(&node, "onLoad", span);
            }
        }
        Some(node)
    }

    pub(super) fn field<'n>(&mut self, node: &'n Node, name: &str, span: &Span) -> Option<&'n FormField> {
        node.field(name).or_else(|| {
            let message = format!("{} has no field `{name}`", node.describe());
            let names = node.forms.iter().flat_map(|form| form.fields().map(|field| &field.name));
            let unknown = Diagnostic::error("unknown_field", span.clone(), message);
            self.report(unknown.help(node.inspect_hint("fields")).suggest(name, names))
        })
    }

    /// A line of `collection`. Leaving it runs the collection's onChange.
    pub(super) fn line(
        &mut self,
        owner: &Node,
        collection: &str,
        line: &str,
        span: &Span,
        writes: bool,
    ) -> Option<Node> {
        let field = self.field(owner, collection, span)?;
        let form = owner.forms.iter().find(|form| form.field(collection).is_some())?;
        let (mut forms, mut grids) = (Vec::new(), Vec::new());
        for widget in (0..field.widgets.len().max(1)).map(|index| field.widgets.get(index).map(Arc::as_ref)) {
            forms.extend(self.application.lines(form, field, widget));
            grids.extend(self.application.grid(form, field, widget));
        }
        grids.retain(|grid| !forms.iter().any(|form| Arc::ptr_eq(form, grid)));
        if forms.is_empty() {
            return self.report(no_lines(field, span));
        }
        if owner.owner.is_none() {
            self.line = format!("{collection}[{}]", line.replace('+', &format!("-{}", self.added.len() + 1)));
        }
        self.touch(owner, form, if writes { TouchKind::Lines } else { TouchKind::Reach }, collection, span);
        let earlier = self.survey.triggers.len();
        self.on_change(owner, collection, span);
        self.survey.triggers[earlier..].iter_mut().for_each(|trigger| trigger.waits = owner.owner.is_none());
        let path = format!("{}[{line}]", owner.path_to(collection));
        let owners = [&owner.owners[..], std::slice::from_ref(&owner.forms)].concat();
        Some(Node { forms, grids, path, owner: Some((Arc::clone(form), field.name.clone())), owners })
    }

    fn line_by_input(&mut self, line: &Node, name: &str, span: Span) -> Option<()> {
        let (procedure, model) = (self.procedure, line.model());
        let problem = |message: String| Diagnostic::error("bad_line_input", span.clone(), message);
        let declaration = format!("declare it as `{{ type: reference, model: {}, required: true }}`", model.full_name);
        let Some(input) = procedure.input(name) else {
            let unknown = problem(format!("there is no input `{name}`")).help(declaration);
            return self.report(unknown.suggest(name, procedure.inputs.iter().map(|input| &input.name)));
        };
        let is_related = |other: &Model| {
            self.application.is_a(other, &model.full_name) || self.application.is_a(model, &other.full_name)
        };
        let given = input.model.as_deref().and_then(|name| self.application.model(name));
        let message = match (input.kind, given) {
            (InputType::Reference, Some(given)) if !is_related(given) => {
                format!("`{name}` refers to {}, but {} is {}", given.name, line.describe(), model.name)
            }
            (InputType::Reference | InputType::Integer, _) if input.required => return Some(()),
            (InputType::Reference | InputType::Integer, _) => format!("`{name}` names a line, so it must be required"),
            (kind, _) => format!("`{name}` is a {}, and a line is named by an integer or a reference", kind.as_str()),
        };
        self.report(problem(message).help(declaration))
    }

    fn added_line(&mut self, collection: &str, number: usize, span: Span) -> Option<()> {
        let message = match self.added.get(number - 1) {
            Some(added) if added == collection => return Some(()),
            Some(added) => format!("`[-{number}]` is a line that was added to `{added}`, not to `{collection}`"),
            None if self.added.is_empty() => "no earlier step adds a line".to_owned(),
            None => format!("`[-{number}]` names added line {number}, and the earlier steps add {}", self.added.len()),
        };
        let help =
            "`[-1]` is the line of the first `add` step and `[-2]` that of the second, whatever their collections";
        self.report(Diagnostic::error("unknown_line", span, message).help(help))
    }
}

fn no_lines(field: &FormField, span: &Span) -> Diagnostic {
    let (name, target) = (&field.name, field.target.as_deref().unwrap_or_default());
    let (message, help) = if field.kind.is_collection() {
        (
            format!("the lines of `{name}` are `{target}`, which is not loaded"),
            "add its module to `application` in greenroom.yaml",
        )
    } else {
        (format!("`{name}` has no lines: it is a {} field", field.kind.as_str()), "give it a value with `set`")
    };
    Diagnostic::error("not_a_collection", span.clone(), message).help(help)
}
