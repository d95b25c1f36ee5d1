//! The Axelor modules that a build takes as jars. Gradle files are programs, so only the usual spellings are found.

use std::sync::Arc;

use greenroom_source::{SourceFile, Span};

/// The platform itself is in the group `com.axelor`, without the dot.
const GROUP_PREFIX: &str = "com.axelor.";

/// A line that starts so names nothing that the application runs with.
const IGNORED_STARTS: [&str; 7] = ["//", "/*", "*", "#", "test", "exclude", "classpath"];

#[derive(Clone)]
pub(super) struct Dependency {
    pub(super) group: String,
    pub(super) name: String,
    pub(super) version: Option<String>,
    /// The line of the checkout that calls for it.
    pub(super) span: Span,
}

impl Dependency {
    pub(super) fn new(group: &str, name: &str, version: Option<&str>, span: Span) -> Option<Self> {
        // Each becomes part of a path, and of a command that the user is shown.
        let is_plain = |text: &str| {
            text.starts_with(|first: char| first.is_ascii_alphanumeric())
                && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
        };
        let version = version.filter(|version| is_plain(version)).map(str::to_owned);
        (group.starts_with(GROUP_PREFIX) && is_plain(group) && is_plain(name) && !name.contains('.')).then(|| Self {
            group: group.to_owned(),
            name: name.to_owned(),
            version,
            span,
        })
    }

    fn rank(&self) -> Vec<u64> {
        self.version.iter().flat_map(|version| version.split(['.', '-'])).map_while(|part| part.parse().ok()).collect()
    }
}

pub(super) fn is_build_file(name: &str) -> bool {
    name == "gradle.properties" || [".gradle", ".gradle.kts", ".versions.toml"].iter().any(|end| name.ends_with(end))
}

/// Each once, at the highest version named, which is the one that Gradle takes.
pub(super) fn dependencies(files: &[Arc<SourceFile>]) -> Vec<Dependency> {
    let mut found: Vec<Dependency> = Vec::new();
    for file in files.iter().filter(|file| file.text().contains(GROUP_PREFIX)) {
        let mut start = 0;
        for line in file.text().split_inclusive('\n') {
            let first = start + line.len() - line.trim_start().len();
            let span = file.span(first..first + line.trim().len());
            start += line.len();
            let value_of = |name: &str| std::iter::once(file).chain(files).find_map(|file| assigned(file.text(), name));
            let Some(named) = dependency(line.trim(), span, value_of) else { continue };
            match found.iter_mut().find(|known| known.name == named.name) {
                Some(known) if known.rank() < named.rank() => *known = named,
                Some(_) => {}
                None => found.push(named),
            }
        }
    }
    found
}

/// `'group:name:1.0'`, `group: 'group', name: 'name', version: '1.0'`, or a version catalogue's entry.
fn dependency<'a>(line: &'a str, span: Span, value_of: impl Fn(&str) -> Option<&'a str>) -> Option<Dependency> {
    if IGNORED_STARTS.iter().any(|start| line.starts_with(start)) {
        return None;
    }
    let quoted = line.split(['"', '\'']).skip(1).step_by(2);
    // A Java package is spelt like a group.
    let is_start = |text: &str| text.starts_with(GROUP_PREFIX) && (text.contains(':') || line.contains("group"));
    let mut parts = quoted.skip_while(|text| !is_start(text)).flat_map(|text| text.split(':'));
    let (group, name) = (parts.next()?, parts.next()?);
    let version = parts.next().and_then(|version| match version.strip_prefix('$') {
        Some(variable) => value_of(variable.trim_matches(['{', '}']).rsplit('.').next()?),
        None if line.contains("version.ref") => value_of(version),
        None => Some(version),
    });
    Dependency::new(group, name, version, span)
}

/// The plain value in `name = 1.0`, `def name = '1.0'` or `ext.name = "1.0"`.
pub(super) fn assigned<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.lines().filter_map(|line| line.split_once('=')).find_map(|(target, value)| {
        let value = value.split(['"', '\'']).nth(1).unwrap_or(value).trim();
        let is_comment = target.trim_start().starts_with(['#', '/']);
        (!is_comment && target.trim().rsplit([' ', '.']).next() == Some(name) && !value.contains(':')).then_some(value)
    })
}
