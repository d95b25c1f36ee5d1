//! The loaded application, and its lookups by name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_source::{Diagnostic, SourceFile, did_you_mean};
use serde_json::{Map, Value};

use crate::derived::Derived;
use crate::form::{FormCache, generated};
use crate::loading::{self, Files, MissingAddOn};
use crate::models::Domain;
use crate::repositories::Repositories;
use crate::views::Views;
use crate::xml::Element;
use crate::{
    Action, Constant, Enum, Field, Menu, Model, Module, RepositoryMethod, Selection, Sequence, Sources, Workflow,
};

/// An immutable snapshot. Cloning it is cheap, and clones share what has been compiled.
#[derive(Clone)]
pub struct Application {
    pub(crate) files: Arc<Files>,
    pub(crate) domain: Arc<Domain>,
    pub(crate) views: Arc<Views>,
    pub(crate) forms: Arc<FormCache>,
    pub(crate) derived: Arc<Derived>,
}

/// Why a name gives no model.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownModel {
    pub message: String,
    pub help: Option<String>,
}

impl Application {
    /// Never fails: a file that cannot be parsed loses only its own definitions, and leaves a diagnostic.
    pub fn load(sources: &Sources) -> Self {
        loading::load(sources, None, &[])
    }

    /// Reads again only the files that are new, whose size or time has changed, or that are among `touched`. Custom
    /// fields are kept. When nothing has changed, the result `is_same` as this one.
    pub fn reload(&self, sources: &Sources, touched: &[PathBuf]) -> Self {
        loading::load(sources, Some(self), touched)
    }

    /// A reload after which only `.java` files are known to have changed.
    pub fn with_changed_java(&self) -> Self {
        Self { derived: self.derived.next(), ..self.clone() }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.forms, &other.forms)
    }

    /// The same application with these custom fields in place of any earlier ones. Each is a MetaJsonField record:
    /// `name`, `type`, `model`, `modelField`, `title`, `targetModel`, `showIf`, `onChange` and so on.
    pub fn with_custom_fields(&self, records: &[Map<String, Value>]) -> Self {
        match self.domain.with_custom_fields(records) {
            Some(domain) => {
                Self { domain: Arc::new(domain), forms: Arc::default(), derived: self.derived.next(), ..self.clone() }
            }
            None => self.clone(),
        }
    }

    /// Files that cannot be parsed, then the application's own defects, as warnings. A form's are in
    /// `Form::diagnostics`.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.files.diagnostics().chain(&self.domain.diagnostics).chain(&self.views.diagnostics)
    }

    /// In load order.
    pub fn modules(&self) -> &[Module] {
        &self.files.modules
    }

    /// The modules that the build takes as jars, and whose source is nowhere to be found.
    pub fn missing_add_ons(&self) -> &[MissingAddOn] {
        &self.files.missing_add_ons
    }

    /// The one that has a class which this text names.
    pub fn missing_add_on_in(&self, text: &str) -> Option<&MissingAddOn> {
        self.missing_add_ons().iter().find(|add_on| add_on.is_named_in(text))
    }

    /// The workspace, from which files are named.
    pub fn root(&self) -> &Path {
        &self.files.root
    }

    /// Whether any module has a `src/main/java`.
    pub fn has_java(&self) -> bool {
        self.modules().iter().any(|module| module.java.is_some())
    }

    /// The `axelor-config.properties` of the application, which is the one nearest to the top of its folders.
    pub fn configuration_file(&self) -> Option<&Path> {
        self.files.configuration.as_deref()
    }

    /// Those that are active.
    pub fn workflows(&self) -> &[Workflow] {
        self.files.workflows.get_or_init(|| crate::workflows::read(&self.files))
    }

    /// The Java class that takes that method over from the model's generated repository.
    pub fn own_repository(&self, model: &Model, method: RepositoryMethod) -> Option<String> {
        self.files.repositories.get_or_init(|| Repositories::scan(self.modules())).overriding(model, method)
    }

    pub fn has_module(&self, name: &str) -> bool {
        self.files.has_module(name)
    }

    /// The highest major version among the schemas that its files name: single files often keep an old one.
    pub fn platform_version(&self) -> Option<u32> {
        let version = |file: &Arc<SourceFile>| {
            let (_, rest) = file.text().split_once("/object-views_")?;
            rest.split_once('.')?.0.parse().ok()
        };
        *self.files.platform_version.get_or_init(|| self.files().filter_map(version).max())
    }

    /// The XML files that were read, the built-in one included.
    pub fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.files.sources()
    }

    /// The text behind a `Location` in the application, even where that is built in or generated, and so on no disk.
    pub fn file(&self, name: &str) -> Option<Arc<SourceFile>> {
        let is_named = |file: &Arc<SourceFile>| file.name() == name;
        let file_of = |element: Arc<Element>| Arc::clone(element.origin().span.file());
        let custom = self.models().filter_map(|model| model.custom_panel.clone());
        let generated = self.models().filter(|_| name.starts_with(generated::FOLDER));
        let generated = generated.flat_map(|model| [generated::form(model), generated::grid(model)]);
        self.files()
            .chain(&self.views.customised.files)
            .find(|file| is_named(file))
            .cloned()
            .or_else(|| custom.chain(generated).map(file_of).find(is_named))
    }

    /// By its full name, or by its simple name where that is unique.
    pub fn model(&self, name: &str) -> Option<&Arc<Model>> {
        self.domain.model(name)
    }

    /// Like `model`, with an error message that says why there is none.
    pub fn find_model(&self, name: &str) -> Result<&Arc<Model>, UnknownModel> {
        self.model(name).ok_or_else(|| {
            let namesakes: Vec<_> =
                self.models().filter(|model| model.name == name).map(|m| m.full_name.as_str()).collect();
            if !namesakes.is_empty() {
                let help = Some(format!("write its full name: {}", namesakes.join(" or ")));
                return UnknownModel { message: format!("several models are named `{name}`"), help };
            }
            let simple = name.rsplit('.').next().unwrap_or(name);
            let closest = self.model(simple).map(|model| &model.full_name);
            let closest = closest.or_else(|| did_you_mean(simple, self.models().map(|model| &model.name)));
            let help = closest.map(|closest| format!("did you mean `{closest}`?"));
            UnknownModel { message: format!("the application has no model `{name}`"), help }
        })
    }

    pub fn models(&self) -> impl Iterator<Item = &Arc<Model>> {
        self.domain.models()
    }

    /// The model that a relation points to, if it is loaded.
    pub fn target(&self, field: &Field) -> Option<&Arc<Model>> {
        self.model(field.target.as_deref().filter(|_| field.kind.is_relation())?)
    }

    /// Whether `model` is the model of that full name, or extends it.
    pub fn is_a(&self, model: &Model, full_name: &str) -> bool {
        model.full_name == full_name
            || self.model(full_name).is_some_and(|other| other.descendants.contains(&model.full_name))
    }

    /// The models that extend `model`, at any depth.
    pub fn subclasses<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = &'a Arc<Model>> {
        model.descendants.iter().filter_map(|name| self.model(name))
    }

    /// The last field of a path such as `customer.address.city`.
    pub fn field_at<'a>(&'a self, model: &'a Model, path: &str) -> Option<&'a Arc<Field>> {
        if let Some(field) = model.field(path).or_else(|| model.custom_field(path)) {
            return Some(field);
        }
        let (head, rest) = path.split_once('.')?;
        self.field_at(self.target(model.field(head)?)?, rest)
    }

    /// By its full name, or by its simple name where that is unique.
    pub fn enumeration(&self, name: &str) -> Option<&Arc<Enum>> {
        self.domain.enumeration(name)
    }

    pub fn sequence(&self, name: &str) -> Option<&Sequence> {
        self.domain.sequence(name)
    }

    /// The model of `OrderRepository` or `com.example.db.repo.OrderRepository`.
    pub fn repository(&self, class: &str) -> Option<&Arc<Model>> {
        let name = class.strip_suffix("Repository")?;
        match name.rsplit_once('.') {
            Some((package, simple)) => {
                let package = package.strip_suffix(".repo").unwrap_or(package);
                self.model(&format!("{package}.{simple}")).or_else(|| self.model(simple))
            }
            None => self.model(name),
        }
    }

    /// `OrderRepository.STATUS_DRAFT`, from `<extra-code>`.
    pub fn constant(&self, repository: &str, name: &str) -> Option<&Constant> {
        self.repository(repository)?.constant(name)
    }

    pub fn selection(&self, name: &str) -> Option<&Selection> {
        self.views.selection(name)
    }

    /// The winning declaration. None for an unknown name, or one whose `if-module` is not loaded.
    pub fn selections(&self) -> impl Iterator<Item = &Selection> {
        self.views.selections()
    }

    pub fn action(&self, name: &str) -> Option<&Action> {
        self.views.action(name)
    }

    /// Reads every action. For names alone, `action_names` is cheaper.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.views.actions()
    }

    pub fn action_names(&self) -> impl Iterator<Item = &str> {
        self.views.action_names(None)
    }

    pub fn action_view_names(&self) -> impl Iterator<Item = &str> {
        self.views.action_names(Some("action-view"))
    }

    pub fn menu(&self, name: &str) -> Option<&Menu> {
        self.views.menus().get(name)
    }

    pub fn menus(&self) -> impl Iterator<Item = &Menu> {
        self.views.menus().values()
    }
}

impl std::fmt::Debug for Application {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Application").field("modules", &self.modules()).finish_non_exhaustive()
    }
}

impl std::fmt::Display for UnknownModel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.help {
            Some(help) => write!(f, "{}; {help}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for UnknownModel {}
