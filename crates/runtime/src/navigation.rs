//! Where a name in Java is defined, for the editor. A call leads to the method that the bindings would run.

use std::path::Path;
use std::sync::Arc;

use greenroom_java::{ClassId, MethodId, Referent, syntax};
use greenroom_source::{Location, Position, SourceFile, display_name};

use crate::Request;
use crate::platform::bound_class;

const ACCESSORS: [&str; 2] = ["get", "set"];

pub struct JavaDefinition {
    /// With the simple name of its class.
    pub name: String,
    pub kind: &'static str,
    /// Why it is not the one that the name suggests.
    pub note: Option<String>,
    /// Absent for the JDK and the platform.
    pub location: Option<Location>,
}

impl Request<'_> {
    /// For the name at a position of a Java file, which is named from the workspace.
    pub fn java_definition_at(&self, file: &str, position: Position) -> Option<JavaDefinition> {
        let (program, root) = (self.program(), self.application().root());
        let is_it = |path: &Path| path.file_name() == Path::new(file).file_name() && display_name(root, path) == file;
        let (class, path) = program.sources().find(|(_, path)| is_it(path))?;
        let (class, source) = (program.find(class)?, self.source(path)?);
        let offset = source.offset(position);
        let declared_here = |method: &&MethodId| {
            program.method(**method).declaration().is_some_and(|it| {
                (it.at.offset as usize..it.at.offset as usize + it.name.len()).contains(&offset) && !it.span.is_empty()
            })
        };
        let declared = program.methods(class).iter().find(declared_here);
        let declared = declared.map(|method| Referent::Method { method: *method, receiver: Some(class) });
        let before = source.text()[..offset].trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
        let is_super = before.trim_end().trim_end_matches(['.', ':']).trim_end().ends_with("super");
        match declared.or_else(|| program.referent(class, offset as u32))? {
            Referent::Class(class) => self.class_definition(class),
            Referent::Method { method, receiver } => Some(self.called(method, receiver.filter(|_| !is_super))),
            Referent::Unresolved { class, candidates, .. } => {
                Some(self.called(*candidates.first()?, class.filter(|_| !is_super)))
            }
            Referent::Field(field) => {
                let field = program.field(field);
                let location = self.written_at(field.owner, field.at).or_else(|| self.generated_from(field.owner));
                let name = format!("{}.{}", program.simple_name(field.owner), field.name);
                Some(JavaDefinition { name, kind: "field", note: None, location })
            }
            Referent::Local(at) => {
                let span = name_at(&source, at);
                let location = Some(span.location());
                Some(JavaDefinition { name: span.text().to_owned(), kind: "variable", note: None, location })
            }
            Referent::Declaration(_) | Referent::Nothing(_) => None,
        }
    }

    /// For a class, or one of its methods, as XML and stand-ins name them.
    pub fn java_definition(&self, class: &str, method: Option<&str>) -> Option<JavaDefinition> {
        let class = self.program().find(class)?;
        match method {
            Some(name) => Some(self.called(*self.program().methods_named(class, name).first()?, Some(class))),
            None => self.class_definition(class),
        }
    }

    fn class_definition(&self, class: ClassId) -> Option<JavaDefinition> {
        let program = self.program();
        let written = program.declaration(class).and_then(|declaration| self.written_at(class, declaration.at));
        let bound = self.bound(class).filter(|bound| *bound != class);
        (!program.is_missing(class)).then(|| JavaDefinition {
            name: program.simple_name(class).to_owned(),
            kind: if program.is_interface(class) { "interface" } else { "class" },
            note: bound.map(|bound| format!("It is bound to {}.", program.simple_name(bound))),
            location: written.or_else(|| self.generated_from(class)),
        })
    }

    fn called(&self, declared: MethodId, receiver: Option<ClassId>) -> JavaDefinition {
        let program = self.program();
        let binding = receiver.filter(|_| !program.method(declared).is_constructor());
        let binding = binding.and_then(|class| Some((class, self.bound(class)?)));
        let runs = binding.map_or(declared, |(_, bound)| program.implementation(bound, declared));
        let note = binding.filter(|_| runs != declared).map(|(class, bound)| {
            format!("{} is bound to {}.", program.simple_name(class), program.simple_name(bound))
        });
        let method = program.method(runs);
        let owner = program.simple_name(method.owner);
        let written = method.declaration().and_then(|declaration| self.written_at(method.owner, declaration.at));
        let location = written
            .or_else(|| self.accessed_field(receiver.unwrap_or(method.owner), &method.name))
            .or_else(|| self.class_definition(method.owner)?.location);
        match method.is_constructor() {
            true => JavaDefinition { name: owner.to_owned(), kind: "constructor", note, location },
            false => JavaDefinition { name: format!("{owner}.{}", method.name), kind: "method", note, location },
        }
    }

    /// `None` if a module fails, since nothing is bound then.
    fn bound(&self, class: ClassId) -> Option<ClassId> {
        self.java(|machine| bound_class(machine, self.program().name(class))).ok()
    }

    fn accessed_field(&self, class: ClassId, method: &str) -> Option<Location> {
        let name = ACCESSORS.iter().find_map(|prefix| method.strip_prefix(prefix))?;
        let (first, rest) = name.split_at_checked(1)?;
        let model = self.application().model(self.program().name(class))?;
        Some(model.field(&format!("{}{rest}", first.to_lowercase()))?.origin.span.location())
    }

    /// The XML behind an entity, an enum or a repository.
    fn generated_from(&self, class: ClassId) -> Option<Location> {
        let (application, name) = (self.application(), self.program().name(class));
        let model = application.model(name).or_else(|| application.repository(name));
        let origin =
            model.and_then(|model| model.origins.first()).or_else(|| Some(&application.enumeration(name)?.origin))?;
        Some(origin.span.location())
    }

    fn written_at(&self, class: ClassId, at: syntax::Position) -> Option<Location> {
        let program = self.program();
        let outermost = std::iter::successors(Some(class), |class| program.outer(*class)).last()?;
        let path = program.path(outermost).filter(|_| self.has_source(program.name(outermost)))?;
        Some(name_at(&self.source(path)?, at).location())
    }

    /// Decoded as the program decodes it, so that their offsets agree.
    fn source(&self, path: &Path) -> Option<Arc<SourceFile>> {
        let root = self.application().root();
        let bytes = greenroom_source::read_bytes(root, path).ok()?;
        Some(SourceFile::new(root, path, String::from_utf8_lossy(&bytes)))
    }
}

fn name_at(source: &Arc<SourceFile>, at: syntax::Position) -> greenroom_source::Span {
    let start = at.offset as usize;
    let rest = source.text().get(start..).unwrap_or_default();
    let length = rest.find(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter)).unwrap_or(rest.len());
    source.span(start..start + length)
}
