//! The members that the compiler adds to enums and records, and that Lombok adds to any class. They are written as
//! Java and parsed.

use std::sync::Arc;

use crate::syntax::modifier::{FINAL, PRIVATE, STATIC, TRANSIENT};
use crate::syntax::*;

pub(super) fn add_members(class: &mut Arc<TypeDeclaration>) {
    let class = Arc::make_mut(class);
    let text = match class.kind {
        TypeKind::Enum => enum_members(class),
        TypeKind::Record => {
            let private = |component: &Variable| {
                let modifiers = Modifiers { bits: PRIVATE | FINAL, ..component.modifiers.clone() };
                Variable { modifiers, ..component.clone() }
            };
            class.fields.extend(class.components.iter().map(private));
            record_members(class)
        }
        _ => String::new(),
    } + &lombok_members(class);
    crate::with_stack(|| class.types.iter_mut().for_each(add_members));
    if text.is_empty() {
        return;
    }
    let Ok(derived) = parse_generated(&text, class.at) else { return };
    let types = |method: &MethodDeclaration| -> Vec<_> {
        let simple = |name: String| name.rsplit('.').next().unwrap_or_default().to_owned();
        method.parameters.iter().map(|parameter| simple(parameter.type_name.to_string())).collect()
    };
    for method in derived.methods {
        if !class.methods.iter().any(|own| own.name == method.name && types(own) == types(&method)) {
            class.methods.push(method);
        }
    }
    for field in derived.fields {
        class.initializers.insert(0, Initializer::Field(class.fields.len()));
        class.fields.push(field);
    }
    class.types.extend(derived.types);
}

/// Local enums and records are met only when their method is lowered.
impl super::Program {
    pub(crate) fn with_derived_members(declaration: &Arc<TypeDeclaration>) -> Arc<TypeDeclaration> {
        let mut declaration = declaration.clone();
        add_members(&mut declaration);
        declaration
    }
}

fn each(fields: &[&Variable], separator: &str, write: impl Fn(&str, &TypeName) -> String) -> String {
    fields.iter().map(|field| write(&field.name, &field.type_name)).collect::<Vec<_>>().join(separator)
}

fn enum_members(class: &TypeDeclaration) -> String {
    let name = &class.name;
    let constants = class.constants.iter().map(|constant| &*constant.name).collect::<Vec<_>>().join(", ");
    format!(
        "public static {name}[] values() {{ return new {name}[] {{ {constants} }}; }}
        public static {name} valueOf(java.lang.String $name) {{
            if ($name == null) throw new java.lang.NullPointerException(\"Name is null\");
            for (var $constant : values()) if ($constant.name().equals($name)) return $constant;
            throw new java.lang.IllegalArgumentException(\"No enum constant \" + {name}.class.getCanonicalName() + \".\" + $name);
        }}"
    )
}

fn record_members(class: &TypeDeclaration) -> String {
    let fields: Vec<_> = class.components.iter().collect();
    let accessors = each(&fields, "\n", |name, of| format!("public {of} {name}() {{ return this.{name}; }}"));
    let shown = each(&fields, ", ", |name, _| format!("{name}=\" + this.{name} + \""));
    let hash = each(&fields, "", |name, _| format!("$hash = $hash * 31 + java.util.Objects.hashCode(this.{name});"));
    format!(
        "{} {accessors} {}
        public java.lang.String toString() {{ return \"{}[{shown}]\"; }}
        public int hashCode() {{ int $hash = 0; {hash} return $hash; }}",
        constructor(class, &fields),
        equals(class, &fields, ""),
        class.name
    )
}

fn constructor(class: &TypeDeclaration, fields: &[&Variable]) -> String {
    let mut parameters = each(fields, ", ", |name, of| format!("{of} {name}"));
    if class.has_variable_components
        && let Some(at) = parameters.rfind("[]")
    {
        parameters.replace_range(at..at + 2, "...");
    }
    format!(
        "public {}({parameters}) {{ {} }}",
        class.name,
        each(fields, "", |name, _| format!("this.{name} = {name};"))
    )
}

fn equals(class: &TypeDeclaration, fields: &[&Variable], also: &str) -> String {
    let same = each(fields, "", |name, _| format!(" && java.util.Objects.equals(this.{name}, $that.{name})"));
    format!(
        "public boolean equals(java.lang.Object $other) {{ return $other instanceof {} $that{also}{same}; }}",
        class.name
    )
}

fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

fn is_true(annotation: Option<&AnnotationUse>, option: &str) -> bool {
    let value = annotation.and_then(|annotation| annotation.value(option));
    matches!(value, Some(Expression { kind: ExpressionKind::Literal(Literal::Boolean(true)), .. }))
}

fn lombok_members(class: &TypeDeclaration) -> String {
    if !class.uses_lombok {
        return String::new();
    }
    let has = |names: &[&str]| names.iter().any(|name| class.modifiers.annotation(name).is_some());
    let fields: Vec<_> = class.fields.iter().filter(|field| !field.modifiers.has(STATIC)).collect();
    let mut text: String = class.fields.iter().map(|field| accessors(class, field)).collect();

    let is_final = |field: &Variable| field.modifiers.has(FINAL) || has(&["Value"]);
    let settable: Vec<_> = fields.iter().copied().filter(|field| !is_final(field) || field.value.is_none()).collect();
    let is_required = |field: &&Variable| {
        field.value.is_none() && (is_final(field) || field.modifiers.annotation("NonNull").is_some())
    };
    let is_implied = !class.methods.iter().any(|method| method.returns.is_none())
        && !has(&["NoArgsConstructor", "AllArgsConstructor", "RequiredArgsConstructor"]);
    if has(&["NoArgsConstructor"]) {
        text += &constructor(class, &[]);
    }
    if has(&["AllArgsConstructor"]) || (is_implied && has(&["Value", "Builder"])) {
        text += &constructor(class, &settable);
    }
    if has(&["RequiredArgsConstructor"]) || (is_implied && has(&["Data"]) && !has(&["Builder"])) {
        text += &constructor(class, &fields.iter().copied().filter(is_required).collect::<Vec<_>>());
    }
    if has(&["Builder"]) {
        text += &builder(class, &settable);
    }
    if has(&["Data", "Value", "ToString"]) {
        let shown = included(class, &fields, "ToString");
        let mut shown = each(&shown, ", ", |name, _| format!("{name}=\" + this.{name} + \""));
        if is_true(class.modifiers.annotation("ToString"), "callSuper") {
            shown = format!("super=\" + super.toString() + \"{}{shown}", if shown.is_empty() { "" } else { ", " });
        }
        text += &format!("public java.lang.String toString() {{ return \"{}({shown})\"; }}", class.name);
    }
    if has(&["Data", "Value", "EqualsAndHashCode"]) {
        let mut compared = included(class, &fields, "EqualsAndHashCode");
        compared.retain(|field| !field.modifiers.has(TRANSIENT));
        text += &equality(class, compared);
    }
    if has(&["Slf4j"]) {
        text += &format!(
            "private static final org.slf4j.Logger log = org.slf4j.LoggerFactory.getLogger({}.class);",
            class.name
        );
    }
    text
}

/// Those that `@ToString` or `@EqualsAndHashCode` covers.
fn included<'a>(class: &TypeDeclaration, fields: &[&'a Variable], by: &str) -> Vec<&'a Variable> {
    let annotation = class.modifiers.annotation(by);
    let lists = |option: &str, field: &Variable| {
        let value = annotation?.value(option)?;
        let names =
            if let ExpressionKind::Elements(_, names) = &value.kind { names } else { std::slice::from_ref(value) };
        Some(
            names
                .iter()
                .any(|name| matches!(&name.kind, ExpressionKind::Literal(Literal::Text(name)) if *name == field.name)),
        )
    };
    let is_marked = |field: &Variable, mark: &str| {
        field.modifiers.annotations.iter().any(|own| own.name.ends_with(&format!("{by}.{mark}")))
    };
    let is_included = |field: &&Variable| {
        lists("of", field).unwrap_or(true)
            && !lists("exclude", field).unwrap_or(false)
            && !is_marked(field, "Exclude")
            && (is_marked(field, "Include") || !is_true(annotation, "onlyExplicitlyIncluded"))
    };
    fields.iter().copied().filter(is_included).collect()
}

fn equality(class: &TypeDeclaration, mut fields: Vec<&Variable>) -> String {
    // Lombok takes primitives first, then their boxes, then the rest.
    let boxes = ["Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double"];
    let is_primitive = |field: &Variable| greenroom_values::Primitive::named(&field.type_name.to_string()).is_some();
    fields.sort_by_key(|field| (!is_primitive(field), !boxes.iter().any(|name| field.type_name.is(name))));
    let calls_super = is_true(class.modifiers.annotation("EqualsAndHashCode"), "callSuper");
    let (start, also) = if calls_super { ("super.hashCode()", " && super.equals($other)") } else { ("1", "") };
    let hash = each(&fields, "", |name, of| match of.is("boolean") {
        true => format!("$hash = $hash * 59 + (this.{name} ? 79 : 97);"),
        false => format!(
            "$hash = $hash * 59 + ((java.lang.Object) this.{name} == null ? 43 : java.util.Objects.hashCode(this.{name}));"
        ),
    });
    format!("{} public int hashCode() {{ int $hash = {start}; {hash} return $hash; }}", equals(class, &fields, also))
}

fn accessors(class: &TypeDeclaration, field: &Variable) -> String {
    let (name, of, is_static) = (&*field.name, &field.type_name, field.modifiers.has(STATIC));
    let nearest = |name: &str| {
        field.modifiers.annotation(name).or_else(|| class.modifiers.annotation(name).filter(|_| !is_static))
    };
    let is_wanted = |own: &str, bundles: &[&str]| match nearest(own) {
        Some(annotation) => {
            !annotation.value("value").and_then(Expression::dotted).is_some_and(|level| level.ends_with("NONE"))
        }
        None => bundles.iter().any(|bundle| nearest(bundle).is_some()),
    };
    let is_fluent = is_true(nearest("Accessors"), "fluent");
    let flag = name.strip_prefix("is").filter(|rest| of.is("boolean") && rest.starts_with(char::is_uppercase));
    let named = |prefix: &str| {
        if is_fluent { name.to_owned() } else { format!("{prefix}{}", capitalized(flag.unwrap_or(name))) }
    };
    let (modifiers, owner) = if is_static { ("public static", &*class.name) } else { ("public", "this") };
    let mut text = String::new();
    if is_wanted("Getter", &["Data", "Value"]) {
        text += &format!(
            "{modifiers} {of} {}() {{ return {owner}.{name}; }}",
            named(if of.is("boolean") { "is" } else { "get" })
        );
    }
    if is_wanted("Setter", &["Data"]) && !field.modifiers.has(FINAL) {
        let is_chained = !is_static && (is_fluent || is_true(nearest("Accessors"), "chain"));
        let (returns, end) = if is_chained { (&*class.name, "return this;") } else { ("void", "") };
        text += &format!("{modifiers} {returns} {}({of} {name}) {{ {owner}.{name} = {name}; {end} }}", named("set"));
    }
    text
}

fn builder(class: &TypeDeclaration, fields: &[&Variable]) -> String {
    let (class_name, builder) = (&class.name, format!("{}Builder", class.name));
    let setters = each(fields, "", |name, of| {
        format!(
            "{of} {name}; boolean {name}$set; public {builder} {name}({of} {name}) {{ this.{name} = {name}; {name}$set = true; return this; }}"
        )
    });
    // A default is the field's own initialiser, which a second constructor runs alone.
    let argument = |field: &&Variable| match field.modifiers.annotation("Default") {
        Some(_) => format!("{0}$set ? this.{0} : new {class_name}(this).{0}", field.name),
        None => format!("this.{}", field.name),
    };
    let arguments = fields.iter().map(argument).collect::<Vec<_>>().join(", ");
    let has_defaults = fields.iter().any(|field| field.modifiers.annotation("Default").is_some());
    let defaults = if has_defaults { format!("private {class_name}({builder} $builder) {{}}") } else { String::new() };
    let copied = each(fields, "", |name, _| format!(".{name}(this.{name})"));
    format!(
        "public static class {builder} {{ {setters} public {class_name} build() {{ return new {class_name}({arguments}); }} }}
        public static {builder} builder() {{ return new {builder}(); }}
        public {builder} toBuilder() {{ return new {builder}(){copied}; }} {defaults}"
    )
}
