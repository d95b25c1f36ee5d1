//! JPQL, translated to SQL over the `records` table. Values only ever travel as bound parameters, and what cannot be
//! translated exactly is refused as unsupported.

mod calls;
mod compiler;
mod conditions;
mod criteria;
mod lexer;
mod native;
mod parser;
mod paths;
mod shortcuts;
mod sql_functions;
mod statements;
mod syntax;
mod terms;
mod time_limit;
mod visibility;

use std::collections::HashMap;

use greenroom_application::Model;
use greenroom_script::Value;
use serde_json::Value as Json;

use self::compiler::Compiler;
pub use self::criteria::{Criterion, CriterionValue};
use self::lexer::Token;
pub(crate) use self::sql_functions::register_functions;
pub use self::statements::{Selection, Statement};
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

/// What a query reads. Models go by their full names.
pub struct Footprint {
    /// The query's own, then those whose records it joins, lists or counts.
    pub models: Vec<String>,
    /// Each with its model. A custom field is its whole path: `attrs.color`, `attrs.home.id`.
    pub fields: Vec<(String, String)>,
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
        self.find_among(model, query, None)
    }

    /// How many records match, and the ids of the page. `visible` lists, by full name, the models of which only some
    /// records may be seen, with their ids: no path, join or subquery meets any other.
    pub fn search(
        &self,
        model: &Model,
        query: &Query,
        visible: &HashMap<String, Vec<i64>>,
    ) -> Result<(u64, Vec<i64>), StoreError> {
        self.store.consistently(|| {
            let ids = self.find_among(model, query, Some(visible))?;
            let found = ids.len() as u64;
            let is_all = query.offset == 0 && query.limit.is_none_or(|limit| found < limit);
            Ok((if is_all { found } else { self.count_among(model, query, Some(visible))? }, ids))
        })
    }

    fn find_among(
        &self,
        model: &Model,
        query: &Query,
        visible: Option<&HashMap<String, Vec<i64>>>,
    ) -> Result<Vec<i64>, StoreError> {
        let mut compiler = Compiler::new(*self, &query.parameters);
        compiler.visible = visible;
        let sql = compiler.ids(model, &parser::filter(&query.filter, &query.order)?)?;
        let sql = compiler.paged(&sql, query.limit, query.offset);
        compiler.run(&sql, |row| Ok(row.get(0)?))
    }

    /// What the filter and the order would read. Its records are not looked for.
    pub fn footprint(&self, model: &Model, query: &Query) -> Result<Footprint, StoreError> {
        let mut compiler = Compiler::new(*self, &query.parameters);
        compiler.ids(model, &parser::filter(&query.filter, &query.order)?)?;
        Ok(Footprint {
            models: compiler.models_read.into_iter().map(str::to_owned).collect(),
            fields: compiler.fields_read.into_iter().map(|(model, field)| (model.full_name.clone(), field)).collect(),
        })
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
        self.count_among(model, query, None)
    }

    fn count_among(
        &self,
        model: &Model,
        query: &Query,
        visible: Option<&HashMap<String, Vec<i64>>>,
    ) -> Result<u64, StoreError> {
        let mut compiler = Compiler::new(*self, &query.parameters);
        compiler.visible = visible;
        let sql = compiler.count(model, &parser::filter(&query.filter, &[])?)?;
        let counts = compiler.run(&sql, |row| Ok(row.get::<_, i64>(0)?))?;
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
        let select = parser::statement(statement)?;
        if select.constructor.is_some() {
            return Err(unsupported("SELECT NEW outside Java"));
        }
        let (sql, types) = compiler.select(&select, false)?;
        let sql = compiler.paged(&sql, limit.or(select.limit), 0);
        compiler.run(&sql, |row| {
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
}

fn unsupported(construct: impl std::fmt::Display) -> StoreError {
    StoreError::Unsupported(format!("Greenroom does not support {construct} in JPQL"))
}
