//! Statements: their sources, their joins and their clauses.

use std::collections::HashMap;

use greenroom_application::{Field, Model};
use indexmap::IndexSet;
use rusqlite::params_from_iter;
use rusqlite::types::Value as SqlValue;

use super::syntax::{Expr, Ordering, Select, Source};
use super::terms::{Term, Type};
use super::time_limit::TimeLimit;
use super::{sql_functions, unsupported};
use crate::{Parameters, Records, StoreError};

pub(super) type Compiled<T> = Result<T, StoreError>;

pub(super) struct Compiler<'a> {
    pub(super) records: Records<'a>,
    pub(super) parameters: &'a Parameters,
    /// See [`Records::search`].
    pub(super) visible: Option<&'a HashMap<String, Vec<i64>>>,
    bound: Vec<SqlValue>,
    /// The statement and its open subqueries, outermost first.
    pub(super) scopes: Vec<Scope<'a>>,
    /// Each field that a path has gone through, with its model. A custom one is its whole path: `attrs.home.id`.
    pub(super) fields_read: Vec<(&'a Model, String)>,
    /// The full names of the models whose records are joined, listed or counted.
    pub(super) models_read: IndexSet<&'a str>,
    /// For each column of the outermost `SELECT`, the last field that it reads.
    pub(super) selected_fields: Vec<Option<&'a Field>>,
    tables: usize,
}

#[derive(Default)]
pub(super) struct Scope<'a> {
    pub(super) aliases: Vec<(Option<String>, Table<'a>)>,
    /// The columns of the subqueries that it joins, each by its path.
    pub(super) derived: Vec<([String; 2], Term<'a>)>,
    /// The joins that paths have made: from which table, through which field.
    pub(super) joins: Vec<(usize, &'a str, Table<'a>)>,
    /// Whether a path goes through a collection, so that a record may come more than once.
    pub(super) repeats: bool,
    /// For each table that has hidden records, the condition that it is not at one.
    pub(super) guards: Vec<String>,
    from: String,
    conditions: Vec<String>,
}

/// One use of `records` in a statement.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) number: usize,
    pub(super) model: &'a Model,
    pub(super) scope: usize,
    /// The server joins the paths from a filter's `self` with LEFT JOIN. Hibernate joins all others with JOIN.
    pub(super) optional_paths: bool,
}

impl Table<'_> {
    pub(super) fn column(self, name: &str) -> String {
        format!("t{}.{name}", self.number)
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn new(records: Records<'a>, parameters: &'a Parameters) -> Self {
        Self {
            records,
            parameters,
            visible: None,
            bound: Vec::new(),
            scopes: Vec::new(),
            fields_read: Vec::new(),
            models_read: IndexSet::new(),
            selected_fields: Vec::new(),
            tables: 0,
        }
    }

    pub(super) fn bind(&mut self, value: impl Into<SqlValue>) -> String {
        self.bound.push(value.into());
        format!("?{}", self.bound.len())
    }

    pub(super) fn paged(&mut self, sql: &str, limit: Option<u64>, offset: u64) -> String {
        let limit = self.bind(limit.and_then(|limit| i64::try_from(limit).ok()).unwrap_or(-1));
        let offset = self.bind(i64::try_from(offset).unwrap_or(i64::MAX));
        // A bare parameter here would make SQLite plan the statement again at every run.
        format!("{sql} LIMIT +{limit} OFFSET +{offset}")
    }

    /// Runs SQL that this compiler wrote, within the time limit.
    pub(super) fn run<T>(&self, sql: &str, read: impl Fn(&rusqlite::Row<'_>) -> Compiled<T>) -> Compiled<Vec<T>> {
        let connection = self.records.store.connection();
        let mut statement = connection.prepare_cached(sql).map_err(|error| match error.into() {
            StoreError::Database(cause) => {
                unsupported(format_args!("this query ({})", cause.split(" in SELECT").next().unwrap_or_default()))
            }
            other => other,
        })?;
        // A shortcut that was passed over leaves values that nothing uses.
        let values = self.bound.iter().take(statement.parameter_count());
        let _limit = TimeLimit::start(connection);
        let mut rows = statement.query(params_from_iter(values))?;
        let mut results = Vec::new();
        while let Some(row) = rows.next().map_err(sql_functions::failure)? {
            results.push(read(row)?);
        }
        Ok(results)
    }

    pub(super) fn ids(&mut self, model: &'a Model, select: &Select) -> Compiled<String> {
        let id = self.filter(model, select)?.column("id");
        let mut order = self.order(&select.order)?;
        order.push(id.clone());
        let scope = self.close();
        let once = if scope.repeats { format!(" GROUP BY {id}") } else { String::new() };
        Ok(format!("SELECT {id} {}{once} ORDER BY {}", scope.clauses(), order.join(", ")))
    }

    pub(super) fn count(&mut self, model: &'a Model, select: &Select) -> Compiled<String> {
        let id = self.filter(model, select)?.column("id");
        let scope = self.close();
        let counted = if scope.repeats { format!("DISTINCT {id}") } else { "*".to_owned() };
        Ok(format!("SELECT count({counted}) {}", scope.clauses()))
    }

    fn filter(&mut self, model: &'a Model, select: &Select) -> Compiled<Table<'a>> {
        self.scopes.push(Scope::default());
        let table = self.table(model, 0, true);
        self.attach(table, false, Vec::new());
        self.scopes[0].aliases.push((Some("self".to_owned()), table));
        self.restrict(&[table], select.filter.as_ref())?;
        Ok(table)
    }

    /// The SQL, whose columns are `c0`, `c1`…, and their types.
    pub(super) fn select(&mut self, select: &Select, is_subquery: bool) -> Compiled<(String, Vec<Type<'a>>)> {
        self.scopes.push(Scope::default());
        let mut tables = Vec::new();
        for source in &select.sources {
            tables.push(match &source.derived {
                Some(derived) => self.join_subquery(source, derived).map(|()| None)?,
                None => Some(self.source(source)?),
            });
        }
        let first = tables.first().copied().flatten().ok_or_else(|| unsupported("a FROM that starts with no model"))?;
        let is_untied = |source: &Source| !source.optional && source.on.is_none() && !self.is_relation(source);
        let untied = select.sources.iter().zip(&tables).filter(|(source, _)| is_untied(source));
        let untied: Vec<_> = untied.filter_map(|(_, table)| *table).collect();
        self.restrict(&untied, select.filter.as_ref())?;
        let mut columns = Vec::new();
        for column in &select.columns {
            let earlier = self.fields_read.len();
            columns.push(self.term(column, None)?);
            if !is_subquery {
                let last = self.fields_read[earlier..].last().and_then(|(model, name)| model.field(name));
                self.selected_fields.push(last.map(AsRef::as_ref));
            }
        }
        if columns.is_empty() {
            columns.push(Term::new(first.column("id"), Type::Entity(first.model)));
        }
        let mut groups = Vec::new();
        for group in &select.groups {
            groups.push(self.term(group, None)?.comparable());
        }
        let having = select.having.as_ref().map(|having| self.condition(having)).transpose()?;
        let mut order = self.order(&select.order)?;
        if !is_subquery {
            order.push(first.column("id"));
        }

        let named = columns.iter().enumerate().map(|(position, column)| format!("{} AS c{position}", column.sql));
        let distinct = if select.distinct { "DISTINCT " } else { "" };
        let mut sql = format!("SELECT {distinct}{} {}", named.collect::<Vec<_>>().join(", "), self.close().clauses());
        for (clause, items) in [("GROUP BY", groups), ("HAVING", Vec::from_iter(having)), ("ORDER BY", order)] {
            if !items.is_empty() {
                sql = format!("{sql} {clause} {}", items.join(", "));
            }
        }
        if let Some(limit) = select.limit.filter(|_| is_subquery) {
            sql = self.paged(&sql, Some(limit), 0);
        }
        Ok((sql, columns.iter().map(|column| column.kind).collect()))
    }

    fn join_subquery(&mut self, source: &Source, select: &Select) -> Compiled<()> {
        let (sql, kinds) = self.select(select, true)?;
        self.tables += 1;
        let (number, scope, alias) = (self.tables, self.scopes.len() - 1, source.alias.clone().unwrap_or_default());
        for (position, (label, kind)) in select.labels.iter().zip(kinds).enumerate() {
            let column =
                |label: &String| ([alias.clone(), label.clone()], Term::new(format!("t{number}.c{position}"), kind));
            self.scopes[scope].derived.extend(label.as_ref().map(column));
        }
        let on = source.on.as_ref().map_or(Ok("TRUE".to_owned()), |on| self.condition(on))?;
        let (kind, from) = (if source.optional { "LEFT" } else { "CROSS" }, &mut self.scopes[scope].from);
        *from = format!("{from} {kind} JOIN ({sql}) t{number} ON {on}");
        Ok(())
    }

    fn is_relation(&self, source: &Source) -> bool {
        source.path.len() > 1 && self.alias(&source.path[0]).is_some()
    }

    fn source(&mut self, source: &Source) -> Compiled<Table<'a>> {
        let scope = self.scopes.len() - 1;
        let name = source.path.join(".");
        let is_relation = self.is_relation(source);
        let (table, mut conditions) = if is_relation {
            let (owner, field) = self.relation(&source.path)?;
            let table = self.table(self.records.known_target(field)?, scope, false);
            (table, vec![self.belongs(table, owner, field)?])
        } else {
            let model = self
                .records
                .application
                .find_model(&name)
                .map_err(|unknown| StoreError::Unsupported(unknown.to_string()))?;
            (self.table(model, scope, false), Vec::new())
        };
        self.scopes[scope].aliases.push((source.alias.clone(), table));
        let on = source.on.as_ref();
        let untied = if is_relation { &[][..] } else { std::slice::from_ref(&table) };
        if source.optional {
            conditions.extend(self.filter_conditions(untied, on)?);
            self.attach(table, true, conditions);
        } else {
            self.attach(table, false, conditions);
            self.restrict(untied, on)?;
        }
        Ok(table)
    }

    pub(super) fn table(&mut self, model: &'a Model, scope: usize, optional_paths: bool) -> Table<'a> {
        self.note_model(model);
        self.tables += 1;
        let table = Table { number: self.tables, model, scope, optional_paths };
        let id = table.column("id");
        if let Some(visible) = self.visibility(model, &id) {
            self.scopes[scope].guards.push(format!("({id} IS NULL OR {visible})"));
        }
        table
    }

    /// Adds a table to the FROM clause of its scope.
    pub(super) fn attach(&mut self, table: Table<'a>, optional: bool, mut conditions: Vec<String>) {
        conditions.insert(0, format!("{} IN ({})", table.column("model"), self.class_names(table.model)));
        conditions.extend(self.visibility(table.model, &table.column("id")));
        let scope = &mut self.scopes[table.scope];
        let number = table.number;
        if scope.from.is_empty() {
            scope.from = format!("records t{number}");
            scope.conditions.extend(conditions);
        } else {
            // CROSS keeps the order as written: SQLite has no statistics on which to choose a better one.
            let kind = if optional { "LEFT" } else { "CROSS" };
            scope.from = format!("{} {kind} JOIN records t{number} ON {}", scope.from, conditions.join(" AND "));
        }
    }

    fn restrict(&mut self, untied: &[Table<'a>], filter: Option<&Expr>) -> Compiled<()> {
        let conditions = self.filter_conditions(untied, filter)?;
        let scope = self.scopes.len() - 1;
        self.scopes[scope].conditions.extend(conditions);
        Ok(())
    }

    /// A filter of the innermost scope, after its shortcuts for the tables that no join narrows already.
    fn filter_conditions(&mut self, untied: &[Table<'a>], filter: Option<&Expr>) -> Compiled<Vec<String>> {
        let Some(filter) = filter else { return Ok(Vec::new()) };
        let condition = self.guarded_condition(self.scopes.len() - 1, filter)?;
        let mut conditions = Vec::new();
        for table in untied {
            conditions.extend(self.index_shortcut(*table, filter)?);
        }
        conditions.push(condition);
        Ok(conditions)
    }

    fn order(&mut self, order: &[Ordering]) -> Compiled<Vec<String>> {
        let mut keys = Vec::new();
        for Ordering { by, descending, nulls_first } in order {
            let term = self.term(by, None)?;
            let collation = if matches!(term.kind, Type::Text) { " COLLATE NOCASE" } else { "" };
            let direction = if *descending { "DESC" } else { "ASC" };
            let nulls = if *nulls_first { "FIRST" } else { "LAST" };
            keys.push(format!("{}{collation} {direction} NULLS {nulls}", term.comparable()));
        }
        Ok(keys)
    }

    fn close(&mut self) -> Scope<'a> {
        self.scopes.pop().unwrap_or_default()
    }

    pub(super) fn class_names(&self, model: &Model) -> String {
        self.records.classes(model).map(|class| quoted(&class.full_name)).collect::<Vec<_>>().join(", ")
    }
}

impl Scope<'_> {
    fn clauses(&self) -> String {
        format!("FROM {} WHERE {}", self.from, self.conditions.join(" AND "))
    }
}

/// A name from the application's definitions, as SQL text.
pub(super) fn quoted(name: &str) -> String {
    format!("'{}'", name.replace('\'', "''"))
}
