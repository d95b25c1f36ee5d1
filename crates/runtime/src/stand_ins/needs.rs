//! The stand-ins that a script calls for, found without running it.

use greenroom_application::{Application, Code, Model, PointKind, Reach};
use greenroom_script::{Reference, Script, Segment};
use greenroom_source::Span;
use indexmap::{IndexMap, IndexSet};

use super::{Body, Section, StandInKey, StandIns};
use crate::host::is_java_class;

/// A stand-in that a chain may call for, whether or not it is written.
#[derive(Clone, Debug)]
pub struct Need {
    pub key: StandInKey,
    /// The first place that calls for it.
    pub span: Span,
}

impl StandIns {
    /// What the chains of a form of `model` may call for, each once. Nothing inside a replaced action counts.
    pub fn needs(&self, application: &Application, model: &Model, reach: &Reach) -> Vec<Need> {
        let is_replaced = |name: &str| self.entries.contains_key(&StandInKey::action(name));
        let mut direct: Vec<(StandInKey, &Span)> = Vec::new();
        for action in reach.actions.iter().filter(|action| is_replaced(&action.name)) {
            direct.push((StandInKey::action(&action.name), &action.origin.span));
        }
        for point in &reach.points {
            match point.kind {
                PointKind::Missing if is_replaced(point.action) => {
                    direct.push((StandInKey::action(point.action), point.span))
                }
                _ if is_replaced(point.action) => {}
                PointKind::Java => {
                    direct.push((StandInKey { section: Section::Java, key: point.message.clone() }, point.span))
                }
                PointKind::External => direct.push((StandInKey::action(point.action), point.span)),
                _ => {}
            }
        }
        for code in reach.code.iter().filter(|code| !owner(reach, code).is_some_and(is_replaced)) {
            let called = code.script().map(|script| self.called_by(script)).unwrap_or_default();
            let unparsed = code.script().is_err_and(|error| !error.would_throw());
            let whole = owner(reach, code).filter(|_| unparsed).map(StandInKey::action);
            let keys = called.into_iter().chain(self.fields_read_by(application, model, code)).chain(whole);
            direct.extend(keys.map(|key| (key, &code.span)));
        }
        let mut needs = IndexMap::new();
        for (key, span) in direct {
            for key in self.with_their_needs(vec![key]) {
                needs.entry(key).or_insert(span);
            }
        }
        needs.into_iter().map(|(key, span)| Need { key, span: span.clone() }).collect()
    }

    /// The `__config__` paths and the Java services that `code` calls, and those that their stand-ins call in turn.
    pub fn needed_by(&self, code: &Code) -> Vec<StandInKey> {
        self.with_their_needs(code.script().map(|script| self.called_by(script)).unwrap_or_default())
    }

    /// `keys`, then whatever their scripts call.
    fn with_their_needs(&self, keys: Vec<StandInKey>) -> Vec<StandInKey> {
        let mut all: IndexSet<_> = keys.into_iter().collect();
        let mut next = 0;
        while let Some(key) = all.get_index(next) {
            if let Some(Body::Script(script)) = self.entries.get(key).map(|entry| &entry.body) {
                all.extend(self.called_by(script));
            }
            next += 1;
        }
        all.into_iter().collect()
    }

    /// The fields that `code` reads from a record of `model`, and that take a stand-in: formulas, bodies that do not
    /// parse as Groovy, and those that have one.
    fn fields_read_by(&self, application: &Application, model: &Model, code: &Code) -> Vec<StandInKey> {
        let references = code.script().map(Script::references).unwrap_or_default();
        let mut keys = Vec::new();
        for reference in &references {
            let mut owner = Some(model);
            for segment in reference.segments.iter().skip_while(|segment| segment.name == "__this__") {
                let Some((model, field)) = owner.and_then(|model| Some((model, model.field(&segment.name)?))) else {
                    break;
                };
                let cannot_run =
                    field.formula.is_some() || field.computed.as_ref().is_some_and(|body| body.script().is_err());
                let written = self.for_field([model].into_iter(), &field.name);
                keys.extend(written.or_else(|| cannot_run.then(|| StandInKey::field(model, field))));
                owner = application.target(field).map(AsRef::as_ref);
            }
        }
        keys
    }

    fn called_by(&self, script: &Script) -> Vec<StandInKey> {
        let references = script.references();
        references.iter().filter_map(|reference| self.config_key(reference).or_else(|| bean_key(reference))).collect()
    }

    pub(crate) fn config_keys_of(&self, script: &Script) -> Vec<StandInKey> {
        script.references().iter().filter_map(|reference| self.config_key(reference)).collect()
    }

    /// The first part of the path that has an entry. Failing that, the path up to its first call.
    fn config_key(&self, reference: &Reference) -> Option<StandInKey> {
        let path = reference.segments.split_first().filter(|(root, _)| root.name == "__config__")?.1;
        let mut prefix = String::new();
        for Segment { name, arguments, .. } in path {
            let (name, is_call) = match arguments.as_deref() {
                Some([key]) if prefix.is_empty() && name == "get" => (key.as_ref()?, false),
                _ => (name, arguments.is_some()),
            };
            if let Some(key) = self.for_config(&prefix, name) {
                return Some(key);
            }
            prefix = format!("{prefix}{name}.");
            if is_call {
                break;
            }
        }
        let key = prefix.strip_suffix('.').filter(|path| self.config_below(path).next().is_none())?;
        Some(StandInKey { section: Section::Config, key: key.to_owned() })
    }
}

/// `__bean__(com.example.Prices).total(…)`
fn bean_key(reference: &Reference) -> Option<StandInKey> {
    let [root, method, ..] = reference.segments.as_slice() else { return None };
    let class = root.arguments.as_ref().filter(|_| root.name == "__bean__")?.first()?.as_deref()?;
    let class = class.strip_suffix(".class").unwrap_or(class);
    (is_java_class(class) && !class.ends_with("Repository"))
        .then(|| StandInKey { section: Section::Java, key: format!("{class}:{}", method.name) })
}

/// The action in which `code` is written: the last that starts before it in its file.
fn owner<'a>(reach: &Reach<'a>, code: &Code) -> Option<&'a str> {
    let start = |span: &Span| span.range().start;
    let is_before =
        |span: &Span| std::sync::Arc::ptr_eq(span.file(), code.span.file()) && start(span) <= start(&code.span);
    let before = reach.actions.iter().filter(|action| is_before(&action.origin.span));
    before.max_by_key(|action| start(&action.origin.span)).map(|action| action.name.as_str())
}
