//! SQL over a server's tables and columns, renamed to the models and fields that JPQL has.

use greenroom_application::{Application, Field, Model};

use super::syntax::{Expr, Path, Select};
use crate::StoreError;
use crate::records::is_stored;

/// The alias of the record whose formula field is being read.
pub(super) const OWNER: &str = "$owner";

pub(super) struct Renaming<'a> {
    application: &'a Application,
    /// The tables in scope, outermost first, each with its alias. One that is a subquery has no model.
    tables: Vec<(String, Option<&'a Model>)>,
}

impl<'a> Renaming<'a> {
    /// In a formula, a column that names no table is the `owner`'s.
    pub(super) fn new(application: &'a Application, owner: Option<&'a Model>) -> Self {
        Self { application, tables: Vec::from_iter(owner.map(|owner| (OWNER.to_owned(), Some(owner)))) }
    }

    pub(super) fn select(&mut self, select: &mut Select) -> Result<(), StoreError> {
        let outer = self.tables.len();
        for source in &mut select.sources {
            let name = source.path.last().cloned().unwrap_or_default();
            let model = match &mut source.derived {
                Some(derived) => self.select(derived).map(|()| None)?,
                None => Some(self.table(&name)?),
            };
            let alias = source.alias.as_ref().unwrap_or(&name).to_lowercase();
            source.alias = Some(alias.clone());
            self.tables.push((alias, model));
        }
        for (label, column) in select.labels.iter_mut().zip(&select.columns) {
            let named = if let Expr::Path(path) = column { path.last() } else { None };
            *label = label.as_ref().or(named).map(|label| label.to_lowercase());
        }
        let conditions = select.sources.iter_mut().filter_map(|source| source.on.as_mut());
        let order = select.order.iter_mut().map(|ordering| &mut ordering.by);
        let clauses = select.columns.iter_mut().chain(&mut select.filter).chain(&mut select.groups);
        clauses.chain(&mut select.having).chain(conditions).chain(order).try_for_each(|expr| self.expr(expr))?;
        for (source, (_, model)) in select.sources.iter_mut().zip(self.tables.drain(outer..)) {
            source.path = Vec::from_iter(model.map(|model| model.full_name.clone()));
        }
        Ok(())
    }

    pub(super) fn expr(&mut self, expr: &mut Expr) -> Result<(), StoreError> {
        let parts: Vec<&mut Expr> = match expr {
            Expr::Path(path) => return self.column(path).map(|renamed| *path = renamed),
            Expr::Exists(select) | Expr::Subquery(select) => return self.select(select),
            Expr::Not(inner) | Expr::Is(inner, _) | Expr::MemberOf(inner, _) => vec![inner],
            Expr::All(parts) | Expr::Any(parts) | Expr::Call { arguments: parts, .. } => parts.iter_mut().collect(),
            Expr::Compare(left, _, right) | Expr::Arithmetic(left, _, right) => vec![left, right],
            Expr::Between { value, low, high } => vec![value, low, high],
            Expr::In(value, choices) => choices.iter_mut().chain([&mut **value]).collect(),
            Expr::Like { text, pattern, .. } => vec![text, pattern],
            Expr::Case { branches, otherwise } => {
                branches.iter_mut().flat_map(|(when, then)| [when, then]).chain([&mut **otherwise]).collect()
            }
            _ => Vec::new(),
        };
        parts.into_iter().try_for_each(|part| self.expr(part))
    }

    fn table(&self, name: &str) -> Result<&'a Model, StoreError> {
        let named = self.application.models().filter(|model| model.persistable && model.has_table(name));
        let found = named.min_by_key(|model| model.root != model.full_name).map(AsRef::as_ref);
        found.ok_or_else(|| StoreError::Unsupported(format!("Greenroom knows no model whose table is `{name}`")))
    }

    fn column(&mut self, path: &Path) -> Result<Path, StoreError> {
        let unknown = || StoreError::Unsupported(format!("Greenroom knows no column `{}`", path.join(".")));
        let names: Vec<_> = path.iter().map(|name| name.to_lowercase()).collect();
        let (alias, column) = match names.as_slice() {
            [alias, column] => (Some(alias.as_str()), column),
            [column] => (self.tables.first().is_some_and(|(first, _)| first == OWNER).then_some(OWNER), column),
            _ => return Err(unknown()),
        };
        let application = self.application;
        for (name, model) in self.tables.iter_mut().rev().filter(|(name, _)| alias.is_none_or(|alias| name == alias)) {
            let Some(model) = model else {
                if alias.is_some() {
                    return Ok(names);
                }
                continue;
            };
            // The classes of a hierarchy share a table, and only one of them may have the column.
            let mut classes = std::iter::once(*model).chain(application.subclasses(model).map(AsRef::as_ref));
            if let Some((class, field)) = classes.find_map(|class| Some((class, field_in(application, class, column)?)))
            {
                *model = class;
                let id = field.kind.is_reference().then(|| "id".to_owned());
                return Ok([name.clone(), field.name.clone()].into_iter().chain(id).collect());
            }
        }
        // A table's own name stands for its row, which is null where a join found none.
        let is_row = alias.is_none() && self.tables.iter().any(|(name, model)| name == column && model.is_some());
        if is_row { Ok(vec![column.clone(), "id".to_owned()]) } else { Err(unknown()) }
    }
}

pub(super) fn field_in<'m>(application: &Application, model: &'m Model, column: &str) -> Option<&'m Field> {
    let mut lineage = vec![model];
    while let Some(parent) = lineage.last().and_then(|last| application.model(last.parent.as_deref()?)) {
        lineage.push(parent);
    }
    let joined = column.replace('_', "");
    let is_named = |field: &Field| match lineage.iter().find_map(|class| class.field_attribute(&field.name, "column")) {
        Some(declared) => declared.eq_ignore_ascii_case(column),
        None => field.name.replace('_', "").eq_ignore_ascii_case(&joined),
    };
    let is_column =
        |field: &Field| !field.kind.is_collection() && (is_stored(field) || field.implicit && !field.transient);
    let fields = || model.fields().map(AsRef::as_ref).filter(|field| is_column(field));
    // Looking up each field's attribute is slow, so the usual case goes first.
    let usual = fields().find(|field| field.name.eq_ignore_ascii_case(&joined) && is_named(field));
    usual.or_else(|| fields().find(|field| is_named(field)))
}
