//! `__config__`, whose every path is a stand-in.

use greenroom_script::{HostObject, Value};

use super::Scope;
use crate::Result;
use crate::{Section, StandInKey};

/// `__config__`, or a part of it that is not a value yet, such as `__config__.app`.
#[derive(Default)]
pub(super) struct Config {
    /// Empty, or ending in a dot.
    prefix: String,
}

impl HostObject for Config {
    fn class_name(&self) -> String {
        "com.axelor.app.internal.ConfigContext".to_owned()
    }
}

impl Scope<'_, '_> {
    /// A property, or a call where there are `arguments`.
    pub(super) fn config(&self, config: &Config, name: &str, arguments: Option<&[Value]>) -> Result<Value> {
        if let ("", "get", Some([key])) = (config.prefix.as_str(), name, arguments) {
            return self.config(config, &key.to_string(), None);
        }
        let stand_ins = self.request.setting.stand_ins;
        let path = format!("{}{name}", config.prefix);
        let key = match stand_ins.for_config(&config.prefix, name) {
            Some(key) => key,
            None if arguments.is_some() => StandInKey { section: Section::Config, key: path },
            None if stand_ins.has_config_below(&path) => return Ok(Value::object(Config { prefix: path + "." })),
            None => self.whole_path(path),
        };
        let outcome = self.request.run_stand_in(self.context, &key, arguments.unwrap_or_default().to_vec())?;
        Ok(outcome.map_or(Value::Null, |outcome| outcome.value))
    }

    /// Reading stopped at `path`, but the entry to write is for the whole path that the script goes on to read.
    fn whole_path(&self, path: String) -> StandInKey {
        let mut written = self.request.setting.stand_ins.config_keys_of(self.script).into_iter();
        let whole = written.find(|key| key.key.strip_prefix(&path).is_some_and(|rest| rest.starts_with('.')));
        whole.unwrap_or(StandInKey { section: Section::Config, key: path })
    }
}
