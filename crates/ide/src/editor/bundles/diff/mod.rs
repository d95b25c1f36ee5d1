//! What deploying the workspace would change on a server, worked out from the bundle that the server gave.

mod agents;
mod side;
mod skills;

use std::collections::BTreeSet;

use greenroom_actions::{ActionError, ActionId};
use greenroom_project::Context;
use greenroom_project::editing::refusal;
use greenroom_source::read_bytes;
use serde::Serialize;
use ts_rs::TS;

use super::archive::{self, Entries};
use super::{BundleParams, layout, server_keys};
use side::Side;

type Record = serde_json::Map<String, serde_json::Value>;

pub const DIFF_BUNDLE: ActionId<BundleParams, BundleDiff> = ActionId::new("bundle/diff");

#[derive(Default, Serialize, TS)]
pub struct BundleDiff {
    /// What someone could do, or see, that they cannot today. Each is a sentence.
    pub gained: Vec<String>,
    pub lost: Vec<String>,
    pub changes: Vec<DeployedChange>,
    /// What could not be compared.
    pub notes: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct DeployedChange {
    pub kind: DeployedKind,
    pub name: String,
    pub change: Deployed,
    pub details: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DeployedKind {
    Agent,
    Skill,
    Procedure,
    Guard,
    File,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Deployed {
    Added,
    Changed,
    Removed,
    /// A bundle deletes no skill and no agent, so it stays there.
    OnlyOnServer,
}

pub(super) fn diff(cx: &Context, BundleParams { file }: BundleParams) -> Result<BundleDiff, ActionError> {
    let snapshot = cx.snapshot();
    let on_server = layout::from_their_top(archive::read(&snapshot.root.join(file))?)?;
    let mut exported = Entries::new();
    for (name, path) in layout::sources(snapshot)?.0 {
        let contents = read_bytes(&snapshot.root, &path).map_err(|problem| refusal(&problem))?;
        let contents = server_keys::for_server(&name, contents).0;
        exported.insert(name, contents);
    }
    let mut diff = BundleDiff::default();
    let before = Side::read(&on_server, "the server's", &mut diff.notes);
    let own = Side::read(&exported, "the workspace's", &mut diff.notes);
    skills::compare(&before, &own, &mut diff);
    agents::compare(&before, &own, &snapshot.application, &mut diff);
    compare_files(&on_server, &exported, &mut diff);
    diff.changes.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
    Ok(diff)
}

impl BundleDiff {
    /// One that both sides have counts only with details.
    fn note(&mut self, kind: DeployedKind, name: &str, (on_server, is_here): (bool, bool), details: Vec<String>) {
        let change = match (on_server, is_here) {
            (false, _) => Deployed::Added,
            (_, false) if [DeployedKind::Procedure, DeployedKind::Guard].contains(&kind) => Deployed::Removed,
            (_, false) => Deployed::OnlyOnServer,
            _ if details.is_empty() => return,
            _ => Deployed::Changed,
        };
        self.changes.push(DeployedChange { kind, name: name.to_owned(), change, details });
    }
}

/// What is neither a skill's nor an agent's. No text of these is shown: a provider's holds a key.
fn compare_files(on_server: &Entries, exported: &Entries, diff: &mut BundleDiff) {
    let is_told = |name: &str| name.starts_with("agents/") || side::skill_file(name).is_some();
    for name in names(on_server.keys(), exported.keys()).into_iter().filter(|name| !is_told(name)) {
        let (before, after) = (on_server.get(name), exported.get(name));
        let differs = before.zip(after).is_some_and(|(before, after)| !side::is_same(name, before, after));
        let details = Vec::from_iter(differs.then(|| "its contents".to_owned()));
        diff.note(DeployedKind::File, name, (before.is_some(), after.is_some()), details);
        if name.starts_with("roles/") && after.is_some() && (differs || before.is_none()) {
            diff.gained.push(format!("{name} defines a role anew: read what it grants."));
        }
    }
}

fn names<'a>(some: impl Iterator<Item = &'a String>, others: impl Iterator<Item = &'a String>) -> BTreeSet<&'a str> {
    some.chain(others).map(String::as_str).collect()
}
