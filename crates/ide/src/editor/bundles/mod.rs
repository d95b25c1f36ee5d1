//! Axelor's bundle zip, out and in, and the sample's files put back.

mod archive;
mod diff;
mod layout;
mod plan;
mod server_keys;

pub use diff::{BundleDiff, DIFF_BUNDLE, Deployed, DeployedChange};
pub use plan::{BundleChange, BundlePlan};

use std::path::{Path, PathBuf};

use greenroom_actions::{ActionError, ActionId, NoParams};
use greenroom_project::editing::{exclusively, refusal};
use greenroom_project::{Action, Context, Snapshot, sample_files};
use greenroom_source::{display_name, read_bytes};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use plan::Plan;

pub const EXPORT_BUNDLE: ActionId<BundleParams, ExportedBundle> = ActionId::new("bundle/export");
pub const PREVIEW_BUNDLE: ActionId<BundleParams, BundlePlan> = ActionId::new("bundle/preview");
pub const IMPORT_BUNDLE: ActionId<BundleParams, BundlePlan> = ActionId::new("bundle/import");
pub const PREVIEW_DEFAULTS: ActionId<NoParams, BundlePlan> = ActionId::new("defaults/preview");
pub const RELOAD_DEFAULTS: ActionId<NoParams, BundlePlan> = ActionId::new("defaults/reload");

pub(super) fn declare() -> Vec<Action> {
    vec![
        Action::durable(EXPORT_BUNDLE, "Export a bundle", export).around(exclusively),
        Action::read(PREVIEW_BUNDLE, "Preview a bundle's import", preview),
        Action::durable(IMPORT_BUNDLE, "Import a bundle", import).around(exclusively),
        Action::read(DIFF_BUNDLE, "Compare with a server's bundle", diff::diff),
        Action::read(PREVIEW_DEFAULTS, "Preview the built-in defaults", preview_defaults),
        Action::durable(RELOAD_DEFAULTS, "Reload the built-in defaults", reload_defaults).around(exclusively),
    ]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct BundleParams {
    /// The zip: absolute, or named from the workspace.
    pub file: PathBuf,
}

#[derive(Serialize, TS)]
pub struct ExportedBundle {
    pub entries: Vec<String>,
    /// A sentence for each file or key that is not in it.
    pub left_out: Vec<String>,
}

fn export(cx: &Context, BundleParams { file }: BundleParams) -> Result<ExportedBundle, ActionError> {
    let snapshot = cx.snapshot();
    let (sources, mut left_out) = layout::sources(snapshot)?;
    if sources.is_empty() {
        return Err(ActionError::new("empty_bundle", "there is nothing to export; create a skill or an agent first"));
    }
    let entries = sources.iter().map(|(name, path)| {
        let written = read_bytes(&snapshot.root, path).map_err(|problem| refusal(&problem))?;
        let (contents, dropped) = server_keys::for_server(name, written);
        left_out.extend(dropped);
        Ok((name.as_str(), contents))
    });
    archive::write(&snapshot.root.join(file), entries)?;
    Ok(ExportedBundle { entries: sources.into_keys().collect(), left_out })
}

fn preview(cx: &Context, BundleParams { file }: BundleParams) -> Result<BundlePlan, ActionError> {
    Ok(plan_import(cx.snapshot(), &file)?.preview(cx.snapshot()))
}

fn import(cx: &Context, BundleParams { file }: BundleParams) -> Result<BundlePlan, ActionError> {
    plan_import(cx.snapshot(), &file)?.apply(cx)
}

fn preview_defaults(cx: &Context, _: NoParams) -> Result<BundlePlan, ActionError> {
    Ok(plan_defaults(cx.snapshot())?.preview(cx.snapshot()))
}

fn reload_defaults(cx: &Context, _: NoParams) -> Result<BundlePlan, ActionError> {
    plan_defaults(cx.snapshot())?.apply(cx)
}

fn plan_import(snapshot: &Snapshot, file: &Path) -> Result<Plan, ActionError> {
    let entries = layout::from_their_top(archive::read(&snapshot.root.join(file))?)?;
    let replaced =
        snapshot.skills.iter().filter(|skill| entries.contains_key(&format!("skills/{}/SKILL.md", skill.name)));
    let superseded: Vec<_> = replaced.flat_map(|skill| layout::files_known_to_the_server(skill)).collect();
    let mut plan = Plan::default();
    for (name, contents) in entries {
        match layout::destination(snapshot, &name)? {
            Some(path) => {
                // A file that comes back as it was exported keeps the keys that its export left out.
                let own = read_bytes(&snapshot.root, &path).ok();
                let unchanged = own.filter(|own| server_keys::for_server(&name, own.clone()).0 == contents);
                plan.write(snapshot, &path, unchanged.unwrap_or(contents))?;
            }
            None => plan.keep(snapshot, &name, contents)?,
        }
    }
    superseded.into_iter().try_for_each(|path| plan.remove_unless_written(snapshot, path))?;
    Ok(plan)
}

fn plan_defaults(snapshot: &Snapshot) -> Result<Plan, ActionError> {
    let (application, own): (Vec<_>, Vec<_>) =
        sample_files().into_iter().partition(|(path, _)| path.starts_with("application"));
    if !application.iter().any(|(path, _)| snapshot.root.join(path).is_file()) {
        let message =
            "only a copy of the sample has built-in defaults; open the sample, or write one with `greenroom init`";
        return Err(ActionError::new("not_the_sample", message));
    }
    let mut plan = Plan::default();
    for (path, contents) in own.into_iter().filter(|(path, _)| !path.ends_with(".gitignore")) {
        plan.write(snapshot, &snapshot.root.join(path), contents.to_vec())?;
    }
    for (path, contents) in application {
        let path = snapshot.root.join(path);
        if read_bytes(&snapshot.root, &path).ok().as_deref() != Some(contents) {
            let name = display_name(&snapshot.root, &path);
            plan.left_out
                .push(format!("{name} differs from the sample's, and stays so: the application is never written"));
        }
    }
    Ok(plan)
}
