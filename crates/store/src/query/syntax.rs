#[derive(Debug, Clone, PartialEq)]
pub(super) enum Parameter {
    /// From 1.
    Position(usize),
    Named(String),
}

/// The names between the dots.
pub(super) type Path = Vec<String>;

#[derive(Debug, Clone)]
pub(super) enum Expr {
    Null,
    Boolean(bool),
    Number(String),
    Text(String),
    Parameter(Parameter),
    Path(Path),
    Not(Box<Expr>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    /// The operator is written as in SQL.
    Compare(Box<Expr>, &'static str, Box<Expr>),
    Arithmetic(Box<Expr>, &'static str, Box<Expr>),
    Between {
        value: Box<Expr>,
        low: Box<Expr>,
        high: Box<Expr>,
    },
    In(Box<Expr>, Vec<Expr>),
    Like {
        text: Box<Expr>,
        pattern: Box<Expr>,
        escape: Option<Box<Expr>>,
    },
    /// With `NULL`, `TRUE` or `FALSE`.
    Is(Box<Expr>, &'static str),
    IsEmpty(Path),
    MemberOf(Box<Expr>, Path),
    Exists(Box<Select>),
    Subquery(Box<Select>),
    /// The name is in capitals.
    Call {
        name: String,
        distinct: bool,
        arguments: Vec<Expr>,
    },
    Case {
        branches: Vec<(Expr, Expr)>,
        otherwise: Box<Expr>,
    },
}

impl Expr {
    /// The conditions that must all hold for this one to.
    pub(super) fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::All(conditions) => conditions.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }

    pub(super) fn is_constant(&self) -> bool {
        matches!(self, Self::Parameter(_) | Self::Text(_) | Self::Number(_))
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Select {
    pub(super) distinct: bool,
    /// None stands for the first source.
    pub(super) columns: Vec<Expr>,
    /// What follows each column's `AS`.
    pub(super) labels: Vec<Option<String>>,
    /// The class after `SELECT NEW`.
    pub(super) constructor: Option<String>,
    pub(super) limit: Option<u64>,
    pub(super) sources: Vec<Source>,
    pub(super) filter: Option<Expr>,
    pub(super) groups: Vec<Expr>,
    pub(super) having: Option<Expr>,
    pub(super) order: Vec<Ordering>,
}

/// What a statement does to the records of its [`Select`], whose first column is their id.
pub(super) enum Change {
    /// Each target takes the value of a later column.
    Update {
        targets: Vec<String>,
        is_versioned: bool,
    },
    Delete,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Source {
    /// A subquery, in the place of a path.
    pub(super) derived: Option<Box<Select>>,
    /// A model, or a relation of an earlier source.
    pub(super) path: Path,
    pub(super) alias: Option<String>,
    pub(super) optional: bool,
    pub(super) on: Option<Expr>,
}

#[derive(Debug, Clone)]
pub(super) struct Ordering {
    pub(super) by: Expr,
    pub(super) descending: bool,
    pub(super) nulls_first: bool,
}
