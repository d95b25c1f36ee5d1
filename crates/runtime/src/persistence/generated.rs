//! The classes that Axelor's build generates from the domain files: entities, enums and repositories.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::Arc;

use greenroom_application::{Application, Enum, Finder, Model};
use greenroom_java::{Classes, Definition, Source, SuppliedAnnotation, syntax};
use greenroom_source::Span;
use greenroom_values::{Builder, Natives, Value};

use super::annotations;
use super::entity_class::{entity_class, java_type};

/// What generated code imports by itself, as far as code in the XML counts on it.
const IMPORTS: &str = "import java.math.BigDecimal; import java.time.*; import java.util.*; import com.axelor.db.Query; \
                       import com.google.common.base.MoreObjects;";

pub(super) struct Generated {
    application: Application,
    /// The models whose repository a module writes itself, by full name.
    written: HashSet<String>,
}

enum Kind<'a> {
    Entity(&'a Arc<Model>),
    Enum(&'a Arc<Enum>),
    Repository(&'a Arc<Model>),
}

pub(crate) fn repository_class(model: &Model) -> String {
    format!("{}.repo.{}Repository", model.package(), model.name)
}

fn is_abstract(model: &Model) -> bool {
    model.attribute("repository") == Some("abstract")
}

impl Generated {
    pub fn new(application: &Application) -> Self {
        let is_written = |model: &&Arc<Model>| {
            let file = || format!("{}.java", repository_class(model).replace('.', "/"));
            matches!(model.attribute("repository"), Some("abstract" | "none"))
                && application.modules().iter().filter_map(|it| it.java.as_ref()).any(|it| it.join(file()).is_file())
        };
        let written = application.models().filter(is_written).map(|model| model.full_name.clone()).collect();
        Self { application: application.clone(), written }
    }

    /// A repository that should be written and has no source, such as the platform's own, is generated too.
    fn kind(&self, name: &str) -> Option<Kind<'_>> {
        let model = |name: &str| self.application.model(name).filter(|model| model.full_name == name);
        let repository = || {
            let (package, simple) = name.strip_suffix("Repository")?.rsplit_once(".repo.")?;
            let own = model(&format!("{package}.{simple}")).filter(|model| !self.written.contains(&model.full_name));
            own.or_else(|| {
                model(&format!("{package}.{}", simple.strip_prefix("Abstract")?)).filter(|it| is_abstract(it))
            })
        };
        (model(name).map(Kind::Entity))
            .or_else(|| self.application.enumeration(name).filter(|it| it.full_name == name).map(Kind::Enum))
            .or_else(|| repository().map(Kind::Repository))
    }
}

impl Classes for Generated {
    fn has(&self, name: &str) -> bool {
        self.kind(name).is_some()
    }

    fn define(&self, name: &str, natives: &Natives) -> Definition {
        match self.kind(name) {
            Some(Kind::Entity(model)) => entity_class(&self.application, model, natives),
            Some(Kind::Enum(declared)) => enumeration(declared, natives),
            Some(Kind::Repository(model)) => Definition { sources: repository(name, model), ..Definition::default() },
            None => Definition::default(),
        }
    }

    fn annotations(&self, class: &str, field: Option<&str>) -> Vec<SuppliedAnnotation> {
        let Some(Kind::Entity(model)) = self.kind(class) else { return Vec::new() };
        match field {
            Some(name) => model.field(name).map(|field| annotations::of_field(model, field)).unwrap_or_default(),
            None => annotations::of_model(model),
        }
    }
}

fn enumeration(declared: &Arc<Enum>, natives: &Natives) -> Definition {
    let names: Vec<_> = declared.items.iter().map(|item| item.name.as_str()).collect();
    let mut class = Builder::new(natives, &declared.full_name).enumeration(&names);
    if declared.items.iter().any(|item| item.value.is_some()) {
        let (declared, of) = (declared.clone(), if declared.numeric { "Integer" } else { "String" });
        class = class.extends(&format!("com.axelor.db.ValueEnum<{of}>")).closure(
            &format!("{of} getValue()"),
            move |call| {
                let item = call.this.as_enum().and_then(|constant| declared.item(&constant.name));
                let value = item.map(|item| item.value.as_deref().unwrap_or(&item.name)).unwrap_or_default();
                Ok(if declared.numeric { value.parse::<i32>().ok().into() } else { Value::from(value) })
            },
        );
    }
    Definition { native: Some(Arc::new(class.build())), ..Definition::default() }
}

fn repository(name: &str, model: &Model) -> Vec<Source> {
    let ((package, simple), entity) = (name.rsplit_once('.').unwrap_or_default(), &model.full_name);
    let Some(origin) = model.origins.first().map(|origin| &origin.span) else { return Vec::new() };
    if is_abstract(model) && name == repository_class(model) {
        return vec![source(origin, format!("package {package}; public class {simple} extends Abstract{simple} {{}}"))];
    }
    let modifier = if is_abstract(model) { "abstract" } else { "" };
    let head = format!(
        "package {package}; {} import {entity}; public {modifier} class {simple} extends com.axelor.db.JpaRepository<{entity}> \
         {{ public {simple}() {{ super({entity}.class); }} }}",
        imports(model)
    );
    let member = |span: &Span, text: &str| source(span, format!("package {package}; class {simple} {{ {text}\n}}"));
    let finders = usual_finders(model).chain(model.finders.iter().cloned());
    let finders = finders.filter_map(|finder| finder_method(model, &finder)).map(|text| member(origin, &text));
    let blocks = model.java_blocks("extra-code");
    let members = finders.chain(blocks.iter().map(|block| member(&block.span, block)));
    std::iter::once(source(origin, head)).chain(members.filter(can_be_parsed)).collect()
}

/// Every model with these fields has `findByCode` and `findByName`.
fn usual_finders(model: &Model) -> impl Iterator<Item = Finder> {
    let usual = [("findByCode", "code"), ("findByName", "name")].into_iter();
    usual.filter(|(name, _)| model.finders.iter().all(|finder| finder.name != *name)).map(|(name, field)| Finder {
        name: name.to_owned(),
        parameters: vec![field.to_owned()],
        types: vec![None],
        filter: format!("self.{field} = :{field}"),
        flush: true,
        order_by: None,
        all: false,
    })
}

fn finder_method(model: &Model, finder: &Finder) -> Option<String> {
    let entity = &model.full_name;
    let mut parameters = Vec::new();
    let mut query = format!("com.axelor.db.Query.of({entity}.class).filter({})", literal(&finder.filter));
    for (name, written) in finder.parameters.iter().zip(&finder.types) {
        let declared = written.clone().or_else(|| model.field(name).map(|field| java_type(field)))?;
        parameters.push(format!("{declared} {name}"));
        write!(query, ".bind({}, {name})", literal(name)).ok()?;
    }
    for order in finder.order_by.iter().flat_map(|order| order.split(',')) {
        write!(query, ".order({})", literal(order.trim())).ok()?;
    }
    let (returns, end) =
        if finder.all { (format!("com.axelor.db.Query<{entity}>"), "") } else { (entity.clone(), ".fetchOne()") };
    let (name, flush) = (&finder.name, finder.flush);
    Some(format!("public {returns} {name}({}) {{ return {query}.autoFlush({flush}){end}; }}", parameters.join(", ")))
}

fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The model's `<extra-imports>` and the usual ones, on one line.
pub(super) fn imports(model: &Model) -> String {
    let blocks = model.java_blocks("extra-imports");
    let lines = blocks.iter().flat_map(|block| block.split([';', '\n'])).map(str::trim);
    let own: String = lines.filter(|line| line.starts_with("import ")).map(|line| format!("{line}; ")).collect();
    own + IMPORTS
}

/// Java that starts on the first line of `span`.
pub(super) fn source(span: &Span, text: String) -> Source {
    Source { path: span.file().path().to_owned(), first_line: span.location().line as u32, text }
}

/// A member that cannot be parsed costs only itself.
pub(super) fn can_be_parsed(source: &Source) -> bool {
    syntax::parse(&source.text).is_ok()
}
