//! The pulls that change how every rehearsal goes: rights and customisations.

use greenroom_access::{FIELD_RULE_MODEL, GROUP_MODEL, PERMISSION_MODEL, ROLE_MODEL, USER_MODEL};
use greenroom_actions::ActionError;
use greenroom_project::{Context, require_administrator};
use greenroom_remote::pull::{self, Customisations, Difference, Gathered, Gathering};
use greenroom_store::Part;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{intake_notes, pull_error, write};
use crate::managing::ServerParams;
use crate::reader;

#[derive(Serialize, TS)]
pub struct PulledRights {
    pub users: usize,
    pub groups: usize,
    pub roles: usize,
    pub permissions: usize,
    pub field_rules: usize,
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct CustomisationPull {
    pub server: String,
    /// Only list the differences.
    pub dry_run: Option<bool>,
}

#[derive(Serialize, TS)]
pub struct PulledCustomisations {
    pub differences: Vec<Difference>,
    pub notes: Vec<String>,
}

pub(super) fn rights(cx: &Context, ServerParams { server }: ServerParams) -> Result<PulledRights, ActionError> {
    require_administrator(cx, "pull rights")?;
    let (snapshot, reader, now) = (cx.snapshot(), reader(cx, &server)?, cx.now());
    let progress = |label: &str, done, total| cx.progress(label, done, total);
    let Gathered { records, mut notes, .. } =
        Gathering::rights(&reader, &snapshot.application, &progress).map_err(pull_error)?;
    let intake = write(cx, &format!("Pull rights from {server}"), |store| {
        store.records(&snapshot.application, &now).take_in(&server, Part::Rights, &records)
    })?;

    let of = |root: &'static str| {
        records.iter().filter(move |it| snapshot.application.model(&it.model).is_some_and(|model| model.root == root))
    };
    let declared = of(USER_MODEL).filter_map(|user| snapshot.declared_users.get(user.values.get("code")?.as_str()?));
    let (kept, replaced): (Vec<_>, Vec<_>) =
        declared.filter(|it| !it.admin || it.login != "admin").partition(|it| it.admin);
    let told = [
        ("These users now have the server's rights, in place of those in users.yaml", replaced),
        ("These stay administrators, as users.yaml says", kept),
    ];
    for (sentence, users) in told.into_iter().filter(|(_, users)| !users.is_empty()) {
        let logins: Vec<_> = users.iter().map(|user| user.login.as_str()).collect();
        notes.insert(0, format!("{sentence}: {}.", logins.join(", ")));
    }
    notes.extend(intake_notes(&intake));
    Ok(PulledRights {
        users: of(USER_MODEL).count(),
        groups: of(GROUP_MODEL).count(),
        roles: of(ROLE_MODEL).count(),
        permissions: of(PERMISSION_MODEL).count(),
        field_rules: of(FIELD_RULE_MODEL).count(),
        notes,
    })
}

pub(super) fn customisations(cx: &Context, params: CustomisationPull) -> Result<PulledCustomisations, ActionError> {
    require_administrator(cx, "pull customisations")?;
    let (snapshot, server, now) = (cx.snapshot(), &params.server, cx.now());
    let progress = |label: &str, done, total| cx.progress(label, done, total);
    let Customisations { gathered: Gathered { records, mut notes, .. }, definitions, differences } =
        pull::customisations(&reader(cx, server)?, &snapshot.application, &snapshot.own_fields, &progress)
            .map_err(pull_error)?;
    if params.dry_run != Some(true) {
        let intake = write(cx, &format!("Pull customisations from {server}"), |store| {
            store.set_definitions(server, &definitions)?;
            store.records(&snapshot.application, &now).take_in(server, Part::Customisations, &records)
        })?;
        notes.extend(intake_notes(&intake));
    }
    Ok(PulledCustomisations { differences, notes })
}
