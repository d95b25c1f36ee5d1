//! `playbooks.yaml`.

use std::sync::Arc;

use greenroom_source::yaml::{self, Node, Reader};
use greenroom_source::{Diagnostic, SourceFile, Spanned};
use indexmap::IndexMap;

use super::{Call, Guard, Template, check_name, map_of, required_text, text_of};

#[derive(Clone, Debug)]
pub(crate) struct Playbook {
    pub(crate) name: Spanned<String>,
    pub(crate) description: Option<String>,
    pub(crate) tasks: IndexMap<String, Task>,
    pub(crate) calls: Vec<Call>,
    pub(crate) guard: Guard,
    /// Its own, and once checked those of what it runs. An error keeps it from opening.
    pub(crate) diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub(crate) name: Spanned<String>,
    pub(crate) work: Work,
    pub(crate) after: Vec<Spanned<String>>,
    pub(crate) params: IndexMap<String, Template>,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    Skill(Spanned<String>),
    Playbook(Spanned<String>),
}

/// `reader` gets what concerns the file, and each playbook keeps what concerns it.
pub(crate) fn read_playbooks(reader: &mut Reader, file: &Arc<SourceFile>) -> Option<Vec<Playbook>> {
    let root = yaml::parse(file).map_err(|problem| reader.report(problem)).ok()?;
    let list = reader.fields(&root, "this file", &["playbooks"])?.get("playbooks")?;
    let mut playbooks = Vec::new();
    for node in reader.list(list, "`playbooks`")? {
        let mut own = Reader::new();
        match Playbook::read(&mut own, node) {
            Some(playbook) => playbooks.push(Playbook { diagnostics: own.finish(), ..playbook }),
            None => own.finish().into_iter().for_each(|problem| reader.report(problem)),
        }
    }
    Some(playbooks)
}

impl Playbook {
    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let fields = reader.fields(node, "a playbook", &["name", "description", "tasks", "submit", "submit_guard"])?;
        let name = required_text(reader, &fields, "name");
        let description = text_of(reader, &fields, "description").map(|text| text.value);
        let tasks = map_of(reader, &fields, "tasks", Task::read);
        let (calls, guard) = (Call::read_all(reader, &fields, true), Guard::read(reader, &fields));
        Some(Self { name: name?, description, tasks, calls, guard, diagnostics: Vec::new() })
    }
}

impl Task {
    fn read(reader: &mut Reader, name: &Spanned<String>, node: &Node) -> Option<Self> {
        check_name(reader, name);
        let fields = reader.fields(node, "a task", &["skill", "playbook", "after", "params"])?;
        let after = fields.get("after").map(|node| reader.texts(node, "`after`")).unwrap_or_default();
        let work = match (text_of(reader, &fields, "skill"), text_of(reader, &fields, "playbook")) {
            (Some(skill), None) => Work::Skill(skill),
            (None, Some(playbook)) => Work::Playbook(playbook),
            _ => {
                let unclear =
                    Diagnostic::error("task_work", name.span.clone(), "a task runs either a skill or a playbook");
                reader.report(unclear.help("give it `skill:` or `playbook:`, and not both"));
                return None;
            }
        };
        // A sub-playbook opens before its parent's form is filled in.
        let (place, sources): (_, &[&str]) = match work {
            Work::Skill(_) => ("a task's `params`", &["$submitted", "$params", "$submit"]),
            Work::Playbook(_) => ("a sub-playbook's `params`", &["$submitted", "$params"]),
        };
        let params =
            map_of(reader, &fields, "params", |reader, _, node| Some(Template::read(reader, node, place, sources)));
        Some(Self { name: name.clone(), work, after, params })
    }
}
