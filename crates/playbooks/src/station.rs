//! Everything that playbooks need, loaded and checked together.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use greenroom_access::Users;
use greenroom_source::yaml::Reader;
use greenroom_source::{Diagnostic, SourceFile, Spanned};
use indexmap::IndexMap;

use crate::check;
use crate::definition::{Call, Kind, Playbook, SelectingSkill, Settings, Task, Work, read_playbooks};
use crate::tenant::Api;

pub struct StationFiles<'a> {
    pub station: Option<&'a Arc<SourceFile>>,
    pub playbooks: &'a [Arc<SourceFile>],
    /// Each enabled skill's name, with its `task.yaml` if it has one.
    pub skills: Vec<(&'a str, Option<&'a Arc<SourceFile>>)>,
}

pub struct Station {
    pub(crate) settings: Settings,
    pub(crate) api: Option<Api>,
    pub(crate) skills: IndexMap<String, SelectingSkill>,
    /// Skills without a `task.yaml`. They can be a task, which then takes no lines.
    pub(crate) other_skills: Vec<String>,
    pub(crate) playbooks: IndexMap<String, Playbook>,
    /// How lines are chosen outside any playbook: each selecting skill is a task, under the station's guard.
    pub(crate) outside: Playbook,
    /// An error here keeps the whole station from opening.
    pub(crate) provisioning: Vec<Diagnostic>,
    /// What belongs to no playbook that has a name.
    stray: Vec<Diagnostic>,
}

impl Station {
    /// `read` gives the OpenAPI document and the files that it refers to, or nothing where there is no such file.
    pub fn load(files: &StationFiles, users: &Users, mut read: impl FnMut(&Path) -> Option<Arc<SourceFile>>) -> Self {
        let mut provisioning = Reader::new();
        let settings = files.station.map(|file| Settings::read(&mut provisioning, file));
        let is_unreadable = matches!(settings, Some(None));
        let settings = settings.flatten().unwrap_or_default();
        let api = settings
            .openapi
            .as_ref()
            .and_then(|name| Api::load(name, &mut read).map_err(|fault| provisioning.report(fault)).ok());
        api.iter().flat_map(|api| &api.warnings).for_each(|warning| provisioning.report(warning.clone()));
        let skills: IndexMap<_, _> = files
            .skills
            .iter()
            .filter_map(|(name, file)| Some(((*name).to_owned(), SelectingSkill::read((*file)?))))
            .collect();
        let mut stray = Reader::new();
        let mut station = Self {
            outside: outside(&skills, &settings),
            other_skills: files
                .skills
                .iter()
                .filter(|(_, file)| file.is_none())
                .map(|(name, _)| (*name).to_owned())
                .collect(),
            playbooks: playbooks(&mut stray, files.playbooks),
            provisioning: provisioning.finish(),
            stray: stray.finish(),
            settings,
            api,
            skills,
        };
        let reversals = station.settings.tools.values().filter_map(|tool| Some(&tool.reversal.as_ref()?.tool));
        let called = station.calls().map(|call| &call.tool).chain(reversals).map(|tool| tool.as_str()).collect();
        if let Some(api) = &station.api {
            api.compile(called);
        }
        // Against a station that cannot be parsed, every tool and kind would seem unknown.
        if !is_unreadable {
            check::station(&mut station, users);
        }
        station
    }

    /// A skill's call is checked in each playbook that runs it, and each of its errors is reported once.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let of_skills = self.skills.values().flat_map(|skill| &skill.diagnostics);
        let of_playbooks = self.playbooks.values().flat_map(|playbook| &playbook.diagnostics);
        let mut told = HashSet::new();
        let all = self.provisioning.iter().chain(&self.stray).chain(of_playbooks).chain(of_skills);
        all.filter(|problem| told.insert((problem.span.location(), problem.message.clone()))).cloned().collect()
    }

    pub(crate) fn calls(&self) -> impl Iterator<Item = &Call> {
        let of_kinds = self.settings.kinds.values().flat_map(|kind| &kind.calls);
        let of_skills = self.skills.values().flat_map(|skill| &skill.calls);
        of_kinds.chain(of_skills).chain(self.playbooks.values().flat_map(|playbook| &playbook.calls))
    }

    pub(crate) fn skill_of(&self, task: &Task) -> Option<&SelectingSkill> {
        if let Work::Skill(name) = &task.work { self.skills.get(&name.value) } else { None }
    }

    pub(crate) fn playbook_of(&self, task: &Task) -> Option<&Playbook> {
        if let Work::Playbook(name) = &task.work { self.playbooks.get(&name.value) } else { None }
    }

    pub(crate) fn kind_of(&self, skill: &SelectingSkill) -> Option<&Kind> {
        self.settings.kinds.get(&skill.kind.value)
    }

    pub(crate) fn calls_of<'a>(&'a self, skill: &'a SelectingSkill) -> &'a [Call] {
        self.kind_of(skill).filter(|_| skill.calls.is_empty()).map_or(&skill.calls, |kind| &kind.calls)
    }

    pub(crate) fn playbooks_using(&self, skill: &str) -> impl Iterator<Item = &Playbook> {
        let uses = move |task: &Task| matches!(&task.work, Work::Skill(name) if name.value == skill);
        self.playbooks.values().filter(move |playbook| playbook.tasks.values().any(uses))
    }
}

/// The first error, as the reason why something does not run.
pub(crate) fn first_error(diagnostics: &[Diagnostic]) -> Option<String> {
    diagnostics.iter().find(|problem| problem.is_error()).map(|error| format!("{} ({})", error.message, error.span))
}

fn playbooks(stray: &mut Reader, files: &[Arc<SourceFile>]) -> IndexMap<String, Playbook> {
    let mut playbooks = IndexMap::<String, Playbook>::new();
    for file in files {
        for playbook in read_playbooks(stray, file).unwrap_or_default() {
            let Spanned { value: name, span } = playbook.name.clone();
            if let Some(first) = playbooks.get(&name) {
                let message = format!("this playbook is ignored: another is named `{name}`, at {}", first.name.span);
                stray.report(Diagnostic::error("duplicate_playbook", span, message).help("rename one of the two"));
            } else {
                playbooks.insert(name, playbook);
            }
        }
    }
    playbooks
}

fn outside(skills: &IndexMap<String, SelectingSkill>, settings: &Settings) -> Playbook {
    let task = |(name, skill): (&String, &SelectingSkill)| {
        let name = Spanned::new(name.clone(), skill.kind.span.clone());
        (name.value.clone(), Task { work: Work::Skill(name.clone()), name, after: Vec::new(), params: IndexMap::new() })
    };
    Playbook {
        name: Spanned::new("the station".to_owned(), SourceFile::detached("station.yaml", "").start()),
        description: None,
        tasks: skills.iter().map(task).collect(),
        calls: Vec::new(),
        guard: settings.guard.clone(),
        diagnostics: Vec::new(),
    }
}
