//! All the models, enums and sequences, by name.

use std::sync::Arc;

use greenroom_source::Diagnostic;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::{Map, Value};

use super::{custom, inheritance};
use crate::loading::BUILT_IN_MODULE;
use crate::xml::Element;
use crate::{Enum, Model, Sequence};

#[derive(Clone)]
pub(crate) struct Domain {
    /// By full name, as are the enums.
    models: IndexMap<String, Arc<Model>, FxBuildHasher>,
    enums: IndexMap<String, Arc<Enum>, FxBuildHasher>,
    model_names: Arc<Names>,
    enum_names: Arc<Names>,
    sequences: FxHashMap<String, Sequence>,
    pub(crate) custom_records: Vec<Map<String, Value>>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// The declarations of each entity or enum, by full name, in module order.
pub(super) type Declarations<'a> = IndexMap<String, Vec<&'a Arc<Element>>, FxBuildHasher>;

/// From a full name, or a simple one that is unique, to the full name.
#[derive(Default)]
pub(super) struct Names(FxHashMap<String, Option<String>>);

impl Domain {
    pub(crate) fn merge<'a>(roots: impl Iterator<Item = &'a Arc<Element>>) -> Self {
        let (mut entities, mut enums) = (Declarations::default(), Declarations::default());
        let mut sequences = FxHashMap::default();
        for root in roots {
            let mut package = None;
            for element in &root.children {
                let declarations = match (element.tag(), element.get("name")) {
                    ("module", _) => {
                        package = element.get("package");
                        continue;
                    }
                    ("sequence", Some(name)) => {
                        sequences.entry(name.to_owned()).or_insert_with(|| Sequence::read(name, element));
                        continue;
                    }
                    ("entity", Some(name)) => entities.entry(qualified(package, name)),
                    ("enum", Some(name)) => enums.entry(qualified(package, name)),
                    _ => continue,
                };
                declarations.or_default().push(element);
            }
        }
        let implicit = inheritance::take_implicit(&mut entities);
        let (model_names, enum_names) = (Arc::new(Names::of(&entities)), Arc::new(Names::of(&enums)));
        let (models, diagnostics) = inheritance::models(&entities, &implicit, &model_names, &enum_names);
        Self {
            models: models.into_iter().map(|model| (model.full_name.clone(), Arc::new(model))).collect(),
            enums: enums.iter().map(|(name, all)| (name.clone(), Arc::new(Enum::merge(name, all)))).collect(),
            model_names,
            enum_names,
            sequences,
            custom_records: Vec::new(),
            diagnostics,
        }
    }

    /// None when these are the records that it already has.
    pub(crate) fn with_custom_fields(&self, records: &[Map<String, Value>]) -> Option<Self> {
        if records == self.custom_records {
            return None;
        }
        let mut domain = Self { custom_records: records.to_vec(), ..self.clone() };
        let mut by_model: FxHashMap<&str, Vec<&Map<String, Value>>> = FxHashMap::default();
        for record in records {
            if let Some(model) = custom::model_of(record).and_then(|name| self.model(name)) {
                by_model.entry(&model.full_name).or_default().push(record);
            }
        }
        for model in domain.models.values_mut() {
            let records = by_model.remove(model.full_name.as_str()).unwrap_or_default();
            if !records.is_empty() || model.custom_panel.is_some() {
                custom::replace(Arc::make_mut(model), records, self);
            }
        }
        Some(domain)
    }

    pub(crate) fn model(&self, name: &str) -> Option<&Arc<Model>> {
        self.models.get(name).or_else(|| self.models.get(self.model_names.full(name)?))
    }

    pub(crate) fn models(&self) -> impl Iterator<Item = &Arc<Model>> {
        self.models.values()
    }

    pub(crate) fn enumeration(&self, name: &str) -> Option<&Arc<Enum>> {
        self.enums.get(self.enum_names.full(name)?)
    }

    pub(crate) fn sequence(&self, name: &str) -> Option<&Sequence> {
        self.sequences.get(name)
    }
}

impl Names {
    fn of(declarations: &Declarations) -> Self {
        let mut names = Self::default();
        let is_only_built_in = |all: &[&Arc<Element>]| all.iter().all(|one| **one.module() == *BUILT_IN_MODULE);
        let (built_in, own): (Vec<_>, Vec<_>) = declarations.iter().partition(|(_, all)| is_only_built_in(all));
        for (full, _) in own {
            let simple = names.0.entry(simple_name(full).to_owned());
            simple.and_modify(|known| *known = None).or_insert_with(|| Some(full.clone()));
        }
        // An application's own `Team` is not made ambiguous by one that it never mentions.
        for (full, _) in built_in {
            names.0.entry(simple_name(full).to_owned()).or_insert_with(|| Some(full.clone()));
        }
        names.0.extend(declarations.keys().map(|full| (full.clone(), Some(full.clone()))));
        names
    }

    fn full(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_deref()
    }

    /// The full name that a `ref` or an `extends` in `package` stands for. Err holds it when nothing has that name.
    pub(super) fn resolve(&self, written: &str, package: &str) -> Result<String, String> {
        let full = if written.contains('.') { written.to_owned() } else { qualified(Some(package), written) };
        if self.0.contains_key(&full) { Ok(full) } else { self.full(written).map(str::to_owned).ok_or(full) }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }
}

fn qualified(package: Option<&str>, name: &str) -> String {
    package.filter(|package| !package.is_empty()).map_or_else(|| name.to_owned(), |package| [package, name].join("."))
}

pub(crate) fn simple_name(full: &str) -> &str {
    full.rsplit('.').next().unwrap_or(full)
}

pub(crate) fn package_of(full: &str) -> &str {
    full.rsplit_once('.').map_or("", |(package, _)| package)
}

pub(crate) fn is_platform_package(package: &str) -> bool {
    let area = package.strip_prefix("com.axelor.").and_then(|rest| rest.strip_suffix("db"));
    matches!(area, Some("" | "auth." | "meta." | "mail." | "dms." | "team."))
}
