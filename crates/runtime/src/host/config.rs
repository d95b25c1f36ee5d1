//! `__config__`: the stand-ins under `config`, over the `context.` settings of `axelor-config.properties`.

use greenroom_script::{Class, HostObject, Value};

use super::Scope;
use crate::platform::{bean, configured};
use crate::{Failure, Result, Section, StandInKey, StandInState};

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
        let setting = configured(self.request.application(), &path);
        let counts = |key: &StandInKey| {
            setting.is_none() || ![StandInState::Default, StandInState::Unfinished].contains(&stand_ins.state(key))
        };
        let key = match (stand_ins.for_config(&config.prefix, name).filter(counts), &setting) {
            (Some(key), _) => key,
            (None, _) if arguments.is_none() && stand_ins.config_below(&path).any(counts) => {
                return Ok(Value::object(Config { prefix: path + "." }));
            }
            (None, Some(setting)) => return self.below_setting(setting, &path, arguments),
            (None, None) if arguments.is_some() => StandInKey { section: Section::Config, key: path },
            (None, None) => self.whole_path(path),
        };
        let outcome = self.request.run_stand_in(self.context, &key, arguments.unwrap_or_default().to_vec())?;
        Ok(outcome.map_or(Value::Null, |outcome| outcome.value))
    }

    fn below_setting(&self, setting: &str, path: &str, arguments: Option<&[Value]>) -> Result<Value> {
        let (mut value, mut names) = (self.setting_value(setting)?, path.split('.').skip(1).peekable());
        while let Some(name) = names.next() {
            let found = match arguments.filter(|_| names.peek().is_none()) {
                Some(arguments) => self.method_of(&value, name, arguments)?,
                None => self.property_of(&value, name)?,
            };
            value = found.ok_or_else(|| Failure::Thrown(format!("`__config__.{path}`: there is no `{name}`")))?;
        }
        Ok(value)
    }

    /// A class gives its bean, `Class:member` what that member gives, and any other text itself.
    fn setting_value(&self, setting: &str) -> Result<Value> {
        let (class, member) = setting.split_once(':').map_or((setting, None), |(class, member)| (class, Some(member)));
        if !self.request.has_source(class) {
            let flag = setting.to_lowercase().parse::<bool>().map(Value::Bool);
            return Ok(flag.or_else(|_| setting.parse().map(Value::Int)).unwrap_or_else(|_| setting.into()));
        }
        let instance = || self.request.java(|machine| bean(machine, class));
        let Some(member) = member else { return instance() };
        let of_class = Class::new(class).into();
        let found = match self.java_method(&of_class, member, &[])? {
            None => self.java_method(&instance()?, member, &[])?,
            found => found,
        };
        let found = if found.is_none() { self.java_property(&of_class, member)? } else { found };
        found.ok_or_else(|| Failure::Thrown(format!("Invalid configuration: {setting}")))
    }

    /// Reading stopped at `path`, but the entry to write is for the whole path that the script goes on to read.
    fn whole_path(&self, path: String) -> StandInKey {
        let mut written = self.request.setting.stand_ins.config_keys_of(self.script).into_iter();
        let whole = written.find(|key| key.key.strip_prefix(&path).is_some_and(|rest| rest.starts_with('.')));
        whole.unwrap_or(StandInKey { section: Section::Config, key: path })
    }
}
