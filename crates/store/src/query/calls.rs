//! Functions, arithmetic and CASE.

use super::compiler::{Compiled, Compiler};
use super::syntax::Expr;
use super::terms::{Term, Type};
use super::unsupported;
use crate::StoreError;

impl<'a> Compiler<'a> {
    pub(super) fn call(
        &mut self,
        name: &str,
        distinct: bool,
        arguments: &[Expr],
        expected: Option<Type<'a>>,
    ) -> Compiled<Term<'a>> {
        Ok(match (name, arguments) {
            ("COUNT", []) => Term::new("count(*)", Type::Integer),
            ("COUNT", [value]) => {
                let distinct = if distinct { "DISTINCT " } else { "" };
                Term::new(format!("count({distinct}{})", self.term(value, None)?.comparable()), Type::Integer)
            }
            _ if distinct => return Err(unsupported(format_args!("{name}(DISTINCT …)"))),
            ("SUM" | "MIN" | "MAX", [value]) => match self.term(value, None)? {
                Term { sql, kind: Type::Decimal } => Term::new(format!("decimal_{name}({sql})"), Type::Decimal),
                Term { sql, kind } if name != "SUM" || matches!(kind, Type::Integer) => {
                    Term::new(format!("{name}({sql})"), kind)
                }
                Term { kind, .. } => return Err(wrong_argument(name, kind)),
            },
            ("AVG", [value]) => match self.term(value, None)? {
                Term { sql, kind: Type::Integer | Type::Decimal } => {
                    Term::new(format!("decimal_arithmetic(decimal_sum({sql}), '/', count({sql}))"), Type::Decimal)
                }
                Term { kind, .. } => return Err(wrong_argument(name, kind)),
            },
            ("GREATEST" | "LEAST", [_, _, ..]) => {
                let terms = self.unified(&arguments.iter().collect::<Vec<_>>(), expected)?;
                let function = if matches!(terms[0].kind, Type::Decimal) { "decimal_" } else { "" };
                let extreme = if name == "LEAST" { "min" } else { "max" };
                let rows: Vec<_> = terms.iter().map(|term| format!("SELECT {} AS v", term.sql)).collect();
                Term::new(format!("(SELECT {function}{extreme}(v) FROM ({}))", rows.join(" UNION ALL ")), terms[0].kind)
            }
            ("NULLIF", [value, other]) => {
                let terms = self.unified(&[value, other], expected)?;
                let sql = format!("iif({} = {}, NULL, {})", terms[0].comparable(), terms[1].comparable(), terms[0].sql);
                Term::new(sql, terms[0].kind)
            }
            ("REPLACE", [text, from, to]) => Term::new(
                format!("replace({}, {}, {})", self.text(text)?, self.text(from)?, self.text(to)?),
                Type::Text,
            ),
            ("ROUND", [value, places @ ..]) if places.len() < 2 => {
                let places = places.first().map_or(Ok("0".to_owned()), |places| self.integer(name, places))?;
                let value = self.term(value, Some(Type::Decimal))?;
                self.common(value.kind, Type::Decimal)?;
                Term::new(format!("decimal_arithmetic({}, 'round', {places})", value.sql), Type::Decimal)
            }
            (_, [value]) if name.starts_with("AS ") || name == "STR" => self.cast(name, value)?,
            ("LOWER" | "UPPER", [text]) => Term::new(format!("unicode_{name}({})", self.text(text)?), Type::Text),
            ("TRIM", [text]) => Term::new(format!("trim({})", self.text(text)?), Type::Text),
            ("LENGTH", [text]) => Term::new(format!("length({})", self.text(text)?), Type::Integer),
            ("LOCATE", [part, text]) => {
                Term::new(format!("instr({}, {})", self.text(text)?, self.text(part)?), Type::Integer)
            }
            ("CONCAT", [_, ..]) => {
                let parts = arguments.iter().map(|part| self.text(part)).collect::<Compiled<Vec<_>>>()?;
                Term::new(format!("({} || '')", parts.join(" || ")), Type::Text)
            }
            ("SUBSTRING", [text, bounds @ ..]) if matches!(bounds.len(), 1 | 2) => {
                let bounds = bounds.iter().map(|bound| self.integer(name, bound)).collect::<Compiled<Vec<_>>>()?;
                Term::new(format!("substr({}, {})", self.text(text)?, bounds.join(", ")), Type::Text)
            }
            ("COALESCE", [_, _, ..]) => {
                let terms = self.unified(&arguments.iter().collect::<Vec<_>>(), expected)?;
                let values = terms.iter().map(|term| term.sql.as_str()).collect::<Vec<_>>();
                Term::new(format!("coalesce({})", values.join(", ")), terms[0].kind)
            }
            ("ABS", [value]) => match self.term(value, Some(Type::Integer))? {
                Term { sql, kind: Type::Integer } => Term::new(format!("abs({sql})"), Type::Integer),
                Term { sql, kind: Type::Decimal } => Term::new(format!("ltrim({sql}, '-')"), Type::Decimal),
                Term { kind, .. } => return Err(wrong_argument(name, kind)),
            },
            ("MOD", [left, right]) => {
                Term::new(format!("({} % {})", self.integer(name, left)?, self.integer(name, right)?), Type::Integer)
            }
            ("SIZE", [Expr::Path(path)]) => {
                let (owner, field) = self.relation(path)?;
                Term::new(format!("(SELECT count(*) FROM ({}))", self.member_ids(owner, field)?), Type::Integer)
            }
            (_, [Expr::Path(holder), keys @ ..]) if name.starts_with("JSON_EXTRACT") && !keys.is_empty() => {
                self.json_extract(name, holder, keys)?
            }
            ("YEAR" | "MONTH" | "DAY" | "HOUR" | "MINUTE" | "DATE", [value]) => self.date_part(name, value)?,
            ("CURRENT_DATE" | "CURRENT_TIME" | "CURRENT_TIMESTAMP" | "NOW", []) => self.present(name, expected)?,
            _ => return Err(unsupported(format_args!("{name}() with {} argument(s)", arguments.len()))),
        })
    }

    pub(super) fn text(&mut self, expr: &Expr) -> Compiled<String> {
        match self.term(expr, Some(Type::Text))? {
            Term { sql, kind: Type::Text | Type::Null | Type::Integer | Type::Enum(_) } => Ok(sql),
            Term { kind, .. } => Err(unsupported(format_args!("{} used as text", kind.name()))),
        }
    }

    fn integer(&mut self, function: &str, expr: &Expr) -> Compiled<String> {
        match self.term(expr, Some(Type::Integer))? {
            Term { sql, kind: Type::Integer } => Ok(sql),
            Term { kind, .. } => Err(wrong_argument(function, kind)),
        }
    }

    /// The platform's functions that read a custom field as a type.
    fn json_extract(&mut self, name: &str, holder: &[String], keys: &[Expr]) -> Compiled<Term<'a>> {
        let mut path = holder.to_vec();
        for key in keys {
            let Expr::Text(key) = key else { return Err(unsupported(format_args!("{name}() with a key that varies"))) };
            path.push(key.clone());
        }
        let text = self.path(&path)?;
        let (function, kind) = match (name, text.kind) {
            ("JSON_EXTRACT" | "JSON_EXTRACT_TEXT", Type::Text) => return Ok(text),
            ("JSON_EXTRACT_INTEGER", Type::Text) => ("custom_integer", Type::Integer),
            ("JSON_EXTRACT_DECIMAL", Type::Text) => ("custom_decimal", Type::Decimal),
            ("JSON_EXTRACT_BOOLEAN", Type::Text) => ("custom_boolean", Type::Boolean),
            _ => return Err(unsupported(format_args!("{name}() on `{}`", holder.join(".")))),
        };
        Ok(Term::new(format!("{function}({})", text.sql), kind))
    }

    fn cast(&mut self, name: &str, value: &Expr) -> Compiled<Term<'a>> {
        let wanted = match name.trim_start_matches("AS ") {
            "STR" | "STRING" | "TEXT" | "VARCHAR" => Type::Text,
            "INTEGER" | "INT" | "LONG" | "BIGINT" => Type::Integer,
            "BIGDECIMAL" | "BIG_DECIMAL" | "NUMERIC" | "DECIMAL" => Type::Decimal,
            "DATE" | "LOCALDATE" => return self.date_part("DATE", value),
            "TIMESTAMP" | "LOCALDATETIME" => Type::DateTime,
            other => return Err(unsupported(format_args!("CAST to {other}"))),
        };
        let value = self.term(value, Some(wanted))?;
        let sql = match (value.kind, wanted) {
            (Type::Integer | Type::Decimal | Type::Date | Type::Enum(_), Type::Text) => {
                format!("CAST({} AS TEXT)", value.sql)
            }
            (Type::Text, Type::Integer) => format!("custom_integer({})", value.sql),
            (Type::Text, Type::Decimal) => format!("custom_decimal({})", value.sql),
            (Type::Decimal, Type::Integer) => format!("CAST(decimal_arithmetic({}, 'round', 0) AS INTEGER)", value.sql),
            (kind, _) => return Ok(value.widened(self.common(kind, wanted)?)),
        };
        Ok(Term::new(sql, wanted))
    }

    fn date_part(&mut self, name: &str, value: &Expr) -> Compiled<Term<'a>> {
        let value = self.term(value, Some(Type::DateTime))?;
        self.common(value.kind, Type::DateTime)?;
        let (start, length) = match name {
            "YEAR" => (1, 4),
            "MONTH" => (6, 2),
            "DAY" => (9, 2),
            "HOUR" => (12, 2),
            "MINUTE" => (15, 2),
            _ => return Ok(Term::new(format!("substr({}, 1, 10)", value.sql), Type::Date)),
        };
        Ok(Term::new(format!("CAST(substr({}, {start}, {length}) AS INTEGER)", value.sql), Type::Integer))
    }

    fn present(&mut self, name: &str, expected: Option<Type<'a>>) -> Compiled<Term<'a>> {
        let now = self.records.now;
        let (text, kind) = match name {
            "CURRENT_DATE" => (now.date().to_string(), Type::Date),
            "CURRENT_TIME" => (now.time().to_string(), Type::Time),
            _ => (now.timestamp().to_string(), Type::DateTime),
        };
        self.term(&Expr::Text(text), expected.filter(|expected| matches!(expected, Type::Instant)).or(Some(kind)))
    }

    pub(super) fn arithmetic(&mut self, left: &Expr, operator: &str, right: &Expr) -> Compiled<Term<'a>> {
        let (left, right) = (self.term(left, Some(Type::Integer))?, self.term(right, Some(Type::Integer))?);
        let (one, other) = (&left.sql, &right.sql);
        match (left.kind, right.kind) {
            (Type::Integer, Type::Integer) if operator == "/" => {
                Ok(Term::new(format!("({one} / divisor({other}))"), Type::Integer))
            }
            (Type::Integer, Type::Integer) => Ok(Term::new(format!("({one} {operator} {other})"), Type::Integer)),
            (Type::Integer | Type::Decimal, Type::Integer | Type::Decimal) => {
                Ok(Term::new(format!("decimal_arithmetic({one}, '{operator}', {other})"), Type::Decimal))
            }
            (Type::Date, Type::Integer) if ["+", "-"].contains(&operator) => {
                Ok(Term::new(format!("date({one}, ({operator}{other}) || ' days')"), Type::Date))
            }
            (one, other) => Err(unsupported(format_args!("`{operator}` between {} and {}", one.name(), other.name()))),
        }
    }

    pub(super) fn case(
        &mut self,
        branches: &[(Expr, Expr)],
        otherwise: &Expr,
        expected: Option<Type<'a>>,
    ) -> Compiled<Term<'a>> {
        let results: Vec<_> = [otherwise].into_iter().chain(branches.iter().map(|(_, result)| result)).collect();
        let results = self.unified(&results, expected)?;
        let mut sql = "CASE".to_owned();
        for ((condition, _), result) in branches.iter().zip(&results[1..]) {
            sql = format!("{sql} WHEN {} THEN {}", self.condition(condition)?, result.sql);
        }
        Ok(Term::new(format!("{sql} ELSE {} END", results[0].sql), results[0].kind))
    }
}

fn wrong_argument(function: &str, kind: Type<'_>) -> StoreError {
    StoreError::Query(format!("{function}() cannot take {}", kind.name()))
}
