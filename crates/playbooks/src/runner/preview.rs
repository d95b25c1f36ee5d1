//! What a submit would do, and who could make it, without doing anything.

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::approvals::Wanted;
use super::outcome::first_problem;
use super::room::total;
use super::view::{CallView, Recap};
use super::{PlaybookRunner, Result};
use crate::definition::Facts;
use crate::submitters::{self, Authority, Band};
use crate::{JsonMap, Submitter};

#[derive(Debug, Serialize, TS)]
#[ts(rename = "SubmitPreview")]
pub struct Preview {
    pub recap: Recap,
    pub field_errors: IndexMap<String, String>,
    /// Why no one can submit.
    pub obstacle: Option<String>,
    pub warnings: Vec<String>,
    pub approvals: Vec<Wanted>,
    /// In the order in which they would be sent.
    pub calls: Vec<CallView>,
    pub submitters: SubmitterTable,
}

/// Who can submit as the total and the agent's mode change.
#[derive(Debug, Serialize, TS)]
pub struct SubmitterTable {
    /// Ranges of totals in which the answers are the same. There are none where a condition computes with the total.
    pub bands: Vec<String>,
    pub rows: Vec<SubmitterRow>,
}

#[derive(Debug, Serialize, TS)]
pub struct SubmitterRow {
    /// A login, `agent` or `anonymous`.
    pub by: String,
    pub name: String,
    /// The agent's mode, where this row assumes one other than the room's.
    pub mode: Option<String>,
    /// With the lines as they are.
    pub now: Admission,
    pub bands: Vec<Admission>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Admission {
    pub allowed: bool,
    pub rule: Option<usize>,
    pub reason: Option<String>,
}

impl PlaybookRunner<'_> {
    /// Without a `form`, it is of the answers that the room has kept.
    pub fn preview(&self, room: i64, form: &JsonMap) -> Result<Preview> {
        let room = self.room(room)?;
        let form = if form.is_empty() { room.kept_answers() } else { form };
        let course = self.course(&room)?;
        let lines = self.lines(&room, &course)?;
        let assessment = self.assess(&room, &course, &lines, form)?;
        let facts = Facts { total: total(&lines), agent_mode: room.people.agent_mode.as_deref() };
        let mut warnings = self.foreseen_holds(&room, &course, &assessment.calls)?;
        if self.would_void(&room, form)? {
            warnings.push("The approval that waits is for other answers. Submitting these withdraws it.".into());
        }
        warnings.extend(assessment.warnings);
        let doomed = self.doomed(&room, &assessment.calls)?.filter(|_| assessment.field_errors.is_empty());
        let doomed = doomed.map(|calls| format!("no call could be sent. {}", first_problem(&calls)));
        Ok(Preview {
            calls: self.call_views(&assessment.calls),
            submitters: table(&self.authority(&room, &course)?, &facts),
            recap: assessment.recap,
            field_errors: assessment.field_errors,
            obstacle: assessment.obstacle.or(doomed),
            warnings,
            approvals: assessment.wanted,
        })
    }
}

/// Someone who might submit, in a mode.
struct Case<'a> {
    by: Submitter,
    name: &'a str,
    mode: Option<&'a str>,
}

fn table(authority: &Authority, now: &Facts) -> SubmitterTable {
    let conditions = authority.conditions();
    let admit = |case: &Case, total: &greenroom_script::Decimal| {
        let verdict = authority.admits(&case.by, &Facts { total: total.clone(), agent_mode: case.mode });
        Admission { allowed: verdict.is_ok(), rule: verdict.clone().ok().flatten(), reason: verdict.err() }
    };
    let all_bands =
        if conditions.iter().all(|condition| condition.only_compares()) { Band::all(&conditions) } else { Vec::new() };

    let people = authority.users.iter().map(|user| (Submitter::User(user.login.clone()), user.name.as_str()));
    let mut cases = Vec::new();
    for (by, name) in [(Submitter::Agent, "The agent")]
        .into_iter()
        .chain(people)
        .chain([(Submitter::Anonymous, "Anyone, unidentified")])
    {
        let usual = Case { by: by.clone(), name, mode: now.agent_mode };
        let totals = || all_bands.iter().map(|band| &band.example).chain([&now.total]);
        let differs = |case: &Case| totals().any(|total| admit(case, total).allowed != admit(&usual, total).allowed);
        let in_other_modes =
            submitters::modes(&conditions).into_iter().map(|mode| Case { by: by.clone(), name, mode: Some(mode) });
        let in_other_modes: Vec<_> = in_other_modes.filter(differs).collect();
        cases.extend([usual].into_iter().chain(in_other_modes));
    }

    let mut bands: Vec<Band> = Vec::new();
    for band in all_bands {
        match bands.last_mut() {
            Some(last) if cases.iter().all(|case| admit(case, &last.example) == admit(case, &band.example)) => {
                last.to = band.to
            }
            _ => bands.push(band),
        }
    }
    let row = |case: &Case| SubmitterRow {
        by: case.by.to_string(),
        name: case.name.to_owned(),
        mode: case.mode.filter(|_| case.mode != now.agent_mode).map(str::to_owned),
        now: admit(case, &now.total),
        bands: bands.iter().map(|band| admit(case, &band.example)).collect(),
    };
    SubmitterTable { rows: cases.iter().map(row).collect(), bands: bands.iter().map(Band::to_string).collect() }
}
