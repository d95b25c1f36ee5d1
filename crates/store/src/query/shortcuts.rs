//! Conditions on ids that follow from a filter and that an index answers, so that SQLite need not read every record.

use greenroom_application::{Field, FieldKind, Model};
use serde_json::Value as Json;

use super::compiler::{Compiled, Compiler, Table};
use super::parser;
use super::syntax::Expr;
use super::terms::Type;
use crate::records::{has_plain_key, is_stored};
use crate::rows::UNINDEXED_REFERENCES;
use crate::{Records, StoreError};

const MOST_ALTERNATIVES: usize = 16;

/// How far rival shortcuts are counted, round by round, until one runs out of records.
const COUNTED: [i64; 3] = [16, 256, 4096];

struct Shortcut {
    /// A subquery of one column.
    ids: String,
    rank: Rank,
}

/// What a shortcut goes by, starting with what picks out the fewest records.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Id,
    UniqueValue,
    /// A value of the record that an enclosing query, or an earlier source, is at.
    OuterValue,
    UnindexedOuterValue,
    Value,
    Reference,
}

/// A field, and the references that lead to it. Each comes with the model that has it.
struct Route<'a> {
    through: Vec<(&'a Model, &'a Field)>,
    model: &'a Model,
    field: &'a Field,
}

impl<'a> Records<'a> {
    /// Indexes the fields by which a filter looks records up, for one that is about to run many times. The index stays.
    pub fn index_for(&self, model: &'a Model, filter: &str) -> Result<(), StoreError> {
        // Running the filter will say what is wrong with it.
        let Some(filter) = parser::filter(filter, &[]).ok().and_then(|select| select.filter) else { return Ok(()) };
        self.store.transaction(|| self.index_sought(model, &filter))
    }

    fn index_sought(&self, model: &'a Model, condition: &Expr) -> Result<(), StoreError> {
        if let Expr::All(parts) | Expr::Any(parts) = condition {
            return parts.iter().try_for_each(|part| self.index_sought(model, part));
        }
        for (sought, _) in equalities(condition) {
            let Expr::Path(path) = sought else { continue };
            let names = path.split_first().filter(|(first, _)| *first == "self").map_or(&path[..], |(_, rest)| rest);
            let Some(route) = self.route(model, names).filter(|route| can_be_indexed(route.field)) else { continue };
            for class in self.classes(route.model) {
                self.store.index_field(&class.full_name, &route.field.name)?;
            }
        }
        Ok(())
    }

    fn route(&self, mut model: &'a Model, mut names: &[String]) -> Option<Route<'a>> {
        let mut through = Vec::new();
        loop {
            let (name, rest) = names.split_first()?;
            let field: &Field = model.field(name)?;
            if rest.is_empty() || field.json || is_indexed_reference(field) && rest == ["id"] {
                return Some(Route { through, model, field });
            }
            through.push((model, field));
            (model, names) = (self.target(field).filter(|_| is_indexed_reference(field))?, rest);
        }
    }
}

impl<'a> Compiler<'a> {
    /// There is one at most, since each is worked out in full. The filter must have been compiled already.
    pub(super) fn index_shortcut(&mut self, table: Table<'a>, filter: &Expr) -> Compiled<Option<String>> {
        // SQLite finds a record by its id unaided.
        let shortcut = self.shortcut(table, filter)?.filter(|shortcut| shortcut.rank != Rank::Id);
        Ok(shortcut.map(|shortcut| format!("{} IN ({})", table.column("id"), shortcut.ids)))
    }

    fn shortcut(&mut self, table: Table<'a>, filter: &Expr) -> Compiled<Option<Shortcut>> {
        let mut candidates = Vec::new();
        for condition in filter.conjuncts() {
            if let Expr::Any(alternatives) = condition {
                candidates.extend(self.union(table, alternatives)?);
            }
            for (sought, values) in equalities(condition) {
                candidates.extend(self.equality(table, sought, values)?);
            }
        }
        candidates.sort_by_key(|candidate| candidate.rank);
        // Counting would let hidden records choose the plan.
        let may_count = self.visible.is_none_or(|visible| visible.is_empty());
        let is_open = may_count && candidates.len() > 1 && candidates[0].rank >= Rank::Value;
        let best = if is_open { self.narrowest(&candidates)? } else { 0 };
        Ok(candidates.into_iter().nth(best))
    }

    fn narrowest(&self, candidates: &[Shortcut]) -> Compiled<usize> {
        for most in COUNTED {
            for (position, candidate) in candidates.iter().enumerate() {
                let sql = format!("SELECT count(*) FROM ({} LIMIT {most})", candidate.ids);
                if self.run(&sql, |row| Ok(row.get::<_, i64>(0)?))? != [most] {
                    return Ok(position);
                }
            }
        }
        Ok(0)
    }

    fn union(&mut self, table: Table<'a>, alternatives: &[Expr]) -> Compiled<Option<Shortcut>> {
        if alternatives.len() > MOST_ALTERNATIVES {
            return Ok(None);
        }
        let mut parts = Vec::new();
        for alternative in alternatives {
            match self.shortcut(table, alternative)? {
                None | Some(Shortcut { rank: Rank::Id | Rank::OuterValue | Rank::UnindexedOuterValue, .. }) => {
                    return Ok(None);
                }
                Some(part) => parts.push(part.ids),
            }
        }
        Ok(Some(Shortcut { ids: parts.join(" UNION ALL "), rank: Rank::Reference }))
    }

    fn equality(&mut self, table: Table<'a>, sought: &Expr, values: &[Expr]) -> Compiled<Option<Shortcut>> {
        let Some((start, names)) = path_in(sought).and_then(|path| self.start(path).ok()) else { return Ok(None) };
        let is_outer = |value: &Expr| {
            path_in(value).and_then(|path| self.start(path).ok()).is_some_and(|(other, _)| other.number < table.number)
        };
        let outer = values.first().filter(|value| values.len() == 1 && is_outer(value));
        if start.number != table.number || outer.is_none() && !values.iter().all(Expr::is_constant) {
            return Ok(None);
        }
        if names.is_empty() || names == ["id"] {
            return Ok(Some(Shortcut { ids: String::new(), rank: Rank::Id }));
        }
        let Some(route) = self.records.route(table.model, names) else { return Ok(None) };
        let is_indexed = matches!(sought, Expr::Path(_)) && self.is_indexed(&route)?;
        match outer {
            Some(outer) => self.by_outer_value(table, &route, is_indexed, [sought, outer]),
            None if is_indexed => self.by_constants(&route, sought, values),
            None => Ok(None),
        }
    }

    fn by_constants(&mut self, route: &Route<'a>, sought: &Expr, values: &[Expr]) -> Compiled<Option<Shortcut>> {
        let (kind, field) = (self.term(sought, None)?.kind, route.field);
        // A whole number may be compared with 1.5, which is no key. A zero may be stored as no value at all.
        let Ok(keys) = self.constant_values(values, kind) else { return Ok(None) };
        if !field.nullable && keys.contains(&Json::from(0)) {
            return Ok(None);
        }
        let rank = match field {
            _ if !route.through.is_empty() => Rank::Reference,
            _ if field.unique => Rank::UniqueValue,
            _ if field.kind.is_reference() => Rank::Reference,
            _ => Rank::Value,
        };
        let test = format!("IN ({})", self.listed(keys, kind));
        Ok(Some(Shortcut { ids: self.routed_ids(route, &test), rank }))
    }

    fn by_outer_value(
        &mut self,
        table: Table<'a>,
        route: &Route<'a>,
        is_indexed: bool,
        sides: [&Expr; 2],
    ) -> Compiled<Option<Shortcut>> {
        let terms = self.unified(&sides, None)?;
        let (own, outer) = (terms[0].comparable(), terms[1].comparable());
        let is_key = matches!(terms[0].kind, Type::Text | Type::Integer | Type::Date | Type::Entity(_));
        if is_indexed && is_key && route.field.nullable {
            return Ok(Some(Shortcut { ids: self.routed_ids(route, &format!("= +{outer}")), rank: Rank::OuterValue }));
        }
        if !route.through.is_empty() || !is_stored(route.field) || route.field.kind.is_collection() {
            return Ok(None);
        }
        // The values are read once. SQLite indexes them only for an inner loop, hence the list of one item.
        let ids = format!(
            "WITH v AS MATERIALIZED (SELECT t{number}.id, {own} AS value FROM records t{number} \
             WHERE t{number}.model IN ({classes})) \
             SELECT v.id FROM json_each('[0]') CROSS JOIN v WHERE v.value = +{outer}",
            number = table.number,
            classes = self.class_names(table.model),
        );
        Ok(Some(Shortcut { ids, rank: Rank::UnindexedOuterValue }))
    }

    fn routed_ids(&self, route: &Route<'a>, test: &str) -> String {
        let last = self.keyed_ids(route.model, &route.field.name, test);
        let refer =
            |ids: String, (model, field): &(&Model, &Field)| self.keyed_ids(model, &field.name, &format!("IN ({ids})"));
        route.through.iter().rev().fold(last, refer)
    }

    fn is_indexed(&self, route: &Route<'a>) -> Compiled<bool> {
        // The index also holds the values of hidden records.
        let mut targets = route.through.iter().filter_map(|(_, field)| self.records.target(field));
        if targets.any(|target| self.is_restricted(target)) {
            return Ok(false);
        }
        if !can_be_indexed(route.field) {
            return Ok(is_indexed_reference(route.field));
        }
        for class in self.records.classes(route.model) {
            if !self.records.store.indexed_fields(&class.full_name)?.contains(&route.field.name) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn can_be_indexed(field: &Field) -> bool {
    !field.json && (has_plain_key(field) || field.kind == FieldKind::Date && is_stored(field))
}

fn is_indexed_reference(field: &Field) -> bool {
    field.kind.is_reference() && is_stored(field) && !UNINDEXED_REFERENCES.contains(&field.name.as_str())
}

/// Each way to read the condition as "this is one of those".
fn equalities(condition: &Expr) -> Vec<(&Expr, &[Expr])> {
    match condition {
        Expr::Compare(left, "=", right) => {
            vec![(&**left, std::slice::from_ref(&**right)), (&**right, std::slice::from_ref(&**left))]
        }
        Expr::In(value, choices) => vec![(&**value, choices.as_slice())],
        _ => Vec::new(),
    }
}

/// The path in `self.name` or in `LOWER(self.name)`.
fn path_in(value: &Expr) -> Option<&[String]> {
    match value {
        Expr::Path(path) => Some(path),
        Expr::Call { name, arguments, .. } if ["LOWER", "UPPER", "TRIM"].contains(&name.as_str()) => {
            path_in(arguments.first()?)
        }
        _ => None,
    }
}
