//! The parsed YAML of the test files, kept from one snapshot to the next for as long as a file is unchanged.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use greenroom_source::yaml::{self, Node};
use greenroom_source::{Diagnostic, SourceFile};

type Tree = Arc<OnceLock<Result<Arc<Node>, Diagnostic>>>;

pub struct Trees(HashMap<PathBuf, (Arc<SourceFile>, Tree)>);

impl Trees {
    pub(super) fn of(files: &[Arc<SourceFile>], earlier: Option<&Self>) -> Self {
        let entry = |file: &Arc<SourceFile>| {
            let tree = earlier.and_then(|earlier| earlier.tree(file)).cloned().unwrap_or_default();
            (file.path().to_owned(), (Arc::clone(file), tree))
        };
        Self(files.iter().map(entry).collect())
    }

    /// Any other file is parsed each time.
    pub fn parse(&self, file: &Arc<SourceFile>) -> Result<Arc<Node>, Diagnostic> {
        let parse = || yaml::parse(file).map(Arc::new);
        self.tree(file).map_or_else(parse, |tree| tree.get_or_init(parse).clone())
    }

    fn tree(&self, file: &Arc<SourceFile>) -> Option<&Tree> {
        self.0.get(file.path()).filter(|(known, _)| Arc::ptr_eq(known, file)).map(|(_, tree)| tree)
    }
}
