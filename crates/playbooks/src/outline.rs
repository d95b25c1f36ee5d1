//! A station as it is shown: its playbooks, their tasks and calls, the catalogue and the tenant's tools.

use greenroom_source::Location;
use serde::Serialize;
use ts_rs::TS;

use crate::course::Course;
use crate::definition::{Condition, Field, Item, Playbook, Risk, Task, Work};
use crate::station::first_error;
use crate::{JsonMap, Station, submitters};

#[derive(Debug, Serialize, TS)]
pub struct StationOutline {
    /// Why the station does not open.
    pub problem: Option<String>,
    pub playbooks: Vec<PlaybookOutline>,
    /// How lines are chosen outside any playbook.
    pub outside: PlaybookOutline,
    pub catalogue: Vec<CatalogueItem>,
    pub tools: Vec<ToolOutline>,
    pub layers: Vec<String>,
    /// The agent modes that some condition names.
    pub modes: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct PlaybookOutline {
    pub name: String,
    pub description: Option<String>,
    pub location: Location,
    /// Why it does not open.
    pub problem: Option<String>,
    pub tasks: Vec<TaskOutline>,
    /// In the order of execution.
    pub calls: Vec<CallOutline>,
}

#[derive(Debug, Serialize, TS)]
pub struct TaskOutline {
    pub name: String,
    pub skill: Option<String>,
    pub playbook: Option<String>,
    /// The kind of the items that it chooses, if it chooses any.
    pub kind: Option<String>,
    pub quantities: bool,
    pub line_fields: Vec<Field>,
    /// The tasks that it waits for, whether by `after` or by `params`.
    pub after: Vec<String>,
    /// How many tasks come before it, however indirectly.
    pub rank: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct CallOutline {
    pub name: String,
    pub tool: String,
    /// The tasks whose lines it sends.
    pub sends: Vec<String>,
    pub reads: Vec<String>,
    pub per_line: bool,
    pub reversible: bool,
    pub risk: Option<Risk>,
    pub location: Location,
}

#[derive(Debug, Serialize, TS)]
pub struct CatalogueItem {
    #[serde(rename = "ref")]
    pub reference: String,
    pub kind: Option<String>,
    pub name: String,
    pub price: Option<String>,
    /// Those that its kind presents.
    pub fields: JsonMap,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "TenantTool")]
pub struct ToolOutline {
    pub name: String,
    pub route: String,
    pub risk: Option<Risk>,
    /// The tool that cancels it.
    pub reversal: Option<String>,
}

impl Station {
    pub fn outline(&self) -> StationOutline {
        let settings = &self.settings;
        let guards = self.playbooks.values().chain([&self.outside]).flat_map(|playbook| &playbook.guard.rules);
        let rules = guards.chain(settings.layers.values().flatten()).filter_map(|rule| rule.when.as_ref());
        let conditions: Vec<&Condition> = rules.chain(settings.policies.values().map(|policy| &policy.when)).collect();
        StationOutline {
            problem: first_error(&self.provisioning),
            playbooks: self.playbooks.values().map(|playbook| self.outline_playbook(playbook)).collect(),
            outside: self.outline_playbook(&self.outside),
            catalogue: settings.catalogue.values().map(|item| self.outline_item(item)).collect(),
            tools: self.api.iter().flat_map(|api| api.tools()).filter_map(|name| self.outline_tool(name)).collect(),
            layers: settings.layers.keys().cloned().collect(),
            modes: submitters::modes(&conditions).into_iter().map(str::to_owned).collect(),
        }
    }

    fn outline_playbook(&self, playbook: &Playbook) -> PlaybookOutline {
        let course = Course::new(self, playbook);
        let calls = course.in_order().into_iter().map(|step| CallOutline {
            name: step.name.clone(),
            tool: step.call.tool.value.clone(),
            sends: step.sends.iter().map(|task| task.name.value.clone()).collect(),
            reads: course.reads(step).into_iter().map(|name| name.value).collect(),
            per_line: step.runs_per_line(),
            reversible: !step.irreversible,
            risk: self.settings.risk(&step.call.tool),
            location: step.call.name.span.location(),
        });
        PlaybookOutline {
            name: playbook.name.value.clone(),
            description: playbook.description.clone(),
            location: playbook.name.span.location(),
            problem: first_error(&playbook.diagnostics),
            tasks: playbook.tasks.values().map(|task| TaskOutline::new(&course, task)).collect(),
            calls: calls.collect(),
        }
    }

    fn outline_item(&self, item: &Item) -> CatalogueItem {
        let kind = item.kind.as_ref().map(|kind| kind.value.clone());
        let presented = kind.iter().filter_map(|kind| self.settings.kinds.get(kind)).flat_map(|kind| &kind.presented);
        CatalogueItem {
            reference: item.reference.value.clone(),
            name: item.name.clone(),
            price: item.price.as_ref().map(|price| price.to_plain_string()),
            fields: presented.filter_map(|name| Some((name.clone(), item.fields.get(name)?.clone()))).collect(),
            kind,
        }
    }

    fn outline_tool(&self, name: &str) -> Option<ToolOutline> {
        Some(ToolOutline {
            name: name.to_owned(),
            route: self.api.as_ref()?.operation(name)?.route.clone(),
            risk: self.settings.risk(name),
            reversal: self.settings.reversal(name).map(|reversal| reversal.tool.value.clone()),
        })
    }
}

impl TaskOutline {
    pub(crate) fn new(course: &Course, task: &Task) -> Self {
        let selecting = course.station.skill_of(task);
        let (skill, playbook) = match &task.work {
            Work::Skill(name) => (Some(name.value.clone()), None),
            Work::Playbook(name) => (None, Some(name.value.clone())),
        };
        Self {
            name: task.name.value.clone(),
            skill,
            playbook,
            kind: selecting.map(|skill| skill.kind.value.clone()),
            quantities: selecting.is_some_and(|skill| skill.quantities),
            line_fields: selecting
                .and_then(|skill| course.station.kind_of(skill))
                .map(|kind| kind.line_fields.clone())
                .unwrap_or_default(),
            after: course.awaited_by(task).into_iter().map(str::to_owned).collect(),
            rank: course.behind(&task.name).len(),
        }
    }
}
