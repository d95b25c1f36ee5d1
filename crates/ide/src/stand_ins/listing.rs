//! Which stand-ins procedures can reach, and what each holds.

use std::collections::HashSet;

use greenroom_actions::{ActionError, ActionId};
use greenroom_procedures::{Checked, Procedure, check};
use greenroom_project::{Context, Skill, Snapshot};
use greenroom_runtime::{Section, StandInKey, StandInState};
use greenroom_source::{Location, Problem, did_you_mean};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::replaced::{self, ReplacedCode};

pub const LIST_STAND_INS: ActionId<StandInScope, StandInListing> = ActionId::new("stand_ins/list");
pub const READ_STAND_IN: ActionId<StandInKey, StandInDetail> = ActionId::new("stand_ins/read");

#[derive(Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct StandInScope {
    /// Only those of this skill's procedures.
    pub skill: Option<String>,
    /// Only those of this procedure: `name` or `skill/name`.
    pub procedure: Option<String>,
}

#[derive(Serialize, TS)]
pub struct StandInListing {
    pub stand_ins: Vec<ListedStandIn>,
    /// Why some procedures could not be loaded, so that what they reach is not listed.
    pub unloaded: Vec<Problem>,
}

#[derive(Serialize, TS)]
pub struct ListedStandIn {
    #[serde(flatten)]
    pub key: StandInKey,
    pub state: StandInState,
    /// Its entry in `stand-ins.yaml`.
    pub location: Option<Location>,
    /// The first place that calls for it.
    pub called_at: Option<Location>,
    /// Those that can reach it.
    pub procedures: Vec<String>,
    /// Whether they reach it only as a form loads, where Java mostly prepares what a browser shows.
    pub on_load: bool,
    /// The application's own Java would run without this entry, which wins over it.
    pub is_unnecessary: bool,
}

#[derive(Serialize, TS)]
pub struct StandInDetail {
    pub state: StandInState,
    /// Empty where it is missing or unfinished.
    pub script: String,
    pub location: Option<Location>,
    /// What it stands in for, where the checkout has it: Java methods, a field's body or an action's script.
    pub sources: Vec<ReplacedCode>,
}

pub(super) fn list(cx: &Context, scope: StandInScope) -> Result<StandInListing, ActionError> {
    let snapshot = cx.snapshot();
    // A procedure that is named is either loaded or an error.
    let is_in_scope =
        |skill: &Skill| scope.procedure.is_none() && scope.skill.as_ref().is_none_or(|name| *name == skill.name);
    let unloaded = snapshot.unloaded_skills().into_iter().filter(|(skill, _)| is_in_scope(skill));
    Ok(StandInListing {
        stand_ins: listed(snapshot, &scope)?,
        unloaded: unloaded.map(|(_, error)| error.problem()).collect(),
    })
}

/// For the whole workspace, the entries that no procedure reaches come last.
pub(super) fn listed(snapshot: &Snapshot, scope: &StandInScope) -> Result<Vec<ListedStandIn>, ActionError> {
    let stand_ins = &snapshot.stand_ins;
    let unreached = |key: &StandInKey| ListedStandIn {
        key: key.clone(),
        state: stand_ins.state_in(&snapshot.application, key),
        is_unnecessary: stand_ins.is_unnecessary(&snapshot.application, key),
        location: stand_ins.span(key).map(|span| span.location()),
        called_at: None,
        procedures: Vec::new(),
        on_load: false,
    };
    let mut listed = IndexMap::new();
    for procedure in procedures(snapshot, scope)? {
        let checked = check(procedure, &snapshot.application, stand_ins);
        let of_steps = needed_by_steps(snapshot, &checked);
        for need in checked.needs {
            let entry = listed
                .entry(need.key.clone())
                .or_insert_with(|| ListedStandIn { on_load: true, ..unreached(&need.key) });
            entry.on_load &= !of_steps.contains(&need.key);
            entry.called_at.get_or_insert_with(|| need.span.location());
            entry.procedures.push(procedure.name.value.clone());
        }
    }
    if scope.skill.is_none() && scope.procedure.is_none() {
        for key in stand_ins.keys().filter(|key| stand_ins.state(key) != StandInState::Default) {
            listed.entry(key.clone()).or_insert_with(|| unreached(key));
        }
    }
    Ok(listed.into_values().collect())
}

/// A save runs onLoad again, which does not make it a step's own work.
fn needed_by_steps(snapshot: &Snapshot, checked: &Checked) -> HashSet<StandInKey> {
    let (application, stand_ins, mut keys) = (&snapshot.application, &snapshot.stand_ins, HashSet::new());
    let Some(survey) = &checked.survey else { return keys };
    for trigger in survey.triggers.iter().filter(|trigger| trigger.step.is_some()) {
        if trigger.form.on_load.as_ref().is_none_or(|on_load| on_load.text != trigger.chain.text) {
            let needs = stand_ins.needs(application, &trigger.form.model, &application.reach([&trigger.chain]));
            keys.extend(needs.into_iter().map(|need| need.key));
        }
    }
    keys.extend(survey.code.iter().flat_map(|(_, code)| stand_ins.needed_by(code)));
    keys
}

/// `OrderController:confirm` is the one Java method of that name that the workspace knows of.
pub(super) fn in_full(snapshot: &Snapshot, key: StandInKey) -> Result<StandInKey, ActionError> {
    if key.section != Section::Java || key.key.contains('.') || !key.key.contains(':') {
        return Ok(key);
    }
    let ending = format!(".{}", key.key);
    let known = listed(snapshot, &StandInScope::default())?.into_iter().map(|listed| listed.key);
    let mut matching: Vec<_> = known.filter(|known| *known == key || known.key.ends_with(&ending)).collect();
    let message = match matching.len() {
        1 => return Ok(matching.remove(0)),
        0 => format!("no procedure reaches `{}`; check its spelling, or name its package too", key.key),
        _ => {
            let keys: Vec<_> = matching.iter().map(|known| format!("`{}`", known.key)).collect();
            format!("`{}` may be {}; name one", key.key, keys.join(" or "))
        }
    };
    Err(ActionError::new("unknown_stand_in", message))
}

fn procedures<'s>(snapshot: &'s Snapshot, scope: &StandInScope) -> Result<Vec<&'s Procedure>, ActionError> {
    let (skill, name) = match scope.procedure.as_deref().map(|name| name.split_once('/').ok_or(name)) {
        Some(Ok((skill, name))) => (Some(skill), Some(name)),
        other => (scope.skill.as_deref(), other.and_then(Result::err)),
    };
    let skills = match skill {
        Some(skill) => std::slice::from_ref(snapshot.skill(skill)?),
        None => &snapshot.skills,
    };
    let all = || skills.iter().flat_map(|skill| skill.procedures.iter()).map(AsRef::<Procedure>::as_ref);
    let found: Vec<_> = all().filter(|procedure| name.is_none_or(|name| procedure.name.value == name)).collect();
    let Some(name) = name.filter(|_| found.is_empty()) else { return Ok(found) };
    let closest = did_you_mean(name, all().map(|procedure| &procedure.name.value));
    let hint = closest.map(|closest| format!("; did you mean `{closest}`?")).unwrap_or_default();
    let unloaded = snapshot.why_unloaded(&skill.map_or_else(|| name.to_owned(), |skill| format!("{skill}/{name}")));
    Err(unloaded
        .unwrap_or_else(|| ActionError::new("unknown_procedure", format!("there is no procedure `{name}`{hint}"))))
}

pub(super) fn read(cx: &Context, key: StandInKey) -> Result<StandInDetail, ActionError> {
    let snapshot = cx.snapshot();
    let key = in_full(snapshot, key)?;
    let state = snapshot.stand_ins.state_in(&snapshot.application, &key);
    let script = snapshot.stand_ins.text(&key).unwrap_or_default().trim();
    Ok(StandInDetail {
        state,
        script: if script.eq_ignore_ascii_case("todo") { String::new() } else { script.to_owned() },
        location: snapshot.stand_ins.span(&key).map(|span| span.location()),
        sources: match key.section {
            Section::Java => replaced::java_methods(snapshot, &key.key),
            Section::Fields => replaced::field_body(snapshot, &key.key).into_iter().collect(),
            Section::Actions => replaced::action_script(snapshot, &key.key).into_iter().collect(),
            Section::Config | Section::AfterSave => Vec::new(),
        },
    })
}
