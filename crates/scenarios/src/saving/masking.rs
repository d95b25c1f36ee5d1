//! Keeping the people in pulled records out of a file that git tracks.
//!
//! A value gets the same mask wherever it appears, in a message too, so that the scenario still passes.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use greenroom_access::{Personal, RIGHTS_MODELS, USER_MODEL, describes_people, personal};
use greenroom_actions::ActionError;
use greenroom_application::{Application, FieldKind, Model};
use greenroom_store::{Reads, Record, Records};
use regex::Regex;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::given::model_key;

/// Personal data that can be recognised in any text, such as a note.
static IN_TEXT: LazyLock<Vec<(Personal, Regex)>> = LazyLock::new(|| {
    let patterns = [
        (Personal::Email, r"[\w.%+'-]+@[\w-]+(?:\.[\w-]+)+"),
        (Personal::Bank, r"\b[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\b"),
        (
            Personal::Phone,
            r"\+[0-9][0-9 .()-]{6,}[0-9]|\b0[0-9](?:[ .]?[0-9]){8,9}\b|\(?\b[0-9]{3}\)?[ -][0-9]{3}-[0-9]{4}\b",
        ),
    ];
    patterns.into_iter().filter_map(|(kind, pattern)| Some((kind, Regex::new(pattern).ok()?))).collect()
});

/// Their values are logins, codes and the names of definitions, which a person's name may happen to equal.
const IDENTIFIERS: [&str; 12] =
    ["as", "agent", "run", "skip", "skipped", "code", "status", "effect", "kind", "source", "action", "answers"];

#[derive(Serialize, TS)]
pub struct PulledData {
    pub servers: Vec<String>,
    /// How many pulled records the test includes.
    pub records: usize,
    /// How many different values are masked.
    pub masked: usize,
}

/// What a run met of pulled records.
#[derive(Default)]
pub(super) struct Pulled {
    /// The server of each, by the model's key in a scenario and the id.
    servers: HashMap<(String, i64), String>,
    values: BTreeSet<(Personal, String)>,
    /// The keys of the models whose names are no one's, and are looked up.
    rights: HashSet<String>,
}

struct Mask {
    kind: Personal,
    value: String,
    mask: String,
}

impl Pulled {
    /// A value that `data/` has too is in git already.
    pub(super) fn among(
        application: &Application,
        (before, fresh): (Records, Records),
        reads: &Reads,
        givens: &[Record],
    ) -> Result<Self, ActionError> {
        let laid = givens.iter().flat_map(ids_in);
        let met: BTreeSet<_> = reads.records.iter().cloned().chain(laid).collect();
        let rights = RIGHTS_MODELS.iter().filter(|name| **name != USER_MODEL).filter_map(|it| application.model(it));
        let mut pulled =
            Self { rights: rights.map(|model| model_key(application, model).to_owned()).collect(), ..Self::default() };
        for (name, id) in met {
            let Some(model) = application.model(&name) else { continue };
            let Some(((server, _), row)) = before.origin(model, id)?.zip(before.row(model, id)?) else { continue };
            pulled.servers.insert((model_key(application, model).to_owned(), id), server);
            pulled.note_values(model, &row, &fresh.row(model, id)?.unwrap_or_default());
        }
        Ok(pulled)
    }

    fn note_values(&mut self, model: &Model, row: &Record, known: &Record) {
        let is_of_person = describes_people(model);
        for field in model.fields().filter(|field| field.kind == FieldKind::String && field.selection.is_none()) {
            let name = &field.name;
            let Some(text) = row.get(name).filter(|it| known.get(name) != Some(it)).and_then(Value::as_str) else {
                continue;
            };
            if field.json {
                let custom: Record = serde_json::from_str(text).unwrap_or_default();
                for (key, value) in custom {
                    value.as_str().into_iter().for_each(|text| self.note(personal(&key, is_of_person), text));
                }
            } else {
                let is_title = is_of_person && model.name_field.as_ref() == Some(name) && field.sequence.is_none();
                self.note(personal(name, is_of_person).or(is_title.then_some(Personal::Name)), text);
            }
        }
    }

    fn note(&mut self, kind: Option<Personal>, text: &str) {
        for (kind, pattern) in IN_TEXT.iter() {
            self.values.extend(pattern.find_iter(text).map(|found| (*kind, found.as_str().to_owned())));
        }
        let text = text.trim();
        let fits = |kind: &Personal| match kind {
            Personal::Name => text.chars().count() > 1,
            Personal::Email => text.contains('@'),
            Personal::Phone | Personal::Bank => text.chars().count() > 3,
        };
        self.values.extend(kind.filter(fits).map(|kind| (kind, text.to_owned())));
    }

    /// Masks the scenario unless `unmasked`. None if it holds nothing that was pulled.
    pub(super) fn apply(&self, scenario: &mut Record, unmasked: bool) -> Option<PulledData> {
        let laid = scenario.get("given").and_then(Value::as_object).into_iter().flat_map(ids_in);
        let records = laid.collect::<HashSet<_>>().iter().filter(|key| self.servers.contains_key(key)).count();
        let (masks, mut used) = (self.masks(), HashSet::new());
        let mut masked = scenario.clone();
        masked.iter_mut().for_each(|(key, value)| self.mask_entry(key, value, &masks, &mut used));
        if !unmasked {
            *scenario = masked;
        }
        let servers: BTreeSet<_> = self.servers.values().cloned().collect();
        let masked = if unmasked { 0 } else { used.len() };
        (records > 0 || !used.is_empty()).then(|| PulledData {
            servers: servers.into_iter().collect(),
            records,
            masked,
        })
    }

    pub(super) fn masked(&self, text: &str) -> String {
        replaced(text, &self.masks(), true, &mut HashSet::new())
    }

    fn mask_entry(&self, key: &str, value: &mut Value, masks: &[Mask], used: &mut HashSet<usize>) {
        match value {
            _ if self.rights.contains(key) => {}
            Value::String(text) => *text = replaced(text, masks, !IDENTIFIERS.contains(&key), used),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_entry(key, item, masks, used)),
            Value::Object(entries) => entries.iter_mut().for_each(|(key, it)| self.mask_entry(key, it, masks, used)),
            _ => {}
        }
    }

    /// The longest value first. A full name is masked through its parts, so the application computes the same again.
    fn masks(&self) -> Vec<Mask> {
        let mut values: Vec<_> = self.values.iter().collect();
        values.sort_by_key(|(kind, value)| (value.len(), *kind == Personal::Name));
        let (mut masks, mut numbers, mut seen) = (Vec::<Mask>::new(), HashMap::new(), HashSet::new());
        for (kind, value) in values.into_iter().filter(|(_, value)| seen.insert(value.as_str())) {
            let mut next = || *numbers.entry(*kind as u8).and_modify(|number| *number += 1).or_insert(1_usize);
            let mask = match kind {
                Personal::Name => match replaced(value, &masks, true, &mut HashSet::new()) {
                    same if same == *value => format!("Name{}", next()),
                    composed => other_words_masked(&composed, next),
                },
                Personal::Email => format!("person{}@example.com", next()),
                Personal::Phone => format!("+1555{:07}", 100 + next()),
                Personal::Bank => bank_detail(value, next()),
            };
            for recased in [str::to_uppercase, str::to_lowercase] {
                if recased(value) != *value && value.len() > 4 {
                    masks.insert(0, Mask { kind: *kind, value: recased(value), mask: recased(&mask) });
                }
            }
            masks.insert(0, Mask { kind: *kind, value: value.clone(), mask });
        }
        masks
    }
}

fn ids_in(given: &Record) -> impl Iterator<Item = (String, i64)> {
    given.iter().flat_map(|(model, records)| {
        let ids = records.as_array().into_iter().flatten().filter_map(|record| record["id"].as_i64());
        ids.map(move |id| (model.clone(), id))
    })
}

/// Replaces whole words and numbers only.
fn replaced(text: &str, masks: &[Mask], with_names: bool, used: &mut HashSet<usize>) -> String {
    let mut text = text.to_owned();
    for (index, Mask { kind, value, mask }) in masks.iter().enumerate() {
        if *kind == Personal::Name && !with_names || !text.contains(value.as_str()) {
            continue;
        }
        let (mut result, mut end) = (String::new(), 0);
        for (start, _) in text.match_indices(value.as_str()) {
            let rest = &text[start + value.len()..];
            let is_fraction = rest.strip_prefix('.').is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()));
            if !text[..start].ends_with(char::is_alphanumeric)
                && !rest.starts_with(char::is_alphanumeric)
                && !is_fraction
            {
                result.extend([&text[end..start], mask.as_str()]);
                end = start + value.len();
                used.insert(index);
            }
        }
        text = result + &text[end..];
    }
    text
}

/// A mask has a digit, and so has a code such as `P0001`. Any other word may be a name.
fn other_words_masked(text: &str, mut next: impl FnMut() -> usize) -> String {
    let word = |word: &str| {
        let is_name = word.contains(char::is_alphabetic) && !word.contains(|letter: char| letter.is_ascii_digit());
        if is_name { format!("Name{}{}", next(), &word[word.trim_end().len()..]) } else { word.to_owned() }
    };
    text.split_inclusive(char::is_whitespace).map(word).collect()
}

/// Of the same length. An IBAN keeps its country and gets right check digits, since applications test those.
fn bank_detail(value: &str, number: usize) -> String {
    let plain: String = value.chars().filter(char::is_ascii_alphanumeric).collect();
    let is_iban = plain.len() >= 15 && plain.bytes().take(2).all(|letter| letter.is_ascii_uppercase());
    if !is_iban {
        return format!("9{number:0width$}", width = plain.len().saturating_sub(1));
    }
    let (country, account) = (&plain[..2], format!("{number:0width$}", width = plain.len() - 4));
    let digits = account.chars().chain(country.chars()).chain("00".chars()).filter_map(|letter| letter.to_digit(36));
    let rest = digits.fold(0, |rest, digit| (rest * if digit > 9 { 100 } else { 10 } + digit) % 97);
    format!("{country}{:02}{account}", 98 - rest)
}
