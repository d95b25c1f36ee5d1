//! The order in which modules load: as configured, else as build files say, else as their references suggest.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::XmlFile;
use crate::Module;
use crate::models::is_platform_package;
use crate::xml::Element;

type Loaded = (Module, Vec<Arc<XmlFile>>);

/// How strongly each kind of evidence says that one module needs another. One of a kind outweighs any number of the next.
const CONFIGURED: i128 = 1 << 96;
const BUILD_FILE: i128 = 1 << 64;
const CHANGES_IT: i128 = 1 << 32;
const REFERS_TO_IT: i128 = 1;

const DEPENDENCY_WORDS: [&str; 5] = ["api", "implementation", "compile", "runtime", "module"];

/// `needs[a][b]` is the evidence that module `a` loads after module `b`.
struct Needs(Vec<Vec<i128>>);

pub(super) fn sort(modules: Vec<Loaded>, configured: &[String]) -> Vec<Loaded> {
    let mut needs = Needs(vec![vec![0; modules.len()]; modules.len()]);
    if modules.len() > 1 {
        needs.add_configured(&modules, configured);
        needs.add_build_files(&modules);
        needs.add_domains(&modules);
        needs.add_views(&modules);
    }
    let mut modules: Vec<_> = modules.into_iter().map(Some).collect();
    needs.order().into_iter().filter_map(|index| modules[index].take()).collect()
}

impl Needs {
    fn add(&mut self, module: usize, needed: usize, evidence: i128) {
        if module != needed {
            self.0[module][needed] += evidence;
        }
    }

    /// Takes next the module that least needs those still waiting, so that a cycle gives way at its weakest link.
    fn order(&self) -> Vec<usize> {
        let net = |module: usize, other: usize| (self.0[module][other] - self.0[other][module]).max(0);
        let all = 0..self.0.len();
        let mut waiting: Vec<(i128, usize)> = all.clone().map(|a| (all.clone().map(|b| net(a, b)).sum(), a)).collect();
        let mut order = Vec::new();
        while let Some(&(_, next)) = waiting.iter().min() {
            waiting.retain(|(_, module)| *module != next);
            waiting.iter_mut().for_each(|(need, module)| *need -= net(*module, next));
            order.push(next);
        }
        order
    }

    fn add_configured(&mut self, modules: &[Loaded], configured: &[String]) {
        let listed = configured.iter().filter_map(|name| modules.iter().position(|(module, _)| module.name == *name));
        let listed: Vec<usize> = listed.collect();
        for pair in listed.windows(2) {
            self.add(pair[1], pair[0], CONFIGURED);
        }
    }

    fn add_build_files(&mut self, modules: &[Loaded]) {
        for (index, (module, _)) in modules.iter().enumerate() {
            let build = ["build.gradle", "build.gradle.kts"]
                .iter()
                .find_map(|name| std::fs::read_to_string(module.folder.join(name)).ok());
            let named = dependency_names(build.as_deref().unwrap_or_default());
            for (other_index, (other, _)) in modules.iter().enumerate() {
                // An application's own folder holds the modules that it is made of.
                let holds_it = other.folder.as_os_str().len() > module.folder.as_os_str().len()
                    && other.folder.starts_with(&module.folder);
                if named.contains(&other.name)
                    || other.name == "axelor-core"
                    || (holds_it && module.name != "axelor-core")
                {
                    self.add(index, other_index, BUILD_FILE);
                }
            }
        }
    }

    /// A package belongs to the module that declares most of its entities.
    fn add_domains(&mut self, modules: &[Loaded]) {
        let mut declared: FxHashMap<(&str, usize), usize> = FxHashMap::default();
        for (module, package, root) in domain_files(modules) {
            *declared.entry((package, module)).or_default() += root.children.len();
        }
        let mut owners: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
        for (&(package, module), &count) in declared.iter().filter(|((package, _), _)| !is_platform_package(package)) {
            let owner = owners.entry(package).or_default();
            *owner = (count, module).max(*owner);
        }
        for (module, package, root) in domain_files(modules) {
            if let Some(&(_, owner)) = owners.get(package) {
                self.add(module, owner, CHANGES_IT);
            }
            let fields = root.children.iter().flat_map(|entity| &entity.children).filter_map(|field| field.get("ref"));
            for target in root.children.iter().filter_map(|entity| entity.get("extends")).chain(fields) {
                if let Some(&(_, owner)) = target.rsplit_once('.').and_then(|(package, _)| owners.get(package)) {
                    self.add(module, owner, REFERS_TO_IT);
                }
            }
        }
    }

    /// A declaration with an `id` overrides or extends the declaration of that name without one.
    fn add_views(&mut self, modules: &[Loaded]) {
        let declarations = || {
            let roots =
                modules.iter().enumerate().flat_map(|(index, (_, files))| files.iter().map(move |file| (index, file)));
            let roots = roots.filter_map(|(index, file)| Some((index, file.views()?)));
            roots.flat_map(|(index, root)| root.children.iter().map(move |element| (index, element)))
        };
        let mut changers: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (module, element) in declarations().filter(|(_, element)| element.get("id").is_some()) {
            changers.entry(element.get("name").unwrap_or_default()).or_default().push(module);
        }
        for (module, element) in declarations().filter(|(_, element)| element.get("id").is_none()) {
            for &changer in element.get("name").and_then(|name| changers.get(name)).into_iter().flatten() {
                self.add(changer, module, CHANGES_IT);
            }
        }
    }
}

fn domain_files(modules: &[Loaded]) -> impl Iterator<Item = (usize, &str, &Arc<Element>)> {
    modules.iter().enumerate().flat_map(|(index, (_, files))| {
        let roots = files.iter().filter_map(|file| file.domain());
        roots.filter_map(move |root| Some((index, root.children_named("module").next()?.get("package")?, root)))
    })
}

/// The words of a Gradle file's dependency lines, among which are `axelor-base` from `project(":modules:axelor-base")`
/// and `axelor-studio` from `libs.axelor_studio`.
fn dependency_names(build: &str) -> Vec<String> {
    let lines = build.lines().map(str::trim).filter(|line| DEPENDENCY_WORDS.iter().any(|word| line.starts_with(word)));
    let words = lines.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter)));
    words.flat_map(|word| [word.to_owned(), word.replace('_', "-")]).collect()
}
