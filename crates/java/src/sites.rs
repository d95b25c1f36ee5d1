//! The calls and the throws in a method's body, for following code without running it.

use rustc_hash::FxHashMap;

use crate::code::{Call, Case, Function, Node, Slot, Step, StepKind, Target};
use crate::syntax::Literal;
use crate::{ClassId, MethodId, Program, Type};

/// Stands for the parts of a text that are computed.
const COMPUTED: &str = "…";

/// How many calls and variables a text is followed through.
const MAX_TEXT_DEPTH: u32 = 8;

pub struct Site {
    pub line: u32,
    pub is_in_catch: bool,
    pub kind: SiteKind,
}

pub enum SiteKind {
    Call {
        method: MethodId,
        on: Receiver,
        /// For each argument, what is constant in its text.
        texts: Vec<Option<String>>,
    },
    /// Of an exception that is made here. Throwing one again is not a site.
    Throw { class: ClassId, message: Option<String> },
}

pub enum Receiver {
    /// A static method.
    None,
    This,
    /// `super.method(…)`, `super(…)` or `this(…)`, which no override replaces.
    Super,
    New(ClassId),
    /// Any other object, by its static type.
    Other(Type),
}

impl Program {
    /// With those of its lambdas, in the order in which they run. A call that static types do not settle is left out.
    pub fn sites(&self, method: MethodId) -> &[Site] {
        let cell = &self.method(method).sites;
        cell.get().unwrap_or_else(|| {
            let mut finder = Finder { program: self, sites: Vec::new(), is_in_catch: false, stored: Stored::default() };
            finder.function(self.code(method));
            cell.get_or_init(|| finder.sites)
        })
    }
}

/// What each variable holds, unless it has been given more than one value.
type Stored<'p> = FxHashMap<Slot, Option<&'p Node>>;

struct Finder<'p> {
    program: &'p Program,
    sites: Vec<Site>,
    is_in_catch: bool,
    stored: Stored<'p>,
}

impl<'p> Finder<'p> {
    fn function(&mut self, function: &'p Function) {
        let outer = std::mem::take(&mut self.stored);
        self.stored.extend((0..function.arity).map(|parameter| (parameter as Slot, None)));
        self.step(&function.body);
        self.stored = outer;
    }

    fn step(&mut self, step: &'p Step) {
        match &step.kind {
            StepKind::Evaluate(node) | StepKind::Return(node) => self.node(node),
            StepKind::Store(slot, node) => {
                self.node(node);
                if !matches!(node, Node::Constant(Literal::Null)) {
                    self.stored.entry(*slot).and_modify(|held| *held = None).or_insert(Some(node));
                }
            }
            StepKind::Block(steps) => steps.iter().for_each(|step| self.step(step)),
            StepKind::If(condition, then, otherwise) => {
                self.node(condition);
                self.step(then);
                otherwise.iter().for_each(|step| self.step(step));
            }
            StepKind::Loop { condition, update, body, .. } => {
                self.nodes(condition);
                self.step(body);
                self.nodes(update);
            }
            StepKind::ForEach { items, body, .. } => {
                self.node(items);
                self.step(body);
            }
            StepKind::Labeled(_, inner) | StepKind::Closing(_, inner) => self.step(inner),
            StepKind::Deeper(inner) => crate::with_stack(|| self.step(inner)),
            StepKind::Break(_) | StepKind::Continue(_) => {}
            StepKind::Throw(exception) => {
                self.node(exception);
                self.throw(exception, step.line);
            }
            StepKind::Switch(switch) => {
                self.node(&switch.subject);
                for (case, _) in &switch.cases {
                    if let Case::Pattern(_, guard) = case {
                        self.nodes(guard);
                    }
                }
                switch.body.iter().for_each(|step| self.step(step));
            }
            StepKind::Try { body, catches, finally } => {
                self.step(body);
                let outer = std::mem::replace(&mut self.is_in_catch, true);
                catches.iter().for_each(|catch| self.step(&catch.body));
                self.is_in_catch = outer;
                finally.iter().for_each(|step| self.step(step));
            }
        }
    }

    fn nodes(&mut self, nodes: impl IntoIterator<Item = &'p Node>) {
        nodes.into_iter().for_each(|node| self.node(node));
    }

    fn node(&mut self, node: &'p Node) {
        match node {
            Node::Constant(_) | Node::Class(_) | Node::Local(_) | Node::This | Node::Static(_) | Node::Stop(_) => {}
            Node::Field(inner, ..)
            | Node::NamedField(inner, _)
            | Node::Context(inner, _)
            | Node::Captured(inner, _)
            | Node::Unary(_, inner)
            | Node::IsNull(_, inner)
            | Node::NonNull(inner)
            | Node::Convert(_, inner)
            | Node::Cast(_, inner)
            | Node::Matches(inner, _)
            | Node::Initializer(_, inner) => self.node(inner),
            Node::Deeper(inner) => crate::with_stack(|| self.node(inner)),
            Node::Environment(nodes)
            | Node::Array(_, nodes)
            | Node::BlankArray(_, nodes)
            | Node::Concatenate(nodes) => self.nodes(nodes),
            Node::Index(pair)
            | Node::Assign(pair)
            | Node::Binary(_, pair)
            | Node::Same { operands: pair, .. }
            | Node::And(pair)
            | Node::Or(pair) => self.nodes(pair.iter()),
            Node::Conditional(parts) => self.nodes(parts.iter()),
            Node::Update(update) => {
                self.nodes([&update.place, &update.value]);
                if let Node::Local(slot) = update.place {
                    self.stored.insert(slot, None);
                }
            }
            Node::Call(call) => self.call(call),
            Node::Unresolved(call) => self.nodes(object(&call.target).into_iter().chain(&call.arguments)),
            Node::Lambda { function, .. } => {
                let program = self.program;
                self.function(&program.lambdas[*function as usize]);
            }
            Node::Reference { receiver, .. } => self.nodes(receiver.as_deref()),
            Node::After(step, node) => {
                self.step(step);
                self.node(node);
            }
        }
    }

    fn call(&mut self, call: &'p Call) {
        self.nodes(object(&call.target).into_iter().chain(&call.arguments));
        let on = match &call.target {
            Target::Static => Receiver::None,
            Target::Super(_) | Target::Delegate(_) => Receiver::Super,
            Target::New(new) => Receiver::New(new.class),
            Target::Virtual(receiver) if matches!(self.origin(receiver), Node::This) => Receiver::This,
            Target::Virtual(_) => Receiver::Other(call.receiver.clone()),
        };
        let texts = call.arguments.iter().map(|argument| self.message(argument)).collect();
        self.add(call.line, SiteKind::Call { method: call.method, on, texts });
    }

    fn throw(&mut self, exception: &'p Node, line: u32) {
        let (target, arguments, line) = match self.origin(exception) {
            Node::Call(call) => (&call.target, &call.arguments, call.line),
            Node::Unresolved(call) => (&call.target, &call.arguments, line),
            _ => return,
        };
        let class = match (target, self.origin(exception)) {
            (Target::New(new), _) => Some(new.class),
            (_, Node::Call(call)) => self.program.signature(call.method).returns.class(),
            _ => None,
        };
        if let Some(class) = class {
            let message = arguments.iter().find_map(|argument| self.message(argument));
            self.add(line, SiteKind::Throw { class, message });
        }
    }

    fn add(&mut self, line: u32, kind: SiteKind) {
        self.sites.push(Site { line, is_in_catch: self.is_in_catch, kind });
    }

    /// The node behind casts and variables.
    fn origin(&self, node: &'p Node) -> &'p Node {
        let behind = |node: &&'p Node| -> Option<&'p Node> {
            match *node {
                Node::NonNull(inner) | Node::Cast(_, inner) | Node::Deeper(inner) => Some(&**inner),
                Node::Local(slot) => self.stored.get(slot).copied().flatten(),
                _ => None,
            }
        };
        std::iter::successors(Some(node), behind).take(MAX_TEXT_DEPTH as usize).last().unwrap_or(node)
    }

    fn message(&self, node: &'p Node) -> Option<String> {
        let has_words = |text: &String| text.replace("%s", "").contains(char::is_alphabetic);
        self.text(node, &mut (MAX_TEXT_DEPTH * MAX_TEXT_DEPTH)).filter(has_words)
    }

    /// A translation or a format keeps the words of the text that it is given. `steps` bounds the work, since a chain
    /// of variables can double a text at each one.
    fn text(&self, node: &'p Node, steps: &mut u32) -> Option<String> {
        *steps = steps.checked_sub(1)?;
        match self.origin(node) {
            Node::Constant(Literal::Text(text)) => Some(text.to_string()),
            Node::Concatenate(parts) => {
                let mut parts: Vec<_> = parts.iter().map(|part| self.text(part, steps)).collect();
                parts.dedup_by(|one, other| one.is_none() && other.is_none());
                Some(parts.iter().map(|part| part.as_deref().unwrap_or(COMPUTED)).collect())
            }
            Node::Call(call) => match (&call.target, &*self.program.method(call.method).name) {
                (Target::Static, "get" | "format") => self.text(call.arguments.first()?, steps),
                (Target::Virtual(format), "formatted") => self.text(format, steps),
                _ => None,
            },
            _ => None,
        }
    }
}

fn object(target: &Target) -> Option<&Node> {
    match target {
        Target::Virtual(node) | Target::Super(node) => Some(node),
        Target::Static | Target::New(_) | Target::Delegate(_) => None,
    }
}
