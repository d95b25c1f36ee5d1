//! `SKILL.md`: the Agent Skills standard's front matter, with Axelor's keys, and the instructions.

use std::sync::Arc;

use greenroom_source::yaml::{Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Span, Spanned, front_matter};

use super::Skill;

const KEYS: [&str; 11] = [
    "name",
    "title",
    "description",
    "isEnabled",
    "agents",
    "code",
    "format",
    "license",
    "compatibility",
    "metadata",
    "allowed-tools",
];
const MAX_NAME: usize = 64;
const MAX_DESCRIPTION: usize = 1024;

#[derive(Default)]
pub(super) struct Header {
    pub(super) title: Option<String>,
    pub(super) description: String,
    pub(super) body: String,
    pub(super) disabled: bool,
    pub(super) agents: Vec<Spanned<String>>,
}

impl Skill {
    /// The key by which other assistants keep a skill from their models.
    pub const WITHHELD_KEY: &str = "disable-model-invocation";

    /// Whether Axelor does not know this key of `SKILL.md`, and it is no misspelling of `isEnabled`.
    pub fn is_foreign_key(key: &str) -> bool {
        key == Self::WITHHELD_KEY || !KEYS.contains(&key) && !is_about_enabling(key)
    }
}

fn is_about_enabling(key: &str) -> bool {
    ["enab", "disab"].iter().any(|stem| key.to_lowercase().contains(stem))
}

/// An error among the diagnostics refuses the skill; what only other tools would mind is a warning.
pub(super) fn read(file: &Arc<SourceFile>, folder_name: &str) -> (Header, Vec<Diagnostic>) {
    let parts = match front_matter(file) {
        Ok(parts) => parts,
        Err(diagnostic) => return (Header::default(), vec![diagnostic]),
    };
    let mut reader = Reader::new();
    let mut header = Header { body: parts.body.text().trim().replace("\r\n", "\n"), ..Header::default() };
    if let Some(node) = &parts.header {
        header.fill(&mut reader, node);
    }
    let given = |key: &str| parts.header.as_ref()?.get(key);
    let name = ["name", "code"].into_iter().find_map(given);
    check_name(&mut reader, name, folder_name, file.start());
    if header.description.is_empty() && !reader.has_errors() {
        let message = "the skill has no description, by which an agent would choose it";
        let help = "open the file with `description:` between two `---` lines";
        reader.report(Diagnostic::warning("missing_description", file.start(), message).help(help));
    }
    (header, reader.finish())
}

impl Header {
    fn fill(&mut self, reader: &mut Reader, node: &Node) {
        for entry in reader.map(node, "the front matter").unwrap_or_default() {
            let (key, value) = (entry.key.as_str(), &entry.value);
            match key {
                Skill::WITHHELD_KEY => self.disabled |= reader.boolean(value, &format!("`{key}`")) != Some(false),
                _ if !KEYS.contains(&key) => reader.report(unknown_key(&entry.key)),
                _ if value.is_null() => {}
                "title" => self.title = reader.text(value, "`title`").map(|title| title.value),
                "description" => self.description = description(reader, value),
                "isEnabled" => self.disabled |= reader.boolean(value, "`isEnabled`") != Some(true),
                "agents" => self.agents = reader.texts(value, "`agents`"),
                _ => {}
            }
        }
    }
}

/// One that looks meant to disable the skill is an error, so that a typo cannot leave it available to agents.
fn unknown_key(key: &Spanned<String>) -> Diagnostic {
    let message = format!("a skill has no key `{}`", key.value);
    if is_about_enabling(key) {
        return Diagnostic::error("unknown_key", key.span.clone(), message)
            .help("write `isEnabled: false` to disable a skill");
    }
    Diagnostic::warning("unknown_key", key.span.clone(), message)
        .help("Axelor refuses a key that it does not know; move it under `metadata`")
        .suggest(key, KEYS)
}

fn description(reader: &mut Reader, node: &Node) -> String {
    let Some(text) = reader.text(node, "`description`") else { return String::new() };
    let length = text.trim().chars().count();
    if length > MAX_DESCRIPTION {
        let message =
            format!("the description has {length} characters, and the Agent Skills standard allows {MAX_DESCRIPTION}");
        reader.report(
            Diagnostic::warning("long_description", text.span.clone(), message)
                .help("move the detail into the instructions"),
        );
    }
    text.trim().to_owned()
}

fn check_name(reader: &mut Reader, written: Option<&Node>, folder_name: &str, start: Span) {
    let written = written.filter(|node| !node.is_null()).and_then(|node| reader.text(node, "`name`"));
    if let Some(name) = written.as_ref().filter(|name| name.value != folder_name) {
        let message = format!("the skill goes by its folder's name, `{folder_name}`, not `{}`", name.value);
        let mismatch = Diagnostic::warning("skill_name", name.span.clone(), message).help("give both the same name");
        reader.report(mismatch.fix(format!("Change to {folder_name}"), &name.span, folder_name));
    }
    if !is_standard_name(folder_name) {
        let message = format!("the Agent Skills standard would reject the name `{folder_name}`");
        let help = format!("use up to {MAX_NAME} lower-case letters and digits, with single hyphens between them");
        reader.report(Diagnostic::warning("skill_name", written.map_or(start, |name| name.span), message).help(help));
    }
}

fn is_standard_name(name: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() && !c.is_uppercase());
    name.chars().count() <= MAX_NAME && name.split('-').all(is_word)
}
