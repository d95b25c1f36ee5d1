//! The syntax tree of a Java file.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub type Name = Arc<str>;

/// Where a name or an operator starts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    /// Counted from 1.
    pub line: u32,
    /// In bytes from the start of the text.
    pub offset: u32,
}

#[derive(Debug, Clone, Default)]
pub struct Unit {
    pub package: Name,
    pub imports: Vec<Import>,
    pub types: Vec<Arc<TypeDeclaration>>,
}

#[derive(Debug, Clone)]
pub struct Import {
    /// Without a final `.*`.
    pub path: Name,
    pub is_static: bool,
    pub is_wildcard: bool,
    pub at: Position,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum TypeKind {
    #[default]
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

#[derive(Debug, Clone, Default)]
pub struct TypeDeclaration {
    pub kind: TypeKind,
    /// Empty for an anonymous class.
    pub name: Name,
    /// The number in the binary name of a local or anonymous class.
    pub ordinal: u32,
    pub at: Position,
    pub span: Range<u32>,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    pub superclass: Option<TypeName>,
    pub interfaces: Vec<TypeName>,
    pub components: Vec<Variable>,
    /// Whether the last component of a record has `...`.
    pub has_variable_components: bool,
    /// Whether its file imports from Lombok, whose annotations share their names with others.
    pub uses_lombok: bool,
    pub constants: Vec<EnumConstant>,
    pub fields: Vec<Variable>,
    /// Constructors too, under the name [`CONSTRUCTOR`].
    pub methods: Vec<Arc<MethodDeclaration>>,
    /// In the order in which they run.
    pub initializers: Vec<Initializer>,
    pub types: Vec<Arc<TypeDeclaration>>,
}

pub const CONSTRUCTOR: &str = "<init>";

#[derive(Debug, Clone)]
pub enum Initializer {
    /// The index of a field that has a value.
    Field(usize),
    Block {
        is_static: bool,
        body: Vec<Statement>,
    },
}

#[derive(Debug, Clone)]
pub struct EnumConstant {
    pub name: Name,
    pub at: Position,
    pub modifiers: Modifiers,
    pub arguments: Vec<Expression>,
    pub body: Option<Arc<TypeDeclaration>>,
}

#[derive(Debug, Clone, Default)]
pub struct Modifiers {
    /// The bits of `java.lang.reflect.Modifier`.
    pub bits: u16,
    pub annotations: Vec<AnnotationUse>,
}

pub mod modifier {
    pub const PUBLIC: u16 = 0x1;
    pub const PRIVATE: u16 = 0x2;
    pub const PROTECTED: u16 = 0x4;
    pub const STATIC: u16 = 0x8;
    pub const FINAL: u16 = 0x10;
    pub const SYNCHRONIZED: u16 = 0x20;
    pub const VOLATILE: u16 = 0x40;
    pub const TRANSIENT: u16 = 0x80;
    pub const NATIVE: u16 = 0x100;
    pub const INTERFACE: u16 = 0x200;
    pub const ABSTRACT: u16 = 0x400;
}

impl Modifiers {
    pub fn has(&self, bits: u16) -> bool {
        self.bits & bits != 0
    }

    /// By its simple name.
    pub fn annotation(&self, name: &str) -> Option<&AnnotationUse> {
        self.annotations.iter().find(|annotation| annotation.name.rsplit('.').next() == Some(name))
    }
}

#[derive(Debug, Clone)]
pub struct AnnotationUse {
    pub name: Name,
    pub at: Position,
    pub values: Vec<(Name, Expression)>,
}

impl AnnotationUse {
    pub fn value(&self, name: &str) -> Option<&Expression> {
        self.values.iter().find(|(key, _)| &**key == name).map(|(_, value)| value)
    }
}

#[derive(Debug, Clone)]
pub struct TypeParameter {
    pub name: Name,
    pub bounds: Vec<TypeName>,
}

#[derive(Debug, Clone)]
pub enum TypeName {
    /// A class, a primitive, `void`, `var` or a type variable. `arguments` is empty, not absent, for `<>`.
    Named {
        path: Name,
        arguments: Option<Vec<TypeName>>,
        at: Position,
    },
    Array(Box<TypeName>),
    Wildcard {
        bound: Option<Box<TypeName>>,
        is_lower: bool,
    },
}

impl TypeName {
    pub fn is(&self, name: &str) -> bool {
        matches!(self, Self::Named { path, .. } if &**path == name)
    }
}

impl fmt::Display for TypeName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named { path, arguments: None, .. } => out.write_str(path),
            Self::Named { path, arguments: Some(arguments), .. } => {
                write!(out, "{path}<{}>", arguments.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Array(element) => write!(out, "{element}[]"),
            Self::Wildcard { bound: None, .. } => out.write_str("?"),
            Self::Wildcard { bound: Some(bound), is_lower: true } => write!(out, "? super {bound}"),
            Self::Wildcard { bound: Some(bound), .. } => write!(out, "? extends {bound}"),
        }
    }
}

/// A field, a parameter or a local variable.
#[derive(Debug, Clone)]
pub struct Variable {
    pub name: Name,
    pub at: Position,
    pub modifiers: Modifiers,
    /// `var` for a lambda's parameter that has none.
    pub type_name: TypeName,
    pub value: Option<Expression>,
    /// Where `value` is written.
    pub value_span: Range<u32>,
}

#[derive(Debug, Clone)]
pub struct MethodDeclaration {
    pub name: Name,
    pub at: Position,
    pub span: Range<u32>,
    pub modifiers: Modifiers,
    pub type_parameters: Vec<TypeParameter>,
    /// Absent for a constructor.
    pub returns: Option<TypeName>,
    pub parameters: Vec<Variable>,
    pub is_varargs: bool,
    pub throws: Vec<TypeName>,
    pub body: Option<Vec<Statement>>,
    /// A record's constructor that has no parameter list, and assigns the fields when it ends.
    pub is_compact: bool,
    /// The default of an annotation's element.
    pub default: Option<Expression>,
}

#[derive(Debug, Clone)]
pub struct Statement {
    pub kind: StatementKind,
    pub at: Position,
}

#[derive(Debug, Clone)]
pub enum StatementKind {
    Block(Vec<Statement>),
    Variables(Vec<Variable>),
    Class(Arc<TypeDeclaration>),
    Expression(Expression),
    If(Expression, Box<Statement>, Option<Box<Statement>>),
    /// `for` and `while`; `do` when `tests_first` is false.
    Loop {
        start: Vec<Statement>,
        condition: Option<Expression>,
        update: Vec<Expression>,
        body: Box<Statement>,
        tests_first: bool,
    },
    ForEach(Box<Variable>, Expression, Box<Statement>),
    Labeled(Name, Box<Statement>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Return(Option<Expression>),
    Yield(Expression),
    Throw(Expression),
    Switch(Box<Switch>),
    Synchronized(Expression, Vec<Statement>),
    Try {
        resources: Vec<Variable>,
        body: Vec<Statement>,
        catches: Vec<Catch>,
        finally: Option<Vec<Statement>>,
    },
    /// `this(…)` or `super(…)`.
    Delegate {
        to_super: bool,
        outer: Option<Expression>,
        arguments: Vec<Expression>,
    },
}

#[derive(Debug, Clone)]
pub struct Catch {
    pub types: Vec<TypeName>,
    pub name: Name,
    pub at: Position,
    pub body: Vec<Statement>,
}

#[derive(Debug, Clone)]
pub struct Switch {
    pub subject: Expression,
    pub cases: Vec<Case>,
}

#[derive(Debug, Clone, Default)]
pub struct Case {
    pub constants: Vec<Expression>,
    pub pattern: Option<Pattern>,
    pub guard: Option<Expression>,
    pub is_default: bool,
    /// Written with `->`, so it does not fall through.
    pub is_rule: bool,
    pub body: Vec<Statement>,
}

#[derive(Debug, Clone)]
pub struct Pattern {
    pub type_name: TypeName,
    pub binding: Option<(Name, Position)>,
    /// Those of a record pattern.
    pub components: Option<Vec<Pattern>>,
}

#[derive(Debug, Clone)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub at: Position,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    Null,
    Boolean(bool),
    Char(u16),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Text(Arc<str>),
}

#[derive(Debug, Clone)]
pub enum ExpressionKind {
    Literal(Literal),
    Name(Name),
    /// With the class in `Outer.this`.
    This(Option<Box<Expression>>),
    /// With the class or the interface in `Outer.super`.
    Super(Option<Box<Expression>>),
    /// Before `::`, where it cannot be taken for a value.
    Type(TypeName),
    ClassLiteral(TypeName),
    Field(Box<Expression>, Name),
    Index(Box<Expression>, Box<Expression>),
    Call {
        target: Option<Box<Expression>>,
        name: Name,
        type_arguments: Vec<TypeName>,
        arguments: Vec<Expression>,
    },
    New(Box<New>),
    /// The array's own type, and the lengths that are given.
    NewArray(TypeName, Vec<Expression>),
    /// `{…}`, with the array's type after `new`.
    Elements(Option<TypeName>, Vec<Expression>),
    Unary(UnaryOperator, Box<Expression>),
    Binary(Operator, Box<Expression>, Box<Expression>),
    Assign(Option<Operator>, Box<Expression>, Box<Expression>),
    /// `++` and `--`.
    Step {
        operator: Operator,
        is_prefix: bool,
        target: Box<Expression>,
    },
    Conditional(Box<[Expression; 3]>),
    Cast(TypeName, Box<Expression>),
    InstanceOf(Box<Expression>, Box<Pattern>),
    Lambda(Box<Lambda>),
    /// The name is [`CONSTRUCTOR`] for `::new`.
    Reference(Box<Expression>, Name),
    Switch(Box<Switch>),
    Annotation(Box<AnnotationUse>),
}

#[derive(Debug, Clone)]
pub struct New {
    pub outer: Option<Expression>,
    pub type_name: TypeName,
    pub arguments: Vec<Expression>,
    pub body: Option<Arc<TypeDeclaration>>,
}

#[derive(Debug, Clone)]
pub struct Lambda {
    pub parameters: Vec<Variable>,
    pub body: LambdaBody,
}

#[derive(Debug, Clone)]
pub enum LambdaBody {
    Expression(Expression),
    Block(Vec<Statement>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Not,
    Complement,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Operator {
    pub fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight | Self::ShiftRightUnsigned)
    }

    pub fn is_comparison(self) -> bool {
        use Operator::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }
}

impl Expression {
    /// `a.b.c`, if it is made of names alone.
    pub fn dotted(&self) -> Option<String> {
        match &self.kind {
            ExpressionKind::Name(name) => Some(name.to_string()),
            ExpressionKind::Field(target, name) => Some(format!("{}.{name}", target.dotted()?)),
            _ => None,
        }
    }
}
