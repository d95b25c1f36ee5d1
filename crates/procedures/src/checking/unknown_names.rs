//! Diagnostics for a name that an expression reads and nothing defines.
//!
//! Such a name reads as null or throws, so `!confirmd` always passes and `date ?: delivryDate` erases a date. It is an
//! error, unless code that the check cannot see may give it.

use std::ops::Range;
use std::sync::Arc;

use greenroom_application::{ActionKind, Code, FieldKind, Model, PointKind, Reach};
use greenroom_runtime::{Section, StandInKey};
use greenroom_script::{Schema, Usage};
use greenroom_source::{Diagnostic, Severity, Span, did_you_mean};

use super::schema::{Object, PARENT_NAMES, Record, StepSchema, Type, property_read_by};
use crate::guards::class_name;

type Unresolved = greenroom_script::Unresolved<Object>;

pub(super) struct UnknownNames<'a> {
    pub schema: &'a StepSchema<'a>,
    pub code: &'a Code,
    /// What may have run before the expression.
    pub earlier: Reach<'a>,
    /// The record or the line, as a message calls it.
    pub subject: String,
}

impl UnknownNames<'_> {
    /// `None` where an earlier action puts the name on the form.
    pub fn explain(&self, unknown: &Unresolved) -> Option<Diagnostic> {
        let Unresolved { name, range, .. } = unknown;
        let Some(owner) = &unknown.owner else {
            return match unknown.usage {
                Usage::Value => self.variable(unknown),
                Usage::Call => Some(self.function(unknown)),
                Usage::Class => Some(self.class(unknown)),
            };
        };
        let Type::Object(object) = owner else { return Some(self.library_member(unknown, owner)) };
        Some(match object {
            Object::Record(record) => return self.field(unknown, record),
            Object::Inputs => {
                let unknown =
                    Diagnostic::error("unknown_input", self.span(range), format!("there is no input `{name}`"));
                let names = self.schema.procedure.inputs.iter().map(|input| &input.name);
                unknown.help("declare it under `inputs`").suggest(name, names)
            }
            Object::CustomFields(model, holder) => {
                let held = model.custom_fields().filter(|field| field.stored_in.as_ref() == Some(holder));
                let names: Vec<_> = held.map(|field| field.name.as_str()).collect();
                let problem = self.error(range, format!("{} has no custom field `{name}` in `{holder}`", model.name));
                doubted(problem.help("declare it as a MetaJsonField record"), name, &names)
            }
            Object::Enum(declared) => {
                let names: Vec<_> = declared.items.iter().map(|item| item.name.as_str()).collect();
                let problem = self.error(range, format!("{} has no constant `{name}`", declared.name));
                problem.help(format!("write one of {}", names.join(", "))).suggest(name, names)
            }
            Object::Constant(declared) => {
                let problem = self.error(range, format!("a constant of {} has no `{name}`", declared.name));
                problem.help("it has `value` and `name()`").suggest(name, ["value"])
            }
            Object::Repository(model) | Object::Class(model) | Object::Query(model) => {
                let names = self.schema.lineage(model).flat_map(|model| model.constants()).map(|known| &known.name);
                let message =
                    format!("{}Repository has no constant `{name}` in its XML, so a run stops here", model.name);
                let help = format!("if its Java declares it, write the stand-in `{}`", constant_key(model, name).key);
                Diagnostic::warning("unknown_name", self.span(range), message).help(help).suggest(name, names)
            }
        })
    }

    /// The keys of a map that is given to a relation, or of the maps in a list, name fields of its model.
    pub fn keys(&self, value: &Type, target: &Type) -> Vec<Diagnostic> {
        let (keys, record) = match (value, target) {
            (Type::List(item), _) => return self.keys(item, target),
            (_, Type::List(item)) => return self.keys(value, item),
            (Type::Map(keys), Type::Object(Object::Record(record))) => (keys, record),
            _ => return Vec::new(),
        };
        let mut found = Vec::new();
        for key in keys.iter().filter(|key| !key.name.starts_with(['$', '_']) && !key.name.contains('.')) {
            match self.schema.member(record, &key.name) {
                Some(inner) => found.extend(self.keys(&key.value, &inner)),
                None => {
                    let problem = self.error(&key.range, format!("{} has no field `{}`", record.model.name, key.name));
                    let names: Vec<_> = record.names().collect();
                    found.push(doubted(problem.help(inspect_hint(&record.model)), &key.name, &names));
                }
            }
        }
        found
    }

    fn variable(&self, Unresolved { name, range, locals, .. }: &Unresolved) -> Option<Diagnostic> {
        let (this, span) = (&self.schema.this, self.span(range));
        if self.schema.procedure.input(name).is_some() {
            let message = format!("`{name}` is an input, and a bare name reads a field of the record");
            return Some(rewrite(Diagnostic::error("bare_input", span, message), name, &format!("inputs.{name}")));
        }
        if PARENT_NAMES.contains(&name.as_str()) {
            let message = format!("`{name}` is null here: only a line has a parent");
            return Some(Diagnostic::warning("unknown_name", span, message).help("read the record's fields by name"));
        }
        if self.is_set_earlier(name) {
            return None;
        }
        let mut views = self.schema.application.actions().filter_map(|action| Some((&action.name, action.as_view()?)));
        let giver = || views.find(|(_, view)| view.context.iter().any(|entry| entry.name == *name));
        if let Some((other, _)) = name.starts_with('_').then(giver).flatten() {
            let message =
                format!("`{name}` is not in the context of {}, so it reads as null", *self.schema.procedure.action);
            return Some(
                Diagnostic::warning("unknown_name", span, message).help(format!("the action-view {other} gives it")),
            );
        }
        let problem = self.error(range, format!("{} has no field `{name}`, so it reads as null", self.subject));
        let dummy = name.strip_prefix('$').filter(|bare| self.schema.variable(bare).is_some()).map(str::to_owned);
        let has_it = |held: &Type| matches!(held, Type::Object(Object::Record(record)) if record.names().any(|known| known == name));
        let of_local = || locals.iter().find(|(_, held)| has_it(held)).map(|(local, _)| format!("{local}.{name}"));
        let of_parent = || self.schema.variable("__parent__").filter(has_it).map(|_| format!("__parent__.{name}"));
        if let Some(meant) = dummy.or_else(of_local).or_else(of_parent).or_else(|| self.constant_named(name)) {
            return Some(rewrite(problem, name, &meant));
        }
        let names: Vec<_> = locals.iter().map(|(local, _)| local.as_str()).chain(self.schema.variables()).collect();
        let problem = problem.help(inspect_hint(&this.model));
        let inputs = self.schema.procedure.inputs.iter().map(|input| &input.name);
        if let Some(input) = did_you_mean(name, inputs).filter(|_| did_you_mean(name, &names).is_none()) {
            return Some(rewrite(problem, name, &format!("inputs.{input}")));
        }
        Some(self.on_form(problem, name, &names))
    }

    fn field(&self, Unresolved { name, range, usage, .. }: &Unresolved, record: &Record) -> Option<Diagnostic> {
        let field = property_read_by(name).filter(|_| *usage == Usage::Call).unwrap_or_else(|| name.clone());
        let is_on_form = !record.forms.is_empty();
        if is_on_form && (self.is_set_earlier(&field) || PARENT_NAMES.contains(&name.as_str())) {
            return None;
        }
        let problem = self.error(range, format!("{} has no field `{field}`", record.model.name));
        let problem = problem.help(inspect_hint(&record.model));
        let names: Vec<_> = record.names().collect();
        Some(match usage {
            Usage::Call => problem.suggest(name, names.iter().filter_map(|field| getter_of(field))),
            _ if is_on_form => self.on_form(problem, name, &names),
            _ => problem.suggest(name, names),
        })
    }

    fn function(&self, Unresolved { name, range, locals, .. }: &Unresolved) -> Diagnostic {
        let names = locals.iter().map(|(local, _)| local.as_str()).chain(["__repo__", "__bean__", "__model__"]);
        let problem = self.error(range, format!("there is no function `{name}`"));
        problem.help("call a method on its value, as in `lines.size()`").suggest(name, names)
    }

    fn class(&self, unknown: &Unresolved) -> Diagnostic {
        let (application, name) = (self.schema.application, &unknown.name);
        if let Some(full) = unknown.unimported_class() {
            return rewrite(self.error(&unknown.range, format!("`{name}` is not imported")), name, full);
        }
        let enums = application.models().flat_map(|model| model.fields()).filter(|field| field.kind == FieldKind::Enum);
        let enums = enums.filter_map(|field| Some(application.enumeration(field.target.as_deref()?)?.name.clone()));
        let models = application.models().flat_map(|model| [model.name.clone(), format!("{}Repository", model.name)]);
        let classes: Vec<_> = enums.chain(models).collect();
        let names: Vec<_> = classes.iter().map(String::as_str).chain(self.schema.variables()).collect();
        let problem = self.error(&unknown.range, format!("no loaded module has a class `{name}`"));
        if classes.contains(name) {
            let mut namesakes = self.error(&unknown.range, format!("several classes are named `{name}`"));
            namesakes.severity = Severity::Warning;
            return namesakes.help("write its full name, with its package");
        }
        doubted(problem.help("for a class of the application's Java, write its full name"), name, &names)
    }

    fn library_member(&self, Unresolved { name, range, usage, .. }: &Unresolved, owner: &Type) -> Diagnostic {
        let class = if let Type::Jdk(class) = owner { class.rsplit('.').next().unwrap_or(class) } else { "List" };
        let methods = owner.library_methods();
        if *usage == Usage::Call {
            let problem = self.error(range, format!("{class} has no method `{name}`"));
            return problem.help("expressions are Groovy, with the JDK's methods").suggest(name, methods);
        }
        let problem = self.error(range, format!("{class} has no property `{name}`"));
        let method = if name == "length" { "size" } else { name };
        if methods.contains(&method) {
            return rewrite(problem, name, &format!("{method}()"));
        }
        let mut custom = self.schema.application.models().flat_map(|model| model.custom_fields());
        let help = match custom.find(|field| field.name == *name).and_then(|field| field.stored_in.as_ref()) {
            Some(holder) => format!("`{holder}` is text; a custom field is read as `${holder}.{name}`"),
            None => format!("the value before it is a {class}, and not a record"),
        };
        problem.help(help).suggest(name, methods.into_iter().filter_map(property_read_by))
    }

    /// `OrderStatus.DRAFT` for `DRAFT`.
    fn constant_named(&self, name: &str) -> Option<String> {
        let (application, model) = (self.schema.application, &self.schema.this.model);
        let enums = model.fields().filter(|field| field.kind == FieldKind::Enum);
        let mut enums = enums.filter_map(|field| application.enumeration(field.target.as_deref()?));
        let class =
            enums.find(|declared| declared.item(name).is_some()).map(|declared| class_name(application, declared));
        let repository = || model.constant(name).map(|_| format!("{}Repository.{name}", model.name));
        class.map(|class| format!("{class}.{name}")).or_else(repository)
    }

    /// An action may put a name on the form that no view declares.
    fn is_set_earlier(&self, name: &str) -> bool {
        let is_named =
            |target: &String| target.rsplit('.').next().is_some_and(|last| last.trim_start_matches('$') == name);
        self.earlier.actions.iter().any(|action| match &action.kind {
            ActionKind::Record(record) => record.fields.iter().flat_map(|field| &field.names).any(is_named),
            ActionKind::Attrs(lines) => {
                lines.iter().filter(|line| line.name.starts_with("value")).flat_map(|line| &line.targets).any(is_named)
            }
            ActionKind::Script(script) => {
                script.code.text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
            }
            _ => false,
        })
    }

    /// Java, or its stand-in, may put any name on the form.
    fn on_form(&self, problem: Diagnostic, name: &str, names: &[&str]) -> Diagnostic {
        let is_unseen = |kind| matches!(kind, PointKind::Java | PointKind::External | PointKind::Missing);
        if self.earlier.points.iter().any(|point| is_unseen(point.kind)) {
            doubted(problem, name, names)
        } else {
            problem.suggest(name, names)
        }
    }

    fn span(&self, range: &Range<usize>) -> Span {
        self.code.span.narrow(&self.code.text, range.clone())
    }

    fn error(&self, range: &Range<usize>, message: String) -> Diagnostic {
        Diagnostic::error("unknown_name", self.span(range), message)
    }
}

/// The stand-in that would give a constant which only the repository's Java declares.
pub(super) fn constant_key(model: &Arc<Model>, name: &str) -> StandInKey {
    StandInKey { section: Section::Java, key: format!("{}.repo.{}Repository:{name}", model.package(), model.name) }
}

/// For a name that may be defined where the check cannot see: it stays an error only if it is a letter or two from a
/// known one.
fn doubted(mut problem: Diagnostic, name: &str, names: &[&str]) -> Diagnostic {
    let alike = names.iter().filter(|known| known.len().abs_diff(name.len()) <= 2);
    if let Some(meant) = did_you_mean(name, alike) {
        return problem.suggest(name, [meant]);
    }
    problem.severity = Severity::Warning;
    problem.suggest(name, names)
}

fn rewrite(problem: Diagnostic, name: &str, meant: &str) -> Diagnostic {
    let (span, problem) = (problem.span.clone(), problem.help(format!("write `{meant}`")));
    if span.text() == name { problem.fix(format!("Change to {meant}"), &span, meant) } else { problem }
}

fn getter_of(field: &str) -> Option<String> {
    field.split_at_checked(1).map(|(first, rest)| format!("get{}{rest}", first.to_uppercase()))
}

fn inspect_hint(model: &Model) -> String {
    format!("`greenroom inspect {}` lists its fields", model.name)
}
