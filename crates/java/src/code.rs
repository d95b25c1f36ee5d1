//! What a method is lowered to: a tree in which locals are slots, and members are ids.

use greenroom_values::{EnumValue, Primitive};

use crate::syntax::{Literal, Name, Operator, UnaryOperator};
use crate::{ClassId, FieldId, MethodId, Type};

pub(crate) type Slot = u32;
/// Numbers a statement that `break` or `continue` can name, within its function.
pub(crate) type Label = u32;

/// A method, a constructor, the initialisers of a class, or a lambda.
pub(crate) struct Function {
    /// The one that it is, or is written in.
    pub method: MethodId,
    /// As a stack shows it. `None` for a method reference, which has no frame.
    pub name: Option<Name>,
    /// The name of each slot. The parameters come first.
    pub slots: Vec<Name>,
    pub arity: usize,
    /// Where a lambda's captured values go.
    pub captures: Vec<Slot>,
    pub body: Step,
}

pub(crate) struct Step {
    pub kind: StepKind,
    pub line: u32,
}

pub(crate) enum StepKind {
    Evaluate(Node),
    Store(Slot, Node),
    Block(Vec<Step>),
    If(Node, Box<Step>, Option<Box<Step>>),
    Loop {
        label: Label,
        condition: Option<Node>,
        update: Vec<Node>,
        body: Box<Step>,
        tests_first: bool,
    },
    ForEach {
        label: Label,
        slot: Slot,
        items: Node,
        body: Box<Step>,
    },
    Labeled(Label, Box<Step>),
    Break(Label),
    Continue(Label),
    Return(Node),
    Throw(Node),
    Switch(Box<Switch>),
    Try {
        body: Box<Step>,
        catches: Vec<Catch>,
        finally: Option<Box<Step>>,
    },
    /// Closes the resource in the slot after the step.
    Closing(Slot, Box<Step>),
    /// Put in now and then where steps nest deeply, to grow the stack.
    Deeper(Box<Step>),
}

pub(crate) struct Catch {
    pub classes: Vec<ClassId>,
    pub slot: Slot,
    pub body: Step,
}

pub(crate) struct Switch {
    pub label: Label,
    pub subject: Node,
    /// Each with the index in `body` at which it starts.
    pub cases: Vec<(Case, usize)>,
    pub default: Option<usize>,
    /// Whether matching no case throws.
    pub is_exhaustive: bool,
    pub body: Vec<Step>,
}

pub(crate) enum Case {
    Null,
    Equal(Node),
    EnumConstant(Name),
    Pattern(Pattern, Option<Node>),
}

pub(crate) struct Pattern {
    /// `None` matches everything, null too.
    pub test: Option<Type>,
    pub slot: Option<Slot>,
    /// Each with the name of its accessor.
    pub components: Vec<(Name, Pattern)>,
}

pub(crate) enum Node {
    Constant(Literal),
    Class(Name),
    Local(Slot),
    This,
    /// With its slot in the instance.
    Field(Box<Node>, FieldId, Slot),
    /// The length of an array, or a field of the host's object or of a value whose static type is unknown.
    NamedField(Box<Node>, Name),
    Static(FieldId),
    /// What an instance of an inner class holds in this slot: its enclosing instance, or an environment.
    Context(Box<Node>, Slot),
    /// `this`, then the variables that a local class captures.
    Environment(Vec<Node>),
    Captured(Box<Node>, usize),
    Index(Box<[Node; 2]>),
    /// The place, then the value.
    Assign(Box<[Node; 2]>),
    Update(Box<Update>),
    Call(Box<Call>),
    Unresolved(Box<Unresolved>),
    /// The name of the element's type, and the items.
    Array(Name, Vec<Node>),
    /// The name of the array's own type, and its lengths.
    BlankArray(Name, Vec<Node>),
    Unary(UnaryOperator, Box<Node>),
    /// On primitives, with Java's promotions, which values show as well as types do.
    Binary(Operator, Box<[Node; 2]>),
    /// `==` or `!=` on references, or on operands whose types are unknown.
    Same {
        is_equal: bool,
        may_be_primitive: bool,
        operands: Box<[Node; 2]>,
    },
    IsNull(bool, Box<Node>),
    NonNull(Box<Node>),
    And(Box<[Node; 2]>),
    Or(Box<[Node; 2]>),
    Concatenate(Vec<Node>),
    Conditional(Box<[Node; 3]>),
    /// Unboxes, widens or narrows.
    Convert(Primitive, Box<Node>),
    Cast(Type, Box<Node>),
    Matches(Box<Node>, Box<Pattern>),
    /// An index among the program's lambdas, with the slots that it captures.
    Lambda {
        function: u32,
        interface: ClassId,
        captures: Vec<Slot>,
    },
    /// A method reference whose interface is unknown. Its receiver is a value, or else the class.
    Reference {
        receiver: Option<Box<Node>>,
        class: ClassId,
        name: Name,
    },
    /// Runs the step, then gives the node.
    After(Box<Step>, Box<Node>),
    Deeper(Box<Node>),
    /// The initialiser of a field. If it needs something that is missing, the run stops only when the field is read.
    Initializer(FieldId, Box<Node>),
    /// Code that cannot run, and why.
    Stop(Box<str>),
}

/// `place += value`, `place++` and their like.
pub(crate) struct Update {
    pub place: Node,
    pub operator: Operator,
    pub value: Node,
    pub is_concatenation: bool,
    pub gives_old: bool,
}

pub(crate) struct Call {
    pub method: MethodId,
    /// The static type of the receiver, for [`crate::Site`].
    pub receiver: Type,
    pub target: Target,
    pub arguments: Vec<Node>,
    pub line: u32,
}

/// A call whose overload is chosen when it runs, or that the host must answer.
pub(crate) struct Unresolved {
    /// Whose methods to choose from. `None` for those of the receiver's class.
    pub class: Option<ClassId>,
    pub name: Name,
    pub target: Target,
    pub arguments: Vec<Node>,
    pub types: Vec<Type>,
    pub line: u32,
}

pub(crate) enum Target {
    Static,
    Virtual(Node),
    /// `super.method(…)`, on this receiver.
    Super(Node),
    New(Box<New>),
    /// `this(…)` or `super(…)`, with the context of the superclass if it needs one.
    Delegate(Option<Node>),
}

pub(crate) struct New {
    /// For an anonymous class, the constructor that is called is its superclass's.
    pub class: ClassId,
    pub context: Option<Node>,
    pub super_context: Option<Node>,
    pub constant: Option<EnumValue>,
}
