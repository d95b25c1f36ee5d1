//! Whole statements, as Java gives them to the entity manager: in JPQL or in SQL, to read or to write.

use greenroom_application::{Field, FieldKind, Model};
use greenroom_script::Value;
use serde_json::Value as Json;

use super::compiler::Compiler;
use super::native::{OWNER, Renaming, field_in};
use super::syntax::{Change, Expr, Parameter, Select, Source};
use super::terms::Type;
use super::{Cell, Parameters, parser};
use crate::{Record, Records, StoreError, Write, plain_json};

#[derive(Debug, Clone, Default)]
pub struct Statement {
    pub text: String,
    /// It is SQL, and names tables and columns.
    pub is_native: bool,
    pub parameters: Parameters,
    pub limit: Option<u64>,
    pub offset: u64,
}

pub struct Selection {
    /// The class after `SELECT NEW`, as written.
    pub constructor: Option<String>,
    /// What follows each column's `AS`.
    pub labels: Vec<Option<String>>,
    /// Each number has the class that Hibernate gives it.
    pub rows: Vec<Vec<Cell>>,
}

impl<'a> Records<'a> {
    pub fn query(&self, statement: &Statement) -> Result<Selection, StoreError> {
        let (select, None) = self.parsed(statement)? else {
            return Err(StoreError::Query("an UPDATE or a DELETE has no results: call `executeUpdate`".to_owned()));
        };
        let rows = self.rows(&select, statement)?;
        Ok(Selection { constructor: select.constructor, labels: select.labels, rows })
    }

    /// The full names of the models whose records a statement reads or writes.
    pub fn models_read(&self, statement: &Statement) -> Result<Vec<String>, StoreError> {
        let mut compiler = Compiler::new(*self, &statement.parameters);
        compiler.select(&self.parsed(statement)?.0, true)?;
        Ok(compiler.models_read.into_iter().map(str::to_owned).collect())
    }

    /// An `UPDATE` or a `DELETE`. It gives how many records matched.
    pub fn execute(&self, statement: &Statement) -> Result<(usize, Vec<Write>), StoreError> {
        let (select, Some(change)) = self.parsed(statement)? else {
            return Err(StoreError::Query("`executeUpdate` takes an UPDATE or a DELETE".to_owned()));
        };
        let name = select.sources.first().map(|source| source.path.join(".")).unwrap_or_default();
        let model = self.application.find_model(&name).map_err(|it| StoreError::Unsupported(it.to_string()))?;
        let json = |cell: Cell| match cell {
            Cell::Record { id, .. } => Json::from(id),
            Cell::Value(value) => plain_json(&value),
        };
        let rows = self.rows(&select, statement)?.into_iter().map(|row| row.into_iter().map(json).collect());
        let mut rows: Vec<Vec<Json>> = rows.collect();
        rows.dedup_by_key(|row| row[0].clone());
        let ids = rows.iter().filter_map(|row| row[0].as_i64());
        let Change::Update { targets, is_versioned } = change else {
            return Ok((rows.len(), self.delete_alone(model, &ids.collect::<Vec<_>>())?));
        };
        let field = |name: &String| match statement.is_native {
            true => field_in(self.application, model, name),
            false => model.field(name).map(AsRef::as_ref),
        };
        let unknown = |name| StoreError::Query(format!("{} has no field `{name}`", model.name));
        let fields = targets.iter().map(|name| field(name).ok_or_else(|| unknown(name)));
        let (fields, mut writes) = (fields.collect::<Result<Vec<_>, _>>()?, Vec::new());
        for (id, row) in ids.zip(&rows) {
            let values: Record = fields.iter().map(|field| field.name.clone()).zip(row[1..].iter().cloned()).collect();
            writes.extend(self.update_in_bulk(model, id, &values, is_versioned)?);
        }
        Ok((rows.len(), writes))
    }

    /// The value of a formula field.
    pub fn formula(&self, model: &'a Model, id: i64, field: &Field) -> Result<Json, StoreError> {
        let mut value = parser::expression(&format!("({})", field.formula.as_deref().unwrap_or_default()))?;
        Renaming::new(self.application, Some(model)).expr(&mut value)?;
        let [id_path, first] =
            [Expr::Path(vec![OWNER.to_owned(), "id".to_owned()]), Expr::Parameter(Parameter::Position(1))];
        let select = Select {
            columns: vec![value],
            sources: vec![Source {
                path: vec![model.full_name.clone()],
                alias: Some(OWNER.to_owned()),
                ..Source::default()
            }],
            filter: Some(Expr::Compare(id_path.into(), "=", first.into())),
            ..Select::default()
        };
        let parameters = Parameters { positional: vec![id.into()], ..Parameters::default() };
        let statement = Statement { is_native: true, parameters, ..Statement::default() };
        Ok(match self.rows(&select, &statement)?.concat().pop() {
            Some(Cell::Value(value)) => plain_json(&value),
            _ => Json::Null,
        })
    }

    fn parsed(&self, statement: &Statement) -> Result<(Select, Option<Change>), StoreError> {
        let (mut select, change) = parser::any_statement(&statement.text)?;
        if statement.is_native {
            Renaming::new(self.application, None).select(&mut select)?;
        }
        Ok((select, change))
    }

    fn rows(&self, select: &Select, statement: &Statement) -> Result<Vec<Vec<Cell>>, StoreError> {
        let mut compiler = Compiler::new(*self, &statement.parameters);
        let (sql, types) = compiler.select(select, false)?;
        let sql = compiler.paged(&sql, statement.limit.or(select.limit), statement.offset);
        let last_fields = std::mem::take(&mut compiler.selected_fields);
        let cell = |column: usize, kind: Type, cell: Cell| {
            let (written, field) = (select.columns.get(column), last_fields.get(column).copied().flatten());
            match (cell, kind) {
                (Cell::Value(Value::Decimal(number)), _) if calls(written, &["AVG"]) && !statement.is_native => {
                    Cell::Value(number.to_plain_string().parse().map_or(Value::Null, Value::Double))
                }
                (Cell::Value(Value::Long(number)), Type::Integer) if is_int(written, field) => {
                    Cell::Value(i32::try_from(number).map_or(Value::Long(number), Value::Int))
                }
                (Cell::Value(Value::Decimal(number)), _) if number.is_zero() && number.scale() == 0 => {
                    let scale = field.filter(|it| it.kind == FieldKind::Decimal).map_or(0, |it| it.scale.unwrap_or(2));
                    Cell::Value(Value::Decimal(number.with_scale(scale.into(), greenroom_script::Rounding::HalfUp)))
                }
                (cell, _) => cell,
            }
        };
        compiler.run(&sql, |row| {
            let read = |(column, kind): (usize, &Type)| {
                Ok(cell(column, *kind, kind.cell(row.get_ref(column)?, self.now.time_zone())))
            };
            types.iter().enumerate().map(read).collect()
        })
    }
}

/// Whether the value is that of one of these functions.
fn calls(column: Option<&Expr>, functions: &[&str]) -> bool {
    match column {
        Some(Expr::Call { name, arguments, .. }) if ["COALESCE", "ABS", "NULLIF"].contains(&name.as_str()) => {
            calls(arguments.first(), functions)
        }
        Some(Expr::Call { name, .. }) => functions.contains(&name.as_str()),
        Some(Expr::Arithmetic(left, _, right)) => calls(Some(left), functions) || calls(Some(right), functions),
        Some(Expr::Subquery(select)) => calls(select.columns.first(), functions),
        _ => false,
    }
}

/// Counts, sums, ids and `long` fields are `Long`s. `field` is the last that the column reads.
fn is_int(column: Option<&Expr>, field: Option<&Field>) -> bool {
    let is_long = field.is_some_and(|field| field.kind == FieldKind::Long || field.kind.is_relation());
    calls(column, &["SIZE"]) || (!is_long && !calls(column, &["COUNT", "SUM"]))
}
