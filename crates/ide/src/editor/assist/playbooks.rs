//! The words of `playbooks.yaml`: tasks, skills, and the sources of a call's values.

use greenroom_project::Snapshot;
use greenroom_source::yaml::{Entry, Node};

use super::cursor::{Cursor, ITEM};
use super::{Completions, Word};

const LINE_SOURCES: [(&str, &str); 4] = [
    ("$line.ref", "the line's catalogue reference"),
    ("$line.quantity", "how many were picked"),
    ("$line.price", "the catalogue's price"),
    ("$line.fields.", "one of the line's fields"),
];

pub(super) fn words(snapshot: &Snapshot, cursor: &Cursor) -> Option<Completions> {
    let playbook = cursor.node(2)?;
    let tasks = || entries(playbook.get("tasks")).iter().map(|task| Word::new(&task.key.value, "task"));
    let path = cursor.path();
    Some(match *path.strip_prefix(&["playbooks", ITEM])? {
        _ if cursor.in_key => return None,
        ["tasks", _, "skill"] => cursor.offer(skills(snapshot)),
        ["tasks", _, "after", ..] => cursor.offer(tasks()),
        ["tasks", _, "playbook"] => {
            let names = items(cursor.node(1)).iter().filter_map(|other| other.get("name")?.as_text());
            cursor.offer(names.map(|name| Word::new(name, "playbook")))
        }
        ref within => {
            let source = &cursor.before[cursor.before.rfind('$')?..];
            match source.strip_prefix("$selection[task=").filter(|names| !names.contains(']')) {
                Some(names) => Completions::new(names.rsplit(',').next()?.trim_start(), tasks()),
                None => Completions::new(source, sources(playbook, within)),
            }
        }
    })
}

fn skills(snapshot: &Snapshot) -> impl Iterator<Item = Word> {
    snapshot.skills.iter().filter_map(|skill| {
        let word = Word::new(&skill.name, "skill").explained([skill.description.clone()]);
        Some(word.defined_at(&skill.files.instructions.as_ref()?.start()))
    })
}

fn sources(playbook: &Node, path: &[&str]) -> Vec<Word> {
    if path.contains(&"line") {
        return LINE_SOURCES.map(|(source, meaning)| Word::new(source, meaning)).into();
    }
    if path.contains(&"output") {
        return vec![Word::new("$output.", "a value of the tool's reply")];
    }
    let selections = entries(playbook.get("tasks"))
        .iter()
        .map(|task| Word::new(format!("$selection[task={}]", task.key.value), "its lines"));
    let form = entries(playbook.get("submit_guard").and_then(|guard| guard.get("form")));
    let answers = form.iter().map(|field| Word::new(format!("$submit.{}", field.key.value), "from the submit form"));
    let outputs = items(playbook.get("submit"))
        .iter()
        .filter_map(|call| Some((call.get("name")?.as_text()?, call.get("output"))))
        .flat_map(|(call, outputs)| {
            entries(outputs).iter().map(move |output| {
                Word::new(format!("$submitted[{call}].{}", output.key.value), "another call's output")
            })
        });
    selections
        .chain(answers)
        .chain(outputs)
        .chain([Word::new("$action.key", "stays the same when the call is retried")])
        .collect()
}

fn entries(node: Option<&Node>) -> &[Entry] {
    node.and_then(Node::as_map).unwrap_or_default()
}

fn items(node: Option<&Node>) -> &[Node] {
    node.and_then(Node::as_list).unwrap_or_default()
}
