//! From platform 8, an application's scripts may use only the classes that its script policy allows.

use std::sync::OnceLock;

use greenroom_java::syntax::modifier;
use greenroom_java::{Annotated, ClassId, Machine};
use greenroom_values::{Error, Runtime, Value};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use super::bean;
use crate::{Request, Result};

const PACKAGES: [&str; 5] = ["java.lang", "java.util", "java.time.*", "java.text", "java.math"];
const CLASSES: [&str; 18] = [
    "java.util.Map",
    "java.util.Iterator",
    "java.lang.Iterable",
    "java.lang.CharSequence",
    "jakarta.persistence.Query",
    "com.axelor.db.Model",
    "com.axelor.db.Query",
    "com.axelor.db.Repository",
    "com.axelor.db.JpaRepository",
    "com.axelor.db.ValueEnum",
    "com.axelor.db.EntityHelper",
    "com.axelor.i18n.I18n",
    "com.axelor.i18n.L10n",
    "com.axelor.common.StringUtils",
    "com.axelor.common.ObjectUtils",
    "com.axelor.common.HtmlUtils",
    "com.axelor.common.Inflector",
    "com.axelor.text.FormatHelper",
];

#[derive(Default)]
pub(super) struct Policy {
    /// The packages and the classes that the modules allow, then those that they deny.
    lists: OnceLock<[Vec<String>; 4]>,
    decided: RwLock<FxHashMap<ClassId, bool>>,
}

impl Request<'_> {
    /// Throws for an object or a class that a script may not use. Without the application's Java, which may allow
    /// anything, nothing is refused.
    pub(crate) fn admit_to_script(&self, target: &Value) -> Result<()> {
        let application = self.application();
        if !application.has_java() || application.platform_version().is_none_or(|version| version < 8) {
            return Ok(());
        }
        let name = match target {
            Value::Class(class) => class.name().into(),
            _ => target.class_name(),
        };
        let is_generated = application.model(&name).is_some() || application.enumeration(&name).is_some();
        let Some(class) = self.program().find(&name).filter(|_| !is_generated) else { return Ok(()) };
        let decided = &self.code().policy.decided;
        if decided.read().get(&class) == Some(&true) {
            return Ok(());
        }
        self.java(|machine| {
            let is_allowed = is_allowed(machine, self.policy_lists(machine)?, class);
            decided.write().insert(class, is_allowed);
            let refusal = || format!("Class '{name}' not allowed. A script may use it once it has `@ScriptAllowed`, or a ScriptPolicyConfigurator names it.");
            if is_allowed { Ok(()) } else { Err(Error::throws("RuntimeException", refusal())) }
        })
    }

    fn policy_lists(&self, machine: &Machine) -> Result<&[Vec<String>; 4], Error> {
        let (code, program) = (self.code(), machine.program());
        if let Some(lists) = code.policy.lists.get() {
            return Ok(lists);
        }
        let lists: [Value; 4] = std::array::from_fn(|_| Value::list([]));
        let configurator = program.class_named("com.axelor.script.ScriptPolicyConfigurator");
        for name in code.checkout.family(|words| words.configures_scripts) {
            let class = program.class_named(name);
            if program.is_subclass(class, configurator) && program.modifiers(class) & modifier::ABSTRACT == 0 {
                self.untraced(|| machine.call(&bean(machine, name)?, "configure", &lists))?;
            }
        }
        let name =
            |item: Value| if let Value::Class(class) = &item { class.name().to_owned() } else { item.to_string() };
        Ok(code.policy.lists.get_or_init(|| lists.map(|list| list.items().into_iter().flatten().map(name).collect())))
    }
}

/// A nested class is judged by the one that holds it. An ancestor without source may be one that is allowed.
fn is_allowed(
    machine: &Machine,
    [packages, classes, denied_packages, denied_classes]: &[Vec<String>; 4],
    class: ClassId,
) -> bool {
    let program = machine.program();
    let top = std::iter::successors(Some(class), |class| program.outer(*class)).last().unwrap_or(class);
    let (package, ancestors) = (program.package(class), program.ancestors(top));
    let is_in = |pattern: &str| match pattern.strip_suffix(".*") {
        Some(parent) => package == parent || package.rsplit_once('.').is_some_and(|(outer, _)| outer == parent),
        None => package == pattern,
    };
    let is_a = |name: &str| ancestors.iter().any(|ancestor| **program.name(*ancestor) == *name);
    let is_marked = |ancestor: &ClassId| {
        program.is_missing(*ancestor)
            || program.annotation(Annotated::Class(*ancestor), "com.axelor.script.ScriptAllowed").is_some()
    };
    let is_denied = denied_packages.iter().any(|it| is_in(it)) || denied_classes.iter().any(|it| is_a(it));
    let is_listed = PACKAGES.into_iter().chain(packages.iter().map(String::as_str)).any(is_in)
        || CLASSES.into_iter().chain(classes.iter().map(String::as_str)).any(is_a);
    !is_denied && (is_listed || ancestors.iter().any(is_marked))
}
