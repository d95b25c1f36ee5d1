//! The definitions in a bundle's entries, free of layout and comments.

use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_access::{Agent, Policy};
use greenroom_source::{Diagnostic, SourceFile, front_matter, yaml};
use serde_json::Value;

use super::super::archive::Entries;
use super::Record;

#[derive(Default)]
pub(super) struct Side<'e> {
    pub(super) skills: BTreeMap<String, Skill<'e>>,
    pub(super) agents: BTreeMap<String, (Agent, Document)>,
    /// None for one that is not active.
    pub(super) policies: BTreeMap<String, Option<Policy>>,
}

#[derive(Default)]
pub(super) struct Skill<'e> {
    pub(super) document: Document,
    /// None where the file cannot be parsed.
    pub(super) procedures: Option<Record>,
    pub(super) files: BTreeMap<String, &'e [u8]>,
}

/// Front matter and instructions.
#[derive(Default)]
pub(super) struct Document {
    pub(super) header: Record,
    body: String,
}

impl<'e> Side<'e> {
    /// `whose` starts a note on a file that cannot be parsed.
    pub(super) fn read(entries: &'e Entries, whose: &str, notes: &mut Vec<String>) -> Self {
        let mut side = Self::default();
        for (name, contents) in entries {
            if let Err(problem) = side.add(entries, name, contents) {
                let line = problem.span.location().line;
                notes.push(format!("The comparison leaves out {whose} {name}: {} (line {line}).", problem.message));
            }
        }
        side
    }

    fn add(&mut self, entries: &Entries, name: &str, contents: &'e [u8]) -> Result<(), Diagnostic> {
        if let Some((skill, inside)) = skill_file(name) {
            if !entries.contains_key(&format!("skills/{skill}/SKILL.md")) {
                return Ok(());
            }
            let new = || Skill { procedures: Some(Record::new()), ..Skill::default() };
            let skill = self.skills.entry(skill.to_owned()).or_insert_with(new);
            match inside {
                "SKILL.md" => skill.document = Document::read(&file(name, contents))?,
                "procedures.yaml" => {
                    skill.procedures = None;
                    skill.procedures = Some(object(yaml::parse(&file(name, contents))?.to_json()));
                }
                _ => drop(skill.files.insert(inside.to_owned(), contents)),
            }
        } else if name.starts_with("agents/") && name.ends_with(".md") {
            let file = file(name, contents);
            let document = Document::read(&file)?;
            // A server's agent may have keys that Greenroom does not know.
            let agent = Agent::read_as_far_as_possible(&file).0;
            self.agents.extend(agent.map(|agent| (agent.code.clone(), (agent, document))));
        } else if name.starts_with("governance/policies/") {
            let (policy, problems) = Policy::read(&file(name, contents));
            problems.into_iter().find(Diagnostic::is_error).map_or(Ok(()), Err)?;
            self.policies.insert(name.to_owned(), policy);
        }
        Ok(())
    }
}

impl Document {
    fn read(file: &Arc<SourceFile>) -> Result<Self, Diagnostic> {
        let parts = front_matter(file)?;
        let header = parts.header.map(|header| object(header.to_json())).unwrap_or_default();
        Ok(Self { header, body: parts.body.text().trim().replace("\r\n", "\n") })
    }

    /// Without the keys that are reported as rights.
    pub(super) fn differences(&self, after: &Self, told: &[&str]) -> Vec<String> {
        let mut details = differing_keys(&self.header, &after.header, told);
        details.extend((self.body != after.body).then(|| "its instructions".to_owned()));
        details
    }
}

pub(super) fn differing_keys(before: &Record, after: &Record, told: &[&str]) -> Vec<String> {
    let keys = super::names(before.keys(), after.keys()).into_iter().filter(|key| !told.contains(key));
    let short = |value: &Value| match value {
        Value::Null => Some("nothing".to_owned()),
        Value::Array(_) | Value::Object(_) => None,
        _ => Some(value.to_string()).filter(|text| text.len() <= 60),
    };
    let detail = |key: &str| {
        let [was, is] = [before, after].map(|side| side.get(key).unwrap_or(&Value::Null));
        let is_same = was == is || was.as_str().zip(is.as_str()).is_some_and(|(was, is)| was.trim() == is.trim());
        (!is_same).then(|| match short(was).zip(short(is)) {
            Some((was, is)) => format!("`{key}`, from {was} to {is}"),
            None => format!("`{key}`"),
        })
    };
    keys.filter_map(detail).collect()
}

/// The skill, and the path in its folder.
pub(super) fn skill_file(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix("skills/")?.split_once('/').filter(|(_, inside)| *inside != "playbooks.yaml")
}

/// YAML and JSON are compared by value, and any other text whatever ends its lines.
pub(super) fn is_same(name: &str, one: &[u8], other: &[u8]) -> bool {
    let value = |contents| yaml::parse(&file(name, contents)).ok().map(|node| node.to_json());
    let is_data = [".yaml", ".yml", ".json"].iter().any(|ending| name.ends_with(ending));
    let texts = str::from_utf8(one).ok().zip(str::from_utf8(other).ok());
    one == other
        || texts.is_some_and(|(one, other)| one.trim_end().lines().eq(other.trim_end().lines()))
        || is_data && value(one).is_some_and(|one| Some(one) == value(other))
}

fn file(name: &str, contents: &[u8]) -> Arc<SourceFile> {
    SourceFile::detached(name, String::from_utf8_lossy(contents).trim_start_matches('\u{feff}'))
}

pub(super) fn object(value: Value) -> Record {
    if let Value::Object(entries) = value { entries } else { Record::new() }
}
