//! Records that come from a server. They keep their ids, and each row says where it is from.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use greenroom_application::{Definition, Field, Model};
use rusqlite::params;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use ts_rs::TS;

use super::{Mode, Removal, Saving, columns, has_plain_key, is_stored, mapped_by};
use crate::rows::{Key, Row, ids_of, reference_to};
use crate::{Record, Records, Store, StoreError};

/// Keys of a row that no model has as fields. Being in the row, they follow undo.
const SERVER: &str = "_pulledFrom";
const PART: &str = "_pulledAs";

/// No application has this model. Its one row holds the definitions that were pulled.
pub const DEFINITIONS: &str = "greenroom.PulledDefinitions";

/// The platform looks these up by their `name`, which the built-in models do not declare unique.
const KNOWN_BY_NAME: [&str; 3] =
    ["com.axelor.auth.db.Permission", "com.axelor.meta.db.MetaPermission", "com.axelor.meta.db.MetaSequence"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "PulledPart")]
pub enum Part {
    Records,
    Rights,
    Customisations,
}

#[derive(Clone, Debug)]
pub struct PulledRecord {
    /// The full name of its own class.
    pub model: String,
    pub id: i64,
    pub version: i64,
    /// A field that is left out keeps the value that the same record has here.
    pub values: Record,
    /// The `mappedBy` relations that were read whole, with their ids.
    pub members: Vec<(String, Vec<i64>)>,
    pub part: Part,
}

/// What taking records in did to those that were here.
#[derive(Debug, Default)]
pub struct Intake {
    /// By model, how many had the id of a pulled record, and other values.
    pub replaced: HashMap<String, usize>,
    /// Those that had a pulled record's unique value under another id.
    pub merged: usize,
    /// Lines that got a new id, to stay with their owner.
    pub moved: usize,
    /// Those that the server does not have.
    pub removed: usize,
    /// A sentence for each field whose values do not fit it.
    pub misfits: BTreeMap<(String, String), String>,
}

#[derive(Debug, Serialize, TS)]
pub struct PulledTally {
    pub server: String,
    pub part: Part,
    pub records: i64,
}

/// By root model, what each id becomes.
type Moves = HashMap<String, HashMap<i64, Option<i64>>>;

impl Part {
    fn key(self) -> Option<&'static str> {
        match self {
            Self::Records => None,
            Self::Rights => Some("rights"),
            Self::Customisations => Some("customisations"),
        }
    }

    fn of(key: Option<&str>) -> Self {
        [Self::Rights, Self::Customisations].into_iter().find(|part| part.key() == key).unwrap_or(Self::Records)
    }
}

impl Row {
    fn server(&self) -> Option<&str> {
        self.fields.get(SERVER)?.as_str()
    }

    fn has_same_values(&self, other: &Self) -> bool {
        let within = |a: &Self, b: &Self| {
            a.fields.iter().all(|(name, value)| name.starts_with('_') || b.fields.get(name) == Some(value))
        };
        within(self, other) && within(other, self)
    }
}

impl<'a> Records<'a> {
    /// The server that a record was pulled from, and as part of what.
    pub fn origin(&self, model: &Model, id: i64) -> Result<Option<(String, Part)>, StoreError> {
        let Some((_, row)) = self.load(model, id)? else { return Ok(None) };
        Ok(row.server().map(|server| (server.to_owned(), Part::of(row.fields.get(PART).and_then(Json::as_str)))))
    }

    /// Stores the records as the server has them, unchecked. They are all that there is of `part`, unless that is
    /// [`Part::Records`].
    pub fn take_in(&self, server: &str, part: Part, pulled: &[PulledRecord]) -> Result<Intake, StoreError> {
        let known = |record: &PulledRecord| {
            let lost = || StoreError::Unsupported(format!("the application no longer has the model {}", record.model));
            self.model_named(&record.model).ok_or_else(lost)
        };
        let pulled: Vec<_> = pulled.iter().map(|it| Ok((known(it)?, it))).collect::<Result<_, StoreError>>()?;
        let incoming: HashSet<_> = pulled.iter().map(|(model, record)| (model.root.as_str(), record.id)).collect();
        self.store.transaction(|| {
            let mut intake = Intake::default();
            let mut twins = self.make_room(server, &pulled, &incoming, &mut intake)?;
            for (model, record) in &pulled {
                self.put_pulled(server, model, record, twins.remove(&(model.root.clone(), record.id)), &mut intake)?;
            }
            for (model, record) in &pulled {
                for (name, ids) in &record.members {
                    let Some(field) = model.field(name) else { continue };
                    intake.removed += self.keep_only(field, record.id, ids)?;
                }
            }
            let mut stale = self.rows_of(part)?;
            stale.retain(|(model, row)| !incoming.contains(&(model.root.as_str(), row.id)));
            intake.removed += stale.len();
            self.drop_rows(stale)?;
            Ok(intake)
        })
    }

    /// Removes what was pulled as `part`. The records of the models in `kept` stay, as plain pulled records.
    pub fn forget(&self, part: Part, kept: &[&str]) -> Result<(), StoreError> {
        self.store.transaction(|| {
            let (stay, go): (Vec<_>, Vec<_>) =
                self.rows_of(part)?.into_iter().partition(|(model, _)| kept.contains(&model.root.as_str()));
            for (model, before) in stay {
                let mut row = before.clone();
                row.set(PART, Json::Null);
                self.rewrite(model, Some(&before), Some(row))?;
            }
            self.drop_rows(go)
        })
    }

    /// Settles the clashes with the records that are here. It gives, by pulled record, the row that stood for it.
    fn make_room(
        &self,
        server: &str,
        pulled: &[(&'a Model, &PulledRecord)],
        incoming: &HashSet<(&str, i64)>,
        intake: &mut Intake,
    ) -> Result<HashMap<(String, i64), Row>, StoreError> {
        let mut highest: HashMap<&str, i64> = HashMap::new();
        for (model, record) in pulled {
            if !highest.contains_key(model.root.as_str()) {
                self.ensure_indexes(model)?;
                highest.insert(&model.root, self.next_id(model)? - 1);
            }
            highest.entry(&model.root).and_modify(|id| *id = record.id.max(*id));
        }
        let (mut moves, mut twins, mut lines) = (Moves::new(), Vec::new(), Vec::new());
        for (model, record) in pulled {
            if let Some(twin) = self.local_twin(server, model, record)? {
                moves.entry(model.root.clone()).or_default().insert(twin, Some(record.id));
                twins.push((self.root(model), twin, record.id));
            }
        }
        for (model, record) in pulled {
            let root = self.root(model);
            let is_twin = moves.get(&model.root).is_some_and(|ids| ids.contains_key(&record.id));
            if is_twin || self.load(root, record.id)?.is_none_or(|(_, row)| row.server() == Some(server)) {
                continue;
            }
            let document = self.document_of(root, record.id)?;
            let owner = self.model_named(&document.model).map(|owner| (owner.root.as_str(), document.id));
            if let Some(id) = highest.get_mut(model.root.as_str())
                && owner.is_some_and(|owner| !incoming.contains(&owner))
            {
                *id += 1;
                moves.entry(model.root.clone()).or_default().insert(record.id, Some(*id));
                lines.push((root, record.id, *id));
            }
        }
        self.repoint(&moves, Some(server))?;

        for (root, from, to) in lines {
            let Some((class, row)) = self.load(root, from)? else { continue };
            self.rewrite(class, Some(&row), None)?;
            self.rewrite(class, None, Some(Row { id: to, ..row }))?;
            intake.moved += 1;
        }
        let mut rows = HashMap::new();
        for (root, twin, id) in twins {
            let Some((class, row)) = self.load(root, twin)? else { continue };
            if twin != id {
                self.rewrite(class, Some(&row), None)?;
                intake.merged += 1;
            }
            rows.insert((root.full_name.clone(), id), row);
        }
        Ok(rows)
    }

    /// The record from elsewhere that has one of this one's unique values.
    fn local_twin(&self, server: &str, model: &'a Model, record: &PulledRecord) -> Result<Option<i64>, StoreError> {
        let is_known_by_name = KNOWN_BY_NAME.contains(&model.full_name.as_str());
        let is_key = |field: &Field| has_plain_key(field) && (field.unique || is_known_by_name && field.name == "name");
        for field in model.fields().filter(|field| is_key(field)) {
            let Some(key) = record.values.get(&field.name).and_then(Key::of) else { continue };
            self.store.index_field(&model.full_name, &field.name)?;
            for id in self.ids_by_key(self.root(model), &field.name, key)? {
                if self.load(self.root(model), id)?.is_some_and(|(_, row)| row.server() != Some(server)) {
                    return Ok(Some(id));
                }
            }
        }
        Ok(None)
    }

    fn put_pulled(
        &self,
        server: &str,
        model: &'a Model,
        record: &PulledRecord,
        twin: Option<Row>,
        intake: &mut Intake,
    ) -> Result<(), StoreError> {
        let mut before = self.load(self.root(model), record.id)?;
        let earlier = before.as_ref().map(|(_, row)| row).filter(|row| row.server() == Some(server)).cloned();
        let fields = match earlier.or(twin) {
            Some(row) => row.fields,
            None => Saving::new(*self, Mode::Overlay, FxHashMap::default()).blank_row(model, &record.values)?.fields,
        };
        let mut row = Row { model: model.full_name.clone(), id: record.id, version: record.version, fields };
        for (name, value) in &record.values {
            let Some(field) = model.field(name).filter(|field| is_stored(field)) else { continue };
            if let Err(error) = self.assign_plainly(model, field, &mut row, value) {
                row.set(name, Json::Null);
                let sentence = || format!("A value of {} {} was left empty. {error}", model.name, record.id);
                intake.misfits.entry((model.full_name.clone(), name.clone())).or_insert_with(sentence);
            }
        }
        columns::fill_discriminator(model, &mut row);
        row.set(SERVER, server.into());
        if let Some(part) = record.part.key() {
            row.set(PART, part.into());
        }
        if before.as_ref().is_some_and(|(_, before)| !before.has_same_values(&row)) {
            *intake.replaced.entry(model.full_name.clone()).or_default() += 1;
        }
        if let Some((class, other)) = before.take_if(|(class, _)| class.full_name != model.full_name) {
            self.rewrite(class, Some(&other), None)?;
        }
        self.rewrite(model, before.as_ref().map(|(_, row)| row), Some(row))
    }

    /// Empties a `mappedBy` relation of all other records, and says how many lines that removed.
    fn keep_only(&self, field: &Field, owner: i64, ids: &[i64]) -> Result<usize, StoreError> {
        let Some((target, back)) = self.target(field).zip(mapped_by(field)) else { return Ok(0) };
        let kept: HashSet<i64> = ids.iter().copied().collect();
        let others = self.referrers(field, owner)?.into_iter().filter(|id| !kept.contains(id));
        let others: Vec<_> = others.filter_map(|id| self.load(target, id).transpose()).collect::<Result<_, _>>()?;
        if field.orphan_removal && !others.is_empty() {
            let count = others.len();
            Saving::new(*self, Mode::Overlay, FxHashMap::default()).remove(others, Removal::Cascading)?;
            return Ok(count);
        }
        for (class, before) in others {
            let mut row = before.clone();
            row.set(back, Json::Null);
            self.rewrite(class, Some(&before), Some(row))?;
        }
        Ok(0)
    }

    fn rows_of(&self, part: Part) -> Result<Vec<(&'a Model, Row)>, StoreError> {
        let mut rows = Vec::new();
        let Some(key) = part.key() else { return Ok(rows) };
        for model in self.store.stored_models()?.iter().filter_map(|name| self.model_named(name)) {
            let sql = format!("SELECT id FROM records WHERE model = ?1 AND fields ->> '$.{PART}' = ?2");
            for id in self.store.column(&sql, params![model.full_name, key])? {
                rows.extend(self.store.load_row(&model.full_name, id)?.map(|row| (model, row)));
            }
        }
        Ok(rows)
    }

    fn drop_rows(&self, rows: Vec<(&Model, Row)>) -> Result<(), StoreError> {
        let mut moves = Moves::new();
        for (model, row) in rows {
            moves.entry(model.root.clone()).or_default().insert(row.id, None);
            self.rewrite(model, Some(&row), None)?;
        }
        self.repoint(&moves, None)
    }

    /// Makes references follow their records. Those of a row from the server `except` are right already.
    fn repoint(&self, moves: &Moves, except: Option<&str>) -> Result<(), StoreError> {
        for model in self.store.stored_models()?.iter().filter_map(|name| self.model_named(name)) {
            let relations = model.fields().filter(|field| field.kind.is_relation() && is_stored(field));
            let fields: Vec<_> = relations.filter_map(|it| Some((it, moves.get(&self.target(it)?.root)?))).collect();
            let mut holders = BTreeSet::new();
            for (field, ids) in &fields {
                for (from, _) in ids.iter().filter(|(from, to)| **to != Some(**from)) {
                    holders.extend(self.store.ids_by_key(&model.full_name, &field.name, Key::Integer(*from))?);
                }
            }
            for id in holders {
                let stored = self.store.load_row(&model.full_name, id)?;
                let Some(before) = stored.filter(|row| except.is_none() || row.server() != except) else { continue };
                let mut row = before.clone();
                for (field, ids) in &fields {
                    let held = ids_of(before.fields.get(&field.name)).into_iter();
                    let mut moved = held.filter_map(|id| ids.get(&id).copied().unwrap_or(Some(id))).map(reference_to);
                    let is_list = field.kind.is_collection();
                    row.set(&field.name, if is_list { moved.collect() } else { moved.next().unwrap_or_default() });
                }
                self.rewrite(model, Some(&before), Some(row))?;
            }
        }
        Ok(())
    }

    /// A row that changes gets a higher version, so that a form which shows it goes stale.
    fn rewrite(&self, model: &Model, before: Option<&Row>, mut after: Option<Row>) -> Result<(), StoreError> {
        if let Some((before, after)) = before.zip(after.as_mut()) {
            if before.fields == after.fields {
                return Ok(());
            }
            after.version = after.version.max(before.version + i64::from(!before.has_same_values(after)));
        }
        after.as_ref().or(before).map_or(Ok(()), |row| self.note_document(model, row))?;
        self.store.replace_row(before, after.as_ref())
    }
}

impl Store {
    pub fn pulled(&self) -> Result<Vec<PulledTally>, StoreError> {
        let mut statement = self.connection().prepare(&format!(
            "SELECT fields ->> '$.{SERVER}' AS server, fields ->> '$.{PART}' AS part, count(*) FROM records
             WHERE server IS NOT NULL GROUP BY server, part ORDER BY server, part"
        ))?;
        let tallies = statement.query_map([], |row| {
            let part = Part::of(row.get::<_, Option<String>>(1)?.as_deref());
            Ok(PulledTally { server: row.get(0)?, part, records: row.get(2)? })
        })?;
        Ok(tallies.collect::<Result<_, _>>()?)
    }

    pub fn definitions(&self) -> Result<Vec<Definition>, StoreError> {
        let row = self.load_row(DEFINITIONS, 1)?;
        let text = row.as_ref().and_then(|row| row.fields.get("definitions")?.as_str());
        Ok(text.map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    pub fn set_definitions(&self, server: &str, definitions: &[Definition]) -> Result<(), StoreError> {
        let mut row = Row { model: DEFINITIONS.to_owned(), id: 1, version: 0, fields: Record::new() };
        // As text, since the items of a list would be indexed.
        row.set("definitions", serde_json::to_string(definitions)?.into());
        row.set(SERVER, server.into());
        row.set(PART, Part::Customisations.key().into());
        let after = (!definitions.is_empty()).then_some(&row);
        self.transaction(|| self.replace_row(self.load_row(DEFINITIONS, 1)?.as_ref(), after))
    }
}
