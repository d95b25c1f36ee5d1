//! The apps that modules describe in `apps/*.yml`, and the order in which a server installs them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use greenroom_application::Application;
use greenroom_source::{SourceFile, yaml};
use greenroom_store::Record;
use serde_json::Value as Json;

use super::discovery::{DataSet, configurations_in, entries};

pub(super) struct App {
    pub(super) code: String,
    /// All that its file says.
    pub(super) values: Record,
}

impl App {
    fn read(root: &Path, path: &Path) -> Option<Self> {
        path.extension().filter(|extension| *extension == "yml" || *extension == "yaml")?;
        let Json::Object(values) = yaml::parse(&SourceFile::read(root, path).ok()?).ok()?.to_json() else {
            return None;
        };
        Some(Self { code: values.get("code")?.as_str()?.to_owned(), values })
    }

    /// A list, or words in one text.
    pub(super) fn words(&self, key: &str) -> Vec<&str> {
        let given = self.values.get(key).into_iter();
        let texts = given.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        texts.filter_map(Json::as_str).flat_map(|text| text.split([' ', ','])).filter(|it| !it.is_empty()).collect()
    }

    fn install_order(&self) -> i64 {
        let order = self.values.get("installOrder");
        order.and_then(|order| order.as_i64().or_else(|| order.as_str()?.parse().ok())).unwrap_or_default()
    }

    pub(super) fn owns(&self, config: &Path) -> bool {
        config.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&format!("{}-", self.code)))
    }
}

/// One app's starting data, after which it is active, or its demonstration data.
pub(super) struct Step {
    pub(super) code: String,
    pub(super) set: DataSet,
    pub(super) configurations: Vec<PathBuf>,
}

pub(super) struct Apps {
    /// In the order of the modules.
    pub(super) all: Vec<App>,
    pub(super) steps: Vec<Step>,
}

impl Apps {
    pub(super) fn of(application: &Application) -> Self {
        let files = application.modules().iter().flat_map(|module| entries(&module.resources.join("apps")));
        let all: Vec<_> = files.filter_map(|path| App::read(application.root(), &path)).collect();
        let mut ordered: Vec<_> = all.iter().collect();
        ordered.sort_by_key(|app| app.install_order());
        let mut plan = Plan { application, ordered: &ordered, begun: HashSet::new(), steps: Vec::new() };
        for app in &ordered {
            plan.add(app, DataSet::Init);
            plan.add(app, DataSet::Demo);
        }
        Self { steps: plan.steps, all }
    }

    /// The codes of the apps that are active by the time that this configuration runs.
    pub(super) fn active_at(&self, config: &Path) -> impl Iterator<Item = &str> {
        let position = self.steps.iter().position(|step| step.configurations.iter().any(|path| path == config));
        let earlier = self.steps[..position.unwrap_or_default()].iter();
        earlier.filter(|step| step.set == DataSet::Init).map(|step| step.code.as_str())
    }
}

struct Plan<'a> {
    application: &'a Application,
    ordered: &'a [&'a App],
    begun: HashSet<(&'a str, DataSet)>,
    steps: Vec<Step>,
}

impl<'a> Plan<'a> {
    /// After the same data of the apps that it depends on.
    fn add(&mut self, app: &'a App, set: DataSet) {
        if !self.begun.insert((&app.code, set)) {
            return;
        }
        let (needed, ordered) = (app.words("dependsOn"), self.ordered);
        ordered.iter().filter(|other| needed.contains(&other.code.as_str())).for_each(|other| self.add(other, set));
        let module = |name| self.application.modules().iter().find(|module| module.is_named(name));
        let modules = app.words("modules").into_iter().filter_map(module);
        let configurations = modules.flat_map(|module| configurations_in(&module.resources.join(set.app_folder())));
        let configurations = configurations.filter(|config| app.owns(config)).collect();
        self.steps.push(Step { code: app.code.clone(), set, configurations });
    }
}
