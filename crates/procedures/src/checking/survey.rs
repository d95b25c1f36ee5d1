//! Walks the steps over the form, to find what each touches and which chains it starts.

use std::collections::HashSet;
use std::sync::Arc;

use greenroom_application::{Application, Chain, Code, FieldSource, Form, Reach, Widget};
use greenroom_runtime::StandInKey;
use greenroom_sessions::{Assignment, FieldPath, NodePath, Seed, Step, StepValue};
use greenroom_source::{Diagnostic, Span, Spanned};

use super::limits;
use super::nodes::Node;
use super::values::untypable;
use crate::Procedure;

pub struct Survey {
    pub(crate) application: Application,
    pub form: Arc<Form>,
    pub touches: Vec<Touch>,
    /// In the order of the steps, the form's load hook first.
    pub triggers: Vec<Trigger>,
    /// The buttons that it clicks, each in all its variants.
    pub(crate) buttons: Vec<Arc<Widget>>,
    /// The guard and the steps' own expressions.
    pub code: Vec<(Option<usize>, Code)>,
    /// The repository constants that they read and no XML declares, each with what to say unless it has a stand-in.
    pub(super) java_constants: Vec<(StandInKey, Diagnostic)>,
}

/// A field or a button that a step is on.
pub struct Touch {
    /// From 0.
    pub step: usize,
    pub kind: TouchKind,
    /// The record's form, or that of the line.
    pub form: Arc<Form>,
    /// As the form spells it.
    pub name: String,
    /// From the record: `items[-1].price`, or `items[+].price` for a seed.
    pub path: String,
    /// For something on a line, the form that holds the collection, and the collection's name.
    pub owner: Option<(Arc<Form>, String)>,
    pub span: Span,
    /// How many of the survey's triggers may have run by then.
    pub(crate) triggers_before: usize,
    /// The record's own line that the step is in or enters, such as `items[-1]`.
    pub(crate) line: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TouchKind {
    Set,
    Seed,
    Click,
    /// A collection that gains or loses a line, or one of whose lines is written.
    Lines,
    /// A collection in one of whose lines a step acts without writing.
    Reach,
}

impl Touch {
    /// Every widget that shows what it is on.
    pub(crate) fn widgets(&self) -> &[Arc<Widget>] {
        match self.kind {
            TouchKind::Click => self.form.button(&self.name),
            _ => self.form.field(&self.name).map_or(&[], |field| &field.widgets),
        }
    }
}

impl TouchKind {
    pub(crate) fn writes(self) -> bool {
        matches!(self, Self::Set | Self::Seed | Self::Lines)
    }
}

/// A chain that the procedure starts.
pub struct Trigger {
    /// From 0; absent for the hook that runs as the form opens.
    pub step: Option<usize>,
    pub form: Arc<Form>,
    pub chain: Chain,
    /// What starts it, in the procedure's file.
    pub span: Span,
    /// Whether it is the onChange of one of the record's collections, which waits until the line is left.
    pub(crate) waits: bool,
}

impl Survey {
    pub fn reach<'a>(&'a self, application: &'a Application) -> Reach<'a> {
        application.reach(self.triggers.iter().map(|trigger| &trigger.chain))
    }
}

pub(super) struct Walk<'a> {
    pub(super) procedure: &'a Procedure,
    pub(super) application: &'a Application,
    pub(super) step: Option<usize>,
    pub(super) survey: Survey,
    /// The collection of each `add` step so far.
    pub(super) added: Vec<String>,
    /// The record's own line that was last entered.
    pub(super) line: String,
    diagnostics: Vec<Diagnostic>,
}

pub(super) fn walk(
    procedure: &Procedure,
    application: &Application,
    group: Option<&str>,
) -> (Option<Survey>, Vec<Diagnostic>) {
    let mut diagnostics: Vec<_> = unknown_input_models(procedure, application).collect();
    let form = match form_of(procedure, application, group) {
        Ok(form) => form,
        Err(problem) => {
            diagnostics.push(problem.label(procedure.label(None)));
            return (None, diagnostics);
        }
    };
    let survey = Survey {
        application: application.clone(),
        form,
        touches: Vec::new(),
        triggers: Vec::new(),
        buttons: Vec::new(),
        code: Vec::new(),
        java_constants: Vec::new(),
    };
    let mut walk =
        Walk { procedure, application, step: None, survey, added: Vec::new(), line: String::new(), diagnostics };
    let root = walk.root();
    walk.hook(&root, if procedure.new { "onNew" } else { "onLoad" }, &procedure.action.span);
    if let Some((when, text)) = procedure.when.as_ref().zip(procedure.guard_text()) {
        walk.expression(&root, None, text, &when.span);
    }
    for (index, step) in procedure.steps.iter().enumerate() {
        walk.step = Some(index);
        walk.visit(step);
    }
    walk.diagnostics.extend(limits::unguarded(procedure, &walk.survey, application));
    (Some(walk.survey), walk.diagnostics)
}

fn form_of(procedure: &Procedure, application: &Application, group: Option<&str>) -> Result<Arc<Form>, Diagnostic> {
    let Spanned { value: name, span } = &procedure.action;
    let help = "`greenroom inspect MODEL` lists the action-views that open a model's form";
    let action = application.action(name).ok_or_else(|| {
        let unknown =
            Diagnostic::error("unknown_action_view", span.clone(), format!("there is no action-view `{name}`"));
        unknown.help(help).suggest(name, application.action_view_names())
    })?;
    application.form_of(action, group).map_err(|reason| Diagnostic::error("no_form", span.clone(), reason).help(help))
}

fn unknown_input_models(procedure: &Procedure, application: &Application) -> impl Iterator<Item = Diagnostic> {
    procedure.inputs.iter().filter_map(|input| {
        let unknown = application.find_model(input.model.as_deref()?).err()?;
        let problem = Diagnostic::error("unknown_model", input.span.clone(), unknown.message);
        let help = unknown.help.unwrap_or_else(|| "write the model's full name".to_owned());
        Some(problem.label(procedure.label(None)).help(help))
    })
}

impl Walk<'_> {
    /// Gives `None`, so that a lookup which fails can return it.
    pub(super) fn report<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.diagnostics.push(diagnostic.label(self.procedure.label(self.step)));
        None
    }

    fn visit(&mut self, step: &Spanned<Step>) -> Option<()> {
        match &step.value {
            Step::Set(assignments) => {
                for assignment in assignments {
                    self.set(assignment);
                }
            }
            Step::Add { collection, seed } => {
                self.add(collection, seed);
                self.added.push(collection.field.clone());
            }
            Step::Click { at, button } => self.click(at.as_ref(), button)?,
            Step::Run { at, chain } => self.run(at.as_ref(), chain)?,
            Step::Remove(line) => self.remove(line)?,
            Step::Commit(line) => {
                // It leaves the line, so it is on nothing.
                let touched = self.survey.touches.len();
                self.node(line, &line.span, false)?;
                self.survey.touches.truncate(touched);
            }
            Step::Save => {
                let root = self.root();
                self.hook(&root, "onSave", &step.span);
                self.hook(&root, "onLoad", &step.span);
            }
        }
        Some(())
    }

    fn set(&mut self, Assignment { target, value }: &Assignment) -> Option<()> {
        let node = self.node(&target.node, &target.span, true)?;
        let span = last_name(target);
        self.write(&node, TouchKind::Set, &Spanned::new(target.field.clone(), span.clone()), value)?;
        self.on_change(&node, &target.field, &span);
        Some(())
    }

    fn add(&mut self, collection: &Spanned<FieldPath>, seed: &[Seed]) -> Option<()> {
        let owner = self.node(&collection.node, &collection.span, true)?;
        let span = last_name(collection);
        let line = self.line(&owner, &collection.field, "+", &span, true)?;
        self.hook(&line, "onNew", &span);
        for Seed { field, value } in seed {
            self.write(&line, TouchKind::Seed, field, value);
        }
        Some(())
    }

    fn remove(&mut self, line: &Spanned<NodePath>) -> Option<()> {
        let (form, collection) = self.node(line, &line.span, true)?.owner?;
        for widget in &form.field(&collection)?.widgets {
            self.trigger(&form, widget.chain("onDelete").as_ref(), &line.span);
        }
        Some(())
    }

    fn write(
        &mut self,
        node: &Node,
        kind: TouchKind,
        name: &Spanned<String>,
        value: &Spanned<StepValue>,
    ) -> Option<()> {
        if let StepValue::Eval(code) = &value.value {
            self.expression(node, Some(name), code, &value.span);
        }
        let field = self.field(node, name, &name.span)?;
        if let Some(problem) = untypable(field, &name.span) {
            return self.report(problem);
        }
        for form in node.forms.iter().filter(|_| field.source == FieldSource::Editor) {
            let holder = field.name.rsplit_once('.').and_then(|(holder, _)| form.field(holder));
            for widget in holder.iter().flat_map(|holder| &holder.widgets) {
                self.trigger(form, widget.editor_on_new().as_ref(), &name.span);
            }
        }
        if let StepValue::Literal(literal) = &value.value {
            self.literal(field, literal, &value.span);
        }
        for form in node.forms.iter().filter(|form| form.field(name).is_some()) {
            self.touch(node, form, kind, name, &name.span);
        }
        Some(())
    }

    fn click(&mut self, at: Option<&Spanned<NodePath>>, button: &Spanned<String>) -> Option<()> {
        let node = self.at(at)?;
        let forms: Vec<_> = node.with_grids().filter(|form| !form.button(button).is_empty()).collect();
        if forms.is_empty() {
            let message = format!("{} has no button `{}`", node.describe(), button.value);
            let names = node.with_grids().flat_map(|form| form.buttons().map(|(name, _)| name));
            let unknown = Diagnostic::error("unknown_button", button.span.clone(), message);
            return self.report(unknown.help(node.inspect_hint("buttons")).suggest(button, names));
        }
        for form in forms {
            if let Some(problem) = ambiguous(form.button(button), button) {
                self.report::<()>(problem);
            }
            self.touch(&node, form, TouchKind::Click, button, &button.span);
            for variant in form.button(button) {
                self.survey.buttons.push(Arc::clone(variant));
                self.trigger(form, variant.on_click.as_ref(), &button.span);
            }
        }
        Some(())
    }

    fn run(&mut self, at: Option<&Spanned<NodePath>>, chain: &Spanned<String>) -> Option<()> {
        let node = self.at(at)?;
        let Some((form, declared)) = node.with_grids().find_map(|form| Some((form, form.declared_chain(chain)?)))
        else {
            let message = format!("{} does not declare the chain `{}`", node.describe(), chain.value);
            let hooks = node.forms.iter().flat_map(|form| form.hooks().map(|(name, _)| name));
            let chains = node.with_grids().flat_map(|form| form.chains().map(|chain| chain.text.as_str()));
            let help = "`run` takes a hook that the form has, or a whole chain as a field or a button spells it";
            let undeclared = Diagnostic::error("undeclared_chain", chain.span.clone(), message).help(help);
            return self.report(undeclared.suggest(chain, chains.chain(hooks.map(|hook| hook as &str))));
        };
        self.trigger(form, Some(declared), &chain.span);
        Some(())
    }

    fn at(&mut self, at: Option<&Spanned<NodePath>>) -> Option<Node> {
        match at {
            Some(at) => self.node(at, &at.span, false),
            None => Some(self.root()),
        }
    }

    pub(super) fn hook(&mut self, node: &Node, hook: &str, span: &Span) {
        for form in &node.forms {
            self.trigger(form, form.hook(hook), span);
        }
    }

    pub(super) fn on_change(&mut self, node: &Node, field: &str, span: &Span) {
        for form in &node.forms {
            for widget in form.field(field).iter().flat_map(|field| &field.widgets) {
                self.trigger(form, widget.on_change.as_ref(), span);
            }
        }
    }

    fn trigger(&mut self, form: &Arc<Form>, chain: Option<&Chain>, span: &Span) {
        let Some(chain) = chain else { return };
        let trigger =
            Trigger { step: self.step, form: Arc::clone(form), chain: chain.clone(), span: span.clone(), waits: false };
        self.survey.triggers.push(trigger);
    }

    pub(super) fn touch(&mut self, node: &Node, form: &Arc<Form>, kind: TouchKind, name: &str, span: &Span) {
        let field = form.field(name).filter(|_| kind != TouchKind::Click);
        self.survey.touches.push(Touch {
            step: self.step.unwrap_or_default(),
            kind,
            form: Arc::clone(form),
            name: field.map_or(name, |field| &field.name).to_owned(),
            path: node.path_to(name),
            owner: node.owner.clone(),
            span: span.clone(),
            triggers_before: self.survey.triggers.len(),
            line: (node.owner.is_some() || matches!(kind, TouchKind::Lines | TouchKind::Reach))
                .then(|| self.line.clone()),
        });
    }
}

/// Two buttons that the server serves together, and that only a browser's expressions tell apart.
fn ambiguous(variants: &[Arc<Widget>], name: &Spanned<String>) -> Option<Diagnostic> {
    let served = variants.iter().filter(|variant| variant.conditions.is_empty());
    let chains: HashSet<_> = served.map(|variant| variant.on_click.as_ref().map(|chain| &chain.text)).collect();
    let message = format!("{} buttons are named `{}`, each with its own chain", chains.len(), name.value);
    let help = "a rehearsal clicks the one that a user would see; try it on a server, which may take the first";
    (chains.len() > 1).then(|| Diagnostic::warning("ambiguous_button", name.span.clone(), message).help(help))
}

/// The place of the field that ends a path.
fn last_name(path: &Spanned<FieldPath>) -> Span {
    let text = path.value.to_string();
    path.span.narrow(&text, text.len() - path.field.len()..text.len())
}
