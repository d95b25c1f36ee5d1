use super::lexer::{Token, tokens};
use super::syntax::{Change, Expr, Ordering, Path, Select, Source};
use super::unsupported;
use crate::StoreError;

const MAX_DEPTH: usize = 64;

/// Words that end a source, and so are not its alias.
const CLAUSES: [&str; 16] = [
    "SET", "FROM", "WHERE", "JOIN", "LEFT", "RIGHT", "FULL", "CROSS", "INNER", "ON", "WITH", "GROUP", "HAVING",
    "ORDER", "LIMIT", "UNION",
];

type Parsed<T> = Result<T, StoreError>;

/// A condition on `self`, as a statement with no source yet.
pub(super) fn filter(jpql: &str, order: &[String]) -> Parsed<Select> {
    let mut parser = Parser::new(jpql)?;
    let filter = (!parser.tokens.is_empty()).then(|| parser.expression()).transpose()?;
    let mut select = Select { filter, order: parser.order()?, ..Select::default() };
    parser.end()?;
    for written in order.iter().flat_map(|order| order.split(',')).filter(|written| !written.trim().is_empty()) {
        let typed = written.split_once("::").filter(|(_, kind)| kind.trim().chars().all(char::is_alphabetic));
        let mut parser = Parser::new(typed.map_or(written, |(path, _)| path))?;
        let descending = parser.eat("-");
        let mut ordering = parser.ordering()?;
        parser.end()?;
        if let Expr::Path(path) = &mut ordering.by
            && path.first().is_some_and(|first| first != "self")
        {
            path.insert(0, "self".to_owned());
        }
        if let Some((_, kind)) = typed {
            ordering.by = typed_custom_field(ordering.by, kind.trim())?;
        }
        select.order.push(if descending { Ordering { descending, nulls_first: true, ..ordering } } else { ordering });
    }
    Ok(select)
}

/// `attrs.size::integer`, which the server takes in an order but not in a filter.
fn typed_custom_field(field: Expr, kind: &str) -> Parsed<Expr> {
    let Expr::Path(mut holder) = field else { return Err(unsupported("`::` after anything but a custom field")) };
    let key = Expr::Text(holder.pop().unwrap_or_default());
    let name = format!("JSON_EXTRACT_{}", if kind == "long" { "integer" } else { kind }).to_ascii_uppercase();
    Ok(Expr::Call { name, distinct: false, arguments: vec![Expr::Path(holder), key] })
}

pub(super) fn statement(jpql: &str) -> Parsed<Select> {
    let mut parser = Parser::new(jpql)?;
    let select = parser.select()?;
    parser.end()?;
    Ok(select)
}

/// A `SELECT`, or the one that finds what an `UPDATE` or a `DELETE` changes.
pub(super) fn any_statement(text: &str) -> Parsed<(Select, Option<Change>)> {
    let mut parser = Parser::new(text.trim_end().trim_end_matches(';'))?;
    let Some(verb) = parser.eat_any(&["UPDATE", "DELETE"]) else {
        let select = parser.select()?;
        return parser.end().map(|()| (select, None));
    };
    let is_versioned = parser.eat_any(&["VERSIONED", "FROM"]) == Some("VERSIONED");
    let mut select = Select { sources: vec![parser.source(false)?], ..Select::default() };
    select.columns.push(Expr::Path(vec!["id".to_owned()]));
    let mut change = Change::Delete;
    if verb == "UPDATE" {
        parser.expect("SET")?;
        let assignments = parser.separated(",", |parser| {
            let target = parser.path()?.pop().unwrap_or_default();
            parser.expect("=")?;
            Ok((target, parser.inside_parentheses()?))
        })?;
        let (targets, values): (_, Vec<_>) = assignments.into_iter().unzip();
        select.columns.extend(values);
        change = Change::Update { targets, is_versioned };
    }
    select.filter = parser.eat("WHERE").then(|| parser.expression()).transpose()?;
    parser.end().map(|()| (select, Some(change)))
}

pub(super) fn expression(text: &str) -> Parsed<Expr> {
    let mut parser = Parser::new(text)?;
    let expression = parser.expression()?;
    parser.end().map(|()| expression)
}

struct Parser {
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn new(jpql: &str) -> Parsed<Self> {
        Ok(Self { tokens: tokens(jpql)?, next: 0, depth: 0 })
    }

    /// Whether a keyword or a symbol comes next.
    fn sees(&self, expected: &str) -> bool {
        match self.tokens.get(self.next) {
            Some(Token::Word(word)) => word.eq_ignore_ascii_case(expected),
            Some(Token::Symbol(symbol)) => *symbol == expected,
            _ => false,
        }
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.sees(expected);
        self.next += usize::from(found);
        found
    }

    fn eat_any(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        choices.iter().copied().find(|choice| self.eat(choice))
    }

    fn expect(&mut self, expected: &str) -> Parsed<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.unexpected(&format!("`{expected}`"))) }
    }

    fn end(&self) -> Parsed<()> {
        if self.next == self.tokens.len() { Ok(()) } else { Err(self.unexpected("the end, AND or OR")) }
    }

    /// This grammar is a part of Hibernate's, so only a query that stops short is known to be wrong.
    fn unexpected(&self, expected: &str) -> StoreError {
        match self.tokens.get(self.next) {
            Some(token) => StoreError::Unsupported(format!(
                "Greenroom cannot read this JPQL: it expects {expected}, and finds `{token}`"
            )),
            None => StoreError::Query(format!("the query ends where {expected} should come")),
        }
    }

    fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            Err(unsupported(format_args!("more than {MAX_DEPTH} levels of nesting")))
        } else {
            Ok(())
        }
    }

    fn separated<T>(&mut self, separator: &str, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn word(&mut self) -> Parsed<String> {
        let Some(Token::Word(word)) = self.tokens.get(self.next) else { return Err(self.unexpected("a name")) };
        self.next += 1;
        Ok(word.clone())
    }

    /// `[]` marks a collection, which the model tells as well.
    fn path(&mut self) -> Parsed<Path> {
        self.separated(".", |parser| parser.word().inspect(|_| _ = parser.eat("[]")))
    }

    fn select(&mut self) -> Parsed<Select> {
        self.eat("SELECT");
        let mut select = Select { distinct: self.eat("DISTINCT"), ..Select::default() };
        if !self.sees("FROM") {
            if self.eat("NEW") {
                select.constructor = Some(self.path()?.join("."));
                self.expect("(")?;
            }
            (select.columns, select.labels) = self.separated(",", Self::column)?.into_iter().unzip();
            if select.constructor.is_some() {
                self.expect(")")?;
            }
        }
        self.expect("FROM")?;
        select.sources.push(self.source(false)?);
        while let Some(optional) = self.join()? {
            select.sources.push(self.source(optional)?);
        }
        select.filter = self.eat("WHERE").then(|| self.expression()).transpose()?;
        if self.eat("GROUP") {
            self.expect("BY")?;
            select.groups = self.separated(",", Self::expression)?;
        }
        select.having = self.eat("HAVING").then(|| self.expression()).transpose()?;
        select.order = self.order()?;
        select.limit = self.eat("LIMIT").then(|| self.count()).transpose()?;
        // A column may be named again by its label or by its position.
        for key in select.groups.iter_mut().chain(select.order.iter_mut().map(|ordering| &mut ordering.by)) {
            let position = match &*key {
                Expr::Number(digits) => digits.parse::<usize>().ok().and_then(|position| position.checked_sub(1)),
                Expr::Path(path) if path.len() == 1 => select.labels.iter().position(|it| it.as_ref() == path.first()),
                _ => None,
            };
            if let Some(column) = position.and_then(|position| select.columns.get(position)) {
                *key = column.clone();
            }
        }
        Ok(select)
    }

    fn count(&mut self) -> Parsed<u64> {
        let count =
            if let Some(Token::Number(digits)) = self.tokens.get(self.next) { digits.parse().ok() } else { None };
        count.ok_or_else(|| self.unexpected("a whole number")).inspect(|_| self.next += 1)
    }

    fn column(&mut self) -> Parsed<(Expr, Option<String>)> {
        Ok((self.expression()?, self.alias()?))
    }

    fn alias(&mut self) -> Parsed<Option<String>> {
        let is_word = matches!(self.tokens.get(self.next), Some(Token::Word(_)));
        let is_named = self.eat("AS") || is_word && !CLAUSES.iter().any(|word| self.sees(word));
        is_named.then(|| self.word()).transpose()
    }

    /// Whether the source that follows is optional, if one follows.
    fn join(&mut self) -> Parsed<Option<bool>> {
        let Some(word) = self.eat_any(&[",", "JOIN", "INNER", "LEFT"]) else { return Ok(None) };
        if matches!(word, "INNER" | "LEFT") {
            self.eat("OUTER");
            self.expect("JOIN")?;
        }
        self.eat("FETCH");
        Ok(Some(word == "LEFT"))
    }

    fn source(&mut self, optional: bool) -> Parsed<Source> {
        let (path, derived) = match self.sees("(").then(|| self.parenthesised()).transpose()? {
            Some(Expr::Subquery(select)) => (Path::new(), Some(select)),
            Some(_) => return Err(unsupported("a source in parentheses that is not a subquery")),
            None => (self.path()?, None),
        };
        let alias = self.alias()?;
        let on = self.eat_any(&["ON", "WITH"]).map(|_| self.expression()).transpose()?;
        Ok(Source { derived, path, alias, optional, on })
    }

    fn order(&mut self) -> Parsed<Vec<Ordering>> {
        if !self.eat("ORDER") {
            return Ok(Vec::new());
        }
        self.expect("BY")?;
        self.separated(",", Self::ordering)
    }

    /// Nulls sort as the highest values, as in PostgreSQL.
    fn ordering(&mut self) -> Parsed<Ordering> {
        let by = self.sum()?;
        let descending = self.eat_any(&["ASC", "DESC"]) == Some("DESC");
        let nulls_first =
            if self.eat("NULLS") { self.eat_any(&["FIRST", "LAST"]) == Some("FIRST") } else { descending };
        Ok(Ordering { by, descending, nulls_first })
    }

    fn expression(&mut self) -> Parsed<Expr> {
        self.descend()?;
        let joined = |mut items: Vec<Expr>, join: fn(Vec<Expr>) -> Expr| {
            if items.len() == 1 { items.swap_remove(0) } else { join(items) }
        };
        let choices = self.separated("OR", |parser| Ok(joined(parser.separated("AND", Self::negation)?, Expr::All)))?;
        self.depth -= 1;
        Ok(joined(choices, Expr::Any))
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let mut negated = false;
        while self.eat("NOT") {
            negated = !negated;
        }
        Ok(not_if(negated, self.predicate()?))
    }

    fn predicate(&mut self) -> Parsed<Expr> {
        let value = Box::new(self.sum()?);
        if let Some(operator) = self.eat_any(&["=", "<>", "!=", "<", "<=", ">", ">="]) {
            return Ok(Expr::Compare(value, if operator == "!=" { "<>" } else { operator }, Box::new(self.sum()?)));
        }
        if self.eat("IS") {
            let negated = self.eat("NOT");
            return match (self.eat_any(&["NULL", "TRUE", "FALSE", "EMPTY"]), *value) {
                (Some("EMPTY"), Expr::Path(path)) => Ok(not_if(negated, Expr::IsEmpty(path))),
                (Some("EMPTY"), _) => Err(unsupported("IS EMPTY on anything but a collection")),
                (Some(word), value) => Ok(not_if(negated, Expr::Is(Box::new(value), word))),
                (None, _) => Err(self.unexpected("NULL, TRUE, FALSE or EMPTY")),
            };
        }
        let negated = self.eat("NOT");
        let predicate = match self.eat_any(&["IN", "BETWEEN", "LIKE", "MEMBER"]) {
            Some("IN") => Expr::In(value, self.choices()?),
            Some("BETWEEN") => {
                let low = Box::new(self.sum()?);
                self.expect("AND")?;
                Expr::Between { value, low, high: Box::new(self.sum()?) }
            }
            Some("LIKE") => {
                let pattern = Box::new(self.sum()?);
                Expr::Like {
                    text: value,
                    pattern,
                    escape: self.eat("ESCAPE").then(|| self.sum().map(Box::new)).transpose()?,
                }
            }
            Some(_) => {
                self.eat("OF");
                Expr::MemberOf(value, self.path()?)
            }
            None if negated => return Err(self.unexpected("IN, BETWEEN, LIKE or MEMBER OF")),
            None => *value,
        };
        Ok(not_if(negated, predicate))
    }

    fn choices(&mut self) -> Parsed<Vec<Expr>> {
        if !self.eat("(") {
            return Ok(vec![self.primary()?]);
        }
        let choices = if self.sees(")") { Vec::new() } else { self.separated(",", Self::inside_parentheses)? };
        self.expect(")")?;
        Ok(choices)
    }

    fn inside_parentheses(&mut self) -> Parsed<Expr> {
        if !self.sees("SELECT") && !self.sees("FROM") {
            return self.expression();
        }
        self.descend()?;
        let select = self.select()?;
        self.depth -= 1;
        Ok(Expr::Subquery(Box::new(select)))
    }

    fn sum(&mut self) -> Parsed<Expr> {
        self.chain(&["+", "-", "||"], |parser| parser.chain(&["*", "/"], Self::signed))
    }

    fn chain(&mut self, operators: &[&'static str], operand: impl Fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let depth = self.depth;
        let mut left = operand(self)?;
        while let Some(operator) = self.eat_any(operators) {
            self.descend()?;
            left = match operator {
                "||" => {
                    Expr::Call { name: "CONCAT".to_owned(), distinct: false, arguments: vec![left, operand(self)?] }
                }
                _ => Expr::Arithmetic(Box::new(left), operator, Box::new(operand(self)?)),
            };
        }
        self.depth = depth;
        Ok(left)
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let negative = self.eat_any(&["+", "-"]) == Some("-");
        Ok(match self.primary()? {
            Expr::Number(digits) if negative => Expr::Number(format!("-{digits}")),
            value if negative => Expr::Arithmetic(Box::new(Expr::Number("0".to_owned())), "-", Box::new(value)),
            value => value,
        })
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let constant = match self.tokens.get(self.next) {
            Some(Token::Number(digits)) => Expr::Number(digits.clone()),
            Some(Token::Text(text)) => Expr::Text(text.clone()),
            Some(Token::Parameter(parameter)) => Expr::Parameter(parameter.clone()),
            Some(Token::Word(_)) => return self.named(),
            _ if self.sees("(") => return self.parenthesised(),
            _ => return Err(self.unexpected("a value")),
        };
        self.next += 1;
        Ok(constant)
    }

    fn parenthesised(&mut self) -> Parsed<Expr> {
        self.expect("(")?;
        let inner = self.inside_parentheses()?;
        self.expect(")")?;
        Ok(inner)
    }

    fn named(&mut self) -> Parsed<Expr> {
        let keywords = ["NULL", "TRUE", "FALSE", "CASE", "EXISTS", "CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP"];
        match self.eat_any(&keywords) {
            Some("NULL") => Ok(Expr::Null),
            Some(truth @ ("TRUE" | "FALSE")) => Ok(Expr::Boolean(truth == "TRUE")),
            Some("CASE") => self.case(),
            Some("EXISTS") => match self.parenthesised()? {
                Expr::Subquery(select) => Ok(Expr::Exists(select)),
                _ => Err(unsupported("EXISTS without a subquery")),
            },
            Some(name) if self.eat("(") => self.call(name),
            Some(name) => Ok(Expr::Call { name: name.to_owned(), distinct: false, arguments: Vec::new() }),
            None => {
                let path = self.path()?;
                if self.eat("(") { self.call(&path.join(".")) } else { Ok(Expr::Path(path)) }
            }
        }
    }

    fn call(&mut self, name: &str) -> Parsed<Expr> {
        if name.eq_ignore_ascii_case("EXTRACT") || name.eq_ignore_ascii_case("CAST") {
            return self.conversion(name.eq_ignore_ascii_case("CAST"));
        }
        let distinct = self.eat("DISTINCT");
        let is_bare = self.eat("*") || self.sees(")");
        let mut arguments = if is_bare { Vec::new() } else { self.separated(",", Self::inside_parentheses)? };
        self.expect(")")?;
        let mut name = name.to_ascii_uppercase();
        // `FUNCTION('ROUND', x)` is `ROUND(x)`.
        if let Some(Expr::Text(called)) = arguments.first().filter(|_| name == "FUNCTION") {
            name = called.to_ascii_uppercase();
            arguments.remove(0);
        }
        Ok(Expr::Call { name, distinct, arguments })
    }

    /// `EXTRACT(YEAR FROM x)` is `YEAR(x)`, and `CAST(x AS Integer)` is `AS INTEGER(x)`.
    fn conversion(&mut self, is_cast: bool) -> Parsed<Expr> {
        let (name, value) = if is_cast {
            let value = self.expression()?;
            self.expect("AS")?;
            (format!("AS {}", self.path()?.pop().unwrap_or_default()), value)
        } else {
            let part = self.word()?;
            self.expect("FROM")?;
            (part, self.expression()?)
        };
        self.expect(")")?;
        Ok(Expr::Call { name: name.to_ascii_uppercase(), distinct: false, arguments: vec![value] })
    }

    fn case(&mut self) -> Parsed<Expr> {
        let subject = (!self.sees("WHEN")).then(|| self.expression()).transpose()?;
        if subject.as_ref().is_some_and(|subject| !matches!(subject, Expr::Path(_) | Expr::Parameter(_))) {
            return Err(unsupported("CASE on anything but a field or a parameter"));
        }
        self.expect("WHEN")?;
        let branches = self.separated("WHEN", |parser| {
            let condition = match (&subject, parser.expression()?) {
                (Some(subject), value) => Expr::Compare(Box::new(subject.clone()), "=", Box::new(value)),
                (None, condition) => condition,
            };
            parser.expect("THEN")?;
            Ok((condition, parser.expression()?))
        })?;
        let otherwise = Box::new(if self.eat("ELSE") { self.expression()? } else { Expr::Null });
        self.expect("END")?;
        Ok(Expr::Case { branches, otherwise })
    }
}

fn not_if(negated: bool, condition: Expr) -> Expr {
    if negated { Expr::Not(Box::new(condition)) } else { condition }
}
