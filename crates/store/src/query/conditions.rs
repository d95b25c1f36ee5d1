//! Conditions. SQLite's three-valued logic is the server's, so a null needs no care of its own.

use super::compiler::{Compiled, Compiler};
use super::syntax::{Expr, Select};
use super::terms::{Term, Type};
use super::unsupported;
use crate::StoreError;

impl<'a> Compiler<'a> {
    pub(super) fn condition(&mut self, expr: &Expr) -> Compiled<String> {
        let sql = match expr {
            Expr::Not(inner) => format!("NOT {}", self.condition(inner)?),
            Expr::All(parts) => self.conditions(parts)?.join(" AND "),
            Expr::Any(parts) => self.conditions(parts)?.join(" OR "),
            Expr::Compare(left, operator, right) => match (*operator, &**right) {
                ("=", Expr::Null) => self.is(left, "NULL")?,
                ("<>", Expr::Null) => self.is(left, "NOT NULL")?,
                ("=" | "<>", _) => self.comparables(&[left, right])?.join(&format!(" {operator} ")),
                _ => self.ranked(&[left, right])?.join(&format!(" {operator} ")),
            },
            Expr::Between { value, low, high } => {
                let sql = self.ranked(&[value, low, high])?;
                format!("{} BETWEEN {} AND {}", sql[0], sql[1], sql[2])
            }
            Expr::In(value, choices) => self.among(value, choices)?,
            Expr::Like { text, pattern, escape } => {
                let (text, pattern) = (self.text(text)?, self.text(pattern)?);
                let escape = escape.as_ref().map_or(Ok("''".to_owned()), |escape| self.text(escape))?;
                format!("{text} GLOB like_as_glob({pattern}, {escape})")
            }
            Expr::Is(value, what) => self.is(value, what)?,
            Expr::IsEmpty(path) => {
                let (owner, field) = self.relation(path)?;
                format!("NOT EXISTS ({})", self.member_ids(owner, field)?)
            }
            Expr::MemberOf(value, path) => {
                let (owner, field) = self.relation(path)?;
                let kind = Type::Entity(self.records.known_target(field)?);
                let value = self.term(value, Some(kind))?;
                self.common(kind, value.kind)?;
                format!("{} IN ({})", value.sql, self.member_ids(owner, field)?)
            }
            Expr::Exists(select) => format!("EXISTS ({})", self.select(select, true)?.0),
            _ => match self.term(expr, Some(Type::Boolean))? {
                Term { sql, kind: Type::Boolean } => sql,
                Term { kind, .. } => {
                    return Err(StoreError::Query(format!("the query has {} where it needs a condition", kind.name())));
                }
            },
        };
        Ok(format!("({sql})"))
    }

    fn conditions(&mut self, parts: &[Expr]) -> Compiled<Vec<String>> {
        parts.iter().map(|part| self.condition(part)).collect()
    }

    fn comparables(&mut self, exprs: &[&Expr]) -> Compiled<Vec<String>> {
        Ok(self.unified(exprs, None)?.iter().map(Term::comparable).collect())
    }

    /// For `<`, `>` and BETWEEN. Text, which every custom field is, would put 10 before 9.
    fn ranked(&mut self, exprs: &[&Expr]) -> Compiled<Vec<String>> {
        let terms = self.unified(exprs, None)?;
        let is_number = |expr: &&Expr| match expr {
            Expr::Parameter(parameter) => self.parameter(parameter).is_ok_and(|value| value.is_number()),
            other => matches!(other, Expr::Number(_)),
        };
        if matches!(terms[0].kind, Type::Text) && exprs.iter().any(is_number) {
            return Err(unsupported(
                "text set against a number (for a custom field, write `json_extract_decimal(self.attrs, 'name')`)",
            ));
        }
        Ok(terms.iter().map(Term::comparable).collect())
    }

    fn is(&mut self, value: &Expr, what: &str) -> Compiled<String> {
        let value = match value {
            _ if !what.ends_with("NULL") => self.condition(value)?,
            // A list or an unsaved record is something too.
            Expr::Parameter(parameter) => if self.parameter(parameter)?.is_null() { "NULL" } else { "1" }.to_owned(),
            _ => self.term(value, None)?.sql,
        };
        Ok(format!("{value} IS {what}"))
    }

    fn among(&mut self, value: &Expr, choices: &[Expr]) -> Compiled<String> {
        if let [Expr::Subquery(select)] = choices {
            let (sql, found) = self.single_column(select)?;
            let value = self.term(value, Some(found))?;
            let kind = self.common(value.kind, found)?;
            let column = Term::new("c0", found).widened(kind).comparable();
            return Ok(format!("{} IN (SELECT {column} FROM ({sql}))", value.widened(kind).comparable()));
        }
        if choices.iter().all(Expr::is_constant) {
            let value = self.term(value, None)?;
            return Ok(format!("{} IN ({})", value.comparable(), self.constant_list(choices, value.kind)?));
        }
        let sql = self.comparables(&[value].into_iter().chain(choices).collect::<Vec<_>>())?;
        Ok(format!("{} IN ({})", sql[0], sql[1..].join(", ")))
    }

    pub(super) fn single_column(&mut self, select: &Select) -> Compiled<(String, Type<'a>)> {
        let (sql, kinds) = self.select(select, true)?;
        match kinds.as_slice() {
            [kind] => Ok((sql, *kind)),
            _ => Err(StoreError::Query("this subquery must select one value".to_owned())),
        }
    }
}
