//! `self.customer.name`: the joins that a path needs, and the value at its end.

use greenroom_application::{Field, FieldKind, Model};
use greenroom_source::did_you_mean;

use super::compiler::{Compiled, Compiler, Table, quoted};
use super::terms::{Term, Type, stored_constant};
use super::unsupported;
use crate::StoreError;
use crate::records::{is_stored, mapped_by};

/// Greenroom may know only the main fields of these packages' models.
const PLATFORM_PACKAGES: [&str; 4] =
    ["com.axelor.auth.db", "com.axelor.meta.db", "com.axelor.mail.db", "com.axelor.dms.db"];

impl<'a> Compiler<'a> {
    pub(super) fn alias(&self, name: &str) -> Option<Table<'a>> {
        let mut aliases = self.scopes.iter().rev().flat_map(|scope| &scope.aliases);
        aliases.find(|(alias, _)| alias.as_deref() == Some(name)).map(|(_, table)| *table)
    }

    /// The table that a path starts from, and the fields that follow. A path may leave out its alias.
    pub(super) fn start<'p>(&self, path: &'p [String]) -> Compiled<(Table<'a>, &'p [String])> {
        let first = path.first().map_or("", String::as_str);
        if let Some(table) = self.alias(first) {
            return Ok((table, &path[1..]));
        }
        let tables = || self.scopes.iter().rev().flat_map(|scope| &scope.aliases).map(|(_, table)| *table);
        match (tables().find(|table| table.model.field(first).is_some()), tables().next()) {
            (Some(table), _) => Ok((Table { optional_paths: false, ..table }, path)),
            (None, Some(table)) if path.len() == 1 => Err(no_field(table.model, first)),
            _ => Err(unsupported(format_args!("the name `{}`", path.join(".")))),
        }
    }

    pub(super) fn path(&mut self, path: &[String]) -> Compiled<Term<'a>> {
        let mut derived = self.scopes.iter().rev().flat_map(|scope| &scope.derived);
        if let Some((_, column)) = derived.find(|(known, _)| known == path) {
            return Ok(column.clone());
        }
        let (mut table, mut rest) = match self.start(path) {
            Ok(start) => start,
            Err(unknown) => return self.enum_constant(path).ok_or(unknown),
        };
        while let Some((name, after)) = rest.split_first() {
            let field = field_of(table.model, name)?;
            self.fields_read.push((table.model, if field.json { rest.join(".") } else { name.clone() }));
            let holds_id = field.kind.is_reference() && is_stored(field);
            match after {
                [] if holds_id || !field.kind.is_relation() => return self.column(table, field),
                [id] if holds_id && id == "id" => return Ok(Term::new(reference_id(table, field), Type::Integer)),
                keys if field.json => return Ok(custom_value(table, field, keys)),
                _ if field.kind.is_relation() => table = self.join(table, field, after.is_empty())?,
                _ => {
                    return Err(StoreError::Query(format!(
                        "`{name}` of {} has no fields of its own",
                        table.model.name
                    )));
                }
            }
            rest = after;
        }
        Ok(Term::new(table.column("id"), Type::Entity(table.model)))
    }

    /// The relation at the end of a path, and the table that has it.
    pub(super) fn relation(&mut self, path: &[String]) -> Compiled<(Table<'a>, &'a Field)> {
        let no_relation = || StoreError::Query(format!("`{}` is not a relation", path.join(".")));
        let (mut table, names) = self.start(path)?;
        for (position, name) in names.iter().enumerate() {
            let field =
                Some(field_of(table.model, name)?).filter(|field| field.kind.is_relation()).ok_or_else(no_relation)?;
            self.fields_read.push((table.model, name.clone()));
            if position + 1 == names.len() {
                return Ok((table, field));
            }
            table = self.join(table, field, false)?;
        }
        Err(no_relation())
    }

    /// A subquery whose column `c0` has the ids of the visible records in a relation.
    pub(super) fn member_ids(&mut self, owner: Table<'a>, field: &Field) -> Compiled<String> {
        let ids = self.related_ids(owner, field)?;
        let Some(target) = self.records.target(field) else { return Ok(ids) };
        self.note_model(target);
        Ok(match self.visibility(target, "c0") {
            Some(visible) => format!("SELECT c0 FROM ({ids}) WHERE {visible}"),
            None => ids,
        })
    }

    fn related_ids(&self, owner: Table<'a>, field: &Field) -> Compiled<String> {
        Ok(match mapped_by(field) {
            // The plus sign takes away the column's affinity, which would keep SQLite from using the index.
            Some(back) => {
                self.keyed_ids(self.records.known_target(field)?, back, &format!("= +{}", owner.column("id")))
            }
            None => format!(
                "SELECT m.value ->> '$.id' AS c0 FROM json_each({}, {}) m",
                owner.column("fields"),
                json_path(&field.name)
            ),
        })
    }

    pub(super) fn keyed_ids(&self, model: &Model, field: &str, test: &str) -> String {
        let classes = self.class_names(model);
        format!(
            "SELECT k.id AS c0 FROM record_keys k WHERE k.model IN ({classes}) AND k.field = {} AND k.value {test}",
            quoted(field)
        )
    }

    pub(super) fn belongs(&self, table: Table<'a>, owner: Table<'a>, field: &Field) -> Compiled<String> {
        if field.kind.is_reference() && is_stored(field) {
            return Ok(format!("{} = {}", table.column("id"), reference_id(owner, field)));
        }
        Ok(format!("{} IN ({})", table.column("id"), self.related_ids(owner, field)?))
    }

    fn join(&mut self, owner: Table<'a>, field: &'a Field, is_last: bool) -> Compiled<Table<'a>> {
        let joins = &self.scopes[owner.scope].joins;
        if let Some((_, _, table)) = joins.iter().find(|(from, name, _)| *from == owner.number && *name == field.name) {
            return Ok(*table);
        }
        let table = self.table(self.records.known_target(field)?, owner.scope, owner.optional_paths);
        let belongs = self.belongs(table, owner, field)?;
        self.attach(table, owner.optional_paths || is_last && field.kind.is_reference(), vec![belongs]);
        let scope = &mut self.scopes[owner.scope];
        scope.joins.push((owner.number, &field.name, table));
        scope.repeats |= field.kind.is_collection() || mapped_by(field).is_some();
        Ok(table)
    }

    fn column(&mut self, table: Table<'a>, field: &'a Field) -> Compiled<Term<'a>> {
        if field.name == "id" || field.name == "version" {
            return Ok(Term::new(table.column(&field.name), Type::Integer));
        }
        let mut value = format!("({} ->> {})", table.column("fields"), json_path(&field.name));
        if self.records.is_stamped_when_read(field) {
            let stamp = self.records.coerce(field, &self.records.stamp()).unwrap_or_default();
            let stamp = self.bind(stamp.as_str().map(str::to_owned));
            value = format!("coalesce({value}, iif({} IS NULL, NULL, {stamp}))", table.column("id"));
        }
        if !field.nullable {
            // The id makes it null again where a join found no record.
            value = format!("coalesce({value}, 0 * {})", table.column("id"));
        }
        let declared = field.target.as_deref().and_then(|name| self.records.application.enumeration(name));
        Ok(match (field.kind, declared) {
            (FieldKind::Boolean, _) => Term::new(value, Type::Boolean),
            (FieldKind::Integer | FieldKind::Long, _) => Term::new(value, Type::Integer),
            (FieldKind::Decimal, _) => Term::new(value, Type::Decimal),
            (FieldKind::Date, _) => Term::new(value, Type::Date),
            (FieldKind::Time, _) => Term::new(value, Type::Time),
            (FieldKind::DateTime, _) if field.zoned => Term::new(format!("rtrim({value}, 'Z')"), Type::Instant),
            (FieldKind::DateTime, _) => Term::new(value, Type::DateTime),
            (FieldKind::Enum, Some(declared)) => {
                let mut branches = String::new();
                for item in declared.items.iter().filter(|item| item.value.is_some()) {
                    let stored = self.bind(stored_constant(declared, item));
                    branches = format!("{branches} WHEN {} THEN {stored}", quoted(&item.name));
                }
                let sql = if branches.is_empty() { value } else { format!("CASE {value}{branches} ELSE {value} END") };
                Term::new(sql, Type::Enum(declared))
            }
            (kind, _) if kind.is_relation() => {
                Term::new(reference_id(table, field), self.records.target(field).map_or(Type::Integer, Type::Entity))
            }
            _ => Term::new(value, Type::Text),
        })
    }

    fn enum_constant(&mut self, path: &[String]) -> Option<Term<'a>> {
        let (name, class) = path.split_last()?;
        let declared = self.records.application.enumeration(&class.join("."))?;
        Some(Term::new(self.bind(stored_constant(declared, declared.item(name)?)), Type::Enum(declared)))
    }
}

fn field_of<'m>(model: &'m Model, name: &str) -> Compiled<&'m Field> {
    match model.field(name) {
        None => Err(no_field(model, name)),
        Some(field) if field.formula.is_some() => {
            Err(unsupported(format_args!("the formula field {}.{name}", model.name)))
        }
        Some(field) if field.transient => Err(StoreError::Query(format!("`{name}` of {} is not stored", model.name))),
        Some(field) => Ok(field),
    }
}

fn no_field(model: &Model, name: &str) -> StoreError {
    if let Some(holder) = model.custom_field(name).and_then(|custom| custom.stored_in.as_ref()) {
        return StoreError::Query(format!("`{name}` is a custom field of {}: write `{holder}.{name}`", model.name));
    }
    let hint = did_you_mean(name, model.fields().map(|field| &field.name));
    let hint = hint.map(|close| format!(" (did you mean `{close}`?)")).unwrap_or_default();
    if PLATFORM_PACKAGES.contains(&model.package()) {
        return StoreError::Unsupported(format!(
            "Greenroom knows no field `{name}` in the platform's {}{hint}",
            model.name
        ));
    }
    StoreError::Query(format!("{} has no field `{name}`{hint}", model.name))
}

fn json_path(field: &str) -> String {
    quoted(&format!("$.{field}"))
}

fn reference_id(table: Table<'_>, field: &Field) -> String {
    format!("({} ->> {})", table.column("fields"), json_path(&format!("{}.id", field.name)))
}

/// `self.attrs.color` or `self.attrs.owner.id`, which the server reads as text.
fn custom_value<'a>(table: Table<'a>, holder: &Field, keys: &[String]) -> Term<'a> {
    let keys = keys.iter().map(|key| quoted(key)).collect::<Vec<_>>().join(", ");
    Term::new(format!("custom_text({} ->> {}, {keys})", table.column("fields"), json_path(&holder.name)), Type::Text)
}
