//! A server refuses a whole agent or skill for one key that it does not know, so a bundle carries none.

use greenroom_project::Skill;
use greenroom_project::editing::to_yaml;
use greenroom_source::yaml::{Entry, Kind};
use greenroom_source::{SourceFile, front_matter};

/// Greenroom's own keys. Any other that the server does not know is a mistake, and may have meant a restriction, so it
/// stays for the server to refuse.
const OWN_AGENT_KEYS: [&str; 3] = ["description", "useActions", "workflow"];

/// The entry as a server takes it, and a sentence on what it lost. The rest of the file stays as it was written.
pub(super) fn for_server(name: &str, contents: Vec<u8>) -> (Vec<u8>, Option<String>) {
    let stripped = str::from_utf8(&contents).ok().and_then(|text| without_refused_keys(name, text));
    stripped.map_or((contents, None), |(text, sentence)| (text.into_bytes(), Some(sentence)))
}

fn without_refused_keys(name: &str, text: &str) -> Option<(String, String)> {
    let is_refused = match name.split('/').collect::<Vec<_>>()[..] {
        ["agents", file] if file.to_lowercase().ends_with(".md") => is_refused_of_agent,
        ["skills", _, "SKILL.md"] => is_refused_of_skill,
        _ => return None,
    };
    let file = SourceFile::detached(name, text);
    let header = front_matter(&file).ok()?.header?;
    let entries = header.as_map()?;
    // A skill that no model may choose must not reach the server as an enabled one.
    let is_withheld =
        |entry: &&Entry| entry.key.value == Skill::WITHHELD_KEY && entry.value.kind != Kind::Boolean(false);
    let withheld = entries.iter().find(is_withheld).filter(|_| name.starts_with("skills/"));
    let is_dropped = |entry: &Entry| is_refused(entry) || withheld.is_some() && entry.key.value == "isEnabled";
    let keys: Vec<_> = entries.iter().filter(|it| is_refused(it)).map(|it| format!("`{}`", it.key.value)).collect();
    if keys.is_empty() {
        return None;
    }
    let mut kept = header.to_json();
    let values = kept.as_object_mut()?;
    values.retain(|key, _| !header.entry(key).is_some_and(is_dropped));
    values.extend(withheld.map(|_| ("isEnabled".to_owned(), false.into())));

    let line_of = |offset: usize| file.line_range(file.position(offset).line).start;
    let body = front_matter(&file).ok()?.body.range().start;
    let closing = line_of(body.saturating_sub(1));
    let starts: Vec<usize> =
        entries.iter().map(|entry| line_of(entry.key.span.range().start)).chain([closing]).collect();
    let mut edited = text.get(..starts[0])?.to_owned();
    for (entry, lines) in entries.iter().zip(starts.windows(2)) {
        edited.extend(text.get(lines[0]..lines[1]).filter(|_| !is_dropped(entry)));
    }
    edited.extend(withheld.map(|_| format!("isEnabled: false{}", file.line_ending())));
    edited.push_str(&text[closing..]);
    // Lines do not tell the keys of `{a: 1, b: 2}` apart, and an anchor may have gone with its key.
    let reread = front_matter(&SourceFile::detached(name, edited.as_str())).ok().and_then(|parts| parts.header);
    if reread.is_none_or(|header| header.to_json() != kept) {
        edited = format!("---\n{}---\n{}", to_yaml(&kept).ok()?, &text[body..]);
    }
    let disabled = if withheld.is_some() { "; the skill is exported disabled" } else { "" };
    Some((edited, format!("{} of {name}, which a server refuses{disabled}", keys.join(", "))))
}

fn is_refused_of_agent(Entry { key, value }: &Entry) -> bool {
    let says_workflow = value.as_text().is_some_and(|text| text.eq_ignore_ascii_case("workflow"));
    OWN_AGENT_KEYS.contains(&key.as_str()) || ["kind", "audience"].contains(&key.as_str()) && says_workflow
}

fn is_refused_of_skill(Entry { key, .. }: &Entry) -> bool {
    Skill::is_foreign_key(key)
}
