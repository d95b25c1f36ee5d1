use crate::xml::Element;
use crate::{Application, Origin};

/// A `<menuitem>`.
#[derive(Debug)]
pub struct Menu {
    pub name: String,
    pub title: String,
    pub parent: Option<String>,
    /// The action-view that it opens.
    pub action: Option<String>,
    /// Its `if`, as written.
    pub condition: Option<String>,
    pub hidden: bool,
    pub origin: Origin,
}

impl Menu {
    pub(super) fn read(name: &str, element: &Element) -> Self {
        Self {
            name: name.to_owned(),
            title: element.get("title").unwrap_or(name).to_owned(),
            parent: element.string("parent"),
            action: element.string("action"),
            condition: element.string("if"),
            hidden: element.flag("hidden") == Some(true),
            origin: element.origin(),
        }
    }
}

impl Application {
    /// The titles from the top of the menu down to this entry.
    pub fn menu_path<'a>(&'a self, menu: &'a Menu) -> Vec<&'a str> {
        let mut path: Vec<&Menu> = Vec::new();
        let mut next = Some(menu);
        while let Some(menu) = next.filter(|menu| path.iter().all(|seen| seen.name != menu.name)) {
            path.push(menu);
            next = menu.parent.as_deref().and_then(|parent| self.menu(parent));
        }
        path.iter().rev().map(|menu| menu.title.as_str()).collect()
    }
}
