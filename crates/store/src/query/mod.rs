//! JPQL, translated to SQL over the `records` table. Values only ever travel as bound parameters, and what cannot be
//! translated exactly is refused as unsupported.

mod calls;
mod compiler;
mod conditions;
mod lexer;
mod parser;
mod paths;
mod sql_functions;
mod syntax;
mod terms;

use greenroom_application::Model;
use greenroom_script::Value;
use rusqlite::params_from_iter;
use serde_json::Value as Json;

use self::compiler::Compiler;
use self::lexer::Token;
pub(crate) use self::sql_functions::register_functions;
use self::syntax::Parameter;
use crate::rows::Key;
use crate::{Record, Records, StoreError};

/// What `Repository.all().filter(…)` takes.
#[derive(Debug, Clone, Default)]
pub struct Query {
    /// A condition on `self`. Blank is every record.
    pub filter: String,
    pub parameters: Parameters,
    /// Paths, each descending if it starts with `-`. Ids settle the rest.
    pub order: Vec<String>,
    pub limit: Option<u64>,
    pub offset: u64,
}

/// Each value is adapted to the field that it meets. A record is `{id}` or its id.
#[derive(Debug, Clone, Default)]
pub struct Parameters {
    pub positional: Vec<Json>,
    pub named: Record,
}

/// One column of one row of a `SELECT`.
#[derive(Debug, Clone)]
pub enum Cell {
    Record { model: String, id: i64 },
    Value(Value),
}

/// The `:names` that a filter or a statement reads, each once.
pub fn parameter_names(jpql: &str) -> Vec<String> {
    let names = lexer::tokens(jpql).unwrap_or_default().into_iter().filter_map(|token| match token {
        Token::Parameter(Parameter::Named(name)) => Some(name),
        _ => None,
    });
    names.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

impl Records<'_> {
    pub fn find(&self, model: &Model, query: &Query) -> Result<Vec<i64>, StoreError> {
        let mut compiler = Compiler::new(*self, &query.parameters);
        let sql = compiler.ids(model, &parser::filter(&query.filter, &query.order)?)?;
        let sql = compiler.paged(&sql, query.limit, query.offset);
        self.run(&sql, &compiler, |row| Ok(row.get(0)?))
    }

    /// The fields that the filter and the order read, each with its model's full name. A custom field is `attrs.name`.
    pub fn fields_read(&self, model: &Model, query: &Query) -> Result<Vec<(String, String)>, StoreError> {
        let mut compiler = Compiler::new(*self, &query.parameters);
        compiler.ids(model, &parser::filter(&query.filter, &query.order)?)?;
        Ok(compiler.fields_read.into_iter().map(|(model, field)| (model.full_name.clone(), field)).collect())
    }

    /// The first record whose text field has this value.
    pub fn id_by(&self, model: &Model, field: &str, value: &str) -> Result<Option<i64>, StoreError> {
        if self.classes(model).count() == 1
            && let Some(id) = self.store.ids_by_key(&model.full_name, field, Key::Text(value))?.first()
        {
            return Ok(Some(*id));
        }
        let parameters = Parameters { positional: vec![value.into()], ..Parameters::default() };
        let query = Query { filter: format!("self.{field} = ?1"), parameters, limit: Some(1), ..Query::default() };
        Ok(self.find(model, &query)?.first().copied())
    }

    /// Whatever the limit and the offset.
    pub fn count(&self, model: &Model, query: &Query) -> Result<u64, StoreError> {
        let mut compiler = Compiler::new(*self, &query.parameters);
        let sql = compiler.count(model, &parser::filter(&query.filter, &[])?)?;
        let counts = self.run(&sql, &compiler, |row| Ok(row.get::<_, i64>(0)?))?;
        Ok(counts.first().map_or(0, |count| count.unsigned_abs()))
    }

    /// A whole statement, whose leading `SELECT` is optional.
    pub fn select(
        &self,
        statement: &str,
        parameters: &Parameters,
        limit: Option<u64>,
    ) -> Result<Vec<Vec<Cell>>, StoreError> {
        let mut compiler = Compiler::new(*self, parameters);
        let (sql, types) = compiler.select(&parser::statement(statement)?, false)?;
        let sql = compiler.paged(&sql, limit, 0);
        self.run(&sql, &compiler, |row| {
            types
                .iter()
                .enumerate()
                .map(|(column, kind)| Ok(kind.cell(row.get_ref(column)?, self.now.time_zone())))
                .collect()
        })
    }

    /// `order` is an `orderBy` attribute.
    pub(crate) fn sort_ids(&self, model: &Model, ids: &[i64], order: &str) -> Result<Vec<i64>, StoreError> {
        let query = Query {
            filter: "self.id IN ?1".to_owned(),
            parameters: Parameters { positional: vec![ids.into()], ..Parameters::default() },
            order: order.split(',').map(str::to_owned).collect(),
            ..Query::default()
        };
        self.find(model, &query)
    }

    fn run<T>(
        &self,
        sql: &str,
        compiler: &Compiler<'_>,
        read: impl Fn(&rusqlite::Row<'_>) -> Result<T, StoreError>,
    ) -> Result<Vec<T>, StoreError> {
        let mut statement = self.store.connection().prepare_cached(sql).map_err(|error| match error.into() {
            StoreError::Database(cause) => {
                unsupported(format_args!("this query ({})", cause.split(" in SELECT").next().unwrap_or_default()))
            }
            other => other,
        })?;
        let mut rows = statement.query(params_from_iter(&compiler.bound))?;
        let mut results = Vec::new();
        while let Some(row) = rows.next().map_err(sql_functions::failure)? {
            results.push(read(row)?);
        }
        Ok(results)
    }
}

fn unsupported(construct: impl std::fmt::Display) -> StoreError {
    StoreError::Unsupported(format!("Greenroom does not support {construct} in JPQL"))
}
