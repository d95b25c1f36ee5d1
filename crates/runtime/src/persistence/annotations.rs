//! The annotations of a model's class and of its fields, for code that asks by reflection.

use greenroom_application::{Field, FieldKind, Model};
use greenroom_java::SuppliedAnnotation;
use greenroom_java::syntax::Literal;

fn annotation(class: &'static str, values: &[(&'static str, Literal)]) -> SuppliedAnnotation {
    SuppliedAnnotation { class, values: values.to_vec() }
}

pub(super) fn of_model(model: &Model) -> Vec<SuppliedAnnotation> {
    if !model.persistable {
        return vec![annotation("jakarta.persistence.MappedSuperclass", &[])];
    }
    let table = annotation("jakarta.persistence.Table", &[("name", Literal::Text(model.table().into()))]);
    vec![annotation("jakarta.persistence.Entity", &[]), table]
}

pub(super) fn of_field(model: &Model, field: &Field) -> Vec<SuppliedAnnotation> {
    let text = |text: Option<&str>| Literal::Text(text.unwrap_or_default().into());
    let written = |attribute| model.field_attribute(&field.name, attribute);
    let mut all = Vec::new();
    let mut add = |applies: bool, class, values: &[_]| all.extend(applies.then(|| annotation(class, values)));

    let has_column =
        ["column", "unique", "nullable", "insertable", "updatable"].into_iter().any(|it| written(it).is_some());
    add(
        has_column && !field.kind.is_collection(),
        if field.kind.is_reference() { "jakarta.persistence.JoinColumn" } else { "jakarta.persistence.Column" },
        &[
            ("name", text(written("column"))),
            ("unique", Literal::Boolean(field.unique)),
            ("nullable", Literal::Boolean(!field.not_null)),
            ("insertable", Literal::Boolean(field.insertable)),
            ("updatable", Literal::Boolean(field.updatable)),
        ],
    );
    let mapped_by = [("mappedBy", text(field.mapped_by.as_deref()))];
    add(field.kind == FieldKind::ManyToOne, "jakarta.persistence.ManyToOne", &[]);
    add(field.kind == FieldKind::OneToOne, "jakarta.persistence.OneToOne", &mapped_by);
    add(field.kind == FieldKind::OneToMany, "jakarta.persistence.OneToMany", &mapped_by);
    add(field.kind == FieldKind::ManyToMany, "jakarta.persistence.ManyToMany", &mapped_by);
    add(field.transient, "jakarta.persistence.Transient", &[]);
    add(field.required, "jakarta.validation.constraints.NotNull", &[]);
    if let Some((precision, scale)) = field.precision.zip(field.scale) {
        let count = |digits| Literal::Int(i32::try_from(digits).unwrap_or(i32::MAX));
        let digits = [("integer", count(precision.saturating_sub(scale))), ("fraction", count(scale))];
        add(true, "jakarta.validation.constraints.Digits", &digits);
    }
    let shown = ["title", "help", "selection", "readonly", "hidden", "multiline", "search", "password", "massUpdate"];
    add(
        shown.into_iter().chain(["image", "translatable", "copy"]).any(|it| written(it).is_some()),
        "com.axelor.db.annotations.Widget",
        &[
            ("title", text(field.title.as_deref())),
            ("help", text(field.help.as_deref())),
            ("selection", text(field.selection.as_deref())),
            ("readonly", Literal::Boolean(field.readonly)),
            ("hidden", Literal::Boolean(field.hidden)),
            ("password", Literal::Boolean(field.password)),
        ],
    );
    all
}
