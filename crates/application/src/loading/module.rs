use std::path::PathBuf;

/// Where to look for an application.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sources {
    /// The workspace, from which files are named.
    pub root: PathBuf,
    /// Searched for `domains/` and `views/`. The caller reports one that does not exist.
    pub folders: Vec<PathBuf>,
    /// Names in load order, which override what build files and references suggest.
    pub modules: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Module {
    /// Its folder's name, which is what `if-module` tests.
    pub name: String,
    pub folder: PathBuf,
    /// The folder that holds `domains/`, `views/`, `data-init/`…: `src/main/resources`, or `folder` itself.
    pub resources: PathBuf,
    /// `ai/skills`, `ai/agents` and `src/main/java`, where they exist.
    pub skills: Option<PathBuf>,
    pub agents: Option<PathBuf>,
    pub java: Option<PathBuf>,
}

impl Module {
    /// Whether a build would know it as `axelor-studio`, say. Its folder may be `studio` or `axelor-studio-4.0.0`, or
    /// any other if its own build files give that name or title.
    pub fn is_named(&self, name: &str) -> bool {
        let version = self.name.strip_prefix(name).and_then(|rest| rest.strip_prefix('-'));
        let declares = |(file, key): (&str, &str)| {
            let text = std::fs::read_to_string(self.folder.join(file)).unwrap_or_default();
            super::gradle::assigned(&text, key).is_some_and(|value| value.to_lowercase().replace(' ', "-") == name)
        };
        self.name == name
            || name.strip_prefix("axelor-") == Some(&self.name)
            || version.is_some_and(|version| version.starts_with(|first: char| first.is_ascii_digit()))
            || [("settings.gradle", "name"), ("build.gradle", "title"), ("gradle.properties", "moduleTitle")]
                .into_iter()
                .any(declares)
    }

    /// As its own build files give it, or else those of the project that holds it.
    pub fn version(&self) -> Option<String> {
        let in_folder = |folder: &std::path::Path| {
            let read = |file| std::fs::read_to_string(folder.join(file)).ok();
            let assigned = |file| super::gradle::assigned(&read(file)?, "version").map(|value| value.to_string());
            let versions = [read("version.txt"), assigned("gradle.properties"), assigned("build.gradle")];
            let first_line = |text: String| Some(text.lines().next()?.trim().to_owned());
            versions.into_iter().flatten().filter_map(first_line).find(|it| it.starts_with(char::is_numeric))
        };
        self.folder.ancestors().take(2).find_map(in_folder)
    }

    /// The source of a class of this module, if the checkout has it.
    pub fn java_file(&self, class: &str) -> Option<PathBuf> {
        let is_name =
            |part: &str| !part.is_empty() && part.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let path: PathBuf = class.split('.').map(|part| is_name(part).then_some(part)).collect::<Option<_>>()?;
        Some(self.java.as_ref()?.join(path).with_extension("java")).filter(|file| file.is_file())
    }
}
