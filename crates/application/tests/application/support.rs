use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_application::{Application, Form, Sources, Widget};
use tempfile::TempDir;

/// A folder of modules that a test writes.
pub struct Checkout(TempDir);

impl Checkout {
    pub fn new() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn file(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(file).parent().expect("a folder")).expect("the folder is made");
        fs::write(self.path(file), content).expect("the file is written");
        self
    }

    pub fn domain(&self, module: &str, package: &str, body: &str) -> &Self {
        let xml = format!("<domain-models>\n<module package=\"{package}\"/>\n{body}</domain-models>");
        self.file(&format!("{module}/src/main/resources/domains/{package}.xml"), xml)
    }

    pub fn views(&self, module: &str, body: &str) -> &Self {
        self.file(
            &format!("{module}/src/main/resources/views/Views.xml"),
            format!("<object-views>\n{body}</object-views>"),
        )
    }

    pub fn sources(&self) -> Sources {
        Sources { root: self.0.path().into(), folders: vec![self.0.path().into()], modules: Vec::new() }
    }

    pub fn load(&self) -> Application {
        Application::load(&self.sources())
    }
}

/// A lending library, in `tests/fixtures/library`.
pub fn library() -> Application {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/library");
    Application::load(&Sources { folders: vec![root.clone()], root, modules: Vec::new() })
}

pub fn form(application: &Application, name: &str, model: &str) -> Arc<Form> {
    application.form(Some(name), application.model(model).expect(model), None).expect(name)
}

/// A model `Note` with the strings `a` to `d`, and these views.
pub fn notes(views: &str) -> Application {
    let fields =
        r#"<entity name="Note"><string name="a"/><string name="b"/><string name="c"/><string name="d"/></entity>"#;
    Checkout::new().domain("notes", "notes.db", fields).views("notes", views).load()
}

/// A layout as `panel(a b) c`.
pub fn sketch(widgets: &[Arc<Widget>]) -> String {
    let one = |widget: &Arc<Widget>| {
        let name = widget.name.clone().unwrap_or_else(|| format!("{:?}", widget.kind).to_lowercase());
        if widget.children.is_empty() { name } else { format!("{name}({})", sketch(&widget.children)) }
    };
    widgets.iter().map(one).collect::<Vec<_>>().join(" ")
}

pub fn codes(application: &Application) -> Vec<&'static str> {
    application.diagnostics().map(|diagnostic| diagnostic.code).collect()
}
