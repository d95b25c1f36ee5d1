//! Types a method's syntax tree, and lowers it to [`crate::code`]. It never fails: what it cannot type is left to the
//! values, and what it cannot find becomes a node that stops if it is reached.

mod arithmetic;
mod calls;
mod creation;
mod expressions;
mod inference;
mod lambdas;
mod names;
mod patterns;
mod references;
mod statements;

use greenroom_values::Plain;

pub use references::{Reference, Referent};

use crate::code::{Function, Label, Node, Slot, Step, StepKind};
use crate::program::{Body, Scope, Storage, cached};
use crate::syntax::{Expression, ExpressionKind, Literal, Name, Position, TypeName, modifier};
use crate::{AnnotationValue, ClassId, FieldId, MethodId, Program, Type, operators};

/// How many levels of the tree the evaluator may descend before it checks its stack.
const LEVELS_PER_CHECK: u32 = 16;

struct Typed {
    node: Node,
    of: Type,
    /// Its type comes from a type argument, which nothing has checked.
    is_erased: bool,
}

impl Typed {
    fn new(node: Node, of: Type) -> Self {
        Self { node, of, is_erased: false }
    }

    fn constant(&self) -> Option<&Literal> {
        match &self.node {
            Node::Constant(literal) if *literal != Literal::Null => Some(literal),
            _ => None,
        }
    }
}

#[derive(Clone)]
struct Local {
    name: Name,
    at: Position,
    slot: Slot,
    declared: Type,
    constant: Option<Literal>,
}

/// A statement that a jump can leave.
struct Exit {
    label: Label,
    kind: ExitKind,
    names: Vec<Name>,
}

enum ExitKind {
    Loop,
    Switch,
    Labeled,
    /// A switch expression, with the slot of its result, the type that is wanted, and those that it yields.
    Value(Slot, Type, Vec<Type>),
}

/// A function that is being lowered.
struct Open {
    locals: Vec<Local>,
    slots: Vec<Name>,
    /// Each slot of the function around it, with the slot of its own copy.
    captures: Vec<(Slot, Slot)>,
    returns: Type,
    returned: Vec<Type>,
    exits: Vec<Exit>,
}

impl Open {
    fn new(returns: Type) -> Self {
        Self {
            locals: Vec::new(),
            slots: Vec::new(),
            captures: Vec::new(),
            returns,
            returned: Vec::new(),
            exits: Vec::new(),
        }
    }

    fn slot(&mut self, name: &Name) -> Slot {
        self.slots.push(name.clone());
        self.slots.len() as Slot - 1
    }
}

struct Lowerer<'p> {
    program: &'p Program,
    class: ClassId,
    /// `None` in a constant.
    method: Option<MethodId>,
    /// Type variables and local classes.
    types: Vec<(Name, Type)>,
    open: Open,
    /// The functions around a lambda, outermost first.
    outer: Vec<Open>,
    labels: Label,
    lambdas: u32,
    depth: u32,
    /// How many more lambdas may be lowered only to learn their types.
    trials: u32,
    /// Collected only when they are asked for.
    references: Option<Vec<Reference>>,
}

impl Program {
    #[inline]
    pub(crate) fn code(&self, method: MethodId) -> &Function {
        let cell = &self.method(method).code;
        cell.get().unwrap_or_else(|| {
            let function = Lowerer::new(self, self.method(method).owner).method(method);
            cell.get_or_init(|| function)
        })
    }

    /// The value of a field that is a constant expression: a final primitive or text that no code computes.
    pub fn constant(&self, id: FieldId) -> Option<&Literal> {
        let field = self.field(id);
        let compute = || {
            let declared =
                Some(self.field_type(id)).filter(|declared| declared.primitive().is_some() || declared.is_string())?;
            if let Storage::Native(index) = field.storage {
                let value = self.content(field.owner).native.as_ref()?.fields[index].get(&Plain).ok()?;
                return Lowerer::new(self, field.owner).literal(&operators::literal(value)?).constant().cloned();
            }
            let value = self.field_declaration(id)?.value.as_ref().filter(|value| may_be_constant(value))?;
            let node = Lowerer::new(self, field.owner).assigned(value, declared);
            Typed::new(node, Type::Unknown).constant().cloned()
        };
        if field.modifiers & modifier::FINAL == 0 { None } else { cached(&field.constant, compute)?.as_ref() }
    }
}

fn may_be_constant(expression: &Expression) -> bool {
    crate::with_stack(|| match &expression.kind {
        ExpressionKind::Literal(_) | ExpressionKind::Name(_) => true,
        ExpressionKind::Field(inner, _) | ExpressionKind::Unary(_, inner) | ExpressionKind::Cast(_, inner) => {
            may_be_constant(inner)
        }
        ExpressionKind::Binary(_, left, right) => may_be_constant(left) && may_be_constant(right),
        ExpressionKind::Conditional(parts) => parts.iter().all(may_be_constant),
        _ => false,
    })
}

pub(crate) fn annotation_value(program: &Program, class: ClassId, written: &Expression) -> AnnotationValue {
    if !may_be_constant(written) {
        return AnnotationValue::Unknown;
    }
    let mut lowerer = Lowerer::new(program, class);
    match (lowerer.value(written).node, &written.kind) {
        (Node::Constant(literal), _) => AnnotationValue::Constant(literal),
        (Node::Static(field), _) => {
            AnnotationValue::Field(program.field(field).owner, program.field(field).name.clone())
        }
        (_, ExpressionKind::Field(owner, name)) if let names::Meaning::Class(owner) = lowerer.meaning(owner) => {
            AnnotationValue::Field(owner, name.clone())
        }
        (_, ExpressionKind::Name(name)) if let Some(owner) = program.static_imports(class, name).first() => {
            AnnotationValue::Field(*owner, name.clone())
        }
        _ => AnnotationValue::Unknown,
    }
}

impl<'p> Lowerer<'p> {
    fn new(program: &'p Program, class: ClassId) -> Self {
        let (types, open, outer) = (Vec::new(), Open::new(Type::Void), Vec::new());
        Self {
            program,
            class,
            method: None,
            types,
            open,
            outer,
            labels: 0,
            lambdas: 0,
            depth: 0,
            trials: 200,
            references: None,
        }
    }

    fn method(&mut self, id: MethodId) -> Function {
        let (method, signature) = (self.program.method(id), self.program.signature(id));
        self.method = Some(id);
        self.types = self.program.named(&signature.variables);
        self.open.returns = if method.is_constructor() { Type::Void } else { signature.returns.clone() };
        let mut at = self.program.declaration(self.class).map(|class| class.at).unwrap_or_default();
        let steps = match &method.body {
            Body::Source(declaration) => {
                at = declaration.at;
                for (parameter, declared) in declaration.parameters.iter().zip(&signature.parameters) {
                    self.declare(&parameter.name, parameter.at, declared.clone());
                }
                let body = declaration.body.as_deref().unwrap_or_default();
                if method.is_constructor() {
                    self.constructor(body, declaration.is_compact, at)
                } else {
                    self.steps(body)
                }
            }
            Body::Default => self.constructor(&[], false, at),
            Body::Initializers => self.initializers(method.is_static()),
            Body::Native(_) => Vec::new(),
        };
        let (slots, body) = (std::mem::take(&mut self.open.slots), step(StepKind::Block(steps), at));
        Function { method: id, name: Some(method.name.clone()), slots, arity: method.arity, captures: Vec::new(), body }
    }

    fn scope(&self) -> Scope<'_> {
        Scope { class: self.class, types: &self.types, is_header: false }
    }

    fn resolve(&mut self, written: &TypeName) -> Type {
        self.note_type(written);
        self.program.resolve(written, self.scope())
    }

    fn declare(&mut self, name: &Name, at: Position, declared: Type) -> Slot {
        let slot = self.open.slot(name);
        self.open.locals.push(Local { name: name.clone(), at, slot, declared, constant: None });
        slot
    }

    /// What is declared inside is forgotten after it.
    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let (locals, types) = (self.open.locals.len(), self.types.len());
        let result = inside(self);
        self.open.locals.truncate(locals);
        self.types.truncate(types);
        result
    }

    /// Lowers one level of the tree, and tells whether the evaluator must check its stack there.
    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        self.depth += 1;
        let result = crate::with_stack(|| inside(self));
        self.depth -= 1;
        (result, self.depth % LEVELS_PER_CHECK == LEVELS_PER_CHECK - 1)
    }

    fn stop(&mut self, at: Position, reason: String) -> Typed {
        self.note(at, "", || Referent::Nothing(reason.clone()));
        Typed::new(Node::Stop(reason.into()), Type::Unknown)
    }

    fn uncompilable(&mut self, at: Position, what: &str) -> Typed {
        self.stop(at, format!("{what}, so the code does not compile"))
    }
}

fn step(kind: StepKind, at: Position) -> Step {
    Step { kind, line: at.line }
}
