//! Undo and redo: putting a step's records back, unless that would lose a later change or break a rule.

use indexmap::IndexMap;
use rusqlite::params;

use super::HistoryStep;
use super::history::{Images, differing_fields};
use crate::error::simple_name;
use crate::records::is_stored;
use crate::rows::{Row, ids_of};
use crate::{Records, StoreError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

impl Direction {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Undo => "undo",
            Self::Redo => "redo",
        }
    }

    pub fn applies_to(self, step: &HistoryStep) -> bool {
        step.undone == (self == Self::Redo)
    }
}

/// A record as it is stored, and as the reversal leaves it.
struct Reversal {
    stored: Option<Row>,
    wanted: Option<Row>,
    version: i64,
}

type Reversals = IndexMap<(String, i64), Reversal>;

impl Records<'_> {
    /// Undoes or redoes a step, whole or not at all. Every record that it touches gets a new version.
    pub fn reverse(&self, step: &HistoryStep, direction: Direction) -> Result<(), StoreError> {
        let refusal =
            |reason: String| StoreError::Irreversible { verb: direction.verb(), label: step.label.clone(), reason };
        self.store.transaction(|| {
            let sql = "UPDATE undo_steps SET undone = ?2, position = ?3 WHERE id = ?1 AND undone <> ?2";
            if self.store.execute(sql, params![step.id, direction == Direction::Undo, self.store.next_position()?])?
                == 0
            {
                return Err(StoreError::NoStep(direction.verb()));
            }
            let reversals = self.plan(self.store.images(step.id, -1)?, direction)?.map_err(refusal)?;
            for Reversal { stored, wanted, .. } in reversals.values() {
                self.store.replace_row(stored.as_ref(), wanted.as_ref())?;
            }
            self.keep_versions(step.id, &reversals)?;
            self.store.reverse_workflow_runs(step.id, direction == Direction::Undo)?;
            self.broken_rule(&reversals)?.map_or(Ok(()), |reason| Err(refusal(reason)))
        })
    }

    /// The inner error is why a later change prevents it.
    fn plan(&self, mut changes: Vec<Images>, direction: Direction) -> Result<Result<Reversals, String>, StoreError> {
        if direction == Direction::Undo {
            changes.reverse();
        }
        let mut reversals = Reversals::new();
        for Images { model, id, version, before, after } in changes {
            let (expected, wanted) = if direction == Direction::Undo { (after, before) } else { (before, after) };
            let reversal = match reversals.entry((model.clone(), id)) {
                indexmap::map::Entry::Occupied(known) => known.into_mut(),
                indexmap::map::Entry::Vacant(place) => {
                    let stored = self.store.load_row(&model, id)?;
                    let version = stored.as_ref().map_or(version, |row| row.version) + 1;
                    place.insert(Reversal { wanted: stored.clone(), stored, version })
                }
            };
            let name = || format!("{} {id}", simple_name(&model));
            match (reversal.wanted.as_ref().map(|row| &row.fields), &expected) {
                (None, Some(_)) => return Ok(Err(format!("{} has been deleted since", name()))),
                (Some(_), None) => return Ok(Err(format!("{} exists again, and would be lost", name()))),
                (Some(found), Some(expected)) if found != expected => {
                    let fields =
                        differing_fields(found, expected).iter().map(|name| format!("`{name}`")).collect::<Vec<_>>();
                    let place = if fields.is_empty() { String::new() } else { format!("{} of ", fields.join(", ")) };
                    return Ok(Err(format!("a later change to {place}{} would be lost", name())));
                }
                _ => reversal.wanted = wanted.map(|fields| Row { model, id, version: reversal.version, fields }),
            }
        }
        Ok(Ok(reversals))
    }

    /// A record that goes must come back above any version that it ever had.
    fn keep_versions(&self, step: i64, reversals: &Reversals) -> Result<(), StoreError> {
        let mut changes =
            self.store.connection().prepare_cached("SELECT rowid, model, id FROM undo_changes WHERE step = ?1")?;
        let changes = changes.query_map([step], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))?;
        for (change, record) in changes.collect::<Result<Vec<(i64, (String, i64))>, _>>()? {
            if let Some(reversal) = reversals.get(&record).filter(|reversal| reversal.wanted.is_none()) {
                self.store
                    .execute("UPDATE undo_changes SET version = ?2 WHERE rowid = ?1", [change, reversal.version])?;
            }
        }
        Ok(())
    }

    /// Later steps may have come to rely on a record that goes, deleted one that comes back into use, or taken a
    /// unique value.
    fn broken_rule(&self, reversals: &Reversals) -> Result<Option<String>, StoreError> {
        let mut gone = Vec::new();
        for ((model, id), reversal) in reversals {
            let Some(model) = self.model_named(model) else { continue };
            let Some(row) = &reversal.wanted else {
                gone.push((model, *id));
                continue;
            };
            let changed = |name: &str| {
                reversal.stored.as_ref().is_none_or(|stored| stored.fields.get(name) != row.fields.get(name))
            };
            self.ensure_indexes(model)?;
            if let Some(problem) = self.duplicates(model, row, changed)?.first() {
                return Ok(Some(format!("in {} {id}, {}", model.name, problem.message)));
            }
            for field in
                model.fields().filter(|field| field.kind.is_relation() && is_stored(field) && changed(&field.name))
            {
                let Some(target) = self.target(field) else { continue };
                for other in ids_of(row.fields.get(&field.name)) {
                    if !self.exists(target, other)? && other <= self.store.highest_id(&target.full_name)? {
                        return Ok(Some(format!(
                            "{} {id} would refer to {} {other}, which has been deleted since",
                            model.name, target.name
                        )));
                    }
                }
            }
        }
        match self.check_unreferenced(&gone) {
            Err(StoreError::Referenced { model, id, by_model, by_id, .. }) => Ok(Some(format!(
                "{} {by_id} now refers to {} {id}, which would go",
                simple_name(&by_model),
                simple_name(&model)
            ))),
            other => other.map(|()| None),
        }
    }
}
