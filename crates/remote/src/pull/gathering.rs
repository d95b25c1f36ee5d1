//! Reading records with all that they need, a model at a time.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use greenroom_access::{PERMISSION_MODEL, RIGHTS_MODELS};
use greenroom_application::{Application, Field, FieldKind, Model};
use greenroom_store::{PulledRecord, Record};
use indexmap::IndexMap;
use serde_json::Value as Json;

use super::scope::{Follow, Rank, Scope, is_mapped, is_owned, is_rights};
use super::shape::Shape;
use super::{Progress, PullError, some_of};
use crate::{Object, Reader, Search};

/// The most that a search may find.
pub const MAX_ROOTS: u64 = 5_000;
const MAX_RECORDS: usize = 200_000;
/// The most records in a small table, or in a list of a record that is only referred to.
const SHORT: usize = 200;
/// Past so many records, those that are only referred to come without their lists.
const ENOUGH: usize = 5_000;
/// How many ids one request names.
const BATCH: usize = 400;

type Result<T = ()> = std::result::Result<T, PullError>;

/// A root model and an id.
type Key = (String, i64);

pub struct Gathering<'a> {
    pub(super) reader: &'a Reader,
    pub(super) application: &'a Application,
    pub(super) progress: Progress<'a>,
    scope: Scope,
    readable: HashSet<String>,
    shapes: HashMap<String, Rc<Shape>>,
    /// Every record that has been asked for.
    ranks: HashMap<Key, Rank>,
    pending: IndexMap<(&'a str, Rank), Vec<i64>>,
    records: IndexMap<Key, PulledRecord>,
    /// The long lists that a row holds, with their root model. They keep the members that come anyway.
    thinned: Vec<(Key, String, String)>,
    cut: BTreeSet<String>,
    unreadable: BTreeSet<String>,
    partial_tables: BTreeSet<String>,
    whole_tables: BTreeMap<String, u64>,
}

#[derive(Clone)]
pub struct Gathered {
    pub records: Vec<PulledRecord>,
    /// The models of which every record came, each with how many that is.
    pub whole_tables: BTreeMap<String, u64>,
    /// What did not come, each as a sentence.
    pub notes: Vec<String>,
}

impl<'a> Gathering<'a> {
    pub fn of_records(reader: &'a Reader, application: &'a Application, progress: Progress<'a>) -> Result<Self> {
        Self::new(reader, application, progress, Scope::Records)
    }

    /// Every user, group, role and permission, with the records that the conditions compare with.
    pub fn rights(reader: &'a Reader, application: &'a Application, progress: Progress<'a>) -> Result<Gathered> {
        let mut gathering = Self::new(reader, application, progress, Scope::Records)?;
        gathering.require_readable(&RIGHTS_MODELS)?;
        let conditions = Search { with_archived: true, ..Search::of(["conditionParams"]) };
        let permissions = reader.search_all(PERMISSION_MODEL, &conditions)?;
        let parameters = permissions.iter().filter_map(|permission| permission.get("conditionParams")?.as_str());
        let names = parameters.flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        gathering.scope = Scope::Rights(names.flat_map(|name| [name.to_owned(), property_of(name)]).collect());
        gathering.add_all(&RIGHTS_MODELS)?;
        // A rule that is missing could have been a restriction.
        let is_lost = |key: &&Key| !gathering.records.contains_key(*key) && RIGHTS_MODELS.contains(&key.0.as_str());
        if let Some((model, id)) = gathering.ranks.keys().find(is_lost) {
            return Err(PullError::Unreadable(format!(
                "This account may not read {model} {id}, so the rights would be incomplete. Use an administrator's."
            )));
        }
        Ok(gathering.gathered())
    }

    pub(super) fn new(
        reader: &'a Reader,
        application: &'a Application,
        progress: Progress<'a>,
        scope: Scope,
    ) -> Result<Self> {
        progress("Asking for the models", 0, None);
        Ok(Self {
            reader,
            application,
            progress,
            scope,
            readable: reader.models()?.into_iter().collect(),
            shapes: HashMap::new(),
            ranks: HashMap::new(),
            pending: IndexMap::new(),
            records: IndexMap::new(),
            thinned: Vec::new(),
            cut: BTreeSet::new(),
            unreadable: BTreeSet::new(),
            partial_tables: BTreeSet::new(),
            whole_tables: BTreeMap::new(),
        })
    }

    pub(super) fn require_readable(&self, models: &[&str]) -> Result {
        let Some(model) = models.iter().find(|model| !self.readable.contains(**model)) else { return Ok(()) };
        let address = self.reader.address();
        Err(PullError::Unreadable(format!(
            "{address} has no model {model}, or this account may not read it. Use an account that may, such as an \
             administrator's."
        )))
    }

    /// Each with its lines. One that is not there fails the pull.
    pub fn add_ids(&mut self, model: &'a Model, ids: &[i64]) -> Result {
        self.require_readable(&[&model.full_name])?;
        self.add(model, ids.iter().copied(), Rank::Asked)?;
        let Some(id) = ids.iter().find(|id| !self.records.contains_key(&(model.root.clone(), **id))) else {
            return Ok(());
        };
        let address = self.reader.address();
        Err(PullError::NotFound(format!("{address} has no {} {id}, or this account may not read it.", model.name)))
    }

    /// What a JPQL filter finds, archived records aside.
    pub fn add_search(&mut self, model: &'a Model, domain: &str) -> Result<Vec<i64>> {
        self.require_readable(&[&model.full_name])?;
        let domain = Some(domain.trim().to_owned()).filter(|domain| !domain.is_empty());
        let search = Search { domain, ..Search::of(["id"]) };
        let found = self.reader.count(&model.full_name, &search)?;
        if found > MAX_ROOTS {
            let message = format!("The search finds {found} records, and a pull takes {MAX_ROOTS} at most. Narrow it.");
            return Err(PullError::TooLarge(message));
        }
        let ids = ids_in(&self.reader.search_all(&model.full_name, &search)?);
        self.add(model, ids.iter().copied(), Rank::Asked)?;
        Ok(ids)
    }

    /// The record that has this value, if there is one that the account may read.
    pub fn add_by(&mut self, model: &'a Model, field: &str, value: &str) -> Result {
        if !self.readable.contains(&model.full_name) {
            return Ok(());
        }
        let found = self.reader.search(&model.full_name, &every(&["id"]).filter(field, "=", value), 0, 1)?;
        self.add(model, ids_in(&found.records), Rank::Table)
    }

    /// Those of the tables that are small.
    pub fn add_tables(&mut self, models: &[&'a Arc<Model>]) -> Result {
        for (done, model) in models.iter().copied().enumerate() {
            (self.progress)(&format!("Counting {}", model.name), done as u64, Some(models.len() as u64));
            self.want_table(model)?;
        }
        self.drain()
    }

    /// A table that a run queries. Of a large one come the records that refer to those asked for, or to what they do.
    pub fn add_queried(&mut self, model: &'a Model) -> Result {
        // The platform's descriptions are made from the checkout, and rights have a pull of their own.
        if model.package() == "com.axelor.meta.db" || is_rights(model) || self.want_table(model)? {
            return self.drain();
        }
        self.partial_tables.insert(model.name.clone());
        if !self.readable.contains(&model.full_name) {
            return Ok(());
        }
        let near = self.neighbours();
        let fields = self.shape(model)?.fields.clone();
        for back in fields.iter().filter(|it| it.kind.is_reference() && !is_mapped(it) && !it.implicit) {
            let Some(owners) = self.application.target(back).and_then(|owner| near.get(&owner.root)) else { continue };
            for owners in owners.chunks(BATCH) {
                let members = self.members(model, &back.name, owners, Follow::IfShort)?;
                self.want(model, members.into_values().flatten(), Rank::Table);
            }
        }
        self.drain()
    }

    pub(super) fn add_all(&mut self, models: &[&str]) -> Result {
        let application = self.application;
        for model in models.iter().filter_map(|name| application.model(name)) {
            let ids = ids_in(&self.reader.search_all(&model.full_name, &every(&["id"]))?);
            self.want(model, ids, Rank::Asked);
        }
        self.drain()
    }

    pub fn gathered(&self) -> Gathered {
        let mut records = self.records.clone();
        for (key, field, root) in &self.thinned {
            if let Some(Json::Array(members)) = records.get_mut(key).and_then(|it| it.values.get_mut(field)) {
                members.retain(|id| id.as_i64().is_some_and(|id| self.records.contains_key(&(root.clone(), id))));
            }
        }
        let of_shapes = |names: fn(&Shape) -> &Vec<String>| -> BTreeSet<String> {
            self.shapes.values().flat_map(|shape| names(shape)).cloned().collect()
        };
        let lists = [
            (
                "This account may not read some records of these models, so references to them lead nowhere",
                self.unreadable.clone(),
            ),
            (
                "These lists were left incomplete, since they are long or far from the records asked for",
                self.cut.clone(),
            ),
            ("The run queries these tables, of which only some records came", self.partial_tables.clone()),
            ("Only one of the server and the checkout has these fields", of_shapes(|shape| &shape.unshared)),
            ("Passwords, keys and encrypted fields stay on the server", of_shapes(|shape| &shape.withheld)),
        ];
        let notes = lists.into_iter().filter(|(_, names)| !names.is_empty());
        Gathered {
            records: records.into_values().collect(),
            whole_tables: self.whole_tables.clone(),
            notes: notes.map(|(sentence, names)| format!("{sentence}: {}.", some_of(names))).collect(),
        }
    }

    /// By root model, the records asked for and those that they refer to.
    fn neighbours(&self) -> HashMap<String, Vec<i64>> {
        let mut near = BTreeSet::new();
        for (key, record) in self.records.iter().filter(|(key, _)| self.ranks.get(*key) == Some(&Rank::Asked)) {
            near.insert(key.clone());
            let fields = self.application.model(&record.model).into_iter().flat_map(|model| model.fields());
            near.extend(fields.filter(|field| field.kind.is_reference()).filter_map(|field| {
                Some((self.application.target(field)?.root.clone(), record.values.get(&field.name)?.as_i64()?))
            }));
        }
        let mut by_root: HashMap<String, Vec<i64>> = HashMap::new();
        near.into_iter().for_each(|(root, id)| by_root.entry(root).or_default().push(id));
        by_root
    }

    /// Says whether the table is small enough to come whole.
    fn want_table(&mut self, model: &'a Model) -> Result<bool> {
        if self.whole_tables.contains_key(&model.full_name) || !self.readable.contains(&model.full_name) {
            return Ok(self.whole_tables.contains_key(&model.full_name));
        }
        let page = self.reader.search(&model.full_name, &every(&["id"]), 0, SHORT as u64)?;
        let is_whole = page.total == page.records.len() as u64;
        if is_whole {
            self.whole_tables.insert(model.full_name.clone(), page.total);
            self.want(model, ids_in(&page.records), Rank::Table);
        }
        Ok(is_whole)
    }

    fn add(&mut self, model: &'a Model, ids: impl IntoIterator<Item = i64>, rank: Rank) -> Result {
        self.want(model, ids, rank);
        self.drain()
    }

    /// A record that turns out to matter more is read again, with more of its lists.
    fn want(&mut self, model: &'a Model, ids: impl IntoIterator<Item = i64>, rank: Rank) {
        for id in ids {
            let key = (model.root.clone(), id);
            if self.ranks.get(&key).is_none_or(|known| *known < rank) {
                self.ranks.insert(key, rank);
                self.pending.entry((model.full_name.as_str(), rank)).or_default().push(id);
            }
        }
    }

    fn drain(&mut self) -> Result {
        let application = self.application;
        while let Some(((name, rank), mut ids)) = self.pending.shift_remove_index(0) {
            let Some(model) = application.model(name) else { continue };
            ids.retain(|id| self.ranks.get(&(model.root.clone(), *id)) == Some(&rank));
            for ids in ids.chunks(BATCH) {
                if self.ranks.len() > MAX_RECORDS {
                    let message = format!("The pull would bring more than {MAX_RECORDS} records. Ask for fewer.");
                    return Err(PullError::TooLarge(message));
                }
                let label = format!("Reading {}", model.name);
                (self.progress)(&label, self.records.len() as u64, Some(self.ranks.len() as u64));
                self.read(model, ids, rank)?;
            }
        }
        Ok(())
    }

    /// A search does not say which class a record is of, so those that extend the model are asked first.
    fn read(&mut self, model: &'a Model, ids: &[i64], rank: Rank) -> Result {
        let application = self.application;
        let mut classes: Vec<&'a Model> = application.subclasses(model).map(Arc::as_ref).chain([model]).collect();
        classes.retain(|class| class.persistable && self.readable.contains(&class.full_name));
        classes.sort_by_key(|class| class.descendants.len());
        let mut left = ids.to_vec();
        for class in classes {
            let found = if left.is_empty() { Vec::new() } else { self.read_class(class, &left, rank)? };
            left.retain(|id| !found.contains(id));
        }
        if !left.is_empty() {
            self.unreadable.insert(model.name.clone());
        }
        Ok(())
    }

    fn read_class(&mut self, model: &'a Model, ids: &[i64], rank: Rank) -> Result<Vec<i64>> {
        let (application, shape) = (self.application, self.shape(model)?);
        let (mut plain, mut held, mut mapped) = (Vec::new(), Vec::new(), Vec::new());
        for field in &shape.fields {
            let Some(target) = application.target(field) else {
                plain.extend((!field.kind.is_relation()).then_some(field));
                continue;
            };
            match self.scope.follows(model, field, target, rank) {
                Follow::Never => {}
                follow if is_mapped(field) && field.kind != FieldKind::ManyToMany => {
                    mapped.push((field, target, follow))
                }
                follow => held.push((field, target, follow)),
            }
        }
        // A whole reference would bring its record's name along, which may be encrypted.
        let key_of = |field: &Field| format!("{}{}", field.name, if field.kind.is_reference() { ".id" } else { "" });
        let keys = plain.iter().copied().chain(held.iter().map(|(field, ..)| *field)).map(|field| key_of(field));
        let search =
            Search { with_archived: true, ..Search::of(keys.chain(["id".to_owned()])) }.filter("id", "in", ids);
        let rows = self.reader.search_all(&model.full_name, &search)?;
        let found = ids_in(&rows);
        let has_enough = rank == Rank::Referred && self.ranks.len() > ENOUGH;

        for mut row in rows {
            let Some(id) = row.get("id").and_then(Json::as_i64) else { continue };
            let key = (model.root.clone(), id);
            let mut values: Record = plain.iter().filter_map(|field| row.swap_remove_entry(&field.name)).collect();
            self.read_custom_fields(model, &shape, &mut values);
            for &(field, target, follow) in &held {
                let Some(value) = row.swap_remove(&key_of(field)) else { continue };
                let members = ids_of(&value);
                if follow == Follow::IfShort && !members.is_empty() && (has_enough || members.len() > SHORT) {
                    self.cut.insert(format!("{}.{}", model.name, field.name));
                    self.thinned.push((key.clone(), field.name.clone(), target.root.clone()));
                } else {
                    self.want(target, members.iter().copied(), if is_owned(field) { rank } else { Rank::Referred });
                }
                values.insert(field.name.clone(), if field.kind.is_reference() { value } else { members.into() });
            }
            let (version, part) = (row.get("version").and_then(Json::as_i64).unwrap_or(0), self.scope.part_of(model));
            let record =
                PulledRecord { model: model.full_name.clone(), id, version, values, members: Vec::new(), part };
            self.records.insert(key, record);
        }
        for (field, target, follow) in mapped.into_iter().filter(|_| !found.is_empty()) {
            let mut members = match field.mapped_by.as_deref() {
                _ if !self.readable.contains(&target.full_name) => {
                    self.unreadable.insert(target.name.clone());
                    continue;
                }
                Some(back) if follow == Follow::Always || !has_enough => self.members(target, back, &found, follow)?,
                _ => HashMap::new(),
            };
            for id in &found {
                let Some(members) = members.remove(id) else {
                    self.cut.insert(format!("{}.{}", model.name, field.name));
                    continue;
                };
                self.want(target, members.iter().copied(), if is_owned(field) { rank } else { Rank::Referred });
                if let Some(record) = self.records.get_mut(&(model.root.clone(), *id)) {
                    record.members.push((field.name.clone(), members));
                }
            }
        }
        Ok(found)
    }

    fn read_custom_fields(&mut self, model: &'a Model, shape: &Shape, values: &mut Record) {
        let application = self.application;
        for (holder, value) in values.iter_mut().filter(|(name, _)| model.field(name).is_some_and(|it| it.json)) {
            let Some(mut custom) = value.as_str().and_then(|text| serde_json::from_str::<Record>(text).ok()) else {
                continue;
            };
            let count = custom.len();
            custom.retain(|name, _| !shape.custom_secrets.iter().any(|(own, secret)| own == holder && secret == name));
            for (name, held) in custom.iter().filter(|_| matches!(self.scope, Scope::Records)).collect::<Vec<_>>() {
                let field = model.custom_field(&format!("{holder}.{name}"));
                if let Some(target) = field.and_then(|field| application.target(field)) {
                    self.want(target, ids_of(held), Rank::Referred);
                }
            }
            if custom.len() < count {
                *value = Json::Object(custom).to_string().into();
            }
        }
    }

    /// By owner, the records whose field `back` refers to it. An owner that has too many is left out.
    fn members(&self, model: &Model, back: &str, owners: &[i64], follow: Follow) -> Result<HashMap<i64, Vec<i64>>> {
        let path = format!("{back}.id");
        let search = every(&[&path]).filter(&path, "in", owners);
        let total = self.reader.count(&model.full_name, &search)? as usize;
        if follow == Follow::IfShort && total > SHORT * owners.len().min(10) {
            let (some, others) = owners.split_at(owners.len() / 2);
            let mut members = HashMap::new();
            for half in [some, others].into_iter().filter(|_| owners.len() > 1) {
                members.extend(self.members(model, back, half, follow)?);
            }
            return Ok(members);
        }
        if total > MAX_RECORDS {
            return Err(PullError::TooLarge(format!("The pull would bring {total} of {}. Ask for fewer.", model.name)));
        }
        let mut members: HashMap<i64, Vec<i64>> = owners.iter().map(|id| (*id, Vec::new())).collect();
        for row in if total == 0 { Vec::new() } else { self.reader.search_all(&model.full_name, &search)? } {
            if let Some(list) = row.get(&path).and_then(Json::as_i64).and_then(|owner| members.get_mut(&owner)) {
                list.extend(row.get("id").and_then(Json::as_i64));
            }
        }
        members.retain(|_, list| follow == Follow::Always || list.len() <= SHORT);
        Ok(members)
    }

    fn shape(&mut self, model: &Model) -> Result<Rc<Shape>> {
        if let Some(shape) = self.shapes.get(&model.full_name) {
            return Ok(Rc::clone(shape));
        }
        let shape = Rc::new(Shape::of(self.reader, model)?);
        self.shapes.insert(model.full_name.clone(), Rc::clone(&shape));
        Ok(shape)
    }
}

/// Archived records too.
pub(super) fn every(fields: &[&str]) -> Search {
    Search { with_archived: true, ..Search::of(fields.iter().copied()) }
}

fn ids_in(rows: &[Object]) -> Vec<i64> {
    rows.iter().filter_map(|row| row.get("id")?.as_i64()).collect()
}

/// Of an id, a reference or a list of either.
pub(super) fn ids_of(value: &Json) -> Vec<i64> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().filter_map(|item| item.get("id").unwrap_or(item).as_i64()).collect()
}

/// `getActiveCompany` reads `activeCompany`.
fn property_of(name: &str) -> String {
    let mut letters = name.strip_prefix("get").unwrap_or(name).chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
