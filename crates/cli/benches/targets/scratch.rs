use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use greenroom_source::{SourceFile, yaml};
use greenroom_workbench::{Caller, Options, Workbench, write_sample};
use serde_json::Value;
use tempfile::TempDir;

use crate::{Fallible, failure};

/// A workspace in a temporary folder.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn empty() -> Fallible<Self> {
        Ok(Self(tempfile::Builder::new().prefix("greenroom-bench").tempdir()?))
    }

    pub fn sample() -> Fallible<Self> {
        let scratch = Self::empty()?;
        write_sample(scratch.0.path())?;
        Ok(scratch)
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Fallible {
        let path = self.path(file);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(path, content)?)
    }

    pub fn open(&self) -> Fallible<Workbench> {
        Workbench::open(Options::new(self.0.path()))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        greenroom(self.0.path(), arguments)
    }
}

pub fn greenroom(workspace: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
    command.arg("-w").arg(workspace).args(arguments);
    command
}

/// As the window calls it.
pub fn call(workbench: &Workbench, id: &str, params: Value) -> Fallible<Value> {
    workbench.execute(&Caller::default(), id, params)
}

pub fn read_yaml(path: &Path) -> Fallible<Value> {
    let file = SourceFile::detached(&path.to_string_lossy(), fs::read_to_string(path)?);
    Ok(yaml::parse(&file).map_err(|problem| failure(problem.message.clone()))?.to_json())
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
