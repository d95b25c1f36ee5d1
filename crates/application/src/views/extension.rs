//! Applying `extension="true"` views to their base.

use std::sync::Arc;

use greenroom_source::Diagnostic;

use super::xpath;
use crate::loading::Files;
use crate::xml::Element;

pub(crate) struct Extended {
    pub(crate) element: Arc<Element>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// The child indexes that lead from the view to an element. The view's own is empty.
type Path = Vec<usize>;

pub(super) fn apply(base: &Arc<Element>, extensions: &[Arc<Element>], files: &Files) -> Extended {
    let mut view = Extended { element: Arc::clone(base), diagnostics: Vec::new() };
    for element in extensions.iter().flat_map(|extension| &extension.children) {
        if element.tag() != "extend" {
            view.insert(&[], "inside", vec![Arc::clone(element)]);
        } else if files.allows(element) && element.get("if-feature").is_none() {
            // A feature is on only when Java says so.
            view.extend(element);
        }
    }
    view
}

impl Extended {
    fn extend(&mut self, block: &Element) {
        let Some(mut target) = self.select(block, "target") else { return };
        for operation in &block.children {
            // Each operation shifts the tree, so the target is found again by what it is.
            let Some(path) = path_to(&self.element, &target) else { return };
            let position = operation.get("position").unwrap_or("after");
            match operation.tag() {
                "attribute" => self.at(&path).apply_attribute(operation),
                "insert" => self.insert(&path, position, operation.children.clone()),
                "replace" => target = self.replace(&path, operation.children.clone()).unwrap_or(target),
                "move" => self.move_beside(&target, position, operation),
                _ => {}
            }
        }
    }

    fn select(&mut self, element: &Element, attribute: &str) -> Option<Arc<Element>> {
        let expression = element.get(attribute).unwrap_or_default();
        let view = self.element.get("name").unwrap_or_default();
        let (code, message, help) = match xpath::first(&self.element, expression) {
            Ok(Some(found)) => return Some(found),
            Ok(None) => (
                "extension_misses",
                format!("nothing in `{view}` matches"),
                "check it against the view, and the order of the modules",
            ),
            Err(cause) => (
                "invalid_xpath",
                format!("this XPath is not read ({cause})"),
                "write a path such as //field[@name='code']",
            ),
        };
        let message = format!("{message}, so this <{}> is skipped", element.tag());
        self.diagnostics.push(Diagnostic::warning(code, element.span_of(attribute), message).help(help));
        None
    }

    fn at(&mut self, path: &[usize]) -> &mut Element {
        path.iter()
            .fold(Arc::make_mut(&mut self.element), |element, &index| Arc::make_mut(&mut element.children[index]))
    }

    fn insert(&mut self, path: &[usize], position: &str, elements: Vec<Arc<Element>>) {
        let (bars, elements): (Vec<_>, Vec<_>) = elements.into_iter().partition(|element| is_bar(element));
        let (parent, index) = match (path.split_last(), position) {
            (None, "before") => (path, self.element.children.iter().take_while(|child| is_bar(child)).count()),
            (None, _) => (path, self.child_index("panel-mail").unwrap_or(self.element.children.len())),
            (Some(_), "inside") => (path, self.at(path).children.len()),
            (Some((&index, parent)), "before") => (parent, index),
            (Some((&index, parent)), _) => (parent, index + 1),
        };
        self.at(parent).children.splice(index..index, elements);
        for bar in bars {
            match self.child_index(bar.tag()) {
                Some(index) => self.at(&[index]).children.extend(bar.children.iter().cloned()),
                None => self.at(&[]).children.insert(0, bar),
            }
        }
    }

    /// Gives the first replacement, which stands for the target in the operations that follow.
    fn replace(&mut self, path: &[usize], elements: Vec<Arc<Element>>) -> Option<Arc<Element>> {
        let first = elements.first().cloned();
        let (bars, elements): (Vec<_>, Vec<_>) = elements.into_iter().partition(|element| is_bar(element));
        if !elements.is_empty() || bars.is_empty() {
            match path.split_last() {
                Some((&index, parent)) => drop(self.at(parent).children.splice(index..=index, elements)),
                None => self.at(path).children = elements,
            }
        }
        for bar in bars {
            match self.child_index(bar.tag()) {
                Some(index) => self.at(&[]).children[index] = bar,
                None => self.at(&[]).children.insert(0, bar),
            }
        }
        first.filter(|_| !path.is_empty())
    }

    fn move_beside(&mut self, target: &Element, position: &str, operation: &Element) {
        // What holds the target cannot be moved beside it.
        let Some(source) = self.select(operation, "source").filter(|source| path_to(source, target).is_none()) else {
            return;
        };
        let Some(from) = path_to(&self.element, &source) else { return };
        self.replace(&from, Vec::new());
        if let Some(path) = path_to(&self.element, target) {
            self.insert(&path, position, vec![source]);
        }
    }

    fn child_index(&self, tag: &str) -> Option<usize> {
        self.element.children.iter().position(|child| child.tag() == tag)
    }
}

fn is_bar(element: &Element) -> bool {
    matches!(element.tag(), "toolbar" | "menubar")
}

fn path_to(root: &Element, target: &Element) -> Option<Path> {
    if root.is(target) {
        return Some(Path::new());
    }
    root.children.iter().enumerate().find_map(|(index, child)| {
        let mut path = path_to(child, target)?;
        path.insert(0, index);
        Some(path)
    })
}
